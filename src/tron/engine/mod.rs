//! The computer player. It sees a [`SearchPosition`], and knows nothing of clocks or threads.
//!
//! While the riders can meet, [`search`] runs alpha-beta over the static evaluation in [`eval`].
//! Once they are separated, [`endgame`] looks for the longest path. [`levels`] chooses between
//! them, and the opening [`book`].

// SIMD code gets the processor's best instructions only if it is inlined into `dispatch!`.
#![allow(clippy::inline_always)]

mod biconnected;
mod bitboard;
mod book;
mod chambers;
mod endgame;
mod eval;
mod features;
mod history;
mod levels;
mod network;
mod path_cache;
mod position;
mod race;
mod reductions;
mod review;
mod search;
#[cfg(test)]
mod tests;
#[cfg(any(test, feature = "train"))]
pub(super) mod train;
mod transposition;
mod voronoi;

pub(super) use levels::{Computer, Effort};
pub(super) use position::SearchPosition;
pub(super) use race::{Race, winning_steps};
pub(super) use review::losing_step;
