//! Gangsters: slide the box of diamonds onto your own parking row.
//!
//! A [`Position`] knows the rules, and a [`Game`] remembers the turns that led to one. Both print
//! as, and parse from, the text that `trojka gangsters --batch` reads.
//!
//! ```
//! use trojka::gangsters::{Game, Outcome, Side};
//!
//! let game: Game = "\
//!     |SZ|SZ|SZ|
//!     |K |  |  |
//!     |SC|SC|SC|
//!     a2-c2,a1-b2"
//!     .parse()?;
//! assert_eq!(game.outcome(), Some(Outcome::BoxStuck(Side::Green)));
//! # Ok::<(), trojka::InputError>(())
//! ```

mod catalog;
mod cli;
mod engine;
mod formats;
mod players;
mod rules;
mod screen;

pub(crate) use cli::{Batch, Command};
pub use rules::{
    BoardBuilder, BoardError, Cell, Direction, Game, IllegalTurn, Outcome, Piece, Position, Side,
    Slide, Turn,
};
pub(crate) use screen::{GAME, RECORDS};
