//! `life run`: many steps, and then a board, a picture or the populations.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use clap::ValueEnum;
use color_eyre::eyre::{Result, WrapErr, bail};

use super::args::BoardArgs;
use super::pictures::PictureFlags;
use super::runner::{Runner, check_generations};
use crate::console::{Output, UsageError};
use crate::life::engine::{self, Kernel, Stepper};
use crate::life::formats::{Comments, FileType, Notation, Pattern};
use crate::life::rules::{Size, Topology};
use crate::{store, text};

const MAX_GIF_FRAMES: u64 = 10_000;
const MAX_CSV_LINES: u64 = 100_000_000;

/// Names a slower kernel than the machine's best, to compare them.
const KERNEL_VARIABLE: &str = "TROJKA_KERNEL";

/// Make a number of steps and write the board
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  trojka life run acorn --generations 5206
  trojka life run gun.rle --generations 1000 --output later.rle
  trojka life run pulsar --generations 2 --output pulsar.gif
  trojka life run --soup 35 --size 144x60 --generations 99 --view donut --output donut.gif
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
    #[arg(long, ignore_case = true)]
    format: Option<Format>,
    /// The steps from one line of csv, or one frame of gif, to the next [default: 1]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    every: Option<u64>,
    /// Write to this file, gzipped if its name ends in `.gz` [default: standard output]
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    picture: PictureFlags,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    /// with the rule, size, position and generation
    Rle,
    /// the whole board in `.` and `O`
    Cells,
    /// the whole board as batch writes it
    Spec,
    /// macrocell, for patterns of any size
    Mc,
    /// the population at the start and after `--every` steps
    Csv,
    /// a picture of the last board
    Png,
    /// an animation, with a frame for the start and for `--every` steps
    Gif,
}

impl Format {
    fn of(file_type: &FileType) -> Self {
        let named = Self::from_str(&file_type.ending, true).ok();
        named
            .filter(|&format| format != Self::Spec)
            .unwrap_or(Self::Rle)
    }

    fn notation(self) -> Option<Notation> {
        match self {
            Self::Rle => Some(Notation::Rle),
            Self::Cells => Some(Notation::Cells),
            Self::Spec => Some(Notation::Spec),
            Self::Mc => Some(Notation::Macrocell),
            Self::Csv | Self::Png | Self::Gif => None,
        }
    }
}

impl Run {
    pub(super) fn run(self) -> Result<()> {
        let kernel = chosen_kernel()?;
        self.path().map(check_destination).transpose()?;
        let format = self.format.unwrap_or_else(|| Format::of(&self.file_type()));
        self.check_samples(format)?;
        let is_picture = matches!(format, Format::Png | Format::Gif);
        self.picture.check(is_picture)?;
        if is_picture && self.path().is_none() && io::stdout().is_terminal() {
            bail!(UsageError(
                "a picture is not for a terminal; name a file with `--output`".to_owned()
            ));
        }
        let (board, pattern) = self.board.start(Topology::Torus(Size::CLASSIC))?;
        self.picture.check_board(&board)?;
        check_generations(&board, self.generations)?;
        let notation = format.notation();
        if let Some(notation) = notation {
            notation.check_rule(board.rule())?;
        }
        let comments = self.comments_to_keep(pattern, notation)?;
        let mut stepper = Stepper::new(board);
        stepper.set_kernel(kernel);
        stepper.set_threads(self.threads.map_or_else(engine::processors, usize::from));
        let mut runner = Runner::new(stepper, self.generations);
        let every = self.every.unwrap_or(1);
        if let Some(notation) = notation {
            runner.advance(self.generations)?;
            let board = runner.board();
            drop(runner);
            notation.check(&board)?;
            self.write(|output| Ok(board.write_with(&comments, notation, output)?))
        } else if format == Format::Png {
            let mut film = self.picture.still(runner, self.generations)?;
            self.write(|output| Ok(film.write_png(output)?))
        } else if format == Format::Gif {
            self.write(|output| {
                self.picture
                    .write_gif(runner, self.generations / every, every, output)
            })
        } else {
            self.write(|output| write_csv(runner, self.generations / every, every, output))
        }
    }

    /// The pattern's comments, if its own file is to be replaced. That is refused where the file
    /// would lose anything else.
    fn comments_to_keep(
        &self,
        pattern: Option<Pattern>,
        notation: Option<Notation>,
    ) -> Result<Comments> {
        let (Some(pattern), Some(path)) = (pattern, self.path()) else {
            return Ok(Comments::default());
        };
        if !self.board.source().is_file(path) {
            return Ok(Comments::default());
        } else if let Some(lost) = pattern.lost_to(notation, pattern.comments()) {
            bail!(
                "{} is left as it is, since it would lose {lost}; name another file",
                path.display()
            );
        }
        Ok(pattern.comments().clone())
    }

    fn path(&self) -> Option<&Path> {
        self.output
            .as_deref()
            .filter(|path| *path != Path::new("-"))
    }

    fn file_type(&self) -> FileType {
        FileType::of(self.path().unwrap_or(Path::new("")))
    }

    fn check_samples(&self, format: Format) -> Result<(), UsageError> {
        let (limit, what) = match format {
            Format::Csv => (MAX_CSV_LINES, "lines"),
            Format::Gif => (MAX_GIF_FRAMES, "frames"),
            _ if self.every.is_none() => return Ok(()),
            _ => {
                return Err(UsageError(
                    "`--every` goes with `--format csv` or `gif`".to_owned(),
                ));
            }
        };
        if self.generations / self.every.unwrap_or(1) > limit {
            let least = self.generations.div_ceil(limit);
            let limit = text::grouped(limit);
            return Err(UsageError(format!(
                "that is more than the limit of {limit} {what} after the first; `--every {least}` would do"
            )));
        }
        Ok(())
    }

    /// Has `write` fill the file, or standard output.
    fn write(&self, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
        let Some(path) = self.path() else {
            let mut output = Output::stdout()?;
            write(&mut output)?;
            return Ok(output.flush()?);
        };
        let fill = |file: &mut dyn Write| {
            write(file).map_err(|error| {
                error
                    .downcast()
                    .unwrap_or_else(|other| io::Error::other(format!("{other:#}")))
            })
        };
        store::write_file(path, |file| self.file_type().write(file, fill))
            .wrap_err_with(|| format!("cannot write {}", path.display()))
    }
}

/// A line for the start, and for each of so many `samples`.
fn write_csv(mut runner: Runner, samples: u64, every: u64, output: &mut dyn Write) -> Result<()> {
    writeln!(output, "generation,population")?;
    for sample in 0..=samples {
        runner.advance(if sample == 0 { 0 } else { every })?;
        let board = runner.board();
        writeln!(output, "{},{}", board.generation(), board.population())?;
    }
    Ok(())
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
        let found = text::quote(&wanted);
        let names = names.join(", ");
        UsageError(format!(
            "{KERNEL_VARIABLE} is {found}, and this machine has {names}"
        ))
    })
}

/// A mistyped folder should show before the work, not after it.
fn check_destination(path: &Path) -> Result<()> {
    let folder = path.parent().filter(|folder| *folder != Path::new(""));
    if path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator) {
        bail!("cannot write {}: it is a folder", path.display());
    } else if folder.is_some_and(|folder| !folder.is_dir()) {
        bail!("cannot write {}: there is no such folder", path.display());
    }
    Ok(())
}
