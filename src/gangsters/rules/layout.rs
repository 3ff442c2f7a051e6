//! Pieces on a grid, before anyone has checked that a game can be played with them.

use std::ops::RangeInclusive;

use super::{Cell, Piece, Side};

/// How many columns, and how many rows, a board may have.
pub(crate) const SIDES: RangeInclusive<usize> = 3..=MAX_SIDE;
const MAX_SIDE: usize = 12;

/// Why pieces on a grid are not a board.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum BoardError {
    /// This many columns are too few or too many.
    Columns(usize),
    /// This many rows are too few or too many.
    Rows(usize),
    /// The box is missing.
    NoBox,
    /// Another box stands on this cell.
    SecondBox(Cell),
    /// The box stands on this parking cell.
    BoxParked(Cell),
    /// A post stands on this parking cell.
    PostParked(Cell),
    /// A side does not have as many cars as the board has columns.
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
    /// The cell that the error is about, if there is one.
    pub(crate) fn cell(self) -> Option<Cell> {
        match self {
            Self::SecondBox(cell) | Self::BoxParked(cell) | Self::PostParked(cell) => Some(cell),
            _ => None,
        }
    }
}

/// A grid of a legal size with anything on it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct BoardLayout {
    width: usize,
    height: usize,
    rows: [[Option<Piece>; MAX_SIDE]; MAX_SIDE],
}

impl BoardLayout {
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

    /// A grid with every car on its parking row.
    pub(crate) fn with_cars(width: usize, height: usize) -> Result<Self, BoardError> {
        let mut layout = Self::empty(width, height)?;
        layout.park_cars();
        Ok(layout)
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

    pub(super) fn cell_mut(&mut self, cell: Cell) -> Option<&mut Option<Piece>> {
        (self.contains(cell)).then(|| &mut self.rows[cell.row()][cell.column()])
    }

    /// Whose parking row `cell` is on.
    pub(crate) fn owner(&self, cell: Cell) -> Option<Side> {
        match cell.row() {
            0 => Some(Side::Red),
            row => (row == self.height - 1).then_some(Side::Green),
        }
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
