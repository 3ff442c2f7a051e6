//! Rounds in which the riders are walled apart.

use super::*;
use crate::tron::Step;

/// Player 1 has more room, and both have choices.
const UNEVEN: [&str; 5] = [
    "##################",
    "#         #      #",
    "#1        #     2#",
    "#         #      #",
    "##################",
];

const EASY: Seat = Seat::Computer(Level::Easy);

/// A round just after its first step.
fn riding(rows: [&str; 5], seats: [Seat; 2], is_turn_by_turn: bool) -> TestDriver {
    let settings = PlaySettings {
        arena: ArenaSource::Fixed(rows.join("\n").parse().unwrap()),
        is_turn_by_turn,
        ..PlaySettings::default()
    };
    let riders = BySide::from_fn(|player: Player| match seats[player.index()] {
        Seat::Human => Participant::person(["Ann", "Bob"][player.index()]),
        seat => Participant::of(seat),
    });
    let mut driver = TestDriver::new(|_| Page::new(Play::new(settings, riders)));
    if is_turn_by_turn {
        driver.wait_for("✓ has picked").press("d");
    } else {
        driver.press(READY).advance(START_MS);
    }
    driver
}

/// Lets pass the time that this many steps take at a fifth of the usual time.
fn fast_forward(driver: &mut TestDriver, steps: usize) -> &mut TestDriver {
    driver.sees("fast forward");
    for _ in 0..steps {
        driver.advance(STEP_MS / 5 + 1);
    }
    driver
}

fn finished_game(driver: &mut TestDriver) -> Game {
    saved_record(driver).parse().unwrap()
}

#[test]
fn rooms_are_shown_and_the_person_with_less_may_give_up() {
    let mut driver = riding(UNEVEN, [Seat::Human; 2], false);
    driver
        .sees("24   room   14")
        .sees("g Bob gives up")
        .lacks("skip");
    driver
        .press("tab g")
        .sees("Ann wins the round")
        .sees("Bob gave up")
        .sees("1 : 0");
    assert_eq!(
        finished_game(&mut driver).steps().last(),
        Some(&Step::Forfeit(Player::Two))
    );
}

#[test]
fn nobody_can_give_up_while_the_riders_can_meet() {
    classic_match()
        .advance(START_MS)
        .press("g tab")
        .lacks("room")
        .lacks("wins");
}

#[test]
fn a_sure_win_is_skipped_to_with_real_moves() {
    for is_turn_by_turn in [false, true] {
        let mut driver = riding(UNEVEN, [Seat::Human, EASY], is_turn_by_turn);
        driver
            .wait_for("tab skip to your win")
            .press("g tab")
            .wait_for("Ann wins the round");
        let game = finished_game(&mut driver);
        assert!(
            game.crash(Player::Two).is_some() && game.steps().len() > 12,
            "{game}"
        );
    }
}

#[test]
fn a_person_who_trails_the_computer_cannot_skip() {
    let mut driver = riding(UNEVEN, [EASY, Seat::Human], false);
    driver
        .advance(100)
        .sees("g give up")
        .press("tab")
        .lacks("wins");
}

#[test]
fn computers_ride_the_rest_fast() {
    let mut driver = riding(UNEVEN, [EASY; 2], false);
    fast_forward(&mut driver, 25).sees("wins the round");
}

#[test]
fn a_person_with_one_way_left_is_steered_along_it() {
    let corridor = [
        "############",
        "#1  ###   2#",
        "### ### ####",
        "#   ### ####",
        "############",
    ];
    for is_turn_by_turn in [false, true] {
        let mut driver = riding(corridor, [Seat::Human, EASY], is_turn_by_turn);
        fast_forward(&mut driver, 12).sees("Ann wins the round");
    }
}
