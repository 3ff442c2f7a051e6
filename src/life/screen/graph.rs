//! The population from the board's origin on, in buckets of generations that widen as it ages.

use std::cmp::Reverse;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::symbols::bar;
use ratatui::text::Line;
use ratatui::widgets::{Sparkline, Widget};

use crate::shell::Theme;
use crate::shell::theme::mix;
use crate::text::grouped;

const BUCKETS: u64 = 512;
const ASCII_BARS: bar::Set = bar::Set {
    empty: " ",
    one_eighth: "_",
    one_quarter: "_",
    three_eighths: ".",
    half: ".",
    five_eighths: ":",
    three_quarters: ":",
    seven_eighths: "|",
    full: "|",
};

#[derive(Debug, Clone)]
pub(super) struct Graph {
    start: u64,
    /// The last generation that was recorded.
    pub(super) end: u64,
    /// A bucket is 2 to this power generations wide.
    shift: u32,
    /// The greatest population in each bucket, if any was recorded.
    peaks: Vec<Option<Peak>>,
    /// Up to this generation none has been jumped over, so the true peak is known.
    counted_until: u64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Peak {
    population: u64,
    /// The first generation that has it.
    generation: Reverse<u64>,
}

impl Graph {
    pub(super) fn new(generation: u64, population: u64) -> Self {
        Self {
            start: generation,
            end: generation,
            shift: 0,
            peaks: vec![Some(Peak {
                population,
                generation: Reverse(generation),
            })],
            counted_until: generation,
        }
    }

    pub(super) fn record(&mut self, generation: u64, population: u64) {
        while (generation - self.start) >> self.shift >= BUCKETS {
            self.peaks = self.peaks.chunks(2).map(peak).collect();
            self.shift += 1;
        }
        let index = self.index(generation);
        self.peaks.resize(self.peaks.len().max(index + 1), None);
        self.peaks[index] = self.peaks[index].max(Some(Peak {
            population,
            generation: Reverse(generation),
        }));
        if generation.saturating_sub(1) == self.counted_until {
            self.counted_until = generation;
        }
        self.end = self.end.max(generation);
    }

    /// Notes that no generation after this one has a new population.
    pub(super) fn repeats_after(&mut self, generation: u64) {
        if self.counted_until >= generation {
            self.counted_until = u64::MAX;
        }
    }

    fn index(&self, generation: u64) -> usize {
        ((generation - self.start) >> self.shift) as usize
    }
}

/// Bars from zero for the generations up to `generation`, and under them the peak if it is known.
pub(super) struct PopulationChart<'a> {
    pub(super) graph: &'a Graph,
    pub(super) generation: u64,
    pub(super) theme: &'a Theme,
}

impl Widget for PopulationChart<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let Self {
            graph,
            generation,
            theme,
        } = self;
        let shown = &graph.peaks[..graph.peaks.len().min(graph.index(generation) + 1)];
        let (Some(most), rows @ 1..) = (peak(shown), area.height.saturating_sub(1)) else {
            return;
        };
        let columns = shown.len().min(usize::from(area.width));
        let edge = |column: usize| column * shown.len() / columns;
        let mut eighths: Vec<u64> = vec![0; columns];
        let mut population: u64 = 0;
        for column in (0..columns).rev() {
            // Generations that were jumped over look like the one that the jump reached.
            population = peak(&shown[edge(column)..edge(column + 1)])
                .map_or(population, |peak| peak.population);
            let share = population as f64 / most.population.max(1) as f64;
            eighths[column] = (share * f64::from(8 * rows - 3)).ceil() as u64;
        }
        let bars = Rect {
            height: rows,
            ..area
        };
        Sparkline::default()
            .data(eighths)
            .max(8 * u64::from(rows))
            .bar_set(if theme.ascii {
                ASCII_BARS
            } else {
                bar::NINE_LEVELS
            })
            .render(bars, buf);
        for row in bars.rows() {
            let height = f32::from(bars.bottom() - row.y) / f32::from(rows);
            let fading = if theme.has_shades() {
                0.55 - 0.4 * height
            } else {
                0.0
            };
            buf.set_style(
                row,
                theme.fade(mix(theme.accent, theme.green, height), fading),
            );
        }
        // The last bucket may have a later generation's peak, after a step back.
        if (most.generation.0..=graph.counted_until).contains(&generation) {
            let caption = Line::from(format!("peak {}", brief(most.population as f64)));
            caption
                .fg(theme.muted)
                .render(Rect::new(area.x, bars.bottom(), area.width, 1), buf);
        }
    }
}

fn peak(buckets: &[Option<Peak>]) -> Option<Peak> {
    buckets.iter().copied().max()?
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
