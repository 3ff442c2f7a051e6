//! Steps the chunks of a sparse plane, each for several generations without leaving the registers.
//!
//! A chunk stores its own cells inside an empty border. For a pass the border is filled from its
//! eight neighbours, as a halo. The order of its rows depends on the kernel.

use super::bands::Bands;
use super::circuit::{Circuit, Logic, with_circuit};
use super::{Kernel, Task, Vectors};

/// The depth of the halo, and so the most generations in a pass.
pub(crate) const HALO: usize = 6;

/// The columns and rows that a chunk owns.
pub(crate) const WIDTH: usize = 64 - 2 * HALO;
pub(crate) const HEIGHT: usize = ROWS - 2 * HALO;

/// A *strip* is as many rows as the halo is deep. The first and the last are the halo's.
const STRIPS: usize = 8;
const ROWS: usize = STRIPS * HALO;

/// Rows, dealt out as [`Bands`] are. They do not start on a cache line: glibc's heap grows without
/// end when aligned blocks come and go among small ones that stay.
#[derive(Debug, Clone)]
pub(crate) struct Chunk([u64; ROWS]);

impl Chunk {
    pub(crate) const EMPTY: Self = Self([0; ROWS]);
}

/// For each strip that a chunk owns, the columns that a pass has changed.
pub(crate) type Changes = [u64; STRIPS - 2];

/// What a chunk holds.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Contents {
    pub(crate) population: u64,
    /// A bit for each column and each row that has a cell.
    pub(crate) columns: u64,
    pub(crate) rows: u64,
}

/// Takes the `active` chunks some `generations` on.
pub(crate) struct Pass<'a> {
    pub(crate) logic: &'a Logic,
    pub(crate) generations: usize,
    /// Whether the background is alive before the pass, and after it.
    pub(crate) backgrounds: [bool; 2],
    pub(crate) chunks: &'a mut [Chunk],
    /// For each chunk, the nine round it and with it, in reading order.
    pub(crate) neighbourhoods: &'a [[u32; 9]],
    pub(crate) active: &'a [u32],
    /// One of each for every active chunk.
    pub(crate) scratch: &'a mut [Chunk],
    pub(crate) changes: &'a mut [Changes],
}

impl Task for Pass<'_> {
    #[inline(always)]
    fn run<V: Vectors>(self, v: V) {
        // All halos are filled before any chunk changes.
        for (&number, padded) in self.active.iter().zip(&mut *self.scratch) {
            let nine = &self.neighbourhoods[number as usize];
            fill(v, padded, self.chunks, nine);
        }
        with_circuit!(v, self.logic, |circuit| self.advance(v, circuit));
    }
}

impl Pass<'_> {
    #[inline(always)]
    fn advance<V: Vectors>(self, v: V, circuit: &impl Circuit<V>) {
        let before = v.splat(if self.backgrounds[0] { u64::MAX } else { 0 });
        let after = v.splat(if self.backgrounds[1] { u64::MAX } else { 0 });
        let owned = &const { owned_cells(V::WORDS) }.0;
        let work = self.active.iter().zip(&*self.scratch).zip(self.changes);
        for ((&number, padded), changes) in work {
            let mut literal = Bands([0; ROWS]);
            for index in 0..ROWS / V::WORDS {
                let at = index * V::WORDS;
                v.store(&mut literal.0[at..], v.xor(v.load(&padded.0[at..]), before));
            }
            for _ in 0..self.generations {
                literal.step(v, circuit);
            }
            let stored = &mut self.chunks[number as usize].0;
            let mut strips = Bands([0; STRIPS]);
            for strip in 0..STRIPS / V::WORDS {
                let mut changed = v.splat(0);
                for row in 0..HALO {
                    let at = (strip * HALO + row) * V::WORDS;
                    let new = v.and(v.xor(v.load(&literal.0[at..]), after), v.load(&owned[at..]));
                    changed = v.or(changed, v.xor(new, v.load(&stored[at..])));
                    v.store(&mut stored[at..], new);
                }
                v.store(&mut strips.0[strip * V::WORDS..], changed);
            }
            for (strip, columns) in changes.iter_mut().enumerate() {
                *columns = *strips.row::<V>(strip + 1) >> HALO;
            }
        }
    }
}

/// Copies the middle one of `nine` chunks to `padded`, with its halo.
#[inline(always)]
fn fill<V: Vectors>(v: V, padded: &mut Chunk, chunks: &[Chunk], nine: &[u32; 9]) {
    let words = |which: usize| &chunks[nine[which] as usize].0;
    let [west, own, east] = [words(3), words(4), words(5)];
    for index in 0..ROWS / V::WORDS {
        let at = index * V::WORDS;
        let western = v.shift_right(v.load(&west[at..]), WIDTH as u32);
        let eastern = v.shift_left(v.load(&east[at..]), WIDTH as u32);
        v.store(
            &mut padded.0[at..],
            v.or(v.load(&own[at..]), v.or(western, eastern)),
        );
    }
    let place = |y: usize| Bands::<ROWS>::place(y, V::WORDS);
    let row = |[west, own, east]: [&[u64; ROWS]; 3], y: usize| {
        let at = place(y);
        west[at] >> WIDTH | own[at] | east[at] << WIDTH
    };
    let northern = [words(0), words(1), words(2)];
    let southern = [words(6), words(7), words(8)];
    for y in 0..HALO {
        padded.0[place(y)] = row(northern, HEIGHT + y);
        padded.0[place(HALO + HEIGHT + y)] = row(southern, HALO + y);
    }
}

/// A mask of the cells inside the halo, for vectors of so many `words`.
const fn owned_cells(words: usize) -> Bands<ROWS> {
    let mut mask = Bands([0; ROWS]);
    let mut y = HALO;
    while y < HALO + HEIGHT {
        mask.0[Bands::<ROWS>::place(y, words)] = u64::MAX >> (2 * HALO) << HALO;
        y += 1;
    }
    mask
}

struct Measure<'a> {
    chunk: &'a Chunk,
    contents: &'a mut Contents,
}

impl Task for Measure<'_> {
    #[inline(always)]
    fn run<V: Vectors>(self, _: V) {
        let words = &self.chunk.0;
        let mut contents = Contents::default();
        for word in words {
            contents.population += u64::from(word.count_ones());
            contents.columns |= word >> HALO;
        }
        for y in 0..HEIGHT {
            contents.rows |= u64::from(words[Bands::<ROWS>::place(HALO + y, V::WORDS)] != 0) << y;
        }
        *self.contents = contents;
    }
}

impl Kernel {
    pub(crate) fn measure(self, chunk: &Chunk) -> Contents {
        let mut contents = Contents::default();
        self.run(Measure {
            chunk,
            contents: &mut contents,
        });
        contents
    }

    /// The cells of one of the rows that `chunk` owns.
    pub(crate) fn chunk_row(self, chunk: &Chunk, y: usize) -> u64 {
        chunk.0[Bands::<ROWS>::place(HALO + y, self.words())] >> HALO
    }

    pub(crate) fn flip_cell(self, chunk: &mut Chunk, x: usize, y: usize) {
        chunk.0[Bands::<ROWS>::place(HALO + y, self.words())] ^= 1 << (HALO + x);
    }
}
