//! The computer player. It sees a [`Field`], and knows nothing of clocks or threads.
//!
//! While the riders can meet, [`search`] looks ahead and [`judge`] values what it finds there, by
//! [`territory`] and a [`network`], or by [`lengths`] where they have parted. Once they are apart in
//! the game itself, [`fill`] seeks the longest path.

mod bitboard;
mod chambers;
mod field;
mod fill;
mod judge;
mod lengths;
mod network;
mod novice;
mod race;
mod rooms;
mod search;
mod table;
mod territory;
#[cfg(test)]
mod tests;
mod thrift;
#[cfg(test)]
mod workshop;

use rand::RngExt;

use super::Heading;
use crate::rng::{self, Rng};
use crate::versus::Budget;
use crate::versus::Level;
use bitboard::Shape;
pub(super) use field::Field;
use fill::Filler;
use search::Searcher;

/// When the expert stops thinking, unless it is stopped sooner.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Effort {
    /// After a count of positions, so that a seed gives the same game every time.
    Fixed,
    UntilStopped,
}

/// How well a level that searches plays.
struct Skill {
    /// In steps.
    depth: i32,
    /// For a move, in the units of a [`Budget`].
    work: u64,
    /// How many moves in a hundred are left to the [`novice`].
    lapses: u32,
    plans_the_endgame: bool,
}

impl Skill {
    const MEDIUM: Self = Self {
        depth: 1,
        lapses: 40,
        plans_the_endgame: false,
        ..Self::HARD
    };
    const HARD: Self = Self {
        depth: 2,
        work: 5_000,
        lapses: 10,
        ..Self::EXPERT
    };
    const EXPERT: Self = Self {
        depth: 80,
        work: 120_000,
        lapses: 0,
        plans_the_endgame: true,
    };

    fn of(level: Level, effort: Effort) -> Option<Self> {
        match (level, effort) {
            (Level::Easy, _) => None,
            (Level::Medium, _) => Some(Self::MEDIUM),
            (Level::Hard, _) => Some(Self::HARD),
            (Level::Expert, Effort::Fixed) => Some(Self::EXPERT),
            (Level::Expert, Effort::UntilStopped) => Some(Self {
                work: u64::MAX,
                ..Self::EXPERT
            }),
        }
    }
}

/// One seat's computer, for one game.
pub(super) struct Computer {
    skill: Option<Skill>,
    rng: Rng,
    last_move: Option<Heading>,
    /// Made at the first move that needs it.
    searcher: Option<Searcher>,
    filler: Filler,
}

impl Computer {
    pub(super) fn new(level: Level, effort: Effort, seed: u64) -> Self {
        Self {
            skill: Skill::of(level, effort),
            rng: rng::seeded(seed),
            last_move: None,
            searcher: None,
            filler: Filler::new(),
        }
    }

    /// A move into a free cell, or `None` if there is none. It is the best so far as soon as
    /// `should_stop` says so; a forced move and a solved endgame are answered at once.
    pub(super) fn choose(
        &mut self,
        field: &Field,
        should_stop: &dyn Fn() -> bool,
    ) -> Option<Heading> {
        self.last_move = self.think(field, should_stop);
        self.last_move
    }

    fn think(&mut self, field: &Field, should_stop: &dyn Fn() -> bool) -> Option<Heading> {
        let is_awake = |skill: &&Skill| !self.rng.random_ratio(skill.lapses, 100);
        let Some(skill) = self.skill.as_ref().filter(is_awake) else {
            return novice::choose(field, self.last_move, &mut self.rng);
        };
        let searcher = self
            .searcher
            .get_or_insert_with(|| Searcher::new(skill.depth));
        let mut budget = Budget::new(skill.work, should_stop);
        let mut exits = field.free.exits(field.me);
        match searcher.are_apart(field) {
            true if skill.plans_the_endgame => {
                self.filler.choose(field, &mut budget, &mut self.rng)
            }
            true => self.filler.greedy(field, &mut self.rng),
            false if exits.len() < 2 => exits.next(),
            false => {
                // A vast arena may leave no time for even one pass, and hides small gains.
                let is_vast = matches!(field.free.shape, Shape::Large | Shape::Huge);
                let favourite = is_vast.then(|| self.filler.greedy(field, &mut self.rng));
                let choice =
                    searcher.choose(field, favourite.flatten(), &mut budget, &mut self.rng);
                choice.map(|(heading, _)| heading)
            }
        }
    }
}
