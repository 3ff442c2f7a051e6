//! Marking a folder. Rust is the one language that the tests can count on.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use serde_json::{Value, json};
use tempfile::TempDir;

use super::run;
use crate::support::{TROJKA, trojka};

/// A folder with `class/`, and with `cases/`, which has an agreed draw and a win.
fn teachers_folder(submissions: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let cases = [
        ("../cases/draw.in", ".\n"),
        ("../cases/win.in", "l \n  \n  \n  \n"),
    ];
    for (name, text) in submissions.iter().chain(&cases) {
        let path = folder.path().join("class").join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

fn grade(folder: &TempDir, flags: &[&str]) -> assert_cmd::Command {
    let mut command = trojka("grade tron class --cases cases --timeout 60000");
    command
        .args(flags)
        .env("TROJKA", TROJKA)
        .current_dir(folder);
    command
}

fn rows(folder: &TempDir, flags: &[&str]) -> Vec<Value> {
    let (status, marks, errors) = run(grade(folder, flags).arg("--json"));
    assert!(status == 0 && errors.contains("not sandboxed"), "{errors}");
    let marks: Value = serde_json::from_str(&marks).unwrap();
    marks["submissions"].as_array().unwrap().clone()
}

fn names_in(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap();
    let names = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let mut names: Vec<String> = names.collect();
    names.sort();
    names
}

const PLAY: &str = "\"$TROJKA\" tron --batch";

#[test]
fn every_entry_gets_a_row_and_the_class_is_left_alone() {
    let plays = r#"fn main() {
        std::fs::write("scratch", "").unwrap();
        std::process::Command::new(env!("TROJKA")).args(["tron", "--batch"]).status().unwrap();
    }"#;
    let folder = teachers_folder(&[
        ("b.c.d/main.rs", plays),
        ("a.rs", "fn main() { nothing() }"),
        ("notes.txt", ""),
        (".DS_Store", ""),
    ]);
    // Files from a memory stick are all executable.
    let source = folder.path().join("class/b.c.d/main.rs");
    fs::set_permissions(source, fs::Permissions::from_mode(0o555)).unwrap();
    let temporary = folder.path().join("tmp");
    fs::create_dir(&temporary).unwrap();
    let mut command = grade(&folder, &["--json", "--keep", "kept"]);
    let (status, marks, errors) = run(command.env("TMPDIR", &temporary));
    assert_eq!(status, 0, "{errors}");

    let row = |name, built, passed, causes: &[&str]| {
        json!({"name": name, "built": built, "cases": 2, "passed": passed,
               "passed_but_for_layout": passed, "causes": causes})
    };
    let marks: Value = serde_json::from_str(&marks).unwrap();
    let error = marks["submissions"][0]["causes"][0].as_str().unwrap();
    assert!(
        error.starts_with("it does not build: error[E0425]"),
        "{error}"
    );
    let no_source = "it has no source in C, C++, Pascal, Java, Python or Rust";
    assert_eq!(
        marks["submissions"],
        json!([
            row("a", false, 0, &[error]),
            row("b.c.d", true, 2, &[]),
            row("notes", false, 0, &[no_source])
        ])
    );

    let class = folder.path().join("class");
    assert_eq!(
        names_in(&class),
        [".DS_Store", "a.rs", "b.c.d", "notes.txt"]
    );
    assert_eq!(names_in(&class.join("b.c.d")), ["main.rs"]);
    assert_eq!(names_in(&temporary), [""; 0]);
    let kept = |name: &str| fs::read_to_string(folder.path().join("kept").join(name)).unwrap();
    assert!(kept("a.txt").contains("nothing()") && kept("b.c.d.txt").starts_with("Passed 2 of 2"));
}

#[test]
fn the_table_gives_the_rules_and_the_layout_apart_and_names_stay_text() {
    let folder = teachers_folder(&[
        ("=1+1, $(touch x).sh", &format!("{PLAY}; echo")),
        ("e\x1b[2J.sh", "read -r line; echo Remis"),
        ("żak.sh", PLAY),
        ("żak.txt", PLAY),
    ]);
    let flags = [
        "--run",
        "sh '{}'",
        "--csv",
        "class/marks.csv",
        "--keep",
        "class/kept",
    ];
    // The second run finds our own files among the submissions.
    for _ in 0..2 {
        let (status, table, _) = run(&mut grade(&folder, &flags));
        assert_eq!(status, 0);
        assert_eq!(
            table.split_once("\n\n").unwrap().1,
            "\
name              rules  exact  causes
=1+1, $(touch x)      2      0  an extra empty line
e\\u{1b}[2J            0      0  wrong output
żak.sh                2      2
żak.txt               2      2
"
        );
    }
    assert_eq!(
        fs::read_to_string(folder.path().join("class/marks.csv")).unwrap(),
        "\
name,built,cases,passed,passed_but_for_layout,causes
\"'=1+1, $(touch x)\",true,2,0,2,an extra empty line
e\\u{1b}[2J,true,2,0,0,wrong output
żak.sh,true,2,2,2,
żak.txt,true,2,2,2,
"
    );
}

#[test]
fn the_teachers_build_is_followed_by_what_it_made() {
    let folder = teachers_folder(&[("a.sh", &format!("#!/bin/sh\n{PLAY}")), ("b.sh", "")]);
    let build = "test -s {} && cp {} made && chmod +x made";
    let marks: Vec<Value> = rows(&folder, &["--build", build]);
    assert!(
        marks[0]["passed"] == 2 && marks[1]["built"] == false,
        "{marks:?}"
    );
}

#[test]
fn a_missing_tool_is_the_teachers_error_unless_a_student_names_it() {
    let folder = teachers_folder(&[("a.c", "no-such-tool"), ("b.c", PLAY)]);
    let refusal = |command: &mut assert_cmd::Command, words: &str| {
        let (status, table, errors) = run(command.args(["--csv", "marks.csv"]));
        assert!(
            status == 2 && table.is_empty() && errors.contains(words),
            "{errors}"
        );
        assert!(!folder.path().join("marks.csv").exists());
    };
    refusal(
        grade(&folder, &[]).env("PATH", folder.path()),
        "cannot start `gcc`",
    );
    refusal(
        &mut grade(&folder, &["--build", "no-such-cc {}"]),
        "no-such-cc",
    );
    refusal(
        &mut grade(&folder, &["--run", "no-such-sh {}"]),
        "no-such-sh",
    );
    refusal(
        &mut grade(&folder, &["--build", "./make.sh {}"]),
        "full paths",
    );
    refusal(&mut grade(&folder, &["--keep", "class"]), "--keep");

    // A compiler that fails on every program is as good as missing.
    std::os::unix::fs::symlink(TROJKA, folder.path().join("gcc")).unwrap();
    refusal(
        grade(&folder, &[]).env("PATH", folder.path()),
        "even a correct program",
    );

    let marks: Vec<Value> = rows(&folder, &["--run", "sh {}"]);
    assert!(
        marks[0]["passed"] == 0 && marks[1]["passed"] == 2,
        "{marks:?}"
    );
}
