//! The shell's promises, tried on a screen that only writes down what happens to it.

use std::fs;
use std::time::{Duration, Instant};

use color_eyre::eyre::eyre;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::widgets::Widget;

use super::pages::{Question, open_file, save_file};
use super::settings::{DisplayFlags, Environment, Settings};
use super::theme::{Depth, Palette};
use super::*;

#[derive(Clone, Copy, PartialEq)]
enum Action {
    Alarm,
    Work,
    Cancel,
    Open,
    Save,
}

const KEYS: KeyTable<Action> = KeyTable::new(
    "diary",
    &[
        bind(Action::Alarm, "alarm", "a", "Set an alarm").footer("alarm"),
        bind(Action::Work, "work", "w", "Start a worker"),
        bind(Action::Cancel, "cancel", "c", "Cancel it").footer("cancel"),
        bind(Action::Open, "open", "o", "Open"),
        bind(Action::Save, "save", "s", "Save"),
    ],
);

#[derive(Default)]
struct Diary {
    entries: Vec<String>,
    alarm: Option<Instant>,
    worker: Option<Worker>,
}

impl Screen for Diary {
    type Action = Action;
    type Message = String;

    fn title(&self) -> String {
        "Diary".to_owned()
    }

    fn keys(&self) -> &'static KeyTable<Action> {
        &KEYS
    }

    fn offers(&self, action: Action) -> bool {
        action != Action::Cancel || self.worker.is_some()
    }

    fn update(&mut self, event: Event<Action, String>, cx: &mut Context<String>) -> Flow {
        match event {
            Event::Action(Action::Alarm) => self.alarm = Some(cx.now + Duration::from_secs(1)),
            Event::Action(Action::Work) => {
                let worker = cx.spawn(move |job| {
                    while !job.is_cancelled() {
                        std::thread::yield_now();
                    }
                    job.send("too late".to_owned());
                });
                self.worker = Some(worker);
            }
            Event::Action(Action::Cancel) => self.worker = None,
            Event::Action(Action::Open) => {
                let read = |path: &std::path::Path| Ok(fs::read_to_string(path)?);
                return open_file("Open", read, cx.reply(|text| text));
            }
            Event::Action(Action::Save) => {
                let reply = cx.reply(|_| "saved".to_owned());
                return save_file("Save", "diary.txt", |_, file| file.write_all(b"new"), reply);
            }
            Event::Message(text) if text == "leave" => return Flow::Close,
            Event::Message(text) | Event::Paste(text) => self.entries.push(text),
            Event::Tick => self
                .entries
                .extend(self.alarm.take().map(|_| "tick".to_owned())),
            Event::Shown => self.entries.push("shown".to_owned()),
            Event::Hidden => self.entries.push("hidden".to_owned()),
            _ => {}
        }
        Flow::Stay
    }

    fn back(&mut self, cx: &mut Context<String>) -> Flow {
        let reply = cx.reply(|()| "leave".to_owned());
        Flow::open(Question::confirm(
            "Leave?",
            "All will be lost.",
            ["Stay", "Leave"],
            reply,
        ))
    }

    fn render(&mut self, area: Rect, buf: &mut Buffer, _: &Session) {
        widgets::Prose::new(self.entries.join(" ") + ".").render(area, buf);
    }

    fn deadline(&self) -> Option<Instant> {
        self.alarm
    }
}

fn diary() -> TestDriver {
    TestDriver::new(|_| Page::new(Diary::default()))
}

#[test]
fn a_screen_is_ticked_at_its_deadline_and_else_sleeps() {
    let mut driver = diary();
    assert!(driver.is_still());
    driver
        .press("a")
        .advance(999)
        .sees("shown.")
        .advance(1)
        .sees("shown tick.");
    assert!(driver.is_still());
}

#[test]
fn too_small_a_terminal_hides_the_screen_and_names_the_size() {
    let mut driver = diary();
    driver
        .press("a")
        .resize(59, 30)
        .sees("Needs 60×18")
        .advance(5000)
        .paste("unseen");
    assert!(driver.is_still());
    for (width, height) in [(1, 1), (0, 0), (1, 50), (200, 1), (12, 2)] {
        driver.resize(width, height).press("?");
    }
    driver
        .sees("Needs 60×18")
        .resize(60, 18)
        .sees("shown hidden shown.");
}

#[test]
fn the_footer_and_the_help_come_from_the_key_table() {
    let mut driver = diary();
    driver
        .sees("a alarm")
        .lacks("cancel")
        .press("c w")
        .sees("c cancel");
    driver.click_on("c cancel").lacks("cancel");
    driver
        .press("?")
        .sees("w  Start a worker")
        .press("?")
        .sees("shown hidden shown.");
}

#[test]
fn a_cancelled_worker_is_not_heard() {
    diary().press("w c a").lacks("too late");
}

#[test]
fn no_two_stray_keys_lose_a_guarded_screen() {
    let mut driver = diary();
    driver
        .press("esc esc esc enter esc n")
        .lacks("Leave?")
        .sees("Diary");
    assert!(driver.press("esc y").is_over());
}

#[test]
fn an_escape_sequence_stays_text() {
    let mut driver = diary();
    driver
        .paste("\x1b[2J\u{9b}\x07x")
        .session()
        .warn("\x1b]0;title\x07\n");
    let screen = driver.press("a").sees("]0;title").screen();
    assert!(!screen.replace('\n', "").contains(char::is_control));
}

#[test]
fn a_wide_letter_never_covers_a_dialogs_edge() {
    for indent in ["", "x"] {
        let mut driver = diary();
        driver
            .paste(&format!("{indent}{} ", "漢".repeat(39)).repeat(20))
            .press("esc");
        let buffer = driver.buffer();
        let sent = ratatui::buffer::Buffer::empty(buffer.area).diff(buffer);
        let edge = sent
            .iter()
            .filter(|(.., cell)| ["╭", "╮", "╰", "╯"].contains(&cell.symbol()));
        assert_eq!(edge.count(), 4);
    }
}

#[test]
fn a_file_is_replaced_only_after_a_yes() {
    let mut driver = diary();
    let path = driver.home().join("diary.txt");
    fs::write(&path, "old").unwrap();
    driver
        .press("s enter")
        .wait_for("Replace it?")
        .press("enter");
    assert_eq!(fs::read(&path).unwrap(), b"old");
    driver
        .press("enter")
        .wait_for("Replace it?")
        .press("y")
        .wait_for("saved shown.");
    assert_eq!(fs::read(&path).unwrap(), b"new");
}

#[test]
fn the_file_dialog_browses_and_stays_open_after_an_error() {
    let mut driver = diary();
    let folder = driver.home().join("inner");
    fs::create_dir(&folder).unwrap();
    fs::write(folder.join("note.txt"), "contents").unwrap();
    driver
        .press("o")
        .wait_for("inner/")
        .write("x")
        .press("enter")
        .wait_for("os error");
    driver
        .press("backspace")
        .write("IN")
        .press("tab enter")
        .wait_for("note.txt");
    driver.press("down down enter").wait_for("contents");
    driver.press("o").wait_for("note.txt");
}

#[cfg(unix)]
#[test]
fn a_dropped_path_is_saved_to_and_opened() {
    let mut driver = diary();
    let home = driver.home().display().to_string();
    driver.press("s").write("left over");
    driver.paste(&format!("'{home}/my diary.txt' "));
    driver.press("enter").wait_for("saved shown.");
    assert_eq!(fs::read(format!("{home}/my diary.txt")).unwrap(), b"new");
    // A terminal without bracketed paste types it.
    driver.press("o").write(&format!("{home}/my\\ diary.txt "));
    driver.press("enter").wait_for("new shown.");
}

#[test]
fn a_failed_write_is_a_warning() {
    let mut driver = diary();
    driver
        .session()
        .queue_write(|| Err(eyre!("the disk is full")));
    driver
        .wait_for("! the disk is full")
        .advance(10_000)
        .lacks("full");
}

#[derive(Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Visitors {
    names: Vec<String>,
}

impl Remembered for Visitors {
    const PATH: &[&str] = &["diary", "visitors"];
}

fn add_visitor(driver: &mut TestDriver, name: &'static str) {
    let add = move |Visitors { names }: &mut Visitors| names.push(name.to_owned());
    driver.session().remember(add);
}

#[test]
fn running_copies_keep_each_others_memory() {
    let mut driver = diary();
    let file = driver.home().join("memory.toml");
    let theirs = "version = 2\n[diary.visitors]\nnames = ['a']\n[other]\nkept = true\n";
    fs::write(&file, theirs).unwrap();
    add_visitor(&mut driver, "line\nbreak\"");
    let mut driver = driver.restart(|_| Page::new(Diary::default()));
    let Visitors { names } = driver.session().recall();
    assert_eq!(names, ["a", "line\nbreak\""]);
    assert!(fs::read_to_string(file).unwrap().contains("kept = true"));
}

#[test]
fn a_damaged_memory_is_reported_and_kept() {
    for (text, cause) in [
        ("version = 2\nscores = oops", "line 2"),
        ("version = 3", "not version 3"),
        ("diary = 1", "`diary` should be a table"),
        (
            "[diary.visitors]\nnames = 1",
            "in [diary.visitors]: invalid type",
        ),
    ] {
        let mut driver = diary();
        let file = driver.home().join("memory.toml");
        fs::write(&file, text).unwrap();
        let mut driver = driver.restart(|_| Page::new(Diary::default()));
        assert_eq!(driver.session().recall::<Visitors>(), Visitors::default());
        driver.resize(250, 24).sees(cause);
        add_visitor(&mut driver, "a");
        driver.resize(251, 24).wait_for("memory.toml");
        assert_eq!(fs::read_to_string(file).unwrap(), text);
    }
}

#[test]
fn the_environment_decides_what_the_settings_leave_open() {
    let theme = |variables: &str, settings: &str| {
        let variable = |name: &str| {
            let value = |pair: &str| Some(pair.strip_prefix(name)?.strip_prefix('=')?.to_owned());
            variables.split(' ').find_map(value)
        };
        Environment::detect(DisplayFlags::default(), variable)
            .theme(&Settings::parse(settings).unwrap())
    };
    assert_eq!(
        theme("TERM=xterm COLORTERM=truecolor", "").depth,
        Depth::Full
    );
    assert_eq!(
        theme("COLORTERM=truecolor NO_COLOR=1", "").depth,
        Depth::None
    );
    assert_eq!(theme("NO_COLOR=1", "colors = 256").depth, Depth::Indexed);
    if cfg!(unix) {
        assert_eq!(
            theme("TERM=tmux-256color NO_COLOR=", "").depth,
            Depth::Indexed
        );
        assert_eq!(theme("TERM=vte-256color", "").depth, Depth::Indexed);
        assert_eq!(theme("TERM=vt220", "").depth, Depth::None);
        assert_eq!(theme("TERM=linux", "").depth, Depth::Basic);
        assert_eq!(theme("TERM=xterm-color", "").depth, Depth::Basic);
        assert_eq!(theme("TERM=xterm", "").depth, Depth::Indexed);
        for term in [
            "xterm-kitty",
            "foot",
            "foot-extra",
            "alacritty",
            "xterm-direct",
        ] {
            assert_eq!(theme(&format!("TERM={term}"), "").depth, Depth::Full);
        }
        assert!(theme("LC_ALL=pl_PL.ISO-8859-2 LANG=C.UTF-8", "").ascii);
    }
    assert!(theme("TERM=linux", "").has_console_font);
    assert!(theme("TERM=vt100", "").ascii);
    assert!(!theme("TERM=vt100", "ascii = false").ascii);
    assert!(!theme("TERM=xterm LANG=C", "").ascii);
    assert!(!theme("TERM=xterm LANG=pl_PL.utf8", "").ascii);
    assert_eq!(
        theme("COLORFGBG=0;15", "").text,
        Theme::from(Palette::Light).text
    );
    assert_eq!(
        theme("COLORFGBG=0;15", "theme = 'DARK'").text,
        Theme::from(Palette::Dark).text
    );
}
