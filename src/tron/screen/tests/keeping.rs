//! Matches that outlast their screen.

use crossterm::event::Event as Input;
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::*;
use crate::shell::drafts;
use crate::shell::pages::continue_page;
use crate::versus::history;

const MATCH_2: &str = include_str!("../../../../tests/samples/tron/match-2.toml");

fn resume(_: &mut Session) -> Page {
    continue_page::<SavedMatch>()
}

#[test]
fn a_round_turn_by_turn_is_kept_at_every_step() {
    let mut driver = turn_by_turn([Seat::Human; 2]);
    let mut driver = driver.press("w left w left").after_a_kill(resume);
    driver.wait_for("Round 1").sees("to pick");
    assert_eq!(saved_record(&mut driver), "l \n  \n");
}

#[test]
fn a_match_is_continued_between_rounds_and_its_page_has_every_round() {
    let mut driver = classic_match();
    driver
        .press("+")
        .advance(4000)
        .press("enter w")
        .advance(3000);
    let mut driver = driver.sees("Round 2  0 : 1").after_a_kill(resume);
    driver
        .wait_for("Round 2  0 : 1")
        .sees("Player 1 hit a wall");
    driver
        .press("enter w")
        .advance(START_MS)
        .sees("step 1 · fast");
    driver.advance(2000).press("enter w").advance(6000);
    driver
        .sees("wins the match")
        .sees("1 draw")
        .sees("4 Player 2");
    assert!((GAME.entries)(driver.session()).is_empty());
    assert_eq!(history::loader(driver.session())().results.len(), 4);
}

#[test]
fn a_ride_in_real_time_goes_on_from_its_last_step_after_a_countdown() {
    let mut driver = classic_match();
    driver.press("w").advance(START_MS + STEP_MS);
    let mut driver = driver.restart(resume);
    driver
        .wait_for("Round 1")
        .press("w left")
        .advance(START_MS - 1);
    assert_eq!(saved_record(&mut driver), "l \n  \n");
}

#[test]
fn a_continued_match_still_gets_a_new_random_arena_each_round() {
    let mut driver = on_arena("random:20x12");
    let first = saved_record(driver.press(READY).advance(30_000));
    let mut driver = driver.restart(resume);
    // Every test's run begins with the same seed.
    driver.session().rng = crate::rng::seeded(2);
    driver.wait_for("Round 1").press("enter");
    fs::remove_file(driver.home().join("tron-round.txt")).unwrap();
    let [first, second] =
        [first, saved_record(&mut driver)].map(|text| text.parse::<Game>().unwrap());
    assert_ne!(first.arena(), second.arena());
    assert_eq!(second.arena().width(), 20);
}

#[test]
fn by_default_a_match_begins_on_classic_and_moves_on_even_if_it_is_continued() {
    let mut driver = set_up_page();
    driver
        .press("enter w left")
        .sees("classic · first to 3")
        .advance(4000);
    let mut driver = driver.restart(resume);
    driver
        .wait_for("Round 1")
        .press("enter")
        .sees(" · first to 3")
        .lacks("classic")
        .lacks("tour");
    driver.advance(30_000);
    let results = history::loader(driver.session())().results;
    let mut places: Vec<&str> = results.iter().map(|result| result.place.as_str()).collect();
    places.retain(|&place| place != "classic");
    assert!(
        results.len() == 2 && places.len() == 1 && places != ["tour"],
        "{places:?}"
    );
}

#[test]
fn leaving_keeps_the_match_unless_it_is_discarded() {
    let mut driver = set_up_page();
    driver
        .press("enter")
        .press(READY)
        .advance(START_MS)
        .press("esc down enter");
    let mut driver = driver.sees("Start").after_a_kill(resume);
    assert_eq!((GAME.entries)(driver.session()).len(), 1);
    driver.wait_for("Round 1").press("esc up enter");
    assert!((GAME.entries)(driver.session()).is_empty());
}

#[test]
fn a_person_is_paused_when_the_window_loses_the_focus_and_computers_are_not() {
    let mut driver = classic_match();
    driver.advance(START_MS).input(Input::FocusLost);
    driver
        .input(Input::FocusGained)
        .advance(9000)
        .sees("Paused");

    let mut driver = set_up(LaunchOptions {
        seats: Some([Seat::Computer(Level::Easy); 2]),
        ..LaunchOptions::default()
    });
    driver
        .advance(START_MS)
        .input(Input::FocusLost)
        .lacks("Paused");
    assert!((GAME.entries)(driver.press("space").session()).is_empty());
}

#[test]
fn the_sample_draft_opens_and_is_written_the_same() {
    let saved = SavedMatch::parse(MATCH_2).unwrap();
    let seats = [Seat::Human, Seat::Computer(Level::Hard)];
    assert_eq!(saved.series.seats().0, seats);
    assert_eq!(saved.series.rounds_won().0, [1, 1]);
    assert_eq!(saved.game.steps().len(), 2);
    assert!(!saved.settings.is_turn_by_turn);
    let mut written: Vec<u8> = Vec::new();
    SavedMatch::parse(MATCH_2)
        .unwrap()
        .write(&mut written)
        .unwrap();
    assert_eq!(String::from_utf8(written).unwrap(), MATCH_2);
}

#[test]
fn a_damaged_draft_is_refused_with_its_cause() {
    for (good, bad, cause) in [
        ("version = 2", "version = 3", "another version"),
        ("first_to = 3", "first_to = 1", "match is over"),
        ("wins = [1, 0]", "wins = [1, 4294967295]", "match is over"),
        (".\n", "x\n", "round 1: line 1"),
        (".\n", "lp\n", "round 1 has no end"),
        ("pl\n", ".\n", "already ended"),
    ] {
        let error = SavedMatch::parse(&MATCH_2.replace(good, bad))
            .err()
            .unwrap();
        assert!(format!("{error:#}").contains(cause), "{error:#}");
    }
}

/// The key table in view, if it is that of the match and not of practice.
fn scored_match(driver: &TestDriver) -> Option<&'static str> {
    let header = driver.screen().lines().next()?.trim().to_owned();
    let table = driver.table()?.name;
    (header == "Match" && table.starts_with("tron")).then_some(table)
}

/// What there is to keep is read off the screen, as a person would see it.
#[test]
fn nothing_is_lost_after_any_keys_and_a_kill() {
    const KEYS: &str = "w a s d up left down right enter enter enter space . y r + g tab esc";
    /// A second of riding, at the highest speed on the classic arena.
    const MOST_UNSAVED_STEPS: usize = 8;

    let keys: Vec<&str> = KEYS.split(' ').collect();
    let mut continued_count = 0;
    for seed in 0..60 {
        let rng = &mut crate::rng::seeded(seed);
        let settings = PlaySettings {
            arena: ArenaSource::Fixed(Arena::classic()),
            is_turn_by_turn: seed % 2 == 0,
            ..PlaySettings::default()
        };
        let second = match seed % 3 {
            0 => Participant::of(Seat::Computer(Level::Easy)),
            _ => Participant::person("Bob"),
        };
        let riders = BySide([Participant::person("Ann"), second]);
        let mut driver = TestDriver::new(|_| Page::new(Play::new(settings, riders)));
        let mut ended_count = 0;
        let mut was_over = false;
        for _ in 0..rng.random_range(1..120) {
            match *keys.choose(rng).unwrap() {
                _ if rng.random_ratio(1, 3) => driver.advance(rng.random_range(0..1500)),
                "esc" if driver.screen().contains("Result") => driver.press("enter"),
                "esc" if scored_match(&driver).is_some() => continue,
                key => driver.press(key),
            };
            if let Some(table) = scored_match(&driver) {
                let is_over = table != "tron";
                ended_count += usize::from(is_over && !was_over);
                was_over = is_over;
            }
        }

        let mut next_run = driver.after_a_kill(GAME.open);
        let results = history::loader(next_run.session())().results;
        assert_eq!(results.len(), ended_count, "seed {seed}");
        while scored_match(&driver).is_none() && !driver.is_over() {
            // Practice asks before it is left.
            let is_asking = driver.screen().contains("not over yet");
            driver.press(if is_asking { "y" } else { "esc" });
        }
        if driver.is_over() || scored_match(&driver) == Some("tron-final") {
            continue;
        }
        let is_riding = !driver.is_still() && seed % 2 == 1 && !was_over;
        let screen = driver.screen();
        let ridden: Game = saved_record(&mut driver).parse().unwrap();
        let (kept, failure) = drafts::loader::<SavedMatch>(next_run.session())();
        assert!(failure.is_none() && kept.len() <= 1, "seed {seed}");
        let wins = kept.first().map(|kept| kept.work.series.rounds_won());
        let [first, second] = wins.unwrap_or_default().0;
        assert!(
            screen.contains(&format!("{first} : {second}")),
            "seed {seed}"
        );
        if !ridden.steps().is_empty() {
            let steps = kept[0].work.game.steps();
            let most_unsaved = if is_riding { MOST_UNSAVED_STEPS } else { 0 };
            assert!(ridden.steps().starts_with(steps), "seed {seed}");
            assert!(
                ridden.steps().len() - steps.len() <= most_unsaved,
                "seed {seed}"
            );
            continued_count += 1;
        }
    }
    assert!(continued_count > 20, "{continued_count}");
}
