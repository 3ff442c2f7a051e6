//! The screen on which a game is played.

mod adviser;
mod clock;
pub(super) mod keys;
mod marked_board;
mod mode;
mod questions;
mod scorekeeper;
mod sidebar;
mod terms;

use std::time::{Duration, Instant};

use rand::RngExt;
use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::widgets::StatefulWidget;

use self::adviser::{Advice, Adviser};
use self::clock::Clock;
use self::keys::Action;
use self::marked_board::MarkedBoard;
use self::mode::Mode;
use self::scorekeeper::Scorekeeper;
use self::sidebar::Sidebar;
use self::terms::Aids;
pub(super) use self::terms::Terms;
use super::controls::Controls;
use super::game_session::GameSession;
use super::last_setup::LastSetup;

use super::review::Review;
use super::{GAME, RECORDS, panel};

use crate::gangsters::formats::save::{ClockTimes, SavedGame};
use crate::gangsters::players::Players;
use crate::gangsters::rules::{Game, Outcome, Side, Slide, Turn};
use crate::shell::drafts::Draft;
use crate::shell::pages::{Leave, ask_to_leave, save_file};
use crate::shell::widgets::Selection;
use crate::shell::{self, Chrome, Context, Event, Flow, KeyTable, Screen, Session, Worker};
use crate::versus::{AfterMatch, Agents, BySide, Forfeit, MatchPage, Participant, Seating, Series};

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
    AfterMatch(AfterMatch),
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
    terms: Terms,
    keeper: Scorekeeper,
    clock: Option<Clock>,
    adviser: Adviser,
    aids: Aids,
    controls: Controls,
    list: Selection,
    agents: Agents<Game>,
    /// The computer's search for its answer to an offer of a draw.
    draw_offer: Option<Worker>,

    is_first_game: bool,
    is_shown: bool,
}

impl Play {
    pub(super) fn new(
        game: Game,
        board_name: &str,
        series: Series,
        terms: Terms,
        session: &mut Session,
    ) -> Self {
        let keeper = Scorekeeper::new(series, terms.first_to, board_name);
        Self::seeded(game, keeper, terms, session.rng.random(), session)
    }

    fn seeded(game: Game, keeper: Scorekeeper, terms: Terms, seed: u64, session: &Session) -> Self {
        let players = Players {
            seats: keeper.series.seats(),
            think: terms.think,
            seed,
        };
        let last: LastSetup = session.recall();
        let state = GameSession::new(game, players);
        Self {
            mode: Mode::of(&state, session.now),
            terms,
            clock: terms.clock.map(ClockTimes::new).map(Clock::stopped),
            adviser: Adviser::default(),
            aids: Aids {
                marks: players.has_computer() || last.shows_marks,
                hints: players.has_computer() || keeper.is_variation() || last.allows_hints,
            },
            controls: Controls::new(state.position()),
            list: Selection::default(),
            agents: players.agents(terms.timeout),
            draw_offer: None,

            is_shown: false,
            is_first_game: keeper.earlier.is_empty() && !keeper.is_variation(),
            keeper,
            state,
        }
    }

    /// One game between seats that no set-up page has named: people get their usual names.
    pub(super) fn seated(
        game: Game,
        board_name: &str,
        players: Players,
        timeout: Option<Duration>,
        session: &mut Session,
    ) -> Self {
        let mut seating = Seating::new(session);
        seating.set_seats(players.seats);
        let series = Series::new(&RECORDS, seating.start(session));
        let terms = Terms {
            think: players.think,
            timeout,
            ..Terms::ONE_GAME
        };
        let keeper = Scorekeeper::new(series, terms.first_to, board_name);
        Self::seeded(game, keeper, terms, players.seed, session)
    }

    pub(super) fn resume(saved: SavedGame, draft: Draft, session: &Session) -> Self {
        let participants = BySide::from_fn(|side: Side| Participant {
            seat: saved.seats[side],
            name: saved.names[side].clone(),
        });
        let keeper = Scorekeeper::resume(&saved, Series::new(&RECORDS, participants), draft);
        let terms = Terms {
            first_to: saved.first_to,
            clock: saved.clock.map(|times| times.each),
            think: saved.think,
            timeout: None,
        };
        Self {
            clock: saved.clock.map(Clock::stopped),
            ..Self::seeded(saved.game, keeper, terms, saved.seed, session)
        }
    }

    /// A review from which variations can be played. `None` before the first turn.
    pub(super) fn review(
        game: &Game,
        board_name: &str,
        participants: BySide<Participant>,
        terms: Terms,
    ) -> Option<Review> {
        let whole = game.clone();
        let board_name = board_name.to_owned();
        let series = Series::new(&RECORDS, participants.clone());
        let terms = Terms {
            first_to: 1,
            clock: None,
            ..terms
        };
        let play_on = move |turns: usize, session: &mut Session| {
            let play = Self::new(whole.clone(), &board_name, series.clone(), terms, session);
            Flow::replace(play.into_variation(turns, session))
        };
        Review::new(game.clone(), participants, play_on)
    }

    /// Makes this a variation that begins after so many turns. The rest can be redone.
    fn into_variation(mut self, turns: usize, session: &Session) -> Self {
        self.state.rewind(turns);
        self.keeper.variation_start = Some(self.state.game().clone());
        self.controls = Controls::new(self.state.position());
        self.mode = Mode::after_jump(&self.state, session.now);
        self.aids.hints = true;
        self.is_first_game = false;
        self
    }

    /// The next game of the match or of a new one. The players keep their colours, and the other begins.
    fn next_game(&mut self, advance: fn(&mut Series), session: &mut Session) {
        self.keeper.next(self.state.game(), advance);
        let players = Players {
            seats: self.keeper.series.seats(),
            think: self.terms.think,
            seed: session.rng.random(),
        };
        self.state = GameSession::new(self.state.game().return_game(), players);
        self.agents = players.agents(self.terms.timeout);
        self.clock = self.terms.clock.map(ClockTimes::new).map(Clock::stopped);
        self.adviser = Adviser::default();
        self.controls = Controls::new(self.state.position());
        self.mode = Mode::of(&self.state, session.now + TURN_DELAY);
        self.is_first_game = false;
        self.game_changed(session);
    }

    /// After the end of a game.
    fn go_on(&mut self, cx: &mut Context<Message>) -> Flow {
        if let Some(start) = self.keeper.variation_start.clone() {
            self.state = GameSession::new(start, self.state.players);
            self.jumped(cx);
        } else if !self.keeper.is_match_won() {
            self.next_game(Series::next, cx);
        } else if self.keeper.series.is_in_party() {
            return Flow::Close;
        } else {
            let reply = cx.reply(Message::AfterMatch);
            return Flow::open(MatchPage::new(&self.keeper.series, cx, reply));
        }
        Flow::Stay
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
            Action::AllowHints => {
                self.aids.hints = !self.aids.hints;
                self.adviser = Adviser::default();
                cx.notify(if self.aids.hints {
                    "Hints and analysis are on"
                } else {
                    "Hints and analysis are off"
                });
            }
            Action::Review => {
                self.keeper.had_help |= !self.state.is_over();
                let participants = self.keeper.series.participants.clone();
                let review = Self::review(
                    self.state.game(),
                    &self.keeper.board_name,
                    participants,
                    self.terms,
                );
                return review.map_or(Flow::Stay, Flow::open);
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
            Action::GoOn => return self.go_on(cx),
            Action::NextLevel => self.next_game(Series::take_next_level, cx),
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
            Message::AfterMatch(AfterMatch::Rematch) => self.next_game(Series::next, cx),
            Message::AfterMatch(AfterMatch::NextLevel) => {
                self.next_game(Series::take_next_level, cx);
            }
            Message::AfterMatch(AfterMatch::Leave) | Message::Leave(Leave::Keep) => {
                return Flow::Close;
            }
            Message::Leave(Leave::Discard) => {
                // A clock that stops would save the game again.
                self.clock = None;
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
        self.keep(session);
    }

    fn keep(&mut self, session: &mut Session) {
        let times = self.clock.as_ref().map(|clock| clock.times(session.now));
        self.keeper.keep(&self.state, times, session);
    }

    /// Ends the game if the mover's time is over, and says whether it did.
    fn check_clock(&mut self, session: &mut Session) -> bool {
        let Some(loser) = self
            .clock
            .as_ref()
            .and_then(|clock| clock.out_of_time(session.now))
        else {
            return false;
        };
        self.state
            .end(|game| game.declare(Outcome::OutOfTime(loser)));
        self.jumped(session);
        true
    }

    /// A person's time runs from the game's second turn, once the computer's slides have been shown.
    fn update_clock(&mut self, session: &mut Session) {
        let Some(clock) = &mut self.clock else { return };
        let now = session.now;
        let game = self.state.game();
        if self.is_shown && self.state.awaits_human() && !game.turns().is_empty() {
            clock.run(
                game.position().mover(),
                now,
                self.controls.board.still_from(now),
            );
        } else if clock.running().is_some() {
            clock.stop(now);
            // The program may be ending, and the time used since the last turn must count.
            self.keep(session);
        }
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
            Action::Board(_) => state.awaits_human(),
            Action::Hint => state.awaits_human() && self.aids.hints,
            Action::Analyse => state.has_human() && self.aids.hints,
            Action::AllowHints => !state.players.has_computer(),
            Action::Pause => !state.has_human(),
            Action::Undo => state.can_undo(),
            Action::Redo => state.can_redo(),
            Action::Review => !state.game().turns().is_empty(),
            Action::Resign => state.has_human(),
            // The protocol has no offer of a draw.
            Action::Draw => state.has_human() && !state.players.has_bot(),
            Action::NextLevel => self.keeper.series.next_level().is_some(),
            Action::Save | Action::GoOn => true,
        }
    }

    fn footer(&self, action: Action) -> Option<&'static str> {
        match action {
            Action::Board(action) => self.controls.footer(action),
            Action::Pause if matches!(self.mode, Mode::Paused) => Some("resume"),
            Action::GoOn => Some(self.keeper.what_is_next()),
            Action::Analyse if self.adviser.shows_analysis() => Some("hide analysis"),
            _ => None,
        }
    }

    fn update(&mut self, event: Event<Action, Message>, cx: &mut Context<Message>) -> Flow {
        let is_too_late = self.check_clock(cx);
        match event {
            Event::Shown => self.is_shown = true,
            Event::Hidden => self.is_shown = false,
            _ => {}
        }
        let flow = match event {
            Event::Action(_) if is_too_late => Flow::Stay,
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

        self.update_clock(cx);
        self.start_searches(cx);
        flow
    }

    fn back(&mut self, cx: &mut Context<Message>) -> Flow {
        match self.keeper.draft.is_safe() {
            Some(is_saved) => {
                let what = if self.terms.first_to > 1 {
                    "match"
                } else {
                    "game"
                };
                ask_to_leave(what, is_saved, cx.reply(Message::Leave))
            }
            None => Flow::Close,
        }
    }

    fn render(&mut self, area: Rect, buf: &mut Buffer, session: &Session) {
        let (board, beside) = panel::split(area, self.controls.position().layout(), &session.theme);
        let marked = MarkedBoard {
            state: &self.state,
            analysis: self.adviser.values(),
            shows_endings: self.aids.marks,
            session,
        };
        marked.render(board, buf, &mut self.controls);
        let sidebar = Sidebar {
            state: &self.state,
            mode: &self.mode,
            keeper: &self.keeper,
            clock: self.clock.as_ref(),
            adviser: &self.adviser,
            controls: &self.controls,
            is_first_game: self.is_first_game,
            session,
        };
        sidebar.render(beside, buf, &mut self.list);
    }

    fn deadline(&self) -> Option<Instant> {
        let deadlines = [
            self.controls.board.deadline(),
            self.mode.deadline(),
            self.clock.as_ref().and_then(Clock::deadline),
        ];
        deadlines.into_iter().flatten().min()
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
