//! What all the commands have in common.

use std::io::{Read, Write};
use std::process::{Command, Output, Stdio};

use crate::support::{TROJKA, trojka};

/// A short batch run of each game.
const BATCHES: [(&str, &str); 3] = [("tron", ".\n"), ("gangsters", ".\n"), ("life", "1\n*\n")];

fn errors(output: &Output) -> String {
    String::from_utf8_lossy(&output.stderr).into_owned()
}

fn batch_into(game: &str, input: &str, sink: impl Into<Stdio>) -> Output {
    let mut command = Command::new(TROJKA);
    command
        .args([game, "--batch"])
        .stdin(Stdio::piped())
        .stdout(sink)
        .stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    // It may have ended before it read anything.
    let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
    child.wait_with_output().unwrap()
}

#[test]
fn without_a_terminal_the_error_points_to_batch() {
    for arguments in ["", "tron", "gangsters", "life"] {
        let output = trojka(arguments).output().unwrap();
        assert_eq!(output.status.code(), Some(1));
        assert!(
            output.stdout.is_empty() && errors(&output).contains("--batch"),
            "{output:?}"
        );
    }
}

#[test]
fn batch_may_stand_before_the_game_but_not_alone() {
    for (game, input) in BATCHES {
        let after = trojka(&format!("{game} --batch"))
            .write_stdin(input)
            .unwrap();
        trojka(&format!("--batch {game}"))
            .write_stdin(input)
            .assert()
            .success()
            .stdout(after.stdout);
    }
    trojka("--batch").assert().code(2);
    trojka("--batch man").assert().code(2);
}

#[test]
fn batch_output_does_not_depend_on_the_settings() {
    let home = tempfile::tempdir().unwrap();
    std::fs::write(home.path().join("settings.toml"), "not even TOML").unwrap();
    for (game, input) in BATCHES {
        let plain = batch_into(game, input, Stdio::piped());
        let mut command = trojka(&format!("{game} --batch --ascii --theme light"));
        command
            .env("TROJKA_HOME", home.path())
            .write_stdin(input)
            .assert()
            .success()
            .stdout(plain.stdout);
    }
}

#[test]
fn a_closed_pipe_is_a_quiet_success() {
    for (game, input) in BATCHES {
        let (_, writer) = std::io::pipe().unwrap();
        let output = batch_into(game, input, writer);
        assert!(
            output.status.success() && !errors(&output).contains("pipe"),
            "{output:?}"
        );
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    for (game, input) in BATCHES {
        let output = batch_into(game, input, std::fs::File::create("/dev/full").unwrap());
        assert_eq!(output.status.code(), Some(1));
        assert!(
            errors(&output).contains("cannot write the output"),
            "{output:?}"
        );
    }
}

#[test]
fn what_follows_a_game_is_left_unread() {
    for game in ["tron", "gangsters"] {
        let (mut reader, mut writer) = std::io::pipe().unwrap();
        writer.write_all(b".\nthe rest").unwrap();
        let output = Command::new(TROJKA)
            .args([game, "--batch"])
            .stdin(reader.try_clone().unwrap())
            .output();
        assert!(output.unwrap().status.success());
        drop(writer);
        let mut rest = String::new();
        reader.read_to_string(&mut rest).unwrap();
        assert_eq!(rest, "the rest");
    }
}

#[test]
fn completions_and_the_manual_know_the_games_flags() {
    for arguments in [
        "completions bash",
        "completions zsh",
        "completions fish",
        "man",
    ] {
        let text = String::from_utf8(trojka(arguments).unwrap().stdout).unwrap();
        for flag in ["arena", "board", "generations"] {
            assert!(text.contains(flag), "no {flag} in {arguments}");
        }
    }
}

#[test]
fn flags_may_stand_before_a_subcommand() {
    for (before, after) in [
        ("gangsters --board 4x4 solve", "gangsters solve --board 4x4"),
        (
            "--ascii life --size=9x9 --generations 4 run glider",
            "life run glider --size 9x9 --generations 4",
        ),
    ] {
        let first_line = |arguments| {
            let output = trojka(arguments)
                .assert()
                .success()
                .get_output()
                .stdout
                .clone();
            String::from_utf8(output)
                .unwrap()
                .lines()
                .next()
                .unwrap()
                .to_owned()
        };
        assert_eq!(first_line(before), first_line(after));
    }
}

#[test]
fn after_a_flag_a_file_named_like_a_subcommand_is_that_file() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("match"), ".\n").unwrap();
    trojka("tron --batch match")
        .current_dir(&folder)
        .assert()
        .success();
}

#[test]
fn a_usage_error_spells_out_control_characters() {
    for arguments in [
        "\x1b[2J",
        "tron --p1 \x1b]0;x\x07",
        "life --\x1b[2J",
        "--theme \u{9b}2J",
    ] {
        let refusal = trojka(arguments)
            .env("CLICOLOR_FORCE", "1")
            .assert()
            .code(2);
        let text = String::from_utf8_lossy(&refusal.get_output().stderr).into_owned();
        assert!(text.contains("\\u{"), "{text:?}");
        assert!(
            !text.contains("\x1b[2J") && !text.contains(['\x07', '\u{9b}']),
            "{text:?}"
        );
    }
}
