//! Drives every screen with random keys, mouse events, pastes and resizes.

use std::collections::BTreeSet;

use clap::ValueEnum;
use crossterm::event::{MouseButton, MouseEventKind};
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::{front_page, key_tables};
use crate::rng::{self, Rng};
use crate::shell::TestDriver;
use crate::shell::keys::AnyKeyTable;
use crate::shell::theme::Depth;

const EVENTS_A_VISIT: usize = 150;
const LEAST_VISITS: u64 = 40;
/// The run goes on past the least number of visits until it has met every screen.
const MOST_VISITS: u64 = 200;

/// Keys that lead from the menu to where a visit starts. `wait` lets five seconds pass, and
/// `ride` lets time pass until the screen has other keys.
const ROUTES: [&str; 15] = [
    "",
    "enter enter",
    "down",
    "down enter enter",
    "down down",
    "down down enter enter",
    "down down right enter",
    "s",
    TO_THE_LAST_CRASH,
    WIN_A_MATCH,
    "up up enter",
    "up up enter enter",
    "s up enter",
    PARTY,
    PARTY_TO_ITS_END,
];
const TO_THE_LAST_CRASH: &str =
    "enter down down right up enter w left ride enter w ride enter w ride";
const PARTY: &str = "down down down enter a enter b enter c enter enter";
const PARTY_TO_ITS_END: &str =
    "down down down enter a enter b enter c enter down left enter enter g y enter e y";
const WIN_A_MATCH: &str =
    "enter down down right up enter w left wait enter w wait enter w wait wait";

const PASTES: [&str; 6] = [
    "",
    "12",
    "bo$2bo$3o!",
    "x = 99999999999, y = 1\no!",
    "\x1b[2J\u{9b}\r\n\t\0",
    "漢字e\u{301}😀",
];
const SIZES: [(u16, u16); 8] = [
    (1, 1),
    (2, 40),
    (44, 15),
    (60, 18),
    (80, 24),
    (80, 24),
    (81, 25),
    (200, 50),
];
const MOUSE: [MouseEventKind; 9] = [
    MouseEventKind::Down(MouseButton::Left),
    MouseEventKind::Down(MouseButton::Left),
    MouseEventKind::Drag(MouseButton::Left),
    MouseEventKind::Up(MouseButton::Left),
    MouseEventKind::Down(MouseButton::Right),
    MouseEventKind::Drag(MouseButton::Right),
    MouseEventKind::Moved,
    MouseEventKind::ScrollUp,
    MouseEventKind::ScrollDown,
];

fn pick<T: Copy>(rng: &mut Rng, among: &[T]) -> T {
    *among.choose(rng).unwrap()
}

fn do_anything(driver: &mut TestDriver, table: &AnyKeyTable, rng: &mut Rng) {
    let size = driver.session().terminal;
    let keys = driver.session().settings.keymap.resolve(table).concat();
    match rng.random_range(0..100) {
        0..2 => {
            let (width, height) = pick(rng, &SIZES);
            driver.resize(width, height)
        }
        2 => driver.resize(rng.random_range(1..130), rng.random_range(1..45)),
        3..5 => driver.paste(pick(rng, &PASTES)),
        5..8 => driver.press("esc"),
        8 => driver.press("f1"),
        9..17 => driver.advance(pick(rng, &[1, 20, 300, 2000])),
        // In a file dialog only what keeps to the test's own folder: no `..` is ever accepted.
        _ if table.name == "files" => driver.press(pick(
            rng,
            &["a enter", "b enter", "down", "pagedown", "backspace", "esc"],
        )),
        17..30 => driver.mouse(
            pick(rng, &MOUSE),
            rng.random_range(0..=size.width),
            rng.random_range(0..=size.height),
        ),
        30..36 => driver.write(&rng.random_range('0'..='z').to_string()),
        36..44 => driver.press("enter"),
        _ => driver.press(
            &keys
                .choose(rng)
                .map(ToString::to_string)
                .unwrap_or_default(),
        ),
    };
}

fn ride(driver: &mut TestDriver) -> &mut TestDriver {
    let keys = |driver: &TestDriver| driver.table().map(|table| table.name);
    let before = keys(driver);
    for _ in 0..100 {
        if keys(driver.advance(100)) != before {
            break;
        }
    }
    driver
}

fn follow(driver: &mut TestDriver, route: &str) {
    for key in route.split_whitespace() {
        match key {
            "wait" => driver.advance(5000),
            "ride" => ride(driver),
            key => driver.press(key),
        };
    }
}

#[test]
fn no_input_upsets_any_screen() {
    let mut unseen: BTreeSet<&str> = key_tables().iter().map(|table| table.name).collect();
    let known = unseen.clone();
    let mut seed = 0;
    while seed < LEAST_VISITS || !unseen.is_empty() {
        assert!(seed < MOST_VISITS, "never reached: {unseen:?}");
        seed += 1;
        let rng = &mut rng::seeded(seed);
        let mut driver = TestDriver::new(|session| {
            session.theme.depth = pick(rng, Depth::value_variants());
            session.theme.ascii = rng.random();
            session.theme.less_motion = rng.random_ratio(1, 4);
            front_page(session).unwrap()
        });
        let route = ROUTES[seed as usize % ROUTES.len()];
        if route.starts_with("up") {
            follow(&mut driver, WIN_A_MATCH);
            driver = driver.restart(|session| front_page(session).unwrap());
        }
        follow(&mut driver, route);
        // Some screens come only at the end of a game, so every other visit lets time pass.
        let is_patient = seed % 2 == 0;
        for _ in 0..EVENTS_A_VISIT {
            let Some(table) = driver.table() else {
                driver.press("enter").resize(80, 24);
                if driver.table().is_none() {
                    driver.press("esc");
                }
                continue;
            };
            assert!(
                known.contains(table.name) || table.name == "loading",
                "no game lists the table {}",
                table.name
            );
            unseen.remove(table.name);
            if is_patient && rng.random_ratio(1, 3) {
                driver.advance(5000);
            } else {
                do_anything(&mut driver, &table, rng);
            }
            let screen = driver.screen();
            assert!(
                !screen.contains(|c: char| c.is_control() && c != '\n'),
                "{screen:?}"
            );
            assert!(
                !driver.session().theme.ascii || screen.is_ascii(),
                "{screen}"
            );
        }
    }
}
