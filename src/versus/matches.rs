//! The match runner: many games between two seats, each start once from each side.

use std::fs;
use std::path::{Path, PathBuf};

use color_eyre::eyre::{Result, WrapErr, ensure};
use rand::RngExt;

use super::flags::SeatFlags;
pub(crate) use super::report::MoveLog;
use super::report::Report;
use super::{BySide, Limits, Seat, Side};
use crate::console::{self, Output};
use crate::rng::{self, Rng};
use crate::store;

/// A game as the runner sees it: a source of starting positions that can be played out.
pub(crate) trait Fixture {
    type Side: Side;
    type Start;
    /// What the report calls a source: "arena" or "board".
    const NOUN: &'static str;

    fn start(&self, rng: &mut Rng) -> Self::Start;

    /// Plays one game between two seats, each with its seed, and gives the winner and the record.
    /// The sides think in turn, so that neither takes processor time from the other.
    fn play(
        start: &Self::Start,
        seats: BySide<(Seat, u64)>,
        limits: Limits,
        moves: &mut BySide<MoveLog>,
    ) -> Result<(Option<Self::Side>, String)>;
}

/// The settings of a match. `p1` has the first side in the first game of each pair.
#[derive(Debug, clap::Args)]
pub(crate) struct MatchSettings {
    /// The side whose results are counted: easy, medium, hard, expert or exec:COMMAND
    #[arg(long, value_name = "WHO", value_parser = parse_contestant)]
    p1: Seat,
    /// Its opponent, likewise
    #[arg(long, value_name = "WHO", value_parser = parse_contestant)]
    p2: Seat,
    /// How many games to play; each pair shares a start and swaps seats
    #[arg(long, value_name = "N", default_value_t = 20)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    games: u32,
    /// Save each game's record in this folder
    #[arg(long, value_name = "FOLDER")]
    records: Option<PathBuf>,
    /// Print the report as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    flags: SeatFlags,
}

impl MatchSettings {
    /// Takes the named `fixtures` in turn, one for each pair of games, and prints the report.
    pub(crate) fn run<F: Fixture>(&self, fixtures: &[(String, F)]) -> Result<()> {
        if let Some(folder) = &self.records {
            prepare(folder)?;
        }
        let mut output = Output::stdout()?;
        let (seed, limits) = (self.flags.computer.seed(), self.flags.limits());
        let mut rng = rng::seeded(seed);
        let names = fixtures.iter().map(|(name, _)| name.as_str());
        let mut report = Report::new([self.p1, self.p2], seed, limits.think, F::NOUN, names);
        let progress = console::progress(Some(self.games.into()));
        progress.tick();

        let pairs = (1..=self.games).step_by(2);
        for (first, fixture) in pairs.zip((0..fixtures.len()).cycle()) {
            let start = fixtures[fixture].1.start(&mut rng);
            for (number, p1_side) in (first..=self.games).zip(F::Side::BOTH) {
                let seats = BySide([self.p1, self.p2].map(|seat| (seat, rng.random::<u64>())));
                let is_swapped = p1_side.index() == 1;
                let seats = if is_swapped { seats.swapped() } else { seats };
                let mut moves: BySide<MoveLog> = BySide::default();
                let (winner, record) = F::play(&start, seats, limits, &mut moves)?;
                let moves = if is_swapped { moves.swapped() } else { moves };
                report.add_game(fixture, winner.map(|side| side == p1_side), moves.0);
                if let Some(folder) = &self.records {
                    let path = record_path(folder, number);
                    store::write_file(&path, |file| file.write_all(record.as_bytes()))
                        .wrap_err_with(|| format!("cannot write {}", path.display()))?;
                }
                progress.set_message(report.standing());
                progress.inc(1);
            }
        }
        progress.finish_and_clear();
        if self.json {
            return Ok(output.show(console::json(&report.to_json()))?);
        }
        Ok(output.show(report)?)
    }
}

fn parse_contestant(name: &str) -> Result<Seat, &'static str> {
    match Seat::parse(name) {
        Ok(Seat::Human) | Err(_) => Err("expected easy, medium, hard, expert or exec:COMMAND"),
        contestant => contestant,
    }
}

fn record_path(folder: &Path, number: u32) -> PathBuf {
    folder.join(format!("game-{number:04}.txt"))
}

/// Makes the folder, and refuses one that holds an earlier match.
fn prepare(folder: &Path) -> Result<()> {
    let first = record_path(folder, 1);
    ensure!(
        !first.exists(),
        "{} is there already; name another folder for the records",
        first.display()
    );
    fs::create_dir_all(folder).wrap_err_with(|| format!("cannot make {}", folder.display()))
}
