//! Finds the part of a board that is worth watching: its cells, less the gliders that fly off.

use std::sync::LazyLock;

use crate::life::rules::grid::Grid;
use crate::life::rules::{Board, Region, bits};

/// A larger pattern is not searched for gliders.
const MAX_WINDOW: u64 = 1280;
/// Nearer than this to a window's edge, a glider may be cut in two.
const BORDER: usize = 3;

/// Every phase and direction of the glider, each in the middle of 5×5 cells.
static GLIDERS: LazyLock<Vec<u32>> = LazyLock::new(|| {
    let mut gliders: Vec<u32> = Vec::new();
    for phase in [[0b010, 0b100, 0b111], [0b101, 0b110, 0b010]] {
        let mut grid = Grid::new(5, 5);
        for (y, row) in (1..).zip(phase) {
            grid.row_mut(y)[0] = row << 1;
        }
        for _ in 0..4 {
            grid = grid.turned();
            gliders.extend([square(&grid, 0, 0), square(&grid.mirrored(), 0, 0)]);
        }
    }
    gliders
});

/// Looks in a window round the focus that the board had `before`, so the work does not grow with
/// what has flown away. `None` for an empty board.
pub(crate) fn focus(board: &Board, before: Option<Region>) -> Option<Region> {
    let follow = |mut core: Region| loop {
        let margin = 64 + core.width.max(core.height) / 2;
        let window = Region::around(core.centre(), core.width + margin, core.height + margin);
        let side = board
            .topology()
            .size()
            .map_or(u64::MAX, |size| size.width().min(size.height()) as u64);
        if window.width.max(window.height) > side.min(MAX_WINDOW) {
            return None;
        }
        let found = bounds_in(board, window)?;
        if core.covers(found) {
            return Some(found);
        }
        core = core.union(found);
    };
    before.and_then(follow).or_else(|| board.bounds())
}

/// The bounds of what is not a glider in `window`, or else of the gliders.
fn bounds_in(board: &Board, window: Region) -> Option<Region> {
    let grid = board.copy(window).ok()?.cells;
    let mut rest: Option<Region> = None;
    let mut gliders: Option<Region> = None;
    for y in BORDER..grid.height() - BORDER {
        let cells = bits::runs(grid.row(y)).flatten();
        for x in cells.filter(|x| (BORDER..grid.width() - BORDER).contains(x)) {
            let cell = Region::new(window.x + x as i64, window.y + y as i64, 1, 1);
            if !rest.is_some_and(|rest| rest.covers(cell)) {
                let bounds = if is_in_glider(&grid, x, y) {
                    &mut gliders
                } else {
                    &mut rest
                };
                *bounds = Some(bounds.map_or(cell, |bounds| bounds.union(cell)));
            }
        }
    }
    rest.or(gliders)
}

fn is_in_glider(grid: &Grid, x: usize, y: usize) -> bool {
    (y - BORDER..y)
        .any(|top| (x - BORDER..x).any(|left| GLIDERS.contains(&square(grid, left, top))))
}

/// 5×5 cells, a bit each.
fn square(grid: &Grid, left: usize, top: usize) -> u32 {
    let rows = (top..top + 5).map(|y| bits::word_at(grid.row(y), left) as u32 & 0b1_1111);
    rows.fold(0, |square, row| square << 5 | row)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::Pattern;
    use crate::life::engine::Stepper;

    fn focus_after(rle: &str, generations: u64) -> (u64, u64) {
        let board = rle.parse::<Pattern>().unwrap().place(None, None).unwrap();
        let (before, mut stepper) = (board.bounds(), Stepper::new(board));
        stepper.advance(generations).unwrap();
        let found = focus(&stepper.board(), before).unwrap();
        (found.width, found.height)
    }

    #[test]
    fn gliders_count_only_where_there_is_nothing_else() {
        for phase in 0..4 {
            assert_eq!(focus_after("b2o$2o$bo!", 5000 + 2 * phase), (109, 51));
            assert_eq!(focus_after("bo$2bo$3o!", 5000 + phase), (3, 3));
        }
    }
}
