//! A piece of a board, to be put down elsewhere.

use super::grid::Grid;

/// A rectangle of cells in layers, as a [`Torus`](super::Torus) has them.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Patch {
    /// The live cells.
    pub(crate) cells: Grid,
    pub(crate) dying: Vec<Grid>,
    /// The states of the rule that it came from, which give the countdowns their meaning.
    pub(crate) states: u16,
}

impl Patch {
    /// Turned or mirrored by `change`, such as [`Grid::turned`].
    pub(crate) fn changed(&self, change: impl Fn(&Grid) -> Grid) -> Self {
        Self {
            cells: change(&self.cells),
            dying: self.dying.iter().map(change).collect(),
            states: self.states,
        }
    }
}

impl From<Grid> for Patch {
    fn from(cells: Grid) -> Self {
        Self {
            cells,
            dying: Vec::new(),
            states: 2,
        }
    }
}
