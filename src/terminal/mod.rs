//! The real terminal: raw mode, signals, input, what it can do, and ratatui's `Backend` for it.

mod backend;
#[cfg(unix)]
mod crash;
pub(crate) mod graphics;
mod input;
mod ownership;
mod raw_mode;
#[cfg(unix)]
mod signals;

use std::io::{self, IsTerminal};
use std::sync::mpsc::Sender;

use color_eyre::eyre::{Result, WrapErr, ensure};
use crossterm::event::Event as Input;
use ratatui::Terminal;
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect, Size};

use backend::AnsiBackend;
use graphics::{Answer, Graphics, GraphicsMode, Picture};
use raw_mode::RawMode;
#[cfg(unix)]
pub(crate) use signals::StopScope;

/// Why the event loop wakes before its deadline.
pub(crate) enum Wakeup {
    Input(Input),
    /// The terminal has answered a query.
    #[cfg_attr(windows, expect(dead_code, reason = "Windows' console is not asked"))]
    Answer(Answer),
    /// A worker has sent something.
    Message,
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

/// What a frame has besides its characters.
#[derive(Default)]
pub(crate) struct Overlay {
    pub(crate) cursor: Option<Position>,
    pub(crate) picture: Option<Picture>,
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

/// Some serial lines and containers report no size at all; they are most likely 80×24.
pub(crate) fn size() -> io::Result<Size> {
    let (width, height) = crossterm::terminal::size()?;
    Ok(if width == 0 && height == 0 {
        Size::new(80, 24)
    } else {
        Size::new(width, height)
    })
}

/// The terminal, for as long as the screens have it.
pub(crate) struct Tty {
    terminal: Terminal<AnsiBackend>,
    #[cfg_attr(windows, expect(dead_code, reason = "it is only dropped there"))]
    raw_mode: RawMode,
    #[cfg(unix)]
    signals: signals::SignalWatcher,
    #[cfg(unix)]
    reader: input::Reader,
}

impl Tty {
    /// Takes the terminal over. From then on, what happens to it is sent to `waker`.
    pub(crate) fn open(waker: Sender<Wakeup>) -> Result<Self> {
        #[cfg(unix)]
        let signals = signals::SignalWatcher::start(waker.clone())?;
        let raw_mode = RawMode::enter().wrap_err("cannot set up the terminal")?;
        #[cfg(unix)]
        let reader = {
            // SIGHUP reaches only some of a closed terminal's processes.
            let watcher = signals.clone();
            input::Reader::start(waker.clone(), move || watcher.end(libc::SIGHUP, &waker))?
        };
        #[cfg(windows)]
        input::start(waker);
        Ok(Self {
            terminal: Terminal::new(AnsiBackend::new(size()?)?)?,
            raw_mode,
            #[cfg(unix)]
            signals,
            #[cfg(unix)]
            reader,
        })
    }

    pub(crate) fn draw(&mut self, render: impl FnOnce(&mut Buffer) -> Overlay) -> io::Result<()> {
        let buffer = self.terminal.current_buffer_mut();
        let Overlay { cursor, picture } = render(buffer);
        let placement = picture.map(|picture| picture.placed_in(buffer));
        self.terminal.backend_mut().pictures.show(placement);
        self.terminal.apply_buffer_with_cursor(cursor)?;
        Ok(())
    }

    /// Has the next frame drawn afresh, and gives the size that it will have.
    pub(crate) fn clear(&mut self) -> io::Result<Size> {
        let size = size()?;
        self.terminal.backend_mut().set_size(size);
        self.terminal.resize(Rect::from((Position::ORIGIN, size)))?;
        Ok(size)
    }

    pub(crate) fn copy(&mut self, text: &str) -> io::Result<()> {
        self.terminal.backend_mut().copy(text)
    }

    /// How pictures are to be drawn now, if the terminal shows them and keeps up with them. The
    /// first call that may want them asks the terminal.
    pub(crate) fn graphics(&mut self, mode: GraphicsMode) -> io::Result<Option<Graphics>> {
        if let Some(queries) = self.terminal.backend_mut().pictures.set_mode(mode) {
            self.terminal.backend_mut().send(queries.as_bytes())?;
            // A terminal that does not know them may have printed some.
            self.clear()?;
        }
        Ok(self.terminal.backend().pictures.graphics())
    }

    /// Whether [`Tty::graphics`] may yet change with the terminal's first answers.
    pub(crate) fn awaits_answers(&self) -> bool {
        self.terminal.backend().pictures.awaits_answers()
    }

    pub(crate) fn take_answer(&mut self, answer: Answer) -> io::Result<()> {
        self.terminal.backend_mut().take_answer(answer)
    }

    pub(crate) fn give_back(&mut self) {
        #[cfg(unix)]
        if ownership::is_ours() {
            raw_mode::stop_reports(&mut io::stdout());
            self.reader.catch_up();
        }
        raw_mode::restore_terminal();
    }
}

#[cfg(unix)]
impl Tty {
    /// Stops until the job is in the foreground again. Gives `false` if it was woken only to end.
    pub(crate) fn suspend(&mut self, scope: StopScope) -> bool {
        self.give_back();
        self.signals.stop_until_foreground(scope)
    }

    pub(crate) fn resume(&mut self) -> io::Result<()> {
        self.raw_mode.reenter()
    }

    /// Dies of the signal that ended the loop, if one did.
    pub(crate) fn reraise(&self, error: Option<&io::Error>) {
        // A write may find the terminal closed before the reader does.
        if error.is_some_and(|error| error.raw_os_error() == Some(libc::EIO)) {
            self.signals.note(libc::SIGHUP);
        }
        self.signals.reraise();
    }
}
