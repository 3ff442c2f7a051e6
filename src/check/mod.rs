//! Compares another program with a game's batch play: `trojka check` and `trojka cases`.
//!
//! The program is run on every [case](cases) (differential testing). [`diagnosis`] gives each
//! failure its causes, [`shrink`] finds a small example of each cause, and [`report`] tells them.
//! A game takes part by implementing [`Specification`].

#![expect(clippy::similar_names, reason = "a case fails for a cause")]

mod align;
mod cases;
mod command;
mod diagnosis;
mod excerpt;
mod program;
mod report;
mod shrink;
mod strict;

use std::fmt::Display;

pub(crate) use align::ANY_ROW;
pub(crate) use command::{CasesArgs, CheckArgs};
pub(crate) use shrink::without_chunks;
pub(crate) use strict::{StrictFlag, StrictLines};

use crate::rng::Rng;
use crate::text::InputError;

/// What a game's batch reads and prints.
pub(crate) trait Specification: Clone + 'static {
    /// A whole input. It prints as the text that a program is given.
    type Input: Clone + Display + Send + Sync + 'static;

    /// The characters that boards are drawn with.
    const SYMBOLS: &'static str;
    /// The other lines that an output may have.
    const VERDICTS: &'static [&'static str];
    /// The usual mistakes in the rules. Those in the layout of lines are the same for every game.
    const MISTAKES: &'static [Mistake<Self::Input>];

    /// A case for each rule and each corner of it. The names are those of files.
    fn named_cases() -> Vec<(String, Self::Input)>;

    fn random_case(rng: &mut Rng) -> Self::Input;

    /// Reads whatever `--batch` takes.
    fn read(text: &[u8]) -> Result<Self::Input, InputError>;

    /// Refuses what `--strict` would.
    fn validate(_text: &[u8]) -> Result<(), InputError> {
        Ok(())
    }

    /// What `--batch` prints.
    fn output(input: &Self::Input) -> String;

    /// The lines of the output from the top of one board to the top of the next.
    fn lines_per_board(input: &Self::Input) -> usize;

    /// Valid inputs that resemble `input`, the most reduced first. Any that is no smaller is skipped.
    fn shrink(input: &Self::Input) -> Vec<Self::Input>;
}

/// A mistake that is known by its effect.
pub(crate) struct Mistake<Input> {
    /// What is wrong, as the report says it. Several forms of one mistake share it.
    pub(crate) cause: &'static str,
    /// What a program with just this mistake prints. A line may be [`ANY_ROW`].
    pub(crate) output: fn(&Input) -> String,
}

#[cfg(test)]
pub(crate) mod tests {
    use std::collections::HashSet;

    use super::*;

    /// What must hold of every game's cases, and of the inputs that they shrink to.
    pub(crate) fn assert_sound<S: Specification>() {
        let cases = cases::generate::<S>(8, 1);
        let names: HashSet<&str> = cases.iter().map(|case| case.name.as_str()).collect();
        assert_eq!(names.len(), cases.len(), "two cases share a name");
        let inputs = || cases.iter().filter_map(|case| case.parsed.as_ref());
        for input in inputs() {
            let smaller = S::shrink(input);
            let sample = smaller.iter().step_by(1 + smaller.len() / 3);
            for input in sample.chain([input]) {
                let text = input.to_string();
                assert_eq!(S::validate(text.as_bytes()), Ok(()), "{text}");
                assert_eq!(S::read(text.as_bytes()).unwrap().to_string(), text);
            }
        }
        for mistake in S::MISTAKES {
            let shows = |input| (mistake.output)(input) != S::output(input);
            assert!(inputs().any(shows), "no case shows: {}", mistake.cause);
        }
    }
}
