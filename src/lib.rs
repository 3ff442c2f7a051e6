//! Three games for the terminal: Tron, Gangsters and Conway's Life.

#![cfg_attr(not(test), warn(clippy::unwrap_used, clippy::expect_used))]

mod chance;
mod cli;
mod console;
pub mod gangsters;
mod level;
pub mod life;
mod manual;
mod menu;
mod shell;
mod store;
mod text;
pub mod tron;

pub use cli::run;
pub use text::InputError;
