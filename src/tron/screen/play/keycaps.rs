//! Each person's keys, drawn beside their rider before a round begins.

use ratatui::layout::{Margin, Position, Rect};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};

use super::Play;
use super::keys::{Action, RIDING};
use crate::shell::Canvas;
use crate::tron::Heading::{self, East, North, South, West};
use crate::tron::Player;
use crate::tron::screen::steering::Steering;
use crate::tron::screen::{board, hud};
use crate::versus::BySide;

/// The name, and two rows of keys.
const HEIGHT: u16 = 3;

pub(super) fn draw(
    play: &Play,
    canvas: &mut Canvas,
    [board, frame]: [Rect; 2],
    heads: BySide<Position>,
) {
    let rows_per_cell = frame.height / play.game.arena().height() as u16;
    let gap = 2 + rows_per_cell / 2;
    let mut taken = Rect::ZERO;
    for player in play.humans() {
        let lines = card(play, canvas, player);
        let head = heads[player];
        let width = lines.iter().map(Line::width).max().unwrap_or(0) as u16 + 2;
        let inside = frame.inner(Margin::new(1, 1));
        let is_roomy = inside.width >= 2 * width && inside.height >= 3 * HEIGHT;
        let bounds = if is_roomy { inside } else { board };
        let at =
            |y: u16| Rect::new(head.x.saturating_sub(width / 2), y, width, HEIGHT).clamp(bounds);
        let below = at(head.y + gap);
        let above = at(head.y.saturating_sub(gap + HEIGHT - 1));
        let is_free = |place: &Rect| {
            !place.intersects(taken) && !heads.iter().any(|&head| place.contains(head))
        };
        taken = [below, above].into_iter().find(is_free).unwrap_or(below);
        canvas.fill(taken, canvas.theme.background);
        canvas.text(Vec::from(lines.map(Line::centered)), taken);
    }
}

fn card(play: &Play, canvas: &Canvas, player: Player) -> [Line<'static>; HEIGHT as usize] {
    let theme = canvas.theme;
    let steering = play.settings.steering;
    let color = board::color(theme, player);
    // Only a key that steers in real time lights up, so a pick stays secret.
    let aim = play.controllers[player].turns.next();
    let cap = |set: Player, key: Heading| {
        let name = canvas.key(&RIDING, Action::Steer(set, key));
        let is_unused = steering == Steering::Relative
            && (key == South || key == North && !play.settings.is_turn_by_turn);
        let cap = format!(" {name} ");
        if is_unused {
            Span::raw(" ".repeat(Span::raw(cap).width()))
        } else if aim.is_some() && aim == steering.turn(play.game.heading(player), key) {
            cap.fg(theme.background).bg(color).bold()
        } else {
            cap.fg(theme.text).bg(theme.fade(color, 0.7)).bold()
        }
    };
    // Someone who plays alone may use either set.
    let is_alone = play.humans().len() == 1;
    let sets = || {
        Player::BOTH
            .into_iter()
            .filter(|&set| is_alone || set == player)
    };
    let upper = sets().map(|set| vec![cap(set, North)]);
    let lower = sets().map(|set| {
        [West, South, East]
            .map(|key| vec![cap(set, key)])
            .join(&Span::raw(" "))
    });
    [
        hud::name(theme, &play.series.names(), player).into(),
        upper
            .collect::<Vec<_>>()
            .join(&Span::raw(" ".repeat(12)))
            .into(),
        lower
            .collect::<Vec<_>>()
            .join(&" or ".fg(theme.muted))
            .into(),
    ]
}
