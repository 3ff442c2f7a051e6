//! Takes a tile of the torus through a pass.
//!
//! The tile is copied to a flat sheet with a halo (ghost zone) as deep as the pass is long. Errors
//! at the halo's outer edge move in one cell a generation and never reach the tile, so the kernel
//! can ignore edges and seams.
//!
//! The sheet is one run of words, so a row's western halo is the end of the row before it:
//!
//! ```text
//!                                  ... west |
//! | cells of the first row | east  ... west |
//! | cells of the next row  | east  ... west |
//! ```

#![expect(clippy::inline_always, reason = "see the kernel's module")]

use std::ops::Range;

use super::activity::BLOCK_ROWS;
use super::kernel::{self, Vectors};
use crate::life::Rule;
use crate::life::rules::bits::{self, WORD_CELLS};
use crate::life::rules::grid::Grid;

/// With a word for the halos, a row of a sheet is then two cache lines.
pub(super) const MAX_TILE_WORDS: usize = 15;
const CACHE_LINE_WORDS: usize = 8;

/// Memory for two sheets, which take turns as source and target.
#[derive(Debug, Default)]
pub(super) struct Scratch(Vec<u64>);

impl Scratch {
    /// Two sheets that start on cache lines. They hold whatever was left in them.
    fn sheets(&mut self, words: usize) -> (&mut [u64], &mut [u64]) {
        let words = words.next_multiple_of(CACHE_LINE_WORDS);
        let needed = 2 * words + CACHE_LINE_WORDS;
        if self.0.len() < needed {
            self.0.resize(needed, 0);
        }
        let line_start = self.0.as_ptr().align_offset(8 * CACHE_LINE_WORDS) % CACHE_LINE_WORDS;
        self.0[line_start..][..2 * words].split_at_mut(words)
    }
}

/// Some words of some rows of `cells`, and where they go after `generations`.
pub(super) struct Tile<'a> {
    pub(super) cells: &'a Grid,
    pub(super) rule: Rule,
    pub(super) generations: usize,
    pub(super) rows: Range<usize>,
    pub(super) words: Range<usize>,
    /// The next board, from the start of the same first row.
    pub(super) output: &'a mut [u64],
    /// A flag for each block, from the start of the tile's first row of blocks.
    pub(super) changed: &'a mut [bool],
}

impl Tile<'_> {
    #[inline(always)]
    pub(super) fn advance<V: Vectors>(mut self, vectors: V, scratch: &mut Scratch) {
        let halo = self.generations;
        let stride = bits::words_for(self.columns().len() + 2 * halo).next_multiple_of(V::WORDS);
        // The first row's western halo needs a row to lie in, and the kernel reads a little
        // beyond the rows that matter: so there are two rows more at each end.
        let first_row = 2 + halo;
        let end_row = first_row + self.rows.len();
        let (mut sheet, mut next) = scratch.sheets((end_row + halo + 2) * stride);

        self.copy_in(&mut sheet[stride..(end_row + halo) * stride], stride);
        for still_needed in (0..halo).rev() {
            let rows = first_row - still_needed - 1..end_row + still_needed;
            kernel::step(vectors, self.rule, sheet, next, stride, rows);
            std::mem::swap(&mut sheet, &mut next);
        }
        self.copy_out(&sheet[first_row * stride..], stride);
    }

    fn columns(&self) -> Range<usize> {
        self.words.start * WORD_CELLS..self.cells.width().min(self.words.end * WORD_CELLS)
    }

    /// Fills every row of `sheet` but the first, which gets only the second's western halo.
    #[inline(always)]
    fn copy_in(&self, sheet: &mut [u64], stride: usize) {
        let (width, height, halo) = (self.cells.width(), self.cells.height(), self.generations);
        let columns = self.columns();
        let west = Halo::new((columns.start + width - halo) % width, halo, width);
        let east = Halo::new(columns.end % width, halo, width);
        let (length, last_cells) = (self.words.len(), (columns.len() - 1) % WORD_CELLS + 1);

        let mut y = (self.rows.start + height - halo % height) % height;
        let mut end_of_row_before = 0;
        for start in (stride..sheet.len()).step_by(stride) {
            let row = self.cells.row(y);
            y = if y + 1 == height { 0 } else { y + 1 };
            sheet[start - 1] = end_of_row_before | west.read(row) << (WORD_CELLS - halo);

            let (words, line) = (&row[self.words.clone()], &mut sheet[start..][..stride]);
            line[..length].copy_from_slice(words);
            let eastern = east.read(row);
            let last_word = words[length - 1] | eastern << 1 << (last_cells - 1);
            let overflow = eastern >> (WORD_CELLS - last_cells);
            line[length - 1] = last_word;
            if length < stride {
                line[length] = overflow;
            }
            end_of_row_before = if length < stride { overflow } else { last_word };
        }
    }

    #[inline(always)]
    fn copy_out(&mut self, sheet: &[u64], stride: usize) {
        let (columns, last) = (self.cells.row_words(), self.words.len() - 1);
        let last_mask = bits::low_mask((self.columns().len() - 1) % WORD_CELLS + 1);
        let new = &mut self.output[..self.rows.len() * columns];
        for (row, line) in new.chunks_exact_mut(columns).zip(sheet.chunks(stride)) {
            let words = &mut row[self.words.clone()];
            words.copy_from_slice(&line[..=last]);
            words[last] = line[last] & last_mask;
        }

        // In a busy block the first row already differs, so this seldom has to look further.
        let old = &self.cells.words()[self.rows.start * columns..];
        let blocks = new
            .chunks(BLOCK_ROWS * columns)
            .zip(old.chunks(BLOCK_ROWS * columns));
        for ((new, old), changed) in blocks.zip(self.changed.chunks_exact_mut(columns)) {
            for word in self.words.clone() {
                let mut column = (word..new.len()).step_by(columns);
                changed[word] = column.any(|index| new[index] != old[index]);
            }
        }
    }
}

/// Where in each row a halo's cells lie: in one word and the next, and perhaps after the seam.
struct Halo {
    word: usize,
    shift: usize,
    cells_before_seam: usize,
    mask: u64,
}

impl Halo {
    fn new(x: usize, length: usize, width: usize) -> Self {
        Self {
            word: x / WORD_CELLS,
            shift: x % WORD_CELLS,
            cells_before_seam: length.min(width - x),
            mask: bits::low_mask(length),
        }
    }

    #[inline(always)]
    fn read(&self, row: &[u64]) -> u64 {
        let next_word = row.get(self.word + 1).copied().unwrap_or(0);
        let before_seam = row[self.word] >> self.shift | next_word << 1 << (63 - self.shift);
        (before_seam | row[0] << self.cells_before_seam) & self.mask
    }
}
