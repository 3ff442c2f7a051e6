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
    let asked = [
        Signal::TERM,
        Signal::INT,
        Signal::HUP,
        Signal::USR1,
        Signal::ALARM,
        Signal::XCPU,
        Signal::XFSZ,
    ];
    let crashes = [Signal::ABORT, Signal::SEGV, Signal::BUS, Signal::ILL];
    for signal in asked.into_iter().chain(crashes) {
        let mut terminal = Terminal::shell("ulimit -c 0; exec \"$TROJKA\"");
        let status = terminal.wait_for(MENU).signal(signal).wait();
        assert_eq!(status.signal(), Some(signal.as_raw()), "{status}");
        terminal.assert_restored();
    }
}

#[test]
fn a_limit_on_file_sizes_gives_a_notice_and_play_goes_on() {
    let mut terminal = Terminal::shell("ulimit -f 0; exec \"$TROJKA\" gangsters --board classic");
    terminal.wait_for("Player 1 to move").send("d\x1b[D\x1b[Dw");
    terminal
        .wait_for("too large")
        .wait_for("Player 2 to move")
        .quit();
}

#[test]
fn an_esc_that_is_joined_to_a_key_or_a_mouse_report_goes_back() {
    let mut terminal = Terminal::trojka("tron");
    terminal.wait_for("Start").send("\x1bs").wait_for("Theme");
    terminal.send("\x1b\x1b[<35;10;4M").wait_for(MENU).quit();
}

#[test]
fn no_sequence_holds_up_a_resize_or_ctrl_c() {
    for sequence in ["\x1b[7$", "\x1b[", "\x1b[99;99x", "\x1b[200~"] {
        let mut terminal = Terminal::trojka("--less-motion");
        terminal.wait_for(MENU).send(sequence).resize(40, 10);
        terminal.wait_for("Needs 60×18").quit();
    }
}

#[test]
fn backspace_may_come_as_ctrl_h() {
    let mut terminal = Terminal::trojka("gangsters --board classic");
    terminal.wait_for("Player 1 to move").send("d");
    terminal.wait_for("› 2. Slide a car").send("\x08");
    terminal.wait_for("› 1. Slide the box").quit();
}

#[test]
fn reports_that_are_on_their_way_at_the_exit_do_not_reach_the_shell() {
    const ANSWER: &str = "\x1b[?62c";
    let mut terminal = Terminal::shell("\"$TROJKA\"; echo ready; read line; echo \"got <$line>\"");
    terminal.wait_for(MENU).send(ANSWER).send("\x03");
    terminal.wait_for_bytes("\x1b[?1004l\x1b[c");
    terminal.send("\x1b[<35;10;4M\x1b[O").send(ANSWER);
    terminal.wait_for("ready").send("ls\n").wait_for("got <ls>");
}

#[test]
fn the_linux_console_gets_no_braille_and_a_vt100_only_ascii() {
    for (term, is_ascii) in [("linux", false), ("vt100", true)] {
        let life = "life --soup 35 --seed 1 --size 110x80";
        let mut terminal = Terminal::shell(&format!("TERM={term} exec \"$TROJKA\" {life}"));
        let received = terminal
            .wait_for("Population")
            .send("w?")
            .wait_for("Help")
            .received();
        assert!(!received.contains(|glyph| ('\u{2800}'..='\u{28ff}').contains(&glyph)));
        assert_eq!(received.is_ascii(), is_ascii);
        terminal.quit();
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
fn raw_mode_comes_back_after_sigstop_and_a_shell_that_resets_the_terminal() {
    let job = "sh -c 'echo $$ > pid; exec \"$TROJKA\"'";
    let meanwhile = "stty \"$modes\"; printf '\\033[2J\\033[Hstopped'; read line";
    let script = format!("set -m; modes=$(stty -g); {job}; {meanwhile}; fg");
    let mut terminal = Terminal::shell(&script);
    let pid = std::fs::read_to_string(terminal.wait_for(MENU).home().join("pid")).unwrap();
    let pid = Pid::from_raw(pid.trim().parse().unwrap()).unwrap();
    // A stop in the middle of a frame would hide what the shell prints.
    terminal.send("s").wait_for("Theme");
    kill_process(pid, Signal::STOP).unwrap();
    terminal.wait_for("stopped").send("\n").wait_for("Theme");
    terminal.send("\x1b").wait_for(MENU).quit();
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
    let settings = "theme = 'dark'\n[keys.menu]\nopen = ['x']\nrules = ['x']\n";
    let mut terminal = Terminal::shell(&format!(
        "printf \"{settings}\" > settings.toml; exec \"$TROJKA\""
    ));
    assert_eq!(terminal.wait().code(), Some(1));
    assert!(
        terminal
            .received()
            .contains("line 3, column 1: in `menu`, the key `x` is both `open` and `rules`")
    );
    terminal.assert_restored();
    assert_eq!(
        std::fs::read_to_string(terminal.home().join("settings.toml")).unwrap(),
        settings
    );
}
