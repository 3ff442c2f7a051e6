//! Plaintext (`.cells`): a picture in `.` and `O`, after comments that begin with `!`.

use std::io::BufRead;

use super::{Pattern, check_line_number, check_sides};
use crate::text::{InputError, InputLine, Lines, describe};

pub(super) fn read(
    mut lines: Lines<impl BufRead>,
    mut pattern: Pattern,
) -> Result<Pattern, InputError> {
    let mut y = 0;
    while let Some(line) = lines.read()? {
        check_line_number(line.number)?;
        // Empty lines are rows only between other rows.
        if line.text.trim_start().starts_with(['!', '#']) || line.text.is_empty() && y == 0 {
            if !line.text.is_empty() {
                pattern.comments.add(&line.text);
            }
            continue;
        }
        if !line.text.is_empty() {
            let width = read_row(&line, |x| pattern.fill(0, y, x..x + 1))?;
            pattern.stated = (pattern.stated.0.max(width), y + 1);
            check_sides(pattern.stated).map_err(|error| error.at_line(line.number))?;
        }
        y += 1;
    }
    if y == 0 {
        return Err(super::cut_short("it ends before any cells").at_line(lines.count()));
    }
    Ok(pattern)
}

/// Hands the columns of a drawn row's live cells to `found`, and gives the row's width.
pub(super) fn read_row(
    line: &InputLine,
    mut found: impl FnMut(usize) -> Result<(), InputError>,
) -> Result<usize, InputError> {
    for (x, cell) in line.text.chars().enumerate() {
        let understood = match cell {
            '.' | ' ' => Ok(()),
            'O' | 'o' | 'X' | 'x' | '*' => found(x),
            _ => Err(InputError::new(format!(
                "found {}, expected `.`, `O`, `X` or `*`",
                describe(cell)
            ))),
        };
        understood.map_err(|error| error.at_line(line.number).at_column(x + 1))?;
    }
    Ok(line.text.len())
}
