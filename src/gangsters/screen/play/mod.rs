//! The screen on which a game is played.

mod keeping;
pub(super) mod keys;
mod questions;
mod searches;
mod variation;
mod view;

use std::time::{Duration, Instant};

use rand::RngExt;
use ratatui::layout::{Rect, Size};

use self::keys::Action;
use super::controls::Controls;
use super::game_session::GameSession;
use super::{GAME, RECORDS, panel};
use crate::gangsters::engine::{Solution, TurnValues};
use crate::gangsters::formats::save::SavedGame;
use crate::gangsters::players::Players;
use crate::gangsters::rules::{Game, Slide, Turn};
use crate::shell::drafts::Draft;
use crate::shell::pages::{Leave, ask_to_leave, save_file};
use crate::shell::widgets::Selection;
use crate::shell::{self, Canvas, Chrome, Context, Event, Flow, KeyTable, Screen, Session, Worker};
use crate::versus::{Agents, BySide, Forfeit, Participant, Seating, Series};

/// Between the turns of two computers, so that a person can follow them.
const TURN_DELAY: Duration = Duration::from_millis(500);

pub(super) enum Message {
    Computer(Turn),
    Forfeit(Forfeit),
    Hint(Solution),
    Analysis { values: TurnValues, is_final: bool },
    Resign,
    OfferDraw,
    Draw { is_accepted: bool },
    Saved,
    Leave(Leave),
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

#[allow(clippy::struct_excessive_bools, reason = "they are independent")]
pub(super) struct Play {
    state: GameSession,
    board_name: String,
    /// Where it began, if it is a variation: played on from a review, and not scored.
    opening: Option<Game>,
    series: Series,
    /// The series' score, as of the last event.
    score: BySide<u32>,
    controls: Controls,
    list: Selection,
    draft: Draft,
    computer: Option<Worker>,
    agents: Agents<Game>,
    /// The time after which a bot forfeits, if the user has set one.
    timeout: Option<Duration>,
    /// Why the mover, a bot, has lost.
    forfeit: Option<Forfeit>,
    /// When a computer that plays another computer may next think.
    delay_ends: Option<Instant>,
    is_paused: bool,
    hint: Hint,
    /// `None` while the analysis view is off.
    analysis: Option<Analysis>,
    draw_offer: Option<Worker>,
    /// Whether the engine was consulted, or a whole turn taken back.
    had_help: bool,
    /// Whether slides that end the game are marked.
    shows_endings: bool,
    is_first_game: bool,
}

impl Play {
    pub(super) fn new(
        game: Game,
        board_name: &str,
        participants: BySide<Participant>,
        think: Duration,
        session: &mut Session,
    ) -> Self {
        let series = Series::new(&RECORDS, participants);
        let (seats, seed) = (series.seats(), session.rng.random());
        let players = Players { seats, think, seed };
        // The set-up page's choice, which holds however the game was started.
        let are_marks_off = session.recall("gangsters-setup", "marks") == Some("off");
        Self {
            board_name: board_name.to_owned(),
            opening: None,
            score: series.score(session),
            series,
            controls: Controls::new(*game.position()),
            list: Selection::default(),
            draft: Draft::new::<SavedGame>(),
            computer: None,
            agents: players.agents(None),
            timeout: None,
            forfeit: None,
            delay_ends: None,
            is_paused: false,
            hint: Hint::Unasked,
            analysis: None,
            draw_offer: None,
            had_help: false,
            shows_endings: players.has_computer() || !are_marks_off,
            is_first_game: true,
            state: GameSession::new(game, players),
        }
    }

    /// A game between seats that no set-up page has named: people get their usual names.
    pub(super) fn seated(
        game: Game,
        board_name: &str,
        players: Players,
        session: &mut Session,
    ) -> Self {
        let mut seating = Seating::new(session);
        seating.set_seats(players.seats);
        let mut play = Self::new(
            game,
            board_name,
            seating.start(session),
            players.think,
            session,
        );
        play.state.players = players;
        play.agents = players.agents(None);
        play
    }

    pub(super) fn with_timeout(self, timeout: Option<Duration>) -> Self {
        Self {
            agents: self.state.players.agents(timeout),
            timeout,
            ..self
        }
    }

    /// The next game of the series, on the same board.
    fn next_game(&self, change: fn(&mut Series), session: &mut Session) -> Flow {
        let mut series = self.series.clone();
        change(&mut series);
        let (game, think) = (
            Game::new(*self.state.game().start()),
            self.state.players.think,
        );
        Flow::replace(Self {
            is_first_game: false,

            ..Self::new(game, &self.board_name, series.participants, think, session)
                .with_timeout(self.timeout)
        })
    }

    fn act(&mut self, action: Action, cx: &mut Context<Message>) -> Flow {
        match action {
            Action::Board(action) => {
                if let Some(slide) = self.controls.take_action(action) {
                    self.slide(slide, cx);
                }
            }
            Action::Pause => {
                self.is_paused = !self.is_paused;
                self.computer = None;
            }
            Action::Undo => {
                self.had_help |= self.state.first_half().is_none();
                self.jump(GameSession::undo, cx);
            }
            Action::Redo => self.jump(GameSession::redo, cx),
            Action::Hint => self.start_hint(cx),
            Action::Analyse => self.analysis = self.analysis.is_none().then(Analysis::default),
            Action::Review => {
                self.had_help = true;
                return self.review().map_or(Flow::Stay, Flow::open);
            }
            Action::Resign => return self.ask_to_resign(cx),
            Action::Draw => return self.offer_draw(cx),
            Action::Save => {
                let record = self.state.game().to_string();
                return save_file(
                    "Save the record",
                    "game.txt",
                    move |_, file| file.write_all(record.as_bytes()),
                    cx.reply(|_| Message::Saved),
                );
            }
            Action::Rematch if self.opening.is_some() => self.try_again(cx),
            Action::Rematch => return self.next_game(Series::swap_sides, cx),
            Action::NextLevel => return self.next_game(Series::take_next_level, cx),
        }
        Flow::Stay
    }

    fn receive(&mut self, message: Message, cx: &mut Context<Message>) -> Flow {
        match message {
            Message::Computer(turn) => {
                turn.slides().for_each(|slide| self.state.slide(slide));
                self.controls.watch(turn, cx);
                if !self.state.has_human() {
                    self.delay_ends = Some(self.controls.board.still_from(cx.now) + TURN_DELAY);
                }
                self.game_changed(cx);
            }
            Message::Forfeit(forfeit) => {
                let side = self.state.game().position().mover();
                self.jump(|state| state.end(|game| game.resign(side)), cx);
                self.forfeit = Some(forfeit);
            }
            Message::Hint(solution) => {
                self.hint = Hint::Found(solution);
                self.had_help = true;
                if let Some(best) = solution.best {
                    self.controls.suggest(best);
                }
            }
            Message::Analysis { values, is_final } => {
                if let Some(analysis) = &mut self.analysis {
                    analysis.values = Some(values);
                    self.had_help = true;
                    analysis.worker.take_if(|_| is_final);
                }
            }
            Message::Resign => {
                let side = self.state.person();
                self.jump(|state| state.end(|game| game.resign(side)), cx);
            }
            Message::OfferDraw => self.answer_draw_offer(cx),
            Message::Draw { is_accepted: true } => {
                self.jump(|state| state.end(Game::agree_draw), cx);
            }
            Message::Draw { is_accepted: false } => {
                cx.notify("The computer declines: it sees a win");
            }
            Message::Saved => {}
            Message::Leave(Leave::Keep) => return Flow::Close,
            Message::Leave(Leave::Discard) => {
                self.draft.discard(cx);
                return Flow::Close;
            }
        }
        Flow::Stay
    }

    fn slide(&mut self, slide: Slide, cx: &mut Context<Message>) {
        self.state.slide(slide);
        self.controls.slide(slide, cx);
        match self.state.first_half() {
            Some(_) if self.controls.has_suggestion() => {}
            Some(_) => self.hint = Hint::Unasked,
            None => self.game_changed(cx),
        }
    }

    /// Changes the game without an animation: undo, redo, a resignation or a draw.
    fn jump(&mut self, change: impl FnOnce(&mut GameSession), cx: &mut Session) {
        change(&mut self.state);
        self.forfeit = None;
        self.controls = Controls::new(self.state.position());
        self.is_paused = !self.state.has_human();
        self.game_changed(cx);
    }

    /// Cancels the searches of the old position, and keeps the game.
    fn game_changed(&mut self, cx: &mut Session) {
        self.computer = None;
        self.draw_offer = None;
        self.hint = Hint::Unasked;
        if let Some(analysis) = &mut self.analysis {
            *analysis = Analysis::default();
        }
        self.keep(cx);
    }
}

impl Screen for Play {
    type Action = Action;
    type Message = Message;

    fn title(&self) -> String {
        match self.opening {
            Some(_) => "Variation".to_owned(),
            None => self.board_name.clone(),
        }
    }

    fn keys(&self) -> &'static KeyTable<Action> {
        if self.state.is_over() {
            &keys::OVER
        } else {
            &keys::PLAYING
        }
    }

    fn offers(&self, action: Action) -> bool {
        let state = &self.state;
        match action {
            Action::Board(_) | Action::Hint => state.awaits_human(),
            Action::Pause => !state.has_human(),
            Action::Undo => state.can_undo(),
            Action::Redo => state.can_redo(),
            Action::Review => !state.game().turns().is_empty(),
            Action::Analyse | Action::Resign => state.has_human(),
            // The protocol has no offer of a draw.
            Action::Draw => state.has_human() && !state.players.has_bot(),
            Action::NextLevel => self.series.next_level().is_some(),
            Action::Save | Action::Rematch => true,
        }
    }

    fn footer(&self, action: Action) -> Option<&'static str> {
        match action {
            Action::Board(action) => self.controls.footer(action),
            Action::Pause if self.is_paused => Some("resume"),
            Action::Rematch if self.opening.is_some() => Some("try again"),
            Action::Analyse if self.analysis.is_some() => Some("hide analysis"),
            _ => None,
        }
    }

    fn update(&mut self, event: Event<Action, Message>, cx: &mut Context<Message>) -> Flow {
        let flow = match event {
            Event::Action(action) => self.act(action, cx),
            Event::Message(message) => self.receive(message, cx),
            Event::Mouse(mouse) if self.state.awaits_human() => {
                if let Some(slide) = self.controls.take_mouse(mouse) {
                    self.slide(slide, cx);
                }
                Flow::Stay
            }
            _ => Flow::Stay,
        };
        self.controls.board.tick(cx.now);
        self.score = self.series.score(cx);
        self.start_searches(cx);
        flow
    }

    fn back(&mut self, cx: &mut Context<Message>) -> Flow {
        match self.draft.is_safe() {
            Some(is_saved) => ask_to_leave("game", is_saved, cx.reply(Message::Leave)),
            None => Flow::Close,
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect) {
        self.draw_all(canvas, area);
    }

    fn deadline(&self) -> Option<Instant> {
        self.controls.board.deadline().or(self.delay_ends)
    }

    fn min_size(&self) -> Size {
        panel::MIN_SIZE
    }

    fn chrome(&self) -> Chrome {
        panel::chrome(self.controls.position())
    }

    fn game(&self) -> Option<&'static shell::Game> {
        Some(&GAME)
    }
}
