//! What a board starts from. Describing it is quick; the simulation worker builds it.

mod script;
mod seed;
mod sizes;
#[cfg(test)]
mod tests;

use std::sync::Arc;
use std::time::Instant;

use super::pace::Speed;
use crate::console::Source;
use crate::life::catalog::soups::{self, SoupRecipe};
use crate::life::catalog::{self, LibraryPattern};
use crate::life::engine::Budget;
use crate::life::picture::{Follow, View, Window, Zoom};
use crate::life::rules::{Board, Rule, Topology};
use crate::life::{Comments, Pattern};
use crate::text::InputError;
use script::Script;
pub(super) use seed::Seed;
pub(super) use sizes::{donut_size, filling, greatest_extent, snug};

/// A pattern with a longer side opens at more than the usual speed.
const VAST_SIDE: usize = 200;

#[derive(Debug, Clone)]
enum Contents {
    Soup(Option<SoupRecipe>, Seed),
    Pattern(Arc<Pattern>),
}

#[derive(Debug, Clone)]
pub(super) struct Start {
    pub(super) name: String,
    pub(super) topology: Topology,
    pub(super) rule: Rule,
    contents: Contents,
    /// A later generation of the same board, at which to open.
    pub(super) present: Option<Arc<Pattern>>,
    /// Whether it is something that the user has drawn.
    pub(super) is_drawn: bool,
}

impl Start {
    fn new(
        name: &str,
        topology: Topology,
        rule: Rule,
        contents: Contents,
    ) -> Result<Self, InputError> {
        Budget::COPIED_TORUS.check(topology, rule)?;
        Ok(Self {
            name: name.to_owned(),
            topology,
            rule,
            contents,
            present: None,
            is_drawn: false,
        })
    }

    /// With no `recipe`, it is the one that suits the rule.
    pub(super) fn soup(
        recipe: Option<SoupRecipe>,
        seed: Seed,
        topology: Topology,
        rule: Rule,
    ) -> Result<Self, InputError> {
        let name = match (recipe, seed) {
            (Some(recipe), _) if recipe.percent <= 0.0 => "Drawing".to_owned(),
            _ => seed.title(),
        };
        Self::new(&name, topology, rule, Contents::Soup(recipe, seed))
    }

    /// With no `topology` here or in the file, it is on the plane.
    pub(super) fn pattern(
        name: &str,
        pattern: Arc<Pattern>,
        topology: Option<Topology>,
        rule: Option<Rule>,
    ) -> Result<Self, InputError> {
        let (topology, rule) = pattern.setting(topology, rule)?;
        Self::new(name, topology, rule, Contents::Pattern(pattern))
    }

    /// The same, but what keeps its size goes round a torus that fills `window`.
    pub(super) fn library(
        entry: LibraryPattern,
        topology: Option<Topology>,
        rule: Option<Rule>,
        window: Window,
    ) -> Result<Self, InputError> {
        let pattern = entry.pattern()?;
        let keeps_size = matches!(
            entry.behaviour().0,
            "Spaceship" | "Oscillator" | "Still life"
        );
        let home = || {
            let (width, height) =
                greatest_extent(&pattern, rule.or(pattern.rule()).unwrap_or_default())?;
            Some(Topology::Torus(snug(width + 6, height + 6, window)))
        };
        let topology = if keeps_size {
            topology.or_else(home)
        } else {
            topology
        };
        Self::pattern(entry.name(), Arc::new(pattern), topology, rule)
    }

    /// A pattern that has been read from `source`.
    pub(super) fn read_from(
        source: &Source,
        pattern: Pattern,
        topology: Option<Topology>,
        rule: Option<Rule>,
        window: Window,
    ) -> Result<Self, InputError> {
        match catalog::in_library(source) {
            Some(entry) => Self::library(entry, topology, rule, window),
            None => Self::pattern(&catalog::name(source), Arc::new(pattern), topology, rule),
        }
    }

    fn source(&self) -> Option<&Arc<Pattern>> {
        match &self.contents {
            Contents::Pattern(pattern) => Some(pattern),
            Contents::Soup(..) => None,
        }
    }

    pub(super) fn warning(&self) -> Option<String> {
        self.source()?.warnings_under(self.rule).next()
    }

    pub(super) fn comments(&self) -> Comments {
        self.source()
            .map(|pattern| pattern.comments().clone())
            .unwrap_or_default()
    }

    pub(super) fn is_empty(&self) -> bool {
        matches!(self.contents, Contents::Soup(Some(recipe), _) if recipe.percent <= 0.0)
    }

    pub(super) fn is_soup(&self) -> bool {
        self.source().is_none() && !self.is_empty()
    }

    pub(super) fn is_pattern(&self) -> bool {
        self.source().is_some()
    }

    /// Whether it is a soup whose seed was left to us.
    pub(super) fn is_any_soup(&self) -> bool {
        self.is_soup() && matches!(self.contents, Contents::Soup(_, Seed::LongLivedFrom(_)))
    }

    /// The density of a random fill.
    pub(super) fn percent(&self) -> f64 {
        self.recipe()
            .unwrap_or(soups::recipe_for(self.rule))
            .percent
    }

    /// The speed that the file's script asks for, or one at which a vast pattern is seen to move.
    pub(super) fn speed(&self) -> Option<Speed> {
        let pattern = self.source()?;
        let (width, height) = pattern.extent();
        let side = width.max(height);
        let of_size = (side > VAST_SIDE && self.topology == Topology::Plane).then(|| {
            // Larger patterns are also slower, so this grows faster than the side.
            let doublings = 1.4 * (2.0 * side as f64 / VAST_SIDE as f64).log2();
            Speed::power(4 + (doublings.round() as u32).min(16))
        });
        Script::of(pattern.comments()).speed().or(of_size)
    }

    /// The generations after which the file's script has it start again.
    pub(super) fn loop_end(&self) -> Option<u64> {
        Script::of(self.source()?.comments()).loop_end
    }

    /// Settles on a soup's seed, which may take a moment by the clock `now`.
    pub(super) fn with_seed_chosen(mut self, now: &dyn Fn() -> Instant) -> Self {
        if let Contents::Soup(recipe, seed) = self.contents
            && self.is_soup()
        {
            let seed = Seed::Given(seed.choose(
                recipe.unwrap_or(soups::recipe_for(self.rule)),
                self.topology,
                self.rule,
                now,
            ));
            self.name = seed.title();
            self.contents = Contents::Soup(recipe, seed);
        }
        self
    }

    /// The recipe that the user chose, for further soups and random fills.
    pub(super) fn recipe(&self) -> Option<SoupRecipe> {
        match self.contents {
            Contents::Soup(recipe, _) if self.is_soup() => recipe,
            _ => None,
        }
    }

    pub(super) fn build(&self) -> Result<Board, InputError> {
        match &self.contents {
            Contents::Soup(recipe, seed) => {
                let recipe = recipe.unwrap_or(soups::recipe_for(self.rule));
                Ok(recipe.board(self.topology, self.rule, seed.first())?)
            }
            Contents::Pattern(pattern) => pattern.place_on(Some(self.topology), Some(self.rule)),
        }
    }

    /// `None` also if a changed file has made it no later generation of `origin`.
    pub(super) fn build_present(&self, origin: &Board) -> Option<Board> {
        let present = self
            .present
            .as_ref()?
            .lay_out(self.topology, self.rule)
            .ok()?;
        (present.generation() > origin.generation()).then_some(present)
    }

    /// The first view, and how it should follow the pattern. A torus is shown whole, unless
    /// that would make its cells too small to see.
    pub(super) fn first_view(&self, window: Window) -> (View, Follow) {
        let mut view = View::new(self.topology, window, window.scaled(Zoom::HALF_BLOCKS));
        let is_legible =
            |whole: &View| whole.zoom.scale == 1 && (self.is_soup() || whole.zoom.dot_side >= 2);
        if let Some(whole) = view.whole().filter(is_legible) {
            return (whole, Follow::Off);
        }
        if let Some(pattern) = self.present.as_ref().or(self.source()) {
            view.fit(pattern.region(self.topology));
        }
        let follows = !self.is_soup() || self.topology == Topology::Plane;
        (
            view,
            if follows {
                Follow::PositionAndZoom
            } else {
                Follow::Off
            },
        )
    }
}
