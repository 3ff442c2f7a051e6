use std::io::{Read, Write};
use std::process::{Child, Command, Stdio};

use super::{assert_refused, printed};
use crate::support::{TROJKA, trojka};

const GLIDER: &str = " *\n  *\n***\n";

fn spawned(output: impl Into<Stdio>, input: &str) -> Child {
    let mut command = Command::new(TROJKA);
    command.args(["life", "--batch", "--size", "3x3"]);
    let command = command.stdin(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.stdout(output).spawn().unwrap();
    let pipe = child.stdin.as_mut().unwrap();
    pipe.write_all(input.as_bytes()).unwrap();
    child
}

#[test]
fn k_boards_are_printed_with_a_row_of_dashes_between() {
    let blinker = "     \n *** \n     \n     \n";
    let upright = "  *  \n  *  \n  *  \n     \n";
    assert_eq!(
        printed("--batch life --size 5x4", "\n3\r\n\r\n.***\r\n\r\n\r\n\r\n"),
        [blinker, upright, blinker].join("-----\n")
    );
    assert_eq!(printed("life --batch", "0\n"), "");
}

#[test]
fn a_glider_comes_home_after_92_steps() {
    let output = printed("life --batch", &format!("93\n{GLIDER}"));
    assert!(output.lines().all(|line| line.len() == 23));
    let boards: Vec<&str> = output.split("-----------------------\n").collect();
    let last_like_first = boards[1..].iter().position(|board| *board == boards[0]);
    assert_eq!((boards.len(), last_like_first), (93, Some(91)));
}

#[test]
fn missing_rows_are_empty_with_a_warning() {
    let run = trojka("life --batch --size 3x3")
        .write_stdin("1\n*")
        .assert();
    run.success()
        .stdout("*  \n   \n   \n")
        .stderr("trojka: warning: the input has 1 of 3 rows; the rest are empty\n");
}

#[test]
fn bad_input_prints_no_board() {
    for (input, words) in [
        ("", "line 1: the input ended"),
        ("-3\n", "line 1: found `-3`"),
        ("x = 3, y = 1\n3o!", "trojka life run"),
        ("2\n\n *x", "line 3, column 3: found `x`"),
        ("2\n\t*", "line 2, column 1: found a tab"),
        (
            "2\n   *",
            "line 2, column 4: found a live cell outside the 3x3",
        ),
        (
            "2\n\n\n\n\n*",
            "line 6, column 1: found a live cell outside",
        ),
    ] {
        assert_refused("life --batch --size 3x3", input, 1, words);
    }
    assert_refused("life --batch glider", "", 1, "trojka life run");
    assert_refused("life --batch --soup 30", "", 2, "--soup");
}

#[test]
fn boards_stream_while_the_input_is_open_and_a_closed_pipe_is_a_quiet_end() {
    let mut child = spawned(
        Stdio::piped(),
        &format!("99999999999999999999999\n{GLIDER}"),
    );
    let mut first_board = [0; 12];
    let mut output = child.stdout.take().unwrap();
    output.read_exact(&mut first_board).unwrap();
    assert_eq!(&first_board, b" * \n  *\n***\n");
    drop(output);
    let end = child.wait_with_output().unwrap();
    assert_eq!((end.status.code(), end.stderr), (Some(0), Vec::new()));
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    let full = std::fs::File::create("/dev/full").unwrap();
    let end = spawned(full, &format!("1\n{GLIDER}"))
        .wait_with_output()
        .unwrap();
    assert_eq!(end.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&end.stderr).contains("cannot write"));
}

#[cfg(unix)]
#[test]
fn a_person_is_told_what_to_type_and_asked_again() {
    let mut terminal = crate::support::Terminal::trojka("life --batch --size 3x3");
    terminal.wait_for("type the number of boards");
    terminal.send("2\r*x\r").wait_for("try again");
    terminal.send("\r*\r\r").wait_for("---");
    assert!(terminal.wait().success());
}
