//! Players, cells, headings and turns.

use std::ops::Not;

use crate::versus;

/// One of the two riders.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Player {
    /// Drawn as `1`.
    One,
    /// Drawn as `2`.
    Two,
}

impl versus::Side for Player {
    const BOTH: [Self; 2] = Self::BOTH;
}

impl Not for Player {
    type Output = Self;

    /// The opponent.
    fn not(self) -> Self {
        match self {
            Self::One => Self::Two,
            Self::Two => Self::One,
        }
    }
}

impl Player {
    /// Both players, in the order of every pair in this module.
    pub const BOTH: [Self; 2] = [Self::One, Self::Two];

    /// This player's place in a pair.
    pub(crate) fn index(self) -> usize {
        self as usize
    }

    pub(crate) fn digit(self) -> char {
        match self {
            Self::One => '1',
            Self::Two => '2',
        }
    }
}

/// A cell, counted from 0 at the arena's top-left corner. The frame lies at −1 and past the last cell.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Point {
    /// The column, which grows to the east.
    pub x: i32,
    /// The row, which grows to the south.
    pub y: i32,
}

impl Point {
    pub(crate) fn new(x: usize, y: usize) -> Self {
        Self {
            x: x as i32,
            y: y as i32,
        }
    }

    pub(crate) fn towards(self, heading: Heading) -> Self {
        let Self { x, y } = self;
        match heading {
            Heading::North => Self { x, y: y - 1 },
            Heading::East => Self { x: x + 1, y },
            Heading::South => Self { x, y: y + 1 },
            Heading::West => Self { x: x - 1, y },
        }
    }

    pub(crate) fn neighbours(self) -> [Self; 4] {
        Heading::ALL.map(|heading| self.towards(heading))
    }

    /// The way to `target` along the axis on which it is further away; across, on a tie.
    pub(crate) fn heading_to(self, target: Self) -> Heading {
        let east = target.x - self.x;
        let south = target.y - self.y;
        match (east.abs() >= south.abs(), east > 0, south > 0) {
            (true, true, _) => Heading::East,
            (true, false, _) => Heading::West,
            (false, _, true) => Heading::South,
            (false, _, false) => Heading::North,
        }
    }
}

/// The way that a rider faces.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Heading {
    /// Up.
    North,
    /// Right.
    East,
    /// Down.
    South,
    /// Left.
    West,
}

impl Heading {
    /// Clockwise from the north.
    pub const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    /// The heading after `turn`.
    ///
    /// ```
    /// use trojka::tron::{Heading, Turn};
    ///
    /// assert_eq!(Heading::East.after(Turn::Left), Heading::North);
    /// assert_eq!(Heading::East.turn_to(Heading::North), Turn::Left);
    /// ```
    #[must_use]
    pub fn after(self, turn: Turn) -> Self {
        Self::ALL[(self as usize + turn as usize) % 4]
    }

    /// The turn that leads from this heading to `target`.
    pub fn turn_to(self, target: Self) -> Turn {
        const CLOCKWISE: [Turn; 4] = [Turn::Straight, Turn::Right, Turn::Back, Turn::Left];
        CLOCKWISE[(4 + target as usize - self as usize) % 4]
    }
}

/// What a rider does before moving one cell, from the rider's own point of view.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Turn {
    /// Written as a space.
    Straight = 0,
    /// Written `p`, for the Polish *prawo*.
    Right = 1,
    /// Written `t`, and allowed in the first step only, where no trail lies behind the rider.
    Back = 2,
    /// Written `l`.
    Left = 3,
}

impl Turn {
    /// The turns that are allowed in every step.
    pub const FORWARD: [Self; 3] = [Self::Straight, Self::Left, Self::Right];
}
