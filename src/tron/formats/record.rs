//! Games as text: an arena's drawing, unless it is the classic one, then a line for each step.

use std::fmt::{self, Display};
use std::io::BufRead;
use std::str::FromStr;

use super::drawing::{self, ReadMode};
use crate::text::{self, InputError, InputErrorKind, InputLine, Lines};
use crate::tron::{Arena, Game, IllegalStep, Outcome, Player, Step, Turn};

const FORFEIT: char = '!';

impl Game {
    /// The text that [`Self::from_record`] and `trojka tron --batch` read.
    pub fn to_record(&self) -> String {
        let drawing = (*self.arena() != Arena::classic()).then(|| self.arena().to_string());
        let steps = self.steps().iter().map(|step| format!("{step}\n"));
        drawing.into_iter().chain(steps).collect()
    }

    /// Plays a record to the game's end or its own, whichever comes first.
    ///
    /// ```
    /// use trojka::tron::{Game, Outcome};
    ///
    /// let game = Game::from_record("lp\n\n.\n")?;
    /// assert_eq!(game.outcome(), Some(Outcome::Draw));
    /// assert_eq!(game.to_record(), "lp\n  \n.\n");
    /// # Ok::<(), trojka::InputError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// At the first line that is neither part of the drawing nor a step that the rules allow.
    pub fn from_record(record: &str) -> Result<Self, InputError> {
        read_file(record.as_bytes())
    }
}

/// The same as [`Game::from_record`].
impl FromStr for Game {
    type Err = InputError;

    fn from_str(record: &str) -> Result<Self, InputError> {
        Self::from_record(record)
    }
}

pub(crate) fn read_file(source: impl BufRead) -> Result<Game, InputError> {
    let mut lines = Lines::new(source);
    let arena = read_arena(&mut lines, ReadMode::WholeFile)?;
    read_steps(&mut lines, arena.unwrap_or_else(Arena::classic))
}

/// Reads the drawing that a record begins with, if it has one.
pub(crate) fn read_arena(
    lines: &mut Lines<impl BufRead>,
    mode: ReadMode,
) -> Result<Option<Arena>, InputError> {
    let Some(first) = lines.read()? else {
        return Ok(None);
    };
    let has_drawing = drawing::begins(&first);
    lines.put_back(first);
    if has_drawing {
        drawing::read_next(lines, mode)
    } else {
        Ok(None)
    }
}

/// Plays what is left of a record.
pub(crate) fn read_steps(
    lines: &mut Lines<impl BufRead>,
    arena: Arena,
) -> Result<Game, InputError> {
    let mut game = Game::new(arena);
    while game.outcome().is_none()
        && let Some(line) = lines.read()?
    {
        play_line(&mut game, &line, [None; 2])?;
    }
    Ok(game)
}

/// Makes the step on `line`. Where a turn is `given`, that player's character is ignored.
pub(crate) fn play_line(
    game: &mut Game,
    line: &InputLine,
    given: [Option<Turn>; 2],
) -> Result<(), InputError> {
    game.play(read_step(line, given)?).map_err(|fault| {
        let error = line.error(fault).with_kind(InputErrorKind::IllegalMove);
        match fault {
            IllegalStep::LateTurnBack(player) => error.at_column(player.index() + 1),
            IllegalStep::GameOver => error,
        }
    })
}

fn read_step(line: &InputLine, given: [Option<Turn>; 2]) -> Result<Step, InputError> {
    if line.text == "." {
        return Ok(Step::AgreeDraw);
    }
    if line.text.chars().count() > 2 {
        let found = text::quote(&line.text);
        return Err(if drawing::begins(line) {
            line.error(format!(
                "found {found}, which looks like an arena; one is read only from the very first \
                 line of a named record, as in `trojka tron - --batch`"
            ))
        } else {
            let cause = format!("found {found}; expected two characters, one for each player");
            line.error(cause).at_column(3)
        });
    }
    let mut symbols = line.text.chars();
    let mut turns = [Turn::Straight; 2];
    let mut forfeiters: Vec<Player> = Vec::new();
    for player in Player::BOTH {
        let symbol = symbols.next().unwrap_or(' ');
        match given[player.index()].or(Turn::from_symbol(symbol)) {
            Some(turn) => turns[player.index()] = turn,
            None if symbol == FORFEIT => forfeiters.push(player),
            None => {
                let found = text::describe(symbol);
                let cause = format!(
                    "found {found}; expected a space (straight), `l` (left) or `p` (right), \
                     or `.` alone for a draw"
                );
                return Err(line.error(cause).at_column(player.index() + 1));
            }
        }
    }
    Ok(match forfeiters[..] {
        [] => Step::Ride(turns),
        [player] => Step::Forfeit(player),
        _ => Step::AgreeDraw,
    })
}

impl Turn {
    fn symbol(self) -> char {
        match self {
            Self::Straight => ' ',
            Self::Left => 'l',
            Self::Right => 'p',
            Self::Back => 't',
        }
    }

    fn from_symbol(symbol: char) -> Option<Self> {
        let mut all = Self::FORWARD.into_iter().chain([Self::Back]);
        all.find(|turn| turn.symbol() == symbol.to_ascii_lowercase())
    }
}

/// The step's line in a record.
impl Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Ride([first, second]) => write!(f, "{}{}", first.symbol(), second.symbol()),
            Self::AgreeDraw => f.write_str("."),
            Self::Forfeit(Player::One) => write!(f, "{FORFEIT} "),
            Self::Forfeit(Player::Two) => write!(f, " {FORFEIT}"),
        }
    }
}

/// The last line of a batch game, which is in Polish.
impl Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Win(Player::One) => "Wygral pierwszy",
            Self::Win(Player::Two) => "Wygral drugi",
            Self::Draw => "Remis",
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn error(record: &str) -> String {
        Game::from_record(record).unwrap_err().to_string()
    }

    #[test]
    fn turning_back_is_for_the_first_step() {
        assert_eq!(Game::from_record("tT").unwrap().head(Player::One).x, 2);
        assert!(error("\n t").starts_with("line 2, column 2: turning back"));
        let kind = "\n t".parse::<Game>().unwrap_err().kind();
        assert_eq!(kind, InputErrorKind::IllegalMove);
    }

    #[test]
    fn a_forfeit_loses_and_two_are_a_draw() {
        let outcome = |record| Game::from_record(record).unwrap().outcome();
        assert_eq!(outcome("!l"), Some(Outcome::Win(Player::Two)));
        assert_eq!(outcome(" !"), Some(Outcome::Win(Player::One)));
        assert_eq!(outcome("!!"), Some(Outcome::Draw));
    }

    #[test]
    fn a_bad_step_is_refused_with_its_place() {
        assert!(error("lr").starts_with("line 1, column 2: found `r`"));
        assert!(error("l p").starts_with("line 1, column 3: found `l p`"));
        assert!(error(" .").starts_with("line 1, column 2: found `.`"));
        assert!(error("\n#####").contains("looks like an arena"));
    }

    #[test]
    fn an_empty_line_after_a_drawing_is_a_step() {
        let game = Game::from_record("#####\n#   #\n#1 2#\n#   #\n#####\n\n").unwrap();
        assert_eq!(game.outcome(), Some(Outcome::Draw));
    }
}
