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
    NoLastLineEnd,
    SpacesStripped,
    SpacesAdded,
    Prompt,
    EmptyLineAdded,
    EmptyLineMissing,
}

impl Slip {
    pub(super) const ALL: [Self; 7] = [
        Self::Crlf,
        Self::NoLastLineEnd,
        Self::SpacesStripped,
        Self::SpacesAdded,
        Self::Prompt,
        Self::EmptyLineAdded,
        Self::EmptyLineMissing,
    ];

    pub(super) fn cause(self) -> &'static str {
        match self {
            Self::Crlf => "lines end in CRLF, not in LF alone",
            Self::NoLastLineEnd => "no last line end",
            Self::SpacesStripped => "trailing spaces are stripped",
            Self::SpacesAdded => "extra spaces at the end of a line",
            Self::Prompt => "a prompt or other extra text in the output",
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

pub(super) fn align<S: Specification>(expected: &str, got: &str, allowed: &[Slip]) -> Alignment {
    let wanted: Vec<&str> = expected.split_terminator('\n').collect();
    let lines: Vec<&str> = got.split_inclusive('\n').collect();
    // Where a line keeps its trailing spaces, an empty one is not a stripped row.
    let is_stripped = !got
        .lines()
        .any(|line| line.ends_with(' ') && !is_foreign::<S>(line));
    let is_allowed =
        |slip: &Slip| allowed.contains(slip) && (*slip != Slip::SpacesStripped || is_stripped);

    let mut alignment = Alignment::default();
    let mut at = Place::default();
    // Extra lines count as slips only once the expected line has been found after them.
    let (mut agreed, mut pending) = (at, Vec::new());
    loop {
        let (want, line) = (wanted.get(at.expected), lines.get(at.got));
        let slips = match (want, line) {
            (Some(want), Some(line)) => compare::<S>(want, line),
            (None, None) => Some(Vec::new()),
            _ => None,
        };
        if let Some(slips) = slips.filter(|slips| slips.iter().all(is_allowed)) {
            pending.extend(slips.into_iter().map(|slip| (slip, at)));
            for (slip, place) in pending.drain(..) {
                if alignment.slips.iter().all(|(known, _)| *known != slip) {
                    alignment.slips.push((slip, place));
                }
            }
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

/// The slips that make `line`, with its end, of `want`. `None` if slips cannot.
fn compare<S: Specification>(want: &str, line: &str) -> Option<Vec<Slip>> {
    let (text, end) = match line.strip_suffix('\n') {
        Some(text) => text
            .strip_suffix('\r')
            .map_or((text, None), |text| (text, Some(Slip::Crlf))),
        None => (line, Some(Slip::NoLastLineEnd)),
    };
    let is_row = || !text.is_empty() && is_drawn::<S>(text);
    let is_prompt = |before: &str| !want.is_empty() && is_foreign::<S>(before);
    let slip = if text == want || (want == ANY_ROW.trim_end() && is_row()) {
        None
    } else if text == want.trim_end_matches(' ') {
        Some(Slip::SpacesStripped)
    } else if text
        .strip_prefix(want)
        .is_some_and(|rest| rest.bytes().all(|byte| byte == b' '))
    {
        Some(Slip::SpacesAdded)
    } else if text.strip_suffix(want).is_some_and(is_prompt) {
        Some(Slip::Prompt)
    } else {
        return None;
    };
    Some(slip.into_iter().chain(end).collect())
}

/// The slip that a line is if the expected output has nothing for it.
fn as_extra<S: Specification>(line: &str) -> Option<Slip> {
    match line.trim_end_matches(['\n', '\r']) {
        "" => Some(Slip::EmptyLineAdded),
        text => is_foreign::<S>(text).then_some(Slip::Prompt),
    }
}

fn is_drawn<S: Specification>(text: &str) -> bool {
    text.chars().all(|character| S::SYMBOLS.contains(character))
}

/// Whether the text is neither a part of a board nor a verdict. A zero byte is a fault of its own.
fn is_foreign<S: Specification>(text: &str) -> bool {
    !is_drawn::<S>(text) && !S::VERDICTS.contains(&text.trim()) && !text.contains('\0')
}
