//! Who is winning the party.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::Line;
use ratatui::widgets::{Row, Table, Widget};
use unicode_width::UnicodeWidthStr;

use crate::shell::Theme;
use crate::shell::widgets::centered;
use crate::versus::party::Party;
use crate::versus::round_robin::Rank;

/// All but the names and the bars: the place, two figures, and the gaps.
const FIXED_WIDTH: u16 = 2 + 3 + 4 + 3 * 2;
const LONGEST_BAR: u16 = 30;

/// A line for each guest, with a bar of their wins where there is room. It centres itself.
pub(in crate::menu) struct PartyTable<'a> {
    pub(in crate::menu) party: &'a Party,
    pub(in crate::menu) theme: &'a Theme,
}

impl PartyTable<'_> {
    /// The rows that it needs.
    pub(in crate::menu) fn height(&self) -> u16 {
        self.party.standings().len() as u16 + 1
    }

    fn name(&self, guest: usize) -> String {
        let guest = &self.party.guests[guest];
        let note = if guest.is_here { "" } else { " (left)" };
        format!("{}{note}", guest.who.short_name())
    }

    /// A block for each win while they fit, and after that a bar to scale.
    fn bar(wins: u32, most_wins: u32, width: u16) -> String {
        let width = u32::from(width);
        match width / most_wins.max(1) {
            0..3 => "▆".repeat((wins * width.min(most_wins)).div_ceil(most_wins.max(1)) as usize),
            room => format!("{} ", "▆".repeat(room.min(5) as usize - 1)).repeat(wins as usize),
        }
    }

    fn row(&self, rank: &Rank, bar: String) -> Row<'static> {
        let theme = self.theme;
        let is_leading = rank.place == 1 && rank.total.wins > 0;
        let style = if is_leading {
            Style::new().fg(theme.gold).bold()
        } else if self.party.guests[rank.player].is_here {
            Style::new().fg(theme.text)
        } else {
            Style::new().fg(theme.muted)
        };
        let place = if is_leading {
            "★".to_owned()
        } else if self.party.played.is_empty() {
            String::new()
        } else {
            rank.place.to_string()
        };
        let cells = [
            Line::from(place).right_aligned(),
            Line::from(self.name(rank.player)),
            Line::from(rank.total.wins.to_string()).right_aligned(),
            Line::from(rank.total.losses.to_string().fg(theme.muted)).right_aligned(),
            Line::from(bar.fg(if is_leading { theme.gold } else { theme.violet })),
        ];
        Row::new(cells).style(style)
    }
}

impl Widget for PartyTable<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let standings = self.party.standings();
        let names = standings.iter().map(|rank| self.name(rank.player).width());
        let name_width =
            (names.max().unwrap_or(0) as u16).min(area.width.saturating_sub(FIXED_WIDTH));
        let most_wins = standings.iter().map(|rank| rank.total.wins).max();
        let most_wins = most_wins.unwrap_or(0);
        let room = area.width.saturating_sub(FIXED_WIDTH + name_width + 2);
        let room = room.min(LONGEST_BAR);
        let bar_width = Self::bar(most_wins, most_wins, room).width() as u16;

        let gap = u16::from(area.height >= 2 * self.height());
        let rows = standings.iter().map(|rank| {
            let bar = Self::bar(rank.total.wins, most_wins, room);
            self.row(rank, bar).top_margin(gap)
        });
        let mut widths = vec![2, name_width, 3, 4];
        widths.extend((bar_width > 0).then_some(bar_width));
        let width = widths.iter().sum::<u16>() + 2 * (widths.len() as u16 - 1);
        let height = self.height() + gap * (self.height() - 1);
        Table::new(rows, widths.into_iter().map(Constraint::Length))
            .header(Row::new(["", "", "won", "lost"]).fg(self.theme.muted))
            .column_spacing(2)
            .render(centered(area, width, height), buf);
    }
}
