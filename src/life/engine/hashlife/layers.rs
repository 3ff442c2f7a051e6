//! Hashlife under a Generations or a B0 rule, where a square of 32×32 is more than one leaf.
//!
//! Such a square is a *stack*: a leaf for each of the board's layers, and a last one that holds the
//! background's state. So the same cells on another background are another square, with results of
//! its own. A stack is stored as branches of four, so hash consing and garbage collection need not
//! know of it. All stacks of one rule are equally deep, so no stack is ever a square of cells too.

use rustc_hash::FxHashMap;

use super::store::{Id, Store};
use crate::life::engine::kernel::{Kernel, Logic};
use crate::life::rules::quadtree::{LEAF_LEVEL, LEAF_SIDE, Leaf, Level};
use crate::life::rules::{MAX_LAYERS, Rule};

/// Room for the most layers and the background, in whole branches.
pub(super) const STACK_LEAVES: usize = (MAX_LAYERS + 1).next_multiple_of(4);
/// The most branches in one stack.
pub(super) const STACK_BRANCHES: usize = STACK_LEAVES / 4 + 1;

/// One square, as an id for each layer and for the background.
pub(super) type Stack = [Id; STACK_LEAVES];

/// The stacks of one rule.
#[derive(Debug, Clone, Copy)]
pub(super) struct Stacks {
    rule: Rule,
    layers: usize,
}

impl Stacks {
    /// `None` for a rule whose squares are single leaves.
    pub(super) fn of(rule: Rule) -> Option<Self> {
        let layers = rule.states.layers();
        (!rule.is_plain()).then_some(Self { rule, layers })
    }

    fn is_one_branch(&self) -> bool {
        self.layers < 4
    }

    fn pack(&self, store: &mut Store, stack: &Stack) -> Id {
        let branches: &[[Id; 4]] = stack.as_chunks().0;
        if stack[0] == Id::EMPTY {
            return Id::EMPTY;
        } else if self.is_one_branch() {
            return store.branch(branches[0]);
        }
        let mut quadrants = [Id::EMPTY; 4];
        for (id, &branch) in quadrants.iter_mut().zip(branches) {
            *id = store.branch(branch);
        }
        store.branch(quadrants)
    }

    pub(super) fn unpack(&self, store: &Store, id: Id) -> Stack {
        let branches = if self.is_one_branch() {
            [id, Id::EMPTY, Id::EMPTY, Id::EMPTY]
        } else {
            store.quadrants(id)
        };
        std::array::from_fn(|index| store.quadrants(branches[index / 4])[index % 4])
    }

    fn background_leaf(&self, store: &mut Store, generation: u64) -> Id {
        let mut rows: Leaf = [0; LEAF_SIDE];
        rows[0] = self.rule.background(generation).into();
        store.leaf(&rows)
    }

    /// One tree of stacks, from a tree of leaves for each layer. `make_room` is called before each
    /// square is added.
    pub(super) fn zip<E>(
        &self,
        store: &mut Store,
        layers: Stack,
        level: Level,
        generation: u64,
        make_room: &impl Fn(&mut Store) -> Result<(), E>,
        known: &mut FxHashMap<Stack, Id>,
    ) -> Result<Id, E> {
        if layers[0] == Id::EMPTY {
            return Ok(Id::EMPTY);
        } else if let Some(&id) = known.get(&layers) {
            return Ok(id);
        }
        let id = if level == LEAF_LEVEL {
            make_room(store)?;
            let mut stack = layers;
            stack[self.layers] = self.background_leaf(store, generation);
            self.pack(store, &stack)
        } else {
            let mut quadrants = [Id::EMPTY; 4];
            for (index, id) in quadrants.iter_mut().enumerate() {
                let quadrant = layers.map(|layer| store.quadrants(layer)[index]);
                *id = self.zip(store, quadrant, level - 1, generation, make_room, known)?;
            }
            make_room(store)?;
            store.branch(quadrants)
        };
        known.insert(layers, id);
        Ok(id)
    }

    /// The background's leaf, which all of `four` have that are not empty.
    fn background(&self, four: &[Stack; 4]) -> Id {
        let mut leaves = four.iter().map(|stack| stack[self.layers]);
        leaves.find(|&leaf| leaf != Id::EMPTY).unwrap_or(Id::EMPTY)
    }

    /// The stack where four stacks meet.
    pub(super) fn middle(&self, store: &mut Store, four: [Id; 4]) -> Id {
        let four = four.map(|id| self.unpack(store, id));
        let mut middle = Stack::default();
        for (layer, id) in middle.iter_mut().enumerate().take(self.layers) {
            *id = store.middle(four.each_ref().map(|stack| stack[layer]));
        }
        middle[self.layers] = self.background(&four);
        self.pack(store, &middle)
    }

    /// The same, 1 to 16 `generations` on.
    pub(super) fn advance(
        &self,
        store: &mut Store,
        kernel: Kernel,
        logic: &Logic,
        four: [Id; 4],
        generations: usize,
    ) -> Id {
        let four = four.map(|id| self.unpack(store, id));
        // A background's state is also a generation at which it has that state.
        let start = u64::from(store.rows(self.background(&four))[0]);
        let quadrants: [[&Leaf; 4]; MAX_LAYERS] =
            std::array::from_fn(|layer| four.each_ref().map(|stack| store.rows(stack[layer])));
        let layers = &quadrants[..self.layers];
        let leaves = kernel.advance_layers(logic, &self.rule, layers, start, generations);
        let mut middle = Stack::default();
        for (id, rows) in middle.iter_mut().zip(&leaves[..self.layers]) {
            *id = store.leaf(rows);
        }
        middle[self.layers] = self.background_leaf(store, start + generations as u64);
        self.pack(store, &middle)
    }
}
