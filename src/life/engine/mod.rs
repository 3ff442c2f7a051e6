//! Steps a torus quickly.
//!
//! The board is read once and written once for a whole *pass* of many generations. A pass cuts it
//! into bands of rows, which threads share, and a band into tiles that fit the processor's nearest
//! caches. Each tile is copied out with a margin of its surroundings ([`tile`]), stepped there by
//! the widest vectors that the machine has ([`kernel`]), and copied to a second board. Parts whose
//! surroundings came out of the last pass unchanged are left alone ([`activity`]).
//!
//! A board that is one word wide has no use for any of that, and is stepped as it lies.

mod activity;
mod kernel;
#[cfg(test)]
mod tests;
mod tile;

use std::cell::RefCell;
use std::sync::Arc;

use rayon::ThreadPool;
use rayon::prelude::*;

use super::grid::Grid;
use super::{Size, Torus, bits};
use activity::{Activity, BLOCK_ROWS};
pub(super) use kernel::Kernel;
use tile::{Tile, Workbench};

/// The generations in a full pass. Whatever repeats with a period that divides this counts as
/// quiet, which takes in nearly all that a soup leaves behind, and the flashing of B0 rules.
pub(super) const PASS_GENERATIONS: u64 = 24;

const BAND_ROWS: usize = 6 * BLOCK_ROWS;

/// With less work in a pass than this many words stepped once, waking threads costs more than it saves.
const THREADED_WORDS: usize = 1 << 19;

thread_local! {
    static WORKBENCH: RefCell<Workbench> = RefCell::default();
}

/// As many threads as `wanted`, or else as there are processors, if a board of `size` can use them.
pub(super) fn threads(size: Size, wanted: Option<usize>) -> Option<Arc<ThreadPool>> {
    let processors = || std::thread::available_parallelism().map_or(1, usize::from);
    let full_pass = bits::words_for(size.width()) * size.height() * PASS_GENERATIONS as usize;
    let bands = size.height().div_ceil(BAND_ROWS);
    let count = wanted.unwrap_or_else(processors).min(bands);
    if count < 2 || full_pass < THREADED_WORDS {
        return None;
    }
    // Where threads cannot be had, one gives the same boards.
    let pool = rayon::ThreadPoolBuilder::new().num_threads(count).build();
    pool.ok().map(Arc::new)
}

/// A torus, with what makes its next steps fast.
#[derive(Debug)]
pub(super) struct Engine {
    torus: Torus,
    /// The board before the last pass, and the place for the one after the next.
    spare: Grid,
    activity: Activity,
    kernel: Kernel,
    threads: Option<Arc<ThreadPool>>,
}

impl Engine {
    /// An engine on one thread, with the machine's fastest kernel.
    pub(super) fn new(torus: Torus) -> Self {
        let cells = &torus.cells;
        Self {
            spare: Grid::new(cells.width(), cells.height()),
            activity: Activity::new(cells.row_words(), cells.height()),
            kernel: Kernel::fastest(),
            threads: None,
            torus,
        }
    }

    pub(super) fn with_kernel(self, kernel: Kernel) -> Self {
        Self { kernel, ..self }
    }

    pub(super) fn with_threads(self, threads: Option<Arc<ThreadPool>>) -> Self {
        Self { threads, ..self }
    }

    pub(super) fn torus(&self) -> &Torus {
        &self.torus
    }

    pub(super) fn into_torus(self) -> Torus {
        self.torus
    }

    /// Makes `generations` steps. Multiples of [`PASS_GENERATIONS`] are the cheapest.
    pub(super) fn advance(&mut self, generations: u64) {
        let mut left = generations;
        while left > 0 {
            left -= if self.spare.row_words() == 1 {
                kernel::step_narrow(self.torus.rule, &self.torus.cells, &mut self.spare);
                1
            } else {
                let length = left.min(PASS_GENERATIONS);
                self.pass(length as usize);
                length
            };
            std::mem::swap(&mut self.torus.cells, &mut self.spare);
        }
        self.torus.generation = self.torus.generation.saturating_add(generations);
    }

    /// Leaves the board `generations` later in `spare`.
    fn pass(&mut self, generations: usize) {
        let (Torus { cells, rule, .. }, kernel) = (&self.torus, self.kernel);
        let columns = cells.row_words();
        let step_band = |(band, (output, blocks)): (usize, (&mut [u64], &mut [bool]))| {
            let mut next_word = 0;
            while let Some((words, block_rows)) = activity::next_tile(blocks, columns, next_word) {
                next_word = words.end;
                let (top, first) = (band * BAND_ROWS, block_rows.start * BLOCK_ROWS);
                let tile = Tile {
                    cells,
                    rule: *rule,
                    generations,
                    rows: top + first..cells.height().min(top + block_rows.end * BLOCK_ROWS),
                    words,
                    output: &mut output[first * columns..],
                    changed: &mut blocks[block_rows.start * columns..],
                };
                WORKBENCH.with_borrow_mut(|workbench| kernel.advance(tile, workbench));
            }
        };

        let work = self.activity.begin_pass(generations) * BLOCK_ROWS * generations;
        let (output, blocks) = (self.spare.words_mut(), self.activity.blocks_mut());
        let (band_words, band_blocks) = (BAND_ROWS * columns, BAND_ROWS / BLOCK_ROWS * columns);
        if let Some(threads) = self.threads.as_ref().filter(|_| work >= THREADED_WORDS) {
            let bands = output.par_chunks_mut(band_words);
            let bands = bands.zip(blocks.par_chunks_mut(band_blocks));
            threads.install(|| bands.enumerate().with_max_len(1).for_each(step_band));
        } else {
            let bands = output.chunks_mut(band_words);
            let bands = bands.zip(blocks.chunks_mut(band_blocks));
            bands.enumerate().for_each(step_band);
        }
    }
}
