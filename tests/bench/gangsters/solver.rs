//! `gangsters solve` beside another prover.
//!
//! The peer is run as `PEER... ROWS r SECONDS`, and prints `ROWS win N ...` or `ROWS loss N ...`.

use std::process::Command;
use std::time::Instant;

use color_eyre::eyre::{Result, ensure};

use crate::{gangsters, output_of};

const TARGET: f64 = 2.0;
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

/// Says whether the solver is twice as fast as the peer on every board.
pub(crate) fn race(peer: &[String]) -> Result<bool> {
    let mut is_target_met = true;
    for (name, rows) in BOARDS {
        let (answer, ours) = fastest(&mut gangsters("solve"), &drawing(rows))?;
        let value = answer.lines().next().unwrap_or_default();
        print!("{name:14}{value:18}{ours:7.3} s");
        if let Some((program, arguments)) = peer.split_first() {
            let mut command = Command::new(program);
            let (answer, theirs) = fastest(command.args(arguments).args([rows, "r", "600"]), "")?;
            let expected = value
                .replace("red wins in", "win")
                .replace("green wins in", "loss");
            ensure!(
                answer.starts_with(&format!("{rows} {expected} ")),
                "the peer says {answer}"
            );
            print!(
                "   peer {theirs:7.3} s   {:5.1} times as fast",
                theirs / ours
            );
            is_target_met &= theirs / ours >= TARGET;
        }
        println!();
    }
    Ok(is_target_met)
}

/// The answer, and the seconds of the fastest run, from the process's start to its end.
fn fastest(command: &mut Command, input: &str) -> Result<(String, f64)> {
    let mut best = (String::new(), f64::INFINITY);
    for _ in 0..RUNS {
        let start = Instant::now();
        best = (
            output_of(command, input)?,
            best.1.min(start.elapsed().as_secs_f64()),
        );
    }
    Ok(best)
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
