//! Keeps a match beyond its screen: as a draft while it goes on, and each finished game in the history.

use crate::gangsters::formats::save::{ClockTimes, SavedGame};
use crate::gangsters::rules::{Game, Side};
use crate::gangsters::screen::game_session::GameSession;
use crate::shell::Session;
use crate::shell::drafts::Draft;
use crate::versus::{BySide, Ending, Series};

pub(super) struct Scorekeeper {
    pub(super) series: Series,
    /// The wins that take the match.
    pub(super) first_to: u32,
    /// The match's games before the one on the board.
    pub(super) earlier: Vec<Game>,
    pub(super) board_name: String,
    /// Where the game began, if it is a variation: played on from a review, and not scored.
    pub(super) variation_start: Option<Game>,
    /// Whether in this match the engine was consulted, or a whole turn taken back.
    pub(super) had_help: bool,
    pub(super) draft: Draft,
}

impl Scorekeeper {
    pub(super) fn new(series: Series, first_to: u32, board_name: &str) -> Self {
        Self {
            series: series.first_to(first_to),
            first_to,
            earlier: Vec::new(),
            board_name: board_name.to_owned(),
            variation_start: None,
            had_help: false,
            draft: Draft::new::<SavedGame>(),
        }
    }

    pub(super) fn resume(saved: &SavedGame, series: Series, draft: Draft) -> Self {
        let rounds = saved
            .earlier
            .iter()
            .map(|game| (game.winner(), game.to_string()));
        let series = series
            .first_to(saved.first_to)
            .resumed_at(BySide::default(), rounds)
            .replacing(saved.replaces.clone())
            .in_match(saved.match_id.clone());
        Self {
            series,
            first_to: saved.first_to,
            earlier: saved.earlier.clone(),
            board_name: saved.board_name.clone(),
            variation_start: saved.is_variation.then(|| saved.game.clone()),
            had_help: saved.had_help,
            draft,
        }
    }

    pub(super) fn is_variation(&self) -> bool {
        self.variation_start.is_some()
    }

    pub(super) fn is_match_won(&self) -> bool {
        self.series.champion::<Side>().is_some()
    }

    /// What follows a finished game, for its key.
    pub(super) fn what_is_next(&self) -> &'static str {
        if self.is_variation() {
            "try again"
        } else if !self.is_match_won() {
            "next game"
        } else if self.series.is_in_party() {
            "go on"
        } else {
            "result"
        }
    }

    /// The games won in this match. Where one game is a match, those won since the program started.
    pub(super) fn score(&self, session: &Session) -> BySide<u32> {
        match self.first_to {
            1 => self.series.score(session),
            _ => self.series.rounds_won(),
        }
    }

    /// Goes on from a finished game, and after a won match to a new one. `advance` is the series' part.
    pub(super) fn next(&mut self, finished: &Game, advance: fn(&mut Series)) {
        if self.is_match_won() {
            self.earlier.clear();
            self.had_help = false;
        } else {
            self.earlier.push(finished.clone());
        }
        advance(&mut self.series);
    }

    /// An undo past the end leaves the result alone: only another ending replaces it.
    pub(super) fn keep(
        &mut self,
        state: &GameSession,
        clock: Option<ClockTimes>,
        session: &mut Session,
    ) {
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
        let is_finished = state.is_over() && (self.is_variation() || self.is_match_won());
        let is_untouched = !state.is_over() && game.turns().is_empty() && self.earlier.is_empty();
        if is_finished || is_untouched {
            return self.draft.discard(session);
        }
        let players = state.players;
        let mut saved = SavedGame {
            board_name: self.board_name.clone(),
            seats: players.seats,
            names: self.series.names(),
            had_help: self.had_help,
            is_variation: self.is_variation(),
            replaces: self.series.result_id().cloned(),
            match_id: self.series.match_id().cloned(),
            first_to: self.first_to,
            clock,
            earlier: self.earlier.clone(),
            think: players.think,
            seed: players.seed,
            game: game.clone(),
        };
        if state.is_over() {
            // Between two games, the match is continued with the next.
            saved.earlier.push(game.clone());
            saved.game = game.return_game();
            saved.replaces = None;
            saved.clock = clock.map(|times| ClockTimes::new(times.each));
        }
        self.draft
            .save(session, move |file| write!(file, "{saved}"));
    }
}
