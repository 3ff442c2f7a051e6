//! What matches and tournaments share in every game.

use std::fs;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;

use serde_json::{Value, json};

use super::run;
use crate::support::{TROJKA, trojka};

/// Runs in `folder`, with the binary in `$TROJKA` for the bots.
fn contest(folder: &Path, arguments: &str, bots: &[&str]) -> assert_cmd::Command {
    let mut command = trojka(arguments);
    command.args(bots).args(["--timeout", "60000", "--json"]);
    command.env("TROJKA", TROJKA).current_dir(folder);
    command
}

fn report(command: &mut assert_cmd::Command) -> Value {
    let (status, report, errors) = run(command, "");
    assert_eq!(status, 0, "{errors}");
    serde_json::from_str(&report).unwrap()
}

/// The records' names and texts, in order.
fn records(folder: &Path) -> Vec<(String, String)> {
    let mut records: Vec<(String, String)> = Vec::new();
    for entry in fs::read_dir(folder).unwrap() {
        let name = entry.unwrap().file_name().into_string().unwrap();
        if name.starts_with("game-") {
            let text = fs::read_to_string(folder.join(&name)).unwrap();
            records.push((name, text));
        }
    }
    records.sort();
    records
}

/// Answers each board of the classic arena with this digit.
fn riding(digit: u8) -> String {
    format!(
        "exec:while read -r size; do for row in 1 2 3 4 5 6 7 8 9; do read -r line; done; echo {digit}; done"
    )
}

#[test]
fn a_game_that_is_played_again_does_not_narrow_the_interval() {
    let folder = tempfile::tempdir().unwrap();
    let play = |games: u32| {
        let arguments = format!("tron match --arena classic --games {games}");
        report(&mut contest(
            folder.path(),
            &arguments,
            &["--p1", &riding(1), "--p2", &riding(2)],
        ))
    };
    let many = play(12);
    assert!(many["games"] == 12 && many["distinct_games"] == 2, "{many}");
    assert_eq!(many["interval"], play(2)["interval"]);
}

#[test]
fn a_bot_that_cannot_be_started_gets_no_score() {
    let folder = tempfile::tempdir().unwrap();
    for game in ["tron", "gangsters"] {
        for (p1, p2, words) in [
            (
                "easy",
                "exec:./no-such-bot",
                "--p2 exec:./no-such-bot could not be started",
            ),
            ("exec:exit 2", "exec:exit 3", "neither bot made a move"),
        ] {
            let mut command = contest(
                folder.path(),
                &format!("{game} match"),
                &["--p1", p1, "--p2", p2],
            );
            let (status, report, error) = run(&mut command, "");
            assert!(
                status == 2 && report.is_empty() && error.contains(words),
                "{error}"
            );
        }
    }
}

#[test]
fn a_forfeits_record_says_why_and_replays() {
    let folder = tempfile::tempdir().unwrap();
    let arguments = "tron match --p1 easy --games 1 --records .";
    report(&mut contest(
        folder.path(),
        arguments,
        &["--p2", "exec:read -r size; echo north"],
    ));
    let (_, record) = &records(folder.path())[0];
    let comments = "# player 2 forfeits: its bot answered `north`; expected 1, 2, 3 or 4\n\
                    # the bot's last answer: `north`\n";
    assert!(record.ends_with(comments), "{record}");
    let (status, replay, _) = run(
        trojka("tron --batch game-0001.txt").current_dir(&folder),
        "",
    );
    assert!(status == 0 && replay.ends_with("Wygral pierwszy\n"));
}

/// The bot presses Ctrl-C itself, as it is started for the fourth game.
#[test]
fn an_interrupted_match_reports_and_then_goes_on_as_if_it_had_not_been() {
    let folder = tempfile::tempdir().unwrap();
    let bot = "exec:echo >> starts; if [ $(wc -l < starts) -eq 4 ]; then kill -INT $PPID; sleep 600; fi; \
               exec \"$TROJKA\" tron bot --level easy --seed 1";
    let play = |flags: &str| {
        let arguments = format!("tron match --p1 medium --games 6 {flags}");
        contest(folder.path(), &arguments, &["--p2", bot])
    };
    let first = play("--records cut").output().unwrap();
    assert_eq!(first.status.signal(), Some(2));
    let first: Value = serde_json::from_slice(&first.stdout).unwrap();
    assert_eq!(first["games"], 3);

    let (status, _, error) = run(&mut play("--records cut --arena classic"), "");
    assert!(
        status == 1 && error.contains("other players or flags"),
        "{error}"
    );
    let resumed = report(&mut play("--records cut"));
    assert_eq!(fs::read(folder.path().join("starts")).unwrap().len(), 7);

    let whole = report(&mut play(&format!(
        "--records whole --seed {}",
        first["seed"]
    )));
    assert_eq!(
        records(&folder.path().join("cut")),
        records(&folder.path().join("whole"))
    );
    for key in ["games", "distinct_games", "wins", "losses", "seed"] {
        assert_eq!(resumed[key], whole[key], "{key}");
    }
    assert_eq!(resumed["p2"]["moves"], whole["p2"]["moves"]);
}

/// The sample's last line is cut short, as a kill may leave it.
#[test]
fn a_journal_of_version_1_is_continued() {
    let folder = tempfile::tempdir().unwrap();
    let sample = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples/match-1");
    for entry in fs::read_dir(sample).unwrap() {
        let entry = entry.unwrap();
        fs::copy(entry.path(), folder.path().join(entry.file_name())).unwrap();
    }
    let arguments = "tron match --p1 hard --p2 easy --arena classic --games 4 --records .";
    let (status, report, errors) = run(&mut contest(folder.path(), arguments, &[]), "");
    assert!(
        status == 0 && errors.contains("from the 2 of 4 games"),
        "{errors}"
    );
    assert!(
        report.contains(r#""games":4"#) && report.contains(r#""seed":7"#),
        "{report}"
    );
}

#[test]
fn a_tournament_varies_its_openings_and_broken_entrants_score_nothing() {
    for (game, start) in [("tron", "--arena classic"), ("gangsters", "--board 6x6")] {
        let folder = tempfile::tempdir().unwrap();
        let arguments = format!("{game} tournament {start} --games 4 --seed 1 --records .");
        let entrants = [
            "exec:./missing",
            "easy",
            "mute=exec:A=1 exit 3",
            "other=easy",
        ];
        let report = report(&mut contest(folder.path(), &arguments, &entrants));
        let standings = report["standings"].as_array().unwrap();
        let column =
            |key: &str| -> Vec<Value> { standings.iter().map(|line| line[key].clone()).collect() };
        assert_eq!(column("games"), [12; 4]);
        assert_eq!(column("name")[2..], ["exec:./missing", "mute"]);
        let points = column("points")
            .into_iter()
            .map(|points| points.as_f64().unwrap());
        assert_eq!(json!(points.sum::<f64>()), 20.0, "{report}");
        assert_eq!(standings[2]["against"], json!([0.0, 0.0, null, 0.0]));

        // Between the broken entrants, a record has only the opening.
        let records = records(folder.path());
        let openings = |seats: &str| -> Vec<Vec<&str>> {
            let games = records.iter().filter(|(name, _)| name.ends_with(seats));
            let moves =
                games.map(|(_, text)| text.lines().filter(|line| !line.starts_with('#')).collect());
            moves.collect()
        };
        let one_way = openings("-exec___missing-mute.txt");
        assert_eq!(one_way, openings("-mute-exec___missing.txt"));
        assert!(
            one_way.len() == 2 && one_way[0] != one_way[1],
            "{one_way:?}"
        );
    }
}

#[test]
fn a_tournament_needs_two_entrants_with_different_names() {
    for entrants in ["easy", "easy easy", "=easy hard", "a=human hard"] {
        trojka(&format!("tron tournament {entrants}"))
            .assert()
            .code(2);
    }
}
