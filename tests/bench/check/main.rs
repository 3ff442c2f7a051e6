//! How long `trojka check` takes to pass a correct program.
//!
//! ```sh
//! cargo bench --bench check                            # our own batch, for each game
//! cargo bench --bench check -- GAME COMMAND [ARG]...   # another program
//! ```

use std::process::{Command, ExitCode};
use std::time::{Duration, Instant};

use color_eyre::eyre::{Result, ensure};

const TROJKA: &str = env!("CARGO_BIN_EXE_trojka");
const TARGET: Duration = Duration::from_secs(2);
const RUNS: usize = 5;

fn main() -> Result<ExitCode> {
    let arguments: Vec<String> = std::env::args()
        .skip(1)
        .filter(|word| word != "--bench")
        .collect();
    let mut slowest = Duration::ZERO;
    if let Some((game, command)) = arguments.split_first() {
        slowest = median_time(game, command)?;
    } else {
        for game in ["tron", "gangsters", "life"] {
            slowest = slowest.max(median_time(
                game,
                &[TROJKA, game, "--batch"].map(str::to_owned),
            )?);
        }
    }
    Ok(if slowest < TARGET {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    })
}

fn median_time(game: &str, command: &[String]) -> Result<Duration> {
    let (mut times, mut report) = (Vec::new(), String::new());
    for _ in 0..RUNS {
        let began = Instant::now();
        let output = Command::new(TROJKA)
            .args(["check", game, "--"])
            .args(command)
            .output()?;
        times.push(began.elapsed());
        report = String::from_utf8([output.stdout, output.stderr].concat())?;
        ensure!(output.status.success(), "{report}");
    }
    times.sort();
    let (median, report) = (times[RUNS / 2], report.trim_end());
    println!("{game}: {report} Median of {RUNS} runs: {median:.2?}; target: under {TARGET:?}");
    Ok(median)
}
