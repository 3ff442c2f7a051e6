//! The rules' errors in words.

use std::error::Error;
use std::fmt::{self, Display};

use crate::gangsters::rules::{BoardError, IllegalTurn};
use crate::text::{InputError, InputErrorKind};

#[rustfmt::skip]
impl Display for BoardError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Columns(count) => write!(f, "a board has 3 to 12 columns, not {count}"),
            Self::Rows(count) => write!(f, "a board has 3 to 12 rows, not {count}"),
            Self::NoBox => write!(f, "the board has no box; it needs exactly one"),
            Self::SecondBox(cell) => write!(f, "a second box stands on {cell}; a board has exactly one"),
            Self::BoxParked(cell) => write!(f, "the box on {cell} is on a parking row; it must start between them"),
            Self::PostParked(cell) => write!(f, "the post on {cell} is on a parking row; posts stand only between them"),
            Self::Cars { side, found, expected } => write!(f, "{side} needs {expected} cars, one for each column, and has {found}"),
        }
    }
}

#[rustfmt::skip]
impl Display for IllegalTurn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::GameOver => write!(f, "the game is over"),
            Self::OffBoard(cell) => write!(f, "{cell} is not on the board"),
            Self::NotTheBox(from, cell) => write!(f, "a turn slides the box first, and the box is on {cell}, not {from}"),
            Self::NotOwnCar(from, side) => write!(f, "{side} is to move and has no car on {from}"),
            Self::NotStraight(slide) => write!(f, "{slide} is not a slide in one of the eight directions"),
            Self::Blocked(from, way) => write!(f, "the piece on {from} cannot slide {way}: the way is blocked"),
            Self::WrongStop(slide, to) => write!(f, "{slide} is not a whole slide: a piece goes as far as it can, here to {to}"),
            Self::CarMissing(side) => write!(f, "the turn has no second half: after the box, {side} must slide a car"),
        }
    }
}

impl Error for BoardError {}
impl Error for IllegalTurn {}

impl From<BoardError> for InputError {
    fn from(error: BoardError) -> Self {
        Self::new(error).with_kind(InputErrorKind::InvalidBoard)
    }
}

impl From<IllegalTurn> for InputError {
    fn from(error: IllegalTurn) -> Self {
        Self::new(error).with_kind(InputErrorKind::IllegalMove)
    }
}
