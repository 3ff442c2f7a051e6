//! The boards and puzzles that come with the program.

pub(super) mod boards;
pub(super) mod puzzles;
