//! A match on screen: rounds of a countdown, a ride and a result.

mod keycaps;
pub(super) mod keys;
mod view;

use std::time::{Duration, Instant};

use ratatui::layout::Rect;

use super::board::{self, BLAST_TIME};
use super::controller::{Answer, Controller};
use super::replay::Replay;
use super::saved::SavedRound;
use super::settings::PlaySettings;
use super::steering::TurnQueue;
use super::{files, hud};
use crate::shell::drafts::Draft;
use crate::shell::pages::Question;
use crate::shell::{Canvas, Context, Event, FRAME_TIME, Flow, KeyTable, Screen};
use crate::tron::players;
use crate::tron::{Arena, Game, Heading, Player, Step};
use crate::versus::{AfterMatch, BySide, Ending, Forfeit, MatchPage, Participant, Seat, Series};
use keys::Action;

/// The time that each number of a countdown shows.
const COUNT_TIME: Duration = Duration::from_millis(600);
const START_COUNT: u32 = 3;
const RESUME_COUNT: u32 = 2;

/// The share of a tick that the computer may think. The rest is slack for a busy machine.
const THINKING_SHARE: f32 = 0.6;

/// The longest that a head takes to slide into its cell.
const SLIDE_TIME: Duration = Duration::from_millis(100);

/// How long the last crash of a match stays in view before the page of the match opens.
const FINAL_CRASH_TIME: Duration = Duration::from_millis(1800);

type Cx<'a> = Context<'a, Message>;

pub(super) enum Message {
    Answer(Answer),
    DrawAgreed,
    Saved,
    AfterMatch(AfterMatch),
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
            draft: Draft::new::<SavedRound>(),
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

    pub(super) fn resume(saved: SavedRound, draft: Draft) -> Self {
        let play = Self::new(saved.settings, saved.participants);
        Self {
            resumed: Some(saved.game),
            draft,
            series: play.series.resumed_at(saved.wins),
            round: saved.wins.0.iter().sum(),
            ..play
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

    fn begin_round(&mut self, cx: &mut Cx) {
        let [_, board, _] = hud::layout(cx.area());
        self.game = self
            .resumed
            .take()
            .or_else(|| self.opening.clone())
            .unwrap_or_else(|| {
                Game::new(self.settings.arena.arena(board::room(board), &mut cx.rng))
            });
        (self.first_step, self.matches) = (self.game.steps().len(), self.series.score(cx));
        self.round += 1;
        (self.stepped, self.next_frame, self.match_page_due) = (None, None, None);
        let (seats, limits) = (self.series.seats(), self.settings.limits);
        self.controllers =
            BySide(Player::BOTH).map(|player| Controller::new(seats[player], limits, player, cx));
        if self.settings.is_turn_by_turn {
            self.phase = Phase::Picking;
        } else {
            self.count_down(START_COUNT, cx.now);
        }
        self.request_move(cx.now);
    }

    fn count_down(&mut self, count: u32, now: Instant) {
        let next_count = now + COUNT_TIME;
        self.phase = Phase::Countdown { count, next_count };
    }

    fn request_move(&mut self, now: Instant) {
        let time = (!self.settings.is_turn_by_turn).then(|| self.period().mul_f32(THINKING_SHARE));
        for controller in &mut self.controllers.0 {
            controller.request_move(&self.game, time, now);
        }
    }

    fn period(&self) -> Duration {
        self.settings.speed.period(self.game.arena())
    }

    /// How long the last step is animated.
    fn animation_time(&self) -> Duration {
        match self.phase {
            Phase::Over => BLAST_TIME,
            _ => SLIDE_TIME.min(self.period() / 2),
        }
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

    fn tick(&mut self, cx: &mut Cx) -> Flow {
        let (now, animation_time) = (cx.now, self.animation_time());
        self.stepped
            .take_if(|stepped| now >= *stepped + animation_time);
        self.next_frame = self.stepped.map(|_| now + FRAME_TIME);
        match self.phase {
            Phase::Countdown { count, next_count } if now >= next_count => {
                if count > 1 {
                    self.count_down(count - 1, next_count);
                } else {
                    self.ride_on(next_count, cx);
                }
            }
            Phase::Riding { next_tick } if now >= next_tick => self.ride_on(next_tick, cx),
            _ => {}
        }
        match self.match_page_due.take_if(|due| now >= *due) {
            Some(_) => Flow::open(MatchPage::new(
                &self.series,
                cx,
                cx.reply(Message::AfterMatch),
            )),
            None => Flow::Stay,
        }
    }

    /// Makes the step that was `due`, unless a bot holds it up.
    fn ride_on(&mut self, due: Instant, cx: &mut Cx) {
        if self.controllers.0.iter().any(Controller::is_awaited) {
            self.phase = Phase::Waiting;
            return;
        }
        // Counting from `due` avoids drift. After a stall, the lost steps are not made up.
        let period = self.period();
        let counted_from = if cx.now > due + period / 2 {
            cx.now
        } else {
            due
        };
        self.phase = Phase::Riding {
            next_tick: counted_from + period,
        };
        self.move_both(cx);
    }

    fn move_both(&mut self, cx: &mut Cx) {
        let decisions =
            Player::BOTH.map(|player| self.controllers[player].take(&self.game, player));
        let step = players::step_of(&decisions);
        self.forfeits = BySide(decisions).map(Result::err);
        self.play_step(step, cx);
    }

    fn play_step(&mut self, step: Step, cx: &mut Cx) {
        if self.game.play(step).is_err() {
            return;
        }
        if !cx.theme.less_motion {
            (self.stepped, self.next_frame) = (Some(cx.now), Some(cx.now + FRAME_TIME));
        }
        match self.game.outcome() {
            Some(_) => self.end_round(cx),
            None => self.request_move(cx.now),
        }
        self.keep_draft(cx);
    }

    /// A round in real time is over in seconds, and is not kept until it ends.
    fn keep_draft(&mut self, cx: &mut Cx) {
        if self.phase == Phase::Picking && self.opening.is_none() && !self.humans().is_empty() {
            let saved = SavedRound {
                settings: self.settings.clone(),
                participants: self.series.participants.clone(),
                wins: self.series.rounds_won(),
                game: self.game.clone(),
            };
            self.draft.save(cx, move |out| saved.write(out));
        } else {
            self.draft.discard(cx);
        }
    }

    fn end_round(&mut self, cx: &mut Cx) {
        self.phase = Phase::Over;
        self.controllers = BySide::default();
        if self.opening.is_none() {
            let ending = Ending {
                winner: self.game.winner(),
                record: self.game.to_record(),
                place: self.settings.arena_name.clone(),
                had_help: false,
            };
            self.series.finish(ending, cx);
            self.matches = self.series.score(cx);
            self.match_page_due = self.match_winner().map(|_| cx.now + FINAL_CRASH_TIME);
        }
    }

    fn steer(&mut self, keys_of: Player, key: Heading, cx: &mut Cx) {
        let player = match self.humans()[..] {
            [only] => only,
            _ => keys_of,
        };
        let (heading, steering) = (self.game.heading(player), self.settings.steering);
        let controller = &mut self.controllers[player];
        match self.phase {
            Phase::Picking => {
                if let Some(turn) = steering.turn(heading, key) {
                    controller.decision = Some(Ok(turn));
                    self.move_if_picked(cx);
                }
            }
            // Keys tried out while nothing moves must not pile up: the last one counts.
            Phase::Countdown { .. } | Phase::Paused if steering.turn(heading, key).is_some() => {
                controller.turns = TurnQueue::default();
                controller.turns.press(key, heading, steering, cx.now);
            }
            Phase::Riding { .. } | Phase::Waiting => {
                controller.turns.press(key, heading, steering, cx.now);
            }
            _ => {}
        }
    }

    fn has_everyone_picked(&self) -> bool {
        self.controllers
            .0
            .iter()
            .all(|controller| controller.decision.is_some())
    }

    fn move_if_picked(&mut self, cx: &mut Cx) {
        if self.has_everyone_picked() {
            self.move_both(cx);
        }
    }

    /// Makes one step of a paused game, as soon as nobody is thinking.
    fn step_once(&mut self, cx: &mut Cx) {
        if self.controllers.0.iter().any(Controller::is_thinking) {
            self.phase = Phase::Stepping;
        } else {
            self.phase = Phase::Paused;
            self.move_both(cx);
        }
    }

    fn is_paused(&self) -> bool {
        matches!(self.phase, Phase::Paused | Phase::Stepping)
    }

    fn receive(&mut self, answer: Answer, cx: &mut Cx) {
        if answer.steps != self.game.steps().len() {
            return;
        }
        self.controllers[answer.player].decision = Some(answer.decision);
        match self.phase {
            Phase::Waiting => self.ride_on(cx.now, cx),
            Phase::Stepping => self.step_once(cx),
            Phase::Picking if !self.humans().is_empty() => self.move_if_picked(cx),
            _ => {}
        }
    }

    fn pause(&mut self) {
        if !matches!(self.phase, Phase::Unopened | Phase::Picking | Phase::Over) {
            self.phase = Phase::Paused;
        }
    }

    fn act(&mut self, action: Action, cx: &mut Cx) -> Flow {
        match action {
            Action::Steer(keys_of, key) => self.steer(keys_of, key, cx),
            Action::Pause if !self.is_paused() => self.pause(),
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
            Event::Hidden => self.pause(),
            Event::Tick => return self.tick(cx),
            Event::Action(action) => return self.act(action, cx),
            Event::Message(Message::Answer(answer)) => self.receive(answer, cx),
            Event::Message(Message::DrawAgreed) => self.play_step(Step::AgreeDraw, cx),
            Event::Message(Message::AfterMatch(choice)) => return self.after_match(choice, cx),
            _ => {}
        }
        Flow::Stay
    }

    fn back(&mut self, cx: &mut Cx) -> Flow {
        let is_riding = self.phase != Phase::Over && self.steps_ridden() > 0;
        let has_score = self.series.rounds_won().0 != [0; 2] && self.match_winner().is_none();
        if !(is_riding || has_score) || self.draft.is_safe() == Some(true) {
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
