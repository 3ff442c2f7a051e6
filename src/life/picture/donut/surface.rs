//! The board as a parametric surface, from flat to a torus, projected and lit (Blinn-Phong).
//!
//! x is to the right, y up, and z towards the eye. The ring's centre line has a radius of 1.

use std::f32::consts::TAU;

type Vector = [f32; 3];

const EYE_DISTANCE: f32 = 6.0;
/// The ring leans a little, which looks less like a diagram.
const LEAN: f32 = 0.2;
/// Unit vectors: towards the light, and halfway between that and the eye.
const LIGHT: Vector = [-0.48, 0.64, 0.6];
const HALFWAY: Vector = [-0.268, 0.358, 0.894];

/// All that decides the surface's shape on the screen.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(super) struct Pose {
    /// The board's height over its width.
    pub(super) aspect: f32,
    /// From 0 to 1: first the top and bottom edges meet, and then the ends of that tube.
    pub(super) roll: f32,
    pub(super) yaw: f32,
    pub(super) tilt: f32,
    pub(super) zoom: f32,
}

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Vertex {
    /// After the perspective division, with y down.
    pub(super) x: f32,
    pub(super) y: f32,
    /// Larger is nearer.
    pub(super) depth: f32,
    /// Its place on the board, each from 0 to 1.
    pub(super) u: f32,
    pub(super) v: f32,
    /// Ambient and diffuse light, from 0 to 1.
    pub(super) light: f32,
    /// The highlight and the rim light, from 0 to 1.
    pub(super) gloss: f32,
}

impl Pose {
    fn tube(&self) -> f32 {
        smoothstep((self.roll - 0.06) / 0.44)
    }

    /// How far the tube has bent into a ring, from 0 to 1.
    pub(super) fn ring(&self) -> f32 {
        smoothstep((self.roll - 0.52) / 0.48)
    }

    /// A grid of vertices, row by row, with this many quadrilaterals each way.
    pub(super) fn mesh(&self, columns: usize, rows: usize) -> Vec<Vertex> {
        let tube = self.tube();
        let ring = self.ring();
        // Cells would be square at a radius of `aspect`, but the hole has to stay open.
        let radius = self.aspect.clamp(0.3, 0.46);
        let girth = TAU * radius;
        let length = lerp(girth / self.aspect, TAU, ring);
        // The tube is seen from behind, where its edges meet, and a little from one end.
        let yaw = Rotation::by(self.yaw * ring);
        let swing = Rotation::by(-0.6 * tube * (1.0 - ring));
        let tilt = Rotation::by(lerp(2.5 * tube.powf(0.75), self.tilt, ring));
        let lean = Rotation::by(LEAN * ring);
        let to_view = |[x, y, z]: Vector| -> Vector {
            let (z, x) = yaw.apply(z, x);
            let (y, z) = tilt.apply(y, z);
            let (z, x) = swing.apply(z, x);
            let (x, y) = lean.apply(x, y);
            [x, y, z]
        };
        let along: Vec<Arc> = (0..=columns)
            .map(|i| Arc::at(i, columns, length, ring))
            .collect();
        let mut vertices = Vec::with_capacity((columns + 1) * (rows + 1));
        for across in (0..=rows).map(|j| Arc::at(j, rows, girth, tube)) {
            let out = across.sag + radius * tube;
            // Ambient occlusion: the inside of the hole sees less of the sky.
            let openness = 1.0 + 0.25 * ring * across.cos.min(0.0);
            vertices.extend(along.iter().map(|along| {
                let place = [
                    along.run + out * along.sin,
                    -across.run,
                    along.sag + ring + out * along.cos,
                ];
                let normal = [across.cos * along.sin, -across.sin, across.cos * along.cos];
                let [x, y, depth] = to_view(place);
                let (light, gloss) = illuminate(to_view(normal));
                let scale = 1.0 / (EYE_DISTANCE - depth);
                Vertex {
                    x: x * scale,
                    y: -y * scale,
                    depth,
                    u: along.share,
                    v: across.share,
                    light: light * openness,
                    gloss: gloss * openness,
                }
            }));
        }
        vertices
    }
}

fn illuminate(normal: Vector) -> (f32, f32) {
    // The light wraps a little past the terminator, so that the far side stays legible.
    let diffuse = ((dot(normal, LIGHT) + 0.35) / 1.35).max(0.0);
    let highlight = dot(normal, HALFWAY).max(0.0).powi(64);
    let rim = (1.0 - normal[2].abs()).powi(3);
    (
        0.14 + 0.86 * diffuse * diffuse,
        0.5 * highlight + 0.65 * rim,
    )
}

/// A point of a line that is bent about its middle into part of a circle.
struct Arc {
    /// How far along the line it is, from 0 to 1.
    share: f32,
    /// Its distance from the middle, along the unbent line and (never above 0) across it.
    run: f32,
    sag: f32,
    /// Of the angle through which the line has turned there.
    sin: f32,
    cos: f32,
}

impl Arc {
    /// A `bend` of 1 closes the circle.
    fn at(step: usize, steps: usize, length: f32, bend: f32) -> Self {
        let share = step as f32 / steps as f32;
        let turn = TAU * bend.max(1e-4);
        let angle = turn * (share - 0.5);
        let radius = length / turn;
        let (sin, cos) = angle.sin_cos();
        // This is `cos - 1`, without its loss of precision at small angles.
        let drop = -2.0 * (angle / 2.0).sin().powi(2);
        Self {
            share,
            run: radius * sin,
            sag: radius * drop,
            sin,
            cos,
        }
    }
}

struct Rotation {
    sin: f32,
    cos: f32,
}

impl Rotation {
    fn by(angle: f32) -> Self {
        let (sin, cos) = angle.sin_cos();
        Self { sin, cos }
    }

    fn apply(&self, a: f32, b: f32) -> (f32, f32) {
        (a * self.cos - b * self.sin, a * self.sin + b * self.cos)
    }
}

fn dot(a: Vector, b: Vector) -> f32 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

pub(super) fn lerp(from: f32, to: f32, amount: f32) -> f32 {
    from + (to - from) * amount
}

pub(crate) fn smoothstep(value: f32) -> f32 {
    let value = value.clamp(0.0, 1.0);
    value * value * (3.0 - 2.0 * value)
}
