//! Gangsters on the screen.

mod animation;
mod board;
mod controls;
mod drafts;
mod editor;
mod game_session;
mod grid;
mod illustrations;
mod marks;
mod panel;
mod play;
mod practice;
mod progress;
mod records;
mod review;
mod setup;
mod sprites;
mod tasks;
mod turn_list;

use std::path::Path;
use std::time::Duration;

use color_eyre::eyre::Result;

use self::play::Play;
use self::practice::Practice;
pub(crate) use self::records::RECORDS;
use self::setup::Choices;
use super::catalog::boards::OwnBoard;
use super::formats::record;
use super::formats::save::SavedGame;
use super::players::Players;
use super::rules::Game;
use crate::console::Source;
use crate::shell::pages::{SetupPage, continue_entry, continue_page};
use crate::shell::{self, Job, MenuEntry, Page, Session};
use crate::versus::{BySide, Limits, Seat, within};

pub(crate) static GAME: shell::Game = shell::Game {
    id: "gangsters",
    name: "Gangsters",
    tagline: "Park the diamonds",
    about: "Both gangs slide the same box of diamonds, and then a car. Get the box onto your own \
            parking row. Learn it in two minutes, then meet the solver.",
    color: |theme| theme.gold,
    progress: progress::in_words,
    rules: include_str!("../../../assets/gangsters/rules.txt"),
    illustrate: illustrations::illustrate,
    preview: |rng| Box::new(illustrations::Exhibition::new(rng)),
    open: |session| setup_page(Limits::default(), None, session),
    entries,
    paste: None,
    key_tables: || {
        vec![
            play::keys::PLAYING.table(),
            play::keys::OVER.table(),
            review::KEYS.table(),
            practice::keys::TRYING.table(),
            practice::keys::MARKED.table(),
            editor::KEYS.table(),
        ]
    },
};

/// `limits` and `seats` are the command line's. Only seats from there can hold a bot.
pub(super) fn setup_page(
    limits: Limits,
    seats: Option<BySide<Seat>>,
    session: &mut Session,
) -> Page {
    let mut page = SetupPage::new(Choices::new(session), session);
    page.setup.think = limits.think.unwrap_or(page.setup.think);
    page.setup.timeout = limits.timeout;
    if let Some(seats) = seats {
        page.setup.seating.set_seats(seats);
    }
    Page::new(page)
}

pub(super) fn play_page(
    game: Game,
    title: &str,
    players: Players,
    timeout: Option<Duration>,
    session: &mut Session,
) -> Page {
    Page::new(Play::seated(game, title, players, session).with_timeout(timeout))
}

fn entries(session: &Session) -> Vec<MenuEntry> {
    let entry = |label: &str, open: fn(&mut Session) -> Result<Page>| MenuEntry {
        label: label.to_owned(),
        open,
    };
    let boards = entry("Your boards", |_| Ok(continue_page::<OwnBoard>()));
    let boards = shell::drafts::any::<OwnBoard>(session).then_some(boards);
    let lesson = entry("Lesson", |_| Ok(Page::new(Practice::lesson())));
    let puzzles = entry("Puzzles", |session| {
        Ok(Page::new(Practice::puzzles(session)))
    });
    let resume = continue_entry::<SavedGame>(session).into_iter();
    resume.chain([lesson, puzzles]).chain(boards).collect()
}

/// A worker's `should_stop` for a search that starts now and may take `time`.
fn time_limit<M: Send + 'static>(job: &Job<M>, time: Duration) -> impl Fn() -> bool {
    within(time, || job.now(), || job.is_cancelled())
}

fn read_record(path: &Path) -> Result<Game> {
    Source::File(path.to_owned()).read(record::read_file)
}

#[cfg(test)]
mod tests;
