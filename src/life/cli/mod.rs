//! The `life` command line.

mod args;
mod batch;
mod cases;
mod census;
mod pictures;
mod run;
mod runner;
mod simulation;
mod specification;
mod strict;

use std::io::BufRead;

use color_eyre::eyre::{Result, bail};

use super::rules::Topology;
use super::screen::{self, LaunchOptions};
use super::{Pattern, Size, catalog};
use crate::check::StrictFlag;
use crate::console::{BatchFlag, UsageError, tell};
use crate::rng;
use crate::shell::Launch;
use args::BoardArgs;
use census::Census;
use pictures::ViewFlag;
use run::Run;
pub(crate) use specification::Batch;

/// Conway's Life, on the plane or a torus: watch it, draw in it, or run it from a script
#[derive(Debug, clap::Args)]
#[command(
    args_conflicts_with_subcommands = true,
    after_help = "Examples:
  trojka life gosper-glider-gun
  trojka life --tour
  trojka life --soup 35 --size 1000x1000 --rule HighLife
  printf '2\\n\\n ***\\n' | trojka life --batch --size 5x3"
)]
pub(crate) struct Command {
    #[command(flatten)]
    board: BoardArgs,
    /// Show the board flat, or wrapped round a torus in three dimensions
    #[arg(long, ignore_case = true)]
    view: Option<ViewFlag>,
    /// Play soups, famous patterns and other rules for ever
    #[arg(long, conflicts_with_all = ["pattern", "size", "rule", "soup", "view"])]
    tour: bool,
    #[command(flatten)]
    batch: BatchFlag,
    #[command(flatten)]
    strict: StrictFlag,
    #[command(subcommand)]
    tool: Option<Tool>,
}

#[derive(Debug, clap::Subcommand)]
enum Tool {
    Run(Run),
    Census(Census),
}

impl Command {
    pub(crate) fn run(self, before: BatchFlag) -> Result<Launch> {
        let is_batch = self.batch.or(before, self.tool.is_some())?;
        let extensions = [
            ("--rule", self.board.rule().is_some()),
            ("--size", self.board.topology().is_some()),
            ("--soup", self.board.soup.is_some()),
        ];
        let is_strict = self.strict.is_set(is_batch, &extensions)?;
        match self.tool {
            Some(Tool::Run(run)) => run.run()?,
            Some(Tool::Census(census)) => census.run()?,
            None if is_batch && (self.tour || self.view.is_some()) => {
                let cause = "`--batch` has no screen, so it takes no `--view` or `--tour`";
                bail!(UsageError(cause.to_owned()));
            }
            None if is_strict => strict::play(&self.board.source())?,
            None if is_batch => play_batch(&self.board)?,
            None => return launch(&self.board, self.view == Some(ViewFlag::Donut), self.tour),
        }
        Ok(Launch::Done)
    }
}

fn play_batch(board: &BoardArgs) -> Result<()> {
    let source = board.source();
    if board.soup.is_some() {
        let cause = "`--batch` reads its board, so it takes no `--soup`; `life run` does";
        bail!(UsageError(cause.to_owned()));
    } else if catalog::in_library(&source).is_some() {
        bail!("`--batch` reads a count and a board; {}", batch::USE_RUN);
    }
    let rule = board.rule().unwrap_or_default();
    let Some(size) = board.topology().map_or(Some(Size::CLASSIC), Topology::size) else {
        let cause = "`--batch` is always a torus; `life run` takes `--size infinite`";
        bail!(UsageError(cause.to_owned()));
    };
    if rule.states() > 2 {
        let cause = format!(
            "`--batch` shows two states, and {rule} is a Generations rule; `life run` takes it"
        );
        bail!(UsageError(cause));
    }
    batch::play(&source, size, rule)
}

fn launch(board: &BoardArgs, is_donut: bool, is_tour: bool) -> Result<Launch> {
    if is_donut && board.topology() == Some(Topology::Plane) {
        let cause = "the donut is a torus, so `--view donut` takes no `--size infinite`";
        bail!(UsageError(cause.to_owned()));
    }
    crate::terminal::require_terminal()?;
    let pattern = if is_tour { None } else { read_pattern(board)? };
    let options = LaunchOptions {
        pattern: pattern.map(|pattern| (board.source(), pattern)),
        topology: board.topology(),
        rule: board.rule(),
        soup: board.soup,
        seed: board.seed,
        is_donut,
        is_tour,
    };
    let rng = rng::seeded(board.seed());
    Ok(Launch::pictures(move |session| {
        session.rng = rng;
        screen::open(options, session)
    }))
}

/// The pattern that is named, or else piped in.
fn read_pattern(board: &BoardArgs) -> Result<Option<Pattern>> {
    let source = board.source();
    if board.pattern.is_some() {
        if source.is_terminal() {
            tell(&args::typing_hint());
        }
        return catalog::read(&source).map(Some);
    }
    if board.soup.is_some() || source.is_terminal() {
        return Ok(None);
    }
    let mut piped = source.open()?;
    if piped.fill_buf()?.is_empty() {
        return Ok(None);
    }
    Ok(Some(Pattern::read(piped)?))
}
