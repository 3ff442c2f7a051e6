//! The heads-up display of play and replay: the lines above and below the board.

use std::fmt::Display;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::style::{Color, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::board;
use crate::shell::Theme;
use crate::tron::{Game, Obstacle, Outcome, Player, Step};
use crate::versus::BySide;

/// The heading line, the board and the status line.
pub(super) fn layout(area: Rect) -> [Rect; 3] {
    let rows = [
        Constraint::Length(1),
        Constraint::Fill(1),
        Constraint::Length(1),
    ];
    let [heading, board, status] = Layout::vertical(rows).areas(area);
    let margin = Margin::new(1, 0);
    [heading.inner(margin), board, status.inner(margin)]
}

/// Each rider's badge and name at its end of a row, with more about it towards the middle.
pub(super) struct Header<'a> {
    pub(super) names: &'a BySide<String>,
    pub(super) details: BySide<Vec<Span<'static>>>,
    pub(super) middle: Line<'static>,
    pub(super) theme: &'a Theme,
}

impl Widget for Header<'_> {
    fn render(mut self, area: Rect, buf: &mut Buffer) {
        let theme = self.theme;
        let columns = [
            Constraint::Fill(1),
            Constraint::Length(self.middle.width() as u16),
            Constraint::Fill(1),
        ];
        let [left, centre, right] = Layout::horizontal(columns).spacing(1).areas(area);
        self.middle.render(centre, buf);
        for player in Player::BOTH {
            let color = board::color(theme, player);
            let badge = format!(" {} ", player.digit())
                .fg(theme.background)
                .bg(color)
                .bold();
            let mut parts = vec![badge, name(theme, self.names, player)];
            parts.append(&mut self.details[player]);
            // A detail shows whole or not at all.
            let width = |parts: &[Span]| parts.iter().map(|part| part.width() + 1).sum::<usize>();
            while parts.len() > 2 && width(&parts) > usize::from(left.width.min(right.width)) {
                parts.pop();
            }
            let mut spans: Vec<Span> = parts
                .into_iter()
                .flat_map(|part| [part, " ".into()])
                .collect();
            match player {
                Player::One => Line::from(spans).render(left, buf),
                Player::Two => {
                    spans.reverse();
                    Line::from(spans).right_aligned().render(right, buf);
                }
            }
        }
    }
}

/// Words across the top edge of an arena's frame, or across the bottom one if a rider hit the top.
pub(super) struct Banner<'a> {
    pub(super) words: Line<'static>,
    pub(super) game: &'a Game,
}

impl Widget for Banner<'_> {
    fn render(self, frame: Rect, buf: &mut Buffer) {
        let crashes = Player::BOTH.map(|player| self.game.crash(player));
        let is_top_hit = crashes.iter().flatten().any(|crash| crash.at.y < 0);
        let y = if is_top_hit {
            frame.bottom().saturating_sub(1)
        } else {
            frame.y
        };
        // A narrow frame must not cut the words short.
        let row = Rect {
            y,
            height: 1,
            ..buf.area
        };
        self.words.centered().render(row, buf);
    }
}

/// Words on a coloured ground, for a [`Banner`].
pub(super) fn label(theme: &Theme, text: impl Display, color: Color) -> Span<'static> {
    format!("  {text}  ").fg(theme.background).bg(color).bold()
}

pub(super) fn name(theme: &Theme, names: &BySide<String>, player: Player) -> Span<'static> {
    let name = names[player].clone();
    name.fg(board::color(theme, player)).bold()
}

/// Why the game is over; nothing while it is not.
pub(super) fn cause(theme: &Theme, names: &BySide<String>, game: &Game) -> Line<'static> {
    let name = |player| name(theme, names, player);
    let hit = |player| game.crash(player).map(|crash| crash.obstacle);
    let mishap = |player: Player| {
        Some(match hit(player)? {
            Obstacle::Wall => vec![name(player), " hit a wall".into()],
            Obstacle::Trail(owner) if owner == player => {
                vec![name(player), " hit their own trail".into()]
            }
            Obstacle::Trail(owner) => {
                vec![name(player), " hit ".into(), name(owner), "'s trail".into()]
            }
            Obstacle::Rider => vec![name(player), " ran into ".into(), name(!player)],
        })
    };
    match game.steps().last() {
        Some(Step::AgreeDraw) => "A draw was agreed".into(),
        Some(&Step::Forfeit(player)) => name(player) + " gave up".into(),
        _ if Player::BOTH.map(hit) == [Some(Obstacle::Rider); 2] => "The riders collided".into(),
        _ => {
            let mishaps: Vec<_> = Player::BOTH.into_iter().filter_map(mishap).collect();
            mishaps.join(&Span::raw(", and ")).into()
        }
    }
}

/// Who won: `what` is the round or the match.
pub(super) fn verdict(names: &BySide<String>, outcome: Outcome, what: &str) -> String {
    match outcome {
        Outcome::Win(winner) => format!("{} wins the {what}", names[winner]),
        Outcome::Draw => "A draw".to_owned(),
    }
}
