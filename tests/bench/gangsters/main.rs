//! Times the solver and measures the computer's levels, through the real binary.
//!
//! ```text
//! cargo bench --bench gangsters -- solver
//! cargo bench --bench gangsters -- ladder [THINK_MS] [GAMES]
//! ```

mod ladder;
mod solver;

use std::io::Write;
use std::process::{Command, ExitCode, Stdio};

use color_eyre::eyre::{OptionExt, Result, bail, ensure};

fn main() -> Result<ExitCode> {
    let arguments: Vec<String> = std::env::args()
        .skip(1)
        .filter(|word| word != "--bench")
        .collect();
    let are_targets_met = match arguments.split_first() {
        None => {
            solver::time()?;
            ladder::climb(&[])?
        }
        Some((name, _)) if name == "solver" => {
            solver::time()?;
            true
        }
        Some((name, rest)) if name == "ladder" => ladder::climb(rest)?,
        Some((name, _)) => bail!("found `{name}`, expected `solver` or `ladder`"),
    };
    Ok(if are_targets_met {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    })
}

fn gangsters(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_trojka"));
    command.arg("gangsters").args(arguments.split(' '));
    command
}

/// What a command prints when it is given `input`.
fn output_of(command: &mut Command, input: &str) -> Result<String> {
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()?;
    child
        .stdin
        .take()
        .ok_or_eyre("no pipe")?
        .write_all(input.as_bytes())?;
    let output = child.wait_with_output()?;
    ensure!(output.status.success(), "{command:?} failed");
    Ok(String::from_utf8(output.stdout)?)
}
