//! How large a torus is.

use std::fmt::{self, Display};

use super::{BoardError, Region, States, bits};

/// The width and height of a torus, each from 3 to 32768 cells.
///
/// ```
/// use trojka::life::Size;
///
/// let size: Size = "80x50".parse()?;
/// assert_eq!((size.width(), size.height()), (80, 50));
/// assert!(Size::new(2, 50).is_err());
/// # Ok::<(), trojka::InputError>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Size {
    width: usize,
    height: usize,
}

impl Size {
    /// On a shorter side a cell's eight neighbours would not be eight different cells.
    pub(crate) const MIN_SIDE: usize = 3;
    pub(crate) const MAX_SIDE: usize = 32_768;

    /// The specification's 23×23.
    pub const CLASSIC: Self = Self {
        width: 23,
        height: 23,
    };

    /// A size of `width` by `height` cells.
    ///
    /// # Errors
    /// If a side is outside the limits.
    pub fn new(width: usize, height: usize) -> Result<Self, BoardError> {
        let size = Self::nearest(width, height);
        if (size.width, size.height) == (width, height) {
            Ok(size)
        } else {
            Err(BoardError::Side)
        }
    }

    /// The allowed size that is closest to the one asked for.
    pub(crate) fn nearest(width: usize, height: usize) -> Self {
        Self {
            width: width.clamp(Self::MIN_SIDE, Self::MAX_SIDE),
            height: height.clamp(Self::MIN_SIDE, Self::MAX_SIDE),
        }
    }

    /// The number of columns.
    pub fn width(self) -> usize {
        self.width
    }

    /// The number of rows.
    pub fn height(self) -> usize {
        self.height
    }

    pub(crate) fn area(self) -> u64 {
        self.width as u64 * self.height as u64
    }

    /// The memory of one board.
    pub(crate) fn bytes(self, states: States) -> usize {
        states.layers() * bits::words_for(self.width) * self.height * size_of::<u64>()
    }

    /// Every cell, counted from the top left.
    pub(crate) fn region(self) -> Region {
        Region::new(0, 0, self.width as u64, self.height as u64)
    }

    /// Cells are never dropped: a pattern that is larger than the torus is refused.
    pub(crate) fn check_room(self, width: usize, height: usize) -> Result<(), BoardError> {
        if width <= self.width && height <= self.height {
            Ok(())
        } else if width.max(height) > Self::MAX_SIDE {
            Err(BoardError::TooLarge(width as u64, height as u64))
        } else {
            let needed = Self::nearest(width, height);
            Err(BoardError::NoRoom { needed, size: self })
        }
    }

    /// Reduces coordinates modulo the size.
    pub(crate) fn wrap(self, x: i64, y: i64) -> (usize, usize) {
        (
            x.rem_euclid(self.width as i64) as usize,
            y.rem_euclid(self.height as i64) as usize,
        )
    }
}

impl Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}
