//! One board under examination: any of its generations, and the objects there.
//!
//! A small pattern on the plane runs in a field. Anything else runs on a timeline, and so does a
//! pattern from the moment that it outgrows its field.

use std::sync::Arc;

use super::clusters::Clusters;
use super::escapes::OpenField;
use super::separation::{Effort, Found, Separation};
use super::sparse::{Point, Space};
use super::{CensusError, all_cells};
use crate::life::engine::Kernel;
use crate::life::engine::cycle::Cycle;
use crate::life::engine::field::{Field, PASS};
use crate::life::engine::timeline::Timeline;
use crate::life::rules::{Board, Plane, Region};

/// The most cells that a pattern may start with in a field.
const MAX_FIELD_CELLS: u64 = 20_000;
/// Past these, Hashlife is likely to be faster.
const MAX_ACTIVE_CHUNKS: usize = 400;
const MAX_CHUNKS: usize = 8000;

/// Within this, a field's coordinates and generations cannot overflow.
const FIELD_RANGE: u64 = 1 << 40;

/// A field is not stepped further at once. Hashlife leaps.
const MAX_FIELD_LEAP: u64 = 1 << 18;

/// A field keeps its last few states, at least so many generations apart.
const CHECKPOINT_SPACING: u64 = 1920;
const CHECKPOINTS: usize = 3;

enum Engine {
    Field {
        present: Box<OpenField>,
        checkpoints: Vec<OpenField>,
    },
    Timeline(Box<Timeline>),
}

impl Engine {
    fn timeline(origin: &Board) -> Self {
        Self::Timeline(Box::new(Timeline::new(Arc::new(origin.clone()))))
    }
}

pub(super) struct Run<'a> {
    origin: Board,
    engine: Engine,
    clusters: &'a mut Clusters,
    keep_going: &'a mut dyn FnMut() -> bool,
}

impl<'a> Run<'a> {
    /// The `clusters` must be of the board's rule.
    pub(super) fn new(
        origin: Board,
        clusters: &'a mut Clusters,
        keep_going: &'a mut dyn FnMut() -> bool,
    ) -> Self {
        let range = Region::around((0, 0), FIELD_RANGE, FIELD_RANGE);
        let suits_field = origin.torus().is_none()
            && origin.rule().states() == 2
            && origin.population() <= MAX_FIELD_CELLS
            && origin.generation() < FIELD_RANGE
            && origin.bounds().is_none_or(|bounds| range.covers(bounds));
        let engine = if suits_field {
            Engine::Field {
                present: Box::new(field_of(&origin)),
                checkpoints: Vec::new(),
            }
        } else {
            Engine::timeline(&origin)
        };
        Self {
            origin,
            engine,
            clusters,
            keep_going,
        }
    }

    pub(super) fn origin(&self) -> &Board {
        &self.origin
    }

    pub(super) fn generation(&self) -> u64 {
        match &self.engine {
            Engine::Field { present, .. } => present.rest().generation(),
            Engine::Timeline(timeline) => timeline.generation(),
        }
    }

    /// Makes `goal` the present.
    pub(super) fn go_to(&mut self, goal: u64) -> Result<(), CensusError> {
        while self.generation() != goal {
            if !(self.keep_going)() {
                return Err(CensusError::Cancelled);
            }
            let now = self.generation();
            match &mut self.engine {
                Engine::Timeline(timeline) => timeline.approach(goal)?,
                Engine::Field {
                    present,
                    checkpoints,
                } if goal < now => {
                    checkpoints.retain(|field| field.rest().generation() <= goal);
                    let latest = checkpoints.last().cloned();
                    **present = latest.unwrap_or_else(|| field_of(&self.origin));
                }
                Engine::Field { present, .. }
                    if goal - now > MAX_FIELD_LEAP || is_outgrown(present.rest()) =>
                {
                    self.engine = Engine::timeline(&self.origin);
                }
                Engine::Field {
                    present,
                    checkpoints,
                } => {
                    let latest = checkpoints.last().map(|field| field.rest().generation());
                    if now - latest.unwrap_or(self.origin.generation()) >= CHECKPOINT_SPACING {
                        if checkpoints.len() == CHECKPOINTS {
                            checkpoints.remove(0);
                        }
                        checkpoints.push(OpenField::clone(present));
                    }
                    present.pass(PASS.min(goal - now), self.clusters);
                }
            }
        }
        Ok(())
    }

    /// Says that the board has `period` from `start` on, so that far generations are soon reached.
    pub(super) fn set_cycle(&mut self, start: u64, period: u64) {
        if let Engine::Timeline(timeline) = &mut self.engine {
            timeline.set_cycle(Cycle {
                start,
                period,
                is_extinction: false,
            });
        }
    }

    pub(super) fn population(&mut self) -> u64 {
        match &mut self.engine {
            Engine::Field { present, .. } => present.population(),
            Engine::Timeline(timeline) => timeline.present().population(),
        }
    }

    /// In no order.
    pub(super) fn cells(&self) -> Result<Vec<Point>, CensusError> {
        match &self.engine {
            Engine::Field { present, .. } => Ok(present.cells()),
            Engine::Timeline(timeline) => all_cells(&timeline.present()),
        }
    }

    pub(super) fn board(&self) -> Result<Board, CensusError> {
        match &self.engine {
            Engine::Field { present, .. } => {
                let plane =
                    Plane::of_cells(&present.cells(), self.origin.rule(), self.generation());
                Ok(plane?.into())
            }
            Engine::Timeline(timeline) => Ok(timeline.present()),
        }
    }

    pub(super) fn board_at(&mut self, generation: u64) -> Result<Board, CensusError> {
        self.go_to(generation)?;
        self.board()
    }

    /// Whether it is known to repeat, but for ships that will never meet anything.
    pub(super) fn is_calm(&self) -> bool {
        matches!(&self.engine, Engine::Field { present, .. } if present.rest().is_periodic())
    }

    /// Whether a board has to be made to be looked at.
    pub(super) fn is_field(&self) -> bool {
        matches!(self.engine, Engine::Field { .. })
    }

    /// Whether ships are known to have left the rest.
    pub(super) fn has_escapes(&self) -> bool {
        matches!(&self.engine, Engine::Field { present, .. } if present.has_escapes())
    }

    /// The objects that are there now, and the cells that are left over.
    pub(super) fn separate(
        &mut self,
        effort: Effort,
    ) -> Result<(Vec<Found>, Vec<Point>), CensusError> {
        let space = Space::of(&self.origin, self.generation())?;
        let mut cells = self.cells()?;
        if self.is_field()
            && let Some(found) = self.clusters.objects(space, &mut cells)
        {
            return Ok((found, Vec::new()));
        }
        Separation::run(space, &cells, None, effort, &mut self.keep_going)
    }
}

fn field_of(board: &Board) -> OpenField {
    let mut field = Field::new(board.rule(), board.generation(), Kernel::fastest());
    field.flip(&board.cells_in(board.bounds().unwrap_or_default()));
    OpenField::new(board.rule(), field)
}

fn is_outgrown(field: &Field) -> bool {
    field.active_count() > MAX_ACTIVE_CHUNKS || field.chunk_count() > MAX_CHUNKS
}
