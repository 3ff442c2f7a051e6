//! The one loop that runs every screen, on the real terminal and the real clock.

use std::io;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use color_eyre::eyre::{Result, WrapErr};
use crossterm::event::Event as Input;

use super::app::App;
use super::keys::Key;
use super::settings::{DisplayFlags, Environment};
use super::work::{Envelope, EventSender};
use super::{Page, Session};
use crate::store::Store;
#[cfg(unix)]
use crate::terminal::StopScope;
use crate::terminal::{self, Tty, Wakeup};
use crate::{console, rng};

/// The most events handled between frames, so that a flood cannot freeze the screen.
const EVENTS_PER_FRAME: usize = 256;
/// How long pages that have pictures wait to hear whether the terminal shows them.
const ANSWER_WAIT: Duration = Duration::from_millis(40);

/// Shows the pages that `open` gives, until the last one closes or the user quits. If they
/// `have_pictures`, they are opened once the terminal has said what it can do.
///
/// The caller has checked that there is a terminal.
pub(crate) fn run(
    flags: DisplayFlags,
    have_pictures: bool,
    open: impl FnOnce(&mut Session) -> Result<Vec<Page>>,
) -> Result<()> {
    let (waker, wakeups) = mpsc::channel::<Wakeup>();
    let notifier = waker.clone();
    let (sender, envelopes) = EventSender::new(move || drop(notifier.send(Wakeup::Message)));
    let environment = Environment::detect(flags, |name| std::env::var(name).ok());
    let rng = rng::seeded(rng::fresh_seed());
    let mut session = Session::new(Store::locate(), environment, rng, sender, Instant::now())?;
    session.terminal = terminal::size()?;

    let mut early: Vec<Wakeup> = Vec::new();
    let (tty, pages) = if have_pictures {
        let mut tty = Tty::open(waker)?;
        early = await_graphics(&mut tty, &mut session, &wakeups)?;
        let pages = open(&mut session).inspect_err(|_| tty.give_back())?;
        (tty, pages)
    } else {
        let pages = open(&mut session)?;
        (Tty::open(waker)?, pages)
    };
    session.now = Instant::now();
    let app = App::new(session, pages);
    EventLoop {
        tty,
        app,
        envelopes,
    }
    .run(early, &wakeups)
}

/// Gives what else has happened meanwhile, such as keys.
fn await_graphics(
    tty: &mut Tty,
    session: &mut Session,
    wakeups: &Receiver<Wakeup>,
) -> io::Result<Vec<Wakeup>> {
    let deadline = Instant::now() + ANSWER_WAIT;
    let mut others: Vec<Wakeup> = Vec::new();
    loop {
        session.graphics = tty.graphics(session.graphics_mode())?;
        let left = deadline.saturating_duration_since(Instant::now());
        if !tty.awaits_answers() || left.is_zero() {
            break;
        }
        match wakeups.recv_timeout(left) {
            Ok(Wakeup::Answer(answer)) => tty.take_answer(answer)?,
            Ok(other) => others.push(other),
            Err(_) => break,
        }
    }
    Ok(others)
}

struct EventLoop {
    tty: Tty,
    app: App,
    envelopes: Receiver<Envelope>,
}

impl EventLoop {
    /// Restores the terminal first, so that a last failed save can be reported on it.
    fn run(mut self, early: Vec<Wakeup>, wakeups: &Receiver<Wakeup>) -> Result<()> {
        let outcome = self.show_pages(early, wakeups);
        self.app.hide();
        self.tty.give_back();
        let unkept = self.app.session.unkept.clone();
        drop(self.app);
        for envelope in self.envelopes.try_iter() {
            if let Envelope::Warning(text) = envelope {
                console::tell(&text);
            }
        }
        if let Some(cause) = unkept.cause() {
            console::tell(&format!("your latest work could not be kept: {cause}"));
        }
        #[cfg(unix)]
        self.tty.reraise(outcome.as_ref().err());
        outcome.wrap_err("the terminal has failed")
    }

    /// Sleeps until there is an event or a deadline, takes all that waits, and draws once.
    /// A slow terminal holds up the drawing, so it gets fewer frames rather than old ones.
    fn show_pages(&mut self, early: Vec<Wakeup>, wakeups: &Receiver<Wakeup>) -> io::Result<()> {
        // The size may have changed while the pages were being opened.
        self.redraw_all()?;
        if !self.handle_all(early)? {
            return Ok(());
        }
        while !self.app.is_over() {
            self.draw()?;
            let first = match self.app.deadline() {
                Some(deadline) => wakeups
                    .recv_timeout(deadline.saturating_duration_since(Instant::now()))
                    .ok(),
                None => wakeups.recv().ok(),
            };
            let waiting = wakeups.try_iter().take(EVENTS_PER_FRAME);
            if !self.handle_all(first.into_iter().chain(waiting))? {
                return Ok(());
            }
            self.app.session.now = Instant::now();
            self.app.tick();
            self.app.settle(&self.envelopes);
        }
        Ok(())
    }

    fn draw(&mut self) -> io::Result<()> {
        if let Some(text) = self.app.session.clipboard.take() {
            self.tty.copy(&text)?;
        }
        let graphics = self.tty.graphics(self.app.session.graphics_mode())?;
        self.app.set_graphics(graphics);
        if self.app.needs_drawing() {
            self.app.session.now = Instant::now();
            self.tty.draw(|buffer| self.app.render(buffer))?;
        }
        Ok(())
    }

    /// Says whether to go on.
    fn handle_all(&mut self, wakeups: impl IntoIterator<Item = Wakeup>) -> io::Result<bool> {
        for wakeup in wakeups {
            self.app.session.now = Instant::now();
            if !self.handle(wakeup)? {
                return Ok(false);
            }
            self.app.settle(&self.envelopes);
        }
        Ok(true)
    }

    fn handle(&mut self, wakeup: Wakeup) -> io::Result<bool> {
        match wakeup {
            Wakeup::End => return Ok(false),
            Wakeup::Message => {}
            Wakeup::Answer(answer) => self.tty.take_answer(answer)?,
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
                self.tty.resume()?;
                self.redraw_all()?;
            }
        }
        Ok(true)
    }

    #[cfg(unix)]
    fn suspend(&mut self, scope: StopScope) -> io::Result<bool> {
        self.app.hide();
        if !self.tty.suspend(scope) {
            return Ok(false);
        }
        self.app.session.now = Instant::now();
        self.handle(Wakeup::Continued)
    }

    fn redraw_all(&mut self) -> io::Result<()> {
        let size = self.tty.clear()?;
        self.app.ask_for_drawing();
        if size != self.app.session.terminal {
            self.app.take_input(Input::Resize(size.width, size.height));
        }
        Ok(())
    }
}
