//! When a match is written to its draft.

use std::time::{Duration, Instant};

use crate::shell::Session;
use crate::shell::drafts::Draft;
use crate::tron::screen::saved::SavedMatch;

/// In real time the steps come too fast to write each one to the disk.
const SAVE_INTERVAL: Duration = Duration::from_secs(1);

pub(super) struct Autosave {
    draft: Draft,
    saved_at: Option<Instant>,
}

impl Autosave {
    pub(super) fn new(draft: Draft) -> Self {
        Self {
            draft,
            saved_at: None,
        }
    }

    /// Whether a ride in real time has gone unsaved for long enough.
    pub(super) fn is_due(&self, now: Instant) -> bool {
        self.saved_at.is_none_or(|at| now >= at + SAVE_INTERVAL)
    }

    /// See [`Draft::is_safe`].
    pub(super) fn is_safe(&self) -> Option<bool> {
        self.draft.is_safe()
    }

    pub(super) fn save(&mut self, saved: SavedMatch, session: &mut Session) {
        self.draft.save(session, move |out| saved.write(out));
        self.saved_at = Some(session.now);
    }

    pub(super) fn discard(&mut self, session: &mut Session) {
        self.draft.discard(session);
        self.saved_at = None;
    }
}
