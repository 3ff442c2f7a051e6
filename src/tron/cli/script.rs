//! The input of one batch game, and the output that it should give.

use std::fmt::{self, Display};

use crate::check::ANY_ROW;
use crate::tron::{Arena, Game, Outcome, Step, Turn};

pub(super) const BOARD_LINES: usize = 9;
pub(super) const VERDICTS: &[&str] = &["Wygral pierwszy", "Wygral drugi", "Remis"];

/// A whole game on the classic arena.
#[derive(Clone)]
pub(crate) struct Script {
    pub(super) steps: Vec<Step>,
    pub(super) outcome: Outcome,
}

impl Script {
    /// Plays `steps` until the game ends. If they end first, the players agree a draw.
    pub(super) fn new(steps: impl IntoIterator<Item = Step>) -> Self {
        let mut game = Game::new(Arena::classic());
        let _ = steps.into_iter().try_for_each(|step| game.play(step));
        let _ = game.play(Step::AgreeDraw);
        Self {
            steps: game.steps().to_vec(),
            outcome: game.outcome().unwrap_or(Outcome::Draw),
        }
    }

    /// The board before each step.
    pub(super) fn boards(&self) -> Vec<String> {
        let mut game = Game::new(Arena::classic());
        let board_before = |&step: &Step| {
            let board = game.to_string();
            game.play(step).ok().and(Some(board))
        };
        self.steps.iter().map_while(board_before).collect()
    }

    /// What a correct program prints.
    pub(super) fn output(&self) -> String {
        self.with_last_board(false)
    }

    pub(super) fn ending_in(&self, last_board: &str, outcome: Outcome) -> String {
        format!("{}{last_board}{outcome}\n", self.boards().concat())
    }

    /// The output with one more board, which may look like anything, if `has_one`.
    pub(super) fn with_last_board(&self, has_one: bool) -> String {
        self.ending_in(
            &ANY_ROW.repeat(if has_one { BOARD_LINES } else { 0 }),
            self.outcome,
        )
    }

    pub(super) fn mirrored(&self) -> Self {
        let mirror = |turn| match turn {
            Turn::Left => Turn::Right,
            Turn::Right => Turn::Left,
            other => other,
        };
        Self::new(self.steps.iter().map(|&step| match step {
            Step::Ride(turns) => Step::Ride(turns.map(mirror)),
            other => other,
        }))
    }
}

impl Display for Script {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.steps.iter().try_for_each(|step| writeln!(f, "{step}"))
    }
}
