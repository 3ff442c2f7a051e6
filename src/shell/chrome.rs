//! What the shell draws around a screen: header, footer and notices, or the size that it needs.

use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::{StatefulWidget, Widget};

use super::keys::{KeyTarget, Keymap};
use super::page::AnyScreen;
use super::session::Notice;
use super::widgets::{Fill, put, wrap};
use super::{Theme, centered};

const HINT_GAP: u16 = 2;

/// A key and a word for it in the footer.
pub(super) struct Hint {
    keys: String,
    label: &'static str,
    /// What a click on it does.
    target: Option<KeyTarget>,
}

impl Hint {
    /// The screen's own hints, and then the two that every screen has.
    pub(super) fn for_screen(screen: &dyn AnyScreen, keymap: &Keymap, depth: usize) -> Vec<Self> {
        let table = screen.table();
        let keys = keymap.resolve(&table);
        let rows: Vec<(usize, &'static str)> = (table.rows.iter().enumerate())
            .filter(|&(row, _)| screen.offers(row) && !keys[row].is_empty())
            .filter_map(|(row, binding)| Some((row, screen.footer(row).or(binding.footer)?)))
            .collect();
        let groups = rows.chunk_by(|one, next| one.1 == next.1);
        let mut hints: Vec<Self> = groups
            .map(|group| Self {
                keys: keymap.together(group.iter().map(|&(row, _)| keys[row][0])),
                label: group[0].1,
                target: (group.len() == 1).then_some(KeyTarget::Row(group[0].0)),
            })
            .collect();
        hints.push(Self {
            keys: if table.is_for_typing { "f1" } else { "?" }.to_owned(),
            label: "help",
            target: Some(KeyTarget::Help),
        });
        hints.push(Self {
            keys: "esc".to_owned(),
            label: if depth > 1 { "back" } else { "quit" },
            target: Some(KeyTarget::Back),
        });
        hints
    }

    fn width(&self) -> u16 {
        (Span::raw(&self.keys).width() + 1 + Span::raw(self.label).width()) as u16
    }
}

/// The titles of the pages, in the first row.
pub(super) struct Header<'a> {
    pub(super) titles: &'a [String],
    pub(super) theme: &'a Theme,
}

impl Widget for Header<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let Self { titles, theme } = self;
        let row = area.rows().next().unwrap_or_default();
        let mut breadcrumbs: Vec<Span> = vec![" ".into()];
        for (index, title) in titles.iter().enumerate() {
            if index + 1 == titles.len() {
                breadcrumbs.push(title.as_str().fg(theme.accent).bold());
            } else {
                breadcrumbs.extend([title.as_str().fg(theme.muted), " › ".fg(theme.muted)]);
            }
        }
        Fill::new(theme.surface, theme).render(row, buf);
        Line::from(breadcrumbs).render(row, buf);
    }
}

/// As many hints as fit the last row, the last two always and at the right.
pub(super) struct Footer<'a> {
    pub(super) hints: Vec<Hint>,
    pub(super) theme: &'a Theme,
}

impl StatefulWidget for Footer<'_> {
    /// Where the hints that can be clicked stand.
    type State = Vec<(Rect, KeyTarget)>;

    fn render(self, area: Rect, buf: &mut Buffer, places: &mut Self::State) {
        let Self { mut hints, theme } = self;
        let row = last_rows(area, 1);
        Fill::new(theme.surface, theme).render(row, buf);
        let common = hints.split_off(hints.len().saturating_sub(2));
        let common_width: u16 = common.iter().map(|hint| hint.width() + HINT_GAP).sum();
        let common_x = row.width.saturating_sub(common_width);
        for (hints, mut x, end) in [
            (hints, 1, common_x.saturating_sub(1)),
            (common, common_x + 1, row.width),
        ] {
            for hint in hints {
                let place = Rect::new(x, row.y, hint.width(), 1);
                if place.right() > end {
                    break;
                }
                x = place.right() + HINT_GAP;
                places.extend(hint.target.map(|target| (place, target)));
                let keys = hint.keys.fg(theme.accent).bold();
                (keys + " ".into() + hint.label.fg(theme.muted)).render(place, buf);
            }
        }
    }
}

/// A notice, in the last rows.
pub(super) struct NoticeBar<'a> {
    pub(super) notice: &'a Notice,
    pub(super) theme: &'a Theme,
}

impl Widget for NoticeBar<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let Self { notice, theme } = self;
        let (mark, color) = if notice.is_warning {
            ("!", theme.warning)
        } else {
            ("•", theme.good)
        };
        let lines = wrap(notice.text.as_str(), area.width.saturating_sub(4));
        let area = last_rows(area, lines.len().clamp(1, 4) as u16);
        Fill::new(theme.raised, theme).render(area, buf);
        put(buf, 1, area.y, mark, Style::new().fg(color).bold());
        Text::from(lines).render(Rect { x: 3, ..area }, buf);
    }
}

/// What stands in for a screen that does not fit.
pub(super) struct TooSmall<'a> {
    pub(super) needed: Size,
    pub(super) theme: &'a Theme,
}

impl Widget for TooSmall<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let Self { needed, theme } = self;
        let size = |size: Size| format!("{}×{}", size.width, size.height);
        let need = Line::from(format!("Needs {}", size(needed)))
            .fg(theme.warning)
            .bold();
        let lines: Vec<Line> = if area.width < 26 || area.height < 4 {
            wrap(need, area.width)
        } else {
            vec![
                "The terminal is too small".into(),
                need,
                format!("Now it is {}", size(area.as_size()))
                    .fg(theme.muted)
                    .into(),
                "Enlarge it, or press esc".fg(theme.muted).into(),
            ]
        };
        let area = centered(area, area.width, lines.len() as u16);
        Text::from(lines).centered().render(area, buf);
    }
}

fn last_rows(area: Rect, count: u16) -> Rect {
    let height = count.min(area.height);
    Rect::new(area.x, area.bottom() - height, area.width, height)
}
