//! How a game outlasts its screen: as a draft while it goes on, and in the history once it ends.

use super::Play;
use crate::gangsters::formats::save::SavedGame;
use crate::gangsters::players::Players;
use crate::shell::Session;
use crate::shell::drafts::Draft;
use crate::versus::{Ending, Seat};

impl Play {
    pub(in crate::gangsters::screen) fn resume(
        saved: SavedGame,
        draft: Draft,
        session: &mut Session,
    ) -> Self {
        let players = Players {
            seats: saved.seats,
            think: saved.think,
            seed: saved.seed,
        };
        let opening = saved.is_variation.then(|| saved.game.clone());
        let mut play = Self::seated(saved.game, &saved.board_name, players, session);
        for (who, name) in play.series.participants.iter_mut().zip(saved.names) {
            if who.seat == Seat::Human && !name.is_empty() {
                who.name = name;
            }
        }
        Self {
            opening,
            draft,
            had_help: saved.had_help,
            series: play.series.replacing(saved.replaces),
            ..play
        }
    }

    /// An undo past the end leaves the result alone: only another ending replaces it.
    pub(super) fn keep(&mut self, session: &mut Session) {
        let game = self.state.game();
        if game.outcome().is_some() && self.opening.is_none() {
            let ending = Ending {
                winner: game.winner(),
                record: game.to_string(),
                place: self.board_name.clone(),
                had_help: self.had_help,
            };
            self.series.finish(ending, session);
        }
        if game.outcome().is_some() || game.turns().is_empty() {
            return self.draft.discard(session);
        }
        let players = self.state.players;
        let saved = SavedGame {
            board_name: self.board_name.clone(),
            seats: players.seats,
            names: self.series.names(),
            had_help: self.had_help,
            is_variation: self.opening.is_some(),
            replaces: self.series.result_id().map(str::to_owned),
            think: players.think,
            seed: players.seed,
            game: game.clone(),
        };
        self.draft
            .save(session, move |file| write!(file, "{saved}"));
    }
}
