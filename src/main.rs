//! The `trojka` command.

use std::process::ExitCode;

fn main() -> ExitCode {
    trojka::run()
}
