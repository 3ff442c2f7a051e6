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
fn saving_keeps_the_name_the_author_and_the_comments_through_edits() {
    let comments = "#N Glider\n#O Richard K. Guy\n#C   It flies.\n";
    let mut driver = paused(&format!("{comments}{GLIDER}"), "");
    assert!(saved(driver.press(". d space esc")).contains(comments));
    assert!(!saved(driver.press("n")).contains("Glider"));
    assert!(saved(driver.press("u")).contains(comments));
}

#[test]
fn replacing_a_file_says_first_what_it_will_lose() {
    let file = "#N Marked\nx = 3, y = 1, rule = B36/S23History\nACE!";
    let mut driver = paused(file, "");
    for (name, lost) in [
        ("a.rle", "its marked cells."),
        ("a.cells", "its marked cells and rule."),
    ] {
        fs::write(driver.home().join(name), file).unwrap();
        let question = driver
            .answer("ctrl-s", name)
            .wait_for("Replace it?")
            .screen();
        let words: Vec<&str> = question
            .split([' ', '│', '\n'])
            .filter(|word| !word.is_empty())
            .collect();
        assert!(
            lost.split(' ').all(|word| words.contains(&word)),
            "{question}"
        );
        driver.press("n esc");
    }
}

#[test]
fn a_dropped_file_opens() {
    let mut driver = paused(GLIDER, "");
    let path = driver.home().join("my row.rle");
    fs::write(&path, "7o!").unwrap();
    driver
        .paste(&format!("'{}' ", path.display()))
        .wait_for("my row.rle");
    shows(&mut driver, "Population", "7");
}
