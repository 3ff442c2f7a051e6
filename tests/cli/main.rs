//! Tests of the real binary. They share one test program, so that it is linked once.

mod check;
mod commands;
#[cfg(unix)]
mod docs;
mod gangsters;
mod life;
#[cfg(unix)]
mod stored;
mod support;
#[cfg(unix)]
mod terminal;
mod tron;
