//! The workers that look ahead of the board on screen, by a fixed factor at most: for its cycle,
//! where it settles on the plane, and whether it is a single object.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};

use super::objects::Identity;
use crate::life::engine::census::{Census, settle};
use crate::life::engine::cycle::Cycle;
use crate::life::rules::Board;
use crate::shell::{self, Context, Worker};

/// The factor. Brent's algorithm needs at most three times the steps up to the first repeat.
const LEAD: u64 = 4;
/// A pattern that starts with more cells is not examined for its objects unasked.
const MAX_EXAMINED_CELLS: u64 = 600;
const PAUSES_A_GENERATION: u64 = 8;

pub(super) enum Finding {
    Cycle(Cycle),
    Settling(u64),
    Identity(Identity),
}

type Find = fn(&Board, &mut Throttle) -> ControlFlow<(), Finding>;

const SEARCHES: [Find; 3] = [
    |origin, throttle| Cycle::find(origin, |age| throttle.wait(age)).map_continue(Finding::Cycle),
    settling,
    single_object,
];

/// The census does not say how far it has run, so it is throttled by the number of its pauses.
fn settling(origin: &Board, throttle: &mut Throttle) -> ControlFlow<(), Finding> {
    if origin.torus().is_some() || origin.population() > MAX_EXAMINED_CELLS {
        return ControlFlow::Break(());
    }
    let mut pauses: u64 = 0;
    let keep_going = || {
        pauses += 1;
        throttle.wait(pauses / PAUSES_A_GENERATION).is_continue()
    };
    match settle(origin.clone(), None, keep_going).map(|settling| settling.settled_at) {
        Ok(Some(generation)) => ControlFlow::Continue(Finding::Settling(generation)),
        _ => ControlFlow::Break(()),
    }
}

fn single_object(origin: &Board, throttle: &mut Throttle) -> ControlFlow<(), Finding> {
    if origin.population() <= MAX_EXAMINED_CELLS
        && let Ok(Census {
            groups,
            unsettled: 0,
        }) = Census::take(origin, || throttle.wait(0).is_continue())
        && let [group] = &groups[..]
        && group.places.len() == 1
    {
        return ControlFlow::Continue(Finding::Identity(Identity::of(&group.object)));
    }
    ControlFlow::Break(())
}

/// The searches on one timeline. Dropping it ends them.
pub(super) struct Lookahead {
    pub(super) origin: Arc<Board>,
    pub(super) cycle: Option<Cycle>,
    pub(super) settling: Option<u64>,
    pub(super) identity: Option<Identity>,
    searches: Vec<(Sender<u64>, Worker)>,
}

impl Lookahead {
    pub(super) fn new(origin: Arc<Board>) -> Self {
        Self {
            origin,
            cycle: None,
            settling: None,
            identity: None,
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
        let origin = Arc::clone(&self.origin);
        let (sender, horizons) = mpsc::channel::<u64>();
        let worker = cx.spawn(move |job| {
            let mut throttle = Throttle {
                horizons,
                horizon: 0,
            };
            if let ControlFlow::Continue(finding) = find(&origin, &mut throttle) {
                job.send(found(finding));
            }
        });
        (sender, worker)
    }

    pub(super) fn take(&mut self, finding: Finding) {
        match finding {
            Finding::Cycle(cycle) => self.cycle = Some(cycle),
            Finding::Settling(generation) => self.settling = Some(generation),
            Finding::Identity(identity) => self.identity = Some(identity),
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
