//! Any board under any rule: what the screens, the formats and the commands work with.

use super::grid::{Area, Grid};
use super::{Automaton, Patch, Plane, Region, Size, Torus, Viewport};
use crate::text::{InputError, InputErrorKind};

/// The shape of a board.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Topology {
    Torus(Size),
    Plane,
}

impl Topology {
    pub(crate) fn size(self) -> Option<Size> {
        match self {
            Self::Torus(size) => Some(size),
            Self::Plane => None,
        }
    }

    /// Refuses a rule that this board does not take, and a torus that memory has no room for.
    pub(crate) fn check(self, rule: Automaton) -> Result<(), InputError> {
        match self {
            Self::Torus(size) => size.check_memory_for(2 * (1 + rule.countdown_bits())),
            Self::Plane => rule.check_plane(),
        }
    }
}

/// Cells, their rule and their generation.
///
/// A torus counts columns and rows from its top-left cell, and they go on round its edges. The
/// plane has Golly's coordinates. In both, `y` grows downwards.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Board {
    Torus(Torus),
    Plane(Plane),
}

impl Board {
    pub(crate) fn torus(&self) -> Option<&Torus> {
        match self {
            Self::Torus(torus) => Some(torus),
            Self::Plane(_) => None,
        }
    }

    pub(crate) fn topology(&self) -> Topology {
        self.torus()
            .map_or(Topology::Plane, |torus| Topology::Torus(torus.size()))
    }

    pub(crate) fn rule(&self) -> Automaton {
        match self {
            Self::Torus(torus) => torus.rule,
            Self::Plane(plane) => plane.rule(),
        }
    }

    pub(crate) fn generation(&self) -> u64 {
        match self {
            Self::Torus(torus) => torus.generation,
            Self::Plane(plane) => plane.generation,
        }
    }

    /// The cells that are not empty. As in Golly, dying ones count.
    pub(crate) fn population(&self) -> u64 {
        match self {
            Self::Torus(torus) => torus.occupied().population(),
            Self::Plane(plane) => plane.cells.population(),
        }
    }

    /// The memory that the board holds. On the plane, other boards may share some of it.
    pub(crate) fn bytes(&self) -> usize {
        match self {
            Self::Torus(torus) => torus.layers().map(Grid::bytes).sum(),
            Self::Plane(plane) => plane.cells.bytes(),
        }
    }

    /// Checks that so many copies can be allocated. Those of a plane take no memory.
    pub(crate) fn check_memory_for(&self, copies: usize) -> Result<(), InputError> {
        self.torus().map_or(Ok(()), |torus| {
            torus
                .size()
                .check_memory_for(copies * torus.layers().count())
        })
    }

    /// The smallest region that holds every cell that is not empty. On a torus it may cross seams.
    pub(crate) fn bounds(&self) -> Option<Region> {
        match self {
            Self::Torus(torus) => torus.occupied().tightest_bounds().map(Region::from),
            Self::Plane(plane) => plane.cells.bounds(),
        }
    }

    /// 0 is empty, 1 alive, and more dying.
    pub(crate) fn state(&self, x: i64, y: i64) -> u8 {
        match self {
            Self::Torus(torus) => {
                let (x, y) = torus.size().wrap(x, y);
                torus.state(x, y)
            }
            Self::Plane(plane) => plane.cells.get(x, y).into(),
        }
    }

    /// A number for each dot, row by row. At a scale of 1 it is the cell's state. At a larger one
    /// it is about the share of live cells in 255ths, and 0 only if there is none.
    pub(crate) fn sample(&self, viewport: Viewport) -> Vec<u8> {
        match self {
            Self::Torus(torus) => torus.sample(viewport),
            Self::Plane(plane) => {
                let mut dots = plane.cells.shares(viewport);
                if viewport.scale == 1 {
                    for dot in &mut dots {
                        *dot = (*dot).min(1);
                    }
                }
                dots
            }
        }
    }

    /// The cells of `region`, or of as much of it as a torus has room for.
    pub(crate) fn copy(&self, region: Region) -> Result<Patch, InputError> {
        match self {
            Self::Torus(torus) => Ok(torus.copy(Area::of(region, torus.size()))),
            Self::Plane(plane) => {
                check_patch(region.width, region.height)?;
                Ok(plane.cells.copy(region).into())
            }
        }
    }

    /// Whether both have the same cells in the same places, whatever their generations.
    pub(crate) fn has_cells_of(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Torus(one), Self::Torus(other)) => one.layers().eq(other.layers()),
            (Self::Plane(one), Self::Plane(other)) => one.cells == other.cells,
            _ => false,
        }
    }
}

impl From<Torus> for Board {
    fn from(torus: Torus) -> Self {
        Self::Torus(torus)
    }
}

/// Refuses a rectangle that is too large to be held cell by cell.
pub(crate) fn check_patch(width: u64, height: u64) -> Result<(), InputError> {
    let limit = Size::MAX_SIDE;
    if width.max(height) > limit as u64 {
        let cause = format!("{width}x{height} is over the limit of {limit} cells a side");
        return Err(InputError::new(cause).with_kind(InputErrorKind::Limit));
    }
    Ok(())
}
