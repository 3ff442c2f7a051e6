//! From a pattern to the board that it runs on.

use crate::life::Pattern;
use crate::life::engine::cycle::divisors;
use crate::life::engine::{Budget, Stepper, Stop};
use crate::life::formats::apgcode::Claim;
use crate::life::rules::{Board, Rule, Size, Topology};
use crate::text::{InputError, InputErrorKind};

/// An apgcode is tried for at most so many time slices, each of about a millisecond.
const MAX_TRIAL_SLICES: u32 = 2000;

impl Pattern {
    /// Puts the pattern on its board, as Golly would. That is the plane, unless `size` or the file
    /// names a torus. A `size` or a `rule` replaces the file's own, even one that we do not run.
    ///
    /// ```
    /// use trojka::life::{Pattern, Topology};
    ///
    /// let mut acorn = "bo$3bo$2o2b3o!".parse::<Pattern>()?.place(None, None)?;
    /// acorn.advance(5206)?;
    /// assert_eq!((acorn.topology(), acorn.population()), (Topology::Plane, 633));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the file's rule or board is one that we do not run, if the pattern is larger than the
    /// board, or if it is an apgcode whose cells do not do what it says.
    pub fn place(&self, size: Option<Size>, rule: Option<Rule>) -> Result<Board, InputError> {
        self.place_on(size.map(Topology::Torus), rule)
    }

    /// The same, but the plane too may replace the file's torus.
    ///
    /// # Errors
    /// As for [`Pattern::place`].
    pub fn place_on(
        &self,
        topology: Option<Topology>,
        rule: Option<Rule>,
    ) -> Result<Board, InputError> {
        let (topology, rule) = self.setting(topology, rule)?;
        Budget::TORUS.check(topology, rule)?;
        self.check_claim(rule)?;
        Ok(self.lay_out(topology, rule)?)
    }

    /// The board and the rule: those given, or else the file's own.
    pub(crate) fn setting(
        &self,
        topology: Option<Topology>,
        rule: Option<Rule>,
    ) -> Result<(Topology, Rule), InputError> {
        let rule = rule.map_or_else(|| self.own_rule(), Ok)?;
        let topology = topology.map_or_else(|| self.own_topology(), Ok)?;
        if let Topology::Torus(size) = topology {
            self.check_room(size)?;
        }
        Ok((topology, rule))
    }

    /// Refuses an apgcode that is false both under `rule` and under its own, which is Life unless a
    /// link names another.
    pub(crate) fn check_claim(&self, rule: Rule) -> Result<(), InputError> {
        let Some(claim) = self.claim() else {
            return Ok(());
        };
        for rule in [rule, self.rule().unwrap_or_default()] {
            if holds(claim, &self.lay_out(Topology::Plane, rule)?)? {
                return Ok(());
            }
        }
        let what = match claim {
            Claim {
                is_moving: true,
                period,
            } => format!("a spaceship of period {period}"),
            Claim { period: 1, .. } => "a still life".to_owned(),
            Claim { period, .. } => format!("an oscillator of period {period}"),
        };
        Err(InputError::new(format!(
            "the apgcode's cells are not {what} under {rule}; a code of another rule needs that rule"
        )))
    }
}

/// Whether `start` first comes back after the period, moved or not as claimed.
fn holds(claim: Claim, start: &Board) -> Result<bool, InputError> {
    if start.population() == 0 {
        return Ok(true);
    }
    let mut stepper = Stepper::new(start.clone());
    let mut slices = 0..MAX_TRIAL_SLICES;
    // The first return divides every other, so only the period's divisors need a look.
    for generation in divisors(claim.period) {
        let steps = generation - stepper.generation();
        match stepper.advance_while(steps, |_| slices.next().is_some()) {
            Ok(()) => {}
            Err(Stop::Limit(_)) => return Ok(false),
            Err(Stop::Cancelled) => {
                let cause =
                    "the apgcode's period is too long to be confirmed; give the cells as RLE";
                return Err(InputError::new(cause).with_kind(InputErrorKind::Limit));
            }
        }
        if let Some(shift) = stepper.board().offset_from(start) {
            return Ok(generation == claim.period && (shift != (0, 0)) == claim.is_moving);
        }
    }
    Ok(false)
}
