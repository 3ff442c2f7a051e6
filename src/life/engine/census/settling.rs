//! Runs a board until it is certain to do nothing new.
//!
//! That is so when the whole board has repeated, or when it holds only objects whose paths never
//! cross. A steady population is only the hint to look.

use std::sync::Arc;

use super::separation::Found;
use super::{Census, CensusError, separate, space_of};
use crate::life::engine::cycle::{Cycle, CycleDetector};
use crate::life::engine::timeline::Timeline;
use crate::life::rules::Board;

/// The search gives up after so many generations.
const MAX_GENERATIONS: u64 = 200_000;

/// Or when a pattern on the plane has grown by so many cells.
const MAX_GROWTH: u64 = 100_000;

/// The generations from one count of the population to the next. Most periods divide it.
const STRIDE: u64 = 120;

/// The longest period, in strides, that is looked for in those counts.
const MAX_LAG: usize = 64;

/// Cells that are further apart than this have no neighbour in common.
const INFLUENCE: f64 = 2.0;

#[derive(Debug)]
pub(crate) struct Settling {
    /// The board that the census is of.
    pub(crate) board: Arc<Board>,
    pub(crate) census: Census,
    /// The generation from which nothing new happens, if that is certain.
    pub(crate) settled_at: Option<u64>,
    /// The population there, or else that of `board`.
    pub(crate) population: u64,
}

/// Runs `board` until it has settled, and takes its census. If it has not settled after
/// `generations`, the census is of that generation; with none given, of where the search gave up.
pub(crate) fn settle(
    board: Board,
    generations: Option<u64>,
    keep_going: impl FnMut() -> bool,
) -> Result<Settling, CensusError> {
    space_of(&board)?;
    let first = board.generation();
    let most_cells = board.population().saturating_add(MAX_GROWTH);
    let wanted = generations.map(|generations| first.saturating_add(generations));
    let last = wanted
        .unwrap_or(u64::MAX)
        .min(first.saturating_add(MAX_GENERATIONS));
    let mut search = Search {
        timeline: Timeline::new(Arc::new(board)),
        keep_going,
    };
    let mut detector = CycleDetector::from_age(0);
    let mut populations = Vec::new();
    let mut next_look = 0;
    let mut now = first;
    let mut cycle = None;
    while now < last && cycle.is_none() {
        now = last.min(now.saturating_add(STRIDE));
        let board = search.at(now)?;
        let age = now - first;
        let population = board.population();
        if board.torus().is_none() && population > most_cells {
            break;
        }
        cycle = detector.observe(&board, age);
        populations.push(population);
        if now < last && cycle.is_none() && age >= next_look && looks_periodic(&populations) {
            next_look = age + age / 8;
            match search.conclude(now, None) {
                Ok(Settling {
                    settled_at: None, ..
                })
                | Err(CensusError::TooManyCells) => {}
                outcome => return outcome,
            }
        }
    }
    if let Some(period) = cycle {
        search.timeline.set_cycle(Cycle {
            start: now - period,
            period,
            is_extinction: false,
        });
    }
    let Some(wanted) = wanted.filter(|&wanted| wanted > now) else {
        return search.conclude(now, cycle);
    };
    // The objects of a board that repeats may differ from phase to phase.
    let settled = cycle
        .map(|period| search.start_of_cycle(now, period))
        .transpose()?;
    let (board, found, unsettled) = search.separate(wanted)?;
    Ok(Settling::new(board, Census::of(found, unsettled), settled))
}

impl Settling {
    fn new(board: Arc<Board>, census: Census, settled: Option<(u64, u64)>) -> Self {
        Self {
            census,
            settled_at: settled.map(|(generation, _)| generation),
            population: settled.map_or(board.population(), |(_, population)| population),
            board,
        }
    }
}

/// Whether the last three counts are what they were some strides before.
fn looks_periodic(populations: &[u64]) -> bool {
    let mut triples = populations.windows(3).rev();
    let latest = triples.next();
    triples.take(MAX_LAG).any(|earlier| Some(earlier) == latest)
}

struct Search<K> {
    timeline: Timeline,
    keep_going: K,
}

impl<K: FnMut() -> bool> Search<K> {
    fn at(&mut self, generation: u64) -> Result<Board, CensusError> {
        while self.timeline.generation() != generation {
            if !(self.keep_going)() {
                return Err(CensusError::Cancelled);
            }
            self.timeline.approach(generation)?;
        }
        Ok(self.timeline.present())
    }

    fn separate(&mut self, generation: u64) -> Result<(Arc<Board>, Vec<Found>, u64), CensusError> {
        self.at(generation)?;
        let board = self.timeline.snapshot();
        let (found, unsettled) = separate(&board, &mut self.keep_going)?;
        Ok((board, found, unsettled))
    }

    /// The census at `now`. The board may be known to repeat after `cycle` generations.
    fn conclude(&mut self, now: u64, cycle: Option<u64>) -> Result<Settling, CensusError> {
        let (board, found, unsettled) = self.separate(now)?;
        let settled = match cycle {
            Some(period) => Some(self.start_of_cycle(now, period)?),
            None if unsettled > 0 => None,
            None => match self.common_period(&board, &found)? {
                Some(period) => Some(self.start_of_objects(now, period, &found)?),
                None => None,
            },
        };
        Ok(Settling::new(board, Census::of(found, unsettled), settled))
    }

    /// The period of the population, if the objects of `board` are certain to go on as they are.
    fn common_period(
        &mut self,
        board: &Board,
        found: &[Found],
    ) -> Result<Option<u64>, CensusError> {
        let space = space_of(board)?;
        let mut periods = found.iter().map(|object| object.recurrence.object.period);
        let period = periods.try_fold(1, |common: u64, period| {
            let mut multiples = (1..=period).map(|times| common * times);
            multiples
                .find(|multiple| multiple.is_multiple_of(period))
                .filter(|&common| common <= MAX_GENERATIONS)
        });
        let mut ships = found
            .iter()
            .filter(|object| object.recurrence.shift != (0, 0));
        let is_clear = !ships.any(|ship| {
            found
                .iter()
                .any(|other| may_meet(ship, other, space.torus.is_some()))
        });
        let Some((period, later)) = period
            .filter(|_| is_clear)
            .and_then(|period| Some((period, board.generation().checked_add(period)?)))
        else {
            return Ok(None);
        };
        // Neighbours of different periods may yet meet in some pair of phases.
        Ok(holds_only(&self.at(later)?, found, period as i64).then_some(period))
    }

    /// The first generation from which the whole board has `period`, as it has had by `now`, and
    /// the population there. A board that repeats goes on repeating, so it is a binary search.
    fn start_of_cycle(&mut self, now: u64, period: u64) -> Result<(u64, u64), CensusError> {
        let mut earliest = self.timeline.origin().generation();
        let mut start = now - period;
        while earliest < start {
            let middle = earliest.midpoint(start);
            if self.at(middle)?.has_cells_of(&self.at(middle + period)?) {
                start = middle;
            } else {
                earliest = middle + 1;
            }
        }
        Ok((start, self.at(start)?.population()))
    }

    /// The first generation that has nothing but the objects that are `found` at `now`, and the
    /// population there. The population may repeat sooner, by chance.
    fn start_of_objects(
        &mut self,
        now: u64,
        period: u64,
        found: &[Found],
    ) -> Result<(u64, u64), CensusError> {
        let mut start = self.first_repeating(now, period)?;
        while start < now && !holds_only(&self.at(start)?, found, -((now - start) as i64)) {
            start += 1;
        }
        Ok((start, self.at(start)?.population()))
    }

    /// The first generation from which the population has `period`, as it has from `now` on. It
    /// looks back over ever longer stretches.
    fn first_repeating(&mut self, now: u64, period: u64) -> Result<u64, CensusError> {
        let mut cycle: Vec<u64> = Vec::new();
        for generation in now..now.saturating_add(period) {
            cycle.push(self.at(generation)?.population());
        }
        cycle.resize(period as usize, 0);
        let expected =
            |generation: u64| cycle[((period - (now - generation) % period) % period) as usize];
        let origin = self.timeline.origin().generation();
        let mut end = now;
        let mut length = STRIDE;
        let mut first = None;
        while first.is_none() && end > origin {
            let start = end.saturating_sub(length).max(origin);
            for generation in start..end {
                if self.at(generation)?.population() != expected(generation) {
                    first = Some(generation + 1);
                }
            }
            end = start;
            length = length + length / 2;
        }
        Ok(first.unwrap_or(origin))
    }
}

/// Whether `board` is the objects of `found`, so many `generations` on, and nothing else.
fn holds_only(board: &Board, found: &[Found], generations: i64) -> bool {
    let mut population: u64 = 0;
    for Found {
        recurrence, corner, ..
    } in found
    {
        for (x, y) in recurrence.cells_after(generations) {
            if !board.is_alive(corner.0 + x, corner.1 + y) {
                return false;
            }
            population += 1;
        }
    }
    population == board.population()
}

/// Whether two objects of different velocities could ever come within reach of each other. On a
/// torus they are taken to.
fn may_meet(one: &Found, other: &Found, is_torus: bool) -> bool {
    let velocity = |object: &Found| {
        let shift = object.recurrence.shift;
        let period = object.recurrence.object.period as f64;
        [shift.0 as f64 / period, shift.1 as f64 / period]
    };
    let speeds = [0, 1].map(|axis| velocity(one)[axis] - velocity(other)[axis]);
    if speeds.iter().all(|&speed| speed == 0.0) {
        return false;
    }
    let offsets = [other.corner.0 - one.corner.0, other.corner.1 - one.corner.1];
    // The times at which their boxes overlap, on one axis and then on both.
    let mut from = 0.0;
    let mut until = f64::INFINITY;
    for (axis, (speed, offset)) in speeds.into_iter().zip(offsets).enumerate() {
        let own = one.recurrence.reach[axis];
        let others = other.recurrence.reach[axis];
        let near = offset as f64 + others.0 - own.1 - INFLUENCE - 0.5;
        let far = offset as f64 + others.1 - own.0 + INFLUENCE + 0.5;
        if speed == 0.0 {
            until = if (near..=far).contains(&0.0) {
                until
            } else {
                -1.0
            };
        } else {
            let a = near / speed;
            let b = far / speed;
            from = a.min(b).max(from);
            until = a.max(b).min(until);
        }
    }
    is_torus || from <= until
}
