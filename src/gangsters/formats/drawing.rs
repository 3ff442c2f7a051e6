//! Boards as text: the drawing of the specification, written and read.

use std::fmt::{self, Display};
use std::io::BufRead;
use std::str::FromStr;

use crate::gangsters::rules::{BoardError, BoardLayout, Cell, Piece, Position, SIDES, Side};
use crate::text::{
    Decoder, InputError, InputErrorKind, InputLine, Lines, Shape, quote, read_pasted,
};

const CELL_CODES: &str = "`SC`, `SZ`, `K `, `XX`, `PC`, `PZ` or two spaces";

/// The board alone, without a word on who is to move.
impl Display for BoardLayout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let border = "+--".repeat(self.width());
        for row in (0..self.height()).rev() {
            writeln!(f, "{border}+")?;
            for column in 0..self.width() {
                f.write_str(match self.piece(Cell::at(column, row)) {
                    Some(Piece::Car(Side::Red)) => "|SC",
                    Some(Piece::Car(Side::Green)) => "|SZ",
                    Some(Piece::Box) => "|K ",
                    Some(Piece::Post) => "|XX",
                    None => "|  ",
                })?;
            }
            f.write_str("|\n")?;
        }
        writeln!(f, "{border}+")
    }
}

impl Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.layout().fmt(f)?;
        match self.mover() {
            Side::Red => Ok(()),
            Side::Green => f.write_str("green to move\n"),
        }
    }
}

impl FromStr for Position {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        read_alone(text.as_bytes())
    }
}

/// Whether a line is empty or a comment.
pub(crate) fn is_skipped(line: &InputLine) -> bool {
    matches!(line.text.trim_start().chars().next(), None | Some('#'))
}

pub(crate) fn is_drawn(line: &InputLine) -> bool {
    line.text.trim_start().starts_with(['+', '|'])
}

/// The side that a line such as `green to move` names.
pub(crate) fn mover_in(line: &str) -> Option<Side> {
    let words: Vec<&str> = line.split_whitespace().take(4).collect();
    let words = words.join(" ");
    Side::BOTH
        .into_iter()
        .find(|side| words.eq_ignore_ascii_case(&format!("{side} to move")))
}

/// Gives `read` the lines of a board or a record, without any title, code fence or indent round it.
pub(crate) fn read_file<T>(
    input: impl BufRead,
    read: impl FnOnce(&mut Lines<&mut dyn BufRead>) -> Result<T, InputError>,
) -> Result<T, InputError> {
    let shape = Shape {
        claims: |line| {
            // A mistyped first turn must get its error, and not pass for a title.
            let is_turn = matches!(line.as_bytes(), [_, b'0'..=b'9', ..]);
            is_turn || line.starts_with(['#', '+', '|']) || mover_in(line).is_some()
        },
        may_be_indented: |_| true,
    };
    read_pasted(Decoder::new(input), shape, |text| {
        read(&mut Lines::decoded(text))
    })
}

/// Reads input that holds a drawing and nothing else but comments.
pub(crate) fn read_alone(input: impl BufRead) -> Result<Position, InputError> {
    read_file(input, |lines| scan_alone(lines)?.position())
}

/// As [`read_alone`], for pieces that need not make a legal board.
pub(crate) fn read_unchecked(input: impl BufRead) -> Result<BoardLayout, InputError> {
    read_file(input, |lines| scan_alone(lines)?.layout())
}

/// Reads a drawing if the input begins with one, and leaves the first line that is no part of it.
pub(crate) fn read(lines: &mut Lines<impl BufRead>) -> Result<Option<Position>, InputError> {
    scan(lines)?.map(|drawing| drawing.position()).transpose()
}

fn scan_alone(lines: &mut Lines<impl BufRead>) -> Result<PartialDrawing, InputError> {
    let drawing = scan(lines)?;
    let expected = match drawing {
        Some(_) => "nothing after the drawing: this is to be a board, not a record",
        None => "a drawing, with rows such as `|SZ|SZ|SZ|`",
    };
    match (next_meaningful(lines)?, drawing) {
        (Some(line), _) => {
            Err(line.error(format!("found {}, expected {expected}", quote(&line.text))))
        }
        (None, Some(drawing)) => Ok(drawing),
        (None, None) => {
            let error = InputError::new(format!("found nothing, expected {expected}"));
            Err(error.with_kind(InputErrorKind::UnexpectedEnd))
        }
    }
}

fn scan(lines: &mut Lines<impl BufRead>) -> Result<Option<PartialDrawing>, InputError> {
    let mut next = next_meaningful(lines)?;
    let mut drawing: Option<PartialDrawing> = None;
    while let Some(line) = next.take_if(|line| is_drawn(line)) {
        let drawing = drawing.get_or_insert_default();
        drawing.first_line.get_or_insert(line.number);
        drawing.add(&line)?;
        next = lines.read()?;
    }
    if let Some(line) = next {
        match (mover_in(&line.text), &mut drawing) {
            (Some(side), Some(drawing)) => drawing.mover = Some(side),
            _ => lines.put_back(line),
        }
    }
    Ok(drawing)
}

/// The next line that is not skipped.
pub(crate) fn next_meaningful(
    lines: &mut Lines<impl BufRead>,
) -> Result<Option<InputLine>, InputError> {
    loop {
        match lines.read()? {
            Some(line) if is_skipped(&line) => {}
            other => return Ok(other),
        }
    }
}

/// What a drawing shows in a cell.
#[derive(Debug, Clone, Copy)]
enum Symbol {
    Blank,
    Parking(Side),
    Piece(Piece),
}

impl Symbol {
    fn from_code(code: &str) -> Option<Self> {
        Some(match code.trim().to_ascii_uppercase().as_str() {
            "" => Self::Blank,
            "PC" => Self::Parking(Side::Red),
            "PZ" => Self::Parking(Side::Green),
            "SC" => Self::Piece(Piece::Car(Side::Red)),
            "SZ" => Self::Piece(Piece::Car(Side::Green)),
            "K" => Self::Piece(Piece::Box),
            "XX" => Self::Piece(Piece::Post),
            _ => return None,
        })
    }
}

/// A symbol and its place in the text.
struct PlacedSymbol {
    symbol: Symbol,
    line: usize,
    column: usize,
}

impl PlacedSymbol {
    fn error(&self, cause: impl Display) -> InputError {
        InputError::new(cause)
            .with_kind(InputErrorKind::InvalidBoard)
            .at_line(self.line)
            .at_column(self.column)
    }
}

/// A drawing as far as it has been read.
#[derive(Default)]
struct PartialDrawing {
    first_line: Option<usize>,
    width: Option<usize>,
    mover: Option<Side>,
    /// From the top down, as they are written.
    rows: Vec<Vec<PlacedSymbol>>,
}

impl PartialDrawing {
    fn add(&mut self, line: &InputLine) -> Result<(), InputError> {
        if let Some(border) = line.text.trim_start().strip_prefix('+') {
            return match border.split('+').take_while(|edge| *edge == "--").count() {
                // A border of another style says nothing of the width.
                0 => Ok(()),
                width => self.check_width(line, width),
            };
        }
        if self.rows.len() == *SIDES.end() {
            let error = line.error("found a 13th row; a board has 3 to 12 rows");
            return Err(error.with_kind(InputErrorKind::InvalidBoard));
        }
        let row = read_row(line)?;
        self.check_width(line, row.len())?;
        self.rows.push(row);
        Ok(())
    }

    fn check_width(&mut self, line: &InputLine, width: usize) -> Result<(), InputError> {
        let expected = *self.width.get_or_insert(width);
        if width != expected {
            return Err(line.error(format!(
                "the rows are ragged: this line has {width} columns, and those above have {expected}"
            )));
        }
        if !SIDES.contains(&width) {
            return Err(InputError::from(BoardError::Columns(width)).at_line(line.number));
        }
        Ok(())
    }

    fn position(&self) -> Result<Position, InputError> {
        let mover = self.mover.unwrap_or(Side::Red);
        Position::new(self.layout()?, mover).map_err(|error| self.locate(error))
    }

    fn locate(&self, error: BoardError) -> InputError {
        match error.cell() {
            Some(cell) => self.placed(cell).error(error),
            None => InputError::from(error).at_line(self.first_line.unwrap_or(1)),
        }
    }

    fn layout(&self) -> Result<BoardLayout, InputError> {
        let width = self.width.unwrap_or_default();
        let mut layout =
            BoardLayout::empty(width, self.rows.len()).map_err(|error| self.locate(error))?;
        let mut has_cars = false;
        for cell in layout.cells() {
            let placed = self.placed(cell);
            match placed.symbol {
                Symbol::Parking(side) if layout.owner(cell) != Some(side) => {
                    return Err(placed.error(format!(
                        "{cell} is drawn as {side}'s parking, but red parks in the bottom row \
                         and green in the top one"
                    )));
                }
                Symbol::Blank | Symbol::Parking(_) => {}
                Symbol::Piece(piece) => {
                    has_cars |= matches!(piece, Piece::Car(_));
                    layout.put(cell, Some(piece));
                }
            }
        }
        if !has_cars {
            layout.park_cars();
        }
        Ok(layout)
    }

    fn placed(&self, cell: Cell) -> &PlacedSymbol {
        &self.rows[self.rows.len() - 1 - cell.row()][cell.column()]
    }
}

/// Reads cells for as long as they come. What follows them is a legend, unless it is a broken cell.
fn read_row(line: &InputLine) -> Result<Vec<PlacedSymbol>, InputError> {
    let (indent, mut rest) = line.text.split_once('|').unwrap_or_default();
    let mut column = indent.chars().count() + 2;
    let mut row: Vec<PlacedSymbol> = Vec::new();
    while let Some((code, after)) = rest.split_once('|') {
        let length = code.chars().count();
        let is_cell_sized = length == 2 || code.eq_ignore_ascii_case("k");
        if !is_cell_sized && code.starts_with(char::is_whitespace) && row.len() >= *SIDES.start() {
            return Ok(row);
        }
        let symbol = match Symbol::from_code(code) {
            Some(symbol) if is_cell_sized => symbol,
            _ => {
                let cause = format!("found {}, expected a cell: {CELL_CODES}", quote(code));
                return Err(line.error(cause).at_column(column));
            }
        };
        row.push(PlacedSymbol {
            symbol,
            line: line.number,
            column,
        });
        column += length + 1;
        rest = after;
    }
    if !rest.is_empty()
        && !rest.starts_with(char::is_whitespace)
        && Symbol::from_code(rest).is_some()
    {
        let cause = format!("the cell {} has no `|` after it", quote(rest));
        return Err(line.error(cause).at_column(column));
    }
    Ok(row)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_classic_board_reads_alike_however_it_is_drawn() {
        for text in [
            "|SZ|SZ|SZ|SZ|SZ|/|  |  |  |XX|  |/|XX|  |K |  |  |/|SC|SC|SC|SC|SC|",
            "|PZ|PZ|PZ|PZ|PZ|\tPC - parking/|  |  |  |xx|  | a | b/|XX|  | k|  |  |<-/|PC|PC|PC|PC|PC|",
            "/# title/  +--+--+--+--+--+ XX/  |  |  |  |  |  |/|  |  |  |XX|  |/|XX|  |K|  |  |/|  |  |  |  |  |/Red  to move/",
        ] {
            assert_eq!(text.replace('/', "\n").parse(), Ok(Position::classic()));
        }
    }

    #[test]
    fn a_title_a_fence_or_an_indent_is_harmless() {
        let start = Position::new(*Position::classic().layout(), Side::Green).unwrap();
        let indented = format!("    {}", start.to_string().replace('\n', "\n    "));
        for text in [
            format!("My board\n\n{start}"),
            format!("## My board\n```text\n{start}```\nHave fun!\n"),
            format!("Try this:\n\n{indented}\nIt is hard.\n"),
            format!("> {}", start.to_string().replace('\n', "\n> ")),
        ] {
            assert_eq!(text.parse(), Ok(start), "{text}");
        }
        let error = "Title\n```\n  |SZ|??|SZ|".parse::<Position>().unwrap_err();
        assert_eq!((error.line(), error.column()), (Some(3), Some(7)));
    }

    #[test]
    fn a_bad_drawing_is_refused_with_its_place_and_cause() {
        #[rustfmt::skip]
        let cases = [
            ("", "found nothing"),
            ("c2-b2", "line 1: found `c2-b2`, expected a drawing"),
            ("+--+--+--+", "line 1: a board has 3 to 12 rows, not 0"),
            ("|SZ|SZ|", "line 1: a board has 3 to 12 columns, not 2"),
            ("|SZ|SZ|SZ|/|K |  |", "line 2: the rows are ragged"),
            ("+--+--+--+--+/|SZ|SZ|SZ|", "line 2: the rows are ragged"),
            ("|SZ|SZ|SZ|SZ", "line 1, column 11: the cell `SZ` has no `|`"),
            ("|SZ|SZ|SZ|/|K |żż|  |", "line 2, column 5: found `żż`"),
            ("|  |  |  |/|  |  |  |/|  |  |  |", "line 1: the board has no box"),
            ("|  |  |  |/|K |  |K |/|  |  |  |", "line 2, column 8: a second box"),
            ("|  |K |  |/|  |  |  |/|  |  |  |", "line 1, column 5: the box on b3"),
            ("|  |  |  |/|K |  |  |/|XX|  |  |", "line 3, column 2: the post on a1"),
            ("|PC|PC|PC|/|K |  |  |/|  |  |  |", "line 1, column 2: a3 is drawn as red's"),
            ("|  |  |  |/|K |  |  |/|SC|SC|SC|", "line 1: green needs 3 cars"),
            ("|  |  |  |/|K |  |  |/|  |  |  |/a2-c2", "line 4: found `a2-c2`"),
            (&"|  |  |  |/".repeat(99), "line 13: found a 13th row"),
        ];
        for (text, start) in cases {
            let refusal = text.replace('/', "\n").parse::<Position>();
            let refusal = refusal.unwrap_err().to_string();
            assert!(refusal.starts_with(start), "{text}: {refusal}");
        }
    }
}
