use rand::RngExt;

use super::chambers::Chambers;
use super::field::{Cell, CellSet};
use super::judge::{Judge, Verdict};
use super::territory::Survey;
use super::*;
use crate::rng::seeded;
use crate::tron::catalog::random;
use crate::tron::{Arena, Game, Player, Point, Step, Turn};

fn field(drawing: &str) -> Field {
    Field::of_arena(&drawing.parse().unwrap())
}

fn choice(level: Level, field: &Field, seed: u64) -> Option<Heading> {
    Computer::new(level, Effort::Fixed, seed).choose(field, &|| false)
}

fn verdict(field: &Field, worth_riding: i32) -> Verdict {
    let mut budget = Budget::new(u64::MAX, &|| false);
    Judge::new()
        .judge(field, worth_riding, &mut budget)
        .unwrap()
}

/// A small room with walls at random, and the rival shut into a long corridor below it.
fn cluttered_room(seed: u64) -> Field {
    let mut rng = seeded(seed);
    let is_wall = |index: usize| match (index % 5, index / 5) {
        (2, 2) | (0, 6..) => false,
        (_, 5..) => true,
        _ => rng.random_ratio(1, 4),
    };
    let starts = [Point::new(2, 2), Point::new(0, 6)];
    Field::of_arena(&Arena::from_parts(
        5,
        (0..5 * 40).map(is_wall).collect(),
        starts,
    ))
}

fn longest_by_trying_all(free: &mut CellSet, head: Cell) -> i32 {
    let lengths = free.exits(head).map(|heading| {
        let next = head.towards(heading);
        free.toggle(next);
        let length = 1 + longest_by_trying_all(free, next);
        free.toggle(next);
        length
    });
    lengths.max().unwrap_or(0)
}

#[test]
fn the_bound_holds_and_the_endgame_is_exact() {
    let mut tight: u32 = 0;
    for seed in 0..200 {
        let mut field = cluttered_room(seed);
        let longest = longest_by_trying_all(&mut field.free.clone(), field.me);
        let bound = Chambers::new().longest_path(&field.free, field.me);
        assert!(bound >= longest, "seed {seed}");
        tight += u32::from(bound == longest);

        let mut budget = Budget::new(u64::MAX, &|| false);
        let ridden = Filler::new().ride_out(&field.free, field.me, &mut budget, &mut seeded(seed));
        assert_eq!(ridden.unwrap(), longest, "seed {seed}");

        let mut computer = Computer::new(Level::Expert, Effort::Fixed, seed);
        let mut steps = 0;
        while let Some(heading) = computer.choose(&field, &|| false) {
            field.me = field.me.towards(heading);
            assert!(field.free.contains(field.me));
            field.free.toggle(field.me);
            steps += 1;
        }
        assert_eq!(steps, longest, "seed {seed}");
    }
    assert!(tight > 120, "the bound is exact in only {tight} rooms");
}

#[test]
fn a_bound_that_flatters_is_found_out_by_riding() {
    let rows = [
        "################",
        "#  ##          #",
        "#   ###        #",
        "#     ##     ###",
        "#      12      #",
        "###     #      #",
        "#       #####  #",
        "#           #  #",
        "################",
    ];
    let field = field(&rows.join("\n"));
    assert!(matches!(verdict(&field, 0), Verdict::Apart(1..)));
    assert!(matches!(verdict(&field, 50), Verdict::Apart(..0)));
}

#[test]
fn riders_are_apart_only_if_no_free_cell_is_open_to_both() {
    for (row, is_open) in [("#1  2#", true), ("#1 2 #", true), ("# 12 #", false)] {
        let field = field(&format!("######\n######\n{row}\n######\n######"));
        assert_eq!(
            matches!(verdict(&field, 0), Verdict::Open(_)),
            is_open,
            "{row}"
        );
    }
}

fn territory_sizes(field: &Field) -> [i32; 2] {
    match Judge::new().survey(field) {
        Survey::Contested(standoff) => standoff.holdings.map(|holding| holding.cells()),
        Survey::Apart { .. } => panic!("the riders have hardly moved"),
    }
}

fn opened_game(width: usize, height: usize, seed: u64) -> Game {
    let floor = Arena::empty(width, height).unwrap();
    let mut game = Game::new(random::generate(&floor, &mut seeded(seed)));
    game.play(Step::Ride([Turn::Straight; 2])).unwrap();
    let mut turns = [Turn::Left, Turn::Right].into_iter();
    let turn = turns.find(|&turn| game.is_empty(game.target(Player::One, turn)));
    game.play(Step::Ride([turn.unwrap(), Turn::Straight]))
        .unwrap();
    game
}

#[test]
fn bitboards_count_the_same_territory_as_a_plain_search() {
    for (seed, (width, height)) in (0..).zip([
        (14, 7),
        (30, 15),
        (13, 23),
        (30, 30),
        (31, 9),
        (99, 44),
        (20, 64),
    ]) {
        let game = opened_game(width, height, seed);
        let territory = game.territory();
        let count = |player| {
            territory
                .iter()
                .filter(|&&owner| owner == Some(player))
                .count() as i32
        };
        assert_eq!(
            territory_sizes(&Field::of_game(&game, Player::One)),
            Player::BOTH.map(count)
        );
    }
}

#[test]
fn every_shape_of_bitboard_judges_alike() {
    // The same room in ever more solid rock, across the seams between words and vectors.
    let room = opened_game(20, 13, 3);
    let verdicts = [(20, 13), (30, 23), (45, 31), (110, 58), (240, 240)].map(|(width, height)| {
        let (left, top) = ((width - 20) as i32, (height - 13) as i32);
        let inside = |Point { x, y }| Point {
            x: x - left,
            y: y - top,
        };
        let floor = Arena::empty(width, height).unwrap();
        let starts = Player::BOTH
            .map(|player| room.head(player))
            .map(|Point { x, y }| Point {
                x: x + left,
                y: y + top,
            });
        let walls = floor
            .points()
            .map(|point| !room.is_empty(inside(point)) && !starts.contains(&point));
        let field = Field::of_arena(&Arena::from_parts(width, walls.collect(), starts));
        verdict(&field, 0)
    });
    assert!(matches!(verdicts[0], Verdict::Open(score) if score != 0));
    assert_eq!(verdicts, [verdicts[0]; 5]);
}

#[test]
fn what_is_good_for_one_is_as_bad_for_the_other() {
    for seed in 0..20 {
        let game = opened_game(17, 13, seed);
        let [ours, theirs] =
            Player::BOTH.map(|player| match verdict(&Field::of_game(&game, player), 0) {
                Verdict::Open(score) | Verdict::Apart(score) => score,
            });
        assert!((ours + theirs).abs() <= 1, "{ours} and {theirs}");
    }
}

#[test]
fn a_rival_is_shut_in_when_that_wins() {
    let field = field("#########\n#2  #   #\n###     #\n#  1    #\n#       #\n#########");
    for level in [Level::Hard, Level::Expert] {
        assert_eq!(choice(level, &field, 1), Some(Heading::North), "{level}");
    }
}

#[test]
fn no_level_rides_into_a_pocket_or_a_wall() {
    let field = field("########\n# 1    #\n###    #\n#     2#\n########");
    for (level, seed) in Level::ALL.into_iter().zip(0..) {
        assert_eq!(choice(level, &field, seed), Some(Heading::East), "{level}");
    }
}

#[test]
fn a_computer_that_is_stopped_at_once_still_has_a_safe_move() {
    for (width, height) in [(14, 7), (250, 250)] {
        let game = opened_game(width, height, 1);
        let mut computer = Computer::new(Level::Expert, Effort::UntilStopped, 1);
        let heading = computer.choose(&Field::of_game(&game, Player::One), &|| true);
        assert!(game.is_empty(game.head(Player::One).towards(heading.unwrap())));
    }
}

#[test]
fn no_pocket_is_entered_on_a_vast_arena_even_without_time() {
    let floor = Arena::empty(250, 250).unwrap();
    let starts = Player::BOTH.map(|player| floor.start(player));
    let pocket = starts[0].towards(Heading::East);
    let walls = floor
        .points()
        .map(|point| point != starts[0] && pocket.neighbours().contains(&point));
    let field = Field::of_arena(&Arena::from_parts(250, walls.collect(), starts));
    for seed in 0..12 {
        let mut computer = Computer::new(Level::Expert, Effort::UntilStopped, seed);
        assert_ne!(computer.choose(&field, &|| true), Some(Heading::East));
    }
}

#[test]
fn easy_crashes_only_when_it_is_shut_in_or_met() {
    for seed in 0..30 {
        let mut game = opened_game(15, 9, seed);
        let mut computers =
            [seed, seed + 99].map(|seed| Computer::new(Level::Easy, Effort::Fixed, seed));
        while game.outcome().is_none() {
            let turns = Player::BOTH.map(|player| {
                let heading =
                    computers[player.index()].choose(&Field::of_game(&game, player), &|| false);
                let turn = heading.map_or(Turn::Straight, |heading| {
                    game.heading(player).turn_to(heading)
                });
                let is_safe = |turn| game.is_empty(game.target(player, turn));
                assert_eq!(is_safe(turn), Turn::FORWARD.into_iter().any(is_safe));
                turn
            });
            game.play(Step::Ride(turns)).unwrap();
        }
    }
}
