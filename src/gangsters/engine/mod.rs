//! The solver and the computer player.
//!
//! Two searches share the work. The [`prover`] finds forced wins and never guesses; the [`judge`]
//! guesses where nothing is proved. Neither owns a clock or a thread: the caller passes a
//! function that says when to stop, and gets the best so far.

mod bits;
mod features;
mod inquiry;
mod judge;
mod opponent;
mod prover;
mod review;
mod streets;
mod table;
mod value;

use bits::Wide;
use features::Weights;
use inquiry::Inquiry;
pub(crate) use opponent::choose;
pub(crate) use review::{Comparison, Mistake, review};
use streets::Streets;
pub(crate) use value::{Ratings, Solution, Value};

use super::rules::{Position, Turn};

/// The longest win that is ever looked for.
pub(crate) const DEEPEST_PROOF: u8 = 200;
const DEEPEST_JUDGEMENT: u8 = 30;

/// A turn that a search may pick.
#[derive(Debug, Clone, Copy)]
struct Choice {
    turn: Turn,
    /// It ends the game as a draw by repetition.
    draws: bool,
    /// Added to the judge's opinion, to make play varied or fallible.
    bias: f32,
}

/// What a search looks at, and how far.
#[derive(Debug, Clone)]
struct Plan {
    choices: Vec<Choice>,
    proof_depth: u8,
    judgement_depth: u8,
    weights: Weights,
}

impl Plan {
    /// Every legal turn, without bias.
    fn thorough(position: &Position, proof_depth: u8, judgement_depth: u8) -> Self {
        Self::among(position.turns(), proof_depth, judgement_depth)
    }

    fn among(turns: Vec<Turn>, proof_depth: u8, judgement_depth: u8) -> Self {
        let choice = |turn: Turn| Choice {
            turn,
            draws: false,
            bias: 0.0,
        };
        Self {
            choices: turns.into_iter().map(choice).collect(),
            proof_depth,
            judgement_depth,
            weights: features::TUNED,
        }
    }

    fn solve(
        &self,
        position: &Position,
        should_stop: &dyn Fn() -> bool,
        report: &mut dyn FnMut(&Solution),
    ) -> Solution {
        if self.choices.is_empty() {
            Solution::of_finished(position)
        } else if fits_a_word(position) {
            Inquiry::new(&Streets::<u64>::of(position), position, self, should_stop).solve(report)
        } else {
            Inquiry::new(&Streets::<Wide>::of(position), position, self, should_stop).solve(report)
        }
    }
}

/// Searches until the value is proved or `should_stop` says so, and reports after each depth.
pub(crate) fn solve(
    position: &Position,
    should_stop: &dyn Fn() -> bool,
    report: &mut dyn FnMut(&Solution),
) -> Solution {
    solve_among(position, position.turns(), should_stop, report)
}

/// As [`solve`], for a mover who may play only these `turns`: with none, there is no best turn.
pub(crate) fn solve_among(
    position: &Position,
    turns: Vec<Turn>,
    should_stop: &dyn Fn() -> bool,
    report: &mut dyn FnMut(&Solution),
) -> Solution {
    Plan::among(turns, DEEPEST_PROOF, DEEPEST_JUDGEMENT).solve(position, should_stop, report)
}

/// Finds every ending that can be forced within `depth` turns, and spends nothing on guessing.
pub(crate) fn prove(position: &Position, depth: u8, should_stop: &dyn Fn() -> bool) -> Solution {
    // Wins are tried at odd depths and losses at even ones, so one more covers both.
    Plan::thorough(position, depth + 1, 1).solve(position, should_stop, &mut |_| {})
}

/// Finds the value of every turn, up to `depth` turns ahead, and reports after each depth.
pub(crate) fn rate(
    position: &Position,
    depth: u8,
    should_stop: &dyn Fn() -> bool,
    report: &mut dyn FnMut(&Ratings),
) -> Ratings {
    let plan = &Plan::thorough(position, depth, 1);
    if fits_a_word(position) {
        Inquiry::new(&Streets::<u64>::of(position), position, plan, should_stop).rate(report)
    } else {
        Inquiry::new(&Streets::<Wide>::of(position), position, plan, should_stop).rate(report)
    }
}

fn fits_a_word(position: &Position) -> bool {
    position.width() * position.height() <= u64::BITS as usize
}

#[cfg(test)]
mod tests;
#[cfg(test)]
mod workshop;
