//! The usual mistakes, and what one output says about each.

use super::Specification;
use super::align::{Slip, align};
use super::cases::Case;

/// What an output says about a mistake.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Weight {
    For,
    Against,
    /// The mistake would not show in this case.
    Neutral,
}

impl Weight {
    pub(crate) fn of(is_for: bool) -> Self {
        if is_for { Self::For } else { Self::Against }
    }
}

enum Effect<Input> {
    Output(fn(&Input) -> String),
    Sign(fn(&Input, &str) -> Weight),
}

/// A mistake that is known by its effect.
pub(crate) struct Mistake<Input> {
    /// What is wrong, as the report says it. Several forms of one mistake share it.
    pub(crate) cause: &'static str,
    effect: Effect<Input>,
}

pub(super) struct Evidence {
    pub(super) weight: Weight,
    /// Those that the output has besides the mistake.
    pub(super) slips: Vec<Slip>,
}

impl<Input> Mistake<Input> {
    /// `output` is what a program with just this mistake prints. A line may be
    /// [`ANY_ROW`](super::ANY_ROW).
    pub(crate) const fn printing(cause: &'static str, output: fn(&Input) -> String) -> Self {
        let effect = Effect::Output(output);
        Self { cause, effect }
    }

    /// For a mistake after which a program works on garbage. `sign` looks at where its output first
    /// goes wrong, since only that can be foretold.
    pub(crate) const fn showing(cause: &'static str, sign: fn(&Input, &str) -> Weight) -> Self {
        let effect = Effect::Sign(sign);
        Self { cause, effect }
    }

    pub(super) fn is_known_by_sign(&self) -> bool {
        matches!(self.effect, Effect::Sign(_))
    }

    pub(super) fn weigh<S: Specification<Input = Input>>(
        &self,
        case: &Case<S>,
        got: &str,
    ) -> Evidence {
        let mut slips: Vec<Slip> = Vec::new();
        let weight = match (&case.parsed, &self.effect) {
            (None, _) => Weight::Neutral,
            (Some(input), Effect::Sign(sign)) => sign(input, got),
            (Some(input), Effect::Output(output)) => match output(input) {
                predicted if predicted == case.expected => Weight::Neutral,
                predicted => {
                    let alignment = align::<S>(&predicted, got, &Slip::ALL);
                    slips.extend(alignment.slips.iter().map(|(slip, _)| *slip));
                    Weight::of(alignment.mismatch.is_none())
                }
            },
        };
        Evidence { weight, slips }
    }
}
