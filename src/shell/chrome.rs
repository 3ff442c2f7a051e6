//! What the shell draws around a screen: header, footer and notices, or the size that it needs.

use ratatui::layout::{Rect, Size};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};

use super::keys::{KeyTarget, Keymap};
use super::page::AnyScreen;
use super::session::Notice;
use super::widgets::wrap;
use super::{Canvas, centered};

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

pub(super) fn draw_header(canvas: &mut Canvas, titles: &[String]) {
    let theme = canvas.theme;
    let row = canvas.area().rows().next().unwrap_or_default();
    let mut breadcrumbs: Vec<Span> = vec![" ".into()];
    for (index, title) in titles.iter().enumerate() {
        if index + 1 == titles.len() {
            breadcrumbs.push(title.as_str().fg(theme.accent).bold());
        } else {
            breadcrumbs.extend([title.as_str().fg(theme.muted), " › ".fg(theme.muted)]);
        }
    }
    canvas.fill(row, theme.surface);
    canvas.render(Line::from(breadcrumbs), row);
}

/// Draws as many hints as fit, the last two always and at the right, and says where they stand.
pub(super) fn draw_footer(canvas: &mut Canvas, mut hints: Vec<Hint>) -> Vec<(Rect, KeyTarget)> {
    let theme = canvas.theme;
    let row = last_rows(canvas.area(), 1);
    canvas.fill(row, theme.surface);
    let common = hints.split_off(hints.len().saturating_sub(2));
    let common_width: u16 = common.iter().map(|hint| hint.width() + HINT_GAP).sum();
    let common_x = row.width.saturating_sub(common_width);

    let mut places: Vec<(Rect, KeyTarget)> = Vec::new();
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
            canvas.render(keys + " ".into() + hint.label.fg(theme.muted), place);
        }
    }
    places
}

pub(super) fn draw_notice(canvas: &mut Canvas, notice: &Notice) {
    let theme = canvas.theme;
    let (mark, color) = if notice.is_warning {
        ("!", theme.warning)
    } else {
        ("•", theme.good)
    };
    let lines = wrap(notice.text.as_str(), canvas.area().width.saturating_sub(4));
    let area = last_rows(canvas.area(), lines.len().clamp(1, 4) as u16);
    canvas.fill(area, theme.raised);
    canvas.put(1, area.y, mark, Style::new().fg(color).bold());
    canvas.text(lines, Rect { x: 3, ..area });
}

pub(super) fn draw_too_small(canvas: &mut Canvas, needed: Size, terminal: Size) {
    let theme = canvas.theme;
    let size = |size: Size| format!("{}×{}", size.width, size.height);
    let need = Line::from(format!("Needs {}", size(needed)))
        .fg(theme.warning)
        .bold();
    let lines: Vec<Line> = if terminal.width < 26 || terminal.height < 4 {
        wrap(need, terminal.width)
    } else {
        vec![
            "The terminal is too small".into(),
            need,
            format!("Now it is {}", size(terminal))
                .fg(theme.muted)
                .into(),
            "Enlarge it, or press esc".fg(theme.muted).into(),
        ]
    };
    let area = centered(canvas.area(), terminal.width, lines.len() as u16);
    canvas.text(
        lines.into_iter().map(Line::centered).collect::<Vec<_>>(),
        area,
    );
}

fn last_rows(area: Rect, count: u16) -> Rect {
    let height = count.min(area.height);
    Rect::new(area.x, area.bottom() - height, area.width, height)
}
