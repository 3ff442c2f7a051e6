//! Writes a board.

use std::io::{self, Write};
use std::ops::Range;

use super::rle::STATE_LETTERS;
use super::rule::RuleSpec;
use super::{Comments, macrocell, over_limit, unsupported};
use crate::life::rules::grid::Grid;
use crate::life::rules::quadtree::{LEAF_SIDE, Leaf};
use crate::life::rules::{Board, Patch, Plane, Region, Rule, Size, Topology, Torus, bits};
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
    /// Golly's quadtree. It holds all that RLE does, and stays small for a vast, regular pattern.
    Macrocell,
}

impl Notation {
    /// Refuses a rule whose states the notation cannot tell apart.
    pub(crate) fn check_rule(self, rule: Rule) -> Result<(), InputError> {
        if matches!(self, Self::Cells | Self::Spec) && rule.states() > 2 {
            return Err(unsupported(format!(
                "`cells` and `spec` hold two states, and the rule {rule} has {}; use RLE or macrocell",
                rule.states()
            )));
        }
        Ok(())
    }

    /// Refuses a board that the notation cannot hold, or that would be absurdly large in it.
    pub(crate) fn check(self, board: &Board) -> Result<(), InputError> {
        self.check_rule(board.rule())?;
        let Board::Plane(plane) = board else {
            return Ok(());
        };
        if self == Self::Macrocell {
            return Ok(());
        }
        let Region { width, height, .. } = plane.cells.bounds().unwrap_or_default();
        let flaw = match (self, plane.cells.check_leaves()) {
            (Self::Rle, Err(overflow)) => {
                format!(
                    "{} cells are too many for RLE: {overflow}",
                    grouped(board.population())
                )
            }
            (Self::Cells | Self::Spec, _) if width.max(height) > Size::MAX_SIDE as u64 => {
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
    /// Writes the board, in many small pieces: `output` should be buffered. Where a torus is drawn
    /// whole, the plane is drawn as far as its cells go.
    ///
    /// ```
    /// use trojka::life::{Notation, Pattern};
    ///
    /// let mut blinker = "3o!".parse::<Pattern>()?.place(Some("5x5".parse()?), None)?;
    /// blinker.advance(1)?;
    /// let mut rle = Vec::new();
    /// blinker.write(Notation::Rle, &mut rle)?;
    /// assert_eq!(rle, b"#CXRLE Pos=0,-1 Gen=1\nx = 1, y = 3, rule = B3/S23:T5,5\no$o$o!\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If `output` fails, or if the notation cannot hold the board. Then nothing is written.
    pub fn write(&self, notation: Notation, output: impl Write) -> io::Result<()> {
        self.write_with(&Comments::default(), notation, output)
    }

    /// The same with a pattern's `comments`, which every notation but [`Notation::Spec`] holds.
    ///
    /// # Errors
    /// As for [`Board::write`].
    pub fn write_with(
        &self,
        comments: &Comments,
        notation: Notation,
        mut output: impl Write,
    ) -> io::Result<()> {
        notation.check(self).map_err(io::Error::other)?;
        if notation == Notation::Cells {
            comments.write_as_plaintext(&mut output)?;
        }
        match (self, notation) {
            (_, Notation::Macrocell) => macrocell::write(self, comments, output),
            (Self::Torus(torus), Notation::Rle) => write_torus_rle(torus, comments, output),
            (Self::Plane(plane), Notation::Rle) => write_plane_rle(plane, comments, output),
            (Self::Torus(torus), _) => draw(&torus.cells, notation, output),
            (Self::Plane(plane), _) => {
                let bounds = plane.cells.bounds().unwrap_or_default();
                draw(&plane.cells.copy(bounds), notation, output)
            }
        }
    }
}

impl Torus {
    /// Writes the board as [`Board::write`] does.
    ///
    /// # Errors
    /// If `output` fails, or if the notation cannot hold the board.
    pub fn write(&self, notation: Notation, output: impl Write) -> io::Result<()> {
        Board::from(self.clone()).write(notation, output)
    }
}

impl Patch {
    /// As it is posted on a forum: with the rule, but no torus, position or generation.
    pub(crate) fn to_rle(&self, rule: Rule) -> String {
        let size = Size::nearest(self.cells.width(), self.cells.height());
        let mut torus = Torus::new(size, rule);
        torus.stamp(0, 0, self);
        let bounds = torus.cells.bounds().unwrap_or_default();
        let mut text: Vec<u8> = Vec::new();
        // Writing to memory cannot fail.
        let _ = Runs::start(&mut text, RuleSpec::of(rule, Topology::Plane), bounds)
            .and_then(|runs| add_torus(runs, &torus, bounds));
        String::from_utf8_lossy(&text).into_owned()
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

/// Golly reads the position and the generation only from the very first line.
fn write_preamble(
    corner: (i64, i64),
    generation: u64,
    comments: &Comments,
    mut output: impl Write,
) -> io::Result<()> {
    writeln!(
        output,
        "#CXRLE Pos={},{} Gen={generation}",
        corner.0, corner.1
    )?;
    comments.write(output)
}

fn write_torus_rle(torus: &Torus, comments: &Comments, mut output: impl Write) -> io::Result<()> {
    let size = torus.size();
    let (x, y) = size.region().centre();
    let bounds = torus.cells.bounds().unwrap_or(Region::new(x, y, 0, 0));
    write_preamble(
        (bounds.x - x, bounds.y - y),
        torus.generation,
        comments,
        &mut output,
    )?;
    let spec = RuleSpec::of(torus.rule, Topology::Torus(size));
    add_torus(Runs::start(output, spec, bounds)?, torus, bounds)
}

/// `bounds` holds every cell, and crosses no seam.
fn add_torus(mut runs: Runs<impl Write>, torus: &Torus, bounds: Region) -> io::Result<()> {
    let left = bounds.x as usize;
    for (down, y) in (0..bounds.height).zip(bounds.y as usize..) {
        let mut add = |cells: Range<usize>, state: u8| {
            runs.add(down, (cells.start - left) as u64, cells.len() as u64, state)
        };
        for mut cells in bits::runs(torus.cells.row(y)) {
            if torus.dying.is_empty() {
                add(cells, 1)?;
            } else {
                cells.try_for_each(|x| add(x..x + 1, torus.state(x, y)))?;
            }
        }
    }
    runs.finish()
}

fn write_plane_rle(plane: &Plane, comments: &Comments, mut output: impl Write) -> io::Result<()> {
    let bounds = plane.cells.bounds().unwrap_or_default();
    write_preamble(
        (bounds.x, bounds.y),
        plane.generation,
        comments,
        &mut output,
    )?;
    let mut runs = Runs::start(output, RuleSpec::of(plane.rule, Topology::Plane), bounds)?;
    plane.cells.try_for_each_band(|top, leaves| {
        let countdowns_at = |&(left, _): &(i64, _)| {
            plane
                .dying
                .iter()
                .map(|layer| layer.leaf_at(left, top))
                .collect()
        };
        let countdowns: Vec<Vec<&Leaf>> = leaves.iter().map(countdowns_at).collect();
        for (y, row) in (top..).zip(0..LEAF_SIDE) {
            for ((left, leaf), countdowns) in leaves.iter().zip(&countdowns) {
                let mut add = |cells: Range<usize>, state: u8| {
                    let x = (left + cells.start as i64).abs_diff(bounds.x);
                    runs.add(y.abs_diff(bounds.y), x, cells.len() as u64, state)
                };
                let state = |x: usize| {
                    let bits = (1..)
                        .zip(countdowns)
                        .map(|(bit, rows)| ((rows[row] >> x & 1) as u16) << bit);
                    plane.rule.states.decode(1 + bits.sum::<u16>())
                };
                for mut cells in bits::runs(&[leaf.rows()[row].into()]) {
                    if countdowns.is_empty() {
                        add(cells, 1)?;
                    } else {
                        cells.try_for_each(|x| add(x..x + 1, state(x)))?;
                    }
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
    let all_empty = u64::from_le_bytes([empty; 8]);
    let change = u64::from(empty ^ alive);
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
    fn start(mut output: W, spec: RuleSpec, bounds: Region) -> io::Result<Self> {
        writeln!(
            output,
            "x = {}, y = {}, rule = {spec}",
            bounds.width, bounds.height
        )?;
        Ok(Self {
            output,
            line: Vec::new(),
            is_multistate: spec.rule.states() > 2,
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
        self.x = x + length;
        self.y = y;
        self.held.0 += length;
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
