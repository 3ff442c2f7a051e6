//! Gangsters on the screen.

mod animation;
mod board;
mod controls;
mod drafts;
mod editor;
mod game_session;
mod grid;
mod illustrations;
mod last_setup;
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
use rand::RngExt;

use self::play::Play;
use self::practice::{Practice, PuzzleRun};
pub(crate) use self::records::RECORDS;
use self::setup::Choices;
use super::catalog::boards::{self, OwnBoard};
use super::formats::record;
use super::formats::save::SavedGame;
use super::players::{DEFAULT_THINK, Players};
use super::rules::Game;
use crate::console::Source;
use crate::shell::pages::{SetupPage, continue_entry, continue_page};
use crate::shell::{self, Flow, Job, MenuEntry, Page, Session};
use crate::versus::{BySide, Level, Limits, Seat, within};

/// A small board, on which the learner has the better side.
const FIRST_GAME_BOARD: &str = "yard";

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
    Page::new(Play::seated(game, title, players, timeout, session))
}

fn lesson_page(session: &mut Session) -> Page {
    Page::new(Practice::lesson(first_game, session))
}

/// The game that the lesson ends in.
fn first_game(session: &mut Session) -> Flow {
    let board = boards::named(FIRST_GAME_BOARD).unwrap_or(&boards::all()[0]);
    let players = Players {
        seats: BySide([Seat::Human, Seat::Computer(Level::Easy)]),
        think: DEFAULT_THINK,
        seed: session.rng.random(),
    };
    Flow::Replace(play_page(
        Game::new(board.start),
        board.name,
        players,
        None,
        session,
    ))
}

fn entries(session: &Session) -> Vec<MenuEntry> {
    let entry = |label: &str, open: fn(&mut Session) -> Result<Page>| MenuEntry {
        label: label.to_owned(),
        open,
    };
    let boards = entry("Your boards", |_| Ok(continue_page::<OwnBoard>()));
    let boards = shell::drafts::any::<OwnBoard>(session).then_some(boards);
    let lesson = entry("Lesson", |session| Ok(lesson_page(session)));
    let puzzles = entry("Puzzles", |session| {
        Ok(Page::new(Practice::puzzles(session)))
    });
    let run = entry("Puzzle run", |session| {
        Ok(Page::new(PuzzleRun::new(session)))
    });
    let resume = continue_entry::<SavedGame>(session).into_iter();
    resume.chain([lesson, puzzles, run]).chain(boards).collect()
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
