//! The graph under a replay's board: the territory at each step, and the step in view.

use crossterm::event::{MouseButton, MouseEvent, MouseEventKind};
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::Line;
use ratatui::widgets::{Sparkline, SparklineBar, StatefulWidget, Widget};

use super::analysis::Analysis;
use super::playback::Playback;
use crate::shell::Theme;
use crate::shell::widgets::put;
use crate::tron::screen::board;
use crate::tron::{Player, Step};
use crate::versus::BySide;

const INPUT_WIDTH: u16 = 12;

/// The height of a bar in which player 1 has all the territory.
const FULL_BAR: u64 = 1000;

pub(super) struct Timeline<'a> {
    pub(super) playback: &'a Playback,
    pub(super) analysis: &'a Analysis,
    /// Whether the step's line of batch input stands beside it.
    pub(super) shows_input: bool,
    pub(super) theme: &'a Theme,
}

/// Where the graph was last drawn.
#[derive(Debug, Default)]
pub(super) struct TimelineState {
    graph: Rect,
}

impl TimelineState {
    /// The step that a click or a drag on the graph points at.
    pub(super) fn step_at(&self, mouse: MouseEvent, last_step: usize) -> Option<usize> {
        use MouseEventKind::{Down, Drag};
        let is_pressed = matches!(
            mouse.kind,
            Down(MouseButton::Left) | Drag(MouseButton::Left)
        );
        let is_on_graph = (self.graph.top()..self.graph.bottom()).contains(&mouse.row);
        (is_pressed && is_on_graph).then(|| self.index_at(mouse.column, last_step))
    }

    /// The nearest to `column` among `0..=last`, which are spread over the graph.
    fn index_at(&self, column: u16, last: usize) -> usize {
        let along = usize::from(column.saturating_sub(self.graph.x));
        let length = usize::from(self.graph.width).max(2) - 1;
        (along * last + length / 2) / length
    }

    fn column_of(&self, step: usize, last_step: usize) -> u16 {
        let length = usize::from(self.graph.width.saturating_sub(1));
        self.graph.x + (length * step / last_step.max(1)) as u16
    }
}

impl StatefulWidget for Timeline<'_> {
    type State = TimelineState;

    fn render(self, area: Rect, buf: &mut Buffer, state: &mut TimelineState) {
        let Self {
            playback,
            analysis,
            theme,
            ..
        } = self;
        let input_width = if self.shows_input { INPUT_WIDTH } else { 0 };
        let [input, graph] =
            Layout::horizontal([Constraint::Length(input_width), Constraint::Fill(1)]).areas(area);
        state.graph = graph;
        input_line(theme, playback.shown().steps().last()).render(input, buf);

        let cursor = state.column_of(playback.step(), playback.last_step());
        let samples = &analysis.territories;
        let bars = (graph.left()..graph.right()).map_while(|column| {
            let sample = samples.get(state.index_at(column, samples.len().saturating_sub(1)))?;
            Some(SparklineBar::from(bar_height(*sample)).style(bar_style(theme, column <= cursor)))
        });
        Sparkline::default()
            .data(bars)
            .max(FULL_BAR)
            .render(graph, buf);

        let mark = Style::new().bg(theme.background).bold();
        for row in graph.top()..graph.bottom() {
            put(buf, cursor, row, "┃", mark.fg(theme.text));
        }
        if let Some(step) = analysis.losing_step {
            let column = state.column_of(step, playback.last_step());
            put(buf, column, graph.y, "▼", mark.fg(theme.danger));
        }
    }
}

/// Player 1's part of a bar. A small lead decides a round, so leads are drawn by their square root.
fn bar_height(BySide([first, second]): BySide<usize>) -> u64 {
    let lead = (first as f32 - second as f32) / (first + second).max(1) as f32;
    let share = f32::midpoint(1.0, lead.abs().sqrt().copysign(lead));
    (share * FULL_BAR as f32) as u64
}

/// Player 1 from below and player 2 from above, dimmer where the replay has not come yet.
fn bar_style(theme: &Theme, is_past: bool) -> Style {
    let [below, above] = Player::BOTH.map(|player| board::color(theme, player));
    if !theme.has_shades() {
        return Style::new().fg(below);
    }
    let fade = if is_past { 0.4 } else { 0.7 };
    Style::new()
        .fg(theme.fade(below, fade))
        .bg(theme.fade(above, fade))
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
