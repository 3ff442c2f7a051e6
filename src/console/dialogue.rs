//! The conversation of a batch game: a board out, a line in.

use std::fmt::Display;
use std::fs::File;
use std::io::{BufRead, BufReader};

use color_eyre::Result;

use super::{Output, Source, tell};
use crate::text::{Decoder, InputError, InputErrorKind, InputLine, Lines};

/// Both ends of a batch game. It reads no further than the line that it is asked for.
pub(crate) struct Dialogue {
    source: Source,
    lines: Lines<Decoder<BufReader<File>>>,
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
        reader: impl FnOnce(&mut Lines<Decoder<BufReader<File>>>) -> Result<T, InputError>,
    ) -> Result<T> {
        reader(&mut self.lines).map_err(|error| self.source.blame(error))
    }

    /// As [`ask`], in a game that the input must see to its end.
    pub(crate) fn ask<T>(
        &mut self,
        understand: impl FnMut(&InputLine) -> Result<Option<T>, InputError>,
    ) -> Result<T> {
        let is_typed = self.is_typed();
        self.read(|lines| {
            let cause = "the input ended before the game did; a line with only `.` agrees a draw";
            let ended = InputError::new(cause).with_kind(InputErrorKind::UnexpectedEnd);
            ask(lines, is_typed, understand)?.ok_or_else(|| ended.at_line(lines.count() + 1))
        })
    }
}

/// Reads lines until `understand` gives an answer, or the input ends. It skips a line by giving
/// `None`. A person who types is asked again after a bad line.
pub(crate) fn ask<T>(
    lines: &mut Lines<impl BufRead>,
    is_typed: bool,
    mut understand: impl FnMut(&InputLine) -> Result<Option<T>, InputError>,
) -> Result<Option<T>, InputError> {
    while let Some(line) = lines.read()? {
        match understand(&line) {
            Ok(None) => {}
            Err(error) if is_typed => tell(&format!("{error}; try again")),
            answer => return answer,
        }
    }
    Ok(None)
}
