//! Making a board without text.

use super::{BoardError, BoardLayout, Cell, Piece, Position, Side};

/// Pieces on a grid, which [`Self::build`] checks and makes a [`Position`] of.
///
/// ```
/// use trojka::gangsters::{BoardBuilder, Cell, Piece, Position, Side};
///
/// let mut board = BoardBuilder::new(5, 4)?;
/// for (column, row, piece) in [(0, 1, Piece::Post), (3, 2, Piece::Post), (2, 1, Piece::Box)] {
///     *board.cell_mut(Cell::new(column, row).unwrap()).unwrap() = Some(piece);
/// }
/// assert_eq!(board.build(Side::Red)?, Position::classic());
/// # Ok::<(), trojka::gangsters::BoardError>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct BoardBuilder(BoardLayout);

impl BoardBuilder {
    /// A board with every car on its parking row, and nothing else.
    ///
    /// # Errors
    /// If a side is shorter than 3 or longer than 12.
    pub fn new(width: usize, height: usize) -> Result<Self, BoardError> {
        BoardLayout::with_cars(width, height).map(Self)
    }

    /// What stands on `cell`, to be changed. `None` if the cell is not on this board.
    pub fn cell_mut(&mut self, cell: Cell) -> Option<&mut Option<Piece>> {
        self.0.cell_mut(cell)
    }

    /// The position in which `mover` is to move.
    ///
    /// # Errors
    /// If the pieces break a rule of a board.
    pub fn build(&self, mover: Side) -> Result<Position, BoardError> {
        Position::new(self.0, mover)
    }
}

impl From<Position> for BoardBuilder {
    fn from(position: Position) -> Self {
        Self(*position.layout())
    }
}
