//! The board wrapped round a torus in three dimensions, by deferred shading.
//!
//! [`surface`] bends the flat board into a tube and a ring, [`gbuffer`] rasterises that into what
//! each pixel sees, and [`shading`] colours the pixels from a [`Texture`] of the board. A torus
//! looks the same as it spins, so the spin only shifts the texture, and the G-buffer is kept.

mod gbuffer;
mod material;
mod shading;
mod surface;
mod texture;

use std::f32::consts::{PI, TAU};
use std::time::Duration;

use super::{BoardColors, Window};
use crate::terminal::graphics::Image;
pub(crate) use gbuffer::{GBuffer, Sample};
pub(crate) use material::Material;
use surface::Pose;
pub(crate) use surface::smoothstep;
pub(crate) use texture::{Texture, texture_view};

const ROLL_SECONDS: f32 = 4.0;
const UNROLL_SECONDS: f32 = 1.6;
const SECONDS_A_TURN: f32 = 45.0;
/// The spin waits this long after the user has turned it.
const REST_SECONDS: f32 = 3.0;
/// The time constant with which the view follows the keys.
const EASING_SECONDS: f32 = 0.08;
/// After a longer gap, as when a dialog covered it, the motion goes on from where it was.
const LONGEST_STEP: Duration = Duration::from_millis(250);

/// Where the donut is seen from.
#[derive(Debug, Clone, Copy, PartialEq)]
struct Angle {
    /// About the axis through the hole, in turns.
    spin: f32,
    /// In radians: 0 is edge on, and a right angle looks through the hole.
    tilt: f32,
    /// The natural logarithm of the magnification; 0 fits the area.
    zoom: f32,
}

impl Angle {
    const START: Self = Self {
        spin: 0.0,
        tilt: 0.76,
        zoom: 0.0,
    };

    /// Exponential smoothing, which ends on the goal itself so that the G-buffer can be kept.
    fn approach(&mut self, goal: Self, share: f32) {
        let ease = |value: f32, goal: f32| {
            let gap = goal - value;
            if gap.abs() < 0.001 {
                goal
            } else {
                value + gap * share
            }
        };
        self.spin = ease(self.spin, goal.spin);
        self.tilt = ease(self.tilt, goal.tilt);
        self.zoom = ease(self.zoom, goal.zoom);
    }
}

/// How the donut stands and moves.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Donut {
    /// From 0, the flat board, to 1, the closed ring.
    roll: f32,
    is_unrolling: bool,
    angle: Angle,
    goal: Angle,
    /// The seconds until it spins by itself again.
    rest: f32,
}

impl Donut {
    /// Starts as the flat board, and rolls up.
    pub(crate) fn flat() -> Self {
        Self {
            roll: 0.0,
            ..Self::rolled()
        }
    }

    pub(crate) fn rolled() -> Self {
        Self {
            roll: 1.0,
            is_unrolling: false,
            angle: Angle::START,
            goal: Angle::START,
            rest: 0.0,
        }
    }

    /// Starts to open out, or to roll up again if it was opening.
    pub(crate) fn reverse(&mut self) {
        self.is_unrolling = !self.is_unrolling;
    }

    /// Whether it has opened out, so that the flat view can take over.
    pub(crate) fn is_flat(&self) -> bool {
        self.is_unrolling && self.roll <= 0.0
    }

    /// Turns it by presses of the arrows: the near side goes right and down.
    pub(crate) fn turn(&mut self, right: f32, down: f32) {
        self.goal.spin += right / 24.0;
        self.goal.tilt += down * PI / 16.0;
        self.rest = REST_SECONDS;
    }

    /// Turns it by the columns and rows that the mouse has moved.
    pub(crate) fn drag(&mut self, columns: i32, rows: i32) {
        self.turn(columns as f32 / 10.0, rows as f32 / 3.0);
    }

    pub(crate) fn zoom(&mut self, steps: f32) {
        self.goal.zoom = (self.goal.zoom + steps * 0.2).clamp(-0.4, 1.2);
    }

    /// Goes at once to where it is on its way to.
    pub(crate) fn finish_moving(&mut self) {
        self.roll = if self.is_unrolling { 0.0 } else { 1.0 };
        self.angle = self.goal;
    }

    pub(crate) fn image(
        &self,
        gbuffer: &mut GBuffer,
        texture: &Texture,
        window: Window,
        colors: &BoardColors,
    ) -> Image {
        let shift = self.rasterise(gbuffer, texture, window.width, window.height);
        shading::image(gbuffer, texture, shift, window, colors)
    }

    /// Brings `gbuffer` up to date, and gives the texture's shift in 65536ths of a turn.
    pub(crate) fn rasterise(
        &self,
        gbuffer: &mut GBuffer,
        texture: &Texture,
        width: usize,
        height: usize,
    ) -> u16 {
        let Angle { spin, tilt, zoom } = self.angle;
        // While the ring is open it is not symmetric, and the surface itself has to turn.
        let (yaw, shift): (f32, f32) = if self.roll < 1.0 {
            (spin, 0.0)
        } else {
            (0.0, spin)
        };
        let pose = Pose {
            aspect: texture.aspect(),
            roll: self.roll,
            yaw: shortest(yaw * TAU),
            tilt: shortest(tilt),
            zoom: zoom.exp(),
        };
        gbuffer.update(pose, width, height);
        (shift.rem_euclid(1.0) * 65536.0) as u16
    }

    pub(crate) fn advance(&mut self, elapsed: Duration) {
        let seconds = elapsed.min(LONGEST_STEP).as_secs_f32();
        let duration = if self.is_unrolling {
            -UNROLL_SECONDS
        } else {
            ROLL_SECONDS
        };
        self.roll = (self.roll + seconds / duration).clamp(0.0, 1.0);
        self.rest = (self.rest - seconds).max(0.0);
        if self.roll >= 1.0 && self.rest <= 0.0 {
            // Whole turns are dropped, or after hours an `f32` could not hold a frame's step.
            let step = seconds / SECONDS_A_TURN - self.goal.spin.round();
            self.goal.spin += step;
            self.angle.spin += step;
        }
        self.angle
            .approach(self.goal, 1.0 - (-seconds / EASING_SECONDS).exp());
    }
}

/// The same angle, from -π to π.
fn shortest(angle: f32) -> f32 {
    angle - TAU * (angle / TAU).round()
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    fn rasterised(yaw: f32, tilt: f32) -> GBuffer {
        let mut gbuffer = GBuffer::default();
        gbuffer.update(
            Pose {
                aspect: 1.0,
                roll: 1.0,
                yaw,
                tilt,
                zoom: 1.0,
            },
            168,
            138,
        );
        gbuffer
    }

    #[test]
    fn turning_it_shows_every_cell_of_the_board() {
        let mut seen = BTreeSet::new();
        for yaw in [0.0, 1.5, 3.0, 4.5] {
            for tilt in [0.76, -0.76] {
                let hits = rasterised(yaw, tilt)
                    .samples
                    .into_iter()
                    .filter(Sample::is_hit);
                seen.extend(
                    hits.map(|sample| [sample.u, sample.v].map(|at| (u32::from(at) * 23) >> 16)),
                );
            }
        }
        assert_eq!(seen.len(), 23 * 23);
    }

    #[test]
    fn the_surface_has_no_cracks() {
        for tilt in [0.0, 0.3, 0.76, 1.5] {
            let gbuffer = rasterised(0.4, tilt);
            let is_hit = |x, y| gbuffer.sample(x, y).is_some();
            for (x, y) in (1..138).flat_map(|y| (1..168).map(move |x| (x, y))) {
                let is_enclosed =
                    is_hit(x - 1, y) && is_hit(x + 1, y) && is_hit(x, y - 1) && is_hit(x, y + 1);
                assert!(is_hit(x, y) || !is_enclosed, "{x}, {y} at {tilt}");
            }
        }
    }
}
