//! Programs that hang, crash or attack the terminal.

use std::fs::{self, File};
use std::io::Read;
use std::process::{Command, Stdio};

use super::{causes, check_student, json, run};
use crate::support::{TROJKA, trojka};

fn check_script(flags: &str, script: &str) -> assert_cmd::Command {
    let mut command = trojka(&format!("check tron --random 0 {flags} -- sh -c"));
    command.arg(script);
    command
}

#[test]
fn a_hang_stops_the_check_after_two_cases() {
    let report = json(&mut check_script("--json --timeout 50", "sleep 600"));
    assert_eq!(
        causes(&report),
        ["it hangs, and never reads its input (timed out after 50 ms)"]
    );
    assert!(
        report["failed"] == 2 && report["not_run"].as_u64() > Some(50),
        "{report}"
    );
}

#[test]
fn a_crash_is_told_with_its_signal_and_its_last_words() {
    let (status, report, _) = run(&mut check_student("tron", "", "segfault"));
    assert_eq!(
        (status, report.matches("SIGSEGV").count()),
        (1, 1),
        "{report}"
    );
    assert!(report.contains("about to fall"), "{report}");
}

#[test]
fn nothing_that_it_prints_is_an_escape_sequence() {
    let noise = r"printf '\033[2J\302\233\177\377\n'";
    for flags in ["", "--json"] {
        let script = format!("read -r line; {noise}; {noise} >&2; exit 3");
        let (status, report, errors) = run(&mut check_script(
            &format!("--timeout 60000 {flags}"),
            &script,
        ));
        assert!(
            status == 1 && report.contains("[2J") && errors.is_empty(),
            "{report}"
        );
        assert!(
            !report.contains(|c: char| c.is_control() && c != '\n'),
            "{report:?}"
        );
    }
}

#[test]
fn a_command_that_cannot_be_started_is_bad_usage() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("homework"), "").unwrap();
    for (command, words) in [
        ("homework", "write `./homework`"),
        ("./homework", "cannot start"),
        ("", "COMMAND"),
    ] {
        let (status, report, error) =
            run(trojka(&format!("check life -- {command}")).current_dir(&folder));
        assert!(
            status == 2 && report.is_empty() && error.contains(words),
            "{error}"
        );
    }
}

/// The program's child holds a named pipe open, so reading it ends only when the child is gone.
#[test]
fn no_process_outlives_its_case_even_if_we_are_killed() {
    for (rest, is_killed) in [("exec \"$0\" tron --batch", false), ("sleep 600", true)] {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("draw.in"), ".\n").unwrap();
        let fifo = folder.path().join("alive");
        assert!(
            Command::new("mkfifo")
                .arg(&fifo)
                .status()
                .unwrap()
                .success()
        );
        let script = format!("trap '' TERM HUP; exec 3>alive; sleep 600 & {rest}");
        let mut command = Command::new(TROJKA);
        command.args("check tron --cases . --timeout 600000 -- sh -c".split(' '));
        command
            .args([&script, TROJKA])
            .current_dir(&folder)
            .stdout(Stdio::null());
        let mut checker = command.spawn().unwrap();
        let mut alive = File::open(&fifo).unwrap();
        if is_killed {
            checker.kill().unwrap();
        }
        assert_eq!(checker.wait().unwrap().success(), !is_killed);
        let (gone, is_gone) = std::sync::mpsc::channel();
        std::thread::spawn(move || gone.send(alive.read_to_end(&mut Vec::new()).is_ok()));
        assert_eq!(
            is_gone.recv_timeout(std::time::Duration::from_secs(60)),
            Ok(true)
        );
    }
}
