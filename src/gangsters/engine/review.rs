//! Goes over a game for the turns that changed its result.

use super::{Value, solve};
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

/// A turn that was played, beside the best of the others.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Comparison {
    pub(crate) played: Value,
    pub(crate) other: Option<(Turn, Value)>,
}

impl Comparison {
    pub(crate) fn mistake(&self) -> Option<Mistake> {
        match (self.played, self.other?.1) {
            (Value::Loss(_), Value::Win(_) | Value::Unknown) => Some(Mistake::Losing),
            (Value::Unknown, Value::Win(_)) => Some(Mistake::MissedWin),
            (Value::Loss(soon), Value::Loss(late)) if late.saturating_sub(soon) >= HASTY_TURNS => {
                Some(Mistake::Hasty)
            }
            _ => None,
        }
    }
}

/// Compares every turn, from the last back, since a turn's value is that of the position after it.
/// `limit` makes each search's `should_stop`; it is told whether the played turn is proved to lose,
/// which deserves a longer look at the others. `report` gets a turn's index, and says whether to go on.
pub(crate) fn review<Stop: Fn() -> bool>(
    game: &Game,
    limit: impl Fn(bool) -> Stop,
    mut report: impl FnMut(usize, Comparison) -> bool,
) {
    let mut next: Position = *game.position();
    let mut value = solve(&next, next.turns(), &limit(false), &mut |_| {}).value;
    for (index, &turn) in game.turns().iter().enumerate().rev() {
        let position = next.before(turn);
        let played = value.before_turn(position.mover(), &next);
        let mut others = position.turns();
        others.retain(|&other| other != turn);
        let should_stop = limit(played < Value::Unknown);
        let solution = solve(&position, others, &should_stop, &mut |_| {});
        let other = solution.best.map(|best| (best, solution.value));
        if !report(index, Comparison { played, other }) {
            return;
        }
        value = other.map_or(played, |(_, value)| value.max(played));
        next = position;
    }
}
