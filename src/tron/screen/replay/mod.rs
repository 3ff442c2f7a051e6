//! The replay of a round, which can be stepped both ways and taken over at any step.

pub(super) mod keys;
mod playback;
mod timeline;

use std::time::Instant;

use crossterm::event::MouseEvent;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Line;
use ratatui::widgets::{StatefulWidget, Widget};

use super::board::{self, Board, Placement, PlayableBoard};
use super::files;
use super::hud::{self, Header};
use super::settings::PlaySettings;
use crate::shell::pages::Question;
use crate::shell::widgets::scroll;
use crate::shell::{Context, Event, Flow, KeyTable, Screen, Session, Theme};
use crate::tron::{Game, Player};
use crate::versus::{BySide, Level, Participant, Seat, Seating};
use keys::{Action, KEYS};
use playback::Playback;
use timeline::{Timeline, TimelineState};

type Cx<'a> = Context<'a, Message>;

pub(super) enum Message {
    TakeOver(BySide<Seat>),
    Saved,
    Opened(Box<Game>),
}

/// Opens play from a position. It is passed in, since the play screen imports this one.
pub(super) type TakeOver = fn(PlaySettings, BySide<Participant>, Game) -> Flow;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Mode {
    Unopened,
    Playing { next_tick: Instant },
    Paused,
}

pub(super) struct Replay {
    playback: Playback,
    /// For the speed, and for a round that is taken over.
    settings: PlaySettings,
    take_over: TakeOver,
    /// Who rides against a person who takes over.
    opponent: Seat,
    names: BySide<String>,
    shows_territory: bool,
    mode: Mode,
    timeline: TimelineState,
}

impl Replay {
    pub(super) fn new(whole: Game, settings: PlaySettings, take_over: TakeOver) -> Self {
        Self {
            playback: Playback::new(whole),
            settings,
            take_over,
            opponent: Seat::Computer(Level::Hard),
            // A record does not say who rode.
            names: BySide::from_fn(|player: Player| format!("Player {}", player.digit())),
            shows_territory: false,
            mode: Mode::Unopened,
            timeline: TimelineState::default(),
        }
    }

    pub(super) fn between(self, names: BySide<String>) -> Self {
        Self { names, ..self }
    }

    /// Keeps the computer or the bot in `seats` as the opponent, if there is one.
    pub(super) fn against(self, seats: BySide<Seat>) -> Self {
        let opponent = seats.into_iter().rfind(|&seat| seat != Seat::Human);
        Self {
            opponent: opponent.unwrap_or(self.opponent),
            ..self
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
        let opponent = self.opponent;
        let labels =
            [1, 2].map(|side| format!("Ride as player {side}, against {}", opponent.name()));
        let labels = [&labels[0], &labels[1], "Two people ride"];

        let seats = [
            [Seat::Human, opponent],
            [opponent, Seat::Human],
            [Seat::Human; 2],
        ];
        let text = "The replay and the score stay as they are.";
        let reply = cx.reply(move |index: usize| Message::TakeOver(BySide(seats[index])));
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
        let mut seating = Seating::new(cx);
        seating.set_seats(seats);
        (self.take_over)(self.settings.clone(), seating.participants(), opening)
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
}

/// How many cells each can reach first.
fn territory_line(theme: &Theme, territory: &[Option<Player>]) -> Line<'static> {
    let count = |player| {
        territory
            .iter()
            .flatten()
            .filter(|&&owner| owner == player)
            .count()
    };
    let [first, second] =
        Player::BOTH.map(|player| count(player).to_string().fg(board::color(theme, player)));
    "territory ".fg(theme.muted) + first + " : ".fg(theme.muted) + second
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
            Event::Shown if self.mode == Mode::Unopened => {
                self.mode = Mode::Paused;
                if !cx.theme.less_motion {
                    self.play_on(cx.now);
                }
            }
            Event::Hidden => self.mode = Mode::Paused,
            Event::Tick => {
                self.playback.go_to(self.playback.step() + 1);
                self.play_on(cx.now);
            }
            Event::Action(action) => return self.act(action, cx),
            Event::Mouse(mouse) => self.follow_mouse(mouse),
            Event::Message(Message::TakeOver(seats)) => return self.take_over(seats, cx),
            Event::Message(Message::Opened(game)) => {
                let replay = Self::new(*game, self.settings.clone(), self.take_over);
                *self = replay.against(BySide([self.opponent; 2]));
            }
            _ => {}
        }
        Flow::Stay
    }

    fn render(&mut self, area: Rect, buf: &mut Buffer, session: &Session) {
        let theme = &session.theme;
        let playback = &self.playback;
        let game = playback.shown();
        let [header_area, board_area, timeline_area] = hud::layout(area);
        let territory = self.shows_territory.then(|| game.territory());
        let board = Board {
            territory: territory.as_deref(),
            ..Board::still(game, theme)
        };
        PlayableBoard(board).render(board_area, buf, &mut Placement::default());

        let middle: Line = match game.outcome() {
            Some(outcome) => hud::verdict(&self.names, outcome, "round").bold().into(),
            None => format!("Step {} of {}", playback.step(), playback.last_step()).into(),
        };
        let header = Header {
            names: &self.names,
            details: BySide::default(),
            middle,
            theme,
        };
        header.render(header_area, buf);

        let label = match (game.outcome(), &territory) {
            (Some(_), _) => hud::cause(theme, &self.names, game),
            (None, Some(territory)) => territory_line(theme, territory),
            (None, None) => format!("{:6}", self.settings.speed.name())
                .fg(theme.muted)
                .into(),
        };
        Timeline {
            playback,
            label,
            theme,
        }
        .render(timeline_area, buf, &mut self.timeline);
    }

    fn deadline(&self) -> Option<Instant> {
        match self.mode {
            Mode::Playing { next_tick } => Some(next_tick),
            Mode::Unopened | Mode::Paused => None,
        }
    }
}
