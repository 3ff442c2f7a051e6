//! The puzzles: drawings, each under a comment that says how soon red wins.
//! `trojka gangsters puzzles` writes the file.

use std::sync::LazyLock;

use rand::seq::IndexedRandom;

use super::boards;
use crate::gangsters::engine;
use crate::gangsters::rules::Position;
use crate::rng::Rng;

pub(crate) const HEADING: &str = "# red wins in ";
const FILE: &str = include_str!("../../../assets/gangsters/puzzles.txt");

/// Boards so small that a long win is proved in a moment.
#[rustfmt::skip]
pub(crate) const BOARDS: [&str; 7] =
    ["yard", "alley", "classic", "pinwheel", "backstreet", "crossroads", "vault"];

pub(crate) struct Puzzle {
    pub(crate) start: Position,
    /// The turns of both sides that the fastest win takes.
    pub(crate) length: u8,
}

/// From easy to hard.
pub(crate) fn all() -> &'static [Puzzle] {
    static PUZZLES: LazyLock<Vec<Puzzle>> = LazyLock::new(|| {
        let puzzle = |text: &str| {
            let (length, drawing) = text.split_once('\n')?;
            Some(Puzzle {
                start: drawing.parse().ok()?,
                length: length.trim().parse().ok()?,
            })
        };
        FILE.split(HEADING).filter_map(puzzle).collect()
    });
    &PUZZLES
}

/// A new puzzle of this length. `None` only if `should_stop` says so first.
pub(crate) fn make(length: u8, rng: &mut Rng, should_stop: &dyn Fn() -> bool) -> Option<Puzzle> {
    while !should_stop() {
        let board = boards::named(BOARDS.choose(rng)?)?;
        if let Some(start) = engine::find_puzzle(board.start, length, rng, should_stop) {
            return Some(Puzzle { start, length });
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gangsters::engine::Value;
    use crate::gangsters::rules::Side;

    #[test]
    fn new_puzzles_differ_and_are_won_in_the_length_asked_for() {
        let mut rng = crate::rng::seeded(2);
        let starts = [3, 3].map(|length| make(length, &mut rng, &|| false).unwrap().start);
        assert_ne!(starts[0], starts[1]);
        for start in starts {
            assert_eq!(engine::prove(&start, 3, &|| false).value, Value::Win(3));
        }
    }

    #[test]
    fn every_puzzle_is_won_in_exactly_its_length() {
        assert_eq!(all().len(), 36);
        assert!(all().is_sorted_by_key(|puzzle| puzzle.length));
        for puzzle in all() {
            let solution = engine::prove(&puzzle.start, puzzle.length, &|| false);
            assert_eq!(puzzle.start.mover(), Side::Red);
            assert_eq!(
                (solution.value, solution.is_exact),
                (Value::Win(puzzle.length), true)
            );
        }
    }
}
