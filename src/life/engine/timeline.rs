//! Random access to a board's generations, by checkpoints and replay.
//!
//! Life is irreversible, so going back replays from an earlier checkpoint. To bound memory, the
//! checkpoints are dense near the present and sparse far from it.

use std::sync::{Arc, LazyLock};

use super::cycle::Cycle;
use super::{Budget, Limit, PASS_GENERATIONS, Stepper, processors};
use crate::life::rules::Board;

const MAX_CHECKPOINTS: usize = 64;
/// At this spacing, copying costs a few percent of the stepping.
const CHECKPOINT_SPACING: u64 = 8 * PASS_GENERATIONS;

#[derive(Debug)]
pub(crate) struct Timeline {
    /// In order. The first is the origin, which is never given up.
    checkpoints: Vec<Arc<Board>>,
    stepper: Stepper,
    cycle: Option<Cycle>,
}

impl Timeline {
    pub(crate) fn new(origin: Arc<Board>) -> Self {
        let mut stepper = Stepper::new(Board::clone(&origin));
        stepper.set_threads(spare_processors());
        Self {
            checkpoints: vec![origin],
            stepper,
            cycle: None,
        }
    }

    /// Gives up this timeline for the one from `origin`.
    pub(crate) fn start_from(&mut self, origin: Arc<Board>) {
        self.checkpoints.clear();
        self.resume(&origin);
        self.checkpoints = vec![origin];
        self.cycle = None;
        self.stepper.set_threads(spare_processors());
    }

    /// The board that all the others follow from.
    pub(crate) fn origin(&self) -> &Arc<Board> {
        &self.checkpoints[0]
    }

    pub(crate) fn present(&self) -> Board {
        self.stepper.board()
    }

    /// The present generation. On the plane this is cheaper than asking for the board.
    pub(crate) fn generation(&self) -> u64 {
        self.stepper.generation()
    }

    pub(crate) fn snapshot(&self) -> Arc<Board> {
        let generation = self.generation();
        match self.latest_until(generation) {
            checkpoint if checkpoint.generation() == generation => Arc::clone(checkpoint),
            _ => Arc::new(self.present()),
        }
    }

    /// Makes `board`, an earlier snapshot of this timeline, the present.
    pub(crate) fn resume(&mut self, board: &Board) {
        self.stepper.load(board);
    }

    /// Lets `approach` skip whole periods.
    pub(crate) fn set_cycle(&mut self, cycle: Cycle) {
        self.cycle = Some(cycle);
    }

    /// Jumps towards `goal` by checkpoints and whole periods, then steps for a time slice.
    pub(crate) fn approach(&mut self, goal: u64) -> Result<(), Limit> {
        let checkpoint = Arc::clone(self.latest_until(goal));
        if !(checkpoint.generation()..=goal).contains(&self.generation()) {
            self.resume(&checkpoint);
        }
        let now = self.generation();
        match self.cycle {
            Some(cycle) if now < cycle.start => self.run_towards(goal.min(cycle.start)),
            Some(Cycle { period, .. }) => {
                self.stepper.skip((goal - now) / period * period);
                self.run_towards(goal)
            }
            None => self.run_towards(goal),
        }
    }

    /// Steps for a time slice, up to `goal` at most, with no jumps.
    pub(crate) fn run_towards(&mut self, goal: u64) -> Result<(), Limit> {
        let left = goal.saturating_sub(self.generation());
        if left > 0 {
            self.stepper.advance_slice(left)?;
            self.keep_checkpoint();
        }
        Ok(())
    }

    fn count_until(&self, generation: u64) -> usize {
        self.checkpoints
            .partition_point(|board| board.generation() <= generation)
    }

    fn latest_until(&self, generation: u64) -> &Arc<Board> {
        &self.checkpoints[self.count_until(generation).saturating_sub(1)]
    }

    fn keep_checkpoint(&mut self) {
        let now = self.generation();
        if now - self.latest_until(now).generation() < CHECKPOINT_SPACING {
            return;
        }
        let affordable = Budget::CHECKPOINTS.bytes() / self.present().bytes().max(1);
        let most = affordable.clamp(2, MAX_CHECKPOINTS);
        while self.checkpoints.len() >= most {
            self.checkpoints.remove(self.least_useful(now));
        }
        let board = Arc::new(self.present());
        self.checkpoints.insert(self.count_until(now), board);
    }

    /// The checkpoint whose loss leaves the smallest gap for its distance from `now`.
    fn least_useful(&self, now: u64) -> usize {
        let generation = |index: usize| self.checkpoints.get(index).map(|board| board.generation());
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

/// One processor is left for whoever watches, and one for the search for a cycle.
fn spare_processors() -> usize {
    static PROCESSORS: LazyLock<usize> = LazyLock::new(processors);
    PROCESSORS.saturating_sub(2)
}

#[cfg(test)]
mod tests {
    use std::ops::ControlFlow;

    use super::*;
    use crate::life::{Rule, Size, Torus};

    fn at(timeline: &mut Timeline, generation: u64) -> Torus {
        while timeline.generation() != generation {
            timeline.approach(generation).unwrap();
        }
        timeline.present().torus().unwrap().clone()
    }

    #[test]
    fn every_generation_is_the_same_however_it_is_reached() {
        // This rule never calms down, so a wrong board cannot pass for the right one.
        let origin = Torus::soup(
            Size::new(70, 30).unwrap(),
            "B34/S34".parse::<Rule>().unwrap(),
            40.0,
            1,
        );
        let mut timeline = Timeline::new(Arc::new(origin.clone().into()));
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
        let mut timeline = Timeline::new(Arc::new(origin.into()));
        at(&mut timeline, 500_000);
        for back in [1, 1000, 100_000] {
            let replayed = 500_000 - back - timeline.latest_until(500_000 - back).generation();
            assert!(replayed <= CHECKPOINT_SPACING + back, "{back}: {replayed}");
        }
    }

    #[test]
    fn a_known_cycle_brings_the_last_generation_near() {
        let origin = Arc::new(Torus::soup(Size::CLASSIC, Rule::LIFE, 35.0, 2).into());
        let found = Cycle::find(&origin, |_| ControlFlow::Continue(()));
        let cycle = found.continue_value().unwrap();
        let mut timeline = Timeline::new(origin);
        timeline.set_cycle(cycle);
        let like_the_last = cycle.start + (u64::MAX - cycle.start) % cycle.period;
        assert_eq!(
            at(&mut timeline, u64::MAX).cells,
            at(&mut timeline, like_the_last).cells
        );
    }
}
