//! A rectangle of cells, one bit each, whose opposite edges meet.

use std::ops::Range;

use super::Region;
use super::bits::{self, WORD_CELLS};

/// A soup's density is rounded to this many binary places.
const DENSITY_PLACES: u32 = 20;

/// At least one cell each way. Every row starts a word, and the bits after its end are zero.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct Grid {
    width: usize,
    height: usize,
    words: Vec<u64>,
}

impl Grid {
    pub(crate) fn new(width: usize, height: usize) -> Self {
        let width = width.max(1);
        let height = height.max(1);
        Self {
            width,
            height,
            words: vec![0; bits::words_for(width) * height],
        }
    }

    /// Each cell is alive with the chance `density`, from 0 to 1.
    pub(crate) fn soup(
        width: usize,
        height: usize,
        density: f64,
        rng: &mut impl rand::Rng,
    ) -> Self {
        let mut grid = Self::new(width, height);
        let fraction = (density * f64::from(1 << DENSITY_PLACES)).round() as u32;
        let is_certain = fraction >> DENSITY_PLACES != 0;
        // ORing a random word takes a bit's probability p to (1 + p) / 2, and ANDing one to p / 2.
        // Doing so for each binary digit of the density, lowest first, samples 64 cells at once.
        for word in &mut grid.words {
            *word = if is_certain { u64::MAX } else { 0 };
            for place in fraction.trailing_zeros()..DENSITY_PLACES {
                match fraction >> place & 1 {
                    1 => *word |= rng.next_u64(),
                    _ => *word &= rng.next_u64(),
                }
            }
        }
        grid.clear_padding();
        grid
    }

    /// Zeroes the bits after each row's end, once whole words have been written.
    pub(super) fn clear_padding(&mut self) {
        let padding = self.width..self.row_words() * WORD_CELLS;
        for y in 0..self.height {
            bits::fill(self.row_mut(y), padding.clone(), false);
        }
    }

    pub(crate) fn width(&self) -> usize {
        self.width
    }

    pub(crate) fn height(&self) -> usize {
        self.height
    }

    pub(crate) fn row_words(&self) -> usize {
        bits::words_for(self.width)
    }

    pub(crate) fn words(&self) -> &[u64] {
        &self.words
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of_val(self.words())
    }

    pub(crate) fn words_mut(&mut self) -> &mut [u64] {
        &mut self.words
    }

    #[inline]
    pub(crate) fn row(&self, y: usize) -> &[u64] {
        &self.words[y * self.row_words()..][..self.row_words()]
    }

    pub(crate) fn row_mut(&mut self, y: usize) -> &mut [u64] {
        let length = self.row_words();
        &mut self.words[y * length..][..length]
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = &[u64]> {
        self.words.chunks_exact(self.row_words())
    }

    pub(crate) fn get(&self, x: usize, y: usize) -> bool {
        self.row(y)[x / WORD_CELLS] >> (x % WORD_CELLS) & 1 == 1
    }

    pub(crate) fn set(&mut self, x: usize, y: usize, is_alive: bool) {
        bits::fill(self.row_mut(y), x..x + 1, is_alive);
    }

    pub(crate) fn population(&self) -> u64 {
        let counts = self.words.iter().map(|word| u64::from(word.count_ones()));
        counts.sum()
    }

    /// The smallest region that holds every live cell and crosses no seam.
    pub(crate) fn bounds(&self) -> Option<Region> {
        self.bounds_by(|occupied, _| bits::extent(occupied))
    }

    /// The smallest region that holds every live cell, across the seams if that makes it smaller.
    pub(crate) fn tightest_bounds(&self) -> Option<Region> {
        self.bounds_by(|occupied, ring| {
            let mut tightest = bits::extent(occupied)?;
            for (before, after) in bits::runs(occupied).zip(bits::runs(occupied).skip(1)) {
                let round_the_seam = after.start..before.end + ring;
                if round_the_seam.len() < tightest.len() {
                    tightest = round_the_seam;
                }
            }
            Some(tightest)
        })
    }

    /// `span` picks a range from the bitset of occupied columns, and then from that of rows.
    fn bounds_by(&self, span: impl Fn(&[u64], usize) -> Option<Range<usize>>) -> Option<Region> {
        let mut columns: Vec<u64> = vec![0; self.row_words()];
        let mut rows: Vec<u64> = vec![0; bits::words_for(self.height)];
        for (y, row) in self.rows().enumerate() {
            if row.iter().any(|&word| word != 0) {
                bits::fill(&mut rows, y..y + 1, true);
                bits::overlay(&mut columns, 0, row, 0..self.width);
            }
        }
        let columns = span(&columns, self.width)?;
        let rows = span(&rows, self.height)?;
        Some(Region::new(
            columns.start as i64,
            rows.start as i64,
            columns.len() as u64,
            rows.len() as u64,
        ))
    }

    /// The columns and the rows of as much of `region` as there is room for. Each range starts
    /// inside the grid, and may go on past the seam.
    fn spans(&self, region: Region) -> [Range<usize>; 2] {
        let span = |start: i64, length: u64, side: usize| {
            let start = start.rem_euclid(side as i64) as usize;
            start..start + length.min(side as u64) as usize
        };
        [
            span(region.x, region.width, self.width),
            span(region.y, region.height, self.height),
        ]
    }

    pub(crate) fn copy(&self, region: Region) -> Self {
        let [columns, rows] = self.spans(region);
        let mut copy = Self::new(columns.len(), rows.len());
        let [before_seam, after_seam] = bits::around(self.width, columns.start, columns.len());
        for (down, y) in rows.enumerate() {
            let source = self.row(y % self.height);
            let row = copy.row_mut(down);
            bits::overlay(row, 0, source, before_seam.clone());
            bits::overlay(row, before_seam.len(), source, after_seam.clone());
        }
        copy
    }

    pub(crate) fn clear(&mut self, region: Region) {
        let [columns, rows] = self.spans(region);
        for y in rows {
            for cells in bits::around(self.width, columns.start, columns.len()) {
                bits::fill(self.row_mut(y % self.height), cells, false);
            }
        }
    }

    /// Adds the live cells of `rows`, which are no wider than this grid, from `x`, `y` on.
    pub(crate) fn overlay<'a>(&mut self, x: i64, y: i64, rows: impl Iterator<Item = &'a [u64]>) {
        let x = x.rem_euclid(self.width as i64) as usize;
        let top = y.rem_euclid(self.height as i64) as usize;
        for (y, source) in (top..).zip(rows) {
            let length = self.width.min(source.len() * WORD_CELLS);
            let [before_seam, _] = bits::around(self.width, x, length);
            let row = self.row_mut(y % self.height);
            bits::overlay(row, x, source, 0..before_seam.len());
            bits::overlay(row, 0, source, before_seam.len()..length);
        }
    }

    /// A quarter turn clockwise.
    pub(crate) fn turned(&self) -> Self {
        let mut turned = Self::new(self.height, self.width);
        for (y, row) in self.rows().enumerate() {
            for x in bits::runs(row).flatten() {
                turned.set(self.height - 1 - y, x, true);
            }
        }
        turned
    }

    /// All four turns, and their mirror images.
    pub(crate) fn orientations(&self) -> impl Iterator<Item = Self> + use<> {
        [self.clone(), self.turned()].into_iter().flat_map(|grid| {
            let flipped = grid.flipped();
            [grid.mirrored(), flipped.mirrored(), flipped, grid]
        })
    }

    /// With left and right exchanged.
    pub(crate) fn mirrored(&self) -> Self {
        let mut mirrored = Self::new(self.width, self.height);
        let padded = self.row_words() * WORD_CELLS;
        for (y, row) in self.rows().enumerate() {
            let reversed: Vec<u64> = row.iter().rev().map(|word| word.reverse_bits()).collect();
            let cells = padded - self.width..padded;
            bits::overlay(mirrored.row_mut(y), 0, &reversed, cells);
        }
        mirrored
    }

    /// With top and bottom exchanged.
    pub(crate) fn flipped(&self) -> Self {
        let rows = self.words.rchunks_exact(self.row_words());
        Self {
            words: rows.flatten().copied().collect(),
            ..*self
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rng::seeded;

    fn cells(grid: &Grid) -> impl Iterator<Item = (usize, usize)> + use<> {
        let width = grid.width;
        let height = grid.height;
        (0..height).flat_map(move |y| (0..width).map(move |x| (x, y)))
    }

    #[test]
    fn a_soup_has_its_density() {
        for (density, expected) in [(0.0, 0), (0.05, 50), (0.37, 370), (0.5, 500), (1.0, 1000)] {
            let population = Grid::soup(1000, 1000, density, &mut seeded(1)).population();
            assert!((population / 1000).abs_diff(expected) <= 2, "{density}");
        }
    }

    #[test]
    fn an_area_across_both_seams_is_copied_cleared_and_put_back() {
        let soup = Grid::soup(131, 9, 0.5, &mut seeded(2));
        let area = Region::new(60, 7, 100, 5);
        let copy = soup.copy(area);
        for (x, y) in cells(&copy) {
            assert_eq!(copy.get(x, y), soup.get((x + 60) % 131, (y + 7) % 9));
        }
        let mut edited = soup.clone();
        edited.clear(area);
        assert_eq!(edited.population(), soup.population() - copy.population());
        edited.overlay(area.x, area.y, copy.rows());
        assert_eq!(edited, soup);
    }

    #[test]
    fn turns_and_mirrors_move_every_cell() {
        let soup = Grid::soup(70, 5, 0.5, &mut seeded(3));
        let turned = soup.turned();
        let mirrored = soup.mirrored();
        let flipped = soup.flipped();
        for (x, y) in cells(&soup) {
            assert_eq!(turned.get(4 - y, x), soup.get(x, y));
            assert_eq!(mirrored.get(69 - x, y), soup.get(x, y));
            assert_eq!(flipped.get(x, 4 - y), soup.get(x, y));
        }
    }

    #[test]
    fn the_tightest_bounds_cross_a_seam() {
        let mut grid = Grid::new(100, 10);
        assert_eq!(grid.tightest_bounds(), None);
        grid.set(1, 4, true);
        grid.set(98, 5, true);
        let columns = |area: Option<Region>| area.map(|area| (area.x, area.width));
        assert_eq!(columns(grid.bounds()), Some((1, 98)));
        assert_eq!(columns(grid.tightest_bounds()), Some((98, 4)));
    }
}
