//! The rules by example, and what must hold for every game.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::rng::seeded;
use crate::tron::catalog::random;

fn obstacles(record: &str) -> [Option<Obstacle>; 2] {
    let game = Game::from_record(record).unwrap();
    Player::BOTH.map(|player| game.crash(player).map(|crash| crash.obstacle))
}

#[test]
fn the_classic_riders_start_where_the_specification_puts_them() {
    let game = Game::new(Arena::classic());
    assert_eq!(game.to_string().lines().nth(4), Some("#   1      2   #"));
    assert_eq!(
        Player::BOTH.map(|player| game.heading(player)),
        [Heading::East, Heading::West]
    );
}

#[test]
fn riders_face_each_other_along_the_longer_way_and_across_on_a_tie() {
    let headings = |drawing: &str| {
        let game = Game::new(drawing.parse().unwrap());
        Player::BOTH.map(|player| game.heading(player))
    };
    assert_eq!(
        headings("#####\n# 2 #\n#   #\n#1  #\n#####"),
        [Heading::North, Heading::South]
    );
    assert_eq!(
        headings("#####\n#2  #\n#   #\n#  1#\n#####"),
        [Heading::West, Heading::East]
    );
}

#[test]
fn each_kind_of_crash_is_told_apart() {
    use Obstacle::{Rider, Trail, Wall};
    assert_eq!(obstacles("l\n\n\n\n"), [Some(Wall), None]);
    assert_eq!(obstacles("l\nl\nl\nl\n"), [Some(Trail(Player::One)), None]);
    assert_eq!(obstacles("\n\n\n\n"), [Some(Rider); 2], "swapping cells");
    assert_eq!(
        obstacles("\n\n\n l\n"),
        [Some(Rider), None],
        "the cell just left"
    );
    assert_eq!(
        obstacles("#####\n#   #\n#1 2#\n#   #\n#####\n\n"),
        [Some(Rider); 2],
        "one cell"
    );
}

#[test]
fn a_step_that_is_refused_changes_nothing() {
    let mut game = Game::from_record("lp").unwrap();
    let before = game.clone();
    let late = game.play(Step::Ride([Turn::Left, Turn::Back]));
    assert_eq!(
        (late, &game),
        (Err(IllegalStep::LateTurnBack(Player::Two)), &before)
    );
    game.play(Step::AgreeDraw).unwrap();
    assert_eq!(game.play(Step::AgreeDraw), Err(IllegalStep::GameOver));
}

fn any_step() -> impl Strategy<Value = Step> {
    let turn =
        || prop::sample::select([&[Turn::Straight; 4][..], &Turn::FORWARD, &[Turn::Back]].concat());
    prop_oneof![
        60 => [turn(), turn()].prop_map(Step::Ride),
        1 => Just(Step::AgreeDraw),
        1 => prop::sample::select(Player::BOTH.to_vec()).prop_map(Step::Forfeit),
    ]
}

fn any_game() -> impl Strategy<Value = Game> {
    let steps = prop::collection::vec(any_step(), 0..40);
    (3..30_usize, 3..30_usize, any::<u64>(), steps).prop_map(|(width, height, seed, steps)| {
        let floor = Arena::empty(width, height).unwrap();
        let mut game = Game::new(random::generate(&floor, &mut seeded(seed)));
        for step in steps {
            let _refused = game.play(step);
        }
        game
    })
}

fn mirrored(game: &Game) -> Game {
    let start = Game::new(game.arena().clone()).to_string();
    let rows: Vec<String> = start
        .lines()
        .map(|row| row.chars().rev().collect())
        .collect();
    let steps = game
        .steps()
        .iter()
        .map(|step| step.to_string().replace('l', "P").replace('p', "L") + "\n");
    Game::from_record(&(rows.join("\n") + "\n" + &steps.collect::<String>())).unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_record_gives_the_same_game(game in any_game()) {
        prop_assert_eq!(Game::from_record(&game.to_record()), Ok(game));
    }

    #[test]
    fn undo_restores(mut game in any_game(), step in any_step()) {
        game.undo();
        let before = game.clone();
        if game.play(step).is_ok() {
            prop_assert_eq!(game.undo(), Some(step));
        }
        prop_assert_eq!(game, before);
    }

    #[test]
    fn a_mirrored_game_gives_the_mirrored_result(game in any_game()) {
        let mirror = mirrored(&game);
        prop_assert_eq!(mirror.outcome(), game.outcome());
        for (row, mirror_row) in game.to_string().lines().zip(mirror.to_string().lines()) {
            prop_assert!(row.chars().eq(mirror_row.chars().rev()));
        }
    }

    #[test]
    fn a_damaged_record_is_read_or_refused_with_its_line(
        game in any_game(),
        place in any::<prop::sample::Index>(),
        damage in "[ #12lpt.!\t\n\r\u{1b}ż0-9]{0,4}",
    ) {
        let mut record = game.to_record();
        let place = place.index(record.len());
        record.replace_range(place..=place, &damage);
        match Game::from_record(&record) {
            Ok(game) => prop_assert_eq!(Game::from_record(&game.to_record()), Ok(game)),
            Err(error) => {
                prop_assert!(error.line().is_some());
                prop_assert!(!error.to_string().contains(char::is_control));
            }
        }
    }
}
