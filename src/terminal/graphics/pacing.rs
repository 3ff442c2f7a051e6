//! Flow control for pictures: they are dropped rather than queued, and get coarser on a slow link.
//!
//! A write returns as soon as some buffer has taken it, and ssh's hold megabytes. So each picture
//! is followed by a query, whose answer is its *receipt*.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

/// A second picture may follow one that is unanswered, if that is no older than this.
const OVERLAP: Duration = Duration::from_millis(40);
/// A receipt that takes longer has been lost.
const LOST: Duration = Duration::from_secs(5);
/// A picture is slow if it takes longer than this, beyond the link's latency.
const SLOW: Duration = Duration::from_millis(120);
/// Slow pictures in a row that add up to this lower the resolution. One alone never does.
const PATIENCE: Duration = Duration::from_secs(1);
/// So many pictures in a row that are this quick raise it again.
const QUICK: Duration = Duration::from_millis(20);
const QUICK_PICTURES: u32 = 120;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Resolution {
    #[default]
    Full,
    Half,
    /// No pictures at all.
    Blocks,
}

#[derive(Debug, Default)]
pub(super) struct Pacing {
    pub(super) resolution: Resolution,
    /// The time that the first query took. `None` if it was never answered.
    pub(super) latency: Option<Duration>,
    /// When each unanswered picture was begun.
    unanswered: VecDeque<Instant>,
    slow_time: Duration,
    quick_pictures: u32,
}

impl Pacing {
    pub(super) fn is_ready(&mut self, now: Instant) -> bool {
        self.unanswered.retain(|&began| now < began + LOST);
        match self.unanswered.len() {
            0 => true,
            1 => now < self.unanswered[0] + OVERLAP,
            _ => false,
        }
    }

    pub(super) fn await_receipt(&mut self, began: Instant) {
        self.unanswered.push_back(began);
    }

    pub(super) fn take_receipt(&mut self, now: Instant) {
        if let Some(began) = self.unanswered.pop_front() {
            self.judge((now - began).saturating_sub(self.latency.unwrap_or_default()));
        }
    }

    /// Takes the time that one picture needed.
    pub(super) fn judge(&mut self, time: Duration) {
        self.slow_time = if time > SLOW {
            self.slow_time + time.min(PATIENCE / 2)
        } else {
            Duration::ZERO
        };
        self.quick_pictures = if time < QUICK {
            self.quick_pictures + 1
        } else {
            0
        };
        let resolution = match self.resolution {
            Resolution::Full if self.slow_time >= PATIENCE => Resolution::Half,
            Resolution::Half if self.slow_time >= PATIENCE => Resolution::Blocks,
            Resolution::Half if self.quick_pictures >= QUICK_PICTURES => Resolution::Full,
            _ => return,
        };
        self.start_at(resolution);
    }

    /// Forgets the pictures that are on their way, whose receipts may come after a long stop.
    pub(super) fn start_over(&mut self) {
        self.unanswered.clear();
        self.start_at(Resolution::Full);
    }

    fn start_at(&mut self, resolution: Resolution) {
        self.resolution = resolution;
        self.slow_time = Duration::ZERO;
        self.quick_pictures = 0;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(pacing: &mut Pacing, pictures: u32, milliseconds: u64) -> Resolution {
        let began = Instant::now();
        for _ in 0..pictures {
            pacing.await_receipt(began);
            pacing.take_receipt(began + Duration::from_millis(milliseconds));
        }
        pacing.resolution
    }

    #[test]
    fn a_slow_link_halves_the_resolution_and_then_gets_blocks() {
        let pacing = &mut Pacing::default();
        assert_eq!(after(pacing, 1, 3000), Resolution::Full);
        assert_eq!(after(pacing, 50, 100), Resolution::Full);
        assert_eq!(after(pacing, 4, 250), Resolution::Half);
        assert_eq!(after(pacing, 120, 5), Resolution::Full);
        assert_eq!(after(pacing, 8, 250), Resolution::Blocks);
    }

    #[test]
    fn a_distant_terminal_is_not_a_slow_one() {
        let latency = Some(Duration::from_millis(200));
        assert_eq!(
            after(
                &mut Pacing {
                    latency,
                    ..Pacing::default()
                },
                50,
                250
            ),
            Resolution::Full
        );
    }

    #[test]
    fn at_most_two_pictures_are_on_their_way() {
        let (mut pacing, now) = (Pacing::default(), Instant::now());
        pacing.await_receipt(now);
        assert!(pacing.is_ready(now) && !pacing.is_ready(now + OVERLAP));
        pacing.await_receipt(now);
        assert!(!pacing.is_ready(now) && pacing.is_ready(now + LOST));
    }
}
