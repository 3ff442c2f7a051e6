//! Finds the generation at which a board settled, once it is known to have done so.

use super::CensusError;
use super::run::Run;
use super::separation::Found;
use crate::life::rules::Board;

/// The first stretch that is looked back over. Each further one is half as long again.
const FIRST_STRETCH: u64 = 240;

/// The first generation from which the whole board has `period`, as it has from `start` on. A board
/// that repeats goes on repeating, so it is a binary search.
pub(super) fn of_cycle(run: &mut Run, mut start: u64, period: u64) -> Result<u64, CensusError> {
    let mut earliest = run.origin().generation();
    // Many patterns repeat from the outset, so that is tried first.
    let mut middle = earliest;
    while earliest < start {
        let board = run.board_at(middle)?;
        if run.board_at(middle + period)?.offset_from(&board).is_some() {
            start = middle;
        } else {
            earliest = middle + 1;
        }
        middle = earliest.midpoint(start);
    }
    Ok(start)
}

/// The first generation that has nothing but the objects that are `found` at `now`. The population
/// may repeat sooner, by chance.
pub(super) fn of_objects(run: &mut Run, now: u64, found: &[Found]) -> Result<u64, CensusError> {
    let mut start = first_with_their_population(run, now, found)?;
    while start < now && !holds_only(&run.board_at(start)?, found, -((now - start) as i64)) {
        start += 1;
    }
    Ok(start)
}

/// The first generation from which the population is that of the objects that are `found` at `now`.
fn first_with_their_population(
    run: &mut Run,
    now: u64,
    found: &[Found],
) -> Result<u64, CensusError> {
    let (still, changing): (Vec<&Found>, Vec<&Found>) = found
        .iter()
        .partition(|object| object.recurrence.is_still());
    let population = |objects: &[&Found], generations: i64| -> u64 {
        let counts = objects
            .iter()
            .map(|object| object.cells_after(generations).len() as u64);
        counts.sum()
    };
    let still = population(&still, 0);
    let origin = run.origin().generation();
    let mut end = now;
    let mut length = FIRST_STRETCH;
    while end > origin {
        let start = end.saturating_sub(length).max(origin);
        let mut first = None;
        for generation in start..end {
            run.go_to(generation)?;
            if run.population() != still + population(&changing, -((now - generation) as i64)) {
                first = Some(generation + 1);
            }
        }
        if let Some(first) = first {
            return Ok(first);
        }
        end = start;
        length += length / 2;
    }
    Ok(origin)
}

/// The least common multiple of the objects' periods, if that fits.
pub(super) fn common_period(found: &[Found]) -> Option<u64> {
    let mut periods = found.iter().map(|object| object.recurrence.object.period);
    periods.try_fold(1, |common: u64, period| {
        let mut multiples = (1..=period).map_while(|times| common.checked_mul(times));
        multiples.find(|multiple| multiple.is_multiple_of(period))
    })
}

/// Whether `board` is the objects of `found`, so many `generations` on, and nothing else.
pub(super) fn holds_only(board: &Board, found: &[Found], generations: i64) -> bool {
    let mut population: u64 = 0;
    for (x, y) in found
        .iter()
        .flat_map(|object| object.cells_after(generations))
    {
        if !board.is_alive(x, y) {
            return false;
        }
        population += 1;
    }
    population == board.population()
}
