//! Every kernel that this machine can run, against the rules as the specification words them.

use proptest::prelude::*;
use proptest::sample::select;

use super::stepper::BAND_ROWS;
use super::*;
use crate::life::rules::grid::Grid;
use crate::life::testing::{config, rules};
use crate::life::{Rule, Size, Torus};
use crate::rng::seeded;

/// The plain model: count each cell's eight neighbours.
fn modelled(torus: &Torus, generations: u64) -> Torus {
    let (width, height) = (torus.cells.width(), torus.cells.height());
    let row = |y| {
        (0..width)
            .map(|x| u8::from(torus.cells.get(x, y)))
            .collect()
    };
    let mut cells: Vec<Vec<u8>> = (0..height).map(row).collect();
    for _ in 0..generations {
        let old = cells.clone();
        for (y, row) in cells.iter_mut().enumerate() {
            let rows = [(y + height - 1) % height, y, (y + 1) % height].map(|y| &old[y]);
            for (x, cell) in row.iter_mut().enumerate() {
                let (west, east) = ((x + width - 1) % width, (x + 1) % width);
                let nine: u8 = rows.iter().map(|row| row[west] + row[x] + row[east]).sum();
                *cell = u8::from(torus.rule.lives(*cell == 1, usize::from(nine - *cell)));
            }
        }
    }
    let mut result = Torus::new(torus.size(), torus.rule);
    result.generation = torus.generation + generations;
    for (y, row) in cells.iter().enumerate() {
        for (x, &cell) in row.iter().enumerate() {
            result.cells.set(x, y, cell == 1);
        }
    }
    result
}

fn assert_kernels_follow_the_model(start: &Torus, legs: &[u64]) {
    let expected = modelled(start, legs.iter().sum());
    for kernel in Kernel::available() {
        let mut stepper = Stepper::new(start.clone()).with_kernel(kernel);
        for &generations in legs {
            stepper.advance(generations);
        }
        assert!(*stepper.torus() == expected, "{} differs", kernel.name());
    }
}

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn soups_of_awkward_widths_follow_the_model(
        width in prop_oneof![select(&[3, 63, 64, 65, 513, 912, 960, 961, 2003]), 3..200_usize],
        height in 3..12_usize,
        rule in rules(),
        legs in prop::collection::vec(0..40_u64, 1..4),
        seed: u64,
    ) {
        let size = Size::new(width, height).unwrap();
        assert_kernels_follow_the_model(&Torus::soup(size, rule, 40.0, seed), &legs);
    }

    #[test]
    fn a_shifted_torus_evolves_shifted(
        (width, height) in (3..150_usize, 3..250_usize),
        (right, down) in (0..150_usize, 0..250_usize),
        rule in rules(),
        seed: u64,
    ) {
        let shift = |torus: &Torus| {
            let mut shifted = Torus::new(torus.size(), rule);
            shifted.cells.overlay(right % width, down % height, torus.cells.rows());
            shifted
        };
        let mut torus = Torus::soup(Size::new(width, height).unwrap(), rule, 40.0, seed);
        let mut shifted = shift(&torus);
        torus.advance(50);
        shifted.advance(50);
        prop_assert!(shift(&torus).cells == shifted.cells);
    }
}

/// Seeds spreads at the speed of light, so it wakes quiet blocks as early as anything can.
#[test]
fn activity_reaches_quiet_blocks_through_thin_last_ones() {
    let (width, height) = (6 * 64 + 1, 2 * BAND_ROWS + 1);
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
    for (seed, (x, y)) in (0..).zip([(2490, 3), (700, 500), (1500, 5 * BAND_ROWS)]) {
        let patch = Grid::soup(30, 30, 0.4, &mut seeded(seed));
        start.cells.overlay(x, y, patch.rows());
    }
    // A new engine that finds a live cell in every block skips nothing, and AntiLife is Life
    // with live and empty cells exchanged.
    let inverted = |torus: &Torus, rule: &str| {
        let mut inverted = Torus::soup(torus.size(), rule.parse().unwrap(), 100.0, 0);
        let words = inverted
            .cells
            .words_mut()
            .iter_mut()
            .zip(torus.cells.words());
        words.for_each(|(word, cells)| *word ^= cells);
        inverted
    };
    let mut negative = inverted(&start, "AntiLife");
    for _ in 0..30 {
        negative.advance(PASS_GENERATIONS);
    }
    let expected = inverted(&negative, "Life").cells;
    for legs in [&[1][..], &[5], &[30 * PASS_GENERATIONS], &[49, 2, 9]] {
        let mut stepper = Stepper::new(start.clone());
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
    let mut torus = Torus::soup(Size::new(2100, 1000).unwrap(), Rule::LIFE, 50.0, 1);
    let threads = threads(torus.size(), 3).unwrap();
    let mut stepper = Stepper::new(torus.clone()).with_threads(Some(threads));
    stepper.advance(100);
    torus.advance(100);
    assert!(*stepper.torus() == torus);
}

#[test]
fn a_pass_may_be_resumed_or_given_up() {
    let mut torus = Torus::soup(Size::new(200, 3 * BAND_ROWS).unwrap(), Rule::LIFE, 50.0, 1);
    let mut stepper = Stepper::new(torus.clone());
    let completed = [24, 24, 24, 24, 5, 24, 24, 24].map(|generations| stepper.work(generations, 1));
    assert_eq!(completed, [0, 0, 24, 0, 0, 0, 0, 24]);
    torus.advance(48);
    assert!(*stepper.torus() == torus);
}

#[test]
fn what_has_died_does_not_come_back_from_the_spare_board() {
    let mut torus = Torus::new(Size::new(500, 200).unwrap(), Rule::LIFE);
    torus.set(250, 100, true);
    assert_kernels_follow_the_model(&torus, &[1, 2]);
}
