//! The front page: the games, and the selected one playing itself.

mod detail;
mod rows;

use std::time::{Duration, Instant};

use crossterm::event::MouseEvent;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Margin, Rect, Size};
use ratatui::style::Stylize;
use ratatui::text::Line;
use ratatui::widgets::{StatefulWidget, Widget};

use self::detail::Detail;
use self::rows::{MenuList, MenuRow};
use super::buttons::{ButtonRow, ButtonRowState};
use super::history::Summary;
use super::paste;
use super::settings::SettingsPage;
use super::title::{self, Logo};
use crate::shell::pages::Help;
use crate::shell::widgets::{Prose, centered, click, cycled, panel, scroll};
use crate::shell::{Chrome, Context, Event, Flow, Game, KeyTable, Screen, Session, bind};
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

type Cx<'a> = Context<'a, Box<Summary>>;

pub(super) struct FrontPage {
    rows: Vec<MenuRow>,
    selected: usize,
    row_places: Vec<Rect>,
    detail: Detail,
    buttons: ButtonRowState,
    next_step: Option<Instant>,
    last_input: Instant,
}

impl FrontPage {
    pub(super) fn new(session: &Session) -> Self {
        let rows = MenuRow::all(false);
        let last = session.last_game().unwrap_or_default();
        Self {
            selected: rows
                .iter()
                .position(|row| row.id() == Some(&last))
                .unwrap_or(0),
            rows,
            row_places: Vec::new(),
            detail: Detail::Settings,
            buttons: ButtonRowState::default(),
            next_step: None,
            last_input: session.now,
        }
    }

    fn select(&mut self, row: usize, cx: &mut Cx) {
        self.selected = row.min(self.rows.len() - 1);
        self.buttons = ButtonRowState::default();
        self.detail = Detail::of(self.rows[self.selected], cx);
        self.next_step = (!cx.theme.less_motion).then_some(cx.now);
    }

    /// Reads the selected row afresh. The button that was selected stays so, if it is still there.
    fn refresh(&mut self, cx: &mut Cx) {
        let label = self.detail.buttons().into_iter().nth(self.buttons.selected);
        self.select(self.selected, cx);
        let labels = self.detail.buttons();
        let place = labels.iter().position(|it| Some(it) == label.as_ref());
        self.buttons.selected = place.unwrap_or(0);
    }

    fn open(&mut self, session: &mut Session) -> Flow {
        self.detail.open(self.buttons.selected, session)
    }

    fn handle_mouse(&mut self, mouse: MouseEvent, cx: &mut Cx) -> Flow {
        if let Some(button) = self.buttons.clicked(mouse) {
            self.buttons.selected = button;
            return self.open(cx);
        }
        let is_clicked = |place: &Rect| click(mouse).is_some_and(|at| place.contains(at));
        let scrolled = self.selected.saturating_add_signed(scroll(mouse));
        match self.row_places.iter().position(is_clicked) {
            Some(row) if row == self.selected => return self.open(cx),
            Some(row) => self.select(row, cx),
            None if scrolled != self.selected && scrolled < self.rows.len() => {
                self.select(scrolled, cx);
            }
            None => {}
        }
        Flow::Stay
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
            Action::SelectButton(_) => self.detail.buttons().len() > 1,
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
                cx.set_host(None);
                self.rows = MenuRow::all(history::exists(cx));
                self.refresh(cx);
            }
            Event::Message(summary) => self.detail.take_summary(summary),
            Event::Action(Action::Select(by)) => {
                self.select(cycled(self.selected, by, self.rows.len()), cx);
            }
            Event::Action(Action::SelectButton(by)) => {
                self.buttons.step(by, self.detail.buttons().len());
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
            Event::Tick => self.next_step = self.detail.step().map(|pause| cx.now + pause),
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

        Logo { scale, theme }.render(heading, buf);
        let motto = Line::from("three games for the terminal").fg(theme.muted);
        let motto_x = heading.x + title_size.width + 3;
        let motto_place = Rect::new(motto_x, heading.bottom() - 1, motto.width() as u16, 1);
        if motto_place.right() <= area.right() {
            motto.render(motto_place, buf);
        }
        let menu = MenuList {
            rows: &self.rows,
            selected: self.selected,
            theme,
        };
        menu.render(list, buf, &mut self.row_places);

        let block = panel(&self.detail.title(right.width - 5), theme);
        let inside = block.inner(right);
        block.render(right, buf);
        self.detail.render(inside, buf, session);
        let labels = self.detail.buttons();
        let buttons = ButtonRow {
            labels: labels.iter().map(String::as_str).collect(),
            color: self.rows[self.selected].color(theme),
            theme,
        };
        let place = Rect::new(inside.x + 1, inside.bottom(), inside.width - 2, 1);
        buttons.render(place, buf, &mut self.buttons);
        Prose::new(self.detail.about(self.buttons.selected)).render(about, buf);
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
        match self.rows[self.selected] {
            MenuRow::Game(game) => Some(game),
            _ => None,
        }
    }
}
