//! Every torus repeats in the end. This finds when, by comparing whole boards, so it is never wrong.

use std::ops::ControlFlow;

use super::Torus;
use super::engine::{Engine, PASS_GENERATIONS};
use super::grid::Grid;

/// A young board is compared after every step, which finds a repeat soonest. An older one is
/// compared after every pass, which is several times cheaper.
const YOUTH: u64 = 4096;

/// The strides with which the search closes in on the first generation of a cycle.
const CLOSING_STRIDES: [u64; 3] = [128 * PASS_GENERATIONS, 2 * PASS_GENERATIONS, 1];

/// Notices that a board has come round, by Brent's method: keep one earlier board to compare with,
/// and renew it each time the board's age has doubled.
#[derive(Debug)]
pub(super) struct Lookout {
    kept: Option<(Grid, u64)>,
    renewal_age: u64,
}

impl Lookout {
    /// It keeps no board, and so costs nothing, until `age`.
    pub(super) fn from_age(age: u64) -> Self {
        Self {
            kept: None,
            renewal_age: age,
        }
    }

    /// Some multiple of the period, once `cells` have been seen before.
    pub(super) fn see(&mut self, cells: &Grid, age: u64) -> Option<u64> {
        if let Some((_, kept_age)) = self.kept.as_ref().filter(|(kept, _)| kept == cells) {
            return Some(age - kept_age);
        }
        if age >= self.renewal_age {
            // The old board goes first, so that there are never two.
            self.kept = None;
            self.kept = Some((cells.clone(), age));
            self.renewal_age = age.saturating_mul(2).max(1);
        }
        None
    }
}

/// How a board ends.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Cycle {
    /// The first generation that comes again.
    pub(super) start: u64,
    /// The fewest steps after which it does.
    pub(super) period: u64,
    /// Whether the board stays empty.
    pub(super) is_extinction: bool,
}

impl Cycle {
    /// Runs a copy of `origin` until it repeats. Before each short stretch of work `permit` is told
    /// how many steps from `origin` that copy has made, and may wait, or call the search off.
    /// Once a repeat has been seen it is told 0: what is left only measures it, and need not wait.
    pub(super) fn find(
        origin: &Torus,
        permit: impl FnMut(u64) -> ControlFlow<()>,
    ) -> ControlFlow<(), Self> {
        let mut search = Search {
            origin,
            permit,
            has_repeated: false,
        };
        let (period, is_empty) = search.period()?;
        ControlFlow::Continue(Self {
            start: search.start(period)?,
            period,
            is_extinction: is_empty && period == 1,
        })
    }

    /// The generation at which a watcher has seen enough to know of the cycle.
    pub(super) fn evident_at(self) -> u64 {
        let wait = if self.is_extinction { 0 } else { self.period };
        self.start.saturating_add(wait)
    }
}

struct Search<'a, P> {
    origin: &'a Torus,
    permit: P,
    has_repeated: bool,
}

impl<P: FnMut(u64) -> ControlFlow<()>> Search<'_, P> {
    /// The period, and whether a board of the cycle is empty.
    fn period(&mut self) -> ControlFlow<(), (u64, bool)> {
        let mut engine = Engine::new(self.origin.clone());
        let (mut lookout, mut age) = (Lookout::from_age(0), 0);
        let multiple = loop {
            if let Some(multiple) = lookout.see(&engine.torus().cells, age) {
                break multiple;
            }
            let stride = if age < YOUTH { 1 } else { PASS_GENERATIONS };
            self.advance(&mut engine, stride)?;
            age += stride;
        };
        drop(lookout);
        self.has_repeated = true;

        let (in_cycle, mut period) = (engine.torus().cells.clone(), 0);
        for divisor in (1..=multiple).filter(|&divisor| multiple.is_multiple_of(divisor)) {
            self.advance(&mut engine, divisor - period)?;
            period = divisor;
            if engine.torus().cells == in_cycle {
                break;
            }
        }
        ControlFlow::Continue((period, in_cycle.population() == 0))
    }

    /// Runs two boards a period apart until they meet.
    fn start(&mut self, period: u64) -> ControlFlow<(), u64> {
        let mut before_meeting = self.origin.clone();
        let mut start = self.origin.generation;
        for stride in CLOSING_STRIDES {
            let mut behind = Engine::new(before_meeting.clone());
            let mut ahead = Engine::new(before_meeting.clone());
            self.advance(&mut ahead, period)?;
            while behind.torus().cells != ahead.torus().cells {
                before_meeting = behind.torus().clone();
                self.advance(&mut behind, stride)?;
                self.advance(&mut ahead, stride)?;
            }
            start = behind.torus().generation;
        }
        ControlFlow::Continue(start)
    }

    fn advance(&mut self, engine: &mut Engine, generations: u64) -> ControlFlow<()> {
        let mut left = generations;
        while left > 0 {
            let age = engine.torus().generation - self.origin.generation;
            (self.permit)(if self.has_repeated { 0 } else { age })?;
            left -= engine.advance_a_slice(left);
        }
        ControlFlow::Continue(())
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use proptest::prelude::*;

    use super::*;
    use crate::life::Size;
    use crate::life::library::Entry;
    use crate::life::testing::{config, rules};

    fn cycle_of(torus: &Torus) -> (u64, u64, bool) {
        let found = Cycle::find(torus, |_| ControlFlow::Continue(()));
        let cycle = found.continue_value().unwrap();
        (cycle.start, cycle.period, cycle.is_extinction)
    }

    fn placed(name: &str, size: &str) -> Torus {
        let pattern = Entry::named(name).unwrap().pattern().unwrap();
        pattern.place(size.parse().ok(), None).unwrap()
    }

    #[test]
    fn known_patterns_have_their_known_cycles() {
        assert_eq!(cycle_of(&placed("glider", "23x23")), (0, 92, false));
        assert_eq!(
            cycle_of(&placed("glider", "67x71")),
            (0, 4 * 67 * 71, false)
        );
        assert_eq!(cycle_of(&placed("block", "23x23")), (0, 1, false));
        assert_eq!(cycle_of(&placed("diehard", "70x70")), (130, 1, true));
    }

    #[test]
    fn an_empty_board_that_flashes_is_not_extinct() {
        let torus = Torus::new(Size::CLASSIC, "B0/S".parse().unwrap());
        assert_eq!(cycle_of(&torus), (0, 2, false));
    }

    proptest! {
        #![proptest_config(config(100))]

        #[test]
        fn the_cycle_is_the_one_that_remembering_every_board_finds(
            (width, height) in (3..7_usize, 3..6_usize),
            rule in rules(),
            seed: u64,
        ) {
            let mut origin = Torus::soup(Size::new(width, height).unwrap(), rule, 40.0, seed);
            origin.generation = 7;
            let (mut torus, mut seen) = (origin.clone(), HashMap::<Vec<u64>, u64>::new());
            let start = loop {
                match seen.insert(torus.cells.words().to_vec(), torus.generation) {
                    Some(start) => break start,
                    None => torus.advance(1),
                }
            };
            let period = torus.generation - start;
            let is_extinction = period == 1 && torus.population() == 0;
            prop_assert_eq!(cycle_of(&origin), (start, period, is_extinction));
        }
    }
}
