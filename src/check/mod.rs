//! Compares another program with a game's batch play: `trojka check`, `grade` and `cases`.
//!
//! The [`runner`] runs the program on every [case](cases) (differential testing), and sorts the
//! failures by their [`symptoms`]. [`diagnosis`] names the causes, [`shrink`] finds a small example
//! of each, and [`report`] tells them. [`grade`] does all that for a folder of programs. A game
//! takes part by implementing [`Specification`].

#![expect(clippy::similar_names, reason = "a case fails for a cause")]

mod align;
mod cases;
mod command;
mod diagnosis;
mod excerpt;
mod failure;
mod grade;
mod mistake;
mod notes;
mod parallel;
mod program;
mod report;
mod runner;
mod shrink;
mod strict;
mod symptoms;

use std::fmt::Display;

pub(crate) use align::ANY_ROW;
pub(crate) use command::{CasesArgs, CheckArgs};
pub(crate) use grade::GradeArgs;
pub(crate) use mistake::{Mistake, Weight};
pub(crate) use shrink::without_chunks;
pub(crate) use strict::{StrictFlag, StrictLines};

use crate::rng::Rng;
use crate::text::InputError;

/// What a game's batch reads and prints.
pub(crate) trait Specification: Clone + 'static {
    /// A whole input. It prints as the text that a program is given.
    type Input: Clone + Display + Send + Sync + 'static;

    /// The lines of an output that are no part of a board.
    const VERDICTS: &'static [&'static str];
    /// The usual mistakes in reading and in the rules. Those in layout are the same for every game.
    const MISTAKES: &'static [Mistake<Self::Input>];

    /// Whether the text could be a line of a board, or a piece of one.
    fn is_drawn(text: &str) -> bool;

    /// A case for each rule and each corner of it. The names are those of files.
    fn named_cases() -> Vec<(String, Self::Input)>;

    fn random_case(rng: &mut Rng) -> Self::Input;

    /// A game for each way of ending, if the specification has people play through the program.
    fn dialogues() -> Vec<Self::Input> {
        Vec::new()
    }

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

#[cfg(test)]
pub(crate) mod tests {
    use std::collections::HashSet;

    use super::*;

    /// What must hold of every game's cases, and of the inputs that they shrink to.
    pub(crate) fn assert_sound<S: Specification>() {
        let set = cases::CaseSet::<S>::generate(8, 1);
        let cases: Vec<cases::Case<S>> = (0..set.len()).map(|at| set.load(at).unwrap()).collect();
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
            for case in cases.iter().step_by(7) {
                let weight = mistake.weigh(case, &case.expected).weight;
                assert_ne!(weight, Weight::For, "{}: {}", case.name, mistake.cause);
            }
            let shows = |case| mistake.weigh(case, "?").weight != Weight::Neutral;
            assert!(cases.iter().any(shows), "no case shows: {}", mistake.cause);
        }
    }
}
