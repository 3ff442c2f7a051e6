//! Who sits in a seat, and how a seat that is not a person's gets its turns.

use std::fmt::{self, Display};
use std::time::{Duration, Instant};

use super::bot::{Computer, Effort, Field};
use super::program::{Fault, Program};
use super::protocol::View;
use super::{Game, Heading, Player, Step, Turn};
use crate::level::Level;

/// The share of the time given that goes to thinking. The rest covers noticing that it is up.
const THINKING_SHARE: f64 = 0.94;

/// What `--p1` and `--p2` name.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(super) enum Who {
    #[default]
    Human,
    Computer(Level),
    /// Only the command line may make one of these, since seating it runs the command.
    Program(String),
}

impl Who {
    pub(super) fn parse(name: &str) -> Result<Self, &'static str> {
        match name.split_once(':') {
            Some((prefix, command)) if prefix.eq_ignore_ascii_case("exec") => {
                if command.trim().is_empty() {
                    return Err("expected a command after `exec:`");
                }
                Ok(Self::Program(command.to_owned()))
            }
            _ if name.eq_ignore_ascii_case("human") => Ok(Self::Human),
            _ => Level::named(name)
                .map(Self::Computer)
                .ok_or("expected human, easy, medium, hard, expert or exec:COMMAND"),
        }
    }
}

impl Display for Who {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Human => f.write_str("human"),
            Self::Computer(level) => level.fmt(f),
            Self::Program(command) => write!(f, "exec:{}", crate::text::printable(command)),
        }
    }
}

/// The time for a move.
#[derive(Debug, Clone, Copy)]
pub(super) struct Limits {
    /// For our computer. Without it, the computer does a fixed amount of work.
    pub(super) think: Option<Duration>,
    /// For a bot, which forfeits after it.
    pub(super) timeout: Duration,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            think: None,
            timeout: Duration::from_secs(2),
        }
    }
}

/// Our computer, with a clock.
pub(super) struct Thinker {
    computer: Computer,
    think: Option<Duration>,
}

impl Thinker {
    pub(super) fn new(level: Level, think: Option<Duration>, seed: u64) -> Self {
        let effort = think.map_or(Effort::Fixed, |_| Effort::UntilStopped);
        let computer = Computer::new(level, effort, seed);
        Self { computer, think }
    }

    /// `None` if every move crashes. Laying out the field counts as thinking.
    pub(super) fn choose(
        &mut self,
        field: impl FnOnce() -> Field,
        must_stop: &dyn Fn() -> bool,
    ) -> Option<Heading> {
        let began = Instant::now();
        let allowed = self.think.map(|think| think.mul_f64(THINKING_SHARE));
        let is_late = || allowed.is_some_and(|allowed| began.elapsed() >= allowed);
        self.computer.choose(&field(), &|| is_late() || must_stop())
    }
}

/// Plays one seat of one game.
pub(super) enum Driver {
    Computer(Box<Thinker>),
    Program {
        program: Result<Program, Fault>,
        timeout: Duration,
    },
}

/// A driver's turn, or why it forfeits.
pub(super) type Decision = Result<Turn, Fault>;

impl Driver {
    /// `None` for a person.
    pub(super) fn seat(who: &Who, limits: Limits, seed: u64) -> Option<Self> {
        match who {
            Who::Human => None,
            Who::Computer(level) => {
                let thinker = Thinker::new(*level, limits.think, seed);
                Some(Self::Computer(Box::new(thinker)))
            }
            Who::Program(command) => Some(Self::Program {
                program: Program::start(command),
                timeout: limits.timeout,
            }),
        }
    }

    /// Once `must_stop` says so, the computer gives its best move so far and a bot forfeits.
    pub(super) fn decide(
        &mut self,
        game: &Game,
        player: Player,
        must_stop: &dyn Fn() -> bool,
    ) -> Decision {
        let turn_to = |heading| game.heading(player).turn_to(heading);
        match self {
            Self::Computer(thinker) => {
                let heading = thinker.choose(|| Field::of_game(game, player), must_stop);
                Ok(heading.map_or(Turn::Straight, turn_to))
            }
            Self::Program { program, timeout } => {
                let program = program.as_mut().map_err(|fault| fault.clone())?;
                let heading = program.ask(View(game, player).to_string(), *timeout, must_stop)?;
                recordable(game, player, turn_to(heading))
            }
        }
    }
}

/// A bot that turns back crashes, which records cannot say. Any other crash ends the game alike,
/// so a shut-in bot still draws with a shut-in rival, whatever it answers.
fn recordable(game: &Game, player: Player, turn: Turn) -> Decision {
    if turn != Turn::Back || game.steps().is_empty() {
        return Ok(turn);
    }
    let crashes = |&turn: &Turn| !game.is_empty(game.target(player, turn));
    let mut turns = Turn::FORWARD.into_iter();
    turns.find(crashes).ok_or(Fault::Reversed)
}

/// The step that two decisions make.
pub(super) fn step_of(decisions: &[Decision; 2]) -> Step {
    match decisions {
        [Ok(first), Ok(second)] => Step::Ride([*first, *second]),
        [Err(_), Ok(_)] => Step::Forfeit(Player::One),
        [Ok(_), Err(_)] => Step::Forfeit(Player::Two),
        [Err(_), Err(_)] => Step::AgreeDraw,
    }
}
