//! The replay of a round, which can be stepped both ways and taken over at any step.

use std::time::Instant;

use crossterm::event::{MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Stylize;
use ratatui::text::Line;

use super::board::{self, Scene};

use super::settings::PlaySettings;
use super::{files, hud};
use crate::shell::pages::Question;
use crate::shell::widgets::scroll;
use crate::shell::{Canvas, Context, Event, Flow, KeyTable, Screen, Theme, bind};
use crate::tron::{Game, Player, Step};
use crate::versus::{BySide, Level, Participant, Seat, Seating};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Action {
    PlayOrPause,
    Seek(isize),
    ChangeSpeed(isize),
    ShowTerritory,
    TakeOver,
    Save,
    Open,
}

#[rustfmt::skip]
pub(super) const KEYS: KeyTable<Action> = KeyTable::new("tron-replay", &[
    bind(Action::PlayOrPause, "play", "space p", "Play, or pause").footer("play"),
    bind(Action::Seek(-1), "back", "left", "One step back, or on").footer("step"),
    bind(Action::Seek(1), "on", "right", "One step back, or on").footer("step"),
    bind(Action::Seek(-10), "far-back", "pageup", "Ten steps back, or on"),
    bind(Action::Seek(10), "far-on", "pagedown", "Ten steps back, or on"),
    bind(Action::Seek(isize::MIN), "start", "home", "To the start, or the end"),
    bind(Action::Seek(isize::MAX), "end", "end", "To the start, or the end"),
    bind(Action::ShowTerritory, "territory", "t", "Show who reaches each cell first").footer("territory"),
    bind(Action::TakeOver, "take-over", "enter", "Ride on from this step").footer("take over"),
    bind(Action::ChangeSpeed(-1), "slower", "- down", "Slower, faster"),
    bind(Action::ChangeSpeed(1), "faster", "+ = up", "Slower, faster"),
    bind(Action::Save, "save", "ctrl-s", "Save the round").footer("save"),
    bind(Action::Open, "open", "ctrl-o", "Open a record"),
]);

const INPUT_WIDTH: u16 = 10;

type Cx<'a> = Context<'a, Message>;

pub(super) enum Message {
    TakeOver(BySide<Seat>),
    Saved,
    Opened(Box<Game>),
}

/// Opens play from a position. It is passed in, since the play screen imports this one.
pub(super) type TakeOver = fn(PlaySettings, BySide<Participant>, Game) -> Flow;

pub(super) struct Replay {
    whole: Game,
    /// The first steps of `whole`.
    shown: Game,
    /// For the speed, and for a round that is taken over.
    settings: PlaySettings,
    take_over: TakeOver,
    /// Who rides against a person who takes over.
    opponent: Seat,
    names: BySide<String>,
    territory: Option<Vec<Option<Player>>>,
    /// `None` while paused.
    next_tick: Option<Instant>,
    is_fresh: bool,
    timeline: Rect,
}

impl Replay {
    pub(super) fn new(whole: Game, settings: PlaySettings, take_over: TakeOver) -> Self {
        Self {
            shown: Game::new(whole.arena().clone()),
            whole,
            settings,
            take_over,
            opponent: Seat::Computer(Level::Hard),
            // A record does not say who rode.
            names: BySide::from_fn(|player: Player| format!("Player {}", player.digit())),
            territory: None,
            next_tick: None,
            is_fresh: true,
            timeline: Rect::ZERO,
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

    fn step(&self) -> usize {
        self.shown.steps().len()
    }

    fn last_step(&self) -> usize {
        self.whole.steps().len()
    }

    fn go_to(&mut self, step: usize) {
        while self.step() > step {
            self.shown.undo();
        }
        while self.step() < step
            && let Some(&next) = self.whole.steps().get(self.step())
            && self.shown.play(next).is_ok()
        {}
        if self.territory.is_some() {
            self.territory = Some(self.shown.territory());
        }
    }

    fn pause_and_seek(&mut self, by: isize) {
        self.next_tick = None;
        self.go_to(self.step().saturating_add_signed(by));
    }

    fn play_on(&mut self, now: Instant) {
        let period = self.settings.speed.period(self.whole.arena());
        self.next_tick = (self.step() < self.last_step()).then_some(now + period);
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
        let mut opening = self.shown.clone();
        if opening.outcome().is_some() {
            opening.undo();
        }
        let mut seating = Seating::new(cx);
        seating.set_seats(seats);
        (self.take_over)(self.settings.clone(), seating.participants(), opening)
    }

    fn act(&mut self, action: Action, cx: &mut Cx) -> Flow {
        match action {
            Action::PlayOrPause if self.next_tick.is_some() => self.next_tick = None,
            Action::PlayOrPause => {
                if self.step() == self.last_step() {
                    self.go_to(0);
                }
                self.play_on(cx.now);
            }
            Action::Seek(by) => self.pause_and_seek(by),
            Action::ChangeSpeed(by) => self.settings.speed = self.settings.speed.changed(by),
            Action::ShowTerritory => {
                self.territory = self.territory.is_none().then(|| self.shown.territory());
            }
            Action::TakeOver => return self.ask_who_takes_over(cx),
            Action::Save => return files::save_record(&self.whole, cx.reply(|_| Message::Saved)),
            Action::Open => {
                return files::open_record(cx.reply(|game| Message::Opened(Box::new(game))));
            }
        }
        Flow::Stay
    }

    fn follow_mouse(&mut self, mouse: MouseEvent) {
        use MouseEventKind::{Down, Drag};
        match mouse.kind {
            Down(MouseButton::Left) | Drag(MouseButton::Left) if mouse.row == self.timeline.y => {
                let along = usize::from(mouse.column.saturating_sub(self.timeline.x));
                let length = usize::from(self.timeline.width).max(2) - 1;
                self.next_tick = None;
                self.go_to((along * self.last_step() + length / 2) / length);
            }
            _ if scroll(mouse) != 0 => self.pause_and_seek(scroll(mouse)),
            _ => {}
        }
    }

    fn draw_timeline(&mut self, canvas: &mut Canvas, row: Rect) {
        let theme = canvas.theme;
        let label = match (self.shown.outcome(), &self.territory) {
            (Some(_), _) => hud::cause(theme, &self.names, &self.shown),
            (None, Some(territory)) => territory_line(theme, territory),
            (None, None) => format!("{:6}", self.settings.speed.name())
                .fg(theme.muted)
                .into(),
        };
        let input = input_line(theme, self.shown.steps().last());
        let columns = [
            Constraint::Length(INPUT_WIDTH),
            Constraint::Fill(1),
            Constraint::Length(label.width() as u16),
        ];
        let [left, timeline, words] = Layout::horizontal(columns).spacing(2).areas(row);
        canvas.render(input, left);
        self.timeline = timeline;
        let length = usize::from(timeline.width.saturating_sub(1));
        let done = (length * self.step())
            .checked_div(self.last_step())
            .unwrap_or(0);
        let bar = format!("{}●", "━".repeat(done)).fg(theme.accent)
            + "─".repeat(length - done).fg(theme.line);
        canvas.render(bar, timeline);
        canvas.render(label, words);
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

/// The line of batch input that makes `step`, each character in its player's colour.
fn input_line(theme: &Theme, step: Option<&Step>) -> Line<'static> {
    let Some(step) = step else {
        return "input".fg(theme.muted).into();
    };
    let text = step.to_string();
    let symbols = text.chars().zip(Player::BOTH).map(|(symbol, player)| {
        let color = if *step == Step::AgreeDraw {
            theme.text
        } else {
            board::color(theme, player)
        };
        String::from(symbol).fg(theme.background).bg(color).bold()
    });
    let quoted = ["input \"".fg(theme.muted)].into_iter().chain(symbols);
    quoted.chain(["\"".fg(theme.muted)]).collect()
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
        let is_playing = self.next_tick.is_some();
        match action {
            Action::PlayOrPause if is_playing => Some("pause"),
            Action::PlayOrPause if self.step() == self.last_step() => Some("again"),
            Action::ShowTerritory if self.territory.is_some() => Some("hide"),
            Action::ChangeSpeed(_) if is_playing => Some("speed"),
            _ => None,
        }
    }

    fn update(&mut self, event: Event<Action, Message>, cx: &mut Cx) -> Flow {
        match event {
            Event::Shown if self.is_fresh => {
                self.is_fresh = false;
                if !cx.theme.less_motion {
                    self.play_on(cx.now);
                }
            }
            Event::Hidden => self.next_tick = None,
            Event::Tick => {
                self.go_to(self.step() + 1);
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

    fn draw(&mut self, canvas: &mut Canvas, area: Rect) {
        let [heading, board, status] = hud::layout(area);
        let scene = Scene {
            territory: self.territory.as_deref(),
            ..Scene::still(&self.shown)
        };
        scene.draw(canvas, board);
        let middle: Line = match self.shown.outcome() {
            Some(outcome) => hud::verdict(&self.names, outcome, "round").bold().into(),
            None => format!("Step {} of {}", self.step(), self.last_step()).into(),
        };

        hud::draw_heading(canvas, heading, &self.names, Default::default(), middle);
        self.draw_timeline(canvas, status);
    }

    fn deadline(&self) -> Option<Instant> {
        self.next_tick
    }
}
