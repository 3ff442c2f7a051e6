//! A territory as rooms and doors, and the part of it that a rider can use.

// Vector code gets the processor's best instructions only if it is inlined into `dispatch!`.
#![allow(clippy::inline_always)]

use fearless_simd::Simd;

use super::bitboard::Bitboard;

/// A part with fewer cells than this is not looked into.
const SMALL_PART: i32 = 4;

/// The cells whose neighbours in `land` are not linked around them: corridors and doorways.
#[inline(always)]
pub(super) fn doors_of<S: Simd, const VECTORS: usize, const HEIGHT: usize>(
    land: Bitboard<S, VECTORS, HEIGHT>,
) -> Bitboard<S, VECTORS, HEIGHT> {
    let (has_north, has_east) = (land.south(), land.west());
    let (has_south, has_west) = (land.north(), land.east());
    // Going clockwise, a group of neighbours ends where the corner or the next one is missing.
    let north_ends = has_north - (has_east & has_east.south());
    let east_ends = has_east - (has_south & has_east.north());
    let south_ends = has_south - (has_west & has_west.north());
    let west_ends = has_west - (has_north & has_west.south());
    land & Bitboard::in_two_of([north_ends, east_ends, south_ends, west_ends])
}

/// The cells that one rider reaches first.
pub(super) struct Territory<S: Simd, const VECTORS: usize, const HEIGHT: usize> {
    pub(super) land: Bitboard<S, VECTORS, HEIGHT>,
    /// Next to the cells that the other rider reaches as soon or sooner.
    pub(super) front: Bitboard<S, VECTORS, HEIGHT>,
    pub(super) doors: Bitboard<S, VECTORS, HEIGHT>,
    /// The head's free neighbours.
    pub(super) exits: Bitboard<S, VECTORS, HEIGHT>,
}

/// What is left of a territory if doors shut behind the rider.
pub(super) struct Chain<Cells> {
    pub(super) cells: Cells,
    /// What comes before the chain has reached half of the front.
    pub(super) rear: Cells,
    pub(super) first_room: Cells,
}

impl<S: Simd, const VECTORS: usize, const HEIGHT: usize> Territory<S, VECTORS, HEIGHT> {
    /// Goes from room to room, each time into the largest part that lies beyond. A part with two
    /// ways in can be toured on the way. This is a quick estimate of what `Chambers` bounds exactly.
    #[inline(always)]
    pub(super) fn best_chain(&self, simd: S) -> Chain<Bitboard<S, VECTORS, HEIGHT>> {
        let nothing = Bitboard::empty(simd);
        let mut chain = Chain {
            cells: nothing,
            rear: nothing,
            first_room: nothing,
        };
        let front_cells = self.front.len();
        let (mut beyond, mut thresholds) = (self.land, self.exits);
        let mut is_in_a_room = false;
        loop {
            let (mut largest, mut largest_cells) = (nothing, 0);
            while let Some(entrance) = (thresholds & beyond).first() {
                let part = entrance.part_of(beyond, thresholds);
                beyond = beyond - part;
                if is_in_a_room && (part & thresholds).len() > 1 {
                    chain.cells = chain.cells | part;
                } else if part.len() > largest_cells {
                    (largest, largest_cells) = (part, part.len());
                }
            }
            if 2 * (chain.cells & self.front).len() < front_cells {
                chain.rear = chain.cells;
            }
            if largest_cells < SMALL_PART {
                chain.cells = chain.cells | largest;
                return chain;
            }
            let hall = (thresholds & largest) | thresholds.flood(largest & self.doors);
            let floor = hall | (hall | hall.neighbours()).flood(largest - self.doors);
            let room = floor.grown(&largest);
            if !is_in_a_room {
                (chain.first_room, is_in_a_room) = (room, true);
            }
            chain.cells = chain.cells | room;
            // Lone cells are dropped here, which saves a flood for each.
            beyond = (largest - room) & (largest - room).neighbours();
            thresholds = room.neighbours();
        }
    }
}
