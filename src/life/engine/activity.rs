//! Change tracking: which parts of the board the next pass can skip.
//!
//! A *block* is one word wide and as high as a pass is long, so no signal crosses it in one pass.
//! If a block and its neighbours came out of a pass unchanged, another pass of the same length
//! and from the same background leaves it unchanged too, and both buffers already hold it. Any other
//! pass skips only what is empty in both buffers.

use std::ops::Range;

use crate::life::Torus;
use crate::life::rules::grid::Grid;

/// The generations in a full pass. Whatever repeats with a period that divides this counts as
/// quiet, which takes in nearly all that a soup leaves behind.
pub(crate) const PASS_GENERATIONS: u64 = 24;

pub(super) const BLOCK_ROWS: usize = PASS_GENERATIONS as usize;

/// With a word for the halos, a row of a tile's sheet is then two cache lines.
const MAX_TILE_WORDS: usize = 15;

/// Active blocks with fewer quiet words than this between them share a tile.
const TILE_GAP_WORDS: usize = 4;

/// A flag for each block: before a pass, that it must be stepped; after it, that it changed.
#[derive(Debug)]
pub(super) struct Activity {
    columns: usize,
    blocks: Vec<bool>,
    before_spreading: Vec<bool>,
    /// Its length, and the background that it began on.
    last_pass: Option<(usize, u8)>,
}

impl Activity {
    /// For a board of `rows` rows of `columns` words.
    pub(super) fn new(columns: usize, rows: usize) -> Self {
        let count = columns * rows.div_ceil(BLOCK_ROWS);
        Self {
            columns,
            blocks: vec![true; count],
            before_spreading: vec![true; count],
            last_pass: None,
        }
    }

    /// Flags the blocks that a pass of `generations` from `torus` to `back` must step, and counts them.
    pub(super) fn begin_pass(&mut self, generations: usize, torus: &Torus, back: &Torus) -> usize {
        let pass = (generations, torus.rule.background(torus.generation));
        if self.last_pass.replace(pass) != Some(pass) {
            self.blocks.fill(false);
            self.flag_occupied(&torus.cells);
            self.flag_occupied(&back.cells);
        }
        self.wake_neighbours();
        let count: u32 = self.blocks.iter().copied().map(u32::from).sum();
        count as usize
    }

    fn flag_occupied(&mut self, cells: &Grid) {
        let rows_of_blocks = cells.words().chunks(BLOCK_ROWS * self.columns);
        for (flags, words) in self.blocks.chunks_mut(self.columns).zip(rows_of_blocks) {
            if !flags.contains(&false) || words.iter().fold(0, |all, word| all | word) == 0 {
                continue;
            }
            for (column, flag) in flags.iter_mut().enumerate() {
                *flag |= words[column..]
                    .iter()
                    .step_by(self.columns)
                    .any(|&word| word != 0);
            }
        }
    }

    fn wake_neighbours(&mut self) {
        self.before_spreading.copy_from_slice(&self.blocks);
        let rows = self.blocks.chunks_mut(self.columns);
        for (row, before) in rows.zip(self.before_spreading.chunks(self.columns)) {
            if any(before) {
                spread(row, before, 1);
            }
        }
        self.before_spreading.copy_from_slice(&self.blocks);
        spread(&mut self.blocks, &self.before_spreading, self.columns);
    }

    pub(super) fn blocks_mut(&mut self) -> &mut [bool] {
        &mut self.blocks
    }
}

/// The words and the rows of blocks of the next tile in a `band` of flags, from the word `from` on.
pub(super) fn next_tile(
    band: &[bool],
    columns: usize,
    from: usize,
) -> Option<(Range<usize>, Range<usize>)> {
    let rows = || band.chunks_exact(columns);
    let active_rows = rows().map(|row| &row[from..]).filter(|row| any(row));
    let firsts = active_rows.filter_map(|row| row.iter().position(|&is_active| is_active));
    let start = from + firsts.min()?;
    let mut end = start + 1;
    for word in start + 1..columns.min(start + MAX_TILE_WORDS) {
        if word - end >= TILE_GAP_WORDS {
            break;
        } else if rows().any(|row| row[word]) {
            end = word + 1;
        }
    }
    let is_active = |row: &[bool]| any(&row[start..end]);
    let block_rows = rows().position(is_active)?..rows().rposition(is_active)? + 1;
    Some((start..end, block_rows))
}

/// Looking at all the flags compiles to vectors, which is quicker than stopping at the first.
fn any(flags: &[bool]) -> bool {
    flags.iter().fold(false, |any, flag| any | flag)
}

/// Dilates `before` by one member along a ring whose members are `step` apart.
fn spread(flags: &mut [bool], before: &[bool], step: usize) {
    let mut join = |one: usize, other: usize, length: usize| {
        for (to, from) in [(one, other), (other, one)] {
            for (flag, neighbour) in flags[to..][..length].iter_mut().zip(&before[from..]) {
                *flag |= neighbour;
            }
        }
    };
    let last = before.len() - step;
    join(0, step, last);
    join(0, last, step);
    // The last member may be so thin that its two neighbours reach each other through it.
    join(0, last.saturating_sub(step), step);
}
