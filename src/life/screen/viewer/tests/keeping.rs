//! Whatever is drawn stays on offer.

use rand::RngExt;

use super::*;
use crate::life::screen::draft::KeptBoard;
use crate::life::{Notation, Rule, Size, Torus};
use crate::rng::seeded;

fn continued(driver: TestDriver) -> TestDriver {
    driver.restart(|session| ((GAME.entries)(session)[0].open)(session).unwrap())
}

/// Ends the run at once, and gives each board that the next one offers, as it was last edited.
fn on_offer(driver: TestDriver) -> Vec<String> {
    let mut driver = driver.restart(GAME.open);
    let kept = crate::shell::drafts::loader::<KeptBoard>(driver.session())().0;
    let as_rle = |board: &KeptBoard| {
        let mut text: Vec<u8> = Vec::new();
        let board = board.origin.place(None, None).unwrap();
        board.write(Notation::Rle, &mut text).unwrap();
        String::from_utf8(text).unwrap()
    };
    kept.iter().map(|kept| as_rle(&kept.work)).collect()
}

fn only_draft(driver: &mut TestDriver) -> std::path::PathBuf {
    let files = fs::read_dir(driver.home().join("life")).unwrap();
    let mut paths = files.map(|entry| entry.unwrap().path());
    paths
        .find(|path| path.extension().unwrap() == "gz")
        .unwrap()
}

#[test]
fn a_drawing_is_continued_where_it_was_left_and_as_it_was_drawn() {
    let mut driver = drawing();
    shows(driver.press("space right space"), "Population", "2");
    driver.press("esc .").wait_for("Died out").press("esc");
    assert!(driver.is_over());
    let mut driver = continued(driver);
    shows(&mut driver, "Generation", "1");
    shows(driver.press("0"), "Population", "2");
}

#[test]
fn a_drawing_outlasts_the_next_board_and_a_move_that_is_under_way() {
    let mut driver = drawing();
    shows(driver.press("space"), "Population", "1");
    driver
        .press("esc n")
        .wait_for("Soup, seed")
        .press("d space ctrl-a m");
    shows(&mut driver, "Population", "0");
    let mut driver = continued(driver);
    driver.wait_for("Soup, seed").write("test").press("enter");
    shows(&mut driver, "Population", "1");
}

#[test]
fn after_any_keys_and_a_sudden_end_every_drawing_is_on_offer() {
    for seed in 0..12 {
        let mut rng = seeded(seed);
        let mut driver = drawing();
        driver.press("esc");
        let mut drawings: Vec<String> = Vec::new();
        for _ in 0..6 {
            driver.press("d d");
            for _ in 0..rng.random_range(1..8) {
                driver.press(["left", "right", "up", "down"][rng.random_range(0..4)]);
            }
            drawings.push(saved(driver.press("d esc")).replace("#C\n", ""));
            // After a step, no further change is one to that drawing.
            driver.press(".");
            for _ in 0..rng.random_range(0..4) {
                match rng.random_range(0..7) {
                    0 => driver.answer("e", ["B36/S23", "B/S", "/2/3"][rng.random_range(0..3)]),
                    1 => driver.answer("s", "90x80"),
                    2 => driver.press("t"),
                    3 => driver.press("d space esc"),
                    4 => driver.press("d delete esc"),
                    5 => driver.press("n p"),
                    _ => driver.press("p").advance(700).press("p"),
                };
            }
        }
        let offered = on_offer(driver);
        for drawing in drawings {
            assert!(offered.contains(&drawing), "seed {seed}: {drawing}");
        }
    }
}

#[test]
fn an_edit_to_a_large_board_is_kept() {
    let soup = Torus::soup(Size::new(1300, 1300).unwrap(), Rule::LIFE, 35.0, 1);
    let mut file: Vec<u8> = Vec::new();
    soup.write(Notation::Rle, &mut file).unwrap();
    let mut driver = paused(&String::from_utf8(file).unwrap(), "");
    driver.press("d space");
    let offered = on_offer(driver);
    let kept = offered[0]
        .parse::<Pattern>()
        .unwrap()
        .place(None, None)
        .unwrap();
    assert_eq!(kept.population().abs_diff(soup.population()), 1);
}

#[test]
fn a_draft_whose_later_half_is_damaged_still_offers_the_drawing() {
    let mut driver = drawing();
    shows(driver.press("d right right d esc ."), "Generation", "1").press("esc");
    let path = only_draft(&mut driver);
    let bytes = fs::read(&path).unwrap();
    fs::write(&path, &bytes[..bytes.len() - 20]).unwrap();
    let mut driver = continued(driver);
    shows(&mut driver, "Population", "3").sees("later board is damaged");
    assert_board(&mut driver, "0,0", "3o!");
}

/// It is a soup under B026/S1, edited in an odd generation and left later.
#[test]
fn the_sample_draft_opens_with_its_past_and_its_future() {
    let mut driver = TestDriver::new(GAME.open);
    let folder = driver.home().join("life");
    let sample = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/tests/samples/life/draft-2.rle.gz"
    );
    fs::create_dir(&folder).unwrap();
    fs::copy(sample, folder.join("draft-2.rle.gz")).unwrap();
    let mut driver = continued(driver);
    shows(&mut driver, "Generation", "14").sees("Soup, seed 5");
    shows(driver.press("0"), "Generation", "3").answer("g", "14");
    shows(&mut driver, "Generation", "14");
    shows(&mut driver, "Population", "197");
}
