//! Starts a new soup when the last has settled: on request, or while nobody has touched it.

use std::time::{Duration, Instant};

use crate::life::screen::keys::{Action, BoardAction, Time};
use crate::life::screen::staleness::Staleness;
use crate::life::screen::start::Start;
use crate::shell::Session;

/// How long the ash of an untouched soup stays to be looked at.
const PAUSE: Duration = Duration::from_secs(5);

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
enum Policy {
    #[default]
    Off,
    UntilTouched,
    AskedFor,
}

#[derive(Debug, Default)]
pub(super) struct Reseeding {
    policy: Policy,
    staleness: Staleness,
    stale_since: Option<Instant>,
}

impl Reseeding {
    /// Who names a seed wants that soup, so it stays.
    pub(super) fn of(start: &Start) -> Self {
        let policy = if start.is_any_soup() {
            Policy::UntilTouched
        } else {
            Policy::Off
        };
        Self {
            policy,
            ..Self::default()
        }
    }

    pub(super) fn start_over(&mut self, start: &Start) {
        let was_asked_for = self.is_asked_for();
        *self = Self::of(start);
        if was_asked_for {
            self.policy = Policy::AskedFor;
        }
    }

    pub(super) fn is_on(&self) -> bool {
        self.policy != Policy::Off
    }

    pub(super) fn is_asked_for(&self) -> bool {
        self.policy == Policy::AskedFor
    }

    /// Says whether it is now on.
    pub(super) fn switch(&mut self, session: &mut Session) -> bool {
        if self.is_asked_for() {
            self.policy = Policy::Off;
            session.notify("The board will stay as it settles");
        } else {
            self.policy = Policy::AskedFor;
            session.notify("A new soup will start whenever the board settles");
        }
        self.is_on()
    }

    /// Looking at a soup in another way or at another speed is not touching it.
    pub(super) fn note_action(&mut self, action: Action) {
        if !matches!(
            action,
            Action::View(_)
                | Action::Notes
                | Action::Time(Time::Speed(_))
                | Action::Board(BoardAction::Reseed)
        ) {
            self.note_touch();
        }
    }

    pub(super) fn note_touch(&mut self) {
        if self.policy == Policy::UntilTouched {
            self.policy = Policy::Off;
        }
    }

    /// Takes the population of each new generation that is played.
    pub(super) fn is_due(&mut self, population: u64, now: Instant) -> bool {
        if !self.staleness.is_stale(population) {
            self.stale_since = None;
            return false;
        }
        let since = *self.stale_since.get_or_insert(now);
        match self.policy {
            Policy::Off => false,
            Policy::UntilTouched => now >= since + PAUSE,
            Policy::AskedFor => true,
        }
    }
}
