//! An unfinished game: its record, under comments that say who plays it.

use std::fmt::{self, Display};
use std::io::BufRead;
use std::str::FromStr;
use std::time::Duration;

use super::record;
use crate::gangsters::rules::{Game, Side};
use crate::text::{InputError, InputErrorKind, Lines, printable, quote};
use crate::versus::{BySide, Seat, history};

const VERSION: u32 = 3;
const NO_RESULT: &str = "nothing";

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct SavedGame {
    pub(crate) board_name: String,
    pub(crate) seats: BySide<Seat>,
    /// Empty in a save of version 1.
    pub(crate) names: BySide<String>,
    pub(crate) had_help: bool,
    /// It was played on from a review, and is not scored.
    pub(crate) is_variation: bool,
    /// The id of its result in the history, if it has ended once and that was undone.
    pub(crate) replaces: Option<String>,
    pub(crate) think: Duration,
    pub(crate) seed: u64,
    pub(crate) game: Game,
}

impl Display for SavedGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "# trojka gangsters save: {VERSION}")?;
        writeln!(f, "# board: {}", printable(&self.board_name))?;
        for side in Side::BOTH {
            // A file never names a command to run, so a person takes over from a bot.
            let seat = Some(self.seats[side]).filter(|seat| !matches!(seat, Seat::Bot(_)));
            writeln!(f, "# {side}: {}", seat.unwrap_or_default())?;
        }
        for side in Side::BOTH {
            writeln!(f, "# {side} name: {}", printable(&self.names[side]))?;
        }
        writeln!(f, "# helped: {}", self.had_help)?;
        writeln!(f, "# variation: {}", self.is_variation)?;
        let replaces = self.replaces.as_deref().unwrap_or(NO_RESULT);
        writeln!(f, "# replaces: {replaces}")?;
        writeln!(f, "# think: {}", self.think.as_millis())?;
        writeln!(f, "# seed: {}", self.seed)?;
        writeln!(f, "# turns: {}", self.game.turns().len())?;
        self.game.fmt(f)
    }
}

pub(crate) fn read(input: impl BufRead) -> Result<SavedGame, InputError> {
    let lines = &mut Lines::new(input);
    let version: u32 = field(lines, "trojka gangsters save")?;
    if !(1..=VERSION).contains(&version) {
        let cause = format!("it has version {version}, and this trojka reads up to {VERSION}");
        return Err(InputError::new(cause).with_kind(InputErrorKind::Unsupported));
    }
    let board_name = field(lines, "board")?;
    let seats = BySide([field(lines, "red")?, field(lines, "green")?]);
    let mut names: BySide<String> = BySide::default();
    let mut had_help = false;
    if version >= 2 {
        names = BySide([field(lines, "red name")?, field(lines, "green name")?]);
        had_help = field(lines, "helped")?;
    }
    let mut is_variation = false;
    let mut replaces: Option<String> = None;
    if version >= 3 {
        is_variation = field(lines, "variation")?;
        let id: String = field(lines, "replaces")?;
        if !history::is_id(&id) {
            let cause = format!("found {}, expected the id of a result", quote(&id));
            return Err(InputError::new(cause).at_line(lines.count()));
        }
        replaces = (id != NO_RESULT).then_some(id);
    }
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
        think,
        seed,
        game,
    })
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
