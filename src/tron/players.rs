//! How a seat that is not a person's gets its moves.

use std::time::{Duration, Instant};

use super::engine::{Computer, Effort, Position};
use super::formats::protocol::{self, View};
use super::{Game, Player, Step, Turn};
use crate::versus::{Forfeit, Level, Limits, Process, Seat, within};

/// Plays one seat of one game.
pub(super) enum Agent {
    Computer {
        computer: Box<Computer>,
        think: Option<Duration>,
    },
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
            Seat::Computer(level) => Some(Self::computer(level, limits.think, seed)),
            Seat::Bot(command) => Some(Self::Bot {
                process: Process::start(command),
                timeout: limits.timeout,
            }),
        }
    }

    pub(super) fn computer(level: Level, think: Option<Duration>, seed: u64) -> Self {
        let effort = think.map_or(Effort::Fixed, |_| Effort::UntilStopped);
        let computer = Box::new(Computer::new(level, effort, seed));
        Self::Computer { computer, think }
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
            Self::Computer { computer, think } => {
                let timed = think.map(|think| within(think, Instant::now, should_stop));
                let should_stop = || timed.as_ref().map_or_else(should_stop, |timed| timed());
                let heading = computer.choose(&Position::of_game(game, player), &should_stop);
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
    let crashes = |&turn: &Turn| !game.is_safe(player, turn);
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
