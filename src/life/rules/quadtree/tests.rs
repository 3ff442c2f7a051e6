//! The quadtree, against a plain set of cells.

use std::collections::BTreeSet;

use proptest::prelude::*;

use super::*;
use crate::life::rules::DotArea;
use crate::life::testing::config;

type Cells = BTreeSet<(i64, i64)>;

fn cells() -> impl Strategy<Value = Cells> {
    let coordinate = || prop_oneof![8 => -70..70_i64, 1 => -(1_i64 << 60)..1 << 60];
    prop::collection::btree_set((coordinate(), coordinate()), 0..40)
}

fn tree_of(cells: impl IntoIterator<Item = (i64, i64)>) -> Quadtree {
    let mut builder = Builder::default();
    for (x, y) in cells {
        builder.add_word(x, y, 1).unwrap();
    }
    builder.build().unwrap()
}

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn a_tree_holds_its_cells_and_knows_their_bounds(cells in cells()) {
        let tree = tree_of(cells.clone());
        prop_assert_eq!(tree.population(), cells.len() as u64);
        for &(x, y) in &cells {
            prop_assert!(tree.get(x, y));
            prop_assert_eq!(tree.get(x + 1, y), cells.contains(&(x + 1, y)));
        }
        let bounds = cells.iter().map(|&(x, y)| Region::new(x, y, 1, 1)).reduce(Region::union);
        prop_assert_eq!(tree.bounds(), bounds);
    }

    #[test]
    fn edits_are_those_of_sets(
        (one, other) in (cells(), cells()),
        (x, y, width, height) in (-80..80_i64, -80..80_i64, 0..99_u64, prop_oneof![0..99_u64, Just(u64::MAX)]),
    ) {
        let tree = tree_of(one.clone());
        let region = Region::new(x, y, width, height);
        let union = tree.union(&tree_of(other.clone())).unwrap();
        prop_assert!(union == tree_of(&one | &other));
        prop_assert!(union.difference(&tree).unwrap() == tree_of(&other - &one));
        prop_assert_eq!(union == tree, other.is_subset(&one));
        let outside = one.into_iter().filter(|&(x, y)| !region.covers(Region::new(x, y, 1, 1)));
        prop_assert!(tree.cleared(region) == tree_of(outside));
    }

    #[test]
    fn long_runs_give_the_same_cells_as_short_ones(
        runs in prop::collection::vec((-40..40_i64, -2000..2000_i64, 1..3000_i64), 1..6),
    ) {
        let mut builder = Builder::default();
        for &(y, x, length) in &runs {
            builder.add_run(y, x..x + length).unwrap();
        }
        let cells = runs.iter().flat_map(|&(y, x, length)| (x..x + length).map(move |x| (x, y)));
        prop_assert!(builder.build().unwrap() == tree_of(cells));
    }

    #[test]
    fn a_dot_is_lit_if_and_only_if_a_lone_cell_is_on_it(
        cells in cells(),
        scale in prop_oneof![1..40_i64, Just(1 << 58)],
    ) {
        let area = DotArea { first: (-5, -3), columns: 9, rows: 7, scale: scale as u64 };
        let dots = cells.iter().map(|(x, y)| (x.div_euclid(scale), y.div_euclid(scale)));
        let lit: Cells = dots.collect();
        for (index, share) in (0..).zip(tree_of(cells).shares(area)) {
            prop_assert_eq!(share > 0, lit.contains(&(index % 9 - 5, index / 9 - 3)));
        }
    }
}

/// A walk that did not notice shared squares would never end.
#[test]
fn a_vast_even_pattern_is_measured_cleared_and_compared_at_once() {
    let striped = || {
        let leaf = Node::leaf(&[0x1111_1111; LEAF_SIDE]);
        let root = (LEAF_LEVEL..32).fold(leaf, |node, _| {
            Node::branch(std::array::from_fn(|_| node.clone()))
        });
        Quadtree::new(root, 32).unwrap()
    };
    let tree = striped();
    assert!(tree == striped() && tree.check_leaves().is_err());
    let cleared = tree.cleared(Region::new(-1000, -7, 1 << 30, 1 << 30));
    assert_eq!(cleared.population(), (1 << 62) - (1 << 58));
    for scale in [100, 3_000_001] {
        let area = DotArea {
            first: (-9, -9),
            columns: 20,
            rows: 20,
            scale,
        };
        assert!(
            tree.shares(area)
                .iter()
                .all(|share| (62..=65).contains(share))
        );
    }
}
