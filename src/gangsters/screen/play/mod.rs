//! The screen on which a game is played.

pub(super) mod keys;
mod view;

use std::path::Path;
use std::time::{Duration, Instant};

use color_eyre::Result;
use ratatui::layout::{Rect, Size};

use self::keys::Action;
use super::hand::Hand;
use super::review::Review;
use super::saves::{Autosave, Saved};
use super::sitting::Sitting;
use super::{GAME, panel};
use crate::gangsters::engine::{self, DEEPEST_PROOF, Ratings, Solution};
use crate::gangsters::players::Players;
use crate::gangsters::rules::{Game, Side, Slide, Turn};
use crate::shell::pages::{Question, save_file};
use crate::shell::widgets::List;
use crate::shell::{self, Canvas, Context, Event, Flow, KeyTable, Screen, Session, Worker};
use crate::versus::{Seat, within};

const HINT_TIME: Duration = Duration::from_secs(1);
const ANALYSIS_TIME: Duration = Duration::from_secs(10);
/// Between the turns of two computers, so that a person can follow them.
const BREATH: Duration = Duration::from_millis(500);
/// The computer turns down a draw if it sees a win this near.
const DRAW_DEPTH: u8 = 5;

pub(super) enum Message {
    Computer(Turn),
    Hint(Solution),
    Analysis { ratings: Ratings, is_final: bool },
    Resign,
    OfferDraw,
    Draw { is_accepted: bool },
    Saved,
    PlayOn(usize),
    Leave(Leaving),
}

#[derive(Debug, Clone, Copy)]
pub(super) enum Leaving {
    Stay,
    Keep,
    Discard,
}

enum Hint {
    Unasked,
    Sought { _worker: Worker },
    Found(Solution),
}

/// The analysis of the position at the start of the present turn.
#[derive(Default)]
struct Analysis {
    ratings: Option<Ratings>,
    worker: Option<Worker>,
}

pub(super) struct Play {
    sitting: Sitting,
    board_name: String,
    /// What the scores and the panel call red and green.
    names: [String; 2],
    hand: Hand,
    list: List,
    autosave: Autosave,
    computer: Option<Worker>,
    /// When a computer that plays another computer may next think.
    breath_ends: Option<Instant>,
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
        let name = |side: Side| match players.of(side) {
            Seat::Bot(_) => players.of(side).name().to_owned(),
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
            hand: Hand::new(*game.position()),
            list: List::default(),
            autosave: Autosave::new(session),
            computer: None,
            breath_ends: None,
            is_paused: false,
            hint: Hint::Unasked,
            analysis: None,
            draw_offer: None,
            is_scored: game.outcome().is_some(),
            sitting: Sitting::new(game, players),
        }
    }

    /// Goes on with a saved game, which keeps its file.
    pub(super) fn resume(path: &Path, session: &Session) -> Result<Self> {
        let (saved, autosave) = Autosave::resume(path, session)?;
        Ok(Self {
            autosave,
            ..Self::new(saved.game, &saved.board_name, saved.players, session)
        })
    }

    fn act(&mut self, action: Action, cx: &mut Context<Message>) -> Flow {
        match action {
            Action::Board(gesture) => {
                if let Some(slide) = self.hand.take_gesture(gesture) {
                    self.slide(slide, cx);
                }
            }
            Action::Pause => (self.is_paused, self.computer) = (!self.is_paused, None),
            Action::Undo => self.jump(Sitting::undo, cx),
            Action::Redo => self.jump(Sitting::redo, cx),
            Action::Hint => self.seek_hint(cx),
            Action::Analyse => self.analysis = self.analysis.is_none().then(Analysis::default),
            Action::Review => {
                return Flow::open(Review::new(
                    self.sitting.game().clone(),
                    cx.reply(Message::PlayOn),
                ));
            }
            Action::Resign => {
                let text = format!(
                    "{} gives up, and loses.",
                    panel::name(self.sitting.person())
                );
                let reply = cx.reply(|()| Message::Resign);
                return Flow::open(Question::confirm(
                    "Resign?",
                    &text,
                    ["Play on", "Resign"],
                    reply,
                ));
            }
            Action::Draw => return self.offer_draw(cx),
            Action::Save => {
                let record = self.sitting.game().to_string();
                return save_file(
                    "Save the record",
                    "game.txt",
                    move |_, file| file.write_all(record.as_bytes()),
                    cx.reply(|_| Message::Saved),
                );
            }
            Action::Again => {
                let game = Game::new(*self.sitting.game().start());
                let players = self.sitting.players.reseeded(&mut cx.rng);
                return Flow::replace(Self::new(game, &self.board_name, players, cx));
            }
        }
        Flow::Stay
    }

    fn receive(&mut self, message: Message, cx: &mut Context<Message>) -> Flow {
        match message {
            Message::Computer(turn) => {
                turn.slides().for_each(|slide| self.sitting.slide(slide));
                self.hand.watch(turn, cx);
                if !self.sitting.has_human() {
                    self.breath_ends = Some(self.hand.at_rest_by(cx.now) + BREATH);
                }
                self.note_change(cx);
            }
            Message::Hint(solution) => {
                self.hint = Hint::Found(solution);
                if let Some(best) = solution.best {
                    self.hand.suggest(best);
                }
            }
            Message::Analysis { ratings, is_final } => {
                if let Some(analysis) = &mut self.analysis {
                    analysis.ratings = Some(ratings);
                    analysis.worker.take_if(|_| is_final);
                }
            }
            Message::Resign => {
                let side = self.sitting.person();
                self.jump(|sitting| sitting.end(|game| game.resign(side)), cx);
            }
            Message::OfferDraw => self.weigh_draw(cx),
            Message::Draw { is_accepted: true } => {
                self.jump(|sitting| sitting.end(Game::agree_draw), cx);
            }
            Message::Draw { is_accepted: false } => {
                cx.notify("The computer declines: it sees a win");
            }
            Message::PlayOn(turns) => self.jump(|sitting| sitting.rewind(turns), cx),
            Message::Saved | Message::Leave(Leaving::Stay) => {}
            Message::Leave(Leaving::Keep) => return Flow::Close,
            Message::Leave(Leaving::Discard) => {
                self.autosave.keep(None, cx);
                return Flow::Close;
            }
        }
        Flow::Stay
    }

    fn slide(&mut self, slide: Slide, cx: &mut Context<Message>) {
        self.sitting.slide(slide);
        self.hand.slide(slide, cx);
        match self.sitting.first_half() {
            Some(_) if self.hand.has_suggestion() => {}
            Some(_) => self.hint = Hint::Unasked,
            None => self.note_change(cx),
        }
    }

    /// Changes the game by other means than a slide.
    fn jump(&mut self, change: impl FnOnce(&mut Sitting), cx: &mut Context<Message>) {
        change(&mut self.sitting);
        self.hand = Hand::new(self.sitting.position());
        self.is_paused = !self.sitting.has_human();
        self.note_change(cx);
    }

    /// Drops all work on the position that was, and saves and scores the game that is.
    fn note_change(&mut self, cx: &mut Context<Message>) {
        (self.computer, self.draw_offer, self.hint) = (None, None, Hint::Unasked);
        if let Some(analysis) = &mut self.analysis {
            *analysis = Analysis::default();
        }
        let (game, players) = (self.sitting.game(), self.sitting.players);
        let is_in_progress = game.outcome().is_none() && !game.turns().is_empty();
        let saved = is_in_progress.then(|| Saved {
            board_name: self.board_name.clone(),
            players,
            game: game.clone(),
        });
        self.autosave.keep(saved, cx);
        if let Some(outcome) = game
            .outcome()
            .filter(|_| !self.is_scored && self.sitting.has_human())
        {
            self.is_scored = true;
            let winner = outcome.winner().map(|side| side as usize);
            cx.record_result(&GAME, self.names.each_ref().map(String::as_str), winner);
        }
    }

    /// Starts whatever the position calls for and nobody is doing.
    fn start_work(&mut self, cx: &mut Context<Message>) {
        self.breath_ends.take_if(|end| *end <= cx.now);
        let may_think = !self.is_paused && self.breath_ends.is_none() && self.computer.is_none();
        if may_think && !self.sitting.is_over() && !self.sitting.awaits_human() {
            let (game, players) = (self.sitting.game().clone(), self.sitting.players);
            self.computer = Some(cx.spawn(move |job| {
                if let Some(turn) =
                    players.computer_turn(&game, || job.now(), &|| job.is_cancelled())
                {
                    job.send(Message::Computer(turn));
                }
            }));
        }
        if let Some(
            analysis @ Analysis {
                ratings: None,
                worker: None,
            },
        ) = &mut self.analysis
            && self.sitting.awaits_human()
        {
            let position = *self.sitting.game().position();
            analysis.worker = Some(cx.spawn(move |job| {
                let send = |ratings: Ratings, is_final: bool| {
                    job.send(Message::Analysis { ratings, is_final });
                };
                let should_stop = within(ANALYSIS_TIME, || job.now(), || job.is_cancelled());
                let mut report = |ratings: &Ratings| send(ratings.clone(), false);
                send(
                    engine::rate(&position, DEEPEST_PROOF, &should_stop, &mut report),
                    true,
                );
            }));
        }
    }

    fn seek_hint(&mut self, cx: &mut Context<Message>) {
        let position = *self.sitting.game().position();
        let first_half = self.sitting.first_half();
        let worker = cx.spawn(move |job| {
            let mut turns = position.turns();
            turns.retain(|turn| first_half.is_none_or(|slide| turn.box_slide == slide));
            let should_stop = within(HINT_TIME, || job.now(), || job.is_cancelled());
            job.send(Message::Hint(engine::solve_among(
                &position,
                turns,
                &should_stop,
                &mut |_| {},
            )));
        });
        self.hint = Hint::Sought { _worker: worker };
    }

    fn offer_draw(&mut self, cx: &mut Context<Message>) -> Flow {
        let offerer = self.sitting.person();
        if !self.sitting.players.has_computer() {
            let (from, to) = (panel::name(offerer), offerer.other());
            let text = format!("{from} offers a draw. Does {to} agree?");
            let reply = cx.reply(|()| Message::Draw { is_accepted: true });
            return Flow::open(Question::confirm(
                "A draw?",
                &text,
                ["Play on", "Agree"],
                reply,
            ));
        }
        let text = "The computer agrees unless it sees a win.";
        let reply = cx.reply(|()| Message::OfferDraw);
        Flow::open(Question::confirm(
            "Offer a draw?",
            text,
            ["Play on", "Offer it"],
            reply,
        ))
    }

    fn weigh_draw(&mut self, cx: &mut Context<Message>) {
        let (position, offerer) = (*self.sitting.game().position(), self.sitting.person());
        self.draw_offer = Some(cx.spawn(move |job| {
            let value = engine::prove(&position, DRAW_DEPTH, &|| job.is_cancelled()).value;
            let is_accepted = value
                .winner(position.mover())
                .is_none_or(|(winner, _)| winner == offerer);
            job.send(Message::Draw { is_accepted });
        }));
    }
}

impl Screen for Play {
    type Action = Action;
    type Message = Message;

    fn title(&self) -> String {
        self.board_name.clone()
    }

    fn keys(&self) -> &'static KeyTable<Action> {
        if self.sitting.is_over() {
            &keys::OVER
        } else {
            &keys::PLAYING
        }
    }

    fn offers(&self, action: Action) -> bool {
        let sitting = &self.sitting;
        match action {
            Action::Board(_) | Action::Hint => sitting.awaits_human(),
            Action::Pause => !sitting.has_human(),
            Action::Undo => sitting.can_undo(),
            Action::Redo => sitting.can_redo(),
            Action::Review => !sitting.game().turns().is_empty(),
            Action::Analyse | Action::Resign | Action::Draw => sitting.has_human(),
            Action::Save | Action::Again => true,
        }
    }

    fn update(&mut self, event: Event<Action, Message>, cx: &mut Context<Message>) -> Flow {
        let flow = match event {
            Event::Action(action) => self.act(action, cx),
            Event::Message(message) => self.receive(message, cx),
            Event::Mouse(mouse) if self.sitting.awaits_human() => {
                if let Some(slide) = self.hand.take_mouse(mouse) {
                    self.slide(slide, cx);
                }
                Flow::Stay
            }
            _ => Flow::Stay,
        };
        self.hand.tick(cx.now);
        self.start_work(cx);
        flow
    }

    fn back(&mut self, cx: &mut Context<Message>) -> Flow {
        let (text, answers): (&str, &[&str]) = match self.autosave.is_safe() {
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
        let leavings = [Leaving::Stay, Leaving::Keep, Leaving::Discard];
        let reply = cx.reply(move |answer: usize| Message::Leave(leavings[answer]));
        Flow::open(Question::choose("Leave the game?", text, answers, reply))
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect) {
        self.draw_board_and_panel(canvas, area);
    }

    fn deadline(&self) -> Option<Instant> {
        self.hand.deadline().or(self.breath_ends)
    }

    fn min_size(&self) -> Size {
        panel::MIN_SIZE
    }

    fn game(&self) -> Option<&'static shell::Game> {
        Some(&GAME)
    }
}
