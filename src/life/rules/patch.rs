//! A piece of a board, to be put down elsewhere.

use super::grid::Grid;
use super::{BoardError, Size, States, bits};

/// A rectangle of cells, in the layers that [`States`] describes.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Patch {
    /// The cells that are not empty.
    pub(crate) cells: Grid,
    pub(crate) dying: Vec<Grid>,
    /// The states of the rule that it came from, which give the countdowns their meaning.
    pub(crate) states: States,
}

impl Patch {
    /// Refuses a rectangle that is too large to be held cell by cell.
    pub(crate) fn check_sides(width: u64, height: u64) -> Result<(), BoardError> {
        if width.max(height) > Size::MAX_SIDE as u64 {
            return Err(BoardError::TooLarge(width, height));
        }
        Ok(())
    }

    /// Turned or mirrored by `change`, such as [`Grid::turned`].
    pub(crate) fn changed(&self, change: impl Fn(&Grid) -> Grid) -> Self {
        Self {
            cells: change(&self.cells),
            dying: self.dying.iter().map(change).collect(),
            states: self.states,
        }
    }

    pub(crate) fn layers(&self) -> impl Iterator<Item = &Grid> {
        std::iter::once(&self.cells).chain(&self.dying)
    }

    /// The same cells for a rule with other `states`. A dying cell keeps its state if there are
    /// that many, and is otherwise empty.
    pub(crate) fn with_states(self, states: States) -> Self {
        if states == self.states {
            return self;
        }
        let mut cells = self.cells;
        let layer = |_| Grid::new(cells.width(), cells.height());
        let mut dying: Vec<Grid> = (0..states.countdown_bits()).map(layer).collect();
        for (y, row) in self.dying.iter().flat_map(|layer| layer.rows().enumerate()) {
            for x in bits::runs(row).flatten() {
                let old = (1..).zip(&self.dying);
                let old: u16 = old
                    .map(|(bit, layer)| u16::from(layer.get(x, y)) << bit)
                    .sum();
                let new = states.encode(self.states.decode(old));
                for (bit, layer) in std::iter::once(&mut cells).chain(&mut dying).enumerate() {
                    layer.set(x, y, new >> bit & 1 == 1);
                }
            }
        }
        Self {
            cells,
            dying,
            states,
        }
    }
}

impl From<Grid> for Patch {
    fn from(cells: Grid) -> Self {
        Self {
            cells,
            dying: Vec::new(),
            states: States::TWO,
        }
    }
}
