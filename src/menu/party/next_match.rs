//! Who plays next, in which game, and on which keys.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Stylize;
use ratatui::text::{Line, Text};
use ratatui::widgets::Widget;

use crate::shell::widgets::{border, centered};
use crate::shell::{Preview, Session};
use crate::versus::party::{Format, Meeting, Party};
use crate::versus::{AnySide, Records, Side};

/// With fewer rows inside the frame there is no picture.
const PICTURE_ROWS: u16 = 10;

pub(super) struct NextMatch<'a> {
    pub(super) party: &'a Party,
    pub(super) meeting: &'a Meeting,
    pub(super) records: &'static Records,
    pub(super) picture: &'a mut dyn Preview,
    pub(super) session: &'a Session,
}

impl NextMatch<'_> {
    fn title(&self) -> String {
        let number = self.party.played.len() + 1;
        let game = self.records.game.name;
        match self.party.format {
            Format::RoundRobin => {
                let count = self.party.played.len() + self.party.upcoming().len();
                format!("Next: {game}, match {number} of {count}")
            }
            Format::WinnerStaysOn => format!("Next: {game}, match {number}"),
        }
    }

    fn player(&self, side: AnySide) -> Text<'static> {
        let theme = &self.session.theme;
        let who = |side: AnySide| &self.party.guests[self.meeting.seats[side]].who;
        let color = (self.records.colors)(theme)[side];
        let name = format!("  {}  ", who(side).name());
        let keys = (self.records.keys)(self.session);
        let controls: Line = if keys[side].is_empty() {
            let turn = if side == AnySide::First {
                "begins"
            } else {
                "answers"
            };
            turn.fg(theme.muted).into()
        } else if !who(side).is_person() {
            Line::default()
        } else if who(!side).is_person() {
            "on ".fg(theme.muted) + keys[side].clone().fg(color).bold()
        } else {
            let [one, other] = keys.map(|keys| keys.fg(color).bold()).0;
            "on ".fg(theme.muted) + one + " or ".fg(theme.muted) + other
        };
        let name = name.fg(theme.background).bg(color).bold();
        Text::from(vec![name.into(), Line::default(), controls]).centered()
    }
}

impl Widget for NextMatch<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let theme = &self.session.theme;
        let block = border(&self.title(), theme.line, (self.records.game.color)(theme));
        let inside = block.inner(area);
        block.render(area, buf);
        let has_picture = inside.height >= PICTURE_ROWS && inside.width >= 80;
        let middle_width = if has_picture { inside.width - 48 } else { 7 };
        let columns = [
            Constraint::Fill(1),
            Constraint::Length(middle_width),
            Constraint::Fill(1),
        ];
        let [left, middle, right] = Layout::horizontal(columns).areas(inside);
        for (side, half) in AnySide::BOTH.into_iter().zip([left, right]) {
            self.player(side).render(centered(half, half.width, 3), buf);
        }
        if has_picture {
            self.picture.render(middle, buf, theme);
        } else {
            "against"
                .fg(theme.muted)
                .render(centered(middle, 7, 3), buf);
        }
    }
}
