//! Cycle detection by Brent's algorithm. It compares whole boards, not hashes, so it is exact.

use std::ops::ControlFlow;

use super::{Budget, PASS_GENERATIONS, Stepper};
use crate::life::rules::Board;

/// Up to this age the board is compared after every step, which finds a repeat soonest; then
/// after every pass, which is several times cheaper.
const SINGLE_STEP_AGE: u64 = 4096;

/// Coarse-to-fine strides for finding a cycle's first generation.
const REFINING_STRIDES: [u64; 3] = [128 * PASS_GENERATIONS, 2 * PASS_GENERATIONS, 1];

/// Most patterns on the plane never repeat, so the search there ends after this many time slices.
const PLANE_SLICES: u32 = 1 << 15;

/// Compares each board with a saved one, which is replaced whenever the age has doubled.
#[derive(Debug)]
pub(crate) struct CycleDetector {
    kept: Option<Kept>,
    renewal_age: u64,
}

#[derive(Debug)]
struct Kept {
    board: Board,
    age: u64,
    population: u64,
}

impl CycleDetector {
    /// It keeps no board, and so costs nothing, until `age`.
    pub(crate) fn from_age(age: u64) -> Self {
        Self {
            kept: None,
            renewal_age: age,
        }
    }

    /// Whether observing a board of this `population` and `age` could make any difference.
    pub(super) fn needs_board(&self, population: u64, age: u64) -> bool {
        age >= self.renewal_age
            || self
                .kept
                .as_ref()
                .is_some_and(|kept| kept.population == population)
    }

    /// Some multiple of the period, once the cells of `board` have been seen before.
    pub(crate) fn observe(&mut self, board: &Board, age: u64) -> Option<u64> {
        self.observe_by(board, age, |kept| kept.has_cells_of(board))
    }

    /// The same, but on the plane they may have been in another place.
    pub(super) fn observe_moving(&mut self, board: &Board, age: u64) -> Option<u64> {
        self.observe_by(board, age, |kept| board.offset_from(kept).is_some())
    }

    fn observe_by(
        &mut self,
        board: &Board,
        age: u64,
        is_same: impl Fn(&Board) -> bool,
    ) -> Option<u64> {
        if let Some(kept) = &self.kept
            && is_same(&kept.board)
        {
            return Some(age - kept.age);
        }
        if age >= self.renewal_age {
            self.kept = Some(Kept {
                board: board.clone(),
                age,
                population: board.population(),
            });
            self.renewal_age = age.saturating_mul(2).max(1);
        }
        None
    }
}

/// The divisors of `number` that are up to a million or as many times less than it, in order.
pub(crate) fn divisors(number: u64) -> Vec<u64> {
    let small = (1..=number.isqrt().min(1_000_000)).filter(|&small| number.is_multiple_of(small));
    let mut all: Vec<u64> = small.flat_map(|small| [small, number / small]).collect();
    all.sort_unstable();
    all.dedup();
    all
}

/// How a board ends.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Cycle {
    /// The first generation that comes again.
    pub(crate) start: u64,
    /// The fewest steps after which it does.
    pub(crate) period: u64,
    /// Whether the board stays empty.
    pub(crate) is_extinction: bool,
}

impl Cycle {
    /// Runs a copy of `origin` until it repeats. Before each time slice `throttle` gets the steps
    /// made so far, and may block or cancel. After the first repeat it gets 0, so as not to block.
    /// On the plane the search may also give up by itself.
    pub(crate) fn find(
        origin: &Board,
        throttle: impl FnMut(u64) -> ControlFlow<()>,
    ) -> ControlFlow<(), Self> {
        let mut search = Search {
            origin,
            slices: 0,
            throttle,
            has_repeated: false,
        };
        let (period, is_empty) = search.period()?;
        ControlFlow::Continue(Self {
            start: search.start(period)?,
            period,
            is_extinction: is_empty && period == 1,
        })
    }

    /// The generation of the first repeat, or of the extinction.
    pub(crate) fn evident_at(self) -> u64 {
        let wait = if self.is_extinction { 0 } else { self.period };
        self.start.saturating_add(wait)
    }
}

struct Search<'a, P> {
    origin: &'a Board,
    slices: u32,
    throttle: P,
    has_repeated: bool,
}

impl<P: FnMut(u64) -> ControlFlow<()>> Search<'_, P> {
    /// The period, and whether a board of the cycle is empty.
    fn period(&mut self) -> ControlFlow<(), (u64, bool)> {
        let mut stepper = start_from(self.origin);
        let mut detector = CycleDetector::from_age(0);
        let mut age = 0;
        let multiple = loop {
            if let Some(multiple) = detector.observe(&stepper.board(), age) {
                break multiple;
            }
            let stride = if age < SINGLE_STEP_AGE {
                1
            } else {
                PASS_GENERATIONS
            };
            self.advance(&mut stepper, stride)?;
            age += stride;
        };
        drop(detector);
        self.has_repeated = true;

        let in_cycle = stepper.board();
        let mut period = 0;
        for divisor in divisors(multiple) {
            self.advance(&mut stepper, divisor - period)?;
            period = divisor;
            if stepper.board().has_cells_of(&in_cycle) {
                break;
            }
        }
        ControlFlow::Continue((period, in_cycle.population() == 0))
    }

    /// Runs two boards a period apart until they meet.
    fn start(&mut self, period: u64) -> ControlFlow<(), u64> {
        let mut before_meeting = self.origin.clone();
        let mut start = self.origin.generation();
        for stride in REFINING_STRIDES {
            let mut behind = start_from(&before_meeting);
            let mut ahead = start_from(&before_meeting);
            self.advance(&mut ahead, period)?;
            while !behind.board().has_cells_of(&ahead.board()) {
                before_meeting = behind.board();
                self.advance(&mut behind, stride)?;
                self.advance(&mut ahead, stride)?;
            }
            start = behind.generation();
        }
        ControlFlow::Continue(start)
    }

    fn advance(&mut self, stepper: &mut Stepper, generations: u64) -> ControlFlow<()> {
        let outcome = stepper.advance_while(generations, |stepper| {
            if self.has_repeated {
                return (self.throttle)(0).is_continue();
            }
            let age = stepper.generation() - self.origin.generation();
            self.slices += u32::from(self.origin.torus().is_none());
            (self.throttle)(age).is_continue() && self.slices <= PLANE_SLICES
        });
        match outcome {
            Ok(()) => ControlFlow::Continue(()),
            Err(_) => ControlFlow::Break(()),
        }
    }
}

fn start_from(board: &Board) -> Stepper {
    let mut stepper = Stepper::new(board.clone());
    stepper.set_memory_limit(Budget::SEARCH_STORE.bytes());
    stepper
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use proptest::prelude::*;

    use super::*;
    use crate::life::catalog::LibraryPattern;
    use crate::life::testing::{config, rules};
    use crate::life::{Size, Torus};

    fn cycle_of(board: &Board) -> (u64, u64, bool) {
        let found = Cycle::find(board, |_| ControlFlow::Continue(()));
        let cycle = found.continue_value().unwrap();
        (cycle.start, cycle.period, cycle.is_extinction)
    }

    fn placed(name: &str, size: &str) -> Board {
        let pattern = LibraryPattern::named(name).unwrap().pattern().unwrap();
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
    fn under_b0_a_board_repeats_only_with_its_background() {
        let mut torus = Torus::new(Size::CLASSIC, "B0/S".parse().unwrap());
        assert_eq!(cycle_of(&torus.clone().into()), (0, 1, true));
        torus = Torus::soup(torus.size(), torus.rule, 100.0, 0);
        assert_eq!(cycle_of(&torus.into()), (0, 2, false));
    }

    #[test]
    fn on_the_plane_only_what_stays_has_a_cycle() {
        let cycle = |name: &str| {
            let pattern = LibraryPattern::named(name).unwrap().pattern().unwrap();
            let board = pattern.place(None, None).unwrap();
            let found = Cycle::find(&board, |age| match age {
                ..500 => ControlFlow::Continue(()),
                _ => ControlFlow::Break(()),
            });
            found
                .continue_value()
                .map(|cycle| (cycle.start, cycle.period))
        };
        assert_eq!(cycle("pentadecathlon"), Some((0, 15)));
        assert_eq!(cycle("diehard"), Some((130, 1)));
        assert_eq!(cycle("glider"), None);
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
            let mut torus = origin.clone();
            let mut seen: HashMap<(Vec<u64>, u8), u64> = HashMap::new();
            let start = loop {
                let background = rule.background(torus.generation) * u8::from(torus.population() > 0);
                match seen.insert((torus.cells.words().to_vec(), background), torus.generation) {
                    Some(start) => break start,
                    None => torus.advance(1),
                }
            };
            let period = torus.generation - start;
            let is_extinction = period == 1 && torus.population() == 0;
            prop_assert_eq!(cycle_of(&origin.into()), (start, period, is_extinction));
        }
    }
}
