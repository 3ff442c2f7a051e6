//! The examples in the README and the manual are run, and must print what they show.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::support::{TROJKA, compile};

const COST: &str = "Slowest case: ";

fn pages() -> Vec<PathBuf> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let docs = fs::read_dir(root.join("docs"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    docs.chain([root.join("README.md")])
        .filter(|path| path.extension().is_some_and(|end| end == "md"))
        .collect()
}

/// Without trailing blanks, and without the figures of a line that reports time and memory.
fn comparable(text: &str) -> String {
    text.trim_end()
        .lines()
        .map(str::trim_end)
        .map(|line| if line.starts_with(COST) { COST } else { line })
        .collect::<Vec<_>>()
        .join("\n")
}

/// What a shell command prints on both streams, with our binary first on the path.
fn printed_by(command: &str, folder: &Path) -> String {
    let path = format!(
        "{}:{}",
        Path::new(TROJKA).parent().unwrap().display(),
        std::env::var("PATH").unwrap()
    );
    let mut shell = Command::new("sh");
    shell
        .args(["-c", &format!("exec 2>&1; {command}")])
        .env("PATH", path)
        .current_dir(folder);
    String::from_utf8(shell.output().unwrap().stdout).unwrap()
}

#[test]
fn console_examples_print_what_they_show() {
    for page in pages() {
        let mut count = 0;
        for block in fs::read_to_string(&page)
            .unwrap()
            .split("```console")
            .skip(1)
        {
            let folder = tempfile::tempdir().unwrap();
            let (block, _) = block.split_once("```").unwrap();
            for example in block.split("\n$ ").skip(1) {
                let (command, shown) = example.split_once('\n').unwrap_or((example, ""));
                let printed = comparable(&printed_by(command, folder.path()));
                assert_eq!(printed, comparable(shown), "{}: {command}", page.display());
                count += 1;
            }
        }
        let text = fs::read_to_string(&page).unwrap();
        let prompts = text
            .lines()
            .filter(|line| line.trim_start().starts_with("$ "));
        assert_eq!(
            count,
            prompts.count(),
            "{} has an example that was not run",
            page.display()
        );
    }
}

#[test]
fn the_small_bots_play_whole_matches_without_a_forfeit() {
    let page = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/bots.md");
    let page = fs::read_to_string(page).unwrap();
    let sources: Vec<&str> = page.split("```rust").skip(1).collect();
    assert_eq!(sources.len(), 2);
    for (game, source) in ["tron", "gangsters"].into_iter().zip(sources) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("bot.rs");
        fs::write(&path, source.split_once("```").unwrap().0).unwrap();
        compile(&path, &folder.path().join("bot"));
        let flags = "--p1 exec:./bot --p2 easy --games 12 --seed 1 --timeout 60000 --json";
        let printed = printed_by(&format!("trojka {game} match {flags}"), folder.path());
        let report: serde_json::Value = serde_json::from_str(&printed).unwrap();
        assert_eq!(report["p1"]["forfeits"], serde_json::json!([]), "{report}");
        assert!(
            report["games"] == 12 && report["p1"]["moves"].as_u64() > Some(24),
            "{report}"
        );
    }
}
