//! `life --batch`: the specification's input in, and its boards out.

use std::io::{self, BufRead, Read, Write};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use color_eyre::Result;

use crate::console::{self, Output, Source, tell};
use crate::life::engine::{Budget, TorusStepper};
use crate::life::formats::{board, check_line_number, push_row};
use crate::life::rules::Topology;
use crate::life::{Rule, Size, Torus};
use crate::text::{Decoder, InputError, InputErrorKind, InputLine, Lines, quote};

/// Text is written in pieces of about this size.
const CHUNK_BYTES: usize = 64 * 1024;

/// After the last row, a pipe that is silent for this long is taken to have ended.
const PIPE_TIMEOUT: Duration = Duration::from_millis(500);

pub(super) const USE_RUN: &str = "for a pattern, use `trojka life run`";

pub(super) fn play(source: &Source, size: Size, rule: Rule) -> Result<()> {
    Budget::TORUS.check(Topology::Torus(size), rule)?;
    let is_typed = source.is_terminal();
    if is_typed {
        tell(&format!(
            "type the number of boards, then {} rows of up to {} cells: `*` alive, a space or `.` \
             empty. {} leaves the remaining rows empty",
            size.height(),
            size.width(),
            crate::console::END_OF_INPUT,
        ));
    }
    let (boards, torus) = source.read(|input| {
        let lines = Lines::new(input);
        Input { lines, is_typed }.read(size, rule)
    })?;
    Ok(write_boards(torus, boards, Output::stdout()?)?)
}

/// The number of boards and the first of them, on the specification's torus.
pub(super) fn read_classic(text: &[u8]) -> Result<(u64, Torus), InputError> {
    // Missing rows are filled in here, since the reader's warning would name no file.
    let missing = if text.trim_ascii().is_empty() {
        0
    } else {
        Size::CLASSIC.height() + 1
    };
    let padding = io::repeat(b'\n').take(missing as u64);
    let lines = Lines::decoded(io::BufReader::new(
        Decoder::new(io::Cursor::new(text.to_vec())).chain(padding),
    ));
    Input {
        lines,
        is_typed: false,
    }
    .read(Size::CLASSIC, Rule::LIFE)
}

struct Input<R> {
    lines: Lines<R>,
    is_typed: bool,
}

impl<R: BufRead + Send + 'static> Input<R> {
    fn read(mut self, size: Size, rule: Rule) -> Result<(u64, Torus), InputError> {
        let boards = self.read_count()?;
        let mut torus = Torus::new(size, rule);
        for y in 0..size.height() {
            let row = self.ask(|line| {
                torus.cells.row_mut(y).fill(0);
                board::read_row(line, |x| {
                    if x >= size.width() {
                        return Err(outside(size));
                    }
                    torus.cells.set(x, y, true);
                    Ok(())
                })
            })?;
            if row.is_none() {
                torus.cells.row_mut(y).fill(0);
                let rows = size.height();
                tell(&format!(
                    "warning: the input has {y} of {rows} rows; the rest are empty"
                ));
                return Ok((boards, torus));
            }
        }
        if !self.is_typed {
            check_the_rest(self.lines, size)?;
        }
        Ok((boards, torus))
    }

    fn read_count(&mut self) -> Result<u64, InputError> {
        loop {
            match self.ask(count)? {
                Some(Some(count)) => return Ok(count),
                Some(None) => {}
                None => {
                    let cause = "the input ended; expected the number of boards";
                    let error = InputError::new(cause).with_kind(InputErrorKind::UnexpectedEnd);
                    return Err(error.at_line(self.lines.count() + 1));
                }
            }
        }
    }

    /// What the next line says, or `None` at the end.
    fn ask<T>(
        &mut self,
        mut understand: impl FnMut(&InputLine) -> Result<T, InputError>,
    ) -> Result<Option<T>, InputError> {
        console::ask(&mut self.lines, self.is_typed, |line| {
            check_line_number(line.number)?;
            understand(line).map(Some)
        })
    }
}

/// The number of boards, or `None` for an empty line.
fn count(line: &InputLine) -> Result<Option<u64>, InputError> {
    let written = line.text.trim_start();
    if written.is_empty() {
        return Ok(None);
    }
    if board::is_count(line) {
        // Nobody reads 2^64 boards, so a larger count can saturate.
        return Ok(Some(written.parse().unwrap_or(u64::MAX)));
    }
    let found = quote(written);
    Err(line.error(format!(
        "found {found}, expected the number of boards, a whole number; {USE_RUN}"
    )))
}

fn outside(size: Size) -> InputError {
    InputError::new(format!(
        "found a live cell outside the {size} board; `--size` makes a larger one"
    ))
}

/// Refuses cells below the last row. A program that keeps our input open while it waits for the
/// boards must still get them, so the reading is left to a thread that we can stop waiting for.
fn check_the_rest(
    mut lines: Lines<impl BufRead + Send + 'static>,
    size: Size,
) -> Result<(), InputError> {
    let (verdicts, received) = mpsc::sync_channel::<Result<(), InputError>>(4096);
    let reader = thread::Builder::new().spawn(move || {
        while let Some(line) = lines.read().transpose() {
            let verdict = line.and_then(|line| {
                check_line_number(line.number)?;
                board::read_row(&line, |_| Err(outside(size)))
            });
            if verdicts.send(verdict).is_err() {
                break;
            }
        }
    });
    reader.map_err(|error| InputError::io(&error))?;
    std::iter::from_fn(|| received.recv_timeout(PIPE_TIMEOUT).ok()).collect()
}

/// Batch alone reads and prints literal states under B0.
pub(super) fn write_boards(
    mut torus: Torus,
    boards: u64,
    mut output: impl Write,
) -> io::Result<()> {
    let width = torus.size().width();
    let divider = "-".repeat(width) + "\n";
    torus.exchange_background();
    let mut stepper = TorusStepper::new(torus);
    let mut text: Vec<u8> = Vec::new();
    for board in 0..boards {
        if board > 0 {
            text.extend_from_slice(divider.as_bytes());
            stepper.advance(1);
        }
        let torus = stepper.torus();
        let is_background_alive = torus.rule.background(torus.generation) == 1;
        let marks = if is_background_alive { *b"* " } else { *b" *" };
        for row in torus.cells.rows() {
            push_row(&mut text, row, width, marks);
            if text.len() >= CHUNK_BYTES {
                output.write_all(&text)?;
                text.clear();
            }
        }
    }
    output.write_all(&text)?;
    output.flush()
}
