//! What the games' validators share: `--strict`, and lines read exactly as they are.

use std::io::{BufRead, Read};

use crate::console::UsageError;
use crate::text::{InputError, InputErrorKind, InputLine, describe};

/// No line that a specification allows is nearly this long.
const MAX_LINE_BYTES: u64 = 256;

#[derive(Debug, Clone, Copy, clap::Args)]
pub(crate) struct StrictFlag {
    /// With --batch, refuse any input that the specification does not allow
    #[arg(long)]
    strict: bool,
}

impl StrictFlag {
    /// Whether it is set. `others` are the flags that leave the specification, and whether each is given.
    pub(crate) fn is_set(
        self,
        is_batch: bool,
        others: &[(&str, bool)],
    ) -> Result<bool, UsageError> {
        match others.iter().find(|(_, is_given)| *is_given) {
            _ if !self.strict => Ok(false),
            _ if !is_batch => Err(UsageError("--strict goes with --batch".to_owned())),
            Some((flag, _)) => Err(UsageError(format!(
                "--strict keeps to the specification, which has no {flag}"
            ))),
            None => Ok(true),
        }
    }
}

/// Lines that end in LF, with nothing decoded or trimmed.
pub(crate) struct StrictLines<R> {
    source: R,
    count: usize,
}

impl<R: BufRead> StrictLines<R> {
    pub(crate) fn new(source: R) -> Self {
        Self { source, count: 0 }
    }

    /// The next line, which must be there and hold only `allowed` characters. Errors say that
    /// `expected` was expected.
    pub(crate) fn read(&mut self, allowed: &str, expected: &str) -> Result<InputLine, InputError> {
        self.count += 1;
        let number = self.count;
        let mut bytes: Vec<u8> = Vec::new();
        let mut bounded = (&mut self.source).take(MAX_LINE_BYTES);
        let length = bounded.read_until(b'\n', &mut bytes);
        let length = length.map_err(|error| InputError::io(&error).at_line(number))?;
        let has_end = bytes.pop_if(|byte| *byte == b'\n').is_some();
        let text = String::from_utf8_lossy(&bytes).into_owned();
        let line = InputLine { number, text };

        let stray = line
            .text
            .char_indices()
            .find(|(_, c)| !allowed.contains(*c));
        let ended = |cause: String| line.error(cause).with_kind(InputErrorKind::UnexpectedEnd);
        if let Some((at, character)) = stray {
            let cause = match character {
                '\r' => "found a carriage return; lines end in LF alone".to_owned(),
                '\u{feff}' => format!("found a byte order mark; expected {expected}"),
                _ => format!("found {}; expected {expected}", describe(character)),
            };
            Err(line.error(cause).at_column(at + 1))
        } else if has_end {
            Ok(line)
        } else if length == 0 {
            Err(ended(format!("the input ended; expected {expected}")))
        } else if length as u64 == MAX_LINE_BYTES {
            Err(line.error(format!("the line is too long; expected {expected}")))
        } else {
            Err(ended("the last line has no line end".to_owned()).at_column(length + 1))
        }
    }

    /// Refuses anything more. `last` names what the input should have ended with.
    pub(crate) fn finish(mut self, last: &str) -> Result<(), InputError> {
        let error = match self.source.fill_buf() {
            Ok([]) => return Ok(()),
            Ok(_) => InputError::new(format!("the input goes on after {last}")),
            Err(error) => InputError::io(&error),
        };
        Err(error.at_line(self.count + 1))
    }
}
