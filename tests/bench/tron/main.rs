//! How well the computer plays Tron, measured with the real binary's `tron match`.
//!
//! ```sh
//! cargo bench --bench tron -- levels
//! cargo bench --bench tron -- peer 'COMMAND'
//! ```
//!
//! Each match prints its report, then whether its targets are met. `docs/tron-benchmarks.md` has
//! the method.

use std::error::Error;
use std::process::{Command, ExitCode, Stdio};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// No seed that the computer was tuned on.
const SEED: &str = "2010";

/// `random` draws each side from 13 to 23; the others make sure of the extremes.
const VARIED_ARENAS: &str =
    "random random random:14x7 random random:23x23 random random:13x13 random";

struct Report(String);

impl Report {
    fn of_match(sides: [&str; 2], arenas: &str, games: u32) -> Result<Self> {
        let mut command = Command::new(env!("CARGO_BIN_EXE_trojka"));
        command.args(["tron", "match", "--think", "50", "--seed", SEED]);
        command.args([
            "--p1",
            sides[0],
            "--p2",
            sides[1],
            "--games",
            &games.to_string(),
        ]);
        command.args(arenas.split(' ').flat_map(|arena| ["--arena", arena]));
        let output = command.stderr(Stdio::inherit()).output()?;
        let report = String::from_utf8(output.stdout)?;
        println!("\n{report}");
        if !output.status.success() || report.contains("forfeits") {
            return Err("the match was not played out".into());
        }
        Ok(Self(report))
    }

    /// The number after the first `label`.
    fn figure(&self, label: &str) -> Result<f64> {
        let (_, rest) = self
            .0
            .split_once(label)
            .ok_or(format!("no {label:?} in the report"))?;
        Ok(rest
            .split([',', '%', '\n'])
            .next()
            .unwrap_or(rest)
            .parse()?)
    }
}

fn check(target: &str, is_met: bool) -> bool {
    println!("{}: {target}", if is_met { "met" } else { "MISSED" });
    is_met
}

fn levels() -> Result<bool> {
    let mut all_met = true;
    for (sides, games) in [
        (["medium", "easy"], 400),
        (["hard", "medium"], 400),
        (["expert", "hard"], 96),
    ] {
        let score = Report::of_match(sides, VARIED_ARENAS, games)?.figure("score: ")?;
        all_met &= check("70% of the points", score >= 70.0);
    }
    Ok(all_met)
}

fn peer(command: &str) -> Result<bool> {
    const GAMES: u32 = 304;
    let sides = ["expert", &format!("exec:{command}")];
    let classic = Report::of_match(sides, "classic", 500)?;
    let mut all_met = check(
        "no loss on the classic arena",
        classic.figure("losses ")? == 0.0,
    );
    let varied = Report::of_match(sides, VARIED_ARENAS, GAMES)?;
    let (wins, losses) = (varied.figure("wins ")?, varied.figure("losses ")?);
    all_met &= check("55% of the games won", wins / f64::from(GAMES) >= 0.55);
    all_met &= check("at most 5% of them lost", losses / f64::from(GAMES) <= 0.05);
    all_met &= check("95% of our moves in time", varied.figure("ms; ")? >= 95.0);
    Ok(all_met)
}

fn main() -> Result<ExitCode> {
    let arguments: Vec<String> = std::env::args()
        .skip(1)
        .filter(|word| word != "--bench")
        .collect();
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    let all_met = match arguments[..] {
        [] | ["levels"] => levels()?,
        ["peer", command] => peer(command)?,
        _ => return Err("expected `levels`, or `peer COMMAND`".into()),
    };
    Ok(ExitCode::from(u8::from(!all_met)))
}
