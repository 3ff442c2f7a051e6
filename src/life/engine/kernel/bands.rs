//! A square of cells that is small enough to be stepped in registers.
//!
//! A row is a word. The rows are dealt out so that each place of a vector has a band of them: then
//! the rows above and below are simply the vectors before and after, except at the bands' ends.

use super::Vectors;
use super::circuit::{Circuit, RowSums};

/// Rows, dealt out. They start on a cache line.
#[derive(Debug, Clone)]
#[repr(align(64))]
pub(super) struct Bands<const ROWS: usize>(pub(super) [u64; ROWS]);

impl<const ROWS: usize> Bands<ROWS> {
    /// Where row `y` is, for vectors of so many `words`.
    #[inline(always)]
    pub(super) const fn place(y: usize, words: usize) -> usize {
        let band_rows = ROWS / words;
        y % band_rows * words + y / band_rows
    }

    #[inline(always)]
    pub(super) fn row<V: Vectors>(&mut self, y: usize) -> &mut u64 {
        &mut self.0[Self::place(y, V::WORDS)]
    }

    /// One generation, after which the outermost cells are wrong.
    #[inline(always)]
    pub(super) fn step<V: Vectors>(&mut self, v: V, circuit: &impl Circuit<V>) {
        let words = &mut self.0;
        let last = ROWS - V::WORDS;
        let top = RowSums::whole(v, v.load(words));
        let bottom = RowSums::whole(v, v.load(&words[last..]));
        let mut above = bottom.map(
            #[inline(always)]
            |words| v.previous_words(words),
        );
        let mut rows = top;
        for index in 0..last / V::WORDS {
            let at = index * V::WORDS;
            let below = RowSums::whole(v, v.load(&words[at + V::WORDS..]));
            v.store(&mut words[at..], circuit.next(v, &above, &rows, &below));
            above = rows;
            rows = below;
        }
        let below = top.map(
            #[inline(always)]
            |words| v.next_words(words),
        );
        v.store(&mut words[last..], circuit.next(v, &above, &rows, &below));
    }
}
