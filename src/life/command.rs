//! The `life` command line.

use color_eyre::eyre::{Result, bail};

use super::run::Run;
use super::start::{self, BoardArgs};
use super::{Size, batch, screen};
use crate::console::{BatchFlag, UsageError};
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
    #[command(flatten)]
    batch: BatchFlag,
    #[command(subcommand)]
    tool: Option<Tool>,
}

#[derive(Debug, clap::Subcommand)]
enum Tool {
    Run(Run),
}

impl Command {
    pub(crate) fn run(self, before: BatchFlag) -> Result<Launch> {
        let is_batch = self.batch.or(before, self.tool.is_some())?;
        match self.tool {
            Some(Tool::Run(run)) => run.run()?,
            None if is_batch => play_batch(&self.board)?,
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
