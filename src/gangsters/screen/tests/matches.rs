//! Matches of several games, and their terms: the clock and the hints.

use super::{KEYS_OF_A_WIN, RECORDS, history, players, playing, setting_up};
use crate::gangsters::catalog::boards;
use crate::gangsters::formats::save::SavedGame;
use crate::gangsters::rules::Game;
use crate::shell::TestDriver;
use crate::shell::pages::continue_page;

/// Two friends on `classic`, after `keys` on the set-up page's row of the match's length.
fn friends(keys: &str) -> TestDriver {
    let mut driver = setting_up();
    driver
        .press("right down down down")
        .press(keys)
        .press("enter");
    driver
}

fn continued(driver: TestDriver) -> TestDriver {
    let mut driver = driver.restart(|_| continue_page::<SavedGame>());
    driver.wait_for("to move");
    driver
}

#[test]
fn a_match_outlasts_the_program_between_games_and_ends_on_its_page() {
    let mut driver = friends("");
    driver
        .sees("Game 1, first to 2")
        .press(KEYS_OF_A_WIN)
        .sees("next game");
    let mut driver = continued(driver);
    driver
        .sees("Game 2")
        .sees("Player 2 to move")
        .press(". y")
        .sees("A draw");
    driver.press("enter").sees("Game 3").press("d left left w");
    let mut driver = continued(driver);
    driver.sees("Game 3").press("a left x c").press("enter");
    insta::assert_snapshot!("result", driver.sees("Player 1 wins the match").screen());
    assert_eq!(history(&mut driver).len(), 3);
    driver
        .press("enter")
        .sees("Game 1, first to 2")
        .sees("Player 2 to move");
}

#[test]
fn an_ending_that_is_taken_back_is_not_counted_when_the_match_is_continued() {
    let mut driver = friends("");
    driver.press(KEYS_OF_A_WIN).press("u");
    let mut driver = continued(driver);
    driver.sees("Game 1").press("c").sees("next game");
    assert_eq!(history(&mut driver).len(), 1);
}

#[test]
fn a_lone_player_stays_red_and_the_computer_begins_the_rematch() {
    let mut driver = playing("", players("human", "medium"));
    driver
        .press("g y enter enter")
        .advance(600)
        .wait_for("1 ■")
        .sees("● Player 1 to move");
}

#[test]
fn a_clock_runs_from_the_second_turn_stands_while_hidden_and_loses_the_game() {
    friends("").lacks(":00");
    let mut driver = friends("down right");
    driver
        .advance(5000)
        .lacks("0:5")
        .press("d left left w")
        .advance(10_500)
        .sees("0:50")
        .sees("1:00");
    driver.press("?").advance(30_000).press("esc").sees("0:50");
    let mut driver = continued(driver);
    driver
        .sees("0:50")
        .advance(49_000)
        .sees("0:01")
        .advance(1000);
    driver
        .sees("Player 2 ran out of time")
        .sees("Player 1 wins")
        .lacks("undo");
    assert!(driver.is_still());
    let mut records = std::fs::read_dir(driver.home().join("history/gangsters")).unwrap();
    let record = std::fs::read_to_string(records.next().unwrap().unwrap().path()).unwrap();
    assert!(record.ends_with("# green runs out of time\n"), "{record}");
    driver.press("enter").sees("Game 2").lacks("0:00");
}

#[test]
fn a_discarded_game_is_not_saved_again_by_its_clock() {
    let mut driver = friends("down right");
    driver
        .press("d left left w")
        .advance(2000)
        .press("esc up enter")
        .sees("Board");
    driver.home();
    assert!(!crate::shell::drafts::any::<SavedGame>(driver.session()));
}

#[test]
fn friends_have_hints_only_if_they_turn_them_on() {
    friends("")
        .lacks("hint")
        .press("v")
        .lacks("best slide")
        .press("t v")
        .sees("best slide");
    friends("down down down right").sees("h hint");
    playing("", players("human", "easy")).sees("h hint");
}

#[test]
fn ground_is_fair_whoever_begins_unless_it_leans_or_is_solved() {
    for (name, is_fair) in [
        ("vault", true),
        ("docks", true),
        ("backstreet", false),
        ("crossroads", false),
    ] {
        let game = Game::new(boards::named(name).unwrap().start);
        assert_eq!(game.return_game().return_game(), game);
        for game in [game.return_game(), game] {
            assert_eq!((RECORDS.is_fair)(&game.to_string()), is_fair, "{name}");
            assert_eq!(boards::name_of(game.start()), name);
        }
    }
}
