//! The set-up page, the editor, and files.

use std::fs;

use insta::assert_snapshot;

use super::{RED_WINS, hot_seat, setting_up};
use crate::gangsters::rules::Position;

#[test]
fn one_key_starts_a_game_on_a_good_board() {
    let mut driver = setting_up();
    assert_snapshot!("setup", driver.screen());
    driver
        .lacks("Continue")
        .press("enter")
        .sees("vault")
        .sees("Player 1 to move");
}

#[test]
fn an_open_board_takes_any_size_and_a_built_in_one_is_found_by_name() {
    let mut driver = setting_up();
    driver.press("left down left down right right right right right enter");
    driver
        .sees("open 6×12")
        .press("esc")
        .click_on("All boards")
        .wait_for("downtown");
    driver
        .write("dock")
        .press("enter enter")
        .sees("docks")
        .sees("Player 1 to move");
}

#[test]
fn two_friends_are_told_which_boards_are_even() {
    let mut driver = setting_up();
    driver
        .lacks("is even")
        .press("right")
        .sees("backstreet is")
        .press("left")
        .click_on("All boards")
        .wait_for("favours red");
    driver.write("yard").sees("wins in 11").sees("78%");
}

#[test]
fn the_editor_says_what_is_wrong_and_warns_of_a_quick_win() {
    let mut driver = setting_up();
    driver
        .press("right")
        .click_on("Edit this board")
        .wait_for("A quick forced win");
    assert_snapshot!("editor", driver.screen());
    driver
        .press("space")
        .sees("has no box")
        .press("enter")
        .sees("Editor");
    driver.press("u down space").sees("The post on c1");
    driver.press("u b").sees("The box on c1");
    driver.press("u c w up up b").wait_for("Worth playing");
    driver.press("ctrl-s enter").wait_for("Saved");

    let saved = fs::read_to_string(driver.home().join("board.txt")).unwrap();
    assert_eq!(saved.parse(), Ok(Position::open(5, 5).unwrap()));
    driver
        .press("enter enter")
        .sees("my 5×5")
        .sees("Player 1 to move");
}

#[test]
fn a_record_is_saved_and_opened_again() {
    let mut driver = hot_seat(RED_WINS);
    driver.press("ctrl-s enter").wait_for("Saved");
    let saved = fs::read_to_string(driver.home().join("game.txt")).unwrap();
    assert_eq!(saved, format!("{}{RED_WINS}\n", Position::classic()));

    let mut driver = driver.restart(super::GAME.open);
    driver
        .click_on("Open a file")
        .write("game.txt")
        .press("enter");
    driver
        .wait_for("after 3 turns")
        .press("enter")
        .sees("Player 1 wins");
}
