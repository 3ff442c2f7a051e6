//! Batch Gangsters as `check` sees it: its output, how a game shrinks, and the usual mistakes.

use super::batch::verdict;
use super::cases;
use crate::check::{Mistake, Specification, without_chunks};
use crate::gangsters::formats::record;
use crate::gangsters::rules::{Game, Outcome, Piece, Position, Side, Turn};
use crate::rng::Rng;
use crate::text::{InputError, InputErrorKind, Lines};

/// Plays `turns` for as long as they are legal. If the game goes on, the players agree a draw.
pub(super) fn finished(start: Position, turns: &[Turn]) -> Game {
    let mut game = Game::new(start);
    let _ = turns.iter().try_for_each(|&turn| game.play(turn));
    game.agree_draw();
    game
}

fn output_of(positions: impl Iterator<Item = Position>, winner: Option<Side>) -> String {
    let boards = positions.map(|position| format!("{}\n", position.layout()));
    boards.chain([format!("{}\n", verdict(winner))]).collect()
}

#[derive(Clone)]
pub(crate) struct Batch;

impl Specification for Batch {
    type Input = Game;

    const SYMBOLS: &'static str = "+-| SCZKX";
    const VERDICTS: &'static [&'static str] = &[
        verdict(Some(Side::Red)),
        verdict(Some(Side::Green)),
        verdict(None),
    ];
    const MISTAKES: &'static [Mistake<Game>] = &[
        Mistake {
            cause: "the first board is missing",
            output: |game| output_of(game.positions().skip(1), game.winner()),
        },
        Mistake {
            cause: "the board after the last turn is missing",
            output: |game| {
                let boards = game.turns().len() + usize::from(game.winner().is_none());
                output_of(game.positions().take(boards.max(1)), game.winner())
            },
        },
        Mistake {
            cause: "the loser is named as the winner",
            output: |game| output_of(game.positions(), game.winner().map(Side::other)),
        },
        Mistake {
            cause: "whoever parks the box wins, not the owner of the parking row",
            output: |game| match game.outcome() {
                Some(Outcome::Parked(_)) => {
                    output_of(game.positions(), Some(game.position().mover()))
                }
                _ => Self::output(game),
            },
        },
    ];

    fn named_cases() -> Vec<(String, Game)> {
        cases::named()
    }

    fn random_case(rng: &mut Rng) -> Game {
        cases::random(rng)
    }

    fn read(text: &[u8]) -> Result<Game, InputError> {
        let mut lines = Lines::new(text);
        let mut game = record::read(&mut lines)?;
        // To batch, a resignation is only a comment.
        if let Some(Outcome::Resigned(_)) = game.outcome() {
            game.reopen();
        }
        if game.outcome().is_none() {
            let error = InputError::new("the input ended before the game did");
            return Err(error
                .with_kind(InputErrorKind::UnexpectedEnd)
                .at_line(lines.count() + 1));
        }
        Ok(game)
    }

    fn output(game: &Game) -> String {
        output_of(game.positions(), game.winner())
    }

    fn lines_per_board(game: &Game) -> usize {
        2 * game.start().height() + 2
    }

    /// A shorter game, then one without some pairs of turns, then one without some posts. The cars
    /// still start on their parking rows, as the specification has them.
    fn shrink(game: &Game) -> Vec<Game> {
        let (start, turns) = (*game.start(), game.turns());
        let prefixes = (0..turns.len()).map(|length| finished(start, &turns[..length]));
        let pairs: Vec<&[Turn]> = turns.chunks(2).collect();
        let shorter = without_chunks(&pairs).map(|pairs| finished(start, &pairs.concat()));
        let posts = start.layout().cells_of(Piece::Post);
        let opener = posts.filter_map(|post| {
            let mut layout = *start.layout();
            layout.put(post, None);
            Some(finished(Position::new(layout, start.mover()).ok()?, turns))
        });
        prefixes.chain(shorter).chain(opener).collect()
    }
}
