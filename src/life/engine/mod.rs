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

/// A taller band spends less on margins, and a lower one fits a nearer cache.
const BAND_ROWS: usize = 10 * BLOCK_ROWS;

/// With less work in a pass than this many words stepped once, waking threads costs more than it saves.
const THREADED_WORDS: usize = 1 << 19;

/// The words that one thread steps once in a [slice](Engine::advance_a_slice): about a millisecond.
const SLICE_WORDS: usize = 1 << 21;
/// A board one word wide is stepped without vectors, so its words count this many times.
const NARROW_COST: usize = 16;

thread_local! {
    static WORKBENCH: RefCell<Workbench> = RefCell::default();
}

pub(super) fn processors() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// Up to `wanted` threads, if a board of `size` can use more than one.
pub(super) fn threads(size: Size, wanted: usize) -> Option<Arc<ThreadPool>> {
    let full_pass = bits::words_for(size.width()) * size.height() * PASS_GENERATIONS as usize;
    let bands = size.height().div_ceil(BAND_ROWS);
    let count = wanted.min(bands);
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
    unfinished: Option<Pass>,
    kernel: Kernel,
    threads: Option<Arc<ThreadPool>>,
}

/// A pass under way. Until it ends the torus stays as it was, so it may be given up at any time.
#[derive(Debug, Clone, Copy)]
struct Pass {
    generations: usize,
    next_band: usize,
    is_worth_threads: bool,
}

impl Engine {
    /// An engine on one thread, with the machine's fastest kernel.
    pub(super) fn new(torus: Torus) -> Self {
        let cells = &torus.cells;
        Self {
            spare: Grid::new(cells.width(), cells.height()),
            activity: Activity::new(cells.row_words(), cells.height()),
            unfinished: None,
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
            left -= self.work(left, usize::MAX);
        }
    }

    /// Works for a moment towards `generations` steps, at least 1, and says how many it has completed.
    /// On a very large board that is often none, and the next call goes on where this one stopped.
    pub(super) fn advance_a_slice(&mut self, generations: u64) -> u64 {
        let threads = self
            .threads
            .as_ref()
            .map_or(1, |pool| pool.current_num_threads());
        self.work(generations, SLICE_WORDS * threads)
    }

    /// Counts steps that are known to bring the board back to where it is.
    pub(super) fn leap(&mut self, generations: u64) {
        self.torus.generation = self.torus.generation.saturating_add(generations);
    }

    /// Goes no further than the end of a pass, nor much beyond stepping `budget` words once.
    fn work(&mut self, generations: u64, budget: usize) -> u64 {
        let (columns, rows) = (self.spare.row_words(), self.spare.height());
        if columns == 1 {
            let steps = generations.min((budget / (NARROW_COST * rows)).max(1) as u64);
            for _ in 0..steps {
                kernel::step_narrow(self.torus.rule, &self.torus.cells, &mut self.spare);
                self.turn_over(1);
            }
            return steps;
        }
        let generations = generations.min(PASS_GENERATIONS) as usize;
        let resumed = self
            .unfinished
            .take()
            .filter(|pass| pass.generations == generations);
        let pass = resumed.unwrap_or_else(|| {
            let blocks = self
                .activity
                .begin_pass(generations, &self.torus, &self.spare);
            Pass {
                generations,
                next_band: 0,
                is_worth_threads: blocks * BLOCK_ROWS * generations >= THREADED_WORDS,
            }
        });
        let bands = (budget / (columns * BAND_ROWS * generations)).max(1);
        self.step_bands(pass, bands);
        let next_band = pass.next_band + bands;
        if next_band < rows.div_ceil(BAND_ROWS) {
            self.unfinished = Some(Pass { next_band, ..pass });
            return 0;
        }
        self.turn_over(generations as u64);
        generations as u64
    }

    /// Makes the spare board, which is now `generations` ahead, the torus's own.
    fn turn_over(&mut self, generations: u64) {
        std::mem::swap(&mut self.torus.cells, &mut self.spare);
        self.leap(generations);
    }

    /// Takes the next `count` bands through `pass`, from the torus to the spare board.
    fn step_bands(&mut self, pass: Pass, count: usize) {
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
                    generations: pass.generations,
                    rows: top + first..cells.height().min(top + block_rows.end * BLOCK_ROWS),
                    words,
                    output: &mut output[first * columns..],
                    changed: &mut blocks[block_rows.start * columns..],
                };
                WORKBENCH.with_borrow_mut(|workbench| kernel.advance(tile, workbench));
            }
        };

        let (band_words, band_blocks) = (BAND_ROWS * columns, BAND_ROWS / BLOCK_ROWS * columns);
        let outputs = self.spare.words_mut().chunks_mut(band_words);
        let bands = outputs.zip(self.activity.blocks_mut().chunks_mut(band_blocks));
        let bands = bands.enumerate().skip(pass.next_band).take(count);
        match &self.threads {
            Some(threads) if pass.is_worth_threads => {
                threads.install(|| bands.par_bridge().for_each(step_band));
            }
            _ => bands.for_each(step_band),
        }
    }
}
