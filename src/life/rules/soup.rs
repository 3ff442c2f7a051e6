//! Random starts: all over a torus or in a central patch, and with a symmetry or without.

use super::grid::Grid;
use super::{Board, BoardError, Patch, Plane, Region, Rule, Topology, Torus, bits};
use crate::rng;

/// The side of a soup on the plane, as in Catagolue's searches.
const PLANE_SIDE: usize = 16;

/// What leaves a soup as it is. Our rules are isotropic, so they keep a symmetry for ever.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Symmetry {
    /// C1.
    #[default]
    None,
    /// D2: left and right are mirror images.
    Mirror,
    /// C2.
    HalfTurn,
    /// D4: so are top and bottom.
    TwoMirrors,
    /// C4. It needs a square.
    QuarterTurn,
    /// D8: every turn and mirror of a square.
    Kaleidoscope,
}

impl Symmetry {
    /// Gives each cell the state of the first of its images, which keeps the density.
    fn impose(self, soup: Grid) -> Grid {
        if self == Self::None {
            return soup;
        }
        let last_x = soup.width() - 1;
        let last_y = soup.height() - 1;
        let mut grid = Grid::new(soup.width(), soup.height());
        for (y, row) in soup.rows().enumerate() {
            for x in bits::runs(row).flatten() {
                let far_x = last_x - x;
                let far_y = last_y - y;
                let images: &[(usize, usize)] = match self {
                    Self::None => &[],
                    Self::Mirror => &[(far_x, y)],
                    Self::HalfTurn => &[(far_x, far_y)],
                    Self::TwoMirrors => &[(far_x, y), (x, far_y), (far_x, far_y)],
                    Self::QuarterTurn => &[(far_y, x), (far_x, far_y), (y, far_x)],
                    Self::Kaleidoscope => &[
                        (far_x, y),
                        (x, far_y),
                        (far_x, far_y),
                        (y, x),
                        (far_y, x),
                        (y, far_x),
                        (far_y, far_x),
                    ],
                };
                if images.iter().all(|&image| (x, y) <= image) {
                    grid.set(x, y, true);
                    for &(x, y) in images {
                        grid.set(x, y, true);
                    }
                }
            }
        }
        grid
    }
}

impl Board {
    /// About `percent` of the cells live: all over a torus, or in a small square of the plane.
    pub(crate) fn soup(
        topology: Topology,
        rule: Rule,
        percent: f64,
        seed: u64,
    ) -> Result<Self, BoardError> {
        Self::patch_soup(topology, rule, percent, seed, None, Symmetry::None)
    }

    /// The same with a `symmetry`, and with a `side` only in a central square. That is cut down to
    /// what a torus has room for.
    pub(crate) fn patch_soup(
        topology: Topology,
        rule: Rule,
        percent: f64,
        seed: u64,
        side: Option<usize>,
        symmetry: Symmetry,
    ) -> Result<Self, BoardError> {
        let soup = |width: usize, height: usize| {
            symmetry.impose(Grid::soup(
                width,
                height,
                percent / 100.0,
                &mut rng::seeded(seed),
            ))
        };
        let Topology::Torus(whole) = topology else {
            let side = side.unwrap_or(PLANE_SIDE);
            Patch::check_sides(side as u64, side as u64)?;
            let corner = -(side as i64) / 2;
            let plane = Plane::new(Vec::new(), rule, 0);
            return Ok(plane
                .stamped(corner, corner, &soup(side, side).into())?
                .into());
        };
        let needs_square = matches!(symmetry, Symmetry::QuarterTurn | Symmetry::Kaleidoscope);
        let shorter = whole.width().min(whole.height());
        let mut torus = Torus::new(whole, rule);
        match side.or(needs_square.then_some(shorter)) {
            None => torus.cells = soup(whole.width(), whole.height()),
            Some(side) => {
                let side = side.min(shorter);
                let Region { x, y, .. } =
                    Region::around(whole.region().centre(), side as u64, side as u64);
                torus.cells.overlay(x, y, soup(side, side).rows());
            }
        }
        Ok(torus.into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::Size;

    #[test]
    fn a_soup_has_its_symmetry_its_side_and_its_density() {
        let torus = Topology::Torus(Size::new(140, 120).unwrap());
        for (symmetry, like_itself) in [
            (Symmetry::None, 1),
            (Symmetry::Mirror, 2),
            (Symmetry::HalfTurn, 2),
            (Symmetry::TwoMirrors, 4),
            (Symmetry::QuarterTurn, 4),
            (Symmetry::Kaleidoscope, 8),
        ] {
            for (topology, side) in [(torus, 100), (Topology::Plane, 101)] {
                let board =
                    Board::patch_soup(topology, Rule::LIFE, 30.0, 1, Some(side), symmetry).unwrap();
                let cells = board.copy(board.bounds().unwrap()).unwrap().cells;
                assert_eq!((cells.width(), cells.height()), (side, side));
                assert_eq!(
                    cells.orientations().filter(|image| *image == cells).count(),
                    like_itself
                );
                assert!((2600..3500).contains(&cells.population()), "{symmetry:?}");
            }
        }
    }

    #[test]
    fn a_plain_soup_is_the_one_that_its_seed_has_always_given() {
        let board = Board::soup(Topology::Torus(Size::CLASSIC), Rule::LIFE, 35.0, 7).unwrap();
        assert_eq!(
            board,
            Torus::soup(Size::CLASSIC, Rule::LIFE, 35.0, 7).into()
        );
    }
}
