//! The screens, driven by keys and clicks.

mod learning;
mod matches;
mod nothing_is_lost;
mod playing;
mod reviewing;
mod saving;
mod series;
mod setting_up;

use std::time::Duration;

use super::*;
use crate::shell::TestDriver;

/// With these, red plays [`RED_WINS`] and green its part.
const KEYS_OF_A_WIN: &str = "d left left w a left x c";
/// Red's fastest win on the classic board, against one of green's defences.
const RED_WINS: &str = "c2-e2,c1-c3\ne2-b2,a4-a3\nb2-c1";

fn players(red: &str, green: &str) -> Players {
    let player = |name: &str| Seat::parse(name).unwrap();
    Players {
        seats: BySide([red, green]).map(player),
        think: Duration::from_secs(60),
        seed: 1,
    }
}

/// The play screen at the end of `record`.
fn playing(record: &str, players: Players) -> TestDriver {
    TestDriver::new(|session| play_page(record.parse().unwrap(), "classic", players, None, session))
}

fn hot_seat(record: &str) -> TestDriver {
    playing(record, players("human", "human"))
}

/// Two people who have turned the hints on.
fn studying(record: &str) -> TestDriver {
    let mut driver = hot_seat(record);
    driver.press("t").advance(10_000);
    driver
}

fn setting_up() -> TestDriver {
    TestDriver::new(GAME.open)
}

/// The results in the history's index that have not been taken back, as their lines.
fn history(driver: &mut TestDriver) -> Vec<String> {
    let index = std::fs::read_to_string(driver.home().join("history/index-2.jsonl")).unwrap();
    let mut results: Vec<String> = Vec::new();
    for line in index.lines().filter(|line| !line.is_empty()) {
        match line.strip_prefix(r#"{"removed":"#) {
            Some(id) => {
                let start = format!(r#"{{"id":{}"#, id.trim_end_matches('}'));
                results.retain(|result| !result.starts_with(&start));
            }
            None => results.push(line.to_owned()),
        }
    }
    results
}
