//! Whom a game is waiting for.

use std::time::Instant;

use crate::gangsters::screen::game_session::GameSession;
use crate::shell::Worker;
use crate::versus::Forfeit;

pub(super) enum Mode {
    /// A person is to move.
    Person,
    /// The computer or a bot is to move, and may start thinking at this time.
    Waiting(Instant),
    Thinking {
        _worker: Worker,
    },
    /// Only a game without a person can be paused.
    Paused,
    Over,
    /// Over, because a bot has failed.
    Forfeited(Forfeit),
}

impl Mode {
    /// The mode of a game that has just changed. A computer to move starts at `start`.
    pub(super) fn of(state: &GameSession, start: Instant) -> Self {
        if state.is_over() {
            Self::Over
        } else if state.awaits_human() {
            Self::Person
        } else {
            Self::Waiting(start)
        }
    }

    /// As [`Self::of`], but a game without a person is paused.
    pub(super) fn after_jump(state: &GameSession, now: Instant) -> Self {
        if state.is_over() || state.has_human() {
            Self::of(state, now)
        } else {
            Self::Paused
        }
    }

    pub(super) fn deadline(&self) -> Option<Instant> {
        match self {
            Self::Waiting(start) => Some(*start),
            _ => None,
        }
    }
}
