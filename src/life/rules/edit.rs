//! The changes that a person can make to a board.

use std::sync::Arc;

use super::grid::{Area, Grid};
use crate::life::{Rule, Size, Torus};
use crate::rng;
use crate::text::InputError;

/// Coordinates wrap and areas are clipped, so any edit applies to any board.
#[derive(Debug, Clone)]
pub(crate) enum Edit {
    /// Makes a line of cells, both ends included, alive or empty.
    Line((i64, i64), (i64, i64), bool),
    Toggle((i64, i64)),
    Clear(Area),
    /// With a percentage and a seed.
    RandomFill(Area, f64, u64),
    /// Adds a pattern's live cells, with its middle on the cell given.
    Stamp(Arc<Grid>, (usize, usize)),
    Resize(Size),
    Rule(Rule),
}

impl Torus {
    /// This board after `edit`. An edit that would drop cells is refused.
    pub(crate) fn edited(&self, edit: Edit) -> Result<Self, InputError> {
        let (mut torus, size) = (self.clone(), self.size());
        match edit {
            Edit::Line(from, to, is_alive) => {
                for (x, y) in line(from, to) {
                    torus.set(x, y, is_alive);
                }
            }
            Edit::Toggle((x, y)) => torus.set(x, y, !self.is_alive(x, y)),
            Edit::Clear(area) => torus.cells.clear(area.within(size)),
            Edit::RandomFill(area, percent, seed) => {
                let (area, mut rng) = (area.within(size), rng::seeded(seed));
                let soup = Grid::soup(area.width, area.height, percent / 100.0, &mut rng);
                torus.cells.clear(area);
                torus.cells.overlay(area.x, area.y, soup.rows());
            }
            Edit::Stamp(cells, centre) => {
                Self::check_room(cells.width(), cells.height(), size)?;
                let area = Area::around(centre, cells.width(), cells.height(), size);
                torus.cells.overlay(area.x, area.y, cells.rows());
            }
            Edit::Resize(size) => torus = self.resized(size)?,
            Edit::Rule(rule) => torus.rule = rule,
        }
        Ok(torus)
    }

    /// The same cells on a torus of another size. They keep their distance from the centre where
    /// that leaves them clear of the new seams, and are centred where it does not.
    fn resized(&self, size: Size) -> Result<Self, InputError> {
        size.check_memory()?;
        let mut resized = Self::new(size, self.rule);
        resized.generation = self.generation;
        let Some(area) = self.cells.tightest_bounds() else {
            return Ok(resized);
        };
        Self::check_room(area.width, area.height, size)?;
        let start = |start: usize, length: usize, old: usize, new: usize| {
            let kept = (start + new / 2).checked_sub(old / 2);
            kept.filter(|kept| kept + length <= new)
                .unwrap_or(new / 2 - length / 2)
        };
        let x = start(area.x, area.width, self.cells.width(), size.width());
        let y = start(area.y, area.height, self.cells.height(), size.height());
        resized.cells.overlay(x, y, self.cells.copy(area).rows());
        Ok(resized)
    }
}

fn line(from: (i64, i64), to: (i64, i64)) -> impl Iterator<Item = (i64, i64)> {
    let (across, down) = (to.0 - from.0, to.1 - from.1);
    let steps = across.abs().max(down.abs()).max(1);
    let rounded = move |length: i64, step: i64| (2 * length * step + steps).div_euclid(2 * steps);
    (0..=steps).map(move |step| (from.0 + rounded(across, step), from.1 + rounded(down, step)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::Pattern;

    #[test]
    fn a_line_has_no_gaps_and_both_its_ends() {
        let cells: Vec<(i64, i64)> = line((1, 0), (-3, 1)).collect();
        assert_eq!(cells, [(1, 0), (0, 0), (-1, 1), (-2, 1), (-3, 1)]);
        assert!(line((2, 2), (2, 2)).all(|cell| cell == (2, 2)));
    }

    #[test]
    fn resizing_keeps_a_pattern_whole_even_from_across_a_seam() {
        let glider: Pattern = "#CXRLE Pos=10,10\nbo$2bo$3o!".parse().unwrap();
        let torus = glider.place(Some(Size::CLASSIC), None).unwrap();
        for size in ["3x3", "9x40", "200x200"] {
            let resized = torus.edited(Edit::Resize(size.parse().unwrap())).unwrap();
            let bounds = resized.cells.bounds().unwrap();
            assert_eq!(resized.cells.copy(bounds), glider.to_grid(), "{size}");
        }
    }

    #[test]
    fn a_torus_too_small_for_the_cells_is_refused() {
        let full = Torus::soup(Size::CLASSIC, Rule::LIFE, 100.0, 0);
        let error = full
            .edited(Edit::Resize("22x99".parse().unwrap()))
            .unwrap_err();
        assert!(error.to_string().contains("at least 23x23"), "{error}");
    }
}
