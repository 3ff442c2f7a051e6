//! One round: its clock, the riders' moves and its end.

use std::time::{Duration, Instant};

use super::{Cx, Message, Phase, Play};
use crate::shell::{FRAME_TIME, Flow};
use crate::tron::screen::board::{self, BLAST_TIME};
use crate::tron::screen::controller::{Answer, Controller};
use crate::tron::screen::hud;
use crate::tron::screen::steering::TurnQueue;
use crate::tron::{Game, Heading, Player, Step, players};
use crate::versus::{BySide, Ending, MatchPage};

/// The time that each number of a countdown shows.
const COUNT_TIME: Duration = Duration::from_millis(600);
const START_COUNT: u32 = 3;

/// The share of a tick that the computer may think. The rest is slack for a busy machine.
const THINKING_SHARE: f32 = 0.6;

/// The longest that a head takes to slide into its cell.
const SLIDE_TIME: Duration = Duration::from_millis(100);

/// How long the last crash of a match stays in view before the page of the match opens.
const FINAL_CRASH_TIME: Duration = Duration::from_millis(1800);

impl Play {
    pub(super) fn begin_round(&mut self, cx: &mut Cx) {
        let [_, board, _] = hud::layout(cx.area());
        self.game = self
            .resumed
            .take()
            .or_else(|| self.opening.clone())
            .unwrap_or_else(|| {
                Game::new(self.settings.arena.arena(board::room(board), &mut cx.rng))
            });
        self.first_step = self.game.steps().len();
        self.matches = self.series.score(cx);
        self.round += 1;
        self.stepped = None;
        self.next_frame = None;
        self.match_page_due = None;
        // A match that was left between rounds goes on from its last crash.
        if self.game.outcome().is_some() {
            self.phase = Phase::Over;
            return;
        }
        let seats = self.series.seats();
        let limits = self.settings.limits;
        self.controllers =
            BySide::from_fn(|player: Player| Controller::new(seats[player], limits, player, cx));
        if self.settings.is_turn_by_turn {
            self.phase = Phase::Picking;
        } else {
            self.count_down(START_COUNT, cx.now);
        }
        self.request_move(cx.now);
    }

    pub(super) fn count_down(&mut self, count: u32, now: Instant) {
        let next_count = now + COUNT_TIME;
        self.phase = Phase::Countdown { count, next_count };
    }

    fn request_move(&mut self, now: Instant) {
        let time = (!self.settings.is_turn_by_turn).then(|| self.period().mul_f32(THINKING_SHARE));
        for controller in self.controllers.iter_mut() {
            controller.request_move(&self.game, time, now);
        }
    }

    fn period(&self) -> Duration {
        self.settings.speed.period(self.game.arena())
    }

    /// How long the last step is animated.
    pub(super) fn animation_time(&self) -> Duration {
        match self.phase {
            Phase::Over => BLAST_TIME,
            _ => SLIDE_TIME.min(self.period() / 2),
        }
    }

    pub(super) fn tick(&mut self, cx: &mut Cx) -> Flow {
        let now = cx.now;
        let animation_time = self.animation_time();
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
    pub(super) fn ride_on(&mut self, due: Instant, cx: &mut Cx) {
        if self.controllers.iter().any(Controller::is_awaited) {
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
        let decisions = BySide::from_fn(|player| self.controllers[player].take(&self.game, player));
        let step = players::step_of(&decisions);
        self.forfeits = decisions.map(Result::err);
        self.play_step(step, cx);
    }

    pub(super) fn play_step(&mut self, step: Step, cx: &mut Cx) {
        if self.game.play(step).is_err() {
            return;
        }
        if !cx.theme.less_motion {
            self.stepped = Some(cx.now);
            self.next_frame = Some(cx.now + FRAME_TIME);
        }
        match self.game.outcome() {
            Some(_) => self.end_round(cx),
            None => self.request_move(cx.now),
        }
        self.keep_after_step(cx);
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

    pub(super) fn steer(&mut self, keys_of: Player, key: Heading, cx: &mut Cx) {
        let player = match self.humans()[..] {
            [only] => only,
            _ => keys_of,
        };
        let heading = self.game.heading(player);
        let steering = self.settings.steering;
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
            .iter()
            .all(|controller| controller.decision.is_some())
    }

    pub(super) fn move_if_picked(&mut self, cx: &mut Cx) {
        if self.has_everyone_picked() {
            self.move_both(cx);
        }
    }

    /// Makes one step of a paused game, as soon as nobody is thinking.
    pub(super) fn step_once(&mut self, cx: &mut Cx) {
        if self.controllers.iter().any(Controller::is_thinking) {
            self.phase = Phase::Stepping;
        } else {
            self.phase = Phase::Paused;
            self.move_both(cx);
        }
    }

    pub(super) fn is_paused(&self) -> bool {
        matches!(self.phase, Phase::Paused | Phase::Stepping)
    }

    pub(super) fn receive(&mut self, answer: Answer, cx: &mut Cx) {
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

    pub(super) fn pause(&mut self, cx: &mut Cx) {
        if !matches!(self.phase, Phase::Unopened | Phase::Picking | Phase::Over) {
            self.phase = Phase::Paused;
            self.keep(cx);
        }
    }
}
