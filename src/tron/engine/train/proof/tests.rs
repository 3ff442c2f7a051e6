use rand::RngExt;

use super::*;
use crate::tron::engine::book::Book;
use crate::tron::{Arena, Point, Step};

/// Whether player 1 can draw or win against a rival who sees each move, on the rules' own `Game`.
fn holds(game: &mut Game) -> bool {
    if game.outcome().is_some() {
        return game.winner() != Some(Player::Two);
    }
    let back = game.steps().is_empty().then_some(Turn::Back);
    Turn::FORWARD.into_iter().any(|ours| {
        Turn::FORWARD.into_iter().chain(back).all(|theirs| {
            game.play(Step::Ride([ours, theirs])).unwrap();
            let holds = holds(game);
            game.undo();
            holds
        })
    })
}

/// Six by four, with walls and starts at random, so it is seldom fair.
fn uneven_game(seed: u64) -> Game {
    let mut rng = seeded(seed);
    let starts = [0..3, 3..6].map(|xs| Point::new(rng.random_range(xs), rng.random_range(0..4)));
    let floor = Arena::empty(6, 4).unwrap();
    let walls = floor
        .points()
        .map(|point| !starts.contains(&point) && rng.random_ratio(1, 8));
    Game::new(Arena::from_parts(6, walls.collect(), starts))
}

#[test]
fn what_is_proved_is_true_and_most_of_what_is_true_is_proved() {
    let mut proved = 0;
    let mut missed = 0;
    let mut lost = 0;
    for seed in 0..300 {
        let mut game = uneven_game(seed);
        match (Proof::of(&game).is_some(), holds(&mut game)) {
            (true, true) => proved += 1,
            (false, true) => missed += 1,
            (false, false) => lost += 1,
            (true, false) => panic!("seed {seed} is lost"),
        }
    }
    assert!(
        proved > 80 && lost > 80 && missed < 10,
        "{proved} proved, {missed} missed, {lost} lost"
    );
}

#[test]
fn a_book_reads_back_as_the_moves_that_were_proved() {
    let arena = Arena::empty(10, 7).unwrap();
    let proof = Proof::of(&Game::new(arena.clone())).unwrap();
    let book = Book::read(&proof.book(), &arena);
    let moves: Vec<Heading> = book.moves(&SearchPosition::of_arena(&arena)).collect();
    assert_eq!(moves, proof.table[&proof.root.key()].moves);
    assert!(proof.book().lines().count() < proof.positions());
}
