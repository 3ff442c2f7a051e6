use std::collections::BTreeSet;
use std::convert::Infallible;

use ratatui::layout::Size;
use ratatui::style::Color;

use super::*;
use crate::shell::theme::Depth;
use crate::shell::{Context, Event, Flow, KeyTable, Page, Screen, TestDriver, bind};

const KEYS: KeyTable<bool> = KeyTable::new(
    "donut",
    &[bind(true, "turn", "t", ""), bind(false, "reverse", "r", "")],
);

/// A 48×20 board on which the nine cells in the middle live.
struct Stand(Donut);

impl Screen for Stand {
    type Action = bool;
    type Message = Infallible;

    fn title(&self) -> String {
        "Donut".to_owned()
    }

    fn keys(&self) -> &'static KeyTable<bool> {
        &KEYS
    }

    fn update(&mut self, event: Event<bool, Infallible>, cx: &mut Context<Infallible>) -> Flow {
        match event {
            Event::Action(true) => self.0.turn(3.0, 0.0),
            Event::Action(false) => self.0.reverse(),
            _ if self.0.is_flat(&cx.theme) => return Flow::Close,
            _ => {}
        }
        Flow::Stay
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect) {
        let cell =
            |x, y| ((23..26).contains(&x) && (7..10).contains(&y)).then_some(Color::Rgb(255, 0, 0));
        self.0
            .draw(canvas, area, &Texture::new(48, 20, cell), canvas.now);
    }

    fn min_size(&self) -> Size {
        Size::ZERO
    }
}

fn show(donut: Donut, change: impl FnOnce(&mut Theme)) -> TestDriver {
    TestDriver::new(|session| {
        change(&mut session.theme);
        Page::new(Stand(donut))
    })
}

fn wait(driver: &mut TestDriver, milliseconds: u64) -> &mut TestDriver {
    (0..milliseconds / 250).for_each(|_| _ = driver.advance(250));
    driver
}

/// The leftmost column that shows a live cell, in ASCII.
fn live_column(driver: &TestDriver) -> usize {
    driver
        .screen()
        .lines()
        .filter_map(|line| line.find('@'))
        .min()
        .unwrap()
}

#[test]
fn it_has_a_form_without_colours_and_one_in_ascii() {
    insta::assert_snapshot!(
        "no_colours",
        show(Donut::rolled(), |theme| theme.depth = Depth::None).screen()
    );
    insta::assert_snapshot!(
        "ascii",
        show(Donut::rolled(), |theme| theme.ascii = true).screen()
    );
}

#[test]
fn the_flat_board_rolls_up_into_the_donut_and_opens_out_again() {
    let mut driver = show(Donut::flat(), |_| {});
    let is_lit = |driver: &TestDriver, x: u16, y: u16| driver.buffer()[(x, y)].symbol() != " ";
    assert!(is_lit(&driver, 0, 12) && is_lit(&driver, 40, 10));
    wait(&mut driver, 4250);
    assert!(!is_lit(&driver, 0, 12) && is_lit(&driver, 40, 18));
    assert!(!is_lit(&driver, 40, 10), "the hole");
    assert!(!wait(driver.press("r"), 1000).paste("").is_over());
    assert!(wait(&mut driver, 1000).paste("").is_over());
}

#[test]
fn it_spins_unless_there_is_to_be_less_motion_and_keys_turn_it_even_then() {
    let mut driver = show(Donut::rolled(), |theme| theme.ascii = true);
    let start = live_column(&driver);
    assert!(live_column(wait(&mut driver, 3000)) > start + 5);

    let mut driver = show(Donut::flat(), |theme| {
        (theme.ascii, theme.less_motion) = (true, true);
    });
    assert_eq!(live_column(wait(&mut driver, 3000)), start);
    assert!(live_column(driver.press("t")) > start + 5);
}

#[test]
fn turning_it_shows_every_cell_of_the_board() {
    let mut seen = BTreeSet::new();
    for (yaw, tilt) in [0.0, 1.5, 3.0, 4.5]
        .into_iter()
        .flat_map(|yaw| [(yaw, 0.76), (yaw, -0.76)])
    {
        let mut gbuffer = GBuffer::default();
        let pose = Pose {
            aspect: 1.0,
            roll: 1.0,
            yaw,
            tilt,
            zoom: 1.0,
        };
        gbuffer.update(pose, Size::new(56, 23));
        let pixels = (0..56 * 46).flat_map(|index| gbuffer.pixel(index % 56, index / 56));
        seen.extend(pixels.map(|sample| [sample.u, sample.v].map(|at| (u32::from(at) * 23) >> 16)));
    }
    assert_eq!(seen.len(), 23 * 23);
}

#[test]
fn it_draws_in_any_area() {
    for depth in [Depth::Full, Depth::Basic] {
        let mut driver = show(Donut::flat(), |theme| theme.depth = depth);
        for (width, height) in [(0, 2), (1, 3), (2, 60), (250, 3), (80, 24)] {
            wait(driver.resize(width, height), 1000);
        }
        assert!(driver.screen().contains(['▀', '█']));
    }
}
