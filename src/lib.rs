//! Three games for the terminal: Tron, Gangsters and Conway's Life.
//!
//! The library is each game's rules and notation, in [`tron`], [`gangsters`] and [`life`], and
//! [`run`], which is the whole program. Text that cannot be read gives an [`InputError`].
//!
//! ```
//! use trojka::{gangsters, life, tron};
//!
//! let round = tron::Game::from_record("lp\n.\n")?;
//! assert_eq!(round.outcome(), Some(tron::Outcome::Draw));
//!
//! assert_eq!(gangsters::Position::classic().turns().len(), 39);
//!
//! let mut blinker = "3o!".parse::<life::Pattern>()?.place(None, None)?;
//! blinker.advance(1);
//! assert_eq!(blinker.population(), 3);
//! # Ok::<(), trojka::InputError>(())
//! ```
//!
//! `docs/architecture.md` maps the rest of the crate.

#![cfg_attr(not(test), warn(clippy::unwrap_used, clippy::expect_used))]

mod assets;
mod check;
mod cli;
mod console;
pub mod gangsters;
pub mod life;
mod manual;
mod menu;
mod migration;
mod process;
mod rng;
mod shell;
mod store;
mod terminal;
mod text;
pub mod tron;
mod versus;

pub use cli::run;
pub use text::{InputError, InputErrorKind};
