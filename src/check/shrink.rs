//! Shrinking, as in property testing: take the first smaller input that fails alike, and repeat.

use std::time::{Duration, Instant};

use super::Specification;
use super::cases::Case;
use super::diagnosis::{Cause, Diagnosis};
use super::program::{Program, map_until};
use crate::versus::Run;

/// The most time that one cause is shrunk for. Only a slow program uses it up.
const BUDGET: Duration = Duration::from_secs(10);

/// A smaller input gets ten times as long as the slowest run that ended, and at least this.
const SHORTEST_TIMEOUT: Duration = Duration::from_millis(500);

pub(super) struct Shrinker<'a, S: Specification> {
    pub(super) program: &'a Program<'a>,
    pub(super) diagnosis: &'a Diagnosis<S>,
    pub(super) slowest_run: Duration,
}

impl<S: Specification> Shrinker<'_, S> {
    /// A smaller case than `case` that fails for `cause`, if one is found.
    pub(super) fn shrink(&self, case: &Case<S>, cause: Cause) -> Option<(Case<S>, Run)> {
        let timeout = (10 * self.slowest_run)
            .max(SHORTEST_TIMEOUT)
            .min(self.program.timeout);
        let hurried = Program {
            timeout,
            ..*self.program
        };
        // Each step towards a smaller hang costs a timeout.
        let budget = if cause == Cause::Hang {
            BUDGET.min(4 * timeout)
        } else {
            BUDGET
        };
        let deadline = Instant::now() + budget;

        let mut best: Option<(Case<S>, Run)> = None;
        loop {
            let current = best.as_ref().map_or(case, |(case, _)| case);
            let attempt = |input: &S::Input| {
                let input = (Instant::now() < deadline).then(|| input.clone())?;
                let smaller = Case::new(format!("{}-shrunk", case.name), input);
                (smaller.size() < current.size()).then_some(())?;
                self.fails(&hurried, smaller, cause)
            };
            let candidates = S::shrink(current.parsed.as_ref()?);
            match map_until(&candidates, attempt, Option::is_some, 1)
                .pop()
                .flatten()
            {
                None => break,
                found => best = found,
            }
        }
        match cause {
            // Only the user's own time limit makes a hang.
            Cause::Hang if timeout < self.program.timeout => {
                self.fails(self.program, best?.0, cause)
            }
            _ => best,
        }
    }

    fn fails(&self, program: &Program, case: Case<S>, cause: Cause) -> Option<(Case<S>, Run)> {
        let run = program.run(&case).ok()?;
        let causes = self.diagnosis.causes(&case, &run);
        causes
            .iter()
            .any(|(found, _)| *found == cause)
            .then_some((case, run))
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
