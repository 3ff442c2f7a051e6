//! How a seat that is not a person's gets its moves.

use std::time::{Duration, Instant};

use super::engine::{Computer, Effort, Field};
use super::formats::protocol::{self, View};
use super::{Game, Heading, Player, Step, Turn};
use crate::versus::{Forfeit, Level, Limits, Process, Seat, within};

/// Our computer, with a clock.
pub(super) struct TimedComputer {
    computer: Computer,
    think: Option<Duration>,
}

impl TimedComputer {
    pub(super) fn new(level: Level, think: Option<Duration>, seed: u64) -> Self {
        let effort = think.map_or(Effort::Fixed, |_| Effort::UntilStopped);
        let computer = Computer::new(level, effort, seed);
        Self { computer, think }
    }

    /// `None` if every move crashes. Laying out the field counts as thinking.
    pub(super) fn choose(
        &mut self,
        field: impl FnOnce() -> Field,
        should_stop: &dyn Fn() -> bool,
    ) -> Option<Heading> {
        let is_late = self
            .think
            .map(|think| within(think, Instant::now, || false));
        let should_stop = || should_stop() || is_late.as_ref().is_some_and(|is_late| is_late());
        self.computer.choose(&field(), &should_stop)
    }
}

/// Plays one seat of one game.
pub(super) enum Agent {
    Computer(Box<TimedComputer>),
    Bot {
        process: Result<Process, Forfeit>,
        timeout: Duration,
    },
}

/// An agent's turn, or why it forfeits.
pub(super) type Decision = Result<Turn, Forfeit>;

impl Agent {
    /// `None` for a person.
    pub(super) fn seat(seat: Seat, limits: Limits, seed: u64) -> Option<Self> {
        match seat {
            Seat::Human => None,
            Seat::Computer(level) => {
                let computer = TimedComputer::new(level, limits.think, seed);
                Some(Self::Computer(Box::new(computer)))
            }
            Seat::Bot(command) => Some(Self::Bot {
                process: Process::start(command),
                timeout: limits.timeout,
            }),
        }
    }

    /// Once `should_stop` says so, the computer gives its best move so far and a bot forfeits.
    pub(super) fn decide(
        &mut self,
        game: &Game,
        player: Player,
        should_stop: &dyn Fn() -> bool,
    ) -> Decision {
        let turn_to = |heading| game.heading(player).turn_to(heading);
        match self {
            Self::Computer(computer) => {
                let heading = computer.choose(|| Field::of_game(game, player), should_stop);
                Ok(heading.map_or(Turn::Straight, turn_to))
            }
            Self::Bot { process, timeout } => {
                let process = process.as_mut().map_err(|forfeit| forfeit.clone())?;
                if process.has_spoken_unasked() {
                    return Err(Forfeit::BadAnswer(protocol::FLOOD.to_owned()));
                }
                let board = View(game, player).to_string();
                let heading = process.ask(board, *timeout, should_stop, |output| {
                    protocol::read_answer(output).map_err(Forfeit::BadAnswer)
                })?;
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
    let reversed = || Forfeit::BadAnswer("turned back into its own trail".to_owned());
    turns.find(crashes).ok_or_else(reversed)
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
