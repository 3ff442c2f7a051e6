//! The screen on which a game is played.

pub(super) mod keys;
mod view;

use std::time::{Duration, Instant};

use ratatui::layout::{Rect, Size};

use self::keys::Action;
use super::controls::Controls;
use super::game_session::GameSession;
use super::review::Review;
use super::{GAME, panel, time_limit};
use crate::gangsters::engine::{self, MAX_PROOF_DEPTH, Solution, TurnValues};
use crate::gangsters::formats::save::SavedGame;
use crate::gangsters::players::Players;
use crate::gangsters::rules::{Game, Side, Slide, Turn};
use crate::shell::drafts::Draft;
use crate::shell::pages::{Question, save_file};
use crate::shell::widgets::List;
use crate::shell::{self, Canvas, Context, Event, Flow, KeyTable, Reply, Screen, Session, Worker};
use crate::versus::Seat;

const HINT_TIME: Duration = Duration::from_secs(1);
const ANALYSIS_TIME: Duration = Duration::from_secs(10);
/// Between the turns of two computers, so that a person can follow them.
const TURN_DELAY: Duration = Duration::from_millis(500);
/// The computer turns down a draw if it sees a win this near.
const DRAW_DEPTH: u8 = 5;

pub(super) enum Message {
    Computer(Turn),
    Hint(Solution),
    Analysis { values: TurnValues, is_final: bool },
    Resign,
    OfferDraw,
    Draw { is_accepted: bool },
    Saved,
    PlayOn(usize),
    Leave(OnLeave),
}

#[derive(Debug, Clone, Copy)]
pub(super) enum OnLeave {
    Stay,
    Keep,
    Discard,
}

enum Hint {
    Unasked,
    Searching { _worker: Worker },
    Found(Solution),
}

/// The analysis of the position before the current turn.
#[derive(Default)]
struct Analysis {
    values: Option<TurnValues>,
    worker: Option<Worker>,
}

pub(super) struct Play {
    session: GameSession,
    board_name: String,
    /// What the scores and the panel call red and green.
    names: [String; 2],
    controls: Controls,
    list: List,
    draft: Draft,
    computer: Option<Worker>,
    /// When a computer that plays another computer may next think.
    delay_ends: Option<Instant>,
    is_paused: bool,
    hint: Hint,
    /// `None` while the analysis view is off.
    analysis: Option<Analysis>,
    draw_offer: Option<Worker>,
    /// A game counts once, however often its end is undone.
    is_scored: bool,
}

impl Play {
    pub(super) fn new(game: Game, board_name: &str, players: Players, session: &Session) -> Self {
        let name = |side: Side| match players.seats[side] {
            Seat::Bot(_) => players.seats[side].name().to_owned(),
            Seat::Computer(level) => format!("Computer ({level})"),
            // Whichever colour they take, someone who plays alone is the first player.
            Seat::Human if players.has_computer() => {
                session.player_name(0).unwrap_or("You").to_owned()
            }
            Seat::Human => session
                .player_name(side as usize)
                .unwrap_or(panel::name(side))
                .to_owned(),
        };
        Self {
            board_name: board_name.to_owned(),
            names: Side::BOTH.map(name),
            controls: Controls::new(*game.position()),
            list: List::default(),
            draft: Draft::new::<SavedGame>(),
            computer: None,
            delay_ends: None,
            is_paused: false,
            hint: Hint::Unasked,
            analysis: None,
            draw_offer: None,
            is_scored: game.outcome().is_some(),
            session: GameSession::new(game, players),
        }
    }

    /// Goes on with a saved game.
    pub(super) fn resume(saved: SavedGame, draft: Draft, session: &Session) -> Self {
        let players = Players {
            seats: saved.seats,
            think: saved.think,
            seed: saved.seed,
        };
        Self {
            draft,
            ..Self::new(saved.game, &saved.board_name, players, session)
        }
    }

    fn act(&mut self, action: Action, cx: &mut Context<Message>) -> Flow {
        match action {
            Action::Board(action) => {
                if let Some(slide) = self.controls.take_action(action) {
                    self.slide(slide, cx);
                }
            }
            Action::Pause => (self.is_paused, self.computer) = (!self.is_paused, None),
            Action::Undo => self.jump(GameSession::undo, cx),
            Action::Redo => self.jump(GameSession::redo, cx),
            Action::Hint => self.start_hint(cx),
            Action::Analyse => self.analysis = self.analysis.is_none().then(Analysis::default),
            Action::Review => {
                let game = self.session.game().clone();
                return Flow::open(Review::new(game, cx.reply(Message::PlayOn)));
            }
            Action::Resign => {
                let loser = panel::name(self.session.person());
                let text = format!("{loser} gives up, and loses.");
                return confirm("Resign?", &text, "Resign", cx.reply(|()| Message::Resign));
            }
            Action::Draw => return self.offer_draw(cx),
            Action::Save => {
                let record = self.session.game().to_string();
                return save_file(
                    "Save the record",
                    "game.txt",
                    move |_, file| file.write_all(record.as_bytes()),
                    cx.reply(|_| Message::Saved),
                );
            }
            Action::Again => {
                let game = Game::new(*self.session.game().start());
                let players = self.session.players.reseeded(&mut cx.rng);
                return Flow::replace(Self::new(game, &self.board_name, players, cx));
            }
        }
        Flow::Stay
    }

    fn receive(&mut self, message: Message, cx: &mut Context<Message>) -> Flow {
        match message {
            Message::Computer(turn) => {
                turn.slides().for_each(|slide| self.session.slide(slide));
                self.controls.watch(turn, cx);
                if !self.session.has_human() {
                    self.delay_ends = Some(self.controls.animations_end(cx.now) + TURN_DELAY);
                }
                self.game_changed(cx);
            }
            Message::Hint(solution) => {
                self.hint = Hint::Found(solution);
                if let Some(best) = solution.best {
                    self.controls.suggest(best);
                }
            }
            Message::Analysis { values, is_final } => {
                if let Some(analysis) = &mut self.analysis {
                    analysis.values = Some(values);
                    analysis.worker.take_if(|_| is_final);
                }
            }
            Message::Resign => {
                let side = self.session.person();
                self.jump(|session| session.end(|game| game.resign(side)), cx);
            }
            Message::OfferDraw => self.answer_draw_offer(cx),
            Message::Draw { is_accepted: true } => {
                self.jump(|session| session.end(Game::agree_draw), cx);
            }
            Message::Draw { is_accepted: false } => {
                cx.notify("The computer declines: it sees a win");
            }
            Message::PlayOn(turns) => self.jump(|session| session.rewind(turns), cx),
            Message::Saved | Message::Leave(OnLeave::Stay) => {}
            Message::Leave(OnLeave::Keep) => return Flow::Close,
            Message::Leave(OnLeave::Discard) => {
                self.draft.discard(cx);
                return Flow::Close;
            }
        }
        Flow::Stay
    }

    fn slide(&mut self, slide: Slide, cx: &mut Context<Message>) {
        self.session.slide(slide);
        self.controls.slide(slide, cx);
        match self.session.first_half() {
            Some(_) if self.controls.has_suggestion() => {}
            Some(_) => self.hint = Hint::Unasked,
            None => self.game_changed(cx),
        }
    }

    /// Changes the game without an animation: undo, redo, a resignation or a draw.
    fn jump(&mut self, change: impl FnOnce(&mut GameSession), cx: &mut Context<Message>) {
        change(&mut self.session);
        self.controls = Controls::new(self.session.position());
        self.is_paused = !self.session.has_human();
        self.game_changed(cx);
    }

    /// Cancels the searches of the old position, and saves and scores the game.
    fn game_changed(&mut self, cx: &mut Context<Message>) {
        (self.computer, self.draw_offer, self.hint) = (None, None, Hint::Unasked);
        if let Some(analysis) = &mut self.analysis {
            *analysis = Analysis::default();
        }
        let (game, players) = (self.session.game(), self.session.players);
        let is_in_progress = game.outcome().is_none() && !game.turns().is_empty();
        let saved = is_in_progress.then(|| SavedGame {
            board_name: self.board_name.clone(),
            seats: players.seats,
            think: players.think,
            seed: players.seed,
            game: game.clone(),
        });
        match saved {
            Some(saved) => self.draft.save(cx, move |file| write!(file, "{saved}")),
            None => self.draft.discard(cx),
        }
        if let Some(outcome) = game
            .outcome()
            .filter(|_| !self.is_scored && self.session.has_human())
        {
            self.is_scored = true;
            let winner = outcome.winner().map(|side| side as usize);
            cx.record_result(&GAME, self.names.each_ref().map(String::as_str), winner);
        }
    }

    /// Starts the computer's turn and the analysis, if they are due and not running.
    fn start_searches(&mut self, cx: &mut Context<Message>) {
        self.delay_ends.take_if(|end| *end <= cx.now);
        let may_think = !self.is_paused && self.delay_ends.is_none() && self.computer.is_none();
        if may_think && !self.session.is_over() && !self.session.awaits_human() {
            let (game, players) = (self.session.game().clone(), self.session.players);
            self.computer = Some(cx.spawn(move |job| {
                let turn = players.computer_turn(&game, || job.now(), &|| job.is_cancelled());
                if let Some(turn) = turn {
                    job.send(Message::Computer(turn));
                }
            }));
        }
        if let Some(analysis) = &mut self.analysis
            && analysis.values.is_none()
            && analysis.worker.is_none()
            && self.session.awaits_human()
        {
            let position = *self.session.game().position();
            analysis.worker = Some(cx.spawn(move |job| {
                let send = |values, is_final| job.send(Message::Analysis { values, is_final });
                let limit = time_limit(job, ANALYSIS_TIME);
                let mut report = |values: &TurnValues| send(values.clone(), false);
                let values = engine::analyse(&position, MAX_PROOF_DEPTH, &limit, &mut report);
                send(values, true);
            }));
        }
    }

    fn start_hint(&mut self, cx: &mut Context<Message>) {
        let position = *self.session.game().position();
        let first_half = self.session.first_half();
        let worker = cx.spawn(move |job| {
            let mut turns = position.turns();
            turns.retain(|turn| first_half.is_none_or(|slide| turn.box_slide == slide));
            let should_stop = time_limit(job, HINT_TIME);
            let solution = engine::solve(&position, turns, &should_stop, &mut |_| {});
            job.send(Message::Hint(solution));
        });
        self.hint = Hint::Searching { _worker: worker };
    }

    fn offer_draw(&mut self, cx: &mut Context<Message>) -> Flow {
        let offerer = self.session.person();
        if !self.session.players.has_computer() {
            let (from, to) = (panel::name(offerer), offerer.other());
            let text = format!("{from} offers a draw. Does {to} agree?");
            let reply = cx.reply(|()| Message::Draw { is_accepted: true });
            return confirm("A draw?", &text, "Agree", reply);
        }
        let text = "The computer agrees unless it sees a win.";
        let reply = cx.reply(|()| Message::OfferDraw);
        confirm("Offer a draw?", text, "Offer it", reply)
    }

    fn answer_draw_offer(&mut self, cx: &mut Context<Message>) {
        let (position, offerer) = (*self.session.game().position(), self.session.person());
        self.draw_offer = Some(cx.spawn(move |job| {
            let value = engine::prove(&position, DRAW_DEPTH, &|| job.is_cancelled()).value;
            let winner = value.winner(position.mover());
            let is_accepted = winner.is_none_or(|(side, _)| side == offerer);
            job.send(Message::Draw { is_accepted });
        }));
    }
}

fn confirm(title: &str, text: &str, yes: &str, reply: Reply<()>) -> Flow {
    Flow::open(Question::confirm(title, text, ["Play on", yes], reply))
}

impl Screen for Play {
    type Action = Action;
    type Message = Message;

    fn title(&self) -> String {
        self.board_name.clone()
    }

    fn keys(&self) -> &'static KeyTable<Action> {
        if self.session.is_over() {
            &keys::OVER
        } else {
            &keys::PLAYING
        }
    }

    fn offers(&self, action: Action) -> bool {
        let session = &self.session;
        match action {
            Action::Board(_) | Action::Hint => session.awaits_human(),
            Action::Pause => !session.has_human(),
            Action::Undo => session.can_undo(),
            Action::Redo => session.can_redo(),
            Action::Review => !session.game().turns().is_empty(),
            Action::Analyse | Action::Resign | Action::Draw => session.has_human(),
            Action::Save | Action::Again => true,
        }
    }

    fn update(&mut self, event: Event<Action, Message>, cx: &mut Context<Message>) -> Flow {
        let flow = match event {
            Event::Action(action) => self.act(action, cx),
            Event::Message(message) => self.receive(message, cx),
            Event::Mouse(mouse) if self.session.awaits_human() => {
                if let Some(slide) = self.controls.take_mouse(mouse) {
                    self.slide(slide, cx);
                }
                Flow::Stay
            }
            _ => Flow::Stay,
        };
        self.controls.tick(cx.now);
        self.start_searches(cx);
        flow
    }

    fn back(&mut self, cx: &mut Context<Message>) -> Flow {
        let (text, answers): (&str, &[&str]) = match self.draft.is_safe() {
            None => return Flow::Close,
            Some(true) => (
                "The game is saved, and the menu will offer to continue it.",
                &[
                    "Stay",
                    "Leave, and keep it for later",
                    "Leave, and discard it",
                ],
            ),
            Some(false) => (
                "The game could not be saved, so it will be lost.",
                &["Stay", "Leave"],
            ),
        };
        let choices = [OnLeave::Stay, OnLeave::Keep, OnLeave::Discard];
        let reply = cx.reply(move |answer: usize| Message::Leave(choices[answer]));
        Flow::open(Question::choose("Leave the game?", text, answers, reply))
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect) {
        self.draw_all(canvas, area);
    }

    fn deadline(&self) -> Option<Instant> {
        self.controls.deadline().or(self.delay_ends)
    }

    fn min_size(&self) -> Size {
        panel::MIN_SIZE
    }

    fn game(&self) -> Option<&'static shell::Game> {
        Some(&GAME)
    }
}
