//! Life's test cases.

use rand::RngExt;

use super::simulation::{SIDE, Simulation, all_cells, neighbours};
use crate::rng::Rng;

const LAST: i64 = SIDE - 1;
const CENTRE: (i64, i64) = (11, 11);

const GLIDER: &str = ".*./..*/***";

/// The number of boards, a pattern's rows, and the column and row of its top left corner.
#[rustfmt::skip]
const PATTERNS: [(&str, u64, &str, (i64, i64)); 22] = [
    ("one-board", 1, GLIDER, (3, 5)),
    ("empty-board", 3, "", (0, 0)),
    ("first-cell-alive", 1, "*", (0, 0)),
    ("last-cell-alive", 1, "*", (LAST, LAST)),
    ("first-row-begins-with-spaces", 1, "*", (5, 0)),
    ("block-stays", 3, "**/**", CENTRE),
    ("blinker-turns", 3, "***", CENTRE),
    ("blinker-across-left-right-seam", 3, "***", (LAST, 11)),
    ("blinker-across-top-bottom-seam", 3, "*/*/*", (11, LAST)),
    ("birth-across-top-edge", 2, "***", (10, 0)),
    ("birth-across-bottom-edge", 2, "***", (10, LAST)),
    ("birth-across-left-edge", 2, "*/*/*", (0, 10)),
    ("birth-across-right-edge", 2, "*/*/*", (LAST, 10)),
    ("birth-in-top-left-corner", 2, "**/*.", (LAST, LAST)),
    ("birth-in-top-right-corner", 2, "**/.*", (LAST, LAST)),
    ("birth-in-bottom-left-corner", 2, "*./**", (LAST, LAST)),
    ("birth-in-bottom-right-corner", 2, ".*/**", (LAST, LAST)),
    ("block-on-four-corners", 3, "**/**", (LAST, LAST)),
    ("glider-crosses-left-right-seam", 24, GLIDER, (19, 3)),
    ("glider-crosses-top-bottom-seam", 24, GLIDER, (3, 19)),
    ("glider-round-the-torus-100-boards", 100, GLIDER, (1, 1)),
    ("r-pentomino-300-boards", 300, ".**/**./.*.", CENTRE),
];

pub(super) fn named() -> Vec<(String, Simulation)> {
    let mut cases: Vec<(String, Simulation)> = Vec::new();
    for (name, boards, pattern, (left, top)) in PATTERNS {
        let cells = pattern.split('/').zip(top..).flat_map(|(row, y)| {
            row.match_indices('*')
                .map(move |(x, _)| (left + x as i64, y))
        });
        cases.push((name.to_owned(), Simulation::new(boards, cells)));
    }
    cases.push(("full-board".to_owned(), Simulation::new(3, all_cells())));
    for (state, itself) in [("live", Some(CENTRE)), ("empty", None)] {
        for count in 0..=8 {
            let plural = if count == 1 { "" } else { "s" };
            let cells = neighbours(CENTRE).into_iter().take(count).chain(itself);
            cases.push((
                format!("{state}-cell-with-{count}-neighbour{plural}"),
                Simulation::new(2, cells),
            ));
        }
    }
    cases
}

/// A soup, which one time in ten runs long.
pub(super) fn random(rng: &mut Rng) -> Simulation {
    let most = if rng.random_bool(0.1) { 200 } else { 20 };
    let boards = rng.random_range(2..=most);
    let density = rng.random_range(0.05..0.6);
    Simulation::new(boards, all_cells().filter(|_| rng.random_bool(density)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::check::Specification;
    use crate::life::Batch;

    #[test]
    fn the_cases_are_sound() {
        crate::check::tests::assert_sound::<Batch>();
    }

    #[test]
    fn a_birth_is_where_its_name_says() {
        let cases = named();
        for (name, x, y) in [
            ("birth-in-top-left-corner", 0, 0),
            ("birth-in-top-right-corner", 22, 0),
            ("birth-in-bottom-left-corner", 0, 22),
            ("birth-in-bottom-right-corner", 22, 22),
            ("birth-across-top-edge", 11, 22),
            ("birth-across-bottom-edge", 11, 0),
            ("birth-across-left-edge", 22, 11),
            ("birth-across-right-edge", 0, 11),
            ("empty-cell-with-3-neighbours", 11, 11),
        ] {
            let (_, input) = cases.iter().find(|(known, _)| known == name).unwrap();
            let output = Batch::output(input).into_bytes();
            assert_eq!(
                [0, 1].map(|board| output[(board * 24 + y) * 24 + x]),
                *b" *",
                "{name}"
            );
        }
    }
}
