//! The solver and the computer player.
//!
//! The [`root`] search runs two others by turns: the [`prover`], which is exact, and the heuristic
//! [`search`], which ranks the turns that nothing is proved of. Depths count both sides' turns.
//! Nothing here owns a clock: the caller says when to stop, and gets the best so far.

mod bitboard;
mod eval;
mod levels;
mod prover;
mod puzzles;
mod rays;
mod retrograde;
mod review;
mod root;
mod search;
#[cfg(feature = "train")]
pub(crate) mod train;
mod transposition;
mod value;

use rand::RngExt;

use bitboard::Wide;
use eval::Weights;
pub(crate) use levels::{choose, choose_to_depth};
pub(crate) use puzzles::find_puzzle;
use rays::RayTables;
pub(crate) use retrograde::Tablebase;
pub(crate) use review::{Comparison, Effort, Mistake, principal_variation, review};
use root::RootSearch;
pub(crate) use value::{Solution, TurnValues, Value};

use super::rules::{Position, Turn};
use crate::rng::Rng;

/// The longest win that is ever looked for.
pub(crate) const MAX_PROOF_DEPTH: u8 = 200;
const MAX_SEARCH_DEPTH: u8 = 30;

/// A turn that the root search may choose.
#[derive(Debug, Clone, Copy)]
struct Candidate {
    turn: Turn,
    /// It ends the game as a draw by repetition.
    is_draw: bool,
    /// Added to its score, to make play varied or fallible.
    noise: f32,
}

/// What a long search may do besides.
#[derive(Debug, Clone, Default)]
pub(crate) struct Options {
    /// With one, it also tries to prove a draw.
    pub(crate) draws: Option<Tablebase>,
    /// Up to 1, the caller's thread does all the work.
    pub(crate) threads: usize,
}

/// Which turns to search, and how deeply.
#[derive(Debug, Clone)]
struct Params {
    candidates: Vec<Candidate>,
    proof_depth: u8,
    search_depth: u8,
    weights: Weights,
    options: Options,
}

impl Params {
    fn new(turns: Vec<Turn>, proof_depth: u8, search_depth: u8) -> Self {
        let candidate = |turn: Turn| Candidate {
            turn,
            is_draw: false,
            noise: 0.0,
        };
        Self {
            candidates: turns.into_iter().map(candidate).collect(),
            proof_depth,
            search_depth,
            weights: eval::WEIGHTS,
            options: Options::default(),
        }
    }

    /// Gives each candidate uniform noise of up to `amplitude` either way.
    fn add_noise(&mut self, amplitude: f32, rng: &mut Rng) {
        for candidate in &mut self.candidates {
            candidate.noise = rng.random_range(-amplitude..amplitude);
        }
    }

    fn solve(
        &self,
        position: &Position,
        should_stop: &dyn Fn() -> bool,
        report: &mut dyn FnMut(&Solution),
    ) -> Solution {
        if self.candidates.is_empty() {
            Solution::of_finished(position)
        } else if fits_one_word(position) {
            RootSearch::<u64>::new(&RayTables::new(position), position, self, should_stop)
                .solve(report)
        } else {
            RootSearch::<Wide>::new(&RayTables::new(position), position, self, should_stop)
                .solve(report)
        }
    }

    fn analyse(
        mut self,
        position: &Position,
        should_stop: &dyn Fn() -> bool,
        report: &mut dyn FnMut(&TurnValues),
    ) -> TurnValues {
        self.options.draws = Some(Tablebase::default());
        if fits_one_word(position) {
            RootSearch::<u64>::new(&RayTables::new(position), position, &self, should_stop)
                .analyse(report)
        } else {
            RootSearch::<Wide>::new(&RayTables::new(position), position, &self, should_stop)
                .analyse(report)
        }
    }
}

/// Searches `turns` until the best one's value is proved or `should_stop` says so, and reports
/// after each depth.
pub(crate) fn solve(
    position: &Position,
    turns: Vec<Turn>,
    should_stop: &dyn Fn() -> bool,
    report: &mut dyn FnMut(&Solution),
) -> Solution {
    solve_with(position, turns, Options::default(), should_stop, report)
}

pub(crate) fn solve_with(
    position: &Position,
    turns: Vec<Turn>,
    options: Options,
    should_stop: &dyn Fn() -> bool,
    report: &mut dyn FnMut(&Solution),
) -> Solution {
    let params = Params::new(turns, MAX_PROOF_DEPTH, MAX_SEARCH_DEPTH);
    Params { options, ..params }.solve(position, should_stop, report)
}

/// Finds any win or loss that can be forced within `depth` turns, without the heuristic search.
pub(crate) fn prove(position: &Position, depth: u8, should_stop: &dyn Fn() -> bool) -> Solution {
    // Wins are tried at odd depths and losses at even ones, so one more covers both.
    Params::new(position.turns(), depth + 1, 1).solve(position, should_stop, &mut |_| {})
}

/// Finds the value of every turn (multi-PV) up to `depth`, and reports after each depth.
pub(crate) fn analyse(
    position: &Position,
    depth: u8,
    should_stop: &dyn Fn() -> bool,
    report: &mut dyn FnMut(&TurnValues),
) -> TurnValues {
    Params::new(position.turns(), depth, 1).analyse(position, should_stop, report)
}

/// As [`analyse`] without a depth, and with the heuristic search to rate the turns of unknown value.
pub(crate) fn analyse_and_estimate(
    position: &Position,
    should_stop: &dyn Fn() -> bool,
    report: &mut dyn FnMut(&TurnValues),
) -> TurnValues {
    Params::new(position.turns(), MAX_PROOF_DEPTH, MAX_SEARCH_DEPTH).analyse(
        position,
        should_stop,
        report,
    )
}

fn fits_one_word(position: &Position) -> bool {
    position.width() * position.height() <= u64::BITS as usize
}

#[cfg(test)]
mod tests;
