//! After any keys and a kill, all that was played or drawn is still on offer.
//!
//! What there is to keep is read off the screen, as a person would see it.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::{GAME, players, playing, setting_up};
use crate::gangsters::catalog::boards::OwnBoard;
use crate::gangsters::formats::save::SavedGame;
use crate::gangsters::rules::{Game, Turn};
use crate::rng;
use crate::shell::pages::continue_page;
use crate::shell::{TestDriver, drafts};
use crate::versus::history;

const SLIDES: &str = "q w e a d z x c left right";
const COMMANDS: &str = "u u y r r home g . enter enter down esc";
const EDITS: &str = "up down left right space space b w a s d c u y";

fn words(text: &str) -> Vec<&str> {
    text.split(' ').collect()
}

fn turns_of(game: &Game) -> Vec<String> {
    game.turns().iter().map(Turn::to_string).collect()
}

/// The scored games of one sitting, each as its turns.
#[derive(Default)]
struct Witness {
    finished: Vec<Vec<String>>,
    /// Whether the game on the board is the last of `finished`, though it may be undone since.
    has_ended: bool,
    is_over: bool,
    turns: Vec<String>,
}

impl Witness {
    fn press(&mut self, key: &str, driver: &mut TestDriver) {
        if key == "enter" && scored_game(driver) == Some("gangsters-over") {
            self.has_ended = false;
        }
        let before = driver.screen();
        let is_discarding = key == "enter" && before.contains("› Leave, and discard");
        if is_discarding && !before.contains("Variation") {
            self.turns.clear();
        }
        driver.press(key);
        let Some(table) = scored_game(driver) else {
            return;
        };
        let screen = driver.screen();
        let listed = screen.split_once("Turns ─").unwrap().1.split_whitespace();
        let is_turn = |word: &&str| word.as_bytes().get(2) == Some(&b'-');
        self.turns = listed.filter(is_turn).map(str::to_owned).collect();
        self.is_over = table == "gangsters-over";
        if self.is_over {
            if self.has_ended {
                self.finished.pop();
            }
            self.finished.push(self.turns.clone());
            self.has_ended = true;
        }
    }
}

/// The key table in view, if it is that of a game and not of a variation.
fn scored_game(driver: &TestDriver) -> Option<&'static str> {
    let table = driver.table()?.name;
    let is_game = matches!(table, "gangsters" | "gangsters-over");
    (is_game && !driver.screen().contains("not scored")).then_some(table)
}

#[test]
fn no_game_is_lost() {
    let mut finished_count = 0;
    let mut unfinished_count = 0;
    for seed in 0..60 {
        let rng = &mut rng::seeded(seed);
        let rival = if seed % 3 == 0 { "easy" } else { "human" };
        let mut driver = playing("", players("human", rival));
        driver.resize(80, 60).session().theme.less_motion = true;
        let mut witness = Witness::default();
        for _ in 0..rng.random_range(1..150) {
            let keys = words(if rng.random() { SLIDES } else { COMMANDS });
            let key = keys.choose(rng).unwrap();
            // Most sittings go on to their last key.
            if *key != "esc" || scored_game(&driver).is_none() || rng.random_ratio(1, 5) {
                witness.press(key, &mut driver);
            }
        }

        let mut next_run = driver.after_a_kill(GAME.open);
        let session = next_run.session();
        let results = history::loader(session)().results;
        let read = |result: &crate::versus::result::GameResult| {
            let record = result.read_record(session.store.as_ref()).unwrap();
            turns_of(&record.parse().unwrap())
        };
        let kept: Vec<Vec<String>> = results.iter().rev().map(read).collect();
        assert_eq!(kept, witness.finished, "seed {seed}");
        finished_count += kept.len();
        if !witness.is_over && !witness.turns.is_empty() {
            let (saves, _) = drafts::loader::<SavedGame>(session)();
            let mut scored = saves.iter().filter(|save| !save.work.is_variation);
            let kept = scored.next().map(|save| turns_of(&save.work.game));
            assert_eq!(kept, Some(witness.turns), "seed {seed}");
            unfinished_count += 1;
        }
    }
    assert!(
        finished_count > 30 && unfinished_count > 10,
        "{finished_count}, {unfinished_count}"
    );
}

/// The editor's board, with the cursor put in a corner.
fn drawing(driver: &mut TestDriver) -> String {
    let screen = driver.press(&"left down ".repeat(11)).screen();
    let heading = screen
        .lines()
        .find_map(|line| line.split_once(", cursor on"));
    let width = heading
        .unwrap()
        .0
        .trim_end_matches(|c| c != ' ')
        .chars()
        .count();
    let rows = screen.lines().skip(1).take(22);
    let rows: Vec<String> = rows.map(|row| format!("{row:width$.width$}")).collect();
    rows.join("\n")
}

#[test]
fn no_board_is_lost() {
    for seed in 0..12 {
        let rng = &mut rng::seeded(seed);
        let mut driver = setting_up();
        let original = drawing(driver.click_on("Edit this").wait_for("Editor"));
        for _ in 0..rng.random_range(5..40) {
            driver.press(words(EDITS).choose(rng).unwrap());
            // A board that is done can be taken to the set-up page, and edited again from there.
            if rng.random_ratio(1, 10) && !driver.press("enter").screen().contains("Editor") {
                driver.click_on("Edit this").wait_for("Editor");
            }
        }
        let mut next_run = driver.after_a_kill(|_| continue_page::<OwnBoard>());
        let drawn = drawing(&mut driver);
        if drawn != original {
            assert_eq!(drawing(next_run.wait_for("Editor")), drawn, "seed {seed}");
        }
    }
}
