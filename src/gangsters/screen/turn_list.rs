//! A game's turns, as a list under a heading.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, Borders, StatefulWidget, Widget};

use super::sprites::symbol_of;
use crate::gangsters::engine::{Comparison, Mistake};
use crate::gangsters::rules::{Game, Piece};
use crate::shell::Theme;
use crate::shell::widgets::{ScrollList, Selection};

pub(super) struct TurnList<'a> {
    game: &'a Game,
    comparisons: &'a [Option<Comparison>],
    theme: &'a Theme,
}

impl<'a> TurnList<'a> {
    pub(super) fn new(game: &'a Game, theme: &'a Theme) -> Self {
        Self {
            game,
            comparisons: &[],
            theme,
        }
    }

    /// Marks the mistakes that a review has found.
    pub(super) fn reviewed(self, comparisons: &'a [Option<Comparison>]) -> Self {
        Self {
            comparisons,
            ..self
        }
    }

    fn remark(&self, index: usize) -> Span<'static> {
        match self
            .comparisons
            .get(index)
            .and_then(|it| it.as_ref()?.mistake())
        {
            Some(Mistake::Losing) => " ??".fg(self.theme.warning).bold(),
            Some(Mistake::MissedWin | Mistake::Hasty) => " ?".fg(self.theme.warning),
            None => Span::default(),
        }
    }
}

impl StatefulWidget for TurnList<'_> {
    type State = Selection;

    fn render(self, area: Rect, buf: &mut Buffer, selection: &mut Selection) {
        let theme = self.theme;
        let heading = Block::new()
            .borders(Borders::TOP)
            .border_style(theme.line)
            .title("Turns ".fg(theme.muted));
        let inner = heading.inner(area);
        heading.render(area, buf);
        let turns = self.game.turns();
        let digits = turns.len().to_string().len();
        let row = |index: usize| {
            Line::from(vec![
                format!("{:>digits$} ", index + 1).fg(theme.muted),
                symbol_of(theme, Piece::Car(self.game.mover_of(index))),
                format!(" {}", turns[index]).into(),
                self.remark(index),
            ])
        };
        ScrollList::new(turns.len(), theme, row).render(inner, buf, selection);
    }
}
