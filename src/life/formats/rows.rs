//! The cells of a pattern while it is read.

use std::ops::Range;

use super::over_limit;
use crate::life::Size;
use crate::life::rules::bits;
use crate::life::rules::quadtree::Builder;
use crate::text::InputError;

/// Rows of cells, each stored only as far as its last live one. So memory is taken by cells that
/// have been read, never by a size that a file merely claims.
#[derive(Debug, Clone, Default)]
pub(super) struct Rows {
    words: Vec<u64>,
    starts: Vec<usize>,
    /// The runs that reach beyond the largest torus, which are few and far between.
    far: Builder,
}

impl Rows {
    /// Brings `cells` to life in row `y`, which is not above any row filled before.
    #[inline]
    pub(super) fn fill(&mut self, y: usize, cells: Range<usize>) -> Result<(), InputError> {
        if cells.end.max(y + 1) > Size::MAX_SIDE {
            return Ok(self
                .far
                .add_run(y as i64, cells.start as i64..cells.end as i64)?);
        }
        bits::fill(self.row(y, cells.end)?, cells, true);
        Ok(())
    }

    /// Row `y`, grown to hold `width` cells. It lies on the largest torus, and not above any row
    /// filled before.
    #[inline]
    pub(super) fn row(&mut self, y: usize, width: usize) -> Result<&mut [u64], InputError> {
        if y >= self.starts.len() {
            self.starts.resize(y + 1, self.words.len());
        }
        let start = self.starts[y];
        let end = start + bits::words_for(width);
        if end > self.words.len() {
            let room = self.words.try_reserve(end - self.words.len());
            room.map_err(|_| over_limit("there is no memory for so large a pattern"))?;
            self.words.resize(end, 0);
        }
        Ok(&mut self.words[start..])
    }

    pub(super) fn far(&self) -> &Builder {
        &self.far
    }

    /// The rows, without the far runs.
    pub(super) fn near(&self) -> impl Iterator<Item = &[u64]> {
        let ends = self
            .starts
            .iter()
            .copied()
            .skip(1)
            .chain([self.words.len()]);
        let spans = self.starts.iter().zip(ends);
        spans.map(|(&start, end)| &self.words[start..end])
    }
}
