//! Signals, job control, and a terminal that goes away.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicI32, Ordering};
use std::sync::mpsc::Sender;
use std::thread;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, poll};
use rustix::io::Errno;
use rustix::process::{Signal, getpgrp, kill_current_process_group};
use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM};
use signal_hook::iterator::Signals;
use signal_hook::low_level::emulate_default_handler;

use super::Wake;

/// How long the loop gets to end by itself. It cannot if the terminal has stopped reading.
const PATIENCE: Duration = Duration::from_secs(4);
/// Long enough for a signal that came with SIGCONT to have been seen.
const SIGNAL_DELAY: Duration = Duration::from_millis(100);

/// Knows which signal, if any, has asked the process to end.
#[derive(Clone, Default)]
pub(super) struct Watch(Arc<AtomicI32>);

impl Watch {
    pub(super) fn start(waker: Sender<Wake>) -> io::Result<Self> {
        let mut signals = Signals::new([SIGTERM, SIGINT, SIGQUIT, SIGHUP, SIGCONT])?;
        let watch = Self::default();
        let (on_signal, signal_waker) = (watch.clone(), waker.clone());
        thread::spawn(move || {
            for signal in &mut signals {
                match signal {
                    SIGCONT => drop(signal_waker.send(Wake::Continued)),
                    _ => on_signal.end(signal, &signal_waker),
                }
            }
        });
        // SIGHUP reaches only some of a closed terminal's processes.
        let on_hangup = watch.clone();
        thread::spawn(move || {
            if waited_for_hangup() {
                on_hangup.end(SIGHUP, &waker);
            }
        });
        Ok(watch)
    }

    fn end(&self, signal: i32, waker: &Sender<Wake>) {
        self.0.store(signal, Ordering::SeqCst);
        let _ = waker.send(Wake::End);
        thread::sleep(PATIENCE);
        let _ = crossterm::terminal::disable_raw_mode();
        self.obey();
    }

    /// Dies of the signal that asked for the end, if one did, so that our parent learns of it.
    pub(super) fn obey(&self) {
        let signal = self.0.load(Ordering::SeqCst);
        if signal != 0 {
            let _ = emulate_default_handler(signal);
        }
    }

    /// Stops the job, as Ctrl-Z does outside raw mode. Gives `false` if it was woken only to end.
    pub(super) fn stop_until_foreground(&self) -> bool {
        while self.0.load(Ordering::SeqCst) == 0 {
            let _ = kill_current_process_group(Signal::TSTP);
            match rustix::termios::tcgetpgrp(io::stdout()) {
                Ok(foreground) if foreground != getpgrp() => thread::sleep(SIGNAL_DELAY),
                _ => return true,
            }
        }
        false
    }
}

/// Blocks until the terminal is closed; `false` at once where that cannot be watched for.
fn waited_for_hangup() -> bool {
    let stdout = io::stdout();
    let mut watched = [PollFd::new(&stdout, PollFlags::empty())];
    while poll(&mut watched, None) == Err(Errno::INTR) {}
    watched[0].revents().contains(PollFlags::HUP)
}
