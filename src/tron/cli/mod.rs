//! The `tron` command line.

mod batch;
mod bot;
mod cases;
mod matches;
mod script;
mod signs;
mod specification;
mod strict;
#[cfg(feature = "train")]
mod train;

use color_eyre::Result;
use rand::RngExt;

pub(crate) use self::specification::Batch;
use super::catalog::{ArenaChoice, ArenaSource};
use super::formats::drawing::ReadMode;
use super::formats::record;
use super::players::Computer;
use super::screen::{self, LaunchOptions};
use super::{Arena, Game};
use crate::check::StrictFlag;
use crate::console::{BatchFlag, Dialogue, Source, UsageError};
use crate::rng::{self, Rng};
use crate::shell::Launch;
use crate::text::Lines;
use crate::versus::flags::{ComputerFlags, SeatFlags};
use crate::versus::matches::MatchSettings;
use crate::versus::tournament::TournamentSettings;
use crate::versus::{Agent, BySide, Level, Seat};

/// Light cycles: outlast a friend, the computer or a bot
#[derive(Debug, clap::Args)]
#[command(
    args_conflicts_with_subcommands = true,
    after_help = "Examples:
  trojka tron --p2 hard --arena pillars     Ride against the computer
  trojka tron --p1 expert --p2 exec:./bot   Watch it play your bot
  trojka tron round.txt                     Replay a record
  printf 'lp\\n.\\n' | trojka tron --batch    Play through a pipe"
)]
pub(crate) struct Command {
    #[command(subcommand)]
    tool: Option<Tool>,
    /// A record to replay, or with --batch the input; `-` is standard input
    record: Option<Source>,
    /// A built-in name, `random`, `random:WxH`, `fit`, `tour`, `WxH` or a file [default: on
    /// screen tour, else classic]
    #[arg(long, value_parser = ArenaChoice::parse)]
    arena: Option<ArenaChoice>,
    /// Player 1: human, easy, medium, hard, expert or exec:COMMAND [default: human]
    #[arg(long, value_name = "WHO", value_parser = Seat::parse)]
    p1: Option<Seat>,
    /// Player 2, likewise
    #[arg(long, value_name = "WHO", value_parser = Seat::parse)]
    p2: Option<Seat>,
    #[command(flatten)]
    batch: BatchFlag,
    #[command(flatten)]
    strict: StrictFlag,
    #[command(flatten)]
    options: SeatFlags,
}

#[derive(Debug, clap::Subcommand)]
enum Tool {
    /// Play as a bot of the 2010 Google AI Challenge, through standard input and output
    #[command(after_help = "Example:
  trojka tron bot --level expert --think 900")]
    Bot {
        /// How well to play
        #[arg(long, default_value_t = Level::Expert, value_enum, ignore_case = true)]
        level: Level,
        #[command(flatten)]
        options: ComputerFlags,
    },
    /// Play many games between two levels or bots, and sum them up
    #[command(after_help = "Example:
  trojka tron match --p1 exec:./bot --p2 hard --arena random --arena classic --games 40")]
    Match {
        #[command(flatten)]
        arenas: Arenas,
        #[command(flatten)]
        settings: MatchSettings,
    },
    /// Play a round robin among levels and bots, and print its crosstable
    #[command(after_help = "Example:
  trojka tron tournament ala=exec:./ala olek=exec:./olek easy medium --games 40")]
    Tournament {
        #[command(flatten)]
        arenas: Arenas,
        #[command(flatten)]
        settings: TournamentSettings,
    },
    /// Fit a new network for the engine, by self-play
    #[cfg(feature = "train")]
    #[command(after_help = "Example:
  trojka tron train network.txt")]
    Train(train::Flags),
    /// Prove that the classic arena's start is not lost, and write the opening book
    #[cfg(feature = "train")]
    #[command(after_help = "Example:
  trojka tron book book.txt")]
    Book {
        /// Where to write the book
        output: std::path::PathBuf,
    },
}

#[derive(Debug, clap::Args)]
struct Arenas {
    /// A built-in name, `random`, `random:WxH`, `WxH` or a file; several are taken in turn
    #[arg(long, default_value = "random", value_parser = ArenaChoice::parse)]
    arena: Vec<ArenaChoice>,
}

impl Command {
    pub(crate) fn run(self, before: BatchFlag) -> Result<Launch> {
        let is_batch = self.batch.or(before, self.tool.is_some())?;
        let has_agent = [self.p1, self.p2].map(Option::unwrap_or_default) != [Seat::Human; 2];
        let extensions = [
            ("--arena", self.arena.is_some()),
            ("computer player", has_agent),
        ];
        let is_strict = self.strict.is_set(is_batch, &extensions)?;
        match self.tool {
            Some(Tool::Bot { level, options }) => {
                bot::serve(Computer::new(level, options.think, options.seed()))?;
            }
            Some(Tool::Match { arenas, settings }) => settings.run(&fixtures(&arenas.arena)?)?,
            Some(Tool::Tournament { arenas, settings }) => {
                settings.run(&fixtures(&arenas.arena)?)?;
            }
            #[cfg(feature = "train")]
            Some(Tool::Train(flags)) => train::network(flags)?,
            #[cfg(feature = "train")]
            Some(Tool::Book { output }) => train::book(&output)?,
            None if is_strict => strict::play(&self.record.unwrap_or_default())?,
            None if is_batch => self.play_batch()?,
            None => return self.open_screens(),
        }
        Ok(Launch::Done)
    }

    fn open_screens(self) -> Result<Launch> {
        crate::terminal::require_terminal()?;
        let record = self.record.as_ref().map(|source| self.read_record(source));
        let has_seats = self.p1.is_some() || self.p2.is_some();
        let options = LaunchOptions {
            record: record.transpose()?,
            arena: if self.record.is_none() {
                self.arena
            } else {
                None
            },
            seats: has_seats.then(|| [self.p1, self.p2].map(Option::unwrap_or_default)),
            limits: self.options.limits(),
        };
        Ok(Launch::screens(move |session| {
            session.rng = rng::seeded(self.options.computer.seed());
            screen::open(options, session)
        }))
    }

    fn read_record(&self, source: &Source) -> Result<Game> {
        self.check_arena(*source == Source::Stdin)?;
        let mut lines = Lines::new(source.open()?);
        let blame = |error| source.blame(error);
        let drawn = record::read_arena(&mut lines, ReadMode::WholeFile).map_err(blame)?;
        let arena = self.resolve_arena(drawn, &mut rng::seeded(self.options.computer.seed()))?;
        record::read_steps(&mut lines, arena).map_err(blame)
    }

    /// Refuses an `--arena` that cannot go with steps from a file or a pipe.
    fn check_arena(&self, reads_stdin: bool) -> Result<()> {
        match &self.arena {
            Some(ArenaChoice::Fit) => usage(FIT_NEEDS_A_SCREEN),
            Some(ArenaChoice::Tour) => usage(TOUR_NEEDS_A_SCREEN),
            Some(ArenaChoice::File(Source::Stdin)) if reads_stdin => usage(STDIN_TWICE),
            _ => Ok(()),
        }
    }

    /// The arena that a record draws, else the one of `--arena`, else the classic one.
    fn resolve_arena(&self, drawn: Option<Arena>, rng: &mut Rng) -> Result<Arena> {
        match (drawn, &self.arena) {
            (Some(_), Some(_)) => usage(TWO_ARENAS),
            (None, Some(choice)) => Ok(choice.load()?.arena_off_screen(rng)),
            (drawn, None) => Ok(drawn.unwrap_or_else(Arena::classic)),
        }
    }

    fn play_batch(&self) -> Result<()> {
        let seats = [self.p1, self.p2].map(Option::unwrap_or_default);
        let is_named = self.record.is_some();
        let source = self.record.clone().unwrap_or_default();
        self.check_arena(source == Source::Stdin && (is_named || seats.contains(&Seat::Human)))?;
        let mode = match source {
            Source::Stdin => ReadMode::Interactive,
            Source::File(_) => ReadMode::WholeFile,
        };
        let mut dialogue = Dialogue::open(source)?;
        let drawn = if is_named {
            dialogue.hint("type an arena's drawing, or the first step");
            dialogue.read(|lines| record::read_arena(lines, mode))?
        } else {
            None
        };
        let mut rng = rng::seeded(self.options.computer.seed());
        let arena = self.resolve_arena(drawn, &mut rng)?;
        let agents =
            BySide(seats).map(|seat| Agent::new(seat, self.options.limits(), rng.random()));
        batch::play(dialogue, Game::new(arena), &agents)
    }
}

fn fixtures(arenas: &[ArenaChoice]) -> Result<Vec<(String, ArenaSource)>> {
    if arenas.contains(&ArenaChoice::Fit) {
        return usage(FIT_NEEDS_A_SCREEN);
    }
    if arenas.contains(&ArenaChoice::Tour) {
        return usage(TOUR_NEEDS_A_SCREEN);
    }
    let load = |choice: &ArenaChoice| Ok((choice.to_string(), choice.load()?));
    arenas.iter().map(load).collect()
}

const FIT_NEEDS_A_SCREEN: &str = "--arena fit is for a new game on screen; here, give WxH instead";
const TOUR_NEEDS_A_SCREEN: &str =
    "--arena tour is for a new match on screen; here, name an arena instead";
const STDIN_TWICE: &str =
    "standard input cannot be both --arena and the steps; `trojka tron -` reads a whole record";
const TWO_ARENAS: &str = "the record draws its own arena, so --arena cannot name another";

fn usage<T>(message: &str) -> Result<T> {
    Err(UsageError(message.to_owned()).into())
}
