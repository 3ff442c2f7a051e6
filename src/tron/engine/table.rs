//! What the search remembers, from one pass to the next and from move to move.

use super::field::{Cell, Exits};
use super::judge::Score;
use crate::tron::Heading;

/// What is known of one position.
#[derive(Debug, Clone, Copy)]
pub(super) struct Entry {
    check: u32,
    /// The judge's score.
    pub(super) glance: i16,
    /// The score of a search to `depth` lies within these.
    pub(super) lower: i16,
    pub(super) upper: i16,
    pub(super) depth: i8,
    pub(super) best: Option<Heading>,
    /// The rival's best answer to each of our headings.
    pub(super) answers: [Option<Heading>; 4],
}

impl Entry {
    pub(super) fn new(key: u64, glance: Score) -> Self {
        Self {
            check: key as u32,
            glance: glance as i16,
            lower: i16::MIN,
            upper: i16::MAX,
            depth: 0,
            best: None,
            answers: [None; 4],
        }
    }

    /// The score, if what is known spares a search within this window.
    pub(super) fn settles(&self, depth: i32, alpha: Score, beta: Score) -> Option<Score> {
        let (lower, upper) = (Score::from(self.lower), Score::from(self.upper));
        if i32::from(self.depth) < depth {
            None
        } else if lower >= beta || lower == upper {
            Some(lower)
        } else {
            (upper <= alpha).then_some(upper)
        }
    }

    /// Notes the result of a search within this window.
    pub(super) fn learn(&mut self, score: Score, depth: i32, alpha: Score, beta: Score) {
        self.depth = depth as i8;
        self.lower = if score > alpha {
            score as i16
        } else {
            i16::MIN
        };
        self.upper = if score < beta { score as i16 } else { i16::MAX };
    }
}

/// Entries by their position's key. A newer one takes an older one's place.
pub(super) struct Table {
    entries: Vec<Entry>,
    bits: u32,
}

impl Table {
    /// With 2 to the power of `bits` entries.
    pub(super) fn new(bits: u32) -> Self {
        let entries = vec![Entry::new(0, 0); 1 << bits];
        Self { entries, bits }
    }

    pub(super) fn get(&self, key: u64) -> Option<Entry> {
        let entry = self.entries[self.slot(key)];
        (entry.check == key as u32).then_some(entry)
    }

    pub(super) fn put(&mut self, key: u64, entry: Entry) {
        let slot = self.slot(key);
        self.entries[slot] = entry;
    }

    fn slot(&self, key: u64) -> usize {
        (key >> (u64::BITS - self.bits)) as usize
    }
}

/// For one rider, how often each move from each cell has been good enough to end a search.
pub(super) struct Habits(Vec<[u32; 4]>);

impl Habits {
    /// Cells this many rows apart share their habits, which keeps the table small.
    const ROWS: usize = 32;

    pub(super) fn new() -> Self {
        Self(vec![[0; 4]; Self::ROWS * 256])
    }

    /// Lets the last move's lessons count for less.
    pub(super) fn fade(&mut self) {
        for count in self.0.as_flattened_mut() {
            *count /= 4;
        }
    }

    pub(super) fn reward(&mut self, cell: Cell, heading: Heading, depth: i32) {
        let count = &mut self.0[Self::slot(cell)][heading as usize];
        *count = count.saturating_add(depth.unsigned_abs().pow(2));
    }

    /// `exits` in the order to try them: `first`, then by habit.
    pub(super) fn order(
        &self,
        cell: Cell,
        mut exits: Exits,
        mut first: Option<Heading>,
    ) -> impl Iterator<Item = Heading> + use<> {
        let counts = self.0[Self::slot(cell)];
        std::iter::from_fn(move || {
            first
                .take()
                .filter(|&heading| exits.remove(heading))
                .or_else(|| {
                    let best = exits
                        .clone()
                        .max_by_key(|&heading| counts[heading as usize])?;
                    exits.remove(best);
                    Some(best)
                })
        })
    }

    fn slot(cell: Cell) -> usize {
        cell.index() % (Self::ROWS * 256)
    }
}
