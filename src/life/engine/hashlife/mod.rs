//! Steps the plane by Gosper's Hashlife.
//!
//! The plane is a quadtree in which equal squares are one node ([`store`]), and each node remembers
//! what becomes of its middle ([`descent`]). So whatever has happened once, anywhere and at any
//! time, is not worked out again, and a step of 2ⁿ generations can cost as little as one. The
//! recursion ends at 64×64, which the vector kernels step directly.
//!
//! The store is only a cache. Boards go in and come out as [`Quadtree`]s, which know nothing of it,
//! so it can drop whatever the present step does not need ([`collect`]).

#![expect(
    clippy::inline_always,
    reason = "look-ups overlap, and keep their keys in registers"
)]

mod collect;
mod descent;
mod store;
mod table;
#[cfg(test)]
mod tests;

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use super::Limit;
use super::kernel::{Kernel, Logic};
use crate::life::rules::Automaton;
use crate::life::rules::quadtree::{Level, MIN_LEVEL, Node, Quadtree};
use collect::Keep;
use descent::{BRANCHES_PER_RESULT, Descent, LEAVES_PER_RESULT};
use store::{Id, Store};

/// The size of the store at which garbage is collected.
pub(super) const MEMORY_BYTES: usize = 1 << 30;
const _: () = assert!(MEMORY_BYTES / size_of::<store::Branch>() < table::CAPACITY);

/// The results that are worked out in one slice of work: about a millisecond.
const SLICE_RESULTS: usize = 2048;

/// A square of a lower level has too few cells to overflow a quadtree.
const OVERFLOW_LEVEL: Level = 32;

/// A square round the origin that holds every live cell.
#[derive(Debug, Clone, Copy)]
struct Root {
    id: Id,
    level: Level,
}

#[derive(Debug)]
pub(super) struct HashLife {
    store: Store,
    logic: Logic,
    root: Root,
    pub(super) memory_limit: usize,
    /// What the step under way must not lose to a collection.
    unfinished: Vec<Id>,
    exported: RefCell<Exported>,
}

impl HashLife {
    /// An empty plane, under a two-state rule without B0.
    pub(super) fn new(rule: Automaton, memory_limit: usize) -> Self {
        Self {
            store: Store::new(),
            logic: Logic::of(rule),
            root: Root {
                id: Id::EMPTY,
                level: MIN_LEVEL,
            },
            memory_limit,
            unfinished: Vec::new(),
            exported: RefCell::default(),
        }
    }

    /// Puts `cells` on the plane in place of what is there. All that has been learnt still holds.
    pub(super) fn load(&mut self, cells: &Quadtree) -> Result<(), Limit> {
        let (root, level) = cells.root();
        self.unfinished.clear();
        let id = self.import(root, &mut FxHashMap::default()).or_else(|_| {
            self.root.id = Id::EMPTY;
            self.collect(Keep::RootResults);
            self.import(root, &mut FxHashMap::default())
        })?;
        self.root = Root { id, level };
        Ok(())
    }

    fn import(&mut self, node: &Node, known: &mut FxHashMap<usize, Id>) -> Result<Id, Limit> {
        if let Some(&id) = known.get(&node.address()) {
            return Ok(id);
        }
        let mut quadrants = [Id::EMPTY; 4];
        if let Node::Branch(_) = node {
            for (id, quadrant) in quadrants.iter_mut().zip(node.quadrants()) {
                *id = self.import(quadrant, known)?;
            }
        }
        if self.store.bytes() > self.memory_limit || self.store.reserve(1, 1).is_err() {
            return Err(self.out_of_memory());
        }
        let id = match node {
            Node::Leaf(rows) => self.store.leaf(rows),
            _ => self.store.branch(quadrants),
        };
        known.insert(node.address(), id);
        Ok(id)
    }

    /// The cells that are on the plane.
    #[expect(clippy::expect_used, reason = "the root has been checked")]
    pub(super) fn cells(&self) -> Quadtree {
        self.export(self.root)
            .expect("a step that overflows is not made")
    }

    fn export(&self, root: Root) -> Result<Quadtree, Limit> {
        let node = self.exported.borrow_mut().root(&self.store, root.id);
        Ok(Quadtree::new(node, root.level)?)
    }

    /// Works for a moment on a step of 2 to the power of `exponent` generations, and says whether it
    /// has been made. Until then, and after an error, the plane is as it was.
    pub(super) fn try_step(&mut self, kernel: Kernel, exponent: u32) -> Result<bool, Limit> {
        let budget = self.make_room()?;
        // Cells move at most one place a generation. So from the middle quarter of a square, in an
        // eighth as many generations as its side has cells, they stay inside its result.
        let level = (self.root.level + 2).max(exponent + 3);
        let padded = (self.root.level..level).fold(self.root.id, |id, _| self.store.padded(id));
        self.unfinished.clear();
        let mut descent = Descent {
            store: &mut self.store,
            kernel,
            logic: &self.logic,
            exponent,
            budget,
            unfinished: &mut self.unfinished,
        };
        let Some(id) = descent.result(padded, level) else {
            return Ok(false);
        };
        let root = self.trimmed(Root {
            id,
            level: level - 1,
        });
        if root.level >= OVERFLOW_LEVEL {
            self.export(root)?;
        }
        self.root = root;
        Ok(true)
    }

    /// The smallest root with the same cells.
    fn trimmed(&mut self, mut root: Root) -> Root {
        while root.level > MIN_LEVEL {
            let quadrants = self.store.quadrants(root.id);
            let has_only_a_middle = (0..4).all(|index| {
                let parts = self.store.quadrants(quadrants[index]);
                (0..4).all(|part| part == 3 - index || parts[part] == Id::EMPTY)
            });
            if !has_only_a_middle {
                break;
            }
            (root.id, root.level) = (self.store.middle(quadrants), root.level - 1);
        }
        root
    }

    /// Makes room for a slice of work, and says how many results that is.
    fn make_room(&mut self) -> Result<usize, Limit> {
        /// More than the squares that can be under way at once, and that padding and trimming add.
        const SPARE_RESULTS: usize = 160;
        let budget = SLICE_RESULTS.min(self.memory_limit >> 12).max(1);
        let results = budget + SPARE_RESULTS;
        let reserve = |store: &mut Store| {
            store.reserve(results * LEAVES_PER_RESULT, results * BRANCHES_PER_RESULT)
        };
        if reserve(&mut self.store).is_err() {
            // The system has less to give than our limit, so what we have must do.
            self.memory_limit = self.memory_limit.min(self.store.bytes());
        }
        if self.store.bytes() >= self.memory_limit {
            self.collect(Keep::AllResults);
            if self.store.bytes() > self.memory_limit / 2 {
                self.collect(Keep::RootResults);
            }
            // With less free than this, nearly all the time would go into collecting.
            if self.store.bytes() > self.memory_limit / 8 * 7 {
                return Err(self.out_of_memory());
            }
        }
        reserve(&mut self.store).map_err(|_| self.out_of_memory())?;
        Ok(budget)
    }

    fn collect(&mut self, keep: Keep) {
        self.exported.take();
        self.unfinished.push(self.root.id);
        self.store.collect(&mut self.unfinished, keep);
        self.root.id = self.unfinished.pop().unwrap_or_default();
    }

    fn out_of_memory(&self) -> Limit {
        Limit::Memory(self.memory_limit.div_ceil(1 << 20))
    }
}

/// The squares that have lately been handed out. With them a board costs only what is new in it,
/// and shares the rest with the boards before.
#[derive(Debug, Default)]
struct Exported {
    nodes: FxHashMap<Id, Node>,
    /// With more squares than this, most are likely to be of the past, and all are forgotten.
    limit: usize,
}

impl Exported {
    fn root(&mut self, store: &Store, id: Id) -> Node {
        if self.nodes.len() > self.limit {
            self.nodes.clear();
        }
        let is_fresh = self.nodes.is_empty();
        let root = self.node(store, id);
        if is_fresh {
            self.limit = 2 * self.nodes.len() + (1 << 16);
        }
        root
    }

    fn node(&mut self, store: &Store, id: Id) -> Node {
        if id == Id::EMPTY {
            return Node::Empty;
        } else if let Some(node) = self.nodes.get(&id) {
            return node.clone();
        }
        let node = if id.is_leaf() {
            Node::leaf(store.rows(id))
        } else {
            Node::branch(store.quadrants(id).map(|id| self.node(store, id)))
        };
        self.nodes.insert(id, node.clone());
        node
    }
}
