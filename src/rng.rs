//! Chance that can be repeated.

use std::hash::{BuildHasher, RandomState};

use rand::SeedableRng;

/// The one generator. Its stream is the same on every platform, so a seed names a game for good.
pub(crate) type Rng = rand_pcg::Pcg64Mcg;

pub(crate) fn seeded(seed: u64) -> Rng {
    Rng::seed_from_u64(seed)
}

/// A seed that differs from run to run, for when the user names none.
pub(crate) fn fresh_seed() -> u64 {
    RandomState::new().hash_one(())
}
