use std::fs;
use std::sync::Arc;

use crossterm::event::{MouseButton, MouseEventKind};
use insta::assert_snapshot;

use super::*;
use crate::life::Pattern;
use crate::shell::{Page, TestDriver};

const GLIDER: &str = "bo$2bo$3o!";
/// Where the middle cell of 23×23 is on an 80×24 terminal.
const MIDDLE: (u16, u16) = (28, 11);

fn paused(file: &str, size: &str) -> TestDriver {
    let mut driver = TestDriver::new(|session| {
        let pattern = Arc::new(Pattern::read_any(file.as_bytes()).unwrap());
        let area = board_area(session);
        let start = Start::pattern("Test", pattern, size.parse().ok(), None, area);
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

fn drag(driver: &mut TestDriver, button: MouseButton, from: (u16, u16), to: (u16, u16)) {
    driver.mouse(MouseEventKind::Down(button), from.0, from.1);
    driver.mouse(MouseEventKind::Drag(button), to.0, to.1);
    driver.mouse(MouseEventKind::Up(button), to.0, to.1);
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
    assert_board(&mut driver, "999999999998,999999999998", GLIDER);
    assert_board(
        driver.press("f d space"),
        "999999999998,999999999998",
        "bo$b2o$3o!",
    );
    assert_board(driver.press("u esc 0").wait_for("Paused"), "-1,-1", GLIDER);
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
        .wait_for("it needs a torus");
}

#[test]
fn a_pattern_that_meets_itself_is_announced() {
    let mut driver = paused("b2o$2o$bo!", "30x30");
    driver
        .answer("g", "200")
        .wait_for("It met itself round the torus")
        .sees("Met itself");
    shows(driver.press("0"), "Generation", "0").lacks("Met itself");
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
fn a_stroke_of_the_pen_is_undone_as_one() {
    let mut driver = drawing();
    driver.press("space right right d right down d left e up e");
    assert_board(&mut driver, "0,0", "o2bo$3bo!");
    assert_board(driver.press("u u"), "0,0", "o!");
    assert_board(driver.press("r"), "0,0", "ob2o$3bo!");
}

#[test]
fn a_selection_is_copied_moved_turned_and_flipped() {
    let select = "d left up s right right down down";
    for (keys, position, cells) in [
        ("m right enter", "0,-1", GLIDER),
        ("m right esc", "-1,-1", GLIDER),
        ("m right enter u", "-1,-1", GLIDER),
        ("t enter", "-1,-1", "o$obo$2o!"),
        ("f enter", "-1,-1", "bo$o$3o!"),
        ("g enter", "-1,-1", "3o$2bo$bo!"),
        ("c up right right v enter", "-1,-1", "bo2bo$2bo2bo$6o!"),
        ("x v enter", "0,0", GLIDER),
        ("up delete", "-1,1", "3o!"),
    ] {
        let mut driver = paused(GLIDER, "23x23");
        assert_board(driver.press(select).press(keys), position, cells);
    }
}

#[test]
fn a_random_fill_stays_in_the_selection() {
    let mut driver = drawing();
    driver.press("s shift-right shift-down n");
    let pattern: Pattern = saved(&mut driver).parse().unwrap();
    assert_eq!(pattern.extent(), (7, 7));
}

#[test]
fn the_mouse_draws_selects_moves_and_erases() {
    let (mut driver, (x, y)) = (drawing(), MIDDLE);
    drag(&mut driver, MouseButton::Left, (x, y), (x + 6, y));
    assert_board(&mut driver, "0,0", "4o!");
    drag(&mut driver, MouseButton::Right, (x + 4, y), (x + 8, y + 1));
    drag(&mut driver, MouseButton::Left, (x + 4, y), (x + 4, y + 2));
    assert_board(&mut driver, "0,0", "2o2$2b2o!");
    assert_board(driver.click(x, y), "1,0", "o2$b2o!");
}

#[test]
fn a_pattern_from_the_library_gets_the_room_it_needs() {
    let mut driver = drawing();
    driver
        .press("a")
        .write("gosper")
        .sees("Bill Gosper, 1970")
        .press("enter");
    shows(&mut driver, "Torus", "76×49").press("enter");
    shows(&mut driver, "Population", "36");
}

#[test]
fn pasted_text_that_is_no_pattern_is_refused() {
    let mut driver = drawing();
    driver.paste("x = 3, y = 1\r3o\x1b[2J!");
    driver.wait_for(r"line 2, column 3: found `\u{1b}`");
}

#[test]
fn size_and_rule_change_round_the_pattern() {
    let mut driver = paused("5o!", "23x23");
    driver.answer("s", "4x9").wait_for("at least 5x3");
    driver.answer("s", "100x7");
    driver.answer("e", "B2/S1");
    assert!(
        saved(&mut driver).ends_with("Pos=-2,0 Gen=0\nx = 5, y = 1, rule = B2/S1:T100,7\n5o!\n")
    );
}

#[test]
fn what_is_saved_opens_again_and_no_file_is_replaced_unasked() {
    let mut driver = paused(GLIDER, "23x23");
    driver.answer("ctrl-s", "g.cells.gz").wait_for("Saved");
    let first = fs::read(driver.home().join("g.cells.gz")).unwrap();
    driver.answer("d delete esc ctrl-s", "g.cells.gz");
    driver.wait_for("Replace").press("n esc");
    assert_eq!(fs::read(driver.home().join("g.cells.gz")).unwrap(), first);
    driver
        .answer("ctrl-o", "g.cells.gz")
        .wait_for("─ g.cells.gz");
    shows(&mut driver, "Population", "5");
}

fn continued(driver: TestDriver) -> TestDriver {
    driver.restart(|session| ((GAME.entries)(session)[0].open)(session).unwrap())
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
fn saving_says_beforehand_what_a_format_cannot_hold() {
    let mut driver = paused(GLIDER, "60x30");
    driver.press("ctrl-s").write("b.txt").sees("holds no rule");
    driver
        .press("enter")
        .wait_for("Saved")
        .answer("ctrl-o", "b.txt")
        .wait_for("─ b.txt")
        .sees("60×30");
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
