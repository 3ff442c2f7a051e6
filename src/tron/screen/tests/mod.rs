mod endgame;
mod keeping;
mod replaying;

use std::fs;

use insta::assert_snapshot;

use super::*;
use crate::shell::TestDriver;
use crate::shell::theme::Depth;
use crate::tron::catalog::ArenaSource;
use crate::versus::{Level, Participant};

/// The countdown, which ends with the first step.
const START_MS: u64 = 1800;
/// A step on the classic arena at the normal speed.
const STEP_MS: u64 = 320;

/// A key of each person's that turns nobody, where the riders start side by side.
const READY: &str = "d left";

fn set_up(options: LaunchOptions) -> TestDriver {
    TestDriver::new(|session| open(options, session).unwrap().pop().unwrap())
}

fn set_up_page() -> TestDriver {
    set_up(LaunchOptions::default())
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
    driver.press(READY);
    driver
}

/// Starts a classic game turn by turn.
fn turn_by_turn(seats: [Seat; 2]) -> TestDriver {
    let mut driver = TestDriver::new(|session| {
        let mut page = SetupPage::new(TronSetup::new(session), session);
        page.setup.seating.set_seats(BySide(seats));
        Page::new(page)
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
    assert_snapshot!(set_up_page().screen());
}

#[test]
fn turn_by_turn_has_no_speed_row() {
    set_up_page()
        .sees("Speed")
        .press("down down down right")
        .lacks("Speed");
}

#[test]
fn a_crash_shows_where_and_why() {
    let mut driver = on_arena("lanes");
    driver
        .press("d down")
        .advance(START_MS)
        .press("w left")
        .advance(2000);
    assert_snapshot!(driver.screen());
    assert!(driver.is_still());
}

#[test]
fn a_plain_terminal_still_tells_the_riders_apart() {
    let mut driver = replay_of("\nll\npp\n\n");
    driver.advance(1000);
    let theme = &mut driver.session().theme;
    theme.depth = Depth::None;
    theme.ascii = true;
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
    let mut driver = set_up_page();
    driver
        .press("down down down down down right enter")
        .sees(" a       d ");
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
    for verdict in [
        "wins the round",
        "wins the round",
        "Player 2 wins the match",
    ] {
        driver
            .press("enter w")
            .advance(3000)
            .sees(verdict)
            .sees("Player 1 hit a wall");
    }
    driver
        .sees("0 : 3")
        .advance(1800)
        .sees("1 draw")
        .sees("4 Player 2");
    driver
        .press("right r")
        .sees("Step 0 of 4")
        .press("esc enter");
    driver.sees("Round 1  0 : 0").sees("★1 Player 2");
}

#[test]
fn the_countdown_shows_each_person_their_keys() {
    let mut driver = classic_match();
    driver.sees(" a   s   d ").sees(" ←   ↓   → ").lacks(" or ");
    driver.advance(START_MS).lacks(" a   s   d ");
    turn_by_turn([Seat::Human, Seat::Computer(Level::Easy)]).sees(" d  or  ← ");
}

#[test]
fn only_the_first_round_waits_until_each_person_has_pressed_a_key_of_their_own() {
    let mut driver = on_arena("classic");
    driver
        .advance(9000)
        .sees("Player 1 is not ready")
        .sees("Player 2 is not ready");
    // A key that points backwards counts too.
    driver
        .press("a a space enter")
        .advance(9000)
        .sees("Player 1 ✓ is ready")
        .sees("Player 2 is not ready");
    assert!(driver.is_still());
    driver.press("left").advance(START_MS).sees("step 1");
    driver
        .advance(2000)
        .press("enter")
        .advance(START_MS)
        .sees("Round 2")
        .sees("step 1");
}

#[test]
fn a_draw_is_not_asked_for_in_real_time() {
    classic_match()
        .advance(START_MS)
        .press("space .")
        .lacks("draw");
}

#[test]
fn a_paused_round_is_steered_step_by_step() {
    let mut driver = classic_match();
    driver
        .advance(START_MS)
        .sees("space pause")
        .lacks("enter step");
    driver.press("space").sees("space resume  enter step");
    driver.press("s w enter enter").advance(9000).sees("Paused");
    assert_eq!(saved_record(&mut driver), "  \nl \n  \n");
}

#[test]
fn beating_a_level_offers_the_next() {
    let mut driver = TestDriver::new(|_| {
        let record = "#######\n#1 ##2#\n#######\n#######\n#######";
        let settings = PlaySettings {
            arena: ArenaSource::Fixed(record.parse().unwrap()),
            first_to: 1,
            ..PlaySettings::default()
        };
        let easy = Participant::of(Seat::Computer(Level::Easy));
        Page::new(Play::new(
            settings,
            BySide([Participant::person("Ann"), easy]),
        ))
    });
    driver
        .press("d")
        .advance(9000)
        .sees("Ann wins the match")
        .press("n");
    driver.sees("Computer (medium)").sees("Round 1");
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
    north.press("w").sees("Player 1 ✓ has picked");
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
fn one_person_steers_with_either_set_of_keys_against_the_computer() {
    let mut driver = turn_by_turn([Seat::Computer(Level::Hard), Seat::Human]);
    for key in ["w", "up", "w", "up"] {
        driver.wait_for("(hard) ✓ has picked").press(key);
    }
    driver
        .sees("Player 1 hit a wall")
        .sees("Computer (hard) wins the round");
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
        .press("d")
        .advance(START_MS)
        .wait_for(r"Your bot forfeits: it answered `\u{1b}[2J`");
    assert_eq!(saved_record(&mut driver), " !\n");
}

#[test]
fn the_picker_takes_a_size_or_a_file_and_keeps_offering_the_users_own() {
    const CELL: &str = "#####\n#   #\n#1 2#\n#   #\n#####\n";
    let mut driver = set_up_page();
    let home = driver.home().to_owned();
    fs::create_dir(home.join("arenas")).unwrap();
    for (name, text) in [
        ("bad.txt", "#####\n#1 x#\n"),
        ("cell.txt", CELL),
        ("arenas/mine.txt", CELL),
    ] {
        fs::write(home.join(name), text).unwrap();
    }
    let pick = |driver: &mut TestDriver, name: &str| {
        driver
            .click_on("Arena")
            .wait_for("Another size")
            .write(name)
            .press("enter");
    };
    pick(&mut driver, "Another");
    driver.write("9x4").press("enter").sees("9x4 · 9×4");
    pick(&mut driver, "From a file");
    driver
        .write("bad.txt")
        .press("enter")
        .wait_for("line 2, column 4")
        .press("esc");
    pick(&mut driver, "From a file");
    driver
        .write("cell.txt")
        .press("enter")
        .wait_for("cell · 3×3");

    let mut driver = driver.restart(GAME.open);
    for name in ["cell", "mine"] {
        pick(&mut driver, name);
        driver.sees(&format!("{name} · 3×3"));
    }
    driver
        .click_on("Replay a record")
        .write("cell.txt")
        .press("enter")
        .wait_for("Step 0 of 0");
}

#[test]
fn every_built_in_arena_is_neon_and_grows_with_the_terminal() {
    for arena in crate::tron::catalog::BUILT_IN {
        let mut driver = on_arena(arena.name);
        driver.press(READY);
        for (width, height) in [(80, 24), (120, 36), (200, 50)] {
            let screen = driver.resize(width, height).screen();
            let rows = screen.lines().filter(|row| row.contains('▀')).count();
            assert!(4 * rows >= 3 * usize::from(height - 4), "{screen}");
        }
    }
}

#[test]
fn fit_fills_the_terminal() {
    let mut driver = set_up_page();
    driver
        .press("down down right right up")
        .resize(200, 50)
        .press("enter");
    assert!(saved_record(&mut driver).starts_with("100 46\n"));
}

#[test]
fn every_size_of_arena_is_drawn_in_every_size_of_terminal() {
    for arena in ["3x3", "23x23", "250x3", "3x250", "250x250"] {
        let mut driver = on_arena(arena);
        driver.press("w up").advance(START_MS + 700);
        for (width, height) in [(60, 18), (81, 25), (200, 50), (300, 140)] {
            driver.resize(width, height).sees("Player 2");
        }
    }
}

#[test]
fn the_keys_leave_a_row_free_beside_a_rider_who_starts_near_the_frame() {
    let mut driver = on_arena("cross");
    driver.session().theme.ascii = true;
    assert_snapshot!(driver.resize(80, 24).screen());
}
