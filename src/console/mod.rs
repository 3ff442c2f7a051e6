//! The program without its screens: files and pipes in, the protocol out, and how it fails.

mod arguments;
mod batch_flag;
mod dialogue;
mod failure;
mod json;
mod output;
mod source;

use std::io::{self, Write};

use indicatif::{ProgressBar, ProgressStyle};

pub(crate) use arguments::{milliseconds, parse_arguments};
pub(crate) use batch_flag::BatchFlag;
pub(crate) use dialogue::{Dialogue, ask};
pub(crate) use failure::{Reported, UsageError, exit_status};
pub(crate) use json::json;
pub(crate) use output::{Output, RawStdout, raw_stdout};
pub(crate) use source::Source;

/// The keys that end typed input, for hints.
pub(crate) const END_OF_INPUT: &str = if cfg!(windows) {
    "Ctrl-Z, Enter"
} else {
    "Ctrl-D"
};

/// Says something on standard error. Nobody is left to tell if that fails.
pub(crate) fn tell(message: &str) {
    let _ = writeln!(io::stderr(), "trojka: {}", crate::text::printable(message));
}

/// A bar on standard error for work of `length` units, or a spinner if that is not known.
/// It draws only on a terminal, first when it is advanced, and is gone once dropped.
pub(crate) fn progress(length: Option<u64>) -> ProgressBar {
    let (bar, template) = match length {
        Some(length) => (
            ProgressBar::new(length),
            "{bar:30} {human_pos}/{human_len}, {eta} left  {wide_msg}",
        ),
        None => (
            ProgressBar::new_spinner(),
            "{spinner} {elapsed}  {wide_msg}",
        ),
    };
    match ProgressStyle::with_template(template) {
        Ok(style) => bar.with_style(style.progress_chars("=> ").tick_chars("|/-\\ ")),
        Err(_) => bar,
    }
}

/// A standard stream as a plain file, free of the standard library's buffers.
#[cfg(unix)]
pub(crate) fn unbuffered(stream: impl std::os::fd::AsFd) -> io::Result<std::fs::File> {
    Ok(stream.as_fd().try_clone_to_owned()?.into())
}

#[cfg(windows)]
pub(crate) fn unbuffered(stream: impl std::os::windows::io::AsHandle) -> io::Result<std::fs::File> {
    Ok(stream.as_handle().try_clone_to_owned()?.into())
}
