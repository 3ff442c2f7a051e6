//! From a submission to a program, and whose fault it is if there is none.
//!
//! A student's fault is a [`BuildFailure`], which becomes a row. The teacher's, such as a missing
//! compiler, is an error, which stops the marking.

use std::fmt::{self, Display};
use std::fs;
use std::path::Path;
use std::time::Duration;

use color_eyre::eyre::{Result, WrapErr, bail};
use tempfile::TempDir;

use super::language::{Language, Sources};
use super::submission::{Stamp, Submission, Workspace};
use crate::check::program::{Invocation, Program};
use crate::console::UsageError;
use crate::process::{Run, RunOptions, describe_exit, interrupt, shell};
use crate::text::printable;

const BUILD: RunOptions = RunOptions {
    timeout: Duration::from_secs(120),
    max_output: 16 << 20,
    keeps_input_open: false,
    merges_errors: true,
};

/// One run without input, to see that the teacher's command starts.
const TRIAL: RunOptions = RunOptions {
    timeout: Duration::from_secs(1),
    max_output: 64 << 10,
    ..BUILD
};

/// How much of a compiler's output is in a report, and of its first error in a row.
const LOG_LINES: usize = 100;
const ERROR_CHARS: usize = 160;

const NO_LANGUAGE: &str = "it has no source in C, C++, Pascal, Java, Python or Rust";
const NO_PROGRAM: &str = "its build made no program";

/// The teacher's own commands.
#[derive(Debug, clap::Args)]
pub(super) struct Commands {
    /// Build with this shell command, in which {} is the submission [default: by its language]
    #[arg(long, value_name = "COMMAND")]
    build: Option<String>,
    /// Run with this one, likewise; without --build nothing is built [default: what the build made]
    #[arg(long, value_name = "COMMAND")]
    run: Option<String>,
}

pub(super) struct BuildFailure {
    pub(super) cause: String,
    log: String,
}

pub(super) struct Build {
    pub(super) program: Result<Program, BuildFailure>,
    /// The shell's complaint, if one of the teacher's commands did not start.
    no_start: Option<String>,
    _folder: TempDir,
}

impl Commands {
    pub(super) fn build(&self, submission: &Submission) -> Result<Build> {
        let folder = temporary_folder()?;
        let mut no_start: Option<String> = None;
        let program = match Workspace::new(&submission.path, folder.path()) {
            Ok(workspace) => self
                .make_program(&workspace, &mut no_start)
                .wrap_err_with(|| format!("cannot mark {}", submission.path.display()))?,
            Err(error) if error.kind() == std::io::ErrorKind::StorageFull => bail!(error),
            Err(error) => Err(BuildFailure::new(&format!("it cannot be read: {error}"))),
        };
        Ok(Build {
            program,
            no_start,
            _folder: folder,
        })
    }

    fn make_program(
        &self,
        workspace: &Workspace,
        no_start: &mut Option<String>,
    ) -> Result<Result<Program, BuildFailure>> {
        let mut sources = Sources::find(&workspace.folder, &paths(&workspace.files()?))?;
        if let (None, None, Some(sources)) = (&self.build, &self.run, &mut sources) {
            sources.normalise()?;
        }

        // Taken only now, or a source that is marked executable would pass for the program.
        let before = workspace.files()?;
        let build = match (&self.build, &self.run, &sources) {
            (Some(command), ..) => Some(run_own("--build", command, workspace, BUILD, no_start)?),
            (None, Some(_), _) => None,
            (None, None, Some(sources)) => Some(run_usual(sources, &workspace.folder)?),
            (None, None, None) => return Ok(Err(BuildFailure::new(NO_LANGUAGE))),
        };
        if let Some(build) = build.filter(|build| !has_succeeded(build)) {
            return Ok(Err(BuildFailure::of(&build, &workspace.folder)));
        }

        if let Some(command) = &self.run {
            run_own("--run", command, workspace, TRIAL, no_start)?;
            return Ok(Ok(script(command, workspace)));
        }
        let mut built = workspace.files()?;
        built.retain(|file| !before.contains(file));
        let built = paths(&built);
        let executable = (built.iter().map(|path| workspace.folder.join(path)))
            .find(|path| is_executable(path))
            .map(|path| Invocation::Words(path.into(), Vec::new()));
        let invocation = executable.or_else(|| sources?.interpreter(&built));
        Ok(match invocation {
            Some(invocation) => Ok(program_in(&workspace.folder, invocation)),
            None => Err(BuildFailure::new(NO_PROGRAM)),
        })
    }
}

/// A command that starts for nobody is wrong itself, whatever it names.
pub(super) fn blame_commands_if_none_starts(builds: &[Build]) -> Result<(), UsageError> {
    let tried = |build: &&Build| build.program.is_ok() || build.no_start.is_some();
    let complaints = builds
        .iter()
        .filter(tried)
        .map(|build| build.no_start.as_ref());
    match complaints.collect::<Option<Vec<&String>>>().as_deref() {
        Some([complaint, ..]) => Err(UsageError(format!(
            "{complaint}; it runs in a temporary folder, so give your own files by their full paths"
        ))),
        _ => Ok(()),
    }
}

/// Runs a command of the teacher's. It is an error if the shell cannot find a tool that it names.
fn run_own(
    flag: &str,
    command: &str,
    workspace: &Workspace,
    options: RunOptions,
    no_start: &mut Option<String>,
) -> Result<Run> {
    let run = script(command, workspace).run(b"", options)?;
    if run.status().is_some_and(shell::could_not_start) {
        let output = String::from_utf8_lossy(&run.output);
        let said = output.lines().rfind(|line| !line.trim().is_empty());
        let complaint = format!("{flag} does not start: {}", said.unwrap_or(command));
        // The shell begins its complaint with its own name.
        let is_named = |tool: &str| {
            let mut words = output.split([' ', ':', '\'', '\n']).skip(1);
            words.any(|word| word == tool)
        };
        let is_tool = |word: &&str| word.starts_with(char::is_alphabetic) && !word.contains('/');
        if command.split_whitespace().filter(is_tool).any(is_named) {
            bail!(UsageError(complaint));
        }
        *no_start = Some(complaint);
    }
    Ok(run)
}

/// Builds with the usual compiler. It is an error if that cannot build a correct program either.
fn run_usual(sources: &Sources, folder: &Path) -> Result<Run> {
    let compile = program_in(folder, sources.build_command()).run(b"", BUILD);
    let problem = match compile {
        Ok(run) if has_succeeded(&run) => return Ok(run),
        Ok(run) => match build_sample(sources.language)? {
            Ok(()) => return Ok(run),
            Err(failure) => format!("even a correct program fails here: {}", failure.cause),
        },
        Err(error) if interrupt::is_requested() => return Err(error),
        Err(error) => error.to_string(),
    };
    bail!(UsageError(format!(
        "{problem}; install the compiler, or give --build and --run"
    )))
}

fn build_sample(language: Language) -> Result<Result<(), BuildFailure>> {
    let folder = temporary_folder()?;
    let (name, text) = language.sample();
    fs::write(folder.path().join(name), text)?;
    if let Some(sources) = Sources::find(folder.path(), &[Path::new(name)])? {
        let run = program_in(folder.path(), sources.build_command()).run(b"", BUILD)?;
        if !has_succeeded(&run) {
            return Ok(Err(BuildFailure::of(&run, folder.path())));
        }
    }
    Ok(Ok(()))
}

fn temporary_folder() -> Result<TempDir> {
    TempDir::with_prefix("trojka-").wrap_err("cannot make a temporary folder")
}

fn paths(files: &[Stamp]) -> Vec<&Path> {
    files.iter().map(|file| file.path.as_path()).collect()
}

fn has_succeeded(run: &Run) -> bool {
    run.status().is_some_and(|status| status.success())
}

fn program_in(folder: &Path, invocation: Invocation) -> Program {
    Program {
        invocation,
        folder: Some(folder.to_owned()),
    }
}

/// `{}` is quoted here, so any quotes that the teacher has put round it go.
fn script(command: &str, workspace: &Workspace) -> Program {
    let copy = shell::quote(&workspace.copy.to_string_lossy());
    let command = command.replace("\"{}\"", "{}").replace("'{}'", "{}");
    let invocation = Invocation::Script(command.replace("{}", &copy));
    program_in(&workspace.folder, invocation)
}

#[cfg(unix)]
fn is_executable(path: &Path) -> bool {
    use std::os::unix::fs::PermissionsExt;

    fs::metadata(path).is_ok_and(|metadata| metadata.permissions().mode() & 0o100 != 0)
}

#[cfg(windows)]
fn is_executable(path: &Path) -> bool {
    path.extension()
        .is_some_and(|end| end.eq_ignore_ascii_case("exe"))
}

impl BuildFailure {
    fn new(cause: &str) -> Self {
        Self {
            cause: cause.to_owned(),
            log: String::new(),
        }
    }

    /// The cause is the compiler's first error.
    fn of(run: &Run, folder: &Path) -> Self {
        let log = String::from_utf8_lossy(&run.output).replace(&*folder.to_string_lossy(), ".");
        let is_error = |line: &&str| {
            let line = line.to_lowercase();
            let marks = ["error:", "error[", "fatal:", "undefined reference"];
            marks.iter().any(|mark| line.contains(mark))
        };
        let last = || log.lines().rfind(|line| !line.trim().is_empty());
        let reason = match (run.status(), log.lines().find(is_error).or_else(last)) {
            (None, _) => "the build had to be stopped".to_owned(),
            (Some(_), Some(line)) => line.trim().chars().take(ERROR_CHARS).collect(),
            (Some(status), None) => format!("the build {}", describe_exit(status)),
        };
        Self {
            cause: format!("it does not build: {reason}"),
            log,
        }
    }
}

/// The report of a submission that was not built.
impl Display for BuildFailure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "No case was run, as {}", printable(&self.cause))?;
        if !self.log.is_empty() {
            writeln!(f)?;
        }
        for line in self.log.lines().take(LOG_LINES) {
            writeln!(f, "  {}", printable(&line.replace('\t', "    ")))?;
        }
        Ok(())
    }
}
