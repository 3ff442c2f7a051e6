//! Gives the terminal back when a signal ends the process on the spot, as a failed allocation does.

use std::io;
use std::os::fd::{AsFd, OwnedFd};
use std::sync::OnceLock;

use libc::{SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV, SIGSYS, SIGTRAP, c_int};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::termios::{self, OptionalActions, QueueSelector, Termios};

use super::ownership;

/// A terminal that has stopped reading must not keep the process from ending.
const WRITE_WAIT: Timespec = Timespec {
    tv_sec: 0,
    tv_nsec: 200_000_000,
};
/// Rust's own message has gone with the alternate screen.
const ABORTED: &[u8] = b"trojka: aborted, most likely because the memory ran out\n";

/// All that a signal handler needs, since it may neither allocate nor lock.
struct Rescue {
    terminal: OwnedFd,
    errors: OwnedFd,
    modes: Termios,
    farewell: Vec<u8>,
}

static RESCUE: OnceLock<Rescue> = OnceLock::new();

/// Call it before the terminal is made raw. `farewell` undoes all that is then sent to it.
pub(super) fn prepare(farewell: Vec<u8>) -> io::Result<()> {
    let rescue = Rescue {
        terminal: io::stdout().as_fd().try_clone_to_owned()?,
        errors: io::stderr().as_fd().try_clone_to_owned()?,
        modes: termios::tcgetattr(io::stdout())?,
        farewell,
    };
    RESCUE.get_or_init(|| rescue);
    let signals = [SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV, SIGSYS, SIGTRAP].into_iter();
    #[cfg(target_os = "linux")]
    let signals = signals
        .chain([libc::SIGIO, libc::SIGPWR])
        .chain(libc::SIGRTMIN()..=libc::SIGRTMAX());
    signals.for_each(catch_once);
    Ok(())
}

/// Restores the terminal with system calls alone, and without waiting long for it.
pub(super) fn rescue_terminal() {
    let Some(rescue) = RESCUE.get() else { return };
    if !ownership::release() {
        return;
    }
    let mut watched = [PollFd::new(&rescue.terminal, PollFlags::OUT)];
    if poll(&mut watched, Some(&WRITE_WAIT)) != Ok(0) {
        let _ = rustix::io::write(&rescue.terminal, &rescue.farewell);
    }
    let _ = termios::tcflush(&rescue.terminal, QueueSelector::IFlush);
    let _ = termios::tcsetattr(&rescue.terminal, OptionalActions::Now, &rescue.modes);
}

extern "C" fn on_fatal_signal(signal: c_int) {
    let was_active = ownership::is_ours();
    rescue_terminal();
    if let (Some(rescue), SIGABRT, true) = (RESCUE.get(), signal, was_active) {
        let _ = rustix::io::write(&rescue.errors, ABORTED);
    }
    // The default action is back, so the process dies of its own signal.
    let _ = signal_hook::low_level::raise(signal);
}

#[expect(unsafe_code, reason = "signal-hook refuses the signals of a crash")]
fn catch_once(signal: c_int) {
    // SAFETY: All zeroes is a valid `sigaction`. The handler reads a value that is set already,
    // swaps an atomic flag, and makes only system calls that are safe in a signal handler.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        action.sa_sigaction = on_fatal_signal as extern "C" fn(c_int) as libc::sighandler_t;
        // After a stack overflow, only the thread's spare stack has room for the handler.
        action.sa_flags = libc::SA_ONSTACK | libc::SA_RESETHAND;
        libc::sigaction(signal, &raw const action, std::ptr::null_mut());
    }
}
