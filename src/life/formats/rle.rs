//! Run-length encoding, the usual format: `bo$2bo$3o!`.
//!
//! The cells are read as a stream of bytes, since a whole pattern may stand on one line.

use std::hint::select_unpredictable;
use std::io::{BufRead, Read};

use super::unpack::read_error;
use super::{
    Extra, MAX_SIDE, Pattern, Placement, check_line_number, check_sides, cut_short, number,
    over_limit, unsupported,
};
use crate::life::rules::bits::WORD_CELLS;
use crate::life::{Rule, Size};
use crate::text::{InputError, describe, quote};

/// How much of a comment or a header is kept.
const KEPT_BYTES: u64 = 64 * 1024;
/// States 1 to 24 are `A` to `X`, 25 to 48 are `pA` to `pX`, and so on.
pub(super) const STATE_LETTERS: usize = 24;

/// Whether a line, without its leading blanks, is the `x = …` line.
pub(super) fn is_header(line: &str) -> bool {
    let after_x = line.strip_prefix(['x', 'X']);
    let value = after_x.and_then(|rest| rest.trim_start().strip_prefix('='));
    value.is_some()
}

/// Where the cells begin on a header's line, or else its length.
fn start_of_cells(line: &str) -> usize {
    let is_runs =
        |word: &str| word.contains('o') && word.chars().all(|mark| "0123456789bo".contains(mark));
    let is_cells = |word: &str| word.contains(['$', '!']) || is_runs(word.trim());
    let words = line.split_inclusive([' ', '\t', ',']);
    words.take_while(|word| !is_cells(word)).map(str::len).sum()
}

/// The keys and values of a header. A value ends at the next key, as it may hold commas and spaces.
fn fields(line: &str) -> Vec<(&str, &str)> {
    let mut fields = Vec::new();
    let mut rest = line;
    // The `=` after `rule` may be missing.
    let bare_rule = |text: &str| Some(text.to_ascii_lowercase().rfind("rule ")? + "rule".len());
    while let Some(end) = rest.rfind('=').max(bare_rule(rest)) {
        let before = rest[..end].trim_end();
        let earlier = before.trim_end_matches(char::is_alphabetic);
        fields.push((
            &before[earlier.len()..],
            rest[end + 1..].trim_matches([' ', '\t', ',', ';']),
        ));
        rest = earlier;
    }
    fields.reverse();
    fields
}

/// Whether what follows a capital `#R` is a rule. It is usually an offset or a remark.
fn is_rule(text: &str) -> bool {
    let is_remark = text.contains('.') || text.trim().contains(' ');
    text.contains('/') && (!is_remark || text.parse::<Rule>().is_ok())
}

pub(super) fn read(mut text: impl BufRead, pattern: Pattern) -> Result<Pattern, InputError> {
    let mut reader = Reader {
        pattern,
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
            reader.read_cells(b" ")?;
            reader.column -= 1;
            return reader.finish_without_end_mark();
        }
        let length = bytes.len();
        if let Progress::Ended { unread } = reader.read_cells(bytes)? {
            text.consume(length - unread);
            return reader.read_afterword(text);
        }
        text.consume(length);
    }
}

enum Progress {
    More,
    Ended { unread: usize },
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
    /// A small letter that makes a state above 24 of a capital after it. Alone, `x` and `y` live.
    prefix: Option<u8>,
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
            let understood = if is_header(line) {
                let (header, cells) = written.split_at(start_of_cells(&written));
                self.read_header(header.trim())
                    .map_err(|error| error.at_line(self.line))?;
                if !cells.is_empty() {
                    self.column = header.chars().count();
                    return Ok(cells.into());
                }
                Ok(())
            } else if let Some(comment) = line.strip_prefix('#') {
                self.read_comment(comment)
            } else if line.starts_with('!') && self.promised_rows.is_none() {
                self.pattern.comments.add(line);
                Ok(())
            } else if line.is_empty() && bytes.ends_with(b"\n") {
                Ok(())
            } else {
                return Ok(bytes);
            };
            understood.map_err(|error| error.at_line(self.line))?;
            self.end_line(&bytes, text)?;
        }
    }

    /// Passes over what is left of a line after its first `bytes`.
    fn end_line(&mut self, bytes: &[u8], text: &mut impl BufRead) -> Result<(), InputError> {
        if !bytes.ends_with(b"\n") {
            let skipped = text.skip_until(b'\n');
            if skipped.map_err(|error| read_error(error).at_line(self.line))? > 0 {
                self.pattern.comments.mark_cut();
            }
        }
        self.line += 1;
        Ok(())
    }

    /// What follows the `!` is comments, up to another pattern.
    fn read_afterword(mut self, mut text: impl BufRead) -> Result<Pattern, InputError> {
        let last_line = self.line;
        loop {
            check_line_number(self.line - last_line)?;
            let mut bytes: Vec<u8> = Vec::new();
            let read = text.by_ref().take(KEPT_BYTES).read_until(b'\n', &mut bytes);
            if read.map_err(|error| read_error(error).at_line(self.line))? == 0 {
                return Ok(self.pattern);
            }
            match String::from_utf8_lossy(&bytes).trim() {
                "" => {}
                line if is_header(line) => {
                    self.pattern.pass_over_pattern(self.line);
                    return Ok(self.pattern);
                }
                line => self.pattern.comments.add(line),
            }
            self.end_line(&bytes, &mut text)?;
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
                } else {
                    self.ignore(key);
                }
            }
        } else if tag == "r" || tag == "R" && is_rule(rest) {
            self.pattern.set_rule(rest, self.line);
        } else {
            self.pattern.comments.add(&format!("#{comment}"));
        }
        Ok(())
    }

    fn ignore(&mut self, key: &str) {
        self.pattern.note_extra(Extra::Settings);
        let cause = format!("the setting {} is not known, and is ignored", quote(key));
        self.pattern.warn(self.line, cause);
    }

    /// Reads `x = 3, y = 3, rule = B3/S23` and any further fields.
    fn read_header(&mut self, line: &str) -> Result<(), InputError> {
        let mut width = None;
        let mut height = None;
        let side = |digits: &str| {
            let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
            number(digits, "a number of cells")
                .or_else(|error| is_number.then_some(usize::MAX).ok_or(error))
        };
        for (key, value) in fields(line) {
            match key.to_ascii_lowercase().as_str() {
                "x" => width = Some(side(value)?),
                "y" => height = Some(side(value)?),
                "rule" | "rules" | "r" => self.pattern.set_rule(value, self.line),
                "gen" | "generation" => {
                    self.pattern.generation = number(value, "a generation below 2^64")?;
                }
                _ => self.ignore(key),
            }
        }
        let Some(stated) = width.zip(height) else {
            let found = quote(line);
            let cause = format!("found {found}, expected a header such as `x = 3, y = 3`");
            return Err(InputError::new(cause));
        };
        self.promised_rows = height;
        // With a torus named, only the cells have to fit.
        if self.pattern.size().is_none() {
            check_sides(stated)?;
        }
        self.pattern.stated = (stated.0.min(MAX_SIDE), stated.1.min(MAX_SIDE));
        Ok(())
    }

    fn read_cells(&mut self, mut bytes: &[u8]) -> Result<Progress, InputError> {
        loop {
            let taken = self.read_short_runs(bytes);
            let rest = &bytes[taken.map_err(|error| error.at_line(self.line))?..];
            let Some((&byte, after)) = rest.split_first() else {
                return Ok(Progress::More);
            };
            bytes = after;
            self.column += 1;
            if let Some(prefix) = self.prefix.take() {
                let ended = self.end_prefix(prefix, byte);
                if ended.map_err(|error| error.at_line(self.line).at_column(self.column - 1))? {
                    continue;
                }
            }
            let understood = match byte {
                b'\n' => {
                    self.line += 1;
                    self.column = 0;
                    self.is_in_comment = false;
                    Ok(())
                }
                _ if self.is_in_comment => Ok(()),
                b'0'..=b'9' => self.read_digit(byte),
                b'b' | b'o' => self.read_run(byte == b'o'),
                b'!' if self.count.is_none() => {
                    return Ok(Progress::Ended {
                        unread: after.len(),
                    });
                }
                _ => self.read_rarer_mark(rest),
            };
            understood.map_err(|error| error.at_line(self.line).at_column(self.column))?;
        }
    }

    /// The fast path: reads a word of cells from runs of under ten, and says how many bytes it took.
    /// It does not branch on the mark, which in a soup the processor cannot predict.
    #[inline]
    #[expect(clippy::needless_bitwise_bool, reason = "`||` and `&&` would branch")]
    fn read_short_runs(&mut self, bytes: &[u8]) -> Result<usize, InputError> {
        const LONGEST: usize = 9;
        let is_between_runs = self.count.is_none() && self.prefix.is_none() && !self.is_in_comment;
        if !is_between_runs || self.x > Size::MAX_SIDE - WORD_CELLS || self.y >= Size::MAX_SIDE {
            return Ok(0);
        }
        let mut cells = 0_u64;
        let mut width = 0_usize;
        let mut count = 0_usize;
        let mut taken = 0_usize;
        for &byte in bytes {
            let is_alive = byte == b'o';
            let digit = usize::from(byte.wrapping_sub(b'0'));
            let is_mark = is_alive | (byte == b'b');
            let is_count = (1..=LONGEST).contains(&digit) & (count == 0);
            if (is_mark == is_count) | (width + LONGEST > WORD_CELLS) {
                break;
            }
            let length = select_unpredictable(is_mark, count.max(1), 0);
            cells |= select_unpredictable(is_alive, (1 << length) - 1, 0) << width;
            width += length;
            count = select_unpredictable(is_mark, 0, digit);
            taken += 1;
        }
        self.pattern.fill_word(self.y, self.x, cells)?;
        self.count = (count > 0).then_some(count);
        self.x += width;
        self.column += taken;
        Ok(taken)
    }

    #[inline]
    fn read_digit(&mut self, digit: u8) -> Result<(), InputError> {
        let tens = self.count.unwrap_or(0).saturating_mul(10);
        let count = tens.saturating_add(usize::from(digit - b'0'));
        if count > MAX_SIDE {
            return Err(over_limit(format!(
                "a count is over the limit of {MAX_SIDE} cells"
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
            self.pattern.fill(0, self.y, start..self.x)?;
        }
        Ok(())
    }

    /// Reads a run of a rule that has more states than two.
    fn read_state(&mut self, state: usize) -> Result<(), InputError> {
        let locate = |error: InputError| error.at_line(self.line).at_column(self.column);
        let bits = self.pattern.encode(state, locate)?;
        let start = self.x;
        self.x = start.saturating_add(self.take_count()?);
        let mut layers = (0..u16::BITS as usize).filter(|layer| bits >> layer & 1 == 1);
        layers.try_for_each(|layer| self.pattern.fill(layer, self.y, start..self.x))
    }

    /// Reads the run that `prefix` began, and says whether `next` was part of it.
    fn end_prefix(&mut self, prefix: u8, next: u8) -> Result<bool, InputError> {
        let found = |marks: &[u8]| quote(&String::from_utf8_lossy(marks));
        match next {
            b'A'..=b'X' if self.pattern.is_multistate() => {
                let high = usize::from(prefix - b'p' + 1) * STATE_LETTERS;
                self.read_state(high + usize::from(next - b'A' + 1))
                    .map(|()| true)
            }
            b'A'..=b'Z' => Err(unsupported(format!(
                "found {}, a state that the rule does not have",
                found(&[prefix, next])
            ))),
            _ if self.pattern.is_multistate() => Err(InputError::new(format!(
                "found {} alone, expected a capital from `A` to `X` after it",
                found(&[prefix])
            ))),
            _ => self.read_run(true).map(|()| false),
        }
    }

    /// Reads the first byte of `rest`; the others only help to name it in an error.
    fn read_rarer_mark(&mut self, rest: &[u8]) -> Result<(), InputError> {
        let is_multistate = self.pattern.is_multistate();
        match rest[0].to_ascii_lowercase() {
            b'$' => {
                let y = self.y.saturating_add(self.take_count()?);
                self.x = 0;
                self.y = y.min(MAX_SIDE);
            }
            b'#' if self.count.is_none() => self.is_in_comment = true,
            b' ' | b'\t' => {}
            b'p'..=b'y' if is_multistate && rest[0].is_ascii_lowercase() => {
                self.prefix = Some(rest[0]);
            }
            letter @ b'a'..=b'x' if is_multistate => {
                self.read_state(usize::from(letter - b'a' + 1))?;
            }
            b'.' | b'b' => self.read_run(false)?,
            b'o' | b'a' => self.read_run(true)?,
            prefix @ (b'x' | b'y') if !is_multistate => self.prefix = Some(prefix),
            _ => {
                let text = String::from_utf8_lossy(&rest[..rest.len().min(4)]);
                let found = describe(text.chars().next().unwrap_or_default());
                let expected = match self.count {
                    _ if is_multistate => "a count, `.`, a state such as `A`, `$` or `!`",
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
    fn finish_without_end_mark(mut self) -> Result<Pattern, InputError> {
        let rows = self.y + usize::from(self.x > 0);
        let last_line = (self.line - usize::from(self.column == 0)).max(1);
        let sign = match self.promised_rows {
            _ if self.count.is_some() => "it ends after a count".to_owned(),
            Some(promised) if rows < promised => {
                format!("it ends without `!` after {rows} of its {promised} rows")
            }
            None if rows == 0 => "it ends before any cells".to_owned(),
            None => return Ok(self.pattern),
            Some(_) => {
                let cause = "the pattern ends without `!`, so its last row may be cut short";
                self.pattern.warn(last_line, cause);
                return Ok(self.pattern);
            }
        };
        Err(cut_short(&sign).at_line(last_line))
    }
}
