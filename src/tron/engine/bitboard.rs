//! SIMD bitboards: sets of cells in which one instruction works on eight rows.

use std::ops::{BitAnd, BitOr, Sub};

use fearless_simd::prelude::*;
use fearless_simd::{u32x8, u64x4};

/// The columns in a word.
pub(super) const WORD_BITS: usize = u32::BITS as usize;

/// An integer hash.
pub(super) fn mix(number: u64) -> u64 {
    let mixed = number.wrapping_add(1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    (mixed ^ (mixed >> 29)).wrapping_mul(0xBF58_476D_1CE4_E5B9)
}

/// The rows in a vector.
const LANES: usize = 8;

/// A bitboard is small if it takes no more of the processor's vector registers than this.
const MAX_REGISTERS: usize = 6;

/// The sizes that bitboards come in. Each is compiled on its own, so small arenas stay in registers.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Shape {
    Tiny,
    Small,
    Medium,
    Large,
    Huge,
}

impl Shape {
    /// The smallest shape for an arena of this size. Its rows wrap around, so one row serves as the
    /// frame both above and below.
    pub(super) fn holding(width: usize, height: usize) -> Self {
        let holds = |shape: &Self| {
            height < shape.height() * LANES && width + 2 <= shape.strips() * WORD_BITS
        };
        let smaller = [Self::Tiny, Self::Small, Self::Medium, Self::Large];
        smaller.into_iter().find(holds).unwrap_or(Self::Huge)
    }

    /// The cost of an evaluation, in nodes of a small arena.
    pub(super) fn node_cost(self) -> u64 {
        match self {
            Self::Tiny | Self::Small => 1,
            Self::Medium => 4,
            Self::Large => 20,
            Self::Huge => 400,
        }
    }

    /// A strip is a column of words, one for each row.
    const fn strips(self) -> usize {
        match self {
            Self::Tiny | Self::Small => 1,
            Self::Medium => 2,
            Self::Large => 4,
            Self::Huge => 8,
        }
    }

    /// The vectors in a strip.
    pub(super) const fn height(self) -> usize {
        match self {
            Self::Tiny => 2,
            Self::Small => 3,
            Self::Medium => 4,
            Self::Large => 8,
            Self::Huge => 32,
        }
    }

    /// The vectors in a bitboard.
    pub(super) const fn vectors(self) -> usize {
        self.height() * self.strips()
    }

    pub(super) const fn words(self) -> usize {
        self.vectors() * LANES
    }

    pub(super) const fn strip_words(self) -> usize {
        self.height() * LANES
    }

    /// Which word of a strip holds `row`.
    pub(super) const fn word_of_row(self, row: usize) -> usize {
        word_of_row(row, self.height())
    }
}

/// Rows are interleaved across the vectors, so a vertical shift moves lanes in only one of them.
#[inline(always)]
const fn word_of_row(row: usize, height: usize) -> usize {
    row % height * LANES + row / height % LANES
}

/// `N` vectors, strip after strip, `H` to a strip.
///
/// Shifts wrap around the edges. That does no harm, since the frame's cells are never free.
#[derive(Clone, Copy)]
pub(super) struct Bitboard<S: Simd, const N: usize, const H: usize>([u32x8<S>; N]);

/// Works out an expression in place if the bitboards are small, else in a function of its own.
/// Inlining the large ones everywhere would double the time to compile the whole program.
macro_rules! inline_if_small {
    ($simd:expr, $work:expr) => {
        if Self::IS_SMALL {
            $work
        } else {
            call(
                $simd,
                #[inline(always)]
                || $work,
            )
        }
    };
}

#[inline(never)]
fn call<T>(simd: impl Simd, work: impl FnOnce() -> T) -> T {
    simd.vectorize(work)
}

/// Builds a bitboard from an expression for each vector.
macro_rules! each_vector {
    ($simd:expr, $index:ident => $vector:expr) => {
        inline_if_small!($simd, {
            let mut vectors = [u32x8::splat($simd, 0); N];
            for $index in 0..N {
                vectors[$index] = $vector;
            }
            Self(vectors)
        })
    };
}

// Indices reach into several bitboards at once, which iterators would only obscure.
#[allow(clippy::needless_range_loop)]
impl<S: Simd, const N: usize, const H: usize> Bitboard<S, N, H> {
    const IS_SMALL: bool = N * LANES / S::u32s::LEN <= MAX_REGISTERS;

    #[inline(always)]
    pub(super) fn empty(simd: S) -> Self {
        inline_if_small!(simd, Self([u32x8::splat(simd, 0); N]))
    }

    #[inline(always)]
    pub(super) fn load(simd: S, words: &[u32]) -> Self {
        each_vector!(simd, i => u32x8::from_slice(simd, &words[i * LANES..][..LANES]))
    }

    #[inline(always)]
    pub(super) fn hash(self) -> u64 {
        let mixed = inline_if_small!(self.simd(), {
            let mut mixed = u32x8::splat(self.simd(), 1);
            for i in 0..N {
                mixed = (mixed ^ self.0[i]) * 0x9E37_79B1;
                mixed ^= mixed >> 15;
            }
            mixed
        });
        let words: u64x4<S> = mixed.bitcast();
        words
            .to_array()
            .into_iter()
            .fold(0, |hash, word| mix(hash.rotate_left(23) ^ word))
    }

    #[inline(always)]
    pub(super) fn single(simd: S, column: usize, row: usize) -> Self {
        let word = (column / WORD_BITS * H * LANES + word_of_row(row, H)) as u32;
        let lanes = u32x8::from_fn(simd, |lane| lane as u32);
        let bit = u32x8::splat(simd, 1 << (column % WORD_BITS));
        let nothing = u32x8::splat(simd, 0);
        each_vector!(simd, i => (lanes + (i * LANES) as u32).simd_eq(word).select(bit, nothing))
    }

    /// The cells of one colour of a chessboard.
    #[inline(always)]
    pub(super) fn chequered(simd: S) -> Self {
        let lanes = u32x8::from_fn(simd, |lane| 0x5555_5555 << (lane * H % 2));
        each_vector!(simd, i => if (i % H).is_multiple_of(2) { lanes } else { !lanes })
    }

    #[inline(always)]
    pub(super) fn north(self) -> Self {
        each_vector!(self.simd(), i => self.vector_moved_north(i))
    }

    #[inline(always)]
    pub(super) fn south(self) -> Self {
        each_vector!(self.simd(), i => self.vector_moved_south(i))
    }

    #[inline(always)]
    pub(super) fn east(self) -> Self {
        each_vector!(self.simd(), i => self.vector_moved_east(i))
    }

    #[inline(always)]
    pub(super) fn west(self) -> Self {
        each_vector!(self.simd(), i => self.vector_moved_west(i))
    }

    /// The cells one step away from any of these.
    #[inline(always)]
    pub(super) fn neighbours(self) -> Self {
        each_vector!(self.simd(), i => self.vector_of_neighbours(i))
    }

    /// These cells and the eight around each.
    #[inline(always)]
    pub(super) fn dilated(self) -> Self {
        let wide = self | self.east() | self.west();
        wide | wide.north() | wide.south()
    }

    /// The cells that have all eight around them in the set.
    #[inline(always)]
    pub(super) fn eroded(self) -> Self {
        let narrow = self & self.east() & self.west();
        narrow & narrow.north() & narrow.south()
    }

    /// One corner of each square of four cells.
    #[inline(always)]
    pub(super) fn squares(self) -> Self {
        let pairs = self & self.east();
        pairs & pairs.south()
    }

    #[inline(always)]
    pub(super) fn half_perimeter(self) -> i32 {
        (self - self.south()).len() + (self - self.east()).len()
    }

    /// The cells that are in two or more of four sets.
    #[inline(always)]
    pub(super) fn in_two_of([first, second, third, fourth]: [Self; 4]) -> Self {
        (first & second) | (third & fourth) | ((first | second) & (third | fourth))
    }

    /// Flood fill: all of `within` that is connected to these cells.
    #[inline(always)]
    pub(super) fn flood(self, within: Self) -> Self {
        inline_if_small!(self.simd(), {
            let mut filled = self & within;
            loop {
                let once = filled.grown(&within);
                filled = once.grown(&within);
                if (filled - once).is_empty() {
                    break filled;
                }
            }
        })
    }

    /// Like [`Self::flood`], given that every component of `within` holds one of the `marks`. It ends
    /// early once it has all the marks, since there is then only one component.
    #[inline(always)]
    pub(super) fn component(self, within: Self, marks: Self) -> Self {
        inline_if_small!(self.simd(), {
            let mut filled = self;
            let marks = marks & within;
            loop {
                if (marks - filled).is_empty() {
                    break within;
                }
                let once = filled.grown(&within);
                filled = once.grown(&within);
                if (filled - once).is_empty() {
                    break filled;
                }
            }
        })
    }

    /// These cells and their neighbours, as far as they lie `within`.
    #[inline(always)]
    pub(super) fn grown(&self, within: &Self) -> Self {
        each_vector!(self.simd(), i => (self.0[i] | self.vector_of_neighbours(i)) & within.0[i])
    }

    /// One of these cells, if there is any.
    #[inline(always)]
    pub(super) fn first(self) -> Option<Self> {
        let (i, rows) = inline_if_small!(self.simd(), {
            let mut i = 0;
            let mut rows = 0;
            while rows == 0 && i < N {
                rows = (!self.0[i].simd_eq(0)).to_bitmask();
                i += usize::from(rows == 0);
            }
            (i, rows)
        });
        let lane = rows.trailing_zeros() as usize;
        let bit = self.0.get(i)?[lane].trailing_zeros() as usize;
        let column = i / H * WORD_BITS + bit;
        let row = i % H + lane * H;
        Some(Self::single(self.simd(), column, row))
    }

    #[inline(always)]
    pub(super) fn is_empty(self) -> bool {
        inline_if_small!(self.simd(), {
            let mut any = self.0[0];
            for i in 1..N {
                any |= self.0[i];
            }
            !(!any.simd_eq(0)).any_true()
        })
    }

    #[inline(always)]
    pub(super) fn len(self) -> i32 {
        inline_if_small!(self.simd(), {
            let mut counts = self.0[0].count_ones();
            for i in 1..N {
                counts += self.0[i].count_ones();
            }
            counts.reduce_sum() as i32
        })
    }

    #[inline(always)]
    fn simd(&self) -> S {
        self.0[0].token()
    }

    #[inline(always)]
    fn vector_moved_north(&self, i: usize) -> u32x8<S> {
        if (i + 1).is_multiple_of(H) {
            let first = self.0[i + 1 - H];
            first.slide::<1>(first)
        } else {
            self.0[i + 1]
        }
    }

    #[inline(always)]
    fn vector_moved_south(&self, i: usize) -> u32x8<S> {
        if i.is_multiple_of(H) {
            let last = self.0[i + H - 1];
            last.slide::<{ LANES - 1 }>(last)
        } else {
            self.0[i - 1]
        }
    }

    #[inline(always)]
    fn vector_moved_east(&self, i: usize) -> u32x8<S> {
        match i.checked_sub(H) {
            Some(left) => (self.0[i] << 1) | (self.0[left] >> (u32::BITS - 1)),
            None => self.0[i] << 1,
        }
    }

    #[inline(always)]
    fn vector_moved_west(&self, i: usize) -> u32x8<S> {
        match self.0.get(i + H) {
            Some(&right) => (self.0[i] >> 1) | (right << (u32::BITS - 1)),
            None => self.0[i] >> 1,
        }
    }

    #[inline(always)]
    fn vector_of_neighbours(&self, i: usize) -> u32x8<S> {
        (self.vector_moved_east(i) | self.vector_moved_west(i))
            | (self.vector_moved_north(i) | self.vector_moved_south(i))
    }
}

macro_rules! set_operator {
    ($operator:ident, $method:ident, |$ours:ident, $theirs:ident| $vector:expr) => {
        impl<S: Simd, const N: usize, const H: usize> $operator
            for Bitboard<S, N, H>
        {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                each_vector!(self.simd(), i => {
                    let $ours = self.0[i];
                    let $theirs = other.0[i];
                    $vector
                })
            }
        }
    };
}

set_operator!(BitAnd, bitand, |ours, theirs| ours & theirs);
set_operator!(BitOr, bitor, |ours, theirs| ours | theirs);
set_operator!(Sub, sub, |ours, theirs| ours & !theirs);
