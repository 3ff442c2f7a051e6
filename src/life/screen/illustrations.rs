//! The pictures on the rule pages.

use ratatui::layout::Rect;
use ratatui::style::Stylize;

use super::picture::Picture;
use super::scene::{Marks, Scene};
use super::view::{View, Zoom};
use crate::life::library::Entry;
use crate::life::{Pattern, Rule, Size, Torus};
use crate::shell::{Canvas, centered};

/// Each neighbourhood, whose middle cell is the one in question, with its fate.
const CASES: [(&str, &str); 4] = [
    ("o$bo!", "lonely: dies"),
    ("obo$bo$obo!", "crowded: dies"),
    ("o$b2o$o!", "survives"),
    ("o$2bo$o!", "is born"),
];

pub(super) fn draw(page: usize, canvas: &mut Canvas, area: Rect) {
    match page {
        0 => draw_cases(canvas, centered(area, 30, 15)),
        1 => draw_board(
            canvas,
            area,
            "#CXRLE Pos=3,-1\nbo$2bo$3o!".parse().ok(),
            Some((9, 7)),
        ),
        _ => {
            let gun = Entry::named("gosper-glider-gun").and_then(|entry| entry.pattern().ok());
            draw_board(canvas, area, gun, None);
        }
    }
}

fn draw_cases(canvas: &mut Canvas, area: Rect) {
    let theme = canvas.theme;
    for ((cells, fate), top) in CASES.into_iter().zip((area.y..area.bottom()).step_by(4)) {
        let Ok(pattern) = cells.parse::<Pattern>() else {
            continue;
        };
        let mut torus = Torus::new(Size::CLASSIC, Rule::LIFE);
        torus.cells.overlay(0, 0, pattern.to_grid().rows());
        let mut cell = |x: u16, y: u16, is_alive: bool, is_middle: bool| {
            let color = if is_middle { theme.gold } else { theme.green };
            let (glyphs, color) = match (is_alive, is_middle) {
                (true, _) => ("██", color),
                (false, true) => ("[]", color),
                (false, false) => ("· ", theme.line),
            };
            if top + y < area.bottom() {
                canvas.put(area.x + x, top + y, glyphs, color);
            }
        };
        for (x, y) in (0..3).flat_map(|y| (0..3).map(move |x| (x, y))) {
            cell(
                2 * x,
                y,
                torus.is_alive(x.into(), y.into()),
                (x, y) == (1, 1),
            );
        }
        torus.advance(1);
        cell(10, 1, torus.is_alive(1, 1), true);
        let row = Rect::new(area.x + 7, top + 1, 2, 1).intersection(area);
        canvas.text("→".fg(theme.muted), row);
        canvas.text(
            fate,
            Rect::new(area.x + 14, top + 1, 16, 1).intersection(area),
        );
    }
}

/// On a small torus of these `sides` in large cells, or else on a roomy one some time later.
fn draw_board(
    canvas: &mut Canvas,
    area: Rect,
    pattern: Option<Pattern>,
    sides: Option<(usize, usize)>,
) {
    let size = sides.map(|(width, height)| Size::nearest(width, height));
    let Some(Ok(mut torus)) = pattern.map(|pattern| pattern.place(size, None)) else {
        return;
    };
    let mut view = View::new(torus.size(), area, Zoom::BLOCKS);
    if size.is_none() {
        torus.advance(100);
        view.zoom = Zoom::fitting(38, 30, area).at_most(Zoom::HALF_BLOCKS);
        view.pan_by(0, 8);
    }
    let scene = Scene {
        view: &view,
        picture: &Picture::take(&torus, &view, None),
        marks: Marks::default(),
        shows_ages: true,
    };
    scene.draw(canvas);
}
