//! Why a run failed.
//!
//! One output can match a mistake by chance, so a mistake is named only if the whole set of runs
//! bears it out. Any other difference is just "wrong output".

use std::cmp::Reverse;

use super::align::{Place, Slip, align};
use super::cases::Case;
use super::{Mistake, Specification};
use crate::versus::{Run, RunEnd};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Cause {
    Hang,
    Flood,
    Signal,
    /// It failed by its own account, with the output wrong or unfinished.
    Exit,
    NeverReads,
    NoOutput,
    Slip(Slip),
    Mistake(&'static str),
    Unknown,
}

/// The slips and mistakes that a program is known to have.
pub(super) struct Diagnosis<S: Specification> {
    slips: Vec<Slip>,
    /// The one that explains the most runs comes first.
    mistakes: Vec<&'static Mistake<S::Input>>,
}

impl<S: Specification> Diagnosis<S> {
    pub(super) fn new(cases: &[Case<S>], runs: &[Run]) -> Self {
        let mut slips: Vec<Slip> = Vec::new();
        let mut evidence: Vec<Evidence<S>> = Vec::new();
        for (case, run) in cases.iter().zip(runs).filter(|(_, run)| has_finished(run)) {
            let got = String::from_utf8_lossy(&run.output).into_owned();
            let is_right = got == case.expected || explains::<S>(&case.expected, &got, &mut slips);
            evidence.push(Evidence {
                case,
                got,
                is_right,
            });
        }
        let mut mistakes: Vec<(&Mistake<S::Input>, usize)> = Vec::new();
        if evidence.iter().any(|run| !run.is_right) {
            let support = |mistake| Some((mistake, support(mistake, &evidence, &mut slips)?));
            mistakes.extend(S::MISTAKES.iter().filter_map(support));
            mistakes.sort_by_key(|(_, count)| Reverse(*count));
        }
        let mistakes = mistakes.into_iter().map(|(mistake, _)| mistake).collect();
        Self { slips, mistakes }
    }

    /// Each cause of a failure, with where it first shows. None if the run passes.
    pub(super) fn causes(&self, case: &Case<S>, run: &Run) -> Vec<(Cause, Option<Place>)> {
        if has_finished(run) && run.output == case.expected.as_bytes() {
            return Vec::new();
        }
        let got = String::from_utf8_lossy(&run.output);
        let alignment = align::<S>(&case.expected, &got, &self.slips);
        let only = |cause| vec![(cause, alignment.mismatch)];
        let status = match run.end {
            RunEnd::TimedOut => return only(Cause::Hang),
            RunEnd::Flooded => return only(Cause::Flood),
            RunEnd::Exited(_) if !has_finished(run) => return only(Cause::Signal),
            RunEnd::Exited(status) => status,
        };
        let slips = alignment.slips.iter();
        let mut causes: Vec<_> = slips
            .map(|&(slip, at)| (Cause::Slip(slip), Some(at)))
            .collect();
        if alignment.mismatch.is_none() && !causes.is_empty() {
            return causes;
        }
        // A status alone proves nothing: a C program's `void main` gives any.
        let has_given_up = !run.errors.is_empty() || case.expected.starts_with(&*got);
        let cause = match self.mistake(case, &got).filter(|_| run.has_read_input) {
            Some(mistake) => Cause::Mistake(mistake),
            None if !status.success() && has_given_up => Cause::Exit,
            None if !run.has_read_input => Cause::NeverReads,
            None if got.is_empty() => Cause::NoOutput,
            None => Cause::Unknown,
        };
        causes.extend(only(cause));
        causes
    }

    fn mistake(&self, case: &Case<S>, got: &str) -> Option<&'static str> {
        let input = case.parsed.as_ref()?;
        let fits = |predicted: &str| align::<S>(predicted, got, &self.slips).mismatch.is_none();
        let mistake = self
            .mistakes
            .iter()
            .find(|mistake| fits(&(mistake.output)(input)))?;
        Some(mistake.cause)
    }
}

/// A finished run.
struct Evidence<'a, S: Specification> {
    case: &'a Case<S>,
    got: String,
    /// Slips aside.
    is_right: bool,
}

fn has_finished(run: &Run) -> bool {
    matches!(run.end, RunEnd::Exited(status) if status.code().is_some())
}

/// Whether `got` is `model` but for slips, which are then added to `slips`.
fn explains<S: Specification>(model: &str, got: &str, slips: &mut Vec<Slip>) -> bool {
    let alignment = align::<S>(model, got, &Slip::ALL);
    let is_explained = alignment.mismatch.is_none();
    for (slip, _) in alignment.slips {
        if is_explained && !slips.contains(&slip) {
            slips.push(slip);
        }
    }
    is_explained
}

/// How many runs show `mistake`. `None` unless every case that it would spoil has failed, and most
/// of them exactly as it predicts; a second mistake may spoil the others further.
fn support<S: Specification>(
    mistake: &Mistake<S::Input>,
    evidence: &[Evidence<S>],
    slips: &mut Vec<Slip>,
) -> Option<usize> {
    let (mut spoilt, mut shown, mut with_more) = (0, 0, slips.clone());
    for Evidence {
        case,
        got,
        is_right,
    } in evidence
    {
        let predicted = case.parsed.as_ref().map(mistake.output);
        match predicted.filter(|predicted| *predicted != case.expected) {
            None => {}
            Some(_) if *is_right => return None,
            Some(predicted) => {
                spoilt += 1;
                shown += usize::from(explains::<S>(&predicted, got, &mut with_more));
            }
        }
    }
    (2 * shown > spoilt).then(|| {
        *slips = with_more;
        shown
    })
}
