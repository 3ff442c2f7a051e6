//! One cause of failure with its example, for people and as JSON.

use std::fmt;
use std::time::Duration;

use serde_json::{Value, json};

use super::Specification;
use super::align::Place;
use super::excerpt::{self, Difference};
use super::notes::cases;
use super::shrink::Example;
use super::symptoms::Cause;
use crate::process::{describe_exit, is_from_sanitizer};
use crate::text::printable;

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
    pub(super) example: Example<S>,
    /// `None` if the output is right.
    pub(super) place: Option<Place>,
    pub(super) timeout: Duration,
}

impl<S: Specification> Failure<S> {
    pub(super) fn describe(&self) -> String {
        let status = self.example.run.status().unwrap_or_default();
        let limit = self.timeout.as_millis();
        match self.cause {
            Cause::Hang if self.example.run.has_read_input => {
                format!("it hangs (timed out after {limit} ms)")
            }
            Cause::Hang => {
                format!("it hangs, and never reads its input (timed out after {limit} ms)")
            }
            Cause::NoEnd => format!(
                "its output is right, but then it hangs, as if it waits for a key \
                 (timed out after {limit} ms)"
            ),
            Cause::Flood => "it floods its output".to_owned(),
            Cause::Signal if self.place.is_none() => {
                format!("its output is right, but then it crashed with {status}").replace(':', "")
            }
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
            Cause::NoEnd => return None,
            Cause::Hang | Cause::Signal | Cause::NeverReads | Cause::NoOutput => true,
            Cause::Exit => got.is_empty() || !self.example.run.errors.is_empty(),
            Cause::Flood | Cause::Slip(_) | Cause::Mistake(_) | Cause::Unknown => false,
        };
        let expected = &self.example.case.expected;
        if explains_the_stop && expected.starts_with(got) {
            return None;
        }
        Some(Difference {
            expected,
            got,
            place: self.place?,
            lines_per_board: self.example.case.parsed.as_ref().map(S::lines_per_board),
            verdicts: S::VERDICTS,
        })
    }

    pub(super) fn write(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut cause = self.describe();
        cause[..1].make_ascii_uppercase();
        writeln!(f, "\n{cause}, in {}:", cases(self.names.len()))?;

        let name = printable(&self.names[0]);
        let others = &self.names[1..];
        let shrunk = if self.example.case.name == self.names[0] {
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
        let got = String::from_utf8_lossy(&self.example.run.output);
        let difference = self.difference(&got);
        if let Some(difference) = &difference {
            writeln!(f, "  {difference}")?;
        }
        let input = String::from_utf8_lossy(&self.example.case.input);
        excerpt::write(f, &input, difference.as_ref())?;
        self.write_errors(f)
    }

    /// A sanitizer's findings, or else the end of its standard error unless the cause is known.
    fn write_errors(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut lines: Vec<&str> = self.example.run.errors.lines().collect();
        lines.retain(|line| !line.trim().is_empty());
        if lines.iter().any(|line| is_from_sanitizer(line)) {
            lines.retain(|line| is_from_sanitizer(line));
            writeln!(f, "\n  A sanitizer says:")?;
        } else if lines.is_empty() || matches!(self.cause, Cause::Slip(_) | Cause::Mistake(_)) {
            return Ok(());
        } else {
            writeln!(f, "\n  Its standard error ends:")?;
        }
        for line in &lines[lines.len().saturating_sub(ERROR_LINES)..] {
            writeln!(f, "    {}", printable(&line.replace('\t', "    ")))?;
        }
        Ok(())
    }

    pub(super) fn to_json(&self) -> Value {
        let mut output = &self.example.run.output[..];
        if self.cause == Cause::Flood {
            output = &output[..output
                .len()
                .min(self.example.case.expected.len() + FLOOD_BYTES_KEPT)];
        }
        let got = String::from_utf8_lossy(output);
        let difference = self.difference(&got);
        json!({
            "cause": self.describe(),
            "cases": self.names,
            "name": self.example.case.name,
            "input": String::from_utf8_lossy(&self.example.case.input),
            "expected": self.example.case.expected,
            "got": got,
            "line": difference.as_ref().map(|difference| difference.place.got + 1),
            "column": difference.as_ref().map(|difference| difference.column() + 1),
            "stderr": self.example.run.errors,
        })
    }
}
