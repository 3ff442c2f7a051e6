use std::fs;

use crate::menu::front_page;
use crate::shell::TestDriver;
use crate::tron::{self, Player};
use crate::versus::{BySide, Ending, Participant, Series};

/// Player 1 rides into the frame.
const RECORD: &str = "l \n  \n  \n  \n";

fn menu() -> TestDriver {
    TestDriver::new(|session| front_page(session).unwrap())
}

fn typed(names: [&str; 2]) -> BySide<Participant> {
    BySide(names.map(|name| Participant::typed(name).unwrap()))
}

fn play_rounds(driver: &mut TestDriver, names: [&str; 2], first_to: u32, winners: &[Player]) {
    let mut series = Series::new(&tron::RECORDS, typed(names)).first_to(first_to);
    for &winner in winners {
        let ending = Ending {
            winner: Some(winner),
            record: RECORD.into(),
            place: "classic".into(),
            had_help: false,
        };
        series.next();
        series.finish(ending, driver.session());
    }
}

/// The second of the two wins.
fn play_match(driver: &mut TestDriver, names: [&str; 2]) {
    play_rounds(driver, names, 1, &[Player::Two]);
}

fn history(driver: TestDriver) -> TestDriver {
    let mut driver = driver.restart(|session| front_page(session).unwrap());
    driver.click_on("History").press("enter");
    driver
}

#[test]
fn the_menu_has_no_history_until_a_game_has_ended() {
    let mut driver = menu();
    driver.lacks("History");
    play_match(&mut driver, ["Ala", "Bob"]);
    driver
        .press("s esc")
        .click_on("History")
        .sees("Ala  0 : 1  Bob");
}

#[test]
fn a_pair_has_one_score_whichever_sides_they_took() {
    let mut driver = menu();
    for names in [
        ["Ala", "Bob"],
        ["Cyd", "Ala"],
        ["Ala", "Bob"],
        ["Bob", "Ala"],
    ] {
        play_match(&mut driver, names);
    }
    let mut driver = history(driver);
    let screen = driver.sees("Ala beat Cyd").screen();
    let row = screen
        .lines()
        .find(|line| line.contains("Bob : Ala"))
        .unwrap();
    assert_eq!(row.matches("2 : 1").count(), 2, "{screen}");
    driver
        .press("right")
        .sees("Bob beat Ala")
        .lacks("Ala beat Cyd");
    driver.press("right").sees("Ala beat Cyd");
}

#[test]
fn a_game_is_replayed_saved_and_deleted() {
    let mut driver = menu();
    play_match(&mut driver, ["Ala", "Bob"]);
    play_match(&mut driver, ["Ala", "Cyd"]);
    let mut driver = history(driver);
    driver
        .press("enter")
        .wait_for("Cyd wins the match")
        .press("enter")
        .wait_for("Step")
        .sees("Cyd")
        .press("esc esc");
    driver.press("ctrl-s enter").wait_for("Saved tron-");
    let saved = fs::read_dir(driver.home())
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let saved: Vec<_> = saved
        .filter(|path| path.extension().is_some_and(|end| end == "txt"))
        .collect();
    assert_eq!(fs::read_to_string(&saved[0]).unwrap(), RECORD);
    driver
        .press("delete")
        .sees("Cyd beat Ala. Its records")
        .press("y down");
    driver.lacks("Cyd").sees("Bob beat Ala");
    assert_eq!(
        fs::read_dir(driver.home().join("history/tron"))
            .unwrap()
            .count(),
        1
    );
    history(driver).lacks("Cyd");
}

#[test]
fn a_torn_line_and_a_damaged_record_lose_nothing_else() {
    let mut driver = menu();
    play_match(&mut driver, ["Ala", "Bob"]);
    let index = driver.home().join("history/index-2.jsonl");
    let whole = fs::read_to_string(&index).unwrap();
    let escaping = whole.replace("\"tron\"", "\"../tron\"");
    fs::write(
        &index,
        format!("{whole}{}{escaping}{}", &whole[..40], &whole[..40]),
    )
    .unwrap();
    let record = fs::read_dir(driver.home().join("history/tron"))
        .unwrap()
        .next()
        .unwrap();
    fs::write(record.unwrap().path(), "x").unwrap();
    play_match(&mut driver, ["Ala", "Cyd"]);
    let mut driver = history(driver);
    driver
        .wait_for("Line 3 is damaged")
        .sees("Bob beat Ala")
        .sees("Cyd beat Ala")
        .lacks("../");
    driver.press("down").wait_for("The record is damaged");
    driver.press("up enter").wait_for("wins the match");
}

#[test]
fn a_row_is_a_match_with_its_score_and_opens_its_result_page() {
    let mut driver = menu();
    play_rounds(&mut driver, ["Ala", "Cyd"], 3, &[Player::Two]);
    play_rounds(
        &mut driver,
        ["Ala", "Bob"],
        2,
        &[Player::Two, Player::One, Player::Two],
    );
    play_match(&mut driver, ["easy", "hard"]);
    let mut driver = history(driver);
    insta::assert_snapshot!(driver.press("down").screen());
    driver
        .press("enter")
        .wait_for("Bob wins the match")
        .sees("2 Ala")
        .sees("3 Bob");
    driver
        .press("esc delete y")
        .wait_for("Everyone")
        .lacks("Bob");
    assert_eq!(
        fs::read_dir(driver.home().join("history/tron"))
            .unwrap()
            .count(),
        2
    );
}

#[test]
fn a_persons_page_has_their_record_against_each_friend_and_level() {
    let mut driver = menu();
    for names in [
        ["hard", "Ala"],
        ["Ala", "hard"],
        ["easy", "Ala"],
        ["Bob", "Cyd"],
        ["Bob", "Ala"],
        ["Ala", "Cyd"],
    ] {
        play_match(&mut driver, names);
    }
    insta::assert_snapshot!(history(driver).press("right").screen());
}

#[test]
fn a_renamed_person_keeps_their_matches_and_stars_and_the_old_name_is_free() {
    let mut driver = menu();
    play_match(&mut driver, ["Ala", "Bob"]);
    play_match(&mut driver, ["medium", "Ala"]);
    let mut driver = history(driver);
    driver
        .press("right n")
        .write("bob")
        .press("enter")
        .sees("is taken");
    driver.press("ctrl-u").write("Ola").press("enter");
    driver
        .wait_for("Bob beat Ola")
        .sees("Tron ★★··")
        .lacks("Ala");
    play_match(&mut driver, ["Ala", "Cyd"]);
    history(driver).sees("Cyd beat Ala").sees("Ola beat medium");
}
