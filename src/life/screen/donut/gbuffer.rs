//! A G-buffer: what each sample of each pixel sees, found by rasterising triangles with a depth
//! test. A pixel is half a character, and is supersampled 3×3.

use ratatui::layout::Size;

use super::surface::{Pose, Vertex, lerp};

/// The samples along a pixel's side.
pub(super) const SAMPLES: usize = 3;
/// The mesh's quadrilaterals, round the ring and round the tube.
const MESH: (usize, usize) = (96, 48);

#[derive(Debug, Clone, Copy)]
pub(super) struct Sample {
    pub(super) depth: f32,
    /// Its place on the board in 65536ths, so that adding to it wraps as the board does.
    pub(super) u: u16,
    pub(super) v: u16,
    pub(super) light: u8,
    pub(super) gloss: u8,
}

impl Sample {
    const MISS: Self = Self {
        depth: f32::NEG_INFINITY,
        u: 0,
        v: 0,
        light: 0,
        gloss: 0,
    };
}

#[derive(Default)]
pub(super) struct GBuffer {
    pose: Pose,
    size: Size,
    samples: Vec<Sample>,
    /// About how many pixels long the board's width and its height are, on the near side.
    pub(super) extent: (f32, f32),
}

impl GBuffer {
    pub(super) fn update(&mut self, pose: Pose, size: Size) {
        if (self.pose, self.size) == (pose, size) {
            return;
        }
        (self.pose, self.size) = (pose, size);
        let (width, height) = self.dimensions();
        self.samples.clear();
        self.samples.resize(width * height, Sample::MISS);
        let (columns, rows) = MESH;
        let mut mesh = pose.mesh(columns, rows);
        self.fit(&mut mesh);
        let at = |column: usize, row: usize| &mesh[row * (columns + 1) + column];
        for (row, column) in (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column)))
        {
            let (corner, opposite) = (at(column, row), at(column + 1, row + 1));
            self.fill([corner, at(column + 1, row), opposite]);
            self.fill([corner, opposite, at(column, row + 1)]);
        }
        let middle = at(columns / 2, rows / 2);
        let pixels = |next: &Vertex, steps: usize| {
            (next.x - middle.x).hypot(next.y - middle.y) * steps as f32 / SAMPLES as f32
        };
        self.extent = (
            pixels(at(columns / 2 + 1, rows / 2), columns),
            pixels(at(columns / 2, rows * 3 / 8), 8),
        );
    }

    /// What the sample in this column and row sees, if anything.
    pub(super) fn sample(&self, x: usize, y: usize) -> Option<&Sample> {
        let (width, _) = self.dimensions();
        let sample = self.samples.get(y * width + x).filter(|_| x < width)?;
        sample.depth.is_finite().then_some(sample)
    }

    /// The samples of a pixel that see the surface.
    pub(super) fn pixel(&self, x: usize, y: usize) -> impl Iterator<Item = &Sample> {
        let (width, _) = self.dimensions();
        let rows = (0..SAMPLES).map(move |row| (y * SAMPLES + row) * width + x * SAMPLES);
        rows.flat_map(|start| &self.samples[start..start + SAMPLES])
            .filter(|sample| sample.depth.is_finite())
    }

    fn dimensions(&self) -> (usize, usize) {
        let Size { width, height } = self.size;
        (
            usize::from(width) * SAMPLES,
            usize::from(height) * 2 * SAMPLES,
        )
    }

    /// Centres the mesh and scales it to samples, so that at a zoom of 1 it just fits.
    fn fit(&self, mesh: &mut [Vertex]) {
        let range = |of: fn(&Vertex) -> f32| {
            let least = mesh.iter().map(of).fold(f32::INFINITY, f32::min);
            let most = mesh.iter().map(of).fold(f32::NEG_INFINITY, f32::max);
            (least.midpoint(most), most - least)
        };
        let ((middle_x, span_x), (middle_y, span_y)) = (range(|at| at.x), range(|at| at.y));
        let (width, height) = self.dimensions();
        let (width, height) = (width as f32, height as f32);
        let zoom = lerp(1.0, 0.96 * self.pose.zoom, self.pose.ring());
        let scale = (width / span_x).min(height / span_y) * zoom;
        for vertex in mesh {
            vertex.x = width / 2.0 + (vertex.x - middle_x) * scale;
            vertex.y = height / 2.0 + (vertex.y - middle_y) * scale;
        }
    }

    /// Rasterises a triangle by its barycentric coordinates.
    fn fill(&mut self, [a, b, c]: [&Vertex; 3]) {
        let area = (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
        let is_back = area <= 0.0;
        // Back-face culling: a closed surface never shows its inside.
        if is_back && self.pose.roll >= 1.0 {
            return;
        }
        let (width, height) = self.dimensions();
        let span = |[p, q, r]: [f32; 3], end: usize| {
            (p.min(q).min(r) + 0.5) as usize..end.min((p.max(q).max(r) + 0.5) as usize)
        };
        let inverse = area.recip();
        for y in span([a.y, b.y, c.y], height) {
            for x in span([a.x, b.x, c.x], width) {
                let (dx, dy) = (x as f32 + 0.5 - a.x, y as f32 + 0.5 - a.y);
                let to_b = (dx * (c.y - a.y) - dy * (c.x - a.x)) * inverse;
                let to_c = (dy * (b.x - a.x) - dx * (b.y - a.y)) * inverse;
                // The slack closes the cracks that rounding would leave between triangles.
                if to_b.min(to_c).min(1.0 - to_b - to_c) < -1e-3 {
                    continue;
                }
                let blend = |of: fn(&Vertex) -> f32| {
                    of(a) + (of(b) - of(a)) * to_b + (of(c) - of(a)) * to_c
                };
                let sample = &mut self.samples[y * width + x];
                if blend(|at| at.depth) > sample.depth {
                    let brightness = if is_back { 130.0 } else { 255.0 };
                    *sample = Sample {
                        depth: blend(|at| at.depth),
                        u: (blend(|at| at.u) * 65536.0) as u16,
                        v: (blend(|at| at.v) * 65536.0) as u16,
                        light: (blend(|at| at.light) * brightness) as u8,
                        gloss: (blend(|at| at.gloss) * brightness) as u8,
                    };
                }
            }
        }
    }
}
