//! What is worth telling about a program, though it changes no verdict.

use std::time::Duration;

use color_eyre::Result;

use super::Specification;
use super::cases::Case;
use super::program::{Program, options_for};
use super::symptoms::{Cause, Symptoms};
use crate::process::{Run, RunOptions, describe_exit, is_from_sanitizer};
use crate::text::{counted, printable};

/// Something that several runs did, told by the first.
struct Repeated {
    first: String,
    case: String,
    count: usize,
}

impl Repeated {
    fn add(slot: &mut Option<Self>, what: &str, case: &str) {
        let new = || Self {
            first: printable(what),
            case: printable(case),
            count: 0,
        };
        slot.get_or_insert_with(new).count += 1;
    }
}

pub(super) struct Slowest {
    pub(super) case: String,
    pub(super) time: Duration,
}

#[derive(Default)]
pub(super) struct Notes {
    /// Of the runs that were not stopped.
    pub(super) slowest: Option<Slowest>,
    pub(super) peak_memory: Option<u64>,
    odd_exit: Option<Repeated>,
    sanitizer: Option<Repeated>,
    early_stops: Vec<Duration>,
    others: Vec<String>,
}

impl Notes {
    pub(super) fn add(&mut self, note: String) {
        self.others.push(note);
    }

    /// A hang that got only `limit`.
    pub(super) fn add_early_stop(&mut self, limit: Duration) {
        self.early_stops.push(limit);
    }

    pub(super) fn add_run(&mut self, case: &str, run: &Run, is_right: bool) {
        if let Some(finding) = run.errors.lines().find(|line| is_from_sanitizer(line)) {
            Repeated::add(&mut self.sanitizer, finding, case);
        }
        let Some(status) = run.status() else {
            return;
        };
        if is_right && !status.success() {
            Repeated::add(&mut self.odd_exit, &describe_exit(status), case);
        }
        self.peak_memory = self.peak_memory.max(run.peak_memory);
        if (self.slowest.as_ref()).is_none_or(|slowest| run.time > slowest.time) {
            self.slowest = Some(Slowest {
                case: case.to_owned(),
                time: run.time,
            });
        }
    }

    pub(super) fn sentences(&self) -> Vec<String> {
        let mut sentences = self.others.clone();
        if let Some(limit) = self.early_stops.iter().min() {
            sentences.push(format!(
                "Once it had hung twice, it was stopped early in {}, after {} ms or more: ten \
                 times its slowest run so far. With --timeout, every case gets the whole time.",
                cases(self.early_stops.len()),
                limit.as_millis(),
            ));
        }
        if let Some(Repeated { first, case, count }) = &self.odd_exit {
            let cases = cases(*count);
            sentences.push(format!(
                "After a right output it {first}, in {cases}, such as {case}; other judges may want 0."
            ));
        }
        if let Some(Repeated { first, case, count }) = &self.sanitizer {
            let cases = cases(*count);
            sentences.push(format!(
                "A sanitizer found a fault in {cases}, such as {case}: {first}"
            ));
        }
        sentences
    }
}

/// Why a person could not play the program, if it waits for input that a game never sends.
///
/// It is given whole games, with its input left open. Its boards are not waited for, since a
/// correct program may buffer them on a pipe.
pub(super) fn why_unplayable<S: Specification>(
    program: &Program,
    limit: Duration,
) -> Result<Option<String>> {
    for input in S::dialogues() {
        let case = Case::<S>::new(String::new(), input);
        let options = RunOptions {
            keeps_input_open: true,
            ..options_for(&case, limit)
        };
        let reason = match Symptoms::of(&case, &program.run(&case.input, options)?).fault {
            Some(Cause::NoEnd) => "it does not stop at the verdict, but waits for more input",
            Some(Cause::Hang) => "it reads all its input first, or does not stop at the verdict",
            _ => continue,
        };
        // One that hangs anyway is not waiting for input.
        if program.run_case(&case, limit)?.has_finished() {
            return Ok(Some(format!("It cannot be played by hand: {reason}.")));
        }
    }
    Ok(None)
}

pub(super) fn cases(count: usize) -> String {
    counted(count as u64, "case")
}
