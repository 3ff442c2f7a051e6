//! Who plays each side, and the computer's time and seed.

use std::time::{Duration, Instant};

use super::engine;
use super::rules::{Game, IllegalTurn, Side, Turn};
use crate::rng;
use crate::versus::{BySide, Seat, within};

pub(super) const DEFAULT_THINK: Duration = Duration::from_secs(1);

/// Both sides of a game.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Players {
    pub(super) seats: BySide<Seat>,
    /// The most time that the computer takes for a turn.
    pub(super) think: Duration,
    pub(super) seed: u64,
}

impl Players {
    pub(super) fn is_human(&self, side: Side) -> bool {
        self.seats[side] == Seat::Human
    }

    pub(super) fn has_computer(&self) -> bool {
        self.seats.0 != [Seat::Human; 2]
    }

    /// Plays a turn. Where the computer plays, an endless game is drawn.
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
        clock: impl Fn() -> Instant,
        is_cancelled: &dyn Fn() -> bool,
    ) -> Option<Turn> {
        let Seat::Computer(level) = self.seats[game.position().mover()] else {
            return None;
        };
        // Each turn has its own random stream, so undoing one does not change the others.
        let mut rng = rng::seeded(self.seed ^ (game.turns().len() as u64).rotate_left(32));
        let should_stop = within(self.think, clock, is_cancelled);
        engine::choose(game, level, &mut rng, &should_stop)
    }
}
