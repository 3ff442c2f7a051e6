//! Soups that leave something rare, as `life census --soups` found them.

use super::code_name;
use super::soups::{self, SoupRecipe};
use crate::life::rules::Region;

/// An object, and the soup of Life that makes it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Find {
    pub(crate) seed: u64,
    pub(crate) apgcode: &'static str,
    /// The generation from which the object is there, clear of all else.
    pub(crate) generation: u64,
    /// The bounds of all its phases.
    pub(crate) region: Region,
}

pub(crate) const FINDS: [Find; 3] = [
    find(84_022, "xp15_4r4z4r4", 125, (2, -13), (9, 16)),
    find(208_759, "xp2_2a54", 585, (8, -28), (4, 4)),
    find(
        60_211,
        "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401",
        1081,
        (53, -52),
        (15, 15),
    ),
];

const fn find(
    seed: u64,
    apgcode: &'static str,
    generation: u64,
    (x, y): (i64, i64),
    (width, height): (u64, u64),
) -> Find {
    let region = Region {
        x,
        y,
        width,
        height,
    };
    Find {
        seed,
        apgcode,
        generation,
        region,
    }
}

impl Find {
    /// How its soup is sown on the plane.
    pub(crate) const RECIPE: SoupRecipe = soups::everywhere(50.0);

    pub(crate) fn name(&self) -> &'static str {
        code_name(self.apgcode).unwrap_or(self.apgcode)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::catalog::object_name;
    use crate::life::engine::census::{Census, settle};
    use crate::life::{Board, Plane, Rule, Topology};

    /// The name of what is in and round the find's region, if that is one object and nothing else.
    fn name_there(find: &Find, board: &Board) -> Option<&'static str> {
        let cells = board.cells_in(find.region.grown(1));
        let alone = Plane::of_cells(&cells, Rule::LIFE, 0).unwrap().into();
        // A long look at debris would find nothing.
        let mut polls = 0..200;
        let Census { groups, unsettled } = Census::take(&alone, || polls.next().is_some()).ok()?;
        let is_inside = cells.iter().all(|&cell| find.region.contains(cell));
        match &groups[..] {
            [group] if unsettled == 0 && is_inside => object_name(&group.object),
            _ => None,
        }
    }

    #[test]
    fn each_object_appears_when_and_where_it_is_said_to_and_stays() {
        for find in &FINDS {
            let mut board = Find::RECIPE
                .board(Topology::Plane, Rule::LIFE, find.seed)
                .unwrap();
            board.advance(find.generation - 1).unwrap();
            assert_eq!(name_there(find, &board), None, "{}", find.name());
            for _ in 0..15 {
                board.advance(1).unwrap();
                assert_eq!(name_there(find, &board), Some(find.name()));
            }
            let end = settle(board, None, || true).unwrap().census;
            let group =
                (end.groups.iter()).find(|group| object_name(&group.object) == Some(find.name()));
            assert!(
                group.unwrap().places[0]
                    .iter()
                    .all(|&cell| find.region.contains(cell))
            );
        }
    }
}
