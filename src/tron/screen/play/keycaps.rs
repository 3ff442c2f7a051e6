//! Each person's keys, drawn beside their rider before a round begins.

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::Widget;

use super::keys::{Action, RIDING};
use super::round::{Mode, Round};
use crate::shell::Session;
use crate::shell::widgets::Fill;
use crate::tron::Heading::{self, East, North, South, West};
use crate::tron::Player;
use crate::tron::screen::board::{self, Placement};
use crate::tron::screen::hud;
use crate::tron::screen::steering::Steering;
use crate::versus::BySide;

/// The name, and two rows of keys.
const HEIGHT: u16 = 3;

pub(super) struct KeyCaps<'a> {
    pub(super) round: &'a Round,
    pub(super) names: &'a BySide<String>,
    pub(super) placement: &'a Placement,
    pub(super) session: &'a Session,
}

impl Widget for KeyCaps<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let theme = &self.session.theme;
        let Placement { frame, heads } = self.placement;
        let inside = frame.inner(Margin::new(1, 1));
        let rows_per_cell = frame.height / self.round.game().arena().height() as u16;
        let gap = 2 + rows_per_cell / 2;
        let mut taken = Rect::ZERO;
        for player in self.round.people() {
            let card = self.card(player);
            let head = heads[player];
            let width = card.width() as u16 + 2;
            let is_roomy = inside.width >= 2 * width && inside.height >= 3 * HEIGHT;
            let bounds = if is_roomy { inside } else { area };
            let at = |y: u16| {
                Rect::new(head.x.saturating_sub(width / 2), y, width, HEIGHT).clamp(bounds)
            };
            let below = at(head.y + gap);
            let above = at(head.y.saturating_sub(gap + HEIGHT - 1));
            // A head reaches into the rows next to its own, so it is best if those stay free too.
            let is_free = |place: Rect, spare_rows: u16| {
                let padded = place.outer(Margin::new(0, spare_rows));
                !place.intersects(taken) && !heads.iter().any(|&head| padded.contains(head))
            };
            let places = [(below, 1), (above, 1), (below, 0), (above, 0)];
            let free = places
                .into_iter()
                .find(|&(place, rows)| is_free(place, rows));
            taken = free.map_or(below, |(place, _)| place);
            Fill::new(theme.background, theme).render(taken, buf);
            card.centered().render(taken, buf);
        }
    }
}

impl KeyCaps<'_> {
    fn card(&self, player: Player) -> Text<'static> {
        let theme = &self.session.theme;
        // Someone who plays alone may use either set.
        let sets = match self.round.people()[..] {
            [_] => Player::BOTH.to_vec(),
            _ => vec![player],
        };
        let mut upper: Vec<Vec<Span>> = Vec::new();
        let mut lower: Vec<Vec<Span>> = Vec::new();
        for set in sets {
            let cap = |key| vec![self.cap(player, set, key)];
            upper.push(cap(North));
            lower.push([West, South, East].map(cap).join(&Span::raw(" ")));
        }
        let mut name = Line::from(hud::name(theme, self.names, player));
        if matches!(self.round.mode(), Mode::Gathering { is_ready } if is_ready[player]) {
            name += " ✓".fg(theme.good).bold();
        }
        Text::from(vec![
            name,
            Line::from(upper.join(&Span::raw(" ".repeat(12)))),
            Line::from(lower.join(&" or ".fg(theme.muted))),
        ])
    }

    fn cap(&self, player: Player, set: Player, key: Heading) -> Span<'static> {
        let theme = &self.session.theme;
        let round = self.round;
        let color = board::color(theme, player);
        let cap = format!(" {} ", self.session.key(&RIDING, Action::Steer(set, key)));
        let is_unused = round.steering == Steering::Relative
            && (key == South || key == North && *round.mode() != Mode::Picking);
        // Only a key that steers in real time lights up, so a pick stays secret.
        let aim = round.controller(player).turns.next();
        if is_unused {
            Span::raw(" ".repeat(Span::raw(cap).width()))
        } else if aim.is_some() && aim == round.steering.turn(round.game().heading(player), key) {
            cap.fg(theme.background).bg(color).bold()
        } else {
            cap.fg(theme.text).bg(theme.fade(color, 0.7)).bold()
        }
    }
}
