//! The programs that make the evaluation's weights and the built-in puzzles.

mod puzzles;
mod weights;

pub(crate) use puzzles::find_puzzle;
pub(crate) use weights::train;
