//! Copies a board out of the store.

use rustc_hash::FxHashMap;

use super::layers::Stacks;
use super::store::{Id, Store};
use crate::life::rules::quadtree::{LEAF_LEVEL, Level, Node};

/// The squares of one layer that have lately been handed out. With them a board costs only what is
/// new in it, and shares the rest with the boards before.
#[derive(Debug, Default)]
pub(super) struct Exported {
    nodes: FxHashMap<Id, Node>,
    /// With more squares than this, most are likely to be of the past, and all are forgotten.
    limit: usize,
}

/// Where a layer's leaves are found.
#[derive(Clone, Copy)]
pub(super) struct Layer<'a> {
    pub(super) store: &'a Store,
    pub(super) stacks: Option<&'a Stacks>,
    pub(super) number: usize,
}

impl Exported {
    pub(super) fn root(&mut self, layer: Layer, id: Id, level: Level) -> Node {
        if self.nodes.len() > self.limit {
            self.nodes.clear();
        }
        let is_fresh = self.nodes.is_empty();
        let root = self.node(layer, id, level);
        if is_fresh {
            self.limit = 2 * self.nodes.len() + (1 << 16);
        }
        root
    }

    fn node(&mut self, layer: Layer, id: Id, level: Level) -> Node {
        if id == Id::EMPTY {
            return Node::Empty;
        } else if let Some(node) = self.nodes.get(&id) {
            return node.clone();
        }
        let store = layer.store;
        let node = match (level, layer.stacks) {
            (LEAF_LEVEL, None) => Node::leaf(store.rows(id)),
            (LEAF_LEVEL, Some(stacks)) => {
                Node::leaf(store.rows(stacks.unpack(store, id)[layer.number]))
            }
            _ => Node::branch(
                store
                    .quadrants(id)
                    .map(|id| self.node(layer, id, level - 1)),
            ),
        };
        self.nodes.insert(id, node.clone());
        node
    }
}
