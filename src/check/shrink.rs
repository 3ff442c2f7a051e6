//! Shrinking, as in property testing: take the first smaller input that fails alike, and repeat.

use std::time::{Duration, Instant};

use color_eyre::Result;

use super::Specification;
use super::cases::Case;
use super::diagnosis::Diagnosis;
use super::program::Program;
use super::symptoms::Cause;
use crate::process::Run;

/// The most time that one cause is shrunk for. Only a slow program uses it up.
const BUDGET: Duration = Duration::from_secs(10);

/// Each step towards a smaller hang costs a short limit, so only so many are spent.
const HANG_STEPS: u32 = 8;

/// A case, and what the program did with it.
pub(super) struct Example<S: Specification> {
    pub(super) case: Case<S>,
    pub(super) run: Run,
}

/// Runs one input at a time, as every failure is run.
pub(super) struct Shrinker<'a> {
    pub(super) program: &'a Program,
    pub(super) diagnosis: &'a Diagnosis,
    pub(super) timeout: Duration,
    /// What a smaller input gets.
    pub(super) short_limit: Duration,
}

impl Shrinker<'_> {
    /// A smaller case than `case` that fails for `cause`, if one is found.
    pub(super) fn shrink<S: Specification>(
        &self,
        case: &Case<S>,
        cause: Cause,
    ) -> Result<Option<Example<S>>> {
        let is_hang = matches!(cause, Cause::Hang | Cause::NoEnd);
        let budget = if is_hang {
            BUDGET.min(HANG_STEPS * self.short_limit)
        } else {
            BUDGET
        };
        let deadline = Instant::now() + budget;

        let mut best: Option<Example<S>> = None;
        loop {
            let current = best.as_ref().map_or(case, |example| &example.case);
            match self.step(current, cause, deadline)? {
                Some(smaller) => best = Some(smaller),
                None => break,
            }
        }
        let Some(mut best) = best else {
            return Ok(None);
        };
        best.case.name += "-shrunk";
        if is_hang && self.short_limit < self.timeout {
            // An example of a hang must outlast the whole timeout.
            return self.fails(best.case, cause, self.timeout);
        }
        Ok(Some(best))
    }

    fn step<S: Specification>(
        &self,
        case: &Case<S>,
        cause: Cause,
        deadline: Instant,
    ) -> Result<Option<Example<S>>> {
        for input in case.parsed.iter().flat_map(S::shrink) {
            if Instant::now() > deadline {
                break;
            }
            let smaller = Case::new(case.name.clone(), input);
            if smaller.size() < case.size()
                && let Some(example) = self.fails(smaller, cause, self.short_limit)?
            {
                return Ok(Some(example));
            }
        }
        Ok(None)
    }

    fn fails<S: Specification>(
        &self,
        case: Case<S>,
        cause: Cause,
        limit: Duration,
    ) -> Result<Option<Example<S>>> {
        let run = self.program.run_case(&case, limit)?;
        let fails_alike = self.diagnosis.shows(cause, &case, &run);
        Ok(fails_alike.then_some(Example { case, run }))
    }
}

/// `items` without one half, then without one quarter, and so on to one item (delta debugging).
pub(crate) fn without_chunks<T: Clone>(items: &[T]) -> impl Iterator<Item = Vec<T>> {
    let first = Some(items.len().div_ceil(2).max(1));
    let sizes = std::iter::successors(first, |&size| (size > 1).then(|| size.div_ceil(2)));
    sizes.flat_map(move |size| {
        let starts = (0..items.len()).step_by(size);
        starts.map(move |start| [&items[..start], &items[items.len().min(start + size)..]].concat())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn larger_chunks_go_first() {
        let rests: Vec<Vec<u8>> = without_chunks(b"abc").collect();
        assert_eq!(rests, [&b"c"[..], b"ab", b"bc", b"ac", b"ab"]);
        assert_eq!(without_chunks(b"").count(), 0);
    }
}
