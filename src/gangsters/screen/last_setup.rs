//! What the set-up page remembers. Games that start without the page follow it too.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::gangsters::players::DEFAULT_THINK;
use crate::shell::Remembered;
use crate::versus::Seat;

/// The choices that a game last started with.
#[derive(Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct LastSetup {
    /// The name of a built-in board, or `open`.
    pub(super) board: Option<String>,
    pub(super) columns: usize,
    pub(super) rows: usize,
    pub(super) red: Seat,
    pub(super) green: Seat,
    /// Whether, between two people, a slide that ends the game says so.
    #[serde(rename = "marks")]
    pub(super) shows_marks: bool,
    /// Whether two people can ask for hints and the analysis.
    #[serde(rename = "hints")]
    pub(super) allows_hints: bool,
    #[serde(rename = "match")]
    pub(super) first_to: u32,
    /// In minutes; see [`clock_of`].
    pub(super) clock: u16,
    /// In milliseconds.
    pub(super) think: u64,
}

impl Default for LastSetup {
    fn default() -> Self {
        Self {
            board: None,
            columns: 7,
            rows: 7,
            red: Seat::Human,
            green: Seat::Human,
            shows_marks: true,
            allows_hints: false,
            first_to: 2,
            clock: 0,
            think: DEFAULT_THINK.as_millis() as u64,
        }
    }
}

impl Remembered for LastSetup {
    const PATH: &[&str] = &["gangsters-setup"];
}

/// The time that each person has for a game. No minutes are no clock.
pub(super) fn clock_of(minutes: u16) -> Option<Duration> {
    (minutes > 0).then(|| Duration::from_secs(60 * u64::from(minutes)))
}
