//! What a file's name says of how to write it.

use std::io::{self, Write};
use std::path::Path;

use flate2::Compression;
use flate2::write::GzEncoder;

use super::Notation;

/// Endings that promise something other than a pattern in one of our notations.
const OTHER_ENDINGS: [&str; 3] = ["csv", "png", "gif"];

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct FileType {
    /// In lower case, without `.gz`.
    pub(crate) ending: String,
    is_packed: bool,
}

impl FileType {
    pub(crate) fn of(path: &Path) -> Self {
        let name = path
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .to_lowercase();
        let unpacked = name.strip_suffix(".gz");
        let (_, ending) = unpacked
            .unwrap_or(&name)
            .rsplit_once('.')
            .unwrap_or_default();
        Self {
            ending: ending.to_owned(),
            is_packed: unpacked.is_some(),
        }
    }

    /// Plaintext for `.cells`, macrocell for `.mc`, and RLE for any name that promises nothing else.
    pub(crate) fn notation(&self) -> io::Result<Notation> {
        match self.ending.as_str() {
            "cells" => Ok(Notation::Cells),
            "mc" => Ok(Notation::Macrocell),
            other if OTHER_ENDINGS.contains(&other) => Err(io::Error::other(format!(
                "`.{other}` files cannot be written; use `.rle`, `.mc` or `.cells`"
            ))),
            _ => Ok(Notation::Rle),
        }
    }

    /// Has `write` fill `file`, through gzip if the name says so.
    pub(crate) fn write<E: From<io::Error>>(
        &self,
        file: &mut dyn Write,
        write: impl FnOnce(&mut dyn Write) -> Result<(), E>,
    ) -> Result<(), E> {
        if !self.is_packed {
            return write(file);
        }
        let mut packed = io::BufWriter::new(GzEncoder::new(file, Compression::default()));
        write(&mut packed)?;
        Ok(packed.into_inner().map_err(io::Error::from)?.try_finish()?)
    }
}
