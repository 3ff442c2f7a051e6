//! Who plays each side, and how the computer is given its time and its chance.

use std::fmt::{self, Display};
use std::str::FromStr;
use std::time::{Duration, Instant};

use rand::RngExt;

use super::rules::{Game, IllegalTurn, Side, Turn};
use super::search;
use crate::chance::{self, Chance};
use crate::level::Level;

pub(super) const DEFAULT_THINK: Duration = Duration::from_secs(1);

/// A person or the computer.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub(super) enum Player {
    #[default]
    Human,
    Computer(Level),
}

impl Player {
    pub(super) const ALL: [Self; 5] = [
        Self::Human,
        Self::Computer(Level::Easy),
        Self::Computer(Level::Medium),
        Self::Computer(Level::Hard),
        Self::Computer(Level::Expert),
    ];
}

impl FromStr for Player {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        match Level::named(name) {
            Some(level) => Ok(Self::Computer(level)),
            None if name.eq_ignore_ascii_case("human") => Ok(Self::Human),
            None => Err("expected human, easy, medium, hard or expert"),
        }
    }
}

impl Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Human => f.pad("human"),
            Self::Computer(level) => level.fmt(f),
        }
    }
}

/// Both sides of a game.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Players {
    pub(super) red: Player,
    pub(super) green: Player,
    /// The most time that the computer takes for a turn.
    pub(super) think: Duration,
    pub(super) seed: u64,
}

impl Players {
    /// The same players, for another game.
    pub(super) fn reseeded(self, chance: &mut Chance) -> Self {
        Self {
            seed: chance.random(),
            ..self
        }
    }

    pub(super) fn of(&self, side: Side) -> Player {
        match side {
            Side::Red => self.red,
            Side::Green => self.green,
        }
    }

    pub(super) fn is_human(&self, side: Side) -> bool {
        self.of(side) == Player::Human
    }

    pub(super) fn has_computer(&self) -> bool {
        !(self.is_human(Side::Red) && self.is_human(Side::Green))
    }

    /// Plays a turn. Where the computer plays, a game that goes round in circles is drawn.
    pub(super) fn play(&self, game: &mut Game, turn: Turn) -> Result<(), IllegalTurn> {
        game.play(turn)?;
        if self.has_computer() {
            game.draw_if_endless();
        }
        Ok(())
    }

    /// The computer's turn, or `None` if it is not the computer's to make.
    pub(super) fn computer_turn(
        &self,
        game: &Game,
        is_cancelled: &dyn Fn() -> bool,
    ) -> Option<Turn> {
        let Player::Computer(level) = self.of(game.position().mover()) else {
            return None;
        };
        // Each turn has a stream of chance of its own, so undoing one does not change the others.
        let mut chance = chance::seeded(self.seed ^ (game.turns().len() as u64).rotate_left(32));
        search::choose(game, level, &mut chance, &within(self.think, is_cancelled))
    }
}

/// Tells a search to stop when it is cancelled, or in time to have answered by the `limit`.
pub(super) fn within(limit: Duration, is_cancelled: impl Fn() -> bool) -> impl Fn() -> bool {
    let start = Instant::now();
    // Enlarging the table, and freeing it at the end, cannot be interrupted.
    let reserve = (limit / 25).min(Duration::from_millis(500));
    let searching = limit.saturating_sub(reserve);
    move || is_cancelled() || start.elapsed() >= searching
}
