//! `gangsters --batch`.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use super::{CLASSIC, output, run};
#[cfg(unix)]
use crate::support::Terminal;

const AFTER_THE_EXAMPLE: &str = "\
+--+--+--+--+--+
|SZ|SZ|SZ|SZ|SZ|
+--+--+--+--+--+
|  |  |  |XX|SC|
+--+--+--+--+--+
|XX|K |  |  |  |
+--+--+--+--+--+
|SC|SC|  |SC|SC|
+--+--+--+--+--+
";

#[test]
fn the_example_of_the_specification_is_played_however_it_is_saved() {
    let record = format!("# a game\n{CLASSIC}\nC2-w  c1-e3\n.\nnever read");
    let utf16: Vec<u8> = format!("\u{feff}{}", record.replace('\n', "\r\n"))
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let expected = format!("{CLASSIC}\n{AFTER_THE_EXAMPLE}\nRemis\n");
    assert_eq!(output("gangsters --batch", record), expected);
    assert_eq!(output("--batch gangsters -", utf16), expected);
    assert_eq!(output("gangsters --batch", "c2-b2,c1-e3\n."), expected);
}

#[test]
fn either_side_can_win() {
    let record = format!("{AFTER_THE_EXAMPLE}green to move\nb2-c1");
    assert!(output("gangsters --batch", record).ends_with("+\n\nWygral czerwony\n"));
    let walled_in = "|SZ|SZ|SZ|\n|XX|K |XX|\n|SC|SC|SC|";
    assert!(output("gangsters --batch", walled_in).ends_with("+\n\nWygral zielony\n"));
}

#[test]
fn bad_input_keeps_what_was_printed_and_names_its_line() {
    for (input, said) in [
        (
            "\nc2-d2,c1-c3",
            "line 2, column 1: c2-d2 is not a whole slide",
        ),
        ("\x1b[2J", r"line 1, column 1: found `\u{1b}[2J`"),
        ("# nothing\n", "the input ended"),
    ] {
        let (status, printed, errors) = run("gangsters --batch", input);
        assert_eq!((status, printed), (1, format!("{CLASSIC}\n")));
        assert!(errors.contains(said), "{errors}");
    }
}

#[test]
fn bad_usage_has_status_two() {
    for (arguments, said) in [
        ("gangsters --batch --board 13x5", "3 to 12"),
        ("gangsters --batch --board nowhere", "crossroads"),
        ("gangsters --batch --red wizard", "human, easy"),
        ("gangsters --batch --think 0", "milliseconds"),
        ("gangsters --batch --board yard", "given twice"),
        ("gangsters solve - --board yard", "given twice"),
    ] {
        let (status, _, errors) = run(arguments, CLASSIC);
        assert_eq!(status, 2, "{arguments}");
        assert!(errors.contains(said), "{errors}");
    }
}

#[test]
fn a_computers_turns_are_printed_repeatable_and_replay_to_the_same_boards() {
    let arguments = "gangsters --batch --board docks --red easy --green hard --think 60000";
    let played = output(&format!("{arguments} --seed 4"), "");
    assert_eq!(played, output(&format!("{arguments} --seed 4"), ""));
    assert_ne!(played, output(&format!("{arguments} --seed 5"), ""));

    let (turns, rest): (Vec<&str>, Vec<&str>) = played
        .split_inclusive('\n')
        .partition(|line| line.starts_with(char::is_lowercase));
    let replayed = output("gangsters --batch --board docks", turns.concat());
    assert_eq!(replayed, rest.concat());
}

#[test]
fn two_computers_say_that_they_ignore_a_records_turns() {
    let arguments = "gangsters --batch --red easy --green easy --seed 1";
    let (folder, played) = (tempfile::tempdir().unwrap(), output(arguments, CLASSIC));
    let path = folder.path().join("game.txt");
    std::fs::write(&path, format!("{CLASSIC}\n# opening\nc2-b2,c1-e3\n")).unwrap();
    for (arguments, input, line) in [
        (format!("{arguments} {}", path.display()), "", "line 12"),
        (arguments.to_owned(), "c2-b2,c1-e3\n", "line 1"),
    ] {
        let (status, printed, errors) = run(&arguments, input);
        assert_eq!((status, &printed), (0, &played));
        assert!(
            errors.contains(&format!("ignored from {line} ")),
            "{errors}"
        );
    }
}

#[test]
fn each_board_comes_before_the_next_line_is_awaited() {
    let mut child = Command::new(env!("CARGO_BIN_EXE_trojka"))
        .args(["gangsters", "--batch"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut input = child.stdin.take().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    for (line, answer) in [
        (format!("{CLASSIC}\n"), format!("{CLASSIC}\n")),
        ("c2-b2,c1-e3\n".to_owned(), format!("{AFTER_THE_EXAMPLE}\n")),
        (".\n".to_owned(), "Remis\n".to_owned()),
    ] {
        input.write_all(line.as_bytes()).unwrap();
        for expected in answer.lines() {
            assert_eq!(lines.next().unwrap().unwrap(), expected);
        }
    }
    assert!(child.wait().unwrap().success());
}

#[cfg(unix)]
#[test]
fn a_person_is_told_what_to_type_and_asked_again() {
    let mut terminal = Terminal::trojka("gangsters --batch");
    terminal.wait_for("red to move: type").send("c2-d2\r");
    terminal.wait_for("try again").send(".\r").wait_for("Remis");
    assert!(terminal.wait().success());
}

#[test]
fn a_resignation_ends_a_record_only_if_no_turn_follows() {
    let resigned = "c2-b2,c1-e3\n# green resigns\n";
    assert!(output("gangsters --batch", resigned).ends_with("\nWygral czerwony\n"));
    let (status, _, error) = run("gangsters --batch", format!("{resigned}b2-N,a4-S\n"));
    assert!(status == 1 && error.contains("the input ended"), "{error}");
}
