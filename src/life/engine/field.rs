//! A sparse plane for small, busy patterns under two-state rules.
//!
//! Hashlife pays for remembering, and a soup never repeats itself. A *field* only keeps the chunks
//! that cells have come near, and steps those whose surroundings the last pass changed. So whatever
//! has a period that divides a pass costs nothing.

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::kernel::chunks::{Changes, Chunk, Contents, HALO, HEIGHT, Pass, WIDTH};
use super::kernel::{Kernel, Logic};
use crate::life::rules::{Rule, bits};

/// The most generations in a pass.
pub(super) const PASS: u64 = HALO as u64;

/// Most soups need no more, and so never have to move them.
const USUAL_CHUNKS: usize = 56;

/// The chunk that stands in for all those that do not exist. It stays empty.
const NOWHERE: u32 = 0;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Side {
    East,
    South,
    West,
    North,
}

impl Side {
    pub(super) const ALL: [Self; 4] = [Self::East, Self::South, Self::West, Self::North];

    /// How far a place, or a motion, is towards this side.
    pub(super) fn distance(self, (x, y): (i64, i64)) -> i64 {
        [x, y, -x, -y][self as usize]
    }
}

/// For each [`Side`], the greatest distance of some cells towards it.
pub(super) type Extent = [i64; 4];

/// The extent of no cells. It leaves room for arithmetic.
const NO_EXTENT: Extent = [i64::MIN / 2; 4];

#[derive(Debug, Clone)]
struct ChunkState {
    /// Its top-left cell.
    corner: (i64, i64),
    is_active: bool,
    /// `None` if it has changed since it was measured.
    contents: Option<Contents>,
}

impl ChunkState {
    /// The extent of cells in these `columns` and `rows`, which are not all clear.
    fn extent(&self, columns: u64, rows: u64) -> Extent {
        let (x, y) = self.corner;
        [
            x + i64::from(columns.ilog2()),
            y + i64::from(rows.ilog2()),
            -x - i64::from(columns.trailing_zeros()),
            -y - i64::from(rows.trailing_zeros()),
        ]
    }
}

fn widen(extent: &mut Extent, other: Extent) {
    for (own, other) in extent.iter_mut().zip(other) {
        *own = other.max(*own);
    }
}

/// The cells that differ from the background, at some generation.
#[derive(Debug, Clone)]
pub(super) struct Field {
    rule: Rule,
    logic: Logic,
    kernel: Kernel,
    generation: u64,
    /// These three have an entry for each chunk, by its number.
    chunks: Vec<Chunk>,
    neighbourhoods: Vec<[u32; 9]>,
    states: Vec<ChunkState>,
    /// By top-left cell.
    numbers: FxHashMap<(i64, i64), u32>,
    /// The chunks that the next pass has to step, if it is like the last.
    active: Vec<u32>,
    /// Its length, and the background that it began on.
    last_pass: Option<(u64, u8)>,
    extent: Extent,
    stepped: Vec<u32>,
    scratch: Vec<Chunk>,
    changes: Vec<Changes>,
}

impl Field {
    pub(super) fn new(rule: Rule, generation: u64, kernel: Kernel) -> Self {
        let nowhere = ChunkState {
            corner: (0, 0),
            // So it is never woken.
            is_active: true,
            contents: Some(Contents::default()),
        };
        Self {
            rule,
            logic: Logic::of(rule),
            kernel,
            generation,
            chunks: with_room(Chunk::EMPTY),
            neighbourhoods: with_room([NOWHERE; 9]),
            states: with_room(nowhere),
            numbers: FxHashMap::with_capacity_and_hasher(USUAL_CHUNKS, FxBuildHasher),
            active: Vec::with_capacity(USUAL_CHUNKS),
            last_pass: None,
            extent: NO_EXTENT,
            stepped: Vec::with_capacity(USUAL_CHUNKS),
            scratch: Vec::with_capacity(USUAL_CHUNKS),
            changes: Vec::with_capacity(USUAL_CHUNKS),
        }
    }

    pub(super) fn generation(&self) -> u64 {
        self.generation
    }

    /// It holds every cell, and is exact after [`Self::measure`].
    pub(super) fn extent(&self) -> Extent {
        self.extent
    }

    pub(super) fn chunk_count(&self) -> usize {
        self.chunks.len()
    }

    pub(super) fn active_count(&self) -> usize {
        self.active.len()
    }

    /// Whether the last pass changed nothing, so that no later one will.
    pub(super) fn is_periodic(&self) -> bool {
        self.active.is_empty() && self.last_pass.is_some_and(|(length, _)| length == PASS)
    }

    /// Adds those of `cells` that are not there, and removes those that are.
    pub(super) fn flip(&mut self, cells: &[(i64, i64)]) {
        // The origin is in the middle of a chunk, so a soup starts in just one.
        let start =
            |line: i64, side: usize| line - (line + side as i64 / 2).rem_euclid(side as i64);
        let corner = |&(x, y): &(i64, i64)| (start(x, WIDTH), start(y, HEIGHT));
        for cells in cells.chunk_by(|one, next| corner(one) == corner(next)) {
            let (left, top) = corner(&cells[0]);
            let number = self.chunk_at((left, top));
            let mut changes = Changes::default();
            for (x, y) in cells {
                let column = (x - left) as usize;
                let row = (y - top) as usize;
                self.kernel
                    .flip_cell(&mut self.chunks[number as usize], column, row);
                changes[row / HALO] |= 1 << column;
            }
            self.note(number, &changes);
        }
    }

    /// Makes 1 to [`PASS`] steps.
    pub(super) fn pass(&mut self, generations: u64) {
        let before = self.rule.background(self.generation);
        self.generation += generations;
        let after = self.rule.background(self.generation);
        let previous = self.last_pass.replace((generations, before));
        if previous.is_some_and(|previous| previous != (generations, before)) {
            self.wake_all();
        }
        let mut stepped = std::mem::take(&mut self.stepped);
        std::mem::swap(&mut stepped, &mut self.active);
        let mut changes = std::mem::take(&mut self.changes);
        if self.scratch.len() < stepped.len() {
            self.scratch.resize(stepped.len(), Chunk::EMPTY);
            changes.resize(stepped.len(), Changes::default());
        }
        for &number in &stepped {
            self.states[number as usize].is_active = false;
        }
        self.kernel.run(Pass {
            logic: &self.logic,
            generations: generations as usize,
            backgrounds: [before == 1, after == 1],
            chunks: &mut self.chunks,
            neighbourhoods: &self.neighbourhoods,
            active: &stepped,
            scratch: &mut self.scratch,
            changes: &mut changes,
        });
        for (&number, changes) in stepped.iter().zip(&changes) {
            self.note(number, changes);
        }
        stepped.clear();
        self.stepped = stepped;
        self.changes = changes;
    }

    /// Wakes the chunks that can see the `changes` of one.
    fn note(&mut self, number: u32, changes: &Changes) {
        let mut columns = 0;
        let mut rows = 0;
        for (strip, &changed) in changes.iter().enumerate() {
            columns |= changed;
            rows |= u64::from(changed != 0) * (bits::low_mask(HALO) << (strip * HALO));
        }
        if columns == 0 {
            return;
        }
        let state = &mut self.states[number as usize];
        state.contents = None;
        widen(&mut self.extent, state.extent(columns, rows));

        let three = |columns: u64| {
            let is_west = columns & bits::low_mask(HALO) != 0;
            let is_east = columns >> (WIDTH - HALO) != 0;
            u32::from(is_west) | u32::from(columns != 0) << 1 | u32::from(is_east) << 2
        };
        let [top, .., bottom] = *changes;
        let mut woken = three(top) | three(columns) << 3 | three(bottom) << 6;
        while woken != 0 {
            let neighbour = self.neighbour(number, woken.trailing_zeros() as usize);
            self.wake(neighbour);
            woken &= woken - 1;
        }
    }

    fn wake(&mut self, number: u32) {
        let was_active = std::mem::replace(&mut self.states[number as usize].is_active, true);
        // It is taken back, not skipped: that branch could not be predicted.
        self.active.push(number);
        self.active
            .truncate(self.active.len() - usize::from(was_active));
    }

    /// Any cell that is near an edge has once changed, so the chunk beyond that edge exists.
    fn wake_all(&mut self) {
        for number in 1..self.chunks.len() as u32 {
            self.wake(number);
        }
    }

    /// One of the nine chunks round one and with it. It is made if need be.
    fn neighbour(&mut self, number: u32, which: usize) -> u32 {
        match self.neighbourhoods[number as usize][which] {
            NOWHERE => self.chunk_at(beside(self.states[number as usize].corner, which)),
            neighbour => neighbour,
        }
    }

    #[inline(never)]
    fn chunk_at(&mut self, corner: (i64, i64)) -> u32 {
        let new = self.chunks.len() as u32;
        let number = *self.numbers.entry(corner).or_insert(new);
        if number != new {
            return number;
        }
        self.chunks.push(Chunk::EMPTY);
        self.neighbourhoods.push([NOWHERE; 9]);
        self.states.push(ChunkState {
            corner,
            is_active: false,
            contents: Some(Contents::default()),
        });
        for which in 0..9 {
            if let Some(&neighbour) = self.numbers.get(&beside(corner, which)) {
                self.neighbourhoods[number as usize][which] = neighbour;
                self.neighbourhoods[neighbour as usize][8 - which] = number;
            }
        }
        number
    }

    /// Gives the population, and makes the extent exact.
    pub(super) fn measure(&mut self) -> u64 {
        let mut population = 0;
        self.extent = NO_EXTENT;
        for (chunk, state) in self.chunks.iter().zip(&mut self.states) {
            let contents = *state
                .contents
                .get_or_insert_with(|| self.kernel.measure(chunk));
            if contents.population > 0 {
                population += contents.population;
                widen(
                    &mut self.extent,
                    state.extent(contents.columns, contents.rows),
                );
            }
        }
        population
    }

    /// Makes the extent exact. Bit `n` says whether some cell is `n` in from its edge on `side`.
    pub(super) fn profile(&mut self, side: Side) -> u64 {
        self.measure();
        let edge = self.extent[side as usize];
        let mut profile = 0;
        for state in &self.states {
            let Some(Contents {
                columns,
                rows: rows @ 1..,
                ..
            }) = state.contents
            else {
                continue;
            };
            let lines = [columns.reverse_bits(), rows.reverse_bits(), columns, rows][side as usize];
            let depth = edge - state.extent(columns, rows)[side as usize];
            if depth < 64 {
                profile |= lines >> lines.trailing_zeros() << depth;
            }
        }
        profile
    }

    /// The cells that are at least `distance` towards `side`, in no order.
    pub(super) fn cells_from(&self, side: Side, distance: i64) -> Vec<(i64, i64)> {
        let mut cells: Vec<(i64, i64)> = Vec::new();
        for (chunk, state) in self.chunks.iter().zip(&self.states) {
            let contents = state.contents.unwrap_or_else(|| self.kernel.measure(chunk));
            let Contents { columns, rows, .. } = contents;
            if rows == 0 || state.extent(columns, rows)[side as usize] < distance {
                continue;
            }
            let (left, top) = state.corner;
            for y in bits::ones(rows) {
                for x in bits::ones(self.kernel.chunk_row(chunk, y)) {
                    let cell = (left + x as i64, top + y as i64);
                    if side.distance(cell) >= distance {
                        cells.push(cell);
                    }
                }
            }
        }
        cells
    }

    /// In no order.
    pub(super) fn cells(&self) -> Vec<(i64, i64)> {
        self.cells_from(Side::East, i64::MIN)
    }
}

fn with_room<T>(first: T) -> Vec<T> {
    let mut all: Vec<T> = Vec::with_capacity(USUAL_CHUNKS);
    all.push(first);
    all
}

/// The corner of one of the nine chunks round the one at `corner`, in reading order.
fn beside((x, y): (i64, i64), which: usize) -> (i64, i64) {
    let across = which as i64 % 3 - 1;
    let down = which as i64 / 3 - 1;
    (x + across * WIDTH as i64, y + down * HEIGHT as i64)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::life::rules::{Board, Topology};
    use crate::life::testing::{config, plane_rules, rules};

    fn cells_of(board: &Board) -> Vec<(i64, i64)> {
        let mut cells = board.cells_in(board.bounds().unwrap_or_default());
        cells.sort_unstable();
        cells
    }

    proptest! {
        #![proptest_config(config(40))]

        #[test]
        fn every_kernel_steps_a_field_as_hashlife_does(
            rule in prop_oneof![rules(), plane_rules()],
            seed: u64,
            passes in prop::collection::vec(prop_oneof![Just(PASS), 1..=PASS], 1..16),
        ) {
            let start = Board::soup(Topology::Plane, rule, 40.0, seed).unwrap();
            let mut end = start.clone();
            end.advance(passes.iter().sum()).unwrap();
            // Across the corner of four chunks.
            let moved = |board: &Board| -> Vec<(i64, i64)> {
                cells_of(board).iter().map(|(x, y)| (x + 20, y - 20)).collect()
            };
            for kernel in Kernel::available() {
                let mut field = Field::new(rule, 0, kernel);
                field.flip(&moved(&start));
                for &generations in &passes {
                    field.pass(generations);
                }
                let mut cells = field.cells();
                cells.sort_unstable();
                prop_assert!(cells == moved(&end), "{}", kernel.name());
                prop_assert_eq!(field.measure(), end.population());
            }
        }
    }
}
