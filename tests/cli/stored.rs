//! What a release stored opens whole. `home-1` is a home folder made by playing the first,
//! `home-2` has what the second added to it, and `home-3` was made by playing 0.2.0.

use std::fs;

use crate::support::Terminal;

const UP: &str = "\x1b[A";
const DOWN: &str = "\x1b[B";
const RIGHT: &str = "\x1b[C";

/// The menu, on Gangsters, which was played last.
fn menu() -> Terminal {
    let mut terminal = Terminal::in_sample("home-1", "");
    terminal.wait_for("Continue");
    terminal
}

#[track_caller]
fn sees_all(terminal: &mut Terminal, texts: &[&str]) {
    for text in texts {
        terminal.wait_for(text);
    }
    terminal.quit();
}

#[test]
fn the_settings_hold_and_their_file_is_left_alone() {
    let mut terminal = menu();
    sees_all(terminal.send("s"), &["color-blind", "less"]);
    let kept = fs::read_to_string(terminal.home().join("settings.toml")).unwrap();
    assert_eq!(kept, include_str!("../samples/home-1/settings.toml"));
}

#[test]
fn tron_opens_on_its_defaults_with_the_changed_key() {
    let mut terminal = menu();
    terminal.send(UP).send("\r").wait_for("first to 2");
    terminal.wait_for("classic").wait_for("fast");
    sees_all(terminal.send("\rd\x1b[D"), &["Żółw", "Owl", "f5 pause"]);
}

#[test]
fn the_other_set_up_pages_open_on_their_stored_choices() {
    sees_all(menu().send("\r"), &["Start", "classic", "medium"]);
    let life = ["Start", "23×23", "50%", "HighLife"];
    sees_all(menu().send(DOWN).send("\r"), &life);
}

#[test]
fn the_scores_are_there() {
    let scores = ["Żółw : Owl", "Żółw : Computer (medium)", "0 : 1"];
    sees_all(menu().send(&DOWN.repeat(3)).send("\r"), &scores);
}

#[test]
fn the_unfinished_game_and_the_solved_puzzle_are_there() {
    sees_all(menu().send(RIGHT).send("\r"), &["c3-a3,d4-b2", "medium"]);
    sees_all(menu().send(&RIGHT.repeat(4)).send("\r"), &["1 solved"]);
}

#[test]
fn the_life_board_is_there() {
    let board = ["Population", "142", "HighLife", "23×23"];
    sees_all(menu().send(DOWN).send(RIGHT).send("\r"), &board);
}

/// The sample binds every action of every screen, each to the keys that it then had.
#[test]
fn every_name_in_the_key_tables_is_still_known() {
    let sample = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/tests/samples/shell/every-key-1.toml"
    );
    let mut terminal = Terminal::shell(&format!("cp '{sample}' settings.toml && exec \"$TROJKA\""));
    terminal.wait_for("r rules").quit();
}

#[test]
fn the_history_is_there_without_its_deleted_games() {
    let mut terminal = Terminal::in_sample("home-2", "");
    terminal
        .wait_for("History")
        .send(&DOWN.repeat(2))
        .send("\r");
    terminal.wait_for("0 : 2").wait_for("2 : 0  Owl beat Żółw");
    terminal.wait_for("medium beat Żółw").send("\r");
    terminal.wait_for("wins the match");
    sees_all(terminal.send("\r"), &["Review", "c3-a3,d4-b2"]);
}

#[test]
fn the_draft_on_the_plane_is_there() {
    let mut terminal = Terminal::in_sample("home-2", "");
    terminal.wait_for("Continue").send(RIGHT).send("\r");
    let board = [
        "Acorn",
        "Generation         4",
        "Population        12",
        "infinite",
    ];
    sees_all(&mut terminal, &board);
}

/// The menu, on a party that is under way.
fn menu_of_the_third() -> Terminal {
    let mut terminal = Terminal::in_sample("home-3", "");
    terminal.wait_for("New party");
    terminal
}

#[test]
fn the_party_and_its_matches_are_there() {
    let table = ["Dan beat Ala, 2 : 0", "match 2 of 10", "Computer (easy)"];
    let mut terminal = menu_of_the_third();
    sees_all(terminal.send("\r"), &table);
    let memory = fs::read_to_string(terminal.home().join("memory.toml")).unwrap();
    assert_eq!(memory, include_str!("../samples/home-3/memory.toml"));

    let history = ["5 guests, not over yet", "1 : 0  Ala beat easy"];
    sees_all(menu_of_the_third().send(DOWN).send("\r"), &history);
}

#[test]
fn a_persons_progress_and_last_set_up_are_there() {
    let mut terminal = menu_of_the_third();
    terminal
        .send(&UP.repeat(2))
        .wait_for("Ala: 1 of 36 puzzles");
    terminal.send(UP).wait_for("Ala: ★··· easy beaten");
    let choices = ["Computer (easy)", "turn by turn", "first to 1"];
    sees_all(terminal.send("\r"), &choices);
}

#[test]
fn a_draft_of_each_game_is_there() {
    let drafts: [&[&str]; 3] = [
        &["Population         3", "56×46"],
        &["d4-g4,g1-g3", "first to 2"],
        &["Ala", "Computer (medium)"],
    ];
    for (rows_up, signs) in (1..).zip(drafts) {
        let mut terminal = menu_of_the_third();
        sees_all(
            terminal.send(&UP.repeat(rows_up)).send(RIGHT).send("\r"),
            signs,
        );
    }
}
