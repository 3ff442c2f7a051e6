//! The terminal is given back on every way out.

use std::io::Read;
use std::os::unix::process::ExitStatusExt;

use portable_pty::{CommandBuilder, PtySize, native_pty_system};
use rustix::process::{Pid, Signal, kill_process};

use crate::support::{TROJKA, Terminal, spawn, wait_for_exit};

const MENU: &str = "three games for the terminal";

#[test]
fn ctrl_c_quits_from_any_depth() {
    Terminal::trojka("")
        .wait_for(MENU)
        .send("s?")
        .wait_for("Help")
        .quit();
}

#[test]
fn esc_goes_back_one_level_and_at_last_quits() {
    let mut terminal = Terminal::trojka("tron");
    terminal.wait_for("Start").send("\x1b").wait_for(MENU);
    assert!(terminal.send("\x1b").wait().success());
    terminal.assert_restored();
}

#[test]
fn a_signal_ends_it_by_that_signal() {
    for signal in [Signal::TERM, Signal::INT, Signal::HUP] {
        let mut terminal = Terminal::trojka("");
        let status = terminal.wait_for(MENU).signal(signal).wait();
        assert_eq!(status.signal(), Some(signal.as_raw()), "{status}");
        terminal.assert_restored();
    }
}

#[test]
fn ctrl_z_suspends_and_fg_redraws() {
    let mut terminal = Terminal::shell("set -m; \"$TROJKA\"; echo suspended; read line; fg");
    terminal
        .wait_for(MENU)
        .send("\x1a")
        .wait_for("suspended")
        .assert_restored();
    terminal
        .send("\n")
        .wait_for(MENU)
        .send("s")
        .wait_for("Theme")
        .quit();
}

#[test]
fn sigtstp_gives_the_terminal_back_until_fg() {
    let job = "sh -c 'echo $$ > pid; exec \"$TROJKA\"'";
    let mut terminal = Terminal::shell(&format!("set -m; {job}; echo suspended; read line; fg"));
    let pid = std::fs::read_to_string(terminal.wait_for(MENU).home().join("pid")).unwrap();
    kill_process(
        Pid::from_raw(pid.trim().parse().unwrap()).unwrap(),
        Signal::TSTP,
    )
    .unwrap();
    terminal.wait_for("suspended").assert_restored();
    terminal.send("\n").wait_for(MENU).quit();
}

#[test]
fn ctrl_z_does_not_hang_where_no_shell_could_continue() {
    let mut terminal = Terminal::trojka("");
    terminal
        .wait_for(MENU)
        .send("\x1as")
        .wait_for("Theme")
        .quit();
}

#[test]
fn a_keypad_left_in_application_mode_is_made_numeric() {
    let mut terminal = Terminal::shell("printf '\\033='; exec \"$TROJKA\"");
    let received = terminal.wait_for(MENU).received();
    assert!(received.rfind("\x1b>") > received.rfind("\x1b="));
    terminal.quit();
}

#[test]
fn a_resize_is_followed_down_to_one_cell() {
    let mut terminal = Terminal::trojka("--less-motion");
    terminal
        .wait_for(MENU)
        .resize(40, 10)
        .wait_for("Needs 60×18");
    terminal.resize(2, 2).resize(120, 40).wait_for(MENU).quit();
}

#[test]
fn keys_come_from_the_terminal_when_input_is_piped() {
    Terminal::shell("exec \"$TROJKA\" < /dev/null")
        .wait_for(MENU)
        .send("s")
        .wait_for("Theme")
        .quit();
}

#[test]
fn a_closed_terminal_ends_the_process_even_without_sighup() {
    for has_sighup in [true, false] {
        let home = tempfile::tempdir().unwrap();
        let pair = native_pty_system().openpty(PtySize::default()).unwrap();
        let mut command = CommandBuilder::new(TROJKA);
        command.arg("--less-motion");
        command.env("TROJKA_HOME", home.path());
        command.set_controlling_tty(has_sighup);
        let mut child = spawn(&pair, command);
        pair.master
            .try_clone_reader()
            .unwrap()
            .read_exact(&mut [0; 200])
            .unwrap();
        drop(pair);
        let status = wait_for_exit(&mut child);
        assert_eq!(status.signal(), Some(Signal::HUP.as_raw()), "{status}");
    }
}

#[test]
fn no_color_sets_no_colour_and_ascii_sends_only_ascii() {
    let mut terminal = Terminal::shell("NO_COLOR=1 exec \"$TROJKA\" --ascii");
    let received = terminal.wait_for(MENU).received();
    assert!(received.is_ascii());
    let sequences = received.split("\x1b[").filter_map(|sequence| {
        let end = sequence.find(|c: char| c.is_ascii_alphabetic())?;
        sequence[end..].starts_with('m').then(|| &sequence[..end])
    });
    let codes: Vec<_> = sequences.flat_map(|codes| codes.split(';')).collect();
    assert!(
        !codes.is_empty() && codes.iter().all(|code| code.len() == 1),
        "{codes:?}"
    );
    terminal.quit();
}

#[test]
fn bad_settings_are_refused_with_their_line_and_kept() {
    let settings = "theme = 'dark'\n[keys.menu]\nrules = ['s']\n";
    let mut terminal = Terminal::shell(&format!(
        "printf \"{settings}\" > settings.toml; exec \"$TROJKA\""
    ));
    assert_eq!(terminal.wait().code(), Some(1));
    assert!(
        terminal
            .received()
            .contains("line 3, column 1: in `menu`, the key `s` is both `rules` and `settings`")
    );
    terminal.assert_restored();
    assert_eq!(
        std::fs::read_to_string(terminal.home().join("settings.toml")).unwrap(),
        settings
    );
}
