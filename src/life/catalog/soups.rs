//! For each named rule, a soup that shows it off and a line on what to look for.

use crate::life::rules::{Board, BoardError, Rule, Symmetry, Topology};

/// What a soup is like, but for its seed.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct SoupRecipe {
    pub(crate) percent: f64,
    /// The side of a square in the middle of the board. `None` fills a torus.
    pub(crate) side: Option<usize>,
    pub(crate) symmetry: Symmetry,
}

impl SoupRecipe {
    pub(crate) fn board(
        self,
        topology: Topology,
        rule: Rule,
        seed: u64,
    ) -> Result<Board, BoardError> {
        Board::patch_soup(topology, rule, self.percent, seed, self.side, self.symmetry)
    }
}

pub(crate) const fn everywhere(percent: f64) -> SoupRecipe {
    SoupRecipe {
        percent,
        side: None,
        symmetry: Symmetry::None,
    }
}

const fn central(percent: f64, side: usize) -> SoupRecipe {
    SoupRecipe {
        side: Some(side),
        ..everywhere(percent)
    }
}

const fn rosette(percent: f64, side: usize) -> SoupRecipe {
    SoupRecipe {
        symmetry: Symmetry::Kaleidoscope,
        ..central(percent, side)
    }
}

/// The density at which Life's soups last longest, near enough.
const USUAL: SoupRecipe = everywhere(35.0);

#[rustfmt::skip]
const SOUPS: [(&str, SoupRecipe, &str); 28] = [
    ("Life", USUAL, "Chaos cools into still lifes and blinkers, and now and then a glider escapes."),
    ("HighLife", USUAL, "Much like Life, but a small diagonal shape makes copies of itself."),
    ("Day & Night", everywhere(50.0), "Live and empty regions obey the same law, and their shores boil."),
    ("Seeds", central(30.0, 10), "Every cell dies at once, and still the pattern explodes."),
    ("Life without Death", central(40.0, 8), "An inkblot spreads, and ladders shoot out ahead of it."),
    ("Maze", central(40.0, 8), "Corridors freeze behind a growing edge."),
    ("Mazectric", central(40.0, 8), "A maze with longer, straighter corridors."),
    ("Coral", central(55.0, 20), "A reef creeps outwards, a few cells at a time."),
    ("Diamoeba", central(55.0, 28), "A solid diamond forms, and its edges churn."),
    ("Anneal", everywhere(50.0), "Noise melts into blobs whose borders slowly straighten."),
    ("Morley", everywhere(45.0), "Soups thin out fast, and leave slow ships and long-period oscillators."),
    ("2x2", USUAL, "A fine sparkle settles into many small oscillators."),
    ("34 Life", rosette(45.0, 24), "Small patches freeze or blink, and large ones boil over."),
    ("Replicator", central(60.0, 5), "Whatever you start with comes back in eight copies, every power of two."),
    ("Amoeba", rosette(50.0, 40), "A cloud that can neither fill the board nor quite hold its shape."),
    ("Gnarl", central(100.0, 1), "One cell grows into an ever more knotted snowflake."),
    ("DryLife", USUAL, "Life with one more way to be born, so that large soups never quite dry up."),
    ("Pedestrian Life", USUAL, "Hard to tell from Life, until a rare crowded birth changes the story."),
    ("Walled Cities", central(55.0, 36), "Walls set hard, and the streets inside stay busy."),
    ("AntiLife", USUAL, "Life in negative. What is drawn is the holes in a living background."),
    ("tlife", everywhere(40.0), "Calmer than Life. The T of four cells flies."),
    ("Just Friends", everywhere(30.0), "Two parents must not touch, which makes for thin, twitching shapes."),
    ("LeapLife", USUAL, "A close cousin of Life, where a small ship moves as a knight does."),
    ("Brian's Brain", everywhere(20.0), "Nothing stays still: ships stream past, and breed where they meet."),
    ("Star Wars", rosette(50.0, 24), "Fortresses grow, with sparks that run round their walls and fire off ships."),
    ("Fireworks", everywhere(8.0), "Bursts open, burn out slowly, and light the next."),
    ("Bloomerang", rosette(50.0, 24), "Petals unfold from the middle, wave after wave."),
    ("Lava", central(60.0, 40), "A crust sets round the edge, and the inside goes on churning."),
];

fn entry(rule: Rule) -> Option<(SoupRecipe, &'static str)> {
    let name = rule.name()?;
    let (_, recipe, line) = SOUPS.into_iter().find(|(own, ..)| *own == name)?;
    Some((recipe, line))
}

pub(crate) fn recipe_for(rule: Rule) -> SoupRecipe {
    entry(rule).map_or(USUAL, |(recipe, _)| recipe)
}

pub(crate) fn what_to_look_for(rule: Rule) -> Option<&'static str> {
    Some(entry(rule)?.1)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::engine::Stepper;
    use crate::life::formats::rule::NAMED_RULES;

    #[test]
    fn every_named_rule_has_a_soup_that_is_still_changing_after_forty_steps() {
        let mut dull: Vec<String> = Vec::new();
        for (name, rule) in *NAMED_RULES {
            let (recipe, _) = entry(rule).expect(name);
            let is_lively = |&seed: &u64| {
                let mut stepper =
                    Stepper::new(recipe.board("112x92".parse().unwrap(), rule, seed).unwrap());
                stepper.advance(40).unwrap();
                let before = stepper.board();
                stepper.advance(12).unwrap();
                !stepper.board().has_cells_of(&before)
            };
            let lively = (0..10).filter(is_lively).count();
            dull.extend((lively < 8).then(|| format!("{name}: {lively} of 10")));
        }
        assert!(dull.is_empty(), "{dull:?}");
    }
}
