//! The screen on which a game is played.

mod adviser;
pub(super) mod keys;
mod mode;
mod questions;
mod scorekeeper;
mod sidebar;

use std::time::{Duration, Instant};

use rand::RngExt;
use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::widgets::StatefulWidget;

use self::adviser::{Advice, Adviser};
use self::keys::Action;
use self::mode::Mode;
use self::scorekeeper::Scorekeeper;
use self::sidebar::Sidebar;
use super::controls::{BoardAction, Controls, Overlay};
use super::game_session::GameSession;
use super::marks::{self, Mark};
use super::review::Review;
use super::{GAME, RECORDS, panel};
use crate::gangsters::catalog::boards::Board;
use crate::gangsters::formats::save::SavedGame;
use crate::gangsters::players::DEFAULT_THINK;
use crate::gangsters::players::Players;
use crate::gangsters::rules::{Direction, Game, Side, Slide, Turn};
use crate::shell::drafts::Draft;
use crate::shell::pages::{Leave, ask_to_leave, save_file};
use crate::shell::widgets::Selection;
use crate::shell::{self, Chrome, Context, Event, Flow, KeyTable, Screen, Session, Worker};
use crate::versus::{Agents, BySide, Forfeit, Participant, Seat, Seating, Series};

/// Between the turns of two computers, so that a person can follow them.
const TURN_DELAY: Duration = Duration::from_millis(500);

pub(super) enum Message {
    Computer(Turn),
    Forfeit(Forfeit),
    Advice(Advice),
    Resign,
    OfferDraw,
    Draw { is_accepted: bool },
    Saved,
    Leave(Leave),
}

impl From<Advice> for Message {
    fn from(advice: Advice) -> Self {
        Self::Advice(advice)
    }
}

pub(super) struct Play {
    state: GameSession,
    mode: Mode,
    keeper: Scorekeeper,
    adviser: Adviser,
    controls: Controls,
    list: Selection,
    agents: Agents<Game>,
    /// The time after which a bot forfeits, if the user has set one.
    timeout: Option<Duration>,
    /// The computer's search for its answer to an offer of a draw.
    draw_offer: Option<Worker>,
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
        let players = Players {
            seats: series.seats(),
            think,
            seed: session.rng.random(),
        };
        // The set-up page's choice, which holds however the game was started.
        let shows_marks = session.recall::<super::setup::LastSetup>().shows_marks;
        let state = GameSession::new(game, players);
        Self {
            mode: Mode::of(&state, session.now),
            keeper: Scorekeeper::new(series, board_name),
            adviser: Adviser::default(),
            controls: Controls::new(state.position()),
            list: Selection::default(),
            agents: players.agents(None),
            timeout: None,
            draw_offer: None,
            shows_endings: players.has_computer() || shows_marks,
            is_first_game: true,
            state,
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

    /// A game of a series that a party or a challenge has made.
    pub(super) fn of_series(series: Series, board: &Board, session: &mut Session) -> Self {
        let game = Game::new(board.start);
        let participants = series.participants.clone();
        let mut play = Self::new(game, board.name, participants, DEFAULT_THINK, session);
        play.keeper.series = series;
        play
    }

    pub(super) fn with_timeout(self, timeout: Option<Duration>) -> Self {
        Self {
            agents: self.state.players.agents(timeout),
            timeout,
            ..self
        }
    }

    pub(super) fn resume(saved: SavedGame, draft: Draft, session: &mut Session) -> Self {
        let players = Players {
            seats: saved.seats,
            think: saved.think,
            seed: saved.seed,
        };
        let variation_start = saved.is_variation.then(|| saved.game.clone());
        let mut play = Self::seated(saved.game, &saved.board_name, players, session);
        let mut series = play
            .keeper
            .series
            .replacing(saved.replaces)
            .in_match(saved.match_id);
        for (who, name) in series.participants.iter_mut().zip(saved.names) {
            if who.seat == Seat::Human {
                who.name = name;
            }
        }
        play.keeper = Scorekeeper {
            series,
            board_name: saved.board_name,
            variation_start,
            had_help: saved.had_help,
            draft,
        };
        play
    }

    /// Makes this a variation that begins after so many turns. The rest can be redone.
    pub(super) fn into_variation(mut self, turns: usize, session: &Session) -> Self {
        self.state.rewind(turns);
        self.keeper.variation_start = Some(self.state.game().clone());
        self.controls = Controls::new(self.state.position());
        self.mode = Mode::after_jump(&self.state, session.now);
        self.is_first_game = false;
        self
    }

    /// The next game of the series, on the same board.
    fn next_game(&self, change: fn(&mut Series), session: &mut Session) -> Flow {
        if self.keeper.series.is_in_party() {
            return Flow::Close;
        }
        let mut series = self.keeper.series.clone();
        change(&mut series);
        let game = Game::new(*self.state.game().start());
        let think = self.state.players.think;
        let mut play = Self::new(
            game,
            &self.keeper.board_name,
            series.participants,
            think,
            session,
        );
        play.is_first_game = false;
        Flow::replace(play.with_timeout(self.timeout))
    }

    /// `None` before the first turn.
    fn review(&self) -> Option<Review> {
        let game = self.state.game().clone();
        let board_name = self.keeper.board_name.clone();
        let participants = self.keeper.series.participants.clone();
        let think = self.state.players.think;
        let timeout = self.timeout;
        let play_on = move |turns: usize, session: &mut Session| {
            let play = Self::new(
                game.clone(),
                &board_name,
                participants.clone(),
                think,
                session,
            );
            Flow::replace(play.with_timeout(timeout).into_variation(turns, session))
        };
        Review::new(
            self.state.game().clone(),
            self.keeper.series.names(),
            play_on,
        )
    }

    fn act(&mut self, action: Action, cx: &mut Context<Message>) -> Flow {
        match action {
            Action::Board(action) => {
                if let Some(slide) = self.controls.take_action(action) {
                    self.slide(slide, cx);
                }
            }
            Action::Pause => {
                self.mode = match self.mode {
                    Mode::Paused => Mode::of(&self.state, cx.now),
                    _ => Mode::Paused,
                };
            }
            Action::Undo => {
                self.keeper.had_help |= self.state.first_half().is_none();
                self.state.undo();
                self.jumped(cx);
            }
            Action::Redo => {
                self.state.redo();
                self.jumped(cx);
            }
            Action::Hint => self.adviser.start_hint(&self.state, cx),
            Action::Analyse => self.adviser.toggle_analysis(),
            Action::Review => {
                self.keeper.had_help = true;
                return self.review().map_or(Flow::Stay, Flow::open);
            }
            Action::Resign => {
                let loser = &self.keeper.series.names()[self.state.person()];
                return questions::resign(loser, cx.reply(|()| Message::Resign));
            }
            Action::Draw if self.state.players.has_computer() => {
                return questions::draw_with_computer(cx.reply(|()| Message::OfferDraw));
            }
            Action::Draw => {
                let names = self.keeper.series.names();
                let offerer = self.state.person();
                let reply = cx.reply(|()| Message::Draw { is_accepted: true });
                return questions::draw_between_people(&names[offerer], &names[!offerer], reply);
            }
            Action::Save => {
                let record = self.state.game().to_string();
                return save_file(
                    "Save the record",
                    "game.txt",
                    move |_, file| file.write_all(record.as_bytes()),
                    cx.reply(|_| Message::Saved),
                );
            }
            Action::Rematch => match self.keeper.variation_start.clone() {
                Some(start) => {
                    self.state = GameSession::new(start, self.state.players);
                    self.jumped(cx);
                }
                None => return self.next_game(Series::swap_sides, cx),
            },
            Action::NextLevel => return self.next_game(Series::take_next_level, cx),
        }
        Flow::Stay
    }

    fn receive(&mut self, message: Message, cx: &mut Context<Message>) -> Flow {
        match message {
            Message::Computer(turn) => {
                for slide in turn.slides() {
                    self.state.slide(slide);
                }
                self.controls.watch(turn, cx);
                let next_start = self.controls.board.still_from(cx.now) + TURN_DELAY;
                self.mode = Mode::of(&self.state, next_start);
                self.game_changed(cx);
            }
            Message::Forfeit(forfeit) => {
                self.resign(self.state.game().position().mover(), cx);
                self.mode = Mode::Forfeited(forfeit);
            }
            Message::Advice(advice) => {
                if let Advice::Hint(solution) = &advice
                    && let Some(best) = solution.best
                {
                    self.controls.suggest(best);
                }
                self.adviser.receive(advice);
                self.keeper.had_help = true;
            }
            Message::Resign => self.resign(self.state.person(), cx),
            Message::OfferDraw => {
                let position = *self.state.game().position();
                let offerer = self.state.person();
                self.draw_offer = Some(cx.spawn(move |job| {
                    let is_accepted = questions::computer_accepts_draw(&position, offerer, &|| {
                        job.is_cancelled()
                    });
                    job.send(Message::Draw { is_accepted });
                }));
            }
            Message::Draw { is_accepted: true } => {
                self.state.end(Game::agree_draw);
                self.jumped(cx);
            }
            Message::Draw { is_accepted: false } => {
                cx.notify("The computer declines: it sees a win");
            }
            Message::Saved => {}
            Message::Leave(Leave::Keep) => return Flow::Close,
            Message::Leave(Leave::Discard) => {
                self.keeper.draft.discard(cx);
                return Flow::Close;
            }
        }
        Flow::Stay
    }

    fn slide(&mut self, slide: Slide, session: &mut Session) {
        self.state.slide(slide);
        self.controls.slide(slide, session);
        if self.state.first_half().is_none() {
            self.mode = Mode::of(&self.state, session.now);
            self.game_changed(session);
        } else if !self.controls.has_suggestion() {
            self.adviser.drop_hint();
        }
    }

    fn resign(&mut self, loser: Side, session: &mut Session) {
        self.state.end(|game| game.resign(loser));
        self.jumped(session);
    }

    /// After a change that has no animation: undo, redo, a resignation or a draw.
    fn jumped(&mut self, session: &mut Session) {
        self.controls = Controls::new(self.state.position());
        self.mode = Mode::after_jump(&self.state, session.now);
        self.game_changed(session);
    }

    /// Cancels the searches of the old position, and keeps the game.
    fn game_changed(&mut self, session: &mut Session) {
        self.draw_offer = None;
        self.adviser.position_changed();
        self.keeper.keep(&self.state, session);
    }

    /// Starts the computer's turn or the analysis, if one is due.
    fn start_searches(&mut self, cx: &mut Context<Message>) {
        let mover = self.state.game().position().mover();
        match (&self.mode, self.agents[mover].clone()) {
            (Mode::Person, _) => self.adviser.start_analysis_if_due(&self.state, cx),
            (Mode::Waiting(start), Some(agent)) if *start <= cx.now => {
                let game = self.state.game().clone();
                let worker = agent.spawn(cx, move |agent, job| {
                    let decision = agent.decide(&game, mover, job);
                    job.send(decision.map_or_else(Message::Forfeit, Message::Computer));
                });
                self.mode = Mode::Thinking { _worker: worker };
            }
            _ => {}
        }
    }

    fn render_board(&mut self, area: Rect, buf: &mut Buffer, session: &Session) {
        let position = *self.controls.position();
        let shows_threats = self.state.players.has_easy();
        let mark_of = |slide: Slide| {
            if let Some(values) = self.adviser.values() {
                return Mark::of_analysis(values, self.state.first_half(), slide);
            }
            match Mark::of_ending(&position, slide) {
                Some(mark) if self.shows_endings => Some(mark),
                _ if shows_threats => Mark::of_threat(&position, slide),
                _ => None,
            }
        };
        let key =
            |direction| session.key(&keys::PLAYING, Action::Board(BoardAction::Slide(direction)));
        let overlay = Overlay {
            keys: self.state.awaits_human().then(|| Direction::ALL.map(key)),
            last_turn: self.state.last_turn(),
            mark_of: &mark_of,
            threat: if shows_threats {
                marks::threat(&position)
            } else {
                None
            },
        };
        self.controls.render(area, buf, &overlay, session);
    }
}

impl Screen for Play {
    type Action = Action;
    type Message = Message;

    fn title(&self) -> String {
        if self.keeper.is_variation() {
            "Variation".to_owned()
        } else {
            self.keeper.board_name.clone()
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
            Action::NextLevel => self.keeper.series.next_level().is_some(),
            Action::Save | Action::Rematch => true,
        }
    }

    fn footer(&self, action: Action) -> Option<&'static str> {
        match action {
            Action::Board(action) => self.controls.footer(action),
            Action::Pause if matches!(self.mode, Mode::Paused) => Some("resume"),
            Action::Rematch if self.keeper.is_variation() => Some("try again"),
            Action::Analyse if self.adviser.shows_analysis() => Some("hide analysis"),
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

        self.start_searches(cx);
        flow
    }

    fn back(&mut self, cx: &mut Context<Message>) -> Flow {
        match self.keeper.draft.is_safe() {
            Some(is_saved) => ask_to_leave("game", is_saved, cx.reply(Message::Leave)),
            None => Flow::Close,
        }
    }

    fn render(&mut self, area: Rect, buf: &mut Buffer, session: &Session) {
        let (board, beside) = panel::split(area, self.controls.position().layout(), &session.theme);
        self.render_board(board, buf, session);
        let sidebar = Sidebar {
            state: &self.state,
            mode: &self.mode,
            keeper: &self.keeper,
            adviser: &self.adviser,
            controls: &self.controls,
            is_first_game: self.is_first_game,
            session,
        };
        sidebar.render(beside, buf, &mut self.list);
    }

    fn deadline(&self) -> Option<Instant> {
        self.controls.board.deadline().or(self.mode.deadline())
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
