//! Writes a board.

use std::io::{self, Write};
use std::ops::Range;

use super::rle::STATE_LETTERS;
use super::rule::RuleSpec;
use super::{macrocell, over_limit, unsupported};
use crate::life::rules::grid::{Area, Grid};
use crate::life::rules::quadtree::LEAF_SIDE;
use crate::life::rules::{Automaton, Board, Patch, Plane, Region, Size, Torus, bits};
use crate::text::{InputError, grouped};

/// The longest line that the RLE format allows.
const RLE_COLUMNS: usize = 70;

/// A way to write a board down.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notation {
    /// Run-length encoding, with the rule, size, position and generation, as Golly writes them.
    #[default]
    Rle,
    /// Plaintext: the whole board in `.` and `O`.
    Cells,
    /// The specification's board: the whole of it in spaces and `*`.
    Spec,
}

/// The public notations, and the one that only the program writes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum BoardFormat {
    Notation(Notation),
    Macrocell,
}

impl BoardFormat {
    pub(crate) const RLE: Self = Self::Notation(Notation::Rle);

    /// Refuses a rule whose states the format cannot tell apart.
    pub(crate) fn check_rule(self, rule: Automaton) -> Result<(), InputError> {
        if matches!(self, Self::Notation(Notation::Cells | Notation::Spec)) && rule.states() > 2 {
            return Err(unsupported(format!(
                "`cells` and `spec` hold two states, and the rule {rule} has {}; use RLE or macrocell",
                rule.states()
            )));
        }
        Ok(())
    }

    /// Refuses a board that the format cannot hold, or that would be absurdly large in it.
    pub(crate) fn check(self, board: &Board) -> Result<(), InputError> {
        self.check_rule(board.rule())?;
        let (Self::Notation(notation), Board::Plane(plane)) = (self, board) else {
            return Ok(());
        };
        let Region { width, height, .. } = plane.cells.bounds().unwrap_or_default();
        let flaw = match (notation, plane.cells.check_leaves()) {
            (Notation::Rle, Err(overflow)) => {
                format!(
                    "{} cells are too many for RLE: {overflow}",
                    grouped(board.population())
                )
            }
            (Notation::Cells | Notation::Spec, _) if width.max(height) > Size::MAX_SIDE as u64 => {
                format!(
                    "{width}x{height} is too large to draw: the limit is {} cells a side",
                    Size::MAX_SIDE
                )
            }
            _ => return Ok(()),
        };
        Err(over_limit(format!(
            "{flaw}; macrocell (`--format mc`, `.mc`) holds any pattern"
        )))
    }
}

impl Board {
    /// Writes the board, or nothing if [`BoardFormat::check`] refuses it. Where a torus is drawn
    /// whole, the plane is drawn as far as its live cells go.
    pub(crate) fn write(&self, format: BoardFormat, output: impl Write) -> io::Result<()> {
        format.check(self).map_err(io::Error::other)?;
        match (self, format) {
            (_, BoardFormat::Macrocell) => macrocell::write(self, output),
            (Self::Torus(torus), BoardFormat::Notation(notation)) => torus.write(notation, output),
            (Self::Plane(plane), BoardFormat::RLE) => write_plane_rle(plane, output),
            (Self::Plane(plane), BoardFormat::Notation(notation)) => {
                let bounds = plane.cells.bounds().unwrap_or_default();
                draw(&plane.cells.copy(bounds), notation, output)
            }
        }
    }
}

impl Torus {
    /// Writes the board, in many small pieces: `output` should be buffered.
    ///
    /// ```
    /// use trojka::life::{Notation, Pattern};
    ///
    /// let mut blinker = "3o!".parse::<Pattern>()?.place(Some("5x5".parse()?), None)?;
    /// blinker.advance(1);
    /// let mut rle = Vec::new();
    /// blinker.write(Notation::Rle, &mut rle)?;
    /// assert_eq!(rle, b"#CXRLE Pos=0,-1 Gen=1\nx = 1, y = 3, rule = B3/S23:T5,5\no$o$o!\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If `output` fails.
    pub fn write(&self, notation: Notation, output: impl Write) -> io::Result<()> {
        match notation {
            Notation::Rle => write_torus_rle(self, output),
            _ => draw(&self.cells, notation, output),
        }
    }
}

impl Patch {
    /// As it is posted on a forum: with the rule, but no torus, position or generation.
    pub(crate) fn to_rle(&self, rule: Automaton) -> String {
        let size = Size::nearest(self.cells.width(), self.cells.height());
        let (mut torus, mut text) = (Torus::empty(size, rule), Vec::<u8>::new());
        torus.stamp(0, 0, self);
        // Writing to memory cannot fail.
        let _ = write_torus_rle(&torus, &mut text);
        let text = String::from_utf8_lossy(&text);
        let (_, bare) = text.split_once('\n').unwrap_or_default();
        bare.replacen(&format!(":T{},{}", size.width(), size.height()), "", 1)
    }
}

fn draw(cells: &Grid, notation: Notation, mut output: impl Write) -> io::Result<()> {
    let marks = if notation == Notation::Spec {
        *b" *"
    } else {
        *b".O"
    };
    let mut line: Vec<u8> = Vec::new();
    for row in cells.rows() {
        line.clear();
        push_row(&mut line, row, cells.width(), marks);
        output.write_all(&line)?;
    }
    Ok(())
}

fn write_torus_rle(torus: &Torus, output: impl Write) -> io::Result<()> {
    let (size, occupied) = (torus.size(), torus.occupied());
    let (middle_x, middle_y) = Area::from(size).centre(size);
    let area = occupied
        .bounds()
        .unwrap_or(Area::new(middle_x, middle_y, 0, 0));
    let mut bounds = Region::from(area);
    (bounds.x, bounds.y) = (bounds.x - middle_x as i64, bounds.y - middle_y as i64);
    let spec = RuleSpec::of(torus.rule, Some(size));
    let mut runs = Runs::start(output, spec, torus.generation, bounds)?;
    for y in area.y..area.y + area.height {
        let mut add = |cells: Range<usize>, state: u8| {
            runs.add(
                (y - area.y) as u64,
                (cells.start - area.x) as u64,
                cells.len() as u64,
                state,
            )
        };
        for mut cells in bits::runs(occupied.row(y)) {
            if torus.dying.is_empty() {
                add(cells, 1)?;
            } else {
                cells.try_for_each(|x| add(x..x + 1, torus.state(x, y)))?;
            }
        }
    }
    runs.finish()
}

fn write_plane_rle(plane: &Plane, output: impl Write) -> io::Result<()> {
    let bounds = plane.cells.bounds().unwrap_or_default();
    let mut runs = Runs::start(
        output,
        RuleSpec::of(plane.rule(), None),
        plane.generation,
        bounds,
    )?;
    plane.cells.try_for_each_band(|top, leaves| {
        for (y, row) in (top..).zip(0..LEAF_SIDE) {
            for (left, leaf) in leaves {
                for cells in bits::runs(&[leaf.rows()[row].into()]) {
                    let x = left + cells.start as i64;
                    runs.add(
                        y.abs_diff(bounds.y),
                        x.abs_diff(bounds.x),
                        cells.len() as u64,
                        1,
                    )?;
                }
            }
        }
        io::Result::Ok(())
    })?;
    runs.finish()
}

/// Adds a row of `width` cells to `text`, as one of two marks each, and ends the line.
#[inline]
pub(crate) fn push_row(text: &mut Vec<u8>, row: &[u64], width: usize, marks: [u8; 2]) {
    /// For each byte, its eight bits as eight bytes that are 0 or 1.
    const SPREAD: [u64; 256] = {
        let mut table = [0; 256];
        let mut byte = 1;
        while byte < table.len() {
            table[byte] = table[byte >> 1] << 8 | byte as u64 & 1;
            byte += 1;
        }
        table
    };
    let [empty, alive] = marks;
    let (all_empty, change) = (u64::from_le_bytes([empty; 8]), u64::from(empty ^ alive));
    let end = text.len() + width;
    for index in 0..width.div_ceil(8) {
        let cells = (row[index / 8] >> (index % 8 * 8)) as u8;
        text.extend((all_empty ^ (SPREAD[usize::from(cells)] * change)).to_le_bytes());
    }
    text.truncate(end);
    text.push(b'\n');
}

/// Writes RLE. It lays runs out in lines, never parting a count from its mark.
struct Runs<W> {
    output: W,
    line: Vec<u8>,
    is_multistate: bool,
    /// Where the last run ends, counted from the pattern's corner.
    x: u64,
    y: u64,
    /// The last run's length and state. It is held back, as the next may continue it.
    held: (u64, u8),
}

impl<W: Write> Runs<W> {
    fn start(mut output: W, spec: RuleSpec, generation: u64, bounds: Region) -> io::Result<Self> {
        writeln!(
            output,
            "#CXRLE Pos={},{} Gen={generation}",
            bounds.x, bounds.y
        )?;
        writeln!(
            output,
            "x = {}, y = {}, rule = {spec}",
            bounds.width, bounds.height
        )?;
        Ok(Self {
            output,
            line: Vec::new(),
            is_multistate: spec.is_multistate(),
            x: 0,
            y: 0,
            held: (0, 0),
        })
    }

    /// Adds cells that are not empty. They come after all that were added before.
    #[inline]
    fn add(&mut self, y: u64, x: u64, length: u64, state: u8) -> io::Result<()> {
        if (y, x, state) != (self.y, self.x, self.held.1) {
            self.push_cells(self.held)?;
            if y > self.y {
                self.push(y - self.y, b"$")?;
                self.x = 0;
            }
            self.push_cells((x - self.x, 0))?;
            self.held = (0, state);
        }
        (self.x, self.y, self.held.0) = (x + length, y, self.held.0 + length);
        Ok(())
    }

    fn finish(mut self) -> io::Result<()> {
        self.push_cells(self.held)?;
        self.push(1, b"!")?;
        self.end_line(self.line.len())
    }

    #[inline]
    fn push_cells(&mut self, (count, state): (u64, u8)) -> io::Result<()> {
        const LETTERS: u8 = STATE_LETTERS as u8;
        match state {
            _ if count == 0 => Ok(()),
            _ if !self.is_multistate => self.push(count, &[if state == 0 { b'b' } else { b'o' }]),
            0 => self.push(count, b"."),
            1..=LETTERS => self.push(count, &[b'A' + (state - 1)]),
            _ => self.push(
                count,
                &[b'o' + (state - 1) / LETTERS, b'A' + (state - 1) % LETTERS],
            ),
        }
    }

    #[inline]
    fn push<const N: usize>(&mut self, count: u64, mark: &[u8; N]) -> io::Result<()> {
        let start = self.line.len();
        if count < 10 {
            // A 1 is taken back, not skipped: in a soup that branch could not be predicted.
            self.line.push(b'0' + count as u8);
            self.line.truncate(start + usize::from(count > 1));
        } else {
            write!(self.line, "{count}")?;
        }
        self.line.extend_from_slice(mark);
        if self.line.len() > RLE_COLUMNS {
            self.end_line(start)?;
        }
        Ok(())
    }

    fn end_line(&mut self, length: usize) -> io::Result<()> {
        self.output.write_all(&self.line[..length])?;
        self.line.drain(..length);
        self.output.write_all(b"\n")
    }
}
