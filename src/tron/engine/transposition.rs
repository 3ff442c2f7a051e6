//! The transposition table, which is kept from move to move.

use super::eval::Score;
use super::reductions::Window;
use crate::tron::Heading;

/// What is known of one position.
#[derive(Debug, Clone, Copy)]
pub(super) struct TableEntry {
    check: u32,

    pub(super) static_eval: i16,
    /// The score of a search to `depth` lies within these.
    lower: i16,
    upper: i16,
    depth: i8,
    pub(super) best: Option<Heading>,
    /// The rival's best reply to each of our headings.
    pub(super) replies: [Option<Heading>; 4],
}

impl TableEntry {
    pub(super) fn new(hash: u64, static_eval: Score) -> Self {
        Self {
            check: hash as u32,
            static_eval: static_eval as i16,
            lower: i16::MIN,
            upper: i16::MAX,
            depth: 0,
            best: None,
            replies: [None; 4],
        }
    }

    /// The score, if the stored bounds decide a search of this depth and window.
    pub(super) fn cutoff(&self, depth: i32, Window { alpha, beta }: Window) -> Option<Score> {
        let lower = Score::from(self.lower);
        let upper = Score::from(self.upper);
        if i32::from(self.depth) < depth {
            None
        } else if lower >= beta || lower == upper {
            Some(lower)
        } else {
            (upper <= alpha).then_some(upper)
        }
    }

    /// Notes the result of a search within this window.
    pub(super) fn store(&mut self, score: Score, depth: i32, Window { alpha, beta }: Window) {
        self.depth = depth as i8;
        let stored = score as i16;
        self.lower = if score > alpha { stored } else { i16::MIN };
        self.upper = if score < beta { stored } else { i16::MAX };
    }
}

/// Entries by their position's hash. A new entry always replaces an old one.
pub(super) struct TranspositionTable {
    entries: Vec<TableEntry>,
    bits: u32,
}

impl TranspositionTable {
    /// With 2 to the power of `bits` entries.
    pub(super) fn new(bits: u32) -> Self {
        let entries = vec![TableEntry::new(0, 0); 1 << bits];
        Self { entries, bits }
    }

    pub(super) fn get(&self, hash: u64) -> Option<TableEntry> {
        let entry = self.entries[self.slot(hash)];
        (entry.check == hash as u32).then_some(entry)
    }

    pub(super) fn put(&mut self, hash: u64, entry: TableEntry) -> TableEntry {
        let slot = self.slot(hash);
        self.entries[slot] = entry;
        entry
    }

    fn slot(&self, hash: u64) -> usize {
        (hash >> (u64::BITS - self.bits)) as usize
    }
}
