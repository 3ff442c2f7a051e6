//! What is wrong with one run, in a form that is small enough to keep for every case.

use super::Specification;
use super::align::{Slip, align};
use super::cases::Case;
use super::mistake::Weight;
use crate::process::{Run, RunEnd};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Cause {
    Hang,
    /// It hangs once it has printed everything, slips aside.
    NoEnd,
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

/// A usual mistake that a run bears out.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Fit {
    /// An index into [`Specification::MISTAKES`].
    pub(super) mistake: usize,
    pub(super) slips: Vec<Slip>,
}

/// Runs with equal symptoms get equal causes.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(super) struct Symptoms {
    /// What is wrong besides the slips, as far as this run alone can tell.
    pub(super) fault: Option<Cause>,
    /// Those before the first real difference.
    pub(super) slips: Vec<Slip>,
    pub(super) fits: Vec<Fit>,
}

pub(super) fn passes<S: Specification>(case: &Case<S>, run: &Run) -> bool {
    run.has_finished() && run.output == case.expected.as_bytes()
}

impl Symptoms {
    /// Without a look at the usual mistakes.
    pub(super) fn of<S: Specification>(case: &Case<S>, run: &Run) -> Self {
        if passes(case, run) {
            return Self::default();
        }
        let got = String::from_utf8_lossy(&run.output);
        let alignment = align::<S>(&case.expected, &got, &Slip::ALL);
        let is_complete = alignment.mismatch.is_none();
        // A status alone proves nothing: a C program's `void main` gives any.
        let has_given_up = !run.errors.is_empty() || case.expected.starts_with(&*got);
        let fault = match run.end {
            RunEnd::TimedOut if is_complete => Some(Cause::NoEnd),
            RunEnd::TimedOut => Some(Cause::Hang),
            RunEnd::Flooded => Some(Cause::Flood),
            RunEnd::Exited(_) if !run.has_finished() => Some(Cause::Signal),
            RunEnd::Exited(_) if is_complete => None,
            RunEnd::Exited(status) if !status.success() && has_given_up => Some(Cause::Exit),
            RunEnd::Exited(_) if !run.has_read_input => Some(Cause::NeverReads),
            RunEnd::Exited(_) if got.is_empty() => Some(Cause::NoOutput),
            RunEnd::Exited(_) => Some(Cause::Unknown),
        };
        let mut slips: Vec<Slip> = Vec::new();
        if run.has_finished() {
            slips.extend(alignment.slips.iter().map(|(slip, _)| *slip));
        }
        Self {
            fault,
            slips,
            fits: Vec::new(),
        }
    }

    /// Adds those of `mistakes` that a wrong output bears out, and gives those that it speaks against.
    pub(super) fn weigh<S: Specification>(
        &mut self,
        case: &Case<S>,
        run: &Run,
        mistakes: impl IntoIterator<Item = usize>,
    ) -> Vec<usize> {
        let mut doubted: Vec<usize> = Vec::new();
        if self.fault.is_none() || !run.has_finished() || !run.has_read_input {
            return doubted;
        }
        let got = String::from_utf8_lossy(&run.output);
        for mistake in mistakes {
            let evidence = S::MISTAKES[mistake].weigh(case, &got);
            match evidence.weight {
                Weight::For => self.fits.push(Fit {
                    mistake,
                    slips: evidence.slips,
                }),
                Weight::Against => doubted.push(mistake),
                Weight::Neutral => {}
            }
        }
        doubted
    }
}
