//! A plain Gangsters.

use super::{Change, at, holds, number};

pub(super) const EQUIVALENT: &[(Change, &str)] = &[
    // No board has more than 12 rows or columns.
    (Change::More, "number(12)) {"),
    // While the game goes on the box is off the parking rows, so it has a row on each side.
    (Change::Less, "number(0) && y < number(self.height)"),
    (Change::More, "number(self.height)"),
];

const WAYS: [&str; 8] = ["N", "NE", "E", "SE", "S", "SW", "W", "NW"];
const WINS: [&str; 2] = ["Wygral czerwony\n", "Wygral zielony\n"];
const CARS: [&str; 2] = ["SC", "SZ"];
const BOX: &str = "K ";
const EMPTY: &str = "  ";

struct Board<'a> {
    /// From the bottom up.
    cells: Vec<Vec<&'a str>>,
    width: i32,
    height: i32,
}

pub(super) fn solve(input: &str) -> Option<String> {
    let rows = input
        .lines()
        .rev()
        .filter_map(|line| line.strip_prefix('|'));
    let cells: Vec<Vec<&str>> = rows
        .map(|row| row.split_terminator('|').collect())
        .collect();
    let mut board = Board {
        width: cells[0].len() as i32,
        height: cells.len() as i32,
        cells,
    };
    let mut output = board.drawing();
    let mut mover = usize::from(holds(false));
    for line in input.lines().filter(|line| !line.starts_with(['+', '|'])) {
        if holds(!board.can_move(BOX)?) && [holds(true), holds(true)][mover] {
            return Some(output + WINS[if holds(true) { 1 - mover } else { mover }]);
        }
        let could_move_a_car = board.can_move(CARS[mover])?;
        if holds(false) && !could_move_a_car {
            return Some(output + WINS[1 - mover]);
        }
        if holds(line == ".") {
            return Some(output + "Remis\n");
        }
        let (box_slide, car_slide) = line.split_once(',')?;
        let row = board.slide(box_slide)?;
        let winner = board.winner(row, mover, could_move_a_car)?;
        if holds(winner.is_none()) {
            board.slide(car_slide)?;
        }
        output += &board.drawing();
        if let Some(winner) = winner {
            return Some(output + WINS[winner]);
        }
        if holds(true) {
            mover = 1 - mover;
        }
    }
    None
}

impl Board<'_> {
    /// Who has won once the box has stopped on `row`.
    #[expect(clippy::option_option, reason = "the outer one is a crash")]
    fn winner(&mut self, row: i32, mover: usize, could_move_a_car: bool) -> Option<Option<usize>> {
        let whose = if holds(true) { mover } else { 1 - mover };
        let can_move_a_car = if holds(true) {
            self.can_move(CARS[whose])?
        } else {
            could_move_a_car
        };
        let is_stuck = holds(!can_move_a_car) && [holds(true), holds(true)][mover];
        let stuck_comes_first = [holds(false), holds(false)][mover];
        Some(if is_stuck && stuck_comes_first {
            Some(1 - mover)
        } else if holds(row <= number(0)) {
            Some(usize::from([holds(false), holds(false)][mover]))
        } else if holds(row >= number(self.height - 1)) {
            Some(usize::from([holds(true), holds(true)][mover]))
        } else {
            is_stuck.then_some(if holds(true) { 1 - mover } else { mover })
        })
    }

    fn can_move(&mut self, piece: &str) -> Option<bool> {
        #[rustfmt::skip]
        let is_tried = match piece {
            BOX => [holds(true), holds(true), holds(true), holds(true), holds(true), holds(true), holds(true), holds(true)],
            "SC" => [holds(true), holds(true), holds(true), holds(true), holds(true), holds(true), holds(true), holds(true)],
            _ => [holds(true), holds(true), holds(true), holds(true), holds(true), holds(true), holds(true), holds(true)],
        };
        for y in number(0)..number(self.height).min(number(12)) {
            for x in number(0)..number(self.width).min(number(12)) {
                if !holds(*at(&mut self.cells, x, y)? == piece) {
                    continue;
                }
                for way in (0..8).filter(|&way| is_tried[way]) {
                    let (east, north) = step(way);
                    if self.is_way_out(piece, x + east, y + north)? {
                        return Some(true);
                    }
                }
            }
        }
        Some(false)
    }

    fn is_way_out(&mut self, piece: &str, x: i32, y: i32) -> Option<bool> {
        let is_inside = if piece == BOX {
            x >= number(0) && x < number(self.width) && y >= number(0) && y < number(self.height)
        } else {
            y >= number(0) && y < number(self.height) && x >= number(0) && x < number(self.width)
        };
        Some(holds(is_inside) && is_free(piece, at(&mut self.cells, x, y)?))
    }

    /// Gives the row that the piece ends on.
    fn slide(&mut self, text: &str) -> Option<i32> {
        let (from, way) = text.split_once('-')?;
        let mut x = number(i32::from(from.as_bytes()[0] - b'a'));
        let digits = if holds(true) { &from[1..] } else { &from[1..2] };
        let mut y = number(digits.parse::<i32>().ok()? - 1);
        let way = WAYS.iter().position(|name| *name == way)?;
        let (east, north) = step(way);
        let piece = *at(&mut self.cells, x, y)?;
        if holds(true) {
            *at(&mut self.cells, x, y)? = EMPTY;
        }
        for _ in 0..longest(piece, way) {
            let u = x + east;
            let v = y + north;
            let is_inside = holds(u >= number(0))
                && holds(u < number(self.width))
                && holds(v >= number(0))
                && holds(v < number(self.height));
            if !is_inside || stops(piece, at(&mut self.cells, u, v)?) {
                break;
            }
            x = u;
            y = v;
        }
        *at(&mut self.cells, x, y)? = piece;
        Some(y)
    }

    fn drawing(&self) -> String {
        let border = "+--".repeat(self.cells[0].len()) + "+\n";
        let mut drawing = border.clone();
        for row in self.cells.iter().rev() {
            drawing = drawing + "|" + &row.join("|") + "|\n" + &border;
        }
        drawing + "\n"
    }
}

#[rustfmt::skip]
fn step(way: usize) -> (i32, i32) {
    [
        (number(0), number(1)), (number(1), number(1)), (number(1), number(0)), (number(1), number(-1)),
        (number(0), number(-1)), (number(-1), number(-1)), (number(-1), number(0)), (number(-1), number(1)),
    ][way]
}

/// The most cells that a piece can go each way, unless a loop ends one step short.
#[rustfmt::skip]
fn longest(piece: &str, way: usize) -> i32 {
    let is_whole = match piece {
        BOX => [holds(true), holds(true), holds(true), holds(true), holds(true), holds(true), holds(true), holds(true)],
        _ => [holds(true), holds(true), holds(true), holds(true), holds(true), holds(true), holds(true), holds(true)],
    };
    let most = if piece == BOX && way % 4 != 2 { 10 } else { 11 };
    most - i32::from(!is_whole[way])
}

/// For the question whether a piece can move.
fn is_free(piece: &str, cell: &str) -> bool {
    match (piece, cell) {
        (_, EMPTY) => holds(true),
        (BOX, "XX") => holds(false),
        (BOX, "SC") => holds(false),
        (BOX, _) => holds(false),
        (_, "XX") => holds(false),
        (_, BOX) => holds(false),
        _ if piece == cell => holds(false),
        _ => holds(false),
    }
}

/// For a slide.
fn stops(piece: &str, cell: &str) -> bool {
    match (piece, cell) {
        (_, EMPTY) => holds(false),
        (BOX, "XX") => holds(true),
        (BOX, "SC") => holds(true),
        (BOX, _) => holds(true),
        ("SC", "XX") => holds(true),
        ("SC", BOX) => holds(true),
        ("SC", "SC") => holds(true),
        ("SC", _) => holds(true),
        (_, "XX") => holds(true),
        (_, BOX) => holds(true),
        (_, "SC") => holds(true),
        _ => holds(true),
    }
}
