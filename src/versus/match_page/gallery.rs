//! A picture of each round, as large as they fit.

use std::cmp::Reverse;

use crossterm::event::MouseEvent;
use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::style::{Color, Stylize};
use ratatui::widgets::{StatefulWidget, Widget};

use crate::shell::widgets::{centered, click, cycled, panel, scroll};
use crate::shell::{Preview, Theme};
use crate::versus::series::Round;
use crate::versus::{BySide, Records};

/// The least and the most room for a round's picture, with its frame.
const SMALLEST_CARD: Size = Size::new(24, 7);
const LARGEST_CARD: Size = Size::new(80, 22);

pub(super) struct GalleryState {
    /// `None` for a record that is lost or damaged.
    pictures: Vec<Option<Box<dyn Preview>>>,
    pub(super) selected: usize,
    /// The rounds in view, and where they were last drawn.
    cards: Vec<(usize, Rect)>,
}

impl GalleryState {
    /// With the last round selected.
    pub(super) fn new(rounds: &[Round], records: &Records) -> Self {
        let picture = |round: &Round| (records.preview)(round.record.as_ref()?).ok();
        Self {
            pictures: rounds.iter().map(picture).collect(),
            selected: rounds.len().saturating_sub(1),
            cards: Vec::new(),
        }
    }

    pub(super) fn step(&mut self, by: isize) {
        self.selected = cycled(self.selected, by, self.pictures.len());
    }

    /// Follows the wheel and clicks. Gives `true` for a click on the round that was selected already.
    pub(super) fn follow_mouse(&mut self, mouse: MouseEvent) -> bool {
        let is_hit = |(_, card): &&(usize, Rect)| click(mouse).is_some_and(|at| card.contains(at));
        if let Some(&(index, _)) = self.cards.iter().find(is_hit) {
            return std::mem::replace(&mut self.selected, index) == index;
        }
        let scrolled = self.selected.saturating_add_signed(scroll(mouse));
        self.selected = scrolled.min(self.pictures.len().saturating_sub(1));
        false
    }

    /// Places all the rounds, or else the screenful that has the selected one.
    fn lay_out(&mut self, area: Rect) {
        let count = self.pictures.len();
        let grid = best_grid(count.max(1) as u16, area);
        let size = card_size(grid, area);
        let per_page = usize::from(grid.width * grid.height);
        let first = (self.cards.first().map_or(0, |&(index, _)| index))
            .min(count.saturating_sub(per_page))
            .clamp((self.selected + 1).saturating_sub(per_page), self.selected);
        let shown: Vec<usize> = (first..count).take(per_page).collect();
        let top = centered(area, area.width, grid.height * size.height).y;
        self.cards.clear();
        for (row, indices) in (0..).zip(shown.chunks(grid.width.into())) {
            let left = centered(area, indices.len() as u16 * size.width, 1).x;
            for (column, &index) in (0..).zip(indices) {
                let x = left + column * size.width;
                let y = top + row * size.height;
                let card = Rect::new(x, y, size.width, size.height);
                self.cards.push((index, card));
            }
        }
    }
}

/// The columns and rows that show the most cards, and then the largest.
fn best_grid(count: u16, area: Rect) -> Size {
    let most_columns = (area.width / SMALLEST_CARD.width).max(1);
    let most_rows = (area.height / SMALLEST_CARD.height).max(1);
    let grid = |columns: u16| Size::new(columns, count.div_ceil(columns).min(most_rows));
    let merit = |&grid: &Size| {
        let card = card_size(grid, area);
        let shown = (grid.width * grid.height).min(count);
        (shown, card.width * card.height, Reverse(grid.width))
    };
    let best = (1..=most_columns).map(grid).max_by_key(merit);
    best.unwrap_or(Size::new(1, 1))
}

fn card_size(grid: Size, area: Rect) -> Size {
    let width = (area.width / grid.width).min(LARGEST_CARD.width);
    let height = (area.height / grid.height).min(LARGEST_CARD.height);
    Size::new(width.min(height * 4), height.min(width / 3 + 1))
}

pub(super) struct Gallery<'a> {
    pub(super) rounds: &'a [Round],
    pub(super) names: &'a BySide<String>,
    pub(super) colors: BySide<Color>,
    pub(super) theme: &'a Theme,
}

impl StatefulWidget for Gallery<'_> {
    type State = GalleryState;

    fn render(self, area: Rect, buf: &mut Buffer, state: &mut GalleryState) {
        let theme = self.theme;
        state.lay_out(area);
        for &(index, card) in &state.cards {
            let (name, color) = match self.rounds[index].winner {
                Some(winner) => (self.names[winner].as_str(), self.colors[winner]),
                None => ("draw", theme.muted),
            };
            let mut label = format!(" {} {name} ", index + 1).fg(color);
            if index == state.selected {
                label = label.reversed().bold();
            }
            let block = panel("", theme).title(label);
            let inside = block.inner(card);
            block.render(card, buf);
            match &mut state.pictures[index] {
                Some(picture) => picture.render(inside, buf, theme),
                None => "No record"
                    .fg(theme.muted)
                    .render(centered(inside, 9, 1), buf),
            }
        }
    }
}
