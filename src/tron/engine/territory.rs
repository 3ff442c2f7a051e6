//! Measures of the two territories: all that the network gets to see of a position.

// Vector code gets the processor's best instructions only if it is inlined into `dispatch!`.
#![allow(clippy::inline_always)]

use fearless_simd::Simd;

use super::bitboard::Bitboard;
use super::field::{Cell, Field};
use super::race::{Race, Snapshots};
use super::rooms::{Territory, doors_of};

/// How many numbers describe each rider's territory.
pub(super) const MEASURES: usize = 52;

/// How many describe what the two share.
pub(super) const FACTS: usize = 4;

/// What a look at a position finds.
// It lives only on the stack, and boxing it would cost an allocation for each position.
#[allow(clippy::large_enum_variant)]
pub(super) enum Survey {
    /// The riders can still meet.
    Contested(Standoff),
    /// They cannot. The doors in both regions say how hard those are to fill.
    Apart { region_keys: [u64; 2], doors: i32 },
}

/// Counts, none of them negative, in the order of the network's weights.
pub(super) struct Standoff {
    /// Ours, then the rival's.
    pub(super) holdings: [Holding; 2],
    /// The cells that both reach at once, the steps until they can meet, whether their heads differ
    /// in colour, and how far those are from being in line.
    pub(super) facts: [i32; FACTS],
}

/// One rider's territory, measured.
#[derive(Clone, Copy)]
pub(super) struct Holding(pub(super) [i32; MEASURES]);

impl Holding {
    pub(super) fn cells(&self) -> i32 {
        self.0[0]
    }

    pub(super) fn front(&self) -> i32 {
        self.0[1]
    }

    /// The usable ground in one number, with weights fitted to self-play.
    pub(super) fn worth(&self) -> f32 {
        let [cells, _, unusable_cells, usable_rim, ..] = self.0;
        1.35 * (cells - unusable_cells) as f32 - 1.15 * usable_rim as f32
    }
}

impl Standoff {
    pub(super) fn cells(&self) -> i32 {
        self.holdings[0].cells() + self.holdings[1].cells()
    }

    /// A lead counts for less the more ground can still change hands.
    pub(super) fn doubt(&self) -> f32 {
        let fronts = self.holdings[0].front() + self.holdings[1].front();
        let [tied_cells, ..] = self.facts;
        1.0 + fronts as f32 + 0.5 * tied_cells as f32 + 0.025 * self.cells() as f32
    }
}

#[inline(always)]
pub(super) fn survey<S: Simd, const VECTORS: usize, const HEIGHT: usize>(
    simd: S,
    field: &Field,
) -> Survey {
    let free = Bitboard::<S, VECTORS, HEIGHT>::load(simd, &field.free.words);
    let (me, rival) = (field.me, field.rival);
    let heads = [
        Bitboard::single(simd, me.column(), me.row()),
        Bitboard::single(simd, rival.column(), rival.row()),
    ];
    let mut race = Race::new(free, heads);
    let Some(gap) = race.meet() else {
        let [ours, theirs] = race.reach;
        return Survey::Apart {
            region_keys: [ours.key(), theirs.key()],
            doors: doors_of(ours | theirs).len(),
        };
    };
    let snapshots = race.finish();
    let reached = race.reach[0] | race.reach[1];
    let map = Map {
        free,
        heads,
        lands: race.lands,
        tied: reached - race.lands[0] - race.lands[1],
        snapshots,
        in_the_open: (free | heads[0] | heads[1]).inside(),
        narrows: doors_of(free),
    };
    let mut holdings = [Holding([0; MEASURES]); 2];
    for (side, head) in [me, rival].into_iter().enumerate() {
        holdings[side] = map.measure(simd, side, head);
    }
    let across = me.column().abs_diff(rival.column()) as i32;
    let down = me.row().abs_diff(rival.row()) as i32;
    let facts = [map.tied.len(), gap, (across + down) % 2, across.min(down)];
    Survey::Contested(Standoff { holdings, facts })
}

/// What both sides' measures are taken from.
struct Map<Cells> {
    free: Cells,
    heads: [Cells; 2],
    lands: [Cells; 2],
    tied: Cells,
    snapshots: Snapshots<Cells>,
    /// With no wall next to them, not even corner to corner.
    in_the_open: Cells,
    /// The doors that walls make, whoever's land they lie in.
    narrows: Cells,
}

impl<S: Simd, const VECTORS: usize, const HEIGHT: usize> Map<Bitboard<S, VECTORS, HEIGHT>> {
    #[inline(always)]
    fn measure(&self, simd: S, side: usize, head: Cell) -> Holding {
        let land = self.lands[side];
        let exits = self.heads[side].neighbours() & self.free;
        let front = land & (self.lands[1 - side] | self.tied).neighbours();
        let doors = doors_of(land);
        let chain = Territory {
            land,
            front,
            doors,
            exits,
        }
        .best_chain(simd);
        let usable = chain.cells;
        let (cells, usable_cells, rear_cells) = (land.len(), usable.len(), chain.rear.len());
        // A rider who fills the rear first loses the race for the front, so it is one or the other.
        let (choice, choice_cells) = if 2 * rear_cells > usable_cells {
            (chain.rear, rear_cells)
        } else {
            (usable - chain.rear, usable_cells - rear_cells)
        };
        let black = Bitboard::chequered(simd);
        let passable = Bitboard::in_two_of([land.north(), land.east(), land.south(), land.west()]);
        let sheltered = land - front.flood(land - doors);
        let around_head = self.heads[side].surroundings();
        let three_steps = exits.grown(&land).grown(&land);
        let six_steps = three_steps.grown(&land).grown(&land).grown(&land);
        let (own, other) = (&self.snapshots[side], &self.snapshots[1 - side]);
        Holding([
            // What `Holding` names.
            cells,
            front.len(),
            cells - usable_cells,
            usable.rim(),
            // How well the whole can be filled.
            land.rim(),
            waste(cells, (land & black).len(), head),
            land.squares().len(),
            land.inside().len(),
            (land - self.in_the_open).len(),
            (land & self.narrows).len(),
            (doors - front).len(),
            (land - passable - exits - front).len(),
            // The usable chain.
            waste(usable_cells, (usable & black).len(), head),
            usable.squares().len(),
            (usable & doors).len(),
            chain.first_room.len(),
            rear_cells,
            usable_cells - choice_cells,
            choice.rim(),
            sheltered.len(),
            (usable & sheltered).len(),
            // The front.
            front.rim(),
            front.grown(&land).grown(&land).len(),
            (front & doors).len(),
            (front - usable).len(),
            (front & choice).len(),
            (front & chain.first_room).len(),
            (front - self.in_the_open).len(),
            (front & self.tied.neighbours()).len(),
            // Near the head.
            exits.len(),
            (exits & usable).len(),
            (around_head & self.free).len(),
            (around_head & land).len(),
            three_steps.len(),
            six_steps.len(),
            (six_steps & front).len(),
            // How soon the rider can get to its land and its front.
            (land & own[0]).len(),
            (land & own[1]).len(),
            (land & own[2]).len(),
            (land & own[3]).len(),
            (front & own[0]).len(),
            (front & own[1]).len(),
            (front & own[2]).len(),
            (front & own[3]).len(),
            // How soon the other one can.
            (land & other[0]).len(),
            (land & other[1]).len(),
            (land & other[2]).len(),
            (land & other[3]).len(),
            (doors & other[1]).len(),
            (land & self.narrows & other[1]).len(),
            (usable - other[2]).len(),
            (chain.rear - other[3]).len(),
        ])
    }
}

/// How many of `cells` a path must leave out, since it alternates the colours of a chessboard.
#[inline(always)]
fn waste(cells: i32, black_cells: i32, head: Cell) -> i32 {
    let same = [black_cells, cells - black_cells][head.colour()];
    let other = cells - same;
    (other - same - 1).max(same - other)
}
