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

mod catalog;
mod cli;
mod engine;
mod formats;
mod players;
mod rules;
mod screen;

pub(crate) use cli::{Batch, Command};
pub use rules::{
    Arena, Crash, Game, Heading, IllegalStep, Obstacle, Outcome, Player, Point, SizeError, Step,
    Tile, Turn,
};
pub(crate) use screen::{GAME, RECORDS};
