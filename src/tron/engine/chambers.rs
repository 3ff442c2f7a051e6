//! The tree of chambers heuristic: the part of a territory that one path can use.
//!
//! A chamber is an open area between articulation points. This is a fast estimate, on bitboards,
//! of what `biconnected` computes exactly.

use fearless_simd::Simd;

use super::bitboard::Bitboard;

/// A component with fewer cells than this is not split further.
const MIN_COMPONENT: i32 = 4;

/// Local articulation points, or cuts: cells whose neighbours are not linked within their 3×3 block.
#[inline(always)]
pub(super) fn articulation_points<S: Simd, const N: usize, const H: usize>(
    territory: Bitboard<S, N, H>,
) -> Bitboard<S, N, H> {
    let has_north = territory.south();
    let has_east = territory.west();
    let has_south = territory.north();
    let has_west = territory.east();
    // Going clockwise, a group of neighbours ends where the corner or the next one is missing.
    let north_ends = has_north - (has_east & has_east.south());
    let east_ends = has_east - (has_south & has_east.north());
    let south_ends = has_south - (has_west & has_west.north());
    let west_ends = has_west - (has_north & has_west.south());
    territory & Bitboard::in_two_of([north_ends, east_ends, south_ends, west_ends])
}

/// The cells that one rider reaches first.
pub(super) struct Territory<Cells> {
    pub(super) cells: Cells,
    /// Next to the cells that the other rider reaches as soon or sooner.
    pub(super) front: Cells,
    pub(super) cuts: Cells,
    /// The head's free neighbours.
    pub(super) exits: Cells,
}

/// The chambers that one path can visit.
pub(super) struct Chain<Cells> {
    pub(super) cells: Cells,
    /// Those that come before the chain has reached half of the front.
    pub(super) rear: Cells,
    pub(super) first_chamber: Cells,
}

impl<S: Simd, const N: usize, const H: usize> Territory<Bitboard<S, N, H>> {
    /// Goes greedily from chamber to chamber, each time into the largest component beyond. One with
    /// two entrances counts too, since the path can come back out of it.
    #[inline(always)]
    pub(super) fn best_chain(&self, simd: S) -> Chain<Bitboard<S, N, H>> {
        let empty = Bitboard::empty(simd);
        let mut chain = Chain {
            cells: empty,
            rear: empty,
            first_chamber: empty,
        };
        let front_cells = self.front.len();
        let mut beyond = self.cells;
        let mut entrances = self.exits;
        let mut is_in_a_chamber = false;
        loop {
            let mut largest = empty;
            let mut largest_cells = 0;
            while let Some(entrance) = (entrances & beyond).first() {
                let component = entrance.component(beyond, entrances);
                beyond = beyond - component;
                if is_in_a_chamber && (component & entrances).len() > 1 {
                    chain.cells = chain.cells | component;
                } else if component.len() > largest_cells {
                    largest = component;
                    largest_cells = component.len();
                }
            }
            if 2 * (chain.cells & self.front).len() < front_cells {
                chain.rear = chain.cells;
            }
            if largest_cells < MIN_COMPONENT {
                chain.cells = chain.cells | largest;
                return chain;
            }
            let corridor = (entrances & largest) | entrances.flood(largest & self.cuts);
            let interior = corridor | (corridor | corridor.neighbours()).flood(largest - self.cuts);
            let chamber = interior.grown(&largest);
            if !is_in_a_chamber {
                chain.first_chamber = chamber;
                is_in_a_chamber = true;
            }
            chain.cells = chain.cells | chamber;
            // Lone cells are dropped here, which saves a flood for each.
            beyond = (largest - chamber) & (largest - chamber).neighbours();
            entrances = chamber.neighbours();
        }
    }
}
