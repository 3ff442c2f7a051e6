//! How long `trojka check` takes to pass a correct program, and `trojka grade` a class of them.
//!
//! ```sh
//! cargo bench --bench check                            # our own batch, for each game
//! cargo bench --bench check -- GAME COMMAND [ARG]...   # another program
//! cargo bench --bench check -- grade                   # 30 C programs, for each game; needs gcc
//! ```

use std::process::{Command, ExitCode};
use std::time::{Duration, Instant};

use color_eyre::eyre::{Result, ensure};

const TROJKA: &str = env!("CARGO_BIN_EXE_trojka");
const TARGET: Duration = Duration::from_secs(2);
const RUNS: usize = 5;

const CLASS_TARGET: Duration = Duration::from_secs(20);
const CLASS_SIZE: usize = 30;
const SOLUTIONS: [(&str, &str); 3] = [
    ("tron", include_str!("tron.c")),
    ("gangsters", include_str!("gangsters.c")),
    ("life", include_str!("life.c")),
];

fn main() -> Result<ExitCode> {
    let arguments: Vec<String> = std::env::args()
        .skip(1)
        .filter(|word| word != "--bench")
        .collect();
    if arguments == ["grade"] {
        let mut is_met = true;
        for (game, source) in SOLUTIONS {
            is_met &= grading_time(game, source)? < CLASS_TARGET;
        }
        return Ok(ExitCode::from(u8::from(!is_met)));
    }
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
    let mut times: Vec<Duration> = Vec::new();
    let mut report = String::new();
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
    let median = times[RUNS / 2];
    let report = report.lines().next().unwrap_or_default();
    println!("{game}: {report} Median of {RUNS} runs: {median:.2?}; target: under {TARGET:?}");
    Ok(median)
}

fn grading_time(game: &str, source: &str) -> Result<Duration> {
    let class = tempfile::tempdir()?;
    for student in 0..CLASS_SIZE {
        std::fs::write(class.path().join(format!("{student}.c")), source)?;
    }
    let began = Instant::now();
    let output = Command::new(TROJKA)
        .args(["grade", game, "--json"])
        .arg(class.path())
        .output()?;
    let time = began.elapsed();
    ensure!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );

    let marks: serde_json::Value = serde_json::from_slice(&output.stdout)?;
    let rows = marks["submissions"].as_array().into_iter().flatten();
    let correct = rows.filter(|row| row["passed"] == row["cases"]).count();
    ensure!(correct == CLASS_SIZE, "{marks}");
    println!(
        "{game}: {CLASS_SIZE} C programs marked in {time:.1?}; target: under {CLASS_TARGET:?}"
    );
    Ok(time)
}
