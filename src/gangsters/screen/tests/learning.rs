//! The lesson and the puzzles.

use insta::assert_snapshot;

use crate::gangsters::screen::practice::Practice;
use crate::shell::{Page, Session, TestDriver};

fn puzzles(session: &mut Session) -> Page {
    Page::new(Practice::puzzles(session))
}

#[test]
fn the_lesson_is_passed_by_doing_what_it_says_and_ends_in_a_game() {
    let mut driver = TestDriver::new(super::lesson_page);
    assert_snapshot!("lesson", driver.screen());
    for keys in [
        "a w",
        "z",
        "a right right w",
        "w w",
        "a right right right q",
        "d left left w",
    ] {
        driver.press(keys).wait_for("Solved").press("enter");
    }
    driver.sees("Computer (easy)").sees("Player 1 to move");
}

#[test]
fn a_miss_is_shown_and_can_be_tried_again() {
    let mut driver = TestDriver::new(super::lesson_page);
    driver
        .press("n n a e")
        .wait_for("try again")
        .sees("Green wins");
    driver.press("enter").sees("Red to move");
}

#[test]
fn a_puzzle_of_several_turns_is_solved_and_remembered() {
    let mut driver = TestDriver::new(puzzles);
    driver
        .press("o")
        .write("9.")
        .press("enter")
        .sees("Puzzle 9 of 36")
        .sees("Win in 2");
    driver
        .press("h")
        .wait_for("follow the hint")
        .press("enter enter");
    driver
        .wait_for("Now win with")
        .press("h")
        .wait_for("follow the hint");
    driver.press("enter").wait_for("Solved").home();

    let mut driver = driver.restart(puzzles);
    driver
        .sees("Puzzle 1 of 36, 1 solved")
        .press("o")
        .sees("✓ with help");
}

#[test]
fn a_hint_keeps_a_right_first_slide_and_takes_back_a_wrong_one() {
    let mut driver = TestDriver::new(super::lesson_page);
    driver
        .press("n n n d h")
        .wait_for("follow the hint")
        .sees("› 1. Slide");
    driver
        .press("w h")
        .wait_for("follow the hint")
        .sees("› 2. Slide");
    driver.press("enter").wait_for("Solved");
}

#[test]
fn a_new_puzzle_is_made_on_request_and_can_be_solved() {
    let mut driver = TestDriver::new(puzzles);
    driver.press("g").wait_for("Puzzle 37").sees("Win in 1");
    driver.press("h").wait_for("follow the hint");
    driver
        .press("enter enter")
        .wait_for("Solved")
        .sees("make another");
}

#[test]
fn the_lesson_opens_at_the_step_that_it_was_left_at() {
    let mut driver = TestDriver::new(super::lesson_page);
    driver.press("a w").wait_for("Solved");
    let mut driver = driver.restart(super::lesson_page);
    driver.sees("Step 2 of 6").press("n n");
    driver.restart(super::lesson_page).sees("Step 4 of 6");
}
