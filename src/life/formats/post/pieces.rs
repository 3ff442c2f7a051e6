//! Cuts a post into pieces, and tells what each looks like by itself.

use std::ops::Range;

use crate::life::formats::{apgcode, detect, rle};

/// Marks that set code or a quotation apart, in lower case. One comes before any that it starts with.
const FENCES: [&str; 11] = [
    "```", "~~~", "`", "[code]", "[/code]", "[quote]", "[/quote]", "<pre>", "</pre>", "<code>",
    "</code>",
];

/// RLE is looked for only among so many words of a line, and a line is cut only so often. That keeps
/// the time in proportion to the text.
const MAX_WORDS: usize = 200;
const MAX_CUTS: usize = 50;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Blank,
    Fence,
    /// It starts with `#` or `!`.
    Comment,
    /// RLE's `x = …`.
    Header,
    /// The first line of Life 1.05, Life 1.06 or macrocell.
    Signature,
    /// The first line of a format that we refuse.
    Refused,
    /// RLE's cells, beyond doubt.
    Runs,
    /// A drawn row.
    Row,
    /// Two coordinates.
    Point,
    /// No sentence, and none of the above: a count, a stretch of some format, or a damaged line.
    Marks,
    Prose,
}

/// A line, or a part of one.
#[derive(Debug, Clone)]
pub(super) struct Piece<'a> {
    pub(super) kind: Kind,
    /// Without its indent, its quoting and its line end.
    pub(super) text: &'a str,
    /// Where it lies in the post, with all of those.
    pub(super) bytes: Range<usize>,
    pub(super) line: usize,
}

impl Piece<'_> {
    /// Whether it is a drawn row with a stray mark or so. `1.` and `OK` are not.
    pub(super) fn is_damaged_row(&self) -> bool {
        let text = self.text;
        let strays = text.matches(|mark| !is_cell(mark)).count();
        let is_numbered = text
            .strip_suffix('.')
            .is_some_and(|number| number.parse::<u32>().is_ok());
        let is_near = if text.contains(['.', '*']) {
            2 * strays <= text.len() && !is_numbered
        } else {
            strays == 1 && text.len() > 2 && text.matches(['O', 'X']).count() == text.len() - 1
        };
        self.kind == Kind::Marks && is_near
    }

    /// Whether it is such as `OK` or `P46`, which no line of coordinates or squares begins like.
    pub(super) fn is_short_word(&self) -> bool {
        self.kind == Kind::Marks && self.text.starts_with(char::is_alphabetic)
    }

    /// Whether it belongs to RLE that has no header, if it comes just before that. A title such as
    /// `P46` or `Bob` does not.
    pub(super) fn may_begin_rle(&self) -> bool {
        let runs = self
            .text
            .matches(|mark: char| mark.is_ascii_digit() || "bo".contains(mark));
        let is_near = 4 * runs.count() >= 3 * self.text.len();
        matches!(self.kind, Kind::Marks | Kind::Row) && (is_near || self.text.contains('='))
    }
}

pub(super) fn cut(post: &str) -> Vec<Piece<'_>> {
    let mut pieces: Vec<Piece> = Vec::new();
    let mut start = 0;
    let ends = memchr::memchr_iter(b'\n', post.as_bytes()).map(|at| at + 1);
    for (line, end) in (1..).zip(ends.chain([post.len()])) {
        let is_blank = bare(&post[start..end]).is_empty();
        let mut cuts = 0..MAX_CUTS;
        while start < end {
            let rest = &post[start..end];
            let (length, kind) = match cuts.next() {
                Some(_) => first_piece(rest),
                None => (rest.len(), kind_of(bare(rest))),
            };
            let bytes = start..start + length;
            start = bytes.end;
            // Blanks beside a fence are no empty row.
            if kind != Kind::Blank || is_blank {
                let text = bare(&post[bytes.clone()]);
                pieces.push(Piece {
                    kind,
                    text,
                    bytes,
                    line,
                });
            }
        }
    }
    pieces
}

fn bare(text: &str) -> &str {
    text.trim_start_matches([' ', '\t', '>']).trim_end()
}

/// The length and the kind of the piece that the rest of a line begins with.
fn first_piece(line: &str) -> (usize, Kind) {
    if is_wrapped_rle(line) {
        let has_row_end = memchr::memchr(b'$', line.as_bytes()).is_some();
        return (
            line.len(),
            if has_row_end { Kind::Runs } else { Kind::Marks },
        );
    }
    let before_fence = match first_fence(line) {
        _ if bare(line).starts_with(['#', '!']) => line,
        Some(fence) if fence.start == 0 => return (fence.end, Kind::Fence),
        Some(fence) => &line[..fence.start],
        None => line,
    };
    let text = match inline_rle(before_fence) {
        Some(rle) if bare(&line[..rle.start]).is_empty() => &line[..rle.end],
        Some(rle) => return (rle.start, Kind::Prose),
        None => before_fence,
    };
    (text.len(), kind_of(bare(text)))
}

/// The fast path: whether `line` is a full one from the middle of RLE, as nearly all of a large
/// file's are. Folding without a branch compiles to vectors.
fn is_wrapped_rle(line: &str) -> bool {
    let bytes = line.trim_end().as_bytes();
    let is_run = |byte: u8| matches!(byte, b'0'..=b'9' | b'A'..=b'N' | b'b' | b'o' | b'$' | b'.');
    let is_all_runs = bytes.iter().fold(true, |all, &byte| all & is_run(byte));
    bytes.len() >= 60 && is_all_runs && bytes.iter().any(u8::is_ascii_digit)
}

fn first_fence(line: &str) -> Option<Range<usize>> {
    line.match_indices(['`', '~', '[', '<'])
        .find_map(|(at, _)| {
            let is_here = |fence: &&str| {
                let found = line[at..].get(..fence.len());
                found.is_some_and(|found| found.eq_ignore_ascii_case(fence))
            };
            FENCES
                .into_iter()
                .find(is_here)
                .map(|fence| at..at + fence.len())
        })
}

/// Where RLE lies that shares its line with words: from a header on, or one word that ends in `!`.
fn inline_rle(line: &str) -> Option<Range<usize>> {
    if !line.contains(' ') || bare(line).starts_with(['#', '!']) {
        return None;
    }
    let mut start = 0;
    for word in line.split_inclusive(' ').take(MAX_WORDS) {
        let has_prose_before = || {
            has_word(&line[..start])
                || is_sentence(bare(&line[..start]))
                || line[..start].trim_end().ends_with(':')
        };
        let runs = word.find('!').map(|end| &word[..=end]);
        if is_header(&line[start..]) && (is_full_header(&line[start..]) || !has_prose_before()) {
            let end = line[start..]
                .find('!')
                .map_or(line.len(), |end| start + end + 1);
            return Some(start..end);
        } else if let Some(runs) = runs {
            if is_runs(bare(runs)) && has_prose_before() {
                return Some(start..start + runs.len());
            } else if is_runs(bare(&line[..start + runs.len()])) {
                return Some(0..start + runs.len());
            }
        }
        start += word.len();
    }
    None
}

/// Whether `text` begins as RLE's header does, and not as `x = the width`.
fn is_header(text: &str) -> bool {
    let is_word = |(_, value): (&str, &str)| value.trim_start().starts_with(char::is_alphabetic);
    rle::is_header(text) && !text.split_once('=').is_some_and(is_word)
}

/// Whether a header goes on to its height.
fn is_full_header(text: &str) -> bool {
    let marks = text
        .chars()
        .filter(|mark| !mark.is_whitespace() && !mark.is_ascii_digit());
    marks
        .take(5)
        .collect::<String>()
        .eq_ignore_ascii_case("x=,y=")
}

fn kind_of(text: &str) -> Kind {
    let is_number = |word: &str| word.parse::<i128>().is_ok();
    let numbers = || text.split([' ', '\t', ',']).filter(|word| !word.is_empty());
    if text.is_empty() {
        Kind::Blank
    } else if detect::is_signature(text) {
        Kind::Signature
    } else if detect::refused_format(text).is_some() {
        Kind::Refused
    } else if text.starts_with(['#', '!']) {
        Kind::Comment
    } else if is_header(text) {
        Kind::Header
    } else if text.chars().all(is_cell) {
        Kind::Row
    } else if is_runs(text) {
        Kind::Runs
    } else if numbers().count() == 2 && numbers().all(is_number) {
        Kind::Point
    } else if is_sentence(text) || apgcode::find(text).is_some() {
        Kind::Prose
    } else {
        Kind::Marks
    }
}

fn is_cell(mark: char) -> bool {
    matches!(mark, '.' | '*' | 'O' | 'o' | 'X' | 'x' | ' ' | '\t')
}

/// How many characters of `text` RLE has no use for.
fn foreign_marks(text: &str) -> usize {
    let mut marks = text.chars().peekable();
    let mut count = 0;
    while let Some(mark) = marks.next() {
        let is_rle = match mark {
            '0'..='9' | 'A'..='X' | 'b' | 'o' | 'x' | 'y' | '.' | '$' | '!' | ' ' | '\t' => true,
            'p'..='w' => marks.peek().is_some_and(char::is_ascii_uppercase),
            _ => false,
        };
        count += usize::from(!is_rle);
    }
    count
}

/// Whether `text` is RLE, perhaps damaged. Words such as `Boo!` and `$5` are not.
fn is_runs(text: &str) -> bool {
    let has_cells = text.contains(|mark: char| mark == 'o' || mark.is_ascii_uppercase());
    let has_count = || text.contains(|mark: char| mark.is_ascii_digit());
    let has_form = text.contains('$') || text.ends_with('!') && text.contains('o') && has_count();
    has_form && has_cells && !is_spelt_out(text) && 4 * foreign_marks(text) <= text.len()
}

/// Whether `text` is words for people. What has a few stray marks among cells is not: it must get
/// its error, and never be passed over.
fn is_sentence(text: &str) -> bool {
    let is_bold = text
        .strip_prefix("**")
        .and_then(|rest| rest.strip_suffix("**"));
    let is_bold = is_bold.is_some_and(|title| title.len() > 1 && !title.contains(['.', '*']));
    let is_setting = text
        .get(..4)
        .is_some_and(|start| start.eq_ignore_ascii_case("rule"))
        && text.contains('=');
    let after_count = text.trim_start_matches(|mark: char| mark.is_ascii_digit());
    let is_damaged_rle = after_count.len() < text.len()
        && after_count.starts_with(['b', 'o'])
        && !text.contains(' ');
    let foreign = foreign_marks(text) - text.matches(['*', '-']).count();
    let is_foreign = foreign > 1 && 4 * foreign > text.chars().count();
    !is_setting
        && !is_damaged_rle
        && (is_bold || is_foreign || text.ends_with(':') || is_spelt_out(text))
}

/// Whether `text` has blanks, and a word between them.
fn is_spelt_out(text: &str) -> bool {
    text.contains(' ') && has_word(text)
}

/// Whether some of `text` is only letters, and not those of cells.
fn has_word(text: &str) -> bool {
    let mut words = text
        .split_whitespace()
        .map(|word| word.trim_end_matches([',', '.', ':', '?']));
    words.any(|word| {
        word.len() > 1 && word.chars().all(char::is_alphabetic) && foreign_marks(word) > 0
    })
}
