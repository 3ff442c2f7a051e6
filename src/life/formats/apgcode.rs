//! Apgcodes, Catagolue's names for objects: `xs4_33` is the block.
//!
//! The prefix is `xs` and a still life's population, or `xp` or `xq` and an oscillator's or a
//! spaceship's period. The cells follow in extended Wechsler format: strips of five rows with `z`
//! between them, a base-32 digit for each column, and `w`, `x` and `y` for runs of empty columns.

use super::Pattern;
use crate::life::rules::Object;
use crate::life::rules::grid::Grid;
use crate::text::{InputError, describe};

const STRIP_ROWS: usize = 5;
/// `y0` is four empty columns, and `yz` is 39.
const Y_RUN: std::ops::RangeInclusive<usize> = 4..=39;

/// Of all phases and orientations it takes the shortest code, and of those the first in order.
pub(crate) fn write(object: &Object) -> String {
    let codes = object
        .phases
        .iter()
        .flat_map(Grid::orientations)
        .map(|cells| wechsler(&cells));
    let code = codes.min_by(|one, other| (one.len(), one).cmp(&(other.len(), other)));
    let code = code.unwrap_or_default();
    match object.period {
        period if object.is_spaceship() => format!("xq{period}_{code}"),
        1 => format!("xs{}_{code}", object.cells.population()),
        period => format!("xp{period}_{code}"),
    }
}

impl Object {
    /// `still life`, `period 3`, or `period 4, speed c/4 diagonal`.
    pub(crate) fn behaviour(&self) -> String {
        let (period, (far, near)) = (self.period, self.displacement);
        let divides_both =
            |divisor: &u64| far.is_multiple_of(*divisor) && period.is_multiple_of(*divisor);
        let divisor = (1..=far).rev().find(divides_both).unwrap_or(1);
        let speed = match (far / divisor, period / divisor) {
            (0, 1) => return "still life".to_owned(),
            (0, _) => return format!("period {period}"),
            _ if near != 0 && near != far => format!("({far},{near})c/{period}"),
            (1, 1) => "c".to_owned(),
            (1, steps) => format!("c/{steps}"),
            (cells, steps) => format!("{cells}c/{steps}"),
        };
        let direction = if near == far { " diagonal" } else { "" };
        format!("period {period}, speed {speed}{direction}")
    }
}

fn wechsler(cells: &Grid) -> String {
    let digit = |value: usize| char::from_digit(value as u32, 36).unwrap_or_default();
    let mut code = String::new();
    for top in (0..cells.height()).step_by(STRIP_ROWS) {
        code.extend((top > 0).then_some('z'));
        let mut empty = 0;
        for x in 0..cells.width() {
            let rows = top..cells.height().min(top + STRIP_ROWS);
            let column: usize = rows
                .map(|y| usize::from(cells.get(x, y)) << (y - top))
                .sum();
            if column == 0 {
                empty += 1;
                continue;
            }
            while empty > 0 {
                let run = empty.min(*Y_RUN.end());
                match run {
                    1..=3 => code.push(['0', 'w', 'x'][run - 1]),
                    _ => code.extend(['y', digit(run - Y_RUN.start())]),
                }
                empty -= run;
            }
            code.push(digit(column));
        }
    }
    code
}

/// The pattern of `written`, or `None` if that does not begin as an apgcode does.
pub(crate) fn read(written: &str) -> Option<Result<Pattern, InputError>> {
    let lower_case = written.to_ascii_lowercase();
    let (prefix, code) = lower_case.split_once('_')?;
    let number = ["xs", "xp", "xq"]
        .iter()
        .find_map(|kind| prefix.strip_prefix(kind))?;
    let number: u64 = number.parse().ok()?;
    let read = read_cells(code, prefix.len() + 1).and_then(|(pattern, population)| {
        if prefix.starts_with("xs") && population != number || code.is_empty() {
            let cause =
                format!("the apgcode has {population} cells, which does not suit `{prefix}`");
            return Err(InputError::new(cause));
        }
        Ok(pattern)
    });
    Some(read)
}

/// The pattern and its population. `code` begins after so many `columns`.
fn read_cells(code: &str, columns: usize) -> Result<(Pattern, u64), InputError> {
    let (mut cells, mut x, mut top) = (Vec::new(), 0, 0);
    let mut marks = (columns + 1..).zip(code.chars());
    while let Some((column, mark)) = marks.next() {
        let refuse = |cause: String| InputError::new(cause).at_column(column);
        match mark {
            'w' => x += 2,
            'x' => x += 3,
            'y' => {
                let more = marks.next().and_then(|(_, digit)| digit.to_digit(36));
                let more = more.ok_or_else(|| {
                    refuse("found `y`, expected a digit or a letter after it".to_owned())
                })?;
                x += Y_RUN.start() + more as usize;
            }
            'z' => (x, top) = (0, top + STRIP_ROWS),
            _ => {
                let found = || {
                    refuse(format!(
                        "found {}, expected a digit or a letter (apgcode)",
                        describe(mark)
                    ))
                };
                let bits = mark.to_digit(32).ok_or_else(found)?;
                cells.extend(
                    (0..STRIP_ROWS)
                        .filter(|row| bits >> row & 1 == 1)
                        .map(|row| (top + row, x)),
                );
                x += 1;
            }
        }
    }
    cells.sort_unstable();
    let mut pattern = Pattern::default();
    for &(y, x) in &cells {
        pattern.fill(0, y, x..x + 1)?;
    }
    Ok((pattern, cells.len() as u64))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rng::seeded;

    fn cells(code: &str) -> Grid {
        read(code).unwrap().unwrap().to_patch().unwrap().cells
    }

    #[test]
    fn any_cells_read_back() {
        for (seed, density) in (0..).zip([0.5, 0.1, 0.01, 0.002]) {
            let mut grid = Grid::soup(200, 23, density, &mut seeded(seed));
            grid.set(199, 22, true);
            assert_eq!(cells(&format!("xp2_{}", wechsler(&grid))), grid);
        }
        assert_eq!(wechsler(&cells("XP2_1w1x1y01yz01zz1")), "1w1x1y01yz01zz1");
    }

    #[test]
    fn a_damaged_code_is_refused_and_another_word_is_no_code() {
        for (code, words) in [
            ("xq4_1?3", "column 6: found `?`"),
            ("xq4_15y", "column 7: found `y`"),
            ("xs4_3", "has 2 cells"),
            ("xp2_", "has 0 cells"),
        ] {
            let error = read(code).unwrap().unwrap_err().to_string();
            assert!(error.contains(words), "{code}: {error}");
        }
        assert!(
            ["glider", "xs_33", "my_gun"]
                .iter()
                .all(|word| read(word).is_none())
        );
    }
}
