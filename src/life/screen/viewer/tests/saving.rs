use super::*;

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
