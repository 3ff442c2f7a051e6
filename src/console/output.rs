//! Standard output, with errors that say what went wrong.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};

const BUFFER_BYTES: usize = 64 * 1024;

/// Standard output with as little in between as the system allows.
#[cfg(unix)]
pub(crate) type RawStdout = std::fs::File;

/// Windows' console reads a raw handle's bytes in its OEM code page. Only `Stdout` converts them.
#[cfg(windows)]
pub(crate) type RawStdout = io::Stdout;

pub(crate) fn raw_stdout() -> io::Result<RawStdout> {
    #[cfg(unix)]
    return super::unbuffered(io::stdout());
    #[cfg(windows)]
    return Ok(io::stdout());
}

/// Marks a broken pipe as our own output's, which is no failure, unlike any other.
#[derive(Debug, thiserror::Error)]
#[error("the output was closed")]
pub(super) struct OutputClosed;

/// Buffered standard output. Flush it: an error at drop would go unseen.
pub(crate) struct Output(BufWriter<RawStdout>);

impl Output {
    pub(crate) fn stdout() -> io::Result<Self> {
        let file = raw_stdout().map_err(explain)?;
        Ok(Self(BufWriter::with_capacity(BUFFER_BYTES, file)))
    }

    /// Writes `text` as it is, and flushes.
    pub(crate) fn show(&mut self, text: impl Display) -> io::Result<()> {
        write!(self, "{text}")?;
        self.flush()
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes).map_err(explain)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush().map_err(explain)
    }
}

fn explain(error: io::Error) -> io::Error {
    match error.kind() {
        io::ErrorKind::Interrupted => error,
        io::ErrorKind::BrokenPipe => io::Error::new(error.kind(), OutputClosed),
        kind => io::Error::new(kind, format!("cannot write the output: {error}")),
    }
}
