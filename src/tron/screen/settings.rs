//! The settings of a match on screen.

use std::time::Duration;

use super::steering::Steering;
use crate::tron::Arena;
use crate::tron::catalog::{ArenaChoice, ArenaSource, tour};
use crate::versus::Limits;

/// The arena size at which a speed has its nominal period.
const USUAL_CELLS: f64 = 600.0;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Speed {
    Slow,
    #[default]
    Normal,
    Fast,
    Turbo,
}

impl Speed {
    pub(super) const ALL: [Self; 4] = [Self::Slow, Self::Normal, Self::Fast, Self::Turbo];

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Slow => "slow",
            Self::Normal => "normal",
            Self::Fast => "fast",
            Self::Turbo => "turbo",
        }
    }

    /// The next speed up for 1, or down for −1, as far as there are any.
    pub(super) fn changed(self, by: isize) -> Self {
        let index = (self as usize).saturating_add_signed(by);
        Self::ALL.get(index).copied().unwrap_or(self)
    }

    /// The time for a step. A small arena is ridden more slowly, or it would be over in a moment.
    pub(super) fn period(self, arena: &Arena) -> Duration {
        let usual_millis: f64 = match self {
            Self::Slow => 200.0,
            Self::Normal => 130.0,
            Self::Fast => 85.0,
            Self::Turbo => 50.0,
        };
        let cells = (arena.width() * arena.height()) as f64;
        let stretch = (USUAL_CELLS / cells).sqrt().clamp(0.6, 2.5);
        Duration::from_millis((usual_millis * stretch / 5.0).round() as u64 * 5)
    }
}

#[derive(Debug, Clone)]
pub(super) struct PlaySettings {
    pub(super) arena: ArenaSource,
    pub(super) arena_name: String,
    pub(super) is_turn_by_turn: bool,
    pub(super) speed: Speed,
    pub(super) steering: Steering,
    /// The rounds that win the match.
    pub(super) first_to: u32,
    pub(super) limits: Limits,
}

impl PlaySettings {
    /// What a round's arena is called.
    pub(super) fn name_of(&self, arena: &Arena) -> &str {
        match self.arena {
            ArenaSource::Tour => tour::name_of(arena).unwrap_or(&self.arena_name),
            _ => &self.arena_name,
        }
    }
}

impl Default for PlaySettings {
    fn default() -> Self {
        Self {
            arena_name: ArenaChoice::Tour.to_string(),
            arena: ArenaSource::Tour,
            is_turn_by_turn: false,
            speed: Speed::Normal,
            steering: Steering::Compass,
            first_to: 3,
            limits: Limits::default(),
        }
    }
}
