//! The whole torus as a picture to wrap round the donut.

use crate::life::Size;
use crate::life::picture::raster::Dot;
use crate::life::picture::{Ink, Raster, View, Window, Zoom};
use crate::life::rules::Topology;

/// The view whose raster has every cell of the torus, as finely as a donut in `window` shows them.
pub(crate) fn texture_view(size: Size, window: Window) -> View {
    let most: usize = if window.is_glyphs { 256 } else { 640 };
    let scale = size.width().max(size.height()).div_ceil(most) as u64;
    let window = Window {
        width: most,
        height: most,
        ..window
    };
    View::new(Topology::Torus(size), window, Zoom { dot_side: 1, scale })
}

pub(crate) struct Texture {
    pub(crate) width: usize,
    pub(crate) height: usize,
    /// Row by row. `None` is an empty cell.
    pub(crate) cells: Vec<Option<Ink>>,
}

impl Texture {
    /// `raster` is of the [`texture_view`].
    pub(crate) fn new(raster: &Raster, size: Size, window: Window) -> Self {
        let scale = texture_view(size, window).zoom.scale as usize;
        let columns: Vec<Option<usize>> = (0..size.width())
            .step_by(scale)
            .map(|x| raster.columns.index(x as i64))
            .collect();
        let mut cells: Vec<Option<Ink>> = Vec::new();
        for y in (0..size.height()).step_by(scale) {
            let row = raster.rows.index(y as i64);
            cells.extend(
                columns
                    .iter()
                    .map(|&column| match raster.dot(column, row)? {
                        Dot::Alive(age) => Some(Ink::Age(age)),
                        Dot::Dying(decay) => Some(Ink::Dying(decay / 8)),
                        Dot::Density(share) => Some(Ink::Density(raster.level(share.into()))),
                        Dot::Empty | Dot::Trail(_) | Dot::Thin(_) => None,
                    }),
            );
        }
        Self {
            width: columns.len(),
            height: cells.len() / columns.len(),
            cells,
        }
    }

    pub(super) fn aspect(&self) -> f32 {
        self.height as f32 / self.width as f32
    }
}
