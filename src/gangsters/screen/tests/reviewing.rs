//! The review.

use insta::assert_snapshot;

use super::{RECORDS, RED_WINS, hot_seat, studying};
use crate::gangsters::engine::{self, Value};
use crate::gangsters::rules::tests::sketch;
use crate::gangsters::rules::{Position, Side};
use crate::gangsters::screen::practice::Practice;
use crate::shell::{Page, TestDriver};
use crate::versus::BySide;

/// Red's first turn loses, and green's reply gives the game back.
const TWO_BLUNDERS: &str = "c2-b2,c1-e3\nb2-c1";

#[test]
fn the_review_finds_the_losing_turn_and_play_goes_on_from_it() {
    let mut driver = hot_seat(TWO_BLUNDERS);
    driver
        .press("r")
        .wait_for("Your mistake")
        .press("esc")
        .sees("Decided at turn 2");
    driver
        .press("left")
        .wait_for("Better: the box")
        .press("m b");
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
        .press("r")
        .wait_for("Your mistake")
        .press("esc home")
        .wait_for("shut in")
        .sees("space pause");
    let before = driver.screen();
    driver
        .advance(5000)
        .sees("What follows: 2 of 2")
        .lacks("framed");
    assert!(driver.advance(5000).is_still());
    let above_footer = |screen: &str| screen.trim_end().rsplit_once('\n').unwrap().0.to_owned();
    assert_eq!(above_footer(&driver.screen()), above_footer(&before));
}

/// Red's first turn lets green shut the box in.
fn lost_by_red() -> TestDriver {
    let start = Position::classic();
    let after = start.after(start.parse_turn("c2-b2,c1-e3").unwrap());
    let answer = engine::prove(&after, 1, &|| false).best.unwrap();
    hot_seat(&format!("c2-b2,c1-e3\n{answer}"))
}

#[test]
fn the_loser_tries_the_turn_again_before_the_review_frames_the_car() {
    let mut driver = lost_by_red();
    driver.press("r").wait_for("Your mistake").lacks("Better");
    driver
        .press("a right e")
        .wait_for("That loses")
        .press("enter");
    driver
        .press("d left left w")
        .wait_for("Solved")
        .press("enter");
    driver.wait_for("shut in").sees("framed car");
    assert_snapshot!("framed", driver.screen());
}

#[test]
fn a_mistake_comes_back_among_the_puzzles_until_it_is_solved_without_help() {
    let mut driver = lost_by_red();
    driver.press("r").wait_for("Your mistake");
    let puzzles = |session: &mut _| Page::new(Practice::puzzles(session));
    let mut driver = driver.restart(puzzles);
    driver
        .sees("Your mistake")
        .press("h")
        .wait_for("follow the hint");
    driver.press("enter enter").wait_for("Solved");
    let mut driver = driver.restart(puzzles);
    driver
        .sees("Puzzle 37 of 37")
        .press("d left left w")
        .wait_for("Solved");
    driver.restart(puzzles).sees("Puzzle 1 of 36");
}

#[test]
fn the_review_and_the_analysis_repeat_exactly() {
    for (record, keys, end) in [(RED_WINS, "r", "No turn decided it"), ("", "v", "W11")] {
        let screen = || studying(record).press(keys).wait_for(end).screen();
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
    let mut driver = studying(&start.to_string());
    // The legend and the footer have the word too, but never between two cells.
    driver.press("v").wait_for("  draw  ");
    let values = engine::analyse(&start, 200, &|| false, &mut |_| {}).turns;
    let (turn, _) = values.iter().find(|turn| turn.1 == Value::Draw).unwrap();
    hot_seat(&format!("{start}{turn}"))
        .press("r")
        .wait_for(" draws");
}
