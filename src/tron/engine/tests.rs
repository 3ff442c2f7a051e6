use rand::RngExt;

use super::biconnected::PathBound;
use super::endgame::PathFinder;
use super::eval::{Eval, Evaluator, Judgement};
use super::features::Analysis;
use super::position::{CellId, CellSet};
use super::reductions::Reductions;
use super::search::{DRAW, SEPARATED_DRAW, Searcher, WIN};
use super::*;
use crate::rng::seeded;
use crate::tron::catalog::random;
use crate::tron::{Arena, Game, Heading, Player, Point, Step, Turn};
use crate::versus::{Budget, Level};

fn position(drawing: &str) -> SearchPosition {
    SearchPosition::of_arena(&drawing.parse().unwrap())
}

fn choice(level: Level, position: &SearchPosition, seed: u64) -> Option<Heading> {
    Computer::new(level, Effort::Fixed, seed).choose(position, &|| false)
}

fn eval_of(position: &SearchPosition, rollout_limit: i32) -> Eval {
    let mut budget = Budget::new(u64::MAX, &|| false);
    Evaluator::new(Judgement::Network)
        .evaluate(position, rollout_limit, &mut budget)
        .unwrap()
}

/// A small room with walls at random, and the rival shut into a long corridor below it.
fn cluttered_room(seed: u64) -> SearchPosition {
    let mut rng = seeded(seed);
    let is_wall = |index: usize| match (index % 5, index / 5) {
        (2, 2) | (0, 6..) => false,
        (_, 5..) => true,
        _ => rng.random_ratio(1, 4),
    };
    let starts = [Point::new(2, 2), Point::new(0, 6)];
    let walls = (0..5 * 40).map(is_wall).collect();
    SearchPosition::of_arena(&Arena::from_parts(5, walls, starts))
}

fn longest_by_trying_all(free: &mut CellSet, head: CellId) -> i32 {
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
        let mut position = cluttered_room(seed);
        let longest = longest_by_trying_all(&mut position.free.clone(), position.me);
        let bound = PathBound::new().upper_bound(&position.free, position.me);
        assert!(bound >= longest, "seed {seed}");
        tight += u32::from(bound == longest);

        let mut budget = Budget::new(u64::MAX, &|| false);
        let rolled_out =
            PathFinder::new().rollout(&position.free, position.me, &mut budget, &mut seeded(seed));
        assert_eq!(rolled_out.unwrap(), longest, "seed {seed}");

        let mut computer = Computer::new(Level::Expert, Effort::Fixed, seed);
        let mut steps = 0;
        while let Some(heading) = computer.choose(&position, &|| false) {
            position.me = position.me.towards(heading);
            assert!(position.free.contains(position.me));
            position.free.toggle(position.me);
            steps += 1;
        }
        assert_eq!(steps, longest, "seed {seed}");
    }
    assert!(tight > 120, "the bound is exact in only {tight} rooms");
}

#[test]
fn a_rollout_corrects_a_bound_that_is_too_high() {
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
    let position = position(&rows.join("\n"));
    assert!(matches!(eval_of(&position, 0), Eval::Separated(1..)));
    assert!(matches!(eval_of(&position, 50), Eval::Separated(..0)));
}

#[test]
fn riders_are_separated_only_if_no_free_cell_is_open_to_both() {
    for (row, is_open) in [("#1  2#", true), ("#1 2 #", true), ("# 12 #", false)] {
        let position = position(&format!("######\n######\n{row}\n######\n######"));
        let eval = eval_of(&position, 0);
        assert_eq!(matches!(eval, Eval::Contested(_)), is_open, "{row}");
    }
}

fn territory_sizes(position: &SearchPosition) -> [i32; 2] {
    match Evaluator::new(Judgement::Network).analyse(position) {
        Analysis::Contested(features) => features.sides.map(|side| side.cells()),
        Analysis::Separated { .. } => panic!("the riders have hardly moved"),
    }
}

fn opened_game(width: usize, height: usize, seed: u64) -> Game {
    let floor = Arena::empty(width, height).unwrap();
    let mut game = Game::new(random::generate(&floor, &mut seeded(seed)));
    game.play(Step::Ride([Turn::Straight; 2])).unwrap();
    let mut turns = [Turn::Left, Turn::Right].into_iter();
    let turn = turns.find(|&turn| game.is_safe(Player::One, turn));
    game.play(Step::Ride([turn.unwrap(), Turn::Straight]))
        .unwrap();
    game
}

#[test]
fn bitboards_count_the_same_territory_as_a_plain_search() {
    let widths = [14, 30, 13, 30, 31, 99, 20];
    for (seed, (width, height)) in (0..).zip(widths.into_iter().zip([7, 15, 23, 30, 9, 44, 64])) {
        let game = opened_game(width, height, seed);
        let territory = game.territory();
        let owners = || territory.iter().flatten();
        let counts = Player::BOTH.map(|player| owners().filter(|&&it| it == player).count() as i32);
        assert_eq!(
            territory_sizes(&SearchPosition::of_game(&game, Player::One)),
            counts
        );
    }
}

#[test]
fn every_shape_of_bitboard_evaluates_alike() {
    // The same room in ever more solid rock, across the seams between words and vectors.
    let room = opened_game(20, 13, 3);
    let evals = [(20, 13), (30, 23), (45, 31), (110, 58), (240, 240)].map(|(width, height)| {
        let left = (width - 20) as i32;
        let top = (height - 13) as i32;
        let moved = |Point { x, y }, by: i32| Point {
            x: x + by * left,
            y: y + by * top,
        };
        let floor = Arena::empty(width, height).unwrap();
        let starts = Player::BOTH.map(|player| moved(room.head(player), 1));
        let walls = floor
            .points()
            .map(|point| !room.is_empty(moved(point, -1)) && !starts.contains(&point));
        let position = SearchPosition::of_arena(&Arena::from_parts(width, walls.collect(), starts));
        eval_of(&position, 0)
    });
    assert!(matches!(evals[0], Eval::Contested(score) if score != 0));
    assert_eq!(evals, [evals[0]; 5]);
}

#[test]
fn the_evaluation_is_antisymmetric() {
    for seed in 0..20 {
        let game = opened_game(17, 13, seed);
        let [ours, theirs] =
            Player::BOTH.map(
                |player| match eval_of(&SearchPosition::of_game(&game, player), 0) {
                    Eval::Contested(score) | Eval::Separated(score) => score,
                },
            );
        assert!((ours + theirs).abs() <= 1, "{ours} and {theirs}");
    }
}

fn safe_turns(game: &Game) -> [Vec<Turn>; 2] {
    let turns = || Turn::FORWARD.into_iter();
    Player::BOTH.map(|player| turns().filter(|&turn| game.is_safe(player, turn)).collect())
}

/// Player 1's score on the rules' own `Game`, with the search's leaves and extensions.
fn minimax(game: &mut Game, depth: i32, evaluator: &mut Evaluator) -> i32 {
    let [ours, theirs] = safe_turns(game);
    let mut score = |turns| {
        game.play(Step::Ride(turns)).unwrap();
        let position = SearchPosition::of_game(game, Player::One);
        let eval = evaluator.evaluate(&position, 0, &mut Budget::new(0, &|| false));
        let score = match (safe_turns(game).map(|turns| turns.len()), eval.unwrap()) {
            _ if game.outcome().is_some() => DRAW,
            ([0, 0], _) => DRAW,
            ([0, _], _) => -WIN,
            ([_, 0], _) => WIN,
            (_, Eval::Separated(0)) => SEPARATED_DRAW,
            ([ours, theirs], Eval::Contested(_)) if depth > 1 => {
                minimax(game, depth - i32::from(ours * theirs > 2), evaluator)
            }
            (_, Eval::Separated(score) | Eval::Contested(score)) => score,
        };
        game.undo();
        score
    };
    let worst = |&ours| theirs.iter().map(|&theirs| score([ours, theirs])).min();
    ours.iter().filter_map(worst).max().unwrap()
}

#[test]
fn without_reductions_the_search_agrees_with_minimax() {
    // No region of 8×3 is long enough for a rollout, so a leaf has one score.
    for (seed, depth) in (0..60).zip([1, 2, 3, 4, 13].into_iter().cycle()) {
        let floor = Arena::empty(8, 3).unwrap();
        let mut game = Game::new(random::generate(&floor, &mut seeded(seed)));
        game.play(Step::Ride([Turn::Straight; 2])).unwrap();
        let mut searcher = Searcher::new(depth, Judgement::Network);
        searcher.reductions = [Reductions {
            late_move_depths: &[],
            razor_margin: 1,
            max_razoring: 0,
        }; 2];
        let position = SearchPosition::of_game(&game, Player::One);
        let mut budget = Budget::new(u64::MAX, &|| false);
        let choice = searcher.choose(&position, None, &mut budget, &mut seeded(seed));
        let expected = minimax(&mut game, depth, &mut Evaluator::new(Judgement::Network));
        assert_eq!(choice.unwrap().1, expected, "seed {seed}");
    }
}

#[test]
fn a_rival_is_shut_in_when_that_wins() {
    let position = position("#########\n#2  #   #\n###     #\n#  1    #\n#       #\n#########");
    for level in [Level::Hard, Level::Expert] {
        assert_eq!(choice(level, &position, 1), Some(Heading::North), "{level}");
    }
}

#[test]
fn no_level_rides_into_a_pocket_or_a_wall() {
    let position = position("########\n# 1    #\n###    #\n#     2#\n########");
    for (level, seed) in Level::ALL.into_iter().zip(0..) {
        assert_eq!(
            choice(level, &position, seed),
            Some(Heading::East),
            "{level}"
        );
    }
}

#[test]
fn a_level_that_searches_never_slips_into_a_dead_end() {
    // The corridor to the west is longer than `easy` can see.
    let rows = [
        "#########################",
        "################        #",
        "#              1        #",
        "################        #",
        "################       2#",
        "#########################",
    ];
    let position = position(&rows.join("\n"));
    for (level, seed) in [Level::Medium, Level::Hard].into_iter().cycle().zip(0..40) {
        assert_eq!(
            choice(level, &position, seed),
            Some(Heading::East),
            "{level}"
        );
    }
}

#[test]
fn a_computer_that_is_stopped_at_once_still_has_a_safe_move() {
    for (width, height) in [(14, 7), (250, 250)] {
        let game = opened_game(width, height, 1);
        let mut computer = Computer::new(Level::Expert, Effort::UntilStopped, 1);
        let heading = computer.choose(&SearchPosition::of_game(&game, Player::One), &|| true);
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
    let position = SearchPosition::of_arena(&Arena::from_parts(250, walls.collect(), starts));
    for seed in 0..12 {
        let mut computer = Computer::new(Level::Expert, Effort::UntilStopped, seed);
        assert_ne!(computer.choose(&position, &|| true), Some(Heading::East));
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
                let heading = computers[player.index()]
                    .choose(&SearchPosition::of_game(&game, player), &|| false);
                let turn = heading.map_or(Turn::Straight, |heading| {
                    game.heading(player).turn_to(heading)
                });
                let is_safe = |turn| game.is_safe(player, turn);
                assert_eq!(is_safe(turn), Turn::FORWARD.into_iter().any(is_safe));
                turn
            });
            game.play(Step::Ride(turns)).unwrap();
        }
    }
}

#[test]
fn expert_opens_from_the_book_in_either_seat_and_varies() {
    for player in Player::BOTH {
        let mut openings = std::collections::HashSet::new();
        for seed in 0..40 {
            let mut game = Game::new(Arena::classic());
            let mut rng = seeded(seed);
            let mut ours = Vec::new();
            while game.outcome().is_none() {
                let position = SearchPosition::of_game(&game, player);
                let moves: Vec<Heading> = book::moves(&position).collect();
                if moves.is_empty() {
                    break;
                }
                let heading = choice(Level::Expert, &position, rng.random()).unwrap();
                let turn = game.heading(player).turn_to(heading);
                assert!(moves.contains(&heading) && game.is_safe(player, turn));
                assert_ne!(turn, Turn::Back);
                let mut turns = [Turn::Straight; 2];
                turns[player.index()] = turn;
                game.play(Step::Ride(turns)).unwrap();
                ours.push(heading);
            }
            assert!(ours.len() >= 4, "{player:?} left the book after {ours:?}");
            assert_ne!(game.winner(), Some(!player));
            openings.insert(ours);
        }
        assert!(openings.len() >= 4, "{player:?} has only {openings:?}");
    }
}
