//! Tron through the real binary.

mod batch;
#[cfg(unix)]
mod bots;
#[cfg(unix)]
mod contests;
#[cfg(unix)]
mod terminal;

/// The exit status, standard output and standard error of a run.
fn run(command: &mut assert_cmd::Command, input: impl AsRef<[u8]>) -> (i32, String, String) {
    let output = command.write_stdin(input.as_ref()).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (
        output.status.code().unwrap(),
        text(output.stdout),
        text(output.stderr),
    )
}
