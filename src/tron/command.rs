//! The `tron` command line.

use std::path::PathBuf;
use std::time::Duration;

use clap::value_parser;
use color_eyre::Result;
use rand::RngExt;

use super::catalog::ArenaChoice;
use super::contest::Contest;
use super::drawing::Reading;
use super::driver::{Driver, Limits, Thinker, Who};
use super::screen::{self, Wishes};
use super::{Arena, Game, batch, protocol, record};
use crate::chance::{self, Chance};
use crate::console::{Dialogue, Source, UsageError};
use crate::level::{self, Level};
use crate::shell::{self, Launch};
use crate::text::Lines;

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
    /// A built-in name, `random`, `random:WxH`, `fit`, `WxH` or a file [default: classic]
    #[arg(long, value_parser = ArenaChoice::parse)]
    arena: Option<ArenaChoice>,
    /// Player 1: human, easy, medium, hard, expert or exec:COMMAND [default: human]
    #[arg(long, value_name = "WHO", value_parser = Who::parse)]
    p1: Option<Who>,
    /// Player 2, likewise
    #[arg(long, value_name = "WHO", value_parser = Who::parse)]
    p2: Option<Who>,
    /// Play through standard input and output
    #[arg(long)]
    batch: bool,
    #[command(flatten)]
    options: SeatOptions,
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
        options: ComputerOptions,
    },
    /// Play many games between two levels or bots, and sum them up
    #[command(after_help = "Example:
  trojka tron match --p1 exec:./bot --p2 hard --arena random --arena classic --games 40")]
    Match(MatchOptions),
}

#[derive(Debug, clap::Args)]
struct MatchOptions {
    /// The side whose results are counted: easy, medium, hard, expert or exec:COMMAND
    #[arg(long, value_name = "WHO", value_parser = parse_contestant)]
    p1: Who,
    /// Its opponent, likewise
    #[arg(long, value_name = "WHO", value_parser = parse_contestant)]
    p2: Who,
    /// A built-in name, `random`, `random:WxH`, `WxH` or a file; several are taken in turn
    #[arg(long, default_value = "random", value_parser = ArenaChoice::parse)]
    arena: Vec<ArenaChoice>,
    /// How many games to play; each pair shares an arena and swaps seats
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = value_parser!(u32).range(1..))]
    games: u32,
    /// Save each game's record in this folder
    #[arg(long, value_name = "FOLDER")]
    records: Option<PathBuf>,
    #[command(flatten)]
    options: SeatOptions,
}

#[derive(Debug, clap::Args)]
struct ComputerOptions {
    /// The computer's time for a move [default: a fixed amount of work, the same on every machine]
    #[arg(long, value_name = "MS", value_parser = level::milliseconds)]
    think: Option<Duration>,
    /// Make chance repeatable
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

#[derive(Debug, clap::Args)]
struct SeatOptions {
    #[command(flatten)]
    computer: ComputerOptions,
    /// The time for a move after which a bot forfeits; its first move gets 2000 more
    #[arg(long, value_name = "MS", default_value = "2000", value_parser = level::milliseconds)]
    timeout: Duration,
}

impl Command {
    /// `batch` says that `--batch` stood before the game's name.
    pub(crate) fn run(self, batch: bool) -> Result<Launch> {
        match self.tool {
            Some(_) if batch => return usage("--batch is for games, not for `bot` or `match`"),
            Some(Tool::Bot { level, options }) => {
                protocol::serve(Thinker::new(level, options.think, options.seed()))?;
            }
            Some(Tool::Match(options)) => options.contest()?.run()?,
            None if batch || self.batch => self.play_batch()?,
            None => return self.open_screens(),
        }
        Ok(Launch::Done)
    }

    fn open_screens(self) -> Result<Launch> {
        shell::require_terminal()?;
        let record = self.record.as_ref().map(|source| self.read_record(source));
        let has_seats = self.p1.is_some() || self.p2.is_some();
        let wishes = Wishes {
            record: record.transpose()?,
            arena: self.arena.filter(|_| self.record.is_none()),
            seats: has_seats.then(|| [self.p1, self.p2].map(Option::unwrap_or_default)),
            limits: self.options.limits(),
        };
        Ok(Launch::screens(move |session| {
            session.chance = chance::seeded(self.options.computer.seed());
            screen::open(wishes, session)
        }))
    }

    fn read_record(&self, source: &Source) -> Result<Game> {
        self.check_arena(*source == Source::Stdin)?;
        let mut lines = Lines::new(source.open()?);
        let blame = |error| source.blame(error);
        let drawn = record::read_arena(&mut lines, Reading::Ahead).map_err(blame)?;
        let arena = self.settle_arena(drawn, &mut chance::seeded(self.options.computer.seed()))?;
        record::read_steps(&mut lines, arena).map_err(blame)
    }

    /// Refuses an `--arena` that cannot go with steps from a file or a pipe.
    fn check_arena(&self, reads_stdin: bool) -> Result<()> {
        match &self.arena {
            Some(ArenaChoice::Fit) => usage(FIT_NEEDS_A_SCREEN),
            Some(ArenaChoice::File(Source::Stdin)) if reads_stdin => usage(STDIN_TWICE),
            _ => Ok(()),
        }
    }

    /// The arena that a record draws, else the one of `--arena`, else the classic one.
    fn settle_arena(&self, drawn: Option<Arena>, chance: &mut Chance) -> Result<Arena> {
        match (drawn, &self.arena) {
            (Some(_), Some(_)) => usage(TWO_ARENAS),
            (None, Some(choice)) => Ok(choice.load()?.arena_off_screen(chance)),
            (drawn, None) => Ok(drawn.unwrap_or_else(Arena::classic)),
        }
    }

    fn play_batch(&self) -> Result<()> {
        let seats = [&self.p1, &self.p2].map(|who| who.clone().unwrap_or_default());
        let is_named = self.record.is_some();
        let source = self.record.clone().unwrap_or_default();
        self.check_arena(source == Source::Stdin && (is_named || seats.contains(&Who::Human)))?;
        let reading = match source {
            Source::Stdin => Reading::InStep,
            Source::File(_) => Reading::Ahead,
        };
        let mut dialogue = Dialogue::open(source)?;
        let drawn = if is_named {
            dialogue.hint("type an arena's drawing, or the first step");
            dialogue.read(|lines| record::read_arena(lines, reading))?
        } else {
            None
        };
        let mut chance = chance::seeded(self.options.computer.seed());
        let arena = self.settle_arena(drawn, &mut chance)?;
        let drivers = seats.map(|who| Driver::seat(&who, self.options.limits(), chance.random()));
        batch::play(dialogue, Game::new(arena), drivers)
    }
}

impl MatchOptions {
    fn contest(self) -> Result<Contest> {
        if self.arena.contains(&ArenaChoice::Fit) {
            return usage(FIT_NEEDS_A_SCREEN);
        }
        Ok(Contest {
            sides: [self.p1, self.p2],
            arenas: self.arena,
            games: self.games,
            limits: self.options.limits(),
            seed: self.options.computer.seed(),
            records: self.records,
        })
    }
}

impl ComputerOptions {
    fn seed(&self) -> u64 {
        self.seed.unwrap_or_else(chance::fresh_seed)
    }
}

impl SeatOptions {
    fn limits(&self) -> Limits {
        Limits {
            think: self.computer.think,
            timeout: self.timeout,
        }
    }
}

fn parse_contestant(name: &str) -> Result<Who, &'static str> {
    match Who::parse(name) {
        Ok(Who::Human) | Err(_) => Err("expected easy, medium, hard, expert or exec:COMMAND"),
        contestant => contestant,
    }
}

const FIT_NEEDS_A_SCREEN: &str = "--arena fit is for a new game on screen; here, give WxH instead";
const STDIN_TWICE: &str =
    "standard input cannot be both --arena and the steps; `trojka tron -` reads a whole record";
const TWO_ARENAS: &str = "the record draws its own arena, so --arena cannot name another";

fn usage<T>(message: &str) -> Result<T> {
    Err(UsageError(message.to_owned()).into())
}
