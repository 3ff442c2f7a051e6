//! The specification's board: rows of `*` and spaces, perhaps after a count of boards.

use std::io::BufRead;

use super::{Extra, Pattern, Placement, check_line_number};
use crate::life::rules::{Size, Topology};
use crate::text::{InputError, InputLine, Lines, describe};

/// Reads a board as a pattern. A count before it is passed over. `head` is the start of the text.
pub(super) fn read(
    mut lines: Lines<impl BufRead>,
    head: &[u8],
    mut pattern: Pattern,
) -> Result<Pattern, InputError> {
    let mut y = 0;
    let mut is_before_anything = true;
    let mut has_count = false;
    // The first row and the first column that have a live cell.
    let mut first = (usize::MAX, usize::MAX);
    while let Some(line) = lines.read()? {
        check_line_number(line.number)?;
        if is_before_anything && is_count(&line) {
            has_count = true;
            pattern.note_extra(Extra::BoardCount);
            y = 0;
        } else {
            read_row(&line, |x| {
                first = (first.0.min(x), first.1.min(y));
                pattern.fill(0, y, x..x + 1)
            })?;
            y += 1;
        }
        is_before_anything &= line.text.is_empty();
    }
    let written = width_in_full(head, has_count).and_then(|width| Size::new(width, y).ok());
    let (width, height) = pattern.needed;
    // A bare pattern has no empty row or column round it.
    let has_margin =
        |size: Size| first != (0, 0) || (width, height) != (size.width(), size.height());
    let size = match written {
        Some(size) if !has_count && (size == Size::CLASSIC || has_margin(size)) => Some(size),
        Some(size) if has_count && Size::CLASSIC.check_room(width, height).is_err() => Some(size),
        _ => has_count.then_some(Size::CLASSIC),
    };
    pattern.topology = size.map(|size| Ok(Topology::Torus(size)));
    pattern.placement = Placement::TopLeft;
    Ok(pattern)
}

/// The width of the rows, if they are all padded to one as batch writes them.
fn width_in_full(head: &[u8], has_count: bool) -> Option<usize> {
    let lines = head.split_inclusive(|&byte| byte == b'\n');
    let is_cut = head.len() == super::detect::HEAD_BYTES;
    let rows = lines.filter_map(|line| line.strip_suffix(b"\n").or((!is_cut).then_some(line)));
    let mut widths = rows.skip(has_count.into()).map(<[u8]>::len);
    let first = widths.next()?;
    widths.all(|width| width == first).then_some(first)
}

pub(crate) fn is_count(line: &InputLine) -> bool {
    let written = line.text.trim_start();
    let digits = written.strip_prefix('+').unwrap_or(written);
    !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
}

/// Hands the columns of a row's live cells to `found`.
pub(crate) fn read_row(
    line: &InputLine,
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
