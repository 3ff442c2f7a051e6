//! Names, the running score, rematches and results.

use super::{KEYS_OF_A_WIN, history, hot_seat, players, playing, setting_up};
use crate::gangsters::formats::save::SavedGame;
use crate::shell::pages::continue_page;

const BEFORE_THE_WIN: &str = "c2-e2,c1-c3\ne2-b2,a4-a3";

/// The wins shown beside a name.
fn wins(screen: &str, name: &str) -> char {
    let line = screen.lines().find(|line| line.contains(name)).unwrap();
    line.chars().last().unwrap()
}

#[test]
fn a_rematch_keeps_the_colours_and_the_score_and_the_other_begins() {
    let mut driver = hot_seat("");
    driver
        .press(KEYS_OF_A_WIN)
        .press("enter")
        .sees("Player 1 wins the match");
    driver
        .press("enter")
        .sees("■ Player 2 to move")
        .lacks("Get the box");
    assert_eq!(wins(&driver.screen(), "● Player 1"), '1');
    // The same win, seen from the other end of the board.
    driver
        .press("a right right x d right w q")
        .sees("Player 2 wins");
    assert_eq!(wins(&driver.screen(), "■ Player 2"), '1');
    assert_eq!(history(&mut driver).len(), 2);
}

#[test]
fn an_undo_past_the_end_keeps_the_result_until_another_replaces_it() {
    let mut driver = hot_seat("");
    let first = history(driver.press(KEYS_OF_A_WIN));
    assert_eq!(history(driver.press("u")), first);
    assert_eq!(wins(&driver.screen(), "● Player 1"), '1');
    assert_eq!(history(driver.press("y").sees("Player 1 wins")), first);

    let second = history(driver.press("u g y"));
    assert_eq!(wins(&driver.screen(), "● Player 1"), '0');
    assert_eq!(wins(&driver.screen(), "■ Player 2"), '1');
    assert!(second.len() == 1 && second != first, "{second:?}");
    let records = std::fs::read_dir(driver.home().join("history/gangsters"));
    assert_eq!(records.unwrap().count(), 1);
}

#[test]
fn a_game_that_is_undone_and_ended_in_a_later_run_has_one_result() {
    let mut driver = hot_seat("");
    let first = history(driver.press(KEYS_OF_A_WIN).press("u"));
    let mut driver = driver.restart(|_| continue_page::<SavedGame>());
    assert_eq!(history(driver.wait_for("Player 1 to move")), first);
    let second = history(driver.press("g y"));
    assert!(second.len() == 1 && second != first, "{second:?}");
}

#[test]
fn playing_on_from_a_review_is_an_unscored_variation() {
    let mut driver = hot_seat("");
    let result = history(driver.press(KEYS_OF_A_WIN));
    driver.press("r end enter").sees("not scored");
    driver.press("g y").sees("Player 2 wins");
    assert_eq!(wins(&driver.screen(), "● Player 1"), '1');
    assert_eq!(wins(&driver.screen(), "■ Player 2"), '0');
    driver.press("enter").sees("Player 1 to move").sees("a4-a3");
    driver
        .press("c esc")
        .sees("Player 1 wins")
        .lacks("not scored");
    assert_eq!(history(&mut driver), result);
}

#[test]
fn a_variation_is_continued_as_one_beside_the_unfinished_game_that_it_left() {
    let mut driver = hot_seat("");
    driver.press("d left left w a left x r home enter d left left w");
    let mut driver = driver.restart(|_| continue_page::<SavedGame>());
    driver.wait_for("a variation").write("variation");
    driver.press("enter").sees("not scored").press("g y");
    assert!(!driver.home().join("history").exists());
    let mut driver = driver.restart(|_| continue_page::<SavedGame>());
    driver.wait_for("e2-b2,a4-a3").lacks("not scored");
}

#[test]
fn beating_a_level_offers_the_next_and_a_hint_marks_the_win() {
    let mut driver = playing(BEFORE_THE_WIN, players("human", "easy"));
    driver
        .press("c")
        .lacks("with help")
        .sees("play medium next");
    driver.press("n").sees("Computer (medium)").lacks("c2-e2");

    let mut driver = playing(BEFORE_THE_WIN, players("human", "easy"));
    driver
        .press("h")
        .wait_for("Hint")
        .press("enter")
        .sees("Won with help");
    assert!(history(&mut driver)[0].contains("helped"));
}

#[test]
fn names_typed_on_the_set_up_page_are_played_under_and_saved() {
    let mut driver = setting_up();
    driver
        .press("right down")
        .write("Ann")
        .press("enter down")
        .write("Owl");
    driver
        .press("enter enter")
        .sees("Ann to move")
        .press("d left left w");
    let mut driver = driver.restart(super::GAME.open);
    driver.press("down").write("Bob").press("enter");
    let mut driver = driver.restart(|_| continue_page::<SavedGame>());
    driver.wait_for("Owl to move").sees("Ann").lacks("Bob");
}

#[test]
fn friends_can_turn_the_marks_off() {
    for (keys, has_marks) in [("", true), ("down down down down down right", false)] {
        let mut driver = setting_up();
        driver
            .press("right")
            .press(keys)
            .press("enter a right w")
            .advance(1000);
        assert_eq!(
            driver.sees("Player 2 to").screen().contains("loses"),
            has_marks
        );
    }
}
