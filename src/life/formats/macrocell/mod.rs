//! Macrocell, Golly's format for large patterns: a quadtree, with a line for each distinct square.
//!
//! A line such as `$.*$..*$***$` draws a square of 8×8. One such as `4 1 0 2 1` gives a square's
//! level and the numbers of the earlier lines that hold its quadrants, where 0 is empty. Files of
//! more than two states go down to level 1, whose quadrants are states. The last line is the root.

mod read;
#[cfg(test)]
mod tests;
mod write;

pub(super) use read::read;
pub(super) use write::write;

use crate::life::rules::quadtree::Level;

/// The first line of a file that we write.
const SIGNATURE: &str = "[M2] (trojka)";
/// The same under B0, where version 0.1 wrote literal states after the plain one.
const B0_SIGNATURE: &str = "[M2] (trojka, B0 as in Golly)";

/// The level of a drawn square.
const DRAWN_LEVEL: Level = 3;
const DRAWN_SIDE: usize = 1 << DRAWN_LEVEL;

/// What a line holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
enum Square {
    /// A byte for each row, from the top.
    Drawn(u64),
    /// The cells of a square of level 1.
    Cells([u16; 4]),
    Quadrants(Level, [u32; 4]),
}

impl Square {
    fn level(self) -> Level {
        match self {
            Self::Drawn(_) => DRAWN_LEVEL,
            Self::Cells(_) => 1,
            Self::Quadrants(level, _) => level,
        }
    }
}

/// Where a quadrant starts in a square of `level`.
fn offset(quadrant: usize, level: Level) -> (usize, usize) {
    ((quadrant % 2) << (level - 1), (quadrant / 2) << (level - 1))
}
