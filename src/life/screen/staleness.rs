//! Tells when a soup has become dull.

use std::collections::VecDeque;

/// A board is stale once this many reports in a row have had so few different populations.
const STALE_REPORTS: usize = 72;
const STALE_POPULATIONS: usize = 6;

/// Tells from its population that a soup has become dull. A true repeat may take far longer, while
/// a glider makes its rounds.
#[derive(Debug, Default)]
pub(super) struct Staleness(VecDeque<u64>);

impl Staleness {
    /// Takes the population of a new generation.
    pub(super) fn is_stale(&mut self, population: u64) -> bool {
        if self.0.len() == STALE_REPORTS {
            self.0.pop_front();
        }
        self.0.push_back(population);
        let mut distinct: Vec<u64> = self.0.iter().copied().collect();
        distinct.sort_unstable();
        distinct.dedup();
        let empty = self
            .0
            .iter()
            .rev()
            .take_while(|&&population| population == 0)
            .count();
        empty > STALE_REPORTS / 6
            || self.0.len() == STALE_REPORTS && distinct.len() <= STALE_POPULATIONS
    }
}
