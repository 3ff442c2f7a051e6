use crate::support::Terminal;

#[test]
fn a_piped_board_plays_until_it_dies() {
    let mut terminal = Terminal::shell(r#"printf '9\n*\n *\n  *\n' | "$TROJKA" life"#);
    terminal.wait_for("Died out").wait_for("at generation 2");
    terminal.wait_for("23×23").quit();
}

#[test]
fn a_glider_by_name_comes_round_after_92() {
    let mut terminal = Terminal::trojka("life glider --size 23x23");
    terminal.wait_for("Playing").send("++++");
    terminal.wait_for("Repeats every 92").quit();
}

#[test]
fn rle_is_pasted_stamped_and_kept() {
    let mut terminal = Terminal::trojka("life --soup 0");
    terminal
        .wait_for("Drawing")
        .send("\x1b[200~x = 3, y = 1\r3o!\x1b[201~");
    terminal.wait_for("3×1").send("\r");
    terminal.wait_for("Population         3").quit();
    let mut files = std::fs::read_dir(terminal.home().join("life")).unwrap();
    let file = std::fs::File::open(files.next().unwrap().unwrap().path()).unwrap();
    let kept = std::io::read_to_string(flate2::read::GzDecoder::new(file));
    assert!(kept.unwrap().ends_with("\n3o!\n"));
}

#[test]
fn a_pattern_that_does_not_fit_is_refused_before_the_screen_opens() {
    let mut terminal = Terminal::trojka("life pulsar --size 9x9");
    terminal.wait_for("at least 13x13");
    assert_eq!(terminal.wait().code(), Some(1));
}

#[cfg(target_os = "linux")]
#[test]
fn a_torus_too_large_for_the_screens_memory_is_refused() {
    let mut terminal =
        Terminal::shell(r#"ulimit -v 600000; "$TROJKA" life --soup 35 --size 32768x32768"#);
    terminal.wait_for("takes 128 MiB");
    assert_eq!(terminal.wait().code(), Some(1));
}

#[test]
fn a_drawing_that_cannot_be_kept_is_told_of_at_every_way_out() {
    let mut terminal = Terminal::shell(r#"touch life; exec "$TROJKA" life --soup 0"#);
    terminal
        .wait_for("Drawing")
        .send(" ")
        .wait_for("not being kept");
    terminal
        .send("\x1b")
        .wait_for("Paused")
        .send("\x1b")
        .wait_for("Leave?");
    terminal.send("\r").send("n").wait_for("brings it back");
    terminal
        .send("\x03")
        .wait_for("your latest work could not be kept");
}
