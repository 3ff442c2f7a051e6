//! A student's answer to the three assignments, run as `student GAME [MISTAKE]...`.
//!
//! It is a program of its own, written from the specifications, and shares no code with the crate.

use std::io::{self, BufRead, Read, Write};
use std::sync::atomic::{AtomicUsize, Ordering};

fn has(mistake: &str) -> bool {
    static MISTAKES: std::sync::OnceLock<Vec<String>> = std::sync::OnceLock::new();
    let mistakes = MISTAKES.get_or_init(|| std::env::args().skip(2).collect());
    mistakes.iter().any(|given| given == mistake)
}

fn print(line: &str) {
    static IS_FIRST: std::sync::Once = std::sync::Once::new();
    let line = if has("strips") { line.trim_end() } else { line };
    let end = if has("crlf") { "\r\n" } else { "\n" };
    let line = if has("indents") { &format!(" {line}") } else { line };
    if has("crt") {
        // Free Pascal's `crt` begins each line so, once its imaginary screen is full.
        static COUNT: AtomicUsize = AtomicUsize::new(1);
        let next = if COUNT.fetch_add(1, Ordering::Relaxed) < 25 { "" } else { "\r" };
        print!("{line}\n{next}");
    } else if has("no-last-end") {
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

/// The next byte, or 255 at the end, as C's `getchar` gives it to a `char`.
fn read_byte() -> u8 {
    io::stdin().lock().bytes().next().map_or(255, Result::unwrap)
}

/// As `scanf(" %c")`.
fn read_mark() -> u8 {
    std::iter::repeat_with(read_byte).find(|byte| !byte.is_ascii_whitespace()).unwrap()
}

fn wait_for_ever() {
    loop {
        std::thread::park();
    }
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
    if has("waits-for-a-key") {
        wait_for_ever();
    }
    while has("reads-on") && read().is_some() {}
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
    let mut read_ahead: Vec<String> = Vec::new();
    if has("reads-all-first") {
        read_ahead.extend(std::iter::from_fn(read));
    }
    if !has("no-first-board") {
        show(&board);
    }
    for step in 1.. {
        if has("prompt") {
            print!("Your moves: ");
        }
        let line = if has("never-reads") {
            ".".to_owned()
        } else if has("reads-all-first") {
            read_ahead.remove(0)
        } else if has("reads-marks") {
            match read_mark() {
                b'.' => ".".to_owned(),
                first => [first, read_mark()].map(|byte| char::from(byte & 127)).iter().collect(),
            }
        } else {
            read().unwrap_or_default()
        };
        if has("debugs-heads") {
            println!("{} {}", heads[1].0, heads[1].1);
        }
        if has("debugs-input") {
            println!("read: {line}\n");
        }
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
                b'l' if has("negative-modulo") && y == -1 => (0, 0),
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
        if crashed == [true; 2] {
            assert!(!has("panics-at-a-draw"));
            if has("loops-at-a-draw") {
                wait_for_ever();
            }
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
    let mut board = read_board();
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

fn read_board() -> Vec<Vec<u8>> {
    let mut bytes: Vec<u8> = Vec::new();
    if has("leaves-line-end") {
        bytes.push(b'\n');
    } else if has("skips-first-blanks") {
        bytes.push(read_mark());
    }
    let next = if has("reads-marks") { read_mark } else { read_byte };
    let stride = if has("reads-marks") { N } else { N + 1 };
    bytes.resize_with(N * stride, next);
    bytes.chunks(stride).map(|row| row[..N].to_vec()).collect()
}

fn step(old: &[Vec<u8>]) -> Vec<Vec<u8>> {
    let flat = has("flat");
    let cylinder = has("cylinder");
    let in_place = has("in-place");
    let no_corners = has("no-corners");
    let six_gives_birth = has("six-gives-birth");
    let negative_modulo = has("negative-modulo");
    let mut new = old.to_vec();
    for (y, x) in (0..N * N).map(|cell| (cell / N, cell % N)) {
        let mut count = 0;
        for (v, u) in (0..9).map(|at| (y + N - 1 + at / 3, x + N - 1 + at % 3)) {
            let (wraps_y, wraps_x) = (v / N != 1, u / N != 1);
            let is_lost = (flat && wraps_x)
                || ((flat || cylinder) && wraps_y)
                || (negative_modulo && (u < N || v < N))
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
    let mut mover = ("SC", "Wygral czerwony");
    let mut waiter = ("SZ", "Wygral zielony");
    draw(&grid);
    let verdict = loop {
        if !can_move(&grid, "K ") {
            break waiter.1;
        }
        let Some(line) = lines.next().filter(|line| line != ".") else {
            break "Remis";
        };
        let (box_slide, car_slide) = line.split_once(',').unwrap();
        let row = slide(&mut grid, box_slide);
        let verdict = match row {
            _ if has("stuck-cars-come-first") && !can_move(&grid, mover.0) => Some(waiter.1),
            _ if has("mover-wins") && (row == 0 || row == grid.len() - 1) => Some(mover.1),
            0 => Some("Wygral czerwony"),
            _ if row == grid.len() - 1 => Some("Wygral zielony"),
            _ => (!can_move(&grid, mover.0) && !has("cars-never-stuck")).then_some(waiter.1),
        };
        if verdict.is_none() || has("always-slides-a-car") {
            slide(&mut grid, car_slide);
        }
        draw(&grid);
        if let Some(verdict) = verdict {
            break verdict;
        }
        std::mem::swap(&mut mover, &mut waiter);
    };
    print(verdict);
}

/// Gives the row that the piece ends on.
fn slide(grid: &mut Grid, text: &str) -> usize {
    let (from, way) = text.split_once('-').unwrap();
    let digits = if has("one-digit-rows") { &from[1..2] } else { &from[1..] };
    let mut y = digits.parse::<usize>().unwrap() - 1;
    let mut x = usize::from(from.as_bytes()[0] - b'a');
    let piece = std::mem::replace(&mut grid[y][x], "  ".to_owned());
    let sign = |plus, minus| isize::from(way.contains(plus)) - isize::from(way.contains(minus));
    loop {
        let v = y.wrapping_add_signed(sign('N', 'S'));
        let u = x.wrapping_add_signed(sign('E', 'W'));
        if grid.get(v).and_then(|row| row.get(u)).is_none_or(|cell| cell != "  ") {
            break;
        }
        y = v;
        x = u;
    }
    grid[y][x] = piece;
    y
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
