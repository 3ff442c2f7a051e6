//! Boards as text: `#` walls, `1` and `2` riders and their trails, spaces between.

use std::fmt::{self, Display, Write};
use std::io::BufRead;
use std::str::FromStr;

use crate::text::InputErrorKind::{self, InvalidBoard, Limit, Syntax, UnexpectedEnd};
use crate::text::{self, Decoder, InputError, InputLine, Lines, Shape};
use crate::tron::rules::arena::{SIDES, SizeError};
use crate::tron::{Arena, Game, Player, Point, Tile};

const WALL: char = '#';

/// Writes the rows of `arena`, frame included, with `symbol` for each cell.
pub(crate) fn write_rows(
    out: &mut impl Write,
    arena: &Arena,
    symbol: impl Fn(Point) -> char,
) -> fmt::Result {
    let mut row = String::with_capacity(arena.width() + 3);
    for y in -1..=arena.height() as i32 {
        row.clear();
        row.extend((-1..=arena.width() as i32).map(|x| symbol(Point { x, y })));
        row.push('\n');
        out.write_str(&row)?;
    }
    Ok(())
}

/// Writes the line that gives a drawing's size, frame included.
pub(crate) fn write_size(out: &mut impl Write, arena: &Arena) -> fmt::Result {
    writeln!(out, "{} {}", arena.width() + 2, arena.height() + 2)
}

impl Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_rows(f, self.arena(), |point| match self.tile(point) {
            Tile::Empty => ' ',
            Tile::Wall => WALL,
            Tile::Trail(player) => player.digit(),
        })
    }
}

/// An arena file, with its `WIDTH HEIGHT` line.
impl Display for Arena {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_size(f, self)?;
        Game::new(self.clone()).fmt(f)
    }
}

impl FromStr for Arena {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        read_file(text.as_bytes())
    }
}

/// Reads a file that holds one drawing, perhaps under a title, in a code fence or indented.
pub(crate) fn read_file(source: impl BufRead) -> Result<Arena, InputError> {
    let shape = Shape {
        claims: |line| line.starts_with(WALL) && line.ends_with(WALL),
        may_be_indented: |_| true,
    };
    text::read_pasted(Decoder::new(source), shape, |text| {
        read_bare(Lines::decoded(text))
    })
}

fn read_bare(mut lines: Lines<impl BufRead>) -> Result<Arena, InputError> {
    let empty = InputError::new("the file is empty; expected an arena framed in `#`");
    let arena =
        read_next(&mut lines, ReadMode::WholeFile)?.ok_or(empty.with_kind(UnexpectedEnd))?;
    match next_non_empty(&mut lines)? {
        None => Ok(arena),
        Some(line) => Err(line.error(format!(
            "found {} after the arena's last row; expected the end of the file",
            text::quote(&line.text)
        ))),
    }
}

/// Whether a reader may look at the line after a drawing, to learn that the drawing has ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum ReadMode {
    WholeFile,
    /// The writer may be waiting for our answer. A drawing that does not give its size then ends
    /// at the first solid row below both riders.
    Interactive,
}

/// Whether `line` is the first of a drawing, or is meant to be.
pub(crate) fn begins(line: &InputLine) -> bool {
    line.text.trim_start().starts_with(WALL) || size_numbers(line).is_some()
}

/// Reads the drawing that follows any empty lines, or finds the end of the input.
pub(crate) fn read_next(
    lines: &mut Lines<impl BufRead>,
    mode: ReadMode,
) -> Result<Option<Arena>, InputError> {
    let Some(first) = next_non_empty(lines)? else {
        return Ok(None);
    };
    let partial = if let Some(size) = size_numbers(&first) {
        read_sized(lines, &first, size)?
    } else {
        read_unsized(lines, first, mode)?
    };
    partial.finish().map(Some)
}

fn next_non_empty(lines: &mut Lines<impl BufRead>) -> Result<Option<InputLine>, InputError> {
    loop {
        match lines.read()? {
            Some(line) if line.text.is_empty() => {}
            other => return Ok(other),
        }
    }
}

fn size_numbers(line: &InputLine) -> Option<(usize, usize)> {
    let (width, height) = line.text.trim_start().split_once([' ', '\t'])?;
    text::dimensions(&format!("{width}x{height}"))
}

fn read_sized(
    lines: &mut Lines<impl BufRead>,
    header: &InputLine,
    (columns, rows): (usize, usize),
) -> Result<PartialArena, InputError> {
    for side in [columns, rows] {
        let found = format!("found the size {}", text::quote(&header.text));
        check_side(side, &found, header.number)?;
    }
    let mut partial = PartialArena::new(columns, header.number);
    partial.allows_gaps = true;
    while partial.rows() < rows {
        let Some(line) = lines.read()? else {
            let cause = format!(
                "the input ended after {} of the {rows} rows that line {} announces",
                partial.rows(),
                header.number
            );
            return Err(error(UnexpectedEnd, lines.count() + 1, cause));
        };
        partial.add_row(&line)?;
    }
    Ok(partial)
}

fn read_unsized(
    lines: &mut Lines<impl BufRead>,
    top: InputLine,
    mode: ReadMode,
) -> Result<PartialArena, InputError> {
    if !begins(&top) {
        return Err(top.error(format!(
            "found {}; expected an arena's top row of `#`, or its `WIDTH HEIGHT`",
            text::quote(&top.text)
        )));
    }
    let columns = top.text.chars().count();
    check_side(columns, &format!("the row is {columns} wide"), top.number)?;
    let mut partial = PartialArena::new(columns, top.number);
    lines.put_back(top);
    while !(mode == ReadMode::Interactive && partial.is_complete())
        && let Some(line) = lines.read()?
    {
        let is_row = line.text.contains(WALL) || partial.open_column().is_some();
        if line.text.is_empty() || !is_row {
            lines.put_back(line);
            break;
        }
        partial.add_row(&line)?;
    }
    Ok(partial)
}

fn error(kind: InputErrorKind, line: usize, cause: impl Display) -> InputError {
    InputError::new(cause).with_kind(kind).at_line(line)
}

/// Refuses a width or a height, frame included, that no arena may have.
fn check_side(side: usize, found: &str, line: usize) -> Result<(), InputError> {
    let kind = match side.saturating_sub(2) {
        side if SIDES.contains(&side) => return Ok(()),
        side if side > *SIDES.end() => Limit,
        _ => InvalidBoard,
    };
    Err(error(
        kind,
        line,
        format!("{found} with the frame; {SizeError}"),
    ))
}

/// The rows read so far, frame included.
struct PartialArena {
    columns: usize,
    walls: Vec<bool>,
    starts: [Option<Point>; 2],
    /// Some contest maps are no rectangles, and leave the frame out where no rider can come.
    /// Only a drawing that gives its size can do that.
    allows_gaps: bool,
    first_line: usize,
    last_line: usize,
}

impl PartialArena {
    fn new(columns: usize, first_line: usize) -> Self {
        Self {
            columns,
            walls: Vec::new(),
            starts: [None; 2],
            allows_gaps: false,
            first_line,
            last_line: first_line,
        }
    }

    fn rows(&self) -> usize {
        self.walls.len() / self.columns
    }

    /// The first column, from 0, in which the last row is no wall.
    fn open_column(&self) -> Option<usize> {
        let last_row = self.walls.rchunks(self.columns).next()?;
        last_row.iter().position(|&is_wall| !is_wall)
    }

    fn is_complete(&self) -> bool {
        self.starts.iter().all(Option::is_some) && self.open_column().is_none()
    }

    fn add_row(&mut self, line: &InputLine) -> Result<(), InputError> {
        let row = self.rows();
        if row == SIDES.end() + 2 {
            let cause = format!("the drawing has too many rows; {SizeError}");
            return Err(error(Limit, line.number, cause));
        }
        let written = line.text.chars().count();
        let length = if self.allows_gaps {
            written.max(self.columns)
        } else {
            written
        };
        let symbols = line.text.chars().chain(std::iter::repeat(' '));
        for (column, symbol) in symbols.enumerate().take(length.min(self.columns)) {
            let is_last = column + 1 == length && length == self.columns;
            let is_frame = row == 0 || column == 0 || is_last;
            self.add_cell(symbol, column, row, is_frame)
                .map_err(|(kind, cause)| error(kind, line.number, cause).at_column(column + 1))?;
        }
        if length != self.columns {
            let cause = format!(
                "the row is {length} characters wide; expected {}, as line {} has it",
                self.columns, self.first_line
            );
            return Err(line.error(cause).at_column(length.min(self.columns) + 1));
        }
        self.last_line = line.number;
        Ok(())
    }

    fn add_cell(
        &mut self,
        symbol: char,
        column: usize,
        row: usize,
        is_frame: bool,
    ) -> Result<(), (InputErrorKind, String)> {
        let found = || text::describe(symbol);
        let unexpected = |expected| (Syntax, format!("found {}; expected {expected}", found()));
        let rider = Player::BOTH
            .into_iter()
            .find(|player| player.digit() == symbol);
        match (symbol, rider) {
            (WALL, _) => {}
            (' ', _) if self.allows_gaps => {}
            _ if is_frame => return Err(unexpected("the frame's `#`")),
            (' ', _) => {}
            (_, None) => return Err(unexpected("`#`, `1`, `2` or a space")),
            (_, Some(player)) => {
                let start = Point::new(column - 1, row - 1);
                if self.starts[player.index()].replace(start).is_some() {
                    let cause = format!("found a second `{symbol}`; each player has one start");
                    return Err((InvalidBoard, cause));
                }
            }
        }
        self.walls.push(symbol == WALL);
        Ok(())
    }

    fn finish(self) -> Result<Arena, InputError> {
        let last_line = self.last_line;
        if !self.allows_gaps
            && let Some(column) = self.open_column()
        {
            let cause = "the drawing ends here with its frame open; expected a last row of `#`";
            return Err(error(UnexpectedEnd, last_line, cause).at_column(column + 1));
        }
        let rows = self.rows();
        check_side(rows, &format!("the drawing is {rows} high"), last_line)?;
        let start = |player: Player| {
            let digit = player.digit();
            let cause = format!("the arena has no `{digit}`; each player needs a start");
            self.starts[player.index()].ok_or_else(|| error(InvalidBoard, last_line, cause))
        };
        let starts = [start(Player::One)?, start(Player::Two)?];
        let inner_rows = self.walls.chunks(self.columns).take(rows - 1).skip(1);
        let walls = inner_rows.flat_map(|row| &row[1..row.len() - 1]);
        let arena = Arena::from_parts(self.columns - 2, walls.copied().collect(), starts);
        match self.reachable_gap(&arena) {
            None => Ok(arena),
            Some(Point { x, y }) => {
                let cause = "the frame is open here, where a rider can come; expected `#`";
                let line = last_line + (y + 2) as usize - rows;
                Err(error(InvalidBoard, line, cause).at_column((x + 2) as usize))
            }
        }
    }

    /// A place on the frame that is no wall, and that a rider stands on or can reach.
    fn reachable_gap(&self, arena: &Arena) -> Option<Point> {
        let is_gap = |&point: &Point| {
            let index = (point.y + 1) as usize * self.columns + (point.x + 1) as usize;
            arena.index(point).is_none() && !self.walls[index]
        };
        let starts = Player::BOTH.map(|player| arena.start(player));
        starts.into_iter().find(is_gap).or_else(|| {
            let mut reached = starts.into_iter().flat_map(|start| {
                let distances = arena.distances(start, |point| !arena.is_wall(point));
                arena
                    .points()
                    .zip(distances)
                    .filter(|(_, distance)| distance.is_some())
            });
            reached.find_map(|(point, _)| point.neighbours().into_iter().find(is_gap))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SMALL: &str = "#####\n#1  #\n# # #\n#  2#\n#####\n";

    #[test]
    fn the_size_line_and_empty_lines_around_are_optional() {
        let arena: Arena = SMALL.parse().unwrap();
        assert_eq!(arena.to_string(), format!("5 5\n{SMALL}"));
        assert_eq!(format!("\n 5\t5 \n{SMALL}\n\n").parse(), Ok(arena));
    }

    #[test]
    fn a_title_a_fence_or_an_indent_is_harmless() {
        let indented = |margin: &str| {
            format!(
                "{margin}{}",
                SMALL.trim_end().replace('\n', &format!("\n{margin}"))
            )
        };
        for text in [
            format!("My arena\n\n{SMALL}"),
            format!("# My arena\n5 5\n{SMALL}"),
            format!("Try this:\n```text\n{SMALL}```\nGood luck"),
            indented("    "),
            indented("> "),
        ] {
            assert_eq!(text.parse::<Arena>(), SMALL.parse(), "{text}");
        }
        let error = "Title\n  #####\n  #1 x#".parse::<Arena>().unwrap_err();
        assert_eq!((error.line(), error.column()), (Some(3), Some(6)));
    }

    #[test]
    fn a_solid_inner_row_does_not_end_a_file() {
        let arena: Arena = "#####\n#1 2#\n#####\n#   #\n#####".parse().unwrap();
        assert_eq!(arena.height(), 3);
    }

    #[test]
    fn the_frame_may_be_missing_where_no_rider_can_come() {
        let arena: Arena = "6 5\n ##\n#1 #\n#   #\n #  2#\n  ###".parse().unwrap();
        assert_eq!(
            arena.to_string(),
            "6 5\n######\n#1 # #\n#   ##\n##  2#\n######\n"
        );
    }

    #[test]
    fn a_fault_is_refused_with_its_kind_place_and_cause() {
        let tall = format!("#####\n#1 2#\n{}", "#   #\n".repeat(999));
        #[rustfmt::skip]
        let cases = [
            ("", UnexpectedEnd, "the file is empty"),
            ("hello", Syntax, "line 1: found `hello`; expected an arena's top row"),
            ("999 5", Limit, "line 1: found the size `999 5`"),
            ("####", InvalidBoard, "line 1: the row is 4 wide"),
            ("## ##", Syntax, "line 1, column 3: found a space; expected the frame's"),
            ("#####\n#1 x#", Syntax, "line 2, column 4: found `x`"),
            ("#####\n#1\t2#", Syntax, "line 2, column 3: found a tab"),
            ("#####\n#1  2", Syntax, "line 2, column 5: found `2`; expected the frame's"),
            ("#####\n#1 1#", InvalidBoard, "line 2, column 4: found a second `1`"),
            ("#####\n#1 #", Syntax, "line 2, column 5: the row is 4 characters wide"),
            ("#####\n#1  # #", Syntax, "line 2, column 6: the row is 7 characters wide"),
            ("#####\n#1 2#\n#   #", UnexpectedEnd, "line 3, column 2: the drawing ends here"),
            ("#####\n#1 2#\n#####", InvalidBoard, "line 3: the drawing is 3 high"),
            ("5 5\n#####\n#1 2#", UnexpectedEnd, "line 4: the input ended after 2 of the 5 rows"),
            (&SMALL.replace('2', " "), InvalidBoard, "line 5: the arena has no `2`"),
            (&format!("{SMALL}lp"), Syntax, "line 6: found `lp` after the arena"),
            ("5 5\n#####\n#1 2#\n#\n#   #\n#####", InvalidBoard, "line 4, column 5: the frame is open"),
            ("5 5\n#####\n#1  #\n#   #\n#####\n##2##", InvalidBoard, "line 6, column 3: the frame is open"),
            (&tall, Limit, "line 253: the drawing has too many rows"),
        ];
        for (text, kind, expected) in cases {
            let error = text.parse::<Arena>().unwrap_err();
            assert!(error.to_string().starts_with(expected), "{error}");
            assert_eq!(error.kind(), kind, "{error}");
        }
    }
}
