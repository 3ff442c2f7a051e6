//! Each level against the one below it, on every built-in board, sides swapped.

use color_eyre::eyre::{Result, bail};

use crate::{gangsters, output_of};

const TARGET: f64 = 0.7;
const LEVELS: [&str; 4] = ["easy", "medium", "hard", "expert"];
/// From small to large, so that the last is 12 by 12.
const BOARDS: [&str; 12] = [
    "classic",
    "alley",
    "yard",
    "backstreet",
    "pinwheel",
    "crossroads",
    "vault",
    "docks",
    "roundabout",
    "boulevard",
    "warehouse",
    "downtown",
];

/// Says whether each level takes 70% of the points.
pub(crate) fn climb(arguments: &[String]) -> Result<bool> {
    let think: u64 = arguments.first().map_or(Ok(100), |text| text.parse())?;
    let rounds: usize = arguments.get(1).map_or(Ok(4), |text| text.parse())?;
    let mut is_target_met = true;
    for (&weak, &strong) in LEVELS.iter().zip(&LEVELS[1..]) {
        let mut shares: Vec<f64> = Vec::new();
        for (index, board) in BOARDS.into_iter().enumerate() {
            let mut points = 0.0;
            for round in 0..rounds {
                let seed = round * BOARDS.len() + index;
                let setting = format!("--batch --board {board} --think {think} --seed {seed}");
                points += reds_points(&setting, strong, weak)?;
                points += 1.0 - reds_points(&setting, weak, strong)?;
            }
            shares.push(points / (2 * rounds) as f64);
        }
        let share = shares.iter().sum::<f64>() / BOARDS.len() as f64;
        println!(
            "{strong:6} against {weak:6} {:5.1}% of {} games, {:3.0}% on 12x12",
            100.0 * share,
            2 * rounds * BOARDS.len(),
            100.0 * shares[BOARDS.len() - 1],
        );
        is_target_met &= share >= TARGET;
    }
    Ok(is_target_met)
}

fn reds_points(setting: &str, red: &str, green: &str) -> Result<f64> {
    let game = output_of(
        &mut gangsters(&format!("{setting} --red {red} --green {green}")),
        "",
    )?;
    Ok(match game.lines().last() {
        Some("Wygral czerwony") => 1.0,
        Some("Remis") => 0.5,
        Some("Wygral zielony") => 0.0,
        other => bail!("the game ended with {other:?}"),
    })
}
