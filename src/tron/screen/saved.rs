//! An unfinished match, as its draft holds it.

use std::io;
use std::time::Duration;

use color_eyre::eyre::{OptionExt, Result, WrapErr, ensure, eyre};
use serde::{Deserialize, Serialize};

use super::settings::{PlaySettings, Speed};
use super::steering::Steering;
use crate::shell::settings::check_name;
use crate::text;
use crate::tron::catalog::ArenaSource;
use crate::tron::{Arena, Game, Player};
use crate::versus::result::Id;
use crate::versus::{BySide, Limits, Participant, Seat, Series};

const VERSION: u32 = 2;
const MOST_WINS: u32 = 99;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    version: u32,
    seats: BySide<Seat>,
    names: BySide<String>,
    arena: String,
    next_arena: NextArena,
    real_time: bool,
    speed: Speed,
    /// In milliseconds.
    think: Option<u64>,
    steering: Steering,
    first_to: u32,
    /// Its id in the history, once a round has ended.
    match_id: Option<Id>,
    /// The wins whose rounds are not in `rounds`.
    wins: BySide<u32>,
    /// The records of the finished rounds.
    rounds: Vec<String>,
    /// The round under way. There is none between rounds.
    record: Option<String>,
}

/// How the next round's arena follows from the last one's.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum NextArena {
    Same,
    RandomWalls,
    Random,
    Fit,
    Tour,
}

impl NextArena {
    fn of(source: &ArenaSource) -> Self {
        match source {
            ArenaSource::Fixed(_) => Self::Same,
            ArenaSource::Random(Some(_)) => Self::RandomWalls,
            ArenaSource::Random(None) => Self::Random,
            ArenaSource::Fit => Self::Fit,
            ArenaSource::Tour => Self::Tour,
        }
    }

    fn after(self, last: &Arena) -> ArenaSource {
        match self {
            Self::Same => ArenaSource::Fixed(last.clone()),
            Self::RandomWalls => {
                let floor = Arena::empty_within_limits(last.width(), last.height());
                ArenaSource::Random(Some(floor))
            }
            Self::Random => ArenaSource::Random(None),
            Self::Fit => ArenaSource::Fit,
            Self::Tour => ArenaSource::Tour,
        }
    }
}

pub(super) struct SavedMatch {
    pub(super) settings: PlaySettings,
    pub(super) series: Series,
    /// The round under way, or between rounds the one that has just ended.
    pub(super) game: Game,
}

impl SavedMatch {
    pub(super) fn parse(text: &str) -> Result<Self> {
        let file: File = toml::from_str(text)?;
        ensure!(
            file.version == VERSION,
            "it is from another version of trojka"
        );
        let series = file.series()?;
        let record = file.record.as_ref().or(file.rounds.last());
        let game: Game = record.ok_or_eyre("it has no round")?.parse()?;
        ensure!(
            game.outcome().is_none() || file.record.is_none(),
            "its round has already ended"
        );
        let settings = PlaySettings {
            arena: file.next_arena.after(game.arena()),
            arena_name: text::printable(&file.arena),
            is_turn_by_turn: !file.real_time,
            speed: file.speed,
            steering: file.steering,
            first_to: file.first_to,
            limits: Limits {
                think: file.think.map(Duration::from_millis),
                timeout: None,
            },
        };
        Ok(Self {
            settings,
            series,
            game,
        })
    }

    pub(super) fn write(&self, out: &mut dyn io::Write) -> io::Result<()> {
        let settings = &self.settings;
        let is_under_way = self.game.outcome().is_none();
        let file = File {
            version: VERSION,
            seats: self.series.seats(),
            names: self.series.names(),
            arena: settings.arena_name.clone(),
            next_arena: NextArena::of(&settings.arena),
            real_time: !settings.is_turn_by_turn,
            speed: settings.speed,
            think: settings.limits.think.map(|time| time.as_millis() as u64),
            steering: settings.steering,
            first_to: settings.first_to,
            match_id: self.series.match_id().cloned(),
            wins: self.series.earlier_wins(),
            rounds: self.series.round_records(),
            record: is_under_way.then(|| self.game.to_record()),
        };
        out.write_all(toml::to_string(&file).map_err(io::Error::other)?.as_bytes())
    }
}

impl File {
    fn series(&self) -> Result<Series> {
        let [first, second] = Player::BOTH.map(|player| match self.seats[player] {
            Seat::Human => check_name(&self.names[player])
                .map(Participant::person)
                .map_err(|cause| eyre!(cause)),
            seat => Ok(Participant::of(seat)),
        });
        let mut rounds = Vec::new();
        for (number, record) in (1..).zip(&self.rounds) {
            let round = Game::from_record(record).wrap_err_with(|| format!("round {number}"))?;
            ensure!(round.outcome().is_some(), "round {number} has no end");
            rounds.push((round.winner(), record.clone()));
        }
        let is_open = |wins: BySide<u32>| wins.iter().all(|&wins| wins < self.first_to);
        let series = Series::new(&super::RECORDS, BySide([first?, second?]))
            .first_to(self.first_to)
            .in_match(self.match_id.clone())
            .resumed_at(self.wins, rounds);
        ensure!(
            self.first_to <= MOST_WINS && is_open(self.wins) && is_open(series.rounds_won()),
            "its match is over"
        );
        Ok(series)
    }
}
