//! A match on screen: rounds of a countdown, a ride and a result.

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
use crate::tron::{Arena, Game, Heading, Outcome, Player, Step};
use crate::versus::{BySide, Forfeit, Seat};
use keys::Action;

/// The time that each number of a countdown shows.
const COUNT_TIME: Duration = Duration::from_millis(600);
const START_COUNT: u32 = 3;
const RESUME_COUNT: u32 = 2;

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
        count: u32,
        next_count: Instant,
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
    settings: PlaySettings,
    /// Where each round begins, if a replay was taken over. Such rounds are practice.
    opening: Option<Game>,
    /// The round to go on with, until the screen is first shown.
    resumed: Option<Game>,
    draft: Draft,
    names: [String; 2],
    wins: BySide<u32>,
    round: u32,
    game: Game,
    controllers: BySide<Controller>,
    forfeits: BySide<Option<Forfeit>>,
    phase: Phase,
    /// When the last step was made, while it is still being animated.
    stepped: Option<Instant>,
    next_frame: Option<Instant>,
}

impl Play {
    pub(super) fn new(settings: PlaySettings) -> Self {
        Self {
            settings,
            opening: None,
            resumed: None,
            draft: Draft::new::<SavedRound>(),
            names: Default::default(),
            wins: BySide::default(),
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
        let SavedRound {
            settings,
            wins,
            game,
        } = saved;
        Self {
            resumed: Some(game),
            draft,
            wins,
            round: wins.0.iter().sum(),
            ..Self::new(settings)
        }
    }

    /// Opens unscored rounds that all begin at `opening`.
    pub(super) fn practice(settings: PlaySettings, opening: Game) -> Flow {
        Flow::open(Self {
            opening: Some(opening),
            ..Self::new(settings)
        })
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
        self.names = self.settings.names(cx);
        self.round += 1;
        (self.stepped, self.next_frame) = (None, None);
        self.controllers =
            BySide(Player::BOTH).map(|player| Controller::new(&self.settings, player, cx));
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
        let has_won = |player: &Player| self.wins[*player] >= self.settings.first_to;
        Player::BOTH.into_iter().find(has_won)
    }

    fn tick(&mut self, cx: &mut Cx) {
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
            Some(outcome) => self.end_round(outcome, cx),
            None => self.request_move(cx.now),
        }
        self.keep_draft(cx);
    }

    /// A round in real time is over in seconds, and is not kept until it ends.
    fn keep_draft(&mut self, cx: &mut Cx) {
        if self.phase == Phase::Picking
            && self.opening.is_none()
            && !self.settings.humans().is_empty()
        {
            let saved = SavedRound {
                settings: self.settings.clone(),
                wins: self.wins,
                game: self.game.clone(),
            };
            self.draft.save(cx, move |out| saved.write(out));
        } else {
            self.draft.discard(cx);
        }
    }

    fn end_round(&mut self, outcome: Outcome, cx: &mut Cx) {
        self.phase = Phase::Over;
        self.controllers = BySide::default();
        let (Outcome::Win(winner), None) = (outcome, &self.opening) else {
            return;
        };
        self.wins[winner] += 1;
        if self.match_winner().is_some() && !self.settings.humans().is_empty() {
            let players = Player::BOTH.map(|player| match self.settings.seats[player] {
                Seat::Human => self.names[player.index()].as_str(),
                machine => machine.name(),
            });
            cx.record_result(&super::GAME, players, Some(winner.index()));
        }
    }

    fn steer(&mut self, keys_of: Player, key: Heading, cx: &mut Cx) {
        let player = match self.settings.humans()[..] {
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
            // Keys tried out before the start must not pile up: the last one counts.
            Phase::Countdown { .. } if steering.turn(heading, key).is_some() => {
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

    fn receive(&mut self, answer: Answer, cx: &mut Cx) {
        if answer.steps != self.game.steps().len() {
            return;
        }
        self.controllers[answer.player].decision = Some(answer.decision);
        match self.phase {
            Phase::Waiting => self.ride_on(cx.now, cx),
            Phase::Picking if !self.settings.humans().is_empty() => self.move_if_picked(cx),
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
            Action::Pause if self.settings.humans().is_empty() => self.ride_on(cx.now, cx),
            Action::Pause => self.count_down(RESUME_COUNT, cx.now),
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
            Action::NextRound => self.begin_round(cx),
            Action::Rematch => {
                (self.wins, self.round) = (BySide::default(), 0);
                self.begin_round(cx);
            }
            Action::Replay => {
                let (game, settings) = (self.game.clone(), self.settings.clone());
                return Flow::open(Replay::new(
                    game,
                    settings,
                    Self::practice,
                    self.names.clone(),
                ));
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
        let humans = self.settings.humans().len();
        match action {
            Action::Steer(..) => humans > 0,
            Action::Pause | Action::ChangeSpeed(_) => !self.settings.is_turn_by_turn,
            Action::Advance => self.settings.is_turn_by_turn && humans == 0,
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
            Event::Message(Message::DrawAgreed) => self.play_step(Step::AgreeDraw, cx),
            Event::Message(Message::Leave) => return Flow::Close,
            _ => {}
        }
        Flow::Stay
    }

    fn back(&mut self, cx: &mut Cx) -> Flow {
        let opening_steps = self.opening.as_ref().map_or(0, |game| game.steps().len());
        let is_riding = self.phase != Phase::Over && self.game.steps().len() > opening_steps;
        let has_score = self.wins.0 != [0; 2] && self.match_winner().is_none();
        if !(is_riding || has_score) || self.draft.is_safe() == Some(true) {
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
            Phase::Countdown { next_count, .. } => Some(next_count),
            Phase::Riding { next_tick } => Some(next_tick),
            _ => None,
        };
        next_step.into_iter().chain(self.next_frame).min()
    }
}
