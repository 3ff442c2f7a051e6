//! Bitsets for rows of cells: cell `x` is bit `x % 64` of word `x / 64`.

use std::ops::Range;

pub(crate) const WORD_CELLS: usize = u64::BITS as usize;

pub(crate) fn words_for(cells: usize) -> usize {
    cells.div_ceil(WORD_CELLS)
}

/// A word with its first `cells` bits set, for 1 to 64 cells.
pub(crate) fn low_mask(cells: usize) -> u64 {
    u64::MAX >> (WORD_CELLS - cells)
}

/// The numbers of the bits that are set, from the lowest.
pub(crate) fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        bit
    })
}

/// The 64 cells from `x` on. Those past the row's end are empty.
#[inline]
pub(crate) fn word_at(row: &[u64], x: usize) -> u64 {
    let word = |index: usize| u128::from(row.get(index).copied().unwrap_or(0));
    let pair = word(x / WORD_CELLS) | word(x / WORD_CELLS + 1) << WORD_CELLS;
    (pair >> (x % WORD_CELLS)) as u64
}

/// The words that hold `cells`, each with the mask of its share of them.
fn masks(cells: Range<usize>) -> impl Iterator<Item = (usize, u64)> {
    let end = if cells.is_empty() { 0 } else { cells.end };
    (cells.start / WORD_CELLS..words_for(end)).map(move |index| {
        let first = index * WORD_CELLS;
        let from_start = u64::MAX << cells.start.saturating_sub(first);
        (index, from_start & low_mask(WORD_CELLS.min(end - first)))
    })
}

#[inline]
pub(crate) fn fill(row: &mut [u64], cells: Range<usize>, is_alive: bool) {
    for (index, mask) in masks(cells) {
        row[index] = row[index] & !mask | if is_alive { mask } else { 0 };
    }
}

/// ORs the bits `cells` of `source` into `row`, starting at `x`.
pub(crate) fn overlay(row: &mut [u64], x: usize, source: &[u64], cells: Range<usize>) {
    for (index, mask) in masks(x..x + cells.len()) {
        let first = x.max(index * WORD_CELLS);
        row[index] |= word_at(source, cells.start + first - x) << (first % WORD_CELLS) & mask;
    }
}

/// The first cell from `x` on that is alive, or empty, as asked.
#[inline]
fn find(row: &[u64], x: usize, is_alive: bool) -> Option<usize> {
    let flip = if is_alive { 0 } else { u64::MAX };
    let mut index = x / WORD_CELLS;
    let mut wanted = (row.get(index)? ^ flip) & u64::MAX << (x % WORD_CELLS);
    while wanted == 0 {
        index += 1;
        wanted = row.get(index)? ^ flip;
    }
    Some(index * WORD_CELLS + wanted.trailing_zeros() as usize)
}

/// The unbroken runs of live cells, from left to right.
pub(crate) fn runs(row: &[u64]) -> impl Iterator<Item = Range<usize>> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let start = find(row, end, true)?;
        end = find(row, start, false).unwrap_or(row.len() * WORD_CELLS);
        Some(start..end)
    })
}

/// From the first live cell to the last.
pub(crate) fn extent(row: &[u64]) -> Option<Range<usize>> {
    let last = row.iter().rposition(|&word| word != 0)?;
    let end = (last + 1) * WORD_CELLS - row[last].leading_zeros() as usize;
    Some(find(row, 0, true)?..end)
}

/// Splits `length` cells from `start` on a ring into the part before the seam and the part after.
pub(crate) fn around(ring: usize, start: usize, length: usize) -> [Range<usize>; 2] {
    let before_seam = length.min(ring - start);
    [start..start + before_seam, 0..length - before_seam]
}

/// How many of `cells` are alive.
#[inline]
pub(crate) fn count(row: &[u64], cells: Range<usize>) -> u32 {
    let counts = masks(cells).map(|(index, mask)| (row[index] & mask).count_ones());
    counts.sum()
}
