//! The bar under a replay's board, which shows the step in view and takes clicks.

use crossterm::event::{MouseButton, MouseEvent, MouseEventKind};
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Stylize;
use ratatui::text::Line;
use ratatui::widgets::{StatefulWidget, Widget};

use super::playback::Playback;
use crate::shell::Theme;
use crate::tron::screen::board;
use crate::tron::{Player, Step};

const INPUT_WIDTH: u16 = 10;

pub(super) struct Timeline<'a> {
    pub(super) playback: &'a Playback,
    pub(super) label: Line<'static>,
    pub(super) theme: &'a Theme,
}

/// Where the bar was last drawn.
#[derive(Debug, Default)]
pub(super) struct TimelineState {
    bar: Rect,
}

impl TimelineState {
    /// The step that a click or a drag on the bar points at.
    pub(super) fn step_at(&self, mouse: MouseEvent, last_step: usize) -> Option<usize> {
        use MouseEventKind::{Down, Drag};
        let is_pressed = matches!(
            mouse.kind,
            Down(MouseButton::Left) | Drag(MouseButton::Left)
        );
        let is_on_bar = (self.bar.top()..self.bar.bottom()).contains(&mouse.row);
        let along = usize::from(mouse.column.saturating_sub(self.bar.x));
        let length = usize::from(self.bar.width).max(2) - 1;
        (is_pressed && is_on_bar).then(|| (along * last_step + length / 2) / length)
    }
}

impl StatefulWidget for Timeline<'_> {
    type State = TimelineState;

    fn render(self, area: Rect, buf: &mut Buffer, state: &mut TimelineState) {
        let Self {
            playback,
            label,
            theme,
        } = self;
        let columns = [
            Constraint::Length(INPUT_WIDTH),
            Constraint::Fill(1),
            Constraint::Length(label.width() as u16),
        ];
        let [input, bar, words] = Layout::horizontal(columns).spacing(2).areas(area);
        state.bar = bar;
        input_line(theme, playback.shown().steps().last()).render(input, buf);
        let length = usize::from(bar.width.saturating_sub(1));
        let done = length * playback.step() / playback.last_step().max(1);
        let line = format!("{}●", "━".repeat(done)).fg(theme.accent)
            + "─".repeat(length - done).fg(theme.line);
        line.render(bar, buf);
        label.render(words, buf);
    }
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
