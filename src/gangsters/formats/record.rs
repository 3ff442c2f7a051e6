//! Games as text: a drawing, then a turn a line.

use std::fmt::{self, Display};
use std::io::BufRead;
use std::str::FromStr;

use super::drawing;
use crate::gangsters::rules::{Game, Outcome, Position, Side, Turn};
use crate::text::{InputError, InputErrorKind, InputLine, Lines};

const MAX_TURNS: usize = 100_000;

/// A line of a record that is not skipped.
#[derive(Debug, Clone, Copy)]
pub(crate) enum RecordLine {
    Turn(Turn),
    Draw,
}

impl RecordLine {
    /// `None` for a line that is skipped.
    pub(crate) fn read(line: &InputLine, position: &Position) -> Result<Option<Self>, InputError> {
        if drawing::is_skipped(line) {
            Ok(None)
        } else if line.text.trim_start() == "." {
            Ok(Some(Self::Draw))
        } else if drawing::is_drawn(line) {
            Err(line.error(
                "found a drawing, expected a turn; a drawing comes first, with no gaps, \
                 and is not read from a terminal",
            ))
        } else if let Some(side) = drawing::mover_in(&line.text) {
            Err(line.error(format!(
                "`{side} to move` belongs on the line right after a drawing"
            )))
        } else {
            let turn = position.parse_turn(&line.text);
            let turn = turn.map_err(|error| error.at_line(line.number))?;
            Ok(Some(Self::Turn(turn)))
        }
    }
}

impl Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.start().fmt(f)?;
        for turn in self.turns() {
            writeln!(f, "{turn}")?;
        }
        match self.outcome() {
            Some(Outcome::Resigned(side)) => writeln!(f, "# {side} {RESIGNS}"),
            Some(Outcome::OutOfTime(side)) => writeln!(f, "# {side} {RUNS_OUT_OF_TIME}"),
            Some(outcome) if outcome.winner().is_none() => f.write_str(".\n"),
            _ => Ok(()),
        }
    }
}

impl FromStr for Game {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        read_file(text.as_bytes())
    }
}

/// As [`read`], for a record that may have a title or a code fence round it.
pub(crate) fn read_file(input: impl BufRead) -> Result<Game, InputError> {
    #[allow(
        clippy::redundant_closure,
        reason = "`read` alone is not general over the lifetime"
    )]
    drawing::read_file(input, |lines| read(lines))
}

/// Reads a whole record. One without a drawing is played on the classic board.
pub(crate) fn read(lines: &mut Lines<impl BufRead>) -> Result<Game, InputError> {
    let start = drawing::read(lines)?.unwrap_or_else(Position::classic);
    read_turns(lines, start)
}

/// Reads what follows the drawing, until the input or the game ends.
pub(crate) fn read_turns(
    lines: &mut Lines<impl BufRead>,
    start: Position,
) -> Result<Game, InputError> {
    let mut game = Game::new(start);
    let mut loss: Option<Outcome> = None;
    while game.outcome().is_none()
        && let Some(line) = lines.read()?
    {
        if let Some(entry) = RecordLine::read(&line, game.position())? {
            match entry {
                RecordLine::Turn(_) if game.turns().len() == MAX_TURNS => {
                    let error = line.error("the record is longer than the limit of 100,000 turns");
                    return Err(error.with_kind(InputErrorKind::Limit));
                }
                RecordLine::Turn(turn) => game.play(turn).map_err(|illegal| line.error(illegal))?,
                RecordLine::Draw => game.agree_draw(),
            }
            loss = None;
        }
        loss = loss.or_else(|| declared_loss(&line));
    }
    if let Some(loss) = loss {
        game.declare(loss);
    }
    Ok(game)
}

/// The format has no word for these endings, so a comment after the last turn says them.
const RESIGNS: &str = "resigns";
const RUNS_OUT_OF_TIME: &str = "runs out of time";

/// The resignation or the loss on time that this line declares. It counts only if no turn follows.
pub(crate) fn declared_loss(line: &InputLine) -> Option<Outcome> {
    let (name, verb) = line.text.trim().strip_prefix("# ")?.split_once(' ')?;
    let is_named = |side: &Side| name.eq_ignore_ascii_case(&side.to_string());
    let side = Side::BOTH.into_iter().find(is_named)?;
    match verb.to_ascii_lowercase().as_str() {
        RESIGNS => Some(Outcome::Resigned(side)),
        RUNS_OUT_OF_TIME => Some(Outcome::OutOfTime(side)),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::gangsters::rules::SIDES;
    use crate::gangsters::rules::tests::{games, repeatable};

    proptest! {
        #![proptest_config(repeatable(200))]

        #[test]
        fn a_record_reads_back_as_its_game(game in games((SIDES, SIDES))) {
            prop_assert_eq!(game.to_string().parse(), Ok(game));
        }

        #[test]
        fn a_damaged_record_is_read_or_refused_with_a_line(
            game in games((SIDES, SIDES)),
            edits in prop::collection::vec((any::<prop::sample::Index>(), "[-+|,.# \na-mKSXZż0-9]{0,3}"), 1..4),
        ) {
            let mut pieces: Vec<String> = game.to_string().chars().map(String::from).collect();
            for (place, text) in edits {
                *place.get_mut(&mut pieces) = text;
            }
            if let Err(error) = pieces.concat().parse::<Game>() {
                prop_assert!(error.line().is_some(), "{}", error);
            }
        }
    }

    #[test]
    fn a_resignation_counts_only_after_the_last_turn() {
        let outcome = |text: &str| text.parse::<Game>().unwrap().outcome();
        assert_eq!(
            outcome("c2-b2,c1-e3\n# Green resigns\n\n"),
            Some(Outcome::Resigned(Side::Green))
        );
        assert_eq!(outcome("c2-b2,c1-e3\n# green resigns\nb2-N,a4-S"), None);
    }

    #[test]
    fn a_loss_on_time_is_written_and_read_as_one() {
        let mut game: Game = "c2-b2,c1-e3".parse().unwrap();
        game.declare(Outcome::OutOfTime(Side::Green));
        let record = game.to_string();
        assert!(record.ends_with("c2-b2,c1-e3\n# green runs out of time\n"));
        assert_eq!(record.parse::<Game>().unwrap(), game);
        assert_eq!(game.winner(), Some(Side::Red));
    }

    #[test]
    fn the_limit_on_turns_is_exact() {
        let start = Position::open(3, 5).unwrap();
        let rounds = "a3-E,a1-N\nc3-W,c5-S\na3-E,a4-S\nc3-W,c2-N\n".repeat(MAX_TURNS / 4);
        let text = format!(
            "{}{rounds}",
            start.to_string().replace("|  |K |", "|K |  |")
        );
        assert_eq!(text.parse::<Game>().unwrap().turns().len(), MAX_TURNS);
        let error = (text + "a3-E,a1-N").parse::<Game>().unwrap_err();
        assert!(error.to_string().contains("limit of 100,000 turns"));
        assert_eq!(error.kind(), InputErrorKind::Limit);
    }

    #[test]
    fn an_error_has_the_kind_of_its_fault() {
        for (text, kind) in [
            ("c2b2", InputErrorKind::Syntax),
            ("c2-d2", InputErrorKind::IllegalMove),
            ("|SZ|SZ|", InputErrorKind::InvalidBoard),
        ] {
            assert_eq!(text.parse::<Game>().unwrap_err().kind(), kind);
        }
    }

    #[test]
    fn a_title_is_skipped_but_a_mistyped_first_turn_is_not() {
        assert_eq!(
            "Our game\nc2-b2,c1-e3"
                .parse::<Game>()
                .unwrap()
                .turns()
                .len(),
            1
        );
        assert!("c2-west,c1-e3\nc2-b2,c1-e3".parse::<Game>().is_err());
    }

    #[test]
    fn a_stray_mover_line_is_not_taken_for_a_turn() {
        let text = format!("{}\ngreen to move", Position::classic());
        let error = text.parse::<Game>().unwrap_err().to_string();
        assert!(
            error.starts_with("line 11: `green to move` belongs"),
            "{error}"
        );
    }
}
