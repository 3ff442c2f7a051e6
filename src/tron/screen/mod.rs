//! Tron on screen: a set-up page, a match, and replays.

mod board;
mod files;
mod pictures;
mod play;
mod replay;
mod rider;
mod setup;
mod steering;
mod story;
mod terms;
#[cfg(test)]
mod tests;

use color_eyre::Result;

use super::Game;
use super::catalog::ArenaChoice;
use crate::shell::pages::SetupPage;
use crate::shell::{self, Page, Session};
use crate::versus::{Limits, Seat};
use replay::Replay;
use setup::{Choices, Place};

pub(crate) static GAME: shell::Game = shell::Game {
    id: "tron",
    name: "Tron",
    tagline: "Light cycles for two",
    about: "Your trail is a wall. Box in a friend or the computer, and ride on alone.",
    color: |theme| theme.cyan,
    rules: include_str!("../../../assets/tron/rules.md"),
    illustrate: pictures::illustrate,
    preview: |rng| Box::new(pictures::Demo::under_way(rng)),
    open: |session| Page::new(SetupPage::new(Choices::new(), session)),
    entries: |_| Vec::new(),
    key_tables: || {
        use play::keys::{FINAL, RESULT, RIDING};
        vec![
            RIDING.table(),
            RESULT.table(),
            FINAL.table(),
            replay::KEYS.table(),
        ]
    },
};

/// What the command line asks for. Whatever it leaves out is as it was last time.
#[derive(Default)]
pub(super) struct Wishes {
    pub(super) seats: Option<[Seat; 2]>,
    pub(super) arena: Option<ArenaChoice>,
    pub(super) record: Option<Game>,
    pub(super) limits: Limits,
}

/// The set-up page, and over it the replay if there is a record.
pub(super) fn open(wishes: Wishes, session: &mut Session) -> Result<Vec<Page>> {
    let mut page = SetupPage::new(Choices::new(), session);
    page.setup.terms.limits = wishes.limits;
    if let Some(seats) = wishes.seats {
        page.setup.seat(seats);
    }
    if let Some(arena) = &wishes.arena {
        page.setup.add(Place::load(arena)?);
    }
    let replay = wishes
        .record
        .map(|game| Replay::of_record(game, page.setup.terms.clone()));
    Ok([Page::new(page)]
        .into_iter()
        .chain(replay.map(Page::new))
        .collect())
}
