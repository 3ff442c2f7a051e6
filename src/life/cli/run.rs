//! `life run`: many steps, and one board out.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use color_eyre::eyre::{Result, WrapErr, bail};

use super::args::{BoardArgs, typing_hint};
use crate::console::{self, Output, UsageError, tell};
use crate::life::engine::cycle::CycleDetector;
use crate::life::engine::{self, Kernel, PASS_GENERATIONS, Stepper};
use crate::life::formats::FileType;
use crate::life::{Notation, Torus};
use crate::{store, text};

/// Work that ends sooner shows no progress bar.
const BAR_DELAY: Duration = Duration::from_millis(300);

/// Cycle detection needs a copy of the board, so it starts only after this many steps.
const DETECTION_AGE: u64 = 8192;

/// Names a slower kernel than the machine's best, to compare them.
const KERNEL_VARIABLE: &str = "TROJKA_KERNEL";

/// Make a number of steps and write the board
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  trojka life run acorn --generations 5206 --size 4096x4096
  trojka life run gun.rle --generations 1000 --output later.rle
  trojka life run --soup 30 --seed 7 --size 60x20 --generations 100 --format cells")]
pub(super) struct Run {
    #[command(flatten)]
    board: BoardArgs,
    /// How many steps to make
    #[arg(long, value_name = "N")]
    generations: u64,
    /// How many threads a large board may use [default: one for each processor]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// How to write the board [default: by the name of `--output`, or else rle]
    #[arg(long, ignore_case = true, value_parser = notations())]
    format: Option<Notation>,
    /// Write to this file, gzipped if its name ends in `.gz` [default: standard output]
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
}

fn notations() -> impl TypedValueParser<Value = Notation> {
    let names = PossibleValuesParser::new([
        PossibleValue::new("rle").help("with the rule, size, position and generation"),
        PossibleValue::new("cells").help("the whole board in `.` and `O`"),
        PossibleValue::new("spec").help("the whole board as batch writes it"),
    ]);
    names.map(|name| match name.to_ascii_lowercase().as_str() {
        "cells" => Notation::Cells,
        "spec" => Notation::Spec,
        _ => Notation::Rle,
    })
}

impl Run {
    pub(super) fn run(self) -> Result<()> {
        let kernel = chosen_kernel()?;
        let output = self
            .output
            .as_deref()
            .filter(|path| *path != Path::new("-"));
        output.map(check_destination).transpose()?;
        let file_type = FileType::of(output.unwrap_or(Path::new("")));
        let notation = self.format.map_or_else(|| file_type.notation(), Ok)?;
        if self.board.soup.is_none() && self.board.source().is_terminal() {
            tell(&typing_hint());
        }
        let torus = self.board.torus()?;
        if torus.generation().checked_add(self.generations).is_none() {
            bail!("the board would pass the last generation, {}", u64::MAX);
        }

        let threads = self.threads.map_or_else(engine::processors, usize::from);
        let threads = engine::threads(torus.size(), threads);
        let stepper = Stepper::new(torus)
            .with_kernel(kernel)
            .with_threads(threads);
        let torus = advance(stepper, self.generations);

        if let Some(path) = output {
            return store::write_file(path, |file| file_type.write(&torus, notation, file))
                .wrap_err_with(|| format!("cannot write {}", path.display()));
        }
        let mut output = Output::stdout()?;
        torus.write(notation, &mut output)?;
        Ok(output.flush()?)
    }
}

fn chosen_kernel() -> Result<Kernel, UsageError> {
    let Some(wanted) = std::env::var(KERNEL_VARIABLE)
        .ok()
        .filter(|name| !name.is_empty())
    else {
        return Ok(Kernel::fastest());
    };
    let kernel = Kernel::available().find(|kernel| kernel.name().eq_ignore_ascii_case(&wanted));
    kernel.ok_or_else(|| {
        let names: Vec<&str> = Kernel::available().map(Kernel::name).collect();
        let (found, names) = (text::quote(&wanted), names.join(", "));
        UsageError(format!(
            "{KERNEL_VARIABLE} is {found}, and this machine has {names}"
        ))
    })
}

/// A mistyped folder should show before the work, not after it.
fn check_destination(path: &Path) -> Result<()> {
    let folder = path.parent().filter(|folder| *folder != Path::new(""));
    if path.is_dir() {
        bail!("cannot write {}: it is a folder", path.display());
    } else if folder.is_some_and(|folder| !folder.is_dir()) {
        bail!("cannot write {}: there is no such folder", path.display());
    }
    Ok(())
}

/// Makes the steps, skipping whole cycles once the board repeats.
fn advance(mut stepper: Stepper, generations: u64) -> Torus {
    let (began, bar) = (Instant::now(), console::progress(Some(generations)));
    let has_memory = stepper.torus().size().check_memory_for(1).is_ok();
    let mut detector = CycleDetector::from_age(if has_memory { DETECTION_AGE } else { u64::MAX });
    let mut done = 0;
    while done < generations {
        let stretch = PASS_GENERATIONS.min(generations - done);
        stepper.advance(stretch);
        done += stretch;
        if let Some(cycle) = detector.observe(&stepper.torus().cells, done) {
            let skipped = (generations - done) / cycle * cycle;
            stepper.skip(skipped);
            done += skipped;
        }
        if began.elapsed() >= BAR_DELAY {
            bar.set_position(done);
        }
    }
    stepper.into_torus()
}
