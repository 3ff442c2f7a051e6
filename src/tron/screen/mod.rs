//! Tron on screen: a set-up page, a match, and replays.

mod arenas;
mod board;
mod files;
mod hud;
mod illustrations;
mod play;
mod replay;
mod saved;
mod settings;
mod setup;
mod steering;
#[cfg(test)]
mod tests;

use std::io::Read;
use std::path::Path;

use color_eyre::Result;

use super::catalog::{ArenaChoice, ArenaSource};
use super::{Arena, Game, Player};
use crate::console::Source;
use crate::shell::drafts::{Draft, Location, Work};
use crate::shell::pages::{Item, SetupPage, continue_entry};
use crate::shell::{self, Page, Preview, Session};
use crate::versus::{BySide, Limits, Records, Seat, resume_match};
use arenas::ArenaOption;
use play::Play;
use replay::Replay;
use saved::SavedMatch;
use settings::PlaySettings;
use setup::TronSetup;

const MAX_DRAFT_BYTES: u64 = 16 << 20;

pub(crate) static GAME: shell::Game = shell::Game {
    id: "tron",
    name: "Tron",
    tagline: "Light cycles for two",
    about: "Your trail is a wall. Box in a friend or the computer, and ride on alone.",
    color: |theme| theme.cyan,
    progress: |session| Vec::from_iter(crate::versus::beaten_in_words(&GAME, session)),
    rules: include_str!("../../../assets/tron/rules.md"),
    illustrate: illustrations::illustrate,
    preview: |rng| Box::new(illustrations::Demo::new(rng)),
    open: |session| Page::new(SetupPage::new(TronSetup::new(session), session)),
    entries: |session| Vec::from_iter(continue_entry::<SavedMatch>(session)),
    paste: None,
    key_tables: || {
        use play::keys::{FINAL, RESULT, RIDING};
        vec![
            RIDING.table(),
            RESULT.table(),
            FINAL.table(),
            replay::keys::KEYS.table(),
        ]
    },
};

pub(crate) static RECORDS: Records = Records {
    game: &GAME,
    colors: |theme| BySide::from_fn(|player: Player| board::color(theme, player)),
    round_word: "round",
    replay_word: "replay",
    preview: |record| Ok(Box::new(illustrations::Still(record.parse()?))),
    open: |record, participants, _| {
        let replay = Replay::new(record.parse()?, PlaySettings::default(), Play::practice);

        Ok(Page::new(replay.between(participants)))
    },
    is_fair: |record| Game::from_record(record).is_ok_and(|game| game.arena().is_symmetric()),
    play: |series, session| {
        let settings = PlaySettings {
            arena: ArenaSource::Tour,
            arena_name: ArenaChoice::Tour.to_string(),
            first_to: 2,
            ..SetupPage::new(TronSetup::new(session), session)
                .setup
                .settings
        };
        Page::new(Play::of_series(settings, series))
    },
    opening: || Box::new(illustrations::Still(Game::new(Arena::classic()))),
    resume: |series, session| {
        resume_match(
            series,
            |saved: &SavedMatch| saved.series.match_id(),
            session,
        )
    },
    keys: |session| BySide::from_fn(|player| play::keys::steering_keys(player, session)),
    recognises: |path| {
        // A first line of `.` or `!` reads as a whole round, and begins some of Life's files too.
        let is_telling = |game: Game| game.steps().len() > 1 || *game.arena() != Arena::classic();
        files::read_record(path).is_ok_and(is_telling)
    },
};

impl Work for SavedMatch {
    const LOCATION: Location = Location {
        folder: "tron",
        extension: "toml",
    };

    fn game() -> &'static shell::Game {
        &GAME
    }

    fn read(path: &Path) -> Result<Self> {
        Source::File(path.to_owned())
            .read(|file| Self::parse(&std::io::read_to_string(file.take(MAX_DRAFT_BYTES))?))
    }

    fn item(&self) -> Item {
        let BySide([first, second]) = self.series.names();
        let BySide([won, lost]) = self.series.rounds_won();
        let moment = match self.game.outcome() {
            Some(_) => "Between rounds".to_owned(),
            None => format!("At step {}", self.game.steps().len()),
        };
        Item {
            name: format!("{first} – {second}"),
            tag: String::new(),
            about: format!("{moment}, with the match at {won} : {lost}."),
        }
    }

    fn preview(&self) -> Box<dyn Preview> {
        Box::new(illustrations::Still(self.game.clone()))
    }

    fn open(self, draft: Draft, _: &mut Session) -> Result<Page> {
        Ok(Page::new(Play::resume(self, draft)))
    }
}

/// What the command line asks for. Whatever it leaves out is as it was last time.
#[derive(Default)]
pub(super) struct LaunchOptions {
    pub(super) seats: Option<[Seat; 2]>,
    pub(super) arena: Option<ArenaChoice>,
    pub(super) record: Option<Game>,
    pub(super) limits: Limits,
}

/// The set-up page, and over it the replay of a record, or the match that flags ask for.
pub(super) fn open(options: LaunchOptions, session: &mut Session) -> Result<Vec<Page>> {
    let mut page = SetupPage::new(TronSetup::new(session), session);
    page.setup.settings.limits = options.limits;
    if let Some(seats) = options.seats {
        page.setup.seating.set_seats(BySide(seats));
    }
    if let Some(arena) = &options.arena {
        page.setup.add(ArenaOption::load(arena)?);
    }
    let is_match_chosen = options.seats.is_some() || options.arena.is_some();
    let top = match options.record {
        Some(game) => Some(Page::new(page.setup.replay(game))),
        None => is_match_chosen.then(|| Page::new(page.setup.play(session))),
    };
    Ok([Page::new(page)].into_iter().chain(top).collect())
}
