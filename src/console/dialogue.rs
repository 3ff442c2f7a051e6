//! The conversation of a batch game: a board out, a line in.

use std::fmt::Display;
use std::fs::File;
use std::io::BufReader;

use color_eyre::Result;

use super::{Output, Source, tell};
use crate::text::{InputError, Line, Lines};

/// Both ends of a batch game. It reads no further than the line that it is asked for.
pub(crate) struct Dialogue {
    source: Source,
    lines: Lines<BufReader<File>>,
    output: Output,
}

impl Dialogue {
    pub(crate) fn open(source: Source) -> Result<Self> {
        Ok(Self {
            lines: Lines::new(source.open_sparingly()?),
            output: Output::stdout()?,
            source,
        })
    }

    /// Whether a person types the input.
    pub(crate) fn is_typed(&self) -> bool {
        self.source.is_terminal()
    }

    /// Tells a person what to type; a program is told nothing.
    pub(crate) fn hint(&self, hint: &str) {
        if self.is_typed() {
            tell(hint);
        }
    }

    /// Prints `text` as it is, and flushes.
    pub(crate) fn show(&mut self, text: impl Display) -> Result<()> {
        Ok(self.output.show(text)?)
    }

    /// Lends the input to a reader of several lines, such as a drawing's.
    pub(crate) fn read<T>(
        &mut self,
        reader: impl FnOnce(&mut Lines<BufReader<File>>) -> Result<T, InputError>,
    ) -> Result<T> {
        reader(&mut self.lines).map_err(|error| self.source.blame(error))
    }

    /// Reads lines until `understand` gives an answer; it skips a line by giving `None`.
    /// A person is asked again after a bad line.
    pub(crate) fn ask<T>(
        &mut self,
        mut understand: impl FnMut(&Line) -> Result<Option<T>, InputError>,
    ) -> Result<T> {
        while let Some(line) = self.read(Lines::read)? {
            match understand(&line) {
                Ok(Some(answer)) => return Ok(answer),
                Ok(None) => {}
                Err(error) if self.is_typed() => tell(&format!("{error}; try again")),
                Err(error) => return Err(self.source.blame(error)),
            }
        }
        let cause = "the input ended before the game did; a line with only `.` agrees a draw";
        let error = InputError::new(cause).at_line(self.lines.count() + 1);
        Err(self.source.blame(error))
    }
}
