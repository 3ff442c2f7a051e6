//! The plane, against a plain set of live cells.

use std::collections::{HashMap, HashSet};

use proptest::prelude::*;

use crate::life::catalog::LibraryPattern;
use crate::life::engine::{Kernel, Limit, Stepper};
use crate::life::rules::quadtree::Builder;
use crate::life::rules::{Board, BoardError, NEIGHBOURS, Plane, Region, Rule, Topology};
use crate::life::testing::{config, plane_rules};

type Cells = HashSet<(i64, i64)>;

fn modelled(cells: &Cells, rule: Rule) -> Cells {
    let mut neighbours: HashMap<(i64, i64), u8> = cells.iter().map(|&cell| (cell, 0)).collect();
    for &(x, y) in cells {
        for (bit, (dx, dy)) in NEIGHBOURS.into_iter().enumerate() {
            *neighbours.entry((x - dx, y - dy)).or_default() |= 1 << bit;
        }
    }
    neighbours.retain(|cell, around| rule.lives_among(cells.contains(cell), *around));
    neighbours.into_keys().collect()
}

fn plane_of(cells: &Cells, rule: Rule, generation: u64) -> Board {
    let mut builder = Builder::default();
    for &(x, y) in cells {
        builder.add_word(x, y, 1).unwrap();
    }
    Plane::new(vec![builder.build().unwrap()], rule, generation).into()
}

fn from_library(name: &str) -> Stepper {
    let pattern = LibraryPattern::named(name).unwrap().pattern().unwrap();
    Stepper::new(pattern.place(None, None).unwrap())
}

proptest! {
    #![proptest_config(config(40))]

    #[test]
    fn every_kernel_follows_the_model(
        cells in prop::collection::hash_set((-6..6_i64, -6..6_i64), 0..70),
        (x, y) in (prop_oneof![-70..70_i64, Just(1 << 40)], -70..70_i64),
        rule in plane_rules(),
        legs in prop::collection::vec(0..24_u64, 1..4),
    ) {
        let start: Cells = cells.into_iter().map(|cell| (cell.0 + x, cell.1 + y)).collect();
        let generations = legs.iter().sum();
        let end = (0..generations).fold(start.clone(), |cells, _| modelled(&cells, rule));
        for kernel in Kernel::available() {
            let mut stepper = Stepper::new(plane_of(&start, rule, 0));
            stepper.set_kernel(kernel);
            for &leg in &legs {
                stepper.advance(leg).unwrap();
            }
            prop_assert!(stepper.board() == plane_of(&end, rule, generations), "{}", kernel.name());
        }
    }
}

/// Under B1 a cell spreads as fast as anything can, and under this rule it fills its square.
#[test]
fn growth_at_the_speed_of_light_stays_inside_the_root() {
    let rule = "B12345678/S012345678".parse().unwrap();
    let mut stepper = Stepper::new(plane_of(&[(31, 32)].into(), rule, 0));
    stepper.advance(1 << 20).unwrap();
    let side = (1 << 21) + 1;
    assert_eq!(
        stepper.board().bounds(),
        Some(Region::around((31, 32), side, side))
    );
    assert_eq!(stepper.board().population(), side * side);

    let refusal = stepper.advance(1 << 40);
    assert_eq!(refusal, Err(Limit::Board(BoardError::Population)));
    let side = 2 * stepper.generation() + 1;
    assert_eq!(stepper.board().population(), side * side);
}

#[test]
fn a_glider_flies_to_the_limit_of_the_coordinates_and_no_further() {
    let mut stepper = from_library("glider");
    let start = stepper.board().bounds().unwrap();
    stepper.advance(1 << 62).unwrap();
    assert_eq!(
        stepper.board().bounds().unwrap().x.abs_diff(start.x),
        1 << 60
    );
    assert_eq!(
        stepper.advance(1 << 63),
        Err(Limit::Board(BoardError::Coordinates))
    );
    assert_eq!(stepper.board().population(), 5);
}

#[test]
fn collecting_garbage_changes_nothing() {
    let mut roomy = from_library("acorn");
    let mut cramped = from_library("acorn");
    cramped.set_memory_limit(100_000);
    for generations in [1500, 1, 3705] {
        roomy.advance(generations).unwrap();
        cramped.advance(generations).unwrap();
        assert!(roomy.board() == cramped.board());
    }
    assert_eq!(cramped.board().population(), 633);
}

#[test]
fn stacks_of_layers_outlast_the_collection_of_garbage() {
    for rule in ["/2/3", "345/2/30", "B017/S01"] {
        let soup = Board::soup(Topology::Plane, rule.parse().unwrap(), 40.0, 1).unwrap();
        let mut roomy = Stepper::new(soup.clone());
        let mut cramped = Stepper::new(soup);
        cramped.set_memory_limit(400_000);
        for generations in [100, 1, 150] {
            roomy.advance(generations).unwrap();
            cramped.advance(generations).unwrap();
            assert!(
                roomy.board() == cramped.board() && roomy.board().population() > 0,
                "{rule}"
            );
        }
    }
}

#[test]
fn a_pattern_that_outgrows_the_memory_is_refused_and_stays_as_it_was() {
    let start = Board::soup(Topology::Plane, "Seeds".parse().unwrap(), 50.0, 1).unwrap();
    let mut cramped = Stepper::new(start.clone());
    let mut roomy = Stepper::new(start);
    cramped.set_memory_limit(30_000);
    assert_eq!(cramped.advance(1 << 20), Err(Limit::Memory(1)));
    roomy.advance(cramped.generation()).unwrap();
    assert!(roomy.generation() > 0 && roomy.board() == cramped.board());
}

#[test]
fn a_step_may_be_given_up_for_another_or_for_an_earlier_board() {
    let mut fickle = from_library("acorn");
    let mut steady = from_library("acorn");
    let start = fickle.board();
    fickle.set_memory_limit(200_000);
    while fickle.advance_slice(1 << 30) != Ok(0) {}
    fickle.advance(3).unwrap();
    steady.advance(fickle.generation()).unwrap();
    assert!(fickle.board() == steady.board());
    fickle.load(&start);
    fickle.advance(steady.generation()).unwrap();
    assert!(fickle.board() == steady.board());
}
