//! What a search finds out.

use std::cmp::Ordering;

use crate::gangsters::rules::{Position, Side, Turn};

/// What the mover can force, and in how many turns of both sides. Better values are greater.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Value {
    Win(u8),
    Unknown,
    /// Neither side can ever force a win. It ranks below `Unknown`, which may yet be a win.
    Draw,
    Loss(u8),
}

impl Value {
    /// Who wins and how soon, when `mover` is the side that this value is for.
    pub(crate) fn winner(self, mover: Side) -> Option<(Side, u8)> {
        match self {
            Self::Win(turns) => Some((mover, turns)),
            Self::Unknown | Self::Draw => None,
            Self::Loss(turns) => Some((!mover, turns)),
        }
    }

    pub(crate) fn is_decisive(self) -> bool {
        matches!(self, Self::Win(_) | Self::Loss(_))
    }

    /// The value of a turn by `mover`, if this is the value of the position `next` that it leads to.
    pub(crate) fn before_turn(self, mover: Side, next: &Position) -> Self {
        match self.winner(next.mover()) {
            Some((winner, turns)) if winner == mover => Self::Win(turns.saturating_add(1)),
            Some((_, turns)) => Self::Loss(turns.saturating_add(1)),
            None => self,
        }
    }

    /// The value of a whole turn, if this is the value of the position that it leaves the opponent.
    pub(super) fn negated(self) -> Self {
        match self {
            Self::Win(turns) => Self::Loss(turns.saturating_add(1)),
            Self::Loss(turns) => Self::Win(turns.saturating_add(1)),
            Self::Unknown | Self::Draw => self,
        }
    }

    fn rank(self) -> i16 {
        match self {
            Self::Win(turns) => 256 - i16::from(turns),
            Self::Unknown => 0,
            Self::Draw => -1,
            Self::Loss(turns) => i16::from(turns) - 257,
        }
    }
}

impl Ord for Value {
    fn cmp(&self, other: &Self) -> Ordering {
        self.rank().cmp(&other.rank())
    }
}

impl PartialOrd for Value {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// The result of a search, finished or not.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Solution {
    /// A win or a loss here is proved, but unless it `is_exact` it may come sooner.
    pub(crate) value: Value,
    pub(crate) is_exact: bool,
    /// A draw was asked for, and more time could still prove one.
    pub(crate) seeks_draw: bool,
    /// The heuristic search's log-odds for the mover, for where the value is unknown.
    pub(crate) score: f32,
    /// `None` if the game is over.
    pub(crate) best: Option<Turn>,
    /// The mover cannot force a win within this many turns.
    pub(crate) no_win_within: u8,
    /// Nor can the opponent within this many.
    pub(crate) no_loss_within: u8,
    pub(crate) nodes: u64,
}

impl Solution {
    pub(super) fn of_finished(position: &Position) -> Self {
        let has_won = position.winner() == Some(position.mover());
        let end = if has_won { Value::Win } else { Value::Loss };
        Self {
            value: end(0),
            is_exact: true,
            seeks_draw: false,
            score: 0.0,
            best: None,
            no_win_within: 0,
            no_loss_within: 0,
            nodes: 0,
        }
    }

    /// Neither side can force a win within this many turns.
    pub(crate) fn undecided_depth(&self) -> u8 {
        self.no_win_within.min(self.no_loss_within)
    }
}

/// The exact value of each turn of a position, as far as it is known.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct TurnValues {
    /// A turn's value counts the turn itself.
    pub(crate) turns: Vec<(Turn, Value)>,
    /// For each of `turns`, the heuristic search's log-odds for the mover.
    pub(super) scores: Vec<f32>,
    /// A turn of unknown value forces no end within this depth.
    pub(crate) depth: u8,
}

/// A turn with its value, and with an estimate for where that is unknown.
#[derive(Debug, Clone, Copy)]
pub(crate) struct RatedTurn {
    pub(crate) turn: Turn,
    pub(crate) value: Value,
    /// The mover's log-odds of winning.
    score: f32,
}

impl RatedTurn {
    /// The mover's estimated chance. It is never 0 or 100, which only a proof could say.
    pub(crate) fn percent(self) -> u8 {
        (100.0 / (1.0 + (-self.score).exp()))
            .round()
            .clamp(1.0, 99.0) as u8
    }
}

impl TurnValues {
    /// The best of the turns that are `wanted`: by value, and among equals by estimate.
    pub(crate) fn best_among(&self, wanted: impl Fn(Turn) -> bool) -> Option<RatedTurn> {
        self.turns
            .iter()
            .zip(&self.scores)
            .map(|(&(turn, value), &score)| RatedTurn { turn, value, score })
            .filter(|rated| wanted(rated.turn))
            .max_by(|one, other| {
                one.value
                    .cmp(&other.value)
                    .then(one.score.total_cmp(&other.score))
            })
    }
}
