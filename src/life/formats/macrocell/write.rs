//! Writes macrocell, each distinct square once.

use std::io::{self, Write};

use rustc_hash::FxHashMap;

use super::{B0_SIGNATURE, DRAWN_LEVEL, DRAWN_SIDE, SIGNATURE, Square, offset};
use crate::life::formats::Comments;
use crate::life::formats::rule::RuleSpec;
use crate::life::rules::quadtree::{LEAF_LEVEL, Level, Node, Quadtree};
use crate::life::rules::{Board, States};

pub(in crate::life::formats) fn write(
    board: &Board,
    comments: &Comments,
    mut output: impl Write,
) -> io::Result<()> {
    let trees: Vec<Quadtree> = match board {
        Board::Plane(plane) => plane.layers().cloned().collect(),
        Board::Torus(torus) => {
            let corner = |side: usize| -(side as i64 / 2);
            let x = corner(torus.size().width());
            let y = corner(torus.size().height());
            let trees = torus
                .layers()
                .map(|layer| Quadtree::from_rows(x, y, layer.rows()));
            trees.collect::<Result<_, _>>().map_err(io::Error::other)?
        }
    };
    let rule = board.rule();
    writeln!(
        output,
        "{}",
        if rule.has_b0() {
            B0_SIGNATURE
        } else {
            SIGNATURE
        }
    )?;
    writeln!(output, "#R {}", RuleSpec::of(rule, board.topology()))?;
    if board.generation() > 0 {
        writeln!(output, "#G {}", board.generation())?;
    }
    comments.write(&mut output)?;
    let (roots, level) = Quadtree::common_roots(trees.iter());
    let mut writer = Writer {
        output,
        states: rule.states,
        numbers: FxHashMap::default(),
        visited: FxHashMap::default(),
    };
    writer
        .nodes(&roots.iter().collect::<Vec<_>>(), level)
        .map(drop)
}

struct Writer<W> {
    output: W,
    states: States,
    numbers: FxHashMap<Square, u32>,
    /// The numbers of the squares that have been written, by their addresses in each layer.
    visited: FxHashMap<Box<[usize]>, u32>,
}

impl<W: Write> Writer<W> {
    /// Writes the square that has a node in each of `layers`, and gives its number.
    fn nodes(&mut self, layers: &[&Node], level: Level) -> io::Result<u32> {
        if layers[0].is_empty() {
            return Ok(0);
        }
        let addresses: Box<[usize]> = layers.iter().map(|node| node.address()).collect();
        if let Some(&number) = self.visited.get(&addresses) {
            return Ok(number);
        }
        let number = if level == LEAF_LEVEL {
            self.part_of_leaf(layers, (0, 0), level)?
        } else {
            self.branch(level, |writer, index| {
                let quadrants: Vec<&Node> =
                    layers.iter().map(|node| &node.quadrants()[index]).collect();
                writer.nodes(&quadrants, level - 1)
            })?
        };
        self.visited.insert(addresses, number);
        Ok(number)
    }

    fn part_of_leaf(
        &mut self,
        layers: &[&Node],
        (x, y): (usize, usize),
        level: Level,
    ) -> io::Result<u32> {
        match (layers, level) {
            ([only], DRAWN_LEVEL) => {
                let rows = std::array::from_fn(|down| (only.rows()[y + down] >> x) as u8);
                self.square(Square::Drawn(u64::from_le_bytes(rows)))
            }
            (_, 1) => self.square(Square::Cells(std::array::from_fn(|index| {
                let bit = |node: &Node| (node.rows()[y + index / 2] >> (x + index % 2) & 1) as u16;
                (0..)
                    .zip(layers)
                    .map(|(layer, node)| bit(node) << layer)
                    .sum()
            }))),
            _ => self.branch(level, |writer, index| {
                let (across, down) = offset(index, level);
                writer.part_of_leaf(layers, (x + across, y + down), level - 1)
            }),
        }
    }

    fn branch(
        &mut self,
        level: Level,
        quadrant: impl Fn(&mut Self, usize) -> io::Result<u32>,
    ) -> io::Result<u32> {
        let mut numbers = [0; 4];
        for (index, number) in numbers.iter_mut().enumerate() {
            *number = quadrant(self, index)?;
        }
        self.square(Square::Quadrants(level, numbers))
    }

    /// The number of `square`, whose line is written if it is new.
    fn square(&mut self, square: Square) -> io::Result<u32> {
        if let Square::Drawn(0) | Square::Cells([0, 0, 0, 0]) | Square::Quadrants(_, [0, 0, 0, 0]) =
            square
        {
            return Ok(0);
        } else if let Some(&number) = self.numbers.get(&square) {
            return Ok(number);
        }
        match square {
            Square::Drawn(cells) => self.output.write_all(&drawn(cells))?,
            Square::Cells(cells) => {
                let [a, b, c, d] = cells.map(|bits| self.states.decode(bits));
                writeln!(self.output, "1 {a} {b} {c} {d}")?;
            }
            Square::Quadrants(level, [a, b, c, d]) => {
                writeln!(self.output, "{level} {a} {b} {c} {d}")?;
            }
        }
        let number = self.numbers.len() as u32 + 1;
        self.numbers.insert(square, number);
        Ok(number)
    }
}

/// The line of a square of 8×8. Empty cells at the end of a row, and rows at the end, are left out.
fn drawn(mut cells: u64) -> Vec<u8> {
    let mut line: Vec<u8> = Vec::new();
    while cells != 0 {
        let row = cells as u8;
        let length = u8::BITS - row.leading_zeros();
        line.extend((0..length).map(|x| if row >> x & 1 == 1 { b'*' } else { b'.' }));
        line.push(b'$');
        cells >>= DRAWN_SIDE;
    }
    line.push(b'\n');
    line
}
