//! The tour's programme: soups, showpieces and other rules in turn, flat and as a donut.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use rand::seq::SliceRandom;
use ratatui::layout::Rect;

use super::pace::Speed;
use super::start::{self, Start};
use super::view::Zoom;
use crate::life::catalog::soups::{self, SoupRecipe};
use crate::life::catalog::{self, LibraryPattern};
use crate::life::formats::rule::NAMED_RULES;
use crate::life::rules::{Rule, Symmetry, Topology};
use crate::rng::Rng;
use crate::text::InputError;

/// A board is stale once this many reports in a row have had so few different populations.
const STALE_REPORTS: usize = 72;
const STALE_POPULATIONS: usize = 6;

#[derive(Debug, Clone, Copy)]
enum Act {
    Soup,
    Showpiece,
    DonutSoup,
    OtherRule,
    Symmetric,
    DonutShip,
    DonutRule,
}

const ACTS: [Act; 10] = [
    Act::Soup,
    Act::Showpiece,
    Act::DonutSoup,
    Act::OtherRule,
    Act::Showpiece,
    Act::Symmetric,
    Act::DonutShip,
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

/// A pattern up to this size fits the smallest donut, and is too slight for a scene on the plane.
const SMALL_SIDE: usize = 12;

pub(super) struct Scene {
    pub(super) start: Start,
    pub(super) title: String,
    pub(super) caption: &'static str,
    pub(super) is_donut: bool,
    pub(super) length: Duration,
    /// The speed doubles at this interval, if there is one.
    quickening: Option<Duration>,
}

impl Scene {
    pub(super) fn speed(&self, age: Duration) -> Speed {
        let doublings = self
            .quickening
            .map_or(0.0, |interval| age.div_duration_f32(interval));
        Speed(4 - u32::from(self.is_donut) + doublings as u32)
    }
}

/// Deals the scenes. Patterns and rules come from shuffled decks, so that all get their turn.
#[derive(Default)]
pub(super) struct Programme {
    act: usize,
    showpieces: Vec<LibraryPattern>,
    ships: Vec<LibraryPattern>,
    rules: Vec<Rule>,
}

impl Programme {
    pub(super) fn is_at_first_scene(&self) -> bool {
        self.act == 1
    }

    pub(super) fn next(&mut self, area: Rect, rng: &mut Rng) -> Result<Scene, InputError> {
        let act = ACTS[self.act % ACTS.len()];
        self.act += 1;
        let is_donut = matches!(act, Act::DonutSoup | Act::DonutShip | Act::DonutRule);
        let size = if is_donut {
            start::donut_size(area)
        } else {
            start::filling(area, Zoom::HALF_BLOCKS)
        };
        let torus = Topology::Torus(size);
        let (mut sowing, mut rule) = (None, Rule::LIFE);
        let (title, caption, seconds) = match act {
            Act::Showpiece | Act::DonutShip => {
                return self.showpiece(is_donut.then_some(torus), area, rng);
            }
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
                sowing = Some(SoupRecipe {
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
            start: Start::soup(sowing, start::short_seed(rng), torus, rule)?,
            title,
            caption,
            is_donut,
            length: Duration::from_secs(seconds),
            quickening: None,
        })
    }

    /// A small ship on the `donut`, or with none a larger pattern on the plane.
    fn showpiece(
        &mut self,
        donut: Option<Topology>,
        area: Rect,
        rng: &mut Rng,
    ) -> Result<Scene, InputError> {
        let is_donut = donut.is_some();
        let suits = |entry: &LibraryPattern| {
            let (width, height) = entry.pattern().unwrap_or_default().extent();
            let is_small = width.max(height) <= SMALL_SIDE;
            match entry.behaviour().0 {
                "Spaceship" => is_donut == is_small,
                "Still life" => false,
                "Oscillator" => !is_donut && !is_small,
                _ => !is_donut,
            }
        };
        let deck = if is_donut {
            &mut self.ships
        } else {
            &mut self.showpieces
        };
        let Some(entry) = deal(deck, catalog::library().filter(suits), rng) else {
            return self.next(area, rng);
        };
        // On the plane the camera travels with a ship, and fits an oscillator.
        let start = Start::library(entry, donut.or(Some(Topology::Plane)), None, area)?;
        let keeps_size = matches!(entry.behaviour().0, "Gun" | "Spaceship" | "Oscillator");
        let grows = start.topology == Topology::Plane && !keeps_size;
        let credit = entry.discoverer().map(|name| format!(", by {name}"));
        Ok(Scene {
            start,
            title: entry.name().to_owned() + &credit.unwrap_or_default(),
            caption: entry.description(),
            is_donut,
            length: Duration::from_secs(if grows { 40 } else { 18 }),
            quickening: grows.then_some(Duration::from_secs(7)),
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

/// The tour as it plays.
pub(super) struct Tour {
    pub(super) programme: Programme,
    pub(super) scene: Scene,
    pub(super) began: Instant,
}

/// Tells from its population that a soup has become dull. A true repeat may take far longer, while
/// a glider makes its rounds.
#[derive(Debug, Default)]
pub(super) struct Staleness(VecDeque<u64>);

impl Staleness {
    /// Takes the population of a new generation.
    pub(super) fn is_stale(&mut self, population: u64) -> bool {
        if self.0.len() == STALE_REPORTS {
            self.0.pop_front();
        }
        self.0.push_back(population);
        let mut distinct: Vec<u64> = self.0.iter().copied().collect();
        distinct.sort_unstable();
        distinct.dedup();
        let empty = self
            .0
            .iter()
            .rev()
            .take_while(|&&population| population == 0)
            .count();
        empty > STALE_REPORTS / 6
            || self.0.len() == STALE_REPORTS && distinct.len() <= STALE_POPULATIONS
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_scene_can_be_built_on_a_small_terminal() {
        let (mut programme, mut rng) = (Programme::default(), crate::rng::seeded(1));
        for _ in 0..150 {
            let scene = programme.next(Rect::new(0, 0, 60, 16), &mut rng).unwrap();
            let board = scene.start.build().unwrap();
            assert!(
                !scene.caption.is_empty() && (board.torus().is_some() || !scene.is_donut),
                "{}",
                scene.title
            );
        }
    }
}
