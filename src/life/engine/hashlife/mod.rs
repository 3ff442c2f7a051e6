//! Steps the plane by Gosper's Hashlife.
//!
//! The plane is a quadtree in which equal squares are one node ([`store`]), and each node remembers
//! what becomes of its middle ([`descent`]). So whatever has happened once, anywhere and at any
//! time, is not worked out again, and a step of 2ⁿ generations can cost as little as one. The
//! recursion ends at 64×64, which the vector kernels step directly. Generations and B0 rules have
//! several [`layers`] there.
//!
//! The store is only a cache. Boards go in and come out as [`Quadtree`]s, which know nothing of it,
//! so it can drop whatever the present step does not need ([`collect`]).

#![expect(
    clippy::inline_always,
    reason = "look-ups overlap, and keep their keys in registers"
)]

mod collect;
mod descent;
mod export;
mod interner;
mod layers;
mod store;
#[cfg(test)]
mod tests;

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use super::kernel::{Kernel, Logic};
use super::{Budget, Limit};
use crate::life::rules::quadtree::{Level, MIN_LEVEL, Node, Quadtree};
use crate::life::rules::{Plane, Rule};
use collect::Keep;
use descent::{BRANCHES_PER_RESULT, Descent, LEAVES_PER_RESULT};
use export::{Exported, Layer};
use layers::{STACK_BRANCHES, STACK_LEAVES, Stack, Stacks};
use store::{Id, Store};

const _: () = assert!(Budget::STORE.most() / size_of::<store::Branch>() < interner::CAPACITY);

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
    stacks: Option<Stacks>,
    root: Root,
    /// The size of the store at which garbage is collected.
    pub(super) memory_limit: usize,
    /// What the step under way must not lose to a collection.
    unfinished: Vec<Id>,
    /// One for each layer.
    exported: RefCell<Vec<Exported>>,
}

impl HashLife {
    /// An empty plane.
    pub(super) fn new(rule: Rule, memory_limit: usize) -> Self {
        Self {
            store: Store::new(),
            logic: Logic::of(rule),
            stacks: Stacks::of(rule),
            root: Root {
                id: Id::EMPTY,
                level: MIN_LEVEL,
            },
            memory_limit,
            unfinished: Vec::new(),
            exported: RefCell::new(
                (0..rule.states.layers())
                    .map(|_| Exported::default())
                    .collect(),
            ),
        }
    }

    /// Puts `plane` in place of what is there. All that has been learnt still holds.
    pub(super) fn load(&mut self, plane: &Plane) -> Result<(), Limit> {
        self.unfinished.clear();
        self.root = self.import_layers(plane).or_else(|_| {
            self.root.id = Id::EMPTY;
            self.collect(Keep::RootResults);
            self.import_layers(plane)
        })?;
        Ok(())
    }

    fn import_layers(&mut self, plane: &Plane) -> Result<Root, Limit> {
        let (roots, level) = Quadtree::common_roots(plane.layers());
        let mut layers = Stack::default();
        for (id, root) in layers.iter_mut().zip(&roots) {
            *id = self.import(root, &mut FxHashMap::default())?;
        }
        let Some(stacks) = self.stacks else {
            return Ok(Root {
                id: layers[0],
                level,
            });
        };
        let limit = self.memory_limit;
        let make_room = |store: &mut Store| make_room_to_import(store, limit);
        let known = &mut FxHashMap::default();
        let id = stacks.zip(
            &mut self.store,
            layers,
            level,
            plane.generation,
            &make_room,
            known,
        )?;
        Ok(Root { id, level })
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
        make_room_to_import(&mut self.store, self.memory_limit)?;
        let id = match node {
            Node::Leaf(rows) => self.store.leaf(rows),
            _ => self.store.branch(quadrants),
        };
        known.insert(node.address(), id);
        Ok(id)
    }

    /// The layers of the board that is on the plane.
    #[expect(clippy::expect_used, reason = "the root has been checked")]
    pub(super) fn layers(&self) -> Vec<Quadtree> {
        self.export(self.root)
            .expect("a step that overflows is not made")
    }

    fn export(&self, root: Root) -> Result<Vec<Quadtree>, Limit> {
        let mut layers: Vec<Quadtree> = Vec::new();
        for (number, exported) in self.exported.borrow_mut().iter_mut().enumerate() {
            let layer = Layer {
                store: &self.store,
                stacks: self.stacks.as_ref(),
                number,
            };
            layers.push(Quadtree::new(
                exported.root(layer, root.id, root.level),
                root.level,
            )?);
        }
        Ok(layers)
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
            stacks: self.stacks.as_ref(),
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
            root.id = self.store.middle(quadrants);
            root.level -= 1;
        }
        root
    }

    /// Makes room for a slice of work, and says how many results that is.
    fn make_room(&mut self) -> Result<usize, Limit> {
        /// More than the squares that can be under way at once, and that padding and trimming add.
        const SPARE_RESULTS: usize = 160;
        // A stack takes several times as long as a leaf, and as much room.
        let (cost, leaves, branches) = match self.stacks {
            Some(_) => (4, STACK_LEAVES, STACK_BRANCHES),
            None => (1, 1, 0),
        };
        let budget = (SLICE_RESULTS.min(self.memory_limit >> 12) / cost).max(1);
        let results = budget + SPARE_RESULTS;
        let squares = results * LEAVES_PER_RESULT;
        let reserve = |store: &mut Store| {
            store.reserve(
                squares * leaves,
                squares * branches + results * BRANCHES_PER_RESULT,
            )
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
                return Err(out_of_memory(self.memory_limit));
            }
        }
        reserve(&mut self.store).map_err(|_| out_of_memory(self.memory_limit))?;
        Ok(budget)
    }

    fn collect(&mut self, keep: Keep) {
        self.exported.get_mut().fill_with(Exported::default);
        self.unfinished.push(self.root.id);
        self.store.collect(&mut self.unfinished, keep);
        self.root.id = self.unfinished.pop().unwrap_or_default();
    }
}

/// Makes room for one more square of a board that is being taken in.
fn make_room_to_import(store: &mut Store, limit: usize) -> Result<(), Limit> {
    if store.bytes() > limit || store.reserve(1, STACK_BRANCHES).is_err() {
        return Err(out_of_memory(limit));
    }
    Ok(())
}

fn out_of_memory(limit: usize) -> Limit {
    Limit::Memory(limit.div_ceil(1 << 20))
}
