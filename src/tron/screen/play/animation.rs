//! The short movement that follows a step: a head that slides, or the sparks of a crash.

use std::time::{Duration, Instant};

use crate::shell::FRAME_TIME;

#[derive(Debug, Clone, Copy)]
pub(super) struct Animation {
    began: Instant,
    length: Duration,
    pub(super) next_frame: Instant,
}

impl Animation {
    pub(super) fn new(length: Duration, now: Instant) -> Self {
        Self {
            began: now,
            length,
            next_frame: now + FRAME_TIME,
        }
    }

    /// `None` once it is over.
    pub(super) fn advanced(self, now: Instant) -> Option<Self> {
        let next_frame = now + FRAME_TIME;
        (now < self.began + self.length).then_some(Self { next_frame, ..self })
    }

    /// From 0 to 1.
    pub(super) fn progress(self, now: Instant) -> f32 {
        let passed = now.saturating_duration_since(self.began);
        passed.div_duration_f32(self.length).min(1.0)
    }
}
