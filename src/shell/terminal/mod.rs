//! The real terminal and the real clock, and the one loop that runs every screen on them.

#[cfg(unix)]
mod crash;
mod input;
mod painter;
mod raw_mode;
#[cfg(unix)]
mod signals;

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, Receiver};
use std::time::Instant;

use color_eyre::eyre::{Result, WrapErr, ensure};
use crossterm::event::Event as Input;
use ratatui::layout::Size;

use self::painter::Painter;
use self::raw_mode::RawMode;
#[cfg(unix)]
use self::signals::StopScope;
use super::app::App;
use super::keys::Key;
use super::settings::{DisplayFlags, Environment};
use super::work::{Envelope, EventSender};
use super::{Page, Session};
use crate::store::Store;
use crate::{console, rng};

/// The most events handled between frames, so that a flood cannot freeze the screen.
const EVENTS_PER_FRAME: usize = 256;

/// Why the loop wakes before its deadline.
enum Wakeup {
    Input(Input),
    Envelope,
    /// SIGWINCH has come.
    #[cfg(unix)]
    Resized,
    /// SIGTSTP has come.
    #[cfg(unix)]
    Stop,
    /// The process was stopped and goes on: anything may have been done to the terminal.
    #[cfg(unix)]
    Continued,
    /// A signal asks for the end, or the terminal is gone.
    End,
}

/// Fails unless there is a terminal to draw on. A command asks before it reads its input.
pub(crate) fn require_terminal() -> Result<()> {
    let has_keys =
        io::stdin().is_terminal() || cfg!(windows) || std::fs::File::open("/dev/tty").is_ok();
    ensure!(
        io::stdout().is_terminal() && has_keys,
        "the screens need a terminal; to play through pipes or files, name a game and add --batch"
    );
    Ok(())
}

/// Shows the pages that `open` gives, until the last one closes or the user quits.
pub(crate) fn run(
    flags: DisplayFlags,
    open: impl FnOnce(&mut Session) -> Result<Vec<Page>>,
) -> Result<()> {
    require_terminal()?;
    let (waker, wakeups) = mpsc::channel::<Wakeup>();
    let notifier = waker.clone();
    let (sender, envelopes) = EventSender::new(move || drop(notifier.send(Wakeup::Envelope)));
    let environment = Environment::detect(flags, |name| std::env::var(name).ok());
    let rng = rng::seeded(rng::fresh_seed());
    let mut session = Session::new(Store::locate(), environment, rng, sender, Instant::now())?;
    session.terminal = size()?;
    let pages = open(&mut session)?;

    #[cfg(unix)]
    let signals = signals::SignalWatcher::start(waker.clone())?;
    session.now = Instant::now();
    let app = App::new(session, pages);
    let raw_mode = RawMode::enter().wrap_err("cannot set up the terminal")?;
    #[cfg(unix)]
    let reader = {
        // SIGHUP reaches only some of a closed terminal's processes.
        let watcher = signals.clone();
        input::Reader::start(waker.clone(), move || watcher.end(libc::SIGHUP, &waker))?
    };
    #[cfg(windows)]
    input::start(waker);
    let mut event_loop = EventLoop {
        raw_mode,
        painter: Painter::new()?,
        app,
        envelopes,
        #[cfg(unix)]
        signals: signals.clone(),
        #[cfg(unix)]
        reader,
    };
    let outcome = event_loop.run(&wakeups);
    event_loop.end();
    #[cfg(unix)]
    {
        // A write may find the terminal closed before the reader does.
        if (outcome.as_ref()).is_err_and(|error| error.raw_os_error() == Some(libc::EIO)) {
            signals.note(libc::SIGHUP);
        }
        signals.reraise();
    }
    outcome.wrap_err("the terminal has failed")
}

/// Some serial lines and containers report no size at all; they are most likely 80×24.
fn size() -> io::Result<Size> {
    let (width, height) = crossterm::terminal::size()?;
    Ok(if width == 0 && height == 0 {
        Size::new(80, 24)
    } else {
        Size::new(width, height)
    })
}

struct EventLoop {
    raw_mode: RawMode,
    painter: Painter,
    app: App,
    envelopes: Receiver<Envelope>,
    #[cfg(unix)]
    signals: signals::SignalWatcher,
    #[cfg(unix)]
    reader: input::Reader,
}

impl EventLoop {
    /// Sleeps until there is an event or a deadline, takes all that waits, and draws once.
    /// A slow terminal holds up the drawing, so it gets fewer frames rather than old ones.
    fn run(&mut self, wakeups: &Receiver<Wakeup>) -> io::Result<()> {
        // The size may have changed while the pages were being opened.
        self.redraw_all()?;
        while !self.app.is_over() {
            if let Some(text) = self.app.session.clipboard.take() {
                self.painter.copy(&text)?;
            }
            if self.app.needs_drawing() || self.painter.is_stale() {
                self.app.session.now = Instant::now();
                self.painter
                    .paint(self.app.session.terminal, |buffer| self.app.render(buffer))?;
            }
            let first = match self.app.deadline() {
                Some(deadline) => wakeups
                    .recv_timeout(deadline.saturating_duration_since(Instant::now()))
                    .ok(),
                None => wakeups.recv().ok(),
            };
            for wakeup in first
                .into_iter()
                .chain(wakeups.try_iter().take(EVENTS_PER_FRAME))
            {
                self.app.session.now = Instant::now();
                if !self.handle(wakeup)? {
                    return Ok(());
                }
                self.app.settle(&self.envelopes);
            }
            self.app.session.now = Instant::now();
            self.app.tick();
            self.app.settle(&self.envelopes);
        }
        Ok(())
    }

    /// Says whether to go on.
    fn handle(&mut self, wakeup: Wakeup) -> io::Result<bool> {
        match wakeup {
            Wakeup::End => return Ok(false),
            Wakeup::Envelope => {}
            Wakeup::Input(Input::Key(event)) => match Key::of(event).map(Key::by_position) {
                Some(Key::QUIT) => return Ok(false),
                #[cfg(unix)]
                Some(Key::SUSPEND) => return self.suspend(StopScope::Group),
                Some(Key::REDRAW) => self.redraw_all()?,
                _ => self.app.take_input(Input::Key(event)),
            },
            Wakeup::Input(Input::Resize(..)) => self.redraw_all()?,
            Wakeup::Input(input) => self.app.take_input(input),
            #[cfg(unix)]
            Wakeup::Resized => self.redraw_all()?,
            #[cfg(unix)]
            Wakeup::Stop => return self.suspend(StopScope::Process),
            #[cfg(unix)]
            Wakeup::Continued => {
                self.app.hide();
                self.raw_mode.reenter()?;
                self.redraw_all()?;
            }
        }
        Ok(true)
    }

    #[cfg(unix)]
    fn suspend(&mut self, scope: StopScope) -> io::Result<bool> {
        self.give_terminal_back();
        if !self.signals.stop_until_foreground(scope) {
            return Ok(false);
        }
        self.app.session.now = Instant::now();
        self.handle(Wakeup::Continued)
    }

    fn redraw_all(&mut self) -> io::Result<()> {
        self.painter.invalidate();
        let size = size()?;
        if size != self.app.session.terminal {
            self.app.take_input(Input::Resize(size.width, size.height));
        }
        Ok(())
    }

    fn give_terminal_back(&mut self) {
        self.app.hide();
        #[cfg(unix)]
        if raw_mode::is_active() {
            raw_mode::stop_reports(&mut io::stdout());
            self.reader.catch_up();
        }
        raw_mode::restore_terminal();
    }

    /// Restores the terminal first, so that a last failed save can be reported on it.
    fn end(mut self) {
        self.give_terminal_back();
        let Self {
            raw_mode,
            app,
            envelopes,
            ..
        } = self;
        let unkept = app.session.unkept.clone();
        drop(raw_mode);
        drop(app);
        for envelope in envelopes.try_iter() {
            if let Envelope::Warning(text) = envelope {
                console::tell(&text);
            }
        }
        if let Some(cause) = unkept.cause() {
            console::tell(&format!("your latest work could not be kept: {cause}"));
        }
    }
}
