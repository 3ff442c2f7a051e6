//! One round: its clock, and the riders' moves.

use std::time::{Duration, Instant};

use super::animation::Animation;
use super::controller::{Answer, Controller};
use crate::shell::{Context, FRAME_TIME};
use crate::tron::engine::Race;
use crate::tron::screen::board::BLAST_TIME;
use crate::tron::screen::settings::{PlaySettings, Speed};
use crate::tron::screen::steering::{Steering, TurnQueue};
use crate::tron::{Game, Heading, Player, Step, players};
use crate::versus::{BySide, Forfeit, Limits, Seat};

/// The time that each number of a countdown shows.
const COUNT_TIME: Duration = Duration::from_millis(600);
const START_COUNT: u32 = 3;

/// The countdown after a pause.
const RESUME_COUNT: u32 = 2;

/// The share of a tick that the computer may think. The rest is slack for a busy machine.
const THINKING_SHARE: f32 = 0.6;

/// How much faster the rest of a round goes once no person has anything to steer.
const FAST_FORWARD: u32 = 5;

/// The longest that a head takes to slide into its cell.
const SLIDE_TIME: Duration = Duration::from_millis(100);

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Mode {
    Unstarted,
    /// The countdown waits until each person has pressed one of their keys.
    Gathering {
        is_ready: BySide<bool>,
    },
    Countdown {
        count: u32,
        next_count: Instant,
    },
    Riding {
        next_tick: Instant,
    },
    /// The tick is due, and a rider that it must wait for has not answered.
    Waiting,
    Paused,
    /// One step of a paused game is due, and a computer or a bot has not answered.
    Stepping,
    /// Turn by turn, each picks in secret.
    Picking,
    /// The ride stands still until the steps that end it are worked out.
    Skipping,
    Over {
        forfeits: BySide<Option<Forfeit>>,
    },
}

pub(super) struct Round {
    game: Game,
    /// The steps that it began with.
    first_step: usize,
    seats: BySide<Seat>,
    controllers: BySide<Controller>,
    pub(super) speed: Speed,
    pub(super) steering: Steering,
    is_turn_by_turn: bool,
    has_motion: bool,
    mode: Mode,
    /// Once the riders are walled apart.
    race: Option<Race>,
    animation: Option<Animation>,
}

impl Round {
    pub(super) fn new(game: Game, seats: BySide<Seat>, settings: &PlaySettings) -> Self {
        Self {
            first_step: game.steps().len(),
            race: Race::of(&game),
            game,
            seats,
            controllers: BySide::default(),
            speed: settings.speed,
            steering: settings.steering,
            is_turn_by_turn: settings.is_turn_by_turn,
            has_motion: true,
            mode: Mode::Unstarted,
            animation: None,
        }
    }

    /// The first round on a screen waits for its people to be ready.
    pub(super) fn start<Message: From<Answer> + Send + 'static>(
        &mut self,
        limits: Limits,
        is_first: bool,
        cx: &mut Context<Message>,
    ) {
        // A match that was left between rounds goes on from its last crash.
        if self.game.outcome().is_some() {
            self.mode = Mode::Over {
                forfeits: BySide::default(),
            };
            return;
        }
        self.has_motion = !cx.theme.less_motion;
        self.controllers =
            BySide::from_fn(|player| Controller::new(self.seats[player], limits, player, cx));
        if self.is_turn_by_turn {
            self.mode = Mode::Picking;
        } else if is_first {
            self.gather(self.seats.map(|seat| seat != Seat::Human), cx.now);
        } else {
            self.count_down(START_COUNT, cx.now);
        }
        self.request_moves(cx.now);
    }

    pub(super) fn game(&self) -> &Game {
        &self.game
    }

    pub(super) fn mode(&self) -> &Mode {
        &self.mode
    }

    pub(super) fn controller(&self, player: Player) -> &Controller {
        &self.controllers[player]
    }

    pub(super) fn people(&self) -> Vec<Player> {
        let players = Player::BOTH.into_iter();
        players
            .filter(|&player| self.seats[player] == Seat::Human)
            .collect()
    }

    pub(super) fn race(&self) -> Option<&Race> {
        self.race.as_ref()
    }

    /// The person who has less room, and so may give up.
    pub(super) fn trailing_person(&self) -> Option<Player> {
        let player = self.race?.trailing()?;
        (self.seats[player] == Seat::Human && !self.is_over()).then_some(player)
    }

    /// The person who has more room than our computer, and so may be able to skip to the win.
    pub(super) fn leading_person(&self) -> Option<Player> {
        let trailing = self.race?.trailing()?;
        let is_computer = matches!(self.seats[trailing], Seat::Computer(_));
        (is_computer && self.seats[!trailing] == Seat::Human && !self.is_over())
            .then_some(!trailing)
    }

    /// Whether the riders are walled apart, and no person will have a choice to make.
    pub(super) fn rides_itself(&self) -> bool {
        self.race
            .is_some_and(|race| self.people().iter().all(|&player| !race.has_choice[player]))
    }

    /// Whether there is a ride to pause or to resume.
    pub(super) fn has_clock(&self) -> bool {
        !matches!(
            self.mode,
            Mode::Unstarted | Mode::Gathering { .. } | Mode::Picking | Mode::Over { .. }
        )
    }

    /// Whether a step has been made since it started.
    pub(super) fn has_moved(&self) -> bool {
        self.game.steps().len() > self.first_step
    }

    pub(super) fn is_paused(&self) -> bool {
        matches!(self.mode, Mode::Paused | Mode::Stepping)
    }

    pub(super) fn is_over(&self) -> bool {
        matches!(self.mode, Mode::Over { .. })
    }

    /// How far the last step's animation has come, from 0 to 1.
    pub(super) fn progress(&self, now: Instant) -> f32 {
        self.animation
            .map_or(1.0, |animation| animation.progress(now))
    }

    pub(super) fn deadline(&self) -> Option<Instant> {
        let next_step = match self.mode {
            Mode::Countdown { next_count, .. } => Some(next_count),
            Mode::Riding { next_tick } => Some(next_tick),
            _ => None,
        };
        let next_frame = self.animation.map(|animation| animation.next_frame);
        next_step.into_iter().chain(next_frame).min()
    }

    pub(super) fn tick(&mut self, now: Instant) {
        self.animation = self.animation.and_then(|animation| animation.advanced(now));
        match self.mode {
            Mode::Countdown { count, next_count } if now >= next_count => {
                if count > 1 {
                    self.count_down(count - 1, next_count);
                } else {
                    self.ride_on(next_count, now);
                }
            }
            Mode::Riding { next_tick } if now >= next_tick => self.ride_on(next_tick, now),
            _ => {}
        }
    }

    /// A key from the set of `keys_of`. Someone who plays alone may use either set.
    pub(super) fn steer(&mut self, keys_of: Player, key: Heading, now: Instant) {
        let player = match self.people()[..] {
            [only] => only,
            _ => keys_of,
        };
        let heading = self.game.heading(player);
        let turn = self.steering.turn(heading, key);
        let controller = &mut self.controllers[player];
        match (&self.mode, turn) {
            (Mode::Picking, Some(turn)) => {
                controller.decision = Some(Ok(turn));
                self.move_if_picked(now);
            }
            // Keys tried out while nothing moves must not pile up: the last one counts.
            (Mode::Gathering { .. } | Mode::Countdown { .. } | Mode::Paused, Some(_)) => {
                controller.turns = TurnQueue::default();
                controller.turns.press(key, heading, self.steering, now);
            }
            (Mode::Riding { .. } | Mode::Waiting, _) => {
                controller.turns.press(key, heading, self.steering, now);
            }
            _ => {}
        }
        if let Mode::Gathering { mut is_ready } = self.mode {
            is_ready[player] = true;
            self.gather(is_ready, now);
        }
    }

    pub(super) fn receive(&mut self, answer: Answer, now: Instant) {
        if answer.steps != self.game.steps().len() {
            return;
        }
        self.controllers[answer.player].decision = Some(answer.decision);
        match self.mode {
            Mode::Waiting => self.ride_on(now, now),
            Mode::Stepping => self.advance(now),
            Mode::Picking if !self.people().is_empty() => self.move_if_picked(now),
            _ => {}
        }
    }

    pub(super) fn pause(&mut self) {
        if self.has_clock() {
            self.mode = Mode::Paused;
        }
    }

    pub(super) fn resume(&mut self, now: Instant) {
        if self.is_turn_by_turn && !self.rides_itself() {
            self.mode = Mode::Picking;
        } else if self.people().is_empty() || self.rides_itself() {
            self.ride_on(now, now);
        } else {
            self.count_down(RESUME_COUNT, now);
        }
    }

    /// Makes one step without the clock: turn by turn, or while paused as soon as nobody is thinking.
    pub(super) fn advance(&mut self, now: Instant) {
        if !self.is_paused() {
            self.move_if_picked(now);
        } else if self.controllers.iter().any(Controller::is_thinking) {
            self.mode = Mode::Stepping;
        } else {
            self.mode = Mode::Paused;
            self.move_both(now);
        }
    }

    pub(super) fn agree_draw(&mut self, now: Instant) {
        self.play(Step::AgreeDraw, BySide::default(), now);
    }

    pub(super) fn concede(&mut self, now: Instant) {
        if let Some(player) = self.trailing_person() {
            self.play(Step::Forfeit(player), BySide::default(), now);
        }
    }

    /// Holds the ride for [`Round::skip`].
    pub(super) fn begin_skipping(&mut self) {
        self.mode = Mode::Skipping;
    }

    /// Makes all the steps that end the round at once.
    pub(super) fn skip(&mut self, steps: &[Step], now: Instant) {
        let Some((&last, earlier)) = steps.split_last() else {
            return;
        };
        if earlier.iter().all(|&step| self.game.play(step).is_ok()) {
            self.play(last, BySide::default(), now);
        }
    }

    fn gather(&mut self, is_ready: BySide<bool>, now: Instant) {
        if is_ready.contains(&false) {
            self.mode = Mode::Gathering { is_ready };
        } else {
            self.count_down(START_COUNT, now);
        }
    }

    /// The time from one step to the next.
    fn tick_time(&self) -> Duration {
        if self.rides_itself() {
            FRAME_TIME.max(self.period() / FAST_FORWARD)
        } else {
            self.period()
        }
    }

    /// The time for a step at the chosen speed.
    fn period(&self) -> Duration {
        self.speed.period(self.game.arena())
    }

    fn count_down(&mut self, count: u32, now: Instant) {
        let next_count = now + COUNT_TIME;
        self.mode = Mode::Countdown { count, next_count };
    }

    fn request_moves(&mut self, now: Instant) {
        let time = (!self.is_turn_by_turn).then(|| self.period().mul_f32(THINKING_SHARE));
        for controller in self.controllers.iter_mut() {
            controller.request_move(&self.game, time, now);
        }
    }

    /// Makes the step that was `due`, unless a bot holds it up. When the round rides itself the
    /// computer does too, so that it thinks no less than at the usual speed.
    fn ride_on(&mut self, due: Instant, now: Instant) {
        let is_awaited = if self.rides_itself() {
            Controller::is_thinking
        } else {
            Controller::is_awaited
        };
        if self.controllers.iter().any(is_awaited) {
            self.mode = Mode::Waiting;
            return;
        }
        // Counting from `due` avoids drift. After a stall, the lost steps are not made up.
        let period = self.tick_time();
        let counted_from = if now > due + period / 2 { now } else { due };
        self.mode = Mode::Riding {
            next_tick: counted_from + period,
        };
        self.move_both(now);
    }

    fn move_if_picked(&mut self, now: Instant) {
        if self
            .controllers
            .iter()
            .all(|controller| controller.decision.is_some())
        {
            self.move_both(now);
            // Two computers are stepped by hand to the end.
            if !self.is_over() && self.rides_itself() && !self.people().is_empty() {
                self.mode = Mode::Riding {
                    next_tick: now + self.tick_time(),
                };
            }
        }
    }

    fn move_both(&mut self, now: Instant) {
        let rides_itself = self.rides_itself();
        let decisions = BySide::from_fn(|player| {
            self.controllers[player].take(&self.game, player, rides_itself)
        });
        let step = players::step_of(&decisions);
        self.play(step, decisions.map(Result::err), now);
    }

    fn play(&mut self, step: Step, forfeits: BySide<Option<Forfeit>>, now: Instant) {
        if self.game.play(step).is_err() {
            return;
        }
        // After a concession the rooms stay in view, as its reason.
        if !matches!(step, Step::Forfeit(_)) {
            self.race = Race::of(&self.game);
        }
        let length = if self.game.outcome().is_some() {
            self.mode = Mode::Over { forfeits };
            self.controllers = BySide::default();
            BLAST_TIME
        } else {
            self.request_moves(now);
            SLIDE_TIME.min(self.tick_time() / 2)
        };
        self.animation = self.has_motion.then(|| Animation::new(length, now));
    }
}
