//! Batch Life as `check` sees it: its output, how a board shrinks, and the usual mistakes.

use std::fmt::{self, Display, Write};

use super::{batch, cases, strict};
use crate::check::{Mistake, Specification, without_chunks};
use crate::life::{Rule, Size, Torus};
use crate::rng::Rng;
use crate::text::{InputError, InputErrorKind};

pub(super) const SIDE: i64 = 23;
const DIVIDER: &str = "-----------------------\n";

/// Every case's output is held in memory.
const MAX_BOARDS: u64 = 10_000;

/// The first board, and how many boards to print.
#[derive(Clone)]
pub(crate) struct Simulation {
    boards: u64,
    start: Torus,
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

    /// Goes on from a later generation.
    fn later(&self, steps: u64, boards: u64) -> Self {
        let mut start = self.start.clone();
        start.advance(steps);
        Self { boards, start }
    }

    /// The output if each board is made of the last by `step`.
    fn output_by(&self, step: fn(&Torus) -> Torus) -> String {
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

fn rows(torus: &Torus) -> String {
    Batch::output(&Simulation {
        boards: 1,
        start: torus.clone(),
    })
}

/// Whether a cell lives on, if it sees only the neighbours that `is_seen`.
fn lives(torus: &Torus, (x, y): (i64, i64), is_seen: fn(i64, i64) -> bool) -> bool {
    let is_counted = |&(x, y): &(i64, i64)| is_seen(x, y) && torus.is_alive(x, y);
    let count = neighbours((x, y)).into_iter().filter(is_counted).count();
    count == 3 || (count == 2 && torus.is_alive(x, y))
}

fn step_seeing(torus: &Torus, is_seen: fn(i64, i64) -> bool) -> Torus {
    Simulation::new(1, all_cells().filter(|&cell| lives(torus, cell, is_seen))).start
}

fn step_in_place(torus: &Torus) -> Torus {
    let mut torus = torus.clone();
    for (x, y) in all_cells() {
        torus.set(x, y, lives(&torus, (x, y), |_, _| true));
    }
    torus
}

fn is_inside(coordinate: i64) -> bool {
    (0..SIDE).contains(&coordinate)
}

#[derive(Clone)]
pub(crate) struct Batch;

impl Specification for Batch {
    type Input = Simulation;

    const SYMBOLS: &'static str = " *-";
    const VERDICTS: &'static [&'static str] = &[];
    const MISTAKES: &'static [Mistake<Simulation>] = &[
        Mistake {
            cause: "one board too many",
            output: |input| Self::output(&input.later(0, input.boards + 1)),
        },
        Mistake {
            cause: "one board too few",
            output: |input| Self::output(&input.later(0, input.boards.saturating_sub(1))),
        },
        Mistake {
            cause: "the first board is printed after a step, not before",
            output: |input| Self::output(&input.later(1, input.boards)),
        },
        Mistake {
            cause: "a row of `-` after the last board",
            output: |input| Self::output(input) + DIVIDER,
        },
        Mistake {
            cause: "no row of `-` between the boards",
            output: |input| Self::output(input).replace(DIVIDER, ""),
        },
        Mistake {
            cause: "the edges are not joined",
            output: |input| {
                input.output_by(|torus| step_seeing(torus, |x, y| is_inside(x) && is_inside(y)))
            },
        },
        Mistake {
            cause: "the left and right edges are not joined",
            output: |input| input.output_by(|torus| step_seeing(torus, |x, _| is_inside(x))),
        },
        Mistake {
            cause: "the top and bottom edges are not joined",
            output: |input| input.output_by(|torus| step_seeing(torus, |_, y| is_inside(y))),
        },
        Mistake {
            cause: "cells are changed in place, before their neighbours have counted them",
            output: |input| input.output_by(step_in_place),
        },
    ];

    fn named_cases() -> Vec<(String, Simulation)> {
        cases::named()
    }

    fn random_case(rng: &mut Rng) -> Simulation {
        cases::random(rng)
    }

    fn read(text: &[u8]) -> Result<Simulation, InputError> {
        let (boards, start) = batch::read_classic(text)?;
        if boards > MAX_BOARDS {
            let error = InputError::new("a case may ask for up to 10,000 boards");
            return Err(error.with_kind(InputErrorKind::Limit));
        }
        Ok(Simulation { boards, start })
    }

    fn validate(text: &[u8]) -> Result<(), InputError> {
        strict::read(text).map(drop)
    }

    fn output(input: &Simulation) -> String {
        let mut text: Vec<u8> = Vec::new();
        // Writing to memory cannot fail.
        let _ = batch::write_boards(input.start.clone(), input.boards, &mut text);
        String::from_utf8_lossy(&text).into_owned()
    }

    fn lines_per_board(_: &Simulation) -> usize {
        SIDE as usize + 1
    }

    /// Fewer boards, taken off either end by halves, and then fewer cells.
    fn shrink(input: &Simulation) -> Vec<Simulation> {
        let Simulation { boards, ref start } = *input;
        let cuts = std::iter::successors(boards.checked_sub(1), |cut| Some(cut / 2));
        let shorter = (cuts.take_while(|&cut| cut > 0))
            .flat_map(|cut| [input.later(0, boards - cut), input.later(cut, boards - cut)]);
        let cells: Vec<(i64, i64)> = all_cells().filter(|&(x, y)| start.is_alive(x, y)).collect();
        let sparser = without_chunks(&cells).map(|cells| Simulation::new(boards, cells));
        shorter.chain(sparser).collect()
    }
}
