use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering};

use proptest::prelude::*;

use super::clusters::Clusters;
use super::run::Run;
use super::*;
use crate::life::Pattern;
use crate::life::catalog::LibraryPattern;
use crate::life::engine::Stepper;
use crate::life::formats::apgcode;
use crate::life::rules::{Rule, Topology};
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
fn a_whole_pattern_is_named_only_for_what_it_does_for_ever() {
    let whole = |written: &str| {
        let found = behaviour(board(written, "infinite"), || true).unwrap();
        found
            .map(|behaviour| behaviour.to_string())
            .unwrap_or_default()
    };
    for (written, expected) in [
        ("gosper-glider-gun", "gun, period 30"),
        ("simkin-glider-gun", "gun, period 120"),
        ("blinker-puffer", "puffer, period 8, speed c/2"),
        ("space-rake", "puffer, period 20, speed c/2"),
        ("switch-engine", "puffer, period 288, speed c/12 diagonal"),
        ("cordership", "spaceship, period 96, speed c/12 diagonal"),
        (
            "bo8bo$2bo8bo$3o6b3o!",
            "spaceship, period 4, speed c/4 diagonal",
        ),
        ("#r /2/3\n2A$2B!", "spaceship, period 1, speed c"),
        ("pulsar", ""),
        ("r-pentomino", ""),
    ] {
        assert_eq!(whole(written), expected, "{written}");
    }
}

#[test]
fn a_gun_is_not_called_one_while_something_may_yet_hit_it_or_its_stream() {
    let gun = board("gosper-glider-gun", "infinite");
    let glider = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];
    for (corner, cells) in [
        ((-790, -800), &glider[..]),
        ((814, 800), &[(0, 0), (1, 0), (0, 1), (1, 1)]),
    ] {
        let mut board = gun.clone();
        for (x, y) in cells {
            board.set(corner.0 + x, corner.1 + y, true).unwrap();
        }
        let settling = settle(board, Some(2400), || true).unwrap();
        assert_eq!(settling.behaviour, None, "{corner:?}");
    }
    assert!(
        settle(gun, Some(2400), || true)
            .unwrap()
            .behaviour
            .is_some()
    );
}

#[test]
fn a_ship_of_a_long_period_is_one_object() {
    let gems = "#r B3457/S4568\n4bo2bo$4b4o$2b8o$2b2ob2ob2o$obobo2bobobo$2ob6ob2o$ob3o2b3obo$\
        3ob4ob3o$2ob6ob2o$b3o4b3o$b3o4b3o$3b2o2b2o$3bo4bo$5b2o!";
    let six_cells = "#r B2-an3-acry4-aitwz5-cekn6acn7e8/S\nbo$2bo$o2bo$2bo$bo!";
    for (written, motion) in [(gems, (5648, (1, 0))), (six_cells, (302, (11, 0)))] {
        let settling = settle(board(written, "infinite"), None, || true).unwrap();
        assert_eq!(settling.behaviour.unwrap().motion(), motion);
        assert_eq!(settling.settled_at, Some(0));
        let [group] = &settling.census.groups[..] else {
            panic!("{}", listed(&settling.census));
        };
        assert_eq!((group.object.period, group.object.displacement), motion);
    }
}

#[test]
fn a_ship_that_has_left_is_put_back_before_anything_reaches_it() {
    // A glider leaves to the south-east. A spaceship then comes from far behind, and crosses its lane.
    let mut collisions = 0;
    for down in 88..100 {
        let written = format!("191bo$192bo$190b3o{}$o2bo$4bo$o3bo$b4o!", 2 * down);
        let start = board(&written, "infinite");
        let mut clusters = Clusters::default();
        let mut keep_going = || true;
        let mut run = Run::new(start.clone(), &mut clusters, &mut keep_going);
        run.go_to(120).unwrap();
        assert!(run.has_escapes());
        let end = run.board_at(1000).unwrap();
        assert_eq!(end, after(&start, 1000), "{down}");
        collisions += u32::from(end.population() != start.population());
    }
    assert!(collisions > 0);
}

#[test]
fn many_soups_add_up_to_those_taken_one_at_a_time() {
    for (rule, count) in [("Life", 40), ("tlife", 12), ("AntiLife", 4)] {
        let soups = Soups {
            rule: rule.parse().unwrap(),
            percent: 50.0,
            first_seed: 70,
            count,
        };
        let mut objects: BTreeMap<String, (u64, u64)> = BTreeMap::new();
        let mut lives: Vec<(Reverse<u64>, u64)> = Vec::new();
        for seed in 70..70 + count {
            let soup = Board::soup(Topology::Plane, soups.rule, 50.0, seed).unwrap();
            let settling = settle(soup.clone(), None, || true).unwrap();
            // By Hashlife, and with no short cut through the separation.
            assert_eq!(
                listed(&settling.census),
                census(&after(&soup, settling.generation))
            );
            for Group { object, places } in &settling.census.groups {
                objects.entry(apgcode::write(object)).or_insert((0, seed)).0 += places.len() as u64;
            }
            lives.push((Reverse(settling.settled_at.unwrap()), seed));
        }
        lives.sort_unstable();
        lives.truncate(10);
        for threads in [1, 3] {
            let totals = soups.census(threads, || true, |_| ()).unwrap();
            let tallies = totals
                .tallies()
                .map(|tally| (apgcode::write(&tally.object), (tally.count, tally.seed)));
            assert_eq!(tallies.collect::<BTreeMap<_, _>>(), objects, "{rule}");
            let longest = totals
                .longest
                .iter()
                .map(|life| (Reverse(life.settled_at), life.seed));
            assert_eq!(longest.collect::<Vec<_>>(), lives, "{rule}");
            assert_eq!((totals.soups, totals.unsettled.len()), (count, 0));
        }
    }
}

#[test]
fn soups_that_are_stopped_give_the_totals_of_the_first_ones() {
    let soups = Soups {
        rule: Rule::LIFE,
        percent: 50.0,
        first_seed: 0,
        count: u64::MAX,
    };
    let polls = AtomicU64::new(0);
    let keep_going = || polls.fetch_add(1, Ordering::Relaxed) < 2000;
    let part = soups.census(1, keep_going, |_| ()).unwrap();
    let whole = Soups {
        count: part.soups,
        ..soups
    }
    .census(2, || true, |_| ())
    .unwrap();
    assert!(part.soups > 3);
    assert_eq!(part, whole);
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
