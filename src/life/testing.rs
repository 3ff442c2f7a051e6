//! What the tests of several modules share.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::Rule;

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
