//! Runs a board until it is certain to do nothing new.
//!
//! That is so when the whole board has repeated, perhaps moved; when it holds only objects whose
//! paths never cross; or when it is proved to be a gun or a puffer. A pattern in the population is
//! only the hint to look.

use super::clusters::Clusters;
use super::run::Run;
use super::separation::{Effort, Found};
use super::sparse::{Point, Space};
use super::{Census, CensusError, growth, lifespan};
use crate::life::engine::cycle::{CycleDetector, divisors};
use crate::life::rules::{Behaviour, Board};

/// The search gives up after so many generations.
const MAX_GENERATIONS: u64 = 200_000;

/// Or when a pattern on the plane has grown by so many cells.
const MAX_GROWTH: u64 = 100_000;

/// The generations from one count of the population to the next. Most periods divide it.
const STRIDE: u64 = 120;

/// The fewest strides over which the population has to follow a pattern.
const MIN_EVIDENCE: usize = 6;

/// Most soups have settled by this age, so no whole board of a field is compared before it.
const COMPARING_AGE: u64 = 32 * STRIDE;

/// From that age, a pattern that keeps within so many cells is compared in every generation. That finds a
/// period which has little in common with the stride.
const MAX_WATCHED_CELLS: u64 = 500;

#[derive(Debug)]
pub(crate) struct Settling {
    pub(crate) census: Census,
    /// The generation that the census is of.
    pub(crate) generation: u64,
    /// The generation from which nothing new happens, if that is certain.
    pub(crate) settled_at: Option<u64>,
    /// The population there, or else that of `generation`.
    pub(crate) population: u64,
    /// What the whole pattern is, or has become.
    pub(crate) behaviour: Option<Behaviour>,
}

/// Runs `board` until it has settled, and takes its census. If it has not settled after
/// `generations`, the census is of that generation; with none given, of where the search ended.
pub(crate) fn settle(
    board: Board,
    generations: Option<u64>,
    mut keep_going: impl FnMut() -> bool,
) -> Result<Settling, CensusError> {
    Space::of(&board, board.generation())?;
    let wanted = generations.map(|generations| board.generation().saturating_add(generations));
    let mut clusters = Clusters::default();
    let mut run = Run::new(board, &mut clusters, &mut keep_going);
    let survey = Survey::take(&mut run, wanted)?;
    let settled_at = survey.settled_at(&mut run)?;
    run.go_to(settled_at.unwrap_or(survey.generation))?;
    let space = Space::of(run.origin(), survey.generation)?;
    Ok(Settling {
        generation: survey.generation,
        settled_at,
        population: run.population(),
        behaviour: survey.ending.behaviour(run.origin()),
        census: Census::of(space, &survey.found, survey.unsettled),
    })
}

/// Whether the whole of a pattern on the plane is, or becomes, a spaceship, a gun or a puffer. An
/// answer is proved. `None` is anything else, or what was not proved within the search's limits.
/// With more than two states, only spaceships are found.
pub(crate) fn behaviour(
    board: Board,
    mut keep_going: impl FnMut() -> bool,
) -> Result<Option<Behaviour>, CensusError> {
    if board.torus().is_some() {
        return Ok(None);
    }
    let mut clusters = Clusters::default();
    let mut run = Run::new(board, &mut clusters, &mut keep_going);
    let (ending, _) = search(&mut run, u64::MAX)?;
    Ok(ending.behaviour(run.origin()))
}

/// How a search has ended.
enum Ending {
    /// Nothing is known.
    Open,
    /// The board is only these objects, which go on for ever.
    Objects(Vec<Found>),
    /// The whole board has `period` from `start` on, if not from earlier, and moves by `shift`.
    Cycle {
        start: u64,
        period: u64,
        shift: Point,
    },
    /// It grows for ever.
    Growth(Behaviour),
}

impl Ending {
    fn behaviour(&self, origin: &Board) -> Option<Behaviour> {
        match self {
            _ if origin.torus().is_some() => None,
            Self::Open | Self::Cycle { shift: (0, 0), .. } => None,
            Self::Cycle { period, shift, .. } => Some(Behaviour::spaceship(*period, *shift)),
            Self::Growth(behaviour) => Some(*behaviour),
            Self::Objects(found) => {
                let period = common_period(found)?;
                let mut shifts = found
                    .iter()
                    .map(|object| object.recurrence.shift_in(period));
                let shift = shifts.next()?;
                let is_one_ship = shift != (0, 0) && shifts.all(|other| other == shift);
                is_one_ship.then(|| Behaviour::spaceship(period, shift))
            }
        }
    }
}

/// What a board holds where the search has ended.
pub(super) struct Survey {
    pub(super) generation: u64,
    pub(super) found: Vec<Found>,
    unsettled: u64,
    ending: Ending,
}

impl Survey {
    /// It is of the generation `wanted`, unless the board has only lasting objects before that.
    pub(super) fn take(run: &mut Run, wanted: Option<u64>) -> Result<Self, CensusError> {
        let (mut ending, end) = search(run, wanted.unwrap_or(u64::MAX))?;
        let effort = match &ending {
            Ending::Objects(found) => {
                return Ok(Self {
                    generation: end,
                    found: found.clone(),
                    unsettled: 0,
                    ending,
                });
            }
            Ending::Cycle { period, .. } if run.origin().torus().is_none() => {
                Effort::up_to(*period)
            }
            Ending::Open | Ending::Cycle { .. } => Effort::FULL,
            Ending::Growth(_) => Effort::BRIEF,
        };
        let is_at_limit = wanted.is_none_or(|wanted| wanted == end);
        // The objects of a board that repeats may differ from phase to phase.
        let generation = wanted.unwrap_or(end);
        run.go_to(generation)?;
        let (found, left_over) = run.separate(effort)?;
        if matches!(ending, Ending::Open)
            && is_at_limit
            && left_over.is_empty()
            && will_last(run, &found)?
        {
            ending = Ending::Objects(found.clone());
        }
        Ok(Self {
            generation,
            found,
            unsettled: left_over.len() as u64,
            ending,
        })
    }

    pub(super) fn has_settled(&self) -> bool {
        matches!(self.ending, Ending::Objects(_) | Ending::Cycle { .. })
    }

    /// The generation from which nothing new happens. It is not later than the survey.
    pub(super) fn settled_at(&self, run: &mut Run) -> Result<Option<u64>, CensusError> {
        match &self.ending {
            Ending::Open | Ending::Growth(_) => Ok(None),
            Ending::Cycle { start, period, .. } => {
                lifespan::of_cycle(run, *start, *period).map(Some)
            }
            Ending::Objects(found) => lifespan::of_objects(run, self.generation, found).map(Some),
        }
    }
}

/// Runs up to generation `last` at most, and says how it has ended, and at which generation.
fn search(run: &mut Run, last: u64) -> Result<(Ending, u64), CensusError> {
    let first = run.generation();
    let last = last.min(first.saturating_add(MAX_GENERATIONS));
    let is_plane = run.origin().torus().is_none();
    let has_objects = run.origin().rule().states() == 2;
    let mut population = run.population();
    let most_cells = population.saturating_add(MAX_GROWTH);
    let mut detector = CycleDetector::from_age(if run.is_field() { COMPARING_AGE } else { 0 });
    let mut changes: Vec<i64> = Vec::new();
    let mut next_look = 0;
    let mut is_small = true;
    let mut now = first;
    while now < last {
        let is_old = now - first >= COMPARING_AGE;
        is_small &= !is_old || population <= MAX_WATCHED_CELLS;
        let is_watched = is_plane && is_old && is_small && !run.has_escapes();
        let before = population;
        let end = last.min(now.saturating_add(STRIDE));
        while now < end {
            now = if is_watched { now + 1 } else { end };
            run.go_to(now)?;
            population = run.population();
            if is_plane && population > most_cells {
                return Ok((Ending::Open, now));
            } else if detector.needs_board(population, now - first)
                && let Some(multiple) = detector.observe_moving(&run.board()?, now - first)
            {
                return Ok((cycle(run, multiple)?, now));
            }
        }
        changes.push(population.wrapping_sub(before) as i64);
        let age = now - first;
        if has_objects && now < last && age >= next_look {
            let hint = trend(&changes);
            if hint.is_some() || run.is_calm() {
                next_look = age + age / 4;
                match look(run, hint) {
                    Ok(Ending::Open) | Err(CensusError::TooManyCells) => {}
                    outcome => return Ok((outcome?, now)),
                }
            }
        }
    }
    Ok((Ending::Open, now))
}

/// The population's latest `changes` repeat after `period` generations, and add up to `growth`.
#[derive(Clone, Copy)]
struct Trend {
    period: u64,
    growth: i64,
}

fn trend(changes: &[i64]) -> Option<Trend> {
    let repeats = |&lag: &usize| {
        let latest = changes.iter().rev();
        let matching = latest
            .clone()
            .zip(latest.skip(lag))
            .take_while(|(one, other)| one == other);
        let needed = lag.max(MIN_EVIDENCE);
        matching.take(needed).count() == needed
    };
    let lag = (1..=changes.len() / 2).find(repeats)?;
    let latest = &changes[changes.len() - lag..];
    Some(Trend {
        period: lag as u64 * STRIDE,
        growth: latest.iter().copied().fold(0, i64::wrapping_add),
    })
}

/// Tries to prove what a calm field, or else the `trend`, suggests.
fn look(run: &mut Run, trend: Option<Trend>) -> Result<Ending, CensusError> {
    let is_calm = run.is_calm();
    if let Some(Trend { period, growth }) = trend
        && growth != 0
        && !is_calm
    {
        let behaviour = if growth > 0 {
            growth::prove(run, period)?
        } else {
            None
        };
        return Ok(behaviour.map_or(Ending::Open, Ending::Growth));
    }
    let (found, left_over) = run.separate(Effort::FULL)?;
    let has_settled = left_over.is_empty() && (is_calm || will_last(run, &found)?);
    Ok(if has_settled {
        Ending::Objects(found)
    } else {
        Ending::Open
    })
}

/// The ending of a board that has just come back after `multiple` generations.
fn cycle(run: &mut Run, multiple: u64) -> Result<Ending, CensusError> {
    let now = run.generation();
    let start = now - multiple;
    let in_place = Ending::Cycle {
        start,
        period: multiple,
        shift: (0, 0),
    };
    if run.origin().torus().is_some() {
        run.set_cycle(start, multiple);
        return Ok(in_place);
    }
    let first = run.board_at(start)?;
    for period in divisors(multiple) {
        if let Some(shift) = run.board_at(start + period)?.offset_from(&first) {
            return Ok(Ending::Cycle {
                start,
                period,
                shift,
            });
        }
    }
    Ok(in_place)
}

/// The period of the population of some objects, unless it is past the search's limit.
fn common_period(found: &[Found]) -> Option<u64> {
    lifespan::common_period(found).filter(|&period| period <= MAX_GENERATIONS)
}

/// Whether the objects that are `found` now are certain to go on as they are.
fn will_last(run: &mut Run, found: &[Found]) -> Result<bool, CensusError> {
    let is_torus = run.origin().torus().is_some();
    let paths: Vec<_> = found.iter().map(Found::path).collect();
    for (ship, path) in found.iter().zip(&paths) {
        // On a torus, any two velocities are taken to meet.
        let may_meet = |other| path.may_meet(other) || is_torus && !path.keeps_pace(other);
        if ship.recurrence.shift != (0, 0) && paths.iter().any(may_meet) {
            return Ok(false);
        }
    }
    let Some(period) = common_period(found) else {
        return Ok(false);
    };
    let Some(later) = run.generation().checked_add(period) else {
        return Ok(false);
    };
    // Neighbours of different periods may yet meet in some pair of phases.
    Ok(lifespan::holds_only(
        &run.board_at(later)?,
        found,
        period as i64,
    ))
}
