//! A G-buffer: what each sample sees, found by rasterising triangles with a depth test.

use super::surface::{Pose, Vertex, lerp};

/// The mesh's quadrilaterals, round the ring and round the tube.
const MESH: (usize, usize) = (120, 60);
const FRACTION_BITS: u32 = 12;
/// The unit of [`Sample::stretch`], in samples.
pub(super) const STRETCH_UNIT: f32 = 32.0;

#[derive(Debug, Clone, Copy)]
pub(crate) struct Sample {
    /// Larger is nearer, in [`Sample::DEPTH_UNIT`]s of the ring's radius.
    pub(crate) depth: i16,
    /// Its place on the board in 65536ths, so that adding to it wraps as the board does.
    pub(crate) u: u16,
    pub(crate) v: u16,
    pub(crate) light: u8,
    pub(crate) gloss: u8,
    /// How long the board's width and its height would be, if all of it were as large as here.
    pub(super) stretch: [u8; 2],
}

impl Sample {
    pub(crate) const DEPTH_UNIT: f32 = 1024.0;
    const MISS: Self = Self {
        depth: i16::MIN,
        u: 0,
        v: 0,
        light: 0,
        gloss: 0,
        stretch: [0; 2],
    };

    pub(crate) fn is_hit(&self) -> bool {
        self.depth != i16::MIN
    }
}

#[derive(Default)]
pub(crate) struct GBuffer {
    pose: Pose,
    width: usize,
    height: usize,
    pub(super) samples: Vec<Sample>,
    /// About how many samples long the board's width and its height are, on the near side.
    pub(crate) extent: (f32, f32),
}

impl GBuffer {
    pub(super) fn update(&mut self, pose: Pose, width: usize, height: usize) {
        if (self.pose, self.width, self.height) == (pose, width, height) {
            return;
        }
        self.pose = pose;
        self.width = width;
        self.height = height;
        self.samples.clear();
        self.samples.resize(width * height, Sample::MISS);
        let (columns, rows) = MESH;
        let mut mesh = pose.mesh(columns, rows);
        self.fit(&mut mesh);
        let at = |column: usize, row: usize| &mesh[row * (columns + 1) + column];
        for row in 0..rows {
            for column in 0..columns {
                let corner = at(column, row);
                let opposite = at(column + 1, row + 1);
                self.fill([corner, at(column + 1, row), opposite]);
                self.fill([corner, opposite, at(column, row + 1)]);
            }
        }
        let middle = at(columns / 2, rows / 2);
        let length = |next: &Vertex, steps: usize| {
            (next.x - middle.x).hypot(next.y - middle.y) * steps as f32
        };
        self.extent = (
            length(at(columns / 2 + 1, rows / 2), columns),
            length(at(columns / 2, rows * 3 / 8), 8),
        );
    }

    /// What the sample in this column and row sees, if anything.
    pub(crate) fn sample(&self, x: usize, y: usize) -> Option<&Sample> {
        if x >= self.width {
            return None;
        }
        self.samples
            .get(y * self.width + x)
            .filter(|sample| sample.is_hit())
    }

    /// The samples that see the surface, in a square of this `side`.
    pub(crate) fn square(
        &self,
        left: usize,
        top: usize,
        side: usize,
    ) -> impl Iterator<Item = &Sample> {
        let starts = (top..top + side).map(move |y| y * self.width + left);
        starts
            .flat_map(move |start| &self.samples[start..start + side])
            .filter(|sample| sample.is_hit())
    }

    /// Centres the mesh and scales it to samples, so that at a zoom of 1 it just fits.
    fn fit(&self, mesh: &mut [Vertex]) {
        let range = |of: fn(&Vertex) -> f32| {
            let least = mesh.iter().map(of).fold(f32::INFINITY, f32::min);
            let most = mesh.iter().map(of).fold(f32::NEG_INFINITY, f32::max);
            (least.midpoint(most), most - least)
        };
        let (middle_x, span_x) = range(|at| at.x);
        let (middle_y, span_y) = range(|at| at.y);
        let width = self.width as f32;
        let height = self.height as f32;
        let zoom = lerp(1.0, 0.96 * self.pose.zoom, self.pose.ring());
        let scale = (width / span_x).min(height / span_y) * zoom;
        for vertex in mesh {
            vertex.x = width / 2.0 + (vertex.x - middle_x) * scale;
            vertex.y = height / 2.0 + (vertex.y - middle_y) * scale;
        }
    }

    /// Rasterises a triangle row by row. What is interpolated is a plane over the screen.
    fn fill(&mut self, corners: [&Vertex; 3]) {
        let [a, b, c] = corners;
        let area = (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
        let is_back = area <= 0.0;
        // Back-face culling: a closed surface never shows its inside.
        if is_back && self.pose.roll >= 1.0 || area.abs() < 1e-6 {
            return;
        }
        let brightness = if is_back { 130.0 } else { 254.0 };
        let [at_a, at_b, at_c] = corners.map(|at| {
            [
                at.depth * Sample::DEPTH_UNIT,
                at.u * 65534.0,
                at.v * 65534.0,
                at.light.min(1.0) * brightness,
                at.gloss.min(1.0) * brightness,
            ]
        });
        let slope = |for_b: f32, for_c: f32| -> [f32; 5] {
            std::array::from_fn(|index| {
                ((at_b[index] - at_a[index]) * for_b + (at_c[index] - at_a[index]) * for_c) / area
            })
        };
        let across = slope(c.y - a.y, a.y - b.y);
        let down = slope(a.x - c.x, b.x - a.x);
        // Fixed point, since turning a float into an integer is slow. Half a unit absorbs the rounding.
        let fixed = |value: f32| ((value + 0.5) * (1 << FRACTION_BITS) as f32) as i32;
        let steps = across.map(|step| (step * (1 << FRACTION_BITS) as f32) as i32);
        let stretch = [1, 2].map(|index| {
            let gradient = (across[index].powi(2) + down[index].powi(2)).sqrt();
            (65536.0 / gradient / STRETCH_UNIT + 0.5) as u8
        });

        let mut sorted = corners;
        sorted.sort_by(|one, other| one.y.total_cmp(&other.y));
        let [top, middle, bottom] = sorted;
        // Neighbours work out their common edge alike, so no crack opens between them.
        let edge = |from: &Vertex, to: &Vertex, y: f32| {
            from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y)
        };
        for row in (top.y + 0.5) as usize..self.height.min((bottom.y + 0.5) as usize) {
            let level = row as f32 + 0.5;
            let long = edge(top, bottom, level);
            let short = if level <= middle.y {
                edge(top, middle, level)
            } else {
                edge(middle, bottom, level)
            };
            let end = self.width.min((long.max(short) + 0.5) as usize);
            let start = end.min((long.min(short) + 0.5) as usize);
            let mut values: [i32; 5] = std::array::from_fn(|index| {
                fixed(
                    at_a[index]
                        + across[index] * (start as f32 + 0.5 - a.x)
                        + down[index] * (level - a.y),
                )
            });
            for sample in &mut self.samples[row * self.width..][start..end] {
                let [depth, along, round, light, gloss] =
                    values.map(|value| value >> FRACTION_BITS);
                if depth as i16 > sample.depth {
                    *sample = Sample {
                        depth: depth as i16,
                        u: along as u16,
                        v: round as u16,
                        light: light as u8,
                        gloss: gloss as u8,
                        stretch,
                    };
                }
                values = std::array::from_fn(|index| values[index].wrapping_add(steps[index]));
            }
        }
    }
}
