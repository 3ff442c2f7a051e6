//! What a file's name says of how to write it.

use std::io::{self, Write};
use std::path::Path;

use flate2::Compression;
use flate2::write::GzEncoder;

use super::Notation;
use crate::life::Torus;

/// Endings that promise something other than a pattern in one of our notations.
const OTHER_ENDINGS: [&str; 4] = ["mc", "csv", "png", "gif"];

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

    /// Plaintext for `.cells`, and RLE for any name that promises nothing else.
    pub(crate) fn notation(&self) -> io::Result<Notation> {
        match self.ending.as_str() {
            "cells" => Ok(Notation::Cells),
            other if OTHER_ENDINGS.contains(&other) => Err(io::Error::other(format!(
                "`.{other}` files cannot be written; use `.rle` or `.cells`"
            ))),
            _ => Ok(Notation::Rle),
        }
    }

    /// Writes the board, gzipped if the name says so.
    pub(crate) fn write(
        &self,
        torus: &Torus,
        notation: Notation,
        file: &mut dyn Write,
    ) -> io::Result<()> {
        if !self.is_packed {
            return torus.write(notation, file);
        }
        let mut packed = io::BufWriter::new(GzEncoder::new(file, Compression::default()));
        torus.write(notation, &mut packed)?;
        packed.into_inner()?.try_finish()
    }
}
