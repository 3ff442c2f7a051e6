//! A match on screen: rounds of a countdown, a ride and a result.

mod keeping;
mod keycaps;
pub(super) mod keys;
mod round;
mod view;

use std::time::Instant;

use ratatui::layout::Rect;

use super::controller::{Answer, Controller};
use super::replay::Replay;
use super::saved::SavedMatch;
use super::settings::PlaySettings;

use super::files;
use crate::shell::drafts::Draft;
use crate::shell::pages::{Leave, Question, ask_to_leave};
use crate::shell::{Canvas, Context, Event, Flow, KeyTable, Screen};

use crate::tron::{Arena, Game, Player, Step};
use crate::versus::{AfterMatch, BySide, Forfeit, Participant, Seat, Series};
use keys::Action;

/// The countdown after a pause.
const RESUME_COUNT: u32 = 2;

type Cx<'a> = Context<'a, Message>;

pub(super) enum Message {
    Answer(Answer),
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

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Phase {
    /// The first round is laid out once the screen knows its size.
    Unopened,
    Countdown {
        count: u32,
        next_count: Instant,
    },
    Riding {
        next_tick: Instant,
    },
    /// The tick is due, and a bot has not answered.
    Waiting,
    Paused,
    /// One step of a paused game is due, and a computer or a bot has not answered.
    Stepping,
    /// Turn by turn, each picks in secret.
    Picking,
    Over,
}

pub(super) struct Play {
    settings: PlaySettings,
    /// Where each round begins, if a replay was taken over. Such rounds are practice.
    opening: Option<Game>,
    /// The round to go on with, until the screen is first shown.
    resumed: Option<Game>,
    draft: Draft,
    /// When the draft was last saved.
    saved_at: Option<Instant>,
    series: Series,
    /// The matches that each has won since the program started.
    matches: BySide<u32>,
    round: u32,
    game: Game,
    /// The steps that the round began with.
    first_step: usize,
    controllers: BySide<Controller>,
    forfeits: BySide<Option<Forfeit>>,
    phase: Phase,
    /// When the last step was made, while it is still being animated.
    stepped: Option<Instant>,
    next_frame: Option<Instant>,
    match_page_due: Option<Instant>,
}

impl Play {
    pub(super) fn new(settings: PlaySettings, participants: BySide<Participant>) -> Self {
        Self {
            series: Series::new(&super::RECORDS, participants).first_to(settings.first_to),
            settings,
            opening: None,
            resumed: None,
            draft: Draft::new::<SavedMatch>(),
            saved_at: None,
            matches: BySide::default(),
            first_step: 0,
            match_page_due: None,
            round: 0,
            game: Game::new(Arena::classic()),
            controllers: BySide::default(),
            forfeits: BySide::default(),
            phase: Phase::Unopened,
            stepped: None,
            next_frame: None,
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

    fn is_human(&self, player: Player) -> bool {
        self.series.seats()[player] == Seat::Human
    }

    fn humans(&self) -> Vec<Player> {
        Player::BOTH
            .into_iter()
            .filter(|&player| self.is_human(player))
            .collect()
    }

    fn steps_ridden(&self) -> usize {
        self.game.steps().len() - self.first_step
    }

    fn match_winner(&self) -> Option<Player> {
        self.series.champion()
    }

    fn after_match(&mut self, choice: AfterMatch, cx: &mut Cx) -> Flow {
        match choice {
            AfterMatch::Leave => return Flow::Close,
            AfterMatch::Rematch => self.series.next(),
            AfterMatch::NextLevel => self.series.take_next_level(),
        }
        self.round = 0;
        self.begin_round(cx);
        Flow::Stay
    }

    fn act(&mut self, action: Action, cx: &mut Cx) -> Flow {
        match action {
            Action::Steer(keys_of, key) => self.steer(keys_of, key, cx),
            Action::Pause if !self.is_paused() => self.pause(cx),
            Action::Pause if self.humans().is_empty() => self.ride_on(cx.now, cx),
            Action::Pause => self.count_down(RESUME_COUNT, cx.now),
            Action::Advance if self.is_paused() => self.step_once(cx),
            Action::Advance => self.move_if_picked(cx),
            Action::ChangeSpeed(by) => self.settings.speed = self.settings.speed.changed(by),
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
            Action::NextRound => {
                self.series.next();
                self.begin_round(cx);
            }
            Action::Rematch => return self.after_match(AfterMatch::Rematch, cx),
            Action::NextLevel => return self.after_match(AfterMatch::NextLevel, cx),
            Action::Replay => {
                let replay = Replay::new(self.game.clone(), self.settings.clone(), Self::practice);
                return Flow::open(
                    replay
                        .between(self.series.names())
                        .against(self.series.seats()),
                );
            }
            Action::Save => return files::save_record(&self.game, cx.reply(|_| Message::Saved)),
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
        match self.phase {
            Phase::Over if self.match_winner().is_some() => &keys::FINAL,
            Phase::Over => &keys::RESULT,
            _ => &keys::RIDING,
        }
    }

    fn offers(&self, action: Action) -> bool {
        let humans = self.humans().len();
        match action {
            Action::Steer(..) => humans > 0,
            Action::Pause | Action::ChangeSpeed(_) => !self.settings.is_turn_by_turn,
            Action::Advance => self.is_paused() || self.settings.is_turn_by_turn && humans == 0,
            Action::NextLevel => self.series.next_level().is_some(),
            Action::OfferDraw => humans == 2,
            Action::NextRound | Action::Rematch | Action::Replay | Action::Save => true,
        }
    }

    fn footer(&self, action: Action) -> Option<&'static str> {
        let is_at_rest = self.is_paused() || self.phase == Phase::Picking;
        match action {
            Action::Pause if self.is_paused() => Some("resume"),
            Action::OfferDraw if is_at_rest => Some("draw"),
            Action::Save if is_at_rest => Some("save"),
            Action::NextRound if self.opening.is_some() => Some("try again"),
            _ => None,
        }
    }

    fn update(&mut self, event: Event<Action, Message>, cx: &mut Cx) -> Flow {
        match event {
            Event::Shown if self.phase == Phase::Unopened => self.begin_round(cx),
            Event::Hidden => self.pause(cx),
            Event::Tick => return self.tick(cx),
            Event::Action(action) => return self.act(action, cx),
            Event::Message(Message::Answer(answer)) => self.receive(answer, cx),
            Event::Message(Message::DrawAgreed) => self.play_step(Step::AgreeDraw, cx),
            Event::Message(Message::AfterMatch(choice)) => return self.after_match(choice, cx),
            Event::Message(Message::Leave(leave)) => {
                if leave == Leave::Discard {
                    self.draft.discard(cx);
                }
                return Flow::Close;
            }
            _ => {}
        }
        Flow::Stay
    }

    /// Nobody can steer from another window. Computers ride on, to be watched from there.
    fn focus_lost(&mut self, cx: &mut Cx) {
        if !self.humans().is_empty() {
            self.pause(cx);
        }
    }

    fn back(&mut self, cx: &mut Cx) -> Flow {
        if let Some(is_saved) = self.draft.is_safe() {
            return ask_to_leave("match", is_saved, cx.reply(Message::Leave));
        }
        let is_riding = self.phase != Phase::Over && self.steps_ridden() > 0;
        let has_score = self.series.rounds_won().0 != [0; 2] && self.match_winner().is_none();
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

    fn draw(&mut self, canvas: &mut Canvas, area: Rect) {
        view::draw(self, canvas, area);
    }

    fn deadline(&self) -> Option<Instant> {
        let next_step = match self.phase {
            Phase::Countdown { next_count, .. } => Some(next_count),
            Phase::Riding { next_tick } => Some(next_tick),
            _ => self.match_page_due,
        };
        next_step.into_iter().chain(self.next_frame).min()
    }
}
