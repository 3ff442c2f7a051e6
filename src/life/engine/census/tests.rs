use proptest::prelude::*;

use super::*;
use crate::life::Pattern;
use crate::life::catalog::LibraryPattern;
use crate::life::engine::Stepper;
use crate::life::formats::apgcode;
use crate::life::rules::Topology;
use crate::life::testing::{config, plane_rules};

/// From the library, or from RLE.
fn board(written: &str, topology: &str) -> Board {
    let pattern = LibraryPattern::named(written).map_or_else(
        || Pattern::read(written.as_bytes()),
        LibraryPattern::pattern,
    );
    pattern
        .unwrap()
        .place_on(topology.parse().ok(), None)
        .unwrap()
}

fn after(board: &Board, generations: u64) -> Board {
    let mut stepper = Stepper::new(board.clone());
    stepper.advance(generations).unwrap();
    stepper.board()
}

fn listed(census: &Census) -> String {
    let groups = census
        .groups
        .iter()
        .map(|group| format!("{} {}", group.places.len(), apgcode::write(&group.object)));
    let unsettled = (census.unsettled > 0).then(|| format!("{} unsettled", census.unsettled));
    groups.chain(unsettled).collect::<Vec<String>>().join(", ")
}

fn census(board: &Board) -> String {
    listed(&Census::take(board, || true).unwrap())
}

#[test]
fn what_does_not_depend_on_its_neighbours_counts_apart() {
    for (cells, expected) in [
        ("2b3o2$o5bo$o5bo$o5bo2$2b3o!", "4 xp2_7"),
        ("2ob2o$2ob2o!", "2 xs4_33"),
        ("o2bo$4o2$4o$o2bo!", "1 xs12_raar"),
        ("2o$2o$2b2o$2b2o!", "1 xp2_318c"),
        ("2o$2o9$5o!", "1 xs4_33, 5 unsettled"),
        ("x = 0, y = 0\n!", ""),
    ] {
        assert_eq!(census(&board(cells, "infinite")), expected, "{cells}");
    }
}

#[test]
fn an_object_is_one_in_every_phase_sparks_and_all() {
    for (name, period, code) in [
        ("pulsar", 3, "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401"),
        ("pentadecathlon", 15, "xp15_4r4z4r4"),
        ("hwss", 4, "xq4_27deee6"),
        ("queen-bee-shuttle", 30, "xp30_32aczw8kqrqk8zzzy033"),
    ] {
        for phase in 0..period {
            assert_eq!(
                census(&after(&board(name, "infinite"), phase)),
                format!("1 {code}"),
                "{phase}"
            );
        }
    }
}

#[test]
fn objects_are_whole_across_seams_but_not_where_they_meet_themselves() {
    let glider = board("glider", "9x7");
    for generation in 0..40 {
        assert_eq!(census(&after(&glider, generation)), "1 xq4_153");
    }
    assert_eq!(census(&board("3o!", "3x9")), "3 unsettled");
}

#[test]
fn under_b0_objects_are_what_differs_from_the_background() {
    for topology in ["20x20", "infinite"] {
        assert_eq!(census(&board("#r AntiLife\n3o!", topology)), "1 xp2_7");
        // Nothing survives under this rule, so a lone cell is a square of 3×3 in odd generations.
        let dot = board("#r B0/S\no!", topology);
        assert_eq!([census(&dot), census(&after(&dot, 1))], ["1 xp2_1"; 2]);
    }
    let settling = settle(board("#r AntiLife\nb2o$2o$bo!", "infinite"), None, || true).unwrap();
    assert_eq!(
        (settling.settled_at, settling.population),
        (Some(1103), 116)
    );
}

#[test]
fn a_pseudo_object_is_split_however_many_islands_meet() {
    let census = census(&board("xs23_c9b8bjozw354c", "infinite"));
    assert!(census.starts_with("1 xs4_33, 1 xs19_"), "{census}");
}

#[test]
fn a_crowded_board_is_counted_a_tile_at_a_time() {
    let row = format!("{}$", "2o3b3o2b".repeat(77));
    let rows = format!("{row}{}4$", "2o8b".repeat(77)).repeat(385);
    for topology in ["770x1925", "infinite"] {
        let census = census(&after(&board(&format!("{rows}!"), topology), 1));
        assert_eq!(census, "29645 xs4_33, 29645 xp2_7");
    }
}

#[test]
fn the_object_at_a_place_is_found_with_its_own_period() {
    let ship = after(&board("copperhead", "23x23"), 117);
    let Region {
        x,
        y,
        width,
        height,
    } = ship.bounds().unwrap();
    let group = identify(&ship, x + width as i64 / 2, y + height as i64 / 2, || true)
        .unwrap()
        .unwrap();
    assert_eq!(group.object.behaviour(), "period 10, speed c/10");
    assert_eq!(group.places[0].len() as u64, ship.population());
    assert_eq!(identify(&ship, x - 5, y, || true), Ok(None));
}

#[test]
fn a_pattern_has_settled_only_once_nothing_can_collide() {
    let settled = |board: Board, generations: Option<u64>| {
        let settling = settle(board, generations, || true).unwrap();
        (settling.settled_at, settling.population)
    };
    let pentomino = || board("r-pentomino", "infinite");
    assert_eq!(settled(pentomino(), Some(1102)), (None, 118));
    assert_eq!(settled(pentomino(), Some(1103)), (Some(1103), 116));
    assert_eq!(settled(pentomino(), Some(1 << 60)), (Some(1103), 116));
    assert_eq!(settled(board("diehard", "70x70"), None), (Some(130), 0));
    assert_eq!(settled(board("glider", "23x23"), None), (Some(0), 5));
    // This has four cells in every generation, and is a block only from the next one on.
    assert_eq!(settled(board("2o$o3$9bo!", "infinite"), None), (Some(1), 4));
    assert_eq!(settled(board("2o$o3$9bo!", "23x23"), None), (Some(1), 4));
    // The population is steady for 8,000 generations before the glider meets the block.
    let (end, _) = settled(board("bo$2bo$3o2000$2002b2o$2002b2o!", "infinite"), None);
    assert!(end.is_some_and(|end| end > 7990), "{end:?}");
    assert_eq!(
        settled(board("gosper-glider-gun", "infinite"), Some(300)).0,
        None
    );
}

#[test]
fn a_census_can_be_cancelled() {
    let outcome = settle(board("acorn", "infinite"), None, || false);
    assert_eq!(outcome.unwrap_err(), CensusError::Cancelled);
}

proptest! {
    #![proptest_config(config(30))]

    /// Whatever is called an object must come back by itself, and no cell is lost or counted twice.
    #[test]
    fn every_object_is_true_to_its_code(rule in plane_rules(), seed: u64) {
        let soup = after(&Board::soup(Topology::Plane, rule, 10.0, seed).unwrap(), 6);
        let mut polls = 0..150;
        let census = Census::take(&soup, || polls.next().is_some());
        prop_assume!(census != Err(CensusError::Cancelled));
        let Census { groups, unsettled } = census.unwrap();
        let cells = groups.iter().flat_map(|group| group.places.iter().flatten());
        prop_assert_eq!(cells.count() as u64 + unsettled, soup.population());
        for Group { object, .. } in groups {
            let pattern = apgcode::write(&object).parse::<Pattern>().unwrap();
            let alone = pattern.place(None, Some(rule)).unwrap();
            let later = after(&alone, object.period);
            let from = alone.bounds().unwrap();
            let to = later.bounds().unwrap();
            let across = from.x.abs_diff(to.x);
            let down = from.y.abs_diff(to.y);
            prop_assert_eq!(alone.copy(from), later.copy(to));
            prop_assert_eq!(object.displacement, (across.max(down), across.min(down)));
        }
    }
}
