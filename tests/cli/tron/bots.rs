use std::io::Read;
use std::path::Path;
use std::process::{Command, Stdio};
use std::{fs, thread};

use super::run;
use crate::support::{TROJKA, trojka};

/// Reads a board of the classic arena.
const READ_BOARD: &str = "for row in 0 1 2 3 4 5 6 7 8 9; do read -r line || exit; done";

fn against(bot: &str, options: &str) -> (i32, String, String) {
    let mut command = trojka(&format!("tron --batch --p1 hard --seed 1 {options} --p2"));
    run(command.arg(format!("exec:{bot}")), "")
}

#[test]
fn our_bot_answers_each_board_until_its_input_closes() {
    let boards = "5 5\n#####\n##1 #\n#####\n#  2#\n#####\n5 5\r\n#####\r\n# 1##\r\n#####\r\n#  2#\r\n#####\r\n";
    assert_eq!(
        run(&mut trojka("tron bot"), boards),
        (0, "2\n4\n".to_owned(), String::new())
    );
    let (status, _, error) = run(&mut trojka("tron bot --level easy"), "5 5\n#####\n");
    assert!(
        status == 1 && error.contains("line 3: the input ended"),
        "{error}"
    );
}

#[test]
fn a_bot_may_open_backwards() {
    let (_, output, error) = against(&format!("while true; do {READ_BOARD}; echo 2; done"), "");
    assert!(output.contains("2222#\n") && output.ends_with("Wygral pierwszy\n"));
    assert_eq!(error, "");
}

#[test]
fn a_bare_digit_is_an_answer() {
    let play = |answer| against(&format!("while true; do {READ_BOARD}; {answer}; done"), "");
    assert_eq!(play("printf 1"), play("echo 1"));
}

#[test]
fn a_bot_that_misbehaves_forfeits_with_the_reason() {
    for (bot, reason) in [
        ("echo oops >&2; exit 3", "exited with status 3: oops"),
        ("no-such-bot-anywhere", "exited with status 127"),
        ("yes 1", "flooded"),
        ("cat /dev/zero", "flooded"),
        (
            &format!("{READ_BOARD}; echo north; sleep 600"),
            "answered `north`",
        ),
        (
            &format!("{READ_BOARD}; echo 4; {READ_BOARD}; echo 2; sleep 600"),
            "turned back",
        ),
    ] {
        let (status, output, error) = against(bot, "--timeout 60000");
        assert!(
            status == 0 && output.ends_with("Wygral pierwszy\n"),
            "{bot}"
        );
        assert!(
            error.contains("player 2 forfeits") && error.contains(reason),
            "{error}"
        );
    }
    let (_, _, error) = against("sleep 600", "--timeout 1");
    assert!(error.contains("2001 ms; does it flush"), "{error}");
}

fn make_fifo(path: &Path) {
    assert!(Command::new("mkfifo").arg(path).status().unwrap().success());
}

/// The bot and its child hold a named pipe open, so reading it ends only when both are gone.
#[test]
fn no_process_of_a_bot_outlives_us_even_if_we_are_killed() {
    for (answer, is_killed) in [("echo nonsense", false), ("true", true)] {
        let folder = tempfile::tempdir().unwrap();
        let fifo = folder.path().join("alive");
        make_fifo(&fifo);
        let bot = format!(
            "exec:trap '' TERM HUP; read size; exec 3>alive; sleep 600 & {answer}; sleep 600"
        );
        let mut command = Command::new(TROJKA);
        command.args([
            "tron",
            "--batch",
            "--timeout",
            "600000",
            "--p1",
            "easy",
            "--p2",
            &bot,
        ]);
        let quiet = command
            .current_dir(&folder)
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        let mut referee = quiet.spawn().unwrap();
        let mut alive = fs::File::open(&fifo).unwrap();
        if is_killed {
            referee.kill().unwrap();
        }
        referee.wait().unwrap();
        let (gone, is_gone) = std::sync::mpsc::channel();
        thread::spawn(move || gone.send(alive.read_to_end(&mut Vec::new()).is_ok()));
        assert_eq!(
            is_gone.recv_timeout(std::time::Duration::from_secs(60)),
            Ok(true)
        );
    }
}

#[test]
fn a_match_swaps_seats_and_its_records_end_as_it_counted() {
    let folder = tempfile::tempdir().unwrap();
    let mut command = trojka(
        "tron match --p1 hard --games 4 --seed 5 --timeout 60000 --arena classic --arena random:9x9",
    );
    let bot = format!("exec:'{TROJKA}' tron bot --level easy --seed 1");
    command.args(["--p2", &bot, "--records"]).arg(folder.path());
    let (status, report, _) = run(&mut command, "");
    assert_eq!(status, 0);

    let mut tally = [0; 3];
    for (game, hard_wins) in (1..=4).zip(["Wygral pierwszy", "Wygral drugi"].repeat(2)) {
        let record = folder.path().join(format!("game-000{game}.txt"));
        let (_, output, _) = run(trojka("tron --batch").arg(record), "");
        tally[match output.lines().last().unwrap() {
            verdict if verdict == hard_wins => 0,
            "Remis" => 1,
            _ => 2,
        }] += 1;
    }
    let [wins, draws, losses] = tally;
    assert!(
        wins > losses && report.contains(&format!("wins {wins}, draws {draws}, losses {losses}")),
        "{report}"
    );
    for words in [
        "95% confidence interval",
        "p1 time a move",
        "p2 time a move",
        "random:9x9",
    ] {
        assert!(report.contains(words), "{report}");
    }
    let (status, _, error) = run(&mut command, "");
    assert!(status == 1 && error.contains("is there already"), "{error}");
}
