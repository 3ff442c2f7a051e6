//! Writes a board.

use std::io::{self, Write};

use crate::life::Torus;
use crate::life::rules::bits;
use crate::life::rules::grid::Area;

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
    pub fn write(&self, notation: Notation, mut output: impl Write) -> io::Result<()> {
        let marks = match notation {
            Notation::Rle => return self.write_rle(output),
            Notation::Cells => *b".O",
            Notation::Spec => *b" *",
        };
        let mut line: Vec<u8> = Vec::new();
        for row in self.cells.rows() {
            line.clear();
            push_row(&mut line, row, self.cells.width(), marks);
            output.write_all(&line)?;
        }
        Ok(())
    }

    fn write_rle(&self, mut output: impl Write) -> io::Result<()> {
        let (columns, rows) = (self.cells.width(), self.cells.height());
        let empty = Area::new(columns / 2, rows / 2, 0, 0);
        let area = self.cells.bounds().unwrap_or(empty);
        let (x, y) = (
            area.x as i64 - columns as i64 / 2,
            area.y as i64 - rows as i64 / 2,
        );
        let (Area { width, height, .. }, rule) = (area, self.rule);
        writeln!(output, "#CXRLE Pos={x},{y} Gen={}", self.generation)?;
        writeln!(
            output,
            "x = {width}, y = {height}, rule = {rule}:T{columns},{rows}"
        )?;

        let mut runs = Runs {
            output,
            line: Vec::new(),
        };
        let (mut x, mut y) = (area.x, area.y);
        for row in area.y..area.y + height {
            for cells in bits::runs(self.cells.row(row)) {
                if row > y {
                    runs.push(row - y, b'$')?;
                    (x, y) = (area.x, row);
                }
                if cells.start > x {
                    runs.push(cells.start - x, b'b')?;
                }
                runs.push(cells.len(), b'o')?;
                x = cells.end;
            }
        }
        runs.push(1, b'!')?;
        runs.end_line(runs.line.len())
    }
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

/// Lays runs out in lines, never parting a count from its mark.
struct Runs<W> {
    output: W,
    line: Vec<u8>,
}

impl<W: Write> Runs<W> {
    #[inline]
    fn push(&mut self, count: usize, mark: u8) -> io::Result<()> {
        let start = self.line.len();
        match count {
            1 => {}
            2..=9 => self.line.push(b'0' + count as u8),
            _ => write!(self.line, "{count}")?,
        }
        self.line.push(mark);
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
