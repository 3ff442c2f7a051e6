//! The tour: `classic` first, and then another built-in arena each round.

use std::sync::LazyLock;

use rand::seq::IndexedRandom;

use super::BUILT_IN;
use crate::rng::Rng;
use crate::tron::Arena;

static ARENAS: LazyLock<Vec<(&str, Arena)>> = LazyLock::new(|| {
    let read = BUILT_IN
        .iter()
        .map(|asset| Some((asset.name, asset.text.parse().ok()?)));
    read.flatten().collect()
});

/// The arena after the `earlier` ones of a match. None comes again until all have been ridden.
pub(in crate::tron) fn next(earlier: &[Arena], rng: &mut Rng) -> Arena {
    let recent = &earlier[earlier.len().saturating_sub(ARENAS.len() - 1)..];
    let mut fresh: Vec<&Arena> = ARENAS.iter().map(|(_, arena)| arena).collect();
    fresh.retain(|arena| !recent.contains(arena));
    match fresh.choose(rng) {
        Some(&arena) if !earlier.is_empty() => arena.clone(),
        _ => Arena::classic(),
    }
}

pub(in crate::tron) fn name_of(arena: &Arena) -> Option<&'static str> {
    let found = ARENAS.iter().find(|(_, built_in)| built_in == arena);
    found.map(|&(name, _)| name)
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn it_begins_on_classic_and_repeats_nothing_before_it_has_been_everywhere() {
        let rng = &mut crate::rng::seeded(1);
        let mut arenas: Vec<Arena> = Vec::new();
        for _ in 0..25 {
            arenas.push(next(&arenas, rng));
        }
        let names: Vec<&str> = arenas.iter().filter_map(name_of).collect();
        assert_eq!(names[0], "classic");
        for stretch in names.windows(BUILT_IN.len()) {
            assert_eq!(stretch.iter().collect::<HashSet<_>>().len(), BUILT_IN.len());
        }
    }
}
