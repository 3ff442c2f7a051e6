//! Runs a program on every case, so that neither other copies of it nor its hangs change a verdict.
//!
//! Copies run side by side only to find the cases that pass. Every other case is run alone, since
//! the copies may have shared a scratch file, or taken each other's processor time.

use std::time::Duration;

use color_eyre::Result;
use indicatif::ProgressBar;

use super::Specification;
use super::cases::{Case, CaseSet};
use super::notes::Notes;
use super::parallel::{map_until, processors};
use super::program::Program;
use super::symptoms::{Symptoms, passes};
use crate::process::{Run, RunEnd};

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(5);

/// Without `--timeout`, so many hangs get the whole time, and later ones the short limit.
const FULL_HANGS: usize = 2;

/// The short limit is ten times the slowest run that ended, and at least this.
const SHORTEST_LIMIT: Duration = Duration::from_millis(250);

/// A program is taken to hang always if it does on the smallest case and on so many more.
const SAMPLES: usize = 12;

/// Each of those gets a fifth of the timeout, and at least this.
const SHORTEST_SAMPLE: Duration = Duration::from_secs(1);

/// Failed runs with the same symptoms.
pub(super) struct Group {
    pub(super) symptoms: Symptoms,
    /// Indices of the cases, in order.
    pub(super) cases: Vec<usize>,
    /// That of the first case. No other output is kept.
    pub(super) run: Run,
}

/// What all the runs showed.
#[derive(Default)]
pub(super) struct Results {
    pub(super) passed: usize,
    /// The cases that pass, or would but for slips.
    pub(super) right: Vec<usize>,
    pub(super) groups: Vec<Group>,
    /// For each usual mistake, how many wrong outputs speak against it.
    pub(super) doubts: Vec<usize>,
    pub(super) notes: Notes,
}

pub(super) struct Runner<'a, S: Specification> {
    pub(super) program: &'a Program,
    pub(super) cases: &'a CaseSet<S>,
    /// The user's own, which every case then gets in full.
    pub(super) given_timeout: Option<Duration>,
    pub(super) jobs: usize,
    pub(super) progress: &'a ProgressBar,
}

impl<S: Specification> Runner<'_, S> {
    pub(super) fn timeout(&self) -> Duration {
        self.given_timeout.unwrap_or(DEFAULT_TIMEOUT)
    }

    /// Ample for a run that will end, given the `slowest` that has.
    pub(super) fn short_limit(&self, slowest: Duration) -> Duration {
        (10 * slowest).max(SHORTEST_LIMIT).min(self.timeout())
    }

    pub(super) fn run_all(&self) -> Result<Results> {
        let mut results = Results {
            doubts: vec![0; S::MISTAKES.len()],
            ..Results::default()
        };
        let mut hangs = 0;
        let mut slowest = Duration::ZERO;
        let mut passed: Vec<Option<Run>> = Vec::new();

        let first = self.run_alone(0, self.timeout(), &mut results)?;
        if first.is_none() {
            hangs += 1;
            match self.sample(&mut results)? {
                Some(time) => slowest = time,
                None => return Ok(results),
            }
        } else if self.jobs > 1 {
            passed = self.run_side_by_side()?;
        }
        let times = passed.iter().flatten().map(|run| run.time);
        slowest = times.chain(first).fold(slowest, Duration::max);

        let mut passed = passed.into_iter();
        for index in 1..self.cases.len() {
            if let Some(run) = passed.next().flatten() {
                results.add_pass(index, self.cases.name(index), &run);
                continue;
            }
            let limit = match self.given_timeout {
                None if hangs >= FULL_HANGS => self.short_limit(slowest),
                _ => self.timeout(),
            };
            match self.run_alone(index, limit, &mut results)? {
                Some(time) => slowest = slowest.max(time),
                None if limit < self.timeout() => results.notes.add_early_stop(limit),
                None => hangs += 1,
            }
        }
        Ok(results)
    }

    /// Judges a case, and gives its time unless it timed out.
    fn run_alone(
        &self,
        index: usize,
        limit: Duration,
        results: &mut Results,
    ) -> Result<Option<Duration>> {
        let case = self.cases.load(index)?;
        let run = self.program.run_case(&case, limit)?;
        let time = (run.end != RunEnd::TimedOut).then_some(run.time);
        results.add(index, &case, run);
        self.progress.inc(1);
        Ok(time)
    }

    /// For each case from the second on, its run if it passes. The first timeout ends the attempt,
    /// since each one is waited for again.
    fn run_side_by_side(&self) -> Result<Vec<Option<Run>>> {
        let attempt = |&index: &usize| -> Result<(Run, bool)> {
            let case = self.cases.load(index)?;
            let mut run = self.program.run_case(&case, self.timeout())?;
            let has_passed = passes(&case, &run);
            run.output = Vec::new();
            self.progress.inc(u64::from(has_passed));
            Ok((run, has_passed))
        };
        let is_last = |attempt: &Result<(Run, bool)>| match attempt {
            Ok((run, _)) => run.end == RunEnd::TimedOut,
            Err(_) => true,
        };
        let indices: Vec<usize> = (1..self.cases.len()).collect();
        let attempts = map_until(&indices, self.jobs, attempt, is_last);
        let passed = attempts.into_iter().map(|attempt| {
            let (run, has_passed) = attempt?;
            Ok(has_passed.then_some(run))
        });
        passed.collect()
    }

    /// Tries cases of every size, and gives the time of one that ends. If none does, they are judged.
    fn sample(&self, results: &mut Results) -> Result<Option<Duration>> {
        // The steps grow, since a program that ends at all is likeliest to on a small case.
        let last = self.cases.len() - 1;
        let spread = (1..=SAMPLES).map(|step| (last * step * step).div_ceil(SAMPLES * SAMPLES));
        let mut indices: Vec<usize> = spread.filter(|&index| index > 0).collect();
        indices.dedup();

        let limit = (self.timeout() / 5)
            .max(SHORTEST_SAMPLE)
            .min(self.timeout());
        let attempt = |&index: &usize| self.program.run_case(&self.cases.load(index)?, limit);
        let has_ended = |run: &Run| run.end != RunEnd::TimedOut;
        let is_last = |run: &Result<Run>| run.as_ref().map_or(true, has_ended);
        let runs = map_until(&indices, self.jobs.min(processors()), attempt, is_last);
        let runs: Vec<Run> = runs.into_iter().collect::<Result<_>>()?;
        if let Some(run) = runs.iter().find(|run| has_ended(run)) {
            return Ok(Some(run.time));
        }
        for (&index, run) in indices.iter().zip(runs) {
            results.add(index, &self.cases.load(index)?, run);
        }
        if indices.len() < last {
            results.notes.add(format!(
                "It ended in none of {} cases, from the smallest to the largest, so the rest were \
                 not run. The first had {} ms, and the others {} ms each.",
                indices.len() + 1,
                self.timeout().as_millis(),
                limit.as_millis(),
            ));
        }
        Ok(None)
    }
}

impl Results {
    pub(super) fn failed(&self) -> usize {
        self.groups.iter().map(|group| group.cases.len()).sum()
    }

    fn add_pass(&mut self, index: usize, name: &str, run: &Run) {
        self.passed += 1;
        self.right.push(index);
        self.notes.add_run(name, run, true);
    }

    fn add<S: Specification>(&mut self, index: usize, case: &Case<S>, run: Run) {
        if passes(case, &run) {
            return self.add_pass(index, &case.name, &run);
        }
        let mut symptoms = Symptoms::of(case, &run);
        for mistake in symptoms.weigh(case, &run, 0..S::MISTAKES.len()) {
            self.doubts[mistake] += 1;
        }
        let is_right = symptoms.fault.is_none();
        if is_right {
            self.right.push(index);
        }
        self.notes.add_run(&case.name, &run, is_right);
        match (self.groups.iter_mut()).find(|group| group.symptoms == symptoms) {
            Some(group) => group.cases.push(index),
            None => self.groups.push(Group {
                symptoms,
                cases: vec![index],
                run,
            }),
        }
    }
}
