//! Tron's computer and its bots, as [`Agent`](crate::versus::Agent)s ask them for turns.

use std::cell::Cell;
use std::time::{Duration, Instant};

use super::engine::{self, Effort, SearchPosition};
use super::formats::protocol::{self, View};
use super::{Game, Heading, Player, Step, Turn};
use crate::versus::{
    BySide, Chooser, Clock, Decision, Fault, Forfeit, Level, Limits, Playable, Process, within,
};

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(2);

impl Playable for Game {
    type Side = Player;
    type Move = Turn;

    fn computer(level: Level, limits: Limits, seed: u64) -> Box<dyn Chooser<Self>> {
        Box::new(Computer::new(level, limits.think, seed))
    }

    fn bot(
        command: &str,
        limits: Limits,
        _: &dyn Clock,
    ) -> Result<Box<dyn Chooser<Self>>, Forfeit> {
        Ok(Box::new(Bot {
            process: Process::start(command)?,
            timeout: limits.timeout.unwrap_or(DEFAULT_TIMEOUT),
        }))
    }
}

/// The engine, with its time for a move.
pub(super) struct Computer {
    engine: engine::Computer,
    think: Option<Duration>,
}

impl Computer {
    pub(super) fn new(level: Level, think: Option<Duration>, seed: u64) -> Self {
        let effort = think.map_or(Effort::Fixed, |_| Effort::UntilStopped);
        Self {
            engine: engine::Computer::new(level, effort, seed),
            think,
        }
    }

    /// `None` if the rider is shut in.
    pub(super) fn heading(
        &mut self,
        position: &SearchPosition,
        clock: &dyn Clock,
    ) -> Option<Heading> {
        let is_cancelled = || clock.should_stop();
        match self.think {
            Some(think) => {
                let should_stop = within(think, next_poll(|| clock.now()), is_cancelled);
                self.engine.choose(position, &should_stop)
            }
            None => self.engine.choose(position, &is_cancelled),
        }
    }
}

impl Chooser<Game> for Computer {
    fn choose(&mut self, game: &Game, player: Player, clock: &dyn Clock) -> Decision<Game> {
        let facing = game.heading(player);
        let mut position = SearchPosition::of_game(game, player);
        position.forbid(facing.after(Turn::Back));
        let heading = self.heading(&position, clock).unwrap_or(facing);
        Ok(facing.turn_to(heading))
    }
}

/// An outside program that speaks the protocol of the 2010 Google AI Challenge.
struct Bot {
    process: Process,
    timeout: Duration,
}

impl Chooser<Game> for Bot {
    fn choose(&mut self, game: &Game, player: Player, clock: &dyn Clock) -> Decision<Game> {
        let process = &mut self.process;
        if process.has_spoken_unasked() {
            return Err(process.forfeit(Fault::BadAnswer(protocol::FLOOD.to_owned())));
        }
        let heading = process.ask(
            View(game, player).to_string(),
            None,
            self.timeout,
            &|| clock.should_stop(),
            protocol::read_answer,
        )?;
        let turn = game.heading(player).turn_to(heading);
        recordable(game, player, turn).map_err(|fault| process.forfeit(fault))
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
pub(super) fn step_of(decisions: &BySide<Decision<Game>>) -> Step {
    match &decisions.0 {
        [Ok(first), Ok(second)] => Step::Ride([*first, *second]),
        [Err(_), Ok(_)] => Step::Forfeit(Player::One),
        [Ok(_), Err(_)] => Step::Forfeit(Player::Two),
        [Err(_), Err(_)] => Step::AgreeDraw,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::versus::SystemClock;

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
                let clock = &SystemClock::NEVER_STOPS;
                let computer = || Computer::new(level, None, seed);
                let turn = computer().choose(&game, Player::One, clock);
                assert_eq!(turn, Ok(Turn::Straight), "{level}");
                let best = computer().heading(&SearchPosition::of_game(&game, Player::One), clock);
                assert_eq!(best, Some(Heading::West), "{level}");
            }
        }
    }
}
