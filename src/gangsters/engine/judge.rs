//! Weighs turns where nothing is proved: an alpha-beta search that ends in an appraisal.

use std::ops::ControlFlow;

use super::bits::Bits;
use super::features::{Weights, appraise};
use super::streets::{Node, Streets};
use crate::versus::{Budget, Stopped};

/// Far beyond any appraisal. Depth to spare is added to it, so that sooner counts for more.
const LOST: f32 = -1000.0;
/// The narrowest window, for asking only whether a turn beats the best so far.
const HAIR: f32 = 1.0 / 256.0;

pub(super) struct Judge<'a, B> {
    pub(super) streets: &'a Streets<B>,
    pub(super) weights: &'a Weights,
}

impl<B: Bits> Judge<'_, B> {
    /// The worth of the turn that led to `next`, looking `depth` turns ahead, itself included.
    /// A result of `floor` or less says only that it is no better. The lower a turn's `rank`
    /// among its rivals, the more shallowly it is tried first.
    pub(super) fn weigh_turn(
        &self,
        next: &Node<B>,
        (depth, rank): (u8, usize),
        (floor, ceiling): (f32, f32),
        budget: &mut Budget,
    ) -> Result<f32, Stopped> {
        if rank > 0 {
            let reduction = u8::from(rank >= 4) + u8::from(rank >= 16);
            let shallow = (depth - 1)
                .saturating_sub(reduction)
                .max(u8::from(depth > 1));
            let bound = -self.search(next, shallow, (-floor - HAIR, -floor), budget)?;
            if bound <= floor {
                return Ok(bound);
            }
        }
        Ok(-self.search(next, depth - 1, (-ceiling, -floor), budget)?)
    }

    pub(super) fn appraise(&self, node: &Node<B>) -> f32 {
        appraise(self.streets, node, self.weights)
    }

    fn search(
        &self,
        node: &Node<B>,
        depth: u8,
        (floor, ceiling): (f32, f32),
        budget: &mut Budget,
    ) -> Result<f32, Stopped> {
        budget.spend(1)?;
        match depth {
            0 => return Ok(self.appraise(node)),
            _ if self.streets.can_shut_in(node) => return Ok(f32::from(depth) - LOST),
            1 => return Ok(self.best_appraisal(node, ceiling, budget)),
            _ => {}
        }
        let mut choices: Vec<(f32, Node<B>)> = Vec::new();
        self.streets.collect_safe_plays(node, |play| {
            budget.count();
            let next = node.after(play);
            choices.push((self.appraise(&next), next));
        });
        choices.sort_by(|one, other| one.0.total_cmp(&other.0));
        let mut best = LOST - f32::from(depth);
        for (rank, (_, next)) in choices.iter().enumerate() {
            let window = (floor.max(best), ceiling);
            best = best.max(self.weigh_turn(next, (depth, rank), window, budget)?);
            if best >= ceiling {
                break;
            }
        }
        Ok(best)
    }

    /// The last turn of a line needs no ranking, so it stops at the first that is good enough.
    fn best_appraisal(&self, node: &Node<B>, ceiling: f32, budget: &mut Budget) -> f32 {
        let mut best = LOST;
        let _ = self.streets.landings(node).spots().try_for_each(|landing| {
            self.streets.safe_plays(node, landing, |play| {
                budget.count();
                best = best.max(-self.appraise(&node.after(play)));
                if best >= ceiling {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                }
            })
        });
        best
    }
}
