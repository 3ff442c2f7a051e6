//! `life --batch --strict`: the validator of the specification's input.

use std::io::BufRead;

use color_eyre::Result;

use super::batch;
use crate::check::StrictLines;
use crate::console::{self, Output, Source};
use crate::life::{Rule, Size, Torus};
use crate::text::{InputError, quote};

const COUNT: &str = "the number of boards: 1 or more, in digits, without a leading 0";
const ROW: &str = "a row of 23 characters, each a space or `*`";

/// Reads the input to its end before it prints anything.
pub(super) fn play(source: &Source) -> Result<()> {
    if source.is_terminal() {
        console::tell(&format!(
            "type the number of boards and 23 rows, then {}",
            console::END_OF_INPUT
        ));
    }
    let (boards, torus) = source.read(read)?;
    Ok(batch::write_boards(torus, boards, Output::stdout()?)?)
}

pub(super) fn read(input: impl BufRead) -> Result<(u64, Torus), InputError> {
    let mut lines = StrictLines::new(input);
    let count = lines.read("0123456789", COUNT)?;
    if count.text.is_empty() {
        return Err(count.error(format!("found an empty line; expected {COUNT}")));
    } else if count.text.starts_with('0') {
        return Err(count.error(format!("found {}; expected {COUNT}", quote(&count.text))));
    }
    let size = Size::CLASSIC;
    let mut torus = Torus::new(size, Rule::LIFE);
    for y in 0..size.height() {
        let row = lines.read(" *", ROW)?;
        let length = row.text.len();
        if length != size.width() {
            let error = row.error(format!("the row's length is {length}; expected {ROW}"));
            return Err(error.at_column(length.min(size.width()) + 1));
        }
        for (x, _) in row.text.match_indices('*') {
            torus.set(x as i64, y as i64, true);
        }
    }
    lines.finish("the 23rd row")?;
    // As in batch, a count that nobody could read to its end saturates.
    Ok((count.text.parse().unwrap_or(u64::MAX), torus))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_count_and_23_full_rows_pass() {
        let row = format!("*{}\n", " ".repeat(22));
        let rows = row.repeat(23);
        let (boards, torus) = read(format!("12\n{rows}").as_bytes()).unwrap();
        assert_eq!((boards, torus.population()), (12, 23));
        for (text, start) in [
            (String::new(), "line 1: the input ended"),
            (format!("0\n{rows}"), "line 1: found `0`"),
            (format!("\n1\n{rows}"), "line 1: found an empty line"),
            (format!("+1\n{rows}"), "line 1, column 1: found `+`"),
            (format!("1 \n{rows}"), "line 1, column 2: found a space"),
            (
                format!("1\r\n{rows}"),
                "line 1, column 2: found a carriage return",
            ),
            (
                format!("1\n*\n{rows}"),
                "line 2, column 2: the row's length is 1",
            ),
            (
                format!("1\n {rows}"),
                "line 2, column 24: the row's length is 24",
            ),
            (
                format!("1\n{}", rows.replace(' ', ".")),
                "line 2, column 2: found `.`",
            ),
            (format!("1\n{}", row.repeat(22)), "line 24: the input ended"),
            (
                format!("1\n{}", rows.trim_end_matches('\n')),
                "line 24, column 24: the last line has no",
            ),
            (format!("1\n{rows}\n"), "line 25: the input goes on"),
        ] {
            let error = read(text.as_bytes()).unwrap_err().to_string();
            assert!(error.starts_with(start), "{text:?}: {error}");
        }
    }
}
