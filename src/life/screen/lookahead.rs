//! The workers that look ahead of the board on screen, by a fixed factor at most: for its cycle,
//! and for where it meets itself round a torus.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};

use super::start::check_memory;
use crate::life::engine::cycle::Cycle;
use crate::life::engine::meeting::first_meeting;
use crate::life::engine::timeline::SPARE_BOARDS;
use crate::life::rules::Board;
use crate::shell::{self, Context, Worker};

/// The factor. Brent's algorithm needs at most three times the steps up to the first repeat.
const LEAD: u64 = 4;

pub(crate) enum Finding {
    Cycle(Cycle),
    Meeting(u64),
}

type Find = fn(&Board, &mut Throttle) -> ControlFlow<(), Finding>;

const SEARCHES: [Find; 2] = [
    |origin, throttle| Cycle::find(origin, |age| throttle.wait(age)).map_continue(Finding::Cycle),
    |origin, throttle| {
        first_meeting(origin, |age| throttle.wait(age)).map_continue(Finding::Meeting)
    },
];

/// The searches on one timeline. Dropping it ends them.
pub(super) struct Lookahead {
    pub(super) origin: Arc<Board>,
    pub(super) cycle: Option<Cycle>,
    pub(super) meeting: Option<u64>,
    searches: Vec<(Sender<u64>, Worker)>,
}

impl Lookahead {
    pub(super) fn new(origin: Arc<Board>) -> Self {
        Self {
            origin,
            cycle: None,
            meeting: None,
            searches: Vec::new(),
        }
    }

    /// Lets the searches go on as far as `generation` calls for. They begin when the board moves.
    pub(super) fn follow<M: Send + 'static>(
        &mut self,
        generation: u64,
        cx: &mut Context<M>,
        found: fn(Finding) -> M,
    ) {
        let start = self.origin.generation();
        if generation > start && self.searches.is_empty() {
            self.searches = SEARCHES.map(|find| self.spawn(find, cx, found)).into();
        }
        // Nothing new happens after the first repeat.
        let end = self.cycle.map_or(u64::MAX, Cycle::evident_at);
        let horizon = (generation.min(end) - start)
            .saturating_add(1)
            .saturating_mul(LEAD);
        for (horizons, _) in &self.searches {
            // A search that has ended needs no horizon.
            let _ = horizons.send(horizon);
        }
    }

    fn spawn<M: Send + 'static>(
        &self,
        find: Find,
        cx: &mut Context<M>,
        found: fn(Finding) -> M,
    ) -> (Sender<u64>, Worker) {
        let (origin, (sender, horizons)) = (Arc::clone(&self.origin), mpsc::channel());
        let worker = cx.spawn(move |job| {
            // Short of memory, the board runs without a verdict.
            if check_memory(origin.topology(), origin.rule(), SPARE_BOARDS).is_ok()
                && let ControlFlow::Continue(finding) = find(
                    &origin,
                    &mut Throttle {
                        horizons,
                        horizon: 0,
                    },
                )
            {
                job.send(found(finding));
            }
        });
        (sender, worker)
    }

    pub(super) fn take(&mut self, finding: Finding) {
        match finding {
            Finding::Cycle(cycle) => self.cycle = Some(cycle),
            Finding::Meeting(generation) => self.meeting = Some(generation),
        }
    }
}

/// Blocks a search at the *horizon*, the age up to which it may run.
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
                Ok(horizon) => self.horizon = horizon,
                Err(TryRecvError::Empty) => return ControlFlow::Continue(()),
                Err(TryRecvError::Disconnected) => return ControlFlow::Break(()),
            }
        }
    }
}
