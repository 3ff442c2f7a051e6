//! From a command's result to a message and an exit status.

use std::io;
use std::process::ExitCode;

use color_eyre::Report;

use super::output::OutputClosed;

/// The command line asks for something that cannot be: exit status 2.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(crate) struct UsageError(pub(crate) String);

/// A failure that the command's output has told already: exit status 1, and no message.
#[derive(Debug, thiserror::Error)]
#[error("see the report")]
pub(crate) struct Reported;

/// Reports a failure on one plain line, and gives the status to exit with.
pub(crate) fn exit_status(result: color_eyre::Result<()>) -> ExitCode {
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(report) if reader_has_left(&report) => ExitCode::SUCCESS,
        Err(report) if report.is::<Reported>() => ExitCode::FAILURE,
        Err(report) => {
            super::tell(&format!("{report:#}"));
            let is_usage = report.downcast_ref::<UsageError>().is_some();
            ExitCode::from(if is_usage { 2 } else { 1 })
        }
    }
}

fn reader_has_left(report: &Report) -> bool {
    report
        .chain()
        .filter_map(|cause| cause.downcast_ref::<io::Error>()?.get_ref())
        .any(<dyn std::error::Error + Send + Sync>::is::<OutputClosed>)
}
