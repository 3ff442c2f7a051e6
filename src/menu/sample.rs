//! What a theme looks like: the games' own boards, and its kinds of text.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Stylize;
use ratatui::text::Span;
use ratatui::widgets::Widget;

use crate::shell::Theme;
use crate::shell::widgets::centered;
use crate::versus::Records;

/// A record of each game.
const SAMPLES: [(&Records, &str); 2] = [
    (
        &crate::tron::RECORDS,
        include_str!("../../assets/tron/illustrations/riding.txt"),
    ),
    (&crate::gangsters::RECORDS, "c2-e2,c1-c3\n"),
];
/// The least width that a game's picture needs.
const PICTURE_WIDTH: u16 = 20;

pub(super) struct ThemeSample<'a>(pub(super) &'a Theme);

impl Widget for ThemeSample<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let Self(theme) = self;
        let rows = [Constraint::Fill(1), Constraint::Length(1)];
        let [pictures, words] = Layout::vertical(rows).areas(centered(area, area.width, 22));
        let count = SAMPLES.len().min(usize::from(area.width / PICTURE_WIDTH));
        let places = Layout::horizontal(vec![Constraint::Fill(1); count]).split(pictures);
        for ((records, record), &place) in SAMPLES.iter().zip(places.iter()) {
            if let Ok(mut picture) = (records.preview)(record) {
                picture.render(place, buf, theme);
            }
        }
        let line = Span::styled("selected", theme.selected())
            + " text ".into()
            + "muted ".fg(theme.muted)
            + "!".fg(theme.warning)
            + "!".fg(theme.danger);
        line.centered().render(words, buf);
    }
}
