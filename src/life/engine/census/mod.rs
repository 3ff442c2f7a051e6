//! A census of a board's still lifes, oscillators and spaceships, as Catagolue takes it.
//!
//! Nothing is recognised by its looks. An object is a group of cells that has been run by itself
//! and has come back, so it works in any two-state rule. All other cells are unsettled.
//!
//! The work may take seconds. It calls `keep_going` often, and gives up when that says no.

mod pseudo;
mod recurrence;
mod separation;
mod settling;
mod sparse;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Limit;
use crate::life::rules::{Board, Object, Region, bits};
use separation::{Found, Separation};
pub(crate) use settling::{Settling, settle};
use sparse::{Point, Space};

/// The longest period that is looked for.
const MAX_PERIOD: u64 = 1024;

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
        let (found, unsettled) = separate(board, keep_going)?;
        Ok(Self::of(found, unsettled))
    }

    fn of(found: Vec<Found>, unsettled: u64) -> Self {
        let mut groups: Vec<Group> = Vec::new();
        let mut numbers: FxHashMap<(usize, Vec<u64>), usize> = FxHashMap::default();
        for Found {
            recurrence, cells, ..
        } in found
        {
            // Under one rule, a picture decides all the rest.
            let object = Arc::clone(&recurrence.object);
            let key = (object.cells.height(), object.cells.words().to_vec());
            let number = *numbers.entry(key).or_insert(groups.len());
            if number == groups.len() {
                groups.push(Group {
                    object,
                    places: Vec::new(),
                });
            }
            groups[number].places.push(cells);
        }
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
    let space = space_of(board)?;
    let square = |radius: u64| Region::around((x, y), 2 * radius + 1, 2 * radius + 1);
    let near = cells_in(board, square(POINTING_RADIUS)).into_iter();
    let Some(focus) = near.min_by_key(|cell| (cell.0 - x).pow(2) + (cell.1 - y).pow(2)) else {
        return Ok(None);
    };
    let focus = space.wrap(focus);
    let cells = cells_in(board, square(IDENTIFY_RADIUS));
    let cells: Vec<Point> = cells.into_iter().map(|cell| space.wrap(cell)).collect();
    let (mut found, _) = Separation::run(space, &cells, Some(focus), keep_going)?;
    found.retain(|object| object.cells.contains(&focus));
    Ok(Census::of(found, 0).groups.pop())
}

fn space_of(board: &Board) -> Result<Space, CensusError> {
    let rule = board.rule();
    let torus = board.topology().size();
    if rule.states() > 2 {
        return Err(CensusError::States(rule.states()));
    }
    Ok(Space {
        rule,
        torus,
        background: board.background() == 1,
    })
}

/// The cells in `region`, or in as much of it as a torus has.
/// Their coordinates are not wrapped.
fn cells_in(board: &Board, region: Region) -> Vec<Point> {
    let mut cells: Vec<Point> = Vec::new();
    let mut add = |x: i64, y: i64, row: &[u64]| {
        cells.extend(
            bits::runs(row)
                .flatten()
                .map(|column| (x + column as i64, y)),
        );
    };
    match board {
        Board::Plane(plane) => plane
            .cells
            .for_each_word(region, |x, y, word| add(x, y, &[word.into()])),
        Board::Torus(torus) => {
            for (y, row) in (region.y..).zip(torus.cells.copy(region).rows()) {
                add(region.x, y, row);
            }
        }
    }
    cells
}

/// The objects of a whole board, and how many cells are left over.
fn separate(
    board: &Board,
    keep_going: impl FnMut() -> bool,
) -> Result<(Vec<Found>, u64), CensusError> {
    let space = space_of(board)?;
    let region = match space.torus {
        Some(size) => size.region(),
        None => board.bounds().unwrap_or_default(),
    };
    if board.population() > MAX_CELLS as u64 {
        return Err(CensusError::TooManyCells);
    }
    let (found, left_over) = Separation::run(space, &cells_in(board, region), None, keep_going)?;
    Ok((found, left_over.len() as u64))
}
