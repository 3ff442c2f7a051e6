//! Steps a torus, by temporal blocking with overlapped tiles.
//!
//! The board is read and written once for a *pass* of many generations. A pass cuts it into bands
//! of rows, which threads share, and a band into cache-sized tiles. Each tile is copied out with a
//! halo, stepped by the kernel, and copied to the back buffer. Quiet blocks are skipped.
//!
//! A board that is one word wide is stepped directly.

use std::cell::RefCell;
use std::sync::Arc;

use rayon::ThreadPool;
use rayon::prelude::*;

use super::activity::{self, Activity, BLOCK_ROWS, PASS_GENERATIONS};
use super::kernel::{self, Kernel, Logic};
use super::tile::{Scratch, Tile};
use crate::life::rules::{Size, Torus, bits};

/// A taller band spends less on halos; a lower one fits a faster cache.
pub(super) const BAND_ROWS: usize = 10 * BLOCK_ROWS;

/// The least work in a pass, in word-generations, that is worth waking threads for.
const THREADED_WORDS: usize = 1 << 19;

/// The word-generations in one thread's time slice: about a millisecond.
const SLICE_WORDS: usize = 1 << 21;
/// A board one word wide is stepped without vectors, so its words count this many times.
const NARROW_COST: usize = 16;

thread_local! {
    static SCRATCH: RefCell<Scratch> = RefCell::default();
}

pub(crate) fn processors() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// Up to `wanted` threads, if a board of `size` can use more than one.
fn threads(size: Size, wanted: usize) -> Option<Arc<ThreadPool>> {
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

/// A torus, double-buffered.
#[derive(Debug)]
pub(crate) struct TorusStepper {
    front: Arc<Torus>,
    logic: Logic,
    /// The board before the last pass; the next pass writes here.
    back: Arc<Torus>,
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

impl TorusStepper {
    /// On one thread, with the machine's fastest kernel.
    pub(crate) fn new(torus: impl Into<Arc<Torus>>) -> Self {
        let torus: Arc<Torus> = torus.into();
        let cells = &torus.cells;
        Self {
            back: Arc::new(Torus::new(torus.size(), torus.rule)),
            logic: Logic::of(torus.rule),
            activity: Activity::new(cells.row_words(), cells.height()),
            unfinished: None,
            kernel: Kernel::fastest(),
            threads: None,
            front: torus,
        }
    }

    pub(crate) fn set_kernel(&mut self, kernel: Kernel) {
        self.kernel = kernel;
    }

    /// Lets it use up to `wanted` threads, if the board is large enough for more than one.
    pub(crate) fn set_threads(&mut self, wanted: usize) {
        self.threads = self
            .threads
            .take()
            .or_else(|| threads(self.back.size(), wanted));
    }

    /// Goes on from `torus`, with the same kernel and threads.
    pub(super) fn load(&mut self, torus: Arc<Torus>) {
        let threads = self.threads.take();
        // Free the old buffers before allocating, to keep the peak at two boards.
        self.front = Arc::clone(&torus);
        self.back = Arc::clone(&torus);
        *self = Self {
            kernel: self.kernel,
            threads,
            ..Self::new(torus)
        };
    }

    pub(crate) fn torus(&self) -> &Arc<Torus> {
        &self.front
    }

    /// Makes `generations` steps. Multiples of [`PASS_GENERATIONS`] are the cheapest.
    pub(crate) fn advance(&mut self, generations: u64) {
        let mut left = generations;
        while left > 0 {
            left -= self.work(left, usize::MAX);
        }
    }

    /// Works for one time slice towards `generations` steps, and returns the steps completed.
    /// On a very large board that may be none; the next call resumes the pass.
    pub(crate) fn advance_slice(&mut self, generations: u64) -> u64 {
        let threads = self
            .threads
            .as_ref()
            .map_or(1, |pool| pool.current_num_threads());
        self.work(generations, SLICE_WORDS * threads)
    }

    /// Counts steps that are known to bring the board back to where it is.
    pub(crate) fn skip(&mut self, generations: u64) {
        if generations > 0 {
            let torus = Arc::make_mut(&mut self.front);
            torus.generation = torus.generation.saturating_add(generations);
        }
    }

    /// Stops at the end of a pass, or after about `budget` word-generations.
    pub(super) fn work(&mut self, generations: u64, budget: usize) -> u64 {
        let columns = self.back.cells.row_words();
        let rows = self.back.cells.height();
        let budget = budget / self.logic.cost();
        if columns == 1 {
            let steps = generations.min((budget / (NARROW_COST * rows)).max(1) as u64);
            kernel::advance_narrow(&self.logic, Arc::make_mut(&mut self.front), steps);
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
                .begin_pass(generations, &self.front, &self.back);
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
        let generation = self.front.generation.saturating_add(generations as u64);
        Arc::make_mut(&mut self.back).generation = generation;
        std::mem::swap(&mut self.front, &mut self.back);
        generations as u64
    }

    /// Steps the next `count` bands into the back buffer.
    fn step_bands(&mut self, pass: Pass, count: usize) {
        let torus: &Torus = &self.front;
        let columns = torus.cells.row_words();
        let height = torus.cells.height();
        let kernel = self.kernel;
        let logic = &self.logic;
        let step_band = |(band, blocks, mut outputs): (usize, &mut [bool], Vec<&mut [u64]>)| {
            let top = band * BAND_ROWS;
            let mut next_word = 0;
            while let Some((words, block_rows)) = activity::next_tile(blocks, columns, next_word) {
                next_word = words.end;
                let row = |block_row: usize| height.min(top + block_row * BLOCK_ROWS);
                let tile = Tile {
                    torus,
                    logic,
                    generations: pass.generations,
                    rows: row(block_rows.start)..row(block_rows.end),
                    words,
                    outputs: &mut outputs,
                    top,
                    changed: &mut blocks[block_rows.start * columns..],
                };
                SCRATCH.with_borrow_mut(|scratch| kernel.run((tile, scratch)));
            }
        };

        let band_words = BAND_ROWS * columns;
        let band_blocks = BAND_ROWS / BLOCK_ROWS * columns;
        let mut layers: Vec<_> = (Arc::make_mut(&mut self.back).layers_mut())
            .map(|layer| {
                layer
                    .words_mut()
                    .chunks_mut(band_words)
                    .skip(pass.next_band)
            })
            .collect();
        let bands = self
            .activity
            .blocks_mut()
            .chunks_mut(band_blocks)
            .enumerate();
        let bands = bands
            .skip(pass.next_band)
            .take(count)
            .map(|(band, blocks)| {
                (
                    band,
                    blocks,
                    layers.iter_mut().filter_map(Iterator::next).collect(),
                )
            });
        match &self.threads {
            Some(threads) if pass.is_worth_threads => {
                threads.install(|| bands.par_bridge().for_each(step_band));
            }
            _ => bands.for_each(step_band),
        }
    }
}

impl Torus {
    /// Makes `generations` steps on this thread. One long call is much faster than many short ones.
    pub fn advance(&mut self, generations: u64) {
        let stand_in = Self::new(Size::nearest(0, 0), self.rule);
        let mut stepper = TorusStepper::new(std::mem::replace(self, stand_in));
        stepper.advance(generations);
        *self = Arc::unwrap_or_clone(stepper.front);
    }
}
