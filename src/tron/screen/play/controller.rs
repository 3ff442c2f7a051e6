//! Where a rider's moves come from during a round: a person's keys, or an agent on a worker.

use std::sync::mpsc::{self, Sender};
use std::time::{Duration, Instant};

use rand::RngExt;

use crate::shell::{self, Context, Worker};
use crate::tron::screen::steering::TurnQueue;
use crate::tron::{Game, Player, Turn};
use crate::versus::{Agent, Clock, Decision, Limits, Seat};

/// A search starts this late, so that two of them cannot keep the last step from being drawn.
const FRAME_HEAD_START: Duration = Duration::from_millis(3);

/// A worker's decision for the step after the first `steps`.
pub(in crate::tron::screen) struct Answer {
    pub(super) player: Player,
    pub(super) steps: usize,
    pub(super) decision: Decision<Game>,
}

struct Request {
    game: Game,
    deadline: Option<Instant>,
}

/// A clock that also stops a search at a deadline.
struct Hurried<'a> {
    clock: &'a dyn Clock,
    deadline: Option<Instant>,
}

impl Clock for Hurried<'_> {
    fn now(&self) -> Instant {
        self.clock.now()
    }

    fn should_stop(&self) -> bool {
        self.deadline.is_some_and(|deadline| self.now() >= deadline) || self.clock.should_stop()
    }
}

struct WorkerLink {
    requests: Sender<Request>,
    /// Our computer can be hurried. Another's bot must be waited for.
    obeys_deadline: bool,
    _worker: Worker,
}

#[derive(Default)]
pub(super) struct Controller {
    /// A person's turns in real time.
    pub(super) turns: TurnQueue,
    /// A worker's answer, or a person's pick in a game turn by turn.
    pub(super) decision: Option<Decision<Game>>,
    link: Option<WorkerLink>,
}

impl Controller {
    pub(super) fn new<Message: From<Answer> + Send + 'static>(
        seat: Seat,
        limits: Limits,
        player: Player,
        cx: &mut Context<Message>,
    ) -> Self {
        let Some(agent) = Agent::new(seat, limits, cx.rng.random()) else {
            return Self::default();
        };
        let obeys_deadline = !agent.is_bot();
        let (requests, inbox) = mpsc::channel::<Request>();
        let worker = agent.spawn(cx, move |agent, job| {
            while let Ok(request) = shell::recv(&inbox) {
                // Only the newest request is still wanted.
                let Request { game, deadline } = inbox.try_iter().last().unwrap_or(request);
                if deadline.is_some() {
                    std::thread::sleep(FRAME_HEAD_START);
                }

                let decision = agent.decide(
                    &game,
                    player,
                    &Hurried {
                        clock: job,
                        deadline,
                    },
                );
                let steps = game.steps().len();
                let answer = Answer {
                    player,
                    steps,
                    decision,
                };
                job.send(answer.into());
            }
        });
        let link = WorkerLink {
            requests,
            obeys_deadline,
            _worker: worker,
        };
        Self {
            link: Some(link),
            ..Self::default()
        }
    }

    /// Sets the worker thinking. It gets the game alone, and so never sees a pending move.
    pub(super) fn request_move(&mut self, game: &Game, time: Option<Duration>, now: Instant) {
        self.decision = None;
        if let Some(link) = &self.link {
            let deadline = match time {
                Some(time) if link.obeys_deadline => Some(now + time),
                _ => None,
            };
            // The worker ends only when this end of the channel is gone.
            let _ = link.requests.send(Request {
                game: game.clone(),
                deadline,
            });
        }
    }

    pub(super) fn is_thinking(&self) -> bool {
        self.link.is_some() && self.decision.is_none()
    }

    /// Whether the next tick has to wait for this rider.
    pub(super) fn is_awaited(&self) -> bool {
        self.decision.is_none() && self.link.as_ref().is_some_and(|link| !link.obeys_deadline)
    }

    /// The move for this tick. A computer whose answer is late makes any safe move, and so does a
    /// person whose way `is_forced`.
    pub(super) fn take(&mut self, game: &Game, player: Player, is_forced: bool) -> Decision<Game> {
        if let Some(decision) = self.decision.take() {
            return decision;
        }
        if self.link.is_none() && !is_forced {
            return Ok(self.turns.take());
        }
        let safe_turn = Turn::FORWARD
            .into_iter()
            .find(|&turn| game.is_safe(player, turn));
        Ok(safe_turn.unwrap_or(Turn::Straight))
    }
}
