//! Conway's Life, and every rule of its family, on a torus.
//!
//! A [`Pattern`] is read from a file and placed on a [`Torus`] of some [`Size`], which steps by a
//! [`Rule`] and is written in a [`Notation`].
//!
//! ```
//! use trojka::life::{Pattern, Size};
//!
//! // On 23×23 a glider is home again after 92 steps.
//! let start = "bo$2bo$3o!".parse::<Pattern>()?.place(Some(Size::CLASSIC), None)?;
//! let mut torus = start.clone();
//! torus.advance(92);
//! assert!((0..23).all(|y| (0..23).all(|x| torus.is_alive(x, y) == start.is_alive(x, y))));
//! # Ok::<(), trojka::InputError>(())
//! ```

mod catalog;
mod cli;
mod engine;
mod formats;
mod rules;
mod screen;
#[cfg(test)]
mod testing;

pub(crate) use cli::{Batch, Command};
pub use formats::{Notation, Pattern};
pub use rules::{Rule, Size, Torus};
pub(crate) use screen::GAME;
