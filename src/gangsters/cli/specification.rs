//! Batch Gangsters as `check` sees it: its output, how a game shrinks, and the usual mistakes.

use super::batch::verdict;
use super::cases;
use super::script::Script;
use crate::check::{Mistake, Specification, without_chunks};
use crate::gangsters::formats::record;
use crate::gangsters::rules::{Outcome, Piece, Position, Side, Turn};
use crate::rng::Rng;
use crate::text::{InputError, InputErrorKind, Lines};

fn output_of(positions: impl Iterator<Item = Position>, winner: Option<Side>) -> String {
    let boards = positions.map(|position| format!("{}\n", position.layout()));
    boards.chain([format!("{}\n", verdict(winner))]).collect()
}

#[derive(Clone)]
pub(crate) struct Batch;

impl Specification for Batch {
    type Input = Script;

    const VERDICTS: &'static [&'static str] = &[
        verdict(Some(Side::Red)),
        verdict(Some(Side::Green)),
        verdict(None),
    ];
    const MISTAKES: &'static [Mistake<Script>] = &[
        Mistake::printing("the first board is missing", |Script(game)| {
            output_of(game.positions().skip(1), game.winner())
        }),
        Mistake::printing(
            "the board after the last turn is missing",
            |Script(game)| {
                let boards = game.turns().len() + usize::from(game.winner().is_none());
                output_of(game.positions().take(boards.max(1)), game.winner())
            },
        ),
        Mistake::printing("the loser is named as the winner", |Script(game)| {
            output_of(game.positions(), game.winner().map(|side| !side))
        }),
        Mistake::printing(
            "whoever parks the box wins, not the owner of the parking row",
            |Script(game)| match game.outcome() {
                Some(Outcome::Parked(_)) => {
                    output_of(game.positions(), Some(game.position().mover()))
                }
                _ => output_of(game.positions(), game.winner()),
            },
        ),
        Mistake::printing(
            "a player who parks the box loses if no car of theirs can move",
            |Script(game)| {
                let end = game.position();
                let is_parked = matches!(game.outcome(), Some(Outcome::Parked(_)));
                if is_parked && end.slides().next().is_none() {
                    return output_of(game.positions(), Some(!end.mover()));
                }
                output_of(game.positions(), game.winner())
            },
        ),
        Mistake::printing("a car slides after the box is parked", |Script(game)| {
            let end = *game.position();
            let is_parked = matches!(game.outcome(), Some(Outcome::Parked(_)));
            let last = match end.slides().next() {
                Some(slide) if is_parked => end.after_slide(slide),
                _ => end,
            };
            output_of(
                game.positions().take(game.turns().len()).chain([last]),
                game.winner(),
            )
        }),
    ];

    fn is_drawn(text: &str) -> bool {
        text.contains(['+', '|'])
            && text
                .chars()
                .all(|character| "+-| SCZKX".contains(character))
    }

    fn named_cases() -> Vec<(String, Script)> {
        cases::named()
    }

    fn random_case(rng: &mut Rng) -> Script {
        cases::random(rng)
    }

    fn read(text: &[u8]) -> Result<Script, InputError> {
        let mut lines = Lines::new(text);
        let game = record::read(&mut lines)?;
        if game.outcome().is_none() {
            let error = InputError::new("the input ended before the game did");
            return Err(error
                .with_kind(InputErrorKind::UnexpectedEnd)
                .at_line(lines.count() + 1));
        }
        Ok(Script(game))
    }

    fn output(Script(game): &Script) -> String {
        output_of(game.positions(), game.winner())
    }

    fn lines_per_board(Script(game): &Script) -> usize {
        2 * game.start().height() + 2
    }

    /// A shorter game, then one without some pairs of turns, then one without some posts. The cars
    /// still start on their parking rows, as the specification has them.
    fn shrink(Script(game): &Script) -> Vec<Script> {
        let start = *game.start();
        let turns = game.turns();
        let prefixes = (0..turns.len()).map(|length| Script::new(start, &turns[..length]));
        let pairs: Vec<&[Turn]> = turns.chunks(2).collect();
        let shorter = without_chunks(&pairs).map(|pairs| Script::new(start, &pairs.concat()));
        let posts = start.layout().cells_of(Piece::Post);
        let opener = posts.filter_map(|post| {
            let mut layout = *start.layout();
            layout.put(post, None);
            Some(Script::new(
                Position::new(layout, start.mover()).ok()?,
                turns,
            ))
        });
        prefixes.chain(shorter).chain(opener).collect()
    }
}

#[test]
fn the_cases_are_sound() {
    crate::check::tests::assert_sound::<Batch>();
}
