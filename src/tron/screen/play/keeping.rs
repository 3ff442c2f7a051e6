//! How a match that a person is in outlasts its screen.

use std::time::Duration;

use super::{Cx, Phase, Play};
use crate::shell::drafts::Draft;
use crate::tron::screen::saved::SavedMatch;

/// In real time the steps come too fast to write each one to the disk.
const SAVE_INTERVAL: Duration = Duration::from_secs(1);

impl Play {
    pub(in crate::tron::screen) fn resume(saved: SavedMatch, draft: Draft) -> Self {
        let earlier_wins: u32 = saved.series.earlier_wins().iter().sum();
        let finished = earlier_wins + saved.series.round_records().len() as u32;
        let participants = saved.series.participants.clone();
        Self {
            // Showing the round counts it, so one that has ended must not be counted twice.
            round: finished - u32::from(saved.game.outcome().is_some()),
            resumed: Some(saved.game),
            draft,
            series: saved.series,
            ..Self::new(saved.settings, participants)
        }
    }

    pub(super) fn keep_after_step(&mut self, cx: &mut Cx) {
        let is_riding = matches!(self.phase, Phase::Riding { .. });
        let is_recent = self.saved_at.is_some_and(|at| cx.now < at + SAVE_INTERVAL);
        if !(is_riding && is_recent) {
            self.keep(cx);
        }
    }

    pub(super) fn keep(&mut self, cx: &mut Cx) {
        let has_begun = self.round > 1 || !self.game.steps().is_empty();
        if self.opening.is_some() || self.humans().is_empty() || !has_begun {
            return;
        }
        if self.match_winner().is_some() {
            self.saved_at = None;
            return self.draft.discard(cx);
        }
        let saved = SavedMatch {
            settings: self.settings.clone(),
            series: self.series.clone(),
            game: self.game.clone(),
        };
        self.draft.save(cx, move |out| saved.write(out));
        self.saved_at = Some(cx.now);
    }
}
