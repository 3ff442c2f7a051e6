//! Sets of cells as vectors, so that one instruction works on sixteen rows.

// Vector code gets the processor's best instructions only if it is inlined into `dispatch!`.
#![allow(clippy::inline_always)]

use std::ops::{BitAnd, BitOr, Sub};

use fearless_simd::prelude::*;
use fearless_simd::u32x16;

/// The columns in a word.
pub(super) const WORD_BITS: usize = u32::BITS as usize;

/// The rows in a vector.
const LANES: usize = 16;

/// A bitboard is small if it takes no more of the processor's vector registers than this.
const MOST_REGISTERS: usize = if cfg!(target_arch = "aarch64") { 8 } else { 4 };

/// The sizes that bitboards come in. Each is compiled on its own, so small arenas stay in registers.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Shape {
    Small,
    Medium,
    Large,
    Huge,
}

impl Shape {
    /// The smallest shape for an arena of this size, frame included.
    pub(super) fn holding(columns: usize, rows: usize) -> Self {
        let holds = |shape: &Self| {
            let (most_rows, strips) = shape.rows_and_strips();
            rows <= most_rows && columns <= strips * WORD_BITS
        };
        let smaller = [Self::Small, Self::Medium, Self::Large];
        smaller.into_iter().find(holds).unwrap_or(Self::Huge)
    }

    /// A strip is a column of words, one for each row.
    pub(super) const fn rows_and_strips(self) -> (usize, usize) {
        match self {
            Self::Small => (32, 1),
            Self::Medium => (32, 2),
            Self::Large => (64, 4),
            Self::Huge => (256, 8),
        }
    }

    /// About what it costs to judge a position, next to a small one.
    pub(super) fn work(self) -> u64 {
        match self {
            Self::Small => 1,
            Self::Medium => 2,
            Self::Large => 20,
            Self::Huge => 400,
        }
    }

    /// The vectors in a strip.
    pub(super) const fn height(self) -> usize {
        self.rows_and_strips().0 / LANES
    }

    /// The vectors in a bitboard.
    pub(super) const fn vectors(self) -> usize {
        self.height() * self.rows_and_strips().1
    }
}

/// `VECTORS` vectors, strip after strip, `HEIGHT` to a strip.
///
/// Shifts wrap around the edges. That does no harm, since the frame's cells are never free.
#[derive(Clone, Copy)]
pub(super) struct Bitboard<S: Simd, const VECTORS: usize, const HEIGHT: usize>(
    [u32x16<S>; VECTORS],
);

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
            let mut vectors = [u32x16::splat($simd, 0); VECTORS];
            for $index in 0..VECTORS {
                vectors[$index] = $vector;
            }
            Self(vectors)
        })
    };
}

// Indices reach into several bitboards at once, which iterators would only obscure.
#[allow(clippy::needless_range_loop)]
impl<S: Simd, const VECTORS: usize, const HEIGHT: usize> Bitboard<S, VECTORS, HEIGHT> {
    const IS_SMALL: bool = VECTORS * LANES / S::u32s::LEN <= MOST_REGISTERS;

    #[inline(always)]
    pub(super) fn empty(simd: S) -> Self {
        inline_if_small!(simd, Self([u32x16::splat(simd, 0); VECTORS]))
    }

    #[inline(always)]
    pub(super) fn load(simd: S, words: &[u32]) -> Self {
        each_vector!(simd, i => u32x16::from_slice(simd, &words[i * LANES..][..LANES]))
    }

    #[inline(always)]
    pub(super) fn store(self, words: &mut [u32]) {
        inline_if_small!(self.simd(), {
            for i in 0..VECTORS {
                self.0[i].store_slice(&mut words[i * LANES..][..LANES]);
            }
        });
    }

    #[inline(always)]
    pub(super) fn single(simd: S, column: usize, row: usize) -> Self {
        let word = (column / WORD_BITS * HEIGHT * LANES + row) as u32;
        let lanes = u32x16::from_fn(simd, |lane| lane as u32);
        let bit = u32x16::splat(simd, 1 << (column % WORD_BITS));
        let nothing = u32x16::splat(simd, 0);
        each_vector!(simd, i => (lanes + (i * LANES) as u32).simd_eq(word).select(bit, nothing))
    }

    /// The cells of one colour of a chessboard.
    #[inline(always)]
    pub(super) fn chequered(simd: S) -> Self {
        let rows = u32x16::from_fn(simd, |row| 0x5555_5555 << (row % 2));
        inline_if_small!(simd, Self([rows; VECTORS]))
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

    /// The cells that are in two or more of four sets.
    #[inline(always)]
    pub(super) fn in_two_of([first, second, third, fourth]: [Self; 4]) -> Self {
        (first & second) | (third & fourth) | ((first | second) & (third | fourth))
    }

    /// All of `within` that is connected to these cells.
    #[inline(always)]
    pub(super) fn flood(self, within: Self) -> Self {
        inline_if_small!(self.simd(), {
            let mut wet = self & within;
            loop {
                let once = wet.grown(&within);
                wet = once.grown(&within);
                if (wet - once).is_empty() {
                    break wet;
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
            let (mut i, mut rows) = (0, 0);
            while rows == 0 && i < VECTORS {
                rows = (!self.0[i].simd_eq(0)).to_bitmask();
                i += usize::from(rows == 0);
            }
            (i, rows)
        });
        let lane = rows.trailing_zeros() as usize;
        let bit = self.0.get(i)?[lane].trailing_zeros() as usize;
        let (column, row) = (i / HEIGHT * WORD_BITS + bit, i % HEIGHT * LANES + lane);
        Some(Self::single(self.simd(), column, row))
    }

    #[inline(always)]
    pub(super) fn is_empty(self) -> bool {
        inline_if_small!(self.simd(), {
            let mut any = self.0[0];
            for i in 1..VECTORS {
                any |= self.0[i];
            }
            !(!any.simd_eq(0)).any_true()
        })
    }

    #[inline(always)]
    pub(super) fn len(self) -> i32 {
        inline_if_small!(self.simd(), {
            let mut counts = self.0[0].count_ones();
            for i in 1..VECTORS {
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
    fn vector_moved_north(&self, i: usize) -> u32x16<S> {
        self.0[i].slide::<1>(self.0[(i + 1) % VECTORS])
    }

    #[inline(always)]
    fn vector_moved_south(&self, i: usize) -> u32x16<S> {
        self.0[(i + VECTORS - 1) % VECTORS].slide::<{ LANES - 1 }>(self.0[i])
    }

    #[inline(always)]
    fn vector_moved_east(&self, i: usize) -> u32x16<S> {
        match i.checked_sub(HEIGHT) {
            Some(left) => (self.0[i] << 1) | (self.0[left] >> (u32::BITS - 1)),
            None => self.0[i] << 1,
        }
    }

    #[inline(always)]
    fn vector_moved_west(&self, i: usize) -> u32x16<S> {
        match self.0.get(i + HEIGHT) {
            Some(&right) => (self.0[i] >> 1) | (right << (u32::BITS - 1)),
            None => self.0[i] >> 1,
        }
    }

    #[inline(always)]
    fn vector_of_neighbours(&self, i: usize) -> u32x16<S> {
        (self.vector_moved_east(i) | self.vector_moved_west(i))
            | (self.vector_moved_north(i) | self.vector_moved_south(i))
    }
}

macro_rules! set_operator {
    ($operator:ident, $method:ident, |$ours:ident, $theirs:ident| $vector:expr) => {
        impl<S: Simd, const VECTORS: usize, const HEIGHT: usize> $operator
            for Bitboard<S, VECTORS, HEIGHT>
        {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                each_vector!(self.simd(), i => {
                    let ($ours, $theirs) = (self.0[i], other.0[i]);
                    $vector
                })
            }
        }
    };
}

set_operator!(BitAnd, bitand, |ours, theirs| ours & theirs);
set_operator!(BitOr, bitor, |ours, theirs| ours | theirs);
set_operator!(Sub, sub, |ours, theirs| ours & !theirs);
