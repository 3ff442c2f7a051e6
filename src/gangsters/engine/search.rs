//! The heuristic search: negamax with alpha-beta pruning, as a principal variation search with
//! late move reductions. Moves are ordered by their static evaluation.

use super::bitboard::Bitboard;
use super::eval::{Weights, dot, features};
use super::rays::{Node, RayTables};
use crate::versus::{Budget, Stopped};

/// Far below any evaluation. The remaining depth is subtracted, so a sooner loss is worse.
const LOSS: f32 = -1000.0;
/// The width of a window that asks only whether a move beats alpha.
const NULL_WINDOW: f32 = 1.0 / 256.0;

pub(super) struct Search<'a, B> {
    pub(super) rays: &'a RayTables<B>,
    pub(super) weights: &'a Weights,
}

impl<B: Bitboard> Search<'_, B> {
    /// The static evaluation: the mover's log-odds of winning.
    pub(super) fn eval(&self, node: &Node<B>) -> f32 {
        dot(&features(self.rays, node), self.weights)
    }

    /// The score of the move that led to `next`, which `depth` includes. `index` is its place in
    /// the move order: all but the first get a null window first, and late ones less depth.
    pub(super) fn score_move(
        &self,
        next: &Node<B>,
        depth: u8,
        index: usize,
        (alpha, beta): (f32, f32),
        budget: &mut Budget,
    ) -> Result<f32, Stopped> {
        if index > 0 {
            let reduction = u8::from(index >= 4) + u8::from(index >= 16);
            let reduced = depth.saturating_sub(1 + reduction).max(u8::from(depth > 1));
            let bound = -self.negamax(next, reduced, (-alpha - NULL_WINDOW, -alpha), budget)?;
            if bound <= alpha {
                return Ok(bound);
            }
        }
        Ok(-self.negamax(next, depth - 1, (-beta, -alpha), budget)?)
    }

    fn negamax(
        &self,
        node: &Node<B>,
        depth: u8,
        (alpha, beta): (f32, f32),
        budget: &mut Budget,
    ) -> Result<f32, Stopped> {
        budget.spend(1)?;
        match depth {
            0 => return Ok(self.eval(node)),
            _ if self.rays.can_trap_box(node) => return Ok(f32::from(depth) - LOSS),
            1 => return Ok(self.best_leaf(node, beta, budget)),
            _ => {}
        }
        let mut children: Vec<(f32, Node<B>)> = Vec::new();
        self.rays.for_each_safe_move(node, |mv| {
            budget.count();
            let next = node.after(mv);
            children.push((self.eval(&next), next));
        });
        children.sort_by(|one, other| one.0.total_cmp(&other.0));
        let mut best = LOSS - f32::from(depth);
        for (index, (_, next)) in children.iter().enumerate() {
            best =
                best.max(self.score_move(next, depth, index, (alpha.max(best), beta), budget)?);
            if best >= beta {
                break;
            }
        }
        Ok(best)
    }

    /// At depth 1, ordering the moves would cost as much as scoring them.
    fn best_leaf(&self, node: &Node<B>, beta: f32, budget: &mut Budget) -> f32 {
        let mut best = LOSS;
        self.rays.any_safe_move(node, |mv| {
            budget.count();
            best = best.max(-self.eval(&node.after(mv)));
            best >= beta
        });
        best
    }
}
