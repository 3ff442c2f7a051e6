//! The board wrapped round a torus in three dimensions, by deferred shading.
//!
//! [`surface`] bends the flat board into a tube and a ring, [`gbuffer`] rasterises that into what
//! each pixel sees, and [`shading`] colours the pixels from a [`Texture`] of the board. A torus
//! looks the same as it spins, so the spin only shifts the texture, and the G-buffer is kept.

mod gbuffer;
mod preview;
mod shading;
mod surface;
#[cfg(test)]
mod tests;

use std::f32::consts::{PI, TAU};
use std::time::{Duration, Instant};

use ratatui::layout::Rect;

use crate::shell::{Canvas, Theme};
use gbuffer::GBuffer;
pub(super) use preview::for_menu;
pub(super) use shading::Texture;
use surface::Pose;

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
struct Camera {
    /// About the axis through the hole, in turns.
    spin: f32,
    /// In radians: 0 is edge on, and a right angle looks through the hole.
    tilt: f32,
    /// The natural logarithm of the magnification; 0 fits the area.
    zoom: f32,
}

impl Camera {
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

pub(super) struct Donut {
    /// From 0, the flat board, to 1, the closed ring.
    roll: f32,
    is_unrolling: bool,
    camera: Camera,
    goal: Camera,
    /// The seconds until it spins by itself again.
    rest: f32,
    last_drawn: Option<Instant>,
    gbuffer: GBuffer,
}

impl Donut {
    /// Starts as the flat board, and rolls up.
    pub(super) fn flat() -> Self {
        Self {
            roll: 0.0,
            ..Self::rolled()
        }
    }

    pub(super) fn rolled() -> Self {
        Self {
            roll: 1.0,
            is_unrolling: false,
            camera: Camera::START,
            goal: Camera::START,
            rest: 0.0,
            last_drawn: None,
            gbuffer: GBuffer::default(),
        }
    }

    /// Starts to open out, or to roll up again if it was opening.
    pub(super) fn reverse(&mut self) {
        self.is_unrolling = !self.is_unrolling;
    }

    /// Whether it has opened out, so that the flat view can take over.
    pub(super) fn is_flat(&self, theme: &Theme) -> bool {
        self.is_unrolling && (self.roll <= 0.0 || theme.less_motion)
    }

    /// Turns it by presses of the arrows: the near side goes right and down.
    pub(super) fn turn(&mut self, right: f32, down: f32) {
        self.goal.spin += right / 24.0;
        self.goal.tilt += down * PI / 16.0;
        self.rest = REST_SECONDS;
    }

    /// Turns it by the columns and rows that the mouse has moved.
    pub(super) fn drag(&mut self, columns: i32, rows: i32) {
        self.turn(columns as f32 / 10.0, rows as f32 / 3.0);
    }

    pub(super) fn zoom(&mut self, steps: f32) {
        self.goal.zoom = (self.goal.zoom + steps * 0.2).clamp(-0.4, 1.2);
    }

    /// Draws it as it has moved by `now`. With less motion it shows the goal at once.
    pub(super) fn draw(
        &mut self,
        canvas: &mut Canvas,
        area: Rect,
        texture: &Texture,
        now: Instant,
    ) {
        let area = area.intersection(canvas.area());
        let last = self.last_drawn.replace(now).unwrap_or(now);
        if canvas.theme.less_motion {
            (self.roll, self.camera) = (1.0, self.goal);
        } else {
            self.advance((now - last).min(LONGEST_STEP).as_secs_f32());
        }
        let Camera { spin, tilt, zoom } = self.camera;
        // While the ring is open it is not symmetric, and the surface itself has to turn.
        let (yaw, shift) = if self.roll < 1.0 {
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
        self.gbuffer.update(pose, area.as_size());
        shading::draw(canvas, area, &self.gbuffer, texture, shift);
    }

    fn advance(&mut self, seconds: f32) {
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
            self.camera.spin += step;
        }
        self.camera
            .approach(self.goal, 1.0 - (-seconds / EASING_SECONDS).exp());
    }
}

/// The same angle, from -π to π.
fn shortest(angle: f32) -> f32 {
    angle - TAU * (angle / TAU).round()
}
