//! One input of batch Life: a board of 23×23, and how many boards to print.

use std::fmt::{self, Display, Write};

use super::batch;
use crate::life::{Rule, Size, Torus};

pub(super) const SIDE: i64 = 23;
pub(super) const DIVIDER: &str = "-----------------------\n";

/// The first board, and how many boards to print.
#[derive(Clone)]
pub(crate) struct Simulation {
    pub(super) boards: u64,
    pub(super) start: Torus,
}

impl Simulation {
    /// The live `cells` are given as column and row, and go on round the edges.
    pub(super) fn new(boards: u64, cells: impl IntoIterator<Item = (i64, i64)>) -> Self {
        let mut start = Torus::new(Size::CLASSIC, Rule::LIFE);
        for (x, y) in cells {
            start.set(x, y, true);
        }
        Self { boards, start }
    }

    /// The live cells of the first board, in reading order.
    pub(super) fn cells(&self) -> Vec<(i64, i64)> {
        all_cells()
            .filter(|&(x, y)| self.start.is_alive(x, y))
            .collect()
    }

    /// Goes on from a later generation.
    pub(super) fn later(&self, steps: u64, boards: u64) -> Self {
        let mut start = self.start.clone();
        start.advance(steps);
        Self { boards, start }
    }

    /// What `--batch` prints.
    pub(super) fn output(&self) -> String {
        let mut text: Vec<u8> = Vec::new();
        // Writing to memory cannot fail.
        let _ = batch::write_boards(self.start.clone(), self.boards, &mut text);
        String::from_utf8_lossy(&text).into_owned()
    }

    /// The output if each board is made of the last by `step`.
    pub(super) fn output_by(&self, step: fn(&Torus) -> Torus) -> String {
        let tori = std::iter::successors(Some(self.start.clone()), |torus| Some(step(torus)));
        let boards: Vec<String> = tori
            .take(self.boards as usize)
            .map(|torus| rows(&torus))
            .collect();
        boards.join(DIVIDER)
    }
}

impl Display for Simulation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.boards.fmt(f)?;
        f.write_char('\n')?;
        f.write_str(&rows(&self.start))
    }
}

/// Every cell, in reading order.
pub(super) fn all_cells() -> impl Iterator<Item = (i64, i64)> {
    (0..SIDE).flat_map(|y| (0..SIDE).map(move |x| (x, y)))
}

/// The eight neighbours of a cell, which may lie past an edge.
pub(super) fn neighbours((x, y): (i64, i64)) -> [(i64, i64); 8] {
    [
        (-1, -1),
        (1, 0),
        (-1, 1),
        (0, -1),
        (1, 1),
        (-1, 0),
        (1, -1),
        (0, 1),
    ]
    .map(|(dx, dy)| (x + dx, y + dy))
}

pub(super) fn rows(torus: &Torus) -> String {
    let one_board = Simulation {
        boards: 1,
        start: torus.clone(),
    };
    one_board.output()
}
