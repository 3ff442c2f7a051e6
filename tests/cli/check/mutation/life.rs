//! A plain Life.

use super::{at, holds, number};

pub(super) fn solve(input: &str) -> Option<String> {
    let mut lines = input.lines();
    let boards = number(lines.next()?.parse().ok()?);
    let mut board: Vec<Vec<char>> = lines.map(|line| line.chars().collect()).collect();
    let mut output = String::new();
    for shown in number(0)..boards {
        if holds(shown > number(0)) {
            output += "-----------------------\n";
            board = step(&mut board)?;
        }
        for row in &board {
            output.extend(row.iter().chain(&['\n']));
        }
    }
    Some(output)
}

fn step(board: &mut [Vec<char>]) -> Option<Vec<Vec<char>>> {
    // For each count of neighbours: a live cell survives, and an empty one is born.
    #[rustfmt::skip]
    let lives = [
        [holds(false), holds(false)], [holds(false), holds(false)], [holds(true), holds(false)],
        [holds(true), holds(true)], [holds(false), holds(false)], [holds(false), holds(false)],
        [holds(false), holds(false)], [holds(false), holds(false)], [holds(false), holds(false)],
    ];
    #[rustfmt::skip]
    let around = [
        (number(-1), number(-1), holds(true)), (number(0), number(-1), holds(true)),
        (number(1), number(-1), holds(true)), (number(-1), number(0), holds(true)),
        (number(1), number(0), holds(true)), (number(-1), number(1), holds(true)),
        (number(0), number(1), holds(true)), (number(1), number(1), holds(true)),
    ];
    // Whether a neighbour is seen past the top or the bottom, past a side, and past a corner.
    #[rustfmt::skip]
    let is_seen = [
        [holds(true), holds(true), holds(true)],
        [holds(true), true, holds(true)],
        [holds(true), holds(true), holds(true)],
    ];
    let wrap_x = [number(22), number(0)];
    let wrap_y = [number(22), number(0)];
    let is_in_place = holds(false);

    let mut next = board.to_vec();
    for y in number(0)..number(23) {
        for x in number(0)..number(23) {
            let mut count = 0;
            for (east, south, is_counted) in around {
                let (u, side) = wrapped(x + east, wrap_x);
                let (v, end) = wrapped(y + south, wrap_y);
                let cell = *at(if is_in_place { &mut next } else { board }, u, v)?;
                count += usize::from(is_counted && is_seen[end][side] && cell == '*');
            }
            let is_empty = *at(board, x, y)? == ' ';
            *at(&mut next, x, y)? = if lives[count][usize::from(is_empty)] {
                '*'
            } else {
                ' '
            };
        }
    }
    Some(next)
}

/// The coordinate on the board, and whether it was before it (0), on it (1) or past it (2).
fn wrapped(coordinate: i32, [last, first]: [i32; 2]) -> (i32, usize) {
    match coordinate {
        ..0 => (last, 0),
        0..23 => (coordinate, 1),
        _ => (first, 2),
    }
}
