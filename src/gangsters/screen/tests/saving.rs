//! Games that outlast their screen.

use std::fs;
use std::path::{Path, PathBuf};

use super::{GAME, continue_newest, hot_seat, players};
use crate::gangsters::screen::saves::{self, SaveFile};
use crate::shell::TestDriver;

const SAMPLE: &str = include_str!("../../../../tests/samples/gangsters/save-1.txt");

fn files_in(home: &Path) -> Vec<PathBuf> {
    let listing = fs::read_dir(home.join("gangsters")).unwrap();
    listing.map(|entry| entry.unwrap().path()).collect()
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
    let mut driver = driver.restart(continue_newest);
    driver
        .wait_for("c2-e2,c1-c3")
        .press("a left x c")
        .sees("Red wins");
    assert_eq!(files_in(driver.home()), [] as [PathBuf; 0]);
}

#[test]
fn a_save_of_the_first_version_opens_and_is_written_alike() {
    let mut driver = hot_seat("");
    let saved = saves::load(&plant(&mut driver, "old.txt", SAMPLE)).unwrap();
    assert_eq!(saved.seats, players("human", "hard").seats);
    assert_eq!(saved.game.turns().len(), 2);
    assert_eq!(saved.to_string(), SAMPLE);
}

#[test]
fn a_damaged_save_is_reported_and_kept() {
    let cut_at_a_line = SAMPLE.trim_end().rsplit_once('\n').unwrap().0;
    let newer = SAMPLE.replace("save: 1", "save: 2");
    for (text, cause) in [
        ("", "line 1"),
        (cut_at_a_line, "2 turns"),
        (&newer, "version 2"),
    ] {
        let mut driver = hot_seat("");
        let path = plant(&mut driver, "broken.txt", text);
        let report = format!("{:#}", saves::load(&path).unwrap_err());
        assert!(report.contains("broken.txt") && report.contains(cause));
        driver.press("d left left w a left x c");
        let mut driver = driver.restart(GAME.open);
        driver.click_on("Unfinished games").wait_for("damaged");
        driver.press("enter").wait_for("! A saved game cannot");
        assert_eq!(fs::read_to_string(path).unwrap(), text);
    }
}

#[test]
fn a_game_that_is_being_played_is_not_offered_to_anyone_else() {
    let mut driver = hot_seat("");
    let path = plant(&mut driver, "game.txt", SAMPLE);
    let claim = SaveFile::open(path.clone()).unwrap();
    assert_eq!(saves::waiting(saves::folder(driver.session())).count(), 0);
    assert!(SaveFile::open(path).is_err());
    drop(claim);
    assert_eq!((GAME.entries)(driver.session())[0].label, "Continue");
}

#[test]
fn a_name_with_a_line_break_cannot_break_a_save() {
    let mut driver = hot_seat("");
    let mut saved = saves::load(&plant(&mut driver, "game.txt", SAMPLE)).unwrap();
    saved.board_name = "two\nlines\x1b".to_owned();
    let read = saves::load(&plant(&mut driver, "game.txt", &saved.to_string())).unwrap();
    assert_eq!(read.game, saved.game);
}

#[test]
fn a_disk_that_cannot_be_written_gives_a_notice_and_play_goes_on() {
    let mut driver = hot_seat("");
    fs::write(driver.home().join("gangsters"), "in the way").unwrap();
    driver.press("d left left w").wait_for("not being saved");
    driver.press("a left x").sees("Red to move").home();
    driver.press("esc").sees("could not be saved");
}

#[test]
fn leaving_asks_and_can_discard() {
    let mut driver = hot_seat("");
    driver
        .press("d left left w esc enter")
        .sees("Green to move");
    assert_eq!(files_in(driver.home()).len(), 2);
    driver.press("esc up enter");
    assert!(driver.is_over());
    assert_eq!(files_in(driver.home()).len(), 0);
}
