//! Aligns a program's output with the expected one, line by line, and notes slips in the layout.
//!
//! A general diff would find some edit script for any two outputs. This walk allows only the
//! listed slips, so it either explains every byte or stops at the first real difference.

use super::Specification;

/// In a predicted output, a line that stands for any row of a board.
pub(crate) const ANY_ROW: &str = "?\n";

/// A mistake in the layout of lines, which leaves the boards readable.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Slip {
    Crlf,
    LeadingReturn,
    NoLastLineEnd,
    SpacesStripped,
    SpacesAdded,
    Indented,
    ExtraText,
    EmptyLineAdded,
    EmptyLineMissing,
}

impl Slip {
    pub(super) const ALL: [Self; 9] = [
        Self::Crlf,
        Self::LeadingReturn,
        Self::NoLastLineEnd,
        Self::SpacesStripped,
        Self::SpacesAdded,
        Self::Indented,
        Self::ExtraText,
        Self::EmptyLineAdded,
        Self::EmptyLineMissing,
    ];

    pub(super) fn cause(self) -> &'static str {
        match self {
            Self::Crlf => "lines end in CRLF, not in LF alone",
            Self::LeadingReturn => {
                "lines begin with a carriage return, as Free Pascal's `uses crt` makes them"
            }
            Self::NoLastLineEnd => "no last line end",
            Self::SpacesStripped => "trailing spaces are stripped",
            Self::SpacesAdded => "extra spaces at the end of a line",
            Self::Indented => "extra spaces at the start of a line",
            Self::ExtraText => "a prompt or other extra text in the output",
            Self::EmptyLineAdded => "an extra empty line",
            Self::EmptyLineMissing => "an empty line is missing",
        }
    }
}

/// A line of each output, counted from 0. Either may be just past the end.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Place {
    pub(super) expected: usize,
    pub(super) got: usize,
}

#[derive(Debug, Default, PartialEq, Eq)]
pub(super) struct Alignment {
    /// Each slip before the mismatch, where it first occurs.
    pub(super) slips: Vec<(Slip, Place)>,
    /// The first difference that no slip explains.
    pub(super) mismatch: Option<Place>,
}

impl Alignment {
    /// Takes the slips that lie at one expected line and just before it.
    fn add(&mut self, slips: &mut Vec<(Slip, Place)>) {
        // An empty line beside extra text comes from the same statement.
        if slips.iter().any(|(slip, _)| *slip == Slip::ExtraText) {
            slips.retain(|(slip, _)| *slip != Slip::EmptyLineAdded);
        }
        for (slip, place) in slips.drain(..) {
            if self.slips.iter().all(|(known, _)| *known != slip) {
                self.slips.push((slip, place));
            }
        }
    }
}

pub(super) fn align<S: Specification>(expected: &str, got: &str, allowed: &[Slip]) -> Alignment {
    let wanted: Vec<&str> = expected.split_terminator('\n').collect();
    let lines: Vec<&str> = got.split_inclusive('\n').collect();
    // Where a line keeps its trailing spaces, an empty one is not a stripped row.
    let is_stripped = !got
        .lines()
        .any(|line| line.ends_with(' ') && S::is_drawn(line.trim_start_matches('\r')));
    let has_crlf = lines.first().is_some_and(|line| line.ends_with("\r\n"));
    let is_allowed = |slip: &Slip| match slip {
        Slip::SpacesStripped if !is_stripped => false,
        Slip::EmptyLineAdded if allowed.contains(&Slip::ExtraText) => true,
        _ => allowed.contains(slip),
    };

    let mut alignment = Alignment::default();
    let mut at = Place::default();
    // Extra lines count as slips only once the expected line has been found after them.
    let mut agreed = at;
    let mut pending: Vec<(Slip, Place)> = Vec::new();
    loop {
        let want = wanted.get(at.expected);
        let line = lines.get(at.got);
        let slips = match (want, line) {
            (Some(want), Some(line)) => compare::<S>(want, line, has_crlf),
            (None, None) => Some(Vec::new()),
            _ => None,
        };
        if let Some(slips) = slips.filter(|slips| slips.iter().all(is_allowed)) {
            pending.extend(slips.into_iter().map(|slip| (slip, at)));
            alignment.add(&mut pending);
            if want.is_none() {
                return alignment;
            }
            at = Place {
                expected: at.expected + 1,
                got: at.got + 1,
            };
            agreed = at;
        } else if let Some(slip) = line.and_then(|line| as_extra::<S>(line)).filter(is_allowed) {
            pending.push((slip, at));
            at.got += 1;
        } else if want == Some(&"") && is_allowed(&Slip::EmptyLineMissing) {
            pending.push((Slip::EmptyLineMissing, at));
            at.expected += 1;
        } else {
            alignment.mismatch = Some(agreed);
            return alignment;
        }
    }
}

/// The slips that make `line`, with its end, of `want`. `None` if slips cannot. A line that is only
/// a carriage return ends in CRLF if the output `has_crlf` elsewhere.
fn compare<S: Specification>(want: &str, line: &str, has_crlf: bool) -> Option<Vec<Slip>> {
    let mut slips: Vec<Slip> = Vec::new();
    let mut text = line.strip_suffix('\n').unwrap_or_else(|| {
        slips.push(Slip::NoLastLineEnd);
        line
    });
    if text.ends_with('\r') && (has_crlf || text.len() > 1) {
        slips.push(Slip::Crlf);
    } else if text.starts_with('\r') {
        slips.push(Slip::LeadingReturn);
    }
    text = text.trim_matches('\r');

    if text == want || (want == ANY_ROW.trim_end() && !text.is_empty() && S::is_drawn(text)) {
        return Some(slips);
    }
    let is_blank = |part: &str| part.chars().all(|character| " \t".contains(character));
    let slip = if text == want.trim_end_matches(' ') {
        Slip::SpacesStripped
    } else if text.strip_prefix(want).is_some_and(is_blank) {
        Slip::SpacesAdded
    } else if want.is_empty() {
        return None;
    } else if text.strip_suffix(want).is_some_and(is_blank) {
        Slip::Indented
    } else if text.strip_suffix(want).is_some_and(is_foreign::<S>)
        || text.strip_prefix(want).is_some_and(is_foreign::<S>)
    {
        Slip::ExtraText
    } else {
        return None;
    };
    slips.insert(0, slip);
    Some(slips)
}

/// The slip that a line is if the expected output has nothing for it.
fn as_extra<S: Specification>(line: &str) -> Option<Slip> {
    match line.trim_matches(['\n', '\r']) {
        "" if line == "\r" => Some(Slip::LeadingReturn),
        "" => Some(Slip::EmptyLineAdded),
        text => is_foreign::<S>(text).then_some(Slip::ExtraText),
    }
}

/// Whether the text is neither a part of a board nor a verdict. A zero byte or one that is not
/// UTF-8 is a fault of its own, unless it is among words.
fn is_foreign<S: Specification>(text: &str) -> bool {
    let is_garbled = text.contains('\0')
        || (text.contains(char::REPLACEMENT_CHARACTER) && !text.contains(char::is_alphabetic));
    !S::is_drawn(text) && !S::VERDICTS.contains(&text.trim()) && !is_garbled
}
