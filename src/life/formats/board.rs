//! The specification's board: rows of `*` and spaces, perhaps after a count of boards.

use std::io::BufRead;

use super::{Pattern, Placement, check_line_number};
use crate::life::Size;
use crate::text::{InputError, Line, Lines, describe};

/// Reads a board as a pattern. A count before it is passed over. `head` is the start of the text.
pub(super) fn read(
    mut lines: Lines<impl BufRead>,
    head: &[u8],
    mut pattern: Pattern,
) -> Result<Pattern, InputError> {
    let (mut y, mut is_before_anything) = (0, true);
    while let Some(line) = lines.read()? {
        check_line_number(line.number)?;
        if is_before_anything && is_count(&line) {
            y = 0;
        } else {
            read_row(&line, |x| pattern.fill(0, y, x..x + 1))?;
            y += 1;
        }
        is_before_anything &= line.text.is_empty();
    }
    // A board too large for 23×23 gives its own size, if it is written in full as we write it.
    let rows = head.split_inclusive(|&byte| byte == b'\n');
    let mut widths = rows.filter_map(|row| Some(row.strip_suffix(b"\n")?.len()));
    let width = widths
        .next()
        .filter(|&first| widths.all(|width| width == first));
    let written = width.and_then(|width| Size::new(width, y).ok());
    let own = written.filter(|_| pattern.check_room(Size::CLASSIC).is_err());
    pattern.placement = Placement::TopLeft(own.unwrap_or(Size::CLASSIC));
    Ok(pattern)
}

pub(crate) fn is_count(line: &Line) -> bool {
    let written = line.text.trim_start();
    let digits = written.strip_prefix('+').unwrap_or(written);
    !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
}

/// Hands the columns of a row's live cells to `found`.
pub(crate) fn read_row(
    line: &Line,
    mut found: impl FnMut(usize) -> Result<(), InputError>,
) -> Result<(), InputError> {
    for (x, cell) in line.text.chars().enumerate() {
        let understood = match cell {
            ' ' | '.' => Ok(()),
            '*' => found(x),
            '-' if line.text.starts_with("---") => Err(InputError::new(
                "found a row of `-`, which stands between boards; expected one board only",
            )),
            _ => Err(InputError::new(format!(
                "found {}, expected `*`, a space or `.`",
                describe(cell)
            ))),
        };
        understood.map_err(|error| error.at_line(line.number).at_column(x + 1))?;
    }
    Ok(())
}
