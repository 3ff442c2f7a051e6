//! The population of the generations last seen.

use std::collections::VecDeque;

use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Line;

use crate::shell::Canvas;
use crate::shell::theme::mix;
use crate::text::grouped;

const KEPT_SAMPLES: usize = 1024;
/// So many of the newest samples are drawn, squeezed into the columns that there are.
const SHOWN_SAMPLES: usize = 240;
const BARS: [&str; 9] = [" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"];
const ASCII_BARS: [&str; 9] = [" ", "_", "_", ".", ".", ":", ":", "|", "|"];

/// Generations in order, each with its population.
#[derive(Debug, Default)]
pub(super) struct Graph(VecDeque<(u64, u64)>);

impl Graph {
    /// Whatever was recorded of this generation or a later one is forgotten.
    pub(super) fn record(&mut self, generation: u64, population: u64) {
        let earlier = self.0.partition_point(|&(then, _)| then < generation);
        self.0.truncate(earlier);
        if self.0.len() == KEPT_SAMPLES {
            self.0.pop_front();
        }
        self.0.push_back((generation, population));
    }

    /// Bars from the least population shown to the greatest, and under them those two figures.
    pub(super) fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let theme = canvas.theme;
        let shown = self.0.range(self.0.len().saturating_sub(SHOWN_SAMPLES)..);
        let populations: Vec<u64> = shown.map(|&(_, population)| population).collect();
        let (Some(&least), Some(&most)) = (populations.iter().min(), populations.iter().max())
        else {
            return;
        };
        let Some(rows) = area.height.checked_sub(1).filter(|&rows| rows > 0) else {
            return;
        };
        let bars = if theme.ascii { ASCII_BARS } else { BARS };
        let columns = populations.len().min(usize::from(area.width));
        for column in 0..columns {
            let edge = |column: usize| column * populations.len() / columns;
            let share = &populations[edge(column)..edge(column + 1)];
            let mean = share.iter().sum::<u64>() / share.len() as u64;
            let eighths = 1 + (mean - least) * (8 * u64::from(rows) - 1) / (most - least).max(1);
            for row in 0..rows {
                let bar = bars[eighths.saturating_sub(8 * u64::from(row)).min(8) as usize];
                let height = f32::from(row + 1) / f32::from(rows);
                let color = mix(theme.cyan, theme.green, height);
                canvas.put(area.x + column as u16, area.y + rows - 1 - row, bar, color);
            }
        }
        let range = if least == most {
            format!("steady at {}", grouped(most))
        } else {
            format!("{} to {}", brief(least as f64), brief(most as f64))
        };
        let caption = Rect::new(area.x, area.y + rows, area.width, 1);
        canvas.text(Line::from(range).fg(theme.muted), caption);
    }
}

/// A figure in at most seven characters: `12,345`, `1.23M`.
pub(super) fn brief(figure: f64) -> String {
    match figure {
        ..1e6 => grouped(figure.round() as u64),
        ..1e9 => format!("{:.2}M", figure / 1e6),
        ..1e12 => format!("{:.2}G", figure / 1e9),
        _ => format!("{figure:.1e}"),
    }
}
