//! The cells of a pattern while it is read.

use std::ops::Range;

use super::over_limit;
use crate::life::Size;
use crate::life::rules::bits;
use crate::text::InputError;

/// Rows of cells, each stored only as far as its last live one. So memory is taken by cells that
/// have been read, never by a size that a file merely claims.
#[derive(Debug, Clone, Default)]
pub(super) struct Rows {
    words: Vec<u64>,
    starts: Vec<usize>,
    width: usize,
    height: usize,
}

impl Rows {
    pub(super) fn width(&self) -> usize {
        self.width
    }

    pub(super) fn height(&self) -> usize {
        self.height
    }

    /// Brings `cells` to life in row `y`, which is not above any row filled before.
    #[inline]
    pub(super) fn fill(&mut self, y: usize, cells: Range<usize>) -> Result<(), InputError> {
        check_sides((cells.end, y + 1))?;
        (self.width, self.height) = (self.width.max(cells.end), self.height.max(y + 1));
        if y >= self.starts.len() {
            self.starts.resize(y + 1, self.words.len());
        }
        let start = self.starts[y];
        let end = start + bits::words_for(cells.end);
        if end > self.words.len() {
            let room = self.words.try_reserve(end - self.words.len());
            room.map_err(|_| over_limit("there is no memory for so large a pattern"))?;
            self.words.resize(end, 0);
        }
        bits::fill(&mut self.words[start..], cells, true);
        Ok(())
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &[u64]> {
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

#[inline]
pub(super) fn check_sides((width, height): (usize, usize)) -> Result<(), InputError> {
    if width.max(height) > Size::MAX_SIDE {
        return Err(too_large(width > Size::MAX_SIDE));
    }
    Ok(())
}

#[cold]
pub(super) fn too_large(is_too_wide: bool) -> InputError {
    let way = if is_too_wide { "wider" } else { "taller" };
    let limit = Size::MAX_SIDE;
    over_limit(format!(
        "the pattern is {way} than the limit of {limit} cells"
    ))
}
