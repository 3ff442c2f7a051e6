//! Each level against the one below it, on every built-in board, sides swapped.

use color_eyre::eyre::{OptionExt, Result};

use crate::{gangsters, output_of};

const TARGET_PERCENT: f64 = 70.0;
const LEVELS: [&str; 4] = ["easy", "medium", "hard", "expert"];

/// Says whether each level takes 70% of the points.
pub(crate) fn climb(arguments: &[String]) -> Result<bool> {
    let think: u64 = arguments.first().map_or(Ok(100), |text| text.parse())?;
    let games: u32 = arguments.get(1).map_or(Ok(96), |text| text.parse())?;
    let mut is_target_met = true;
    for (weak, strong) in LEVELS.iter().zip(&LEVELS[1..]) {
        let flags =
            format!("match --p1 {strong} --p2 {weak} --think {think} --games {games} --seed 1");
        let report = output_of(&mut gangsters(&flags), "")?;
        println!("{report}");
        let score = report
            .lines()
            .find_map(|line| line.strip_prefix("p1 score: ")?.split_once('%'));
        is_target_met &= score
            .ok_or_eyre("the report has no score")?
            .0
            .parse::<f64>()?
            >= TARGET_PERCENT;
    }
    Ok(is_target_met)
}
