//! The top of a search: the turns of one position, and what is known of each.
//!
//! The prover and the judge take it in turns to work, in ever longer shifts. All progress is
//! kept here, so a search can be stopped at any moment and still give its best so far.

use super::bits::Bits;
use super::judge::Judge;
use super::prover::{Prover, freedom};
use super::streets::{Node, Streets};
use super::table::Claim;
use super::{Choice, Plan, Ratings, Solution, Value};
use crate::gangsters::rules::{Outcome, Position, Turn};
use crate::versus::{Budget, Stopped};

const FIRST_SHIFT: u64 = 4_000;
/// The judge retires after a shift this long, since only a proof can settle a long search.
const LAST_JUDGED_SHIFT: u64 = 20_000_000;

/// One turn, and what has been found out about it. Lengths count the turn itself.
struct Candidate<B> {
    turn: Turn,
    /// `None` if the turn ends the game.
    next: Option<Node<B>>,
    win: Bounds,
    loss: Bounds,
    bias: f32,
    worth: f32,
}

/// How soon one kind of ending can be forced.
#[derive(Clone, Copy)]
struct Bounds {
    within: Option<u8>,
    not_within: u8,
}

impl Bounds {
    const OPEN: Self = Self {
        within: None,
        not_within: 0,
    };
    const NEVER: Self = Self {
        within: None,
        not_within: u8::MAX,
    };

    fn exactly(turns: u8) -> Self {
        Self {
            within: Some(turns),
            not_within: turns - 1,
        }
    }
}

impl<B: Bits> Candidate<B> {
    fn new(streets: &Streets<B>, position: &Position, choice: Choice) -> Self {
        let after = position.after(choice.turn);
        let (next, win, loss) = match after.outcome().and_then(Outcome::winner) {
            Some(winner) if winner == position.mover() => (None, Bounds::exactly(1), Bounds::NEVER),
            Some(_) => (None, Bounds::NEVER, Bounds::exactly(1)),
            None if choice.draws => (None, Bounds::NEVER, Bounds::NEVER),
            None => (Some(streets.node(&after)), Bounds::OPEN, Bounds::OPEN),
        };
        Self {
            turn: choice.turn,
            next,
            win,
            loss,
            bias: choice.bias,
            worth: choice.bias,
        }
    }

    /// Whether `claim`, about the side that plays this turn, comes true within `depth` turns.
    fn bears_out(
        &mut self,
        claim: Claim,
        depth: u8,
        prover: &mut Prover<B>,
        budget: &mut Budget,
    ) -> Result<bool, Stopped> {
        let (bounds, contrary) = match claim {
            Claim::MoverWins => (&mut self.win, self.loss),
            Claim::MoverLoses => (&mut self.loss, self.win),
        };
        if bounds.within.is_some_and(|within| within <= depth) {
            return Ok(true);
        }
        let is_open = bounds.not_within < depth && contrary.within.is_none();
        let Some(next) = self.next.filter(|_| is_open) else {
            return Ok(false);
        };
        let holds = prover.holds(&next, claim.next(), depth - 1, budget)?;
        if holds {
            bounds.within = Some(depth);
        } else {
            bounds.not_within = depth;
        }
        Ok(holds)
    }

    fn value(&self) -> Value {
        match (self.win.within, self.loss.within) {
            (Some(turns), _) => Value::Win(turns),
            (_, Some(turns)) => Value::Loss(turns),
            _ => Value::Unknown,
        }
    }
}

pub(super) struct Inquiry<'a, B> {
    streets: &'a Streets<B>,
    prover: Prover<'a, B>,
    judge: Judge<'a, B>,
    budget: Budget<'a>,
    plan: &'a Plan,
    /// Never empty, and the judge's favourite comes first.
    candidates: Vec<Candidate<B>>,
    /// The depth of the last proof that failed: of a win if it is odd, of a loss if it is even.
    refuted_depth: u8,
    is_exact: bool,
    judged_depth: u8,
    /// How many candidates the judge has seen at the next depth.
    judged_count: usize,
}

impl<'a, B: Bits> Inquiry<'a, B> {
    pub(super) fn new(
        streets: &'a Streets<B>,
        position: &Position,
        plan: &'a Plan,
        should_stop: &'a dyn Fn() -> bool,
    ) -> Self {
        let judge = Judge {
            streets,
            weights: &plan.weights,
        };
        let mut candidates: Vec<Candidate<B>> = Vec::new();
        for &choice in &plan.choices {
            let mut candidate = Candidate::new(streets, position, choice);
            if let Some(next) = candidate.next {
                candidate.worth -= judge.appraise(&next);
                // However little time there is, a plan that proves anything sees this much.
                if plan.proof_depth > 0 && streets.can_park(&next) {
                    candidate.loss = Bounds::exactly(2);
                }
            }
            candidates.push(candidate);
        }
        candidates.sort_by(|one, other| other.worth.total_cmp(&one.worth));
        Self {
            streets,
            prover: Prover::new(streets),
            judge,
            budget: Budget::new(u64::MAX, should_stop),
            plan,
            candidates,
            refuted_depth: 0,
            is_exact: false,
            judged_depth: 1,
            judged_count: 0,
        }
    }

    pub(super) fn solve(mut self, report: &mut dyn FnMut(&Solution)) -> Solution {
        let mut shift = FIRST_SHIFT;
        loop {
            self.budget.allow(shift);
            let has_proved_all = self.prove(report).is_ok();
            let is_decided = self.best().value() != Value::Unknown;
            let needs_judge = !is_decided
                && shift <= LAST_JUDGED_SHIFT
                && self.judged_depth < self.plan.judgement_depth;
            if (has_proved_all && !needs_judge) || self.budget.is_cancelled() {
                return self.solution();
            }
            if needs_judge {
                self.budget.allow(shift);
                // Whatever it has not finished, it takes up in its next shift.
                let _ = self.deliberate();
            }
            shift = shift.saturating_add(shift / 2);
        }
    }

    /// Finds the exact value of every turn, the shortest first, and reports after each depth.
    pub(super) fn rate(mut self, report: &mut dyn FnMut(&Ratings)) -> Ratings {
        let mut depth = 0;
        let is_open = |candidate: &Candidate<B>| candidate.value() == Value::Unknown;
        while depth < self.plan.proof_depth
            && self.candidates.iter().any(is_open)
            && self.rate_to(depth + 1).is_ok()
        {
            depth += 1;
            report(&self.ratings(depth));
        }
        self.ratings(depth)
    }

    fn rate_to(&mut self, depth: u8) -> Result<(), Stopped> {
        for candidate in &mut self.candidates {
            for claim in [Claim::MoverLoses, Claim::MoverWins] {
                candidate.bears_out(claim, depth, &mut self.prover, &mut self.budget)?;
            }
        }
        Ok(())
    }

    /// Tries for a win at odd depths and for a loss at even ones, where they mostly lie. A proof
    /// at one depth covers the depth below, which needs a search of its own only on success.
    fn prove(&mut self, report: &mut dyn FnMut(&Solution)) -> Result<(), Stopped> {
        // The judge may have a new favourite, which must pass the test that the old one did.
        self.loses(self.no_loss_within())?;
        while !self.is_exact && self.refuted_depth < self.plan.proof_depth {
            let depth = self.refuted_depth + 1;
            let attempt = if depth % 2 == 1 {
                Self::wins
            } else {
                Self::loses
            };
            if attempt(self, depth)? {
                attempt(self, depth - 1)?;
                self.is_exact = true;
            } else {
                self.refuted_depth = depth;
                report(&self.solution());
            }
        }
        Ok(())
    }

    fn wins(&mut self, depth: u8) -> Result<bool, Stopped> {
        let mut forcing_first: Vec<&mut Candidate<B>> = self.candidates.iter_mut().collect();
        forcing_first.sort_by_cached_key(|candidate| {
            let replies = candidate.next.map(|next| freedom(self.streets, &next));
            (candidate.win.within.is_none(), replies)
        });
        for candidate in forcing_first {
            if candidate.bears_out(Claim::MoverWins, depth, &mut self.prover, &mut self.budget)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Tries the judge's favourite first, so the turn that gets played is the one that was checked.
    fn loses(&mut self, depth: u8) -> Result<bool, Stopped> {
        for candidate in &mut self.candidates {
            let was_open = candidate.loss.within.is_none();
            // If time runs out on this turn it may be played, so rule out the quick losses first.
            for shallow in (2..depth).step_by(2) {
                candidate.bears_out(
                    Claim::MoverLoses,
                    shallow,
                    &mut self.prover,
                    &mut self.budget,
                )?;
            }
            if !candidate.bears_out(Claim::MoverLoses, depth, &mut self.prover, &mut self.budget)? {
                return Ok(false);
            }
            if was_open {
                // The others were only shown to be worse than this one, so weigh them again.
                self.judged_count = 0;
                self.judged_depth = self.judged_depth.min(self.plan.judgement_depth - 1).max(1);
            }
        }
        Ok(true)
    }

    fn deliberate(&mut self) -> Result<(), Stopped> {
        while self.judged_depth < self.plan.judgement_depth {
            if self.judged_count == 0 {
                self.candidates
                    .sort_by_key(|candidate| candidate.loss.within.is_some());
            }
            while self.judged_count < self.candidates.len() {
                self.weigh(self.judged_count)?;
                self.judged_count += 1;
            }
            self.candidates
                .sort_by(|one, other| other.worth.total_cmp(&one.worth));
            self.judged_depth += 1;
            self.judged_count = 0;
        }
        Ok(())
    }

    /// Weighs one candidate a turn deeper than before, and puts it first if it is the best so far.
    fn weigh(&mut self, rank: usize) -> Result<(), Stopped> {
        let best = match rank {
            0 => f32::NEG_INFINITY,
            _ => self.candidates[0].worth,
        };
        let candidate = &mut self.candidates[rank];
        candidate.worth = match candidate.next {
            _ if candidate.loss.within.is_some() => f32::NEG_INFINITY,
            None => candidate.bias,
            Some(next) => {
                let window = (best - candidate.bias, f32::INFINITY);
                let effort = (self.judged_depth + 1, rank);
                let worth = self
                    .judge
                    .weigh_turn(&next, effort, window, &mut self.budget)?;
                if worth > window.0 {
                    worth + candidate.bias
                } else {
                    best.min(worth + candidate.bias)
                }
            }
        };
        if candidate.worth > best {
            self.candidates[..=rank].rotate_right(1);
        }
        Ok(())
    }

    fn no_loss_within(&self) -> u8 {
        self.refuted_depth - self.refuted_depth % 2
    }

    /// The fastest win, else the judge's favourite among the undecided turns that the prover has
    /// checked as deeply as it could, else the slowest loss.
    fn best(&self) -> &Candidate<B> {
        let standing = |candidate: &Candidate<B>| match candidate.value() {
            value @ Value::Loss(_) => (value, candidate.loss.not_within),
            value => (value, candidate.loss.not_within.min(self.no_loss_within())),
        };
        self.candidates
            .iter()
            .fold(&self.candidates[0], |best, rival| {
                if standing(rival) > standing(best) {
                    rival
                } else {
                    best
                }
            })
    }

    fn solution(&self) -> Solution {
        let best = self.best();
        let last_odd = self
            .refuted_depth
            .saturating_sub(1 - self.refuted_depth % 2);
        Solution {
            value: best.value(),
            is_exact: self.is_exact,
            best: Some(best.turn),
            no_win_within: last_odd,
            no_loss_within: self.no_loss_within(),
            positions: self.budget.spent(),
        }
    }

    fn ratings(&self, depth: u8) -> Ratings {
        let rated = |candidate: &Candidate<B>| (candidate.turn, candidate.value());
        Ratings {
            turns: self.candidates.iter().map(rated).collect(),
            depth,
        }
    }
}
