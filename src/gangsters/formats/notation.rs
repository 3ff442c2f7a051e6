//! The notation of cells and turns: `c2-b2,c1-e3`, and on input also `c2-W c1-NE`.

use std::fmt::{self, Display};

use crate::gangsters::rules::{Cell, Direction, IllegalTurn, Position, Side, Slide, Turn};
use crate::text::{InputError, quote};

const COMPASS: [&str; 8] = ["N", "NE", "E", "SE", "S", "SW", "W", "NW"];

pub(crate) fn column_letter(cell: Cell) -> char {
    char::from(b'a' + cell.column() as u8)
}

impl Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Red => "red",
            Self::Green => "green",
        })
    }
}

impl Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", column_letter(*self), self.row() + 1)
    }
}

impl Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(COMPASS[*self as usize])
    }
}

impl Display for Slide {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", self.from, self.to)
    }
}

impl Display for Turn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.car_slide {
            Some(car_slide) => f.pad(&format!("{},{car_slide}", self.box_slide)),
            None => f.pad(&self.box_slide.to_string()),
        }
    }
}

impl Position {
    /// Reads a turn of this position. A compass direction may stand for a slide's end cell, and
    /// blanks for or beside the comma. Letter case does not matter.
    ///
    /// ```
    /// use trojka::gangsters::Position;
    ///
    /// let error = Position::classic().parse_turn("c2-b2,a4-a3").unwrap_err();
    /// assert_eq!(error.to_string(), "column 7: red is to move and has no car on a4");
    /// ```
    ///
    /// # Errors
    /// If the text is not a turn, or the turn is not legal here.
    pub fn parse_turn(&self, text: &str) -> Result<Turn, InputError> {
        let mut words = words(text);
        let first = words.next().unwrap_or(Word {
            text: text.trim(),
            column: 1,
        });
        let box_slide = first.slide(self)?;
        let midway = self.after_slide(box_slide);
        let car_slide = match words.next() {
            _ if midway.outcome().is_some() => None,
            Some(second) => Some(second.slide(&midway)?),
            None => {
                let column = text.trim_end().chars().count() + 1;
                let missing = IllegalTurn::CarMissing(self.mover());
                return Err(InputError::from(missing).at_column(column));
            }
        };
        match words.next() {
            Some(extra) => Err(extra.unexpected("the line to end: one turn a line")),
            None => Ok(Turn {
                box_slide,
                car_slide,
            }),
        }
    }
}

struct Word<'a> {
    text: &'a str,
    column: usize,
}

fn words(text: &str) -> impl Iterator<Item = Word<'_>> {
    text.split(|character: char| character == ',' || character.is_whitespace())
        .scan(1, |next_column, text| {
            let column = *next_column;
            *next_column += text.chars().count() + 1;
            Some(Word { text, column })
        })
        .filter(|word| !word.text.is_empty())
}

impl Word<'_> {
    /// The legal slide that this word names.
    fn slide(&self, position: &Position) -> Result<Slide, InputError> {
        let malformed = || self.unexpected("a slide such as `c2-b2` or `c2-W`");
        // Word processors turn a hyphen into a dash.
        let (start, end) = self
            .text
            .split_once(['-', '–', '—', '−'])
            .ok_or_else(malformed)?;
        let from = cell(start).ok_or_else(malformed)?;
        let slide = if let Some(direction) = direction(end) {
            position.aim(from, direction)
        } else {
            let to = cell(end).ok_or_else(malformed)?;
            let slide = Slide { from, to };
            position.try_slide(slide).map(|_| slide)
        };
        slide.map_err(|illegal| InputError::from(illegal).at_column(self.column))
    }

    fn unexpected(&self, expected: &str) -> InputError {
        InputError::new(format!("found {}, expected {expected}", quote(self.text)))
            .at_column(self.column)
    }
}

pub(crate) fn cell(name: &str) -> Option<Cell> {
    let (letter, digits) = name.split_at_checked(1)?;
    let column = letter.as_bytes()[0]
        .to_ascii_lowercase()
        .checked_sub(b'a')?;
    if !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let row = digits.parse::<usize>().ok()?.checked_sub(1)?;
    Cell::new(column.into(), row)
}

fn direction(name: &str) -> Option<Direction> {
    let is_named = |point: &&str| point.eq_ignore_ascii_case(name);
    Some(Direction::ALL[COMPASS.iter().position(is_named)?])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_gives_the_same_turn() {
        for text in ["c2-b2,c1-e3", " C2-w \t c1-Ne", "c2–b2 , c1-E3 "] {
            let turn = Position::classic().parse_turn(text).unwrap();
            assert_eq!(turn.to_string(), "c2-b2,c1-e3");
        }
    }

    #[test]
    fn a_second_half_after_the_end_is_ignored() {
        let position: Position = "|SZ|SZ|SZ|\n|SC|K |  |\n|SC|  |SC|".parse().unwrap();
        let turn = position.parse_turn("b2-S,a3-a1").unwrap();
        assert_eq!(turn.to_string(), "b2-b1");
    }

    #[test]
    fn a_bad_turn_is_refused_with_its_column_and_cause() {
        for (text, start) in [
            (",", "column 1: found `,`"),
            ("ż2-b2", "column 1: found `ż2-b2`"),
            ("c0-b2", "column 1: found `c0-b2`"),
            ("c2-b+2", "column 1: found `c2-b+2`"),
            ("c1-c3", "column 1: a turn slides the box first"),
            ("c2-h2", "column 1: h2 is not on the board"),
            ("c2-e3", "column 1: c2-e3 is not a slide in one of"),
            ("c2-c2", "column 1: c2-c2 is not a slide in one of"),
            ("c2-NE", "column 1: the piece on c2 cannot slide NE"),
            ("c2-d2", "column 1: c2-d2 is not a whole slide"),
            ("c2-b2", "column 6: the turn has no second half"),
            (
                "c2-b2, b2-N",
                "column 8: red is to move and has no car on b2",
            ),
            ("c2-b2,c1-e3,b2-N", "column 13: found `b2-N`"),
        ] {
            let refusal = Position::classic().parse_turn(text).unwrap_err();
            assert!(refusal.to_string().starts_with(start), "{text}: {refusal}");
        }
    }
}
