//! One generation of a flat sheet: bit-sliced adders count the neighbours of a vector of cells at once.
//!
//! The logic is written once, over [`Vectors`]. Each instruction set has a small module that
//! implements those operations, and an entry point compiled with its features switched on.

#![expect(
    clippy::inline_always,
    reason = "code takes on an entry point's instruction set only by being inlined into it"
)]

/// Implements methods of [`Vectors`] that are one intrinsic of two vectors.
#[cfg(any(target_arch = "x86_64", target_feature = "neon"))]
macro_rules! bitwise {
    ($($method:ident: $intrinsic:ident),*) => {$(
        #[inline(always)]
        fn $method(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
            // SAFETY: `self` proves the instruction set.
            unsafe { $intrinsic(a, b) }
        }
    )*};
}

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
mod neon;
mod portable;

use std::ops::Range;

use super::tile::{Scratch, Tile};
use crate::life::Rule;
use crate::life::rules::bits;
use crate::life::rules::grid::Grid;
use portable::Portable;

/// An instruction set that this machine has.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Kernel(InstructionSet);

#[derive(Debug, Clone, Copy)]
enum InstructionSet {
    #[cfg(target_arch = "x86_64")]
    Avx512(avx512::Avx512),
    #[cfg(target_arch = "x86_64")]
    Avx2(avx2::Avx2),
    #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
    Neon,
    Portable,
}

impl Kernel {
    /// Every kernel that this machine can run, the fastest first.
    pub(crate) fn available() -> impl Iterator<Item = Self> {
        let sets = [
            #[cfg(target_arch = "x86_64")]
            avx512::Avx512::detect().map(InstructionSet::Avx512),
            #[cfg(target_arch = "x86_64")]
            avx2::Avx2::detect().map(InstructionSet::Avx2),
            #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
            Some(InstructionSet::Neon),
            Some(InstructionSet::Portable),
        ];
        sets.into_iter().flatten().map(Self)
    }

    pub(crate) fn fastest() -> Self {
        let fastest = Self::available().next();
        fastest.unwrap_or(Self(InstructionSet::Portable))
    }

    pub(crate) fn name(self) -> &'static str {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx512(_) => "avx512",
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx2(_) => "avx2",
            #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
            InstructionSet::Neon => "neon",
            InstructionSet::Portable => "portable",
        }
    }

    pub(super) fn advance(self, tile: Tile<'_>, scratch: &mut Scratch) {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx512(vectors) => vectors.advance(tile, scratch),
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx2(vectors) => vectors.advance(tile, scratch),
            #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
            InstructionSet::Neon => tile.advance(neon::Neon, scratch),
            InstructionSet::Portable => tile.advance(Portable, scratch),
        }
    }
}

/// The operations that the kernel is made of. A value of the type proves that the machine has them.
pub(super) trait Vectors: Copy {
    type Vector: Copy;
    const WORDS: usize;

    /// The first [`Self::WORDS`] of `words`.
    fn load(self, words: &[u64]) -> Self::Vector;
    fn store(self, words: &mut [u64], vector: Self::Vector);
    fn and(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn or(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn xor(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// `a` where `b` is clear.
    fn and_not(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// Each cell's western neighbour: `words << 1 | earlier_words >> 63`, word by word.
    fn west(self, words: Self::Vector, earlier_words: Self::Vector) -> Self::Vector;
    /// Each cell's eastern neighbour: `words >> 1 | later_words << 63`, word by word.
    fn east(self, words: Self::Vector, later_words: Self::Vector) -> Self::Vector;

    /// A bit-sliced full adder.
    #[inline(always)]
    fn add(self, a: Self::Vector, b: Self::Vector, c: Self::Vector) -> BitSum<Self> {
        let odd = self.xor(a, b);
        BitSum {
            low: self.xor(odd, c),
            high: self.or(self.and(a, b), self.and(odd, c)),
        }
    }

    /// `set` where `choice` is set, and `clear` elsewhere.
    #[inline(always)]
    fn select(self, choice: Self::Vector, set: Self::Vector, clear: Self::Vector) -> Self::Vector {
        self.xor(clear, self.and(choice, self.xor(set, clear)))
    }
}

/// A number from 0 to 3 for each cell.
#[derive(Clone, Copy)]
pub(super) struct BitSum<V: Vectors> {
    low: V::Vector,
    high: V::Vector,
}

/// Each cell's live neighbours: `ones.low + 2 * (ones.high + twos.low) + 4 * twos.high`.
struct Neighbours<V: Vectors> {
    ones: BitSum<V>,
    twos: BitSum<V>,
}

/// A rule as a Boolean circuit.
trait Circuit<V: Vectors> {
    fn next(&self, vectors: V, cells: V::Vector, neighbours: Neighbours<V>) -> V::Vector;
}

/// B3/S23 by itself, which takes far fewer operations than looking it up.
struct Conway;

impl<V: Vectors> Circuit<V> for Conway {
    #[inline(always)]
    fn next(&self, v: V, cells: V::Vector, Neighbours { ones, twos }: Neighbours<V>) -> V::Vector {
        let two_or_three = v.and_not(v.xor(ones.high, twos.low), twos.high);
        v.and(two_or_three, v.or(ones.low, cells))
    }
}

/// Any rule, as a multiplexer tree over the next state by neighbour count and own state.
struct TruthTable<V: Vectors>([[V::Vector; 2]; 9]);

impl<V: Vectors> TruthTable<V> {
    #[inline(always)]
    fn new(vectors: V, rule: Rule) -> Self {
        let answers = [vectors.load(&[0; 8]), vectors.load(&[u64::MAX; 8])];
        Self(std::array::from_fn(|count| {
            [false, true].map(|is_alive| answers[usize::from(rule.lives(is_alive, count))])
        }))
    }

    /// The answer if the count is `even` or, where `is_odd`, one more.
    #[inline(always)]
    fn pair(&self, v: V, even: usize, is_odd: V::Vector, cells: V::Vector) -> V::Vector {
        let ([born, survives], [odd_born, odd_survives]) = (self.0[even], self.0[even + 1]);
        let one_more = v.select(cells, odd_survives, odd_born);
        v.select(is_odd, one_more, v.select(cells, survives, born))
    }
}

impl<V: Vectors> Circuit<V> for TruthTable<V> {
    #[inline(always)]
    fn next(&self, v: V, cells: V::Vector, Neighbours { ones, twos }: Neighbours<V>) -> V::Vector {
        let (is_odd, has_two) = (ones.low, v.xor(ones.high, twos.low));
        let carry = v.and(ones.high, twos.low);
        let (has_four, has_eight) = (v.xor(carry, twos.high), v.and(carry, twos.high));
        let zero = self.pair(v, 0, is_odd, cells);
        let four = self.pair(v, 4, is_odd, cells);
        let below_four = v.select(has_two, self.pair(v, 2, is_odd, cells), zero);
        let from_four = v.select(has_two, self.pair(v, 6, is_odd, cells), four);
        let below_eight = v.select(has_four, from_four, below_four);
        let [born, survives] = self.0[8];
        v.select(has_eight, v.select(cells, survives, born), below_eight)
    }
}

/// A vector of cells, with what it adds to its own neighbour counts and to those above and below.
#[derive(Clone, Copy)]
struct Row<V: Vectors> {
    cells: V::Vector,
    beside: BitSum<V>,
    all_three: BitSum<V>,
}

impl<V: Vectors> Row<V> {
    /// `words` has one word before the vector and one after it.
    #[inline(always)]
    fn read(v: V, words: &[u64]) -> Self {
        let cells = v.load(&words[1..]);
        let west = v.west(cells, v.load(words));
        let east = v.east(cells, v.load(&words[2..]));
        Self::new(v, west, cells, east)
    }

    #[inline(always)]
    fn new(v: V, west: V::Vector, cells: V::Vector, east: V::Vector) -> Self {
        Self {
            cells,
            beside: BitSum {
                low: v.xor(west, east),
                high: v.and(west, east),
            },
            all_three: v.add(west, east, cells),
        }
    }

    /// The next generation of this row.
    #[inline(always)]
    fn next(&self, v: V, circuit: &impl Circuit<V>, above: &Self, below: &Self) -> V::Vector {
        let (above, below) = (above.all_three, below.all_three);
        let neighbours = Neighbours {
            ones: v.add(above.low, self.beside.low, below.low),
            twos: v.add(above.high, self.beside.high, below.high),
        };
        circuit.next(v, self.cells, neighbours)
    }
}

/// Writes the next generation of `rows` of `sheet` to `next`. Rows are `stride` words long, a whole
/// number of vectors. It may write one row more, and reads a row and a word beyond those it writes.
#[inline(always)]
pub(super) fn step<V: Vectors>(
    vectors: V,
    rule: Rule,
    sheet: &[u64],
    next: &mut [u64],
    stride: usize,
    rows: Range<usize>,
) {
    let sheet = &sheet[(rows.start - 1) * stride - 1..];
    let next = &mut next[rows.start * stride..][..rows.len().next_multiple_of(2) * stride];
    if rule == Rule::LIFE {
        step_by(vectors, &Conway, sheet, next, stride);
    } else {
        step_by(
            vectors,
            &TruthTable::new(vectors, rule),
            sheet,
            next,
            stride,
        );
    }
}

/// Goes down one column of vectors at a time, so that each row is summed once and used thrice.
/// Unrolling by two rows saves register moves.
#[inline(always)]
fn step_by<V: Vectors>(
    v: V,
    circuit: &impl Circuit<V>,
    sheet: &[u64],
    next: &mut [u64],
    stride: usize,
) {
    for column in (0..stride).step_by(V::WORDS) {
        let mut above = Row::read(v, &sheet[column..]);
        let mut upper = Row::read(v, &sheet[column + stride..]);
        let inputs = sheet[column + 2 * stride..].windows(stride + V::WORDS + 2);
        for (input, output) in inputs
            .step_by(2 * stride)
            .zip(next.chunks_exact_mut(2 * stride))
        {
            let (lower, below) = (Row::read(v, input), Row::read(v, &input[stride..]));
            v.store(
                &mut output[column..],
                upper.next(v, circuit, &above, &lower),
            );
            v.store(
                &mut output[column + stride..],
                lower.next(v, circuit, &upper, &below),
            );
            (above, upper) = (lower, below);
        }
    }
}

/// Writes the next generation of a torus whose rows are one word each.
pub(super) fn step_narrow(rule: Rule, cells: &Grid, next: &mut Grid) {
    if rule == Rule::LIFE {
        step_narrow_by(&Conway, cells, next);
    } else {
        step_narrow_by(&TruthTable::new(Portable, rule), cells, next);
    }
}

fn step_narrow_by(circuit: &impl Circuit<Portable>, cells: &Grid, next: &mut Grid) {
    let (rows, last_column) = (cells.words(), cells.width() - 1);
    let inside = bits::low_mask(cells.width());
    let read = |row: u64| {
        let (west, east) = (row << 1 | row >> last_column, row >> 1 | row << last_column);
        Row::new(Portable, west, row, east)
    };
    let (mut above, mut row) = (read(rows[rows.len() - 1]), read(rows[0]));
    for (y, output) in next.words_mut().iter_mut().enumerate() {
        let below = read(*rows.get(y + 1).unwrap_or(&rows[0]));
        *output = row.next(Portable, circuit, &above, &below) & inside;
        (above, row) = (row, below);
    }
}
