//! Signals, job control, and a terminal that goes away.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicI32, Ordering};
use std::sync::mpsc::Sender;
use std::thread;
use std::time::Duration;

use rustix::process::{Signal, getpgrp, getpid, kill_current_process_group, kill_process};
use signal_hook::consts::signal::{
    SIGALRM, SIGCONT, SIGHUP, SIGINT, SIGPROF, SIGQUIT, SIGTERM, SIGTSTP, SIGUSR1, SIGUSR2,
    SIGVTALRM, SIGWINCH, SIGXCPU, SIGXFSZ,
};
use signal_hook::iterator::SignalsInfo;
use signal_hook::iterator::exfiltrator::WithRawSiginfo;
use signal_hook::low_level::emulate_default_handler;

use super::{Wakeup, crash};

/// The signals after which there is time to save the work. [`crash`] has the others that kill.
const ENDING: [i32; 11] = [
    SIGTERM, SIGINT, SIGQUIT, SIGHUP, SIGALRM, SIGVTALRM, SIGPROF, SIGUSR1, SIGUSR2, SIGXCPU,
    SIGXFSZ,
];
/// How long the loop gets to end by itself. It cannot if the terminal has stopped reading.
const EXIT_TIMEOUT: Duration = Duration::from_secs(4);
/// Long enough for a signal that came with SIGCONT to have been seen.
const SIGNAL_DELAY: Duration = Duration::from_millis(100);

/// Knows which signal, if any, has asked the process to end.
#[derive(Clone, Default)]
pub(super) struct SignalWatcher(Arc<AtomicI32>);

impl SignalWatcher {
    pub(super) fn start(waker: Sender<Wakeup>) -> io::Result<Self> {
        let caught = ENDING.into_iter().chain([SIGCONT, SIGTSTP, SIGWINCH]);
        let mut signals = SignalsInfo::<WithRawSiginfo>::new(caught)?;
        let watcher = Self::default();
        let on_signal = watcher.clone();
        thread::spawn(move || {
            for info in &mut signals {
                match info.si_signo {
                    SIGCONT => drop(waker.send(Wakeup::Continued)),
                    SIGTSTP => drop(waker.send(Wakeup::Stop)),
                    SIGWINCH => drop(waker.send(Wakeup::Resized)),
                    // Our write over the size limit fails too, which is told as a full disk is.
                    SIGXFSZ if !is_from_another_process(&info) => {}
                    signal => on_signal.end(signal, &waker),
                }
            }
        });
        Ok(watcher)
    }

    /// Has the loop end, and ends the process itself if the loop cannot.
    pub(super) fn end(&self, signal: i32, waker: &Sender<Wakeup>) {
        self.note(signal);
        let _ = waker.send(Wakeup::End);
        thread::sleep(EXIT_TIMEOUT);
        crash::rescue_terminal();
        self.reraise();
    }

    /// Only the first signal counts.
    pub(super) fn note(&self, signal: i32) {
        let _ = (self.0).compare_exchange(0, signal, Ordering::SeqCst, Ordering::SeqCst);
    }

    /// Dies of the signal that asked for the end, if one did, so that our parent learns of it.
    pub(super) fn reraise(&self) {
        let signal = self.0.load(Ordering::SeqCst);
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
pub(crate) enum StopScope {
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

#[expect(unsafe_code, reason = "the sender is a field of a union")]
fn is_from_another_process(info: &libc::siginfo_t) -> bool {
    // SAFETY: The field is an integer. The system zeroes it where a signal has no sender.
    let sender = unsafe { info.si_pid() };
    sender != 0 && sender != getpid().as_raw_nonzero().get()
}
