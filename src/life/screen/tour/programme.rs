//! The tour's programme: soups, showpieces and other rules in turn, flat and as a donut.

use std::time::Duration;

use rand::seq::SliceRandom;

use crate::life::catalog::finds::{FINDS, Find};
use crate::life::catalog::soups::{self, SoupRecipe};
use crate::life::catalog::{self, LibraryPattern};
use crate::life::formats::rule::NAMED_RULES;
use crate::life::picture::{Window, Zoom};
use crate::life::rules::{Rule, Symmetry, Topology};
use crate::life::screen::pace::Speed;
use crate::life::screen::start::{self, Seed, Start};
use crate::rng::Rng;
use crate::text::InputError;

#[derive(Debug, Clone, Copy)]
enum Act {
    Soup,
    Showpiece,
    DonutSoup,
    OtherRule,
    Symmetric,
    DonutRule,
    RareFind,
}

const ACTS: [Act; 11] = [
    Act::Soup,
    Act::Showpiece,
    Act::DonutSoup,
    Act::OtherRule,
    Act::RareFind,
    Act::Showpiece,
    Act::Symmetric,
    Act::DonutSoup,
    Act::OtherRule,
    Act::Showpiece,
    Act::DonutRule,
];

const SYMMETRIES: [Symmetry; 4] = [
    Symmetry::Kaleidoscope,
    Symmetry::TwoMirrors,
    Symmetry::QuarterTurn,
    Symmetry::HalfTurn,
];

/// A pattern up to this size is too slight for a scene, unless it grows.
const SMALL_SIDE: usize = 14;

pub(in crate::life::screen) struct Scene {
    pub(in crate::life::screen) start: Start,
    pub(super) title: String,
    pub(super) caption: &'static str,
    pub(in crate::life::screen) is_donut: bool,
    pub(super) length: Duration,
    /// The speed doubles at this interval, if there is one.
    quickening: Option<Duration>,
    /// The object that its soup is shown for.
    pub(super) find: Option<Find>,
}

impl Scene {
    pub(super) fn speed(&self, age: Duration) -> Speed {
        if let Some(find) = self.find {
            // So that the wait for it is at most some twenty seconds.
            return Speed::frugal((find.generation / 10).max(16).ilog2());
        }
        let doublings = self
            .quickening
            .map_or(0.0, |interval| age.div_duration_f32(interval));
        Speed::frugal(4 + doublings as u32)
    }
}

/// Deals the scenes. Patterns and rules come from shuffled decks, so that all get their turn.
#[derive(Default)]
pub(super) struct Programme {
    act: usize,
    showpieces: Vec<LibraryPattern>,
    rules: Vec<Rule>,
    finds: Vec<Find>,
}

impl Programme {
    pub(super) fn is_at_first_scene(&self) -> bool {
        self.act == 1
    }

    pub(super) fn next(&mut self, window: Window, rng: &mut Rng) -> Result<Scene, InputError> {
        let act = ACTS[self.act % ACTS.len()];
        self.act += 1;
        let is_donut = matches!(act, Act::DonutSoup | Act::DonutRule);
        let size = if is_donut {
            start::donut_size(window)
        } else {
            start::filling(window, Zoom::HALF_BLOCKS)
        };
        let torus = Topology::Torus(size);
        let mut recipe: Option<SoupRecipe> = None;
        let mut rule = Rule::LIFE;
        let (title, caption, seconds) = match act {
            Act::Showpiece => return self.showpiece(window, rng),
            Act::RareFind => return self.rare_find(rng),
            Act::Soup => (
                "Conway's Life".to_owned(),
                "A cell is born with three neighbours, and survives with two or three.",
                45,
            ),
            Act::DonutSoup => (
                "The torus".to_owned(),
                "The board's opposite edges are joined, so this is its true shape.",
                35,
            ),
            Act::Symmetric => {
                let symmetry = SYMMETRIES[self.act / ACTS.len() % SYMMETRIES.len()];
                recipe = Some(SoupRecipe {
                    symmetry,
                    ..soups::everywhere(40.0)
                });
                (
                    "A symmetric soup".to_owned(),
                    "The rule prefers no direction, so a symmetry lasts for ever.",
                    30,
                )
            }
            Act::OtherRule | Act::DonutRule => {
                let others = NAMED_RULES.iter().skip(1).map(|&(_, rule)| rule);
                rule = deal(&mut self.rules, others.filter(|rule| !rule.has_b0()), rng)
                    .unwrap_or(rule);
                let title = format!("{}, {rule}", rule.name().unwrap_or_default());
                (title, soups::what_to_look_for(rule).unwrap_or_default(), 22)
            }
        };
        Ok(Scene {
            start: Start::soup(recipe, Seed::long_lived(rng), torus, rule)?,
            title,
            caption,
            is_donut,
            length: Duration::from_secs(seconds),
            quickening: None,
            find: None,
        })
    }

    fn rare_find(&mut self, rng: &mut Rng) -> Result<Scene, InputError> {
        let find = deal(&mut self.finds, FINDS.into_iter(), rng).unwrap_or(FINDS[0]);
        Ok(Scene {
            start: Start::soup(
                Some(Find::RECIPE),
                Seed::Given(find.seed),
                Topology::Plane,
                Rule::LIFE,
            )?,
            title: "A rare find".to_owned(),
            caption: "Most soups leave only the commonest objects. A census of many found this one.",
            is_donut: false,
            length: Duration::from_secs(90),
            quickening: None,
            find: Some(find),
        })
    }

    fn showpiece(&mut self, window: Window, rng: &mut Rng) -> Result<Scene, InputError> {
        let suits = |entry: &LibraryPattern| {
            let (width, height) = entry.pattern().unwrap_or_default().extent();
            match entry.behaviour().0 {
                "Still life" => false,
                "Spaceship" | "Oscillator" => width.max(height) > SMALL_SIDE,
                _ => true,
            }
        };
        let Some(entry) = deal(&mut self.showpieces, catalog::library().filter(suits), rng) else {
            return self.next(window, rng);
        };
        // On the plane the camera travels with a ship, and fits an oscillator.
        let start = Start::library(entry, Some(Topology::Plane), None, window)?;
        let keeps_size = matches!(entry.behaviour().0, "Gun" | "Spaceship" | "Oscillator");
        let grows = !keeps_size;
        let credit = entry.discoverer().map(|name| format!(", by {name}"));
        Ok(Scene {
            start,
            title: entry.name().to_owned() + &credit.unwrap_or_default(),
            caption: entry.description(),
            is_donut: false,
            length: Duration::from_secs(if grows { 40 } else { 18 }),
            quickening: grows.then_some(Duration::from_secs(7)),
            find: None,
        })
    }
}

fn deal<T>(deck: &mut Vec<T>, all: impl Iterator<Item = T>, rng: &mut Rng) -> Option<T> {
    if deck.is_empty() {
        deck.extend(all);
        deck.shuffle(rng);
    }
    deck.pop()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_scene_can_be_built_on_a_small_terminal() {
        let (mut programme, mut rng) = (Programme::default(), crate::rng::seeded(1));
        for _ in 0..150 {
            let scene = programme
                .next(Window::of_glyphs((60, 16).into()), &mut rng)
                .unwrap();
            let board = scene.start.build().unwrap();
            assert!(
                !scene.caption.is_empty() && (board.torus().is_some() || !scene.is_donut),
                "{}",
                scene.title
            );
        }
    }
}
