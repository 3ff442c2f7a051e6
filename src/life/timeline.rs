//! A board's whole past and future, in bounded memory.
//!
//! Life cannot run backwards, so going back means running forwards from an earlier board. Only a few
//! are kept: close together near the present, and ever further apart away from it.

use std::sync::Arc;

use rayon::ThreadPool;

use super::Torus;
use super::cycle::Cycle;
use super::engine::{self, Engine, PASS_GENERATIONS};

const CHECKPOINT_BYTES: usize = 128 << 20;
const MAX_CHECKPOINTS: usize = 64;
/// Copying the board this seldom costs a few hundredths of the stepping.
const CHECKPOINT_SPACING: u64 = 8 * PASS_GENERATIONS;

#[derive(Debug)]
pub(super) struct Timeline {
    /// In order. The first is the origin, which is never given up.
    checkpoints: Vec<Arc<Torus>>,
    engine: Engine,
    threads: Option<Arc<ThreadPool>>,
    cycle: Option<Cycle>,
}

impl Timeline {
    pub(super) fn new(origin: Arc<Torus>) -> Self {
        Self::with_threads(origin, None)
    }

    /// Gives up this timeline for the one from `origin`.
    pub(super) fn start_from(&mut self, origin: Arc<Torus>) {
        self.checkpoints.clear();
        *self = Self::with_threads(origin, self.threads.take());
    }

    fn with_threads(origin: Arc<Torus>, threads: Option<Arc<ThreadPool>>) -> Self {
        // One processor is left for whoever watches, and one for the search for a cycle.
        let spare = || engine::processors().saturating_sub(2);
        let threads = threads.or_else(|| engine::threads(origin.size(), spare()));
        Self {
            engine: Engine::new(Torus::clone(&origin)).with_threads(threads.clone()),
            checkpoints: vec![origin],
            threads,
            cycle: None,
        }
    }

    /// The board that all the others follow from.
    pub(super) fn origin(&self) -> &Arc<Torus> {
        &self.checkpoints[0]
    }

    pub(super) fn present(&self) -> &Torus {
        self.engine.torus()
    }

    /// The present board, to keep.
    pub(super) fn snapshot(&self) -> Arc<Torus> {
        let generation = self.present().generation;
        match self.latest_until(generation) {
            checkpoint if checkpoint.generation == generation => Arc::clone(checkpoint),
            _ => Arc::new(self.present().clone()),
        }
    }

    /// Makes `board`, an earlier snapshot of this timeline, the present.
    pub(super) fn resume(&mut self, board: &Torus) {
        self.engine = Engine::new(board.clone()).with_threads(self.threads.clone());
    }

    /// With its cycle known, any generation is near.
    pub(super) fn learn(&mut self, cycle: Cycle) {
        self.cycle = Some(cycle);
    }

    /// Takes every short cut towards `goal`, which is not before the origin, and then runs a slice.
    pub(super) fn approach(&mut self, goal: u64) {
        let checkpoint = Arc::clone(self.latest_until(goal));
        if !(checkpoint.generation..=goal).contains(&self.present().generation) {
            self.resume(&checkpoint);
        }
        let now = self.present().generation;
        match self.cycle {
            Some(cycle) if now < cycle.start => self.run_towards(goal.min(cycle.start)),
            Some(Cycle { period, .. }) => {
                self.engine.leap((goal - now) / period * period);
                self.run_towards(goal);
            }
            None => self.run_towards(goal),
        }
    }

    /// Makes real steps for a moment, up to `goal` at most.
    pub(super) fn run_towards(&mut self, goal: u64) {
        let left = goal.saturating_sub(self.present().generation);
        if left > 0 {
            self.engine.advance_a_slice(left);
            self.keep_checkpoint();
        }
    }

    fn count_until(&self, generation: u64) -> usize {
        self.checkpoints
            .partition_point(|board| board.generation <= generation)
    }

    fn latest_until(&self, generation: u64) -> &Arc<Torus> {
        &self.checkpoints[self.count_until(generation).saturating_sub(1)]
    }

    fn keep_checkpoint(&mut self) {
        let now = self.present().generation;
        if now - self.latest_until(now).generation < CHECKPOINT_SPACING {
            return;
        }
        let affordable = CHECKPOINT_BYTES / self.present().cells.bytes();
        if self.checkpoints.len() >= affordable.clamp(2, MAX_CHECKPOINTS) {
            self.checkpoints.remove(self.least_missed(now));
        }
        let board = Arc::new(self.present().clone());
        self.checkpoints.insert(self.count_until(now), board);
    }

    /// The checkpoint whose loss leaves the smallest gap for its distance from `now`.
    fn least_missed(&self, now: u64) -> usize {
        let generation = |index: usize| self.checkpoints.get(index).map(|board| board.generation);
        let loss = |index: usize| {
            let own = generation(index).unwrap_or(now);
            let next = generation(index + 1).unwrap_or(own.max(now));
            let gap = next - generation(index - 1).unwrap_or(0);
            gap as f64 / (own.abs_diff(now) as f64 + 1.0)
        };
        let candidates = 1..self.checkpoints.len();
        candidates
            .min_by(|&one, &other| loss(one).total_cmp(&loss(other)))
            .unwrap_or(1)
    }
}

#[cfg(test)]
mod tests {
    use std::ops::ControlFlow;

    use super::*;
    use crate::life::{Rule, Size};

    fn at(timeline: &mut Timeline, generation: u64) -> Torus {
        while timeline.present().generation != generation {
            timeline.approach(generation);
        }
        timeline.present().clone()
    }

    #[test]
    fn every_generation_is_the_same_however_it_is_reached() {
        // This rule never calms down, so a wrong board cannot pass for the right one.
        let origin = Torus::soup(
            Size::new(70, 30).unwrap(),
            "B34/S34".parse().unwrap(),
            40.0,
            1,
        );
        let mut timeline = Timeline::new(Arc::new(origin.clone()));
        for generation in [5, 4, 40_000, 39_999, 300, 0, 39_000, 20_001] {
            let mut expected = origin.clone();
            expected.advance(generation);
            assert_eq!(at(&mut timeline, generation), expected);
            assert!(timeline.checkpoints.len() <= MAX_CHECKPOINTS);
        }
    }

    #[test]
    fn a_step_back_is_short_after_a_long_run() {
        let origin = Torus::new(Size::new(70, 3).unwrap(), Rule::LIFE);
        let mut timeline = Timeline::new(Arc::new(origin));
        at(&mut timeline, 500_000);
        for back in [1, 1000, 100_000] {
            let replayed = 500_000 - back - timeline.latest_until(500_000 - back).generation;
            assert!(replayed <= CHECKPOINT_SPACING + back, "{back}: {replayed}");
        }
    }

    #[test]
    fn a_known_cycle_brings_the_last_generation_near() {
        let origin = Arc::new(Torus::soup(Size::CLASSIC, Rule::LIFE, 35.0, 2));
        let found = Cycle::find(&origin, |_| ControlFlow::Continue(()));
        let cycle = found.continue_value().unwrap();
        let mut timeline = Timeline::new(origin);
        timeline.learn(cycle);
        let like_the_last = cycle.start + (u64::MAX - cycle.start) % cycle.period;
        assert_eq!(
            at(&mut timeline, u64::MAX).cells,
            at(&mut timeline, like_the_last).cells
        );
    }
}
