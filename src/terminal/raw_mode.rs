//! Raw mode and the alternate screen, restored on every exit, even a panic or a crash.

use std::io::{self, Write};
use std::{panic, process, thread};

use crossterm::event::{
    DisableBracketedPaste, DisableFocusChange, DisableMouseCapture, EnableBracketedPaste,
    EnableFocusChange, EnableMouseCapture,
};
use crossterm::style::{Attribute, Print, SetAttribute};
use crossterm::terminal::{
    self, EndSynchronizedUpdate, EnterAlternateScreen, LeaveAlternateScreen,
};
use crossterm::{cursor, execute};

use super::ownership;

/// The status with which Rust ends a program whose main thread panics.
const PANIC_STATUS: i32 = 101;

/// DECKPNM. An earlier program may have left the keypad sending sequences in place of digits.
const NUMERIC_KEYPAD: &str = if cfg!(unix) { "\x1b>" } else { "" };

/// While it lives the terminal is raw and on its alternate screen, and reports the mouse and the
/// focus.
pub(super) struct RawMode(());

impl RawMode {
    pub(super) fn enter() -> io::Result<Self> {
        #[cfg(unix)]
        {
            let mut farewell: Vec<u8> = Vec::new();
            stop_reports(&mut farewell);
            leave_screen(&mut farewell);
            super::crash::prepare(farewell)?;
        }
        // On top of color-eyre's hook, whose report would vanish with the alternate screen.
        let report = panic::take_hook();
        let owner = thread::current().id();
        panic::set_hook(Box::new(move |panic| {
            restore_terminal();
            report(panic);
            // The loop would go on drawing, and wait for an answer that never comes.
            if thread::current().id() != owner {
                process::exit(PANIC_STATUS);
            }
        }));
        let raw_mode = Self(());
        raw_mode.reenter()?;
        Ok(raw_mode)
    }

    #[expect(clippy::unused_self, reason = "only the guard's owner may call it")]
    pub(super) fn reenter(&self) -> io::Result<()> {
        terminal::enable_raw_mode()?;
        #[cfg(unix)]
        force_raw_mode()?;
        if !ownership::take() {
            return Ok(());
        }
        execute!(
            io::stdout(),
            EnterAlternateScreen,
            Print(NUMERIC_KEYPAD),
            cursor::Hide,
            EnableMouseCapture
        )?;
        // Old Windows consoles have no such thing, and play well without it.
        let _ = execute!(io::stdout(), EnableBracketedPaste, EnableFocusChange);
        Ok(())
    }
}

impl Drop for RawMode {
    fn drop(&mut self) {
        restore_terminal();
    }
}

/// After SIGSTOP the shell may have reset the terminal, which crossterm believes is still raw.
/// Turning raw mode off and on would not do: a key in between would be echoed, or be a signal.
#[cfg(unix)]
fn force_raw_mode() -> io::Result<()> {
    use rustix::termios::{OptionalActions, tcgetattr, tcsetattr};

    let mut modes = tcgetattr(io::stdout())?;
    modes.make_raw();
    Ok(tcsetattr(io::stdout(), OptionalActions::Now, &modes)?)
}

/// Errors are ignored, here and below: they mean that the terminal is gone.
pub(super) fn restore_terminal() {
    if ownership::release() {
        stop_reports(&mut io::stdout());
        super::graphics::delete_if_sent(&mut io::stdout());
        leave_screen(&mut io::stdout());
        let _ = terminal::disable_raw_mode();
    }
}

/// Has the terminal send nothing more of its own accord.
pub(super) fn stop_reports(terminal: &mut impl Write) {
    let _ = execute!(terminal, DisableMouseCapture);
    let _ = execute!(terminal, DisableBracketedPaste, DisableFocusChange);
}

fn leave_screen(terminal: &mut impl Write) {
    let _ = execute!(
        terminal,
        EndSynchronizedUpdate,
        SetAttribute(Attribute::Reset),
        LeaveAlternateScreen,
        cursor::Show
    );
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;
    use portable_pty::{CommandBuilder, PtySize, native_pty_system};
    use std::io::Read;

    const WHO_PANICS: &str = "TROJKA_TEST_WHO_PANICS";

    /// Runs itself again in a pseudo-terminal, and there it panics.
    #[test]
    fn a_panic_on_any_thread_is_reported_on_the_restored_terminal() {
        if let Ok(who) = std::env::var(WHO_PANICS) {
            let _guard = RawMode::enter().unwrap();
            assert_eq!(who, "worker", "on purpose");
            let _ = thread::spawn(|| panic!("on purpose")).join();
            return;
        }
        for who in ["loop", "worker"] {
            let pair = native_pty_system().openpty(PtySize::default()).unwrap();
            let modes = || pair.master.get_termios().unwrap().local_flags;
            let modes_before = modes();
            let mut command = CommandBuilder::new(std::env::current_exe().unwrap());
            command.args(["--nocapture", "a_panic_on_any_thread"]);
            command.env(WHO_PANICS, who);
            let mut child = pair.slave.spawn_command(command).unwrap();
            drop(pair.slave);
            let mut output = String::new();
            pair.master
                .try_clone_reader()
                .unwrap()
                .read_to_string(&mut output)
                .unwrap();

            assert_eq!(child.wait().unwrap().exit_code(), PANIC_STATUS as u32);
            let (_, after_restoring) = output.rsplit_once("\x1b[?1049l").unwrap();
            assert!(after_restoring.contains("on purpose"), "{output}");
            assert_eq!(modes(), modes_before);
        }
    }
}
