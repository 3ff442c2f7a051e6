//! The dots of a view, taken from the board. It is all that drawing needs, whatever the board's size.

use super::view::{Axis, View};
use crate::life::rules::bits;
use crate::life::{Size, Torus};

/// How many rasters a trail takes to fade.
pub(super) const TRAIL_LENGTH: u8 = 8;
/// Ages are not told apart beyond this.
pub(super) const OLD_AGE: u8 = 48;
/// The age of a cell that was not seen being born.
const UNKNOWN_AGE: u8 = 2;
/// The rows of a large dot from which its density is judged.
const SAMPLED_ROWS: usize = 4;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Dot {
    Empty,
    /// A live cell, with the generations that it has been seen for.
    Alive(u8),
    /// A cell that died lately, with what is left of its trail.
    Trail(u8),
    /// A square of cells of which some live, with their share in 255ths.
    Density(u8),
}

impl Dot {
    pub(super) fn is_lit(self) -> bool {
        matches!(self, Self::Alive(_) | Self::Density(_))
    }

    /// What a cell looks like `steps` generations after it looked like this.
    fn later(self, is_alive: bool, steps: u64) -> Self {
        let (older, fainter) = (steps.min(4) as u8, steps.min(1) as u8);
        match (self, is_alive) {
            (Self::Alive(age), true) => Self::Alive((age + older).min(OLD_AGE)),
            (_, true) => Self::Alive(0),
            (Self::Alive(_), false) if steps > 0 => Self::Trail(TRAIL_LENGTH),
            (Self::Trail(left), false) if left > fainter => Self::Trail(left - fainter),
            _ => Self::Empty,
        }
    }
}

/// The dots that a raster has in one direction: those in view and some more, to pan into.
#[derive(Debug, Clone, Copy)]
pub(super) struct Span {
    axis: Axis,
    first: i64,
    count: usize,
}

impl Span {
    fn new(axis: Axis) -> Self {
        let spare = axis.count / 16 + 2;
        Self {
            axis,
            first: axis.first - spare as i64,
            count: axis.lap.min(axis.count + 2 * spare),
        }
    }

    /// The first cell of each dot.
    fn cells(self) -> impl Iterator<Item = usize> {
        (self.first..)
            .take(self.count)
            .map(move |dot| self.axis.cell(dot))
    }

    /// Which of the dots holds `cell`.
    pub(super) fn index(self, cell: usize) -> Option<usize> {
        let dot = (cell / self.axis.scale) as i64;
        let index = (dot - self.first).rem_euclid(self.axis.lap as i64) as usize;
        (index < self.count).then_some(index)
    }
}

#[derive(Debug)]
pub(super) struct Raster {
    pub(super) columns: Span,
    pub(super) rows: Span,
    dots: Vec<Dot>,
    size: Size,
    generation: u64,
}

impl Raster {
    /// Ages and trails go on from the raster `before`.
    pub(super) fn take(torus: &Torus, view: &View, before: Option<&Self>) -> Self {
        let mut view = *view;
        view.torus = torus.size();
        let mut raster = Self {
            columns: Span::new(view.across()),
            rows: Span::new(view.down()),
            dots: Vec::new(),
            size: torus.size(),
            generation: torus.generation,
        };
        match view.zoom.scale {
            1 => raster.sample_cells(torus, before),
            scale => {
                raster.sample_densities(torus, scale);
                raster.thin_out();
            }
        }
        raster
    }

    pub(super) fn dot(&self, column: Option<usize>, row: Option<usize>) -> Option<Dot> {
        Some(self.dots[row? * self.columns.count + column?])
    }

    pub(super) fn is_lit(&self, (x, y): (usize, usize)) -> bool {
        self.dot(self.columns.index(x), self.rows.index(y))
            .is_some_and(Dot::is_lit)
    }

    fn sample_cells(&mut self, torus: &Torus, before: Option<&Self>) {
        let before =
            before.filter(|before| before.size == self.size && before.rows.axis.scale == 1);
        let steps = before.map_or(0, |before| before.generation.abs_diff(self.generation));
        let columns: Vec<(usize, Option<usize>)> = (self.columns.cells())
            .map(|x| (x, before.and_then(|before| before.columns.index(x))))
            .collect();
        for y in self.rows.cells() {
            let row_before = before.and_then(|before| before.rows.index(y));
            self.dots.extend(columns.iter().map(|&(x, column_before)| {
                let is_alive = torus.cells.get(x, y);
                match before.and_then(|before| before.dot(column_before, row_before)) {
                    Some(dot) => dot.later(is_alive, steps),
                    None if is_alive => Dot::Alive(UNKNOWN_AGE),
                    None => Dot::Empty,
                }
            }));
        }
    }

    /// Every row counts for whether a dot is lit, so that a lone glider is never missed.
    fn sample_densities(&mut self, torus: &Torus, scale: usize) {
        let (grid, columns): (_, Vec<usize>) = (&torus.cells, self.columns.cells().collect());
        let mut merged: Vec<u64> = vec![0; grid.row_words()];
        for top in self.rows.cells() {
            let rows = top..grid.height().min(top + scale);
            merged.fill(0);
            for y in rows.clone() {
                for (merged, word) in merged.iter_mut().zip(grid.row(y)) {
                    *merged |= word;
                }
            }
            let sampled = rows.step_by(scale.div_ceil(SAMPLED_ROWS));
            let sampled: Vec<&[u64]> = sampled.map(|y| grid.row(y)).collect();
            self.dots.extend(columns.iter().map(|&left| {
                let cells = left..grid.width().min(left + scale);
                if bits::count(&merged, cells.clone()) == 0 {
                    return Dot::Empty;
                }
                let counts = sampled.iter().map(|row| bits::count(row, cells.clone()));
                let alive: u32 = counts.sum();
                Dot::Density((255 * alive / (sampled.len() * cells.len()) as u32) as u8)
            }));
        }
    }

    /// Zoomed out, a soup would light every dot. So a dot whose four neighbours are lit is cleared
    /// if its density is below the mean.
    fn thin_out(&mut self) {
        let share = |dot: &Dot| match *dot {
            Dot::Density(share) => Some(usize::from(share)),
            _ => None,
        };
        let (before, width) = (self.dots.clone(), self.columns.count);
        let shares = || before.iter().filter_map(share);
        let (total, lit) = (shares().sum::<usize>(), shares().count());
        for (index, dot) in self.dots.iter_mut().enumerate() {
            let offsets = [-(width as isize), -1, 1, width as isize].into_iter();
            let mut beside = offsets.filter_map(|by| before.get(index.wrapping_add_signed(by)));
            let is_thin = share(dot).is_some_and(|share| share * lit < total);
            if is_thin && beside.all(|dot| dot.is_lit()) {
                *dot = Dot::Empty;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use ratatui::layout::Rect;

    use super::*;
    use crate::life::Rule;

    const AREA: Rect = Rect::new(0, 0, 56, 23);

    #[test]
    fn one_cell_lights_one_dot_however_far_out() {
        let mut torus = Torus::new(Size::new(5001, 3001).unwrap(), Rule::LIFE);
        torus.set(5000, 2999, true);
        let raster = Raster::take(&torus, &View::of_whole(torus.size(), AREA), None);
        assert!(raster.is_lit((5000, 2999)));
        assert_eq!(raster.dots.iter().filter(|dot| dot.is_lit()).count(), 1);
    }

    #[test]
    fn cells_age_and_leave_trails_that_fade() {
        let mut torus = Torus::new(Size::CLASSIC, Rule::LIFE);
        for (x, y) in [(4, 5), (5, 5), (6, 5), (15, 15)] {
            torus.set(x, y, true);
        }
        let mut view = View::of_whole(torus.size(), AREA);
        let mut raster = Raster::take(&torus, &view, None);
        for _ in 0..3 {
            torus.advance(1);
            view.pan_by(7, -2);
            raster = Raster::take(&torus, &view, Some(&raster));
        }
        let dot = |x, y| {
            raster
                .dot(raster.columns.index(x), raster.rows.index(y))
                .unwrap()
        };
        assert_eq!(
            [dot(5, 5), dot(5, 4)],
            [Dot::Alive(UNKNOWN_AGE + 3), Dot::Alive(0)]
        );
        assert_eq!(
            [dot(4, 5), dot(15, 15)],
            [TRAIL_LENGTH, TRAIL_LENGTH - 2].map(Dot::Trail)
        );
    }
}
