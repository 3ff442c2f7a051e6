use std::collections::BTreeSet;
use std::fs;

use clap::ValueEnum;
use rand::RngExt;

use super::*;
use crate::shell::TestDriver;
use crate::shell::keys::{Key, KeyTarget, Keyboard, Keymap, UserKeys};
use crate::shell::theme::{Depth, Palette};

const SETTINGS_1: &str = include_str!("../../tests/samples/shell/settings-1.toml");

fn open(session: &mut Session) -> Page {
    front_page(session).unwrap()
}

fn menu_with(file: &str, content: impl AsRef<[u8]>) -> TestDriver {
    let home = tempfile::tempdir().unwrap();
    fs::write(home.path().join(file), content).unwrap();
    TestDriver::in_home(home, open)
}

fn settings_file(driver: &mut TestDriver) -> String {
    fs::read_to_string(driver.home().join("settings.toml")).unwrap()
}

#[test]
fn the_front_page() {
    insta::assert_snapshot!(TestDriver::new(open).press("down").screen());
}

#[test]
fn the_settings_page() {
    let screen = TestDriver::new(open).press("s").screen();
    let (page, _temporary_path) = screen.split_once("Kept in").unwrap();
    insta::assert_snapshot!(page);
}

#[test]
fn enter_enter_starts_each_game_and_the_menu_remembers_it() {
    for (row, game) in GAMES.iter().enumerate() {
        let mut driver = TestDriver::new(open);
        driver.press(&"down ".repeat(row)).press("enter enter");
        assert!(
            driver.table().unwrap().name.starts_with(game.id),
            "{}",
            driver.screen()
        );
        driver.restart(open).sees(&game.about[..30]);
    }
}

#[test]
fn a_pattern_pasted_on_the_menu_or_the_set_up_page_opens() {
    for keys in ["", "down down enter"] {
        let mut driver = TestDriver::new(open);
        driver
            .press(keys)
            .paste("x = 3, y = 3\n3q?!")
            .wait_for("is no pattern: line 2");
        driver
            .paste("x = 3, y = 3\rbo$2bo$3o!\r")
            .wait_for("Population");
    }
}

#[test]
fn a_dropped_file_opens_in_its_own_game() {
    for (text, sign) in [
        ("lp\n\n\n", "Step 0 of 3"),
        ("#####\n#   #\n#1 2#\n#   #\n#####\n", "my file · 3×3"),
        ("c2-e2,c1-c3\n", "my file.txt, after 1 turn"),
    ] {
        let mut driver = TestDriver::new(open);
        let path = driver.resize(120, 30).home().join("my file.txt");
        std::fs::write(&path, text).unwrap();
        driver
            .paste(&format!("'{}' ", path.display()))
            .wait_for(sign);
    }
}

#[test]
fn a_file_that_is_dropped_on_the_wrong_set_up_page_is_refused_with_its_line() {
    let mut driver = TestDriver::new(open);
    let path = driver.resize(200, 30).home().join("glider.rle");
    std::fs::write(&path, "bo$2bo$3o!").unwrap();
    driver.press("enter").paste(&path.display().to_string());
    driver.wait_for("glider.rle: line 1");
}

#[test]
fn page_down_scrolls_the_help() {
    let mut driver = TestDriver::new(open);
    driver
        .press("down down enter enter")
        .resize(60, 18)
        .press("?")
        .lacks("Go back");
    driver
        .press(&"pagedown ".repeat(4))
        .sees("Go back")
        .press("pageup")
        .lacks("Go back");
}

#[test]
fn each_preview_moves_until_nobody_watches() {
    for row in 0..GAMES.len() {
        let mut driver = TestDriver::new(open);
        let before = driver.press(&"down ".repeat(row)).buffer().clone();
        assert_ne!(*driver.advance(2500).buffer(), before);
        assert!(driver.advance(180_000).is_still());
    }
    assert!(menu_with("settings.toml", "less-motion = true").is_still());
}

#[test]
fn every_key_is_spelt_right_and_every_action_has_its_own_on_every_keyboard() {
    let mut names = BTreeSet::new();
    for table in &key_tables() {
        assert!(names.insert(table.name), "two tables are {}", table.name);
        let written = table.rows.iter().flat_map(|row| [row.keys, row.vi_keys]);
        for key in written.flat_map(str::split_whitespace) {
            assert_eq!(key.parse::<Key>().err(), None, "in {}", table.name);
        }
        for &keyboard in Keyboard::value_variants() {
            let keymap = Keymap::new(keyboard, UserKeys::new());
            for (index, (keys, row)) in keymap.resolve(table).iter().zip(&table.rows).enumerate() {
                assert!(!keys.is_empty(), "{} {}", table.name, row.name);
                for &key in keys {
                    let place = format!("{key} in {} on {keyboard:?}", table.name);
                    assert!(
                        key.can_arrive() && table.refusal(index, key).is_none(),
                        "{place}"
                    );
                    assert_eq!(
                        keymap.target(table, key),
                        Some(KeyTarget::Row(index)),
                        "{place}"
                    );
                }
                assert_eq!(
                    table.rows.iter().position(|other| other.name == row.name),
                    Some(index)
                );
            }
        }
    }
}

#[test]
fn settings_of_version_1_open_whole_in_any_encoding() {
    let saved_by_notepad = format!("\u{feff}{}", SETTINGS_1.replace('\n', "\r\n"));
    let utf16 = saved_by_notepad
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    for bytes in [SETTINGS_1.as_bytes().to_vec(), utf16] {
        let mut driver = menu_with("settings.toml", bytes);
        let session = driver.sees("f2 rules").session();
        assert_eq!(
            (session.settings.palette, session.theme.depth),
            (Palette::Light, Depth::Indexed)
        );
        assert!(session.theme.ascii && session.theme.less_motion);
        assert_eq!(session.settings.keymap.keyboard, Keyboard::Azerty);
        assert_eq!(crate::versus::people::pair(session).0, ["Żółw", "Zając"]);
    }
}

#[test]
fn a_change_shows_at_once_and_leaves_the_rest_of_the_file_alone() {
    let mut driver = menu_with("settings.toml", SETTINGS_1);
    driver.press("s right");
    assert_eq!(driver.session().settings.palette, Palette::HighContrast);
    assert_eq!(
        settings_file(&mut driver),
        SETTINGS_1.replace("\"light\"", "\"high-contrast\"")
    );
}

#[test]
fn a_file_spoilt_while_we_run_is_never_replaced() {
    let mut driver = TestDriver::new(open);
    fs::write(driver.home().join("settings.toml"), "theme = ").unwrap();
    driver.resize(250, 24).press("s right").wait_for("line 1");
    assert_eq!(settings_file(&mut driver), "theme = ");
}

#[test]
fn a_name_is_typed_on_its_row_and_cannot_break_a_file() {
    let mut driver = TestDriver::new(open);
    driver.press("down enter down").sees("space type a name");
    driver
        .write("rex?")
        .sees("rex?")
        .press("esc")
        .lacks("rex")
        .sees("Start");
    driver
        .write(&"Żółw".repeat(5))
        .press("enter")
        .sees("at most 16");
    driver
        .press("ctrl-u")
        .paste("a\"\n[b]\x1b")
        .press("enter enter");
    driver.restart(open).press("enter down").sees("◂ a\"[b] ▸");
}

#[test]
fn the_menu_shows_how_far_one_has_come() {
    TestDriver::new(open)
        .lacks("beat")
        .press("down")
        .lacks("puzzles");
    let facts = "[progress.stars.'Player 1']\ntron = 'hard'\ngangsters = 'easy'\n\
                 [progress.gangsters.'Player 1']\nsolved = [2]";
    menu_with("memory.toml", facts)
        .sees("★★★· hard beaten")
        .press("down")
        .sees("★··· easy beaten, 1 of");
}

#[test]
fn an_arrow_accepts_a_name_and_stepping_evicts_nobody() {
    let mut driver = TestDriver::new(open);
    driver
        .press("enter")
        .write("Ala")
        .press("down")
        .write("Bob")
        .press("up");
    driver.sees("◂ Ala ▸").sees("Player 2   Bob");
    for key in ["left", "right"] {
        for _ in 0..7 {
            driver.press(key).sees("Player 2   Bob").lacks("◂ Bob");
        }
    }
}

#[test]
fn a_name_is_renamed_and_removed_with_its_progress_and_its_setting() {
    let memory =
        "[people]\nknown = ['Ala', 'Bob']\nsolo = 'Ala'\n[progress.stars.Ala]\ntron = 'easy'";
    let mut driver = menu_with("memory.toml", memory);
    fs::write(
        driver.home().join("settings.toml"),
        "[names]\nfirst = 'Ala'",
    )
    .unwrap();
    let mut driver = driver.restart(open);
    driver
        .sees("Ala: ★··· easy beaten")
        .press("s")
        .click_on("Names");
    driver
        .press("enter")
        .write("hard")
        .press("enter")
        .sees("a level");
    driver
        .press("ctrl-u")
        .write("Ola")
        .press("enter")
        .lacks("Ala");
    assert!(settings_file(&mut driver).contains("Ola"));

    let mut driver = driver.restart(open);
    driver
        .sees("Ola: ★··· easy beaten")
        .press("s")
        .click_on("Names");
    driver.press("delete y").lacks("Ola").sees("Bob");
    let memory = fs::read_to_string(driver.home().join("memory.toml")).unwrap();
    assert!(!(memory + &settings_file(&mut driver)).contains("Ola"));
}

#[test]
fn the_menu_offers_the_next_challenge_until_every_star_is_earned() {
    let stars =
        |level: &str| format!("[people]\nsolo = 'Ala'\n[progress.stars.Ala]\ntron = '{level}'");
    menu_with("memory.toml", stars("expert")).lacks("Beat");
    let mut driver = menu_with("memory.toml", stars("medium"));
    driver
        .press("down")
        .sees("Beat easy")
        .press("up")
        .click_on("Beat hard");
    driver.sees("Ala").sees("Computer (hard)").sees("Round 1");
}

fn keys_page() -> TestDriver {
    let mut driver = TestDriver::new(open);
    driver.press("s").click_on("Change keys");
    driver
}

#[test]
fn the_keys_page() {
    insta::assert_snapshot!(keys_page().screen());
}

#[test]
fn a_key_is_changed_by_pressing_it_unless_it_is_reserved() {
    let mut driver = keys_page();
    driver.press("enter").sees("Press the new key for up");
    driver
        .press("?")
        .sees("the same on every screen")
        .press("f5")
        .lacks("Press");
    driver.press("enter esc").sees("f5");
    assert!(settings_file(&mut driver).ends_with("[keys.tron]\np1-up = [\"f5\"]\n"));
}

#[test]
fn a_taken_key_is_swapped_and_a_reset_swaps_it_back() {
    let mut driver = keys_page();
    driver
        .press("enter up")
        .sees("`p2-up` had that key, and is now on w");
    assert!(settings_file(&mut driver).ends_with("p1-up = [\"up\"]\np2-up = [\"w\"]\n"));
    assert!(!settings_file(driver.press("backspace")).contains("-up"));
}

#[test]
fn a_direction_changes_in_games_and_in_puzzles_and_keeps_its_digit() {
    let mut driver = keys_page();
    driver.click_on(" q ").press("h");
    let file = settings_file(&mut driver);
    for line in ["north-west = [\"h\", \"7\"]", "hint = [\"q\"]"] {
        assert_eq!(file.matches(line).count(), 2, "{file}");
    }
}

#[cfg(unix)]
#[test]
fn a_key_that_cannot_arrive_is_pointed_out_and_the_rest_still_works() {
    for key in ["ctrl-m", "ctrl-i", "shift-enter", "ctrl-tab", "ctrl-1"] {
        menu_with(
            "settings.toml",
            format!("[keys.menu]\nsettings = ['x', '{key}']"),
        )
        .sees(&format!("line 2, column 1: a terminal cannot send `{key}`"))
        .press("x")
        .sees("Theme");
    }
}

#[test]
fn a_users_key_wins_over_a_default() {
    let settings = Settings::parse("[keys.menu]\nrules = ['s']").unwrap();
    assert!(settings.check(&key_tables(), &[]).is_ok());
    let both = [front::Action::Rules, front::Action::Settings];
    assert_eq!(settings.keymap.name(&front::KEYS, &both), "s/e");
}

#[test]
fn bad_settings_are_refused_with_their_place_and_cause() {
    for (text, complaint) in [
        (
            "\ntheme = 'pink'",
            "line 2, column 9: found `pink`, expected one of auto, dark",
        ),
        ("them = 'dark'", "line 1, column 1: unknown field `them`"),
        (
            "novel = 1\nversion = 2",
            "line 2, column 11: this trojka reads version 1, not version 2",
        ),
        (
            "[names]\nfirst = \"a\\nb\"",
            "line 2, column 9: the name `a\\nb` has a control",
        ),
        (
            "[defaults.chess]",
            "line 1, column 11: there is no game `chess`",
        ),
        (
            "[keys.attic]",
            "line 1, column 7: there is no screen `attic`",
        ),
        (
            "[keys.menu]\nfly = []",
            "line 2, column 1: there is no action `fly`",
        ),
        (
            "[keys.menu]\nopen = ['x']\nrules = ['x']",
            "the key `x` is both `open` and `rules`",
        ),
        ("[keys.menu]\nopen = ['any']", "`any` is not a key"),
        (
            "[keys.menu]\nopen = ['ctrl-c']",
            "`ctrl-c` cannot be `open`",
        ),
        ("[keys.prompt]\naccept = ['a']", "it is for typing"),
    ] {
        let error = Settings::parse(text)
            .and_then(|settings| check(&settings))
            .unwrap_err();
        assert!(error.to_string().contains(complaint), "{error}");
    }
}

#[test]
fn a_set_up_page_opens_on_the_defaults_else_on_the_last_choices() {
    let form = |driver: &mut TestDriver| -> Vec<String> {
        let screen = driver.screen();
        screen
            .lines()
            .skip(4)
            .take(3)
            .map(|line| line.chars().take(36).collect())
            .collect()
    };
    let mut driver = TestDriver::new(open);
    let untouched = form(driver.press("enter"));
    let last = form(driver.press("right"));
    assert_ne!(last, untouched);
    driver.press("enter");
    let mut driver = driver.restart(open);
    assert_eq!(form(driver.press("enter")), last);
    driver.press("left ctrl-d right enter");
    assert_eq!(form(driver.restart(open).press("enter")), untouched);
}

#[test]
fn a_default_is_an_id_or_a_label_and_may_be_for_a_hidden_row() {
    for length in ["first-to-5", "first to 5", "First To 5"] {
        menu_with(
            "settings.toml",
            format!("[defaults.tron]\nmatch = '{length}'"),
        )
        .press("enter")
        .sees("first to 5");
    }
    menu_with("settings.toml", "[defaults.gangsters]\nthink = '3 s'")
        .press("down enter")
        .lacks("settings.toml");
}

#[test]
fn a_default_that_means_nothing_is_reported() {
    menu_with("settings.toml", "[defaults.tron]\nwings = 'two'")
        .press("enter")
        .sees("line 2, column 1");
}

#[test]
fn mangled_settings_are_read_or_refused_with_a_line() {
    let rng = &mut crate::rng::seeded(1);
    let pieces: Vec<&str> = SETTINGS_1
        .split_inclusive([' ', '\n', '"', '[', '.', '-'])
        .collect();
    let mut accepted = 0;
    for _ in 0..2000 {
        let mut mangled = pieces.clone();
        for _ in 0..rng.random_range(1..4) {
            let other = pieces.get(rng.random_range(0..2 * pieces.len()));
            mangled[rng.random_range(0..pieces.len())] = other.unwrap_or(&"");
        }
        let read = Settings::parse(&mangled.concat());
        match read.and_then(|settings| check(&settings).map(|()| settings)) {
            Ok(settings) => {
                assert!(settings.changed(|_| {}).is_ok());
                accepted += 1;
            }
            Err(error) => assert!(error.line().is_some(), "{error}"),
        }
    }
    assert!((1..2000).contains(&accepted));
}

/// `INSTA_UPDATE=always` rewrites the page, as it does the snapshots.
#[test]
fn the_docs_name_every_action() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/keys.md");
    let page = fs::read_to_string(path).unwrap();
    let heading = "|---|---|\n";
    let (introduction, _) = page.split_once(heading).unwrap();
    let rows = key_tables().into_iter().map(|table| {
        let actions: Vec<String> = table
            .rows
            .iter()
            .map(|row| format!("`{}`", row.name))
            .collect();
        format!("| `{}` | {} |\n", table.name, actions.join(" "))
    });
    let expected = format!("{introduction}{heading}{}", rows.collect::<String>());
    if std::env::var("INSTA_UPDATE").is_ok_and(|update| update == "always") {
        fs::write(path, &expected).unwrap();
    } else {
        assert_eq!(page, expected);
    }
}

#[test]
fn the_menu_comes_back_on_the_button_that_was_used() {
    TestDriver::new(open)
        .press("down left enter")
        .sees("0 in a row")
        .press("esc")
        .sees("Puzzle run")
        .press("enter")
        .sees("0 in a row");
}
