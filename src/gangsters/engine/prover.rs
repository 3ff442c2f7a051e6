//! The prover: a depth-limited AND/OR search for whether a side can force a win, as in a mate solver.
//!
//! It searches only safe moves, those after which the opponent cannot park the box at once. The
//! last three turns have routines of their own, which need no move list and no table.

use super::bitboard::Bitboard;
use super::rays::{Move, Node, RayTables};
use super::transposition::{Claim, TranspositionTable};
use crate::versus::{Budget, Stopped};

pub(super) struct Prover<'a, B> {
    rays: &'a RayTables<B>,
    table: TranspositionTable<B>,
    /// The untried moves of every node on the current line, each with the mobility that it leaves.
    move_stack: Vec<(u32, Move)>,
}

impl<'a, B: Bitboard> Prover<'a, B> {
    pub(super) fn new(rays: &'a RayTables<B>) -> Self {
        Self {
            rays,
            table: TranspositionTable::new(),
            move_stack: Vec::new(),
        }
    }

    /// Whether `claim` holds within `depth` turns.
    pub(super) fn holds(
        &mut self,
        node: &Node<B>,
        claim: Claim,
        depth: u8,
        budget: &mut Budget,
    ) -> Result<bool, Stopped> {
        if self.rays.can_park(node) {
            return Ok(claim == Claim::MoverWins && depth > 0);
        }
        self.move_stack.clear();
        self.search(node, claim, depth, budget)
    }

    /// As [`Self::holds`], for a mover who cannot park the box at once.
    fn search(
        &mut self,
        node: &Node<B>,
        claim: Claim,
        depth: u8,
        budget: &mut Budget,
    ) -> Result<bool, Stopped> {
        budget.spend(1)?;
        let rays = self.rays;
        Ok(match (claim, depth) {
            (Claim::MoverWins, 0) => false,
            (Claim::MoverLoses, 0) => rays
                .free_neighbours(node.box_square, rays.obstacles(node))
                .is_empty(),
            (Claim::MoverWins, 1) => rays.can_trap_box(node),
            (Claim::MoverLoses, 1) => !rays.has_whole_turn(node),
            (Claim::MoverWins, 2) => wins_in_two(rays, node),
            (Claim::MoverLoses, 2) => loses_in_two(rays, node),
            (Claim::MoverLoses, 3) => {
                !rays.any_safe_move(node, |mv| !wins_in_two(rays, &node.after(mv)))
            }
            _ => {
                let node = &rays.canonical(node);
                let mut bounds = self.table.probe(node, claim);
                if let Some(known) = bounds.answer(depth) {
                    return Ok(known);
                }
                let holds =
                    self.has_good_move(node, claim, depth, budget)? == (claim == Claim::MoverWins);
                bounds.record(depth, holds);
                self.table.store(node, claim, bounds);
                holds
            }
        })
    }

    /// Whether some move wins, where a win is claimed, or escapes, where a loss is.
    fn has_good_move(
        &mut self,
        node: &Node<B>,
        claim: Claim,
        depth: u8,
        budget: &mut Budget,
    ) -> Result<bool, Stopped> {
        let rays = self.rays;
        let is_attacker = claim == Claim::MoverWins;
        if is_attacker && depth == 3 {
            // This near the leaves, trying a move costs no more than ordering it.
            return Ok(rays.any_safe_move(node, |mv| {
                budget.count();
                loses_in_two(rays, &node.after(mv))
            }));
        }
        let base = self.move_stack.len();
        rays.for_each_safe_move(node, |mv| {
            self.move_stack.push((rays.mobility(&node.after(mv)), mv));
        });
        while let Some(mv) = self.pop_most_forcing(base) {
            if self.search(&node.after(mv), claim.next(), depth - 1, budget)? == is_attacker {
                self.move_stack.truncate(base);
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Move ordering. Leaving the opponent few replies serves attack and defence alike, and keeps
    /// the subtree small.
    fn pop_most_forcing(&mut self, base: usize) -> Option<Move> {
        let moves = self.move_stack[base..].iter().enumerate();
        let (index, _) = moves.min_by_key(|(_, (mobility, _))| *mobility)?;
        Some(self.move_stack.swap_remove(base + index).1)
    }
}

/// Whether every turn loses at once, or lets the opponent park the box or trap it.
fn loses_in_two<B: Bitboard>(rays: &RayTables<B>, node: &Node<B>) -> bool {
    !rays.any_safe_move(node, |mv| !rays.can_trap_box(&node.after(mv)))
}

/// Whether the mover can leave the opponent only turns that lose at once, or none.
fn wins_in_two<B: Bitboard>(rays: &RayTables<B>, node: &Node<B>) -> bool {
    let obstacles = rays.obstacles(node);
    let has_three = |set: B| set.without_lsb().more_than_one();
    // The box and one car can fill two of the opponent's liberties, and no more.
    let cars_stay_mobile = has_three(rays.liberties(node.other, obstacles));
    rays.landings(node).squares().any(|landing| {
        // A car takes away at most two exits: it blocks one, and opens a lane behind another.
        let exits = rays.destinations(landing, obstacles) & !rays.parking[node.mover()];
        !(cars_stay_mobile && has_three(exits))
            && rays.any_safe_move_at(node, landing, |mv| !rays.has_whole_turn(&node.after(mv)))
    })
}
