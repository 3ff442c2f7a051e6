//! Cases as files, and their validator.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use super::{check_student, json, run};
use crate::support::trojka;

fn files(folder: &Path) -> BTreeMap<String, String> {
    let file = |entry: std::io::Result<fs::DirEntry>| {
        let entry = entry.unwrap();
        (
            entry.file_name().into_string().unwrap(),
            fs::read_to_string(entry.path()).unwrap(),
        )
    };
    fs::read_dir(folder).unwrap().map(file).collect()
}

#[test]
fn every_written_case_is_what_strict_batch_prints() {
    for (game, flags) in [
        ("tron", "--strict"),
        ("life", "--strict"),
        ("gangsters", ""),
    ] {
        let folder = tempfile::tempdir().unwrap();
        trojka(&format!("cases {game} . --random 3"))
            .current_dir(&folder)
            .assert()
            .success()
            .stdout("");
        let files = files(folder.path());
        assert!(files.contains_key("random-003.in") && !files.contains_key("random-004.in"));
        for name in files.keys().filter_map(|name| name.strip_suffix(".in")) {
            let mut batch = trojka(&format!("--batch {game} {flags}"));
            batch.write_stdin(files[&format!("{name}.in")].as_str());
            assert_eq!(
                run(&mut batch),
                (0, files[&format!("{name}.out")].clone(), String::new()),
                "{name}"
            );
        }
    }
}

#[test]
fn a_seed_names_the_cases_and_no_file_is_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let write = |arguments: &str| {
        run(trojka(&format!("cases tron --random 2 {arguments}")).current_dir(&folder))
    };
    let files_in = |name: &str| files(&folder.path().join(name));
    assert_eq!(
        [write("a").0, write("b --seed 0").0, write("c --seed 1").0],
        [0; 3]
    );
    assert!(files_in("a") == files_in("b") && files_in("a") != files_in("c"));

    fs::create_dir(folder.path().join("d")).unwrap();
    fs::write(folder.path().join("d/random-002.out"), "mine").unwrap();
    let (status, _, error) = write("d");
    assert!(
        status == 1 && error.contains("random-002.out is there already"),
        "{error}"
    );
    assert_eq!(files_in("d").into_values().collect::<Vec<_>>(), ["mine"]);
}

#[test]
fn a_kept_failure_is_a_case_that_fails_again() {
    let folder = tempfile::tempdir().unwrap();
    let check = |flags: &str, mistake| {
        json(check_student("tron", &format!("--json {flags}"), mistake).current_dir(&folder))
    };
    let first = check("--keep kept", "narrow");
    assert_eq!(
        check("--keep kept", "narrow")["failures"],
        first["failures"]
    );
    let kept: Vec<String> = files(&folder.path().join("kept")).into_values().collect();
    assert_eq!(
        kept,
        ["input", "expected"].map(|key| first["failures"][0][key].as_str().unwrap())
    );
    assert_eq!(check("--cases kept", "narrow")["failed"], 1);
    assert_eq!(check("--cases kept", "")["passed"], 1);
}

#[test]
fn a_long_failure_shrinks_to_its_core() {
    let folder = tempfile::tempdir().unwrap();
    trojka("cases life . --random 1")
        .current_dir(&folder)
        .assert()
        .success();
    for name in files(folder.path())
        .keys()
        .filter(|name| !name.starts_with("random"))
    {
        fs::remove_file(folder.path().join(name)).unwrap();
    }
    let report = json(check_student("life", "--json --cases .", "flat").current_dir(&folder));
    let input = report["failures"][0]["input"].as_str().unwrap();
    assert!(
        input.starts_with("2\n") && input.matches('*').count() == 3,
        "{input}"
    );
}

#[test]
fn doubtful_files_are_named() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| fs::write(folder.path().join(name), text).unwrap();
    let check = || run(check_student("tron", "--cases .", "").current_dir(&folder));
    let (status, _, error) = check();
    assert!(
        status == 2 && error.contains("no file that ends in `.in`"),
        "{error}"
    );

    write("._a.in", "\0");
    write("a.in", "lp\r\n.\r\n");
    write("a.out", "stale");
    let (status, _, error) = check();
    assert!(
        status == 0 && error.contains("a.in does not pass --strict: line 1, column 3"),
        "{error}"
    );
    assert!(
        error.contains("a.out is not what --batch prints"),
        "{error}"
    );

    write("b.in", "lp\n");
    let (status, _, error) = check();
    assert!(
        status == 2 && error.contains("b.in: line 2: the input ended"),
        "{error}"
    );
}

#[test]
fn strict_refuses_what_batch_forgives_and_flags_that_leave_the_specification() {
    for (game, input) in [("tron", "l\n.\n"), ("life", "1\n*\n")] {
        trojka(&format!("{game} --batch"))
            .write_stdin(input)
            .assert()
            .success();
        let (status, _, error) =
            run(trojka(&format!("{game} --batch --strict")).write_stdin(input));
        assert!(status == 1 && error.starts_with("trojka: line"), "{error}");
    }
    for arguments in [
        "tron",
        "tron --batch --arena classic",
        "tron --batch --p2 easy",
        "life --batch --size 23x23",
        "life --batch --rule HighLife",
        "gangsters --batch",
    ] {
        trojka(&format!("{arguments} --strict")).assert().code(2);
    }
}

/// Each case has 1.1 MB of output, and so 44 MB if both outputs of all were held.
#[cfg(target_os = "linux")]
#[test]
fn memory_does_not_grow_with_the_number_of_cases() {
    let folder = tempfile::tempdir().unwrap();
    let input = format!("2000\n{}", format!("{:23}\n", "").repeat(23));
    // The program itself looks up the checker's peak.
    let peak_kib = |count: usize| -> u64 {
        for number in 0..count {
            fs::write(folder.path().join(format!("{number}.in")), &input).unwrap();
        }
        let script = "grep VmHWM /proc/$PPID/status > peak; \"$0\" life --batch; echo";
        let mut command = trojka("check life --cases . --jobs 1 --timeout 60000 -- sh -c");
        let (status, ..) = run(command
            .args([script, crate::support::TROJKA])
            .current_dir(&folder));
        assert_eq!(status, 1);
        let line = fs::read_to_string(folder.path().join("peak")).unwrap();
        line.split_whitespace().nth(1).unwrap().parse().unwrap()
    };
    let few = peak_kib(2);
    let many = peak_kib(20);
    assert!(many < few + 12_000, "{few} KiB, then {many} KiB");
}
