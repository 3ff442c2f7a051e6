use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use crate::menu::front_page;
use crate::shell::{Game, TestDriver, copy_folder};
use crate::store::Store;
use crate::versus::history;
use crate::versus::result::GameResult;
use crate::versus::{Identity, Level, people, stars};
use crate::{gangsters, life, tron};

fn sample(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/samples")
        .join(name)
}

fn sample_text(name: &str) -> String {
    fs::read_to_string(sample(name)).unwrap()
}

/// The first release's folder, with what the second added to it.
fn released_home() -> TempDir {
    let home = tempfile::tempdir().unwrap();
    copy_folder(&sample("home-1"), home.path());
    copy_folder(&sample("home-2"), home.path());
    home
}

fn home_with(files: &[(&str, &str)]) -> TempDir {
    let home = tempfile::tempdir().unwrap();
    for (name, text) in files {
        super::write(&home.path().join(name), text.as_bytes()).unwrap();
    }
    home
}

fn migrate(home: &TempDir) -> color_eyre::Result<()> {
    super::run(&Store::within(home.path()))
}

fn menu(home: TempDir) -> TestDriver {
    migrate(&home).unwrap();
    TestDriver::in_home(home, |session| front_page(session).unwrap())
}

/// Opens the game's one draft.
fn continued(game: &'static Game, name: &str, text: &str) -> TestDriver {
    let home = home_with(&[(name, text), ("settings.toml", "[names]\nfirst = 'Żółw'")]);
    migrate(&home).unwrap();
    TestDriver::in_home(home, |session| {
        let entries = (game.entries)(session);
        let entry = entries.iter().find(|entry| entry.label == "Continue");
        (entry.unwrap().open)(session).unwrap()
    })
}

/// Every file but the locks, by its path within the folder.
fn contents(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let mut files: BTreeMap<PathBuf, Vec<u8>> = BTreeMap::new();
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let name = PathBuf::from(entry.file_name());
        if entry.path().is_dir() {
            let inner = contents(&entry.path()).into_iter();
            files.extend(inner.map(|(path, bytes)| (name.join(path), bytes)));
        } else if !name.to_string_lossy().ends_with(".lock") {
            files.insert(name, fs::read(entry.path()).unwrap());
        }
    }
    files
}

fn results(driver: &mut TestDriver) -> Vec<GameResult> {
    history::loader(driver.session())().results
}

#[test]
fn a_folder_that_is_empty_or_up_to_date_is_not_touched() {
    let empty = home_with(&[]);
    migrate(&empty).unwrap();
    assert_eq!(fs::read_dir(empty.path()).unwrap().count(), 0);

    let home = released_home();
    migrate(&home).unwrap();
    let before = contents(home.path());
    fs::remove_file(home.path().join(".lock")).unwrap();
    migrate(&home).unwrap();
    assert_eq!(contents(home.path()), before);
    assert!(!home.path().join(".lock").exists());
}

#[test]
fn a_kill_after_any_write_is_made_good_by_the_next_start() {
    let finished = released_home();
    migrate(&finished).unwrap();
    let finished = contents(finished.path());
    // In the order of the steps. An old file that is removed later is left in place.
    let written = [
        "gangsters/game-DqEOBsfvxN.txt",
        "life/draft-cd8dd284eaa0c06e.rle.gz",
        "life/draft-last-board.rle.gz",
        "history/index-2.jsonl",
        "memory.toml",
    ];
    for count in 1..=written.len() {
        let home = released_home();
        for name in &written[..count] {
            super::write(&home.path().join(name), &finished[Path::new(name)]).unwrap();
        }
        migrate(&home).unwrap();
        assert_eq!(contents(home.path()), finished, "after {count} writes");
    }
}

#[test]
fn copies_that_start_together_convert_everything_once() {
    let alone = released_home();
    migrate(&alone).unwrap();
    let home = released_home();
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| migrate(&home).unwrap());
        }
    });
    assert_eq!(contents(home.path()), contents(alone.path()));
}

#[test]
fn a_draft_that_an_older_copy_has_open_waits() {
    let home = released_home();
    let save = home.path().join("gangsters/game-DqEOBsfvxN.txt");
    let lock = File::create(save.with_extension("lock")).unwrap();
    lock.lock().unwrap();
    migrate(&home).unwrap();
    assert!(fs::read_to_string(&save).unwrap().contains("save: 1"));
    lock.unlock().unwrap();
    migrate(&home).unwrap();
    assert!(!fs::read_to_string(&save).unwrap().contains("save: 1"));
}

#[test]
fn a_damaged_file_is_reported_and_left_and_the_rest_is_converted() {
    let home = released_home();
    let damaged = "version = 1\nscores = 'many'\n";
    fs::write(home.path().join("memory.toml"), damaged).unwrap();
    let report = format!("{:#}", migrate(&home).unwrap_err());
    assert!(report.contains("memory.toml: line 2"), "{report}");
    let files = contents(home.path());
    assert_eq!(files[Path::new("memory.toml")], damaged.as_bytes());
    assert!(files.contains_key(Path::new("history/index-2.jsonl")));
    assert!(files.contains_key(Path::new("life/draft-last-board.rle.gz")));
}

#[test]
fn scores_become_results() {
    let memory = sample_text("shell/memory-1.toml");
    let mut driver = menu(home_with(&[("memory.toml", &memory)]));
    let results = results(&mut driver);
    let count = |winner: Option<usize>| {
        let winners = results.iter().map(|it| it.winner.map(usize::from));
        winners.filter(|&found| found == winner).count()
    };
    assert_eq!([Some(0), Some(1), None].map(count), [12, 7, 2]);
    driver.sees(&life::GAME.about[..30]);
}

fn old_round(minute: u32, players: [&str; 2], winner: usize, ends_match: bool) -> String {
    let line = serde_json::json!({
        "id": format!("r{minute}"),
        "game": "tron",
        "time": jiff::Timestamp::from_second(60 * i64::from(minute)).unwrap(),
        "players": players,
        "winner": winner,
        "place": "classic",
        "ends_match": ends_match,
    });
    format!("\n{line}")
}

#[test]
fn rounds_are_joined_into_matches_and_names_become_seats() {
    let pair = ["Ala", "Computer (hard)"];
    let index = [
        old_round(0, pair, 0, false),
        // After a long pause, and then abandoned.
        old_round(100, pair, 1, false),
        old_round(101, pair, 1, false),
        old_round(102, pair, 0, false),
        old_round(103, pair, 0, true),
        old_round(104, ["Your bot", "Computer (easy) 2"], 0, true),
        "\n{\"id\":\"torn".to_owned(),
    ];
    let memory = "version = 1\n[facts.beaten]\ntron = 'hard'\ngangsters = 'easy'\n\
                  [facts.players]\nsolo = 'Bob'";
    let files = [
        ("history/index-1.jsonl", &*index.concat()),
        ("memory.toml", memory),
    ];
    let mut driver = menu(home_with(&files));
    let results = results(&mut driver);
    let matches: Vec<String> = results.iter().map(|it| it.match_id.to_string()).collect();
    assert_eq!(matches, ["r104", "r101", "r101", "r101", "r100", "r0"]);
    assert_eq!(
        results[0].players.0,
        [Identity::Bot, Identity::Computer(Level::Easy)]
    );
    assert_eq!(results[1].score.0, [2, 1]);

    let session = driver.session();
    assert!(
        history::loader(session)()
            .problem
            .unwrap()
            .contains("Line 7")
    );
    assert_eq!(people::solo(session), "Bob");
    let best = |name: &str| {
        [&tron::GAME, &gangsters::GAME].map(|game| stars::best_beaten(name, game, session))
    };
    assert_eq!(best("Ala"), [Some(Level::Hard), None]);
    assert_eq!(best("Bob"), [None, Some(Level::Easy)]);
}

#[test]
fn every_label_becomes_its_choice() {
    let memory = "version = 1
        [facts.tron-setup]
        p1 = 'hard'\np2 = 'your bot'\narena = 'duel'\nmode = 'real time'\nspeed = 'turbo'
        steering = 'left and right'\nmatch = 'first to 10'
        [facts.gangsters-setup]
        board = 'open'\ncolumns = '6'\nrows = '9'\nred = 'expert'\nthink = '0.2 s'\nmarks = 'off'
        [facts.life-setup]
        start = 'random soup'\nrule = \"Brian's Brain\"\ntorus = 'fill, large cells'
        density = '5%'\nshape = 'mirrored twice'";
    let pages: [(&Game, &[&str]); 3] = [
        (
            &tron::GAME,
            &["(hard)", "duel", "turbo", "left and right", "first to 10"],
        ),
        (
            &gangsters::GAME,
            &["open", "Columns   6", "Rows      9", "0.2 s"],
        ),
        (
            &life::GAME,
            &[
                "Brian's Brain",
                "fill, large cells",
                " 5%",
                "mirrored twice",
            ],
        ),
    ];
    for (game, choices) in pages {
        let mut driver = menu(home_with(&[("memory.toml", memory)])).restart(game.open);
        for choice in choices {
            driver.sees(choice).lacks("memory.toml");
        }
    }
}

#[test]
fn older_saves_and_rounds_go_on() {
    for name in ["gangsters/save-1.txt", "gangsters/save-2.txt"] {
        for line_end in ["\n", "\r\n"] {
            continued(
                &gangsters::GAME,
                name,
                &sample_text(name).replace('\n', line_end),
            )
            .wait_for("e2-b2,a4-a3")
            .sees("Żółw")
            .sees("(hard)");
        }
    }
    let name = "tron/round-1.toml";
    continued(&tron::GAME, name, &sample_text(name))
        .wait_for("Ann")
        .sees("Round 4");
}

#[track_caller]
fn shows(driver: &mut TestDriver, figure: &str, value: &str) {
    let room = 20 - value.len();
    driver.wait_for(&format!("{figure:room$}{value}"));
}

/// The sample is a soup under B026/S1, edited in an odd generation and left later.
#[test]
fn an_older_board_under_b0_has_the_same_future() {
    let name = "life/draft-1.rle";
    let mut driver = continued(&life::GAME, name, &sample_text(name));
    shows(driver.wait_for("Soup, seed 5"), "Generation", "5");
    shows(driver.press("0"), "Generation", "3");
    driver.press("g").write("14").press("enter");
    shows(&mut driver, "Generation", "14");
    shows(&mut driver, "Population", "197");
}

/// These are literal states: a blinker of holes, and its next generation.
#[test]
fn an_older_board_under_b0_keeps_its_cells_even_if_the_later_one_is_damaged() {
    let board = |generation: u64, cells: &str| {
        let size = "x = 5, y = 5, rule = B0123478/S01234678:T5,5";
        format!("#CXRLE Pos=-2,-2 Gen={generation}\n{size}\n{cells}\n")
    };
    let origin = board(0, "5o$5o$o3bo$5o$5o!");
    for (later, generation) in [
        (board(1, "5o$2ob2o$2ob2o$2ob2o$5o!"), "1"),
        ("x = 5\u{0}".to_owned(), "0"),
    ] {
        let text = format!("#N Holes\n{origin}#C The same board, later\n{later}");
        let mut driver = continued(&life::GAME, "life/draft-1.rle", &text);
        shows(driver.wait_for("Holes"), "Generation", generation);
        shows(&mut driver, "Population", "3");
    }
}
