//! Life in a terminal's own pixels. The test plays the terminal's part, and answers its queries.

use crate::support::Terminal;

const QUERY: &str = "\x1b_Gi=1,";
const HAS_KITTY: &str = "\x1b_Gi=1;OK\x1b\\";
const HAS_SIXEL: &str = "\x1b[?62;4c\x1b[?1;0;256S\x1b[6;16;8t";
const IMAGE: &str = "\x1b_Ga=T,";
const DELETE: &str = "\x1b_Ga=d,d=I,";
const SIXEL: &str = "\x1bP0;1q";
const STILL: &str = "life glider --less-motion";

fn answering(arguments: &str, answers: &str) -> Terminal {
    let mut terminal = Terminal::trojka(arguments);
    terminal.wait_for_bytes(QUERY).send(answers);
    terminal
}

fn count(terminal: &Terminal, bytes: &str) -> usize {
    terminal.received().matches(bytes).count()
}

fn has_image(terminal: &Terminal) -> bool {
    terminal.received().rfind(IMAGE) > terminal.received().rfind(DELETE)
}

#[test]
fn a_kitty_image_is_sent_only_when_it_changes_and_is_never_left_behind() {
    let mut terminal = answering(STILL, HAS_KITTY);
    terminal
        .wait_for_bytes(IMAGE)
        .wait_for(" pixels")
        .wait_for("Paused");
    let sent = count(&terminal, IMAGE);
    terminal.send("+").wait_for("32/s");
    assert_eq!(count(&terminal, IMAGE), sent);

    terminal.send("g").wait_for("Go to generation");
    assert!(count(&terminal, IMAGE) > sent && has_image(&terminal));
    terminal
        .send("4\r")
        .wait_for("Generation         4")
        .send("?")
        .wait_for("Play backwards");
    assert!(!has_image(&terminal));
    terminal.send("?").wait_for("Generation");
    assert!(has_image(&terminal));
    terminal.quit();
    assert!(!has_image(&terminal));
}

#[test]
fn sixels_fill_the_board_but_not_the_last_row() {
    let mut terminal = answering(STILL, HAS_SIXEL);
    terminal.wait_for_bytes(&format!("{SIXEL}\"1;1;448;368"));
    terminal
        .send("\t")
        .wait_for_bytes(&format!("{SIXEL}\"1;1;640;368"));
    terminal.quit();
    assert_eq!(count(&terminal, DELETE), 0);
}

#[test]
fn a_terminal_that_has_no_fit_graphics_gets_blocks() {
    for answers in [
        "",
        "\x1b[?62c",
        "\x1b[?1;0;16S\x1b[?62;4c",
        "\x1bP>|tmux 3.4\x1b\\\x1b[?1;2;4c",
    ] {
        let mut terminal = answering(STILL, answers);
        terminal.send("+").wait_for("32/s").wait_for("▀").quit();
        assert_eq!(
            count(&terminal, IMAGE) + count(&terminal, SIXEL),
            0,
            "{answers:?}"
        );
    }
}

#[test]
fn the_flag_turns_graphics_off_or_on_without_an_answer() {
    let mut terminal = Terminal::trojka(&format!("--graphics off {STILL}"));
    terminal.wait_for("▀").quit();
    assert_eq!(count(&terminal, QUERY), 0);
    Terminal::trojka(&format!("{STILL} --graphics sixel"))
        .wait_for_bytes(SIXEL)
        .quit();
}
