//! Supervision on Unix: a session for the program, and a shell as its watchdog.

use std::io::{self, PipeWriter, Write};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::{Mutex, PoisonError};

use rustix::process::{Pid, Signal, kill_process_group};

use super::shell;

/// Kills the process group that its last line of input names, unless that line is empty.
const WATCHDOG: &str =
    r#"while read -r line; do group=$line; done; [ "$group" ] && kill -s KILL -- "-$group""#;

/// `ru_maxrss` counts bytes on macOS, and kibibytes elsewhere.
const RSS_UNIT: u64 = if cfg!(target_os = "macos") { 1 } else { 1024 };

/// Starting a watchdog costs as much as a small program's whole run, so they are used again.
static IDLE_WATCHDOGS: Mutex<Vec<Watchdog>> = Mutex::new(Vec::new());

struct Watchdog {
    shell: Child,
    input: PipeWriter,
}

impl Watchdog {
    fn acquire() -> io::Result<Self> {
        let idle = (IDLE_WATCHDOGS.lock())
            .unwrap_or_else(PoisonError::into_inner)
            .pop();
        if let Some(mut watchdog) = idle
            && watchdog.shell.try_wait()?.is_none()
        {
            return Ok(watchdog);
        }
        let (its_input, input) = io::pipe()?;
        let shell = shell::command(WATCHDOG)
            .stdin(its_input)
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            // In a group of its own, it survives the Ctrl-C that ends us.
            .process_group(0)
            .spawn()?;
        Ok(Self { shell, input })
    }

    fn release(mut self) {
        if self.input.write_all(b"\n").is_ok() {
            (IDLE_WATCHDOGS.lock())
                .unwrap_or_else(PoisonError::into_inner)
                .push(self);
        }
    }
}

/// A running program. Dropping it kills the program and whatever that has started.
pub(crate) struct Supervised {
    child: Child,
    watchdog: Option<Watchdog>,
    status: Option<ExitStatus>,
    peak_memory: Option<u64>,
}

impl Supervised {
    /// Takes `command` by value, so that its ends of the program's pipes are closed on return.
    ///
    /// The program leads a session of its own. It then has no terminal, so not even `/dev/tty`
    /// reaches our screen, and one signal reaches every process that it starts. It gives the
    /// watchdog its group before it runs, so there is no moment at which nobody watches it.
    #[allow(unsafe_code)]
    pub(crate) fn spawn(mut command: Command) -> io::Result<Self> {
        let watchdog = Watchdog::acquire()?;
        let mut pipe = watchdog.input.try_clone()?;
        let enlist = move || {
            let group = rustix::process::setsid()?;
            writeln!(pipe, "{}", group.as_raw_nonzero())
        };
        // SAFETY: `enlist` makes system calls and formats a number on the stack. It takes no lock
        // and allocates nothing.
        match unsafe { command.pre_exec(enlist) }.spawn() {
            Ok(child) => Ok(Self {
                child,
                watchdog: Some(watchdog),
                status: None,
                peak_memory: None,
            }),
            Err(error) => {
                watchdog.release();
                Err(error)
            }
        }
    }

    /// `None` while it runs.
    #[allow(unsafe_code)]
    pub(crate) fn status(&mut self) -> Option<ExitStatus> {
        if self.status.is_none() {
            let id = self.child.id() as libc::pid_t;
            let mut status: libc::c_int = 0;
            // SAFETY: `rusage` holds only integers, for which zeros are valid.
            let mut usage: libc::rusage = unsafe { std::mem::zeroed() };
            // SAFETY: both pointers are to live variables of the right types.
            if unsafe { libc::wait4(id, &raw mut status, libc::WNOHANG, &raw mut usage) } == id {
                self.status = Some(ExitStatus::from_raw(status));
                self.peak_memory = Some(usage.ru_maxrss as u64 * RSS_UNIT);
            }
        }
        self.status
    }

    /// In bytes, once it has a [status](Self::status). It is an upper bound: Linux counts the pages
    /// that the child shared with us before it became the program.
    pub(crate) fn peak_memory(&self) -> Option<u64> {
        self.peak_memory
    }
}

impl Drop for Supervised {
    fn drop(&mut self) {
        // Errors mean that the processes are gone already.
        let _ = kill_process_group(Pid::from_child(&self.child), Signal::KILL);
        if self.status.is_none() {
            let _ = self.child.wait();
        }
        if let Some(watchdog) = self.watchdog.take() {
            watchdog.release();
        }
    }
}
