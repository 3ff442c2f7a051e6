//! The heads-up display of play and replay: the lines above and below the board.

use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};

use super::board;
use crate::shell::{Canvas, Theme};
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

/// Writes each rider's badge and name at its end of `row`, with more about it towards the middle.
pub(super) fn draw_heading(
    canvas: &mut Canvas,
    row: Rect,
    names: &BySide<String>,
    mut details: [Vec<Span>; 2],
    middle: Line,
) {
    let theme = canvas.theme;
    let columns = [
        Constraint::Fill(1),
        Constraint::Length(middle.width() as u16),
        Constraint::Fill(1),
    ];
    let [left, centre, right] = Layout::horizontal(columns).spacing(1).areas(row);
    canvas.render(middle, centre);
    for (player, area) in Player::BOTH.into_iter().zip([left, right]) {
        let color = board::color(theme, player);
        let badge = format!(" {} ", player.digit())
            .fg(theme.background)
            .bg(color)
            .bold();
        let mut spans = vec![badge, name(theme, names, player)];
        spans.append(&mut details[player.index()]);
        let mut spans: Vec<Span> = spans
            .into_iter()
            .flat_map(|span| [span, " ".into()])
            .collect();
        match player {
            Player::One => canvas.render(Line::from(spans), area),
            Player::Two => {
                spans.reverse();
                canvas.render(Line::from(spans).right_aligned(), area);
            }
        }
    }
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
        Some(&Step::Forfeit(player)) => name(player) + " forfeited".into(),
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
