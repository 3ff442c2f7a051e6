//! A match on screen: rounds of a countdown, a ride and a result.

mod animation;
mod autosave;
mod controller;
mod keycaps;
pub(super) mod keys;
mod round;
mod score;
mod skip;
mod view;

use std::time::{Duration, Instant};

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::widgets::Widget;

use super::replay::Replay;
use super::saved::SavedMatch;
use super::settings::PlaySettings;
use super::{board, files, hud};
use crate::shell::drafts::Draft;
use crate::shell::pages::{Leave, Question, ask_to_leave};
use crate::shell::{Context, Event, Flow, KeyTable, Screen, Session};
use crate::tron::catalog::{ArenaSource, tour};
use crate::tron::{Arena, Game, Player};
use crate::versus::{AfterMatch, BySide, Ending, MatchPage, Participant, Series};
use autosave::Autosave;
use controller::Answer;
use keys::Action;
use round::{Mode, Round};
use score::Score;
use skip::{Finish, FinishSearch};
use view::RoundView;

/// How long the last crash of a match stays in view before the page of the match opens.
const FINAL_CRASH_TIME: Duration = Duration::from_millis(1800);

type Cx<'a> = Context<'a, Message>;

pub(super) enum Message {
    Answer(Answer),
    Finish(Finish),
    DrawAgreed,
    Saved,
    AfterMatch(AfterMatch),
    Leave(Leave),
}

impl From<Answer> for Message {
    fn from(answer: Answer) -> Self {
        Self::Answer(answer)
    }
}

impl From<Finish> for Message {
    fn from(finish: Finish) -> Self {
        Self::Finish(finish)
    }
}

pub(super) struct Play {
    settings: PlaySettings,
    series: Series,
    /// Where each round begins, if a replay was taken over. Such rounds are practice.
    opening: Option<Game>,
    round: Round,
    /// It is 0 until the screen is first shown, since an arena may depend on the screen's size.
    round_number: u32,
    finish: FinishSearch,
    autosave: Autosave,
    match_page_due: Option<Instant>,
}

impl Play {
    pub(super) fn new(settings: PlaySettings, participants: BySide<Participant>) -> Self {
        Self::of_series(settings, Series::new(&super::RECORDS, participants))
    }

    pub(super) fn of_series(settings: PlaySettings, series: Series) -> Self {
        let series = series.first_to(settings.first_to);
        Self {
            round: Round::new(Game::new(Arena::classic()), series.seats(), &settings),
            round_number: 0,
            settings,
            series,
            opening: None,
            finish: FinishSearch::default(),
            autosave: Autosave::new(Draft::new::<SavedMatch>()),
            match_page_due: None,
        }
    }

    pub(super) fn resume(saved: SavedMatch, draft: Draft) -> Self {
        let SavedMatch {
            settings,
            series,
            game,
        } = saved;
        let earlier_wins: u32 = series.earlier_wins().iter().sum();
        let finished = earlier_wins + series.round_records().len() as u32;
        Self {
            round_number: finished + u32::from(game.outcome().is_none()),
            round: Round::new(game, series.seats(), &settings),
            settings,
            series,
            opening: None,
            finish: FinishSearch::default(),
            autosave: Autosave::new(draft),
            match_page_due: None,
        }
    }

    /// Opens unscored rounds that all begin at `opening`.
    pub(super) fn practice(
        settings: PlaySettings,
        participants: BySide<Participant>,
        opening: Game,
    ) -> Flow {
        Flow::open(Self {
            opening: Some(opening),
            ..Self::new(settings, participants)
        })
    }

    fn match_winner(&self) -> Option<Player> {
        self.series.champion()
    }

    fn next_arena(&self, cx: &mut Cx) -> Arena {
        if self.settings.arena == ArenaSource::Tour {
            let records = self.series.round_records();
            let games = records.iter().flat_map(|record| Game::from_record(record));
            let earlier: Vec<Arena> = games.map(|game| game.arena().clone()).collect();
            return tour::next(&earlier, &mut cx.rng);
        }
        let [_, board, _] = hud::layout(cx.area());
        self.settings.arena.arena(board::room(board), &mut cx.rng)
    }

    fn begin_round(&mut self, cx: &mut Cx) {
        let game = self
            .opening
            .clone()
            .unwrap_or_else(|| Game::new(self.next_arena(cx)));
        self.round_number += 1;
        self.match_page_due = None;
        self.round = Round::new(game, self.series.seats(), &self.settings);
        self.start_round(self.round_number == 1, cx);
    }

    fn start_round(&mut self, is_first: bool, cx: &mut Cx) {
        self.round.start(self.settings.limits, is_first, cx);
        self.finish = FinishSearch::default();
        self.finish.follow(&self.round, cx);
    }

    /// Lets the round change, and then scores and saves any step that it has made.
    fn ride(&mut self, cx: &mut Cx, change: impl FnOnce(&mut Round, Instant)) {
        let steps = self.round.game().steps().len();
        change(&mut self.round, cx.now);
        if self.round.game().steps().len() == steps {
            return;
        }
        self.finish.follow(&self.round, cx);
        if self.round.is_over() && self.opening.is_none() {
            self.score_round(cx);
        }
        let is_riding = matches!(self.round.mode(), Mode::Riding { .. });
        if !is_riding || self.autosave.is_due(cx.now) {
            self.save(cx);
        }
    }

    fn score_round(&mut self, cx: &mut Cx) {
        let game = self.round.game();
        let ending = Ending {
            winner: game.winner(),
            record: game.to_record(),
            place: self.settings.name_of(game.arena()).to_owned(),
            had_help: false,
        };
        self.series.finish(ending, cx);
        self.match_page_due = self.match_winner().map(|_| cx.now + FINAL_CRASH_TIME);
    }

    /// Keeps a match that a person is in, until it is won.
    fn save(&mut self, cx: &mut Cx) {
        let game = self.round.game();
        let has_begun = self.round_number > 1 || !game.steps().is_empty();
        if self.opening.is_some() || self.round.people().is_empty() || !has_begun {
            return;
        }
        if self.match_winner().is_some() {
            return self.autosave.discard(cx);
        }
        let saved = SavedMatch {
            settings: self.settings.clone(),
            series: self.series.clone(),
            game: game.clone(),
        };
        self.autosave.save(saved, cx);
    }

    fn pause(&mut self, cx: &mut Cx) {
        if self.round.has_clock() {
            self.round.pause();
            self.save(cx);
        }
    }

    /// Ends a round that waits for its last steps, once they are known.
    fn skip_if_known(&mut self, cx: &mut Cx) {
        if *self.round.mode() != Mode::Skipping {
            return;
        }
        let Some(finish) = self.finish.current(&self.round) else {
            return;
        };
        if let Some(steps) = finish.steps.clone() {
            self.ride(cx, |round, now| round.skip(&steps, now));
        } else {
            cx.notify("The win is no longer sure");
            self.ride(cx, Round::resume);
        }
    }

    fn tick(&mut self, cx: &mut Cx) -> Flow {
        self.ride(cx, Round::tick);
        match self.match_page_due.take_if(|due| cx.now >= *due) {
            // Between a party's matches there is only the party's own page.
            Some(_) if self.series.is_in_party() => Flow::Close,
            Some(_) => Flow::open(MatchPage::new(
                &self.series,
                cx,
                cx.reply(Message::AfterMatch),
            )),
            None => Flow::Stay,
        }
    }

    fn after_match(&mut self, choice: AfterMatch, cx: &mut Cx) -> Flow {
        match choice {
            AfterMatch::Leave => return Flow::Close,
            _ if self.series.is_in_party() => return Flow::Close,
            AfterMatch::Rematch => self.series.next(),
            AfterMatch::NextLevel => self.series.take_next_level(),
        }
        self.round_number = 0;
        self.begin_round(cx);
        Flow::Stay
    }

    fn act(&mut self, action: Action, cx: &mut Cx) -> Flow {
        match action {
            Action::Steer(keys_of, key) => {
                self.ride(cx, |round, now| round.steer(keys_of, key, now));
            }
            Action::Pause if self.round.is_paused() => self.ride(cx, Round::resume),
            Action::Pause => self.pause(cx),
            Action::Advance => self.ride(cx, Round::advance),
            Action::ChangeSpeed(by) => {
                self.settings.speed = self.settings.speed.changed(by);
                self.round.speed = self.settings.speed;
            }
            Action::OfferDraw => {
                let text = "Do you both agree to end this round in a draw?";
                let reply = cx.reply(|()| Message::DrawAgreed);
                return Flow::open(Question::confirm(
                    "A draw?",
                    text,
                    ["Ride on", "Agree"],
                    reply,
                ));
            }
            Action::Concede => self.ride(cx, Round::concede),
            Action::Skip => {
                self.round.begin_skipping();
                self.skip_if_known(cx);
            }
            Action::NextRound => {
                self.series.next();
                self.begin_round(cx);
            }
            Action::Rematch => return self.after_match(AfterMatch::Rematch, cx),
            Action::NextLevel => return self.after_match(AfterMatch::NextLevel, cx),
            Action::Replay => {
                let replay = Replay::new(
                    self.round.game().clone(),
                    self.settings.clone(),
                    Self::practice,
                );
                return Flow::open(replay.between(self.series.participants.clone()));
            }
            Action::Save => {
                return files::save_record(self.round.game(), cx.reply(|_| Message::Saved));
            }
        }
        Flow::Stay
    }
}

impl Screen for Play {
    type Action = Action;
    type Message = Message;

    fn title(&self) -> String {
        self.opening
            .as_ref()
            .map_or("Match", |_| "Practice")
            .to_owned()
    }

    fn keys(&self) -> &'static KeyTable<Action> {
        match self.round.mode() {
            Mode::Over { .. } if self.match_winner().is_some() => &keys::FINAL,
            Mode::Over { .. } => &keys::RESULT,
            _ => &keys::RIDING,
        }
    }

    fn offers(&self, action: Action) -> bool {
        let people = self.round.people().len();
        match action {
            Action::Steer(..) => people > 0,
            Action::Pause => self.round.has_clock(),
            Action::ChangeSpeed(_) => !self.settings.is_turn_by_turn,
            Action::Advance => {
                self.round.is_paused() || self.settings.is_turn_by_turn && people == 0
            }
            Action::NextLevel => self.series.next_level().is_some(),
            Action::OfferDraw => people == 2 && self.settings.is_turn_by_turn,
            Action::Concede => self.round.trailing_person().is_some(),
            Action::Skip => self.finish.is_won(),
            Action::NextRound | Action::Rematch | Action::Replay | Action::Save => true,
        }
    }

    fn footer(&self, action: Action) -> Option<&'static str> {
        let is_at_rest = self.round.is_paused() || *self.round.mode() == Mode::Picking;
        match action {
            Action::Pause if self.round.is_paused() => Some("resume"),
            Action::OfferDraw if is_at_rest => Some("draw"),
            Action::Save if is_at_rest => Some("save"),
            Action::Rematch if self.series.is_in_party() => Some("go on"),
            Action::NextRound if self.opening.is_some() => Some("try again"),
            _ => None,
        }
    }

    fn update(&mut self, event: Event<Action, Message>, cx: &mut Cx) -> Flow {
        match event {
            Event::Shown if self.round_number == 0 => self.begin_round(cx),
            Event::Shown if *self.round.mode() == Mode::Unstarted => self.start_round(true, cx),
            Event::Hidden => self.pause(cx),
            Event::Tick => return self.tick(cx),
            Event::Action(action) => return self.act(action, cx),
            Event::Message(Message::Answer(answer)) => {
                self.ride(cx, |round, now| round.receive(answer, now));
            }
            Event::Message(Message::Finish(finish)) => {
                self.finish.receive(finish);
                self.finish.follow(&self.round, cx);
                self.skip_if_known(cx);
            }
            Event::Message(Message::DrawAgreed) => self.ride(cx, Round::agree_draw),
            Event::Message(Message::AfterMatch(choice)) => return self.after_match(choice, cx),
            Event::Message(Message::Leave(leave)) => {
                if leave == Leave::Discard {
                    self.autosave.discard(cx);
                }
                return Flow::Close;
            }
            _ => {}
        }
        Flow::Stay
    }

    /// Nobody can steer from another window. Computers ride on, to be watched from there.
    fn focus_lost(&mut self, cx: &mut Cx) {
        if !self.round.people().is_empty() {
            self.pause(cx);
        }
    }

    fn back(&mut self, cx: &mut Cx) -> Flow {
        if let Some(is_saved) = self.autosave.is_safe() {
            return ask_to_leave("match", is_saved, cx.reply(Message::Leave));
        }
        let is_riding = !self.round.is_over() && self.round.has_moved();
        let has_score = self.series.rounds_won() != BySide([0, 0]) && self.match_winner().is_none();
        if !(is_riding || has_score) {
            return Flow::Close;
        }
        let text = "The match is not over yet.";
        let reply = cx.reply(|()| Message::AfterMatch(AfterMatch::Leave));
        Flow::open(Question::confirm(
            "Leave the match?",
            text,
            ["Stay", "Leave"],
            reply,
        ))
    }

    fn render(&mut self, area: Rect, buf: &mut Buffer, session: &Session) {
        let [header, _, _] = hud::layout(area);
        let is_practice = self.opening.is_some();
        let score = Score {
            series: &self.series,
            first_to: (!is_practice).then_some(self.settings.first_to),
            round_number: self.round_number,
            session,
        };
        score.render(header, buf);
        let view = RoundView {
            round: &self.round,
            names: &self.series.names(),
            introduction: (!is_practice).then(|| {
                format!(
                    "{} · first to {}",
                    self.settings.name_of(self.round.game().arena()),
                    self.settings.first_to
                )
            }),
            may_skip: self.finish.is_won(),
            has_ended_match: self.match_winner().is_some(),
            session,
        };
        view.render(area, buf);
    }

    fn deadline(&self) -> Option<Instant> {
        self.round
            .deadline()
            .into_iter()
            .chain(self.match_page_due)
            .min()
    }
}
