//! Any board under any rule: what the screens, the formats and the commands work with.

use std::sync::Arc;

use super::edit::Edit;
use super::grid::Grid;
use super::quadtree::Quadtree;
use super::{BoardError, DotArea, Patch, Plane, Region, Rule, Size, Torus, bits};

/// The most cells that are compared one by one.
const MAX_MOVED_CELLS: u64 = 4_000_000;

/// The shape of a board. It is written `80x50` or `infinite`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Topology {
    /// Opposite edges are joined.
    Torus(Size),
    /// There are no edges.
    Plane,
}

impl Topology {
    /// The size of a torus, and `None` for the plane.
    pub fn size(self) -> Option<Size> {
        match self {
            Self::Torus(size) => Some(size),
            Self::Plane => None,
        }
    }
}

/// Cells, their rule and their generation. A clone shares the cells until one of the two changes.
///
/// A torus counts columns and rows from its top-left cell, and they go on round its edges. The
/// plane has Golly's coordinates. In both, `y` grows downwards.
///
/// ```
/// use trojka::life::{Board, Region, Topology};
///
/// // Under Brian's Brain two cells side by side light two more on either side, and begin to die.
/// let mut board = Board::new(Topology::Plane, "Brian's Brain".parse()?);
/// board.set(0, 0, true)?;
/// board.set(1, 0, true)?;
/// board.advance(1)?;
/// assert_eq!([-1, 0, 1].map(|y| board.state(0, y)), [1, 2, 1]);
/// assert_eq!(board.bounds(), Some(Region::new(0, -1, 2, 3)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Board {
    /// A board whose opposite edges are joined.
    Torus(Arc<Torus>),
    /// A board without edges.
    Plane(Arc<Plane>),
}

impl Board {
    /// An empty board at generation 0.
    pub fn new(topology: Topology, rule: Rule) -> Self {
        match topology {
            Topology::Torus(size) => Torus::new(size, rule).into(),
            Topology::Plane => Plane::new(Vec::new(), rule, 0).into(),
        }
    }

    /// The torus, if it is one.
    pub fn torus(&self) -> Option<&Torus> {
        match self {
            Self::Torus(torus) => Some(torus),
            Self::Plane(_) => None,
        }
    }

    /// Whether it is a torus, and of what size.
    pub fn topology(&self) -> Topology {
        self.torus()
            .map_or(Topology::Plane, |torus| Topology::Torus(torus.size()))
    }

    /// The rule that the board runs by.
    pub fn rule(&self) -> Rule {
        match self {
            Self::Torus(torus) => torus.rule,
            Self::Plane(plane) => plane.rule,
        }
    }

    /// How many steps the board has made.
    pub fn generation(&self) -> u64 {
        match self {
            Self::Torus(torus) => torus.generation,
            Self::Plane(plane) => plane.generation,
        }
    }

    /// How many cells are not empty. As in Golly, dying ones count.
    pub fn population(&self) -> u64 {
        match self {
            Self::Torus(torus) => torus.population(),
            Self::Plane(plane) => plane.cells.population(),
        }
    }

    /// The smallest region that holds every cell that is not empty. On a torus it may cross seams.
    pub fn bounds(&self) -> Option<Region> {
        match self {
            Self::Torus(torus) => torus.cells.tightest_bounds(),
            Self::Plane(plane) => plane.cells.bounds(),
        }
    }

    /// The state of the cell in column `x` and row `y`: 0 is empty, 1 alive, and more dying.
    pub fn state(&self, x: i64, y: i64) -> u8 {
        match self {
            Self::Torus(torus) => {
                let (x, y) = torus.size().wrap(x, y);
                torus.state(x, y)
            }
            Self::Plane(plane) => plane.state(x, y),
        }
    }

    /// Whether the cell in column `x` and row `y` is alive.
    pub fn is_alive(&self, x: i64, y: i64) -> bool {
        self.state(x, y) == 1
    }

    /// Brings the cell in column `x` and row `y` to life, or empties it.
    ///
    /// # Errors
    /// If the cell is past the plane's limits.
    pub fn set(&mut self, x: i64, y: i64, is_alive: bool) -> Result<(), BoardError> {
        match self {
            Self::Torus(torus) => Arc::make_mut(torus).set(x, y, is_alive),
            Self::Plane(_) => *self = self.edited(Edit::Line((x, y), (x, y), is_alive))?,
        }
        Ok(())
    }

    /// The memory that the board holds. Other boards may share some of it.
    pub(crate) fn bytes(&self) -> usize {
        match self {
            Self::Torus(torus) => torus.layers().map(Grid::bytes).sum(),
            Self::Plane(plane) => plane.layers().map(Quadtree::bytes).sum(),
        }
    }

    /// A number for each dot, row by row. At a scale of 1 it is the cell's state. At a larger one
    /// it is about the share of cells that are not empty, in 255ths, and 0 only if there is none.
    pub(crate) fn sample(&self, area: DotArea) -> Vec<u8> {
        match self {
            Self::Torus(torus) => torus.sample(&torus.cells, area),
            Self::Plane(plane) => plane.sample(area),
        }
    }

    /// For dots of many cells, at least what share of them is dying. Empty under a two-state rule.
    pub(crate) fn sample_dying(&self, area: DotArea) -> Vec<u8> {
        let layers: Vec<Vec<u8>> = match self {
            Self::Torus(torus) => torus
                .layers()
                .skip(1)
                .map(|layer| torus.sample(layer, area))
                .collect(),
            Self::Plane(plane) => plane
                .layers()
                .skip(1)
                .map(|layer| layer.shares(area))
                .collect(),
        };
        let most = |one: Vec<u8>, other: Vec<u8>| {
            one.into_iter()
                .zip(other)
                .map(|(one, other)| one.max(other))
                .collect()
        };
        layers.into_iter().reduce(most).unwrap_or_default()
    }

    /// The cells of `region`, or of as much of it as a torus has room for.
    pub(crate) fn copy(&self, region: Region) -> Result<Patch, BoardError> {
        match self {
            Self::Torus(torus) => Ok(torus.copy(region)),
            Self::Plane(plane) => plane.copy(region),
        }
    }

    /// The cells that are not empty in `region`, or in as much of it as a torus has. They are in no
    /// order, and their coordinates are not wrapped.
    pub(crate) fn cells_in(&self, region: Region) -> Vec<(i64, i64)> {
        let mut cells: Vec<(i64, i64)> = Vec::new();
        match self {
            Self::Plane(plane) => plane.cells.for_each_word(region, |x, y, word| {
                cells.extend(bits::ones(word.into()).map(|column| (x + column as i64, y)));
            }),
            Self::Torus(torus) => {
                for (y, row) in (region.y..).zip(torus.cells.copy(region).rows()) {
                    let columns = bits::runs(row).flatten();
                    cells.extend(columns.map(|column| (region.x + column as i64, y)));
                }
            }
        }
        cells
    }

    /// How far the cells of `earlier` have moved, if these are the same cells on the same
    /// background. On a torus, and among very many cells, only staying in place is found.
    pub(crate) fn offset_from(&self, earlier: &Self) -> Option<(i64, i64)> {
        if self.has_cells_of(earlier) {
            return Some((0, 0));
        }
        let population = self.population();
        let is_comparable = self.torus().is_none() && population <= MAX_MOVED_CELLS;
        if !is_comparable
            || population != earlier.population()
            || self.background() != earlier.background()
        {
            return None;
        }
        let from = earlier.bounds()?;
        let to = self.bounds()?;
        let offset = (to.x - from.x, to.y - from.y);
        let has_moved = |(x, y)| self.state(x + offset.0, y + offset.1) == earlier.state(x, y);
        (to == from.moved(offset) && earlier.cells_in(from).into_iter().all(has_moved))
            .then_some(offset)
    }

    /// The state of empty space.
    pub(crate) fn background(&self) -> u8 {
        self.rule().background(self.generation())
    }

    /// Whether both have the same cells in the same places, and so the same future.
    pub(crate) fn has_cells_of(&self, other: &Self) -> bool {
        let has_same_layers = match (self, other) {
            (Self::Torus(one), Self::Torus(other)) => one.layers().eq(other.layers()),
            (Self::Plane(one), Self::Plane(other)) => one.layers().eq(other.layers()),
            _ => false,
        };
        has_same_layers && (self.background() == other.background() || self.population() == 0)
    }
}

impl From<Torus> for Board {
    fn from(torus: Torus) -> Self {
        Self::Torus(Arc::new(torus))
    }
}

impl From<Plane> for Board {
    fn from(plane: Plane) -> Self {
        Self::Plane(Arc::new(plane))
    }
}
