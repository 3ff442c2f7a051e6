use crate::life::{Notation, Pattern};

const RLE: &str = "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!";
const DRAWN: &str = ".O.\n..O\nOOO";

/// The cells of the pattern in `post`, and its warnings.
#[track_caller]
fn found(post: &str) -> (String, Vec<String>) {
    let pattern: Pattern = post
        .parse()
        .unwrap_or_else(|error| panic!("{post}: {error}"));
    let mut cells: Vec<u8> = Vec::new();
    let board = pattern.place(None, None).unwrap();
    board.write(Notation::Cells, &mut cells).unwrap();
    let warnings = pattern.warnings().iter().map(ToString::to_string);
    (
        String::from_utf8(cells).unwrap().trim_end().to_owned(),
        warnings.collect(),
    )
}

#[test]
fn a_pattern_is_found_in_any_prose_and_any_wrapping() {
    let prose = [
        "**My ship**",
        "* Period 4:",
        "c/4:",
        "飞船",
        "Wow! It costs $5, I think.",
        "1. Found in 1969 by R. K. Guy",
        "Use `gfind` or see https://example.org/a?x=1&y=2",
        "Found with:\n```\nsearch --width 3\n```\nResult:",
        "Its code is xq4_153.",
        "Let x = 3 here, and y = 4.",
        "x = the width",
        "Hmm\n\n...\n\nSo:",
        "Thanks!",
        "Bob",
        "OK",
        "P46",
    ];
    let patterns = [
        RLE,
        "#N Glider\nbo$2bo$3o!",
        DRAWN,
        " *\n  *\n***",
        "#Life 1.06\n1 0\n2 1\n0 2\n1 2\n2 2",
        "[M2] (golly 4.0)\n.*$..*$***$\n4 0 0 0 1",
    ];
    for (words, pattern) in prose
        .iter()
        .flat_map(|words| patterns.map(|pattern| (words, pattern)))
    {
        let quoted = pattern.replace('\n', "\n> ");
        for wrapped in [
            pattern.to_owned(),
            format!("\n{pattern}\n"),
            format!("```rle\n{pattern}\n```"),
            format!("[CODE]{pattern}[/CODE]"),
            format!("> ~~~\n> {quoted}\n> ~~~"),
        ] {
            let post = format!("{words}\n{wrapped}\n{words}\n");
            assert_eq!(found(&post), (DRAWN.to_owned(), vec![]), "{post}");
        }
    }
}

#[test]
fn rle_may_stand_in_a_sentence() {
    for post in [
        "Try bo$2bo$3o! and see.",
        "Try `bo$2bo$3o!`, please.",
        "It is x = 3, y = 3, rule = B3/S23 bo$2bo$3o! as you know.",
    ] {
        assert_eq!(found(post), (DRAWN.to_owned(), vec![]), "{post}");
    }
}

#[test]
fn a_code_or_a_link_opens_with_its_rule() {
    for post in [
        "xs4_33",
        "It left an xs4_33.",
        "<https://catagolue.hatsya.com/object/xs4_33/b3s23>",
    ] {
        assert_eq!(found(post), ("OO\nOO".to_owned(), vec![]), "{post}");
    }
    let link: Pattern = "https://catagolue.hatsya.com/object/xq5_27/b3s2-i34q?a=1"
        .parse()
        .unwrap();
    assert_eq!(link.rule(), "tlife".parse().ok());
}

#[test]
fn a_second_pattern_and_a_missing_end_are_warned_of() {
    let another =
        |line: usize| format!("line {line}: another pattern begins here; only one is read");
    let unended = |line: usize| {
        format!("line {line}: the pattern ends without `!`, so its last row may be cut short")
    };
    let open = RLE.trim_end_matches('!');
    for (post, warnings) in [
        (format!("{RLE}\n{RLE}"), vec![another(3)]),
        (format!("{DRAWN}\nbo$2bo$3o!"), vec![another(4)]),
        (format!("{RLE}\nOr:\n```\n3o!\n```"), vec![another(5)]),
        (format!("OO\nOO\n\nbecomes\n\n{RLE}"), vec![another(1)]),
        (format!("{DRAWN}\nAnd then:\nOO\nOO"), vec![another(5)]),
        (
            format!("Title here\n{open}\n\nThanks a lot"),
            vec![unended(3)],
        ),
        (format!("{open}\n{RLE}"), vec![unended(2), another(3)]),
    ] {
        assert_eq!(found(&post), (DRAWN.to_owned(), warnings), "{post}");
    }
    assert_eq!(found("xs4_33\nxp2_7").1, [another(2)]);
    let long = format!(
        "{RLE}\n{}{RLE}",
        format!("{}\n", " ".repeat(1023)).repeat(4096)
    );
    assert_eq!(found(&long).1, [another(4099)]);
}

#[test]
fn a_damaged_line_is_never_taken_for_prose() {
    for (post, place) in [
        ("Look:\n.O.\n.q.\nOOO", "line 3, column 2"),
        ("Look:\n.q.\n..O\nOOO", "line 2, column 2"),
        ("A..\n..O\nOOO", "line 1, column 1"),
        ("Look:\n.O.\n..O\nOO0", "line 4, column 3"),
        (".O.\nwhat is this\nOOO", "line 2, column 1"),
        ("x = 3, y = 1\n2o\nwhat is this\no!", "line 3, column 1"),
        ("rule = B36/S23\nbo$2bo$3o!", "line 1, column 1"),
        ("See [code]3o$q!", "line 1, column 14"),
    ] {
        let error = post.parse::<Pattern>().unwrap_err().to_string();
        assert!(error.starts_with(place), "{post}: {error}");
    }
}
