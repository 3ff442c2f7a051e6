//! Ways to run the real binary.

#[cfg(unix)]
mod terminal;

use std::path::Path;

#[cfg(unix)]
pub(crate) use terminal::{Terminal, spawn, wait_for_exit};

pub(crate) const TROJKA: &str = env!("CARGO_BIN_EXE_trojka");

/// The binary with these arguments, split at spaces, on pipes.
pub(crate) fn trojka(arguments: &str) -> assert_cmd::Command {
    let mut command = assert_cmd::Command::new(TROJKA);
    command.args(arguments.split_whitespace());
    command
}

/// Compiles a program of one file with the compiler that builds the tests.
pub(crate) fn compile(source: &Path, program: &Path) {
    let rustc = std::env::var_os("RUSTC").unwrap_or_else(|| "rustc".into());
    let mut command = assert_cmd::Command::new(rustc);
    command.args(["--edition", "2024", "-O", "-o"]);
    command.args([program, source]).assert().success();
}
