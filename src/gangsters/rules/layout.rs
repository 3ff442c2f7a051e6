//! Pieces on a grid, before anyone has checked that a game can be played with them.

use std::ops::RangeInclusive;

use super::{Cell, Piece, Side};

/// How many columns, and how many rows, a board may have.
pub(crate) const SIDES: RangeInclusive<usize> = 3..=LONGEST_SIDE;
const LONGEST_SIDE: usize = 12;

/// Why pieces on a grid are not a board.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BoardError {
    /// This many columns are too few or too many.
    #[error("a board has 3 to 12 columns, not {0}")]
    Columns(usize),
    /// This many rows are too few or too many.
    #[error("a board has 3 to 12 rows, not {0}")]
    Rows(usize),
    /// The box is missing.
    #[error("the board has no box; it needs exactly one")]
    NoBox,
    /// Another box stands on this cell.
    #[error("a second box stands on {0}; a board has exactly one")]
    SecondBox(Cell),
    /// The box stands on this parking cell.
    #[error("the box on {0} is on a parking row; it must start between them")]
    BoxParked(Cell),
    /// A post stands on this parking cell.
    #[error("the post on {0} is on a parking row; posts stand only between them")]
    PostParked(Cell),
    /// A side does not have as many cars as the board has columns.
    #[error("{side} needs {expected} cars, one for each column, and has {found}")]
    Cars {
        /// Whose cars.
        side: Side,
        /// How many there are.
        found: usize,
        /// How many there should be.
        expected: usize,
    },
}

impl BoardError {
    /// The cell to blame, if one is.
    pub(crate) fn cell(self) -> Option<Cell> {
        match self {
            Self::SecondBox(cell) | Self::BoxParked(cell) | Self::PostParked(cell) => Some(cell),
            _ => None,
        }
    }
}

/// A grid of a legal size with anything on it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Layout {
    width: usize,
    height: usize,
    rows: [[Option<Piece>; LONGEST_SIDE]; LONGEST_SIDE],
}

impl Layout {
    pub(crate) fn empty(width: usize, height: usize) -> Result<Self, BoardError> {
        if !SIDES.contains(&width) {
            return Err(BoardError::Columns(width));
        }
        if !SIDES.contains(&height) {
            return Err(BoardError::Rows(height));
        }
        Ok(Self {
            width,
            height,
            rows: Default::default(),
        })
    }

    pub(crate) fn width(&self) -> usize {
        self.width
    }

    pub(crate) fn height(&self) -> usize {
        self.height
    }

    pub(crate) fn contains(&self, cell: Cell) -> bool {
        cell.column() < self.width && cell.row() < self.height
    }

    /// Every cell, row by row from the bottom.
    pub(crate) fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let width = self.width;
        (0..self.height).flat_map(move |row| (0..width).map(move |column| Cell::at(column, row)))
    }

    pub(crate) fn cells_of(&self, piece: Piece) -> impl Iterator<Item = Cell> {
        self.cells()
            .filter(move |&cell| self.piece(cell) == Some(piece))
    }

    pub(crate) fn piece(&self, cell: Cell) -> Option<Piece> {
        self.rows[cell.row()][cell.column()]
    }

    pub(crate) fn put(&mut self, cell: Cell, piece: Option<Piece>) {
        self.rows[cell.row()][cell.column()] = piece;
    }

    pub(crate) fn parking_row(&self, side: Side) -> usize {
        match side {
            Side::Red => 0,
            Side::Green => self.height - 1,
        }
    }

    /// Whose parking row `cell` is on.
    pub(crate) fn owner(&self, cell: Cell) -> Option<Side> {
        Side::BOTH
            .into_iter()
            .find(|&side| self.parking_row(side) == cell.row())
    }

    /// Puts a car on every empty parking cell.
    pub(crate) fn park_cars(&mut self) {
        for cell in self.cells() {
            let car = self.owner(cell).map(Piece::Car);
            self.put(cell, self.piece(cell).or(car));
        }
    }

    /// Checks the rules of a board, and finds the box.
    pub(super) fn check(&self) -> Result<Cell, BoardError> {
        let is_parking = |cell: &Cell| self.owner(*cell).is_some();
        if let Some(post) = self.cells_of(Piece::Post).find(is_parking) {
            return Err(BoardError::PostParked(post));
        }
        let mut boxes = self.cells_of(Piece::Box);
        let box_cell = boxes.next().ok_or(BoardError::NoBox)?;
        if let Some(second) = boxes.next() {
            return Err(BoardError::SecondBox(second));
        }
        if is_parking(&box_cell) {
            return Err(BoardError::BoxParked(box_cell));
        }
        for side in Side::BOTH {
            let found = self.cells_of(Piece::Car(side)).count();
            if found != self.width {
                return Err(BoardError::Cars {
                    side,
                    found,
                    expected: self.width,
                });
            }
        }
        Ok(box_cell)
    }
}
