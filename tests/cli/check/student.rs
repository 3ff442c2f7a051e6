//! A student's answer to the three assignments, run as `student GAME [MISTAKE]...`.
//!
//! It is a program of its own, written from the specifications, and shares no code with the crate.

use std::io::{self, BufRead, Write};

fn has(mistake: &str) -> bool {
    static MISTAKES: std::sync::OnceLock<Vec<String>> = std::sync::OnceLock::new();
    let mistakes = MISTAKES.get_or_init(|| std::env::args().skip(2).collect());
    mistakes.iter().any(|given| given == mistake)
}

fn print(line: &str) {
    static IS_FIRST: std::sync::Once = std::sync::Once::new();
    let line = if has("strips") { line.trim_end() } else { line };
    let end = if has("crlf") { "\r\n" } else { "\n" };
    if has("no-last-end") {
        let mut before = end;
        IS_FIRST.call_once(|| before = "");
        print!("{before}{line}");
    } else {
        print!("{line}{end}");
    }
}

fn read() -> Option<String> {
    io::stdin().lock().lines().next().map(Result::unwrap)
}

fn main() {
    if has("segfault") {
        eprintln!("about to fall");
        // SAFETY: none. This is the mistake.
        unsafe { std::ptr::without_provenance_mut::<u8>(8).write_volatile(0) };
    }
    match std::env::args().nth(1).unwrap().as_str() {
        "tron" => tron(),
        "life" => life(),
        _ => gangsters(),
    }
    io::stdout().flush().unwrap();
    std::process::exit(if has("void-main") { 6 } else { 0 });
}

fn tron() {
    let mut board = [[b'#'; 16]; 9];
    for row in &mut board[1..8] {
        row[1..15].fill(b' ');
    }
    let (mut heads, mut headings) = ([(4, 4), (11, 4)], [(1, 0), (-1, 0)]);
    (board[4][4], board[4][11]) = (b'1', b'2');
    let show = |board: &[[u8; 16]; 9]| {
        board
            .iter()
            .for_each(|row| print(&String::from_utf8_lossy(row)))
    };
    if !has("no-first-board") {
        show(&board);
    }
    for step in 1.. {
        if has("prompt") {
            print!("Your moves: ");
        }
        let line = if has("never-reads") {
            ".".to_owned()
        } else {
            read().unwrap_or_default()
        };
        if line == "." {
            if has("board-after-any-end") {
                show(&board);
            }
            while has("floods-at-dot") {
                show(&board);
            }
            return print(if has("misspelt") { "remis" } else { "Remis" });
        }
        if has("short-history") {
            assert!(step <= 40, "the history is full");
        }
        let commands = format!(
            "{:2}",
            if has("skips-blanks") {
                line.trim()
            } else {
                &line
            }
        );
        let (old, mut crashed) = (heads, [false; 2]);
        for (player, mut command) in commands.bytes().enumerate() {
            if has("swapped") || (has("second-swapped") && player == 1) {
                command = [b' ', b'p', b'l'][b" lp".iter().position(|&c| c == command).unwrap()];
            }
            let (x, y): (i32, i32) = headings[player];
            headings[player] = match command {
                b'l' => (y, -x),
                b'p' if has("right-is-left") => (y, -x),
                b'p' => (-y, x),
                _ => (x, y),
            };
            heads[player] = (
                heads[player].0 + headings[player].0,
                heads[player].1 + headings[player].1,
            );
            let (x, y) = heads[player];
            let is_start = [(4, 4), (11, 4)].contains(&(x, y));
            crashed[player] = match board[y as usize][x as usize] {
                b'#' => true,
                b' ' => has("narrow") && x == 14,
                _ if has("start-is-free") && is_start => false,
                _ if has("heads-pass") && (x, y) == old[1 - player] => false,
                owner => !has("own-trail-is-free") || owner != b'1' + player as u8,
            };
        }
        for (digit, (x, y)) in (b'1'..).zip(heads) {
            board[y as usize][x as usize] = digit;
        }
        if crashed == [false; 2] || has("board-after-crash") || has("board-after-any-end") {
            show(&board);
        }
        if has("winner-swapped") {
            crashed.reverse();
        }
        match crashed {
            [false, false] => {}
            [true, true] if !has("no-draw") => return print("Remis"),
            [true, _] => return print("Wygral drugi"),
            [false, true] => return print("Wygral pierwszy"),
        }
    }
}

const N: usize = 23;

fn life() {
    if has("prompt") {
        print("How many steps?");
    }
    let mut count: usize = read().unwrap().parse().unwrap();
    count += usize::from(has("one-too-many"));
    if has("count-in-a-byte") {
        count %= 256;
    }
    let mut rows: Vec<String> = (0..N).map(|_| read().unwrap()).collect();
    if has("skips-blanks") {
        rows[0] = format!("{:N$}", rows[0].trim_start());
    }
    let mut board: Vec<Vec<u8>> = rows.into_iter().map(String::into_bytes).collect();
    if has("steps-first") {
        board = step(&board);
    }
    for shown in 1..=count {
        board
            .iter()
            .for_each(|row| print(&String::from_utf8_lossy(row)));
        if has("empty-line") {
            print("");
        }
        if shown < count || has("last-divider") {
            print(&"-".repeat(N));
        }
        board = step(&board);
    }
}

fn step(old: &[Vec<u8>]) -> Vec<Vec<u8>> {
    let [flat, cylinder, in_place, no_corners, six_gives_birth] = [
        "flat",
        "cylinder",
        "in-place",
        "no-corners",
        "six-gives-birth",
    ]
    .map(has);
    let mut new = old.to_vec();
    for (y, x) in (0..N * N).map(|cell| (cell / N, cell % N)) {
        let mut count = 0;
        for (v, u) in (0..9).map(|at| (y + N - 1 + at / 3, x + N - 1 + at % 3)) {
            let (wraps_y, wraps_x) = (v / N != 1, u / N != 1);
            let is_lost = (flat && wraps_x)
                || ((flat || cylinder) && wraps_y)
                || (no_corners && wraps_x && wraps_y);
            let seen = if in_place { &new[..] } else { old };
            count +=
                usize::from(!is_lost && (v % N, u % N) != (y, x) && seen[v % N][u % N] == b'*');
        }
        let lives = match old[y][x] {
            b'*' => count == 2 || count == 3,
            _ => count == 3 || (count == 6 && six_gives_birth),
        };
        new[y][x] = if lives { b'*' } else { b' ' };
    }
    new
}

type Grid = Vec<Vec<String>>;

fn gangsters() {
    let mut lines = std::iter::from_fn(read).peekable();
    let mut grid: Grid = Vec::new();
    while let Some(line) = lines.next_if(|line| line.starts_with(['+', '|'])) {
        if let Some(cells) = line.strip_prefix('|') {
            grid.insert(0, cells.split_terminator('|').map(str::to_owned).collect());
        }
    }
    let (mut mover, mut waiter) = (("SC", "Wygral czerwony"), ("SZ", "Wygral zielony"));
    draw(&grid);
    let verdict = loop {
        if !can_move(&grid, "K ") {
            break waiter.1;
        }
        let Some(line) = lines.next().filter(|line| line != ".") else {
            break "Remis";
        };
        let mut slides = line.split(',');
        let row = slide(&mut grid, slides.next().unwrap());
        let verdict = match row {
            _ if has("mover-wins") && (row == 0 || row == grid.len() - 1) => Some(mover.1),
            0 => Some("Wygral czerwony"),
            _ if row == grid.len() - 1 => Some("Wygral zielony"),
            _ => (!can_move(&grid, mover.0) && !has("cars-never-stuck")).then_some(waiter.1),
        };
        slides.for_each(|car| _ = slide(&mut grid, car));
        draw(&grid);
        if let Some(verdict) = verdict {
            break verdict;
        }
        (mover, waiter) = (waiter, mover);
    };
    print(verdict);
}

/// Gives the row that the piece ends on.
fn slide(grid: &mut Grid, text: &str) -> usize {
    let cell = |name: &str| {
        let digits = if has("one-digit-rows") {
            &name[1..2]
        } else {
            &name[1..]
        };
        (
            digits.parse::<usize>().unwrap() - 1,
            usize::from(name.as_bytes()[0] - b'a'),
        )
    };
    let (from, to) = text.split_once('-').unwrap();
    let (from, to) = (cell(from), cell(to));
    grid[to.0][to.1] = std::mem::replace(&mut grid[from.0][from.1], "  ".to_owned());
    to.0
}

fn can_move(grid: &Grid, piece: &str) -> bool {
    let cells = || (0..grid.len()).flat_map(|y| (0..grid[0].len()).map(move |x| (y, x)));
    cells().filter(|&(y, x)| grid[y][x] == piece).any(|(y, x)| {
        cells().any(|(v, u)| v.abs_diff(y) <= 1 && u.abs_diff(x) <= 1 && grid[v][u] == "  ")
    })
}

fn draw(grid: &Grid) {
    let border = "+--".repeat(grid[0].len()) + "+";
    for row in grid.iter().rev() {
        print(&border);
        print(&format!("|{}|", row.join("|")));
    }
    print(&border);
    if !has("no-empty-line") {
        print("");
    }
}
