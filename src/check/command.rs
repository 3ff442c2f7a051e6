//! The two commands.

use std::cmp::Reverse;
use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use color_eyre::eyre::{OptionExt, Result, bail};

use super::Specification;
use super::cases::{self, Case};
use super::diagnosis::{Cause, Diagnosis};
use super::program::{Program, map_until};
use super::report::{Failure, Report};
use super::shrink::Shrinker;
use crate::console::{self, Output, Reported, UsageError};
use crate::versus::flags::milliseconds;
use crate::versus::{Run, RunEnd};

/// After this many cases have timed out, the rest are not run.
const MAX_HANGS: usize = 2;

#[derive(Debug, clap::Args)]
struct RandomFlags {
    /// How many random cases follow the named ones
    #[arg(long, value_name = "N", default_value_t = 100)]
    #[arg(value_parser = clap::value_parser!(u16).range(..=10_000))]
    random: u16,
    /// Which random cases
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

#[derive(Debug, clap::Args)]
pub(crate) struct CasesArgs {
    /// Where to write NAME.in and NAME.out; no file is replaced
    folder: PathBuf,
    #[command(flatten)]
    flags: RandomFlags,
}

impl CasesArgs {
    pub(crate) fn run<S: Specification>(&self) -> Result<()> {
        let cases = cases::generate::<S>(self.flags.random, self.flags.seed);
        cases::write(&cases, &self.folder)?;
        console::tell(&format!(
            "wrote {} cases to {}",
            cases.len(),
            self.folder.display()
        ));
        Ok(())
    }
}

#[derive(Debug, clap::Args)]
pub(crate) struct CheckArgs {
    /// Use this folder's *.in, in place of the named and the random cases
    #[arg(long, value_name = "FOLDER")]
    cases: Option<PathBuf>,
    #[command(flatten)]
    flags: RandomFlags,
    /// The time for one case, after which the program is taken to hang
    #[arg(long, value_name = "MS", default_value = "5000", value_parser = milliseconds)]
    timeout: Duration,
    /// Write each shrunk failure to this folder, as a case
    #[arg(long, value_name = "FOLDER")]
    keep: Option<PathBuf>,
    /// Print the report as one JSON object
    #[arg(long)]
    json: bool,
    /// The program and its arguments, which no shell reads
    #[arg(last = true, required = true)]
    command: Vec<OsString>,
}

impl CheckArgs {
    pub(crate) fn run<S: Specification>(&self) -> Result<()> {
        let (name, arguments) = self.command.split_first().ok_or_eyre("no command")?;
        let program = Program {
            name,
            arguments,
            timeout: self.timeout,
        };
        let mut cases = match &self.cases {
            // Status 1 is kept for a program that fails.
            Some(folder) => {
                cases::read::<S>(folder).map_err(|error| UsageError(format!("{error:#}")))?
            }
            None => cases::generate(self.flags.random, self.flags.seed),
        };
        // The first failure of each cause is then its smallest.
        cases.sort_by_cached_key(Case::size);
        let report = check(&program, &cases)?;

        let text = if self.json {
            console::json(&report.to_json())
        } else {
            report.to_string()
        };
        let shown = Output::stdout()?.show(text);
        if let Some(folder) = &self.keep {
            report
                .failures
                .iter()
                .try_for_each(|failure| failure.example.keep(folder))?;
        }
        match shown {
            // The verdict stands even if nobody reads the report.
            Err(error) if error.kind() != std::io::ErrorKind::BrokenPipe => Err(error.into()),
            _ if report.failures.is_empty() => Ok(()),
            _ => bail!(Reported),
        }
    }
}

fn check<S: Specification>(program: &Program, cases: &[Case<S>]) -> Result<Report<S>> {
    let progress = console::progress(Some(cases.len() as u64));
    progress.tick();
    let run = |case: &Case<S>| program.run(case).inspect(|_| progress.inc(1));
    let is_futile = |run: &Result<Run, _>| !matches!(run, Ok(run) if run.end != RunEnd::TimedOut);
    let runs = map_until(cases, run, is_futile, MAX_HANGS);
    let runs: Vec<Run> = runs.into_iter().collect::<Result<_, _>>()?;

    let diagnosis = Diagnosis::new(cases, &runs);
    let mut report = Report::new(cases.len(), program.timeout);
    let mut by_cause: Vec<(Cause, Vec<usize>)> = Vec::new();
    for (index, (case, run)) in cases.iter().zip(&runs).enumerate() {
        let causes = diagnosis.causes(case, run);
        report.count(run, causes.is_empty());
        for (cause, _) in causes {
            match by_cause.iter_mut().find(|(known, _)| *known == cause) {
                Some((_, indices)) => indices.push(index),
                None => by_cause.push((cause, vec![index])),
            }
        }
    }
    by_cause.sort_by_key(|(_, indices)| Reverse(indices.len()));

    progress.set_message("shrinking the failures");
    let ended = runs.iter().filter(|run| run.end != RunEnd::TimedOut);
    let slowest_run = ended.map(|run| run.time).max().unwrap_or_default();
    let shrinker = Shrinker {
        program,
        diagnosis: &diagnosis,
        slowest_run,
    };
    for (cause, indices) in by_cause {
        let (case, run) = (&cases[indices[0]], &runs[indices[0]]);
        let (example, run) =
            (shrinker.shrink(case, cause)).unwrap_or_else(|| (case.clone(), run.clone()));
        let place = (diagnosis.causes(&example, &run).into_iter())
            .find_map(|(found, place)| place.filter(|_| found == cause));
        let names = indices
            .iter()
            .map(|&index| cases[index].name.clone())
            .collect();
        report.failures.push(Failure {
            cause,
            names,
            example,
            run,
            place,
        });
    }
    progress.finish_and_clear();
    Ok(report)
}
