//! The changes that a person can make to a board.

use std::sync::Arc;

use super::grid::Grid;
use super::quadtree::Builder;
use super::{Board, BoardError, Patch, Plane, Region, Rule, Size, Topology, Torus};
use crate::rng;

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
    Rule(Rule),
}

impl Board {
    /// This board after `edit`. An edit that would drop cells, or pass a limit, is refused.
    pub(crate) fn edited(&self, edit: Edit) -> Result<Self, BoardError> {
        match self {
            Self::Torus(torus) => edit_torus(torus, edit),
            Self::Plane(plane) => edit_plane(plane, edit),
        }
    }

    /// The same cells on another board. They keep their distance from the centre, unless that
    /// would put them across the seams of a new torus: then they are centred.
    fn moved_to(&self, topology: Topology) -> Result<Self, BoardError> {
        let bounds = self.bounds().unwrap_or_default();
        let old_centre = self
            .topology()
            .size()
            .map(Size::region)
            .unwrap_or_default()
            .centre();
        let x = bounds.x - old_centre.0;
        let y = bounds.y - old_centre.1;
        let size = match (self, topology) {
            (_, Topology::Torus(size)) => size,
            (Self::Plane(_), Topology::Plane) => return Ok(self.clone()),
            (Self::Torus(torus), Topology::Plane) => {
                let plane = Plane::new(Vec::new(), torus.rule, torus.generation);
                return Ok(plane.stamped(x, y, &torus.copy(bounds))?.into());
            }
        };
        let clamped = |cells: u64| usize::try_from(cells).unwrap_or(usize::MAX);
        size.check_room(clamped(bounds.width), clamped(bounds.height))?;
        let start = |from_centre: i64, length: u64, ring: usize| {
            let middle = ring as i64 / 2;
            let kept = from_centre + middle;
            if (0..=ring as i64 - length as i64).contains(&kept) {
                kept
            } else {
                middle - length as i64 / 2
            }
        };
        let mut torus = Torus::new(size, self.rule());
        torus.generation = self.generation();
        let x = start(x, bounds.width, size.width());
        let y = start(y, bounds.height, size.height());
        torus.stamp(x, y, &self.copy(bounds)?);
        Ok(torus.into())
    }
}

fn soup(width: u64, height: u64, percent: f64, seed: u64) -> Result<Patch, BoardError> {
    Patch::check_sides(width, height)?;
    let mut rng = rng::seeded(seed);
    Ok(Grid::soup(width as usize, height as usize, percent / 100.0, &mut rng).into())
}

/// Where `patch` lies with its middle on `centre`.
fn place(patch: &Patch, centre: (i64, i64)) -> Region {
    Region::around(
        centre,
        patch.cells.width() as u64,
        patch.cells.height() as u64,
    )
}

fn edit_torus(old: &Arc<Torus>, edit: Edit) -> Result<Board, BoardError> {
    let size = old.size();
    let mut torus = Torus::clone(old);
    let mut clear = |region: Region| torus.layers_mut().for_each(|layer| layer.clear(region));
    match edit {
        Edit::Line(from, to, is_alive) => {
            for (x, y) in line(from, to)? {
                torus.set(x, y, is_alive);
            }
        }
        Edit::Toggle((x, y)) => torus.set(x, y, !old.is_alive(x, y)),
        Edit::Clear(region) => clear(region),
        Edit::RandomFill(region, percent, seed) => {
            clear(region);
            let width = region.width.min(size.width() as u64);
            let height = region.height.min(size.height() as u64);
            torus.stamp(region.x, region.y, &soup(width, height, percent, seed)?);
        }
        Edit::Stamp(patch, centre) => {
            size.check_room(patch.cells.width(), patch.cells.height())?;
            let Region { x, y, .. } = place(&patch, centre);
            torus.stamp(x, y, &patch);
        }
        Edit::Topology(topology) => return Board::from(torus).moved_to(topology),
        Edit::Rule(rule) => torus = torus.with_rule(rule),
    }
    Ok(torus.into())
}

fn edit_plane(old: &Arc<Plane>, edit: Edit) -> Result<Board, BoardError> {
    let drawn = |from: (i64, i64), to: (i64, i64), is_alive: bool| {
        let mut stroke = Builder::default();
        line(from, to)?.try_for_each(|(x, y)| stroke.add_word(x, y, 1))?;
        let stroke = stroke.build()?;
        if is_alive {
            old.overlaid(&[stroke])
        } else {
            old.changed(|layer| layer.difference(&stroke))
        }
    };
    let cleared = |region: Region| old.changed(|layer| Ok(layer.cleared(region)));
    let plane = match edit {
        Edit::Line(from, to, is_alive) => drawn(from, to, is_alive)?,
        Edit::Toggle((x, y)) => drawn((x, y), (x, y), old.state(x, y) != 1)?,
        Edit::Clear(region) => cleared(region)?,
        Edit::RandomFill(region, percent, seed) => {
            let soup = soup(region.width, region.height, percent, seed)?;
            cleared(region)?.stamped(region.x, region.y, &soup)?
        }
        Edit::Stamp(patch, centre) => {
            let Region { x, y, .. } = place(&patch, centre);
            old.stamped(x, y, &patch)?
        }
        Edit::Topology(topology) => return Board::Plane(Arc::clone(old)).moved_to(topology),
        Edit::Rule(rule) => old.with_rule(rule)?,
    };
    Ok(plane.into())
}

fn line(from: (i64, i64), to: (i64, i64)) -> Result<impl Iterator<Item = (i64, i64)>, BoardError> {
    if from.0.abs_diff(to.0).max(from.1.abs_diff(to.1)) >= MAX_LINE {
        return Err(BoardError::LongLine);
    }
    let across = to.0 - from.0;
    let down = to.1 - from.1;
    let steps = across.abs().max(down.abs()).max(1);
    let rounded = move |length: i64, step: i64| (2 * length * step + steps).div_euclid(2 * steps);
    Ok((0..=steps).map(move |step| (from.0 + rounded(across, step), from.1 + rounded(down, step))))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::Pattern;
    use crate::life::testing::soup_of_all_states;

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
        let torus = glider.place(Some(Size::CLASSIC), None).unwrap();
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
    fn a_board_that_cannot_take_the_cells_is_refused() {
        let full = Board::from(Torus::soup(Size::CLASSIC, Rule::LIFE, 100.0, 0));
        let error = full.edited(topology("22x99")).unwrap_err();
        assert!(error.to_string().contains("at least 23x23"), "{error}");
    }

    #[test]
    fn edits_do_the_same_on_a_torus_and_on_the_plane() {
        let rule = "/2/7".parse().unwrap();
        let mut boards =
            ["infinite", "200x200"].map(|board| Board::new(board.parse().unwrap(), rule));
        let size = Size::new(70, 9).unwrap();
        let patch = Arc::new(soup_of_all_states(size, rule, 1).copy(size.region()));
        for edit in [
            Edit::RandomFill(Region::new(-40, -37, 75, 70), 50.0, 1),
            Edit::Stamp(Arc::clone(&patch), (0, 0)),
            Edit::Stamp(Arc::clone(&patch), (2, -2)),
            Edit::Rule("/2/5".parse().unwrap()),
            Edit::Clear(Region::new(-35, -3, 68, 36)),
            Edit::Line((-45, -40), (40, 33), true),
            Edit::Line((38, -40), (-40, 30), false),
            Edit::Toggle((0, 0)),
            Edit::Toggle((-1, -1)),
            Edit::Stamp(patch, (3, 20)),
            Edit::Rule("/2/40".parse().unwrap()),
            Edit::Rule(Rule::LIFE),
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
            Pattern::read(&b"#CXRLE Pos=-4,-4\nx = 4, y = 1, rule = /2/6:T8,8\nABCE!"[..]).unwrap();
        let board = pattern.place(None, None).unwrap();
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
