//! Takes the terminal, and gives it back on every way out.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::{panic, process, thread};

use crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use crossterm::style::{Attribute, SetAttribute};
use crossterm::terminal::{
    self, EndSynchronizedUpdate, EnterAlternateScreen, LeaveAlternateScreen,
};
use crossterm::{cursor, execute};

/// The status with which Rust ends a program whose main thread panics.
const PANIC_STATUS: i32 = 101;

static IS_TAKEN: AtomicBool = AtomicBool::new(false);

/// While it lives the terminal is raw and on its alternate screen, with the mouse reported.
pub(super) struct Guard(());

impl Guard {
    pub(super) fn take_terminal() -> io::Result<Self> {
        // On top of color-eyre's hook, whose report would vanish with the alternate screen.
        let report = panic::take_hook();
        let owner = thread::current().id();
        panic::set_hook(Box::new(move |panic| {
            give_back_terminal();
            report(panic);
            // The loop would go on drawing, and wait for an answer that never comes.
            if thread::current().id() != owner {
                process::exit(PANIC_STATUS);
            }
        }));
        let guard = Self(());
        guard.retake_terminal()?;
        Ok(guard)
    }

    #[expect(
        clippy::unused_self,
        reason = "only a guard's owner may take the terminal"
    )]
    pub(super) fn retake_terminal(&self) -> io::Result<()> {
        // Crossterm does nothing if it believes that the terminal is still raw.
        terminal::disable_raw_mode()?;
        terminal::enable_raw_mode()?;
        if IS_TAKEN.swap(true, Ordering::SeqCst) {
            return Ok(());
        }
        execute!(
            io::stdout(),
            EnterAlternateScreen,
            cursor::Hide,
            EnableMouseCapture
        )?;
        // Old Windows consoles have no such thing, and play well without it.
        let _ = execute!(io::stdout(), EnableBracketedPaste);
        Ok(())
    }
}

impl Drop for Guard {
    fn drop(&mut self) {
        give_back_terminal();
    }
}

/// Errors are ignored: they mean that the terminal is gone.
pub(super) fn give_back_terminal() {
    if IS_TAKEN.swap(false, Ordering::SeqCst) {
        let _ = execute!(io::stdout(), DisableBracketedPaste);
        let _ = execute!(
            io::stdout(),
            EndSynchronizedUpdate,
            DisableMouseCapture,
            SetAttribute(Attribute::Reset),
            LeaveAlternateScreen,
            cursor::Show
        );
        let _ = terminal::disable_raw_mode();
    }
}
