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
use super::kernel::{self, Logic, Task, Vectors};
use crate::life::Torus;
use crate::life::rules::bits::{self, WORD_CELLS};
use crate::life::rules::grid::Grid;

const CACHE_LINE_WORDS: usize = 8;

/// Memory for the sheets of a tile.
#[derive(Debug, Default)]
pub(super) struct Scratch(Vec<u64>);

impl Scratch {
    /// `count` sheets that start on cache lines. They hold whatever was left in them.
    fn sheets(&mut self, count: usize, words: usize) -> impl Iterator<Item = &mut [u64]> {
        let words = words.next_multiple_of(CACHE_LINE_WORDS);
        let needed = count * words + CACHE_LINE_WORDS;
        if self.0.len() < needed {
            self.0.resize(needed, 0);
        }
        let line_start = self.0.as_ptr().align_offset(8 * CACHE_LINE_WORDS) % CACHE_LINE_WORDS;
        self.0[line_start..][..count * words].chunks_exact_mut(words)
    }
}

/// Some words of some rows of `torus`, and where they go after `generations`.
pub(super) struct Tile<'a, 'band> {
    pub(super) torus: &'a Torus,
    pub(super) logic: &'a Logic,
    pub(super) generations: usize,
    pub(super) rows: Range<usize>,
    pub(super) words: Range<usize>,
    /// The tile's band in each layer of the next board.
    pub(super) outputs: &'a mut [&'band mut [u64]],
    /// The band's first row.
    pub(super) top: usize,
    /// A flag for each block, from the start of the tile's first row of blocks.
    pub(super) changed: &'a mut [bool],
}

impl Task for (Tile<'_, '_>, &mut Scratch) {
    #[inline(always)]
    fn run<V: Vectors>(self, vectors: V) {
        self.0.advance(vectors, self.1);
    }
}

impl Tile<'_, '_> {
    #[inline(always)]
    fn advance<V: Vectors>(mut self, vectors: V, scratch: &mut Scratch) {
        let halo = self.generations;
        let torus = self.torus;
        let stride = bits::words_for(self.columns().len() + 2 * halo).next_multiple_of(V::WORDS);
        // The first row's western halo needs a row to lie in, and the kernel reads a little
        // beyond the rows that matter: so there are two rows more at each end.
        let first_row = 2 + halo;
        let end_row = first_row + self.rows.len();
        let mut sheets = scratch.sheets(2 + torus.dying.len(), (end_row + halo + 2) * stride);
        // Two sheets take turns as source and target. The countdowns change in place.
        let mut sheet = sheets.next().unwrap_or_default();
        let mut next = sheets.next().unwrap_or_default();
        let mut countdowns: Vec<&mut [u64]> = sheets.collect();

        let filled = stride..(end_row + halo) * stride;
        self.copy_in(&torus.cells, &mut sheet[filled.clone()], stride);
        for (layer, sheet) in torus.dying.iter().zip(&mut countdowns) {
            self.copy_in(layer, &mut sheet[filled.clone()], stride);
        }
        kernel::to_literal(&torus.rule, torus.generation, sheet, &mut countdowns);
        for still_needed in (0..halo).rev() {
            let rows = first_row - still_needed - 1..end_row + still_needed;
            let words = rows.start * stride..rows.end * stride;
            kernel::step(vectors, self.logic, sheet, next, stride, rows);
            if !countdowns.is_empty() {
                let start = torus.rule.states.countdown_start();
                kernel::count_down(vectors, start, (sheet, next), &mut countdowns, words);
            }
            std::mem::swap(&mut sheet, &mut next);
        }
        let generation = torus.generation.saturating_add(halo as u64);
        kernel::to_stored(&torus.rule, generation, sheet, &mut countdowns);
        let results = std::iter::once(sheet).chain(countdowns);
        for (index, (layer, sheet)) in torus.layers().zip(results).enumerate() {
            self.copy_out(index, layer, &sheet[first_row * stride..], stride);
        }
    }

    fn columns(&self) -> Range<usize> {
        let width = self.torus.cells.width();
        self.words.start * WORD_CELLS..width.min(self.words.end * WORD_CELLS)
    }

    /// Fills every row of `sheet` but the first, which gets only the second's western halo.
    #[inline(always)]
    fn copy_in(&self, layer: &Grid, sheet: &mut [u64], stride: usize) {
        let width = layer.width();
        let height = layer.height();
        let halo = self.generations;
        let columns = self.columns();
        let west = Halo::new((columns.start + width - halo) % width, halo, width);
        let east = Halo::new(columns.end % width, halo, width);
        let length = self.words.len();
        let last_cells = (columns.len() - 1) % WORD_CELLS + 1;

        let mut y = (self.rows.start + height - halo % height) % height;
        let mut end_of_row_before = 0;
        for start in (stride..sheet.len()).step_by(stride) {
            let row = layer.row(y);
            y = if y + 1 == height { 0 } else { y + 1 };
            sheet[start - 1] = end_of_row_before | west.read(row) << (WORD_CELLS - halo);

            let words = &row[self.words.clone()];
            let line = &mut sheet[start..][..stride];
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

    /// Writes the layer of number `index`, which was `layer`, and flags the blocks that differ.
    #[inline(always)]
    fn copy_out(&mut self, index: usize, layer: &Grid, sheet: &[u64], stride: usize) {
        let columns = layer.row_words();
        let last = self.words.len() - 1;
        let last_mask = bits::low_mask((self.columns().len() - 1) % WORD_CELLS + 1);
        let new = &mut self.outputs[index][(self.rows.start - self.top) * columns..]
            [..self.rows.len() * columns];
        for (row, line) in new.chunks_exact_mut(columns).zip(sheet.chunks(stride)) {
            let words = &mut row[self.words.clone()];
            words.copy_from_slice(&line[..=last]);
            words[last] = line[last] & last_mask;
        }

        // In a busy block the first row already differs, so this seldom has to look further.
        let old = &layer.words()[self.rows.start * columns..];
        let blocks = new
            .chunks(BLOCK_ROWS * columns)
            .zip(old.chunks(BLOCK_ROWS * columns));
        for ((new, old), changed) in blocks.zip(self.changed.chunks_exact_mut(columns)) {
            for word in self.words.clone() {
                let mut column = (word..new.len()).step_by(columns);
                changed[word] = index > 0 && changed[word] || column.any(|at| new[at] != old[at]);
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
