//! The puzzles: drawings, each under a comment that says how soon red wins.
//! `trojka gangsters puzzles` writes the file.

use std::sync::LazyLock;

use crate::gangsters::rules::Position;

pub(crate) const HEADING: &str = "# red wins in ";
const FILE: &str = include_str!("../../../assets/gangsters/puzzles.txt");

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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gangsters::engine::{self, Value};
    use crate::gangsters::rules::Side;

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
