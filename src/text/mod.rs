//! People's text: encodings, line ends, limits, and errors that know their place.

mod decode;
mod error;
mod lines;
mod pasted;

use std::path::Path;

pub(crate) use decode::Decoder;
pub use error::{InputError, InputErrorKind};
pub(crate) use lines::{InputLine, Lines};
pub(crate) use pasted::{Excerpt, Head, Shape, read_pasted};

/// The most characters of someone's input that a message repeats.
const QUOTED_CHARS: usize = 40;

/// Whether a character would command the terminal, or reorder a line, rather than show.
pub(crate) fn is_unprintable(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Spells out control characters, so that foreign text stays one harmless line.
pub(crate) fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        if is_unprintable(character) {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}

/// The last part of a path, fit to show.
pub(crate) fn file_name(path: &Path) -> String {
    printable(
        &path
            .file_name()
            .unwrap_or(path.as_os_str())
            .to_string_lossy(),
    )
}

/// Foreign text as a message repeats it: printable, short, and in backticks.
pub(crate) fn quote(text: &str) -> String {
    match text.char_indices().nth(QUOTED_CHARS) {
        Some((cut, _)) => format!("`{}...`", printable(&text[..cut])),
        None => format!("`{}`", printable(text)),
    }
}

/// A character as a message names it; those that cannot be seen get words.
pub(crate) fn describe(character: char) -> String {
    match character {
        ' ' => "a space".to_owned(),
        '\t' => "a tab".to_owned(),
        '\0' => "a zero byte (binary data, or UTF-16 without a byte order mark)".to_owned(),
        char::REPLACEMENT_CHARACTER => "a byte that is not UTF-8".to_owned(),
        _ if character.is_ascii() => quote(character.encode_utf8(&mut [0; 4])),
        _ => format!(
            "{} (U+{:04X})",
            quote(character.encode_utf8(&mut [0; 4])),
            u32::from(character)
        ),
    }
}

/// Reads `WxH` as a width and a height. What sizes are allowed is the caller's business.
pub(crate) fn dimensions(text: &str) -> Option<(usize, usize)> {
    let side = |digits: &str| -> Option<usize> {
        let digits = digits.trim();
        let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
        is_number.then(|| digits.parse().unwrap_or(usize::MAX))
    };
    let (width, height) = text.split_once(['x', 'X', '×'])?;
    Some((side(width)?, side(height)?))
}

/// A count with its thousands set apart: `1,234,567`.
pub(crate) fn grouped(count: u64) -> String {
    indicatif::HumanCount(count).to_string()
}

/// A count of a noun whose plural ends in `s`: `1 soup`, `1,000 soups`.
pub(crate) fn counted(count: u64, noun: &str) -> String {
    let plural = if count == 1 { "" } else { "s" };
    format!("{} {noun}{plural}", grouped(count))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escape_sequences_and_line_breaks_are_spelled_out() {
        assert_eq!(printable("a\x1b[2J\nż\u{9b}"), r"a\u{1b}[2J\nż\u{9b}");
    }

    #[test]
    fn a_long_quotation_is_cut() {
        assert_eq!(quote(&"ż".repeat(99)), format!("`{}...`", "ż".repeat(40)));
    }

    #[test]
    fn dimensions_take_digits_only() {
        assert_eq!(dimensions("14X7"), Some((14, 7)));
        assert_eq!(dimensions("99999999999999999999x3"), Some((usize::MAX, 3)));
        for text in ["14", "x7", "-1x7", "1x2x3", "box"] {
            assert_eq!(dimensions(text), None, "{text}");
        }
    }
}
