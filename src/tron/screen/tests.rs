use std::fs;

use insta::assert_snapshot;

use super::*;
use crate::shell::TestDriver;
use crate::shell::theme::Depth;
use crate::versus::Level;

/// The countdown, which ends with the first step.
const START_MS: u64 = 1800;
/// A step on the classic arena at the normal speed.
const STEP_MS: u64 = 320;

fn set_up(options: LaunchOptions) -> TestDriver {
    TestDriver::new(|session| open(options, session).unwrap().pop().unwrap())
}

fn on_arena(name: &str) -> TestDriver {
    let arena = ArenaChoice::parse(name).ok();
    set_up(LaunchOptions {
        arena,
        ..LaunchOptions::default()
    })
}

fn classic_match() -> TestDriver {
    let mut driver = on_arena("classic");
    driver.press("enter");
    driver
}

/// Starts a classic game turn by turn.
fn turn_by_turn(seats: [Seat; 2]) -> TestDriver {
    let mut driver = set_up(LaunchOptions {
        seats: Some(seats),
        ..LaunchOptions::default()
    });
    driver.press("down down down right enter");
    driver
}

fn replay_of(record: &str) -> TestDriver {
    let record = Game::from_record(record).ok();
    set_up(LaunchOptions {
        record,
        ..LaunchOptions::default()
    })
}

fn saved_record(driver: &mut TestDriver) -> String {
    driver.press("ctrl-s enter").wait_for("Saved ");
    fs::read_to_string(driver.home().join("tron-round.txt")).unwrap()
}

#[test]
fn the_set_up_page_previews_the_arena() {
    assert_snapshot!(on_arena("classic").screen());
}

#[test]
fn a_crash_shows_where_and_why() {
    let mut driver = on_arena("lanes");
    driver
        .press("enter down")
        .advance(START_MS)
        .press("w left")
        .advance(2000);
    assert_snapshot!(driver.screen());
    assert!(driver.is_still());
}

#[test]
fn a_plain_terminal_still_tells_the_riders_apart() {
    let mut driver = replay_of("\nll\npp\n\n");
    let theme = &mut driver.session().theme;
    (theme.depth, theme.ascii) = (Depth::None, true);
    assert_snapshot!(driver.press("end t").screen());
}

#[test]
fn each_player_has_a_queue_of_their_own() {
    let mut driver = classic_match();
    driver
        .advance(START_MS)
        .write("W")
        .press("down right")
        .write("A");
    driver.advance(2 * STEP_MS);
    assert_eq!(saved_record(&mut driver), "  \nll\nll\n");
}

#[test]
fn pressing_backwards_does_not_kill() {
    let mut driver = classic_match();
    driver
        .press("a right")
        .advance(START_MS)
        .press("a right")
        .advance(STEP_MS);
    assert_eq!(saved_record(&mut driver), "  \n  \n");
}

#[test]
fn steering_by_left_and_right_is_the_riders_own() {
    let mut driver = on_arena("classic");
    driver
        .press("down down down down down right enter")
        .sees("turns with");
    driver
        .press("a right")
        .advance(START_MS)
        .press("a right")
        .advance(STEP_MS);
    assert_eq!(saved_record(&mut driver), "lp\nlp\n");
}

#[test]
fn a_match_is_scored_to_its_end_and_ridden_again() {
    let mut driver = classic_match();
    driver
        .advance(4000)
        .sees("The riders collided")
        .sees("0 : 0");
    for verdict in ["wins the round", "wins the round", "Orange wins the match"] {
        driver
            .press("enter w")
            .advance(4000)
            .sees(verdict)
            .sees("Cyan hit a wall");
    }
    assert_eq!(driver.session().scores()[0].wins.iter().sum::<u32>(), 1);
    driver.sees("0 : 3").press("enter").sees("Round 1  0 : 0");
}

#[test]
fn nothing_moves_while_paused_hidden_or_asked() {
    let mut driver = classic_match();
    driver
        .advance(START_MS)
        .press("space")
        .advance(9000)
        .sees("Paused");
    assert!(driver.is_still());
    driver
        .press("space")
        .resize(20, 5)
        .advance(9000)
        .resize(80, 24)
        .sees("Paused");
    driver
        .press("space esc")
        .sees("Leave the match?")
        .advance(9000)
        .press("enter")
        .sees("Paused");
    assert_eq!(saved_record(&mut driver), "  \n");
}

#[test]
fn picks_are_secret_and_a_draw_can_be_agreed() {
    let board = |driver: &TestDriver| driver.buffer().content[..80 * 22].to_vec();
    let [mut north, mut south] = [(); 2].map(|()| turn_by_turn([Seat::Human, Seat::Human]));
    north.press("w").sees("Cyan ✓ has picked");
    south.press("s");
    assert!(north.screen() == south.screen() && board(&north) == board(&south));
    north
        .press("left .")
        .sees("A draw?")
        .press("y")
        .sees("A draw was agreed");
    assert_eq!(saved_record(&mut north), "l \n.\n");
}

#[test]
fn a_round_turn_by_turn_is_kept_until_it_ends() {
    let resume = |_: &mut Session| shell::pages::continue_page::<SavedRound>();
    let mut driver = turn_by_turn([Seat::Human; 2]);
    driver.press("w left w left");
    let mut driver = driver.restart(resume);
    driver.wait_for("Round 1");
    assert_eq!(saved_record(&mut driver), "l \n  \n");
    driver.press("w left w left").sees("hit a wall");
    assert!((GAME.entries)(driver.session()).is_empty());
}

#[test]
fn the_sample_of_an_unfinished_round_opens() {
    let saved =
        SavedRound::parse(include_str!("../../../tests/samples/tron/round-1.toml")).unwrap();
    assert_eq!(
        saved.settings.seats.0,
        [Seat::Human, Seat::Computer(Level::Hard)]
    );
    assert_eq!((saved.wins.0, saved.game.steps().len()), ([2, 1], 2));
}

#[test]
fn one_person_steers_with_either_set_of_keys_against_the_computer() {
    let mut driver = turn_by_turn([Seat::Computer(Level::Hard), Seat::Human]);
    for key in ["w", "up", "w", "up"] {
        driver.wait_for("Cyan ✓ has picked").press(key);
    }
    driver.sees("Orange hit a wall").sees("Cyan wins the round");
}

#[cfg(unix)]
#[test]
fn the_tick_waits_for_a_bot_and_a_forfeit_says_why() {
    let bot = Seat::Bot("read size; printf '\\033[2J\\n'");
    let mut driver = set_up(LaunchOptions {
        seats: Some([Seat::Human, bot]),
        ..LaunchOptions::default()
    });
    driver
        .press("enter")
        .advance(START_MS)
        .wait_for(r"Orange forfeits: it answered `\u{1b}[2J`");
    assert_eq!(saved_record(&mut driver), " !\n");
}

#[test]
fn a_replay_goes_both_ways_and_shows_territory() {
    let mut driver = replay_of("l\n\n\n\n");
    driver
        .sees("Step 0 of 4")
        .advance(STEP_MS)
        .sees("Step 1 of 4");
    driver
        .press("right right left")
        .advance(9000)
        .sees("Step 2 of 4");
    driver.press("home t").sees("Cyan territory 48");
    driver
        .press("+ + space")
        .advance(4 * 125)
        .sees("Cyan hit a wall");
    assert!(driver.is_still());
    driver.click(1, 22).sees("Step 0 of 4");
}

#[test]
fn a_replay_is_taken_over_from_the_step_in_view() {
    let mut driver = replay_of("l\n\n\n\n");
    driver.press("end enter").sees("Ride as Cyan, against hard");
    driver
        .press("down down enter")
        .sees("Practice")
        .press("d down")
        .advance(START_MS);
    assert_eq!(saved_record(&mut driver), "l \n  \n  \npl\n");
}

#[test]
fn files_are_opened_from_the_set_up_page_and_a_bad_one_is_refused() {
    let mut driver = on_arena("classic");
    fs::write(driver.home().join("bad.txt"), "#####\n#1 x#\n").unwrap();
    fs::write(
        driver.home().join("cell.txt"),
        "#####\n#   #\n#1 2#\n#   #\n#####\n",
    )
    .unwrap();
    driver
        .click_on("Arena from a file")
        .write("bad.txt")
        .press("enter");
    driver.wait_for("line 2, column 4").press("esc");
    driver
        .click_on("Arena from a file")
        .write("cell.txt")
        .press("enter")
        .wait_for("cell.txt · 3×3");
    driver
        .click_on("Replay a record")
        .write("cell.txt")
        .press("enter")
        .wait_for("Step 0 of 0");
}

#[test]
fn fit_fills_the_terminal() {
    let mut driver = on_arena("fit");
    driver.resize(200, 50).press("enter");
    assert!(saved_record(&mut driver).starts_with("101 46\n"));
}

#[test]
fn every_size_of_arena_is_drawn_in_every_size_of_terminal() {
    for arena in ["3x3", "23x23", "250x3", "3x250", "250x250"] {
        let mut driver = on_arena(arena);
        driver.press("enter w").advance(START_MS + 700);
        for (width, height) in [(60, 18), (81, 25), (200, 50), (300, 140)] {
            driver.resize(width, height).sees("Orange");
        }
    }
}
