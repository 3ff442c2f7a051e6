//! Several trees as the layers of one board, in which a cell has a bit of each.

use rustc_hash::FxHashMap;

use super::{LEAF_LEVEL, LEAF_SIDE, Leaf, Level, MIN_LEVEL, Node, Quadtree};
use crate::life::rules::{BoardError, MAX_LAYERS, bits};

/// One square in every layer.
type Square = [Node; MAX_LAYERS];

impl Quadtree {
    /// The roots of `layers`, all of the one level that is given with them.
    pub(crate) fn common_roots<'a>(
        layers: impl Iterator<Item = &'a Self> + Clone,
    ) -> (Vec<Node>, Level) {
        let levels = layers.clone().map(|layer| layer.level);
        let level = levels.max().unwrap_or(MIN_LEVEL);
        (layers.map(|layer| layer.root_at(level)).collect(), level)
    }

    /// New layers, in which each cell of the first of `layers` has the bits that `change` makes of
    /// its old ones.
    pub(crate) fn map_cells(
        layers: &[Self],
        change: impl Fn(u16) -> u16,
    ) -> Result<Vec<Self>, BoardError> {
        let (roots, level) = Self::common_roots(layers.iter());
        let root: Square = std::array::from_fn(|bit| roots.get(bit).cloned().unwrap_or_default());
        let mapped = map_square(&root, level, &change, &mut FxHashMap::default());
        mapped
            .into_iter()
            .map(|root| Self::new(root, level))
            .collect()
    }
}

fn map_square(
    square: &Square,
    level: Level,
    change: &impl Fn(u16) -> u16,
    known: &mut FxHashMap<[usize; MAX_LAYERS], Square>,
) -> Square {
    let addresses = square.each_ref().map(Node::address);
    if square[0].is_empty() {
        return Square::default();
    } else if let Some(mapped) = known.get(&addresses) {
        return mapped.clone();
    }
    let mapped: Square = if level == LEAF_LEVEL {
        map_leaves(square, change).map(|rows| Node::leaf(&rows))
    } else {
        let quadrants: [Square; 4] = std::array::from_fn(|index| {
            let quadrant = square
                .each_ref()
                .map(|node| node.quadrants()[index].clone());
            map_square(&quadrant, level - 1, change, known)
        });
        std::array::from_fn(|bit| {
            Node::branch(quadrants.each_ref().map(|nodes| nodes[bit].clone()))
        })
    };
    known.insert(addresses, mapped.clone());
    mapped
}

fn map_leaves(square: &Square, change: impl Fn(u16) -> u16) -> [Leaf; MAX_LAYERS] {
    let mut leaves = [[0; LEAF_SIDE]; MAX_LAYERS];
    for (y, &row) in square[0].rows().iter().enumerate() {
        for x in bits::runs(&[row.into()]).flatten() {
            let layers = square.iter().enumerate();
            let old = layers.map(|(bit, node)| ((node.rows()[y] >> x & 1) as u16) << bit);
            let new = change(old.sum());
            for (bit, rows) in leaves.iter_mut().enumerate() {
                rows[y] |= u32::from(new >> bit & 1) << x;
            }
        }
    }
    leaves
}
