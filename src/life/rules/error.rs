//! What the rules refuse.

use super::Size;

/// A board, or a change to one, that is past a limit.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BoardError {
    /// A side of a torus is too short or too long.
    #[error("each side of the torus must be from 3 to 32768 cells")]
    Side,
    /// A pattern is larger than its torus. Cells are never dropped.
    #[error("the pattern needs a torus of at least {needed}, and this one is {size}")]
    NoRoom {
        /// The smallest torus that holds the pattern.
        needed: Size,
        /// The torus that was asked for.
        size: Size,
    },
    /// A rectangle of this width and height is too large to be held cell by cell.
    #[error("{0}x{1} is over the limit of 32768 cells a side")]
    TooLarge(u64, u64),
    /// A drawn line has too many cells.
    #[error("the line is longer than the limit of 4,194,304 cells")]
    LongLine,
    /// A cell of the plane is too far out.
    #[error("the pattern reaches past the limit of 2^61 cells from the origin")]
    Coordinates,
    /// The plane has too many cells to count.
    #[error("the pattern has more live cells than the limit of 2^64 - 2")]
    Population,
    /// The plane's cells are too many to be gone through one by one.
    #[error("the pattern has live cells in more than the limit of 2,000,000 squares of 32x32")]
    Leaves,
}
