//! Every kernel that this machine can run, against the rules as the specification words them.

use std::sync::Arc;

use proptest::prelude::*;
use proptest::sample::select;

use super::torus::BAND_ROWS;
use super::*;
use crate::life::rules::NEIGHBOURS;
use crate::life::rules::edit::Edit;
use crate::life::rules::grid::Grid;
use crate::life::testing::{automata, config, soup_of_all_states};
use crate::life::{Board, Rule, Size, Topology, Torus};
use crate::rng::seeded;

/// The plain model: look at each cell's eight neighbours.
fn modelled(torus: &Torus, generations: u64) -> Torus {
    let width = torus.cells.width();
    let height = torus.cells.height();
    let rule = torus.rule;
    let places = || (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
    let index = |(x, y): (usize, usize)| y * width + x;
    let around: Vec<[usize; 8]> = places()
        .map(|(x, y)| {
            NEIGHBOURS.map(|(dx, dy)| index(torus.size().wrap(x as i64 + dx, y as i64 + dy)))
        })
        .collect();
    // The background's state is exchanged with 0 on the way in, and again on the way out.
    let exchanged = |state: u8, generation: u64| match rule.background(generation) {
        background if state == 0 => background,
        background if state == background => 0,
        _ => state,
    };
    let mut cells: Vec<u8> = places()
        .map(|(x, y)| exchanged(torus.state(x, y), torus.generation))
        .collect();
    for _ in 0..generations {
        let old = cells.clone();
        for (cell, around) in cells.iter_mut().zip(&around) {
            let mut neighbours = 0;
            for bit in 0..8 {
                neighbours |= u8::from(old[around[bit]] == 1) << bit;
            }
            *cell = match *cell {
                0 | 1 if rule.lives_among(*cell == 1, neighbours) => 1,
                0 => 0,
                state => ((u16::from(state) + 1) % rule.states()) as u8,
            };
        }
    }
    let mut result = Torus::new(torus.size(), rule);
    result.generation = torus.generation + generations;
    for (x, y) in places() {
        result.set_state(x, y, exchanged(cells[index((x, y))], result.generation));
    }
    result
}

fn assert_kernels_follow_the_model(start: &Torus, legs: &[u64]) {
    let expected = modelled(start, legs.iter().sum());
    for kernel in Kernel::available() {
        let mut stepper = TorusStepper::new(start.clone());
        stepper.set_kernel(kernel);
        for &generations in legs {
            stepper.advance(generations);
        }
        assert!(**stepper.torus() == expected, "{} differs", kernel.name());
    }
}

proptest! {
    #![proptest_config(config(120))]

    #[test]
    fn soups_of_awkward_widths_follow_the_model(
        width in prop_oneof![select(&[3, 63, 64, 65, 513, 912, 960, 961, 2003]), 3..200_usize],
        height in 3..12_usize,
        rule in automata(),
        legs in prop::collection::vec(0..40_u64, 1..4),
        seed: u64,
    ) {
        let size = Size::new(width, height).unwrap();
        let mut soup = soup_of_all_states(size, rule, seed);
        soup.generation = seed % 1000;
        assert_kernels_follow_the_model(&soup, &legs);
    }

    /// The torus has room for all that the soup can reach, and so mostly quiet blocks.
    #[test]
    fn the_plane_runs_as_a_roomy_torus_does(
        rule in automata(),
        legs in prop::collection::vec(0..50_u64, 1..4),
        seed: u64,
    ) {
        let mut soup = soup_of_all_states(Size::new(20, 20).unwrap(), rule, seed);
        soup.generation = seed % 1000;
        let moved = |board: &Board, to: &str| board.edited(Edit::Topology(to.parse().unwrap())).unwrap();
        let torus = moved(&soup.into(), "400x400");
        let mut expected = Stepper::new(torus.clone());
        for &leg in &legs {
            expected.advance(leg).unwrap();
        }
        for kernel in Kernel::available() {
            let mut stepper = Stepper::new(moved(&torus, "infinite"));
            stepper.set_kernel(kernel);
            for &leg in &legs {
                stepper.advance(leg).unwrap();
            }
            prop_assert!(moved(&stepper.board(), "400x400") == expected.board(), "{}", kernel.name());
        }
    }

    #[test]
    fn a_shifted_torus_evolves_shifted(
        (width, height) in (3..150_usize, 3..250_usize),
        (right, down) in (0..150_i64, 0..250_i64),
        rule in automata(),
        seed: u64,
    ) {
        let shift = |torus: &Torus| {
            let mut shifted = Torus::new(torus.size(), rule);
            for (shifted, layer) in shifted.layers_mut().zip(torus.layers()) {
                shifted.overlay(right, down, layer.rows());
            }
            shifted
        };
        let mut torus = Torus::soup(Size::new(width, height).unwrap(), rule, 40.0, seed);
        let mut shifted = shift(&torus);
        torus.advance(50);
        shifted.advance(50);
        prop_assert!(shift(&torus).layers().eq(shifted.layers()));
    }
}

/// Seeds spreads at the speed of light, so it wakes quiet blocks as early as anything can.
#[test]
fn activity_reaches_quiet_blocks_through_thin_last_ones() {
    let width = 6 * 64 + 1;
    let height = 2 * BAND_ROWS + 1;
    for (x, y) in [
        (30, 30),
        (45, 45),
        (width - 30, height - 30),
        (width - 45, height - 45),
    ] {
        let mut torus = Torus::new(Size::new(width, height).unwrap(), "B12/S".parse().unwrap());
        torus.cells.set(x, y, true);
        assert_kernels_follow_the_model(&torus, &[3 * PASS_GENERATIONS]);
    }
}

#[test]
fn skipping_quiet_blocks_changes_nothing() {
    let mut start = Torus::new(Size::new(2500, 5 * BAND_ROWS + 7).unwrap(), Rule::LIFE);
    let corners = [(2490, 3), (700, 500), (1500, 5 * BAND_ROWS as i64)];
    for (seed, (x, y)) in (0..).zip(corners) {
        let patch = Grid::soup(30, 30, 0.4, &mut seeded(seed));
        start.cells.overlay(x, y, patch.rows());
    }
    // The plane has no blocks. In 720 steps nothing from one patch reaches another.
    let mut expected = Grid::new(2500, 5 * BAND_ROWS + 7);
    for (seed, (x, y)) in (0..).zip(corners) {
        let patch = Grid::soup(30, 30, 0.4, &mut seeded(seed));
        let stamp = Edit::Stamp(Arc::new(patch.into()), (x + 15, y + 15));
        let mut plane = Board::new(Topology::Plane, Rule::LIFE)
            .edited(stamp)
            .unwrap();
        plane.advance(30 * PASS_GENERATIONS).unwrap();
        let bounds = plane.bounds().unwrap();
        expected.overlay(bounds.x, bounds.y, plane.copy(bounds).unwrap().cells.rows());
    }
    for legs in [&[1][..], &[5], &[30 * PASS_GENERATIONS], &[49, 2, 9]] {
        let mut stepper = TorusStepper::new(start.clone());
        for _ in 0..30 * PASS_GENERATIONS / legs.iter().sum::<u64>() {
            for &leg in legs {
                stepper.advance(leg);
            }
        }
        assert!(stepper.torus().cells == expected, "in legs of {legs:?}");
    }
}

#[test]
fn threads_change_nothing() {
    for rule in ["Life", "Star Wars"] {
        let mut torus =
            soup_of_all_states(Size::new(2100, 1000).unwrap(), rule.parse().unwrap(), 1);
        let mut stepper = TorusStepper::new(torus.clone());
        stepper.set_threads(3);
        stepper.advance(50);
        torus.advance(50);
        assert!(**stepper.torus() == torus);
    }
}

/// For whole passes nothing there is alive, and only the countdowns change.
#[test]
fn a_block_of_dying_cells_is_not_quiet() {
    let mut torus = Torus::new(Size::new(300, 100).unwrap(), "/3/100".parse().unwrap());
    torus.set(150, 50, true);
    assert_kernels_follow_the_model(&torus, &[3 * PASS_GENERATIONS]);
    assert_kernels_follow_the_model(&torus, &[5 * PASS_GENERATIONS]);
}

#[test]
fn a_pass_may_be_resumed_or_given_up() {
    let mut torus = Torus::soup(Size::new(200, 3 * BAND_ROWS).unwrap(), Rule::LIFE, 50.0, 1);
    let mut stepper = TorusStepper::new(torus.clone());
    let completed = [24, 24, 24, 24, 5, 24, 24, 24].map(|generations| stepper.work(generations, 1));
    assert_eq!(completed, [0, 0, 24, 0, 0, 0, 0, 24]);
    torus.advance(48);
    assert!(**stepper.torus() == torus);
}

#[test]
fn what_has_died_does_not_come_back_from_the_spare_board() {
    let mut torus = Torus::new(Size::new(500, 200).unwrap(), Rule::LIFE);
    torus.set(250, 100, true);
    assert_kernels_follow_the_model(&torus, &[1, 2]);
}
