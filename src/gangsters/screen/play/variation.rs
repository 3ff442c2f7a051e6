//! Playing on from a review. A variation is not scored, and leaves the reviewed game as it is.

use super::Play;
use crate::gangsters::screen::controls::Controls;
use crate::gangsters::screen::game_session::GameSession;
use crate::gangsters::screen::review::Review;
use crate::shell::{Flow, Session};

impl Play {
    /// Makes this a variation that begins after so many turns. The rest can be redone.
    pub(in crate::gangsters::screen) fn into_variation(mut self, turns: usize) -> Self {
        self.state.rewind(turns);
        Self {
            opening: Some(self.state.game().clone()),
            controls: Controls::new(self.state.position()),
            is_paused: !self.state.has_human(),
            is_first_game: false,
            ..self
        }
    }

    /// `None` before the first turn.
    pub(super) fn review(&self) -> Option<Review> {
        let game = self.state.game().clone();
        let board_name = self.board_name.clone();
        let participants = self.series.participants.clone();
        let think = self.state.players.think;
        let timeout = self.timeout;
        let play_on = move |turns: usize, session: &mut Session| {
            let play = Self::new(
                game.clone(),
                &board_name,
                participants.clone(),
                think,
                session,
            );
            let play = play.with_timeout(timeout);
            Flow::replace(play.into_variation(turns))
        };
        Review::new(self.state.game().clone(), self.series.names(), play_on)
    }

    /// Goes back to where the variation began.
    pub(super) fn try_again(&mut self, session: &mut Session) {
        if let Some(opening) = self.opening.clone() {
            let restart =
                |state: &mut GameSession| *state = GameSession::new(opening, state.players);
            self.jump(restart, session);
        }
    }
}
