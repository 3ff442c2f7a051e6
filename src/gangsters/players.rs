//! Who plays each side, and how a seat that is not a person's gets its turns.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use super::engine;
use super::formats::ugi::{self, PositionLine};
use super::rules::{Game, IllegalTurn, Side, Turn};
use crate::rng::{self, Rng};
use crate::versus::{BySide, Fault, Forfeit, Process, Seat, within};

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

    /// Plays a turn. Where the computer plays, an endless game is drawn.
    pub(super) fn play(&self, game: &mut Game, turn: Turn) -> Result<(), IllegalTurn> {
        game.play(turn)?;
        if self.has_computer() {
            game.draw_if_endless();
        }
        Ok(())
    }

    /// The mover's turn, or why it forfeits. `None` for a person, and once the game is over.
    /// When `is_cancelled`, the computer gives its best turn so far and a bot forfeits.
    pub(super) fn decide(
        &self,
        game: &Game,
        bots: &Bots,
        clock: impl Fn() -> Instant,
        is_cancelled: &dyn Fn() -> bool,
    ) -> Option<Result<Turn, Forfeit>> {
        let mover = game.position().mover();
        match self.seats[mover] {
            _ if game.outcome().is_some() => None,
            Seat::Human => None,
            Seat::Computer(level) => {
                let should_stop = within(self.think, clock, is_cancelled);
                engine::choose(game, level, &mut turn_rng(self.seed, game), &should_stop).map(Ok)
            }
            Seat::Bot(command) => {
                let timeout = bots.timeout.unwrap_or(self.think.saturating_add(OVERTIME));
                let think = if self.think < timeout {
                    self.think
                } else {
                    timeout / 2
                };
                let mut slot = bots.running[mover]
                    .lock()
                    .unwrap_or_else(PoisonError::into_inner);
                // A bot that fails or is interrupted is ended, and a later turn starts it anew.
                let bot = slot
                    .take()
                    .map_or_else(|| Bot::start(command, timeout, is_cancelled), Ok);
                Some(bot.and_then(|mut bot| {
                    let turn = bot.choose(game, think, is_cancelled)?;
                    *slot = Some(bot);
                    Ok(turn)
                }))
            }
        }
    }
}

/// Each turn has its own random stream, so undoing one does not change the others.
pub(super) fn turn_rng(seed: u64, game: &Game) -> Rng {
    rng::seeded(seed ^ (game.turns().len() as u64).rotate_left(32))
}

/// The bots of one game. Each is started for its first turn, and ends with the last clone of this.
#[derive(Clone, Default)]
pub(super) struct Bots {
    /// The time after which a bot forfeits, if the user has set one.
    timeout: Option<Duration>,
    running: Arc<BySide<Mutex<Option<Bot>>>>,
}

impl Bots {
    pub(super) fn new(timeout: Option<Duration>) -> Self {
        Self {
            timeout,
            ..Self::default()
        }
    }

    pub(super) fn for_another_game(&self) -> Self {
        Self::new(self.timeout)
    }
}

/// An outside engine that speaks UGI.
struct Bot {
    process: Process,
    timeout: Duration,
}

impl Bot {
    fn start(
        command: &str,
        timeout: Duration,
        is_cancelled: &dyn Fn() -> bool,
    ) -> Result<Self, Forfeit> {
        let process = Process::start(command)?;
        let mut bot = Self { process, timeout };
        bot.ask("ugi\n".to_owned(), "ugiok", is_cancelled)?;
        // An engine does its slow preparations at these two points, and not on its first turn's time.
        for request in ["isready\n", "uginewgame\nisready\n"] {
            bot.process.allow_start_up();
            bot.ask(request.to_owned(), "readyok", is_cancelled)?;
        }
        Ok(bot)
    }

    fn choose(
        &mut self,
        game: &Game,
        think: Duration,
        is_cancelled: &dyn Fn() -> bool,
    ) -> Result<Turn, Forfeit> {
        let request = format!(
            "{}\ngo movetime {}\n",
            PositionLine(game),
            think.as_millis().max(1)
        );
        let answer = self.ask(request, "bestmove", is_cancelled)?;
        ugi::read_best_move(&answer, game.position())
            .map_err(|reason| self.process.forfeit(Fault::BadAnswer(reason)))
    }

    /// What follows `keyword` on the line that answers `request`.
    fn ask(
        &mut self,
        request: String,
        keyword: &str,
        is_cancelled: &dyn Fn() -> bool,
    ) -> Result<String, Forfeit> {
        let find = |output: &[u8]| ugi::find_answer(output, keyword);
        self.process
            .ask(request, Some(keyword), self.timeout, is_cancelled, find)
    }
}

impl Drop for Bot {
    fn drop(&mut self) {
        // One that does not hear this is killed.
        let _ = self.process.tell("quit\n".to_owned());
    }
}
