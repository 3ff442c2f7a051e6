//! Gangsters on the screen.

mod board;
mod editor;
mod hand;
mod panel;
mod pictures;
mod play;
mod practice;
mod review;
mod saves;
mod setup;
mod sitting;
mod sprites;
mod tasks;

use std::path::Path;
use std::time::Duration;

use color_eyre::eyre::{Report, Result, eyre};

use self::play::Play;
use self::practice::Practice;
use self::setup::Choices;
use super::formats::record;
use super::players::Players;
use super::rules::Game;
use crate::console::Source;
use crate::shell::pages::SetupPage;
use crate::shell::{self, MenuEntry, Page, Session};
use crate::text::Lines;

pub(crate) static GAME: shell::Game = shell::Game {
    id: "gangsters",
    name: "Gangsters",
    tagline: "Park the diamonds",
    about: "Both gangs slide the same box of diamonds, and then a car. Get the box onto your own \
            parking row. Learn it in two minutes, then meet the solver.",
    color: |theme| theme.gold,
    rules: include_str!("../../../assets/gangsters/rules.txt"),
    illustrate: pictures::illustrate,
    preview: |rng| Box::new(pictures::Exhibition::new(rng)),
    open: |session| setup_page(None, session),
    entries,
    key_tables: || {
        vec![
            play::keys::PLAYING.table(),
            play::keys::OVER.table(),
            review::KEYS.table(),
            practice::KEYS.table(),
            practice::MARKED_KEYS.table(),
            editor::KEYS.table(),
        ]
    },
};

/// `think` is the time that the command line gives the computer, if it gives one.
pub(super) fn setup_page(think: Option<Duration>, session: &mut Session) -> Page {
    let mut page = SetupPage::new(Choices::default(), session);
    let players = &mut page.setup.players;
    players.think = think.unwrap_or(players.think);
    Page::new(page)
}

pub(super) fn play_page(game: Game, title: &str, players: Players, session: &Session) -> Page {
    Page::new(Play::new(game, title, players, session))
}

fn entries(session: &Session) -> Vec<MenuEntry> {
    let resume = saves::waiting(session).next().map(|_| MenuEntry {
        label: "Continue".to_owned(),
        open: continue_newest,
    });
    let always = [
        MenuEntry {
            label: "Lesson".to_owned(),
            open: |_| Ok(Page::new(Practice::lesson())),
        },
        MenuEntry {
            label: "Puzzles".to_owned(),
            open: |session| Ok(Page::new(Practice::puzzles(session))),
        },
    ];
    resume.into_iter().chain(always).collect()
}

/// Opens the newest save that can be read, and reports the newest that cannot.
fn continue_newest(session: &mut Session) -> Result<Page> {
    let mut trouble: Option<Report> = None;
    for path in saves::waiting(session) {
        match Play::resume(&path, session) {
            Ok(play) => {
                if let Some(report) = trouble {
                    session.warn(format!("{report:#}"));
                }
                return Ok(Page::new(play));
            }
            Err(report) => trouble = trouble.or(Some(report)),
        }
    }
    Err(trouble.unwrap_or_else(|| eyre!("There is no game to continue")))
}

fn read_record(path: &Path) -> Result<Game> {
    Source::File(path.to_owned()).read(|input| record::read(&mut Lines::new(input)))
}

#[cfg(test)]
mod tests;
