//! `tron match`: many games between two sides, each arena once from each seat.

mod report;

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Instant;

use color_eyre::eyre::{Result, WrapErr};
use rand::RngExt;

use super::catalog::ArenaChoice;
use super::driver::{self, Driver, Limits, Who};
use super::{Arena, Game, Outcome, Player};
use crate::chance::{self, Chance};
use crate::console::{self, Output};
use crate::store;
use report::Report;

/// The terms of a match. The first side is player 1 in the first game of each pair.
pub(super) struct Contest {
    pub(super) sides: [Who; 2],
    /// Taken in turn, one for each pair of games.
    pub(super) arenas: Vec<ArenaChoice>,
    pub(super) games: u32,
    pub(super) limits: Limits,
    pub(super) seed: u64,
    /// A folder for every game's record.
    pub(super) records: Option<PathBuf>,
}

impl Contest {
    pub(super) fn run(&self) -> Result<()> {
        let venues = self.arenas.iter().map(ArenaChoice::load);
        let venues = venues.collect::<Result<Vec<_>>>()?;
        if let Some(folder) = &self.records {
            prepare(folder)?;
        }
        let mut output = Output::stdout()?;
        let mut chance = chance::seeded(self.seed);
        let mut report = Report::new(self);
        let progress = console::progress(Some(self.games.into()));
        progress.tick();

        let mut arena = Arena::classic();
        for index in 0..self.games {
            let venue = index as usize / 2 % venues.len();
            let mut seats = Player::BOTH;
            if index % 2 == 0 {
                arena = venues[venue].arena_off_screen(&mut chance);
            } else {
                seats.reverse();
            }
            let (game, outcome) = self.play(&arena, seats, &mut chance, &mut report)?;
            report.add_game(venue, outcome, seats[0]);
            if let Some(folder) = &self.records {
                save(&game, &folder.join(record_name(index + 1)))?;
            }
            progress.set_message(report.standing());
            progress.inc(1);
        }
        progress.finish_and_clear();
        Ok(output.show(report)?)
    }

    /// The sides think one after the other, so that neither takes processor time from the other.
    fn play(
        &self,
        arena: &Arena,
        seats: [Player; 2],
        chance: &mut Chance,
        report: &mut Report,
    ) -> Result<(Game, Outcome)> {
        let mut game = Game::new(arena.clone());
        let sides = self.sides.iter();
        let seat = |who| Driver::seat(who, self.limits, chance.random());
        let mut drivers: Vec<Driver> = sides.filter_map(seat).collect();
        loop {
            if let Some(outcome) = game.outcome() {
                return Ok((game, outcome));
            }
            let decisions = Player::BOTH.map(|player| {
                let side = usize::from(seats[1] == player);
                let began = Instant::now();
                let decision = drivers[side].decide(&game, player, &|| false);
                report.add_move(side, began.elapsed(), &decision);
                decision
            });
            game.play(driver::step_of(&decisions))?;
        }
    }
}

fn record_name(number: u32) -> String {
    format!("game-{number:04}.txt")
}

/// Makes the folder, and refuses one that holds an earlier match.
fn prepare(folder: &Path) -> Result<()> {
    let first = folder.join(record_name(1));
    color_eyre::eyre::ensure!(
        !first.exists(),
        "{} is there already; name another folder for the records",
        first.display()
    );
    fs::create_dir_all(folder).wrap_err_with(|| format!("cannot make {}", folder.display()))
}

fn save(game: &Game, path: &Path) -> Result<()> {
    store::write_atomically(path, |file| file.write_all(game.to_record().as_bytes()))
        .wrap_err_with(|| format!("cannot write {}", path.display()))
}
