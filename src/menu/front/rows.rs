//! The menu's list: a card for each game, and a line for each other entry.

use ratatui::buffer::Buffer;
use ratatui::layout::{Layout, Rect};
use ratatui::style::{Color, Stylize};
use ratatui::text::{Line, Text};
use ratatui::widgets::{StatefulWidget, Widget};

use crate::menu::games::GAMES;
use crate::menu::party;
use crate::shell::widgets::{Fill, centered};
use crate::shell::{Game, Theme};

#[derive(Clone, Copy)]
pub(super) enum MenuRow {
    Game(&'static Game),
    Party,
    History,
    Settings,
}

impl MenuRow {
    pub(super) fn all(has_history: bool) -> Vec<Self> {
        let mut rows: Vec<Self> = GAMES.iter().copied().map(Self::Game).collect();
        rows.push(Self::Party);
        rows.extend(has_history.then_some(Self::History));
        rows.push(Self::Settings);
        rows
    }

    /// For a row that the menu may open on.
    pub(super) fn id(self) -> Option<&'static str> {
        match self {
            Self::Game(game) => Some(game.id),
            Self::Party => Some(party::ID),
            Self::History | Self::Settings => None,
        }
    }

    pub(super) fn color(self, theme: &Theme) -> Color {
        match self {
            Self::Game(game) => (game.color)(theme),
            Self::Party => theme.violet,
            Self::History | Self::Settings => theme.accent,
        }
    }

    fn text(self, is_selected: bool, theme: &Theme) -> Text<'static> {
        match self {
            Self::Game(game) => Text::from(vec![
                game.name.to_uppercase().fg(self.color(theme)).bold().into(),
                Line::from(game.tagline).fg(if is_selected { theme.text } else { theme.muted }),
            ]),
            Self::Party => "Party".bold().into(),
            Self::History => "History".bold().into(),
            Self::Settings => "Settings".bold().into(),
        }
    }
}

pub(super) struct MenuList<'a> {
    pub(super) rows: &'a [MenuRow],
    pub(super) selected: usize,
    pub(super) theme: &'a Theme,
}

impl StatefulWidget for MenuList<'_> {
    /// Where each row was drawn.
    type State = Vec<Rect>;

    fn render(self, area: Rect, buf: &mut Buffer, places: &mut Vec<Rect>) {
        let theme = self.theme;
        let card_height = if area.height >= 22 { 4 } else { 2 };
        let gap = u16::from(area.height >= 12);
        let heights = self.rows.iter().map(|row| match row {
            MenuRow::Game(_) => card_height + gap,
            _ => 1,
        });
        let total: u16 = heights.clone().sum();
        *places = Layout::vertical(heights)
            .split(centered(area, area.width, total))
            .to_vec();
        for (index, (row, &place)) in self.rows.iter().zip(places.iter()).enumerate() {
            let card = Rect {
                height: place.height.min(card_height),
                ..place
            };
            if index == self.selected {
                let color = row.color(theme);
                Fill::new(theme.fade(color, 0.86), theme).render(card, buf);
                Text::from(vec![Line::from("▌").fg(color); card.height.into()]).render(card, buf);
            }
            let words = Rect::new(card.x + 2, card.y, card.width - 2, card.height);
            let text = row.text(index == self.selected, theme);
            text.render(centered(words, words.width, 2), buf);
        }
    }
}
