//! Programs with one realistic mistake each.

use super::{causes, check_student, json, run};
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
            (status, report.lines().count(), errors.as_str()),
            (0, 1, ""),
            "{report}"
        );
    }
    let (status, report, _) = run(&mut check_student("tron", "", "void-main"));
    assert!(
        status == 0 && report.contains("exited with status 6"),
        "{report}"
    );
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
        ("skips-blanks", UNKNOWN, 1),
    ]);
}

#[test]
fn mistakes_in_life() {
    #[rustfmt::skip]
    assert_found("life", &[
        ("strips", "trailing spaces are stripped", 0),
        ("one-too-many", "one board too many", 0),
        ("steps-first", "after a step", 1),
        ("last-divider", "after the last board", 0),
        ("empty-line", "an extra empty line", 0),
        ("prompt", "a prompt", 0),
        ("flat", "the edges are not joined", 3),
        ("cylinder", "the top and bottom edges are not joined", 3),
        ("in-place", "in place", 3),
        ("six-gives-birth", UNKNOWN, 6),
        ("skips-blanks", UNKNOWN, 1),
        ("count-in-a-byte", UNKNOWN, 0),
    ]);
}

#[test]
fn mistakes_in_gangsters() {
    #[rustfmt::skip]
    assert_found("gangsters", &[
        ("mover-wins", "whoever parks the box wins", 2),
        ("no-empty-line", "an empty line is missing", 0),
        ("one-digit-rows", UNKNOWN, 8),
        ("cars-never-stuck", UNKNOWN, 0),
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
    .map(|(game, mistakes)| run(&mut check_student(game, "", mistakes)).1);
    insta::assert_snapshot!(reports.join("\n\n"));
}
