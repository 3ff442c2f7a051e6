//! An outside program that has no terminal and cannot outlive us: a bot, or a program under test.
//!
//! A watchdog process kills the program once the watchdog's own input closes. The system closes
//! that for us however we end, so nothing outlives even a `kill -9`.

pub(crate) mod interrupt;
mod run;
pub(crate) mod shell;
mod streams;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

use std::process::ExitStatus;

pub(crate) use run::{Run, RunEnd, RunOptions};
pub(crate) use streams::{is_from_sanitizer, read_chunks, read_errors};
#[cfg(unix)]
pub(crate) use unix::Supervised;
#[cfg(windows)]
pub(crate) use windows::Supervised;

/// How a program ended, in words that read on from its name.
pub(crate) fn describe_exit(status: ExitStatus) -> String {
    match status.code() {
        Some(code) => format!("exited with status {code}"),
        None => format!("was ended by {status}"),
    }
}
