//! Tron: two riders leave walls behind them, and the last one riding wins.
//!
//! The rules are [`Game`], played on an [`Arena`] one [`Step`] at a time. A game is its arena plus
//! its steps, so the same record serves batch play, saving and replays.
//!
//! ```
//! use trojka::tron::{Game, Obstacle, Outcome, Player};
//!
//! // Player 1 turns left, and rides north into the frame.
//! let game = Game::from_record("l\n\n\n\n")?;
//! assert_eq!(game.outcome(), Some(Outcome::Win(Player::Two)));
//! assert_eq!(game.crash(Player::One).map(|crash| crash.obstacle), Some(Obstacle::Wall));
//! # Ok::<(), trojka::InputError>(())
//! ```

// The rules and their notation.
mod arena;
mod drawing;
mod geometry;
mod record;
mod rules;

// Where games are played, and by whom.
mod bot;
mod catalog;
mod driver;
mod program;
mod protocol;
mod random_arena;

// The fronts.
mod batch;
mod command;
mod contest;
mod screen;

#[cfg(test)]
mod tests;

pub use arena::{Arena, SizeError};
pub(crate) use command::Command;
pub use geometry::{Heading, Player, Point, Turn};
pub use rules::{Crash, Game, IllegalStep, Obstacle, Outcome, Step, Tile};
pub(crate) use screen::GAME;
