//! What a check found, for people and as JSON.

use std::fmt::{self, Display};
use std::process::ExitStatus;
use std::time::Duration;

use serde_json::{Value, json};

use super::Specification;
use super::align::Place;
use super::cases::Case;
use super::diagnosis::Cause;
use super::excerpt::{self, Difference};
use crate::text::{grouped, printable};
use crate::versus::{Run, RunEnd, describe_exit};

/// How many more cases of a cause are named, and how many lines of standard error are shown.
const NAMES_SHOWN: usize = 2;
const ERROR_LINES: usize = 5;

/// How much more of a flood than the expected output's length is in the JSON.
const FLOOD_BYTES_KEPT: usize = 1024;

/// The cases that fail for one cause.
pub(super) struct Failure<S: Specification> {
    pub(super) cause: Cause,
    /// The smallest first.
    pub(super) names: Vec<String>,
    /// The first of them, shrunk.
    pub(super) example: Case<S>,
    pub(super) run: Run,
    pub(super) place: Option<Place>,
}

pub(super) struct Report<S: Specification> {
    total: usize,
    passed: usize,
    failed: usize,
    timeout: Duration,
    /// How the first run ended that passed with a status other than 0.
    odd_exit: Option<String>,
    pub(super) failures: Vec<Failure<S>>,
}

impl<S: Specification> Report<S> {
    pub(super) fn new(total: usize, timeout: Duration) -> Self {
        Self {
            total,
            passed: 0,
            failed: 0,
            timeout,
            odd_exit: None,
            failures: Vec::new(),
        }
    }

    pub(super) fn count(&mut self, run: &Run, has_passed: bool) {
        self.passed += usize::from(has_passed);
        self.failed += usize::from(!has_passed);
        if let RunEnd::Exited(status) = run.end
            && has_passed
            && !status.success()
        {
            self.odd_exit.get_or_insert_with(|| describe_exit(status));
        }
    }

    fn not_run(&self) -> usize {
        self.total - self.passed - self.failed
    }

    pub(super) fn to_json(&self) -> Value {
        let failures = self
            .failures
            .iter()
            .map(|failure| failure.to_json(self.timeout));
        json!({
            "passed": self.passed,
            "failed": self.failed,
            "not_run": self.not_run(),
            "failures": failures.collect::<Value>(),
        })
    }
}

impl<S: Specification> Display for Report<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "Passed {} of {}",
            grouped(self.passed as u64),
            cases(self.total)
        )?;
        match self.not_run() {
            0 => writeln!(f, ".")?,
            rest => writeln!(f, "; {} not run, as it hangs.", grouped(rest as u64))?,
        }
        if let Some(exit) = &self.odd_exit {
            writeln!(
                f,
                "After a right output it {exit}; other judges may want 0."
            )?;
        }
        self.failures
            .iter()
            .try_for_each(|failure| failure.write(f, self.timeout))
    }
}

impl<S: Specification> Failure<S> {
    fn describe(&self, timeout: Duration) -> String {
        let status = match self.run.end {
            RunEnd::Exited(status) => status,
            RunEnd::TimedOut | RunEnd::Flooded => ExitStatus::default(),
        };
        let limit = timeout.as_millis();
        match self.cause {
            Cause::Hang if self.run.has_read_input => {
                format!("it hangs (timed out after {limit} ms)")
            }
            Cause::Hang => {
                format!("it hangs, and never reads its input (timed out after {limit} ms)")
            }
            Cause::Flood => "it floods its output".to_owned(),
            Cause::Signal => format!("it crashed with {status}").replace(':', ""),
            Cause::Exit => format!("it {}", describe_exit(status)),
            Cause::NeverReads => "it never reads its input".to_owned(),
            Cause::NoOutput => "it prints nothing".to_owned(),
            Cause::Slip(slip) => slip.cause().to_owned(),
            Cause::Mistake(cause) => cause.to_owned(),
            Cause::Unknown => "wrong output".to_owned(),
        }
    }

    /// `None` where the output only stops short, and the cause says why.
    fn difference<'a>(&'a self, got: &'a str) -> Option<Difference<'a>> {
        let explains_the_stop = match self.cause {
            Cause::Hang | Cause::Signal | Cause::NeverReads | Cause::NoOutput => true,
            Cause::Exit => got.is_empty() || !self.run.errors.is_empty(),
            Cause::Flood | Cause::Slip(_) | Cause::Mistake(_) | Cause::Unknown => false,
        };
        let expected = &self.example.expected;
        Some(Difference {
            expected,
            got,
            place: self
                .place
                .filter(|_| !(explains_the_stop && expected.starts_with(got)))?,
            lines_per_board: self.example.parsed.as_ref().map(S::lines_per_board),
            verdicts: S::VERDICTS,
        })
    }

    fn write(&self, f: &mut fmt::Formatter<'_>, timeout: Duration) -> fmt::Result {
        let mut cause = self.describe(timeout);
        cause[..1].make_ascii_uppercase();
        writeln!(f, "\n{cause}, in {}:", cases(self.names.len()))?;

        let (name, others) = (printable(&self.names[0]), &self.names[1..]);
        let shrunk = if self.example.name == self.names[0] {
            ""
        } else {
            ", shrunk"
        };
        writeln!(f, "  Case: {name}{shrunk}")?;
        // Where the cause has no name, the names of the cases are the best clue to it.
        if self.cause == Cause::Unknown && !others.is_empty() {
            let more = if others.len() > NAMES_SHOWN {
                ", ..."
            } else {
                ""
            };
            let named = others[..others.len().min(NAMES_SHOWN)].join(", ");
            writeln!(f, "  Also: {}{more}", printable(&named))?;
        }
        let got = String::from_utf8_lossy(&self.run.output);
        let difference = self.difference(&got);
        if let Some(difference) = &difference {
            writeln!(f, "  {difference}")?;
        }
        let input = String::from_utf8_lossy(&self.example.input);
        excerpt::write(f, &input, difference.as_ref())?;

        let errors: Vec<&str> = self
            .run
            .errors
            .lines()
            .filter(|line| !line.trim().is_empty())
            .collect();
        if !errors.is_empty() && !matches!(self.cause, Cause::Slip(_) | Cause::Mistake(_)) {
            writeln!(f, "\n  Its standard error ends:")?;
            for line in &errors[errors.len().saturating_sub(ERROR_LINES)..] {
                writeln!(f, "    {}", printable(&line.replace('\t', "    ")))?;
            }
        }
        Ok(())
    }

    fn to_json(&self, timeout: Duration) -> Value {
        let mut output = &self.run.output[..];
        if self.cause == Cause::Flood {
            output = &output[..output
                .len()
                .min(self.example.expected.len() + FLOOD_BYTES_KEPT)];
        }
        let got = String::from_utf8_lossy(output);
        let difference = self.difference(&got);
        json!({
            "cause": self.describe(timeout),
            "cases": self.names,
            "name": self.example.name,
            "input": String::from_utf8_lossy(&self.example.input),
            "expected": self.example.expected,
            "got": got,
            "line": difference.as_ref().map(|difference| difference.place.got + 1),
            "column": difference.as_ref().map(|difference| difference.column() + 1),
            "stderr": self.run.errors,
        })
    }
}

fn cases(count: usize) -> String {
    format!(
        "{} case{}",
        grouped(count as u64),
        if count == 1 { "" } else { "s" }
    )
}
