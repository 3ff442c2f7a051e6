//! Proves or refutes that a side wins within a number of turns.
//!
//! Only safe turns are searched: those after which the opponent cannot park the box at once.
//! The last three turns have routines of their own, which need no lists and no table.

use std::ops::ControlFlow;

use super::bits::Bits;
use super::streets::{Node, Play, Streets};
use super::table::{Claim, Table};
use crate::versus::{Budget, Stopped};

pub(super) struct Prover<'a, B> {
    streets: &'a Streets<B>,
    table: Table<B>,
    /// The untried turns of every position on the current line, each with its rank.
    pending: Vec<(u32, Play)>,
}

impl<'a, B: Bits> Prover<'a, B> {
    pub(super) fn new(streets: &'a Streets<B>) -> Self {
        Self {
            streets,
            table: Table::new(),
            pending: Vec::new(),
        }
    }

    /// Whether `claim` comes true within `depth` turns.
    pub(super) fn holds(
        &mut self,
        node: &Node<B>,
        claim: Claim,
        depth: u8,
        budget: &mut Budget,
    ) -> Result<bool, Stopped> {
        if self.streets.can_park(node) {
            return Ok(claim == Claim::MoverWins && depth > 0);
        }
        self.pending.clear();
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
        let streets = self.streets;
        Ok(match (claim, depth) {
            (Claim::MoverWins, 0) => false,
            (Claim::MoverLoses, 0) => streets
                .free_neighbours(node.box_spot, streets.obstacles(node))
                .is_empty(),
            (Claim::MoverWins, 1) => streets.can_shut_in(node),
            (Claim::MoverLoses, 1) => !streets.has_whole_turn(node),
            (Claim::MoverWins, 2) => wins_in_two(streets, node),
            (Claim::MoverLoses, 2) => loses_in_two(streets, node),
            (Claim::MoverLoses, 3) => {
                !has_safe_play(streets, node, |next| !wins_in_two(streets, next))
            }
            _ => return self.search_with_table(node, claim, depth, budget),
        })
    }

    fn search_with_table(
        &mut self,
        node: &Node<B>,
        claim: Claim,
        depth: u8,
        budget: &mut Budget,
    ) -> Result<bool, Stopped> {
        let node = &self.streets.preferred_image(node).unwrap_or(*node);
        let mut knowledge = self.table.get(node, claim);
        if knowledge.holds_within <= depth {
            return Ok(true);
        }
        if knowledge.fails_within >= depth {
            return Ok(false);
        }
        let holds = self.has_good_play(node, claim, depth, budget)? == (claim == Claim::MoverWins);
        if holds {
            knowledge.holds_within = depth;
        } else {
            knowledge.fails_within = depth;
        }
        self.table.put(node, claim, knowledge);
        Ok(holds)
    }

    /// Whether some turn gets the mover its way: the win that is claimed, or escape from the loss.
    fn has_good_play(
        &mut self,
        node: &Node<B>,
        claim: Claim,
        depth: u8,
        budget: &mut Budget,
    ) -> Result<bool, Stopped> {
        let streets = self.streets;
        let attacks = claim == Claim::MoverWins;
        if attacks && depth == 3 {
            // Trying a turn this near the end costs about as much as ranking it.
            return Ok(has_safe_play(streets, node, |next| {
                budget.count();
                loses_in_two(streets, next)
            }));
        }
        let base = self.pending.len();
        streets.collect_safe_plays(node, |play| {
            self.pending
                .push((freedom(streets, &node.after(play)), play));
        });
        while let Some(play) = self.take_most_forcing(base) {
            if self.search(&node.after(play), claim.next(), depth - 1, budget)? == attacks {
                self.pending.truncate(base);
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn take_most_forcing(&mut self, base: usize) -> Option<Play> {
        let ranked = self.pending[base..].iter().enumerate();
        let (index, _) = ranked.min_by_key(|(_, (rank, _))| *rank)?;
        Some(self.pending.swap_remove(base + index).1)
    }
}

/// Roughly how many safe turns the mover has. Leaving the opponent few is good for attack and
/// defence alike, and makes the tree below small.
pub(super) fn freedom<B: Bits>(streets: &Streets<B>, node: &Node<B>) -> u32 {
    let obstacles = streets.obstacles(node);
    let by_threats = [4, 1, 0, 0];
    streets
        .landings(node)
        .spots()
        .map(|landing| by_threats[streets.open_lanes(landing, node.waiter(), obstacles)])
        .sum()
}

/// Whether one of the mover's safe turns leads to a position that `is_wanted`.
fn has_safe_play<B: Bits>(
    streets: &Streets<B>,
    node: &Node<B>,
    mut is_wanted: impl FnMut(&Node<B>) -> bool,
) -> bool {
    streets
        .landings(node)
        .spots()
        .any(|landing| has_safe_play_at(streets, node, landing, &mut is_wanted))
}

fn has_safe_play_at<B: Bits>(
    streets: &Streets<B>,
    node: &Node<B>,
    landing: u8,
    mut is_wanted: impl FnMut(&Node<B>) -> bool,
) -> bool {
    let found = streets.safe_plays(node, landing, |play| {
        if is_wanted(&node.after(play)) {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    });
    found.is_break()
}

/// Whether every turn of the mover's loses, or lets the opponent park the box or shut it in.
fn loses_in_two<B: Bits>(streets: &Streets<B>, node: &Node<B>) -> bool {
    !has_safe_play(streets, node, |next| !streets.can_shut_in(next))
}

/// Whether the mover can leave the opponent only turns that lose on the spot, or none.
fn wins_in_two<B: Bits>(streets: &Streets<B>, node: &Node<B>) -> bool {
    let obstacles = streets.obstacles(node);
    let has_three = |set: B| set.without_first().has_several();
    // One car and the box can take two free cells from the opponent's cars, and no more.
    let cars_stay_mobile = has_three(streets.elbow_room(node.other, obstacles));
    streets.landings(node).spots().any(|landing| {
        // A car spoils one way out by arriving and one by leaving, and no more.
        let ways_out = streets.stops(landing, obstacles) & !streets.parking[node.mover()];
        !(cars_stay_mobile && has_three(ways_out))
            && has_safe_play_at(streets, node, landing, |next| !streets.has_whole_turn(next))
    })
}
