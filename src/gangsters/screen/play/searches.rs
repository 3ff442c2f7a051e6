//! The searches that the play screen runs on workers.

use std::time::Duration;

use super::{Hint, Message, Play};
use crate::gangsters::engine::{self, MAX_PROOF_DEPTH, TurnValues};
use crate::gangsters::screen::time_limit;
use crate::shell::Context;

const HINT_TIME: Duration = Duration::from_secs(1);
const ANALYSIS_TIME: Duration = Duration::from_secs(10);
/// The computer turns down a draw if it sees a win this near.
const DRAW_DEPTH: u8 = 5;

impl Play {
    /// Starts the computer's turn and the analysis, if they are due and not running.
    pub(super) fn start_searches(&mut self, cx: &mut Context<Message>) {
        self.delay_ends.take_if(|end| *end <= cx.now);
        let may_think = !self.is_paused && self.delay_ends.is_none() && self.computer.is_none();
        let mover = self.state.game().position().mover();
        if may_think
            && !self.state.is_over()
            && let Some(agent) = self.agents[mover].clone()
        {
            let game = self.state.game().clone();
            self.computer = Some(agent.spawn(cx, move |agent, job| {
                let decision = agent.decide(&game, mover, job);
                job.send(decision.map_or_else(Message::Forfeit, Message::Computer));
            }));
        }
        if let Some(analysis) = &mut self.analysis
            && analysis.values.is_none()
            && analysis.worker.is_none()
            && self.state.awaits_human()
        {
            let position = *self.state.game().position();
            analysis.worker = Some(cx.spawn(move |job| {
                let send = |values, is_final| job.send(Message::Analysis { values, is_final });
                let limit = time_limit(job, ANALYSIS_TIME);
                let mut report = |values: &TurnValues| send(values.clone(), false);
                let values = engine::analyse(&position, MAX_PROOF_DEPTH, &limit, &mut report);
                send(values, true);
            }));
        }
    }

    pub(super) fn start_hint(&mut self, cx: &mut Context<Message>) {
        let position = *self.state.game().position();
        let first_half = self.state.first_half();
        let worker = cx.spawn(move |job| {
            let mut turns = position.turns();
            turns.retain(|turn| first_half.is_none_or(|slide| turn.box_slide == slide));
            let should_stop = time_limit(job, HINT_TIME);
            let solution = engine::solve(&position, turns, &should_stop, &mut |_| {});
            job.send(Message::Hint(solution));
        });
        self.hint = Hint::Searching { _worker: worker };
    }

    pub(super) fn answer_draw_offer(&mut self, cx: &mut Context<Message>) {
        let (position, offerer) = (*self.state.game().position(), self.state.person());
        self.draw_offer = Some(cx.spawn(move |job| {
            let value = engine::prove(&position, DRAW_DEPTH, &|| job.is_cancelled()).value;
            let winner = value.winner(position.mover());
            let is_accepted = winner.is_none_or(|(side, _)| side == offerer);
            job.send(Message::Draw { is_accepted });
        }));
    }
}
