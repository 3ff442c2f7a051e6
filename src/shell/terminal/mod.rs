//! The real terminal and the real clock, and the one loop that runs every screen on them.

mod guard;
mod input;
mod painter;
#[cfg(unix)]
mod signals;

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, Receiver};
use std::time::Instant;

use color_eyre::eyre::{Result, WrapErr, ensure};
use crossterm::event::Event as Input;
use ratatui::layout::Size;

use self::guard::Guard;
use self::painter::Painter;
use super::app::App;
use super::keys::Key;
use super::settings::{Looks, Surroundings};
use super::work::{Envelope, EventSender};
use super::{Page, Session};
use crate::store::Store;
use crate::{console, rng};

/// So many events are taken before a frame is drawn, so that a flood cannot freeze the screen.
const EVENTS_PER_FRAME: usize = 256;

/// Why the loop wakes before its deadline.
enum Wake {
    Input(Input),
    Envelope,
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
    looks: Looks,
    open: impl FnOnce(&mut Session) -> Result<Vec<Page>>,
) -> Result<()> {
    require_terminal()?;
    let (waker, alarms) = mpsc::channel::<Wake>();
    let bell = waker.clone();
    let (sender, envelopes) = EventSender::new(move || drop(bell.send(Wake::Envelope)));
    let surroundings = Surroundings::detect(looks, |name| std::env::var(name).ok());
    let rng = rng::seeded(rng::fresh_seed());
    let mut session = Session::new(Store::locate(), surroundings, rng, sender, Instant::now())?;
    session.terminal = size()?;
    let pages = open(&mut session)?;

    #[cfg(unix)]
    let signals = signals::Watch::start(waker.clone())?;
    session.now = Instant::now();
    let app = App::new(session, pages);
    let mut event_loop = EventLoop {
        guard: Guard::take_terminal().wrap_err("cannot set up the terminal")?,
        painter: Painter::new()?,
        app,
        envelopes,
        #[cfg(unix)]
        signals: signals.clone(),
    };
    input::start(waker);
    let outcome = event_loop.run(&alarms);
    event_loop.end();
    #[cfg(unix)]
    signals.obey();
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
    guard: Guard,
    painter: Painter,
    app: App,
    envelopes: Receiver<Envelope>,
    #[cfg(unix)]
    signals: signals::Watch,
}

impl EventLoop {
    /// Sleeps until there is an event or a deadline, takes all that waits, and draws once.
    /// A slow terminal holds up the drawing, so it gets fewer frames rather than old ones.
    fn run(&mut self, alarms: &Receiver<Wake>) -> io::Result<()> {
        while !self.app.is_over() {
            if self.app.needs_drawing() || self.painter.is_stale() {
                self.app.session.now = Instant::now();
                self.painter
                    .paint(self.app.session.terminal, |buffer| self.app.draw(buffer))?;
            }
            let first = match self.app.deadline() {
                Some(deadline) => alarms
                    .recv_timeout(deadline.saturating_duration_since(Instant::now()))
                    .ok(),
                None => alarms.recv().ok(),
            };
            for wake in first
                .into_iter()
                .chain(alarms.try_iter().take(EVENTS_PER_FRAME))
            {
                self.app.session.now = Instant::now();
                if !self.take(wake)? {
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
    fn take(&mut self, wake: Wake) -> io::Result<bool> {
        match wake {
            Wake::End => return Ok(false),
            Wake::Envelope => {}
            Wake::Input(Input::Key(event)) => match Key::of(event) {
                Some(Key::QUIT) => return Ok(false),
                #[cfg(unix)]
                Some(Key::SUSPEND) => return self.suspend(),
                Some(Key::REDRAW) => self.start_afresh()?,
                _ => self.app.take_input(Input::Key(event)),
            },
            Wake::Input(Input::Resize(..)) => self.start_afresh()?,
            Wake::Input(input) => self.app.take_input(input),
            #[cfg(unix)]
            Wake::Continued => {
                self.app.hide();
                self.guard.retake_terminal()?;
                self.start_afresh()?;
            }
        }
        Ok(true)
    }

    #[cfg(unix)]
    fn suspend(&mut self) -> io::Result<bool> {
        self.app.hide();
        guard::give_back_terminal();
        if !self.signals.stop_until_foreground() {
            return Ok(false);
        }
        self.app.session.now = Instant::now();
        self.take(Wake::Continued)
    }

    fn start_afresh(&mut self) -> io::Result<()> {
        self.painter.forget_screen();
        let size = size()?;
        if size != self.app.session.terminal {
            self.app.take_input(Input::Resize(size.width, size.height));
        }
        Ok(())
    }

    /// The terminal comes back first, so that a last failed save can be told on it.
    fn end(self) {
        let Self {
            guard,
            app,
            envelopes,
            ..
        } = self;
        drop(guard);
        drop(app);
        for envelope in envelopes.try_iter() {
            if let Envelope::Warning(text) = envelope {
                console::tell(&text);
            }
        }
    }
}
