//! The basic types: sides, pieces, cells, slides, turns and endings.

use std::ops::Not;

use super::SIDES;
use crate::versus;

/// One of the two gangsters.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Side {
    /// Parks in the bottom row, and begins.
    Red,
    /// Parks in the top row.
    Green,
}

impl versus::Side for Side {
    const BOTH: [Self; 2] = Self::BOTH;
}

impl Side {
    /// Both sides, red first.
    pub const BOTH: [Self; 2] = [Self::Red, Self::Green];
}

impl Not for Side {
    type Output = Self;

    /// The opponent.
    fn not(self) -> Self {
        match self {
            Self::Red => Self::Green,
            Self::Green => Self::Red,
        }
    }
}

/// What can stand on a cell.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Piece {
    /// A gangster's car.
    Car(Side),
    /// The box of diamonds, which both sides slide.
    Box,
    /// An obstacle that never moves.
    Post,
}

/// A place on a board, written as a column's letter and a row's number.
///
/// ```
/// use trojka::gangsters::Cell;
///
/// assert_eq!(Cell::new(2, 1).unwrap().to_string(), "c2");
/// assert_eq!(Cell::new(12, 0), None);
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    column: u8,
    row: u8,
}

impl Cell {
    /// Counts from 0 at the bottom left. `None` beyond the largest board.
    pub fn new(column: usize, row: usize) -> Option<Self> {
        (column.max(row) < *SIDES.end()).then(|| Self::at(column, row))
    }

    /// For coordinates that are known to lie on a board.
    pub(crate) const fn at(column: usize, row: usize) -> Self {
        Self {
            column: column as u8,
            row: row as u8,
        }
    }

    /// Counted from 0 at the left.
    pub fn column(self) -> usize {
        self.column.into()
    }

    /// Counted from 0 at the bottom.
    pub fn row(self) -> usize {
        self.row.into()
    }

    pub(crate) fn step(self, direction: Direction) -> Option<Self> {
        let (right, up) = direction.offset();
        Self::new(
            self.column().checked_add_signed(right)?,
            self.row().checked_add_signed(up)?,
        )
    }

    /// The direction in which `other` lies, if the two share a row, a column or a diagonal.
    fn direction_to(self, other: Self) -> Option<Direction> {
        let right = isize::from(other.column) - isize::from(self.column);
        let up = isize::from(other.row) - isize::from(self.row);
        let is_in_line = right == 0 || up == 0 || right.abs() == up.abs();
        Direction::ALL
            .into_iter()
            .find(|direction| is_in_line && direction.offset() == (right.signum(), up.signum()))
    }
}

/// A point of the compass. North is up, towards green's parking row.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Direction {
    /// Up.
    North,
    /// Up and right.
    NorthEast,
    /// Right.
    East,
    /// Down and right.
    SouthEast,
    /// Down.
    South,
    /// Down and left.
    SouthWest,
    /// Left.
    West,
    /// Up and left.
    NorthWest,
}

impl Direction {
    /// Clockwise from north.
    pub const ALL: [Self; 8] = [
        Self::North,
        Self::NorthEast,
        Self::East,
        Self::SouthEast,
        Self::South,
        Self::SouthWest,
        Self::West,
        Self::NorthWest,
    ];

    /// One step, in columns to the right and rows up.
    const fn offset(self) -> (isize, isize) {
        const RIGHT: [isize; 8] = [0, 1, 1, 1, 0, -1, -1, -1];
        const UP: [isize; 8] = [1, 1, 0, -1, -1, -1, 0, 1];
        (RIGHT[self as usize], UP[self as usize])
    }
}

/// Half a turn: one piece going as far as it can. It is written `c2-b2`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Slide {
    /// Where the piece stood.
    pub from: Cell,
    /// Where it comes to rest.
    pub to: Cell,
}

impl Slide {
    pub(crate) fn direction(self) -> Option<Direction> {
        self.from.direction_to(self.to)
    }

    /// The cells that the piece enters, the last one included.
    pub(crate) fn path(self) -> impl Iterator<Item = Cell> {
        let next = move |cell: &Cell| cell.step(cell.direction_to(self.to)?);
        std::iter::successors(Some(self.from), next).skip(1)
    }
}

/// A slide of the box and then of a car. It is written `c2-b2,c1-e3`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Turn {
    /// The first half.
    pub box_slide: Slide,
    /// The second half, which is left out when the first ends the game.
    pub car_slide: Option<Slide>,
}

impl Turn {
    /// The turn so far, when `slide` follows the box's slide `first_half`, or else is that slide.
    pub(crate) fn ending_with(first_half: Option<Slide>, slide: Slide) -> Self {
        match first_half {
            Some(box_slide) => Self {
                box_slide,
                car_slide: Some(slide),
            },
            None => Self {
                box_slide: slide,
                car_slide: None,
            },
        }
    }

    pub(crate) fn slides(self) -> impl DoubleEndedIterator<Item = Slide> {
        std::iter::once(self.box_slide).chain(self.car_slide)
    }
}

/// How a game ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// The box is on this side's parking row, so it wins.
    Parked(Side),
    /// This side is to move and cannot slide the box, so it loses.
    BoxStuck(Side),
    /// This side slid the box and then could not slide a car, so it loses.
    CarsStuck(Side),
    /// This side gave up.
    Resigned(Side),
    /// This side's clock ran out, so it loses.
    OutOfTime(Side),
    /// The players agreed a draw.
    Agreed,
    /// A draw, because a position occurred for the third time.
    Repetition,
    /// A draw, because the 500th turn was played.
    TooLong,
}

impl Outcome {
    /// `None` for a draw.
    pub fn winner(self) -> Option<Side> {
        match self {
            Self::Parked(owner) => Some(owner),
            Self::BoxStuck(loser)
            | Self::CarsStuck(loser)
            | Self::Resigned(loser)
            | Self::OutOfTime(loser) => Some(!loser),
            Self::Agreed | Self::Repetition | Self::TooLong => None,
        }
    }
}
