//! `--batch`: a turn in, a board out.

use color_eyre::{Report, Result};

use crate::console::{self, Dialogue, Source, UsageError};
use crate::gangsters::formats::drawing;
use crate::gangsters::formats::record::{self, RecordLine};
use crate::gangsters::players::Players;
use crate::gangsters::rules::{Game, Outcome, Position, Side};
use crate::text::{InputError, InputErrorKind};
use crate::versus::{Agents, Seat, SystemClock};

pub(crate) const TWO_BOARDS: &str =
    "the board is given twice, by --board and by a drawing in the input; leave one out";

enum Action {
    Line(RecordLine),
    /// A resignation or a loss on time.
    End(Outcome),
}

/// Plays one game. `board` is the one that the command line names, if it does.
pub(crate) fn play(
    source: Source,
    board: Option<Position>,
    players: &Players,
    agents: &Agents<Game>,
) -> Result<()> {
    let is_file = matches!(&source, Source::File(path) if path.is_file());
    let mut dialogue = Dialogue::open(source)?;
    let drawn = match board {
        None if !dialogue.is_typed() => dialogue.read(drawing::read)?,
        _ => None,
    };
    if !players.seats.contains(&Seat::Human) {
        warn_of_unread_turns(&mut dialogue, is_file);
    }
    let mut game = Game::new(board.or(drawn).unwrap_or_else(Position::classic));
    show_board(&mut dialogue, &game)?;
    let outcome = loop {
        if let Some(outcome) = game.outcome() {
            break outcome;
        }
        let mover = game.position().mover();
        let agent = agents[mover].as_ref();
        let action = match agent.map(|agent| agent.decide(&game, mover, &SystemClock::NEVER_STOPS))
        {
            None => ask(&mut dialogue, game.position(), board.is_some())?,
            Some(Ok(turn)) => {
                dialogue.show(format_args!("{turn}\n"))?;
                Action::Line(RecordLine::Turn(turn))
            }
            Some(Err(forfeit)) => {
                console::tell(&format!("{mover} forfeits: its bot {forfeit}"));
                Action::End(Outcome::Resigned(mover))
            }
        };
        match action {
            Action::Line(RecordLine::Turn(turn)) => {
                players.play(&mut game, turn)?;
                show_board(&mut dialogue, &game)?;
                // Only a computer's game needs its past, so people's can go on in constant memory.
                if !players.has_computer() {
                    game = Game::new(*game.position());
                }
            }
            Action::Line(RecordLine::Draw) => game.agree_draw(),
            Action::End(outcome) => game.declare(outcome),
        }
    };
    dialogue.show(format_args!("{}\n", verdict(outcome.winner())))
}

/// The last line of the output, which is in Polish.
pub(super) const fn verdict(winner: Option<Side>) -> &'static str {
    match winner {
        Some(Side::Red) => "Wygral czerwony",
        Some(Side::Green) => "Wygral zielony",
        None => "Remis",
    }
}

/// A pipe may never end, so of one only the line that has already been read is looked at.
fn warn_of_unread_turns(dialogue: &mut Dialogue, is_file: bool) {
    let unread = dialogue.read(|lines| match lines.peeked() {
        Some(line) if !drawing::is_skipped(line) => lines.read(),
        _ if is_file => drawing::next_meaningful(lines),
        _ => Ok(None),
    });
    if let Ok(Some(line)) = unread {
        console::tell(&format!(
            "the computer plays both sides from the start, so the input is ignored from line {} on",
            line.number
        ));
    }
}

fn show_board(dialogue: &mut Dialogue, game: &Game) -> Result<()> {
    dialogue.show(format_args!("{}\n", game.position().layout()))
}

fn ask(dialogue: &mut Dialogue, position: &Position, is_board_named: bool) -> Result<Action> {
    if dialogue.is_typed()
        && let Some(example) = position.turns().first()
    {
        dialogue.hint(&format!(
            "{} to move: type the box's slide and a car's, such as {example}, or . for a draw",
            position.mover()
        ));
    }
    let refuses_drawing = is_board_named && !dialogue.is_typed();
    let mut loss: Option<Outcome> = None;
    let answer = dialogue.ask(|line| {
        if refuses_drawing && drawing::is_drawn(line) {
            return Ok(Some(Err(UsageError(line.error(TWO_BOARDS).to_string()))));
        }
        loss = loss.or_else(|| record::declared_loss(line));
        Ok(RecordLine::read(line, position)?.map(Ok))
    });
    let has_ended = |error: &Report| {
        let kind = error.downcast_ref().map(InputError::kind);
        kind == Some(InputErrorKind::UnexpectedEnd)
    };
    match (answer, loss) {
        (Err(error), Some(loss)) if has_ended(&error) => Ok(Action::End(loss)),
        (answer, _) => Ok(Action::Line(answer??)),
    }
}
