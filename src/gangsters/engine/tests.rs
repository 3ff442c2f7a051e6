//! The solver against known values, and against plain minimax.

use std::cell::Cell;

use proptest::prelude::*;

use super::*;
use crate::gangsters::rules::tests::{games, repeatable, sketch};
use crate::gangsters::rules::{Game, SIDES, Side};
use crate::rng::seeded;
use crate::versus::Level;

fn never() -> bool {
    false
}

/// Says to stop from the given poll on, in place of a clock.
fn after_polls(polls: usize) -> impl Fn() -> bool {
    let asked = Cell::new(0);
    move || asked.replace(asked.get() + 1) >= polls
}

/// Minimax on the rules themselves, without pruning, bitboards or a table.
fn minimax(position: &Position, depth: u8) -> Value {
    if position.outcome().is_some() {
        return Solution::of_finished(position).value;
    }
    if depth == 0 {
        return Value::Unknown;
    }
    let turns = position.turns().into_iter();
    let values = turns.map(|turn| minimax_of_turn(position, turn, depth));
    values.max().unwrap_or(Value::Unknown)
}

fn minimax_of_turn(position: &Position, turn: Turn, depth: u8) -> Value {
    let next = position.after(turn);
    minimax(&next, depth - 1).before_turn(position.mover(), &next)
}

fn check_against_minimax(mut game: Game, depth: u8) -> Result<(), TestCaseError> {
    // Random games mostly run to their end; two turns before it there is more to find.
    if game.outcome().is_some() {
        game.undo();
        game.undo();
    }
    let position = game.position();
    let values = analyse(position, depth, &never, &mut |_| {});
    prop_assert_eq!(values.turns.len(), position.turns().len());
    for &(turn, value) in &values.turns {
        let plain = minimax_of_turn(position, turn, depth);
        prop_assert_eq!(value, plain, "{} in\n{}", turn, position);
    }
    let solution = prove(position, depth, &never);
    match values.best_among(|_| true).map(|best| best.value) {
        None => prop_assert_eq!(solution.value, minimax(position, depth)),
        Some(Value::Unknown) => prop_assert!(
            solution
                .value
                .winner(Side::Red)
                .is_none_or(|(_, turns)| turns > depth)
        ),
        Some(value) => {
            prop_assert_eq!((solution.value, solution.is_exact), (value, true));
            let of_best = values
                .best_among(|turn| Some(turn) == solution.best)
                .map(|best| best.value);
            prop_assert_eq!(of_best, Some(value));
        }
    }
    Ok(())
}

proptest! {
    #![proptest_config(repeatable(60))]

    #[test]
    fn tiny_boards_agree_with_minimax(game in games((3..=3_usize, 3..=4_usize))) {
        check_against_minimax(game, 5)?;
    }

    #[test]
    fn small_boards_agree_with_minimax(game in games((3..=5_usize, 3..=5_usize))) {
        check_against_minimax(game, 4)?;
    }

    #[test]
    fn boards_of_every_size_agree_with_minimax(game in games((SIDES, SIDES))) {
        check_against_minimax(game, 2)?;
    }

    #[test]
    fn one_word_and_three_give_the_same_ratings(game in games((3..=7_usize, 3..=7_usize))) {
        let position = game.position();
        let params = Params::new(position.turns(), 5, 1);
        let wide = RayTables::<Wide>::new(position);
        let values = RootSearch::new(&wide, position, &params, &never).analyse(&mut |_| {});
        prop_assert_eq!(values, analyse(position, 5, &never, &mut |_| {}));
    }

    #[test]
    fn hard_does_as_well_as_possible_within_four_turns(mut game in games((4..=7_usize, 4..=7_usize))) {
        game.undo();
        let values = analyse(game.position(), 4, &never, &mut |_| {});
        let chosen = choose(&game, Level::Hard, &mut seeded(1), &never);
        // Wins are tried at odd depths, so one in exactly four may go unseen.
        let best = values.best_among(|_| true).map(|best| best.value).map(|best| if best == Value::Win(4) { Value::Unknown } else { best });
        prop_assert!(values.best_among(|turn| Some(turn) == chosen).map(|best| best.value) >= best);
    }

    #[test]
    fn every_level_plays_legally_and_takes_a_win_with_no_time(game in games((SIDES, SIDES))) {
        let position = game.position();
        for level in Level::ALL {
            let turn = choose(&game, level, &mut seeded(1), &|| true);
            prop_assert_eq!(turn.is_none(), position.outcome().is_some());
            if let Some(turn) = turn {
                prop_assert!(position.play(turn).is_ok());
                prop_assert_eq!(minimax_of_turn(position, turn, 1), minimax(position, 1));
            }
        }
    }
}

#[test]
fn the_known_values_are_reproduced() {
    for (rows, value) in [
        ("ggggg/...x./x.k../rrrrr", Value::Win(3)),
        ("ggggg/...../..k../...../rrrrr", Value::Win(11)),
        ("ggggg/...../x.k.x/...../rrrrr", Value::Loss(10)),
        ("gggggg/....../..k.../....../rrrrrr", Value::Win(13)),
        ("gggggg/....../....../..k.../....../rrrrrr", Value::Win(13)),
    ] {
        let solution = prove(&sketch(rows, Side::Red), 13, &never);
        assert_eq!((solution.value, solution.is_exact), (value, true), "{rows}");
    }
}

#[test]
fn only_one_turn_wins_the_classic_board_in_three() {
    let values = analyse(&Position::classic(), 3, &never, &mut |_| {});
    let wins = values.turns.iter().filter(|turn| turn.1 > Value::Unknown);
    let wins: Vec<String> = wins.map(|(turn, _)| turn.to_string()).collect();
    assert_eq!(wins, ["c2-e2,c1-c3"]);
}

#[test]
fn a_search_stopped_at_any_moment_claims_nothing_false() {
    let position = sketch("ggggg/...../x.k.x/...../rrrrr", Side::Red);
    let values: Vec<Value> = (0..16)
        .map(|doublings| {
            solve(
                &position,
                position.turns(),
                &after_polls((1 << doublings) - 1),
                &mut |_| {},
            )
        })
        .inspect(|solution| assert!(solution.best.is_some()))
        .map(|solution| solution.value)
        .collect();
    let proved = values.partition_point(|&value| value == Value::Unknown);
    assert!((1..values.len()).contains(&proved));
    assert!(values[proved..].iter().all(|&v| v == Value::Loss(10)));
}

#[test]
fn the_expert_carries_a_long_win_through_against_the_best_defence() {
    let mut game = Game::new(Position::open(5, 5).unwrap());
    while let Some(turn) = choose(&game, Level::Expert, &mut seeded(7), &never) {
        game.play(turn).unwrap();
    }
    assert_eq!(game.winner(), Some(Side::Red));
    assert_eq!(game.turns().len(), 11);
}

#[test]
fn a_lost_player_takes_a_draw_by_repetition() {
    let position = sketch("ggggg/...../x.k.x/...../rrrrr", Side::Red);
    let mut params = Params::new(position.turns(), 12, 2);
    params.candidates[5].is_draw = true;
    let best = params.solve(&position, &never, &mut |_| {}).best;
    assert_eq!(best, Some(params.candidates[5].turn));
}

#[test]
fn a_principal_variation_is_as_long_as_the_win_and_ends_in_it() {
    let start = sketch("ggggg/...../x.k.x/...../rrrrr", Side::Red);
    let mut game = Game::new(start);
    for turn in principal_variation(start, &[], &never) {
        game.play(turn).unwrap();
    }
    assert_eq!((game.turns().len(), game.winner()), (10, Some(Side::Green)));
}

#[test]
fn threads_find_the_values_that_one_does() {
    for (rows, value) in [
        ("ggggg/...../..k../...../rrrrr", Value::Win(11)),
        ("ggggg/...../x.k.x/...../rrrrr", Value::Loss(10)),
    ] {
        let position = sketch(rows, Side::Red);
        let options = Options {
            draws: None,
            threads: 3,
        };
        let solution = solve_with(&position, position.turns(), options, &never, &mut |_| {});
        assert_eq!((solution.value, solution.is_exact), (value, true));
    }
}

#[test]
fn estimates_leave_the_proofs_alone_and_favour_the_turns_that_a_deeper_proof_wins_with() {
    let start = Position::open(5, 5).unwrap();
    let shallow = Params::new(start.turns(), 4, 4).analyse(&start, &|| false, &mut |_| {});
    assert_eq!(
        shallow.turns,
        analyse(&start, 4, &|| false, &mut |_| {}).turns
    );
    let deep = analyse(&start, 11, &|| false, &mut |_| {});
    let mean_percent = |is_win: bool| {
        let turns = deep
            .turns
            .iter()
            .filter(|(_, value)| matches!(value, Value::Win(_)) == is_win);
        let rated = turns.filter_map(|&(turn, _)| shallow.best_among(|other| other == turn));
        let percents: Vec<f32> = rated
            .filter(|rated| rated.value == Value::Unknown)
            .map(|rated| rated.percent().into())
            .collect();
        percents.iter().sum::<f32>() / percents.len() as f32
    };
    assert!(mean_percent(true) > mean_percent(false) + 5.0);
}
