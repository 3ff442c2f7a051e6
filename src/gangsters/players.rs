//! Who plays each side, and the computer and the bots as [`Agent`]s ask them for turns.

use std::time::Duration;

use super::engine;
use super::formats::ugi::{self, PositionLine};
use super::rules::{Game, IllegalTurn, Side, Turn};
use crate::rng::{self, Rng};
use crate::versus::{
    Agent, Agents, BySide, Chooser, Clock, Decision, Fault, Forfeit, Level, Limits, Playable,
    Process, Seat, within,
};

pub(super) const DEFAULT_THINK: Duration = Duration::from_secs(1);

/// Without `--timeout`, how long after its time to think a bot forfeits.
const OVERTIME: Duration = Duration::from_secs(1);

/// Both sides of a game.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Players {
    pub(super) seats: BySide<Seat>,
    /// The most time that the computer takes for a turn.
    pub(super) think: Duration,
    pub(super) seed: u64,
}

impl Players {
    pub(super) fn is_human(&self, side: Side) -> bool {
        self.seats[side] == Seat::Human
    }

    pub(super) fn has_computer(&self) -> bool {
        self.seats.0 != [Seat::Human; 2]
    }

    pub(super) fn has_bot(&self) -> bool {
        self.seats.iter().any(|seat| matches!(seat, Seat::Bot(_)))
    }

    /// Only against `easy` are threats pointed out.
    pub(super) fn has_easy(&self) -> bool {
        self.seats.contains(&Seat::Computer(Level::Easy))
    }

    /// Plays a turn. Where the computer plays, an endless game is drawn.
    pub(super) fn play(&self, game: &mut Game, turn: Turn) -> Result<(), IllegalTurn> {
        game.play(turn)?;
        if self.has_computer() {
            game.draw_if_endless();
        }
        Ok(())
    }

    /// `timeout` is the time after which a bot forfeits, if the user has set one.
    pub(super) fn agents(&self, timeout: Option<Duration>) -> Agents<Game> {
        let think = Some(self.think);
        self.seats
            .map(|seat| Agent::new(seat, Limits { think, timeout }, self.seed))
    }
}

impl Playable for Game {
    type Side = Side;
    type Move = Turn;

    fn computer(level: Level, limits: Limits, seed: u64) -> Box<dyn Chooser<Self>> {
        let think = limits.think.unwrap_or(DEFAULT_THINK);
        Box::new(Computer { level, think, seed })
    }

    fn bot(
        command: &str,
        limits: Limits,
        clock: &dyn Clock,
    ) -> Result<Box<dyn Chooser<Self>>, Forfeit> {
        Ok(Box::new(Bot::start(command, limits, clock)?))
    }
}

struct Computer {
    level: Level,
    think: Duration,
    seed: u64,
}

impl Chooser<Game> for Computer {
    #[allow(
        clippy::expect_used,
        reason = "callers ask only while the game goes on"
    )]
    fn choose(&mut self, game: &Game, _: Side, clock: &dyn Clock) -> Decision<Game> {
        let should_stop = within(self.think, || clock.now(), || clock.should_stop());
        let mut rng = turn_rng(self.seed, game);
        let turn = engine::choose(game, self.level, &mut rng, &should_stop);
        Ok(turn.expect("a game that is not over has a legal turn"))
    }
}

/// Each turn has its own random stream, so undoing one does not change the others.
pub(super) fn turn_rng(seed: u64, game: &Game) -> Rng {
    rng::seeded(seed ^ (game.turns().len() as u64).rotate_left(32))
}

/// An outside engine that speaks UGI.
struct Bot {
    process: Process,
    think: Duration,
    timeout: Duration,
}

impl Bot {
    fn start(command: &str, limits: Limits, clock: &dyn Clock) -> Result<Self, Forfeit> {
        let think = limits.think.unwrap_or(DEFAULT_THINK);
        let timeout = limits.timeout.unwrap_or(think.saturating_add(OVERTIME));
        let mut bot = Self {
            process: Process::start(command)?,
            think: if think < timeout { think } else { timeout / 2 },
            timeout,
        };
        bot.ask("ugi\n".to_owned(), "ugiok", clock)?;
        // An engine does its slow preparations at these two points, and not on its first turn's time.
        for request in ["isready\n", "uginewgame\nisready\n"] {
            bot.process.allow_start_up();
            bot.ask(request.to_owned(), "readyok", clock)?;
        }
        Ok(bot)
    }

    /// What follows `keyword` on the line that answers `request`.
    fn ask(
        &mut self,
        request: String,
        keyword: &str,
        clock: &dyn Clock,
    ) -> Result<String, Forfeit> {
        let find = |output: &[u8]| ugi::find_answer(output, keyword);
        let should_stop = || clock.should_stop();
        self.process
            .ask(request, Some(keyword), self.timeout, &should_stop, find)
    }
}

impl Chooser<Game> for Bot {
    fn choose(&mut self, game: &Game, _: Side, clock: &dyn Clock) -> Decision<Game> {
        let millis = self.think.as_millis().max(1);
        let request = format!("{}\ngo movetime {millis}\n", PositionLine(game));
        let answer = self.ask(request, "bestmove", clock)?;
        ugi::read_best_move(&answer, game.position())
            .map_err(|reason| self.process.forfeit(Fault::BadAnswer(reason)))
    }
}

impl Drop for Bot {
    fn drop(&mut self) {
        // One that does not hear this is killed.
        let _ = self.process.tell("quit\n".to_owned());
    }
}
