//! Move ordering by the history heuristic.

use super::position::{CellId, Exits};
use crate::tron::Heading;

/// For one rider, how often each move from each cell has caused a cutoff.
pub(super) struct History(Vec<[u32; 4]>);

impl History {
    /// Cells this many rows apart share their counts, which keeps the table small.
    const ROWS: usize = 32;

    pub(super) fn new() -> Self {
        Self(vec![[0; 4]; Self::ROWS * 256])
    }

    /// Lets the counts of earlier searches weigh less.
    pub(super) fn age(&mut self) {
        for count in self.0.as_flattened_mut() {
            *count /= 4;
        }
    }

    pub(super) fn reward(&mut self, cell: CellId, heading: Heading, depth: i32) {
        let count = &mut self.0[Self::slot(cell)][heading as usize];
        *count = count.saturating_add(depth.unsigned_abs().pow(2));
    }

    /// `exits` in the order to try them: `first`, then by their counts.
    pub(super) fn order(
        &self,
        cell: CellId,
        mut exits: Exits,
        mut first: Option<Heading>,
    ) -> impl Iterator<Item = Heading> + use<> {
        let counts = self.0[Self::slot(cell)];
        std::iter::from_fn(move || {
            let first = first.take().filter(|&heading| exits.remove(heading));
            first.or_else(|| {
                let best = exits.clone().max_by_key(|&exit| counts[exit as usize])?;
                exits.remove(best).then_some(best)
            })
        })
    }

    fn slot(cell: CellId) -> usize {
        cell.index() % (Self::ROWS * 256)
    }
}
