//! The games that two participants play in a row: their running score, and what is kept of them.

use std::path::Path;

use color_eyre::Result;
use ratatui::style::Color;

use super::history;
use super::result::{GameResult, Id};
use super::{AnySide, BySide, Level, Participant, Seat, Side, stars};
use crate::shell::{Game, Page, Preview, Session, Theme};

/// What the history, the party and the result page know of a two-player game.
pub(crate) struct Records {
    pub(crate) game: &'static Game,
    pub(crate) colors: fn(&Theme) -> BySide<Color>,
    /// What the game calls a part of a match, and the page that shows one again.
    pub(crate) round_word: &'static str,
    pub(crate) replay_word: &'static str,
    /// A still picture of how a record ends, for any area from 20×5 up.
    pub(crate) preview: fn(&str) -> Result<Box<dyn Preview>>,
    /// The replay or the review of a record, between these two.
    pub(crate) open: fn(&str, BySide<Participant>, &mut Session) -> Result<Page>,
    /// Whether a record was played on ground that gives neither side a known way to win.
    pub(crate) is_fair: fn(&str) -> bool,
    /// Starts a short match on fair ground, without a set-up page. The game sets its length.
    pub(crate) play: fn(Series, &mut Session) -> Page,
    /// A still picture of where such a match begins.
    pub(crate) opening: fn() -> Box<dyn Preview>,
    /// As `play`, unless a draft holds an earlier attempt at it. See [`super::resume_match`].
    pub(crate) resume: fn(Series, &mut Session) -> Page,
    /// Each side's own keys as the user has them, such as `wasd`. Empty if the sides take turns.
    pub(crate) keys: fn(&Session) -> BySide<String>,
    /// Whether a file is plainly one of this game's records or boards. It runs on a worker.
    pub(crate) recognises: fn(&Path) -> bool,
}

/// How a game or a round ended.
pub(crate) struct Ending<S> {
    pub(crate) winner: Option<S>,
    pub(crate) record: String,
    /// The arena or the board, in a word.
    pub(crate) place: String,
    /// Whether a hint or an undo was used, in this round or an earlier one of the match.
    pub(crate) had_help: bool,
}

/// A finished game or round of a series.
#[derive(Clone)]
pub(super) struct Round {
    /// `None` for a draw.
    pub(super) winner: Option<AnySide>,
    /// `None` if the history has lost it.
    pub(super) record: Option<String>,
}

#[derive(Clone)]
pub(crate) struct Series {
    pub(super) records: &'static Records,
    pub(crate) participants: BySide<Participant>,
    /// The rounds that win a match.
    first_to: u32,
    /// Those of the match under way.
    pub(super) rounds: Vec<Round>,
    /// Rounds of this match that were won before `rounds`, and whose records are not at hand.
    earlier_wins: BySide<u32>,
    /// How the game under way has ended. It stands through an undo, until the game ends again.
    result: Option<GameResult>,
    /// The id of that result, which a continued game knows without the result itself.
    result_id: Option<Id>,
    /// What joins the rounds of the match in the history. `None` until one has ended.
    match_id: Option<Id>,
}

impl Series {
    pub(crate) fn new(records: &'static Records, participants: BySide<Participant>) -> Self {
        Self {
            records,
            participants,
            first_to: 1,
            rounds: Vec::new(),
            earlier_wins: BySide::default(),
            result: None,
            result_id: None,
            match_id: None,
        }
    }

    pub(crate) fn first_to(self, rounds: u32) -> Self {
        Self {
            first_to: rounds,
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
            record: Some(record),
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
        rounds.filter_map(|round| round.record.clone()).collect()
    }

    /// The result in the history that the next [`Series::finish`] replaces.
    pub(crate) fn result_id(&self) -> Option<&Id> {
        self.result_id.as_ref()
    }

    /// Goes on with a game that has ended once already, with the result of this id.
    pub(crate) fn replacing(self, result_id: Option<Id>) -> Self {
        Self { result_id, ..self }
    }

    /// A draft keeps this, for [`Series::in_match`].
    pub(crate) fn match_id(&self) -> Option<&Id> {
        self.match_id.as_ref()
    }

    /// A party's match has no rematch: when it is over, its screen closes.
    pub(crate) fn is_in_party(&self) -> bool {
        self.match_id.as_ref().is_some_and(Id::is_of_party)
    }

    /// Goes on with the match that has this id in the history.
    pub(crate) fn in_match(self, match_id: Option<Id>) -> Self {
        Self { match_id, ..self }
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
            let is_same = |round: &Round| round.record.as_ref() == Some(&ending.record);
            if self.rounds.last().is_some_and(is_same) {
                return;
            }
            self.rounds.pop();
        }
        let winner: Option<AnySide> = ending.winner.map(Side::cast);
        self.rounds.push(Round {
            winner,
            record: Some(ending.record.clone()),
        });
        let score = self.rounds_won();
        let ends_match = score.contains(&self.first_to);
        let beaten = winner.and_then(|winner| self.level_beaten_by(winner));
        let id = Id::new(session);
        let result = GameResult {
            match_id: self.match_id.get_or_insert_with(|| id.clone()).clone(),
            id,
            game: self.records.game.id.to_owned(),
            time: Some(session.time().timestamp()),
            players: self.participants.as_ref().map(Participant::identity),
            winner,
            place: ending.place,
            helped: ending.had_help && beaten.is_some(),
            score,
            ends_match,
        };
        if let (Some(winner), Some(level)) = (winner, beaten)
            && ends_match
            && !result.helped
            && self.leads_on_fair_ground(winner)
        {
            let name = &self.participants[winner].name;
            stars::award(name, self.records.game, level, session);
        }
        let replaced = self.result_id.replace(result.id.clone());
        history::add(session, result.clone(), ending.record, replaced);
        self.result = Some(result);
    }

    /// Goes on to the next game or round, and after a won match to a new match.
    pub(crate) fn next(&mut self) {
        if self.champion::<AnySide>().is_some() {
            self.rounds.clear();
            self.earlier_wins = BySide::default();
            self.match_id = None;
        }
        self.result = None;
        self.result_id = None;
    }

    /// The rounds won in the match under way.
    pub(crate) fn rounds_won(&self) -> BySide<u32> {
        let mut wins = self.earlier_wins;
        for winner in self.rounds.iter().filter_map(|round| round.winner) {
            wins[winner] += 1;
        }
        wins
    }

    /// The matches that each has won from the other since the program started.
    pub(crate) fn score(&self, session: &Session) -> BySide<u32> {
        let players = self.participants.as_ref().map(Participant::identity);
        let swapped = players.clone().swapped();
        let mut score: BySide<u32> = BySide::default();
        for result in history::results_of_this_run(session) {
            let is_counted = result.ends_match && result.game == self.records.game.id;
            match result.winner {
                Some(winner) if is_counted && result.players == players => score[winner] += 1,
                Some(winner) if is_counted && result.players == swapped => score[!winner] += 1,
                _ => {}
            }
        }
        score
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

    /// The level to offer to a person who has just won the match from the one below it.
    pub(crate) fn next_level(&self) -> Option<Level> {
        if self.is_in_party() {
            return None;
        }
        let result = self.result.as_ref().filter(|result| result.ends_match)?;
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

    /// Whether `side` has won more rounds than it has lost, of those that were on fair ground.
    fn leads_on_fair_ground(&self, side: AnySide) -> bool {
        let fair_wins = |side: AnySide| {
            let won = (self.rounds.iter()).filter(|round| round.winner == Some(side));
            won.filter(|round| round.record.as_deref().is_some_and(self.records.is_fair))
                .count()
        };
        fair_wins(side) > fair_wins(!side)
    }

    pub(super) fn level_beaten_by(&self, winner: AnySide) -> Option<Level> {
        match (self.seats()[winner], self.seats()[!winner]) {
            (Seat::Human, Seat::Computer(level)) => Some(level),
            _ => None,
        }
    }
}
