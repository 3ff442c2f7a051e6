use crossterm::event::{MouseButton, MouseEventKind};

use super::*;

/// Where the middle cell of 23×23 is on an 80×24 terminal.
const MIDDLE: (u16, u16) = (28, 11);

fn drag(driver: &mut TestDriver, button: MouseButton, from: (u16, u16), to: (u16, u16)) {
    driver.mouse(MouseEventKind::Down(button), from.0, from.1);
    driver.mouse(MouseEventKind::Drag(button), to.0, to.1);
    driver.mouse(MouseEventKind::Up(button), to.0, to.1);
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
