//! The Voronoi partition: a flood fill from both heads tells who can reach each cell first.

use fearless_simd::Simd;

use super::bitboard::Bitboard;

/// How many steps after the floods have met each snapshot of them is taken.
const SNAPSHOT_STEPS: [i32; 4] = [1, 4, 8, 13];

/// For each rider, what it can have reached by each of the [`SNAPSHOT_STEPS`].
pub(super) type Snapshots<Cells> = [[Cells; SNAPSHOT_STEPS.len()]; 2];

/// Pairs are ours, then the rival's.
pub(super) struct Voronoi<Cells> {
    free: Cells,
    /// What each rider can have reached by now. The floods pass through one another.
    pub(super) reach: [Cells; 2],
    /// What each has reached strictly first.
    pub(super) territories: [Cells; 2],
}

impl<S: Simd, const N: usize, const H: usize> Voronoi<Bitboard<S, N, H>> {
    /// Takes the first step.
    #[inline(always)]
    pub(super) fn new(free: Bitboard<S, N, H>, heads: [Bitboard<S, N, H>; 2]) -> Self {
        let exits = [heads[0].grown(&free), heads[1].grown(&free)];
        Self {
            free,
            reach: exits,
            territories: [exits[0] - exits[1], exits[1] - exits[0]],
        }
    }

    /// Runs until the floods overlap, and counts the steps. `None` if they never do: each `reach`
    /// is then a rider's whole region.
    #[inline(always)]
    pub(super) fn meet(&mut self) -> Option<i32> {
        let mut steps = 0;
        let mut is_growing = true;
        while (self.reach[0] & self.reach[1]).is_empty() {
            if !is_growing {
                return None;
            }
            is_growing = self.step();
            steps += 1;
        }
        Some(steps)
    }

    /// Runs on until every cell has been reached.
    #[inline(always)]
    pub(super) fn finish(&mut self) -> Snapshots<Bitboard<S, N, H>> {
        let mut snapshots = [[self.free; SNAPSHOT_STEPS.len()]; 2];
        let mut steps = 0;
        for (index, due) in SNAPSHOT_STEPS.into_iter().enumerate() {
            while steps < due {
                self.step();
                steps += 1;
            }
            [snapshots[0][index], snapshots[1][index]] = self.reach;
        }
        while self.step() {}
        snapshots
    }

    /// Whether any cell was reached for the first time.
    #[inline(always)]
    fn step(&mut self) -> bool {
        let before = self.reach[0] | self.reach[1];
        let ours = self.reach[0].grown(&self.free);
        let theirs = self.reach[1].grown(&self.free);
        self.reach = [ours, theirs];
        self.territories = [
            self.territories[0] | (ours - theirs),
            self.territories[1] | (theirs - ours),
        ];
        !((ours | theirs) - before).is_empty()
    }
}
