//! A census of a board's still lifes, oscillators and spaceships, as Catagolue takes it.
//!
//! Nothing is recognised by its looks. An object is a group of cells that has been run by itself
//! and has come back, so it works in any two-state rule. All other cells are unsettled.
//!
//! The work may take seconds. It calls `keep_going` often, and gives up when that says no.

mod clusters;
mod escapes;
mod growth;
mod lifespan;
mod paths;
mod pseudo;
mod recurrence;
mod run;
mod separation;
mod settling;
mod soups;
mod sparse;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Limit;
use crate::life::rules::grid::Grid;
use crate::life::rules::{Board, BoardError, Object, Region};
use separation::{Effort, Found, Separation};
pub(crate) use settling::{Settling, behaviour, settle};
pub(crate) use soups::{Soups, Totals};
use sparse::{Point, Space};

const MAX_CELLS: usize = 2_000_000;

/// How far from a cell the object that it belongs to may reach.
const IDENTIFY_RADIUS: u64 = 200;
/// How far from a place the cell that is meant may be.
const POINTING_RADIUS: u64 = 2;

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub(crate) enum CensusError {
    #[error("a census takes two-state rules, and this rule has {0} states")]
    States(u16),
    #[error("the board has more live cells than a census's limit of 2,000,000")]
    TooManyCells,
    #[error(transparent)]
    Limit(#[from] Limit),
    #[error("the census was cancelled")]
    Cancelled,
}

impl From<BoardError> for CensusError {
    fn from(error: BoardError) -> Self {
        Self::Limit(error.into())
    }
}

/// All copies of one object.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Group {
    pub(crate) object: Arc<Object>,
    /// The cells of each copy.
    pub(crate) places: Vec<Vec<Point>>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Census {
    /// The commonest first.
    pub(crate) groups: Vec<Group>,
    /// How many cells belong to no object.
    pub(crate) unsettled: u64,
}

impl Census {
    /// What is on the board now. Objects that will collide later are still listed.
    pub(crate) fn take(
        board: &Board,
        keep_going: impl FnMut() -> bool,
    ) -> Result<Self, CensusError> {
        let space = Space::of(board, board.generation())?;
        let (found, left_over) =
            Separation::run(space, &all_cells(board)?, None, Effort::FULL, keep_going)?;
        Ok(Self::of(space, &found, left_over.len() as u64))
    }

    fn of(space: Space, found: &[Found], unsettled: u64) -> Self {
        // Under one rule, a picture decides all the rest.
        let mut groups: FxHashMap<&Grid, Group> = FxHashMap::default();
        for copy in found {
            let object = &copy.recurrence.object;
            let group = groups.entry(&object.cells).or_insert_with(|| Group {
                object: Arc::clone(object),
                places: Vec::new(),
            });
            group.places.push(copy.cells(space).collect());
        }
        let mut groups: Vec<Group> = groups.into_values().collect();
        groups.sort_by_cached_key(|Group { object, places }| {
            let cells = &object.cells;
            (
                Reverse(places.len()),
                object.period,
                cells.population(),
                cells.words().to_vec(),
            )
        });
        Self { groups, unsettled }
    }
}

/// The one object that has a cell at `x`, `y` or within two cells of it. The time that this takes
/// does not grow with the board.
pub(crate) fn identify(
    board: &Board,
    x: i64,
    y: i64,
    keep_going: impl FnMut() -> bool,
) -> Result<Option<Group>, CensusError> {
    let space = Space::of(board, board.generation())?;
    let square = |radius: u64| Region::around((x, y), 2 * radius + 1, 2 * radius + 1);
    let near = board.cells_in(square(POINTING_RADIUS)).into_iter();
    let Some(focus) = near.min_by_key(|cell| (cell.0 - x).pow(2) + (cell.1 - y).pow(2)) else {
        return Ok(None);
    };
    let focus = space.wrap(focus);
    let cells = board.cells_in(square(IDENTIFY_RADIUS));
    let cells: Vec<Point> = cells.into_iter().map(|cell| space.wrap(cell)).collect();
    let (mut found, _) = Separation::run(space, &cells, Some(focus), Effort::FULL, keep_going)?;
    found.retain(|object| object.cells(space).any(|cell| cell == focus));
    Ok(Census::of(space, &found, 0).groups.pop())
}

/// The cells of a whole board, in no order.
fn all_cells(board: &Board) -> Result<Vec<Point>, CensusError> {
    if board.population() > MAX_CELLS as u64 {
        return Err(CensusError::TooManyCells);
    }
    Ok(board.cells_in(match board.topology().size() {
        Some(size) => size.region(),
        None => board.bounds().unwrap_or_default(),
    }))
}
