use super::run;
use crate::support::{Terminal, trojka};

#[test]
fn a_round_is_ridden_to_its_end_and_its_record_ends_the_same_way() {
    let mut terminal = Terminal::trojka("tron");
    terminal
        .wait_for("Player 1")
        .send("\rW\x1b[D")
        .wait_for("Player 2 wins the round");
    terminal
        .send("\x13")
        .wait_for("tron-round.txt")
        .send("\r")
        .wait_for("Saved ")
        .quit();
    let record = terminal.home().join("tron-round.txt");
    assert!(
        run(trojka("tron --batch").arg(record), "")
            .1
            .ends_with("Wygral drugi\n")
    );
}

#[test]
fn a_bot_cannot_write_on_the_screen() {
    let bot = "echo SCRIBBLE >/dev/tty; echo SCRIBBLE >&2; echo 9; sleep 600";
    let mut terminal = Terminal::trojka(&format!("tron --p1 easy --p2 'exec:{bot}'"));
    terminal
        .wait_for("Your bot")
        .wait_for("forfeits: it answered `9`")
        .quit();
    assert!(!terminal.received().contains("SCRIBBLE"));
}

#[test]
fn a_person_typing_a_batch_game_is_asked_again() {
    let mut terminal = Terminal::trojka("tron --batch");
    terminal
        .wait_for("two characters")
        .send("xx\r")
        .wait_for("try again")
        .send(".\r")
        .wait_for("Remis");
    assert!(terminal.wait().success());
}
