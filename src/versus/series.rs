//! The games that two participants play in a row: their running score, and what is kept of them.

use std::path::Path;

use color_eyre::Result;
use jiff::Timestamp;
use ratatui::style::Color;

use super::history::{self, GameResult};
use super::seating::computer_name;
use super::{AnySide, BySide, Level, Participant, Seat, Side};
use crate::shell::{Game, Page, Preview, Session, Theme};

/// What the history and the page of a won match know of a two-player game.
pub(crate) struct Records {
    pub(crate) game: &'static Game,
    /// Whether it is played in rounds, several to a match.
    pub(crate) has_rounds: bool,
    pub(crate) colors: fn(&Theme) -> BySide<Color>,
    /// A still picture of how a record ends, for any area from 20×5 up.
    pub(crate) preview: fn(&str) -> Result<Box<dyn Preview>>,
    /// The replay or the review of a record, between players of these names.
    pub(crate) open: fn(&str, BySide<String>, &mut Session) -> Result<Page>,
    /// Whether a file is plainly one of this game's records or boards. It runs on a worker.
    pub(crate) recognises: fn(&Path) -> bool,
}

/// How a game or a round ended.
pub(crate) struct Ending<S> {
    pub(crate) winner: Option<S>,
    pub(crate) record: String,
    /// The arena or the board, in a word.
    pub(crate) place: String,
    /// Whether a hint or an undo was used.
    pub(crate) had_help: bool,
}

/// A finished game or round of a series.
#[derive(Clone)]
pub(super) struct Round {
    /// `None` for a draw.
    pub(super) winner: Option<AnySide>,
    pub(super) record: String,
}

#[derive(Clone)]
pub(crate) struct Series {
    pub(super) records: &'static Records,
    pub(crate) participants: BySide<Participant>,
    /// The rounds that win a match, in a game that has rounds.
    first_to: Option<u32>,
    /// Those of the match under way. Without matches, the game that has just ended.
    pub(super) rounds: Vec<Round>,
    /// Rounds of this match that were won before `rounds`, and whose records are not at hand.
    earlier_wins: BySide<u32>,
    /// How the game under way has ended. It stands through an undo, until the game ends again.
    result: Option<GameResult>,
    /// The id of that result, which a continued game knows without the result itself.
    result_id: Option<String>,
}

impl Series {
    pub(crate) fn new(records: &'static Records, participants: BySide<Participant>) -> Self {
        Self {
            records,
            participants,
            first_to: None,
            rounds: Vec::new(),
            earlier_wins: BySide::default(),
            result: None,
            result_id: None,
        }
    }

    pub(crate) fn first_to(self, rounds: u32) -> Self {
        Self {
            first_to: Some(rounds),
            ..self
        }
    }

    /// Goes on with a match: its wins without a record, then each round's winner and record.
    pub(crate) fn resumed_at<S: Side>(
        self,
        earlier_wins: BySide<u32>,
        rounds: impl IntoIterator<Item = (Option<S>, String)>,
    ) -> Self {
        let round = |(winner, record): (Option<S>, String)| Round {
            winner: winner.map(Side::cast),
            record,
        };
        Self {
            earlier_wins,
            rounds: rounds.into_iter().map(round).collect(),
            ..self
        }
    }

    pub(crate) fn earlier_wins(&self) -> BySide<u32> {
        self.earlier_wins
    }

    /// The records of the match's finished rounds.
    pub(crate) fn round_records(&self) -> Vec<String> {
        let rounds = self.rounds.iter();
        rounds.map(|round| round.record.clone()).collect()
    }

    /// The result in the history that the next [`Series::finish`] replaces.
    pub(crate) fn result_id(&self) -> Option<&str> {
        self.result_id.as_deref()
    }

    /// Goes on with a game that has ended once already, with the result of this id.
    pub(crate) fn replacing(self, result_id: Option<String>) -> Self {
        Self { result_id, ..self }
    }

    pub(crate) fn seats(&self) -> BySide<Seat> {
        self.participants.as_ref().map(|who| who.seat)
    }

    pub(crate) fn names(&self) -> BySide<String> {
        self.participants.clone().map(|who| who.name)
    }

    /// Counts the game under way and keeps it in the history, in place of any earlier ending of it.
    pub(crate) fn finish(&mut self, ending: Ending<impl Side>, session: &mut Session) {
        if self.result.is_some() {
            let is_same = |round: &Round| round.record == ending.record;
            if self.rounds.last().is_some_and(is_same) {
                return;
            }
            self.rounds.pop();
        }
        let winner: Option<AnySide> = ending.winner.map(Side::cast);
        let time = Timestamp::now();
        let beaten = winner.and_then(|winner| self.level_beaten_by(winner));
        let wins = winner.map(|winner| self.rounds_won()[winner] + 1);
        let result = GameResult {
            id: GameResult::new_id(time),
            game: self.records.game.id.to_owned(),
            time,
            players: self.names(),
            winner,
            place: ending.place,
            helped: ending.had_help && beaten.is_some(),
            ends_match: self.first_to.is_some() && wins >= self.first_to,
        };
        let counts = self.counts(&result) && !result.helped;
        if let Some(level) =
            beaten.filter(|&level| counts && Some(level) > best_beaten(self.records.game, session))
        {
            session.remember("beaten", self.records.game.id, level.name());
        }
        let replaced = self.result_id.replace(result.id.clone());
        if let Some(id) = &replaced {
            session.wins.remove(id);
        }
        if let Some(winner) = winner
            && self.counts(&result)
        {
            let id = result.id.clone();
            session.wins.insert(id, self.score_key(winner));
        }
        history::add(session, result.clone(), ending.record.clone(), replaced);
        self.rounds.push(Round {
            winner,
            record: ending.record,
        });
        self.result = Some(result);
    }

    /// Goes on to the next game or round, and after a won match to a new match.
    pub(crate) fn next(&mut self) {
        if self.first_to.is_none() || self.champion::<AnySide>().is_some() {
            self.rounds.clear();
            self.earlier_wins = BySide::default();
        }
        self.result = None;
        self.result_id = None;
    }

    /// Only between matches.
    pub(crate) fn swap_sides(&mut self) {
        self.participants = self.participants.clone().swapped();
    }

    /// The rounds won in the match under way.
    pub(crate) fn rounds_won(&self) -> BySide<u32> {
        let mut wins = self.earlier_wins;
        for winner in self.rounds.iter().filter_map(|round| round.winner) {
            wins[winner] += 1;
        }
        wins
    }

    /// The games, or the matches, that each has won from the other since the program started.
    pub(crate) fn score(&self, session: &Session) -> BySide<u32> {
        BySide::from_fn(|side| {
            let key = self.score_key(side);
            session.wins.values().filter(|&win| *win == key).count() as u32
        })
    }

    /// Who has won the match.
    pub(crate) fn champion<S: Side>(&self) -> Option<S> {
        let result = self.result.as_ref();
        result
            .filter(|result| result.ends_match)?
            .winner
            .map(Side::cast)
    }

    /// Whether the game that has just ended was won from a computer with hints or undo.
    pub(crate) fn was_helped(&self) -> bool {
        self.result.as_ref().is_some_and(|result| result.helped)
    }

    /// The level to offer to a person who has just won the game or the match from the one below it.
    pub(crate) fn next_level(&self) -> Option<Level> {
        let result = self.result.as_ref().filter(|result| self.counts(result))?;
        let beaten = self.level_beaten_by(result.winner?)?;
        Level::ALL.into_iter().find(|&level| level > beaten)
    }

    /// Seats [`Series::next_level`], if there is one, and goes on to the next game.
    pub(crate) fn take_next_level(&mut self) {
        if let Some(level) = self.next_level() {
            let computers = self
                .participants
                .iter_mut()
                .filter(|who| who.seat != Seat::Human);
            computers.for_each(|who| *who = Participant::of(Seat::Computer(level)));
        }
        self.next();
    }

    fn level_beaten_by(&self, winner: AnySide) -> Option<Level> {
        match (self.seats()[winner], self.seats()[!winner]) {
            (Seat::Human, Seat::Computer(level)) => Some(level),
            _ => None,
        }
    }

    /// A round counts only as part of its match.
    fn counts(&self, result: &GameResult) -> bool {
        self.first_to.is_none() || result.ends_match
    }

    fn score_key(&self, winner: AnySide) -> [String; 3] {
        let name = |side: AnySide| self.participants[side].name.clone();
        [self.records.game.id.to_owned(), name(winner), name(!winner)]
    }
}

/// The levels as a row of stars, filled up to the best one beaten, for the menu.
pub(crate) fn beaten_in_words(game: &Game, session: &Session) -> Option<String> {
    let best = best_beaten(game, session)?;
    let stars = Level::ALL.map(|level| if level <= best { '★' } else { '·' });
    Some(format!("{} beat {best}", String::from_iter(stars)))
}

/// The highest level that anyone here has beaten without help, in this release or an earlier one.
fn best_beaten(game: &Game, session: &Session) -> Option<Level> {
    let is_in_scores = |level: Level| {
        let mut scores = session
            .scores()
            .iter()
            .filter(|score| score.game == game.id);
        scores.any(|score| {
            let is_level =
                |index: usize| current_name(&score.players[index]) == computer_name(level);
            (0..2).any(|index| is_level(index) && score.wins[1 - index] > 0)
        })
    };
    let recalled = session.recall("beaten", game.id);
    Level::ALL
        .into_iter()
        .rfind(|&level| recalled == Some(level.name()) || is_in_scores(level))
}

/// Released scores call a level by its bare name in one game.
pub(super) fn current_name(released: &str) -> String {
    let level = Level::ALL
        .into_iter()
        .find(|level| level.name() == released);
    level.map_or_else(|| released.to_owned(), computer_name)
}
