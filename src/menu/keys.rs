//! The page on which the keys for steering and sliding are changed, by pressing the new ones.
//! All other keys are left to the settings file.

use std::convert::Infallible;

use crossterm::event::KeyEvent;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::style::{Color, Stylize};
use ratatui::text::Line;
use ratatui::widgets::Widget;

use crate::shell::keys::{AnyKeyTable, Key, rebind};
use crate::shell::widgets::{border, click, panel};
use crate::shell::{Context, Event, Flow, KeyTable, Screen, Session, Theme, bind, centered};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Action {
    Select(isize, isize),
    Change,
    Reset,
}

#[rustfmt::skip]
pub(super) const KEYS: KeyTable<Action> = KeyTable::new("keys", &[
    bind(Action::Select(0, -1), "up", "up", "Select a key").footer("select"),
    bind(Action::Select(0, 1), "down", "down", "Select a key").footer("select"),
    bind(Action::Select(-1, 0), "previous", "left shift-tab", "Select a key").footer("select"),
    bind(Action::Select(1, 0), "next", "right tab", "Select a key").footer("select"),
    bind(Action::Change, "change", "enter", "Press a new key for it").footer("change"),
    bind(Action::Reset, "reset", "backspace delete", "Give it its usual key again").footer("reset"),
]);

/// While the page waits for the new key, none has an action.
pub(super) const WAITING: KeyTable<Action> = KeyTable::new("new-key", &[]).typing();

/// A block of keys that lie as their directions do.
struct Pad {
    title: &'static str,
    color: fn(&Theme) -> Color,
    /// The key tables that have these actions. They change together.
    tables: &'static [&'static str],
    /// By row and column, as in [`DIRECTIONS`]. An empty name is no key.
    actions: [[&'static str; 3]; 3],
}

#[rustfmt::skip]
const PADS: [Pad; 3] = [
    Pad { title: "Tron, player 1", color: |theme| theme.cyan, tables: &["tron"],
        actions: [["", "p1-up", ""], ["p1-left", "", "p1-right"], ["", "p1-down", ""]] },
    Pad { title: "Tron, player 2", color: |theme| theme.orange, tables: &["tron"],
        actions: [["", "p2-up", ""], ["p2-left", "", "p2-right"], ["", "p2-down", ""]] },
    Pad { title: "Gangsters", color: |theme| theme.gold, tables: &["gangsters", "gangsters-practice"],
        actions: [["north-west", "north", "north-east"], ["west", "", "east"], ["south-west", "south", "south-east"]] },
];

const DIRECTIONS: [[&str; 3]; 3] = [
    ["up and left", "up", "up and right"],
    ["left", "", "right"],
    ["down and left", "down", "down and right"],
];

/// A keycap's place. Columns count on from one pad to the next.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
struct Cap {
    column: usize,
    row: usize,
}

impl Cap {
    fn all() -> impl Iterator<Item = Self> {
        let column = |column| (0..3).map(move |row| Self { column, row });
        let caps = (0..3 * PADS.len()).flat_map(column);
        caps.filter(|cap| !cap.action().is_empty())
    }

    fn pad(self) -> &'static Pad {
        &PADS[self.column / 3]
    }

    fn action(self) -> &'static str {
        self.pad().actions[self.row][self.column % 3]
    }

    /// The nearest cap that lies in this direction, or itself at an edge.
    fn neighbour(self, right: isize, down: isize) -> Self {
        let offset = |cap: &Self| {
            let x = cap.column as isize - self.column as isize;
            let y = cap.row as isize - self.row as isize;
            (x * right + y * down, (x * down + y * right).abs())
        };
        let ahead = Self::all().filter(|cap| offset(cap).0 > 0);
        let nearest = ahead.min_by_key(|cap| 2 * offset(cap).0 + 3 * offset(cap).1);
        nearest.unwrap_or(self)
    }
}

pub(super) struct KeysPage {
    tables: Vec<AnyKeyTable>,
    selected: Cap,
    is_waiting: bool,
    /// Why the last key pressed was refused.
    error: Option<String>,
    places: Vec<(Cap, Rect)>,
}

impl KeysPage {
    pub(super) fn new() -> Self {
        Self {
            tables: super::key_tables(),
            selected: Cap { column: 1, row: 0 },
            is_waiting: false,
            error: None,
            places: Vec::new(),
        }
    }

    /// The tables that have a cap's action, each with the action's row.
    fn rows(&self, cap: Cap) -> impl Iterator<Item = (&AnyKeyTable, usize)> {
        let tables = self
            .tables
            .iter()
            .filter(move |table| cap.pad().tables.contains(&table.name));
        tables.filter_map(move |table| Some((table, table.row(cap.action())?)))
    }

    fn handle_key(&mut self, event: KeyEvent, session: &mut Session) {
        let Some(key) = Key::of(event) else {
            self.error = Some("That key cannot be used".to_owned());
            return;
        };
        let refusal = |(table, row): (&AnyKeyTable, usize)| table.refusal(row, key);
        let error = self.rows(self.selected).find_map(refusal);
        self.error = error;
        if self.error.is_none() {
            self.is_waiting = false;
            self.rebind(Some(key), session);
        }
    }

    /// `None` gives back the usual keys. It says so if another action's keys change too.
    fn rebind(&self, key: Option<Key>, session: &mut Session) {
        let mut edits = Vec::new();
        let mut others = Vec::new();
        for (table, row) in self.rows(self.selected) {
            let keymap = &session.settings.keymap;
            let changes = match key {
                Some(key) => rebind::assign(keymap, table, row, key),
                None => rebind::reset(keymap, table, row),
            };
            for (changed, keys) in changes {
                let names = keys.map(|keys| keys.iter().map(Key::to_string).collect());
                edits.push((vec!["keys", table.name, table.rows[changed].name], names));
                others.extend((changed != row).then_some((table, changed)));
            }
        }
        if super::set_settings(session, edits)
            && let Some(&(table, row)) = others.first()
        {
            let keymap = &session.settings.keymap;
            let key = keymap.together(keymap.resolve(table)[row].first().copied());
            session.notify(format!(
                "`{}` had that key, and is now on {key}",
                table.rows[row].name
            ));
        }
    }

    fn render_cap(&self, cap: Cap, place: Rect, buf: &mut Buffer, session: &Session) {
        let theme = &session.theme;
        let keymap = &session.settings.keymap;
        let key = self
            .rows(cap)
            .next()
            .and_then(|(table, row)| keymap.resolve(table)[row].first().copied());
        let is_selected = cap == self.selected;
        let name = if is_selected && self.is_waiting {
            "?".to_owned()
        } else {
            keymap.together(key)
        };
        let color = (cap.pad().color)(theme);
        let name = Line::from(name).bold().centered();
        let inside = place.inner(Margin::new(1, 1));
        if is_selected {
            border("", color, color).render(place, buf);
            name.fg(theme.background).bg(color).render(inside, buf);
        } else {
            panel("", theme).render(place, buf);
            name.fg(color).render(inside, buf);
        }
    }
}

impl Screen for KeysPage {
    type Action = Action;
    type Message = Infallible;

    fn title(&self) -> String {
        "Keys".to_owned()
    }

    fn keys(&self) -> &'static KeyTable<Action> {
        if self.is_waiting { &WAITING } else { &KEYS }
    }

    fn update(&mut self, event: Event<Action, Infallible>, cx: &mut Context<Infallible>) -> Flow {
        match event {
            Event::Action(Action::Select(right, down)) => {
                self.selected = self.selected.neighbour(right, down);
            }
            Event::Action(Action::Change) => self.is_waiting = true,
            Event::Action(Action::Reset) => self.rebind(None, cx),
            Event::Typed(key) if self.is_waiting => self.handle_key(key, cx),
            Event::Mouse(mouse) => {
                let is_clicked = |place: Rect| click(mouse).is_some_and(|at| place.contains(at));
                if let Some(&(cap, _)) = self.places.iter().find(|&&(_, place)| is_clicked(place)) {
                    self.selected = cap;
                    self.is_waiting = true;
                    self.error = None;
                }
            }
            _ => {}
        }
        Flow::Stay
    }

    fn back(&mut self, _: &mut Context<Infallible>) -> Flow {
        self.error = None;
        if std::mem::take(&mut self.is_waiting) {
            Flow::Stay
        } else {
            Flow::Close
        }
    }

    fn render(&mut self, area: Rect, buf: &mut Buffer, session: &Session) {
        let theme = &session.theme;
        let cap_width = (area.width / 11).clamp(6, 9);
        let gap = ((area.width - 9 * cap_width) / 3).min(10);
        let rows = [1, 9, 1, 1].map(Constraint::Length);
        let [titles, caps, status, rest] = Layout::vertical(rows)
            .spacing(1)
            .areas(centered(area, area.width, 15));
        let pads = centered(caps, 9 * cap_width + 2 * gap, caps.height);
        let pad_x = |pad: usize| pads.x + pad as u16 * (3 * cap_width + gap);
        for (index, pad) in PADS.iter().enumerate() {
            let title = Line::from(pad.title)
                .fg((pad.color)(theme))
                .bold()
                .centered();
            title.render(Rect::new(pad_x(index), titles.y, 3 * cap_width, 1), buf);
        }
        let place = |cap: Cap| {
            let x = pad_x(cap.column / 3) + (cap.column % 3) as u16 * cap_width;
            (cap, Rect::new(x, caps.y + 3 * cap.row as u16, cap_width, 3))
        };
        self.places = Cap::all().map(place).collect();
        for &(cap, place) in &self.places {
            self.render_cap(cap, place, buf, session);
        }

        let Cap { column, row } = self.selected;
        let pad = self.selected.pad().title;
        let direction = DIRECTIONS[row][column % 3];
        let words = match &self.error {
            Some(error) => error.as_str().fg(theme.danger),
            None if self.is_waiting => format!("Press the new key for {direction}")
                .fg(theme.accent)
                .bold(),
            None => format!("{pad}: {direction}").into(),
        };
        words.into_centered_line().render(status, buf);
        let words = "Every other key can be changed in settings.toml".fg(theme.muted);
        words.into_centered_line().render(rest, buf);
    }
}
