//! Tells the formats apart by what a file begins with.

use crate::life::Size;
use crate::text::{InputError, quote};

/// How much of a file is looked at: several of the widest rows.
pub(super) const HEAD_BYTES: usize = 256 * 1024;

/// Formats that we know only by their first bytes, in lower case.
const UNSUPPORTED: [(&str, &str); 8] = [
    ("[m1]", "a macrocell file of version 1"),
    ("#mcell", "an MCell file"),
    ("3d version", "an RLE3 file"),
    ("@rule", "a Golly rule file"),
    ("pk\x03\x04", "a zip archive"),
    ("\u{fffd}png", "a PNG image"),
    ("<!doctype", "a web page"),
    ("<html", "a web page"),
];

const MACROCELL: &str = "[m2]";

fn starts_with(line: &str, lower_case: &str) -> bool {
    let start = line.get(..lower_case.len());
    start.is_some_and(|start| start.eq_ignore_ascii_case(lower_case))
}

/// Whether `line` is the first of Life 1.05, Life 1.06 or macrocell.
pub(super) fn is_signature(line: &str) -> bool {
    let is_versioned =
        starts_with(line, "#life") && line["#life".len()..].trim_start().starts_with("1.");
    is_versioned || starts_with(line, MACROCELL)
}

/// The name of the format that `line` begins, if it is one that we refuse.
pub(super) fn refused_format(line: &str) -> Option<&'static str> {
    let is_dblife = line.ends_with("@!") && !line.starts_with(['!', '#']);
    let known = UNSUPPORTED
        .into_iter()
        .find(|(start, _)| starts_with(line, start));
    known
        .map(|(_, name)| name)
        .or(is_dblife.then_some("a dblife file"))
}

const EXPECTED: &str =
    "expected RLE, plaintext, Life 1.05, Life 1.06, macrocell, a batch board or an apgcode";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Format {
    Rle,
    Plaintext,
    Life105,
    Life106,
    Macrocell,
    Board,
    Apgcode,
}

impl Format {
    /// `head` is the start of the decoded text, or all of it.
    pub(super) fn of(head: &[u8]) -> Result<Self, InputError> {
        let head = String::from_utf8_lossy(head).to_ascii_lowercase();
        let mut comments_suggest: Option<Self> = None;
        let written = head.lines().map(str::trim).zip(1..);
        for (line, number) in written.filter(|(line, _)| !line.is_empty()) {
            let refuse = |found: &str| {
                Err(super::unsupported(format!("found {found}; {EXPECTED}")).at_line(number))
            };
            if let Some(name) = refused_format(line) {
                return refuse(&format!("{name}, which is not supported"));
            }
            match line.strip_prefix("#life").map(str::trim) {
                Some(version) if version.starts_with("1.05") => return Ok(Self::Life105),
                Some(version) if version.starts_with("1.06") => return Ok(Self::Life106),
                Some(version) if version.starts_with("1.") => {
                    return refuse(&format!("Life {}, which is not supported", quote(version)));
                }
                _ => {}
            }
            if line.starts_with(MACROCELL) {
                return Ok(Self::Macrocell);
            } else if line.starts_with('!') {
                comments_suggest = Some(Self::Plaintext);
            } else if line.starts_with('#') {
                comments_suggest = comments_suggest.or(Some(Self::Rle));
            } else {
                return Ok(Self::of_cells(line, &head, comments_suggest));
            }
        }
        // An empty batch board is all blanks.
        let blank_board = (head.lines().count() >= Size::MIN_SIDE).then_some(Self::Board);
        let format = comments_suggest.or(blank_board);
        format.ok_or_else(|| InputError::new(format!("the input is empty; {EXPECTED}")).at_line(1))
    }

    /// Judges by the first `line` that is no comment, and where that is not enough by the rest.
    fn of_cells(line: &str, head: &str, comments_suggest: Option<Self>) -> Self {
        let made_of = |text: &str, allowed: &str| text.chars().all(|found| allowed.contains(found));
        let rows = || {
            let lines = head.lines().map(str::trim_end);
            lines.filter(|row| !row.trim_start().starts_with(['#', '!']))
        };
        let any_row_has = |marks: &[char]| rows().any(|row| row.contains(marks));

        if !super::rle::is_header(line) && super::apgcode::find(line).is_some() {
            return Self::Apgcode;
        }
        if line.bytes().all(|byte| byte.is_ascii_digit()) {
            // The batch input's count, unless RLE breaks its very first line after a count.
            return if any_row_has(&['$', '!']) {
                Self::Rle
            } else {
                Self::Board
            };
        }
        if made_of(line, "0123456789-+, \t") {
            return Self::Life106;
        }
        // A damaged first row must not pass for RLE.
        let is_row = |row: &str| row.contains(['.', '*']) && made_of(row, "ox.* \t");
        let is_drawn =
            line.starts_with(['.', '*']) || made_of(line, "ox.* \t") || rows().any(is_row);
        if super::rle::is_header(line) || line.contains('$') || line.ends_with('!') {
            return Self::Rle;
        }
        match comments_suggest {
            Some(Self::Plaintext) => Self::Plaintext,
            _ if !is_drawn => Self::Rle,
            Some(_) if head.lines().any(|line| line.starts_with("#p")) => Self::Life105,
            Some(_) => Self::Plaintext,
            None if any_row_has(&['o', 'x']) => Self::Plaintext,
            // Dots and stars alone could be either. The batch board is known by its exact size.
            None if any_row_has(&['.']) && !any_row_has(&[' ']) => {
                let is_classic = head.trim_end().lines().count() == Size::CLASSIC.height()
                    && head
                        .trim_end()
                        .lines()
                        .all(|row| row.len() == Size::CLASSIC.width());
                if is_classic {
                    Self::Board
                } else {
                    Self::Plaintext
                }
            }
            None => Self::Board,
        }
    }
}
