//! An unfinished match: the record of its present game, under comments that hold all the rest.

use std::fmt::{self, Display};
use std::io::BufRead;
use std::num::NonZeroU32;
use std::str::FromStr;
use std::time::Duration;

use super::record;
use crate::gangsters::rules::{Game, Side};
use crate::text::{InputError, InputErrorKind, Lines, printable, quote};
use crate::versus::result::Id;
use crate::versus::{BySide, Seat};

const VERSION: u32 = 3;
const NO_ID: &str = "nothing";
const NO_CLOCK: &str = "off";

/// The time that each person has for a game, and what is left of it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct ClockTimes {
    pub(crate) each: Duration,
    pub(crate) left: BySide<Duration>,
}

impl ClockTimes {
    pub(crate) fn new(each: Duration) -> Self {
        Self {
            each,
            left: BySide([each; 2]),
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct SavedGame {
    pub(crate) board_name: String,
    pub(crate) seats: BySide<Seat>,
    pub(crate) names: BySide<String>,
    pub(crate) had_help: bool,
    /// It was played on from a review, and is not scored.
    pub(crate) is_variation: bool,
    /// The id of its result in the history, if it has ended once and that was undone.
    pub(crate) replaces: Option<Id>,
    /// The id of its match in the history, if it has one yet.
    pub(crate) match_id: Option<Id>,
    /// The wins that take the match.
    pub(crate) first_to: u32,
    pub(crate) clock: Option<ClockTimes>,
    /// The match's finished games.
    pub(crate) earlier: Vec<Game>,
    pub(crate) think: Duration,
    pub(crate) seed: u64,
    pub(crate) game: Game,
}

impl Display for SavedGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "# trojka gangsters save: {VERSION}")?;
        writeln!(f, "# board: {}", printable(&self.board_name))?;
        for side in Side::BOTH {
            writeln!(f, "# {side}: {}", self.seats[side].id())?;
        }
        for side in Side::BOTH {
            writeln!(f, "# {side} name: {}", printable(&self.names[side]))?;
        }
        writeln!(f, "# helped: {}", self.had_help)?;
        writeln!(f, "# variation: {}", self.is_variation)?;
        for (name, id) in [("replaces", &self.replaces), ("match", &self.match_id)] {
            match id {
                Some(id) => writeln!(f, "# {name}: {id}")?,
                None => writeln!(f, "# {name}: {NO_ID}")?,
            }
        }
        writeln!(f, "# first to: {}", self.first_to)?;
        match self.clock {
            Some(ClockTimes { each, left }) => {
                let BySide([red, green]) = left.map(|time| time.as_millis());
                writeln!(f, "# clock: {} {red} {green}", each.as_millis())?;
            }
            None => writeln!(f, "# clock: {NO_CLOCK}")?,
        }
        writeln!(f, "# earlier games: {}", self.earlier.len())?;
        for game in &self.earlier {
            let record = game.to_string();
            writeln!(f, "# lines: {}", record.lines().count())?;
            for line in record.lines() {
                writeln!(f, "# line: {line}")?;
            }
        }
        writeln!(f, "# think: {}", self.think.as_millis())?;
        writeln!(f, "# seed: {}", self.seed)?;
        writeln!(f, "# turns: {}", self.game.turns().len())?;
        self.game.fmt(f)
    }
}

pub(crate) fn read(input: impl BufRead) -> Result<SavedGame, InputError> {
    let lines = &mut Lines::new(input);
    let version: u32 = field(lines, "trojka gangsters save")?;
    if version != VERSION {
        let cause = format!("it has version {version}, and this trojka reads version {VERSION}");
        return Err(InputError::new(cause).with_kind(InputErrorKind::Unsupported));
    }
    let board_name = field(lines, "board")?;
    let seats = BySide([field(lines, "red")?, field(lines, "green")?]);
    let names = BySide([field(lines, "red name")?, field(lines, "green name")?]);
    let had_help = field(lines, "helped")?;
    let is_variation = field(lines, "variation")?;
    let replaces = optional_id(lines, "replaces")?;
    let match_id = optional_id(lines, "match")?;
    let first_to = field::<NonZeroU32>(lines, "first to")?.get();
    let clock = clock(lines)?;
    let earlier = earlier_games(lines, first_to)?;
    let think = Duration::from_millis(field(lines, "think")?);
    let seed = field(lines, "seed")?;
    let expected: usize = field(lines, "turns")?;
    let game = record::read(lines)?;
    // Cut short at the end of a line, a record would still be a record.
    let found = game.turns().len();
    if found != expected {
        let cause = format!("it should have {expected} turns, and has {found}");
        return Err(InputError::new(cause).with_kind(InputErrorKind::UnexpectedEnd));
    }
    Ok(SavedGame {
        board_name,
        seats,
        names,
        had_help,
        is_variation,
        replaces,
        match_id,
        first_to,
        clock,
        earlier,
        think,
        seed,
        game,
    })
}

fn clock(lines: &mut Lines<impl BufRead>) -> Result<Option<ClockTimes>, InputError> {
    let text: String = field(lines, "clock")?;
    if text == NO_CLOCK {
        return Ok(None);
    }
    let time = |word: &str| Some(Duration::from_millis(word.parse::<u32>().ok()?.into()));
    let times: Option<Vec<Duration>> = text.split_whitespace().map(time).collect();
    match times.as_deref() {
        Some(&[each, red, green]) if !each.is_zero() && red.max(green) <= each => {
            Ok(Some(ClockTimes {
                each,
                left: BySide([red, green]),
            }))
        }
        _ => {
            let expected =
                "`off`, or the milliseconds for a game and those that red and green have left";
            let cause = format!("found {}, expected {expected}", quote(&text));
            Err(InputError::new(cause).at_line(lines.count()))
        }
    }
}

fn earlier_games(lines: &mut Lines<impl BufRead>, first_to: u32) -> Result<Vec<Game>, InputError> {
    let mut games: Vec<Game> = Vec::new();
    let mut wins: BySide<u32> = BySide::default();
    for _ in 0..field::<usize>(lines, "earlier games")? {
        let length: usize = field(lines, "lines")?;
        let start = lines.count();
        let fault = |cause: &dyn Display| {
            InputError::new(format!("the earlier game that starts here {cause}")).at_line(start)
        };
        let mut record = String::new();
        for _ in 0..length {
            record += &field::<String>(lines, "line")?;
            record.push('\n');
        }
        let game: Game = record
            .parse()
            .map_err(|error| fault(&format_args!("cannot be read: {error}")))?;
        let outcome = game.outcome().ok_or_else(|| fault(&"is not finished"))?;
        if let Some(winner) = outcome.winner() {
            wins[winner] += 1;
        }
        if wins.contains(&first_to) {
            return Err(fault(&"has ended the match"));
        }
        games.push(game);
    }
    Ok(games)
}

fn optional_id(lines: &mut Lines<impl BufRead>, name: &str) -> Result<Option<Id>, InputError> {
    let id: Id = field(lines, name)?;
    Ok((id.to_string() != NO_ID).then_some(id))
}

/// Reads the line `# name: value`.
fn field<T: FromStr>(lines: &mut Lines<impl BufRead>, name: &str) -> Result<T, InputError> {
    let number = lines.count() + 1;
    let text = lines.read()?.map(|line| line.text).unwrap_or_default();
    let value = text.strip_prefix(&format!("# {name}:"));
    value
        .and_then(|value| value.trim().parse().ok())
        .ok_or_else(|| {
            let cause = format!("found {}, expected `# {name}:` and its value", quote(&text));
            InputError::new(cause).at_line(number)
        })
}
