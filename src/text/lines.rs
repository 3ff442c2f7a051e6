//! Numbered lines of bounded length.

use std::fmt::Display;
use std::io::{BufRead, Read};

use super::{Decoder, InputError, InputErrorKind};

const MAX_LINE_BYTES: usize = 64 * 1024;

/// A line without its end or its trailing blanks.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct InputLine {
    /// Counted from 1.
    pub(crate) number: usize,
    /// Bytes that are not UTF-8 stand here as U+FFFD.
    pub(crate) text: String,
}

impl InputLine {
    /// An error on this line.
    pub(crate) fn error(&self, cause: impl Display) -> InputError {
        InputError::new(cause).at_line(self.number)
    }
}

/// Reads text a line at a time.
pub(crate) struct Lines<R> {
    text: R,
    count: usize,
    put_back: Option<InputLine>,
}

impl<R: BufRead> Lines<Decoder<R>> {
    /// Lines of bytes in any encoding that [`Decoder`] knows.
    pub(crate) fn new(source: R) -> Self {
        Self::decoded(Decoder::new(source))
    }
}

impl<R: BufRead> Lines<R> {
    /// Lines of text that has been through a [`Decoder`] already.
    pub(crate) fn decoded(text: R) -> Self {
        Self {
            text,
            count: 0,
            put_back: None,
        }
    }

    /// The next line, or `None` at the end of the input.
    pub(crate) fn read(&mut self) -> Result<Option<InputLine>, InputError> {
        if let Some(line) = self.put_back.take() {
            return Ok(Some(line));
        }
        let number = self.count + 1;
        let mut bytes: Vec<u8> = Vec::new();
        let mut bounded = (&mut self.text).take(MAX_LINE_BYTES as u64 + 1);
        let length = bounded
            .read_until(b'\n', &mut bytes)
            .map_err(|error| InputError::io(&error).at_line(number))?;
        if length == 0 {
            return Ok(None);
        }
        if length > MAX_LINE_BYTES && !bytes.ends_with(b"\n") {
            let cause = "the line is longer than the limit of 64 KiB";
            return Err(InputError::new(cause)
                .with_kind(InputErrorKind::Limit)
                .at_line(number));
        }
        self.count = number;
        // Files joined with `cat` keep their byte order marks.
        let text = String::from_utf8_lossy(&bytes)
            .trim_start_matches('\u{feff}')
            .trim_end()
            .to_owned();
        Ok(Some(InputLine { number, text }))
    }

    /// Makes `line` the next one to be read.
    pub(crate) fn put_back(&mut self, line: InputLine) {
        self.put_back = Some(line);
    }

    /// The line that was put back, which can be read without waiting.
    pub(crate) fn peeked(&self) -> Option<&InputLine> {
        self.put_back.as_ref()
    }

    /// How many lines the input has given so far.
    pub(crate) fn count(&self) -> usize {
        self.count
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_are_numbered_and_lose_their_trailing_blanks() {
        let mut lines = Lines::new(&b" a \t\r\n\n\xEF\xBB\xBFb\xFF"[..]);
        let all: Vec<_> = std::iter::from_fn(|| lines.read().unwrap())
            .map(|line| format!("{}:{}", line.number, line.text))
            .collect();
        assert_eq!(all, ["1: a", "2:", "3:b\u{fffd}"]);
    }

    #[test]
    fn the_limit_is_exact() {
        let text = format!("{0}\r\n{0}x\n", "x".repeat(MAX_LINE_BYTES));
        let mut lines = Lines::new(text.as_bytes());
        assert_eq!(lines.read().unwrap().unwrap().text.len(), MAX_LINE_BYTES);
        assert_eq!(lines.read().unwrap_err().line(), Some(2));
    }

    #[test]
    fn an_endless_line_is_refused() {
        let mut lines = Lines::new(std::io::BufReader::new(std::io::repeat(b'x')));
        assert!(lines.read().unwrap_err().to_string().contains("64 KiB"));
    }
}
