//! Still lifes, oscillators and spaceships, and what a whole pattern can be.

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
    pub(crate) fn new(phases: Vec<Grid>, period: u64, shift: (i64, i64)) -> Option<Self> {
        let rank = |cells: &Grid| (cells.width() * cells.height(), cells.height());
        let pictures = phases.iter().flat_map(Grid::orientations);
        let cells = pictures
            .min_by(|one, other| (rank(one), one.words()).cmp(&(rank(other), other.words())))?;
        Some(Self {
            cells,
            phases,
            period,
            displacement: displacement(shift),
        })
    }

    pub(crate) fn is_spaceship(&self) -> bool {
        self.displacement != (0, 0)
    }
}

/// What a whole pattern does for ever. A displacement is as an [`Object`]'s.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Behaviour {
    /// It comes back moved.
    Spaceship {
        period: u64,
        displacement: (u64, u64),
    },
    /// It stays, and sends out spaceships.
    Gun { period: u64 },
    /// It moves, and leaves objects behind or sends them out.
    Puffer {
        period: u64,
        displacement: (u64, u64),
    },
}

impl Behaviour {
    pub(crate) fn spaceship(period: u64, shift: (i64, i64)) -> Self {
        Self::Spaceship {
            period,
            displacement: displacement(shift),
        }
    }

    /// Of something that makes objects in every `period`, and moves by `shift`.
    pub(crate) fn growing(period: u64, shift: (i64, i64)) -> Self {
        match displacement(shift) {
            (0, 0) => Self::Gun { period },
            displacement => Self::Puffer {
                period,
                displacement,
            },
        }
    }

    /// `spaceship`, `gun` or `puffer`.
    pub(crate) fn kind(self) -> &'static str {
        match self {
            Self::Spaceship { .. } => "spaceship",
            Self::Gun { .. } => "gun",
            Self::Puffer { .. } => "puffer",
        }
    }

    /// The period and the displacement.
    pub(crate) fn motion(self) -> (u64, (u64, u64)) {
        match self {
            Self::Gun { period } => (period, (0, 0)),
            Self::Spaceship {
                period,
                displacement,
            }
            | Self::Puffer {
                period,
                displacement,
            } => (period, displacement),
        }
    }
}

fn displacement((across, down): (i64, i64)) -> (u64, u64) {
    let across = across.unsigned_abs();
    let down = down.unsigned_abs();
    (across.max(down), across.min(down))
}
