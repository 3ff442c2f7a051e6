//! How a match looks: the score above the board, a status line below it, and banners over it.

use ratatui::layout::Rect;
use ratatui::style::{Color, Stylize};
use ratatui::text::{Line, Span};

use super::keys::{Action, RIDING};
use super::{Phase, Play};
use crate::shell::{Canvas, Theme, centered};
use crate::tron::screen::board::{self, Scene};
use crate::tron::screen::hud;
use crate::tron::screen::steering::Steering;

use crate::tron::{Heading, Outcome, Player};

/// The numbers 1 to 3, in rows of pixels.
const NUMBERS: [[&str; 6]; 3] = [
    ["  ## ", " ### ", "  ## ", "  ## ", "  ## ", " ####"],
    ["#### ", "   ##", "  ## ", " ##  ", "##   ", "#####"],
    ["#### ", "   ##", " ### ", "   ##", "   ##", "#### "],
];

pub(super) fn draw(play: &Play, canvas: &mut Canvas, area: Rect) {
    let theme = canvas.theme;
    let [heading, board, status] = hud::layout(area);
    let frame = scene(play, canvas).draw(canvas, board);
    let details = Player::BOTH.map(|player| details(play, theme, player));
    hud::draw_heading(canvas, heading, &play.names, details, round(play, theme));
    // A line that is too long loses only its end.
    let status_line = status_line(play, canvas);
    let place = centered(status, status_line.width() as u16, 1);
    canvas.render(status_line, place);
    match (play.phase, play.game.outcome()) {
        (Phase::Countdown { count, .. }, _) => draw_number(canvas, frame, count),
        (Phase::Paused, _) => draw_banner(play, canvas, frame, "Paused", theme.accent),
        (_, Some(outcome)) => {
            let what = play.match_winner().map_or("round", |_| "match");
            let color = match outcome {
                Outcome::Win(winner) => board::color(theme, winner),
                Outcome::Draw => theme.text,
            };
            let verdict = hud::verdict(&play.names, outcome, what);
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

/// Who sits in a seat, and the rounds that they have won.
fn details(play: &Play, theme: &Theme, player: Player) -> Vec<Span<'static>> {
    let mut spans: Vec<Span> = Vec::new();
    if play.opening.is_none() {
        let wins = play.wins[player];
        let (won, left) = (wins as usize, play.settings.first_to.saturating_sub(wins));
        let mut pips = ["●".repeat(won), "○".repeat(left as usize)];
        if player == Player::Two {
            pips.reverse();
        }
        spans.push(pips.concat().fg(board::color(theme, player)));
    }
    if !play.settings.is_human(player) {
        spans.push(play.settings.seats[player].name().fg(theme.muted));
    }
    spans
}

fn round(play: &Play, theme: &Theme) -> Line<'static> {
    let [first, second] = play.wins.0;
    match play.opening {
        Some(_) => format!("Try {}", play.round).fg(theme.muted).into(),
        None => {
            format!("Round {}  ", play.round).fg(theme.muted) + format!("{first} : {second}").bold()
        }
    }
}

fn status_line(play: &Play, canvas: &Canvas) -> Line<'static> {
    let theme = canvas.theme;
    let name = |player| hud::name(theme, &play.names, player);
    let about_each = |about: &dyn Fn(Player) -> Option<Vec<Span<'static>>>| -> Line<'static> {
        let each = Player::BOTH
            .into_iter()
            .filter_map(|player| Some([vec![name(player), " ".into()], about(player)?].concat()));
        each.collect::<Vec<_>>().join(&Span::raw("     ")).into()
    };
    match play.phase {
        Phase::Over if play.forfeits.0.iter().any(Option::is_some) => about_each(&|player| {
            let forfeit = play.forfeits[player].as_ref()?;
            Some(vec![format!("forfeits: it {forfeit}").into()])
        }),
        Phase::Over => hud::cause(theme, &play.names, &play.game),
        Phase::Countdown { .. } | Phase::Paused if !play.settings.humans().is_empty() => {
            about_each(&|player| {
                play.settings
                    .is_human(player)
                    .then(|| controls(play, canvas, player))
            })
        }
        Phase::Waiting => about_each(&|player| {
            let is_late = play.controllers[player].is_awaited();
            is_late.then(|| vec!["is thinking…".fg(theme.muted)])
        }),
        Phase::Picking => about_each(&|player| {
            Some(match play.controllers[player].decision {
                Some(_) => vec!["✓ has picked".fg(theme.good)],
                None if play.settings.is_human(player) => controls(play, canvas, player),
                None => vec!["is thinking…".fg(theme.muted)],
            })
        }),
        _ => {
            let (steps, speed) = (play.game.steps().len(), play.settings.speed.name());
            format!("step {steps} · {speed}").fg(theme.muted).into()
        }
    }
}

/// The keys that steer `player`.
fn controls(play: &Play, canvas: &Canvas, player: Player) -> Vec<Span<'static>> {
    use Heading::{East, North, South, West};
    let (keys, verb): (&[Heading], _) =
        match (play.settings.steering, play.settings.is_turn_by_turn) {
            (Steering::Compass, false) => (&[North, West, South, East], "steers with "),
            (Steering::Compass, true) => (&[North, West, South, East], "picks with "),
            (Steering::Relative, false) => (&[West, East], "turns with "),
            (Steering::Relative, true) => (&[West, North, East], "picks with "),
        };
    let is_alone = play.settings.humans().len() == 1;
    let sets = Player::BOTH
        .into_iter()
        .filter(|&set| is_alone || set == player);
    let names = sets.map(|set| {
        let actions: Vec<Action> = keys.iter().map(|&key| Action::Steer(set, key)).collect();
        let name = canvas.keymap.name(&RIDING, &actions);
        vec![name.fg(canvas.theme.accent).bold()]
    });
    let names = names
        .collect::<Vec<_>>()
        .join(&" or ".fg(canvas.theme.muted));
    [vec![verb.fg(canvas.theme.muted)], names].concat()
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
