//! Ways to run the real binary.

#[cfg(unix)]
mod terminal;

#[cfg(unix)]
pub(crate) use terminal::{Terminal, spawn, wait_for_exit};

pub(crate) const TROJKA: &str = env!("CARGO_BIN_EXE_trojka");

/// The binary with these arguments, split at spaces, on pipes.
pub(crate) fn trojka(arguments: &str) -> assert_cmd::Command {
    let mut command = assert_cmd::Command::new(TROJKA);
    command.args(arguments.split_whitespace());
    command
}
