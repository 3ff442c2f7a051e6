//! Known counts and properties of the rules, and the random boards that other tests share.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rand::seq::IndexedRandom;

use super::*;
use crate::rng::seeded;

pub(crate) fn repeatable(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(3),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// A position from rows such as `ggg/.kx/rrr`, the top one first.
pub(crate) fn sketch(rows: &str, mover: Side) -> Position {
    let rows: Vec<&str> = rows.rsplit('/').collect();
    let mut layout = BoardLayout::empty(rows[0].len(), rows.len()).unwrap();
    for cell in layout.cells() {
        let piece = match rows[cell.row()].as_bytes()[cell.column()] {
            b'r' => Some(Piece::Car(Side::Red)),
            b'g' => Some(Piece::Car(Side::Green)),
            b'k' => Some(Piece::Box),
            b'x' => Some(Piece::Post),
            _ => None,
        };
        layout.put(cell, piece);
    }
    Position::new(layout, mover).unwrap()
}

/// Random games of up to 20 turns, on boards from bare to half full of posts.
pub(crate) fn games(sizes: impl Strategy<Value = (usize, usize)>) -> impl Strategy<Value = Game> {
    (sizes, 0.0..0.5, 0..20, any::<u64>()).prop_map(|(size, density, length, seed)| {
        let mut rng = seeded(seed);
        let mut game = Game::new(Position::random(size, density, &mut rng).unwrap());
        for _ in 0..length {
            if let Some(&turn) = game.position().turns().choose(&mut rng) {
                game.play(turn).unwrap();
            }
        }
        game
    })
}

fn perft(position: &Position, depth: usize) -> usize {
    let turns = position.turns();
    match depth {
        1 => turns.len(),
        _ => turns
            .into_iter()
            .map(|turn| perft(&position.after(turn), depth - 1))
            .sum(),
    }
}

#[test]
fn perft_gives_the_known_counts() {
    let known: [(Position, &[usize]); 2] = [
        (Position::classic(), &[39, 834, 19_513, 359_168, 6_849_204]),
        (
            Position::open(5, 5).unwrap(),
            &[95, 4_516, 208_814, 9_284_116],
        ),
    ];
    for (start, counts) in known {
        for (depth, &count) in (1..).zip(counts) {
            assert_eq!(perft(&start, depth), count);
        }
    }
}

#[test]
fn each_ending_names_its_cause() {
    for (rows, turn, outcome) in [
        ("ggg/rk./r.r", "b2-S", Outcome::Parked(Side::Red)),
        ("g.g/gk./rrr", "b2-N", Outcome::Parked(Side::Green)),
        ("ggg/k../rrr", "a2-E,a1-NE", Outcome::BoxStuck(Side::Green)),
        ("ggg/.k./xxx/rrr", "b3-W", Outcome::CarsStuck(Side::Red)),
    ] {
        let start = sketch(rows, Side::Red);
        let end = start.play(start.parse_turn(turn).unwrap()).unwrap();
        assert_eq!(end.outcome(), Some(outcome));
        assert_eq!(end.turns(), []);
    }
}

#[test]
fn an_endless_game_is_drawn_only_on_request() {
    let mut game = Game::new(sketch("ggg/.../k../.../rrr", Side::Red));
    let round = ["a3-E,a1-N", "c3-W,c5-S", "a3-E,a4-S", "c3-W,c2-N"];
    for (played, text) in round.iter().cycle().take(500).enumerate() {
        let mut judged = game.clone();
        judged.draw_if_endless();
        assert_eq!(
            judged.outcome(),
            (played >= 8).then_some(Outcome::Repetition)
        );
        let turn = game.position().parse_turn(text).unwrap();
        assert_eq!(game.repeating_turns().contains(&turn), played >= 7);
        game.play(turn).unwrap();
    }
    game.draw_if_endless();
    assert_eq!(game.outcome(), Some(Outcome::TooLong));
}

proptest! {
    #![proptest_config(repeatable(200))]

    #[test]
    fn undo_restores_every_position(mut game in games((SIDES, SIDES))) {
        let positions: Vec<Position> = game.positions().collect();
        for position in positions.iter().rev() {
            prop_assert_eq!(game.position(), position);
            game.undo();
        }
    }

    #[test]
    fn a_game_turned_round_has_the_other_winner(game in games((SIDES, SIDES))) {
        let start = game.start();
        let turn_round = |cell: Cell| {
            Cell::at(start.width() - 1 - cell.column(), start.height() - 1 - cell.row())
        };
        let mut mirror = game.return_game();
        let reflect = |slide: Slide| Slide { from: turn_round(slide.from), to: turn_round(slide.to) };
        for turn in game.turns() {
            let box_slide = reflect(turn.box_slide);
            let car_slide = turn.car_slide.map(reflect);
            prop_assert_eq!(mirror.play(Turn { box_slide, car_slide }), Ok(()));
        }
        prop_assert_eq!(mirror.winner(), game.winner().map(|side| !side));
    }
}
