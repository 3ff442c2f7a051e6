//! Still lifes, oscillators and spaceships.

use super::grid::Grid;

/// A pattern that comes back by itself, in any place, orientation and phase.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Object {
    /// One picture, the same for every copy: the most compact phase, lying down.
    pub(crate) cells: Grid,
    /// Each phase within its bounds, in some orientation. Where the background flashes, only those
    /// on an empty one.
    pub(crate) phases: Vec<Grid>,
    pub(crate) period: u64,
    /// How far it moves in a period, without signs and with the larger number first.
    pub(crate) displacement: (u64, u64),
}

impl Object {
    pub(crate) fn new(phases: Vec<Grid>, period: u64, (across, down): (i64, i64)) -> Option<Self> {
        let rank = |cells: &Grid| (cells.width() * cells.height(), cells.height());
        let pictures = phases.iter().flat_map(Grid::orientations);
        let cells = pictures
            .min_by(|one, other| (rank(one), one.words()).cmp(&(rank(other), other.words())))?;
        let across = across.unsigned_abs();
        let down = down.unsigned_abs();
        Some(Self {
            cells,
            phases,
            period,
            displacement: (across.max(down), across.min(down)),
        })
    }

    pub(crate) fn is_spaceship(&self) -> bool {
        self.displacement != (0, 0)
    }
}
