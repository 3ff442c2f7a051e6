//! Finds a pattern by a file's name, the library's, or its apgcode.

use std::fs;
use std::path::Path;

use color_eyre::eyre::{Result, bail};

use super::LibraryPattern;
use crate::console::Source;
use crate::life::formats::apgcode;
use crate::life::{Pattern, formats};
use crate::text;

/// The library's pattern of this name, unless a file has the name too.
pub(crate) fn in_library(source: &Source) -> Option<LibraryPattern> {
    match source {
        Source::File(path) if !path.exists() || path.is_dir() => {
            LibraryPattern::named(path.to_str()?)
        }
        _ => None,
    }
}

/// The apgcode or the link to Catagolue that was given in place of a file's name. A dialog puts its
/// folder before it.
fn apgcode_in(path: &Path) -> Option<&str> {
    let whole = path.to_str()?;
    let written = match whole.find("catagolue.") {
        Some(host) if whole.contains("/object/") => &whole[host..],
        _ if path.extension().is_none() => path.file_name()?.to_str()?,
        _ => return None,
    };
    (!path.exists() && apgcode::find(written).is_some()).then_some(written)
}

/// What to call the pattern from `source`.
pub(crate) fn name(source: &Source) -> String {
    match (in_library(source), source) {
        (Some(entry), _) => entry.name().to_owned(),
        (None, Source::File(path)) => match apgcode_in(path).and_then(apgcode::find) {
            Some(mention) => text::printable(&mention.code()),
            None => text::file_name(path),
        },
        (None, Source::Stdin) => "Piped pattern".to_owned(),
    }
}

/// Reads a pattern from a file, standard input, the library or an apgcode.
pub(crate) fn read(source: &Source) -> Result<Pattern> {
    if let Some(entry) = in_library(source) {
        return Ok(entry.pattern()?);
    }
    if let Source::File(path) = source {
        if let Some(code) = apgcode_in(path) {
            return code.parse::<Pattern>().map_err(|error| source.blame(error));
        }
        match fs::metadata(path) {
            Ok(file) => formats::check_length(file.len()).map_err(|error| source.blame(error))?,
            Err(_) if path.components().count() == 1 && path.extension().is_none() => {
                let hint = LibraryPattern::resembling(&path.to_string_lossy())
                    .map(|entry| format!("; there is `{}`", entry.key()))
                    .unwrap_or_default();
                bail!("cannot open {source}: no such file, or pattern in the library{hint}");
            }
            Err(_) => {}
        }
    }
    source.read(Pattern::read)
}
