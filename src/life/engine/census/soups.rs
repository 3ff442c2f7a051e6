//! The census of many soups, on many threads.
//!
//! Threads take batches of seeds in turn, and the batches are added up in order. So the totals are
//! those of the first so many soups, whatever the threads and wherever the work is stopped.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;

use rustc_hash::FxHashMap;

use super::CensusError;
use super::clusters::Clusters;
use super::run::Run;
use super::settling::Survey;
use crate::life::rules::grid::Grid;
use crate::life::rules::{Board, Object, Rule, Topology};

/// How many of the longest lives are kept.
const LONGEST: usize = 10;

/// The most soups in a batch: some milliseconds of Life.
const MAX_BATCH: u64 = 64;

/// The soups on the plane of `count` seeds, from `first_seed` on. The last must fit a `u64`.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Soups {
    pub(crate) rule: Rule,
    pub(crate) percent: f64,
    pub(crate) first_seed: u64,
    pub(crate) count: u64,
}

/// All copies of one object.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Tally {
    pub(crate) object: Arc<Object>,
    pub(crate) count: u64,
    /// Of the first soup that has one.
    pub(crate) seed: u64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Lifespan {
    pub(crate) seed: u64,
    pub(crate) settled_at: u64,
}

#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct Totals {
    pub(crate) soups: u64,
    /// The seeds of those that did not settle, in order.
    pub(crate) unsettled: Vec<u64>,
    /// The longest first, and of equal ones the lower seed.
    pub(crate) longest: Vec<Lifespan>,
    /// By picture, which under one rule decides all the rest.
    tallies: FxHashMap<Grid, Tally>,
}

impl Totals {
    /// In no order.
    pub(crate) fn tallies(&self) -> impl ExactSizeIterator<Item = &Tally> {
        self.tallies.values()
    }

    fn count(&mut self, object: &Arc<Object>, count: u64, seed: u64) {
        if let Some(tally) = self.tallies.get_mut(&object.cells) {
            tally.count += count;
        } else {
            let object = Arc::clone(object);
            self.tallies.insert(
                object.cells.clone(),
                Tally {
                    object,
                    count,
                    seed,
                },
            );
        }
    }

    fn rank(&mut self, lives: impl IntoIterator<Item = Lifespan>) {
        self.longest.extend(lives);
        self.longest
            .sort_by_key(|life| (Reverse(life.settled_at), life.seed));
        self.longest.truncate(LONGEST);
    }

    /// The least life with which a further soup would be among the longest.
    fn qualifying_life(&self) -> u64 {
        self.longest
            .get(LONGEST - 1)
            .map_or(0, |life| life.settled_at + 1)
    }

    /// Adds the totals of the seeds that come next.
    fn append(&mut self, next: Self) {
        self.soups += next.soups;
        self.unsettled.extend(next.unsettled);
        self.rank(next.longest);
        for tally in next.tallies.values() {
            self.count(&tally.object, tally.count, tally.seed);
        }
    }
}

/// What the threads share. Soups are numbered from 0.
#[derive(Default)]
struct Progress {
    handed_out: u64,
    totals: Totals,
    /// Batches that have overtaken an earlier one, by their first soup.
    waiting: BTreeMap<u64, Totals>,
}

impl Progress {
    fn finish(&mut self, first: u64, batch: Totals) {
        self.waiting.insert(first, batch);
        while let Some(batch) = self.waiting.remove(&self.totals.soups) {
            self.totals.append(batch);
        }
    }
}

fn lock(progress: &Mutex<Progress>) -> MutexGuard<'_, Progress> {
    // A thread's panic is passed on when it is joined.
    progress.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Soups {
    /// Counts each soup as [`settle`](super::settle) does, until `keep_going` says no. `report` is
    /// told the totals as they grow.
    pub(crate) fn census(
        &self,
        threads: usize,
        keep_going: impl Fn() -> bool + Sync,
        report: impl Fn(&Totals) + Sync,
    ) -> Result<Totals, CensusError> {
        if self.rule.states() > 2 {
            return Err(CensusError::States(self.rule.states()));
        }
        let threads = self.count.min(threads as u64).max(1);
        let batch_length = (self.count / threads / 16).clamp(1, MAX_BATCH);
        let shared = Mutex::<Progress>::default();
        let work = || {
            let mut clusters = Clusters::default();
            let mut progress = lock(&shared);
            while progress.handed_out < self.count && keep_going() {
                let first = progress.handed_out;
                let end = first.saturating_add(batch_length).min(self.count);
                progress.handed_out = end;
                let qualifying_life = progress.totals.qualifying_life();
                drop(progress);
                let batch = self.batch(first..end, qualifying_life, &mut clusters, &keep_going);
                progress = lock(&shared);
                progress.finish(first, batch);
                report(&progress.totals);
            }
        };
        thread::scope(|scope| {
            for _ in 1..threads {
                // Where no more threads can be had, fewer give the same totals.
                if thread::Builder::new().spawn_scoped(scope, work).is_err() {
                    break;
                }
            }
            work();
        });
        Ok(std::mem::take(&mut lock(&shared).totals))
    }

    /// The totals of the soups with these `numbers`, or of those before it was cancelled.
    fn batch(
        &self,
        numbers: Range<u64>,
        qualifying_life: u64,
        clusters: &mut Clusters,
        mut keep_going: impl FnMut() -> bool,
    ) -> Totals {
        let mut totals = Totals::default();
        for seed in numbers.map(|number| self.first_seed + number) {
            match self.add_soup(
                seed,
                &mut totals,
                qualifying_life,
                clusters,
                &mut keep_going,
            ) {
                Ok(()) => {}
                Err(CensusError::Cancelled) => break,
                // It has outgrown a limit.
                Err(_) => totals.unsettled.push(seed),
            }
            totals.soups += 1;
        }
        totals
    }

    /// After an error the totals are as they were.
    fn add_soup(
        &self,
        seed: u64,
        totals: &mut Totals,
        qualifying_life: u64,
        clusters: &mut Clusters,
        keep_going: &mut dyn FnMut() -> bool,
    ) -> Result<(), CensusError> {
        let soup = Board::soup(Topology::Plane, self.rule, self.percent, seed)?;
        let mut run = Run::new(soup, clusters, keep_going);
        let survey = Survey::take(&mut run, None)?;
        if !survey.has_settled() {
            totals.unsettled.push(seed);
        } else if survey.generation >= qualifying_life.max(totals.qualifying_life()) {
            // Finding the very generation takes longer than all the rest.
            let settled_at = survey.settled_at(&mut run)?;
            totals.rank(settled_at.map(|settled_at| Lifespan { seed, settled_at }));
        }
        for found in &survey.found {
            totals.count(&found.recurrence.object, 1, seed);
        }
        Ok(())
    }
}
