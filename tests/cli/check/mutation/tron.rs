//! A plain Tron.

use super::{Change, at, holds, number};

pub(super) const EQUIVALENT: &[(Change, &str)] = &[
    // The riders start an odd distance apart, so they never enter one cell together.
    (Change::False, "holds(x[0] == x[1] && y[0] == y[1]) {"),
    // The arena is full after 48 steps, so no game has more than 49.
    (Change::More, "number(49)).zip(input.lines()) {"),
];

pub(super) fn solve(input: &str) -> Option<String> {
    let mut board = vec![vec![' '; 14]; 7];
    let mut x = [number(3), number(10)];
    let mut y = [number(3), number(3)];
    let mut heading = [number(1), number(3)];
    let east = [number(0), number(1), number(0), number(-1)];
    let south = [number(-1), number(0), number(1), number(0)];
    let after_left = [number(3), number(0), number(1), number(2)];
    let after_right = [number(1), number(2), number(3), number(0)];
    let frame = "#".repeat(16) + "\n";
    let mut output = String::new();

    for (step, line) in (0..number(49)).zip(input.lines()) {
        if holds(true) || step > 0 {
            *at(&mut board, x[0], y[0])? = '1';
            *at(&mut board, x[1], y[1])? = '2';
        }
        output += &frame;
        for row in &board {
            output.extend(['#'].iter().chain(row).chain(&['#', '\n']));
        }
        output += &frame;
        if holds(line == ".") {
            return Some(output + "Remis\n");
        }

        let before = [x, y];
        let mut crashed = [false; 2];
        for (player, command) in line.chars().enumerate() {
            let old = usize::try_from(heading[player]).ok()?;
            if holds(command == 'l') {
                heading[player] = *after_left.get(old)?;
            } else if holds(command == 'p') {
                heading[player] = *after_right.get(old)?;
            }
            let new = usize::try_from(heading[player]).ok()?;
            x[player] += east.get(new)?;
            y[player] += south.get(new)?;
            crashed[player] = hits(&mut board, player, x[player], y[player], before)?;
        }
        if holds(x[0] == x[1] && y[0] == y[1]) {
            crashed = [true; 2];
        }
        if holds(crashed[0]) && holds(crashed[1]) {
            return Some(output + "Remis\n");
        } else if holds(crashed[0]) {
            return Some(output + "Wygral drugi\n");
        } else if holds(crashed[1]) {
            return Some(output + "Wygral pierwszy\n");
        }
    }
    None
}

/// `before` has the riders' columns and rows before the step.
fn hits(
    board: &mut [Vec<char>],
    player: usize,
    x: i32,
    y: i32,
    before: [[i32; 2]; 2],
) -> Option<bool> {
    let is_outside = if player == 0 {
        holds(x < number(0))
            || holds(x > number(13))
            || holds(y < number(0))
            || holds(y > number(6))
    } else {
        holds(x < number(0))
            || holds(x > number(13))
            || holds(y < number(0))
            || holds(y > number(6))
    };
    if is_outside {
        return Some(true);
    }
    let is_rival = x == before[0][1 - player] && y == before[1][1 - player];
    let is_start = y == 3 && (x == 3 || x == 10);
    Some(match (player, *at(board, x, y)?) {
        (_, ' ') => false,
        (0, _) if is_rival => holds(true),
        (_, _) if is_rival => holds(true),
        (0, '1') if is_start => holds(true),
        (0, _) if is_start => holds(true),
        (_, '1') if is_start => holds(true),
        (_, _) if is_start => holds(true),
        (0, '1') => holds(true),
        (0, _) => holds(true),
        (_, '1') => holds(true),
        (_, _) => holds(true),
    })
}
