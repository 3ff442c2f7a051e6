//! The front page: the games, and the selected one playing itself.

use std::time::{Duration, Instant};

use crossterm::event::MouseEvent;
use rand::SeedableRng;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Margin, Rect, Size};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::Widget;

use super::history::{HistoryPage, Summary};
use super::settings::{SettingsPage, ThemeSample};
use super::title::{self, Title};
use super::{GAMES, paste};
use crate::rng::Rng;
use crate::shell::Worker;
use crate::shell::pages::Help;
use crate::shell::widgets::{Fill, Prose, click, cycled, panel, scroll};
use crate::shell::{
    Chrome, Context, Event, Flow, Game, KeyTable, MenuEntry, Preview, Screen, Session, Theme, bind,
    centered,
};
use crate::versus::history;

/// A menu left alone for this long stops moving, and so stops using the processor.
const IDLE_TIMEOUT: Duration = Duration::from_secs(180);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Action {
    Select(isize),
    SelectButton(isize),
    Open,
    Rules,
    Settings,
}

#[rustfmt::skip]
pub(super) const KEYS: KeyTable<Action> = KeyTable::new("menu", &[
    bind(Action::Select(-1), "up", "up", "Select a game").footer("select"),
    bind(Action::Select(1), "down", "down", "Select a game").footer("select"),
    bind(Action::SelectButton(-1), "left", "left shift-tab", "Select a way into it").footer("more"),
    bind(Action::SelectButton(1), "right", "right tab", "Select a way into it").footer("more"),
    bind(Action::Open, "open", "enter space", "Open it").footer("open"),
    bind(Action::Rules, "rules", "r", "Read its rules").footer("rules"),
    bind(Action::Settings, "settings", "s", "Open the settings"),
]);

/// A line of the menu, with what the panel beside it shows.
enum Panel {
    Game {
        game: &'static Game,
        preview: Box<dyn Preview>,
        entries: Vec<MenuEntry>,
        progress: String,
    },
    History {
        summary: Option<Box<Summary>>,
        _loader: Worker,
    },
    Settings,
}

type Cx<'a> = Context<'a, Box<Summary>>;

pub(super) struct FrontPage {
    /// The games, the history if there is any, and the settings.
    row: usize,
    has_history: bool,
    /// 0 is "Play"; the game's entries follow.
    button: usize,
    panel: Panel,
    next_step: Option<Instant>,
    last_input: Instant,
    row_places: Vec<Rect>,
    button_places: Vec<Rect>,
}

impl FrontPage {
    pub(super) fn new(session: &Session) -> Self {
        let last_played = GAMES
            .iter()
            .position(|game| Some(game.id) == session.last_game().as_deref());
        Self {
            row: last_played.unwrap_or(0),
            has_history: false,
            button: 0,
            panel: Panel::Settings,
            next_step: None,
            last_input: session.now,
            row_places: Vec::new(),
            button_places: Vec::new(),
        }
    }

    fn rows(&self) -> usize {
        GAMES.len() + usize::from(self.has_history) + 1
    }

    fn select(&mut self, row: usize, session: &mut Cx) {
        (self.row, self.button) = (row, 0);
        self.button_places.clear();
        self.panel = match GAMES.get(row) {
            Some(game) => Panel::Game {
                game,
                preview: (game.preview)(Rng::from_rng(&mut session.rng)),
                entries: (game.entries)(session),
                progress: (game.progress)(session).join(", "),
            },
            None if row + 1 < self.rows() => Panel::History {
                summary: None,
                _loader: Summary::load(session, |summary| summary),
            },
            None => Panel::Settings,
        };
        self.next_step = (!session.theme.less_motion).then_some(session.now);
    }

    fn entries(&self) -> &[MenuEntry] {
        match &self.panel {
            Panel::Game { entries, .. } => entries,
            _ => &[],
        }
    }

    fn open(&mut self, session: &mut Session) -> Flow {
        match (&mut self.panel, self.button.checked_sub(1)) {
            (Panel::History { summary, .. }, _) => Flow::open(HistoryPage::new(summary.take())),
            (Panel::Settings, _) => Flow::open(SettingsPage::new(session)),
            (Panel::Game { game, .. }, None) => Flow::Open((game.open)(session)),
            (Panel::Game { entries, .. }, Some(index)) => {
                Flow::try_open((entries[index].open)(session), session)
            }
        }
    }

    fn handle_mouse(&mut self, mouse: MouseEvent, session: &mut Cx) -> Flow {
        let clicked = |places: &[Rect]| {
            places
                .iter()
                .position(|area| click(mouse).is_some_and(|at| area.contains(at)))
        };
        if let Some(button) = clicked(&self.button_places) {
            self.button = button;
            return self.open(session);
        }
        let scrolled = self
            .row
            .saturating_add_signed(scroll(mouse))
            .min(self.rows() - 1);
        match clicked(&self.row_places) {
            Some(row) if row == self.row => return self.open(session),
            Some(row) => self.select(row, session),
            None if scrolled != self.row => self.select(scrolled, session),
            None => {}
        }
        Flow::Stay
    }

    fn render_rows(&mut self, area: Rect, buf: &mut Buffer, theme: &Theme) {
        let card_height = if area.height >= 22 { 4 } else { 2 };
        let gap = u16::from(area.height >= 11);
        let heights = (0..self.rows()).map(|row| {
            if row < GAMES.len() {
                card_height + gap
            } else {
                1
            }
        });
        let total: u16 = heights.clone().sum();
        let places = Layout::vertical(heights).split(centered(area, area.width, total));
        self.row_places = places.to_vec();
        for (row, &place) in places.iter().enumerate() {
            let (name, tagline, color) = match GAMES.get(row) {
                Some(game) => (game.name.to_uppercase(), game.tagline, (game.color)(theme)),
                None if row + 1 < self.rows() => ("History".to_owned(), "", theme.accent),
                None => ("Settings".to_owned(), "", theme.accent),
            };
            let card = Rect {
                height: place.height.min(card_height),
                ..place
            };
            let mut lines = vec![
                name.fg(if row < GAMES.len() { color } else { theme.text })
                    .bold()
                    .into(),
                Line::from(tagline).fg(theme.muted),
            ];
            if row == self.row {
                Fill::new(theme.fade(color, 0.86), theme).render(card, buf);
                Text::from(vec![Line::from("▌").fg(color); card.height.into()]).render(card, buf);
                lines[1].style.fg = Some(theme.text);
            }
            let text = Rect::new(card.x + 2, card.y, card.width - 2, card.height);
            Text::from(lines).render(centered(text, text.width, 2), buf);
        }
    }

    fn render_buttons(&mut self, area: Rect, buf: &mut Buffer, theme: &Theme) {
        let Panel::Game { game, entries, .. } = &self.panel else {
            return;
        };
        let labels =
            std::iter::once("Play").chain(entries.iter().map(|entry| entry.label.as_str()));
        let buttons: Vec<Span> = labels
            .enumerate()
            .map(|(index, label)| match format!(" {label} ") {
                label if index == self.button => {
                    label.fg(theme.background).bg((game.color)(theme)).bold()
                }
                label => label.bg(theme.raised),
            })
            .collect();
        let span = |button: &Span| button.width() as u16 + 1;
        // On a narrow terminal the row slides, so that the selected button is whole.
        let width_to_selected =
            |first: usize| buttons[first..=self.button].iter().map(span).sum::<u16>();
        let first = (0..self.button)
            .find(|&first| width_to_selected(first) <= area.width)
            .unwrap_or(self.button);
        self.button_places = vec![Rect::ZERO; first];
        let mut x = area.x;
        for button in &buttons[first..] {
            let place = Rect::new(x, area.y, span(button) - 1, 1).intersection(area);
            if place.is_empty() {
                break;
            }
            Fill::new(theme.background, theme).render(place.outer(Margin::new(1, 0)), buf);
            button.render(place, buf);
            self.button_places.push(place);
            x += span(button);
        }
    }
}

impl Screen for FrontPage {
    type Action = Action;
    type Message = Box<Summary>;

    fn title(&self) -> String {
        "trojka".to_owned()
    }

    fn keys(&self) -> &'static KeyTable<Action> {
        &KEYS
    }

    fn offers(&self, action: Action) -> bool {
        match action {
            Action::SelectButton(_) => !self.entries().is_empty(),
            Action::Rules => self.game().is_some(),
            _ => true,
        }
    }

    fn update(&mut self, event: Event<Action, Box<Summary>>, cx: &mut Cx) -> Flow {
        if !matches!(event, Event::Tick) {
            self.last_input = cx.now;
        }
        match event {
            Event::Shown => {
                self.has_history |= history::exists(cx);
                self.select(self.row, cx);
            }
            Event::Message(loaded) => {
                if let Panel::History { summary, .. } = &mut self.panel {
                    *summary = Some(loaded);
                }
            }
            Event::Action(Action::Select(by)) => self.select(cycled(self.row, by, self.rows()), cx),
            Event::Action(Action::SelectButton(by)) => {
                self.button = cycled(self.button, by, self.entries().len() + 1);
            }
            Event::Action(Action::Open) => return self.open(cx),
            Event::Action(Action::Settings) => return Flow::open(SettingsPage::new(cx)),
            Event::Action(Action::Rules) => {
                return self
                    .game()
                    .map_or(Flow::Stay, |game| Flow::open(Help::on_rules(game)));
            }
            Event::Mouse(mouse) => return self.handle_mouse(mouse, cx),
            Event::Paste(text) => return paste::open(text).map_or(Flow::Stay, Flow::Open),
            Event::Tick => {
                self.next_step = match &mut self.panel {
                    Panel::Game { preview, .. } => preview.step().map(|pause| cx.now + pause),
                    _ => None,
                };
            }
            _ => {}
        }
        Flow::Stay
    }

    fn render(&mut self, area: Rect, buf: &mut Buffer, session: &Session) {
        let theme = &session.theme;
        let area = centered(area, 150, 47).inner(Margin::new(2, 0));
        let scale = 1 + u16::from(area.width >= 110 && area.height >= 36);
        let title_size = title::size(scale);
        let margin = Constraint::Length(if area.height > 20 { scale } else { 0 });
        let [_, heading, _, body, _, about, _] = Layout::vertical([
            margin,
            Constraint::Length(title_size.height),
            Constraint::Length(scale),
            Constraint::Fill(1),
            Constraint::Length(u16::from(area.height > 17)),
            Constraint::Length(if area.width < 76 { 3 } else { 2 }),
            margin,
        ])
        .areas(area);
        let list_width = if scale == 2 {
            36
        } else {
            (area.width - 27).min(31)
        };
        let [list, right] =
            Layout::horizontal([Constraint::Length(list_width), Constraint::Fill(1)])
                .spacing(scale)
                .areas(body);

        Title { scale, theme }.render(heading, buf);
        let motto = Line::from("three games for the terminal").fg(theme.muted);
        let motto_x = heading.x + title_size.width + 3;
        let motto_place = Rect::new(motto_x, heading.bottom() - 1, motto.width() as u16, 1);
        if motto_place.right() <= area.right() {
            motto.render(motto_place, buf);
        }
        self.render_rows(list, buf, theme);
        let title = match &self.panel {
            Panel::Game { progress, .. } => progress.as_str(),
            _ => "",
        };
        let block = panel(title, theme);
        let inside = block.inner(right);
        block.render(right, buf);
        let buttons = Rect::new(inside.x + 1, inside.bottom(), inside.width - 2, 1);
        self.render_buttons(buttons, buf, theme);
        let words = match &mut self.panel {
            Panel::Game { game, preview, .. } => {
                preview.render(inside, buf, theme);
                game.about
            }
            Panel::History { summary, .. } => {
                let lines = summary
                    .as_ref()
                    .map(|summary| summary.lines(theme, inside.width));
                let lines = lines.unwrap_or_default();
                let place = centered(inside, inside.width, lines.len() as u16);
                Text::from(lines).render(place, buf);
                "Who is ahead, and every game to see again."
            }
            Panel::Settings => {
                ThemeSample(theme).render(inside, buf);
                "Themes, colours, players' names and keys."
            }
        };
        Prose::new(words).render(about, buf);
    }

    fn deadline(&self) -> Option<Instant> {
        self.next_step
            .filter(|&step| step < self.last_input + IDLE_TIMEOUT)
    }

    fn min_size(&self) -> Size {
        Size::new(60, 17)
    }

    fn chrome(&self) -> Chrome {
        Chrome::Bare
    }

    fn game(&self) -> Option<&'static Game> {
        GAMES.get(self.row).copied()
    }
}
