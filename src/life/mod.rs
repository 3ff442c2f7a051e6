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

// The rules, and the engine that runs them.
mod bits;
mod cycle;
mod edit;
mod engine;
mod grid;
mod rule;
mod size;
mod timeline;
mod torus;

// Notation.
mod library;
mod pattern;

// The fronts.
mod batch;
mod command;
mod run;
mod screen;
mod start;

#[cfg(test)]
mod testing;

pub(crate) use command::Command;
pub use pattern::{Notation, Pattern};
pub use rule::Rule;
pub(crate) use screen::GAME;
pub use size::Size;
pub use torus::Torus;
