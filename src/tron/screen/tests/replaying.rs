//! Replays, and taking them over.

use super::*;

/// Player 1 rides north into the frame, and could have turned at the last step.
const INTO_THE_WALL: &str = "l\n\n\n\n";

/// A replay, once it has come to rest at the losing step.
fn at_the_losing_step(mut driver: TestDriver) -> TestDriver {
    driver
        .wait_for("▼")
        .advance(2000)
        .sees("lost the round here");
    assert!(driver.is_still());
    driver
}

#[test]
fn it_opens_at_the_losing_step_and_is_taken_over_there() {
    let mut driver = at_the_losing_step(replay_of(INTO_THE_WALL));
    assert_snapshot!(driver.screen());
    driver.press("enter").sees("Ride as player 1, against hard");
    driver
        .press("down down enter")
        .sees("Practice")
        .press("d down")
        .advance(START_MS);
    assert_eq!(saved_record(&mut driver), "l \n  \n  \npl\n");
}

#[test]
fn it_goes_both_ways_and_counts_territory() {
    let mut driver = at_the_losing_step(replay_of(INTO_THE_WALL));
    driver
        .press("home")
        .sees("Player 1 48 cells")
        .lacks("lost the round");
    driver
        .press("space")
        .advance(STEP_MS)
        .sees("Step 1 of 4")
        .sees("input \"l \"")
        .sees("space pause");
    driver
        .press("right right left")
        .advance(9000)
        .sees("Step 2 of 4");
    driver
        .press("+ + space")
        .advance(2 * 125)
        .sees("Player 1 hit a wall");
    assert!(driver.is_still());
    driver.click(13, 22).sees("Step 0 of 4");
}

#[test]
fn a_narrow_header_drops_the_counts_and_keeps_the_names() {
    let riders =
        BySide([Level::Medium, Level::Expert]).map(|level| Participant::of(Seat::Computer(level)));
    let mut driver = TestDriver::new(|session| (RECORDS.open)("\n", riders, session).unwrap());
    driver
        .press("home")
        .sees("48 cells Computer (expert)")
        .resize(60, 18);
    driver
        .sees("Computer (medium)")
        .sees("Computer (expert)")
        .lacks("48")
        .lacks("ls");
}

#[test]
fn a_draw_is_played_from_its_start() {
    replay_of("\n\n\n\n")
        .sees("Step 0 of 4")
        .advance(STEP_MS)
        .sees("Step 1 of 4");
}

#[test]
fn a_round_just_played_shows_no_batch_input_and_offers_the_same_people() {
    let mut driver = classic_match();
    driver.press("w").advance(4000).press("r");
    let mut driver = at_the_losing_step(driver);
    driver
        .lacks("input")
        .press("enter enter")
        .sees("Player 1 is not ready (wasd)")
        .sees("Player 2 is not ready")
        .lacks("a   s   d");
}

#[test]
fn the_rival_is_whoever_rode_in_the_other_seat() {
    let mut driver = set_up(LaunchOptions {
        seats: Some([Level::Hard, Level::Easy].map(Seat::Computer)),
        record: INTO_THE_WALL.parse().ok(),
        ..LaunchOptions::default()
    });
    driver
        .press("enter")
        .sees("player 1, against easy")
        .sees("player 2, against hard");
    driver.press("enter").sees("Computer (easy)");
}
