//! Whether things that move in straight lines can ever come within reach of each other.

use super::sparse::Point;
use crate::life::rules::Region;

/// Cells that are further apart than 2 have no neighbour in common. The half is for rounding.
const INFLUENCE: f64 = 2.5;

/// Cells a generation, across and down.
pub(super) type Velocity = [f64; 2];

pub(super) fn velocity((across, down): Point, period: u64) -> Velocity {
    [across as f64 / period as f64, down as f64 / period as f64]
}

/// A box in steady motion.
#[derive(Debug, Clone, Copy)]
pub(super) struct Path {
    pub(super) corner: Point,
    /// Across and down: its least and its greatest coordinate now, counted from `corner`.
    pub(super) reach: [(f64, f64); 2],
    pub(super) velocity: Velocity,
}

impl Path {
    pub(super) fn of_region(region: Region, velocity: Velocity) -> Self {
        Self {
            corner: (region.x, region.y),
            reach: [region.width, region.height].map(|side| (0.0, side as f64 - 1.0)),
            velocity,
        }
    }

    /// The same path, so many `generations` later.
    pub(super) fn after(mut self, generations: u64) -> Self {
        for ((least, most), speed) in self.reach.iter_mut().zip(self.velocity) {
            *least += speed * generations as f64;
            *most += speed * generations as f64;
        }
        self
    }

    /// The cells that its box covers now.
    pub(super) fn region(&self) -> Region {
        let [(left, right), (top, bottom)] = self.reach;
        Region::new(
            self.corner.0 + left.floor() as i64,
            self.corner.1 + top.floor() as i64,
            (right.ceil() - left.floor()) as u64 + 1,
            (bottom.ceil() - top.floor()) as u64 + 1,
        )
    }

    #[expect(clippy::float_cmp, reason = "equal fractions round alike")]
    pub(super) fn keeps_pace(&self, other: &Self) -> bool {
        self.velocity == other.velocity
    }

    /// Whether it is within reach of `other`, or has been.
    pub(super) fn has_come_from(&self, other: &Self) -> bool {
        let backwards = |path: &Self| Self {
            velocity: path.velocity.map(|speed| -speed),
            ..*path
        };
        backwards(self).may_meet(&backwards(other))
    }

    /// Whether the two have different velocities, and are ever within reach of each other.
    pub(super) fn may_meet(&self, other: &Self) -> bool {
        !self.keeps_pace(other) && self.may_reach(other, self.velocity)
    }

    /// Whether it is within reach of `other` now.
    pub(super) fn is_near(&self, other: &Self) -> bool {
        let mut gaps = self.offsets_near(other).into_iter();
        gaps.all(|(near, far)| near <= 0.0 && far >= 0.0)
    }

    /// Whether it can come within reach of `other`, if it is first carried at the velocity
    /// `carried` for any time, and then goes on by itself.
    ///
    /// Seen from `other`, the offsets that it can get to are a cone, and those that are within reach
    /// are a box. The two are apart only if an edge of one of them separates them.
    pub(super) fn may_reach(&self, other: &Self, carried: Velocity) -> bool {
        let relative = |[x, y]: Velocity| [x - other.velocity[0], y - other.velocity[1]];
        let edges = [relative(self.velocity), relative(carried)];
        let [(left, right), (top, bottom)] = self.offsets_near(other);
        let separates = |[x, y]: [f64; 2]| {
            let is_cone_behind = edges.iter().all(|edge| edge[0] * x + edge[1] * y <= 0.0);
            is_cone_behind && (left * x).min(right * x) + (top * y).min(bottom * y) > 0.0
        };
        let sides = [[1.0, 0.0], [0.0, 1.0], edges[0], edges[1]];
        !sides
            .into_iter()
            .any(|[x, y]| separates([-y, x]) || separates([y, -x]))
    }

    /// Across and down: the least and the greatest move that brings it within reach of `other`.
    fn offsets_near(&self, other: &Self) -> [(f64, f64); 2] {
        let offsets = [
            other.corner.0 - self.corner.0,
            other.corner.1 - self.corner.1,
        ];
        [0, 1].map(|axis| {
            let offset = offsets[axis] as f64;
            let near = offset + other.reach[axis].0 - self.reach[axis].1 - INFLUENCE;
            let far = offset + other.reach[axis].1 - self.reach[axis].0 + INFLUENCE;
            (near, far)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn dot(x: i64, y: i64, velocity: Velocity) -> Path {
        Path::of_region(Region::new(x, y, 1, 1), velocity)
    }

    #[test]
    fn paths_meet_only_at_the_same_time_and_in_the_future() {
        let eastwards = dot(0, 0, [0.5, 0.0]);
        assert!(eastwards.may_meet(&dot(100, 2, [0.0, 0.0])));
        assert!(!eastwards.may_meet(&dot(100, 3, [0.0, 0.0])));
        assert!(!eastwards.may_meet(&dot(-3, 0, [0.0, 0.0])));
        assert!(eastwards.may_meet(&dot(100, 100, [0.0, -0.5])));
        // This one crosses its lane too late, but not for a copy that starts later.
        let late = dot(100, 200, [0.0, -0.5]);
        assert!(!eastwards.may_meet(&late) && eastwards.may_reach(&late, [0.0, 0.0]));
        assert!(!eastwards.may_reach(&dot(100, 50, [0.0, -0.5]), [0.0, 0.0]));
    }
}
