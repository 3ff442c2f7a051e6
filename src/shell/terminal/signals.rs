//! Signals, job control, and a terminal that goes away.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicI32, Ordering};
use std::sync::mpsc::Sender;
use std::thread;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;
use rustix::process::{Signal, getpgrp, getpid, kill_current_process_group, kill_process};
use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};
use signal_hook::iterator::Signals;
use signal_hook::low_level::emulate_default_handler;

use super::Wakeup;

/// How long the loop gets to end by itself. It cannot if the terminal has stopped reading.
const EXIT_TIMEOUT: Duration = Duration::from_secs(4);
/// Long enough for a signal that came with SIGCONT to have been seen.
const SIGNAL_DELAY: Duration = Duration::from_millis(100);

/// Knows which signal, if any, has asked the process to end.
#[derive(Clone, Default)]
pub(super) struct SignalWatcher(Arc<AtomicI32>);

impl SignalWatcher {
    pub(super) fn start(waker: Sender<Wakeup>) -> io::Result<Self> {
        let mut signals = Signals::new([SIGTERM, SIGINT, SIGQUIT, SIGHUP, SIGCONT, SIGTSTP])?;
        let watcher = Self::default();
        let (on_signal, signal_waker) = (watcher.clone(), waker.clone());
        thread::spawn(move || {
            for signal in &mut signals {
                match signal {
                    SIGCONT => drop(signal_waker.send(Wakeup::Continued)),
                    SIGTSTP => drop(signal_waker.send(Wakeup::Stop)),
                    _ => on_signal.end(signal, &signal_waker),
                }
            }
        });
        // SIGHUP reaches only some of a closed terminal's processes.
        let on_hangup = watcher.clone();
        thread::spawn(move || {
            if is_hung_up(None) {
                on_hangup.end(SIGHUP, &waker);
            }
        });
        Ok(watcher)
    }

    fn end(&self, signal: i32, waker: &Sender<Wakeup>) {
        self.0.store(signal, Ordering::SeqCst);
        let _ = waker.send(Wakeup::End);
        thread::sleep(EXIT_TIMEOUT);
        let _ = crossterm::terminal::disable_raw_mode();
        self.reraise();
    }

    /// Dies of the signal that asked for the end, if one did, so that our parent learns of it.
    pub(super) fn reraise(&self) {
        let signal = match self.0.load(Ordering::SeqCst) {
            // The loop may have noticed the closed terminal before the watching thread.
            0 if is_hung_up(Some(&Timespec::default())) => SIGHUP,
            signal => signal,
        };
        if signal != 0 {
            let _ = emulate_default_handler(signal);
        }
    }

    /// Stops as SIGTSTP does by default. Gives `false` if the process was woken only to end.
    pub(super) fn stop_until_foreground(&self, scope: StopScope) -> bool {
        while self.0.load(Ordering::SeqCst) == 0 {
            stop(scope);
            match rustix::termios::tcgetpgrp(io::stdout()) {
                Ok(foreground) if foreground != getpgrp() => thread::sleep(SIGNAL_DELAY),
                _ => return true,
            }
        }
        false
    }
}

#[derive(Clone, Copy)]
pub(super) enum StopScope {
    /// For a signal, which has reached whom it was meant for.
    Process,
    /// For Ctrl-Z, which outside raw mode stops the whole job.
    Group,
}

/// Sends SIGTSTP with our handler set aside. SIGSTOP would not do: the system drops SIGTSTP
/// where no shell could continue the job, and SIGSTOP would hang there.
#[expect(unsafe_code, reason = "signal-hook cannot set a handler aside")]
fn stop(scope: StopScope) {
    // SAFETY: All zeroes is a valid `sigaction`, with SIG_DFL as its handler. Both pointers are
    // to live values, and the handler that is put back is the one that was taken out.
    unsafe {
        let [default, mut handler]: [libc::sigaction; 2] = std::mem::zeroed();
        libc::sigaction(SIGTSTP, &raw const default, &raw mut handler);
        let _ = match scope {
            StopScope::Process => kill_process(getpid(), Signal::TSTP),
            StopScope::Group => kill_current_process_group(Signal::TSTP),
        };
        libc::sigaction(SIGTSTP, &raw const handler, std::ptr::null_mut());
    }
}

/// Waits for the terminal to close; `false` at once where that cannot be watched for.
fn is_hung_up(timeout: Option<&Timespec>) -> bool {
    let stdout = io::stdout();
    let mut watched = [PollFd::new(&stdout, PollFlags::empty())];
    while poll(&mut watched, timeout) == Err(Errno::INTR) {}
    watched[0].revents().contains(PollFlags::HUP)
}
