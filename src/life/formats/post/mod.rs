//! Finds the pattern in a post: any prose, with a pattern in it that may be fenced, quoted or
//! indented. A file that is only a pattern is a post too.
//!
//! Each pattern is grown from a line that can be nothing else, such as RLE's header. It takes in the
//! lines round it that are not prose, so that a damaged one gets its error from the reader.

mod pieces;
#[cfg(test)]
mod tests;

use std::ops::Range;

use super::apgcode;
use pieces::{Kind, Piece};

/// How sure a sign of a pattern is. The first of the surest is the post's pattern.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Evidence {
    Refused,
    /// Such as `***` or `...`, which prose has too.
    LoneLine,
    Apgcode,
    Cells,
    Header,
}

struct Candidate {
    evidence: Evidence,
    pieces: Range<usize>,
}

pub(super) struct Post<'a> {
    /// The bytes of the pattern. With no sign of one, all of them.
    pub(super) pattern: Range<usize>,
    /// The lines before it and after it that are neither blank nor a pattern's.
    pub(super) prose: [Vec<&'a str>; 2],
    /// The lines at which other patterns begin.
    pub(super) other_patterns: Vec<usize>,
}

impl<'a> Post<'a> {
    pub(super) fn read(text: &'a str) -> Self {
        let pieces = pieces::cut(text);
        let candidates = candidates(&pieces);
        let first = pieces
            .iter()
            .find(|piece| !matches!(piece.kind, Kind::Blank | Kind::Comment));
        let is_refused = first.is_some_and(|piece| piece.kind == Kind::Refused);
        let surest = candidates
            .iter()
            .rev()
            .max_by_key(|candidate| candidate.evidence);
        let surest = if is_refused { None } else { surest };
        let Some(chosen) = surest else {
            return Self {
                pattern: 0..text.len(),
                prose: Default::default(),
                other_patterns: Vec::new(),
            };
        };
        // A code beside a drawn pattern is only its name.
        let least = chosen.evidence.clamp(Evidence::Apgcode, Evidence::Cells);
        let others: Vec<&Candidate> = (candidates.iter())
            .filter(|other| other.evidence >= least && other.pieces != chosen.pieces)
            .collect();
        let mut is_prose: Vec<bool> = pieces
            .iter()
            .map(|piece| !matches!(piece.kind, Kind::Blank | Kind::Fence))
            .collect();
        for other in &others {
            is_prose[other.pieces.clone()].fill(false);
        }
        let prose = |range: Range<usize>| {
            range
                .filter(|&index| is_prose[index])
                .map(|index| pieces[index].text)
                .collect()
        };
        let Range { start, end } = chosen.pieces;
        Self {
            pattern: pieces[start].bytes.start..pieces[end - 1].bytes.end,
            prose: [prose(0..start), prose(end..pieces.len())],
            other_patterns: others
                .iter()
                .map(|other| first_line(&pieces[other.pieces.clone()]))
                .collect(),
        }
    }
}

fn first_line(pieces: &[Piece]) -> usize {
    let written = pieces.iter().find(|piece| piece.kind != Kind::Blank);
    written.map_or(0, |piece| piece.line)
}

/// Every pattern, in order. No two share a piece.
fn candidates(pieces: &[Piece]) -> Vec<Candidate> {
    let mut found: Vec<Candidate> = Vec::new();
    let mut at = 0;
    while at < pieces.len() {
        let taken = found.last().map_or(0, |last| last.pieces.end);
        let Some(candidate) = grow(&pieces[taken..], at - taken) else {
            at += 1;
            continue;
        };
        at = taken + candidate.pieces.end;
        found.push(Candidate {
            pieces: taken + candidate.pieces.start..at,
            ..candidate
        });
    }
    found
}

/// The pattern that the piece `at` is a sign of.
fn grow(pieces: &[Piece], at: usize) -> Option<Candidate> {
    let next = pieces.get(at + 1).map(|piece| piece.kind);
    let (evidence, start, end) = match pieces[at].kind {
        Kind::Header => (Evidence::Header, at, end_of_rle(pieces, at)),
        Kind::Signature => (
            Evidence::Header,
            at,
            end_of_lines(pieces, at, |piece| !piece.is_short_word()),
        ),
        Kind::Refused => (Evidence::Refused, at, at + 1),
        Kind::Runs => (
            Evidence::Cells,
            start_of(pieces, at, Piece::may_begin_rle),
            end_of_rle(pieces, at),
        ),
        // It is the first line of RLE, such as `ooo`.
        Kind::Row if pieces[at].may_begin_rle() && next == Some(Kind::Runs) => return None,
        Kind::Row | Kind::Point => return Some(drawing(pieces, at)),
        Kind::Prose if apgcode::find(pieces[at].text).is_some() => {
            return Some(Candidate {
                evidence: Evidence::Apgcode,
                pieces: at..at + 1,
            });
        }
        _ => return None,
    };
    Some(Candidate {
        evidence,
        pieces: with_comments(pieces, start)..end,
    })
}

/// Rows or coordinates, with the count of boards before them.
fn drawing(pieces: &[Piece], at: usize) -> Candidate {
    let kind = pieces[at].kind;
    let is_damaged = |piece: &Piece| match kind {
        Kind::Row => piece.is_damaged_row(),
        _ => piece.kind == Kind::Marks && !piece.is_short_word(),
    };
    let mut end = end_of_lines(pieces, at, |piece| piece.kind == kind);
    while pieces.get(end).is_some_and(is_damaged) {
        end += 1;
    }
    let mut start = start_of(pieces, at, is_damaged);
    let above = start_of(pieces, start, |piece| piece.kind == Kind::Blank);
    let is_count = |piece: &Piece| piece.text.parse::<u128>().is_ok();
    let is_batch = kind == Kind::Row && !pieces[at].text.contains(char::is_alphabetic);
    if is_batch && above > 0 && is_count(&pieces[above - 1]) {
        start = above - 1;
    }
    let start = with_comments(pieces, start);
    let written = pieces[start..end]
        .iter()
        .filter(|piece| piece.kind != Kind::Blank);
    let evidence = if written.count() > 1 {
        Evidence::Cells
    } else {
        Evidence::LoneLine
    };
    // Empty lines are rows of a whole board, if nothing but a fence comes after them.
    let rest = pieces[end..]
        .iter()
        .position(|piece| piece.kind != Kind::Blank);
    match rest.map(|blanks| end + blanks) {
        None => end = pieces.len(),
        Some(next) if pieces[next].kind == Kind::Fence => end = next,
        Some(_) => {}
    }
    Candidate {
        evidence,
        pieces: start..end,
    }
}

/// The first of the pieces before `at` that all `belong`.
fn start_of<'a>(pieces: &[Piece<'a>], at: usize, belongs: impl Fn(&Piece<'a>) -> bool) -> usize {
    at - pieces[..at]
        .iter()
        .rev()
        .take_while(|piece| belongs(piece))
        .count()
}

/// `start`, moved up over comments. Empty lines above them count unless they follow prose.
fn with_comments(pieces: &[Piece], start: usize) -> usize {
    let top = start_of(pieces, start, |piece| {
        matches!(piece.kind, Kind::Comment | Kind::Blank)
    });
    if top == 0 && pieces[0].line == 1 || top > 0 && pieces[top - 1].kind == Kind::Fence {
        return top;
    }
    (top..start)
        .find(|&index| pieces[index].kind != Kind::Blank)
        .unwrap_or(start)
}

/// After the `!`, or else before whatever cannot be this RLE's.
fn end_of_rle(pieces: &[Piece], at: usize) -> usize {
    let mut end = at;
    for (index, piece) in pieces.iter().enumerate().skip(at) {
        match piece.kind {
            Kind::Header if index == at => {}
            Kind::Fence | Kind::Header | Kind::Signature => break,
            // Straight after a header, it stands where the cells must.
            Kind::Prose if index == at + 1 && !pieces[at].text.contains('$') => {}
            Kind::Prose if !is_damage(pieces, index) => break,
            Kind::Blank => continue,
            Kind::Comment if piece.text.starts_with('#') => continue,
            _ => {}
        }
        end = index + 1;
        if memchr::memchr(b'!', piece.text.as_bytes()).is_some() {
            break;
        }
    }
    end
}

/// After the last piece that `is_own`, before the next prose, fence or pattern.
fn end_of_lines(pieces: &[Piece], at: usize, is_own: impl Fn(&Piece) -> bool) -> usize {
    let is_macrocell = pieces[at].text.starts_with('[');
    let mut end = at + 1;
    for (index, piece) in pieces.iter().enumerate().skip(end) {
        match piece.kind {
            Kind::Fence | Kind::Header | Kind::Signature | Kind::Refused => break,
            Kind::Runs if !is_macrocell => break,
            Kind::Prose if !is_damage(pieces, index) => break,
            Kind::Blank => {}
            _ if is_own(piece) => end = index + 1,
            _ => {}
        }
    }
    end
}

/// Whether prose stands between two lines of cells with no gap, and is no title for the second.
fn is_damage(pieces: &[Piece], index: usize) -> bool {
    let has_cells = |piece: Option<&Piece>| {
        piece.is_some_and(|piece| {
            matches!(
                piece.kind,
                Kind::Header | Kind::Runs | Kind::Row | Kind::Point | Kind::Marks
            )
        })
    };
    let next = pieces
        .get(index + 1)
        .filter(|next| next.kind != Kind::Header);
    has_cells(pieces.get(index - 1)) && has_cells(next) && !pieces[index].text.ends_with(':')
}
