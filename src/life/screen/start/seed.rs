//! Chooses a soup that is worth watching: of as many as a moment allows, the one that lives longest.

use std::time::{Duration, Instant};

use rand::Rng as _;

use crate::life::catalog::soups::SoupRecipe;
use crate::life::engine::Stepper;
use crate::life::rules::{Board, Rule, Topology};
use crate::rng::Rng;

const SEARCH_TIME: Duration = Duration::from_millis(30);
/// Seeds below this fit in the panel's title.
const SHORT_SEEDS: u64 = 1_000_000;
/// A soup on a larger torus lives long enough, and would use up the time by itself.
const MAX_AREA: u64 = 1 << 16;
/// A soup has settled once its population has been the same so often, at intervals of the stride.
/// The common periods divide that, and gliders keep their population.
const STRIDE: u64 = 24;
const EQUAL_COUNTS: u32 = 3;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::life::screen) enum Seed {
    Given(u64),
    /// The best of the seeds from this one on.
    LongLivedFrom(u64),
}

impl Seed {
    pub(in crate::life::screen) fn long_lived(rng: &mut Rng) -> Self {
        Self::LongLivedFrom(rng.next_u64() % SHORT_SEEDS)
    }

    pub(super) fn first(self) -> u64 {
        match self {
            Self::Given(seed) | Self::LongLivedFrom(seed) => seed,
        }
    }

    pub(super) fn title(self) -> String {
        match self {
            Self::Given(seed @ ..SHORT_SEEDS) => format!("Soup, seed {seed}"),
            _ => "Soup".to_owned(),
        }
    }

    pub(super) fn choose(
        self,
        recipe: SoupRecipe,
        topology: Topology,
        rule: Rule,
        now: &dyn Fn() -> Instant,
    ) -> u64 {
        let mut best_seed = self.first();
        if matches!(self, Self::Given(_))
            || topology.size().is_some_and(|size| size.area() > MAX_AREA)
        {
            return best_seed;
        }
        let began = now();
        // A clock that stands still would never end the search.
        let has_time = || (Duration::from_nanos(1)..SEARCH_TIME).contains(&(now() - began));
        let mut longest_life: u64 = 0;
        for seed in (best_seed..).map(|seed| seed % SHORT_SEEDS) {
            let Ok(soup) = recipe.board(topology, rule, seed) else {
                break;
            };
            let life = life_of(soup, has_time);
            if life > longest_life {
                longest_life = life;
                best_seed = seed;
            }
            if !has_time() {
                break;
            }
        }
        best_seed
    }
}

/// About how many generations a soup takes to settle, or at least how many if the time runs out.
fn life_of(soup: Board, has_time: impl Fn() -> bool) -> u64 {
    let mut population = soup.population();
    let mut stepper = Stepper::new(soup);
    let mut equal_counts: u32 = 0;
    while equal_counts < EQUAL_COUNTS && stepper.advance(STRIDE).is_ok() && has_time() {
        let before = std::mem::replace(&mut population, stepper.board().population());
        equal_counts = if population == before {
            equal_counts + 1
        } else {
            0
        };
    }
    stepper.generation()
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;
    use crate::life::catalog::soups;

    #[test]
    fn the_longest_life_of_those_tried_is_chosen_and_a_given_seed_stays() {
        let (recipe, torus) = (soups::everywhere(35.0), "48x20".parse().unwrap());
        let life = |seed| life_of(recipe.board(torus, Rule::LIFE, seed).unwrap(), || true);
        let clock = Cell::new(Instant::now());
        let now = || clock.replace(clock.get() + Duration::from_micros(20));
        let chosen = Seed::LongLivedFrom(100).choose(recipe, torus, Rule::LIFE, &now);
        assert!(
            (100..130).all(|seed| life(seed) <= life(chosen)),
            "{chosen}"
        );
        assert_eq!(
            Seed::Given(100).choose(recipe, torus, Rule::LIFE, &now),
            100
        );
    }
}
