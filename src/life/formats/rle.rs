//! Run-length encoding, the usual format: `bo$2bo$3o!`.
//!
//! The cells are read as a stream of bytes, since a whole pattern may stand on one line.

use std::io::{BufRead, Read};

use super::unpack::read_error;
use super::{Pattern, Placement, check_line_number, cut_short, number, over_limit};
use crate::life::Size;
use crate::text::{InputError, describe, quote};

/// How much of a comment or a header is kept.
const KEPT_BYTES: u64 = 4096;

/// Whether a line in lower case, without its leading blanks, is the `x = …` line.
pub(super) fn is_header(line: &str) -> bool {
    let after_x = line.strip_prefix('x');
    after_x.is_some_and(|rest| rest.trim_start().starts_with('='))
}

pub(super) fn read(mut text: impl BufRead) -> Result<Pattern, InputError> {
    let mut reader = Reader {
        line: 1,
        ..Reader::default()
    };
    let first_cells = reader.read_preamble(&mut text)?;
    let mut text = first_cells.as_slice().chain(text);
    loop {
        let bytes = text
            .fill_buf()
            .map_err(|error| read_error(error).at_line(reader.line))?;
        if bytes.is_empty() {
            return reader.finish_without_end_mark();
        }
        let length = bytes.len();
        if reader.read_cells(bytes)? == Progress::Ended {
            return Ok(reader.pattern);
        }
        text.consume(length);
    }
}

#[derive(PartialEq, Eq)]
enum Progress {
    More,
    Ended,
}

#[derive(Default)]
struct Reader {
    pattern: Pattern,
    /// The rows that the header announces, if there is one.
    promised_rows: Option<usize>,
    line: usize,
    column: usize,
    x: usize,
    y: usize,
    count: Option<usize>,
    is_in_comment: bool,
}

impl Reader {
    /// Reads the comments and the header, and gives back what it took of the first line of cells.
    fn read_preamble(&mut self, text: &mut impl BufRead) -> Result<Vec<u8>, InputError> {
        let mut bytes: Vec<u8> = Vec::new();
        loop {
            check_line_number(self.line)?;
            bytes.clear();
            let read = text.by_ref().take(KEPT_BYTES).read_until(b'\n', &mut bytes);
            if read.map_err(|error| read_error(error).at_line(self.line))? == 0 {
                return Ok(bytes);
            }
            let written = String::from_utf8_lossy(&bytes);
            let line = written.trim();
            let understood = if is_header(&line.to_ascii_lowercase()) {
                self.read_header(line)
            } else if let Some(comment) = line.strip_prefix('#') {
                self.read_comment(comment)
            } else if line.is_empty() && bytes.ends_with(b"\n")
                || line.starts_with('!') && self.promised_rows.is_none()
            {
                Ok(())
            } else {
                return Ok(bytes);
            };
            understood.map_err(|error| error.at_line(self.line))?;
            if !bytes.ends_with(b"\n") {
                text.skip_until(b'\n')
                    .map_err(|error| read_error(error).at_line(self.line))?;
            }
            self.line += 1;
        }
    }

    /// Most comments are for people, but `#CXRLE Pos=3,4 Gen=5` and `#r 23/3` are for us.
    fn read_comment(&mut self, comment: &str) -> Result<(), InputError> {
        let (tag, rest) = comment.split_once([' ', '\t']).unwrap_or((comment, ""));
        if tag.eq_ignore_ascii_case("CXRLE") {
            let tight = rest
                .replace(" =", "=")
                .replace("= ", "=")
                .replace(", ", ",");
            let settings = tight.split_whitespace();
            for (key, value) in settings.filter_map(|setting| setting.split_once('=')) {
                if key.eq_ignore_ascii_case("Pos") {
                    let (x, y) = value.split_once(',').unwrap_or((value, ""));
                    let what = "a coordinate, as in `Pos=-6,-4`";
                    self.pattern.placement = Placement::At(number(x, what)?, number(y, what)?);
                } else if key.eq_ignore_ascii_case("Gen") {
                    self.pattern.generation = number(value, "a generation below 2^64")?;
                }
            }
        } else if tag == "r" || tag == "R" && rest.contains('/') {
            // A capital `#R` is usually followed by an offset, which Golly ignores too.
            self.pattern.spec = Some(rest.parse()?);
        }
        Ok(())
    }

    /// Reads `x = 3, y = 3, rule = B3/S23`. The rule comes last, and may hold commas itself.
    fn read_header(&mut self, line: &str) -> Result<(), InputError> {
        let lower_case = line.to_ascii_lowercase();
        let (sides, rule) = line.split_at(lower_case.find("rule").unwrap_or(line.len()));
        let words = sides
            .split([' ', '\t', ',', '='])
            .filter(|word| !word.is_empty());
        let ["x" | "X", width, "y" | "Y", height, ..] = words.collect::<Vec<&str>>()[..] else {
            let found = quote(line);
            let cause = format!("found {found}, expected a header such as `x = 3, y = 3`");
            return Err(InputError::new(cause));
        };
        if let Some(rule) = rule.get("rule".len()..) {
            let rule = rule.trim_matches([' ', '\t', '=', ',']);
            self.pattern.spec = Some(rule.parse()?);
        }
        let side = |digits: &str| {
            let is_number = digits.bytes().all(|byte| byte.is_ascii_digit());
            number(digits, "a number of cells")
                .or_else(|error| is_number.then_some(usize::MAX).ok_or(error))
        };
        let (width, height) = (side(width)?, side(height)?);
        self.promised_rows = Some(height);
        self.pattern.rows.span(width, height)
    }

    fn read_cells(&mut self, bytes: &[u8]) -> Result<Progress, InputError> {
        for (index, &byte) in bytes.iter().enumerate() {
            self.column += 1;
            let understood = match byte {
                b'\n' => {
                    (self.line, self.column, self.is_in_comment) = (self.line + 1, 0, false);
                    Ok(())
                }
                _ if self.is_in_comment => Ok(()),
                b'0'..=b'9' => self.read_digit(byte),
                b'b' | b'o' => self.read_run(byte == b'o'),
                b'!' if self.count.is_none() => return Ok(Progress::Ended),
                _ => self.read_rarer_mark(&bytes[index..]),
            };
            understood.map_err(|error| error.at_line(self.line).at_column(self.column))?;
        }
        Ok(Progress::More)
    }

    #[inline]
    fn read_digit(&mut self, digit: u8) -> Result<(), InputError> {
        let count = self.count.unwrap_or(0) * 10 + usize::from(digit - b'0');
        if count > Size::MAX_SIDE {
            let limit = Size::MAX_SIDE;
            return Err(over_limit(format!(
                "a count is over the limit of {limit} cells"
            )));
        }
        self.count = Some(count);
        Ok(())
    }

    #[inline]
    fn take_count(&mut self) -> Result<usize, InputError> {
        match self.count.take() {
            Some(0) => Err(InputError::new("found a count of 0, expected at least 1")),
            count => Ok(count.unwrap_or(1)),
        }
    }

    #[inline]
    fn read_run(&mut self, is_alive: bool) -> Result<(), InputError> {
        let start = self.x;
        self.x = start.saturating_add(self.take_count()?);
        if is_alive {
            self.pattern.rows.fill(self.y, start..self.x)?;
        }
        Ok(())
    }

    /// Reads the first byte of `rest`; the others only help to name it in an error.
    fn read_rarer_mark(&mut self, rest: &[u8]) -> Result<(), InputError> {
        let spec = self.pattern.spec;
        let has_history = spec.is_some_and(|spec| spec.has_history_states);
        match rest[0].to_ascii_lowercase() {
            b'$' => {
                let y = self.y.saturating_add(self.take_count()?);
                (self.x, self.y) = (0, y.min(Size::MAX_SIDE));
            }
            b'#' if self.count.is_none() => self.is_in_comment = true,
            b' ' | b'\t' => {}
            b'.' | b'b' => self.read_run(false)?,
            b'o' | b'a' => self.read_run(true)?,
            b'd' | b'f' if has_history => self.read_run(false)?,
            b'c' | b'e' if has_history => self.read_run(true)?,
            _ => {
                let text = String::from_utf8_lossy(&rest[..rest.len().min(4)]);
                let found = describe(text.chars().next().unwrap_or_default());
                let expected = match self.count {
                    Some(_) => "`b`, `o` or `$` after a count",
                    None => "a count, `b`, `o`, `$` or `!`",
                };
                return Err(InputError::new(format!(
                    "found {found}, expected {expected} (RLE)"
                )));
            }
        }
        Ok(())
    }

    /// The `!` may be missing, unless the file looks truncated.
    fn finish_without_end_mark(self) -> Result<Pattern, InputError> {
        let rows = self.y + usize::from(self.x > 0);
        let sign = match self.promised_rows {
            _ if self.count.is_some() => "it ends after a count".to_owned(),
            Some(promised) if rows < promised => {
                format!("it ends without `!` after {rows} of its {promised} rows")
            }
            None if rows == 0 => "it ends before any cells".to_owned(),
            _ => return Ok(self.pattern),
        };
        let last_line = (self.line - usize::from(self.column == 0)).max(1);
        Err(cut_short(&sign).at_line(last_line))
    }
}
