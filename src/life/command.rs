//! The `life` command line.

use color_eyre::eyre::{Result, bail};

use super::run::Run;
use super::start::{self, BoardArgs};
use super::{Size, batch, screen};
use crate::console::UsageError;
use crate::shell::Launch;

/// Conway's Life on a torus: watch it, draw in it, or run it from a script
#[derive(Debug, clap::Args)]
#[command(
    args_conflicts_with_subcommands = true,
    after_help = "Examples:
  trojka life gosper-glider-gun
  trojka life --soup 35 --size 1000x1000 --rule HighLife
  printf '2\\n\\n ***\\n' | trojka life --batch --size 5x3"
)]
pub(crate) struct Command {
    #[command(flatten)]
    board: BoardArgs,
    /// Read a number of boards and the first of them, and print them all
    #[arg(long)]
    batch: bool,
    #[command(subcommand)]
    tool: Option<Tool>,
}

#[derive(Debug, clap::Subcommand)]
enum Tool {
    Run(Run),
}

impl Command {
    /// `batch` says that `--batch` stood before the game's name.
    pub(crate) fn run(self, batch: bool) -> Result<Launch> {
        match self.tool {
            Some(Tool::Run(_)) if batch => bail!(usage("`life run` takes no `--batch`")),
            Some(Tool::Run(run)) => run.run()?,
            None if batch || self.batch => play_batch(&self.board)?,
            None => return screen::launch(self.board),
        }
        Ok(Launch::Done)
    }
}

fn play_batch(board: &BoardArgs) -> Result<()> {
    let source = board.source();
    if board.soup.is_some() {
        bail!(usage(
            "`--batch` reads its board, so it takes no `--soup`; `life run` does"
        ));
    } else if start::in_library(&source).is_some() {
        bail!("`--batch` reads a count and a board; {}", batch::USE_RUN);
    }
    let size = board.size().unwrap_or(Size::CLASSIC);
    batch::play(&source, size, board.rule().unwrap_or_default())
}

fn usage(message: &str) -> UsageError {
    UsageError(message.to_owned())
}
