//! Tells the formats apart by what a file begins with.

use crate::life::Size;
use crate::text::{InputError, Shape, quote};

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

/// A line of words is a pattern's if it starts like a comment or a known format, has a mark of RLE,
/// or is mostly cells.
pub(super) const SHAPE: Shape = Shape {
    claims: |line| {
        let lower_case = line.to_ascii_lowercase();
        let cells = lower_case
            .matches(|mark| "0123456789box.* ".contains(mark))
            .count();
        let is_rle = |word: &str| word.contains('$') && !word.starts_with('$');
        line.starts_with(['#', '!', '.', '*'])
            || UNSUPPORTED
                .iter()
                .any(|(start, _)| lower_case.starts_with(start))
            || lower_case.starts_with(MACROCELL)
            || super::rle::is_header(&lower_case)
            || lower_case.starts_with("rule") && line.contains('=')
            || line.split(' ').any(is_rle)
            || 4 * cells >= 3 * line.len()
    },
    // In a batch board, a space is the empty cell.
    may_be_indented: |text| text.contains('.'),
};

const EXPECTED: &str = "expected RLE, plaintext, Life 1.05, Life 1.06, macrocell or a batch board";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Format {
    Rle,
    Plaintext,
    Life105,
    Life106,
    Macrocell,
    Board,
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
            let mut unsupported = UNSUPPORTED.iter();
            if let Some((_, name)) = unsupported.find(|(start, _)| line.starts_with(start)) {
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
            } else if line.ends_with("@!") && !line.starts_with(['!', '#']) {
                return refuse("a dblife file, which is not supported");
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
        let is_drawn = line.starts_with(['.', '*']) || made_of(line, "ox.* \t");
        if super::rle::is_header(line) || line.contains('$') || line.ends_with('!') {
            return Self::Rle;
        }
        match comments_suggest {
            Some(Self::Plaintext) => Self::Plaintext,
            _ if !is_drawn => Self::Rle,
            Some(_) if head.lines().any(|line| line.starts_with("#p")) => Self::Life105,
            Some(_) => Self::Plaintext,
            None if any_row_has(&['o', 'x']) => Self::Plaintext,
            // Dots and stars alone could be either. The batch board is known by its size.
            None if any_row_has(&['.']) && !any_row_has(&[' ']) => {
                let is_classic = head.trim_end().lines().count() == Size::CLASSIC.height()
                    && rows().all(|row| row.len() <= Size::CLASSIC.width());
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
