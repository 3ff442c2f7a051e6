//! The cycle search worker. It runs ahead of the board on screen, but only by a fixed factor.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};

use super::simulation::Report;
use crate::life::Torus;
use crate::life::engine::cycle::Cycle;
use crate::life::engine::timeline::SPARE_BOARDS;
use crate::shell::{self, Context, Worker};

/// The factor. Brent's algorithm needs at most three times the steps up to the first repeat.
const LEAD: u64 = 4;

/// The search on one timeline. Dropping it ends the search.
pub(super) struct CycleSearch {
    pub(super) origin: Arc<Torus>,
    pub(super) cycle: Option<Cycle>,
    search: Option<(Sender<u64>, Worker)>,
}

impl CycleSearch {
    pub(super) fn new(origin: Arc<Torus>) -> Self {
        Self {
            origin,
            cycle: None,
            search: None,
        }
    }

    /// Lets the search go on as far as `report` calls for. It begins when the board first moves.
    pub(super) fn follow<M: Send + 'static>(
        &mut self,
        report: &Report,
        cx: &mut Context<M>,
        found: fn(Cycle) -> M,
    ) {
        let age = report.generation - self.origin.generation;
        if age == 0 || self.cycle.is_some() {
            return;
        }
        let (horizons, _) = self.search.get_or_insert_with(|| {
            let (origin, (sender, horizons)) = (Arc::clone(&self.origin), mpsc::channel());
            let worker = cx.spawn(move |job| {
                // Short of memory, the board runs without a verdict.
                if origin.size().check_memory_for(SPARE_BOARDS).is_err() {
                    return;
                }
                let mut throttle = Throttle {
                    horizons,
                    horizon: 0,
                };
                let search = Cycle::find(&origin, |age| throttle.wait(age));
                if let ControlFlow::Continue(cycle) = search {
                    job.send(found(cycle));
                }
            });
            (sender, worker)
        });
        // The search may just have ended, and then needs no horizon.
        let _ = horizons.send(age.saturating_add(1).saturating_mul(LEAD));
    }

    /// The cycle, if the board has come far enough to have shown it.
    pub(super) fn verdict(&self, generation: u64) -> Option<Cycle> {
        self.cycle.filter(|cycle| cycle.evident_at() <= generation)
    }
}

/// Blocks the search at the *horizon*, the age up to which it may run.
struct Throttle {
    horizons: Receiver<u64>,
    horizon: u64,
}

impl Throttle {
    /// Waits until the horizon has passed `age`, or the search is cancelled.
    fn wait(&mut self, age: u64) -> ControlFlow<()> {
        loop {
            let news = if age > self.horizon {
                shell::recv(&self.horizons).map_err(TryRecvError::from)
            } else {
                shell::try_recv(&self.horizons)
            };
            match news {
                Ok(further) => self.horizon = further.max(self.horizon),
                Err(TryRecvError::Empty) => return ControlFlow::Continue(()),
                Err(TryRecvError::Disconnected) => return ControlFlow::Break(()),
            }
        }
    }
}
