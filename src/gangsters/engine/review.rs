//! Goes over a game for the turns that changed its result.

use super::retrograde::HORIZON;
use super::{MAX_PROOF_DEPTH, Options, Solution, Tablebase, Value, solve_with};
use crate::gangsters::rules::{Game, Position, Turn};

/// A lost game that ends this many turns sooner than it had to is a mistake.
const HASTY_TURNS: u8 = 4;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mistake {
    /// The turn is proved to lose, and another is not.
    Losing,
    /// Another turn is proved to win, and this one is not.
    MissedWin,
    /// All turns lose, but another much later.
    Hasty,
}

/// How much time a search deserves.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Effort {
    Usual,
    /// The played turn is proved to lose, and another may not.
    Escape,
    /// The usual time has found nothing at a depth that suggests a draw.
    Draw,
}

/// A turn that was played, beside the best of the others.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Comparison {
    pub(crate) played: Value,
    /// The played turn's heuristic score.
    pub(crate) score: f32,
    pub(crate) other: Option<(Turn, Value)>,
}

impl Comparison {
    pub(crate) fn mistake(&self) -> Option<Mistake> {
        match (self.played, self.other?.1) {
            (Value::Loss(_), Value::Win(_) | Value::Unknown | Value::Draw) => Some(Mistake::Losing),
            (Value::Unknown | Value::Draw, Value::Win(_)) => Some(Mistake::MissedWin),
            (Value::Loss(soon), Value::Loss(late)) if late.saturating_sub(soon) >= HASTY_TURNS => {
                Some(Mistake::Hasty)
            }
            _ => None,
        }
    }
}

/// Compares every turn, from the last back, since a turn's value is that of the position after it.
/// `limit` makes each search's `should_stop`. `report` gets a turn's index, and says whether to go on.
pub(crate) fn review<Stop: Fn() -> bool>(
    game: &Game,
    limit: impl Fn(Effort) -> Stop,
    mut report: impl FnMut(usize, Comparison) -> bool,
) {
    let options = with_draws();
    let mut may_be_drawn = true;
    let mut solve = |position: &Position, turns: Vec<Turn>, effort: Effort| {
        let attempt = |effort| {
            solve_with(
                position,
                turns.clone(),
                options.clone(),
                &limit(effort),
                &mut |_| {},
            )
        };
        let mut solution = attempt(effort);
        if may_be_drawn && solution.value == Value::Unknown && solution.undecided_depth() >= HORIZON
        {
            solution = attempt(Effort::Draw);
            // Where one graph is too large, those of the other turns would be too.
            may_be_drawn = solution.value != Value::Unknown;
        }
        solution
    };
    let mut next: Position = *game.position();
    let Solution {
        mut value,
        mut score,
        ..
    } = solve(&next, next.turns(), Effort::Usual);
    for (index, &turn) in game.turns().iter().enumerate().rev() {
        let position = next.before(turn);
        let played = value.before_turn(position.mover(), &next);
        let mut others = position.turns();
        others.retain(|&other| other != turn);
        let effort = match played {
            Value::Loss(_) => Effort::Escape,
            _ => Effort::Usual,
        };
        let solution = solve(&position, others, effort);
        let other = solution.best.map(|best| (best, solution.value));
        score = -score;
        if !report(
            index,
            Comparison {
                played,
                score,
                other,
            },
        ) {
            return;
        }
        value = played;
        match other {
            Some((_, other)) if other > played => {
                value = other;
                score = solution.score;
            }
            Some((_, other)) if other == played => score = score.max(solution.score),
            _ => {}
        }
        next = position;
    }
}

/// Best play from `position` for as long as its end is proved. `played` is how the game went on:
/// it is followed while no turn was better, since a long win may be provable only by hindsight.
pub(crate) fn principal_variation(
    mut position: Position,
    played: &[(Turn, Comparison)],
    should_stop: &dyn Fn() -> bool,
) -> Vec<Turn> {
    let mut line = Vec::new();
    let options = with_draws();
    for &(turn, comparison) in played {
        let better = comparison.other.filter(|other| other.1 > comparison.played);
        let best = better.map_or(turn, |other| other.0);
        line.push(best);
        position = position.after(best);
        if better.is_some() {
            break;
        }
    }
    while line.len() < usize::from(MAX_PROOF_DEPTH) {
        let solution = solve_with(
            &position,
            position.turns(),
            options.clone(),
            should_stop,
            &mut |_| {},
        );
        let best = match solution.best {
            Some(best) if solution.value.is_decisive() => best,
            _ => break,
        };
        line.push(best);
        position = position.after(best);
    }
    line
}

fn with_draws() -> Options {
    Options {
        draws: Some(Tablebase::default()),
        threads: 1,
    }
}
