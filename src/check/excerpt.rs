//! A failure as a picture: the input, and the expected board beside the one that was printed.

use std::fmt::{self, Display};
use std::ops::Range;

use unicode_width::UnicodeWidthStr;

use super::align::Place;
use crate::text::{describe, printable, quote};

const PAGE_WIDTH: usize = 80;
const GAP: &str = "  ";
const MAX_INPUT_LINES: usize = 50;
/// The most characters that are shown of a line: as many as the widest board has.
const MAX_COLUMNS: usize = 37;
/// How many lines are shown together where the size of a board is not known.
const PLAIN_LINES: usize = 8;
/// So many equal rows in a row are folded.
const FOLDED_RUN: usize = 6;

/// A heading and the lines under it.
type Column = Vec<String>;

/// Two outputs, and the lines at which they differ.
pub(super) struct Difference<'a> {
    pub(super) expected: &'a str,
    pub(super) got: &'a str,
    pub(super) place: Place,
    pub(super) lines_per_board: Option<usize>,
    pub(super) verdicts: &'a [&'a str],
}

impl Difference<'_> {
    /// Each output, with the line of the difference.
    fn sides(&self) -> [(&str, usize); 2] {
        [
            (self.expected, self.place.expected),
            (self.got, self.place.got),
        ]
    }

    /// The two lines with their ends. One that is missing is empty.
    fn lines(&self) -> [&str; 2] {
        self.sides()
            .map(|(text, line)| text.split_inclusive('\n').nth(line).unwrap_or_default())
    }

    /// In characters, from 0.
    pub(super) fn column(&self) -> usize {
        let [expected, got] = self.lines();
        expected
            .chars()
            .zip(got.chars())
            .take_while(|(a, b)| a == b)
            .count()
    }

    /// The expected lines to show: the board with the difference, or the last board and its sequel.
    fn window(&self) -> Range<usize> {
        let period = self.lines_per_board.unwrap_or(PLAIN_LINES);
        let line = self.place.expected;
        let total = self.expected.lines().count();
        let last_board = ((total + 1) / period).saturating_sub(1);
        let start = (line / period).min(last_board) * period;
        start..if line + 1 < total && line < start + period {
            start + period
        } else {
            line + 3
        }
    }

    /// Both outputs with the differing lines level. `>` marks the line and `^` the column.
    fn columns(&self, indent: usize) -> [Column; 2] {
        let window = self.window();
        let above = (self.place.expected - window.start).min(self.place.got);
        let length = above + window.end - self.place.expected;
        let [mut expected, mut got] = self.sides().map(|(text, line)| {
            let lines = text.split_terminator('\n').skip(line - above).take(length);
            let mut column: Column = lines.map(|line| format!("  {}", visible(line))).collect();
            column.resize(column.len().max(above + 1), "  ".to_owned());
            column[above].replace_range(..1, ">");
            column.push(format!("  {}^", " ".repeat(self.column())));
            column.splice(..0, vec![String::new(); indent]);
            column
        });
        let board = self
            .lines_per_board
            .map(|period| format!(" board {}", window.start / period + 1));
        expected.insert(0, format!("  expected{}", board.unwrap_or_default()));
        got.insert(0, "  got".to_owned());
        [expected, got]
    }
}

impl Display for Difference<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let column = self.column();
        let lines = self.lines();
        let has_verdict = lines
            .iter()
            .any(|line| self.verdicts.contains(&line.trim()));
        let are_words = has_verdict && lines[0].trim() != lines[1].trim();
        let [expected, got] = lines.map(|line| match line.chars().nth(column) {
            _ if are_words && !line.trim().is_empty() => quote(line.trim()),
            None => "the end of the output".to_owned(),
            Some('\n') => "a line end".to_owned(),
            Some('\r') => "a carriage return".to_owned(),
            Some('\0') => "a zero byte".to_owned(),
            Some(character) => describe(character),
        });
        let line = self.place.got + 1;
        let column = column + 1;
        write!(
            f,
            "Line {line}, column {column}: expected {expected}, got {got}"
        )
    }
}

/// Writes the input and, if there is a difference, both outputs around it.
pub(super) fn write(
    f: &mut fmt::Formatter<'_>,
    text: &str,
    difference: Option<&Difference>,
) -> fmt::Result {
    let mut input: Column = text.split_terminator('\n').map(visible).collect();
    if input.len() > MAX_INPUT_LINES {
        let more = format!("({} more lines)", input.len() - MAX_INPUT_LINES);
        input.splice(MAX_INPUT_LINES.., [more]);
    }
    input.insert(0, "input".to_owned());
    let Some(difference) = difference else {
        return write_columns(f, &[input]);
    };
    // A board in the input stands level with those beside it.
    let top_row = difference.expected.lines().next();
    let indent = text.lines().take(2).position(|line| Some(line) == top_row);
    let [expected, got] = difference.columns(indent.unwrap_or(0));
    let columns = [input, expected, got];
    if columns
        .iter()
        .map(|column| GAP.len() + width(column))
        .sum::<usize>()
        <= PAGE_WIDTH
    {
        write_columns(f, &columns)
    } else {
        write_columns(f, &columns[..1])?;
        write_columns(f, &difference.columns(0))
    }
}

fn visible(line: &str) -> String {
    let mut shown: Vec<char> = printable(line).replace(' ', "·").chars().collect();
    if shown.len() > MAX_COLUMNS + r"\r".len() {
        shown.splice(MAX_COLUMNS - 3.., ['.'; 3]);
    }
    shown.into_iter().collect()
}

fn width(column: &Column) -> usize {
    column.iter().map(|line| line.width()).max().unwrap_or(0)
}

fn write_columns(f: &mut fmt::Formatter<'_>, columns: &[Column]) -> fmt::Result {
    let row = |index: usize| -> String {
        let cells = columns.iter().flat_map(|column| {
            let cell = column.get(index).map_or("", String::as_str);
            let padding = " ".repeat(width(column) - cell.width());
            // A marked column brings its own margin.
            let gap = if column[0].starts_with(' ') && *column == columns[0] {
                ""
            } else {
                GAP
            };
            [gap.to_owned(), cell.to_owned(), padding]
        });
        cells.collect::<String>().trim_end().to_owned()
    };
    let rows: Vec<String> = (0..columns.iter().map(Vec::len).max().unwrap_or(0))
        .map(row)
        .collect();
    writeln!(f)?;
    for run in rows.chunk_by(|a, b| a == b) {
        match run {
            [row, ..] if run.len() >= FOLDED_RUN => {
                writeln!(f, "{row}\n{GAP}({} more of the same)\n{row}", run.len() - 2)?;
            }
            _ => run.iter().try_for_each(|row| writeln!(f, "{row}"))?,
        }
    }
    Ok(())
}
