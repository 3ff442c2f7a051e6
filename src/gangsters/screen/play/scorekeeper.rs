//! Keeps a game beyond its screen: as a draft while it goes on, and in the history once it ends.

use crate::gangsters::formats::save::SavedGame;
use crate::gangsters::rules::Game;
use crate::gangsters::screen::game_session::GameSession;
use crate::shell::Session;
use crate::shell::drafts::Draft;
use crate::versus::{Ending, Series};

pub(super) struct Scorekeeper {
    pub(super) series: Series,
    pub(super) board_name: String,
    /// Where the game began, if it is a variation: played on from a review, and not scored.
    pub(super) variation_start: Option<Game>,
    /// Whether the engine was consulted, or a whole turn taken back.
    pub(super) had_help: bool,
    pub(super) draft: Draft,
}

impl Scorekeeper {
    pub(super) fn new(series: Series, board_name: &str) -> Self {
        Self {
            series,
            board_name: board_name.to_owned(),
            variation_start: None,
            had_help: false,
            draft: Draft::new::<SavedGame>(),
        }
    }

    pub(super) fn is_variation(&self) -> bool {
        self.variation_start.is_some()
    }

    /// An undo past the end leaves the result alone: only another ending replaces it.
    pub(super) fn keep(&mut self, state: &GameSession, session: &mut Session) {
        let game = state.game();
        if state.is_over() && !self.is_variation() {
            let ending = Ending {
                winner: game.winner(),
                record: game.to_string(),
                place: self.board_name.clone(),
                had_help: self.had_help,
            };
            self.series.finish(ending, session);
        }
        if state.is_over() || game.turns().is_empty() {
            return self.draft.discard(session);
        }
        let players = state.players;
        let saved = SavedGame {
            board_name: self.board_name.clone(),
            seats: players.seats,
            names: self.series.names(),
            had_help: self.had_help,
            is_variation: self.is_variation(),
            replaces: self.series.result_id().cloned(),
            match_id: self.series.match_id().cloned(),
            think: players.think,
            seed: players.seed,
            game: game.clone(),
        };
        self.draft
            .save(session, move |file| write!(file, "{saved}"));
    }
}
