//! State and moves.

pub(super) mod arena;
mod game;
mod geometry;
#[cfg(test)]
mod tests;

pub use arena::{Arena, SizeError};
pub use game::{Crash, Game, IllegalStep, Obstacle, Outcome, Step, Tile};
pub use geometry::{Heading, Player, Point, Turn};
