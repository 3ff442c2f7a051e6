//! The longest path by branch and bound, for the endgame: separated, the longer path wins.

use std::cmp::Reverse;

use rand::RngExt;

use super::biconnected::PathBound;
use super::bitboard::Shape;
use super::position::{CellId, CellSet, SearchPosition};
use crate::rng::Rng;
use crate::tron::Heading;
use crate::versus::{Budget, Stopped};

/// A region with a longer path than this is filled greedily until it has shrunk.
const MAX_PLAN: i32 = 1200;

/// In a region of up to a hundred cells, this many restarts nearly always find the longest path.
const ROLLOUT_RESTARTS: usize = 8;

/// Bounding this many cells costs one node of a [`Budget`].
const CELLS_PER_NODE: u64 = 20;

/// Finds the longest path, and keeps it from move to move.
///
/// A depth-first search improves only the end of a path, so it uses random restarts. A small region
/// is searched to the end, and the plan is then exact.
pub(super) struct PathFinder {
    bound: PathBound,
    /// The best path known.
    plan: Vec<Heading>,
    /// Where the plan begins.
    origin: CellId,
    is_exact: bool,
    /// The path being tried.
    path: Vec<Heading>,
    /// The cells that this restart may still visit.
    visits_left: usize,
}

/// A way to go on, and the most steps that it can lead to.
#[derive(Clone, Copy)]
struct Branch {
    heading: Heading,
    bound: usize,
}

impl PathFinder {
    pub(super) fn new() -> Self {
        Self {
            bound: PathBound::new(),
            plan: Vec::new(),
            origin: CellId::default(),
            is_exact: false,
            path: Vec::new(),
            visits_left: 0,
        }
    }

    /// No path from `head` has more steps than this.
    pub(super) fn bound(&mut self, free: &CellSet, head: CellId) -> i32 {
        self.bound.upper_bound(free, head)
    }

    /// The move that keeps the most room and hugs the walls, without looking further.
    pub(super) fn greedy(&mut self, position: &SearchPosition, rng: &mut Rng) -> Option<Heading> {
        let mut branches = self.branches(&mut position.free.clone(), position.me, rng);
        branches.next().map(|branch| branch.heading)
    }

    /// The first move of the longest path that the budget finds.
    pub(super) fn choose(
        &mut self,
        position: &SearchPosition,
        budget: &mut Budget,
        rng: &mut Rng,
    ) -> Option<Heading> {
        let greedy = self
            .branches(&mut position.free.clone(), position.me, rng)
            .next()?;
        let bound = greedy.bound as i32;
        if bound > MAX_PLAN {
            return Some(greedy.heading);
        }
        if !self.is_plan_valid(position) {
            self.clear();
        }
        let rivals_bound = self.bound(&position.free, position.rival);
        let enough = bound.min(rivals_bound + 1) as usize;
        let mut restarts: usize = 0;
        while self.plan.len() < enough && !self.is_exact {
            restarts += 1;
            self.allow_visits(bound, restarts);
            if self
                .restart(&position.free, position.me, budget, rng)
                .is_err()
            {
                break;
            }
        }
        if self.plan.is_empty() {
            return Some(greedy.heading);
        }
        let heading = self.plan.remove(0);
        self.origin = position.me.towards(heading);
        Some(heading)
    }

    /// The steps of the longest path that a few restarts find.
    pub(super) fn rollout(
        &mut self,
        free: &CellSet,
        head: CellId,
        budget: &mut Budget,
        rng: &mut Rng,
    ) -> Result<i32, Stopped> {
        self.clear();
        let bound = self.bound(free, head);
        for restarts in 1..=ROLLOUT_RESTARTS {
            if self.plan.len() < bound as usize && !self.is_exact {
                self.allow_visits(bound, restarts);
                self.restart(free, head, budget, rng)?;
            }
        }
        Ok(self.plan.len() as i32)
    }

    fn clear(&mut self) {
        self.plan.clear();
        self.is_exact = false;
    }

    /// Each restart may go a little further than the last.
    fn allow_visits(&mut self, bound: i32, restarts: usize) {
        self.visits_left = 2 * bound as usize + 8 * restarts;
    }

    fn is_plan_valid(&self, position: &SearchPosition) -> bool {
        let mut cell = position.me;
        let is_free = |&heading: &Heading| {
            cell = cell.towards(heading);
            position.free.contains(cell)
        };
        self.origin == position.me && self.plan.iter().all(is_free)
    }

    /// Searches afresh, or on from some point of the plan.
    fn restart(
        &mut self,
        free: &CellSet,
        mut head: CellId,
        budget: &mut Budget,
        rng: &mut Rng,
    ) -> Result<(), Stopped> {
        let kept = if rng.random() {
            rng.random_range(0..=self.plan.len())
        } else {
            0
        };
        self.path = self.plan[..kept].to_vec();
        let mut free = free.clone();
        for &heading in &self.path {
            head = head.towards(heading);
            free.toggle(head);
        }
        self.extend(&mut free, head, budget, rng)?;
        self.is_exact = kept == 0 && self.visits_left > 0;
        Ok(())
    }

    fn extend(
        &mut self,
        free: &mut CellSet,
        head: CellId,
        budget: &mut Budget,
        rng: &mut Rng,
    ) -> Result<(), Stopped> {
        if self.path.len() > self.plan.len() {
            self.plan.clone_from(&self.path);
        }
        for Branch { heading, bound } in self.branches(free, head, rng) {
            if self.path.len() + bound <= self.plan.len() || self.visits_left == 0 {
                break;
            }
            self.visits_left -= 1;
            budget.spend(1 + bound as u64 / CELLS_PER_NODE)?;
            let next = head.towards(heading);
            free.toggle(next);
            self.path.push(heading);
            self.extend(free, next, budget, rng)?;
            self.path.pop();
            free.toggle(next);
        }
        Ok(())
    }

    /// The ways on from `head`: the roomiest first, then the one with the fewest exits.
    fn branches(
        &mut self,
        free: &mut CellSet,
        head: CellId,
        rng: &mut Rng,
    ) -> impl Iterator<Item = Branch> + use<> {
        let mut ranked = [None; 4];
        for (slot, heading) in ranked.iter_mut().zip(free.exits(head)) {
            let next = head.towards(heading);
            let bound = if free.shape == Shape::Huge {
                // A little looser, for a third of the work.
                self.bound.longest_from(free, next) as usize
            } else {
                free.toggle(next);
                let bound = 1 + self.bound(free, next) as usize;
                free.toggle(next);
                bound
            };
            let rank = (bound, Reverse(free.exits(next).len()), rng.random::<u8>());
            *slot = Some((rank, Branch { heading, bound }));
        }
        ranked.sort_unstable_by_key(|slot| Reverse(slot.map(|(rank, _)| rank)));
        ranked.into_iter().flatten().map(|(_, branch)| branch)
    }
}
