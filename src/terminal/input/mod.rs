//! Reads the keyboard and the mouse on a thread of their own.
//!
//! On Unix we decode the terminal's bytes ourselves. Crossterm's reader has no timeouts: a sequence
//! that it does not know swallows the keys after it, and one that is split in transit becomes keys.

#[cfg(unix)]
mod decoder;
#[cfg(unix)]
mod keys;
#[cfg(unix)]
mod mouse;
#[cfg(unix)]
mod sequence;
#[cfg(all(test, unix))]
mod tests;
#[cfg(unix)]
mod unix;
#[cfg(any(windows, test))]
mod windows;

#[cfg(unix)]
pub(super) use unix::Reader;
#[cfg(windows)]
pub(super) use windows::start;
