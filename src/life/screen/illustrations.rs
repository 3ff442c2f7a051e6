//! The pictures on the rule pages.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::widgets::Widget;

use super::flat::FlatBoard;
use crate::life::catalog::LibraryPattern;
use crate::life::picture::{Shot, View, Window, Zoom};
use crate::life::rules::Topology;
use crate::life::{Pattern, Rule, Size, Torus};
use crate::shell::widgets::put;
use crate::shell::{Session, Theme, centered};

/// Each neighbourhood, whose middle cell is the one in question, with its fate.
const CASES: [(&str, &str); 4] = [
    ("o$bo!", "lonely: dies"),
    ("obo$bo$obo!", "crowded: dies"),
    ("o$b2o$o!", "survives"),
    ("o$2bo$o!", "is born"),
];

/// Library patterns, each with the place of its top-left cell.
const SHOWCASE: [(&str, i64, i64); 7] = [
    ("block", 3, 3),
    ("beehive", 10, 2),
    ("glider", 3, 12),
    ("lwss", 2, 22),
    ("pulsar", 14, 13),
    ("blinker", 19, 4),
    ("toad", 24, 7),
];

pub(super) fn illustrate(page: usize, area: Rect, buf: &mut Buffer, session: &Session) {
    let theme = &session.theme;
    match page {
        0 => render_cases(centered(area, 30, 15), buf, theme),
        1 => render_board(Size::nearest(9, 7), &[("glider", 7, 2)], area, buf, theme),
        _ => render_board(Size::nearest(30, 30), &SHOWCASE, area, buf, theme),
    }
}

fn render_cases(area: Rect, buf: &mut Buffer, theme: &Theme) {
    for ((cells, fate), top) in CASES.into_iter().zip((area.y..area.bottom()).step_by(4)) {
        let Ok(patch) = cells
            .parse()
            .and_then(|pattern: Pattern| pattern.to_patch())
        else {
            continue;
        };
        let mut torus = Torus::new(Size::CLASSIC, Rule::LIFE);
        torus.stamp(0, 0, &patch);
        let mut cell = |x: u16, y: u16, is_alive: bool, is_middle: bool| {
            let color = if is_middle { theme.gold } else { theme.green };
            let (glyphs, color) = match (is_alive, is_middle) {
                (true, _) => ("██", color),
                (false, true) => ("[]", color),
                (false, false) => ("· ", theme.line),
            };
            if top + y < area.bottom() {
                put(buf, area.x + x, top + y, glyphs, color);
            }
        };
        for (x, y) in (0..3).flat_map(|y| (0..3).map(move |x| (x, y))) {
            let is_alive = torus.is_alive(x.into(), y.into());
            cell(2 * x, y, is_alive, (x, y) == (1, 1));
        }
        torus.advance(1);
        cell(10, 1, torus.is_alive(1, 1), true);
        let label = |x, width| Rect::new(area.x + x, top + 1, width, 1).intersection(area);
        "→".fg(theme.muted).render(label(7, 2), buf);
        fate.render(label(14, 16), buf);
    }
}

fn render_board(
    size: Size,
    patterns: &[(&str, i64, i64)],
    area: Rect,
    buf: &mut Buffer,
    theme: &Theme,
) {
    let mut torus = Torus::new(size, Rule::LIFE);
    for &(name, x, y) in patterns {
        if let Some(Ok(patch)) =
            LibraryPattern::named(name).map(|entry| entry.pattern()?.to_patch())
        {
            torus.stamp(x, y, &patch);
        }
    }
    let window = Window::of_glyphs(area.as_size());
    let zoom = View::of_whole(size, window).zoom.at_most(Zoom::BLOCKS);
    let shot = Shot::new(
        &torus.into(),
        View::new(Topology::Torus(size), window, zoom),
        None,
    );
    FlatBoard::new(shot.scene(), true, theme).render(area, buf);
}
