//! The help: a screen's keys, and its game's rules.

use std::convert::Infallible;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Margin, Rect, Size};
use ratatui::style::{Color, Stylize};
use ratatui::text::{Line, Text};
use ratatui::widgets::{Tabs, Widget};

use crate::shell::keys::{AnyKeyTable, Key, Keymap};
use crate::shell::widgets::{cycled, put, scroll, stressed, wrap};
use crate::shell::{Context, Event, Flow, Game, KeyTable, Screen, Session, Theme, bind, centered};

/// So many rows that share their help are directions, in reading order from north-west.
const COMPASS_POINTS: usize = 8;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Action {
    Turn(isize),
    Scroll(isize),
    ScrollPage(isize),
    Close,
}

#[rustfmt::skip]
pub(super) const KEYS: KeyTable<Action> = KeyTable::new("help", &[
    bind(Action::Turn(-1), "previous", "left shift-tab", "Turn the page").footer("turn the page"),
    bind(Action::Turn(1), "next", "right tab space", "Turn the page").footer("turn the page"),
    bind(Action::Scroll(-1), "up", "up", "Scroll").footer("scroll"),
    bind(Action::Scroll(1), "down", "down", "Scroll").footer("scroll"),
    bind(Action::ScrollPage(-1), "page-up", "pageup", "Scroll a screen further"),
    bind(Action::ScrollPage(1), "page-down", "pagedown", "Scroll a screen further"),
    bind(Action::Close, "close", "enter q", "Close the help"),
]);

enum Tab {
    Keys(AnyKeyTable),
    Rules {
        game: &'static Game,
        number: usize,
        heading: &'static str,
        text: &'static str,
    },
}

impl Tab {
    fn heading(&self) -> &'static str {
        match self {
            Self::Keys(_) => "Keys",
            Self::Rules { heading, .. } => heading,
        }
    }
}

pub(crate) struct Help {
    tabs: Vec<Tab>,
    open: usize,
    scrolled: usize,
    /// How far the open tab can be scrolled, as it was last drawn.
    overflow: usize,
    /// The rows that it then had.
    height: u16,
}

impl Help {
    pub(in crate::shell) fn on_keys(table: AnyKeyTable, game: Option<&'static Game>) -> Self {
        let mut tabs = vec![Tab::Keys(table)];
        tabs.extend(game.into_iter().flat_map(rule_tabs));
        Self::with(tabs)
    }

    pub(crate) fn on_rules(game: &'static Game) -> Self {
        Self::with(rule_tabs(game).collect())
    }

    fn with(tabs: Vec<Tab>) -> Self {
        Self {
            tabs,
            open: 0,
            scrolled: 0,
            overflow: 0,
            height: 0,
        }
    }

    /// Whether `table` is the help's own, where asking for help closes it again.
    pub(in crate::shell) fn owns(table: &AnyKeyTable) -> bool {
        table.name == KEYS.table().name
    }

    fn headings(&self, width: u16, theme: &Theme) -> Tabs<'static> {
        let all_width: usize = self.tabs.iter().map(|tab| tab.heading().len() + 3).sum();
        let titles = self.tabs.iter().enumerate().map(|(index, tab)| {
            if index == self.open || all_width <= width.into() {
                format!(" {} ", tab.heading())
            } else {
                format!(" {} ", index + 1)
            }
        });
        Tabs::new(titles.map(|title| title.fg(theme.muted)))
            .select(self.open)
            .highlight_style(theme.selected())
            .padding("", "")
            .divider(" ")
    }

    fn render_scrolled(&mut self, lines: &[Line], area: Rect, buf: &mut Buffer, theme: &Theme) {
        self.height = area.height;
        self.overflow = lines.len().saturating_sub(area.height.into());
        self.scrolled = self.scrolled.min(self.overflow);
        Text::from(lines[self.scrolled..].to_vec()).render(area, buf);
        if self.scrolled < self.overflow {
            put(buf, area.x, area.bottom(), "↓ more", theme.muted);
        }
    }
}

fn rule_tabs(game: &'static Game) -> impl Iterator<Item = Tab> {
    let pages = game
        .rules
        .trim_start_matches("# ")
        .split("\n# ")
        .enumerate();
    pages.map(move |(number, page)| {
        let (heading, text) = page.split_once('\n').unwrap_or((page, ""));
        Tab::Rules {
            game,
            number,
            heading: heading.trim(),
            text: text.trim(),
        }
    })
}

/// Reflows paragraphs and list items to this width.
fn rule_lines(text: &str, width: u16, accent: Color) -> Vec<Line<'static>> {
    let mut lines: Vec<Line> = Vec::new();
    for paragraph in text.replace('\r', "").split("\n\n") {
        if !lines.is_empty() {
            lines.push(Line::default());
        }
        for (index, block) in format!("\n{paragraph}").split("\n- ").enumerate() {
            let words = block.split_whitespace().collect::<Vec<_>>().join(" ");
            if words.is_empty() {
                continue;
            }
            let indent = if index == 0 { "" } else { "  " };
            let rows = wrap(
                stressed(&words, accent),
                width.saturating_sub(indent.len() as u16),
            );
            for (row, mut line) in rows.into_iter().enumerate() {
                let is_bullet = index > 0 && row == 0;
                let margin = if is_bullet { "• " } else { indent };
                line.spans.insert(0, margin.fg(accent));
                lines.push(line);
            }
        }
    }
    lines
}

fn key_lines(table: &AnyKeyTable, keymap: &Keymap, theme: &Theme) -> Vec<Line<'static>> {
    let keys = keymap.resolve(table);
    let rows: Vec<(&str, &Vec<Key>)> = table.rows.iter().map(|row| row.help).zip(&*keys).collect();
    let mut entries: Vec<(String, &str)> = Vec::new();
    for group in rows.chunk_by(|one, next| one.0 == next.0) {
        let most = group.iter().map(|(_, keys)| keys.len()).max().unwrap_or(0);
        if group.len() == COMPASS_POINTS {
            let point = |row: usize, n: usize| keymap.together(group[row].1.get(n).copied());
            entries.extend(compass(most, point).into_iter().zip(["", group[0].0, ""]));
            continue;
        }
        let nth =
            |n: usize| keymap.together(group.iter().filter_map(|(_, keys)| keys.get(n).copied()));
        entries.push((
            (0..most).map(nth).collect::<Vec<_>>().join("  "),
            group[0].0,
        ));
    }
    let shared = [("esc", "Go back"), ("^c", "Quit"), ("^z", "Suspend")];
    let shared = shared.iter().take(if cfg!(unix) { 3 } else { 2 });
    entries.extend(shared.map(|&(keys, help)| (keys.to_owned(), help)));
    let width = entries
        .iter()
        .map(|(keys, _)| keys.chars().count())
        .max()
        .unwrap_or(0);
    let line = |(keys, help): (String, &str)| {
        format!("{keys:>width$}  ").fg(theme.accent).bold() + help.to_owned().into()
    };
    entries.into_iter().map(line).collect()
}

/// Three lines with a compass for each of `sets` of keys. `key` takes a point and a set.
fn compass(sets: usize, key: impl Fn(usize, usize) -> String) -> [String; 3] {
    const POINTS: [[Option<usize>; 3]; 3] = [
        [Some(0), Some(1), Some(2)],
        [Some(3), None, Some(4)],
        [Some(5), Some(6), Some(7)],
    ];
    let names = |set: usize| {
        (0..COMPASS_POINTS)
            .map(|point| key(point, set))
            .collect::<Vec<_>>()
    };
    // A spare key for one or two directions makes no compass.
    let is_full =
        |(set, names): &(usize, Vec<String>)| *set == 0 || !names.contains(&String::new());
    let sets: Vec<_> = (0..sets)
        .map(|set| (set, names(set)))
        .filter(is_full)
        .collect();
    POINTS.map(|row| {
        let line = |(_, names): &(usize, Vec<String>)| {
            let width = names
                .iter()
                .map(|name| name.chars().count())
                .max()
                .unwrap_or(1);
            let name = |point: Option<usize>| point.map_or("·", |point| &names[point]);
            row.map(|point| format!("{:^width$}", name(point)))
                .join(" ")
        };
        sets.iter().map(line).collect::<Vec<_>>().join("   ")
    })
}

/// Sets a long list in two columns, if they fit.
fn in_columns(mut lines: Vec<Line<'static>>, area: Rect) -> Vec<Line<'static>> {
    let column = lines.iter().map(Line::width).max().unwrap_or(0) + 2;
    if lines.len() > area.height.into() && 2 * column - 2 <= area.width.into() {
        let second = lines.split_off(lines.len().div_ceil(2));
        for (line, beside) in lines.iter_mut().zip(second) {
            line.push_span(" ".repeat(column - line.width()));
            line.spans.extend(beside.spans);
        }
    }
    lines
}

impl Screen for Help {
    type Action = Action;
    type Message = Infallible;

    fn title(&self) -> String {
        match self.tabs.get(self.open) {
            Some(Tab::Rules { game, .. }) => format!("The rules of {}", game.name),
            _ => "Help".to_owned(),
        }
    }

    fn keys(&self) -> &'static KeyTable<Action> {
        &KEYS
    }

    fn offers(&self, action: Action) -> bool {
        match action {
            Action::Turn(_) => self.tabs.len() > 1,
            Action::Scroll(_) | Action::ScrollPage(_) => self.overflow > 0,
            Action::Close => true,
        }
    }

    fn update(&mut self, event: Event<Action, Infallible>, _: &mut Context<Infallible>) -> Flow {
        match event {
            Event::Action(Action::Close) => return Flow::Close,
            Event::Action(Action::Turn(by)) => {
                self.open = cycled(self.open, by, self.tabs.len());
                self.scrolled = 0;
            }
            Event::Action(Action::Scroll(by)) => {
                self.scrolled = self.scrolled.saturating_add_signed(3 * by);
            }
            Event::Action(Action::ScrollPage(by)) => {
                self.scrolled = self
                    .scrolled
                    .saturating_add_signed(by * (self.height as isize - 1));
            }
            Event::Mouse(mouse) => {
                self.scrolled = self.scrolled.saturating_add_signed(scroll(mouse));
            }
            _ => {}
        }
        Flow::Stay
    }

    fn render(&mut self, area: Rect, buf: &mut Buffer, session: &Session) {
        let theme = &session.theme;
        let area = centered(area, 136, 38).inner(Margin::new(2, 1));
        let [tabs, body] =
            Layout::vertical([Constraint::Length(2), Constraint::Fill(1)]).areas(area);
        self.headings(tabs.width, theme).render(tabs, buf);
        match self.tabs[self.open] {
            Tab::Keys(ref table) => {
                let lines = in_columns(key_lines(table, &session.settings.keymap, theme), body);
                self.render_scrolled(&lines, body, buf, theme);
            }
            Tab::Rules {
                game, number, text, ..
            } => {
                let text_width = (body.width / 2 + 2)
                    .min(60)
                    .min(body.width.saturating_sub(28));
                let [words, picture] =
                    Layout::horizontal([Constraint::Length(text_width), Constraint::Fill(1)])
                        .spacing(2)
                        .areas(body);
                let lines = rule_lines(text, words.width, (game.color)(theme));
                self.render_scrolled(&lines, words, buf, theme);
                (game.illustrate)(number, picture, buf, session);
            }
        }
    }

    fn min_size(&self) -> Size {
        Size::new(60, 14)
    }
}
