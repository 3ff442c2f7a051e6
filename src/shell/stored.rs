//! The TOML files that the shell keeps: read with care, and changed under a lock.

use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::Path;

use color_eyre::eyre::{Result, WrapErr, ensure};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use toml::Spanned;

use crate::store::{lock_folder, write_file};
use crate::text::{Decoder, InputError};

const MAX_BYTES: u64 = 1 << 20;

/// Reads a file through `parse`; a missing one is empty.
pub(crate) fn load<T>(path: &Path, parse: impl FnOnce(&str) -> Result<T, InputError>) -> Result<T> {
    let parsed = read(path).and_then(|text| Ok(parse(&text)?));
    parsed.wrap_err_with(|| path.display().to_string())
}

/// Replaces a file's text by what `change` makes of it. If that fails, the file stays as it was.
pub(super) fn update(
    path: &Path,
    change: impl FnOnce(&str) -> Result<String, InputError>,
) -> Result<()> {
    let attempt = || -> Result<()> {
        let _turn = path.parent().map(lock_folder).transpose()?;
        let text = change(&read(path)?)?;
        Ok(write_file(path, |file| file.write_all(text.as_bytes()))?)
    };
    attempt().wrap_err_with(|| format!("cannot save {}", path.display()))
}

fn read(path: &Path) -> Result<String> {
    let file = match File::open(path) {
        Ok(file) => file,
        Err(error) if is_absence(&error) => return Ok(String::new()),
        Err(error) => return Err(error.into()),
    };
    let mut bytes: Vec<u8> = Vec::new();
    let mut bounded = Decoder::new(BufReader::new(file)).take(MAX_BYTES + 1);
    bounded.read_to_end(&mut bytes)?;
    ensure!(
        bounded.limit() > 0,
        "the file is larger than the limit of 1 MiB"
    );
    let text = String::from_utf8(bytes)?;
    // Guessing at such bytes would spoil them when the file is written back.
    if bounded.get_ref().had_errors() {
        let offset = text.find(char::REPLACEMENT_CHARACTER).unwrap_or_default();
        return Err(error_at(&text, offset, "this is not UTF-8; save the file as UTF-8").into());
    }
    Ok(text)
}

fn is_absence(error: &io::Error) -> bool {
    matches!(
        error.kind(),
        io::ErrorKind::NotFound | io::ErrorKind::NotADirectory
    )
}

/// Reads TOML, once its `version` is known to be the expected one.
pub(crate) fn from_toml<T: DeserializeOwned>(text: &str, expected: i64) -> Result<T, InputError> {
    #[derive(Deserialize)]
    struct Heading {
        version: Option<Spanned<i64>>,
    }

    let explain = |error: toml::de::Error| {
        let offset = error.span().map_or(0, |span| span.start);
        error_at(text, offset, error.message().trim())
    };
    let Heading { version } = toml::from_str(text).map_err(explain)?;
    if let Some(version) = version.filter(|version| *version.get_ref() != expected) {
        let cause = format!("this trojka reads version {expected}, not version {version}");
        return Err(error_at(text, version.span().start, &cause));
    }
    toml::from_str(text).map_err(explain)
}

/// An error at a byte offset of `text`.
pub(super) fn error_at(text: &str, offset: usize, cause: &str) -> InputError {
    let before = text.get(..offset).unwrap_or(text);
    let line = before.rsplit('\n').next().unwrap_or_default();
    InputError::new(cause)
        .at_line(before.matches('\n').count() + 1)
        .at_column(line.chars().count() + 1)
}
