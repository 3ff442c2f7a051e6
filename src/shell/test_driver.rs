//! Drives screens in tests, with no terminal and a clock that moves only when it is told to.

use std::fs;
use std::path::Path;
use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant};

use crossterm::event::{
    Event as Input, KeyCode, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect, Size};
use tempfile::TempDir;

use super::app::App;
use super::keys::{AnyKeyTable, Key};
use super::lockstep::Lockstep;
use super::settings::Environment;
use super::work::{Envelope, EventSender};
use super::{Page, Session};
use crate::store::Store;

/// Only a test that fails waits this long.
const PATIENCE: Duration = Duration::from_secs(60);
/// Workers that wait on each other, or on the screen, wake within so many rounds.
const IDLE_ROUNDS: u32 = 8;

pub(crate) struct TestDriver {
    app: App,
    envelopes: Receiver<Envelope>,
    lockstep: Lockstep,
    buffer: Buffer,
    home: TempDir,
}

impl TestDriver {
    /// Shows a page at 80×24, with seeded chance and an empty home folder.
    pub(crate) fn new(open: impl FnOnce(&mut Session) -> Page) -> Self {
        Self::in_home(tempfile::tempdir().unwrap(), open)
    }

    /// Ends this run and begins another with the same home folder.
    pub(crate) fn restart(self, open: impl FnOnce(&mut Session) -> Page) -> Self {
        drop(self.app);
        Self::in_home(self.home, open)
    }

    /// Begins another run on what a kill at this moment would leave on the disk.
    pub(crate) fn after_a_kill(&mut self, open: impl FnOnce(&mut Session) -> Page) -> Self {
        let home = tempfile::tempdir().unwrap();
        copy_folder(self.home.path(), home.path());
        Self::in_home(home, open)
    }

    pub(crate) fn in_home(home: TempDir, open: impl FnOnce(&mut Session) -> Page) -> Self {
        let (sender, envelopes) = EventSender::new(|| {});
        let store = Some(Store::within(home.path()));
        let rng = crate::rng::seeded(1);
        let mut session =
            Session::new(store, Environment::default(), rng, sender, Instant::now()).unwrap();
        session.terminal = Size::new(80, 24);
        session.folder = home.path().to_owned();
        session.clock = || {
            let noon = jiff::Timestamp::from_second(1_798_200_000).unwrap();
            noon.to_zoned_datetime(jiff::tz::TimeZone::UTC)
        };
        let lockstep = Lockstep::default();
        session.workers.scheduler = Some(Box::new(lockstep.clone()));
        let page = open(&mut session);
        let app = App::new(session, vec![page]);
        let mut driver = Self {
            app,
            envelopes,
            lockstep,
            buffer: Buffer::default(),
            home,
        };
        driver.settle();
        driver
    }

    /// The store's folder, where file dialogs open too, once every queued write is done.
    pub(crate) fn home(&mut self) -> &Path {
        self.settle();
        self.home.path()
    }

    pub(crate) fn session(&mut self) -> &mut Session {
        &mut self.app.session
    }

    pub(crate) fn input(&mut self, input: Input) -> &mut Self {
        self.app.take_input(input);
        self.settle()
    }

    /// Presses keys by name: `"down enter ctrl-s"`.
    pub(crate) fn press(&mut self, keys: &str) -> &mut Self {
        for name in keys.split_whitespace() {
            self.input(Input::Key(name.parse::<Key>().unwrap().event()));
        }
        self
    }

    pub(crate) fn write(&mut self, text: &str) -> &mut Self {
        for character in text.chars() {
            self.input(Input::Key(KeyCode::Char(character).into()));
        }
        self
    }

    pub(crate) fn paste(&mut self, text: &str) -> &mut Self {
        self.input(Input::Paste(text.to_owned()))
    }

    pub(crate) fn mouse(&mut self, kind: MouseEventKind, column: u16, row: u16) -> &mut Self {
        self.input(Input::Mouse(MouseEvent {
            kind,
            column,
            row,
            modifiers: KeyModifiers::NONE,
        }))
    }

    pub(crate) fn click(&mut self, column: u16, row: u16) -> &mut Self {
        self.mouse(MouseEventKind::Down(MouseButton::Left), column, row)
            .mouse(MouseEventKind::Up(MouseButton::Left), column, row)
    }

    /// Clicks the first place where `text` stands.
    pub(crate) fn click_on(&mut self, text: &str) -> &mut Self {
        let screen = self.screen();
        let place = screen
            .lines()
            .enumerate()
            .find_map(|(row, line)| Some((line[..line.find(text)?].chars().count(), row)));
        let (column, row) = place.unwrap_or_else(|| panic!("no {text:?} on\n{screen}"));
        self.click(column as u16, row as u16)
    }

    pub(crate) fn resize(&mut self, width: u16, height: u16) -> &mut Self {
        self.input(Input::Resize(width, height))
    }

    /// Moves the clock on, stopping at each deadline on the way.
    pub(crate) fn advance(&mut self, milliseconds: u64) -> &mut Self {
        let end = self.app.session.now + Duration::from_millis(milliseconds);
        while let Some(deadline) = self.app.deadline().filter(|&deadline| deadline <= end) {
            // Time must pass even for a screen that is always due.
            self.app.session.now = deadline.max(self.app.session.now + Duration::from_micros(500));
            self.app.tick();
            self.app.settle(&self.envelopes);
            if self.app.session.now > end {
                return self.settle();
            }
        }
        self.app.session.now = end;
        self.settle()
    }

    /// Moves the clock on in one jump, as a slow terminal does.
    pub(crate) fn stall(&mut self, milliseconds: u64) -> &mut Self {
        self.app.session.now += Duration::from_millis(milliseconds);
        self.app.tick();
        self.settle()
    }

    /// Runs the workers until the screen shows `text`. The screen's clock stands still.
    #[track_caller]
    pub(crate) fn wait_for(&mut self, text: &str) -> &mut Self {
        let give_up = Instant::now() + PATIENCE;
        let mut idle_rounds: u32 = 0;
        while !self.screen().contains(text) && idle_rounds < IDLE_ROUNDS && Instant::now() < give_up
        {
            idle_rounds = if self.run_workers() {
                0
            } else {
                idle_rounds + 1
            };
            if self.app.needs_drawing() {
                self.draw();
            }
        }
        self.sees(text)
    }

    #[track_caller]
    pub(crate) fn sees(&mut self, text: &str) -> &mut Self {
        assert!(
            self.screen().contains(text),
            "no {text:?} on\n{}",
            self.screen()
        );
        self
    }

    #[track_caller]
    pub(crate) fn lacks(&mut self, text: &str) -> &mut Self {
        assert!(
            !self.screen().contains(text),
            "{text:?} on\n{}",
            self.screen()
        );
        self
    }

    /// The terminal's text, without trailing blanks.
    pub(crate) fn screen(&self) -> String {
        let rows = self.buffer.area.rows().map(|row| {
            let text: String = row
                .positions()
                .map(|place| self.buffer[place].symbol())
                .collect();
            text.trim_end().to_owned() + "\n"
        });
        rows.collect()
    }

    pub(crate) fn buffer(&self) -> &Buffer {
        &self.buffer
    }

    /// The key table of the page in view, if one is.
    pub(crate) fn table(&self) -> Option<AnyKeyTable> {
        Some(self.app.in_view()?.screen.table())
    }

    /// Whether the loop would sleep until the next key.
    pub(crate) fn is_still(&self) -> bool {
        self.app.deadline().is_none()
    }

    pub(crate) fn is_over(&self) -> bool {
        self.app.is_over()
    }

    fn settle(&mut self) -> &mut Self {
        self.app.settle(&self.envelopes);
        self.run_workers();
        self.draw()
    }

    /// Gives each worker a turn, and delivers what they send. Says whether any has more to do.
    fn run_workers(&mut self) -> bool {
        let is_busy = self.lockstep.run_each(self.app.session.now);
        self.app.session.workers.finish_writes();
        self.app.settle(&self.envelopes);
        is_busy
    }

    fn draw(&mut self) -> &mut Self {
        self.buffer
            .resize(Rect::from((Position::ORIGIN, self.app.session.terminal)));
        self.app.render(&mut self.buffer);
        self
    }
}

pub(crate) fn copy_folder(from: &Path, to: &Path) {
    for entry in fs::read_dir(from).unwrap() {
        let path = entry.unwrap().path();
        let copy = to.join(path.file_name().unwrap());
        if path.is_dir() {
            fs::create_dir_all(&copy).unwrap();
            copy_folder(&path, &copy);
        } else if path.extension() != Some("lock".as_ref()) {
            fs::copy(&path, &copy).unwrap();
        }
    }
}
