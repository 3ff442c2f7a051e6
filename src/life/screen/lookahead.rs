//! The workers that look ahead of the board on screen, by a fixed factor at most: for its cycle,
//! where it settles on the plane, and what it is.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};

use super::objects::Identity;
use crate::life::engine::census::{Census, behaviour, settle};
use crate::life::engine::cycle::Cycle;
use crate::life::rules::{Behaviour, Board};
use crate::shell::{self, Context, Worker};

/// The factor. Brent's algorithm needs at most three times the steps up to the first repeat.
const LEAD: u64 = 4;
/// A pattern that starts with more cells is not examined for its objects unasked.
const MAX_EXAMINED_CELLS: u64 = 2000;
/// The census asks this often whether to go on, before the board need have moved: enough to prove
/// a gun or a slow ship at once.
const FREE_POLLS: u64 = 4096;

pub(super) enum Finding {
    Cycle(Cycle),
    Fate(Fate),
    Object(Identity),
}

/// What becomes of a pattern on the plane.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Fate {
    /// The generation from which nothing new happens.
    pub(super) settled_at: Option<u64>,
    behaviour: Option<Behaviour>,
}

type Find = fn(&Board, &mut Throttle) -> ControlFlow<(), Finding>;

const SEARCHES: [Find; 3] = [
    |origin, throttle| Cycle::find(origin, |age| throttle.wait(age)).map_continue(Finding::Cycle),
    fate,
    single_object,
];

/// The census does not say how far it has run, so it is throttled by the number of its polls.
fn fate(origin: &Board, throttle: &mut Throttle) -> ControlFlow<(), Finding> {
    if origin.torus().is_some() || origin.population() > MAX_EXAMINED_CELLS {
        return ControlFlow::Break(());
    }
    let mut polls: u64 = 0;
    let keep_going = || {
        polls += 1;
        throttle
            .wait(polls.saturating_sub(FREE_POLLS))
            .is_continue()
    };
    let fate = if origin.rule().states() > 2 {
        behaviour(origin.clone(), keep_going).map(|behaviour| Fate {
            settled_at: None,
            behaviour,
        })
    } else {
        settle(origin.clone(), None, keep_going).map(|end| Fate {
            settled_at: end.settled_at,
            behaviour: end.behaviour,
        })
    };
    fate.map_or(ControlFlow::Break(()), |fate| {
        ControlFlow::Continue(Finding::Fate(fate))
    })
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
        return ControlFlow::Continue(Finding::Object(Identity::of(&group.object)));
    }
    ControlFlow::Break(())
}

/// The searches on one timeline. Dropping it ends them.
pub(super) struct Lookahead {
    pub(super) origin: Arc<Board>,
    pub(super) cycle: Option<Cycle>,
    pub(super) fate: Fate,
    /// What the board is, if it is a single object.
    object: Option<Identity>,
    searches: Vec<(Sender<u64>, Worker)>,
}

impl Lookahead {
    pub(super) fn new(origin: Arc<Board>) -> Self {
        Self {
            origin,
            cycle: None,
            fate: Fate::default(),
            object: None,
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

    /// What the whole pattern is at `generation`. What ends as a ship is not one before that.
    pub(super) fn identity(&self, generation: u64) -> Option<Identity> {
        let has_come = self.fate.settled_at.is_none_or(|start| start <= generation);
        let whole = if has_come { self.fate.behaviour } else { None };
        self.object.clone().or(whole.map(Identity::of_whole))
    }

    pub(super) fn take(&mut self, finding: Finding) {
        match finding {
            Finding::Cycle(cycle) => self.cycle = Some(cycle),
            Finding::Fate(fate) => self.fate = fate,
            Finding::Object(object) => self.object = Some(object),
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
