//! `life run`: many steps, and one board out.

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use color_eyre::eyre::{Result, WrapErr, bail};

use super::args::BoardArgs;
use super::runner::Runner;
use crate::console::{Output, UsageError};
use crate::life::Notation;
use crate::life::engine::{self, Kernel, Stepper};
use crate::life::formats::{BoardFormat, FileType};
use crate::{store, text};

/// Names a slower kernel than the machine's best, to compare them.
const KERNEL_VARIABLE: &str = "TROJKA_KERNEL";

/// Make a number of steps and write the board
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  trojka life run acorn --generations 5206 --size infinite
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
    #[arg(long, ignore_case = true, value_parser = formats())]
    format: Option<BoardFormat>,
    /// Write to this file, gzipped if its name ends in `.gz` [default: standard output]
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
}

fn formats() -> impl TypedValueParser<Value = BoardFormat> {
    let names = PossibleValuesParser::new([
        PossibleValue::new("rle").help("with the rule, size, position and generation"),
        PossibleValue::new("cells").help("the whole board in `.` and `O`"),
        PossibleValue::new("spec").help("the whole board as batch writes it"),
        PossibleValue::new("mc").help("macrocell, for patterns of any size"),
    ]);
    names.map(|name| match name.to_ascii_lowercase().as_str() {
        "cells" => BoardFormat::Notation(Notation::Cells),
        "spec" => BoardFormat::Notation(Notation::Spec),
        "mc" => BoardFormat::Macrocell,
        _ => BoardFormat::RLE,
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
        let format = self.format.map_or_else(|| file_type.format(), Ok)?;
        let start = self.board.start(None)?;
        format.check_rule(start.board.rule())?;
        if start
            .board
            .generation()
            .checked_add(self.generations)
            .is_none()
        {
            bail!("the board would pass the last generation, {}", u64::MAX);
        }

        let mut stepper = Stepper::new(start.board);
        stepper.set_kernel(kernel);
        stepper.set_threads(self.threads.map_or_else(engine::processors, usize::from));
        let mut runner = Runner::new(stepper, self.generations, start.has_margin);
        runner.advance(self.generations)?;
        let board = runner.into_board();
        format.check(&board)?;

        if let Some(path) = output {
            let write = |file: &mut dyn Write| board.write(format, file);
            return store::write_file(path, |file| file_type.write(file, write))
                .wrap_err_with(|| format!("cannot write {}", path.display()));
        }
        let mut output = Output::stdout()?;
        board.write(format, &mut output)?;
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
