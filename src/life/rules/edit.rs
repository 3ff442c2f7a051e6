//! The changes that a person can make to a board.

use std::sync::Arc;

use super::grid::{Area, Grid};
use super::quadtree::{Builder, Quadtree};
use super::{Automaton, Board, Patch, Plane, Region, Size, Topology, Torus, check_patch};
use crate::rng;
use crate::text::{InputError, InputErrorKind};

/// The most cells in a drawn line.
const MAX_LINE: u64 = 1 << 22;

/// On a torus, coordinates wrap and regions are clipped.
#[derive(Debug, Clone)]
pub(crate) enum Edit {
    /// Makes a line of cells, both ends included, alive or empty.
    Line((i64, i64), (i64, i64), bool),
    Toggle((i64, i64)),
    Clear(Region),
    /// With a percentage and a seed.
    RandomFill(Region, f64, u64),
    /// Adds a pattern's cells, with its middle on the cell given.
    Stamp(Arc<Patch>, (i64, i64)),
    /// Moves the cells to a torus of another size, or between a torus and the plane.
    Topology(Topology),
    Rule(Automaton),
}

impl Board {
    /// This board after `edit`. An edit that would drop cells, or pass a limit, is refused.
    pub(crate) fn edited(&self, edit: Edit) -> Result<Self, InputError> {
        match self {
            Self::Torus(torus) => edit_torus(torus, edit),
            Self::Plane(plane) => edit_plane(plane, edit),
        }
    }

    /// The same cells on another board. They keep their distance from the centre, unless that
    /// would put them across the seams of a new torus: then they are centred.
    fn moved_to(&self, topology: Topology) -> Result<Self, InputError> {
        let (rule, generation) = (self.rule(), self.generation());
        topology.check(rule)?;
        let bounds = self.bounds().unwrap_or_default();
        let old_centre = self.torus().map_or((0, 0), |torus| centre(torus.size()));
        let (x, y) = (bounds.x - old_centre.0, bounds.y - old_centre.1);
        let Topology::Torus(size) = topology else {
            let cells = match self {
                Self::Plane(plane) => plane.cells.clone(),
                Self::Torus(_) => Quadtree::from_rows(x, y, self.copy(bounds)?.cells.rows())?,
            };
            return Plane::new(cells, rule, generation).map(Self::Plane);
        };
        let clamped = |cells: u64| usize::try_from(cells).unwrap_or(usize::MAX);
        let (width, height) = (clamped(bounds.width), clamped(bounds.height));
        Torus::check_room(width, height, size)?;
        let start = |from_centre: i64, length: usize, side: usize| {
            let kept = usize::try_from(from_centre + side as i64 / 2).ok();
            kept.filter(|kept| kept + length <= side)
                .unwrap_or(side / 2 - length / 2)
        };
        let mut torus = Torus::empty(size, rule);
        torus.generation = generation;
        if width > 0 {
            let (x, y) = (
                start(x, width, size.width()),
                start(y, height, size.height()),
            );
            torus.stamp(x, y, &self.copy(bounds)?);
        }
        Ok(torus.into())
    }
}

fn centre(size: Size) -> (i64, i64) {
    Region::from(Area::from(size)).centre()
}

fn edit_torus(old: &Torus, edit: Edit) -> Result<Board, InputError> {
    let (mut torus, size) = (old.clone(), old.size());
    let mut clear = |area: Area| torus.layers_mut().for_each(|layer| layer.clear(area));
    match edit {
        Edit::Line(from, to, is_alive) => {
            for (x, y) in line(from, to)? {
                torus.set(x, y, is_alive);
            }
        }
        Edit::Toggle((x, y)) => torus.set(x, y, !old.is_alive(x, y)),
        Edit::Clear(region) => clear(Area::of(region, size)),
        Edit::RandomFill(region, percent, seed) => {
            let area = Area::of(region, size);
            clear(area);
            let soup = Grid::soup(
                area.width,
                area.height,
                percent / 100.0,
                &mut rng::seeded(seed),
            );
            torus.cells.overlay(area.x, area.y, soup.rows());
        }
        Edit::Stamp(patch, centre) => {
            let (width, height) = (patch.cells.width(), patch.cells.height());
            Torus::check_room(width, height, size)?;
            let area = Area::around(size.wrap(centre.0, centre.1), width, height, size);
            torus.stamp(area.x, area.y, &patch);
        }
        Edit::Topology(topology) => return Board::Torus(torus).moved_to(topology),
        Edit::Rule(rule) => {
            Topology::Torus(size).check(rule)?;
            torus = torus.with_rule(rule);
        }
    }
    Ok(torus.into())
}

fn edit_plane(old: &Plane, edit: Edit) -> Result<Board, InputError> {
    let drawn = |from: (i64, i64), to: (i64, i64), is_alive: bool| -> Result<_, InputError> {
        let mut stroke = Builder::default();
        line(from, to)?.try_for_each(|(x, y)| stroke.add_word(x, y, 1))?;
        let combine = if is_alive {
            Quadtree::union
        } else {
            Quadtree::difference
        };
        Ok(combine(&old.cells, &stroke.build()?)?)
    };
    let mut rule = old.rule();
    let cells = match edit {
        Edit::Line(from, to, is_alive) => drawn(from, to, is_alive)?,
        Edit::Toggle((x, y)) => drawn((x, y), (x, y), !old.cells.get(x, y))?,
        Edit::Clear(region) => old.cells.cleared(region),
        Edit::RandomFill(region, percent, seed) => {
            check_patch(region.width, region.height)?;
            let (width, height) = (region.width as usize, region.height as usize);
            let soup = Grid::soup(width, height, percent / 100.0, &mut rng::seeded(seed));
            let soup = Quadtree::from_rows(region.x, region.y, soup.rows())?;
            old.cells.cleared(region).union(&soup)?
        }
        Edit::Stamp(patch, centre) => {
            let grid = &patch.cells;
            let region = Region::around(centre, grid.width() as u64, grid.height() as u64);
            old.cells
                .union(&Quadtree::from_rows(region.x, region.y, grid.rows())?)?
        }
        Edit::Topology(topology) => return Board::Plane(old.clone()).moved_to(topology),
        Edit::Rule(new) => {
            rule = new;
            old.cells.clone()
        }
    };
    Plane::new(cells, rule, old.generation).map(Board::Plane)
}

fn line(from: (i64, i64), to: (i64, i64)) -> Result<impl Iterator<Item = (i64, i64)>, InputError> {
    if from.0.abs_diff(to.0).max(from.1.abs_diff(to.1)) >= MAX_LINE {
        let cause = format!("the line is longer than the limit of {MAX_LINE} cells");
        return Err(InputError::new(cause).with_kind(InputErrorKind::Limit));
    }
    let (across, down) = (to.0 - from.0, to.1 - from.1);
    let steps = across.abs().max(down.abs()).max(1);
    let rounded = move |length: i64, step: i64| (2 * length * step + steps).div_euclid(2 * steps);
    Ok((0..=steps).map(move |step| (from.0 + rounded(across, step), from.1 + rounded(down, step))))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::{Pattern, Rule};

    fn topology(written: &str) -> Edit {
        Edit::Topology(written.parse().unwrap())
    }

    fn cells(board: &Board) -> Patch {
        board.copy(board.bounds().unwrap()).unwrap()
    }

    #[test]
    fn a_line_has_no_gaps_and_both_its_ends() {
        let cells: Vec<(i64, i64)> = line((1, 0), (-3, 1)).unwrap().collect();
        assert_eq!(cells, [(1, 0), (0, 0), (-1, 1), (-2, 1), (-3, 1)]);
        assert!(line((2, 2), (2, 2)).unwrap().all(|cell| cell == (2, 2)));
        assert!(line((i64::MIN, 0), (i64::MAX, 0)).is_err());
    }

    #[test]
    fn another_board_keeps_a_pattern_whole_even_from_across_a_seam() {
        let glider: Pattern = "#CXRLE Pos=10,10\nbo$2bo$3o!".parse().unwrap();
        let torus = Board::from(glider.place(Some(Size::CLASSIC), None).unwrap());
        let plane = torus.edited(topology("infinite")).unwrap();
        assert_eq!(plane.bounds(), Some(Region::new(10, 10, 3, 3)));
        for (board, size) in [&torus, &plane]
            .into_iter()
            .cycle()
            .zip(["3x3", "3x3", "9x40", "200x200"])
        {
            let moved = board.edited(topology(size)).unwrap();
            assert_eq!(cells(&moved), glider.to_patch().unwrap(), "{size}");
        }
    }

    #[test]
    fn a_board_that_cannot_take_the_cells_or_the_rule_is_refused() {
        let full = Board::from(Torus::soup(Size::CLASSIC, Rule::LIFE, 100.0, 0));
        let error = full.edited(topology("22x99")).unwrap_err();
        assert!(error.to_string().contains("at least 23x23"), "{error}");
        let plane = full.edited(topology("infinite")).unwrap();
        for rule in ["B03/S23", "Star Wars"] {
            let error = plane.edited(Edit::Rule(rule.parse().unwrap())).unwrap_err();
            assert!(error.to_string().contains("needs a torus"), "{error}");
        }
    }

    #[test]
    fn edits_do_the_same_on_a_torus_and_on_the_plane() {
        let torus = Board::from(Torus::new(Size::new(200, 200).unwrap(), Rule::LIFE));
        let mut boards = [torus.edited(topology("infinite")).unwrap(), torus];
        let patch = Arc::new(Patch::from(Grid::soup(70, 9, 0.5, &mut rng::seeded(1))));
        for edit in [
            Edit::RandomFill(Region::new(-40, -37, 75, 70), 50.0, 1),
            Edit::Clear(Region::new(-35, -3, 68, 36)),
            Edit::Line((-45, -40), (40, 33), true),
            Edit::Line((38, -40), (-40, 30), false),
            Edit::Toggle((0, 0)),
            Edit::Toggle((-1, -1)),
            Edit::Stamp(patch, (3, 20)),
        ] {
            boards = boards.map(|board| board.edited(edit.clone()).unwrap());
            let [plane, torus] = boards
                .each_ref()
                .map(|board| board.copy(Region::new(-60, -60, 120, 120)));
            assert_eq!(plane, torus, "{edit:?}");
        }
    }

    #[test]
    fn dying_cells_are_copied_stamped_over_and_kept_by_a_rule_that_has_their_state() {
        let row = |board: &Board| [0, 1, 2, 3].map(|x| board.state(x, 0));
        let pattern =
            Pattern::read_any(&b"#CXRLE Pos=-4,-4\nx = 4, y = 1, rule = /2/6:T8,8\nABCE!"[..])
                .unwrap();
        let board = pattern.board(pattern.topology().unwrap(), None).unwrap();
        let stamped = board
            .edited(Edit::Stamp(Arc::new(cells(&board)), (3, 0)))
            .unwrap();
        assert_eq!(row(&stamped), [1, 1, 2, 3]);
        let changed = board
            .edited(Edit::Rule("Star Wars".parse().unwrap()))
            .unwrap();
        assert_eq!(row(&changed), [1, 2, 3, 0]);
    }
}
