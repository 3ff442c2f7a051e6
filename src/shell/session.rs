//! All that a screen may know of the world: time, chance, settings, memory and threads.

use std::any::{Any, TypeId};
use std::cell::Cell;
use std::collections::{BTreeMap, HashMap};
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};
use std::path::PathBuf;
use std::sync::mpsc;
use std::time::{Duration, Instant};

use color_eyre::eyre::{OptionExt, Report, Result};
use jiff::ZonedDateTime;
use ratatui::layout::{Rect, Size};
use ratatui::style::Stylize;
use ratatui::text::Line;
use serde::{Deserialize, Serialize};
use toml_edit::DocumentMut;

use super::memory::{Memory, Remembered};
use super::page::Address;
use super::settings::{Environment, Settings};
use super::unkept::Unkept;
use super::work::{self, EventSender, Workers};
use super::{Chrome, Game, Job, KeyTable, Reply, Theme, Worker, stored};
use crate::rng::Rng;
use crate::store::Store;
use crate::terminal::graphics::{Graphics, GraphicsMode};

const NOTICE_TIME: Duration = Duration::from_secs(3);
const WARNING_TIME: Duration = Duration::from_secs(10);

/// A line shown over the footer for a while.
pub(super) struct Notice {
    pub(super) text: String,
    pub(super) is_warning: bool,
    pub(super) since: Instant,
}

impl Notice {
    pub(super) fn until(&self) -> Instant {
        if self.is_warning {
            self.since + WARNING_TIME
        } else {
            self.since + NOTICE_TIME
        }
    }
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct LastGame {
    game: Option<String>,
}

impl Remembered for LastGame {
    const PATH: &[&str] = &["menu"];
}

/// What the screens of one run share.
pub(crate) struct Session {
    /// The time of the event in hand. Screens never ask the clock.
    pub(crate) now: Instant,
    /// The size of the whole terminal.
    pub(crate) terminal: Size,
    /// How to draw pictures in real pixels, if the terminal shows them.
    pub(crate) graphics: Option<Graphics>,
    pub(crate) rng: Rng,
    pub(crate) theme: Theme,
    pub(crate) settings: Settings,
    /// `None` for a user with no home folder.
    pub(crate) store: Option<Store>,
    /// Where file dialogs open.
    pub(crate) folder: PathBuf,
    pub(crate) environment: Environment,
    pub(super) notice: Option<Notice>,
    /// What waits to be sent to the clipboard.
    pub(crate) clipboard: Option<String>,
    pub(super) workers: Workers,
    /// Whether each draft that this run has touched exists, once the write queue has caught up.
    pub(super) queued_drafts: BTreeMap<PathBuf, bool>,
    pub(super) unkept: Unkept,
    pub(super) clock: fn() -> ZonedDateTime,
    /// One value of each type that the layers above have asked for.
    shared: HashMap<TypeId, Box<dyn Any>>,
    host: Option<&'static str>,
    memory: Memory,
    has_reported_memory: Cell<bool>,
}

impl Session {
    /// Starts from what `store` holds. Bad settings are an error; a bad memory only a warning.
    pub(super) fn new(
        store: Option<Store>,
        environment: Environment,
        rng: Rng,
        sender: EventSender,
        now: Instant,
    ) -> Result<Self> {
        let settings = store.as_ref().map(Settings::load).transpose()?;
        let settings = settings.unwrap_or_default();
        let memory = store.as_ref().map(Memory::load).transpose();
        let mut session = Self {
            now,
            terminal: Size::ZERO,
            graphics: None,
            rng,
            theme: settings.palette.into(),
            settings,
            store,
            folder: std::env::current_dir().unwrap_or_default(),
            environment,
            notice: None,
            clipboard: None,
            workers: Workers::new(sender),
            queued_drafts: BTreeMap::new(),
            unkept: Unkept::default(),
            clock: ZonedDateTime::now,
            shared: HashMap::new(),
            host: None,
            has_reported_memory: Cell::new(false),
            memory: Memory::default(),
        };
        session.apply_settings();
        match memory {
            Ok(memory) => session.memory = memory.unwrap_or_default(),
            Err(report) => session.warn(format!("{report:#}")),
        }
        Ok(session)
    }

    fn apply_settings(&mut self) {
        self.theme = self.environment.theme(&self.settings);
        self.settings.keymap.is_ascii = self.theme.ascii;
    }

    /// Who has asked for ASCII or no colours gets no pictures unasked.
    pub(super) fn graphics_mode(&self) -> GraphicsMode {
        let is_plain = self.theme.ascii || !self.theme.has_colors() || self.theme.has_console_font;
        match self
            .environment
            .flags
            .graphics
            .unwrap_or(self.settings.graphics)
        {
            GraphicsMode::Auto if is_plain => GraphicsMode::Off,
            mode => mode,
        }
    }

    /// Says briefly that something has happened.
    pub(crate) fn notify(&mut self, text: impl Into<String>) {
        self.show_notice(&text.into(), false);
    }

    /// Says that something went wrong; play goes on.
    pub(crate) fn warn(&mut self, text: impl Into<String>) {
        self.show_notice(&text.into(), true);
    }

    fn show_notice(&mut self, text: &str, is_warning: bool) {
        self.notice = Some(Notice {
            text: crate::text::printable(text),
            is_warning,
            since: self.now,
        });
    }

    /// The name of an action's key as the user has it, for a prompt such as "press r".
    pub(crate) fn key<A: Copy + PartialEq>(&self, table: &KeyTable<A>, action: A) -> String {
        self.settings.keymap.name(table, &[action])
    }

    /// A key and what it does, as the footer would show them.
    pub(crate) fn hint<A: Copy + PartialEq>(
        &self,
        table: &KeyTable<A>,
        actions: &[A],
        label: &str,
    ) -> Line<'static> {
        let keys = self.settings.keymap.name(table, actions);
        keys.fg(self.theme.accent).bold() + format!(" {label}").fg(self.theme.muted)
    }

    /// Has a write to disk done off the loop's thread. Writes run in order, and all are done
    /// before the program ends. One that fails becomes a warning.
    pub(crate) fn queue_write(&mut self, chore: impl FnOnce() -> Result<()> + Send + 'static) {
        self.workers.queue(chore);
    }

    /// Gives a worker a way to wait for the writes that are queued now.
    pub(crate) fn write_barrier(&mut self) -> impl FnOnce() + Send + use<> {
        let (reached, wait) = mpsc::channel::<()>();
        self.queue_write(move || {
            drop(reached);
            Ok(())
        });
        move || _ = wait.recv()
    }

    /// The date and the time of day, where the user is.
    pub(crate) fn time(&self) -> ZonedDateTime {
        (self.clock)()
    }

    /// The value of this type that screens share until the program ends, if any has made one.
    pub(crate) fn shared<T: Any>(&self) -> Option<&T> {
        self.shared.get(&TypeId::of::<T>())?.downcast_ref()
    }

    pub(crate) fn shared_mut<T: Any + Default>(&mut self) -> &mut T {
        let entry = self.shared.entry(TypeId::of::<T>());
        let value = entry.or_insert_with(|| Box::new(T::default()));
        value
            .downcast_mut()
            .unwrap_or_else(|| unreachable!("values are filed by their type"))
    }

    /// What [`Session::remember`] has made of `T`, in this run or an earlier one. If the file has
    /// something else in its place, that is reported once, and this gives the default.
    pub(crate) fn recall<T: Remembered>(&self) -> T {
        self.memory.get().unwrap_or_else(|error| {
            if !self.has_reported_memory.replace(true) {
                let report = Report::new(error).wrap_err("memory.toml");
                self.workers.sender.warn(&report);
            }
            T::default()
        })
    }

    /// Makes one change to what is remembered: to this run's copy, and then to what the file holds
    /// by that time, so that running copies keep each other's changes.
    pub(crate) fn remember<T: Remembered>(&mut self, change: impl Fn(&mut T) + Send + 'static) {
        let mut part: T = self.recall();
        change(&mut part);
        if let Err(error) = self.memory.set(&part) {
            self.warn(format!("memory.toml: {error}"));
        } else if let Some(store) = self.store.clone() {
            self.queue_write(move || Memory::change_file(&store, change));
        }
    }

    /// The id of the game, or of the menu's other entry, that was last open.
    pub(crate) fn last_game(&self) -> Option<String> {
        self.recall::<LastGame>().game
    }

    pub(super) fn remember_last_game(&mut self, game: &Game) {
        self.remember_last_opened(self.host.unwrap_or(game.id));
    }

    /// Names the menu's entry within which games are opened from now on, if there is one. The menu
    /// then opens on that next time, and not on the game.
    pub(crate) fn set_host(&mut self, id: Option<&'static str>) {
        self.host = id;
        if let Some(id) = id {
            self.remember_last_opened(id);
        }
    }

    fn remember_last_opened(&mut self, id: &'static str) {
        if self.last_game().as_deref() != Some(id) {
            self.remember(move |last: &mut LastGame| last.game = Some(id.to_owned()));
        }
    }

    /// Makes one change to the settings in use, and then to their file, whose other lines stay.
    pub(crate) fn change_settings(
        &mut self,
        change: impl Fn(&mut DocumentMut) + Send + 'static,
    ) -> Result<()> {
        self.settings = self.settings.changed(&change)?;
        self.apply_settings();
        let store = self.store.clone();
        self.queue_write(move || {
            let store = store.ok_or_eyre("there is no home folder to keep settings in")?;
            stored::update(&Settings::path(&store), |text| {
                Ok(Settings::parse(text)?.changed(&change)?.to_string())
            })
        });
        Ok(())
    }
}

/// The session as one screen sees it, with a way for dialogs and workers to answer that screen.
pub(crate) struct Context<'a, Message> {
    session: &'a mut Session,
    address: Address,
    chrome: Chrome,
    message: PhantomData<fn(Message)>,
}

impl<'a, Message: Send + 'static> Context<'a, Message> {
    pub(super) fn new(session: &'a mut Session, address: Address, chrome: Chrome) -> Self {
        Self {
            session,
            address,
            chrome,
            message: PhantomData,
        }
    }

    /// Where the screen will be drawn.
    pub(crate) fn area(&self) -> Rect {
        self.chrome.area(self.terminal)
    }

    /// For a dialog: its answer, made a message by `wrap`, comes back to this screen.
    pub(crate) fn reply<T>(&self, wrap: impl Fn(T) -> Message + 'static) -> Reply<T> {
        let job = Job::new(self.workers.sender.clone(), self.address);
        Reply(Box::new(move |answer| job.send(wrap(answer))))
    }

    /// Runs `work` on a thread of its own; what it sends comes back to this screen.
    pub(crate) fn spawn(&mut self, work: impl FnOnce(&Job<Message>) + Send + 'static) -> Worker {
        self.spawn_supervisor(|job| {
            work::lower_priority();
            work(job);
        })
    }

    /// As [`Context::spawn`], at the loop's own priority, which a process that it starts inherits.
    pub(crate) fn spawn_supervisor(
        &mut self,
        work: impl FnOnce(&Job<Message>) + Send + 'static,
    ) -> Worker {
        self.session.workers.spawn(self.address, work)
    }
}

impl<Message> Deref for Context<'_, Message> {
    type Target = Session;

    fn deref(&self) -> &Session {
        self.session
    }
}

impl<Message> DerefMut for Context<'_, Message> {
    fn deref_mut(&mut self) -> &mut Session {
        self.session
    }
}
