//! A row of buttons, one of them selected.

use crossterm::event::MouseEvent;
use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::style::{Color, Stylize};
use ratatui::widgets::{StatefulWidget, Widget};
use unicode_width::UnicodeWidthStr;

use crate::shell::Theme;
use crate::shell::widgets::{Fill, click, cycled, put};

#[derive(Default)]
pub(super) struct ButtonRowState {
    pub(super) selected: usize,
    /// The buttons in view, and where they were last drawn.
    places: Vec<(usize, Rect)>,
}

impl ButtonRowState {
    pub(super) fn step(&mut self, by: isize, count: usize) {
        self.selected = cycled(self.selected, by, count);
    }

    pub(super) fn clicked(&self, mouse: MouseEvent) -> Option<usize> {
        let at = click(mouse)?;
        let (index, _) = self.places.iter().find(|(_, place)| place.contains(at))?;
        Some(*index)
    }
}

/// Where they do not all fit, the row slides so that the selected one is whole, and an arrow just
/// outside the area shows that there are more.
pub(super) struct ButtonRow<'a> {
    pub(super) labels: Vec<&'a str>,
    pub(super) color: Color,
    pub(super) theme: &'a Theme,
}

impl StatefulWidget for ButtonRow<'_> {
    type State = ButtonRowState;

    fn render(self, area: Rect, buf: &mut Buffer, state: &mut ButtonRowState) {
        let theme = self.theme;
        state.places.clear();
        let Some(up_to_selected) = self.labels.get(..=state.selected) else {
            return;
        };
        let width = |label: &str| label.width() as u16 + 2;
        let fits_from = |&first: &usize| {
            let steps = up_to_selected[first..]
                .iter()
                .map(|label| usize::from(width(label)) + 1);
            steps.sum::<usize>() <= usize::from(area.width) + 1
        };
        let first = (0..state.selected)
            .find(fits_from)
            .unwrap_or(state.selected);
        let mut x = area.x;
        for (index, label) in self.labels.iter().enumerate().skip(first) {
            if index > first && x + width(label) > area.right() {
                put(buf, x - 1, area.y, "▸", theme.muted);
                break;
            }
            let place = Rect::new(x, area.y, width(label), 1).intersection(area);
            Fill::new(theme.background, theme).render(place.outer(Margin::new(1, 0)), buf);
            let text = format!(" {label} ");
            if index == state.selected {
                text.fg(theme.background)
                    .bg(self.color)
                    .bold()
                    .render(place, buf);
            } else {
                text.bg(theme.raised).render(place, buf);
            }
            state.places.push((index, place));
            x += width(label) + 1;
        }
        if first > 0 {
            put(buf, area.x.saturating_sub(1), area.y, "◂", theme.muted);
        }
    }
}
