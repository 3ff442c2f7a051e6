//! The page on which keys are changed.

use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::style::Stylize;
use ratatui::text::Line;
use toml_edit::Array;

use crate::shell::keys::{AnyKeyTable, Key};
use crate::shell::pages::Prompt;
use crate::shell::widgets::{List, cycled};
use crate::shell::{Canvas, Context, Event, Flow, KeyTable, Screen, Session, bind, centered};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Action {
    Select(isize),
    Turn(isize),
    Change,
    Reset,
}

#[rustfmt::skip]
pub(super) const KEYS: KeyTable<Action> = KeyTable::new("keys", &[
    bind(Action::Select(-1), "up", "up", "Select an action").footer("action"),
    bind(Action::Select(1), "down", "down", "Select an action").footer("action"),
    bind(Action::Turn(-1), "previous", "left shift-tab", "Go to another screen's keys").footer("screen"),
    bind(Action::Turn(1), "next", "right tab", "Go to another screen's keys").footer("screen"),
    bind(Action::Change, "change", "enter", "Change the action's keys").footer("change"),
    bind(Action::Reset, "reset", "backspace delete", "Give it its usual keys again").footer("reset"),
]);

pub(super) struct KeysPage {
    tables: Vec<AnyKeyTable>,
    open: usize,
    list: List,
}

impl KeysPage {
    pub(super) fn new() -> Self {
        Self {
            tables: super::key_tables(),
            open: 0,
            list: List::default(),
        }
    }

    fn ask_for_keys(&self, cx: &mut Context<Vec<Key>>) -> Flow {
        let (table, row) = (self.tables[self.open].clone(), self.list.selected);
        let title = format!("Keys for {}", table.rows[row].name);
        let keymap = cx.settings.keymap.clone();
        let present = spelled(&keymap.resolve(&table)[row]);
        let read = move |text: &str| -> Result<Vec<Key>, String> {
            let keys: Vec<Key> = text
                .split_whitespace()
                .map(str::parse)
                .collect::<Result<_, _>>()?;
            let taken = keymap.resolve(&table);
            let fault = |&key: &Key| {
                let other =
                    (0..taken.len()).find(|&other| other != row && taken[other].contains(&key));
                let both = other.map(|other| {
                    format!(
                        "`{key}` is both `{}` and `{}`",
                        table.rows[row].name, table.rows[other].name
                    )
                });
                let dead = (!key.can_arrive()).then(|| format!("a terminal cannot send `{key}`"));
                table.refusal(row, key).or(both).or(dead)
            };
            keys.iter().find_map(fault).map_or(Ok(keys), Err)
        };
        let hint = "Their names, with spaces between, such as: x space up f2 ctrl-x. None turns the action off.";
        Flow::open(Prompt::new(
            &title,
            hint,
            &present,
            read,
            cx.reply(|keys| keys),
        ))
    }

    /// `None` goes back to the usual keys.
    fn rebind(&self, keys: Option<Vec<Key>>, session: &mut Session) {
        let table = &self.tables[self.open];
        let path = vec!["keys", table.name, table.rows[self.list.selected].name];
        let names: Option<Array> = keys.map(|keys| keys.iter().map(Key::to_string).collect());
        super::set_setting(session, path, names.map(Into::into));
    }
}

fn spelled(keys: &[Key]) -> String {
    keys.iter()
        .map(Key::to_string)
        .collect::<Vec<_>>()
        .join(" ")
}

impl Screen for KeysPage {
    type Action = Action;
    type Message = Vec<Key>;

    fn title(&self) -> String {
        "Keys".to_owned()
    }

    fn keys(&self) -> &'static KeyTable<Action> {
        &KEYS
    }

    fn update(&mut self, event: Event<Action, Vec<Key>>, cx: &mut Context<Vec<Key>>) -> Flow {
        let rows = self.tables[self.open].rows.len();
        match event {
            Event::Action(Action::Select(by)) => self.list.step(by, rows),
            Event::Action(Action::Turn(by)) => {
                self.open = cycled(self.open, by, self.tables.len());
                self.list.selected = 0;
            }
            Event::Action(Action::Change) => return self.ask_for_keys(cx),
            Event::Mouse(mouse) if self.list.follow_mouse(mouse, rows) => {
                return self.ask_for_keys(cx);
            }
            Event::Action(Action::Reset) => self.rebind(None, cx),
            Event::Message(keys) => self.rebind(Some(keys), cx),
            _ => {}
        }
        Flow::Stay
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect) {
        let theme = canvas.theme;
        let area = centered(area, 96, 44).inner(Margin::new(1, 1));
        let [heading, list] =
            Layout::vertical([Constraint::Length(2), Constraint::Fill(1)]).areas(area);
        let table = &self.tables[self.open];
        let count = format!(" ▸  screen {} of {}", self.open + 1, self.tables.len());
        canvas.text(
            "  ◂ ".fg(theme.muted) + table.name.fg(theme.accent).bold() + count.fg(theme.muted),
            heading,
        );

        let keys: Vec<String> = canvas
            .keymap
            .resolve(table)
            .iter()
            .map(|keys| spelled(keys))
            .collect();
        let changes = canvas.keymap.changes.get(table.name);
        let name_width = table
            .rows
            .iter()
            .map(|row| row.name.len())
            .max()
            .unwrap_or(0);
        let keys_width = keys
            .iter()
            .map(|keys| keys.chars().count())
            .max()
            .unwrap_or(0);
        self.list.draw(canvas, list, keys.len(), |index| {
            let row = table.rows[index];
            let is_changed = changes.is_some_and(|changes| changes.contains_key(row.name));
            Line::from(vec![
                format!("{:name_width$} ", row.name).into(),
                if is_changed { "*" } else { " " }.fg(theme.warning),
                format!("{:keys_width$}  ", keys[index]).fg(theme.accent),
                row.help.fg(theme.muted),
            ])
        });
    }
}
