//! The network's input features, measured on the Voronoi partition.

use fearless_simd::Simd;

use super::bitboard::Bitboard;
use super::chambers::{Territory, articulation_points};
use super::position::{CellId, SearchPosition};
use super::voronoi::{Snapshots, Voronoi};

/// How many numbers describe each rider's territory.
pub(super) const SIDE_FEATURES: usize = 52;

/// How many describe what the two share.
pub(super) const SHARED_FEATURES: usize = 4;

// It lives only on the stack, and boxing it would cost an allocation for each position.
#[allow(clippy::large_enum_variant)]
pub(super) enum Analysis {
    /// The riders can still meet.
    Contested(Features),
    /// They cannot. `cuts` counts the articulation points, which make regions hard to fill.
    Separated { region_hashes: [u64; 2], cuts: i32 },
}

/// Counts, none of them negative, in the order of the network's weights.
pub(super) struct Features {
    /// Ours, then the rival's.
    pub(super) sides: [SideFeatures; 2],
    /// The cells that both reach at once, the steps until they can meet, whether their heads differ
    /// in colour, and how far those are from being in line.
    pub(super) shared: [i32; SHARED_FEATURES],
}

#[derive(Clone, Copy)]
pub(super) struct SideFeatures(pub(super) [i32; SIDE_FEATURES]);

impl SideFeatures {
    pub(super) fn cells(&self) -> i32 {
        self.0[0]
    }

    pub(super) fn front(&self) -> i32 {
        self.0[1]
    }

    /// The cells within six steps of the head.
    pub(super) fn nearby(&self) -> i32 {
        self.0[34]
    }

    /// The usable territory in one number, with weights fitted to self-play.
    pub(super) fn linear_score(&self) -> f32 {
        let [cells, _, unusable_cells, half_perimeter, ..] = self.0;
        1.35 * (cells - unusable_cells) as f32 - 1.15 * half_perimeter as f32
    }
}

impl Features {
    pub(super) fn cells(&self) -> i32 {
        self.sides[0].cells() + self.sides[1].cells()
    }

    /// A lead counts for less the more ground can still change hands.
    pub(super) fn uncertainty(&self) -> f32 {
        let fronts = self.sides[0].front() + self.sides[1].front();
        let [tied_cells, ..] = self.shared;
        1.0 + fronts as f32 + 0.5 * tied_cells as f32 + 0.025 * self.cells() as f32
    }
}

#[inline(always)]
pub(super) fn analyse<S: Simd, const N: usize, const H: usize>(
    simd: S,
    position: &SearchPosition,
) -> Analysis {
    let free = Bitboard::<S, N, H>::load(simd, &position.free.words);
    let me = position.me;
    let rival = position.rival;
    let heads = [
        Bitboard::single(simd, me.column(), me.row()),
        Bitboard::single(simd, rival.column(), rival.row()),
    ];
    let mut voronoi = Voronoi::new(free, heads);
    let Some(gap) = voronoi.meet() else {
        let [ours, theirs] = voronoi.reach;
        return Analysis::Separated {
            region_hashes: [ours.hash(), theirs.hash()],
            cuts: articulation_points(ours | theirs).len(),
        };
    };
    let snapshots = voronoi.finish();
    let reached = voronoi.reach[0] | voronoi.reach[1];
    let partition = Partition {
        free,
        heads,
        territories: voronoi.territories,
        tied: reached - voronoi.territories[0] - voronoi.territories[1],
        snapshots,
        open: (free | heads[0] | heads[1]).eroded(),
        wall_cuts: articulation_points(free),
    };
    let mut sides = [SideFeatures([0; SIDE_FEATURES]); 2];
    for (side, head) in [me, rival].into_iter().enumerate() {
        sides[side] = partition.measure(simd, side, head);
    }
    let across = me.column().abs_diff(rival.column()) as i32;
    let down = me.row().abs_diff(rival.row()) as i32;
    let shared = [
        partition.tied.len(),
        gap,
        (across + down) % 2,
        across.min(down),
    ];
    Analysis::Contested(Features { sides, shared })
}

/// What both sides' features are taken from.
struct Partition<Cells> {
    free: Cells,
    heads: [Cells; 2],
    territories: [Cells; 2],
    tied: Cells,
    snapshots: Snapshots<Cells>,
    /// With no wall next to them, not even corner to corner.
    open: Cells,
    /// The articulation points of all free cells, not of one territory.
    wall_cuts: Cells,
}

impl<S: Simd, const N: usize, const H: usize> Partition<Bitboard<S, N, H>> {
    #[inline(always)]
    fn measure(&self, simd: S, side: usize, head: CellId) -> SideFeatures {
        let territory = self.territories[side];
        let exits = self.heads[side].neighbours() & self.free;
        let front = territory & (self.territories[1 - side] | self.tied).neighbours();
        let cuts = articulation_points(territory);
        let chain = Territory {
            cells: territory,
            front,
            cuts,
            exits,
        }
        .best_chain(simd);
        let usable = chain.cells;
        let cells = territory.len();
        let usable_cells = usable.len();
        let rear_cells = chain.rear.len();
        // A rider who fills the rear first loses the race for the front, so it is one or the other.
        let (better_half, better_cells) = if 2 * rear_cells > usable_cells {
            (chain.rear, rear_cells)
        } else {
            (usable - chain.rear, usable_cells - rear_cells)
        };
        let black = Bitboard::chequered(simd);
        let passable = Bitboard::in_two_of([
            territory.north(),
            territory.east(),
            territory.south(),
            territory.west(),
        ]);
        let sheltered = territory - front.flood(territory - cuts);
        let around_head = self.heads[side].dilated();
        let three_steps = exits.grown(&territory).grown(&territory);
        let six_steps = three_steps
            .grown(&territory)
            .grown(&territory)
            .grown(&territory);
        let own = &self.snapshots[side];
        let other = &self.snapshots[1 - side];
        SideFeatures([
            // What `SideFeatures` names.
            cells,
            front.len(),
            cells - usable_cells,
            usable.half_perimeter(),
            // How well the whole can be filled.
            territory.half_perimeter(),
            parity_loss(cells, (territory & black).len(), head),
            territory.squares().len(),
            territory.eroded().len(),
            (territory - self.open).len(),
            (territory & self.wall_cuts).len(),
            (cuts - front).len(),
            (territory - passable - exits - front).len(),
            // The usable chain.
            parity_loss(usable_cells, (usable & black).len(), head),
            usable.squares().len(),
            (usable & cuts).len(),
            chain.first_chamber.len(),
            rear_cells,
            usable_cells - better_cells,
            better_half.half_perimeter(),
            sheltered.len(),
            (usable & sheltered).len(),
            // The front.
            front.half_perimeter(),
            front.grown(&territory).grown(&territory).len(),
            (front & cuts).len(),
            (front - usable).len(),
            (front & better_half).len(),
            (front & chain.first_chamber).len(),
            (front - self.open).len(),
            (front & self.tied.neighbours()).len(),
            // Near the head.
            exits.len(),
            (exits & usable).len(),
            (around_head & self.free).len(),
            (around_head & territory).len(),
            three_steps.len(),
            six_steps.len(),
            (six_steps & front).len(),
            // How soon the rider can get to its territory and its front.
            (territory & own[0]).len(),
            (territory & own[1]).len(),
            (territory & own[2]).len(),
            (territory & own[3]).len(),
            (front & own[0]).len(),
            (front & own[1]).len(),
            (front & own[2]).len(),
            (front & own[3]).len(),
            // How soon the other one can.
            (territory & other[0]).len(),
            (territory & other[1]).len(),
            (territory & other[2]).len(),
            (territory & other[3]).len(),
            (cuts & other[1]).len(),
            (territory & self.wall_cuts & other[1]).len(),
            (usable - other[2]).len(),
            (chain.rear - other[3]).len(),
        ])
    }
}

/// How many of `cells` a path must leave out, since it alternates the colours of a chessboard.
#[inline(always)]
fn parity_loss(cells: i32, black_cells: i32, head: CellId) -> i32 {
    let same = [black_cells, cells - black_cells][head.colour()];
    let other = cells - same;
    (other - same - 1).max(same - other)
}
