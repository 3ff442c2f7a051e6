//! What the prover has learnt of positions, in bounded memory.

use super::bits::{Bits, scramble};
use super::streets::Node;

const FIRST_LENGTH: usize = 1 << 10;
const MOST_BYTES: usize = 384 << 20;
/// A position is kept in one of this many neighbouring slots.
const BUCKET: usize = 2;

/// Which side a proof is for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub(super) enum Claim {
    #[default]
    MoverWins,
    MoverLoses,
}

impl Claim {
    /// The same claim, seen after a turn.
    pub(super) fn next(self) -> Self {
        match self {
            Self::MoverWins => Self::MoverLoses,
            Self::MoverLoses => Self::MoverWins,
        }
    }
}

/// What is known of a claim.
#[derive(Debug, Clone, Copy)]
pub(super) struct Knowledge {
    /// It holds within this many turns.
    pub(super) holds_within: u8,
    /// It does not hold within this many.
    pub(super) fails_within: u8,
}

impl Default for Knowledge {
    fn default() -> Self {
        Self {
            holds_within: u8::MAX,
            fails_within: 0,
        }
    }
}

impl Knowledge {
    /// The deepest search behind this knowledge, as a measure of what forgetting it would cost.
    fn worth(self) -> u8 {
        match self.holds_within {
            u8::MAX => self.fails_within,
            depth => depth,
        }
    }
}

/// A [`Node`] is spelled out here so that the small fields share one word.
#[derive(Debug, Clone, Copy, Default)]
struct Slot<B> {
    own: B,
    other: B,
    box_spot: u8,
    green_moves: bool,
    claim: Claim,
    knowledge: Knowledge,
}

impl<B: Bits> Slot<B> {
    fn node(&self) -> Node<B> {
        Node {
            own: self.own,
            other: self.other,
            box_spot: self.box_spot,
            green_moves: self.green_moves,
        }
    }

    fn is_about(&self, node: &Node<B>, claim: Claim) -> bool {
        self.node() == *node && self.claim == claim
    }
}

/// A hash table that keeps whole positions as keys, so a collision cannot forge a proof.
/// It starts small enough for the processor's cache and grows as it fills, up to a limit.
pub(super) struct Table<B> {
    slots: Vec<Slot<B>>,
    additions: usize,
}

impl<B: Bits> Table<B> {
    pub(super) fn new() -> Self {
        Self {
            slots: vec![Slot::default(); FIRST_LENGTH],
            additions: 0,
        }
    }

    pub(super) fn get(&self, node: &Node<B>, claim: Claim) -> Knowledge {
        let start = self.bucket_start(node);
        self.slots[start..start + BUCKET]
            .iter()
            .find(|slot| slot.is_about(node, claim))
            .map_or_else(Knowledge::default, |slot| slot.knowledge)
    }

    pub(super) fn put(&mut self, node: &Node<B>, claim: Claim, knowledge: Knowledge) {
        let start = self.bucket_start(node);
        let place = self.slots[start..start + BUCKET]
            .iter_mut()
            .min_by_key(|slot| (!slot.is_about(node, claim), slot.knowledge.worth()));
        if let Some(slot) = place {
            self.additions += usize::from(!slot.is_about(node, claim));
            *slot = Slot {
                own: node.own,
                other: node.other,
                box_spot: node.box_spot,
                green_moves: node.green_moves,
                claim,
                knowledge,
            };
        }
        if self.additions > self.slots.len() / 2 {
            self.additions = 0;
            self.grow();
        }
    }

    /// Doubles the table, unless it is at its limit or the system has no more memory.
    fn grow(&mut self) {
        let length = self.slots.len();
        if 2 * size_of_val(self.slots.as_slice()) > MOST_BYTES
            || self.slots.try_reserve_exact(length).is_err()
        {
            return;
        }
        // One more bit of the hash now counts. Each slot is copied to both of the places that it
        // may belong in, and cleared from the wrong one.
        self.slots.extend_from_within(..);
        for index in 0..length {
            let stays = self.bucket_start(&self.slots[index].node()) < length;
            self.slots[if stays { index + length } else { index }] = Slot::default();
        }
    }

    fn bucket_start(&self, node: &Node<B>) -> usize {
        let cars = scramble(scramble(node.own.folded()) ^ node.other.folded());
        let hash = scramble(cars ^ u64::from(node.box_spot));
        hash as usize & (self.slots.len() - BUCKET)
    }
}
