//! An unfinished round that is played turn by turn, as its draft holds it.

use std::io;

use color_eyre::eyre::{Result, ensure, eyre};
use serde::{Deserialize, Serialize};

use super::settings::PlaySettings;
use super::steering::Steering;
use crate::shell::settings::check_name;
use crate::text;
use crate::tron::Game;
use crate::tron::catalog::ArenaSource;
use crate::versus::{BySide, Participant, Seat};

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    version: u32,
    seats: [String; 2],
    names: [String; 2],
    arena: String,
    steering: Steering,
    first_to: u32,
    wins: [u32; 2],
    record: String,
}

pub(super) struct SavedRound {
    pub(super) settings: PlaySettings,
    pub(super) participants: BySide<Participant>,
    /// The rounds that each has won in this match.
    pub(super) wins: BySide<u32>,
    pub(super) game: Game,
}

impl SavedRound {
    pub(super) fn parse(text: &str) -> Result<Self> {
        let file: File = toml::from_str(text)?;
        ensure!(
            file.version == VERSION,
            "it is from another version of trojka"
        );
        let game: Game = file.record.parse()?;
        let is_open = file.wins.iter().all(|&wins| wins < file.first_to) && file.first_to < 100;
        ensure!(
            is_open && game.outcome().is_none(),
            "its round or its match is over"
        );
        let [first, second] = [0, 1].map(|index| match file.seats[index].parse() {
            Ok(Seat::Human) => check_name(&file.names[index])
                .map(Participant::person)
                .map_err(|cause| eyre!(cause)),
            seat => seat.map(Participant::of).map_err(|cause| eyre!(cause)),
        });
        let settings = PlaySettings {
            arena_name: text::printable(&file.arena),
            arena: ArenaSource::Fixed(game.arena().clone()),
            is_turn_by_turn: true,
            steering: file.steering,
            first_to: file.first_to,
            ..PlaySettings::default()
        };
        Ok(Self {
            settings,
            participants: BySide([first?, second?]),
            wins: BySide(file.wins),
            game,
        })
    }

    pub(super) fn write(&self, out: &mut dyn io::Write) -> io::Result<()> {
        // A file never names a command, so a person takes a bot's seat.
        let seat = |seat| {
            if let Seat::Bot(_) = seat {
                Seat::Human
            } else {
                seat
            }
        };
        let both = self.participants.0.each_ref();
        let file = File {
            version: VERSION,
            seats: both.map(|who| seat(who.seat).to_string()),
            names: both.map(|who| who.name.clone()),
            arena: self.settings.arena_name.clone(),
            steering: self.settings.steering,
            first_to: self.settings.first_to,
            wins: self.wins.0,
            record: self.game.to_record(),
        };
        out.write_all(toml::to_string(&file).map_err(io::Error::other)?.as_bytes())
    }
}
