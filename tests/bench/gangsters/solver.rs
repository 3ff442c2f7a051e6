//! The time of `gangsters solve` on six boards.

use std::process::Command;
use std::time::Instant;

use color_eyre::eyre::Result;

use crate::{gangsters, output_of};

const RUNS: usize = 3;

/// From the top row down: `g` and `r` are cars, `k` is the box and `x` a post.
const BOARDS: [(&str, &str); 6] = [
    ("open 5x5", "ggggg/...../..k../...../rrrrr"),
    ("open 6x5", "gggggg/....../..k.../....../rrrrrr"),
    ("5x5, 2 posts", "ggggg/...../x.k.x/...../rrrrr"),
    ("4x6, 4 posts", "gggg/x..x/..../.k../x..x/rrrr"),
    ("5x7, 2 posts", "ggggg/x..../...../..k../...../....x/rrrrr"),
    (
        "7x7, 4 posts",
        "ggggggg/......./.x...x./...k.../.x...x./......./rrrrrrr",
    ),
];

pub(crate) fn time() -> Result<()> {
    for (name, rows) in BOARDS {
        let (answer, seconds) = fastest(&mut gangsters("solve"), &drawing(rows))?;
        let value = answer.lines().next().unwrap_or_default();
        println!("{name:14}{value:18}{seconds:7.3} s");
    }
    Ok(())
}

/// The answer, and the seconds of the fastest run, from the process's start to its end.
fn fastest(command: &mut Command, input: &str) -> Result<(String, f64)> {
    let mut answer = String::new();
    let mut seconds = f64::INFINITY;
    for _ in 0..RUNS {
        let start = Instant::now();
        answer = output_of(command, input)?;
        seconds = seconds.min(start.elapsed().as_secs_f64());
    }
    Ok((answer, seconds))
}

fn drawing(rows: &str) -> String {
    let cell = |letter: char| match letter {
        'g' => "|SZ",
        'r' => "|SC",
        'k' => "|K ",
        'x' => "|XX",
        '/' => "|\n",
        _ => "|  ",
    };
    rows.chars().chain(['/']).map(cell).collect()
}
