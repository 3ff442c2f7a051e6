//! The screens, in a pseudo-terminal.

use std::fs;
use std::time::{Duration, Instant};

use rustix::process::Signal;

use crate::support::Terminal;

/// `c2-e2,c1-c3` on the classic board.
const OPENING: &str = "d\x1b[D\x1b[Dw";

/// Saves are written off the screen's thread, a moment after the turn shows.
fn wait_for_saves(terminal: &Terminal, count: usize) {
    let give_up = Instant::now() + Duration::from_secs(60);
    let saves = || {
        let listing = fs::read_dir(terminal.home().join("gangsters"));
        let paths = listing
            .into_iter()
            .flatten()
            .map(|entry| entry.unwrap().path());
        paths
            .filter(|path| path.extension() == Some("txt".as_ref()))
            .count()
    };
    while saves() != count {
        assert!(Instant::now() < give_up, "{} saves, not {count}", saves());
        std::thread::sleep(Duration::from_millis(5));
    }
}

fn click_on(terminal: &mut Terminal, text: &str) {
    let screen = terminal.wait_for(text).screen();
    let place = |(row, line): (usize, &str)| Some((line[..line.find(text)?].chars().count(), row));
    let (column, row) = screen.lines().enumerate().find_map(place).unwrap();
    terminal.send(&format!("\x1b[<0;{};{}M", column + 1, row + 1));
}

#[test]
fn a_game_is_played_to_its_end_and_the_terminal_given_back() {
    let mut terminal = Terminal::trojka("gangsters --board classic");
    terminal
        .wait_for("Player 1 to move")
        .send(OPENING)
        .send("a\x1b[Dxc");
    terminal.wait_for("Player 1 wins").quit();
}

#[test]
fn a_killed_game_is_continued_and_a_second_copy_keeps_its_own() {
    let mut first = Terminal::trojka("gangsters --board classic");
    first.wait_for("Player 1 to move").send(OPENING);
    wait_for_saves(&first, 1);
    let mut second = first.another("gangsters --board yard");
    second.wait_for("Player 1 to move").send("aw");
    wait_for_saves(&first, 2);
    first.signal(Signal::KILL).wait();

    let mut third = first.another("gangsters");
    third.wait_for("All boards").send("\x1b");
    click_on(&mut third, "Continue");
    third.wait_for("c2-e2,c1-c3").quit();
    second.quit();
}

#[test]
fn a_bot_plays_on_screen() {
    let bot = r#"'exec:"$TROJKA" gangsters bot'"#;
    let mut terminal = Terminal::trojka(&format!(
        "gangsters --board classic --timeout 60000 --red {bot} --green easy"
    ));
    terminal.wait_for("Your bot wins").quit();
}

#[test]
fn a_bot_forfeits_with_its_reason_and_cannot_write_on_the_screen() {
    let bot = "echo SCRIBBLE >/dev/tty; echo SCRIBBLE >&2; echo oops >&2; exit 3";
    let mut terminal = Terminal::trojka(&format!("gangsters --timeout 60000 --red 'exec:{bot}'"));
    terminal
        .wait_for("Your bot forfeits")
        .wait_for("oops")
        .quit();
    assert!(!terminal.received().contains("SCRIBBLE"));
}
