//! Batch Tron as `check` sees it: its output, how a game shrinks, and the usual mistakes.

use super::script::{BOARD_LINES, Script, VERDICTS};
use super::signs::{self, Reading};
use super::{cases, strict};
use crate::check::{Mistake, Specification, without_chunks};
use crate::rng::Rng;
use crate::text::{InputError, InputErrorKind, Lines};
use crate::tron::formats::record;
use crate::tron::{Arena, Heading, Outcome, Step, Turn};

const BOARD_AFTER_THE_END: &str = "a board is printed after the last step";
const SKIPS_SPACES: &str =
    "spaces in the input are skipped, as by `scanf(\" %c\")` or a `\\n` in its format";
const WRONG_TURN: &str = "one turn goes wrong, as when C's `%` makes -1 of (0 - 1) % 4";

#[derive(Clone)]
pub(crate) struct Batch;

impl Specification for Batch {
    type Input = Script;

    const VERDICTS: &'static [&'static str] = VERDICTS;
    const MISTAKES: &'static [Mistake<Script>] = &[
        Mistake::printing("left and right are swapped", |script| {
            script.mirrored().output()
        }),
        Mistake::printing(BOARD_AFTER_THE_END, |script| script.with_last_board(true)),
        Mistake::printing(BOARD_AFTER_THE_END, |script| {
            script.with_last_board(!script.steps.contains(&Step::AgreeDraw))
        }),
        Mistake::printing(BOARD_AFTER_THE_END, |script| {
            script.with_last_board(script.outcome != Outcome::Draw)
        }),
        Mistake::printing("the first board is missing", |script| {
            format!("{}{}\n", script.boards()[1..].concat(), script.outcome)
        }),
        Mistake::printing("the loser is named as the winner", |script| {
            match script.outcome {
                Outcome::Win(winner) => script.ending_in("", Outcome::Win(!winner)),
                Outcome::Draw => script.output(),
            }
        }),
        Mistake::showing(SKIPS_SPACES, |script, got| {
            signs::misreads(Reading::NoBlanks, script, got)
        }),
        Mistake::showing(SKIPS_SPACES, |script, got| {
            signs::misreads(Reading::FromNextMark, script, got)
        }),
        Mistake::showing(SKIPS_SPACES, |script, got| {
            signs::misreads(Reading::FromNextMarkAfterFirstLine, script, got)
        }),
        Mistake::showing(SKIPS_SPACES, |script, got| {
            signs::misreads(Reading::Trimmed, script, got)
        }),
        Mistake::showing("line ends are read as commands", |script, got| {
            signs::misreads(Reading::Raw, script, got)
        }),
        Mistake::showing(WRONG_TURN, |script, got| {
            signs::fails_at(Heading::North, Turn::Left, script, got)
        }),
        Mistake::showing(WRONG_TURN, |script, got| {
            signs::fails_at(Heading::North, Turn::Right, script, got)
        }),
        Mistake::showing(WRONG_TURN, |script, got| {
            signs::fails_at(Heading::East, Turn::Left, script, got)
        }),
        Mistake::showing(WRONG_TURN, |script, got| {
            signs::fails_at(Heading::East, Turn::Right, script, got)
        }),
        Mistake::showing(WRONG_TURN, |script, got| {
            signs::fails_at(Heading::South, Turn::Left, script, got)
        }),
        Mistake::showing(WRONG_TURN, |script, got| {
            signs::fails_at(Heading::South, Turn::Right, script, got)
        }),
        Mistake::showing(WRONG_TURN, |script, got| {
            signs::fails_at(Heading::West, Turn::Left, script, got)
        }),
        Mistake::showing(WRONG_TURN, |script, got| {
            signs::fails_at(Heading::West, Turn::Right, script, got)
        }),
    ];

    fn is_drawn(text: &str) -> bool {
        text.contains('#') && text.chars().all(|character| "# 12".contains(character))
    }

    fn named_cases() -> Vec<(String, Script)> {
        cases::named()
    }

    fn random_case(rng: &mut Rng) -> Script {
        cases::random(rng)
    }

    fn dialogues() -> Vec<Script> {
        cases::endings()
    }

    fn read(text: &[u8]) -> Result<Script, InputError> {
        let mut lines = Lines::new(text);
        let game = record::read_steps(&mut lines, Arena::classic())?;
        if game.outcome().is_none() {
            let error = InputError::new("the input ended before the game did");
            return Err(error
                .with_kind(InputErrorKind::UnexpectedEnd)
                .at_line(lines.count() + 1));
        }
        Ok(Script::new(game.steps().iter().copied()))
    }

    fn validate(text: &[u8]) -> Result<(), InputError> {
        strict::validate(text)
    }

    fn output(script: &Script) -> String {
        script.output()
    }

    fn lines_per_board(_: &Script) -> usize {
        BOARD_LINES
    }

    /// A shorter game, then one without some steps, then one with a turn straightened.
    fn shrink(Script { steps, .. }: &Script) -> Vec<Script> {
        let prefixes = (0..steps.len()).map(|length| steps[..length].to_vec());
        let straightened = (0..2 * steps.len()).map(|turn| {
            let mut steps = steps.clone();
            if let Step::Ride(turns) = &mut steps[turn / 2] {
                turns[turn % 2] = Turn::Straight;
            }
            steps
        });
        prefixes
            .chain(without_chunks(steps))
            .chain(straightened)
            .map(Script::new)
            .collect()
    }
}
