//! Reads macrocell. Each line is checked as it comes, and none costs more than a leaf's memory.

use std::io::BufRead;

use super::{DRAWN_SIDE, SIGNATURE, Square, offset};
use crate::life::formats::{Extra, Pattern, check_line_number, cut_short, number, over_limit};
use crate::life::rules::quadtree::{Builder, LEAF_LEVEL, LEAF_SIDE, Level, Node, Quadtree};
use crate::text::{InputError, InputLine, Lines, describe, quote};

const MAX_SQUARES: usize = 10_000_000;

/// A root may be far larger than its cells need, but not without end.
const MAX_LEVEL: Level = 255;

pub(in crate::life::formats) fn read(
    mut lines: Lines<impl BufRead>,
    pattern: Pattern,
) -> Result<Pattern, InputError> {
    let mut reader = Reader {
        pattern,
        squares: Vec::new(),
        is_used: Vec::new(),
    };
    while let Some(line) = lines.read()? {
        let outcome = reader.read_line(&line);
        outcome.map_err(|error| error.at_line(line.number))?;
    }
    reader
        .finish()
        .map_err(|error| error.at_line(lines.count()))
}

struct Reader {
    pattern: Pattern,
    /// Number `n` of the file is at `n - 1`.
    squares: Vec<Square>,
    is_used: Vec<bool>,
}

impl Reader {
    fn read_line(&mut self, line: &InputLine) -> Result<(), InputError> {
        let text = line.text.trim_start();
        let square = match text.as_bytes().first() {
            Some(b'.' | b'*' | b'$') => read_drawn(&line.text)?,
            Some(b'0'..=b'9') => self.read_quadrants(text, line.number)?,
            Some(b'[') if self.squares.is_empty() => {
                self.pattern.is_literal = text == SIGNATURE;
                return check_line_number(line.number);
            }
            Some(b'#') | None => {
                check_line_number(line.number - self.squares.len())?;
                return self.read_comment(text, line.number);
            }
            Some(_) => return Err(not_a_square(text)),
        };
        if self.squares.len() == MAX_SQUARES {
            return Err(over_limit(
                "the file has more than the limit of 10,000,000 squares",
            ));
        }
        self.squares.push(square);
        self.is_used.push(false);
        Ok(())
    }

    /// `#R` names the rule, and `#G` the generation.
    fn read_comment(&mut self, comment: &str, line: usize) -> Result<(), InputError> {
        let (tag, rest) = comment.split_once([' ', '\t']).unwrap_or((comment, ""));
        match tag.to_ascii_uppercase().as_str() {
            "#R" if self
                .squares
                .iter()
                .any(|square| matches!(square, Square::Cells(_))) =>
            {
                return Err(InputError::new(
                    "found the rule after the cells, expected it before them",
                ));
            }
            "#R" => self.pattern.set_rule(rest, line),
            "#G" => self.pattern.generation = number(rest, "a generation below 2^64")?,
            "#FRAMES" => self.pattern.note_extra(Extra::Timeline),
            "" | "#FRAME" => {}
            _ => self.pattern.comments.add(comment),
        }
        Ok(())
    }

    fn read_quadrants(&mut self, text: &str, line: usize) -> Result<Square, InputError> {
        let numbers: Option<Vec<u32>> = text
            .split_whitespace()
            .map(|word| word.parse().ok())
            .collect();
        let Some(&[level, a, b, c, d]) = numbers.as_deref() else {
            return Err(not_a_square(text));
        };
        if !(1..=MAX_LEVEL).contains(&level) {
            let cause = format!("found the level {level}, expected one from 1 to {MAX_LEVEL}");
            return Err(InputError::new(cause));
        } else if level == 1 {
            let locate = |error: InputError| error.at_line(line);
            let [a, b, c, d] =
                [a, b, c, d].map(|state| self.pattern.encode(state as usize, locate));
            return Ok(Square::Cells([a?, b?, c?, d?]));
        }
        for number in [a, b, c, d].into_iter().filter(|&number| number != 0) {
            let index = number as usize - 1;
            let count = self.squares.len();
            let flaw = match self.squares.get(index).map(|square| square.level()) {
                Some(found) if found == level - 1 => {
                    self.is_used[index] = true;
                    continue;
                }
                Some(found) => format!("whose level is {found} and not {}", level - 1),
                None => format!("but only {count} have come before"),
            };
            return Err(InputError::new(format!(
                "found square {number} as a quadrant, {flaw}"
            )));
        }
        Ok(Square::Quadrants(level, [a, b, c, d]))
    }

    fn finish(mut self) -> Result<Pattern, InputError> {
        // A file that has lost its end would otherwise read as some corner of the pattern.
        // A timeline's earlier frames are squares that the root does not use.
        let has_frames = self.pattern.extras.contains(&Extra::Timeline);
        let unused = self.is_used.iter().position(|is_used| !is_used);
        if let Some(index) = unused.filter(|index| index + 1 < self.squares.len() && !has_frames) {
            return Err(cut_short(&format!(
                "square {} is no part of the last one",
                index + 1
            )));
        }
        let layers = 0..self.pattern.states().layers();
        let trees: Result<Vec<Quadtree>, InputError> =
            layers.map(|layer| self.tree(layer)).collect();
        self.pattern.set_trees(trees?)?;
        Ok(self.pattern)
    }

    /// The cells whose bit `layer` is set.
    fn tree(&self, layer: usize) -> Result<Quadtree, InputError> {
        let Some(&root) = self.squares.last() else {
            return Ok(Quadtree::default());
        };
        let leaf = |square: Square| {
            let mut rows = [0; LEAF_SIDE];
            self.paint(square, (0, 0), layer, &mut rows);
            rows
        };
        if root.level() <= LEAF_LEVEL {
            let half = 1 << (root.level() - 1);
            let mut builder = Builder::default();
            for (y, cells) in (1 - half..).zip(leaf(root)) {
                builder.add_word(-half, y, cells.into())?;
            }
            return Ok(builder.build()?);
        }
        // Line numbers index this, and 0 is the empty square.
        let mut nodes = vec![Node::Empty];
        for &square in &self.squares {
            nodes.push(match square {
                Square::Quadrants(LEAF_LEVEL, _) => Node::leaf(&leaf(square)),
                Square::Quadrants(level, numbers) if level > LEAF_LEVEL => {
                    Node::branch(numbers.map(|number| nodes[number as usize].clone()))
                }
                _ => Node::Empty,
            });
        }
        Ok(Quadtree::new(
            nodes.pop().unwrap_or_default(),
            root.level(),
        )?)
    }

    /// Draws a square that is no larger than a leaf.
    fn paint(&self, square: Square, (x, y): (usize, usize), layer: usize, rows: &mut [u32]) {
        match square {
            Square::Drawn(cells) if layer == 0 => {
                for (row, cells) in rows[y..].iter_mut().zip(cells.to_le_bytes()) {
                    *row |= u32::from(cells) << x;
                }
            }
            Square::Drawn(_) => {}
            Square::Cells(cells) => {
                for (index, bits) in cells.into_iter().enumerate() {
                    rows[y + index / 2] |= u32::from(bits >> layer & 1) << (x + index % 2);
                }
            }
            Square::Quadrants(level, numbers) => {
                for (index, number) in numbers
                    .into_iter()
                    .enumerate()
                    .filter(|&(_, number)| number != 0)
                {
                    let (across, down) = offset(index, level);
                    self.paint(
                        self.squares[number as usize - 1],
                        (x + across, y + down),
                        layer,
                        rows,
                    );
                }
            }
        }
    }
}

fn read_drawn(text: &str) -> Result<Square, InputError> {
    let mut cells = 0;
    let mut x = 0;
    let mut y = 0;
    for (column, mark) in (1..).zip(text.chars()) {
        let refuse = |cause: String| Err(InputError::new(cause).at_column(column));
        match mark {
            '*' if x >= DRAWN_SIDE || y >= DRAWN_SIDE => {
                return refuse("found a live cell outside its square of 8x8".to_owned());
            }
            '*' => {
                cells |= 1 << (DRAWN_SIDE * y + x);
                x += 1;
            }
            '.' => x += 1,
            '$' => {
                x = 0;
                y += 1;
            }
            ' ' | '\t' if (x, y) == (0, 0) => {}
            _ => {
                return refuse(format!(
                    "found {}, expected `.`, `*` or `$`",
                    describe(mark)
                ));
            }
        }
    }
    Ok(Square::Drawn(cells))
}

fn not_a_square(text: &str) -> InputError {
    InputError::new(format!(
        "found {}, expected a square such as `.*$*$` or `4 1 0 0 2` (macrocell)",
        quote(text)
    ))
}
