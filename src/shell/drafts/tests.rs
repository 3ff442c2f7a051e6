use std::convert::Infallible;
use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::widgets::Widget;

use super::*;
use crate::shell::pages::continue_page;
use crate::shell::{Context, Event, Flow, KeyTable, Screen, TestDriver, Theme};

static GAME: Game = Game {
    id: "notes",
    name: "Notes",
    tagline: "",
    about: "",
    color: |theme| theme.accent,
    progress: |_| Vec::new(),
    rules: "",
    illustrate: |_, _, _, _| {},
    preview: |_| Box::new(Note(String::new())),
    open: |_| blank(),
    entries: |_| Vec::new(),
    paste: None,
    key_tables: Vec::new,
};

struct Note(String);

impl Preview for Note {
    fn render(&mut self, area: Rect, buf: &mut Buffer, _: &Theme) {
        format!("<{}>", self.0).render(area, buf);
    }
}

impl Work for Note {
    const LOCATION: Location = Location {
        folder: "notes",
        extension: "txt",
    };

    fn game() -> &'static Game {
        &GAME
    }

    fn read(path: &Path) -> Result<Self> {
        Ok(Self(fs::read_to_string(path)?))
    }

    fn item(&self) -> Item {
        Item {
            name: self.0.clone(),
            tag: String::new(),
            about: String::new(),
        }
    }

    fn preview(&self) -> Box<dyn Preview> {
        Box::new(Self(self.0.clone()))
    }

    fn open(self, _: Draft, _: &mut Session) -> Result<Page> {
        Ok(Page::new(self))
    }
}

impl Screen for Note {
    type Action = Infallible;
    type Message = Infallible;

    fn title(&self) -> String {
        format!("editing {}", self.0)
    }

    fn keys(&self) -> &'static KeyTable<Infallible> {
        const KEYS: KeyTable<Infallible> = KeyTable::new("note", &[]);
        &KEYS
    }

    fn update(&mut self, _: Event<Infallible, Infallible>, _: &mut Context<Infallible>) -> Flow {
        Flow::Stay
    }

    fn render(&mut self, _: Rect, _: &mut Buffer, _: &Session) {}
}

fn blank() -> Page {
    Page::new(Note(String::new()))
}

fn save(draft: &mut Draft, driver: &mut TestDriver, text: &str) {
    let text = text.to_owned();
    draft.save(driver.session(), move |file| {
        file.write_all(text.as_bytes())
    });
    driver.home();
}

fn load(driver: &mut TestDriver) -> Vec<Kept<Note>> {
    loader::<Note>(driver.session())().0
}

fn texts(driver: &mut TestDriver) -> Vec<String> {
    let mut texts: Vec<String> = load(driver).into_iter().map(|kept| kept.work.0).collect();
    texts.sort();
    texts
}

#[test]
fn work_is_on_disk_at_once_and_offered_when_it_is_no_longer_open() {
    let mut driver = TestDriver::new(|_| blank());
    let mut draft = Draft::new::<Note>();
    assert!(!any::<Note>(driver.session()));
    save(&mut draft, &mut driver, "first");
    save(&mut draft, &mut driver, "second");
    let path = driver.home().join("notes").join(&draft.shared.name);
    assert_eq!(fs::read(path).unwrap(), b"second");
    assert!(texts(&mut driver).is_empty());
    drop(draft);
    assert!(any::<Note>(driver.session()));
    driver
        .restart(|_| continue_page::<Note>())
        .wait_for("editing second");
}

#[test]
fn two_copies_that_continue_one_piece_both_keep_theirs() {
    let mut driver = TestDriver::new(|_| blank());
    save(&mut Draft::new::<Note>(), &mut driver, "earlier");
    let kept = load(&mut driver);
    for (mut draft, text) in [(kept[0].draft(), "left"), (kept[0].draft(), "right")] {
        save(&mut draft, &mut driver, text);
    }
    assert_eq!(texts(&mut driver), ["left", "right"]);
    let mut driver = driver.restart(|_| continue_page::<Note>());
    driver
        .wait_for("just now")
        .write("ri")
        .sees("<right>")
        .press("enter")
        .sees("editing right");
}

#[test]
fn only_what_was_watched_is_ever_pushed_out() {
    let mut driver = TestDriver::new(|_| blank());
    let folder = driver.home().join("notes");
    fs::create_dir(&folder).unwrap();
    for (age, name) in (0..40)
        .map(|n| format!("draft-{n}"))
        .chain(["game-0".into()])
        .enumerate()
    {
        let mut file = File::create(folder.join(format!("{name}.txt"))).unwrap();
        file.write_all(name.as_bytes()).unwrap();
        file.set_modified(SystemTime::now() - Duration::from_secs(60 * (1 + age as u64)))
            .unwrap();
    }
    save(&mut Draft::new::<Note>(), &mut driver, "made");
    save(&mut Draft::watched::<Note>(), &mut driver, "seen before");
    save(&mut Draft::watched::<Note>(), &mut driver, "seen");
    let texts = texts(&mut driver);
    assert_eq!(texts.len(), 40 + 3);
    let has = |text: &str| texts.iter().any(|other| other == text);
    assert_eq!(["made", "seen", "game-0", "draft-39"].map(has), [true; 4]);
    assert!(!has("seen before"));
}

#[test]
fn discarded_work_is_gone_unless_it_is_saved_again() {
    let mut driver = TestDriver::new(|_| blank());
    let mut draft = Draft::new::<Note>();
    save(&mut draft, &mut driver, "over");
    draft.discard(driver.session());
    assert!(!any::<Note>(driver.session()));
    save(&mut draft, &mut driver, "undone");
    drop(draft);
    let kept = load(&mut driver);
    assert_eq!(kept[0].work.0, "undone");
    kept[0].draft().discard(driver.session());
    assert_eq!(
        fs::read_dir(driver.home().join("notes")).unwrap().count(),
        0
    );
}

#[test]
fn a_failed_write_is_told_once_and_leaves_the_last_that_worked() {
    let mut driver = TestDriver::new(|_| blank());
    let mut draft = Draft::new::<Note>();
    let fail = |_: &mut dyn Write| Err(io::Error::other("no room"));
    save(&mut draft, &mut driver, "small");
    draft.save(driver.session(), fail);
    driver.home();
    driver.wait_for("no room").advance(10_000);
    draft.save(driver.session(), fail);
    driver.home();
    driver.advance(1).lacks("no room");
    assert_eq!(draft.is_safe(), Some(false));
    drop(draft);
    assert_eq!(texts(&mut driver), ["small"]);
}

#[test]
fn a_damaged_file_is_reported_and_left() {
    let mut driver = TestDriver::new(|_| blank());
    save(&mut Draft::new::<Note>(), &mut driver, "whole");
    let damaged = driver.home().join(Note::LOCATION.folder).join("note.txt");
    fs::write(&damaged, b"\xFF").unwrap();
    let mut driver = driver.restart(|_| continue_page::<Note>());
    driver.wait_for("editing whole").sees("cannot be read");
    assert!(damaged.exists());
}
