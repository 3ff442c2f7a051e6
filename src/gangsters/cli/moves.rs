//! `gangsters moves`: the legal turns and perft, for checking another engine's rules against ours.

use std::io::Write;

use color_eyre::Result;
use rayon::prelude::*;

use crate::console::{self, Output};
use crate::gangsters::rules::{Game, Position, Turn};

pub(super) fn run(game: &Game, depth: Option<u8>) -> Result<()> {
    let position = game.position();
    // A position does not know of a resignation or of a draw.
    let turns = match game.outcome() {
        Some(_) => Vec::new(),
        None => position.turns(),
    };
    let mut output = Output::stdout()?;
    match depth {
        None => {
            let mut lines: Vec<String> = turns.iter().map(Turn::to_string).collect();
            lines.sort();
            lines
                .iter()
                .try_for_each(|line| writeln!(output, "{line}"))?;
        }
        Some(0) => writeln!(output, "1")?,
        Some(depth) => {
            let progress = console::progress(Some(turns.len() as u64));
            let counts = turns
                .par_iter()
                .map(|&turn| perft(&position.after(turn), depth - 1));
            let count: u64 = counts.inspect(|_| progress.inc(1)).sum();
            progress.finish_and_clear();
            writeln!(output, "{count}")?;
        }
    }
    Ok(output.flush()?)
}

/// How many sequences of exactly `depth` turns can be played.
fn perft(position: &Position, depth: u8) -> u64 {
    match depth {
        0 => 1,
        1 => position.turns().len() as u64,
        _ => {
            let turns = position.turns().into_iter();
            turns
                .map(|turn| perft(&position.after(turn), depth - 1))
                .sum()
        }
    }
}
