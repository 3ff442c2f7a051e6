//! `tron train` and `tron book`, which make the engine's network and its opening book.

use std::path::{Path, PathBuf};

use color_eyre::eyre::{OptionExt, Result, WrapErr};
use rand::RngExt;

use crate::console::Output;
use crate::rng::Rng;
use crate::tron::catalog::random::{self, USUAL_SIDES};
use crate::tron::engine::train::{Proof, Training};
use crate::tron::{Arena, Game};
use crate::{store, text};

#[derive(Debug, clap::Args)]
pub(super) struct Flags {
    /// Where to write the weights
    output: PathBuf,
    /// How many games of self-play to learn from
    #[arg(long, default_value_t = 180_000, value_parser = clap::value_parser!(u64).range(100..1 << 32))]
    games: u64,
    /// The seed of the first game
    #[arg(long, default_value_t = 1_000_000)]
    seed: u64,
}

pub(super) fn network(
    Flags {
        output,
        games,
        seed,
    }: Flags,
) -> Result<()> {
    let (weights, [old, new]) = Training {
        seed,
        games,
        depth: 4,
        epochs: 10,
        arena,
    }
    .run();
    let errors = format!("mean squared error: built-in {old:.5}, new {new:.5}\n");
    write(&output, &weights, errors)
}

pub(super) fn book(output: &Path) -> Result<()> {
    let proof = Proof::of(&Game::new(Arena::classic())).ok_or_eyre("no proof was found")?;
    let positions = text::grouped(proof.positions() as u64);
    let result = format!("proved: at least a draw, in {positions} positions\n");
    write(output, &proof.book(), result)
}

fn write(output: &Path, asset: &str, summary: String) -> Result<()> {
    store::write_file(output, |file| file.write_all(asset.as_bytes()))
        .wrap_err_with(|| format!("cannot write {}", output.display()))?;
    Ok(Output::stdout()?.show(summary)?)
}

/// Mostly random arenas of the usual sizes, but bare, narrow and large ones too.
fn arena(rng: &mut Rng) -> Arena {
    let (widths, heights) = match rng.random_range(0..32) {
        0 => return Arena::classic(),
        1..7 => (10..=18, 6..=10),
        7..10 => (22..=30, 21..=23),
        _ => (USUAL_SIDES, USUAL_SIDES),
    };
    let floor = Arena::empty_within_limits(rng.random_range(widths), rng.random_range(heights));
    if rng.random_ratio(1, 12) {
        floor
    } else {
        random::generate(&floor, rng)
    }
}
