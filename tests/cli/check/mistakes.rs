//! Programs with one realistic mistake each.

use super::{causes, check_student, json, run, without_cost};
use crate::support::trojka;

const UNKNOWN: &str = "wrong output";

/// Each mistake must be told once, in these words, with a valid input of at most so many marks.
fn assert_found(game: &str, table: &[(&str, &str, usize)]) {
    for &(mistake, cause, most_marks) in table {
        let report = json(&mut check_student(game, "--json", mistake));
        assert!(
            matches!(causes(&report)[..], [told] if told.contains(cause)),
            "{mistake}: {:?}",
            causes(&report)
        );
        let text = |key: &str| report["failures"][0][key].as_str().unwrap();
        let is_mark = |c: &char| {
            if game == "gangsters" {
                *c == ','
            } else {
                "lp*".contains(*c)
            }
        };
        assert!(
            text("input").chars().filter(is_mark).count() <= most_marks,
            "{mistake}:\n{}",
            text("input")
        );
        assert_ne!(text("got"), text("expected"));
        let strict = if game == "gangsters" { "" } else { "--strict" };
        let mut batch = trojka(&format!("{game} --batch {strict}"));
        batch
            .write_stdin(text("input"))
            .assert()
            .success()
            .stdout(text("expected").to_owned());
    }
}

#[test]
fn a_correct_program_passes_whatever_its_status() {
    for game in ["tron", "gangsters", "life"] {
        let (status, report, errors) = run(&mut check_student(game, "", ""));
        assert_eq!(
            (
                status,
                without_cost(&report).lines().count(),
                errors.as_str()
            ),
            (0, 1, ""),
            "{report}"
        );
    }
    let (status, report, _) = run(&mut check_student("tron", "", "void-main"));
    assert!(
        status == 0 && report.contains("exited with status 6"),
        "{report}"
    );
    let report = json(&mut check_student("tron", "--json", "void-main"));
    assert!(
        report["notes"][0]
            .as_str()
            .unwrap()
            .contains("exited with status 6")
    );
    assert!(report["slowest"]["ms"].as_f64() > Some(0.0), "{report}");
    assert_eq!(
        report["peak_memory_bytes"].as_u64() > Some(100_000),
        cfg!(unix)
    );
}

#[test]
fn a_tron_that_cannot_be_played_passes_with_a_note() {
    for (mistake, note) in [
        ("reads-on", "it does not stop at the verdict"),
        ("reads-all-first", "it reads all its input first"),
    ] {
        let report = json(&mut check_student("tron", "--json", mistake));
        assert_eq!(report["failed"], 0);
        assert!(
            report["notes"][0].as_str().unwrap().contains(note),
            "{report}"
        );
    }
}

#[test]
fn the_layout_is_counted_apart_from_the_rules() {
    let marks = |mistakes| {
        let report = json(&mut check_student("tron", "--json", mistakes));
        ["passed", "passed_but_for_layout"].map(|key| report[key].as_u64().unwrap())
    };
    assert_eq!(marks("crlf prompt indents"), [0, 75]);
    assert_eq!(marks("no-draw"), [66, 66]);
    assert_eq!(marks("no-draw crlf"), [0, 66]);
}

#[test]
fn the_example_of_a_misread_board_is_not_empty() {
    for mistake in ["leaves-line-end", "skips-first-blanks", "reads-marks"] {
        let report = json(&mut check_student("life", "--json", mistake));
        let input = report["failures"][0]["input"].as_str().unwrap();
        assert!(input.contains('*'), "{mistake}");
    }
}

#[test]
fn mistakes_in_tron() {
    #[rustfmt::skip]
    assert_found("tron", &[
        ("swapped", "left and right are swapped", 1),
        ("board-after-crash", "a board is printed after the last step", 2),
        ("board-after-any-end", "a board is printed after the last step", 0),
        ("no-first-board", "the first board is missing", 0),
        ("winner-swapped", "the loser is named", 2),
        ("prompt", "a prompt", 0),
        ("crlf", "CRLF", 0),
        ("no-last-end", "no last line end", 0),
        ("never-reads", "never reads its input", 0),
        ("floods-at-dot", "floods", 0),
        ("short-history", "exited with status 101", 30),
        ("narrow", UNKNOWN, 2),
        ("heads-pass", UNKNOWN, 0),
        ("start-is-free", UNKNOWN, 6),
        ("own-trail-is-free", UNKNOWN, 6),
        ("no-draw", UNKNOWN, 2),
        ("misspelt", UNKNOWN, 0),
        ("skips-blanks", "spaces in the input are skipped", 1),
        ("reads-marks", "spaces in the input are skipped", 2),
        ("negative-modulo", "C's `%`", 2),
        ("debugs-heads", "extra text", 0),
        ("debugs-input", "extra text", 0),
    ]);
}

#[test]
fn mistakes_in_life() {
    #[rustfmt::skip]
    assert_found("life", &[
        ("strips", "trailing spaces are stripped", 1),
        ("one-too-many", "one board too many", 1),
        ("steps-first", "after a step", 1),
        ("last-divider", "after the last board", 1),
        ("empty-line", "an extra empty line", 1),
        ("prompt", "a prompt", 1),
        ("indents", "at the start of a line", 1),
        ("crt", "`uses crt`", 0),
        ("flat", "the edges are not joined", 3),
        ("cylinder", "the top and bottom edges are not joined", 3),
        ("in-place", "in place", 3),
        ("six-gives-birth", UNKNOWN, 6),
        ("skips-first-blanks", r#"scanf("%d\n")"#, 1),
        ("reads-marks", r#"scanf(" %c")"#, 2),
        ("leaves-line-end", "the line end after k is left unread", 1),
        ("negative-modulo", "C's `%`", 3),
        ("count-in-a-byte", UNKNOWN, 1),
    ]);
}

#[test]
fn mistakes_in_gangsters() {
    #[rustfmt::skip]
    assert_found("gangsters", &[
        ("mover-wins", "whoever parks the box wins", 2),
        ("no-empty-line", "an empty line is missing", 0),
        ("one-digit-rows", UNKNOWN, 8),
        ("cars-never-stuck", UNKNOWN, 1),
        ("stuck-cars-come-first", "who parks the box loses", 5),
        ("always-slides-a-car", "a car slides after the box is parked", 2),
    ]);
}

/// On some of the cases, each of these prints just what a usual mistake would.
#[test]
fn a_mistake_that_only_resembles_a_usual_one_is_not_named() {
    assert_found(
        "tron",
        &[
            ("right-is-left", UNKNOWN, 1),
            ("second-swapped", UNKNOWN, 1),
        ],
    );
    assert_found("life", &[("no-corners", UNKNOWN, 3)]);
}

#[test]
fn several_mistakes_are_told_apart() {
    let report = json(&mut check_student(
        "tron",
        "--json",
        "crlf prompt swapped void-main",
    ));
    let [crlf, prompt, swapped] = causes(&report)[..] else {
        panic!("{report}")
    };
    assert!(crlf.contains("CRLF") && prompt.contains("prompt") && swapped.contains("swapped"));

    let report = json(&mut check_student(
        "life",
        "--json",
        "strips six-gives-birth",
    ));
    assert_eq!(causes(&report), ["trailing spaces are stripped", UNKNOWN]);
}

#[test]
fn the_report_shows_the_input_both_boards_and_the_place() {
    let reports = [
        ("tron", "narrow"),
        ("tron", "no-draw crlf"),
        ("life", "one-too-many"),
        ("gangsters", "mover-wins"),
    ]
    .map(|(game, mistakes)| run(&mut check_student(game, "", mistakes)).1)
    .map(|report| without_cost(&report).to_owned());
    insta::assert_snapshot!(reports.join("\n\n"));
}
