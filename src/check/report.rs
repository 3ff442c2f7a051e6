//! A whole check of one program, and what it found, for people and as JSON.

use std::fmt::{self, Display};
use std::path::Path;
use std::time::Duration;

use color_eyre::Result;
use indicatif::HumanBytes;
use serde_json::{Value, json};

use super::Specification;
use super::diagnosis::Diagnosis;
use super::failure::Failure;
use super::notes::{Notes, cases, why_unplayable};
use super::runner::Runner;
use super::shrink::{Example, Shrinker};
use crate::text::{grouped, printable};

/// A program is taken to wait for input after the short limit, and no sooner than this.
const SHORTEST_WAIT: Duration = Duration::from_secs(2);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Examples {
    Shrunk,
    /// Quicker, for when nobody will read them.
    AsFound,
}

pub(super) struct Report<S: Specification> {
    total: usize,
    pub(super) passed: usize,
    /// Those that pass are among them.
    pub(super) passed_but_for_layout: usize,
    failed: usize,
    pub(super) notes: Notes,
    pub(super) failures: Vec<Failure<S>>,
}

impl<S: Specification> Report<S> {
    pub(super) fn of(runner: &Runner<S>, examples: Examples) -> Result<Self> {
        let mut results = runner.run_all()?;
        let diagnosis = Diagnosis::new(runner.cases, &results)?;
        let slowest = results.notes.slowest.as_ref().map(|slowest| slowest.time);
        let shrinker = Shrinker {
            program: runner.program,
            diagnosis: &diagnosis,
            timeout: runner.timeout(),
            short_limit: runner.short_limit(slowest.unwrap_or_default()),
        };

        let mut failures: Vec<Failure<S>> = Vec::new();
        for finding in diagnosis.findings::<S>(&results.groups) {
            let mut example = Example {
                case: runner.cases.load(finding.cases[0])?,
                run: finding.run.clone(),
            };
            // Where no run has ended, no limit is known to be ample.
            if examples == Examples::Shrunk && slowest.is_some() {
                runner.progress.set_message("shrinking the failures");
                let smaller = shrinker.shrink(&example.case, finding.cause)?;
                example = smaller.unwrap_or(example);
            }
            let names = finding.cases.iter().map(|&index| runner.cases.name(index));
            failures.push(Failure {
                cause: finding.cause,
                names: names.map(str::to_owned).collect(),
                place: diagnosis.place(finding.cause, &example.case, &example.run),
                example,
                timeout: runner.timeout(),
            });
        }

        let wait = shrinker.short_limit.max(SHORTEST_WAIT);
        if results.right.len() == runner.cases.len()
            && let Some(note) = why_unplayable::<S>(runner.program, wait)?
        {
            results.notes.add(note);
        }
        Ok(Self {
            total: runner.cases.len(),
            passed: results.passed,
            passed_but_for_layout: results.right.len(),
            failed: results.failed(),
            notes: results.notes,
            failures,
        })
    }

    fn not_run(&self) -> usize {
        self.total - self.passed - self.failed
    }

    pub(super) fn keep_examples(&self, folder: &Path) -> Result<()> {
        let mut failures = self.failures.iter();
        failures.try_for_each(|failure| failure.example.case.keep(folder))
    }

    pub(super) fn to_json(&self) -> Value {
        let slowest = self.notes.slowest.as_ref().map(
            |slowest| json!({"name": slowest.case, "ms": slowest.time.as_micros() as f64 / 1000.0}),
        );
        json!({
            "passed": self.passed,
            "passed_but_for_layout": self.passed_but_for_layout,
            "failed": self.failed,
            "not_run": self.not_run(),
            "notes": self.notes.sentences(),
            "failures": self.failures.iter().map(Failure::to_json).collect::<Value>(),
            "slowest": slowest,
            "peak_memory_bytes": self.notes.peak_memory,
        })
    }

    fn write_cost(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(slowest) = &self.notes.slowest else {
            return Ok(());
        };
        let name = printable(&slowest.case);
        let millis = slowest.time.as_micros().div_ceil(1000);
        write!(f, "\nSlowest case: {name}, {millis} ms.")?;
        if let Some(bytes) = self.notes.peak_memory {
            write!(f, " Peak memory: at most {}.", HumanBytes(bytes))?;
        }
        writeln!(f)
    }
}

impl<S: Specification> Display for Report<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let passed = grouped(self.passed as u64);
        write!(f, "Passed {passed} of {}", cases(self.total))?;
        match self.not_run() {
            0 => writeln!(f, ".")?,
            rest => writeln!(f, "; {} not run, as it hangs.", grouped(rest as u64))?,
        }
        if self.passed_but_for_layout > self.passed {
            let right = grouped(self.passed_but_for_layout as u64);
            writeln!(
                f,
                "But for the layout of its output, it would pass {right}."
            )?;
        }
        for note in self.notes.sentences() {
            writeln!(f, "{note}")?;
        }
        for failure in &self.failures {
            failure.write(f)?;
        }
        self.write_cost(f)
    }
}
