//! Where a game is played: its walls and the riders' starts.

use std::ops::RangeInclusive;

use crate::tron::{Player, Point};

/// How many cells an arena may have on a side, the frame left out.
pub(crate) const SIDES: RangeInclusive<usize> = 3..=250;

/// An arena would be too small or too large.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("an arena's sides must be {} to {} cells, the frame left out", SIDES.start(), SIDES.end())]
#[non_exhaustive]
pub struct SizeError;

/// A rectangle of cells with a frame around it, perhaps walls inside it, and two starts.
///
/// It is read from and printed as a drawing:
///
/// ```
/// use trojka::tron::{Arena, Point};
///
/// let rows = [
///     "#######",
///     "#1    #",
///     "#  #  #",
///     "#    2#",
///     "#######",
/// ];
/// let arena: Arena = rows.join("\n").parse()?;
/// assert_eq!((arena.width(), arena.height()), (5, 3));
/// assert!(arena.is_wall(Point { x: 2, y: 1 }));
/// # Ok::<(), trojka::InputError>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Arena {
    width: usize,
    height: usize,
    walls: Vec<bool>,
    starts: [Point; 2],
}

impl Arena {
    /// The empty arena of 14 columns and 7 rows.
    pub fn classic() -> Self {
        Self::empty_within_limits(14, 7)
    }

    /// An arena without inner walls. Player 1 starts a quarter of the way across, at half height,
    /// and player 2 where half a turn of the arena takes that cell.
    ///
    /// # Errors
    ///
    /// If a side is less than 3 or more than 250.
    pub fn empty(width: usize, height: usize) -> Result<Self, SizeError> {
        if SIDES.contains(&width) && SIDES.contains(&height) {
            Ok(Self::empty_within_limits(width, height))
        } else {
            Err(SizeError)
        }
    }

    /// The empty arena of the allowed size that is nearest to the one given.
    pub(crate) fn empty_within_limits(width: usize, height: usize) -> Self {
        let [width, height] = [width, height].map(|side| side.clamp(*SIDES.start(), *SIDES.end()));
        let x = width.div_ceil(4) - 1;
        let y = height.div_ceil(2) - 1;
        let starts = [Point::new(x, y), Point::new(width - 1 - x, height - 1 - y)];
        Self::from_parts(width, vec![false; width * height], starts)
    }

    /// `walls` goes row by row. The starts must be two cells that are free of them.
    pub(crate) fn from_parts(width: usize, walls: Vec<bool>, starts: [Point; 2]) -> Self {
        Self {
            width,
            height: walls.len() / width,
            walls,
            starts,
        }
    }

    /// The number of columns, the frame left out.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of rows, the frame left out.
    pub fn height(&self) -> usize {
        self.height
    }

    /// The cell on which `player` starts.
    pub fn start(&self, player: Player) -> Point {
        self.starts[player.index()]
    }

    /// Whether `point` is an inner wall, on the frame or beyond it.
    pub fn is_wall(&self, point: Point) -> bool {
        self.index(point).is_none_or(|index| self.walls[index])
    }

    /// Whether a half turn or a mirror exchanges the starts and leaves the walls as they are. Then
    /// neither rider can force a win.
    pub(crate) fn is_symmetric(&self) -> bool {
        let far_corner = Point::new(self.width - 1, self.height - 1);
        let flips = [(true, true), (true, false), (false, true)];
        flips.into_iter().any(|(flips_x, flips_y)| {
            let twin = |Point { x, y }| Point {
                x: if flips_x { far_corner.x - x } else { x },
                y: if flips_y { far_corner.y - y } else { y },
            };
            twin(self.start(Player::One)) == self.start(Player::Two)
                && self
                    .points()
                    .all(|point| self.is_wall(point) == self.is_wall(twin(point)))
        })
    }

    /// A cell's place in [`Self::points`], if it lies inside the frame.
    pub(crate) fn index(&self, point: Point) -> Option<usize> {
        let x = point.x as usize;
        let y = point.y as usize;
        (x < self.width && y < self.height).then(|| y * self.width + x)
    }

    /// Every cell inside the frame, row by row.
    pub(crate) fn points(&self) -> impl Iterator<Item = Point> + use<> {
        let width = self.width;
        (0..self.height).flat_map(move |y| (0..width).map(move |x| Point::new(x, y)))
    }

    /// For each of [`Self::points`], the fewest steps from `start` through cells that are `open`.
    pub(crate) fn distances(&self, start: Point, open: impl Fn(Point) -> bool) -> Vec<Option<u32>> {
        let mut distances = vec![None; self.walls.len()];
        let mut queue = std::collections::VecDeque::from([(start, 0)]);
        if let Some(index) = self.index(start) {
            distances[index] = Some(0);
        }
        while let Some((point, distance)) = queue.pop_front() {
            for next in point.neighbours() {
                if let Some(index) = self.index(next)
                    && distances[index].is_none()
                    && open(next)
                {
                    distances[index] = Some(distance + 1);
                    queue.push_back((next, distance + 1));
                }
            }
        }
        distances
    }
}
