use std::fs;

use rand::seq::IndexedRandom;

use crate::menu::front_page;
use crate::shell::{Page, Session, TestDriver};

fn menu(session: &mut Session) -> Page {
    front_page(session).unwrap()
}

/// The guest list, with these names typed.
fn guest_list(names: &str) -> TestDriver {
    let mut driver = TestDriver::new(menu);
    driver.click_on("Party").press("enter").wait_for("Guest 1");
    for name in names.split_whitespace() {
        driver.write(name).press("enter");
    }
    driver
}

/// A party that plays only Gangsters, where a match can be given up at once.
fn gangsters_party(names: &str) -> TestDriver {
    let mut driver = guest_list(names);
    driver.press("down left enter").sees("Next: Gangsters");
    driver
}

fn table_name(driver: &TestDriver) -> &'static str {
    driver.table().unwrap().name
}

/// Whoever is to move resigns, and Enter goes back to the party.
fn resign(driver: &mut TestDriver) -> &mut TestDriver {
    driver.press("g y enter");
    assert!(
        table_name(driver).starts_with("party"),
        "{}",
        driver.screen()
    );
    driver
}

fn play_and_resign(driver: &mut TestDriver) -> &mut TestDriver {
    resign(driver.press("enter").wait_for("to move"))
}

#[test]
fn the_guest_list() {
    insta::assert_snapshot!(guest_list("Ala Bob Cyd easy").screen());
}

#[test]
fn a_guest_list_needs_three_different_names_and_a_person() {
    guest_list("Ala Bob")
        .press("enter")
        .sees("Guest 3")
        .sees("A party is for 3 to 8");
    guest_list("Ala Bob ALA").sees("ALA is on the list already");
    guest_list("easy hard expert")
        .press("enter")
        .sees("needs a person");
    guest_list("Ala Bob Cyd")
        .press("up up delete")
        .lacks("Bob")
        .sees("Cyd");
    guest_list("A B C D E F G H")
        .sees("28 matches")
        .press("enter")
        .sees("match 1 of 28");
}

#[test]
fn a_party_goes_from_its_table_to_its_champion_and_is_one_entry_in_the_history() {
    let mut driver = gangsters_party("Ala Bob Cyd Dan");
    for _ in 0..3 {
        play_and_resign(&mut driver);
    }
    insta::assert_snapshot!("the_table", driver.screen());
    driver.press("r").wait_for("wins the match").press("esc");
    for _ in 0..3 {
        play_and_resign(&mut driver);
    }
    insta::assert_snapshot!("the_champion", driver.press("enter").screen());

    let mut driver = driver.restart(menu);
    driver
        .click_on("History")
        .press("enter")
        .wait_for("6 matches")
        .lacks(" beat ");
    driver
        .press("enter")
        .sees("play on")
        .press("esc right")
        .sees(" beat ");
    driver
        .press("left delete")
        .sees("Delete this party?")
        .press("y");
    driver.wait_for("Each match will be here");
    assert_eq!(
        fs::read_dir(driver.home().join("history/gangsters"))
            .unwrap()
            .count(),
        0
    );
}

#[test]
fn the_next_party_opens_on_the_last_guests() {
    let mut driver = gangsters_party("Ala Bob hard");
    driver.press("e y").sees("Guest 4");
    let mut driver = driver.restart(menu);
    driver.lacks("Continue").press("enter").wait_for("Guest 1");
    driver
        .sees("Ala")
        .sees("Bob")
        .sees("Computer (hard)")
        .lacks("both in turn");
}

#[test]
fn both_games_take_turns_and_tron_names_the_keys() {
    let mut driver = guest_list("Ala Bob Cyd");
    driver.press("up up up up right enter").sees("Next: Tron");
    driver.sees("on wasd").sees("Then the winner against Cyd");
    driver.press("enter").wait_for("Round 1");
    let rng = &mut crate::rng::seeded(1);
    for _ in 0..200 {
        match table_name(&driver) {
            "party" => break,
            "tron" => driver
                .press(["w left", "d up", "s left"].choose(rng).unwrap())
                .advance(3000),
            _ => driver.press("enter"),
        };
    }
    driver.sees(", 2 : ").sees("Next: Gangsters").sees("Cyd");
}

#[test]
fn a_large_page_shows_the_board_that_is_played_next() {
    let mut driver = gangsters_party("Ala Bob Cyd");
    driver.session().theme.ascii = true;
    insta::assert_snapshot!(driver.resize(110, 32).screen());
}

#[test]
fn a_kill_in_the_middle_of_a_match_loses_nothing() {
    let mut driver = gangsters_party("Ala Bob Cyd");
    play_and_resign(&mut driver);
    driver.press("enter").wait_for("to move");
    driver.press("down enter down enter").advance(2000);
    let turn = driver
        .screen()
        .split_whitespace()
        .find(|word| word.len() == 11 && word.contains(','))
        .map(str::to_owned);
    let turn = turn.unwrap_or_else(|| panic!("{}", driver.screen()));

    let mut through_the_party = driver.after_a_kill(menu);
    through_the_party.wait_for("New party").press("enter");
    through_the_party
        .wait_for("match 2 of 3")
        .press("enter")
        .wait_for(&turn);
    resign(&mut through_the_party).sees("match 3 of 3");

    let mut through_the_game = driver.after_a_kill(menu);
    through_the_game
        .click_on("GANGSTERS")
        .click_on("Continue")
        .wait_for(&turn)
        .press("g y")
        .advance(5000);
    let mut through_the_game = through_the_game.restart(super::open);
    through_the_game.wait_for("match 3 of 3");
}

#[test]
fn guests_join_and_leave_and_the_party_can_end_early_and_go_on() {
    let mut driver = gangsters_party("Ala Bob Cyd");
    play_and_resign(&mut driver);
    driver
        .press("j")
        .write("bob")
        .press("enter")
        .sees("Bob is here already");
    driver
        .press("ctrl-u")
        .write("Dan")
        .press("enter")
        .sees("match 2 of 6");
    driver
        .press("l down enter")
        .sees("Bob (left)")
        .sees("match 2 of 4");
    driver.press("e y").sees("Cyd is the champion");
    let mut driver = driver.restart(menu);
    driver
        .click_on("History")
        .press("enter")
        .wait_for("Cyd is the champion");
    driver
        .press("enter p")
        .sees("Bob (left)")
        .sees("match 2 of 4");
}

#[test]
fn a_party_goes_on_when_nothing_can_be_written() {
    let mut driver = guest_list("Ala Bob Cyd");
    fs::write(driver.home().join("history"), "in the way").unwrap();
    driver
        .press("down left enter")
        .wait_for("The party cannot be kept");
    play_and_resign(&mut driver).sees("match 2 of 3");
    driver.press("esc enter").wait_for("match 2 of 3");
}

#[test]
fn a_damaged_party_is_left_out() {
    let mut driver = gangsters_party("Ala Bob Cyd");
    play_and_resign(&mut driver);
    let index = driver.home().join("history/index-2.jsonl");
    let text = fs::read_to_string(&index).unwrap();
    fs::write(index, text.replace("\"seats\":[1,", "\"seats\":[7,")).unwrap();
    let mut driver = driver.restart(menu);
    driver
        .wait_for("New party")
        .press("down enter")
        .wait_for("Line 4 is damaged");
    driver.press("enter").sees("match 2 of 3");
}
