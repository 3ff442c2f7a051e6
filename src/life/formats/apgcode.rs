//! Apgcodes, Catagolue's names for objects: `xs4_33` is the block.
//!
//! The prefix is `xs` and a still life's population, or `xp` or `xq` and an oscillator's or a
//! spaceship's period. The cells follow in extended Wechsler format: strips of five rows with `z`
//! between them, a base-32 digit for each column, and `w`, `x` and `y` for runs of empty columns.

use std::fmt;
use std::io::BufRead;

use super::Pattern;
use crate::life::rules::grid::Grid;
use crate::life::rules::{Behaviour, Object};
use crate::text::{InputError, Lines, describe};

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
        match (self.period, self.displacement) {
            (1, (0, 0)) => "still life".to_owned(),
            (period, displacement) => motion(period, displacement),
        }
    }
}

/// `gun, period 30`, or `puffer, period 288, speed c/12 diagonal`.
impl fmt::Display for Behaviour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (period, displacement) = self.motion();
        write!(f, "{}, {}", self.kind(), motion(period, displacement))
    }
}

fn motion(period: u64, (far, near): (u64, u64)) -> String {
    let divides_both =
        |divisor: &u64| far.is_multiple_of(*divisor) && period.is_multiple_of(*divisor);
    let divisor = (1..=far).rev().find(divides_both).unwrap_or(1);
    let speed = match (far / divisor, period / divisor) {
        (0, _) => return format!("period {period}"),
        _ if near != 0 && near != far => format!("({far},{near})c/{period}"),
        (1, 1) => "c".to_owned(),
        (1, steps) => format!("c/{steps}"),
        (cells, steps) => format!("{cells}c/{steps}"),
    };
    let direction = if near == far { " diagonal" } else { "" };
    format!("period {period}, speed {speed}{direction}")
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

/// What the prefix of a code says of its cells.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Claim {
    pub(crate) period: u64,
    pub(crate) is_moving: bool,
}

/// A code in some text.
pub(crate) struct Mention<'a> {
    /// The bytes of the text before it.
    start: usize,
    prefix: &'a str,
    cells: &'a str,
    /// The rule that follows it in a link to Catagolue.
    rule: Option<&'a str>,
}

/// The first word of `text` that begins as a code does.
pub(crate) fn find(text: &str) -> Option<Mention<'_>> {
    let is_end = |mark: char| mark.is_whitespace() || "/.,;:!#()[]<>\"'*`".contains(mark);
    let word = |text: &str| text.find(is_end).unwrap_or(text.len());
    text.match_indices(['x', 'X']).find_map(|(start, _)| {
        let (before, rest) = text.split_at(start);
        let is_word = !before.ends_with(|mark: char| mark.is_alphanumeric() || mark == '_');
        let number = rest
            .get(1..)?
            .strip_prefix(['s', 'p', 'q', 'S', 'P', 'Q'])?;
        let digits = number.find(|mark: char| !mark.is_ascii_digit())?;
        if !is_word || digits == 0 || !number[digits..].starts_with('_') {
            return None;
        }
        let (code, after) = rest.split_at(word(rest));
        let (prefix, cells) = code.trim_end_matches('?').split_once('_')?;
        let is_link = before.ends_with("object/");
        let rule = if is_link {
            after.strip_prefix('/')
        } else {
            None
        };
        let rule = rule.map(|rule| rule[..word(rule)].split('?').next().unwrap_or_default());
        Some(Mention {
            start,
            prefix,
            cells,
            rule: rule.filter(|rule| !rule.is_empty()),
        })
    })
}

/// Reads the first code in `lines`.
pub(super) fn read(
    mut lines: Lines<impl BufRead>,
    mut pattern: Pattern,
) -> Result<Pattern, InputError> {
    while let Some(line) = lines.read()? {
        let Some(mention) = find(&line.text) else {
            continue;
        };
        let columns = line.text[..mention.start].chars().count();
        mention
            .read(columns, &mut pattern)
            .map_err(|error| error.at_line(line.number))?;
        if let Some(rule) = mention.rule {
            pattern.set_rule(rule, line.number);
        }
        let code = mention.code();
        let rest = &line.text[mention.start + code.len()..];
        if find(rest).is_some_and(|other| other.cells != mention.cells) {
            pattern.pass_over_pattern(line.number);
        }
        if line.text.trim() != code {
            pattern.comments.add(&line.text);
        }
        break;
    }
    Ok(pattern)
}

impl Mention<'_> {
    pub(crate) fn code(&self) -> String {
        format!("{}_{}", self.prefix, self.cells)
    }

    /// Fills `pattern`. The code begins after so many `columns`.
    fn read(&self, columns: usize, pattern: &mut Pattern) -> Result<(), InputError> {
        let prefix = self.prefix.to_ascii_lowercase();
        let cells = read_cells(&self.cells.to_ascii_lowercase(), columns + prefix.len() + 1)?;
        let (kind, number) = prefix.split_at(2);
        let number: u64 = number.parse().unwrap_or(u64::MAX);
        let population = cells.len() as u64;
        let flaw = match kind {
            "xs" if population != number => format!("has {population} cells"),
            "xp" | "xq" if population == 0 => "has 0 cells".to_owned(),
            "xp" if number < 2 => "is of an oscillator, whose period is at least 2".to_owned(),
            "xq" if number == 0 => "is of a spaceship, whose period is at least 1".to_owned(),
            _ => {
                pattern.claim = Some(Claim {
                    period: if kind == "xs" { 1 } else { number },
                    is_moving: kind == "xq",
                });
                return cells
                    .into_iter()
                    .try_for_each(|(y, x)| pattern.fill(0, y, x..x + 1));
            }
        };
        Err(InputError::new(format!(
            "the apgcode {flaw}, which does not suit `{prefix}`"
        )))
    }
}

/// The rows and columns of the cells, in order. `code` begins after so many `columns`.
fn read_cells(code: &str, columns: usize) -> Result<Vec<(usize, usize)>, InputError> {
    let mut cells = Vec::new();
    let mut x = 0;
    let mut top = 0;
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
            'z' => {
                x = 0;
                top += STRIP_ROWS;
            }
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
    Ok(cells)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rng::seeded;

    fn cells(code: &str) -> Grid {
        code.parse::<Pattern>().unwrap().to_patch().unwrap().cells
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
            ("xp0_7", "period is at least 2"),
        ] {
            let error = code.parse::<Pattern>().unwrap_err().to_string();
            assert!(error.contains(words), "{code}: {error}");
        }
        assert!(
            ["glider", "xs_33", "my_gun"]
                .iter()
                .all(|word| find(word).is_none())
        );
    }
}
