use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Command, Stdio};

use super::run;
use crate::support::{TROJKA, trojka};

const START: &str = "\
################
#              #
#              #
#              #
#   1      2   #
#              #
#              #
#              #
################
";
const CELL: &str = "#####\n#   #\n#1 2#\n#   #\n#####\n";

fn sample(name: &str) -> String {
    format!("{}/tests/samples/tron/{name}", env!("CARGO_MANIFEST_DIR"))
}

#[test]
fn boards_follow_each_other_and_the_last_step_prints_none() {
    let after = |row| START.replace("   1      2   ", row);
    let boards = [
        START,
        &after("   11    22   "),
        &after("   111  222   "),
        &after("   11112222   "),
    ];
    for arguments in ["tron --batch", "--batch tron", "tron - --batch"] {
        let expected = (0, boards.concat() + "Remis\n", String::new());
        assert_eq!(
            run(&mut trojka(arguments), "  \n \n\n\nnever read"),
            expected
        );
    }
}

#[test]
fn encodings_line_ends_and_capitals_read_alike() {
    let plain = run(&mut trojka("tron --batch"), " p\n\n\n\n");
    assert!(plain.1.ends_with("#\nWygral pierwszy\n"));
    let utf16: Vec<u8> = "\u{feff} p\r\n\r\n\r\n  "
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    for input in [
        &b" P\r\r\r\r"[..],
        "\u{feff}\u{a0}p \n\n\n\n".as_bytes(),
        &utf16,
    ] {
        assert_eq!(run(&mut trojka("tron --batch"), input), plain);
    }
}

#[test]
fn each_board_is_flushed_before_the_next_line_is_read() {
    for (arguments, opening, rows) in [(["--arena", "3x3"], "", 5), (["--", "-"], CELL, 5)] {
        let mut command = Command::new(TROJKA);
        command.args(["tron", "--batch"]).args(arguments);
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let mut input = child.stdin.take().unwrap();
        let mut output = BufReader::new(child.stdout.take().unwrap());
        for line in [opening, "ll\n"] {
            input.write_all(line.as_bytes()).unwrap();
            assert_eq!(
                output.by_ref().lines().nth(rows - 1).unwrap().unwrap(),
                "#####"
            );
        }
        input.write_all(b".\n").unwrap();
        assert_eq!(output.lines().next().unwrap().unwrap(), "Remis");
        assert!(child.wait().unwrap().success());
    }
}

#[test]
fn bad_input_fails_with_its_place_and_keeps_what_was_printed() {
    let endless = "l".repeat(70_000);
    for (input, cause) in [
        ("lr\n", "line 1, column 2: found `r`"),
        ("", "the input ended"),
        (CELL, "named record"),
        (&endless, "64 KiB"),
    ] {
        let (status, output, error) = run(&mut trojka("tron --batch"), input);
        assert_eq!((status, output.as_str()), (1, START));
        assert!(
            error.contains(cause) && error.lines().count() == 1,
            "{error}"
        );
    }
}

#[test]
fn bad_usage_is_status_2() {
    for (arguments, cause) in [
        ("tron --batch --arena 251x9", "3 to 250"),
        ("tron --batch --arena fit", "WxH"),
        ("tron --batch --arena -", "standard input"),
        ("tron --batch --p1 genius", "expert"),
        ("tron - --batch --arena classic", "its own arena"),
        ("tron match --p1 human --p2 easy", "expected easy"),
        ("tron match --p1 easy --p2 easy --games 0", "--games"),
    ] {
        let (status, output, error) = run(&mut trojka(arguments), CELL);
        assert_eq!((status, output.as_str()), (2, ""), "{arguments}");
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_computers_character_is_ignored() {
    let play = |input| run(&mut trojka("tron --batch --p2 medium --seed 1"), input);
    assert!(play("l\n\n\n\n").1.ends_with("Wygral drugi\n"));
    assert_eq!(play("lx\n p\n !\n l\n"), play("l\n\n\n\n"));
}

#[test]
fn two_computers_read_nothing_and_a_seed_repeats_their_game() {
    let play = |seed| {
        run(
            trojka("tron --batch --p1 easy --p2 hard --arena random --seed").arg(seed),
            "bad",
        )
    };
    assert_eq!(play("1").0, 0);
    assert_eq!(play("1"), play("1"));
    assert_ne!(play("1"), play("2"));
}

#[test]
fn the_samples_of_each_format_still_open() {
    for (name, verdict) in [
        ("classic-record-1.txt", "Wygral drugi\n"),
        ("drawn-record-1.txt", "Wygral pierwszy\n"),
    ] {
        let (status, output, _) = run(trojka("tron --batch").arg(sample(name)), "");
        assert!(status == 0 && output.ends_with(verdict), "{name}");
    }
    let (_, output, _) = run(
        trojka("tron --batch --arena").arg(sample("arena-1.txt")),
        ".",
    );
    let drawing = std::fs::read_to_string(sample("arena-1.txt")).unwrap();
    assert_eq!(
        output,
        drawing.split_once('\n').unwrap().1.to_owned() + "Remis\n"
    );
}
