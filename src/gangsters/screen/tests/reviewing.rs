//! The review.

use insta::assert_snapshot;

use super::{RECORDS, RED_WINS, hot_seat};
use crate::gangsters::engine::{self, Value};
use crate::gangsters::rules::Side;
use crate::gangsters::rules::tests::sketch;
use crate::shell::TestDriver;
use crate::versus::BySide;

/// Red's first turn loses, and green's reply gives the game back.
const TWO_BLUNDERS: &str = "c2-b2,c1-e3\nb2-c1";

#[test]
fn the_review_finds_the_losing_turn_and_play_goes_on_from_it() {
    let mut driver = hot_seat(TWO_BLUNDERS);
    driver.press("r").wait_for("Decided at turn 2");
    driver.press("left").wait_for("c2-e2,c1-c3").press("m b");
    assert_snapshot!("review", driver.screen());
    driver
        .press("enter")
        .sees("Player 2 to move")
        .sees("c2-b2")
        .lacks("b2-c1");
}

#[test]
fn a_refutation_is_said_in_words_and_played_out() {
    let mut driver = hot_seat(TWO_BLUNDERS);
    driver
        .press("r home")
        .wait_for("shut in")
        .sees("space pause");
    let before = driver.screen();
    driver.advance(5000).sees("What follows: 2 of 2");
    assert!(driver.is_still());
    assert_eq!(driver.press("space").screen(), before);
}

#[test]
fn the_review_and_the_analysis_repeat_exactly() {
    for (record, keys, end) in [(RED_WINS, "r", "No turn decided it"), ("", "v", "W11")] {
        let screen = || hot_seat(record).press(keys).wait_for(end).screen();
        assert_eq!(screen(), screen());
    }
}

#[test]
fn a_game_from_the_history_is_reviewed_under_its_names_and_played_on() {
    let names =
        BySide(["*Ann", "easy"]).map(|typed| crate::versus::Participant::typed(typed).unwrap());
    let mut driver = TestDriver::new(|session| (RECORDS.open)(RED_WINS, names, session).unwrap());
    driver
        .wait_for("*Ann")
        .wait_for("parks")
        .sees("Turn 3: *Ann");
    driver
        .press("enter")
        .sees("*Ann to move")
        .sees("Computer (easy)");
}

#[test]
fn the_analysis_and_the_review_say_draw() {
    let start = sketch("r.ggg/.g.xk/xg.../r.rrr", Side::Green);
    let mut driver = hot_seat(&start.to_string());
    // The legend and the footer have the word too, but never between two cells.
    driver.press("v").wait_for("  draw  ");
    let values = engine::analyse(&start, 200, &|| false, &mut |_| {}).turns;
    let (turn, _) = values.iter().find(|turn| turn.1 == Value::Draw).unwrap();
    hot_seat(&format!("{start}{turn}"))
        .press("r")
        .wait_for(" draws");
}
