//! Conway's Life, and every rule of its family, on the infinite plane or a torus.
//!
//! A [`Pattern`] is read from a file and placed on a [`Board`], which steps by a [`Rule`] and is
//! written in a [`Notation`]. The board is the plane, unless a [`Size`] or the file asks for a
//! [`Torus`].
//!
//! ```
//! use trojka::life::{Pattern, Size};
//!
//! let glider: Pattern = "bo$2bo$3o!".parse()?;
//!
//! // On the plane it flies off.
//! let mut plane = glider.place(None, None)?;
//! plane.advance(4_000_000)?;
//! assert!(plane.is_alive(1_000_001, 1_000_000));
//!
//! // On 23×23 it is home again after 92 steps.
//! let start = glider.place(Some(Size::CLASSIC), None)?;
//! let mut torus = start.clone();
//! torus.advance(92)?;
//! assert!((0..23).all(|y| (0..23).all(|x| torus.is_alive(x, y) == start.is_alive(x, y))));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod catalog;
mod cli;
mod engine;
mod formats;
mod picture;
mod rules;
mod screen;
#[cfg(test)]
mod testing;

pub(crate) use cli::{Batch, Command};
pub use engine::Limit;
pub use formats::{Comments, Notation, Pattern};
pub use rules::{Board, BoardError, Plane, Region, Rule, Size, Topology, Torus};
pub(crate) use screen::GAME;
