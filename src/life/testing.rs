//! What the tests of several modules share.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::rules::{Rule, Size, Torus};
use crate::rng;

pub(super) fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(23),
        failure_persistence: None,
        max_shrink_iters: 50,
        ..ProptestConfig::default()
    }
}

/// Conway's rule, which has logic of its own, as often as all the others together.
pub(super) fn rules() -> impl Strategy<Value = Rule> {
    let any_rule = "B0?1?2?3?4?5?6?7?8?/S0?1?2?3?4?5?6?7?8?";
    prop_oneof![
        Just(Rule::LIFE),
        any_rule.prop_map(|rule| rule.parse().unwrap())
    ]
}

/// Two-state rules without B0, of each kind that has logic of its own.
pub(super) fn plane_rules() -> impl Strategy<Value = Rule> {
    let totalistic = "B2?3?4?5?6?7?8?/S0?1?2?3?4?5?6?7?8?".to_owned();
    let isotropic = format!("B{ARRANGEMENTS}/S0?{ARRANGEMENTS}");
    prop_oneof![Just(Rule::LIFE), written(&totalistic), written(&isotropic)]
}

/// Rules of every family.
pub(super) fn automata() -> impl Strategy<Value = Rule> {
    let states = "(2|3|4|5|10|25|26|256)";
    prop_oneof![
        rules(),
        written(&format!("0?1?2?3?4?5?6?7?8?/0?1?2?3?4?5?6?7?8?/{states}")),
        written(&format!("B0?{ARRANGEMENTS}/S0?{ARRANGEMENTS}(/C{states})?")),
    ]
}

/// A list of 1 to 8 neighbours in Hensel notation.
const ARRANGEMENTS: &str = "(1[ce])?(2-?[aceikn]{1,3})?(3-?[aceijknqry]{1,5})?(4-?[aceijknqrtwyz]{1,6})?\
    (5-?[aceijknqry]{1,5})?(6-?[aceikn]{1,3})?(7[ce]?)?8?";

fn written(regex: &str) -> impl Strategy<Value = Rule> + use<> {
    let strings = prop::string::string_regex(regex).unwrap();
    strings.prop_map(|rule| rule.parse().unwrap())
}

/// A torus with cells in every state of its rule.
pub(super) fn soup_of_all_states(size: Size, rule: Rule, seed: u64) -> Torus {
    let mut torus = Torus::soup(size, rule, 40.0, seed);
    let mut rng = rng::seeded(seed);
    for _ in 0..size.area() / 8 * u64::from(rule.states() > 2) {
        let [x, y, state] = [size.width(), size.height(), rule.states().into()]
            .map(|end| rng.next_u32() as usize % end);
        torus.set_state(x, y, state as u8);
    }
    torus
}
