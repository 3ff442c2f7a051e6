use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use serde_json::{Value, json};
use trojka::gangsters::{Game, Outcome, Position, Side};

use super::{output, run};
use crate::support::{TROJKA, trojka};

/// An engine that greets properly, and does `on_go` when it is to move.
fn engine(on_go: &str) -> String {
    format!(
        "exec:while read -r command rest; do case $command in \
         ugi) echo id name test; echo ugiok;; isready) echo readyok;; go) {on_go};; esac; done"
    )
}

#[test]
fn our_bot_greets_answers_queries_and_finds_the_win() {
    let queries = "query gameover\nquery p1turn\nquery result\n";
    let won = "position startpos moves c2-c3,c1-e3 c3-c1\n";
    let commands = format!(
        "ugi\r\nsetoption name hash value 1\nisready\nuginewgame\nposition startpos\n{queries}go depth 3\n\
         {won}{queries}go\nposition fen ggg/xkx/rrr r\n{queries}"
    );
    let answers = output("gangsters bot --seed 1", commands).replace("response ", "");
    let (identity, answers) = answers.split_once("ugiok\n").unwrap();
    assert!(identity.starts_with("id name trojka"));
    assert_eq!(
        answers.lines().collect::<Vec<_>>().join(" "),
        "readyok false true none bestmove c2-e2,c1-c3 true true p1win bestmove none true true p2win"
    );
}

#[test]
fn our_bot_keeps_to_each_kind_of_limit() {
    for limit in [
        "movetime 1",
        "nodes 500",
        "depth 0",
        "p1time 20 p2time 20 p1inc 0 p2inc 0",
    ] {
        let board = "ggggggg/......./......./...k.../......./......./rrrrrrr";
        let answer = output(
            "gangsters bot",
            format!("position fen {board} r\ngo {limit}\n"),
        );
        let turn = answer.strip_prefix("bestmove ").unwrap();
        assert!(
            Position::open(7, 7).unwrap().parse_turn(turn).is_ok(),
            "{limit}: {turn}"
        );
    }
}

#[test]
fn an_infinite_search_answers_only_when_it_is_stopped() {
    let mut command = Command::new(TROJKA);
    command
        .args(["gangsters", "bot"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped());
    let mut bot = command.spawn().unwrap();
    let mut input = bot.stdin.take().unwrap();
    let mut lines = BufReader::new(bot.stdout.take().unwrap()).lines();
    for (request, start) in [
        ("go infinite\nisready", "readyok"),
        ("query p1turn", "response"),
        ("stop", "bestmove c2-"),
    ] {
        writeln!(input, "{request}").unwrap();
        assert!(
            lines.next().unwrap().unwrap().starts_with(start),
            "{request}"
        );
    }
    writeln!(input, "quit").unwrap();
    assert!(bot.wait().unwrap().success());
}

#[test]
fn our_bot_skips_an_unknown_command_and_refuses_a_bad_position() {
    let (status, answers, errors) = run(
        "gangsters bot",
        "hello\nisready\nposition startpos moves a1-a2\ngo\n",
    );
    assert_eq!((status, answers.as_str()), (1, "readyok\n"));
    assert!(
        errors.contains("line 1: `hello`") && errors.contains("line 3: move 1, `a1-a2`"),
        "{errors}"
    );
}

#[test]
fn a_bot_that_misbehaves_forfeits_with_the_reason() {
    for (bot, timeout, reason) in [
        (
            engine("echo bestmove north"),
            60_000,
            "answered `north`: found `north`",
        ),
        (
            engine("echo bestmove c2-d2,a1-b2"),
            60_000,
            "c2-d2 is not a whole slide",
        ),
        (engine("echo bestmove"), 60_000, "without a move"),
        (
            engine("echo info; echo oops >&2; exit 3"),
            60_000,
            "exited with status 3: oops",
        ),
        (engine("yes info"), 60_000, "flooded"),
        (
            "exec:sleep 600".to_owned(),
            1,
            "no answer in 2001 ms; expected `ugiok`; does it flush its output?",
        ),
    ] {
        let mut command = trojka(&format!(
            "gangsters --batch --board classic --timeout {timeout} --red"
        ));
        let ran = command.arg(&bot).unwrap();
        let errors = String::from_utf8(ran.stderr).unwrap();
        assert!(ran.stdout.ends_with(b"Wygral zielony\n"), "{bot}");
        assert!(
            errors.contains("red forfeits") && errors.contains(reason),
            "{errors}"
        );
    }
}

#[test]
fn a_match_between_bots_is_counted_as_its_records_end() {
    let folder = tempfile::tempdir().unwrap();
    let mut command = trojka(
        "gangsters match --games 4 --board classic --board 5x5 --timeout 60000 --json --records .",
    );
    let ours = format!("exec:'{TROJKA}' gangsters bot --level medium");
    command
        .args(["--p1", &ours, "--p2", &engine("echo bestmove a1-a2")])
        .current_dir(&folder);
    let report: Value = serde_json::from_slice(&command.unwrap().stdout).unwrap();
    assert_eq!(
        report["boards"][1],
        json!({"name": "5x5", "wins": 2, "draws": 0, "losses": 0})
    );
    assert!(
        report["wins"] == 4 && report["score"] == 1.0 && report["p1"]["moves"] == 2,
        "{report}"
    );
    let forfeits = report["p2"]["forfeits"].as_array().unwrap().iter();
    assert_eq!(
        forfeits
            .map(|forfeit| forfeit["count"].as_u64().unwrap())
            .sum::<u64>(),
        4
    );
    for (number, loser, verdict) in [(1, Side::Green, "czerwony\n"), (4, Side::Red, "zielony\n")] {
        let path = folder.path().join(format!("game-000{number}.txt"));
        let record = std::fs::read_to_string(path).unwrap();
        let reason = format!("# {loser} forfeits: its bot answered `a1-a2`: a turn slides the box");
        assert!(record.contains(&reason) && record.ends_with("answer: `bestmove a1-a2`\n"));
        assert!(output("gangsters --batch", record.as_str()).ends_with(verdict));
        assert_eq!(
            record.parse::<Game>().unwrap().outcome(),
            Some(Outcome::Resigned(loser))
        );
    }
}

#[test]
fn a_bot_is_ready_again_before_its_first_turn() {
    let folder = tempfile::tempdir().unwrap();
    let bot = engine("echo bestmove").replace("do case", "do echo $command >> heard; case");
    let mut command = trojka("gangsters --batch --board classic --timeout 60000 --red");
    command.arg(bot).current_dir(&folder).assert().success();
    let heard = std::fs::read_to_string(folder.path().join("heard")).unwrap();
    assert!(
        heard.starts_with("ugi\nisready\nuginewgame\nisready\nposition\ngo\n"),
        "{heard}"
    );
}

#[test]
fn the_default_match_reaches_every_board_from_each_side() {
    let report = output("gangsters match --p1 easy --p2 easy --seed 1 --json", "");
    let report: Value = serde_json::from_str(&report).unwrap();
    let games = |board: &Value| -> u64 {
        let counts = ["wins", "draws", "losses"].map(|key| board[key].as_u64().unwrap());
        counts.iter().sum()
    };
    let games: Vec<u64> = report["boards"]
        .as_array()
        .unwrap()
        .iter()
        .map(games)
        .collect();
    assert_eq!(games, [2; 12]);
}
