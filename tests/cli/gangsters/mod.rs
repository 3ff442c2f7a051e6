//! Gangsters, as its users run it.

mod batch;
#[cfg(unix)]
mod bots;
#[cfg(unix)]
mod screen;
mod solve;

use crate::support::trojka;

const CLASSIC: &str = "\
+--+--+--+--+--+
|SZ|SZ|SZ|SZ|SZ|
+--+--+--+--+--+
|  |  |  |XX|  |
+--+--+--+--+--+
|XX|  |K |  |  |
+--+--+--+--+--+
|SC|SC|SC|SC|SC|
+--+--+--+--+--+
";

/// What a run gave: its exit status, its output and its errors.
fn run(arguments: &str, input: impl Into<Vec<u8>>) -> (i32, String, String) {
    let ran = trojka(arguments).write_stdin(input).output().unwrap();
    let text = |bytes: Vec<u8>| String::from_utf8(bytes).unwrap();
    (
        ran.status.code().unwrap(),
        text(ran.stdout),
        text(ran.stderr),
    )
}

/// The output of a run that must succeed without a word on standard error.
#[track_caller]
fn output(arguments: &str, input: impl Into<Vec<u8>>) -> String {
    let (status, output, errors) = run(arguments, input);
    assert_eq!((status, errors.as_str()), (0, ""));
    output
}
