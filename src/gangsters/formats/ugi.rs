//! The Universal Game Interface, a game-neutral form of chess's UCI: both of its ends as text.
//!
//! A position is its rows from the top and then the mover: `ggggg/...x./x.k../rrrrr r`.

use std::fmt::{self, Display, Write};
use std::time::Duration;

use crate::gangsters::rules::{
    BoardError, BoardLayout, Cell, Game, Piece, Position, Side, Slide, Turn,
};
use crate::text::{InputError, describe, quote};
use crate::versus::BySide;

/// More output than this for one answer is a flood.
const MAX_BYTES: usize = 1 << 20;

const SYMBOLS: [(char, Option<Piece>); 5] = [
    ('r', Some(Piece::Car(Side::Red))),
    ('g', Some(Piece::Car(Side::Green))),
    ('k', Some(Piece::Box)),
    ('x', Some(Piece::Post)),
    ('.', None),
];

/// A line that an engine is sent.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Request {
    Ugi,
    IsReady,
    NewGame,
    Position(Box<Game>),
    Go(SearchLimits),
    Query(Query),
    Stop,
    Quit,
    /// An empty line, or an option: we have none.
    Nothing,
    Unknown,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Query {
    GameOver,
    FirstPlayersTurn,
    Result,
}

/// The words after `go`.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub(crate) struct SearchLimits {
    pub(crate) move_time: Option<Duration>,
    pub(crate) clocks: BySide<Option<Duration>>,
    pub(crate) increments: BySide<Duration>,
    pub(crate) depth: Option<u64>,
    pub(crate) nodes: Option<u64>,
    pub(crate) is_infinite: bool,
}

impl Request {
    pub(crate) fn read(line: &str) -> Result<Self, InputError> {
        let line = line.trim().to_ascii_lowercase();
        let (command, rest) = line.split_once(char::is_whitespace).unwrap_or((&line, ""));
        Ok(match command {
            "ugi" => Self::Ugi,
            "isready" => Self::IsReady,
            "uginewgame" => Self::NewGame,
            "position" => Self::Position(Box::new(read_position(rest)?)),
            "go" => Self::Go(read_limits(rest)?),
            "query" => Self::Query(match rest.trim() {
                "gameover" => Query::GameOver,
                "p1turn" => Query::FirstPlayersTurn,
                "result" => Query::Result,
                other => return Err(unexpected(Some(other), "`gameover`, `p1turn` or `result`")),
            }),
            "stop" => Self::Stop,
            "quit" => Self::Quit,
            "" | "setoption" => Self::Nothing,
            _ => Self::Unknown,
        })
    }
}

impl Query {
    pub(crate) fn answer(self, game: &Game) -> &'static str {
        let truth = |is_so| if is_so { "true" } else { "false" };
        match (self, game.winner()) {
            (Self::GameOver, _) => truth(game.outcome().is_some()),
            (Self::FirstPlayersTurn, _) => truth(game.mover_of(game.turns().len()) == Side::Red),
            (Self::Result, Some(Side::Red)) => "p1win",
            (Self::Result, Some(Side::Green)) => "p2win",
            (Self::Result, None) if game.outcome().is_some() => "draw",
            (Self::Result, None) => "none",
        }
    }
}

fn unexpected(found: Option<&str>, expected: &str) -> InputError {
    let found = found.filter(|word| !word.is_empty());
    let found = found.map_or_else(|| "the end of the line".to_owned(), quote);
    InputError::new(format!("found {found}; expected {expected}"))
}

fn read_limits(text: &str) -> Result<SearchLimits, InputError> {
    let mut limits = SearchLimits::default();
    let mut words = text.split_whitespace();
    while let Some(word) = words.next() {
        let mut number = || {
            let written = words.next();
            let number = written.and_then(|written| written.parse::<i64>().ok());
            // A referee may send a clock that has run below zero.
            let number = number.map(|number| number.max(0) as u64);
            number.ok_or_else(|| unexpected(written, &format!("a whole number after `{word}`")))
        };
        let mut time = || number().map(|millis| Duration::from_millis(millis.min(u32::MAX.into())));
        match word {
            "movetime" => limits.move_time = Some(time()?),
            "p1time" => limits.clocks[Side::Red] = Some(time()?),
            "p2time" => limits.clocks[Side::Green] = Some(time()?),
            "p1inc" => limits.increments[Side::Red] = time()?,
            "p2inc" => limits.increments[Side::Green] = time()?,
            "depth" => limits.depth = Some(number()?),
            "nodes" => limits.nodes = Some(number()?),
            "infinite" => limits.is_infinite = true,
            // As in UCI: a referee may send more than we use, such as `movestogo 40`.
            _ => {}
        }
    }
    Ok(limits)
}

/// Reads the words after `position`.
pub(crate) fn read_position(text: &str) -> Result<Game, InputError> {
    let mut words = text.split_whitespace();
    let mut game = Game::new(match words.next() {
        Some("startpos") => Position::classic(),
        Some("fen") => read_fen(words.next(), words.next())?,
        other => return Err(unexpected(other, "`startpos` or `fen`")),
    });
    if let Some(word) = words.next().filter(|word| *word != "moves") {
        return Err(unexpected(Some(word), "`moves`"));
    }
    for (word, number) in words.zip(1..) {
        let turn = game.position().parse_turn(word);
        turn.and_then(|turn| Ok(game.play(turn)?))
            .map_err(|error| {
                let cause = format!("move {number}, {}: {}", quote(word), error.cause());
                InputError::new(cause).with_kind(error.kind())
            })?;
    }
    Ok(game)
}

fn read_fen(rows: Option<&str>, mover: Option<&str>) -> Result<Position, InputError> {
    let rows = rows.ok_or_else(|| unexpected(None, "a board's rows, with `/` between them"))?;
    let rows: Vec<&str> = rows.rsplit('/').collect();
    let mut layout = BoardLayout::empty(rows[0].chars().count(), rows.len())?;
    for (y, row) in rows.iter().enumerate() {
        if row.chars().count() != layout.width() {
            return Err(unexpected(
                Some(row),
                &format!("a row of {} cells, like the last", layout.width()),
            ));
        }
        for (x, written) in row.chars().enumerate() {
            let Some(&(_, piece)) = SYMBOLS.iter().find(|(symbol, _)| *symbol == written) else {
                let found = describe(written);
                return Err(InputError::new(format!(
                    "found {found}; expected `r`, `g`, `k`, `x` or `.`"
                )));
            };
            layout.put(Cell::at(x, y), piece);
        }
    }
    let mover = match mover {
        Some("r") => Side::Red,
        Some("g") => Side::Green,
        other => return Err(unexpected(other, "the mover, `r` or `g`")),
    };
    match Position::new(layout, mover) {
        Err(BoardError::BoxParked(cell)) => Ok(parked(layout, cell, mover)?),
        position => Ok(position?),
    }
}

/// A finished position. No game may start from one, so the box is slid in from an empty cell.
fn parked(mut layout: BoardLayout, to: Cell, mover: Side) -> Result<Position, BoardError> {
    let is_free = |cell: &Cell| layout.owner(*cell).is_none() && layout.piece(*cell).is_none();
    let from = layout
        .cells()
        .find(is_free)
        .ok_or(BoardError::BoxParked(to))?;
    layout.put(to, None);
    layout.put(from, Some(Piece::Box));
    Ok(Position::new(layout, mover)?.after_slide(Slide { from, to }))
}

/// The `position` line that gives a game: its start, and every turn since.
pub(crate) struct PositionLine<'a>(pub(crate) &'a Game);

impl Display for PositionLine<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let start = self.0.start();
        let turns = self.0.turns();
        if *start == Position::classic() {
            f.write_str("position startpos")?;
        } else {
            f.write_str("position fen ")?;
            for y in (0..start.height()).rev() {
                for x in 0..start.width() {
                    let found = SYMBOLS
                        .iter()
                        .find(|(_, piece)| *piece == start.piece(Cell::at(x, y)));
                    f.write_char(found.map_or('.', |(symbol, _)| *symbol))?;
                }
                f.write_char(if y == 0 { ' ' } else { '/' })?;
            }
            f.write_char(if start.mover() == Side::Red { 'r' } else { 'g' })?;
        }
        if !turns.is_empty() {
            f.write_str(" moves")?;
        }
        turns.iter().try_for_each(|turn| write!(f, " {turn}"))
    }
}

/// The rest of the first whole line in an engine's output that begins with `keyword`. Other lines
/// are information, and are passed over.
pub(crate) fn find_answer(output: &[u8], keyword: &str) -> Result<Option<String>, String> {
    if output.len() > MAX_BYTES {
        return Err("flooded its output, with over 1 MiB for one answer".to_owned());
    }
    let whole = output
        .iter()
        .rposition(|byte| b"\r\n".contains(byte))
        .unwrap_or(0);
    let text = String::from_utf8_lossy(&output[..whole]);
    Ok(text
        .trim_start_matches('\u{feff}')
        .split(['\n', '\r'])
        .find_map(|line| {
            let line = line.trim();
            let (first, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
            first
                .eq_ignore_ascii_case(keyword)
                .then(|| rest.trim().to_owned())
        }))
}

/// The turn in what follows `bestmove`, or why the engine forfeits.
pub(crate) fn read_best_move(answer: &str, position: &Position) -> Result<Turn, String> {
    let (turn, _) = answer.split_once(" ponder").unwrap_or((answer, ""));
    position.parse_turn(turn).map_err(|error| match turn {
        "" => "answered `bestmove` without a move".to_owned(),
        _ => format!("answered {}: {}", quote(turn), error.cause()),
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::gangsters::rules::SIDES;
    use crate::gangsters::rules::tests::{games, repeatable};

    proptest! {
        #![proptest_config(repeatable(50))]

        #[test]
        fn a_position_line_reads_back_as_its_game(mut game in games((SIDES, SIDES))) {
            game.reopen();
            let line = PositionLine(&game).to_string();
            prop_assert_eq!(Request::read(&line), Ok(Request::Position(Box::new(game))));
        }
    }

    #[test]
    fn the_rows_go_from_the_top_and_a_finished_board_is_read() {
        assert_eq!(
            read_position("fen ggggg/...x./x.k../rrrrr r"),
            read_position("startpos")
        );
        let game = read_position("fen ggg/.r./rkr g").unwrap();
        assert_eq!(Query::Result.answer(&game), "p1win");
    }

    #[test]
    fn a_bad_request_is_refused_with_its_cause() {
        for (line, start) in [
            ("position", "found the end of the line; expected `startpos`"),
            (
                "position fen ggg/k./rrr r",
                "found `k.`; expected a row of 3",
            ),
            ("position fen ggg/kż./rrr r", "found `ż`"),
            ("position fen ggg/.../rrr r", "the board has no box"),
            (
                "position fen ggg/k../rrr",
                "found the end of the line; expected the mover",
            ),
            ("position startpos c2-b2", "found `c2-b2`; expected `moves`"),
            (
                "position startpos moves c2-b2,c1-e3 b2-b1",
                "move 2, `b2-b1`:",
            ),
            ("go movetime soon", "found `soon`; expected a whole number"),
            ("query winner", "found `winner`"),
        ] {
            let error = Request::read(line).unwrap_err().to_string();
            assert!(error.starts_with(start), "{line}: {error}");
        }
    }

    #[test]
    fn go_passes_over_words_that_it_does_not_know() {
        let known = Request::read("go movetime 50 depth 3");
        let more = Request::read("go movestogo 40 movetime 50 ponder depth 3");
        assert_eq!(more.unwrap(), known.unwrap());
    }

    #[test]
    fn an_answer_is_a_whole_line_among_others() {
        let find = |output: &str| find_answer(output.as_bytes(), "bestmove");
        assert_eq!(
            find("info string bestmove\r\nbestmove a\r\n"),
            Ok(Some("a".to_owned()))
        );
        assert_eq!(find("info\nbestmove c2-b"), Ok(None));
        assert!(find(&"i".repeat(MAX_BYTES + 1)).is_err());
    }
}
