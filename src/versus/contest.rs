//! Plays the games of a match or a tournament. A match is a round robin of two.

use std::collections::HashSet;
use std::fmt::Display;
use std::path::PathBuf;
use std::time::Instant;

use color_eyre::eyre::Result;
use rand::RngExt;

use super::flags::SeatFlags;
use super::journal::{Conduct, GameResult, Journal, checksum};
use super::round_robin::{Pairing, pairings};
use super::{Agent, Agents, BySide, Decision, Forfeit, Limits, Playable, Seat, Side, SystemClock};
use crate::console::{self, Output};
use crate::process::interrupt;
use crate::rng::{self, Rng};

/// Each pair's games without `--games`, unless the fixtures need more.
const USUAL_GAMES: u32 = 20;

/// How often an opening is drawn again if it has been played already.
const OPENING_TRIES: usize = 50;

/// A game as a contest sees it: a source of starts that can be played out.
pub(crate) trait Fixture {
    type Game: Playable + Clone;
    /// What a report calls a source: "arena" or "board".
    const NOUN: &'static str;

    fn start(&self, rng: &mut Rng) -> Self::Game;

    /// Makes a few random moves that decide nothing, if it finds such.
    fn open(game: &mut Self::Game, rng: &mut Rng);

    /// Plays a game to its end, and gives the winner. The sides think in turn, so that neither takes
    /// processor time from the other.
    fn play(
        game: &mut Self::Game,
        agents: &Agents<Self::Game>,
        logs: &mut BySide<MoveLog>,
    ) -> Result<Option<SideOf<Self>>>;

    /// A record, after which comments may follow.
    fn record(game: &Self::Game) -> String;

    /// What a record's comments call a side.
    fn name(side: SideOf<Self>) -> String;
}

type SideOf<F> = <<F as Fixture>::Game as Playable>::Side;

/// What one side is doing in one game.
#[derive(Default)]
pub(crate) struct MoveLog {
    micros: Vec<u64>,
    pub(super) forfeit: Option<Forfeit>,
}

impl MoveLog {
    /// Asks for a move, times it and notes a forfeit. `None` after Ctrl-C, when the game is to be
    /// dropped.
    pub(crate) fn decide<G: Playable>(
        &mut self,
        agents: &Agents<G>,
        game: &G,
        side: G::Side,
    ) -> Option<Decision<G>> {
        let agent = agents[side].as_ref()?;
        let began = Instant::now();
        let decision = agent.decide(game, side, &SystemClock(interrupt::is_requested));
        self.micros
            .push(began.elapsed().as_nanos().div_ceil(1000) as u64);
        self.forfeit = decision.as_ref().err().cloned();
        (!interrupt::is_requested()).then_some(decision)
    }

    /// Whether it has given a legal move.
    pub(super) fn has_moved(&self) -> bool {
        self.micros.len() > usize::from(self.forfeit.is_some())
    }
}

pub(super) struct Finished {
    pub(super) pairing: Pairing,
    pub(super) fixture: usize,
    pub(super) result: GameResult,
}

/// What a match and a tournament do differently with their games.
pub(super) trait Scorer: Display {
    /// Whether each two games start from a random opening.
    const HAS_OPENINGS: bool;

    /// May refuse a game that has just been played, and so end the contest without a report.
    fn accept(&mut self, _pairing: Pairing, _logs: &BySide<MoveLog>) -> Result<()> {
        Ok(())
    }

    fn add(&mut self, game: &Finished);

    /// A few words beside the progress bar.
    fn standing(&self) -> String;

    /// What follows the number in the name of a game's record.
    fn label(&self, _pairing: Pairing) -> String {
        String::new()
    }

    fn to_json(&self) -> serde_json::Value;
}

#[derive(Debug, clap::Args)]
pub(super) struct ContestFlags {
    /// How many games each pair plays; every two share a start and swap seats [default: 20, or two
    /// for each arena or board if that is more]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    games: Option<u32>,
    /// Save each game's record in this folder, and go on from there after an interruption
    #[arg(long, value_name = "FOLDER")]
    records: Option<PathBuf>,
    /// Print the report as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    flags: SeatFlags,
}

pub(super) struct Contest<'a, F> {
    seats: Vec<Seat>,
    /// They are taken in turn, one for each two games of a pair.
    fixtures: &'a [(String, F)],
    flags: &'a ContestFlags,
    pub(super) games_per_pair: u32,
    pub(super) limits: Limits,
    pub(super) seed: u64,
    journal: Option<Journal>,
}

impl<'a, F: Fixture> Contest<'a, F> {
    /// `title` tells it from any other contest of the same seats.
    pub(super) fn new(
        title: &str,
        seats: Vec<Seat>,
        fixtures: &'a [(String, F)],
        flags: &'a ContestFlags,
    ) -> Result<Self> {
        let limits = flags.flags.limits();
        let computer = &flags.flags.computer;
        let mut seed = computer.seed();
        let mut journal: Option<Journal> = None;
        if let Some(folder) = &flags.records {
            let mut terms = vec![title.to_owned(), F::NOUN.to_owned()];
            terms.extend(seats.iter().map(Seat::to_string));
            terms.extend(fixtures.iter().map(|(name, _)| name.clone()));
            let times = [limits.think, limits.timeout].map(Option::unwrap_or_default);
            terms.extend(times.map(|time| time.as_millis().to_string()));
            let opened = Journal::open(folder, &terms.join("\n"), computer.seed)?;
            seed = journal.insert(opened).seed();
        }
        let usual = USUAL_GAMES.max(2 * fixtures.len() as u32);
        Ok(Self {
            seats,
            fixtures,
            flags,
            games_per_pair: flags.games.unwrap_or(usual),
            limits,
            seed,
            journal,
        })
    }

    /// Plays every game that the records lack, and prints the report, even after Ctrl-C.
    pub(super) fn run(mut self, mut scorer: impl Scorer) -> Result<()> {
        let mut output = Output::stdout()?;
        let total = u64::from(self.games_per_pair) * pairings(self.seats.len(), 0).len() as u64;
        if let Some(journal) = &self.journal {
            journal.announce(total)?;
        }
        interrupt::catch()?;
        let played = self.play_all(&mut scorer, total)?;
        if interrupt::is_requested() {
            let advice = match self.journal {
                Some(_) => "the same command goes on from there",
                None => "only a run with --records can be continued",
            };
            console::tell(&format!(
                "interrupted after {played} of {total} games; {advice}"
            ));
        }
        if self.flags.json {
            output.show(console::json(&scorer.to_json()))?;
        } else {
            output.show(scorer)?;
        }
        Ok(interrupt::exit_if_requested()?)
    }

    /// Gives the number of games that are finished. A game from the records draws the same random
    /// numbers as one that is played, so the later ones do not depend on an interruption.
    fn play_all<S: Scorer>(&mut self, scorer: &mut S, total: u64) -> Result<u32> {
        let progress = console::progress(Some(total));
        progress.tick();
        let mut rng = rng::seeded(self.seed);
        let mut openings: HashSet<u64> = HashSet::new();
        let mut number = 0;
        let first_legs = (0..self.games_per_pair).step_by(2);
        for (first_leg, fixture) in first_legs.zip((0..self.fixtures.len()).cycle()) {
            let mut start = self.fixtures[fixture].1.start(&mut rng);
            if S::HAS_OPENINGS {
                start = new_opening::<F>(&start, &mut openings, &mut rng);
            }
            let legs = (first_leg..self.games_per_pair).take(2);
            let count = self.seats.len();
            for pairing in legs.flat_map(|leg| pairings(count, leg)) {
                let seeded = |player: usize| (self.seats[player], rng.random::<u64>());
                let seats = BySide(pairing.players.map(seeded));
                let seats = if pairing.is_swapped {
                    seats.swapped()
                } else {
                    seats
                };
                let Some(result) = self.result(number + 1, &start, pairing, seats, scorer)? else {
                    progress.finish_and_clear();
                    return Ok(number);
                };
                number += 1;
                scorer.add(&Finished {
                    pairing,
                    fixture,
                    result,
                });
                progress.set_message(scorer.standing());
                progress.inc(1);
            }
        }
        progress.finish_and_clear();
        Ok(number)
    }

    /// Takes a game from the records, or plays and records it. `None` after Ctrl-C.
    fn result(
        &mut self,
        number: u32,
        start: &F::Game,
        pairing: Pairing,
        seats: BySide<(Seat, u64)>,
        scorer: &mut impl Scorer,
    ) -> Result<Option<GameResult>> {
        if let Some(result) = self
            .journal
            .as_mut()
            .and_then(|journal| journal.take(number))
        {
            return Ok(Some(result));
        }
        let mut game = start.clone();
        let mut logs: BySide<MoveLog> = BySide::default();
        let agents = seats.map(|(seat, seed)| Agent::new(seat, self.limits, seed));
        let winner = F::play(&mut game, &agents, &mut logs)?;
        if interrupt::is_requested() {
            return Ok(None);
        }
        scorer.accept(pairing, &logs)?;

        let mut record = F::record(&game);
        let moves_hash = checksum(&record);
        for side in SideOf::<F>::BOTH {
            if let Some(forfeit) = &logs[side].forfeit {
                record += &forfeit.comments(F::name(side));
            }
        }
        let result = GameResult {
            game: number,
            winner: winner.map(Side::index),
            moves_hash,
            sides: logs.0.map(|log| Conduct {
                has_moved: log.has_moved(),
                forfeit: log.forfeit.map(|forfeit| forfeit.to_string()),
                micros: log.micros,
            }),
        };
        if let Some(journal) = &mut self.journal {
            journal.add(&result, &scorer.label(pairing), &record)?;
        }
        Ok(Some(result))
    }
}

/// `start` after an opening that is not among those `used`, unless the board has too few.
fn new_opening<F: Fixture>(start: &F::Game, used: &mut HashSet<u64>, rng: &mut Rng) -> F::Game {
    let mut game = start.clone();
    for _ in 0..OPENING_TRIES {
        game = start.clone();
        F::open(&mut game, rng);
        if used.insert(checksum(&F::record(&game))) {
            break;
        }
    }
    game
}
