//! The four levels: how far each sees, and how well it judges what it sees.

use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom};

use super::bitboard::Shape;
use super::book;
use super::endgame::PathFinder;
use super::eval::Judgement;
use super::position::{CellId, CellSet, SearchPosition};
use super::search::Searcher;
use crate::rng::{self, Rng};
use crate::tron::Heading;
use crate::versus::{Budget, Level};

/// `easy` avoids a dead end with fewer cells than this.
const EASY_SIGHT: usize = 10;

/// `easy` picks a new heading at random about once in this many steps.
const EASY_STEPS_PER_TURN: u32 = 8;

/// When `expert` stops searching, unless it is stopped sooner.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Effort {
    /// After a number of nodes, so that a seed gives the same game every time.
    Fixed,
    UntilStopped,
}

/// The settings of a level that searches.
#[derive(Clone, Copy)]
struct Strength {
    depth: i32,
    nodes: u64,
    judgement: Judgement,
    plans_endgame: bool,
    has_book: bool,
}

impl Strength {
    fn of(level: Level, effort: Effort) -> Option<Self> {
        let (depth, nodes, judgement) = match (level, effort) {
            (Level::Easy, _) => return None,
            (Level::Medium, _) => (1, 5_000, Judgement::Nearby),
            (Level::Hard, _) => (2, 5_000, Judgement::Voronoi),
            (Level::Expert, Effort::Fixed) => (80, 120_000, Judgement::Network),
            (Level::Expert, Effort::UntilStopped) => (80, u64::MAX, Judgement::Network),
        };
        Some(Self {
            depth,
            nodes,
            judgement,
            plans_endgame: level > Level::Medium,
            has_book: level == Level::Expert,
        })
    }
}

/// One seat's computer, for one game.
pub(crate) struct Computer {
    strength: Option<Strength>,
    rng: Rng,
    last_move: Option<Heading>,
    /// Allocated at the first move that needs it.
    searcher: Option<Searcher>,
    finder: PathFinder,
}

impl Computer {
    pub(crate) fn new(level: Level, effort: Effort, seed: u64) -> Self {
        Self {
            strength: Strength::of(level, effort),
            rng: rng::seeded(seed),
            last_move: None,
            searcher: None,
            finder: PathFinder::new(),
        }
    }

    /// A move into a free cell, or `None` if there is none. It is the best so far as soon as
    /// `should_stop` says so; a book move, a forced one and a solved endgame come at once.
    pub(crate) fn choose(
        &mut self,
        position: &SearchPosition,
        should_stop: &dyn Fn() -> bool,
    ) -> Option<Heading> {
        self.last_move = match self.strength {
            Some(strength) => self.search(
                position,
                strength,
                &mut Budget::new(strength.nodes, should_stop),
            ),
            None => self.wander(position),
        };
        self.last_move
    }

    fn search(
        &mut self,
        position: &SearchPosition,
        strength: Strength,
        budget: &mut Budget,
    ) -> Option<Heading> {
        let Self {
            searcher,
            finder,
            rng,
            ..
        } = self;
        if strength.has_book
            && let Some(heading) = book::moves(position).choose(rng)
        {
            return Some(heading);
        }
        let searcher =
            searcher.get_or_insert_with(|| Searcher::new(strength.depth, strength.judgement));
        let mut exits = position.free.exits(position.me);
        match searcher.is_separated(position) {
            true if strength.plans_endgame => finder.choose(position, budget, rng),
            true => finder.greedy(position, rng),
            false if exits.len() < 2 => exits.next(),
            false => {
                // On a large arena depth 1 may not finish, or may score all moves alike.
                let is_large = matches!(position.free.shape, Shape::Large | Shape::Huge);
                let preferred = is_large.then(|| finder.greedy(position, rng)).flatten();
                Some(searcher.choose(position, preferred, budget, rng)?.0)
            }
        }
    }

    /// `easy`: mostly straight on, while no other way has more room in sight.
    fn wander(&mut self, position: &SearchPosition) -> Option<Heading> {
        let room = |heading| room_in_sight(&position.free, position.me.towards(heading));
        let exits = position.free.exits(position.me);
        let most = exits.clone().map(room).max()?;
        let safest: Vec<Heading> = exits.filter(|&heading| room(heading) == most).collect();
        if let Some(ahead) = self.last_move
            && safest.contains(&ahead)
            && !self.rng.random_ratio(1, EASY_STEPS_PER_TURN)
        {
            return Some(ahead);
        }
        safest.choose(&mut self.rng).copied()
    }
}

/// A flood fill from `first` that counts up to [`EASY_SIGHT`].
fn room_in_sight(free: &CellSet, first: CellId) -> usize {
    let mut found = vec![first];
    let mut searched: usize = 0;
    while found.len() < EASY_SIGHT
        && let Some(&cell) = found.get(searched)
    {
        searched += 1;
        for next in free.exits(cell).map(|heading| cell.towards(heading)) {
            if !found.contains(&next) {
                found.push(next);
            }
        }
    }
    found.len().min(EASY_SIGHT)
}
