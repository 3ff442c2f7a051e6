//! The replay of a round, which can be stepped both ways and taken over at any step.

mod analysis;
pub(super) mod keys;
mod playback;
mod riders;
mod timeline;

use std::time::Instant;

use crossterm::event::MouseEvent;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::style::Stylize;
use ratatui::text::Line;
use ratatui::widgets::{StatefulWidget, Widget};

use super::board::{self, Board, Placement, PlayableBoard};
use super::files;
use super::hud::{self, Banner, Header};
use super::settings::PlaySettings;
use crate::shell::pages::Question;
use crate::shell::widgets::scroll;
use crate::shell::{Context, Event, FRAME_TIME, Flow, KeyTable, Screen, Session, Worker};
use crate::tron::{Game, Player, Step};
use crate::versus::{BySide, Participant, Seat};
use analysis::{Analysis, Finding};
use keys::{Action, KEYS};
use playback::Playback;
use riders::Riders;
use timeline::{Timeline, TimelineState};

/// Each frame of the rewind to the losing step covers one part in this many of the way left.
const REWIND_EASING: usize = 6;

type Cx<'a> = Context<'a, Message>;

pub(super) enum Message {
    Found(Finding),
    TakeOver(BySide<Seat>),
    Saved,
    Opened(Box<Game>),
}

impl From<Finding> for Message {
    fn from(finding: Finding) -> Self {
        Self::Found(finding)
    }
}

/// Opens play from a position. It is passed in, since the play screen imports this one.
pub(super) type TakeOver = fn(PlaySettings, BySide<Participant>, Game) -> Flow;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Mode {
    Unopened,
    /// A round that somebody has lost shows its end until the losing step is known.
    Analysing,
    Rewinding {
        to: usize,
        next_frame: Instant,
    },
    Playing {
        next_tick: Instant,
    },
    Paused,
}

pub(super) struct Replay {
    playback: Playback,
    /// For the speed, and for a round that is taken over.
    settings: PlaySettings,
    take_over: TakeOver,
    riders: Riders,
    analysis: Analysis,
    analyser: Option<Worker>,
    shows_territory: bool,
    mode: Mode,
    timeline: TimelineState,
}

impl Replay {
    /// The replay of a record that the user has named.
    pub(super) fn new(whole: Game, settings: PlaySettings, take_over: TakeOver) -> Self {
        Self {
            playback: Playback::new(whole),
            settings,
            take_over,
            riders: Riders::OfRecord(BySide::default()),
            analysis: Analysis::default(),
            analyser: None,
            shows_territory: false,
            mode: Mode::Unopened,
            timeline: TimelineState::default(),
        }
    }

    /// Makes it the replay of a round that was played here.
    pub(super) fn between(self, participants: BySide<Participant>) -> Self {
        Self {
            riders: Riders::Known(participants),
            ..self
        }
    }

    /// Names the rivals for a person who takes a record over.
    pub(super) fn against(self, seats: BySide<Seat>) -> Self {
        Self {
            riders: Riders::OfRecord(seats),
            ..self
        }
    }

    fn loser(&self) -> Option<Player> {
        self.playback.whole().winner().map(|winner| !winner)
    }

    fn open(&mut self, cx: &mut Cx) {
        self.analyser = Some(analysis::spawn(self.playback.whole().clone(), cx));
        if self.loser().is_some() {
            self.playback.go_to(usize::MAX);
            self.mode = Mode::Analysing;
        } else {
            self.play_from_start(cx);
        }
    }

    fn play_from_start(&mut self, cx: &Cx) {
        self.pause_at(0);
        if !cx.theme.less_motion {
            self.play_on(cx.now);
        }
    }

    fn take_losing_step(&mut self, step: Option<usize>, cx: &Cx) {
        self.analysis.losing_step = step;
        // The user may have gone elsewhere meanwhile.
        if self.mode != Mode::Analysing {
            return;
        }
        match step {
            Some(step) if cx.theme.less_motion => self.pause_at(step),
            Some(step) => self.rewind(step, cx.now),
            None => self.play_from_start(cx),
        }
    }

    /// Goes one frame's way back to a step.
    fn rewind(&mut self, to: usize, now: Instant) {
        let step = self.playback.step();
        self.pause_at(step - (step - to).div_ceil(REWIND_EASING));
        if self.playback.step() > to {
            self.mode = Mode::Rewinding {
                to,
                next_frame: now + 2 * FRAME_TIME,
            };
        }
    }

    fn tick(&mut self, now: Instant) {
        if let Mode::Rewinding { to, .. } = self.mode {
            self.rewind(to, now);
        } else {
            self.playback.go_to(self.playback.step() + 1);
            self.play_on(now);
        }
    }

    /// Stops whatever moves. A rewind stops where it was going.
    fn stop(&mut self) {
        match self.mode {
            Mode::Rewinding { to, .. } => self.pause_at(to),
            Mode::Unopened => {}
            _ => self.mode = Mode::Paused,
        }
    }

    fn is_playing(&self) -> bool {
        matches!(self.mode, Mode::Playing { .. })
    }

    fn pause_at(&mut self, step: usize) {
        self.mode = Mode::Paused;
        self.playback.go_to(step);
    }

    fn seek(&mut self, by: isize) {
        self.pause_at(self.playback.step().saturating_add_signed(by));
    }

    fn play_on(&mut self, now: Instant) {
        let next_tick = now + self.settings.speed.period(self.playback.whole().arena());
        self.mode = if self.playback.is_at_end() {
            Mode::Paused
        } else {
            Mode::Playing { next_tick }
        };
    }

    fn ask_who_takes_over(&self, cx: &Cx) -> Flow {
        let offers = self.riders.offers(self.loser());
        let labels: Vec<&str> = offers.iter().map(|offer| offer.label.as_str()).collect();
        let seats: Vec<BySide<Seat>> = offers.iter().map(|offer| offer.seats).collect();
        let text = "The replay and the score stay as they are.";
        let reply = cx.reply(move |index: usize| Message::TakeOver(seats[index]));
        Flow::open(Question::choose(
            "Take over from here",
            text,
            &labels,
            reply,
        ))
    }

    fn take_over(&self, seats: BySide<Seat>, cx: &Cx) -> Flow {
        let mut opening = self.playback.shown().clone();
        if opening.outcome().is_some() {
            opening.undo();
        }
        (self.take_over)(
            self.settings.clone(),
            self.riders.seated(seats, cx),
            opening,
        )
    }

    fn act(&mut self, action: Action, cx: &mut Cx) -> Flow {
        match action {
            Action::PlayOrPause if self.is_playing() => self.mode = Mode::Paused,
            Action::PlayOrPause => {
                if self.playback.is_at_end() {
                    self.playback.go_to(0);
                }
                self.play_on(cx.now);
            }
            Action::Seek(by) => self.seek(by),
            Action::ChangeSpeed(by) => self.settings.speed = self.settings.speed.changed(by),
            Action::ShowTerritory => self.shows_territory = !self.shows_territory,
            Action::TakeOver => return self.ask_who_takes_over(cx),
            Action::Save => {
                return files::save_record(self.playback.whole(), cx.reply(|_| Message::Saved));
            }
            Action::Open => {
                return files::open_record(cx.reply(|game| Message::Opened(Box::new(game))));
            }
        }
        Flow::Stay
    }

    fn follow_mouse(&mut self, mouse: MouseEvent) {
        if let Some(step) = self.timeline.step_at(mouse, self.playback.last_step()) {
            self.pause_at(step);
        } else if scroll(mouse) != 0 {
            self.seek(scroll(mouse));
        }
    }

    /// The loser, while the replay rests just before the step that lost the round.
    fn about_to_lose(&self) -> Option<Player> {
        let is_there =
            self.mode == Mode::Paused && self.analysis.losing_step == Some(self.playback.step());
        if is_there { self.loser() } else { None }
    }

    fn banner(&self, session: &Session) -> Line<'static> {
        let theme = &session.theme;
        let names = self.riders.names();
        let game = self.playback.shown();
        if let Some(loser) = self.about_to_lose() {
            let key = session.key(&KEYS, Action::TakeOver);
            let words = format!("{} lost the round here · {key} tries again", names[loser]);
            hud::label(theme, words, board::color(theme, loser)).into()
        } else if game.outcome().is_some() {
            hud::label(theme, hud::cause(theme, &names, game), theme.text).into()
        } else {
            Line::default()
        }
    }

    /// The middle of the header.
    fn place_in_words(&self) -> Line<'static> {
        let playback = &self.playback;
        if let Some(outcome) = playback.shown().outcome() {
            return hud::verdict(&self.riders.names(), outcome, "round")
                .bold()
                .into();
        }
        let place = format!("Step {} of {}", playback.step(), playback.last_step());
        if self.is_playing() {
            format!("{place} · {}", self.settings.speed.name()).into()
        } else {
            place.into()
        }
    }
}

impl Screen for Replay {
    type Action = Action;
    type Message = Message;

    fn title(&self) -> String {
        "Replay".to_owned()
    }

    fn keys(&self) -> &'static KeyTable<Action> {
        &KEYS
    }

    fn footer(&self, action: Action) -> Option<&'static str> {
        let is_playing = self.is_playing();
        match action {
            Action::PlayOrPause if is_playing => Some("pause"),
            Action::PlayOrPause if self.playback.is_at_end() => Some("again"),
            Action::ShowTerritory if self.shows_territory => Some("hide"),
            Action::ChangeSpeed(_) if is_playing => Some("speed"),
            _ => None,
        }
    }

    fn update(&mut self, event: Event<Action, Message>, cx: &mut Cx) -> Flow {
        match event {
            Event::Shown if self.mode == Mode::Unopened => self.open(cx),
            Event::Hidden => self.stop(),
            Event::Tick => self.tick(cx.now),
            Event::Message(Message::Found(Finding::Territories(samples))) => {
                self.analysis.territories = samples;
            }
            Event::Message(Message::Found(Finding::LosingStep(step))) => {
                self.take_losing_step(step, cx);
            }
            Event::Action(action) => return self.act(action, cx),
            Event::Mouse(mouse) => self.follow_mouse(mouse),
            Event::Message(Message::TakeOver(seats)) => return self.take_over(seats, cx),
            Event::Message(Message::Opened(game)) => {
                let replay = Self::new(*game, self.settings.clone(), self.take_over);
                return Flow::replace(replay.against(self.riders.seats()));
            }
            _ => {}
        }
        Flow::Stay
    }

    fn render(&mut self, area: Rect, buf: &mut Buffer, session: &Session) {
        let theme = &session.theme;
        let playback = &self.playback;
        let game = playback.shown();
        // The graph gives way to an arena that needs its rows.
        let [_, whole_board, _] = hud::layout(area);
        let spare_rows = board::room(whole_board)
            .1
            .saturating_sub(game.arena().height()) as u16;
        let graph_rows = (area.height / 11).clamp(1, 1 + spare_rows);
        let rows = [
            Constraint::Length(1),
            Constraint::Fill(1),
            Constraint::Length(graph_rows),
        ];
        let [header_area, board_area, timeline_area] = Layout::vertical(rows).areas(area);
        let margin = Margin::new(1, 0);

        let territory = game.territory();
        let mut board = Board::still(game, theme);
        board.territory = self.shows_territory.then_some(&territory);
        if let Some(loser) = self.about_to_lose()
            && let Step::Ride(turns) = playback.whole().steps()[playback.step()]
        {
            board.aims[loser] = Some(game.heading(loser).after(turns[loser.index()]));
        }
        let mut placement = Placement::default();
        PlayableBoard(board).render(board_area, buf, &mut placement);
        Banner {
            words: self.banner(session),
            game,
        }
        .render(placement.frame, buf);

        let cells = analysis::count(&territory);
        let header = Header {
            names: &self.riders.names(),
            details: cells.map(|cells| match game.outcome() {
                Some(_) => Vec::new(),
                None => vec![format!("{cells} cells").fg(theme.muted)],
            }),
            middle: self.place_in_words(),
            theme,
        };
        header.render(header_area.inner(margin), buf);

        let timeline = Timeline {
            playback,
            analysis: &self.analysis,
            shows_input: matches!(self.riders, Riders::OfRecord(_)),
            theme,
        };
        timeline.render(timeline_area.inner(margin), buf, &mut self.timeline);
    }

    fn deadline(&self) -> Option<Instant> {
        match self.mode {
            Mode::Playing { next_tick } => Some(next_tick),
            Mode::Rewinding { next_frame, .. } => Some(next_frame),
            Mode::Unopened | Mode::Analysing | Mode::Paused => None,
        }
    }
}
