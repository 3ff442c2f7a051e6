//! How a seat that is not a person's gets its moves.

use std::cell::Cell;
use std::time::{Duration, Instant};

use super::engine::{Computer, Effort, Position};
use super::formats::protocol::{self, View};
use super::{Game, Player, Step, Turn};
use crate::versus::{Fault, Forfeit, Level, Limits, Process, Seat, within};

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(2);

/// Plays one seat of one game.
pub(super) enum Agent {
    Computer {
        computer: Box<Computer>,
        think: Option<Duration>,
        /// Only behind the bot protocol, which gives it no heading.
        may_turn_back: bool,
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
            Seat::Computer(level) => Some(Self::computer(level, limits.think, seed, false)),
            Seat::Bot(command) => Some(Self::Bot {
                process: Process::start(command),
                timeout: limits.timeout.unwrap_or(DEFAULT_TIMEOUT),
            }),
        }
    }

    pub(super) fn computer(
        level: Level,
        think: Option<Duration>,
        seed: u64,
        may_turn_back: bool,
    ) -> Self {
        let effort = think.map_or(Effort::Fixed, |_| Effort::UntilStopped);
        let computer = Box::new(Computer::new(level, effort, seed));
        Self::Computer {
            computer,
            think,
            may_turn_back,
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
            Self::Computer {
                computer,
                think,
                may_turn_back,
            } => {
                let timed = think.map(|think| within(think, next_poll(Instant::now), should_stop));
                let should_stop = || timed.as_ref().map_or_else(should_stop, |timed| timed());
                let mut position = Position::of_game(game, player);
                if !*may_turn_back {
                    position.forbid(game.heading(player).after(Turn::Back));
                }
                let heading = computer.choose(&position, &should_stop);
                Ok(heading.map_or(Turn::Straight, turn_to))
            }
            Self::Bot { process, timeout } => {
                let process = process.as_mut().map_err(|forfeit| forfeit.clone())?;
                if process.has_spoken_unasked() {
                    return Err(process.forfeit(Fault::BadAnswer(protocol::FLOOD.to_owned())));
                }
                let heading = process.ask(
                    View(game, player).to_string(),
                    None,
                    *timeout,
                    should_stop,
                    protocol::read_answer,
                )?;
                recordable(game, player, turn_to(heading)).map_err(|fault| process.forfeit(fault))
            }
        }
    }
}

/// A clock that runs ahead by a little more than the time since it was last read. On a large arena
/// one evaluation takes milliseconds, and must not begin unless it can end in time.
fn next_poll(clock: impl Fn() -> Instant) -> impl Fn() -> Instant {
    let last = Cell::new(clock());
    move || {
        let now = clock();
        now + (now - last.replace(now)).mul_f32(1.25)
    }
}

/// A bot that turns back crashes, which records cannot say. Any other crash ends the game alike,
/// so a shut-in bot still draws with a shut-in rival, whatever it answers.
fn recordable(game: &Game, player: Player, turn: Turn) -> Result<Turn, Fault> {
    if turn != Turn::Back || game.steps().is_empty() {
        return Ok(turn);
    }
    let crashes = |&turn: &Turn| !game.is_safe(player, turn);
    let mut turns = Turn::FORWARD.into_iter();
    let reversed = || Fault::BadAnswer("turned back into its own trail".to_owned());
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_search_stops_before_an_evaluation_that_would_end_late() {
        let now = Cell::new(Instant::now());
        let should_stop = within(Duration::from_millis(15), next_poll(|| now.get()), || false);
        let polls = [4, 4, 4].map(|millis| {
            now.set(now.get() + Duration::from_millis(millis));
            should_stop()
        });
        assert_eq!(polls, [false, false, true]);
    }

    #[test]
    fn no_level_turns_back_even_where_that_is_best() {
        // Player 1 faces east. All the room is behind it, and in the second arena the only exit.
        for row in ["#    1 #2#", "#     1#2#"] {
            let walls = "##########";
            let game: Game = [walls, walls, row, "######## #", walls]
                .join("\n")
                .parse()
                .unwrap();
            for (level, seed) in Level::ALL.into_iter().zip(0..) {
                let decide = |may_turn_back| {
                    Agent::computer(level, None, seed, may_turn_back).decide(
                        &game,
                        Player::One,
                        &|| false,
                    )
                };
                assert_eq!(decide(false), Ok(Turn::Straight), "{level}");
                assert_eq!(decide(true), Ok(Turn::Back), "{level}");
            }
        }
    }
}
