//! The play screen.

use insta::assert_snapshot;

use super::{hot_seat, players, playing, studying};
use crate::gangsters::catalog::boards;
use crate::gangsters::rules::tests::sketch;
use crate::gangsters::rules::{Position, Side};

#[test]
fn a_game_is_played_to_its_end_and_says_why_it_ended() {
    let mut driver = hot_seat("");
    assert_snapshot!("start", driver.screen());
    driver
        .press("d")
        .sees("› 2. Slide a car")
        .press("left left w");
    driver.sees("Player 2 to move").sees("c2-e2,c1-c3");
    driver.press("a left x c").advance(1000);
    assert_snapshot!("ending", driver.screen());
    assert!(driver.is_still());
}

#[test]
fn the_largest_board_fits_and_marks_a_slide_that_loses() {
    let record = format!("{}f6-f11,f1-f10", boards::named("downtown").unwrap().start);
    assert_snapshot!("largest", hot_seat(&record).screen());
    hot_seat("c2-b2,c1-e3").sees("loses");
}

#[test]
fn a_slide_is_animated_without_holding_up_the_keys() {
    let mut driver = hot_seat("");
    let before = driver.press("d").screen();
    assert_ne!(driver.advance(60).screen(), before);
    assert!(!driver.is_still());
    driver.press("left left w").sees("c2-e2,c1-c3");

    let mut calm = hot_seat("");
    calm.session().theme.less_motion = true;
    assert!(calm.press("d").is_still());
}

#[test]
fn the_arrows_alone_and_the_mouse_alone_make_turns() {
    hot_seat("")
        .press("down down enter left left enter enter")
        .sees("c2-e2,c1-c3");
    let mut driver = hot_seat("");
    driver
        .click(43, 13)
        .advance(1000)
        .click(28, 17)
        .click(25, 9)
        .sees("c2-e2,c1-c3");
}

#[test]
fn undo_and_redo_go_by_half_turns_and_whole_ones() {
    let mut driver = hot_seat("c2-e2,c1-c3");
    let whole = driver.screen();
    let half = driver.press("a").advance(1000).screen();
    driver
        .press("u")
        .sees("› 1. Slide the box")
        .sees("Player 2 to move");
    driver.press("u").sees("Player 1 to move").lacks("c2-e2");
    driver.press("y").sees("Player 2 to move");
    assert_eq!(driver.press("y").screen(), half);
    assert_eq!(
        driver.press("u").screen().lines().nth(8),
        whole.lines().nth(8)
    );
}

#[test]
fn undo_takes_back_a_turn_and_the_computers_reply() {
    let mut driver = playing("", players("human", "expert"));
    driver.press("d left left w").wait_for("2 ■");
    driver.press("u").lacks("c2-e2").sees("Player 1 to move");
    driver.press("y").sees("2 ■").sees("Player 1 to move");
}

#[test]
fn keys_answer_while_the_computer_thinks() {
    let start = boards::named("downtown").unwrap().start.to_string();
    let mut driver = playing(&start, players("expert", "human"));
    driver
        .sees("Thinking")
        .press("g y")
        .sees("Player 1 resigned");
}

#[test]
fn two_computers_play_at_a_pace_and_can_be_paused() {
    let start = boards::named("docks").unwrap().start.to_string();
    let mut driver = playing(&start, players("hard", "hard"));
    driver
        .wait_for("1 ●")
        .press("space")
        .advance(5000)
        .sees("Paused")
        .lacks("2 ■");
    driver.press("space").wait_for("2 ■");
}

#[test]
fn resigning_and_drawing_ask_first_and_can_be_undone() {
    let mut driver = hot_seat("c2-e2,c1-c3");
    driver.press("a g enter").sees("Player 2 to move");
    driver
        .press("g y")
        .sees("Player 1 wins")
        .sees("Player 2 resigned");
    driver.press("u").sees("Player 2 to move").sees("c2-e2");
    driver
        .press("o y")
        .sees("A draw")
        .press("enter")
        .lacks("c2-e2");
}

#[test]
fn the_computer_agrees_a_draw_unless_it_sees_a_win() {
    playing("", players("human", "easy"))
        .press("o y")
        .wait_for("A draw");
    playing("c2-e2,c1-c3", players("easy", "human"))
        .press("o y")
        .wait_for("declines");
}

#[test]
fn a_hint_can_be_followed_with_one_key_and_fits_a_turn_half_made() {
    let mut driver = studying("");
    driver.press("h").wait_for("Hint: c2-e2,c1-c3");
    driver.press("enter enter").sees("1 ● c2-e2,c1-c3");
    studying("").press("a h").wait_for("Hint: c2-b2,");
}

#[test]
fn the_analysis_marks_the_slides_of_both_halves() {
    let mut driver = studying("");
    driver.press("v").wait_for("W11").sees("W5");
    driver
        .press("d left left")
        .advance(1000)
        .sees("L10")
        .sees("W7");
    driver.press("v").lacks("W7");
}

#[test]
fn where_nothing_is_proved_the_analysis_estimates_and_stars_one_slide() {
    let mut driver = studying(&boards::all()[0].start.to_string());
    driver.press("v").wait_for("Proved to depth 4");
    let screen = driver.screen();
    let is_starred = |word: &&str| word.contains('★') && word.contains('%');
    assert_eq!(screen.split(' ').filter(is_starred).count(), 1, "{screen}");
    assert!(screen.matches('%').count() > 2, "{screen}");
}

#[test]
fn a_blocked_direction_says_what_blocks_it() {
    let mut driver = hot_seat("");
    driver
        .press("e")
        .sees("blocked by a")
        .sees("post.")
        .sees(" × ");
    driver
        .press("d")
        .lacks("blocked")
        .press("x")
        .sees("edge of the board");
}

#[test]
fn the_footer_says_what_a_key_does_now() {
    let mut driver = studying("");
    driver
        .sees("←→ aim")
        .lacks("enter slide")
        .press("right")
        .sees("enter slide");
    driver
        .press("enter")
        .sees("←→ car")
        .press("v")
        .sees("v hide analysis");
}

#[test]
fn instructions_stop_after_a_few_turns() {
    let start = Position::open(3, 5)
        .unwrap()
        .to_string()
        .replace("|  |K |", "|K |  |");
    let turns = ["a3-E,a1-N\n", "c3-W,c5-S\n", "a3-E,a4-S\n", "c3-W,c2-N\n"];
    hot_seat(&(start.clone() + &turns[..3].concat())).sees("Get the box");
    hot_seat(&(start + &turns.concat())).lacks("Get the box");
}

#[test]
fn only_against_easy_is_a_threat_to_park_pointed_out() {
    let start = sketch("g.gg/x.rg/x..k/..../rrr.", Side::Red).to_string();
    let mut driver = playing(&start, players("human", "easy"));
    driver
        .press("a")
        .advance(1000)
        .sees("Careful")
        .sees("on b5")
        .sees("Block");
    playing(&start, players("human", "medium"))
        .press("a")
        .lacks("Careful");
}

#[test]
fn the_help_draws_the_directions_as_a_compass() {
    let mut driver = hot_seat("");
    driver
        .press("?")
        .sees("q w e   7 8 9")
        .sees("a · d   4 · 6")
        .sees("z x c   1 2 3");
}
