//! Life, through the real binary.

mod batch;
mod census;
#[cfg(unix)]
mod graphics;
mod pictures;
mod plane;
mod run;
#[cfg(unix)]
mod screen;

use crate::support::trojka;

/// What a command that succeeds prints.
#[track_caller]
fn printed(arguments: &str, input: &str) -> String {
    let run = trojka(arguments).write_stdin(input).assert().success();
    String::from_utf8(run.get_output().stdout.clone()).unwrap()
}

/// Checks that a command ends with `status`, having printed nothing but an error with `words`.
#[track_caller]
fn assert_refused(arguments: &str, input: &str, status: i32, words: &str) {
    let run = trojka(arguments).write_stdin(input).assert();
    let run = run.code(status).stdout("");
    let said = String::from_utf8_lossy(&run.get_output().stderr);
    assert!(said.contains(words), "{arguments}: {said}");
}
