//! The board: its cells, its rule and its age.

use super::grid::Grid;
use crate::life::{Rule, Size};
use crate::rng;
use crate::text::{InputError, InputErrorKind};

/// A board whose opposite edges are joined, at some generation.
///
/// Columns and rows count from 0 at the top left, and go on round the edges.
///
/// ```
/// use trojka::life::{Rule, Size, Torus};
///
/// // A blinker that lies across the seam stands up.
/// let mut torus = Torus::new(Size::CLASSIC, Rule::LIFE);
/// for x in [-1, 0, 1] {
///     torus.set(x, 5, true);
/// }
/// torus.advance(1);
/// assert!(torus.is_alive(0, 4) && torus.is_alive(0, 6) && !torus.is_alive(22, 5));
/// assert_eq!((torus.generation(), torus.population()), (1, 3));
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Torus {
    pub(crate) cells: Grid,
    pub(crate) rule: Rule,
    pub(crate) generation: u64,
}

impl Torus {
    /// An empty board at generation 0.
    pub fn new(size: Size, rule: Rule) -> Self {
        Self {
            cells: Grid::new(size.width(), size.height()),
            rule,
            generation: 0,
        }
    }

    /// A board on which about `percent` of the cells live.
    pub(crate) fn soup(size: Size, rule: Rule, percent: f64, seed: u64) -> Self {
        let mut rng = rng::seeded(seed);
        Self {
            cells: Grid::soup(size.width(), size.height(), percent / 100.0, &mut rng),
            rule,
            generation: 0,
        }
    }

    /// How large the board is.
    pub fn size(&self) -> Size {
        Size::nearest(self.cells.width(), self.cells.height())
    }

    /// The rule that the board runs by.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// How many steps the board has made.
    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// How many cells are alive.
    pub fn population(&self) -> u64 {
        self.cells.population()
    }

    /// Whether the cell in column `x` and row `y` is alive.
    pub fn is_alive(&self, x: i64, y: i64) -> bool {
        let (x, y) = self.size().wrap(x, y);
        self.cells.get(x, y)
    }

    /// Brings the cell in column `x` and row `y` to life, or empties it.
    pub fn set(&mut self, x: i64, y: i64, is_alive: bool) {
        let (x, y) = self.size().wrap(x, y);
        self.cells.set(x, y, is_alive);
    }

    /// Cells are never dropped: a pattern that is larger than the torus is refused.
    pub(crate) fn check_room(width: usize, height: usize, size: Size) -> Result<(), InputError> {
        if width <= size.width() && height <= size.height() {
            return Ok(());
        }
        Err(InputError::new(format!(
            "the pattern needs a torus of at least {}, and this one is {size}",
            Size::nearest(width, height)
        ))
        .with_kind(InputErrorKind::InvalidBoard))
    }
}
