//! `life census`: what a pattern settles into, or many soups.

mod objects;
mod pattern;
mod soups;

use std::time::Instant;

use color_eyre::eyre::{Result, bail};

use super::args::BoardArgs;
use super::runner::{BAR_DELAY, check_generations};
use crate::console::{self, Output, UsageError};
use crate::life::engine::census::{Soups, settle};
use crate::life::engine::{self, Budget};
use crate::life::rules::Topology;
use crate::process::interrupt;
use crate::rng;
use crate::text::grouped;

/// Catagolue's density.
const SOUP_PERCENT: f64 = 50.0;

/// A first seed that we choose is below this, so that any reader of JSON keeps all its digits.
const FRESH_SEEDS: u64 = 1_000_000_000_000;

/// Run a pattern or many soups until they have settled, and list the objects
#[derive(Debug, clap::Args)]
#[command(
    after_help = "The board is the infinite plane, unless `--size` or the file names a torus.

Examples:
  trojka life census r-pentomino
  trojka life census --soups 100000
  trojka life census --soup 50 --seed 7 --rule HighLife --json
  trojka life census --soup 35 --size 1024x1024"
)]
pub(super) struct Census {
    #[command(flatten)]
    board: BoardArgs,
    /// List what is there after this many steps, settled or not
    #[arg(long, value_name = "N")]
    generations: Option<u64>,
    /// Add up so many 16x16 soups, of the seeds from `--seed` on, at 50% unless `--soup` says otherwise
    #[arg(
        long,
        value_name = "N",
        value_parser = clap::value_parser!(u64).range(1..),
        conflicts_with_all = ["pattern", "generations"]
    )]
    soups: Option<u64>,
    /// How many threads the soups may use [default: one for each processor]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl Census {
    pub(super) fn run(self) -> Result<()> {
        let text = match self.soups {
            Some(count) => self.of_soups(count)?,
            None if self.threads.is_some() => {
                bail!(UsageError(
                    "`--threads` is for a census of many `--soups`".to_owned()
                ))
            }
            None => self.of_pattern()?,
        };
        Output::stdout()?.show(text)?;
        Ok(interrupt::exit_if_requested()?)
    }

    fn of_pattern(&self) -> Result<String> {
        let (board, _) = self.board.start(Topology::Plane)?;
        let topology = board.topology();
        Budget::COPIED_TORUS.check(topology, board.rule())?;
        check_generations(&board, self.generations.unwrap_or(0))?;
        let began = Instant::now();
        let spinner = console::progress(None);
        let outcome = settle(board, self.generations, || {
            if began.elapsed() >= BAR_DELAY {
                spinner.tick();
            }
            true
        });
        spinner.finish_and_clear();
        let report = if self.json {
            pattern::as_json
        } else {
            pattern::as_text
        };
        Ok(report(&outcome?, topology))
    }

    fn of_soups(&self, count: u64) -> Result<String> {
        if let Some(Topology::Torus(size)) = self.board.topology() {
            bail!(UsageError(format!(
                "`--soups` are on the plane, so they take no torus of {size}"
            )));
        }
        let fresh_seed = || (rng::fresh_seed() % FRESH_SEEDS).min(u64::MAX - count);
        let soups = Soups {
            rule: self.board.rule().unwrap_or_default(),
            percent: self.board.soup.unwrap_or(SOUP_PERCENT),
            first_seed: self.board.seed.unwrap_or_else(fresh_seed),
            count,
        };
        if soups.first_seed.checked_add(count - 1).is_none() {
            bail!(UsageError(format!(
                "the soups would pass the last seed, {}",
                u64::MAX
            )));
        }
        interrupt::catch()?;
        let began = Instant::now();
        let bar = console::progress(Some(count));
        let outcome = soups.census(
            self.threads.map_or_else(engine::processors, usize::from),
            || !interrupt::is_requested(),
            |totals| {
                if began.elapsed() >= BAR_DELAY {
                    let kinds = grouped(totals.tallies().len() as u64);
                    bar.set_message(format!("{kinds} kinds of object"));
                    bar.set_position(totals.soups);
                }
            },
        );
        bar.finish_and_clear();
        let report = if self.json {
            soups::as_json
        } else {
            soups::as_text
        };
        Ok(report(&soups, &outcome?))
    }
}
