//! The prover's transposition table.
//!
//! An entry holds its whole position rather than a Zobrist key, so a collision cannot forge a
//! proof. Buckets have two entries, and the shallower is replaced. Threads share it through
//! shards, each with a lock of its own.

use std::sync::{Mutex, MutexGuard, PoisonError};

use super::bitboard::{Bitboard, Square, mix};
use super::rays::Node;

/// Small enough for the processor's cache. The table doubles as it fills.
const INITIAL_ENTRIES: usize = 1 << 10;
const MAX_BYTES: usize = 384 << 20;
const BUCKET: usize = 2;

/// What is to be proved.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Claim {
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

/// Bounds on the number of turns that a claim needs to come true.
#[derive(Debug, Clone, Copy)]
pub(super) struct Bounds {
    /// `u8::MAX` until it is proved.
    pub(super) holds_within: u8,
    pub(super) fails_within: u8,
}

impl Bounds {
    pub(super) const UNKNOWN: Self = Self::new(u8::MAX, 0);
    pub(super) const NEVER: Self = Self::new(u8::MAX, u8::MAX);

    const fn new(holds_within: u8, fails_within: u8) -> Self {
        Self {
            holds_within,
            fails_within,
        }
    }

    pub(super) fn exactly(turns: u8) -> Self {
        Self::new(turns, turns - 1)
    }

    pub(super) fn is_proved(self) -> bool {
        self.holds_within != u8::MAX
    }

    /// Whether the claim holds within `depth` turns, if that is known.
    pub(super) fn answer(self, depth: u8) -> Option<bool> {
        let holds = self.holds_within <= depth;
        (holds || self.fails_within >= depth).then_some(holds)
    }

    pub(super) fn record(&mut self, depth: u8, holds: bool) {
        if holds {
            self.holds_within = depth;
        } else {
            self.fails_within = depth;
        }
    }

    /// The depth of the search that found them.
    fn depth(self) -> u8 {
        match self.holds_within {
            u8::MAX => self.fails_within,
            depth => depth,
        }
    }
}

/// The fields of a [`Node`] are repeated here, so that all the small ones share one word.
#[derive(Debug, Clone, Copy)]
struct TableEntry<B> {
    own: B,
    other: B,
    box_square: Square,
    green_moves: bool,
    claim: Claim,
    bounds: Bounds,
}

impl<B: Bitboard> TableEntry<B> {
    fn new(node: &Node<B>, claim: Claim, bounds: Bounds) -> Self {
        Self {
            own: node.own,
            other: node.other,
            box_square: node.box_square,
            green_moves: node.green_moves,
            claim,
            bounds,
        }
    }

    fn empty() -> Self {
        Self::new(&Node::default(), Claim::MoverWins, Bounds::UNKNOWN)
    }

    fn node(&self) -> Node<B> {
        Node {
            own: self.own,
            other: self.other,
            box_square: self.box_square,
            green_moves: self.green_moves,
        }
    }

    fn matches(&self, node: &Node<B>, claim: Claim) -> bool {
        self.node() == *node && self.claim == claim
    }
}

pub(super) struct TranspositionTable<B>(Vec<Mutex<Shard<B>>>);

impl<B: Bitboard> TranspositionTable<B> {
    pub(super) fn new(threads: usize) -> Self {
        let shards = if threads > 1 { 256 } else { 1 };
        let shard = |_| {
            Mutex::new(Shard {
                entries: vec![TableEntry::empty(); INITIAL_ENTRIES / shards],
                insertions: 0,
                max_bytes: MAX_BYTES / shards,
            })
        };
        Self((0..shards).map(shard).collect())
    }

    /// The part of the table that `node` belongs in. It is chosen by the hash's highest bits.
    pub(super) fn shard(&self, node: &Node<B>) -> MutexGuard<'_, Shard<B>> {
        let shard = &self.0[(hash(node) >> 56) as usize & (self.0.len() - 1)];
        shard.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub(super) struct Shard<B> {
    entries: Vec<TableEntry<B>>,
    /// New keys stored since it last grew.
    insertions: usize,
    max_bytes: usize,
}

impl<B: Bitboard> Shard<B> {
    pub(super) fn probe(&self, node: &Node<B>, claim: Claim) -> Bounds {
        let bucket = &self.entries[self.bucket_start(node)..][..BUCKET];
        let entry = bucket.iter().find(|entry| entry.matches(node, claim));
        entry.map_or(Bounds::UNKNOWN, |entry| entry.bounds)
    }

    pub(super) fn store(&mut self, node: &Node<B>, claim: Claim, bounds: Bounds) {
        let start = self.bucket_start(node);
        let bucket = self.entries[start..start + BUCKET].iter_mut();
        let victim = bucket.min_by_key(|entry| (!entry.matches(node, claim), entry.bounds.depth()));
        if let Some(entry) = victim {
            self.insertions += usize::from(!entry.matches(node, claim));
            *entry = TableEntry::new(node, claim, bounds);
        }
        if self.insertions > self.entries.len() / 2 {
            self.insertions = 0;
            self.grow();
        }
    }

    /// Doubles the shard, unless it is at its limit or the system has no more memory.
    fn grow(&mut self) {
        let length = self.entries.len();
        if 2 * size_of_val(self.entries.as_slice()) > self.max_bytes
            || self.entries.try_reserve_exact(length).is_err()
        {
            return;
        }
        // One more bit of the hash now counts. Each entry is copied to both of the places that it
        // may belong in, and cleared from the wrong one.
        self.entries.extend_from_within(..);
        for index in 0..length {
            let stays = self.bucket_start(&self.entries[index].node()) < length;
            self.entries[if stays { index + length } else { index }] = TableEntry::empty();
        }
    }

    fn bucket_start(&self, node: &Node<B>) -> usize {
        hash(node) as usize & (self.entries.len() - BUCKET)
    }
}

fn hash<B: Bitboard>(node: &Node<B>) -> u64 {
    let cars = mix(mix(node.own.to_word()) ^ node.other.to_word());
    mix(cars ^ u64::from(node.box_square))
}
