//! Games and boards that outlast their screen.

use std::fs;
use std::path::PathBuf;

use super::{GAME, hot_seat, players, setting_up};
use crate::gangsters::catalog::boards::OwnBoard;
use crate::gangsters::formats::save::{self, SavedGame};
use crate::shell::TestDriver;
use crate::shell::pages::continue_page;
use crate::versus::BySide;

const SAMPLE: &str = include_str!("../../../../tests/samples/gangsters/save-3.txt");

/// The contents of the drafts in a folder of the home.
fn drafts(driver: &mut TestDriver, folder: &str) -> Vec<String> {
    let listing = fs::read_dir(driver.home().join(folder)).unwrap();
    let paths = listing.map(|entry| entry.unwrap().path());
    let paths = paths.filter(|path| path.extension() == Some("txt".as_ref()));
    paths
        .map(|path| fs::read_to_string(path).unwrap())
        .collect()
}

fn plant(driver: &mut TestDriver, name: &str, text: &str) -> PathBuf {
    let path = driver.home().join("gangsters").join(name);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(&path, text).unwrap();
    path
}

#[test]
fn a_game_is_continued_in_the_next_run_and_its_save_goes_when_it_ends() {
    let mut driver = hot_seat("");
    driver.press("d left left w");
    let mut driver = driver.restart(|_| continue_page::<SavedGame>());
    driver.wait_for("c2-e2,c1-c3").press("a left x c");
    assert_eq!(drafts(driver.sees(" wins"), "gangsters").len(), 0);
}

#[test]
fn the_sample_save_opens_and_is_written_the_same() {
    let mut saved = save::read(SAMPLE.as_bytes()).unwrap();
    assert_eq!(saved.seats, players("human", "hard").seats);
    assert_eq!(
        saved.names,
        BySide(["Żółw", "Computer (hard)"]).map(str::to_owned)
    );
    assert_eq!(saved.game.turns().len(), 2);
    assert_eq!(saved.to_string(), SAMPLE);

    saved.board_name = "two\nlines\x1b".to_owned();
    let read = save::read(saved.to_string().as_bytes()).unwrap();
    assert_eq!(read.game, saved.game);
}

#[test]
fn a_damaged_save_is_reported_and_kept() {
    let cut_at_a_line = SAMPLE.trim_end().rsplit_once('\n').unwrap().0;
    let newer = SAMPLE.replace("save: 3", "save: 4");
    let slow_clock = SAMPLE.replace("171250", "999999");
    let won_already = SAMPLE.replace("first to: 3", "first to: 1");
    let unfinished = SAMPLE.replace("# line: b2-c1", "# line:");
    let names_a_path = SAMPLE.replace("20261225", "../..");
    for (text, cause) in [
        ("", "line 1"),
        (cut_at_a_line, "2 turns"),
        (&newer, "version 4"),
        (&names_a_path, "line 9"),
        (&slow_clock, "line 12"),
        (&won_already, "has ended the match"),
        (&unfinished, "is not finished"),
    ] {
        let error = save::read(text.as_bytes()).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
        let mut driver = hot_seat("");
        let path = plant(&mut driver, "broken.txt", text);
        driver.press("d left left w");
        let mut driver = driver.restart(|_| continue_page::<SavedGame>());
        driver.wait_for("c2-e2,c1-c3").sees("cannot be read");
        assert_eq!(fs::read_to_string(path).unwrap(), text);
    }
}

#[test]
fn a_disk_that_cannot_be_written_gives_a_notice_and_play_goes_on() {
    let mut driver = hot_seat("");
    fs::write(driver.home().join("gangsters"), "in the way").unwrap();
    driver.press("d left left w").wait_for("not being kept");
    driver.press("a left x").sees("Player 1 to move");
    driver.press("esc").sees("could not be saved");
}

#[test]
fn leaving_asks_and_can_discard() {
    let mut driver = hot_seat("");
    driver.press("d left left w esc enter");
    assert_eq!(
        drafts(driver.sees("Player 2 to move"), "gangsters").len(),
        1
    );
    assert!(driver.press("esc up enter").is_over());
    assert_eq!(drafts(&mut driver, "gangsters").len(), 0);
}

#[test]
fn an_edited_board_has_one_draft_however_often_it_is_used_and_edited() {
    let mut driver = setting_up();
    for keys in ["d enter", "d enter"] {
        driver.click_on("Edit this").wait_for("Editor").press(keys);
    }
    driver.sees("my 9×7");
    assert_eq!(drafts(&mut driver, "gangsters/boards").len(), 1);
    let entries = (GAME.entries)(driver.session());
    assert_eq!(entries.last().unwrap().label, "Your boards");
}

#[test]
fn a_board_that_is_not_yet_legal_outlasts_the_program() {
    let mut driver = setting_up();
    driver
        .click_on("Edit this")
        .wait_for("Editor")
        .press("space");
    let mut driver = driver.restart(|_| continue_page::<OwnBoard>());
    driver
        .wait_for("has no box")
        .press("up b enter")
        .sees("my 7×7");
}

#[test]
fn the_editor_never_changes_a_file_that_the_user_has_named() {
    let drawing = "|SZ|SZ|SZ|\n|K |  |  |\n|SC|SC|SC|\n";
    let mut driver = setting_up();
    let path = plant(&mut driver, "boards/mine.txt", drawing);
    let mut driver = driver.restart(|_| continue_page::<OwnBoard>());
    driver.wait_for("Editor").press("d");
    assert_eq!(drafts(&mut driver, "gangsters/boards").len(), 2);
    assert_eq!(fs::read_to_string(path).unwrap(), drawing);
}

#[test]
fn own_boards_are_in_the_picker_beside_the_built_in_ones() {
    let mut driver = setting_up();
    plant(
        &mut driver,
        "boards/mine.txt",
        "Mine\n|SZ|SZ|SZ|\n|K |  |  |\n|SC|SC|SC|",
    );
    driver
        .click_on("All boards")
        .wait_for("downtown")
        .sees("yours");
    driver
        .write("mine")
        .press("enter enter")
        .sees("› mine")
        .sees("to move");
}
