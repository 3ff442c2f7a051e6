//! Where input comes from.

use std::ffi::OsString;
use std::fmt::{self, Display};
use std::fs::File;
use std::io::{self, BufReader, IsTerminal};
use std::path::{Path, PathBuf};

use color_eyre::eyre::{Result, WrapErr, bail};

const BUFFER_BYTES: usize = 64 * 1024;

/// A file named on the command line, where `-` is standard input.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) enum Source {
    #[default]
    Stdin,
    File(PathBuf),
}

impl Source {
    /// Whether a person types this input.
    pub(crate) fn is_terminal(&self) -> bool {
        *self == Self::Stdin && io::stdin().is_terminal()
    }

    /// Whether this is the file at `path`, by whatever name or redirection.
    #[cfg(unix)]
    pub(crate) fn is_file(&self, path: &Path) -> bool {
        use std::os::unix::fs::MetadataExt;

        let own = match self {
            Self::Stdin => super::unbuffered(io::stdin()).and_then(|file| file.metadata()),
            Self::File(own) => own.metadata(),
        };
        let (Ok(own), Ok(other)) = (own, path.metadata()) else {
            return false;
        };
        own.is_file() && (own.dev(), own.ino()) == (other.dev(), other.ino())
    }

    /// Whether this is the file at `path`, by whatever name.
    #[cfg(not(unix))]
    pub(crate) fn is_file(&self, path: &Path) -> bool {
        let Self::File(own) = self else {
            return false;
        };
        own.canonicalize()
            .is_ok_and(|own| path.canonicalize().is_ok_and(|other| own == other))
    }

    /// Opens input that is to be read to its end.
    pub(crate) fn open(&self) -> Result<BufReader<File>> {
        self.open_with_buffer(BUFFER_BYTES)
    }

    /// Opens input so that what we do not ask for is left for whichever program reads it next.
    pub(super) fn open_sparingly(&self) -> Result<BufReader<File>> {
        match self {
            Self::Stdin => self.open_with_buffer(1),
            Self::File(_) => self.open(),
        }
    }

    /// Opens the input and hands it to `reader`, whose error gets the source's name.
    pub(crate) fn read<T, E: Into<color_eyre::Report>>(
        &self,
        reader: impl FnOnce(BufReader<File>) -> Result<T, E>,
    ) -> Result<T> {
        reader(self.open()?).map_err(|error| self.blame(error))
    }

    /// Puts a file's name before an error in it.
    pub(crate) fn blame(&self, error: impl Into<color_eyre::Report>) -> color_eyre::Report {
        match self {
            Self::Stdin => error.into(),
            Self::File(_) => error.into().wrap_err(self.to_string()),
        }
    }

    fn open_with_buffer(&self, bytes: usize) -> Result<BufReader<File>> {
        let file = match self {
            Self::Stdin => super::unbuffered(io::stdin()),
            Self::File(path) if path.is_dir() => bail!("cannot open {self}: it is a folder"),
            Self::File(path) => File::open(path),
        };
        let file = file.wrap_err_with(|| format!("cannot open {self}"))?;
        Ok(BufReader::with_capacity(bytes, file))
    }
}

impl From<OsString> for Source {
    fn from(name: OsString) -> Self {
        if name == "-" {
            Self::Stdin
        } else {
            Self::File(name.into())
        }
    }
}

impl Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Stdin => f.write_str("standard input"),
            Self::File(path) => path.display().fmt(f),
        }
    }
}
