//! The rules, which know nothing of text, terminals or time.

mod builder;
mod game;
mod layout;
mod position;
mod types;

pub use builder::BoardBuilder;
pub use game::Game;
pub use layout::BoardError;
pub(crate) use layout::{BoardLayout, SIDES};
pub(crate) use position::Half;
pub use position::{IllegalTurn, Position};
pub use types::{Cell, Direction, Outcome, Piece, Side, Slide, Turn};

#[cfg(test)]
pub(crate) mod tests;
