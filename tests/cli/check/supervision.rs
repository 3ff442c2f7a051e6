//! Programs that hang, crash or attack the terminal.

use std::fs::{self, File};
use std::io::Read;
use std::process::{Command, Stdio};

use super::{STUDENT, causes, check_student, json, run};
use crate::support::{TROJKA, trojka};

fn check_script(flags: &str, script: &str) -> assert_cmd::Command {
    let mut command = trojka(&format!("check tron --random 0 {flags} -- sh -c"));
    command.arg(script);
    command
}

/// A folder with the named cases whose names have one of `words`.
fn some_cases(words: &[&str]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    trojka("cases tron . --random 0")
        .current_dir(&folder)
        .assert()
        .success();
    for entry in fs::read_dir(&folder).unwrap() {
        let entry = entry.unwrap();
        let name = entry.file_name().into_string().unwrap();
        if !words.iter().any(|word| name.contains(word)) {
            fs::remove_file(entry.path()).unwrap();
        }
    }
    folder
}

/// The student's Tron on those cases. Only a run that hangs waits for `timeout`.
fn check_some(words: &[&str], timeout: u32, mistake: &str) -> serde_json::Value {
    let folder = some_cases(words);
    let mut command = trojka(&format!(
        "check tron --json --cases . --timeout {timeout} --"
    ));
    json(
        command
            .arg(&*STUDENT)
            .args(["tron", mistake])
            .current_dir(&folder),
    )
}

#[test]
fn a_program_that_always_hangs_is_given_up() {
    let report = json(&mut check_script("--json --timeout 50", "sleep 600"));
    assert_eq!(
        causes(&report),
        ["it hangs, and never reads its input (timed out after 50 ms)"]
    );
    assert!(
        report["failed"] == 13 && report["not_run"] == 58,
        "{report}"
    );
    assert!(
        report["notes"][0]
            .as_str()
            .unwrap()
            .contains("none of 13 cases")
    );
}

#[test]
fn a_hang_costs_the_same_cases_as_a_crash() {
    let words = ["both-hit-o", "first-hits", "draw-agreed"];
    let [crash, hang] = [(60_000, "panics-at-a-draw"), (2000, "loops-at-a-draw")]
        .map(|(timeout, mistake)| check_some(&words, timeout, mistake));
    assert!(
        crash["failed"] == 4 && hang["not_run"] == 0,
        "{crash}\n{hang}"
    );
    assert_eq!(crash["failures"][0]["cases"], hang["failures"][0]["cases"]);
    assert_eq!(crash["passed"], hang["passed"]);
}

#[test]
fn a_program_that_waits_for_a_key_is_told_that_its_output_is_right() {
    let report = check_some(&["at-once"], 2000, "waits-for-a-key");
    assert!(matches!(causes(&report)[..], [cause] if cause.starts_with("its output is right")));
}

/// The copy that holds the lock keeps it until another has failed, so copies do meet.
#[test]
fn copies_that_share_a_scratch_file_fail_no_case() {
    let folder = some_cases(&["draw-agreed", "both-hit"]);
    let script = r#"
        if [ ! -e warm ]; then touch warm; exec "$0" tron --batch; fi
        mkdir lock || { touch met; exit 1; }
        until [ -e met ]; do sleep 0.01; done
        "$0" tron --batch; rmdir lock"#;
    let mut command = check_script("--json --cases . --jobs 4 --timeout 60000", script);
    let report = json(command.arg(TROJKA).current_dir(&folder));
    assert!(folder.path().join("met").exists());
    assert!(report["passed"] == 8 && report["failed"] == 0, "{report}");
}

#[test]
fn a_sanitizers_finding_is_told_whether_or_not_the_case_passes() {
    let folder = some_cases(&["at-once"]);
    let finding = "==7==ERROR: AddressSanitizer: heap-buffer-overflow";
    for play in ["\"$0\" tron --batch", "read -r line"] {
        let script = format!("{play}; echo '{finding}' >&2; seq 2000 >&2; exit 1");
        for flags in ["", "--json"] {
            let mut command = check_script(&format!("--cases . --timeout 60000 {flags}"), &script);
            let (_, report, _) = run(command.arg(TROJKA).current_dir(&folder));
            assert!(report.contains(finding), "{report}");
        }
    }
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
