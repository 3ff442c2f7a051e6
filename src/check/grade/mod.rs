//! `trojka grade`: builds and checks every submission in a folder.
//!
//! Submissions are built side by side, and then checked one after another, so that no student's
//! program ever runs beside another's.

mod build;
mod language;
mod submission;
mod table;

use std::path::{Path, PathBuf};

use color_eyre::eyre::{Result, WrapErr, bail};
use indicatif::ProgressBar;

use self::build::{Build, Commands};
use self::submission::Submission;
use self::table::{MarkSheet, Marks};
use super::Specification;
use super::cases::{CaseSet, make_folder};
use super::command::RunFlags;
use super::parallel::{map_until, processors};
use super::report::{Examples, Report};
use crate::console::{self, Output, UsageError};
use crate::process::interrupt;
use crate::store;
use crate::text::printable;

#[derive(Debug, clap::Args)]
pub(crate) struct GradeArgs {
    /// Each file or folder in it is one submission
    folder: PathBuf,
    #[command(flatten)]
    commands: Commands,
    /// Also write the marks to this file, for a spreadsheet
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Print the marks as one JSON object
    #[arg(long)]
    json: bool,
    /// Write each full report to this folder as NAME.txt, and its shrunk failures to NAME/
    #[arg(long, value_name = "FOLDER")]
    keep: Option<PathBuf>,
    #[command(flatten)]
    flags: RunFlags,
}

impl GradeArgs {
    pub(crate) fn run<S: Specification>(&self) -> Result<()> {
        let cases = self.flags.case_set::<S>()?;
        let submissions = self.submissions()?;
        self.prepare_outputs()?;
        console::tell("the programs are not sandboxed: each can do whatever you can");

        interrupt::catch()?;
        let mut table = MarkSheet::new(cases.len());
        let marked = self.mark_all(&submissions, &cases, &mut table);
        if interrupt::is_requested() {
            console::tell("interrupted: not every submission is marked, and no CSV is written");
            let _ = self.print(&table);
            interrupt::exit_if_requested()?;
        }
        marked?;

        let printed = self.print(&table);
        if let Some(path) = &self.csv {
            store::write_file(path, |file| table.write_csv(file))
                .wrap_err_with(|| format!("cannot write {}", path.display()))?;
        }
        printed
    }

    fn submissions(&self) -> Result<Vec<Submission>> {
        let own_files = [&self.csv, &self.keep, &self.flags.cases];
        let own_files: Vec<&Path> = own_files.into_iter().filter_map(Option::as_deref).collect();
        submission::list(&self.folder, &own_files)
            .map_err(|error| UsageError(format!("{error:#}")).into())
    }

    /// Finds what is wrong with the places to write to before the work, and not after it.
    fn prepare_outputs(&self) -> Result<()> {
        if let Some(keep) = &self.keep {
            if submission::is_same(keep, &self.folder) {
                let cause = "--keep names the folder of the submissions; name another";
                bail!(UsageError(cause.to_owned()));
            }
            make_folder(keep)?;
        }
        if let Some(csv) = &self.csv {
            let path = std::path::absolute(csv)?;
            if path.is_dir() || !path.parent().is_some_and(Path::is_dir) {
                let csv = csv.display();
                let cause = format!("--csv {csv}: expected a file, in a folder that exists");
                bail!(UsageError(cause));
            }
        }
        Ok(())
    }

    fn print(&self, table: &MarkSheet) -> Result<()> {
        let text = if self.json {
            console::json(&table.to_json())
        } else {
            table.to_string()
        };
        Ok(Output::stdout()?.show(text)?)
    }

    /// Every temporary folder is gone when it returns.
    fn mark_all<S: Specification>(
        &self,
        submissions: &[Submission],
        cases: &CaseSet<S>,
        table: &mut MarkSheet,
    ) -> Result<()> {
        let builds = self.build_all(submissions)?;
        let progress = console::progress(Some((submissions.len() * cases.len()) as u64));
        for (done, (submission, build)) in submissions.iter().zip(builds).enumerate() {
            let name = printable(&submission.name);
            progress.set_position((done * cases.len()) as u64);
            progress.set_message(format!("{name}, {} of {}", done + 1, submissions.len()));
            table
                .rows
                .push(self.mark(submission, &build, cases, &progress)?);
        }
        progress.finish_and_clear();
        Ok(())
    }

    fn build_all(&self, submissions: &[Submission]) -> Result<Vec<Build>> {
        let progress = console::progress(Some(submissions.len() as u64));
        progress.set_message("building");
        let build = |submission: &Submission| {
            let build = self.commands.build(submission);
            progress.inc(1);
            build
        };
        let jobs = self.flags.jobs().min(processors());
        let builds = map_until(submissions, jobs, build, Result::is_err);
        progress.finish_and_clear();
        let builds: Vec<Build> = builds.into_iter().collect::<Result<_>>()?;
        build::blame_commands_if_none_starts(&builds)?;
        Ok(builds)
    }

    fn mark<S: Specification>(
        &self,
        submission: &Submission,
        build: &Build,
        cases: &CaseSet<S>,
        progress: &ProgressBar,
    ) -> Result<Marks> {
        let name = &submission.name;
        let program = match &build.program {
            Ok(program) => program,
            Err(failure) => {
                self.keep_report(name, &failure.to_string())?;
                return Ok(Marks::unbuilt(name, &failure.cause));
            }
        };
        let examples = match self.keep {
            Some(_) => Examples::Shrunk,
            None => Examples::AsFound,
        };
        let report = Report::of(&self.flags.runner(program, cases, progress), examples)?;
        self.keep_report(name, &report.to_string())?;
        if let Some(folder) = &self.keep {
            report.keep_examples(&folder.join(name))?;
        }
        Ok(Marks::of(name, &report))
    }

    fn keep_report(&self, name: &str, report: &str) -> Result<()> {
        let Some(folder) = &self.keep else {
            return Ok(());
        };
        let path = folder.join(format!("{name}.txt"));
        store::write_file(&path, |file| file.write_all(report.as_bytes()))
            .wrap_err_with(|| format!("cannot write {}", path.display()))
    }
}
