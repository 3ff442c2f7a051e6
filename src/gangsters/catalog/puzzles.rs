//! The puzzles: drawings, each under a comment that says how soon red wins.
//! `trojka gangsters puzzles` writes the file.

use std::sync::LazyLock;

use rand::seq::IndexedRandom;
use serde::{Deserialize, Serialize};

use super::boards;
use crate::gangsters::engine::{self, Comparison, Mistake, Value};
use crate::gangsters::rules::{Position, Turn};
use crate::rng::Rng;
use crate::text::InputError;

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

/// The position in which a person lost a game, as a puzzle for them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "StoredBlunder", into = "StoredBlunder")]
pub(crate) struct Blunder {
    pub(crate) start: Position,
    pub(crate) played: Turn,
    /// The turns of both sides in which the played turn loses.
    pub(crate) loses_in: u8,
    /// A turn that is not proved to lose.
    pub(crate) better: Turn,
}

impl Blunder {
    /// `None` unless the played turn loses and another does not.
    pub(crate) fn new(start: Position, played: Turn, comparison: &Comparison) -> Option<Self> {
        let (Some(Mistake::Losing), Value::Loss(loses_in)) =
            (comparison.mistake(), comparison.played)
        else {
            return None;
        };
        let (better, _) = comparison.other?;
        Some(Self {
            start,
            played,
            loses_in,
            better,
        })
    }
}

/// A drawing, and turns as records write them.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct StoredBlunder {
    start: String,
    played: String,
    loses_in: u8,
    better: String,
}

impl From<Blunder> for StoredBlunder {
    fn from(blunder: Blunder) -> Self {
        Self {
            start: blunder.start.to_string(),
            played: blunder.played.to_string(),
            loses_in: blunder.loses_in,
            better: blunder.better.to_string(),
        }
    }
}

impl TryFrom<StoredBlunder> for Blunder {
    type Error = InputError;

    fn try_from(stored: StoredBlunder) -> Result<Self, InputError> {
        let start: Position = stored.start.parse()?;
        Ok(Self {
            start,
            played: start.parse_turn(&stored.played)?,
            loses_in: stored.loses_in,
            better: start.parse_turn(&stored.better)?,
        })
    }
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
