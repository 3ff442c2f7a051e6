mod editing;
mod keeping;
mod saving;
mod watching;

use std::fs;
use std::sync::Arc;

use insta::assert_snapshot;

use super::*;
use crate::life::Pattern;
use crate::shell::{Page, TestDriver};

const GLIDER: &str = "bo$2bo$3o!";

fn paused(file: &str, size: &str) -> TestDriver {
    let mut driver = TestDriver::new(|session| {
        let pattern = Arc::new(Pattern::read(file.as_bytes()).unwrap());
        let start = Start::pattern("Test", pattern, size.parse().ok(), None);
        Page::new(Viewer::new(start.unwrap(), session).paused())
    });
    driver.wait_for("Paused");
    driver
}

fn drawing() -> TestDriver {
    let mut driver = paused("!\n.", "23x23");
    driver.press("d");
    driver
}

/// Waits until the panel shows a figure.
#[track_caller]
fn shows<'d>(driver: &'d mut TestDriver, label: &str, value: &str) -> &'d mut TestDriver {
    let room = 20 - value.chars().count();
    driver.wait_for(&format!("{label:room$}{value}"))
}

/// The board's cells as RLE, by way of saving them under a new name.
fn saved(driver: &mut TestDriver) -> String {
    let name = format!("{}.rle", fs::read_dir(driver.home()).unwrap().count());
    driver.press("ctrl-s").write(&name).press("enter");
    driver.wait_for(&format!("/{name}"));
    fs::read_to_string(driver.home().join(name)).unwrap()
}

#[track_caller]
fn assert_board(driver: &mut TestDriver, position: &str, cells: &str) {
    let file = saved(driver);
    let is_right =
        file.starts_with(&format!("#CXRLE Pos={position} ")) && file.lines().last() == Some(cells);
    assert!(is_right, "{file}");
}

trait Dialogs {
    /// Opens a dialog with `keys`, and types `text` and Enter.
    fn answer(&mut self, keys: &str, text: &str) -> &mut Self;
}

impl Dialogs for TestDriver {
    fn answer(&mut self, keys: &str, text: &str) -> &mut Self {
        self.press(keys).write(text).press("enter")
    }
}

#[test]
fn the_classic_torus_fits_and_its_wrap_around_shows() {
    let driver = paused(&format!("#CXRLE Pos=10,10\n{GLIDER}"), "23x23");
    assert!(driver.is_still());
    assert_snapshot!(driver.screen());
}

#[test]
fn the_editor_shows_its_grid_and_what_it_holds() {
    let mut driver = paused(GLIDER, "40x40");
    driver.press("d shift-left").paste("5o!");
    assert_snapshot!(shows(&mut driver, "Holding", "5×1").screen());
}

#[test]
fn a_large_pattern_is_fitted_in_braille() {
    let mut driver = paused("60o30$60o!", "500x500");
    driver.press("w f");
    assert_snapshot!(
        shows(&mut driver, "Zoom", "a dot a cell")
            .wait_for("⠒⠒⠒")
            .screen()
    );
}

#[test]
fn play_keeps_its_pace_and_pause_stops_the_clock() {
    let mut driver = paused(GLIDER, "23x23");
    driver.press("- - - - space").advance(0);
    for generation in 1..4 {
        shows(&mut driver, "Generation", &generation.to_string()).advance(1000);
    }
    shows(&mut driver, "Generation", "4").sees("Playing 1/s");
    assert!(driver.press("space").sees("Paused").is_still());
}

#[test]
fn a_slow_terminal_costs_frames_but_no_speed() {
    let mut driver = paused("bo$2bo$3o!", "23x23");
    shows(driver.press("space").stall(1000), "Generation", "17");
    shows(driver.stall(60_000), "Generation", "18");
}

#[test]
fn time_goes_both_ways() {
    let mut driver = paused(GLIDER, "23x23");
    driver.press("g").write("1,000").press("enter , , , , , .");
    shows(&mut driver, "Generation", "996");
    assert_board(&mut driver, "-5,-5", GLIDER);
    driver.press("0 . b").advance(0);
    shows(&mut driver, "Generation", "0").wait_for("Paused");
}

#[test]
fn a_repeat_is_announced_once_it_has_happened() {
    let mut driver = paused(GLIDER, "23x23");
    driver.answer("g", "92");
    driver
        .wait_for("Repeats every 92")
        .sees("from generation 0");
    shows(driver.press(","), "Generation", "91").lacks("Repeats");
    driver.answer("g", "9200000000000000000");
    driver.wait_for("Repeats every 92").wait_for("Paused");
    assert_board(&mut driver, "-1,-1", GLIDER);
    driver.press("d space esc");
    shows(&mut driver, "Population", "6").lacks("Repeats");
}

#[test]
fn a_long_figure_in_a_verdict_is_never_cut() {
    let mut driver = paused("#CXRLE Gen=7690\n3o!", "23x23");
    driver.press(". .").wait_for("from gen. 7,690 ");
}

#[test]
fn play_ends_where_the_board_dies_or_settles() {
    for (cells, verdict) in [("2o!", "Died out"), ("2o$o!", "Settled")] {
        let mut driver = paused(cells, "23x23");
        driver.press(". space").advance(0);
        driver
            .wait_for(verdict)
            .sees("at generation 1")
            .sees("Paused");
    }
}

#[test]
fn a_wide_torus_gets_its_verdict_as_soon_as_a_narrow_one() {
    paused("2o!", "128x128").press(".").wait_for("Died out");
}

#[test]
fn the_plane_is_played_rewound_drawn_on_and_saved() {
    let mut driver = paused(GLIDER, "");
    driver.sees("infinite").answer("g", "4000000000000");
    driver.wait_for("4,000,000,000,000").press(", , , ,");
    driver.wait_for("3,999,999,999,996").wait_for("Paused");
    assert_board(&mut driver, "999999999999,999999999999", GLIDER);
    assert_board(
        driver.press("f d space"),
        "999999999999,999999999999",
        "bo$b2o$3o!",
    );
    assert_board(driver.press("u esc 0").wait_for("Paused"), "0,0", GLIDER);
}

#[test]
fn a_key_changes_between_torus_and_plane() {
    let mut driver = paused(GLIDER, "30x20");
    driver
        .press("t")
        .wait_for("infinite")
        .press("t")
        .wait_for("30×20");
    paused("x = 1, y = 1, rule = Star Wars\nA!", "30x20")
        .press("t")
        .wait_for("infinite");
}

/// Literally, both boards are full and nearly empty in turn.
#[test]
fn no_rule_makes_the_screen_flash() {
    let lattice = format!("{}3$", "o2b".repeat(16)).repeat(12);
    for (rule, cells) in [("B0/S", GLIDER), ("B12345678/S", &lattice)] {
        let mut driver = paused(&format!("x = 0, y = 0, rule = {rule}\n{cells}!"), "48x36");
        driver.press("c space").advance(0);
        let mut lit: Vec<usize> = Vec::new();
        for generation in 1..40 {
            let screen = shows(&mut driver, "Generation", &generation.to_string()).screen();
            driver.advance(63);
            let board = screen.lines().flat_map(|line| line.chars().take(56));
            lit.push(
                board
                    .map(|glyph| usize::from("▀▄".contains(glyph)) + 2 * usize::from(glyph == '█'))
                    .sum(),
            );
        }
        let jumps = lit
            .windows(2)
            .filter(|pair| pair[0].abs_diff(pair[1]) > 48 * 36 / 3);
        assert!(jumps.count() <= 1, "{rule}: {lit:?}");
    }
}

#[test]
fn a_paused_board_shows_the_generation_that_play_left_out() {
    let lattice = format!(
        "x = 0, y = 0, rule = B12345678/S\n{}!",
        format!("{}3$", "o2b".repeat(16)).repeat(12)
    );
    let [mut played, mut stepped] = [(); 2].map(|()| paused(&lattice, "48x36"));
    shows(played.press("c space").advance(0), "Generation", "1");
    shows(played.advance(63), "Generation", "2");
    shows(stepped.press("c . ."), "Generation", "2");
    let board = |driver: &TestDriver| -> String {
        driver
            .screen()
            .lines()
            .take(20)
            .flat_map(|line| line.chars().take(56))
            .collect()
    };
    assert_ne!(board(&played), board(&stepped));
    played.press("space").wait_for("▀  ▀  ▀");
    assert_eq!(board(&played), board(&stepped));
}

#[test]
fn the_graph_names_no_peak_that_it_may_have_jumped_over() {
    let mut driver = paused("bo$3bo$2o2b3o!", "");
    driver
        .answer("g", "5300")
        .wait_for("Population       633")
        .sees("peak 1,057");
    driver
        .answer("g", "100000")
        .wait_for("100,000")
        .wait_for("Paused")
        .lacks("peak");
}

#[test]
fn the_graph_has_the_peak_that_a_go_to_passed() {
    paused("b2o$2o$bo!", "")
        .answer("g", "1103")
        .wait_for("Population       116")
        .sees("peak 319");
}

#[test]
fn full_screen_gives_the_board_every_row_and_play_draws_back_from_the_editor() {
    let mut driver = paused(GLIDER, "56x46");
    driver
        .press("d space p tab")
        .advance(4000)
        .lacks("Zoom")
        .lacks("help");
    shows(driver.press("tab"), "Zoom", "×1");
}

#[test]
fn a_ship_is_named_with_its_period_and_speed() {
    let copperhead = "b2o2b2o$3b2o$3b2o$obo2bobo$o6bo2$o6bo$b2o2b2o$2b4o2$3b2o$3b2o!";
    paused(copperhead, "23x23")
        .press(".")
        .wait_for("copperhead")
        .sees("period 10, c/10");
    paused("3o5b2o$8b2o!", "")
        .press("d shift-left right right")
        .wait_for("blinker")
        .sees("period 2");
}

#[test]
fn a_settled_board_lists_its_objects_and_lights_them_up() {
    let mut driver = paused("b2o$2o$bo!", "");
    driver
        .answer("g", "1200")
        .wait_for("at generation 1,103")
        .wait_for("Settled: block ×8, glider ×6");
    driver
        .advance(4000)
        .press("l")
        .wait_for("period 4, c/4")
        .press("down enter");
    assert_snapshot!(driver.screen());
    driver.press("esc").sees("Generation");
}

#[test]
fn a_held_pattern_is_stepped_by_itself() {
    let mut driver = drawing();
    driver
        .paste("3o!")
        .wait_for("Holding")
        .press(". . . ,")
        .press(". enter");
    assert_board(&mut driver, "0,-1", "o$o$o!");
    shows(&mut driver, "Generation", "0");
}

#[test]
fn notes_are_read_while_it_plays() {
    let mut driver = paused(&format!("#N Ant\n#C Walks for ever.\n{GLIDER}"), "");
    driver
        .press("space m")
        .sees("Walks for ever.")
        .sees("Playing")
        .press("m")
        .lacks("Walks");
}

#[test]
fn pictures_are_saved_by_their_names() {
    let mut driver = paused(GLIDER, "23x23");
    for (name, magic) in [("a.png", &b"\x89PNG"[..]), ("a.gif", b"GIF89a")] {
        driver.answer("ctrl-s", name).wait_for(&format!("/{name}"));
        assert!(
            fs::read(driver.home().join(name))
                .unwrap()
                .starts_with(magic)
        );
    }
}

#[test]
fn the_donut_turns_while_the_board_is_paused_and_opens_out_again() {
    let mut driver = paused(GLIDER, "48x20");
    assert!(!driver.press("v").advance(100).sees("v flat").is_still());
    shows(driver.press("."), "Generation", "1").press("v");
    for _ in 0..20 {
        driver.advance(100);
    }
    assert!(driver.sees("v donut").is_still());
}

#[test]
fn a_dull_soup_is_sown_again_on_request() {
    let mut driver = paused("2o$2o!", "23x23");
    driver.press("k");
    for _ in 0..100 {
        driver.advance(63);
    }
    driver.wait_for("Soup, seed");
}

#[test]
fn the_tour_moves_on_by_itself_keeps_nothing_and_can_be_taken_over() {
    let mut driver = TestDriver::new(|session| Page::new(Viewer::touring(session).unwrap()));
    driver
        .wait_for("Conway's Life")
        .press("right right")
        .wait_for("The torus");
    driver.stall(60_000).advance(200).wait_for("/S");
    assert!(!driver.home().join("life").exists());
    driver.press("space").wait_for("Paused").sees("Soup, seed");
}

#[test]
fn a_go_to_leaves_the_same_colours_as_stepping_there() {
    let [mut jumped, mut stepped] = [(); 2].map(|()| paused("2o6b3o$2o8bo$9bo!", "23x23"));
    jumped
        .answer("g", "20")
        .wait_for("Generation        20")
        .wait_for("Paused");
    for generation in 1..=20 {
        shows(stepped.press("."), "Generation", &generation.to_string());
    }
    let board = |driver: &TestDriver| -> Vec<_> {
        Rect::new(0, 0, 56, 22)
            .positions()
            .map(|place| driver.buffer()[place].clone())
            .collect()
    };
    assert!(board(&jumped) == board(&stepped));
}

#[test]
fn the_set_up_page_starts_a_soup_that_fills_the_terminal() {
    let mut driver = TestDriver::new(GAME.open);
    assert_snapshot!(driver.screen());
    driver
        .resize(200, 50)
        .press("enter")
        .wait_for("Playing")
        .sees("170×98");
}
