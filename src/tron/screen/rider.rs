//! A seat during one round: a person's keys, or a worker that thinks while the screen goes on.

use std::sync::mpsc::{self, Sender};
use std::time::{Duration, Instant};

use rand::RngExt;

use super::steering::Wheel;
use crate::shell::{self, Context, Worker};
use crate::tron::players::{Agent, Decision};
use crate::tron::{Game, Player, Turn};
use crate::versus::{Limits, Seat};

/// Two computers may take every processor, so they wait this long for the terminal to show a step.
const FRAME_HEAD_START: Duration = Duration::from_millis(3);

/// A worker's decision for the step after the first `steps`.
pub(super) struct Answer {
    pub(super) player: Player,
    pub(super) steps: usize,
    pub(super) decision: Decision,
}

struct Request {
    game: Game,
    deadline: Option<Instant>,
}

struct Link {
    requests: Sender<Request>,
    /// Our computer can be hurried. Another's bot must be waited for.
    is_punctual: bool,
    _worker: Worker,
}

#[derive(Default)]
pub(super) struct Rider {
    /// A person's turns in real time.
    pub(super) wheel: Wheel,
    /// A worker's answer, or a person's pick in a game turn by turn.
    pub(super) decision: Option<Decision>,
    link: Option<Link>,
}

impl Rider {
    pub(super) fn seat<Message: From<Answer> + Send + 'static>(
        seat: Seat,
        player: Player,
        limits: Limits,
        cx: &mut Context<Message>,
    ) -> Self {
        if seat == Seat::Human {
            return Self::default();
        }
        let is_punctual = matches!(seat, Seat::Computer(_));
        let seed = cx.rng.random();
        let (requests, inbox) = mpsc::channel::<Request>();
        let worker = cx.spawn(move |job| {
            let Some(mut agent) = Agent::seat(seat, limits, seed) else {
                return;
            };
            while let Ok(request) = shell::recv(&inbox) {
                // Whoever has fallen behind skips to the present.
                let Request { game, deadline } = inbox.try_iter().last().unwrap_or(request);
                if deadline.is_some() {
                    std::thread::sleep(FRAME_HEAD_START);
                }
                let is_late = || deadline.is_some_and(|deadline| job.now() >= deadline);
                let should_stop = || is_late() || job.is_cancelled();
                let decision = agent.decide(&game, player, &should_stop);
                let steps = game.steps().len();
                job.send(
                    Answer {
                        player,
                        steps,
                        decision,
                    }
                    .into(),
                );
            }
        });
        let link = Link {
            requests,
            is_punctual,
            _worker: worker,
        };
        Self {
            link: Some(link),
            ..Self::default()
        }
    }

    /// Sets the worker thinking. It gets the game alone, and so never sees a pending move.
    pub(super) fn begin_step(&mut self, game: &Game, time: Option<Duration>, now: Instant) {
        self.decision = None;
        if let Some(link) = &self.link {
            let deadline = time.filter(|_| link.is_punctual).map(|time| now + time);
            // The worker ends only when this end of the channel is gone.
            let _ = link.requests.send(Request {
                game: game.clone(),
                deadline,
            });
        }
    }

    /// Whether the next tick has to wait for this rider.
    pub(super) fn holds_up(&self) -> bool {
        self.decision.is_none() && self.link.as_ref().is_some_and(|link| !link.is_punctual)
    }

    /// The move for this tick. A computer that the system has held up at least avoids the walls.
    pub(super) fn take(&mut self, game: &Game, player: Player) -> Decision {
        self.decision.take().unwrap_or_else(|| {
            let is_safe = |&turn: &Turn| game.is_empty(game.target(player, turn));
            let reflex = self
                .link
                .as_ref()
                .and(Turn::FORWARD.into_iter().find(is_safe));
            Ok(reflex.unwrap_or_else(|| self.wheel.take()))
        })
    }
}
