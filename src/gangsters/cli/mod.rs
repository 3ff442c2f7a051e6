//! The `gangsters` command line.

mod batch;
mod bot;
mod cases;
mod matches;
mod moves;
mod script;
mod solve;
mod specification;
#[cfg(feature = "train")]
mod train;

use std::ffi::{OsStr, OsString};
use std::io::BufRead;
use std::path::Path;
use std::time::Duration;

use color_eyre::eyre::{Result, bail};

pub(crate) use self::specification::Batch;
use super::catalog::boards;
use super::formats::{drawing, record};
use super::players::{DEFAULT_THINK, Players};
use super::rules::{Game, Position};
use super::screen;
use crate::console::{self, BatchFlag, Source, UsageError, milliseconds};
use crate::rng;
use crate::shell::Launch;
use crate::text::{self, Lines};
use crate::versus::flags::{ComputerFlags, SeatFlags};
use crate::versus::matches::MatchSettings;
use crate::versus::tournament::TournamentSettings;
use crate::versus::{BySide, Level, Seat};

const BOARD_HELP: &str = "A built-in board, WxH for an open one, or a file with a drawing";
const BOARDS_HELP: &str =
    "A built-in board, WxH or a file; several are taken in turn [default: every built-in one]";

/// Slide the box of diamonds onto your own parking row
#[derive(Debug, clap::Args)]
#[command(
    args_conflicts_with_subcommands = true,
    after_help = format!("{}

Examples:
  trojka gangsters                                set up a match
  trojka gangsters --board docks --green hard     play red against the computer
  trojka gangsters game.txt                       go on with a record, or review it
  printf 'c2-b2,c1-e3\\n.\\n' | trojka gangsters --batch", board_list())
)]
pub(crate) struct Command {
    /// A game to go on from: a drawing, then a turn a line (- is standard input)
    record: Option<Source>,
    #[arg(long, value_name = "B", help = BOARD_HELP)]
    board: Option<OsString>,
    /// Who plays red: human (the default), easy, medium, hard, expert or exec:COMMAND
    #[arg(long, value_name = "WHO", value_parser = Seat::parse)]
    red: Option<Seat>,
    /// Who plays green
    #[arg(long, value_name = "WHO", value_parser = Seat::parse)]
    green: Option<Seat>,
    #[command(flatten)]
    batch: BatchFlag,
    #[command(flatten)]
    options: SeatFlags,
    #[command(subcommand)]
    subcommand: Option<Subcommand>,
}

#[derive(Debug, clap::Subcommand)]
enum Subcommand {
    /// Prove who wins, how soon, and by which turn
    #[command(after_help = format!("{}

Examples:
  trojka gangsters solve --board 5x5
  trojka gangsters solve game.txt --think 5000", board_list()))]
    Solve {
        /// A drawing or a record, solved after its last turn [default: standard input]
        record: Option<Source>,
        #[arg(long, value_name = "B", help = BOARD_HELP)]
        board: Option<OsString>,
        /// Stop after this many milliseconds with the best so far
        #[arg(long, value_name = "MS", value_parser = milliseconds, default_value = "60000")]
        think: Duration,
        /// Also try to prove that neither side can force a win
        #[arg(long)]
        draws: bool,
    },
    /// List the legal turns, or count the sequences of them
    #[command(after_help = "Examples:
  trojka gangsters moves game.txt
  trojka gangsters moves --board classic --perft 4")]
    Moves {
        /// A drawing or a record, taken after its last turn [default: standard input]
        record: Option<Source>,
        #[arg(long, value_name = "B", help = BOARD_HELP)]
        board: Option<OsString>,
        /// Print only how many sequences of N turns there are
        #[arg(long, value_name = "N")]
        perft: Option<u8>,
    },
    /// Play as an engine of the Universal Game Interface, through standard input and output
    #[command(after_help = "Example:
  printf 'ugi\\nposition startpos\\ngo movetime 100\\n' | trojka gangsters bot")]
    Bot {
        /// How well to play
        #[arg(long, default_value_t = Level::Expert, value_enum, ignore_case = true)]
        level: Level,
        #[command(flatten)]
        options: ComputerFlags,
    },
    /// Play many games between two levels or bots, and sum them up
    #[command(after_help = "Example:
  trojka gangsters match --p1 exec:./bot --p2 medium --board docks --board yard --games 40")]
    Match {
        #[arg(long, value_name = "B", help = BOARDS_HELP)]
        board: Vec<OsString>,
        #[command(flatten)]
        settings: MatchSettings,
    },
    /// Play a round robin among levels and bots, and print its crosstable
    #[command(after_help = "Example:
  trojka gangsters tournament ala=exec:./ala olek=exec:./olek easy medium --think 100")]
    Tournament {
        #[arg(long, value_name = "B", help = BOARDS_HELP)]
        board: Vec<OsString>,
        #[command(flatten)]
        settings: TournamentSettings,
    },
    /// Tune the evaluation's weights by self-play
    #[cfg(feature = "train")]
    #[command(after_help = "Example:\n  trojka gangsters train weights.txt")]
    Train(train::Args),
    /// Find a set of puzzles
    #[cfg(feature = "train")]
    #[command(after_help = "Example:\n  trojka gangsters puzzles puzzles.txt")]
    Puzzles(train::Args),
}

impl Command {
    pub(crate) fn run(self, before: BatchFlag) -> Result<Launch> {
        let is_batch = self.batch.or(before, self.subcommand.is_some())?;
        let players = Players {
            seats: BySide([self.red, self.green]).map(Option::unwrap_or_default),
            think: self.options.computer.think.unwrap_or(DEFAULT_THINK),
            seed: self.options.computer.seed(),
        };
        match self.subcommand {
            Some(Subcommand::Bot { level, options }) => {
                let think = options.think;
                let seed = options.seed();
                bot::Engine { level, think, seed }.serve()?;
            }
            Some(Subcommand::Match { board, settings }) => settings.run(&fixtures(&board)?)?,
            Some(Subcommand::Tournament { board, settings }) => settings.run(&fixtures(&board)?)?,
            Some(Subcommand::Moves {
                record,
                board,
                perft,
            }) => {
                moves::run(&game_to_study(record, board.as_deref())?, perft)?;
            }
            Some(Subcommand::Solve {
                record,
                board,
                think,
                draws,
            }) => {
                solve::run(&game_to_study(record, board.as_deref())?, think, draws)?;
            }
            #[cfg(feature = "train")]
            Some(Subcommand::Train(args)) => args.run(train::weights)?,
            #[cfg(feature = "train")]
            Some(Subcommand::Puzzles(args)) => args.run(train::puzzles)?,
            None if is_batch => {
                let source = self.record.unwrap_or_default();
                batch::play(
                    source.clone(),
                    named_board(self.board.as_deref(), Some(&source))?,
                    &players,
                    &players.agents(self.options.limits().timeout),
                )?;
            }
            None => return self.open_screens(players),
        }
        Ok(Launch::Done)
    }

    /// The set-up page, and over it a game if the command line says anything about one.
    fn open_screens(self, players: Players) -> Result<Launch> {
        let record = self.record.as_ref();
        let board = self.board.as_deref();
        let named = named_board(board, record)?;
        crate::terminal::require_terminal()?;
        let game = match (record, board) {
            (None, None) if self.red.or(self.green).is_none() => None,
            (None, None) => {
                let usual = &boards::all()[0];
                Some((usual.name.to_owned(), Game::new(usual.start)))
            }
            (Some(Source::File(path)), _) => {
                Some((text::file_name(path), read_game(record, named)?))
            }
            (_, board) => {
                let title = text::file_name(Path::new(board.unwrap_or("input".as_ref())));
                Some((title, read_game(record, named)?))
            }
        };
        Ok(Launch::screens(move |session| {
            session.rng = rng::seeded(players.seed);
            let limits = self.options.limits();
            let seats = players.has_bot().then_some(players.seats);
            let mut pages = vec![screen::setup_page(limits, seats, session)];
            if let Some((title, game)) = game {
                pages.push(screen::play_page(
                    game,
                    &title,
                    players,
                    limits.timeout,
                    session,
                ));
            }
            Ok(pages)
        }))
    }
}

fn board_list() -> String {
    let names: Vec<&str> = boards::all().iter().map(|board| board.name).collect();
    format!("Built-in boards: {}", names.join(", "))
}

fn fixtures(names: &[OsString]) -> Result<Vec<(String, Position)>> {
    if names.is_empty() {
        let all = boards::all().iter();
        return Ok(all
            .map(|board| (board.name.to_owned(), board.start))
            .collect());
    }
    let load = |name: &OsString| {
        let start = named_board(Some(name), None)?.unwrap_or_else(Position::classic);
        Ok((name.to_string_lossy().into_owned(), start))
    };
    names.iter().map(load).collect()
}

/// The board that `--board` names. If it and the `record` are both standard input, they are one
/// text, and the record's reader finds the drawing.
fn named_board(name: Option<&OsStr>, record: Option<&Source>) -> Result<Option<Position>> {
    let Some(name) = name else {
        return Ok(None);
    };
    let spelled = name.to_string_lossy();
    let misuse = |cause: &str| UsageError(format!("--board {}: {cause}", text::quote(&spelled)));
    if let Some(board) = boards::named(&spelled) {
        return Ok(Some(board.start));
    }
    if let Some((width, height)) = text::dimensions(&spelled) {
        let open = Position::open(width, height);
        return Ok(Some(
            open.map_err(|_| misuse("a board has 3 to 12 columns and rows"))?,
        ));
    }
    match Source::from(name.to_owned()) {
        Source::Stdin if record == Some(&Source::Stdin) => Ok(None),
        Source::File(_) if matches!(Path::new(name).try_exists(), Ok(false)) => {
            bail!(misuse(&format!("no such board or file. {}", board_list())))
        }
        source => source.read(drawing::read_alone).map(Some),
    }
}

/// The game of `solve` and `moves`, which is on standard input if nothing else is named.
fn game_to_study(record: Option<Source>, board: Option<&OsStr>) -> Result<Game> {
    let record = record.or(board.is_none().then_some(Source::Stdin));
    read_game(record.as_ref(), named_board(board, record.as_ref())?)
}

/// The game that a record and `--board` make together.
fn read_game(record: Option<&Source>, named: Option<Position>) -> Result<Game> {
    let Some(source) = record else {
        return Ok(Game::new(named.unwrap_or_else(Position::classic)));
    };
    if source.is_terminal() {
        console::tell(&format!(
            "type a drawing or turns, then {}; or name a file or a --board",
            console::END_OF_INPUT
        ));
    }
    let read = |lines: &mut Lines<&mut dyn BufRead>| match (named, drawing::read(lines)?) {
        (Some(_), Some(_)) => Ok(None),
        (named, drawn) => {
            let start = named.or(drawn);
            let game = record::read_turns(lines, start.unwrap_or_else(Position::classic))?;
            Ok(Some((game, start.is_some())))
        }
    };
    let Some((game, has_board)) = source.read(|input| drawing::read_file(input, read))? else {
        bail!(UsageError(batch::TWO_BOARDS.to_owned()));
    };
    if !has_board && game == Game::new(Position::classic()) {
        console::tell(&format!(
            "{source} has no drawing and no turns, so the board is `classic`"
        ));
    }
    Ok(game)
}
