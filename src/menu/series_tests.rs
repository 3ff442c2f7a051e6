//! Seats and series, with `bool` for the sides. They are tested here, where a game can be named.

use crate::menu::front_page;
use crate::shell::TestDriver;
use crate::versus::{
    AnySide, BySide, Ending, Level, Participant, Seat, Seating, Series, Side, beaten_in_words,
    history, people, stars,
};

impl Side for bool {
    const BOTH: [Self; 2] = [false, true];
}

const HARD: Seat = Seat::Computer(Level::Hard);

fn driver() -> TestDriver {
    TestDriver::new(|session| front_page(session).unwrap())
}

fn names(seating: &Seating) -> [String; 2] {
    seating.participants().map(|who| who.name).0
}

fn seat(seating: &mut Seating, side: bool, typed: &str) -> [String; 2] {
    seating.seat(side, Participant::typed(typed).unwrap());
    names(seating)
}

#[test]
fn one_name_never_has_both_seats() {
    let mut seating = Seating::new(driver().session());
    assert_eq!(seat(&mut seating, false, " Ala "), ["Ala", "Player 2"]);
    assert_eq!(seat(&mut seating, true, "Bob"), ["Ala", "Bob"]);
    assert_eq!(seat(&mut seating, true, "ALA"), ["Bob", "Ala"]);
    assert_eq!(
        seat(&mut seating, false, "Hard"),
        ["Computer (hard)", "Ala"]
    );
    assert_eq!(seat(&mut seating, false, "Ala")[0], "Ala");
    assert_ne!(names(&seating)[1], "Ala");
    assert!(Participant::typed(&"x".repeat(17)).is_err());
}

#[test]
fn a_pair_and_a_solo_player_are_remembered_apart() {
    let mut driver = driver();
    let mut seating = Seating::new(driver.session());
    seat(&mut seating, false, "Ala");
    seat(&mut seating, true, "Bob");
    seating.start(driver.session());
    seat(&mut seating, false, "easy");
    seating.start(driver.session());

    let mut driver = driver.restart(|session| front_page(session).unwrap());
    let mut seating = Seating::new(driver.session());
    assert_eq!(names(&seating), ["Ala", "Bob"]);
    seating.set_seats(BySide([Seat::Human, HARD]));
    assert_eq!(names(&seating), ["Bob", "Computer (hard)"]);
    seating.set_seats(BySide([HARD, Seat::Human]));
    assert_eq!(names(&seating), ["Computer (hard)", "Bob"]);
}

fn won_by(winner: bool, had_help: bool) -> Ending<bool> {
    Ending {
        winner: Some(winner),
        record: format!(
            "#####\n#1  #\n#   #\n#  2#\n#####\n{}\n",
            if winner { "l " } else { " l" }
        ),
        place: String::new(),
        had_help,
    }
}

fn against_hard() -> Series {
    Series::new(
        &crate::tron::RECORDS,
        BySide([Participant::person("Ala"), Participant::of(HARD)]),
    )
}

#[test]
fn a_result_follows_the_game() {
    let mut driver = driver();
    let mut series = against_hard();
    let session = driver.session();
    series.finish(won_by(true, false), session);
    assert_eq!(series.score(session).0, [0, 1]);
    series.finish(won_by(false, true), session);
    assert_eq!(series.score(session).0, [1, 0]);
    series.next();
    series.participants = series.participants.swapped();
    assert_eq!(series.score(session).0, [0, 1]);
    let results = history::loader(session)().results;
    assert_eq!(
        results
            .iter()
            .map(|it| (it.winner, it.helped))
            .collect::<Vec<_>>(),
        [(Some(AnySide::First), true)]
    );
    assert_eq!(beaten_in_words(&crate::tron::GAME, session), None);
}

#[test]
fn a_level_is_beaten_by_a_match_and_offers_the_next() {
    let mut driver = driver();
    let mut series = against_hard().first_to(2);
    let session = driver.session();
    for winner in [false, true, false] {
        assert_eq!(
            (series.champion::<bool>(), series.next_level()),
            (None, None)
        );
        series.next();
        series.finish(won_by(winner, false), session);
    }
    assert_eq!(
        (series.champion(), series.rounds_won().0),
        (Some(false), [2, 1])
    );
    assert_eq!(series.score(session).0, [1, 0]);
    assert!(stars::best_beaten("Ala", &crate::tron::GAME, session) == Some(Level::Hard));
    series.take_next_level();
    assert_eq!(series.names().0, ["Ala", "Computer (expert)"]);
    assert_eq!(series.rounds_won().0, [0, 0]);
}

/// A whole match that `person` wins from the computer on hard, with this record.
fn win(person: &str, record: Option<&str>, driver: &mut TestDriver) {
    let mut series = against_hard().first_to(1);
    series.participants[false].name = person.to_owned();
    let mut ending = won_by(false, false);
    ending.record = record.map_or(ending.record, str::to_owned);
    people::note_playing(vec![person.to_owned()], driver.session());
    series.finish(ending, driver.session());
}

fn best(person: &str, driver: &mut TestDriver) -> Option<Level> {
    stars::best_beaten(person, &crate::tron::GAME, driver.session())
}

#[test]
fn a_star_belongs_to_a_name_and_needs_fair_ground() {
    let mut driver = driver();
    let lopsided = "######\n#1   #\n#    #\n# #2 #\n######\n l\n";
    assert!(crate::tron::Game::from_record(lopsided).is_ok());
    win("Ala", Some(lopsided), &mut driver);
    assert_eq!(best("Ala", &mut driver), None);
    win("Bob", None, &mut driver);
    assert_eq!(best("Ala", &mut driver), None);
    assert_eq!(best("Bob", &mut driver), Some(Level::Hard));
}

#[test]
fn what_was_earned_without_a_name_goes_to_the_first_who_gives_one() {
    let mut driver = driver();
    win("Player 1", None, &mut driver);
    for (name, earned) in [("Ala", Some(Level::Hard)), ("Bob", None)] {
        people::note_playing(vec![name.to_owned()], driver.session());
        assert_eq!(best(name, &mut driver), earned);
    }
    assert_eq!(best("Ala", &mut driver), Some(Level::Hard));
}
