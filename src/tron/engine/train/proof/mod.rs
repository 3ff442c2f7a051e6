//! A proof that player 1 can draw or win against a rival who sees each move, and its opening book.
//!
//! It is a depth-first search of an AND/OR tree: one move of ours must hold against every reply.
//! The engine only suggests our moves. Each leaf is exact, so a wrong suggestion can lose a proof
//! but cannot make one.

mod cells;
mod leaves;
#[cfg(test)]
mod tests;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::rng::{Rng, seeded};
use crate::tron::engine::book::letter;
use crate::tron::engine::eval::{Judgement, Score};
use crate::tron::engine::position::SearchPosition;
use crate::tron::engine::search::Searcher;
use crate::tron::{Game, Heading, Player, Turn};
use crate::versus::Budget;
use cells::{Cells, flood, towards};
use leaves::Leaves;

/// A move that the engine scores below this is not tried.
const HOPELESS: Score = -300;

/// While this many cells are free, the proof takes in every move that is about as good as the best.
const VARIETY_CELLS: u32 = 84;
const VARIETY_MARGIN: Score = 25;

/// A position is in the book if its proof has this many nodes. The search is left the rest.
const BOOK_NODES: u64 = 2000;

#[derive(Clone, Copy)]
struct Node {
    free: Cells,
    me: Cells,
    rival: Cells,
}

impl Node {
    fn exits(self, head: Cells) -> impl Iterator<Item = Heading> {
        let is_free = move |&heading: &Heading| towards(head, heading) & self.free != 0;
        Heading::ALL.into_iter().filter(is_free)
    }

    /// Each reply to our move that does not crash, and where it leads.
    fn replies(self, ours: Heading) -> impl Iterator<Item = (Heading, Self)> {
        let me = towards(self.me, ours);
        self.exits(self.rival).filter_map(move |reply| {
            let rival = towards(self.rival, reply);
            let free = self.free & !(me | rival);
            (me != rival).then_some((reply, Self { free, me, rival }))
        })
    }

    /// Cells that neither rider can reach make no difference.
    fn key(self) -> u128 {
        let reachable = flood(self.me | self.rival, self.free);
        cells::key(reachable, [self.me, self.rival])
    }
}

/// The moves that are proved in one position.
#[derive(Default)]
struct Proved {
    moves: Vec<Heading>,
    /// The size of their proofs as a tree, in which a transposition counts again.
    nodes: u64,
}

pub(crate) struct Proof {
    root: Node,
    /// The transposition table. An entry without moves has failed.
    table: FxHashMap<u128, Proved>,
    leaves: Leaves,
    searcher: Searcher,
    rng: Rng,
}

impl Proof {
    /// `None` if no proof is found. The rival may turn back in the first step, and we may not.
    pub(crate) fn of(game: &Game) -> Option<Self> {
        let arena = game.arena();
        let (width, height) = cells::MAX_SIZE;
        assert!(arena.width() <= width && arena.height() <= height);
        let free = arena.points().filter(|&point| game.is_empty(point));
        let [me, rival] = Player::BOTH.map(|player| cells::at(game.head(player)));
        let root = Node {
            free: free.map(cells::at).sum(),
            me,
            rival,
        };
        let mut proof = Self {
            root,
            table: FxHashMap::default(),
            leaves: Leaves::new(),
            searcher: Searcher::new(80, Judgement::Network),
            rng: seeded(0),
        };
        proof.expand(root, Some(game.heading(Player::One).after(Turn::Back)))?;
        Some(proof)
    }

    /// How many positions were searched.
    pub(crate) fn positions(&self) -> usize {
        self.table.len()
    }

    /// The size of the proof of `node`, if there is one.
    fn prove(&mut self, node: Node) -> Option<u64> {
        let Node { free, me, rival } = node;
        let ours = flood(me, free);
        let theirs = flood(rival, free);
        if ours & theirs == 0 {
            return self
                .leaves
                .outlasts((ours, me), (theirs, rival), 0)
                .then_some(1);
        }
        match self.table.get(&node.key()) {
            Some(known) => (!known.moves.is_empty()).then_some(known.nodes),
            None if self.leaves.walls_off(free, me, rival) => Some(1),
            None => self.expand(node, None),
        }
    }

    /// Tries our moves in the engine's order.
    fn expand(&mut self, node: Node, forbidden: Option<Heading>) -> Option<u64> {
        let mut position = SearchPosition {
            free: self.leaves.cell_set(node.free).clone(),
            me: cells::cell(node.me),
            rival: cells::cell(node.rival),
        };
        if let Some(back) = forbidden {
            position.forbid(back);
        }
        let cells = flood(node.me | node.rival, node.free).count_ones();
        let mut proved = Proved::default();
        let mut floor = HOPELESS;
        while let Some((ours, score)) = self.suggest(&position, cells)
            && score >= floor
        {
            position.forbid(ours);
            let replies = node.replies(ours).map(|(_, next)| self.prove(next));
            let Some(nodes) = replies.sum::<Option<u64>>() else {
                continue;
            };
            proved.moves.push(ours);
            proved.nodes += 1 + nodes;
            floor = floor.max(score - VARIETY_MARGIN);
            if cells < VARIETY_CELLS {
                break;
            }
        }
        let nodes = (!proved.moves.is_empty()).then_some(proved.nodes);
        self.table.insert(node.key(), proved);
        nodes
    }

    /// A wrong suggestion costs more the more `cells` are left, so the search is deeper there.
    fn suggest(&mut self, position: &SearchPosition, cells: u32) -> Option<(Heading, Score)> {
        self.searcher.max_depth = (cells as i32 / 4 - 5).max(1);
        let mut budget = Budget::new(u64::MAX, &|| false);
        self.searcher
            .choose(position, None, &mut budget, &mut self.rng)
    }

    /// The top of the proof, in the format of [`crate::tron::engine::book`].
    pub(crate) fn book(&self) -> String {
        let mut lines: Vec<String> = Vec::new();
        self.list(self.root, "", &mut FxHashSet::default(), &mut lines);
        lines.join("\n") + "\n"
    }

    /// Adds the lines that go on from `steps`. A line that another begins with is left out.
    fn list(&self, node: Node, steps: &str, listed: &mut FxHashSet<u128>, lines: &mut Vec<String>) {
        let proved = self.table.get(&node.key());
        let Some(proved) = proved.filter(|proved| proved.nodes >= BOOK_NODES) else {
            return;
        };
        if !listed.insert(cells::key(node.free, [node.me, node.rival])) {
            return;
        }
        for &ours in &proved.moves {
            let line = format!("{steps}{}", letter(ours));
            let before = lines.len();
            for (reply, next) in node.replies(ours) {
                self.list(next, &format!("{line}{} ", letter(reply)), listed, lines);
            }
            if lines.len() == before {
                lines.push(line);
            }
        }
    }
}
