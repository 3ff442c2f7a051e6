//! How a match looks: the score above the board, a status line below it, and banners over it.

use ratatui::layout::Rect;
use ratatui::style::{Color, Stylize};
use ratatui::text::{Line, Span};

use super::{Phase, Play, keycaps};
use crate::shell::{Canvas, Theme, centered};
use crate::tron::screen::board::{self, Scene};
use crate::tron::screen::hud;

use crate::tron::{Outcome, Player};

/// The numbers 1 to 3, in rows of pixels.
const NUMBERS: [[&str; 6]; 3] = [
    ["  ## ", " ### ", "  ## ", "  ## ", "  ## ", " ####"],
    ["#### ", "   ##", "  ## ", " ##  ", "##   ", "#####"],
    ["#### ", "   ##", " ### ", "   ##", "   ##", "#### "],
];

pub(super) fn draw(play: &Play, canvas: &mut Canvas, area: Rect) {
    let theme = canvas.theme;
    let [heading, board, status] = hud::layout(area);
    let (frame, heads) = scene(play, canvas).draw(canvas, board);
    if play.steps_ridden() == 0 && matches!(play.phase, Phase::Countdown { .. } | Phase::Picking) {
        keycaps::draw(play, canvas, [board, frame], heads);
    }
    let details = Player::BOTH.map(|player| details(play, theme, player));
    hud::draw_heading(
        canvas,
        heading,
        &play.series.names(),
        details,
        round(play, theme),
    );
    // A line that is too long loses only its end.
    let status_line = status_line(play, canvas);
    let place = centered(status, status_line.width() as u16, 1);
    canvas.render(status_line, place);
    match (play.phase, play.game.outcome()) {
        (Phase::Countdown { count, .. }, _) => draw_number(canvas, frame, count),
        (Phase::Paused | Phase::Stepping, _) => {
            draw_banner(play, canvas, frame, "Paused", theme.accent);
        }
        (_, Some(outcome)) => {
            let what = play.match_winner().map_or("round", |_| "match");
            let color = match outcome {
                Outcome::Win(winner) => board::color(theme, winner),
                Outcome::Draw => theme.text,
            };
            let verdict = hud::verdict(&play.series.names(), outcome, what);
            draw_banner(play, canvas, frame, &verdict, color);
        }
        _ => {}
    }
}

fn scene<'a>(play: &'a Play, canvas: &Canvas) -> Scene<'a> {
    let progress = play.stepped.map_or(1.0, |stepped| {
        let passed = canvas.now.saturating_duration_since(stepped);
        passed.div_duration_f32(play.animation_time()).min(1.0)
    });
    let aim = |player: Player| {
        let turn = play.controllers[player].turns.next()?;
        Some(play.game.heading(player).after(turn))
    };
    let is_over = play.phase == Phase::Over;
    Scene {
        aims: Player::BOTH.map(aim),
        // A head sets off with a jump, so that the step shows at once.
        slide: if is_over { 1.0 } else { 0.3 + 0.7 * progress },
        blast: if is_over { progress } else { 1.0 },
        ..Scene::still(&play.game)
    }
}

/// The matches and the rounds that `player` has won.
fn details(play: &Play, theme: &Theme, player: Player) -> Vec<Span<'static>> {
    let mut spans: Vec<Span> = Vec::new();
    if play.opening.is_none() {
        if play.matches.0 != [0; 2] {
            spans.push(format!("★{}", play.matches[player]).fg(theme.gold));
        }
        let wins = play.series.rounds_won()[player];
        let won = wins as usize;
        let left = play.settings.first_to.saturating_sub(wins);
        let mut pips = ["●".repeat(won), "○".repeat(left as usize)];
        if player == Player::Two {
            pips.reverse();
        }
        if (2..=5).contains(&play.settings.first_to) {
            spans.push(pips.concat().fg(board::color(theme, player)));
        }
    }
    spans
}

fn round(play: &Play, theme: &Theme) -> Line<'static> {
    let [first, second] = play.series.rounds_won().0;
    match play.opening {
        Some(_) => format!("Try {}", play.round).fg(theme.muted).into(),
        None => {
            format!("Round {}  ", play.round).fg(theme.muted) + format!("{first} : {second}").bold()
        }
    }
}

fn status_line(play: &Play, canvas: &Canvas) -> Line<'static> {
    let theme = canvas.theme;
    let name = |player| hud::name(theme, &play.series.names(), player);
    let about_each = |about: &dyn Fn(Player) -> Option<Vec<Span<'static>>>| -> Line<'static> {
        let each = Player::BOTH
            .into_iter()
            .filter_map(|player| Some([vec![name(player), " ".into()], about(player)?].concat()));
        each.collect::<Vec<_>>().join(&Span::raw("     ")).into()
    };
    match play.phase {
        Phase::Over if play.forfeits.iter().any(Option::is_some) => about_each(&|player| {
            let forfeit = play.forfeits[player].as_ref()?;
            Some(vec![format!("forfeits: it {forfeit}").into()])
        }),
        Phase::Over => hud::cause(theme, &play.series.names(), &play.game),
        Phase::Countdown { .. } if play.steps_ridden() == 0 && play.opening.is_none() => {
            let arena = &play.settings.arena_name;
            let wins = play.settings.first_to;
            format!("{arena} · first to {wins}").fg(theme.muted).into()
        }
        Phase::Waiting => about_each(&|player| {
            let is_late = play.controllers[player].is_awaited();
            is_late.then(|| vec!["is thinking…".fg(theme.muted)])
        }),
        Phase::Picking => about_each(&|player| {
            Some(match play.controllers[player].decision {
                Some(_) => vec!["✓ has picked".fg(theme.good)],
                None if !play.is_human(player) => vec!["is thinking…".fg(theme.muted)],
                None => vec!["to pick".fg(theme.muted)],
            })
        }),
        _ => {
            let steps = play.game.steps().len();
            let speed = play.settings.speed.name();
            format!("step {steps} · {speed}").fg(theme.muted).into()
        }
    }
}

fn draw_number(canvas: &mut Canvas, frame: Rect, number: u32) {
    let Some(rows) = NUMBERS.get(number as usize - 1) else {
        return;
    };
    let theme = canvas.theme;
    // Without half blocks, a pixel needs a whole row.
    let zoom = if frame.height > 30 || theme.ascii {
        2
    } else {
        1
    };
    let upper_half = Rect {
        height: (frame.height / 2).max(3 * zoom),
        ..frame
    };
    let place = centered(upper_half, 5 * zoom, 3 * zoom);
    canvas.pixels(place, |x, y| {
        let pixel = rows[usize::from(y / zoom)].as_bytes()[usize::from(x / zoom)];
        (pixel == b'#').then_some(theme.gold)
    });
}

/// Writes across the frame's top or bottom edge, where it hides neither a head nor a crash.
fn draw_banner(play: &Play, canvas: &mut Canvas, frame: Rect, text: &str, color: Color) {
    let crashes = Player::BOTH.map(|player| play.game.crash(player));
    let is_top_hit = crashes.iter().flatten().any(|crash| crash.at.y < 0);
    let y = if is_top_hit {
        frame.bottom().saturating_sub(1)
    } else {
        frame.y
    };
    let banner = format!("  {text}  ")
        .fg(canvas.theme.background)
        .bg(color)
        .bold();
    let row = Rect {
        y,
        height: 1,
        ..canvas.area()
    };
    canvas.render(Line::from(banner).centered(), row);
}
