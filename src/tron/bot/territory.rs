//! Who can reach which cells first, and what those cells are worth.

// Vector code gets the processor's best instructions only if it is inlined into `dispatch!`.
#![allow(clippy::inline_always)]

use fearless_simd::Simd;

use super::bitboard::Bitboard;
use super::field::{CellSet, Field};

/// A chamber with fewer cells than this is not looked into.
const SMALL_CHAMBER: i32 = 4;

/// How many measures a [`Holding`] has.
pub(super) const MEASURES: usize = 21;

/// How a set of cells is built. Many links to a cell mean open ground, which can be filled whole.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
struct Ground {
    cells: i32,
    /// Pairs of neighbours.
    links: i32,
    /// Cells on the front, next to those that the other rider reaches as soon or sooner.
    front: i32,
}

/// One rider's territory, measured.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Holding {
    whole: Ground,
    /// The best chain of chambers: what is left if doors shut behind the rider.
    usable: Ground,
    /// The better part of that chain: the rear, or from the front on. A rider who fills the rear
    /// first loses the race for the front.
    choice: Ground,
    rear_cells: i32,
    first_room_cells: i32,
    /// How many more cells one colour of a chessboard has than the other: whole, and usable.
    surplus: [i32; 2],
    /// Doors behind the front, on it, and in the usable chain.
    doors: [i32; 3],
    dead_ends: i32,
    /// The head's free neighbours, and those of them that lead into the usable chain.
    exits: [i32; 2],
    /// Cells within two steps of the front, and cells in the rooms on it.
    exposed: [i32; 2],
}

impl Holding {
    /// In the order of the network's weights.
    #[inline(always)]
    pub(super) fn measures(&self) -> [i32; MEASURES] {
        let Self {
            whole,
            usable,
            choice,
            surplus,
            doors,
            exits,
            exposed,
            ..
        } = *self;
        [
            whole.cells,
            whole.links,
            surplus[0],
            doors[0],
            self.dead_ends,
            whole.front,
            exits[0],
            doors[1],
            usable.cells,
            usable.links,
            surplus[1],
            usable.front,
            exposed[0],
            exposed[1],
            self.first_room_cells,
            exits[1],
            doors[2],
            self.rear_cells,
            choice.cells,
            choice.links,
            choice.front,
        ]
    }

    pub(super) fn cells(&self) -> i32 {
        self.whole.cells
    }

    /// The usable ground in one number, with weights fitted to self-play.
    pub(super) fn worth(&self) -> f32 {
        1.15 * self.usable.links as f32 - 0.95 * self.usable.cells as f32
    }

    pub(super) fn front(&self) -> i32 {
        self.whole.front
    }
}

/// What a look at a position finds.
pub(super) enum Survey {
    /// The riders can still meet.
    Contested(Standoff),
    /// They cannot. The doors in both regions say how hard those are to fill.
    Apart { doors: i32 },
}

pub(super) struct Standoff {
    /// Ours, then the rival's.
    pub(super) holdings: [Holding; 2],
    /// Cells that both reach at once.
    pub(super) tied_cells: i32,
    /// Steps until the riders can touch.
    pub(super) gap: i32,
}

/// Floods the free cells from both heads at once. If the riders are apart, `regions` gets theirs.
#[inline(always)]
pub(super) fn survey<S: Simd, const VECTORS: usize, const HEIGHT: usize>(
    simd: S,
    field: &Field,
    regions: &mut [CellSet; 2],
) -> Survey {
    let free = Bitboard::<S, VECTORS, HEIGHT>::load(simd, &field.free.words);
    let my_exits = Bitboard::single(simd, field.me.column(), field.me.row()).neighbours() & free;
    let rivals_exits =
        Bitboard::single(simd, field.rival.column(), field.rival.row()).neighbours() & free;
    let (mut mine, mut rivals) = (my_exits, rivals_exits);
    let mut unclaimed = free - (mine | rivals);
    let mut gap = 0;
    loop {
        let (my_next, rivals_next) = (mine.neighbours(), rivals.neighbours());
        gap += i32::from((my_next & rivals).is_empty());
        let claimed = (my_next | rivals_next) & unclaimed;
        if claimed.is_empty() {
            break;
        }
        mine = mine | (my_next & unclaimed);
        rivals = rivals | (rivals_next & unclaimed);
        unclaimed = unclaimed - claimed;
    }
    if ((mine | mine.neighbours()) & rivals).is_empty() {
        mine.store(&mut regions[0].words);
        rivals.store(&mut regions[1].words);
        let doors = doors_of(mine | rivals).len();
        return Survey::Apart { doors };
    }
    let mut holdings = [Holding::default(); 2];
    let sides = [(mine, rivals, my_exits), (rivals, mine, rivals_exits)];
    for (holding, (own, other, exits)) in holdings.iter_mut().zip(sides) {
        let land = own - other;
        let front = land & other.neighbours();
        *holding = Territory {
            simd,
            land,
            front,
            exits,
            doors: doors_of(land),
        }
        .measure();
    }
    let tied_cells = (mine & rivals).len();
    Survey::Contested(Standoff {
        holdings,
        tied_cells,
        gap,
    })
}

/// The cells whose neighbours in `land` are not linked around them: corridors and doorways.
#[inline(always)]
fn doors_of<S: Simd, const VECTORS: usize, const HEIGHT: usize>(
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

struct Territory<S: Simd, const VECTORS: usize, const HEIGHT: usize> {
    simd: S,
    land: Bitboard<S, VECTORS, HEIGHT>,
    front: Bitboard<S, VECTORS, HEIGHT>,
    doors: Bitboard<S, VECTORS, HEIGHT>,
    /// The head's free neighbours.
    exits: Bitboard<S, VECTORS, HEIGHT>,
}

struct Chain<Cells> {
    cells: Cells,
    /// What comes before the chain has reached half of the front.
    rear: Cells,
    first_room_cells: i32,
}

impl<S: Simd, const VECTORS: usize, const HEIGHT: usize> Territory<S, VECTORS, HEIGHT> {
    #[inline(always)]
    fn measure(&self) -> Holding {
        let Self {
            land,
            front,
            doors,
            exits,
            ..
        } = *self;
        let chain = self.best_chain();
        let (whole, usable) = (self.ground(land), self.ground(chain.cells));
        let rear_cells = chain.rear.len();
        let choice = if 2 * rear_cells > usable.cells {
            chain.rear
        } else {
            chain.cells - chain.rear
        };
        let black = Bitboard::chequered(self.simd);
        let passable = Bitboard::in_two_of([land.north(), land.east(), land.south(), land.west()]);
        Holding {
            whole,
            usable,
            choice: self.ground(choice),
            rear_cells,
            first_room_cells: chain.first_room_cells,
            surplus: [
                (2 * (land & black).len() - whole.cells).abs(),
                (2 * (chain.cells & black).len() - usable.cells).abs(),
            ],
            doors: [
                (doors - front).len(),
                (doors & front).len(),
                (doors & chain.cells).len(),
            ],
            dead_ends: (land - passable - exits - front).len(),
            exits: [exits.len(), (exits & chain.cells).len()],
            exposed: [
                front.grown(&land).grown(&land).len(),
                front.flood(land - doors).len(),
            ],
        }
    }

    #[inline(always)]
    fn ground(&self, cells: Bitboard<S, VECTORS, HEIGHT>) -> Ground {
        Ground {
            cells: cells.len(),
            links: (cells & cells.south()).len() + (cells & cells.east()).len(),
            front: (cells & self.front).len(),
        }
    }

    /// Goes from room to room, each time into the largest part that lies beyond. A part with two
    /// ways in can be toured on the way. This is a quick estimate of what `Chambers` bounds exactly.
    #[inline(always)]
    fn best_chain(&self) -> Chain<Bitboard<S, VECTORS, HEIGHT>> {
        let nothing = Bitboard::empty(self.simd);
        let mut chain = Chain {
            cells: nothing,
            rear: nothing,
            first_room_cells: 0,
        };
        let (mut beyond, mut thresholds) = (self.land, self.exits);
        loop {
            let is_in_a_room = chain.first_room_cells > 0;
            let (mut largest, mut largest_cells) = (nothing, 0);
            while let Some(entrance) = (thresholds & beyond).first() {
                let part = entrance.flood(beyond);
                beyond = beyond - part;
                if is_in_a_room && (part & thresholds).len() > 1 {
                    chain.cells = chain.cells | part;
                } else if part.len() > largest_cells {
                    (largest, largest_cells) = (part, part.len());
                }
            }
            if 2 * (chain.cells & self.front).len() < self.front.len() {
                chain.rear = chain.cells;
            }
            if largest_cells < SMALL_CHAMBER {
                chain.cells = chain.cells | largest;
                return chain;
            }
            let hall = (thresholds & largest) | thresholds.flood(largest & self.doors);
            let floor = hall | (hall | hall.neighbours()).flood(largest - self.doors);
            let room = floor.grown(&largest);
            if !is_in_a_room {
                chain.first_room_cells = room.len();
            }
            chain.cells = chain.cells | room;
            // Lone cells are dropped here, which saves a flood for each.
            beyond = (largest - room) & (largest - room).neighbours();
            thresholds = room.neighbours();
        }
    }
}
