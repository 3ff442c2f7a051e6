//! How large a torus is.

use std::fmt::{self, Display};

use crate::text::{InputError, InputErrorKind};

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
    pub fn new(width: usize, height: usize) -> Result<Self, InputError> {
        let size = Self::nearest(width, height);
        if (size.width, size.height) == (width, height) {
            Ok(size)
        } else {
            Err(InputError::new(format!(
                "each side of the torus must be from {} to {} cells",
                Self::MIN_SIDE,
                Self::MAX_SIDE
            ))
            .with_kind(InputErrorKind::InvalidBoard))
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

    /// Checks that the two boards that stepping takes can be allocated.
    pub(crate) fn check_memory(self) -> Result<(), InputError> {
        self.check_memory_for(2)
    }

    /// Checks that so many more boards can be allocated, since a failed allocation aborts.
    pub(crate) fn check_memory_for(self, boards: usize) -> Result<(), InputError> {
        let words = boards * super::bits::words_for(self.width) * self.height;
        let mut trial: Vec<u64> = Vec::new();
        let outcome = trial.try_reserve_exact(words);
        // An allocation that nothing looks at may be optimised away.
        std::hint::black_box(&trial);
        outcome.map_err(|_| {
            let mebibytes = (words * size_of::<u64>()).div_ceil(1 << 20);
            InputError::new(format!(
                "there is no memory for a torus of {self}, which takes {mebibytes} MiB"
            ))
            .with_kind(InputErrorKind::Limit)
        })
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
