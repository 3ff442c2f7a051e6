//! `check`, `cases` and `--strict`, as a teacher runs them.

mod folders;
#[cfg(unix)]
mod grade;
mod mistakes;
mod mutation;
#[cfg(unix)]
mod supervision;

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use serde_json::Value;

use crate::support::{compile, trojka};

/// `student.rs`, compiled once for all the tests.
static STUDENT: LazyLock<PathBuf> = LazyLock::new(|| {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
    let name = format!("student{}", std::env::consts::EXE_SUFFIX);
    // Another run of the tests may be using the last one.
    let scratch = tempfile::tempdir_in(folder).unwrap();
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cli/check/student.rs");
    compile(&source, &scratch.path().join(&name));
    std::fs::rename(scratch.path().join(&name), folder.join(&name)).unwrap();
    folder.join(name)
});

/// `check` on the student's program. A generous time limit keeps a busy machine from mattering.
fn check_student(game: &str, flags: &str, mistakes: &str) -> assert_cmd::Command {
    let mut command = trojka(&format!(
        "check {game} --random 4 --timeout 60000 {flags} --"
    ));
    command
        .arg(&*STUDENT)
        .arg(game)
        .args(mistakes.split_whitespace());
    command
}

/// The exit status, standard output and standard error of a run.
fn run(command: &mut assert_cmd::Command) -> (i32, String, String) {
    let output = command.output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (
        output.status.code().unwrap(),
        text(output.stdout),
        text(output.stderr),
    )
}

fn json(command: &mut assert_cmd::Command) -> Value {
    let (status, output, errors) = run(command);
    let report: Value = serde_json::from_str(&output).expect(&errors);
    assert_eq!(status, i32::from(report["failed"] != 0), "{errors}");
    report
}

/// A report for people without its last lines, whose figures vary.
fn without_cost(report: &str) -> &str {
    report.split_once("\nSlowest case: ").unwrap().0
}

fn causes(report: &Value) -> Vec<&str> {
    let failures = report["failures"].as_array().unwrap().iter();
    failures
        .map(|failure| failure["cause"].as_str().unwrap())
        .collect()
}
