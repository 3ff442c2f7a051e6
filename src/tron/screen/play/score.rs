//! The line above the board: the riders, and what each has won.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use crate::shell::Session;
use crate::tron::Player;
use crate::tron::screen::board;
use crate::tron::screen::hud::Header;
use crate::versus::{BySide, Series};

pub(super) struct Score<'a> {
    pub(super) series: &'a Series,
    /// `None` in practice, which has no score.
    pub(super) first_to: Option<u32>,
    pub(super) round_number: u32,
    pub(super) session: &'a Session,
}

impl Score<'_> {
    /// The matches and the rounds that `player` has won.
    fn wins(&self, player: Player) -> Vec<Span<'static>> {
        let theme = &self.session.theme;
        let mut spans: Vec<Span> = Vec::new();
        let Some(first_to) = self.first_to else {
            return spans;
        };
        let matches = self.series.score(self.session);
        if matches != BySide([0, 0]) {
            spans.push(format!("★{}", matches[player]).fg(theme.gold));
        }
        if (2..=5).contains(&first_to) {
            let rounds = self.series.rounds_won()[player];
            let won = "●".repeat(rounds as usize);
            let left = "○".repeat(first_to.saturating_sub(rounds) as usize);
            let pips = match player {
                Player::One => won + &left,
                Player::Two => left + &won,
            };
            spans.push(pips.fg(board::color(theme, player)));
        }
        spans
    }

    fn middle(&self) -> Line<'static> {
        let muted = self.session.theme.muted;
        let number = self.round_number;
        let BySide([first, second]) = self.series.rounds_won();
        match self.first_to {
            Some(_) => format!("Round {number}  ").fg(muted) + format!("{first} : {second}").bold(),
            None => format!("Try {number}").fg(muted).into(),
        }
    }
}

impl Widget for Score<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let header = Header {
            names: &self.series.names(),
            details: BySide::from_fn(|player| self.wins(player)),
            middle: self.middle(),
            theme: &self.session.theme,
        };
        header.render(area, buf);
    }
}
