//! The prover: a depth-limited AND/OR search for whether a side can force a win, as in a mate solver.
//!
//! It searches only safe moves, those after which the opponent cannot park the box at once. The
//! last three turns have routines of their own, which need no move list and no table.
//!
//! A long search splits the attacker's moves among threads. To refute a win they must all be
//! searched anyway, so little work is wasted.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use super::bitboard::Bitboard;
use super::rays::{Move, Node, RayTables};
use super::transposition::{Claim, TranspositionTable};
use crate::versus::{Budget, POLL_INTERVAL, Stopped};

/// Shallower subtrees are not worth a thread.
const SPLIT_DEPTH: u8 = 7;
/// A search of fewer nodes stays on one thread, and so repeats exactly.
const SPLIT_AFTER: u64 = if cfg!(test) { 1_000 } else { 4_000_000 };

pub(super) struct Prover<'a, B> {
    rays: &'a RayTables<B>,
    table: Arc<TranspositionTable<B>>,
    threads: usize,
    /// The untried moves of every node on the current line, each with the mobility that it leaves.
    move_stack: Vec<(u32, Move)>,
}

impl<'a, B: Bitboard> Prover<'a, B> {
    pub(super) fn new(rays: &'a RayTables<B>, threads: usize) -> Self {
        Self {
            rays,
            table: Arc::new(TranspositionTable::new(threads)),
            threads,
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
                let mut bounds = self.table.shard(node).probe(node, claim);
                if let Some(known) = bounds.answer(depth) {
                    return Ok(known);
                }
                let holds =
                    self.has_good_move(node, claim, depth, budget)? == (claim == Claim::MoverWins);
                bounds.record(depth, holds);
                self.table.shard(node).store(node, claim, bounds);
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
        if is_attacker && self.threads > 1 && depth >= SPLIT_DEPTH && budget.spent() >= SPLIT_AFTER
        {
            let children = std::iter::from_fn(|| self.pop_most_forcing(base));
            let children: Vec<Node<B>> = children.map(|mv| node.after(mv)).collect();
            return self.any_loses_in_parallel(&children, depth - 1, budget);
        }
        while let Some(mv) = self.pop_most_forcing(base) {
            if self.search(&node.after(mv), claim.next(), depth - 1, budget)? == is_attacker {
                self.move_stack.truncate(base);
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether the mover loses in any of `nodes`. This thread only watches the budget.
    fn any_loses_in_parallel(
        &mut self,
        nodes: &[Node<B>],
        depth: u8,
        budget: &mut Budget,
    ) -> Result<bool, Stopped> {
        let next = AtomicUsize::new(0);
        let work = AtomicU64::new(0);
        let is_found = AtomicBool::new(false);
        let is_stopped = AtomicBool::new(false);
        let help = || {
            let should_stop = || {
                work.fetch_add(POLL_INTERVAL, Relaxed);
                is_found.load(Relaxed) || is_stopped.load(Relaxed)
            };
            let mut budget = Budget::new(u64::MAX, &should_stop);
            let mut helper = Self {
                rays: self.rays,
                table: Arc::clone(&self.table),
                threads: 1,
                move_stack: Vec::new(),
            };
            while let Some(node) = nodes.get(next.fetch_add(1, Relaxed))
                && let Ok(loses) = helper.search(node, Claim::MoverLoses, depth, &mut budget)
            {
                is_found.fetch_or(loses, Relaxed);
            }
        };
        thread::scope(|scope| {
            // Nothing is sent: the channel closes when the last helper ends.
            let (alive, helpers) = mpsc::channel::<()>();
            for alive in vec![alive; self.threads] {
                // If the system refuses a thread, the others take its share.
                let _ = thread::Builder::new().spawn_scoped(scope, || (help(), drop(alive)));
            }
            while helpers.recv_timeout(Duration::from_millis(1)) == Err(RecvTimeoutError::Timeout) {
                is_stopped.fetch_or(budget.spend(work.swap(0, Relaxed)).is_err(), Relaxed);
            }
        });
        if next.into_inner() == 0 {
            // Not one thread could be started.
            self.threads = 1;
            return Err(Stopped);
        }
        match (is_found.into_inner(), is_stopped.into_inner()) {
            (false, true) => Err(Stopped),
            (false, false) => budget.spend(work.into_inner()).map(|()| false),
            (true, _) => Ok(true),
        }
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
