//! Life 1.05, which places drawn blocks, and Life 1.06, which lists cells. Either may give them in
//! any order, and as far from the origin as it likes.

use std::collections::BTreeMap;
use std::io::BufRead;

use super::{Pattern, Placement, check_sides, detect, number, over_limit, plaintext};
use crate::life::rules::bits::{self, WORD_CELLS};
use crate::text::{InputError, InputLine, Lines, quote};

/// As many as the largest torus can need.
const MAX_WORDS: usize = (1 << 24) + (1 << 15);

/// Reads Life 1.05. As in Golly, an empty line is no row.
pub(super) fn read_blocks(
    mut lines: Lines<impl BufRead>,
    pattern: Pattern,
) -> Result<Pattern, InputError> {
    let mut cells = SparseCells {
        pattern,
        ..SparseCells::default()
    };
    let mut corner: (i64, i64) = (0, 0);
    while let Some(line) = lines.read()? {
        if let Some((tag, rest)) = directive(&line) {
            match tag {
                'P' if rest.is_empty() => corner = (0, 0),
                'P' => corner = read_point(&line, rest)?,
                _ => cells.read_comment(&line, tag, rest),
            }
        } else if !line.text.is_empty() {
            let (left, y) = corner;
            plaintext::read_row(&line, |x| cells.add(left.saturating_add(x as i64), y))?;
            corner = (left, y.saturating_add(1));
        }
    }
    cells.into_pattern()
}

/// Reads Life 1.06.
pub(super) fn read_cells(
    mut lines: Lines<impl BufRead>,
    pattern: Pattern,
) -> Result<Pattern, InputError> {
    let mut cells = SparseCells {
        pattern,
        ..SparseCells::default()
    };
    while let Some(line) = lines.read()? {
        if let Some((tag, rest)) = directive(&line) {
            cells.read_comment(&line, tag, rest);
        } else if !line.text.is_empty() {
            let (x, y) = read_point(&line, &line.text)?;
            cells
                .add(x, y)
                .map_err(|error| error.at_line(line.number))?;
        }
    }
    cells.into_pattern()
}

/// The letter after a `#`, as a capital, and the rest of the line. A longer word is a comment.
fn directive(line: &InputLine) -> Option<(char, &str)> {
    let mut characters = line.text.trim_start().strip_prefix('#')?.chars();
    let tag = characters.next();
    let rest = characters.as_str();
    let is_word = rest.starts_with(char::is_alphabetic);
    let tag = if is_word { None } else { tag };
    Some((tag.unwrap_or('C').to_ascii_uppercase(), rest.trim()))
}

fn read_point(line: &InputLine, written: &str) -> Result<(i64, i64), InputError> {
    let mut words = written
        .split([' ', '\t', ','])
        .filter(|word| !word.is_empty());
    let (Some(x), Some(y), None) = (words.next(), words.next(), words.next()) else {
        let found = quote(written);
        return Err(line.error(format!(
            "found {found}, expected two coordinates such as `-1 2`"
        )));
    };
    let coordinate =
        |written| number(written, "a coordinate").map_err(|error| error.at_line(line.number));
    Ok((coordinate(x)?, coordinate(y)?))
}

/// Live cells anywhere on the plane, as words of 64 keyed by their row and their place in it.
#[derive(Default)]
struct SparseCells {
    /// Rows and words count from `origin`, the first cell.
    words: BTreeMap<(i64, i64), u64>,
    origin: Option<(i64, i64)>,
    least: (i64, i64),
    most: (i64, i64),
    pattern: Pattern,
}

impl SparseCells {
    /// `#N` says that the rule is the normal one, and `#R 23/3` names another.
    fn read_comment(&mut self, line: &InputLine, tag: char, rest: &str) {
        match tag {
            'N' if rest.is_empty() => self.pattern.set_rule("Life", line.number),
            'R' => self.pattern.set_rule(rest, line.number),
            _ if detect::is_signature(line.text.trim_start()) => {}
            _ => self.pattern.comments.add(&line.text),
        }
    }

    fn add(&mut self, x: i64, y: i64) -> Result<(), InputError> {
        let origin = *self.origin.get_or_insert((x, y));
        let x = x.saturating_sub(origin.0);
        let y = y.saturating_sub(origin.1);
        self.least = (self.least.0.min(x), self.least.1.min(y));
        self.most = (self.most.0.max(x), self.most.1.max(y));
        let side = |least: i64, most: i64| {
            usize::try_from(most.abs_diff(least)).map_or(usize::MAX, |side| side.saturating_add(1))
        };
        let sides = (
            side(self.least.0, self.most.0),
            side(self.least.1, self.most.1),
        );
        check_sides(sides)?;
        if self.words.len() > MAX_WORDS {
            return Err(over_limit(
                "the file lists more than the limit of 16,000,000 scattered cells",
            ));
        }
        let word = x.div_euclid(WORD_CELLS as i64);
        let bit = x.rem_euclid(WORD_CELLS as i64);
        *self.words.entry((y, word)).or_default() |= 1 << bit;
        Ok(())
    }

    fn into_pattern(mut self) -> Result<Pattern, InputError> {
        let (left, top) = self.least;
        let (x, y) = self.origin.unwrap_or_default();
        self.pattern.placement = Placement::At(x + left, y + top);
        for ((y, index), word) in self.words {
            let column = |bit| (index * WORD_CELLS as i64 + bit as i64 - left) as usize;
            for run in bits::runs(&[word]) {
                let cells = column(run.start)..column(run.end);
                self.pattern.fill(0, (y - top) as usize, cells)?;
            }
        }
        Ok(self.pattern)
    }
}
