//! `check` and `cases`, and the flags that `grade` shares with them.

use std::ffi::OsString;
use std::io;
use std::path::PathBuf;
use std::time::Duration;

use color_eyre::eyre::{OptionExt, Result, bail};
use indicatif::ProgressBar;

use super::Specification;
use super::cases::CaseSet;
use super::parallel::processors;
use super::program::{Invocation, Program};
use super::report::{Examples, Report};
use super::runner::Runner;
use crate::console::{self, Output, Reported, UsageError, milliseconds};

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
        let cases = CaseSet::<S>::generate(self.flags.random, self.flags.seed);
        cases.write(&self.folder)?;
        console::tell(&format!(
            "wrote {} cases to {}",
            cases.len(),
            self.folder.display()
        ));
        Ok(())
    }
}

/// Which cases a program is run on, and how.
#[derive(Debug, clap::Args)]
pub(super) struct RunFlags {
    /// Use this folder's *.in, in place of the named and the random cases
    #[arg(long, value_name = "FOLDER")]
    pub(super) cases: Option<PathBuf>,
    #[command(flatten)]
    random: RandomFlags,
    /// The time for one case, after which the program is taken to hang [default: 5000, and less
    /// once it has hung twice]
    #[arg(long, value_name = "MS", value_parser = milliseconds)]
    timeout: Option<Duration>,
    /// How many copies of a program run at once; a failure is run again alone [default: one for
    /// each processor]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    jobs: Option<u16>,
}

impl RunFlags {
    pub(super) fn jobs(&self) -> usize {
        self.jobs.map_or_else(processors, usize::from)
    }

    pub(super) fn case_set<S: Specification>(&self) -> Result<CaseSet<S>, UsageError> {
        match &self.cases {
            // Status 1 is kept for a program that fails.
            Some(folder) => CaseSet::read(folder).map_err(|error| UsageError(format!("{error:#}"))),
            None => Ok(CaseSet::generate(self.random.random, self.random.seed)),
        }
    }

    pub(super) fn runner<'a, S: Specification>(
        &self,
        program: &'a Program,
        cases: &'a CaseSet<S>,
        progress: &'a ProgressBar,
    ) -> Runner<'a, S> {
        Runner {
            program,
            cases,
            given_timeout: self.timeout,
            jobs: self.jobs(),
            progress,
        }
    }
}

#[derive(Debug, clap::Args)]
pub(crate) struct CheckArgs {
    #[command(flatten)]
    flags: RunFlags,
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
            invocation: Invocation::Words(name.clone(), arguments.to_vec()),
            folder: None,
        };
        let cases = self.flags.case_set::<S>()?;
        let progress = console::progress(Some(cases.len() as u64));
        progress.tick();
        let runner = self.flags.runner(&program, &cases, &progress);
        let report = Report::of(&runner, Examples::Shrunk);
        progress.finish_and_clear();
        let report = report?;

        let text = if self.json {
            console::json(&report.to_json())
        } else {
            report.to_string()
        };
        let shown = Output::stdout()?.show(text);
        if let Some(folder) = &self.keep {
            report.keep_examples(folder)?;
        }
        match shown {
            // The verdict stands even if nobody reads the report.
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
            _ if report.failures.is_empty() => Ok(()),
            _ => bail!(Reported),
        }
    }
}
