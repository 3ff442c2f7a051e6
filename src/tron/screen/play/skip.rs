//! Looks, while a person rides on, for a way to end a round that the computer has surely lost.

use super::round::Round;
use crate::shell::{Context, Worker};
use crate::tron::{Step, engine};

/// What was found for the position after the first `from` steps.
pub(in crate::tron::screen) struct Finish {
    from: usize,
    /// The steps that win from there, or `None` if the win is not sure.
    pub(super) steps: Option<Vec<Step>>,
}

#[derive(Default)]
pub(super) struct FinishSearch {
    /// One search runs at a time, and to its end, since on a large arena it outlasts a step.
    worker: Option<Worker>,
    latest: Option<Finish>,
}

impl FinishSearch {
    /// Whether the win was sure when it was last looked at, which may be a few steps ago.
    pub(super) fn is_won(&self) -> bool {
        self.latest
            .as_ref()
            .is_some_and(|finish| finish.steps.is_some())
    }

    /// What was found for the position that the round is in now.
    pub(super) fn current(&self, round: &Round) -> Option<&Finish> {
        let steps = round.game().steps().len();
        self.latest.as_ref().filter(|finish| finish.from == steps)
    }

    /// Starts a search if the round has come to a position that needs one.
    pub(super) fn follow<Message: From<Finish> + Send + 'static>(
        &mut self,
        round: &Round,
        cx: &mut Context<Message>,
    ) {
        let Some(person) = round.leading_person() else {
            *self = Self::default();
            return;
        };
        if self.worker.is_some() || self.current(round).is_some() {
            return;
        }
        let game = round.game().clone();
        self.worker = Some(cx.spawn(move |job| {
            let finish = Finish {
                from: game.steps().len(),
                steps: engine::winning_steps(&game, person, &|| job.is_cancelled()),
            };
            job.send(finish.into());
        }));
    }

    pub(super) fn receive(&mut self, finish: Finish) {
        self.worker = None;
        self.latest = Some(finish);
    }
}
