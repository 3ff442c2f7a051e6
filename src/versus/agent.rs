//! From a seat that is not a person's to its moves, in any game.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use super::{BySide, Forfeit, Level, Limits, Seat, Side};
use crate::shell::{Context, Job, Worker};

/// A game that the computer and bots can play.
pub(crate) trait Playable: Sized + 'static {
    type Side: Side;
    type Move;

    fn computer(level: Level, limits: Limits, seed: u64) -> Box<dyn Chooser<Self>>;

    /// Runs `command`, and waits for the greeting if the protocol has one.
    fn bot(
        command: &str,
        limits: Limits,
        clock: &dyn Clock,
    ) -> Result<Box<dyn Chooser<Self>>, Forfeit>;
}

/// The computer, or a running bot.
pub(crate) trait Chooser<G: Playable>: Send {
    /// A move for `side` in a game that is not over.
    fn choose(&mut self, game: &G, side: G::Side, clock: &dyn Clock) -> Decision<G>;
}

/// A move, or why its side forfeits.
pub(crate) type Decision<G> = Result<<G as Playable>::Move, Forfeit>;

/// The time, as the one who asks for a move keeps it.
pub(crate) trait Clock {
    fn now(&self) -> Instant;

    /// Once this is true, the computer gives its best move so far and a bot forfeits.
    fn should_stop(&self) -> bool;
}

/// The system's time, and a function that says when to stop.
pub(crate) struct SystemClock(pub(crate) fn() -> bool);

impl SystemClock {
    pub(crate) const NEVER_STOPS: Self = Self(|| false);
}

impl Clock for SystemClock {
    fn now(&self) -> Instant {
        Instant::now()
    }

    fn should_stop(&self) -> bool {
        (self.0)()
    }
}

impl<Message: Send + 'static> Clock for Job<Message> {
    fn now(&self) -> Instant {
        Job::now(self)
    }

    fn should_stop(&self) -> bool {
        self.is_cancelled()
    }
}

/// Plays one seat of one game. Its computer or bot is started for the first move, and ends with
/// the last clone.
pub(crate) struct Agent<G: Playable> {
    seat: Seat,
    limits: Limits,
    seed: u64,
    /// Empty while a move is being chosen, so that no lock is held for that long.
    idle: Arc<Mutex<Option<Box<dyn Chooser<G>>>>>,
}

/// `None` for a person's seat.
pub(crate) type Agents<G> = BySide<Option<Agent<G>>>;

impl<G: Playable> Agent<G> {
    /// `None` for a person.
    pub(crate) fn new(seat: Seat, limits: Limits, seed: u64) -> Option<Self> {
        (seat != Seat::Human).then(|| Self {
            seat,
            limits,
            seed,
            idle: Arc::default(),
        })
    }

    pub(crate) fn is_bot(&self) -> bool {
        matches!(self.seat, Seat::Bot(_))
    }

    /// A bot that fails or is stopped is ended, and a later move starts it anew.
    pub(crate) fn decide(&self, game: &G, side: G::Side, clock: &dyn Clock) -> Decision<G> {
        let idle = self.idle().take();
        let mut chooser = match (idle, self.seat) {
            (Some(chooser), _) => chooser,
            (None, Seat::Computer(level)) => G::computer(level, self.limits, self.seed),
            (None, Seat::Bot(command)) => G::bot(command, self.limits, clock)?,
            (None, Seat::Human) => unreachable!("a person has no agent"),
        };
        let chosen = chooser.choose(game, side, clock)?;
        *self.idle() = Some(chooser);
        Ok(chosen)
    }

    /// Runs `work` on a worker of the right priority: a low one for the computer, and the usual one
    /// for a bot, which inherits it.
    pub(crate) fn spawn<Message: Send + 'static>(
        self,
        cx: &mut Context<Message>,
        work: impl FnOnce(Self, &Job<Message>) + Send + 'static,
    ) -> Worker {
        if self.is_bot() {
            cx.spawn_supervisor(|job| work(self, job))
        } else {
            cx.spawn(|job| work(self, job))
        }
    }

    fn idle(&self) -> MutexGuard<'_, Option<Box<dyn Chooser<G>>>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<G: Playable> Clone for Agent<G> {
    fn clone(&self) -> Self {
        Self {
            idle: Arc::clone(&self.idle),
            ..*self
        }
    }
}
