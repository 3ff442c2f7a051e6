//! A match on screen: rounds of a countdown, a ride and a result.

pub(super) mod keys;
mod view;

use std::time::{Duration, Instant};

use ratatui::layout::Rect;

use super::board::{self, BLAST_TIME};
use super::replay::Replay;
use super::rider::{Answer, Rider};
use super::steering::Wheel;
use super::terms::{Terms, seat_name};
use super::{files, story};
use crate::shell::pages::Question;
use crate::shell::{Canvas, Context, Event, FRAME_TIME, Flow, KeyTable, Screen};
use crate::tron::players;
use crate::tron::{Arena, Game, Heading, Outcome, Player, Step};
use crate::versus::{Forfeit, Seat};
use keys::Action;

/// The time that each number of a countdown shows.
const BEAT: Duration = Duration::from_millis(600);
const BEATS_TO_START: u32 = 3;
const BEATS_TO_RESUME: u32 = 2;

/// The share of a tick that the computer may think. The rest is slack for a busy machine.
const THINKING_SHARE: f32 = 0.6;

/// The longest that a head takes to slide into its cell.
const SLIDE_TIME: Duration = Duration::from_millis(100);

type Cx<'a> = Context<'a, Message>;

pub(super) enum Message {
    Answer(Answer),
    DrawAgreed,
    Saved,
    Leave,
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
        beats: u32,
        next_beat: Instant,
    },
    Riding {
        next_tick: Instant,
    },
    /// The tick is due, and a bot has not answered.
    Waiting,
    Paused,
    /// Turn by turn, each picks in secret.
    Picking,
    Over,
}

pub(super) struct Play {
    terms: Terms,
    /// Where each round begins, if a replay was taken over. Such rounds are practice.
    opening: Option<Game>,
    names: [String; 2],
    wins: [u32; 2],
    round: u32,
    game: Game,
    riders: [Rider; 2],
    forfeits: [Option<Forfeit>; 2],
    phase: Phase,
    /// When the last step was made, while it is still being animated.
    stepped: Option<Instant>,
    next_frame: Option<Instant>,
}

impl Play {
    pub(super) fn new(terms: Terms, opening: Option<Game>) -> Self {
        Self {
            terms,
            opening,
            names: Default::default(),
            wins: [0; 2],
            round: 0,
            game: Game::new(Arena::classic()),
            riders: Default::default(),
            forfeits: [None, None],
            phase: Phase::Unopened,
            stepped: None,
            next_frame: None,
        }
    }

    fn begin_round(&mut self, cx: &mut Cx) {
        let [_, board, _] = story::layout(cx.area());
        self.game = self
            .opening
            .clone()
            .unwrap_or_else(|| Game::new(self.terms.venue.arena(board::room(board), &mut cx.rng)));
        self.names = self.terms.names(cx);
        self.round += 1;
        (self.stepped, self.next_frame) = (None, None);
        self.riders = Player::BOTH.map(|player| {
            Rider::seat(
                self.terms.seats[player.index()],
                player,
                self.terms.limits,
                cx,
            )
        });
        if self.terms.is_turn_by_turn {
            self.phase = Phase::Picking;
        } else {
            self.count_down(BEATS_TO_START, cx.now);
        }
        self.begin_step(cx.now);
    }

    fn count_down(&mut self, beats: u32, now: Instant) {
        let next_beat = now + BEAT;
        self.phase = Phase::Countdown { beats, next_beat };
    }

    fn begin_step(&mut self, now: Instant) {
        let time = (!self.terms.is_turn_by_turn).then(|| self.period().mul_f32(THINKING_SHARE));
        for rider in &mut self.riders {
            rider.begin_step(&self.game, time, now);
        }
    }

    fn period(&self) -> Duration {
        self.terms.speed.period(self.game.arena())
    }

    /// How long the last step is animated.
    fn animation_time(&self) -> Duration {
        match self.phase {
            Phase::Over => BLAST_TIME,
            _ => SLIDE_TIME.min(self.period() / 2),
        }
    }

    fn champion(&self) -> Option<Player> {
        let has_won = |player: &Player| self.wins[player.index()] >= self.terms.first_to;
        Player::BOTH.into_iter().find(has_won)
    }

    fn tick(&mut self, cx: &mut Cx) {
        let (now, animation_time) = (cx.now, self.animation_time());
        self.stepped
            .take_if(|stepped| now >= *stepped + animation_time);
        self.next_frame = self.stepped.map(|_| now + FRAME_TIME);
        match self.phase {
            Phase::Countdown { beats, next_beat } if now >= next_beat => {
                if beats > 1 {
                    self.count_down(beats - 1, next_beat);
                } else {
                    self.ride_on(next_beat, cx);
                }
            }
            Phase::Riding { next_tick } if now >= next_tick => self.ride_on(next_tick, cx),
            _ => {}
        }
    }

    /// Makes the step that was `due`, unless a bot holds it up.
    fn ride_on(&mut self, due: Instant, cx: &mut Cx) {
        if self.riders.iter().any(Rider::holds_up) {
            self.phase = Phase::Waiting;
            return;
        }
        // Counting from when it was due, the pace does not drift. After a stall, though, nobody
        // wants the lost steps made up in a rush.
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
            Player::BOTH.map(|player| self.riders[player.index()].take(&self.game, player));
        let step = players::step_of(&decisions);
        self.forfeits = decisions.map(Result::err);
        self.make(step, cx);
    }

    fn make(&mut self, step: Step, cx: &mut Cx) {
        if self.game.play(step).is_err() {
            return;
        }
        if !cx.theme.less_motion {
            (self.stepped, self.next_frame) = (Some(cx.now), Some(cx.now + FRAME_TIME));
        }
        match self.game.outcome() {
            Some(outcome) => self.end_round(outcome, cx),
            None => self.begin_step(cx.now),
        }
    }

    fn end_round(&mut self, outcome: Outcome, cx: &mut Cx) {
        self.phase = Phase::Over;
        self.riders = Default::default();
        let (Outcome::Win(winner), None) = (outcome, &self.opening) else {
            return;
        };
        self.wins[winner.index()] += 1;
        if self.champion().is_some() && !self.terms.humans().is_empty() {
            let players = Player::BOTH.map(|player| match &self.terms.seats[player.index()] {
                Seat::Human => self.names[player.index()].as_str(),
                machine => seat_name(machine),
            });
            cx.record_result(&super::GAME, players, Some(winner.index()));
        }
    }

    fn steer(&mut self, keys_of: Player, key: Heading, cx: &mut Cx) {
        let player = match self.terms.humans()[..] {
            [only] => only,
            _ => keys_of,
        };
        let (heading, steering) = (self.game.heading(player), self.terms.steering);
        let rider = &mut self.riders[player.index()];
        match self.phase {
            Phase::Picking => {
                if let Some(turn) = steering.turn(heading, key) {
                    rider.decision = Some(Ok(turn));
                    self.move_if_picked(cx);
                }
            }
            // Keys tried out before the start must not pile up: the last one counts.
            Phase::Countdown { .. } if steering.turn(heading, key).is_some() => {
                rider.wheel = Wheel::default();
                rider.wheel.press(key, heading, steering, cx.now);
            }
            Phase::Riding { .. } | Phase::Waiting => {
                rider.wheel.press(key, heading, steering, cx.now);
            }
            _ => {}
        }
    }

    fn has_everyone_picked(&self) -> bool {
        self.riders.iter().all(|rider| rider.decision.is_some())
    }

    fn move_if_picked(&mut self, cx: &mut Cx) {
        if self.has_everyone_picked() {
            self.move_both(cx);
        }
    }

    fn receive(&mut self, answer: Answer, cx: &mut Cx) {
        if answer.steps != self.game.steps().len() {
            return;
        }
        self.riders[answer.player.index()].decision = Some(answer.decision);
        match self.phase {
            Phase::Waiting => self.ride_on(cx.now, cx),
            Phase::Picking if !self.terms.humans().is_empty() => self.move_if_picked(cx),
            _ => {}
        }
    }

    fn pause(&mut self) {
        if let Phase::Countdown { .. } | Phase::Riding { .. } | Phase::Waiting = self.phase {
            self.phase = Phase::Paused;
        }
    }

    fn act(&mut self, action: Action, cx: &mut Cx) -> Flow {
        match action {
            Action::Steer(keys_of, key) => self.steer(keys_of, key, cx),
            Action::Pause if self.phase != Phase::Paused => self.pause(),
            Action::Pause if self.terms.humans().is_empty() => self.ride_on(cx.now, cx),
            Action::Pause => self.count_down(BEATS_TO_RESUME, cx.now),
            Action::Advance => self.move_if_picked(cx),
            Action::ChangeSpeed(by) => self.terms.speed = self.terms.speed.changed(by),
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
            Action::NextRound => self.begin_round(cx),
            Action::Rematch => {
                (self.wins, self.round) = ([0; 2], 0);
                self.begin_round(cx);
            }
            Action::Replay => {
                let replay = Replay::new(self.game.clone(), self.terms.clone(), self.names.clone());
                return Flow::open(replay);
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
        if self.opening.is_some() {
            "Practice"
        } else {
            "Match"
        }
        .to_owned()
    }

    fn keys(&self) -> &'static KeyTable<Action> {
        match self.phase {
            Phase::Over if self.champion().is_some() => &keys::FINAL,
            Phase::Over => &keys::RESULT,
            _ => &keys::RIDING,
        }
    }

    fn offers(&self, action: Action) -> bool {
        let humans = self.terms.humans().len();
        match action {
            Action::Steer(..) => humans > 0,
            Action::Pause | Action::ChangeSpeed(_) => !self.terms.is_turn_by_turn,
            Action::Advance => self.terms.is_turn_by_turn && humans == 0,
            Action::OfferDraw => humans == 2,
            Action::NextRound | Action::Rematch | Action::Replay | Action::Save => true,
        }
    }

    fn update(&mut self, event: Event<Action, Message>, cx: &mut Cx) -> Flow {
        match event {
            Event::Shown if self.phase == Phase::Unopened => self.begin_round(cx),
            Event::Hidden => self.pause(),
            Event::Tick => self.tick(cx),
            Event::Action(action) => return self.act(action, cx),
            Event::Message(Message::Answer(answer)) => self.receive(answer, cx),
            Event::Message(Message::DrawAgreed) => self.make(Step::AgreeDraw, cx),
            Event::Message(Message::Leave) => return Flow::Close,
            _ => {}
        }
        Flow::Stay
    }

    fn back(&mut self, cx: &mut Cx) -> Flow {
        let opening_steps = self.opening.as_ref().map_or(0, |game| game.steps().len());
        let is_riding = self.phase != Phase::Over && self.game.steps().len() > opening_steps;
        let has_score = self.wins != [0; 2] && self.champion().is_none();
        if !(is_riding || has_score) {
            return Flow::Close;
        }
        let (text, reply) = ("The match is not over yet.", cx.reply(|()| Message::Leave));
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
            Phase::Countdown { next_beat, .. } => Some(next_beat),
            Phase::Riding { next_tick } => Some(next_tick),
            _ => None,
        };
        next_step.into_iter().chain(self.next_frame).min()
    }
}
