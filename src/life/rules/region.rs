//! Rectangles of cells and of dots, anywhere on a board.

/// A rectangle of cells. On a torus it goes on round the edges.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Region {
    /// The first column.
    pub x: i64,
    /// The first row.
    pub y: i64,
    /// The number of columns.
    pub width: u64,
    /// The number of rows.
    pub height: u64,
}

impl Region {
    /// The region of `width` by `height` cells whose top-left cell is at `x`, `y`.
    pub fn new(x: i64, y: i64, width: u64, height: u64) -> Self {
        Self {
            x,
            y,
            width,
            height,
        }
    }

    /// The region of this size whose middle cell is `centre`.
    pub(crate) fn around(centre: (i64, i64), width: u64, height: u64) -> Self {
        let x = centre.0.saturating_sub_unsigned(width / 2);
        let y = centre.1.saturating_sub_unsigned(height / 2);
        Self::new(x, y, width, height)
    }

    pub(crate) fn centre(self) -> (i64, i64) {
        (
            self.x.saturating_add_unsigned(self.width / 2),
            self.y.saturating_add_unsigned(self.height / 2),
        )
    }

    /// The first column after the region.
    pub(crate) fn right(self) -> i64 {
        self.x.saturating_add_unsigned(self.width)
    }

    /// The first row below the region.
    pub(crate) fn bottom(self) -> i64 {
        self.y.saturating_add_unsigned(self.height)
    }

    pub(crate) fn moved(self, (across, down): (i64, i64)) -> Self {
        Self::new(self.x + across, self.y + down, self.width, self.height)
    }

    /// With a `margin` added on every side.
    pub(crate) fn grown(self, margin: u64) -> Self {
        let x = self.x.saturating_sub_unsigned(margin);
        let y = self.y.saturating_sub_unsigned(margin);
        Self::new(x, y, self.width + 2 * margin, self.height + 2 * margin)
    }

    pub(crate) fn contains(self, (x, y): (i64, i64)) -> bool {
        self.covers(Self::new(x, y, 1, 1))
    }

    /// The cells that both have, if there are any.
    pub(crate) fn intersection(self, other: Self) -> Option<Self> {
        let x = self.x.max(other.x);
        let y = self.y.max(other.y);
        let right = self.right().min(other.right());
        let bottom = self.bottom().min(other.bottom());
        (x < right && y < bottom).then(|| Self::new(x, y, right.abs_diff(x), bottom.abs_diff(y)))
    }

    /// The smallest region that covers both.
    pub(crate) fn union(self, other: Self) -> Self {
        let x = self.x.min(other.x);
        let y = self.y.min(other.y);
        let right = self.right().max(other.right());
        let bottom = self.bottom().max(other.bottom());
        Self::new(x, y, right.abs_diff(x), bottom.abs_diff(y))
    }

    /// Whether every cell of `other` is in this region.
    pub(crate) fn covers(self, other: Self) -> bool {
        self.x <= other.x
            && self.y <= other.y
            && other.right() <= self.right()
            && other.bottom() <= self.bottom()
    }
}

/// A rectangle of dots, each a square of `scale` by `scale` cells. Dot `n` of a row starts at cell
/// `n * scale`. On a torus the dots go on round the edges, and the last of a lap may be narrower.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct DotArea {
    /// The top-left dot.
    pub(crate) first: (i64, i64),
    pub(crate) columns: usize,
    pub(crate) rows: usize,
    pub(crate) scale: u64,
}

/// `alive` of `cells` in 255ths. It is never 0 if any cell lives, so a lone glider is never missed.
pub(super) fn share(alive: f64, cells: f64) -> u8 {
    ((255.0 * alive / cells) as u8).max(u8::from(alive > 0.0))
}
