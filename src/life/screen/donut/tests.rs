use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::widgets::StatefulWidget;

use super::DonutGlyphs;
use crate::life::picture::Ink;
use crate::life::picture::donut::{Donut, GBuffer, Texture};
use crate::shell::Theme;
use crate::shell::theme::{Depth, Palette};

const AREA: Rect = Rect::new(0, 0, 80, 22);

fn theme(depth: Depth, ascii: bool) -> Theme {
    Theme {
        depth,
        ascii,
        ..Palette::Dark.into()
    }
}

/// A 48×20 board on which the nine cells in the middle live.
fn shown(donut: &Donut, area: Rect, theme: &Theme) -> Vec<String> {
    let is_alive =
        |index: usize| (23..26).contains(&(index % 48)) && (7..10).contains(&(index / 48));
    let cells = (0..48 * 20)
        .map(|index| is_alive(index).then_some(Ink::Age(0)))
        .collect();
    let texture = &Texture {
        width: 48,
        height: 20,
        cells,
    };
    let mut buf = Buffer::empty(area);
    DonutGlyphs {
        donut,
        texture,
        shows_ages: true,
        theme,
    }
    .render(area, &mut buf, &mut GBuffer::default());
    let line = |row: Rect| {
        row.positions()
            .map(|place| buf[place].symbol())
            .collect::<String>()
    };
    area.rows()
        .map(|row| line(row).trim_end().to_owned())
        .collect()
}

fn after(donut: &mut Donut, milliseconds: u64) -> &Donut {
    (0..milliseconds / 250).for_each(|_| donut.advance(Duration::from_millis(250)));
    donut
}

/// The leftmost column that shows a live cell, in ASCII.
fn live_column(donut: &Donut) -> usize {
    let lines = shown(donut, AREA, &theme(Depth::Full, true));
    lines
        .iter()
        .filter_map(|line| line.find('@'))
        .min()
        .unwrap()
}

#[test]
fn it_has_a_form_without_colours_and_one_in_ascii() {
    insta::assert_snapshot!(
        "no_colours",
        shown(&Donut::rolled(), AREA, &theme(Depth::None, false)).join("\n")
    );
    insta::assert_snapshot!(
        "ascii",
        shown(&Donut::rolled(), AREA, &theme(Depth::Full, true)).join("\n")
    );
}

#[test]
fn the_flat_board_rolls_up_into_the_donut_and_opens_out_again() {
    let is_lit = |donut: &Donut, x: usize, y: usize| {
        shown(donut, AREA, &theme(Depth::Full, false))[y]
            .chars()
            .nth(x)
            .is_some_and(|glyph| glyph != ' ')
    };
    let mut donut = Donut::flat();
    assert!(is_lit(&donut, 0, 11) && is_lit(&donut, 40, 9));
    after(&mut donut, 4250);
    assert!(!is_lit(&donut, 0, 11) && is_lit(&donut, 40, 17));
    assert!(!is_lit(&donut, 40, 9), "the hole");
    donut.reverse();
    assert!(!after(&mut donut, 1000).is_flat());
    assert!(after(&mut donut, 1000).is_flat());
}

#[test]
fn it_spins_by_itself_and_keys_turn_it() {
    let start = live_column(&Donut::rolled());
    assert!(live_column(after(&mut Donut::rolled(), 3000)) > start + 5);
    let mut donut = Donut::flat();
    donut.turn(3.0, 0.0);
    donut.finish_moving();
    assert!(live_column(&donut) > start + 5);
}

#[test]
fn it_draws_in_any_area() {
    for depth in [Depth::Full, Depth::Basic] {
        let mut donut = Donut::flat();
        for (width, height) in [(0, 0), (1, 1), (2, 58), (250, 1), (80, 22)] {
            let lines = shown(
                after(&mut donut, 1000),
                Rect::new(0, 0, width, height),
                &theme(depth, false),
            );
            assert!(height != 22 || lines.concat().contains(['▀', '█']));
        }
    }
}
