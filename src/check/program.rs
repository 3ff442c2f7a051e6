//! The program under test.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use color_eyre::eyre::{Report, Result};

use super::Specification;
use super::cases::Case;
use crate::console::UsageError;
use crate::process::{Run, RunOptions, shell};
use crate::text::printable;

/// Output beyond four times what is expected, and this much more, is a flood.
const SPARE_OUTPUT_BYTES: usize = 256 << 10;

pub(super) enum Invocation {
    /// A program and its arguments, which no shell reads.
    Words(OsString, Vec<OsString>),
    Script(String),
}

pub(super) struct Program {
    pub(super) invocation: Invocation,
    /// Where it runs, if not in our own folder.
    pub(super) folder: Option<PathBuf>,
}

impl Program {
    pub(super) fn run_case<S: Specification>(
        &self,
        case: &Case<S>,
        timeout: Duration,
    ) -> Result<Run> {
        self.run(&case.input, options_for(case, timeout))
    }

    /// A program that cannot be started is bad usage.
    pub(super) fn run(&self, input: &[u8], options: RunOptions) -> Result<Run> {
        let mut command = match &self.invocation {
            Invocation::Words(name, arguments) => {
                let mut command = Command::new(name);
                command.args(arguments);
                command
            }
            Invocation::Script(script) => shell::command(script),
        };
        if let Some(folder) = &self.folder {
            command.current_dir(folder);
        }
        let name = command.get_program().to_owned();
        Run::of(command, input, options).map_err(|error| explain(Path::new(&name), error))
    }
}

pub(super) fn options_for<S: Specification>(case: &Case<S>, timeout: Duration) -> RunOptions {
    RunOptions {
        timeout,
        max_output: 4 * case.expected.len() + SPARE_OUTPUT_BYTES,
        ..RunOptions::default()
    }
}

fn explain(path: &Path, error: io::Error) -> Report {
    let name = printable(&path.to_string_lossy());
    let advice = match error.kind() {
        io::ErrorKind::Interrupted => return error.into(),
        io::ErrorKind::NotFound if path.is_file() && path.components().count() == 1 => {
            format!("; for the one in this folder, write `./{name}`")
        }
        io::ErrorKind::NotFound if path.is_file() => {
            "; the file is there, so check the interpreter that it names".to_owned()
        }
        io::ErrorKind::NotFound if name.contains(' ') => {
            "; no shell is used, so give each argument as a word of its own".to_owned()
        }
        _ => String::new(),
    };
    UsageError(format!("cannot start `{name}`: {error}{advice}")).into()
}
