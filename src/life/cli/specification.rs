//! Batch Life as `check` sees it: its output, how a board shrinks, and the usual mistakes.

use super::simulation::{DIVIDER, SIDE, Simulation, all_cells, neighbours, rows};
use super::{batch, cases, strict};
use crate::check::{Mistake, Specification, Weight, without_chunks};
use crate::life::Torus;
use crate::rng::Rng;
use crate::text::{InputError, InputErrorKind};

const UNREAD_LINE_END: &str =
    "the line end after k is left unread, and taken for a part of the board";

/// A case's whole output is held in memory.
const MAX_BOARDS: u64 = 10_000;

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

/// Whether the first board that is printed has the cells of the input where `moved` puts them.
fn shows_moved(input: &Simulation, got: &str, moved: fn(i64, i64) -> (i64, i64)) -> Weight {
    let cells = input.cells();
    let mut foretold: Vec<(i64, i64)> = cells.iter().map(|&(x, y)| moved(x, y)).collect();
    foretold.retain(|&(x, y)| is_inside(x) && is_inside(y));
    if foretold == cells || foretold.is_empty() {
        return Weight::Neutral;
    }
    let stars = |rows: Vec<Vec<char>>| -> Vec<(i64, i64)> {
        let is_star = |&(x, y): &(i64, i64)| {
            let row = rows.get(y as usize);
            row.and_then(|row| row.get(x as usize)) == Some(&'*')
        };
        all_cells().filter(is_star).collect()
    };
    // A line end that was read as a cell may be printed as one, so rows are also cut by length.
    let side = SIDE as usize;
    let characters: Vec<char> = got.chars().take(side * (side + 1)).collect();
    let by_length = characters.chunks(side + 1).map(<[char]>::to_vec);
    let by_line = got.lines().take(side).map(|line| line.chars().collect());
    Weight::of(stars(by_length.collect()) == foretold || stars(by_line.collect()) == foretold)
}

/// Whether the output begins with what `kept` leaves of the input's rows, up to a row's length.
fn begins_with(input: &Simulation, got: &str, kept: fn(&str) -> String) -> Weight {
    let board = rows(&input.start);
    let foretold: String = kept(&board).chars().take(SIDE as usize).collect();
    if board.starts_with(&foretold) {
        return Weight::Neutral;
    }
    Weight::of(got.starts_with(&foretold))
}

/// Whether the first wrong board is a later one, and wrong only in its top row and left column.
fn fails_at_top_and_left(input: &Simulation, got: &str) -> Weight {
    let expected = Batch::output(input);
    let lines_per_board = SIDE as usize + 1;
    let mut wrong_board: Option<usize> = None;
    for (index, (wanted, line)) in expected.lines().zip(got.lines()).enumerate() {
        let board = index / lines_per_board;
        if wrong_board.is_some_and(|wrong| wrong < board) {
            break;
        }
        if wanted.trim_end() != line.trim_end() {
            let rests = [wanted, line].map(|row| row.get(1..).unwrap_or_default().trim_end());
            if board == 0 || (index % lines_per_board != 0 && rests[0] != rests[1]) {
                return Weight::Against;
            }
            wrong_board = Some(board);
        }
    }
    wrong_board.map_or(Weight::Neutral, |_| Weight::For)
}

#[derive(Clone)]
pub(crate) struct Batch;

impl Specification for Batch {
    type Input = Simulation;

    const VERDICTS: &'static [&'static str] = &[];
    const MISTAKES: &'static [Mistake<Simulation>] = &[
        Mistake::printing("one board too many", |input| {
            Self::output(&input.later(0, input.boards + 1))
        }),
        Mistake::printing("one board too few", |input| {
            Self::output(&input.later(0, input.boards.saturating_sub(1)))
        }),
        Mistake::printing(
            "the first board is printed after a step, not before",
            |input| Self::output(&input.later(1, input.boards)),
        ),
        Mistake::printing("a row of `-` after the last board", |input| {
            Self::output(input) + DIVIDER
        }),
        Mistake::printing("no row of `-` between the boards", |input| {
            Self::output(input).replace(DIVIDER, "")
        }),
        Mistake::printing("the edges are not joined", |input| {
            input.output_by(|torus| step_seeing(torus, |x, y| is_inside(x) && is_inside(y)))
        }),
        Mistake::printing("the left and right edges are not joined", |input| {
            input.output_by(|torus| step_seeing(torus, |x, _| is_inside(x)))
        }),
        Mistake::printing("the top and bottom edges are not joined", |input| {
            input.output_by(|torus| step_seeing(torus, |_, y| is_inside(y)))
        }),
        Mistake::printing(
            "cells are changed in place, before their neighbours have counted them",
            |input| input.output_by(step_in_place),
        ),
        Mistake::showing(
            "the board's first spaces are skipped, as by `scanf(\"%d\\n\")`",
            |input, got| {
                let first_row = |board: &str| {
                    board
                        .trim_start()
                        .lines()
                        .take(1)
                        .map(str::trim_end)
                        .collect()
                };
                begins_with(input, got, first_row)
            },
        ),
        Mistake::showing(
            "the board's spaces are skipped, as by `scanf(\" %c\")` or `cin >> c`",
            |input, got| begins_with(input, got, |board| board.split_whitespace().collect()),
        ),
        // Read by characters, by lines, and by characters up to each line's end.
        Mistake::showing(UNREAD_LINE_END, |input, got| {
            shows_moved(input, got, |x, y| (x + 1, y))
        }),
        Mistake::showing(UNREAD_LINE_END, |input, got| {
            shows_moved(input, got, |x, y| (x, y + 1))
        }),
        Mistake::showing(UNREAD_LINE_END, |input, got| {
            shows_moved(input, got, |x, y| (x + i64::from(y == 0), y))
        }),
        Mistake::showing(
            "the top row or the left column has wrong neighbours, as when C's `%` makes -1 of (0 - 1) % 23",
            fails_at_top_and_left,
        ),
    ];

    fn is_drawn(text: &str) -> bool {
        text.chars().all(|character| " *-".contains(character))
    }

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
        input.output()
    }

    fn lines_per_board(_: &Simulation) -> usize {
        SIDE as usize + 1
    }

    /// Fewer boards, taken off either end by halves, and then fewer cells. One cell always stays,
    /// since an empty board does not show where a program puts things.
    fn shrink(input: &Simulation) -> Vec<Simulation> {
        let boards = input.boards;
        let cuts = std::iter::successors(boards.checked_sub(1), |cut| Some(cut / 2));
        let shorter = (cuts.take_while(|&cut| cut > 0))
            .flat_map(|cut| [input.later(0, boards - cut), input.later(cut, boards - cut)]);
        let cells = input.cells();
        let sparser = without_chunks(&cells).map(|cells| Simulation::new(boards, cells));
        let smaller = shorter.chain(sparser);
        smaller.filter(|input| !input.cells().is_empty()).collect()
    }
}
