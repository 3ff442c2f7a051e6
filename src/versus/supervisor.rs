//! Starts an outside program so that it has no terminal and cannot outlive us.
//!
//! A watchdog process kills the program's group once the watchdog's own input closes. The system
//! closes that for us however we end, so nothing outlives even a `kill -9`.

use std::io::{self, Read};
use std::process::{Child, Command, ExitStatus, Stdio};

pub(super) use platform::shell;

/// How much of a program's standard error is kept.
const TAIL_BYTES: usize = 1024;

/// A running program. Dropping it kills the program and whatever that has started.
pub(super) struct Supervised {
    child: Child,
    watchdog: Child,
}

impl Supervised {
    /// Takes `command` by value, so that its ends of the program's pipes are closed on return.
    pub(super) fn spawn(command: Command) -> io::Result<Self> {
        platform::spawn(command)
    }

    /// `None` while it runs.
    pub(super) fn status(&mut self) -> Option<ExitStatus> {
        self.child.try_wait().ok().flatten()
    }
}

impl Drop for Supervised {
    fn drop(&mut self) {
        // Waiting closes the watchdog's input. Errors mean that the processes are gone already.
        let _ = self.watchdog.wait();
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// How a program ended, in words that read on from its name.
pub(crate) fn describe_exit(status: ExitStatus) -> String {
    match status.code() {
        Some(code) => format!("exited with status {code}"),
        None => format!("was ended by {status}"),
    }
}

/// Hands `stream` to `take` until it ends or `take` refuses.
pub(super) fn read_chunks(mut stream: impl Read, mut take: impl FnMut(&[u8]) -> bool) {
    let mut buffer = [0; 8192];
    loop {
        match stream.read(&mut buffer) {
            Ok(length @ 1..) if take(&buffer[..length]) => {}
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            _ => return,
        }
    }
}

/// Reads `stream` to its end, and gives the last of it.
pub(super) fn read_tail(stream: impl Read) -> String {
    let mut tail: Vec<u8> = Vec::new();
    read_chunks(stream, |chunk| {
        tail.extend(chunk);
        tail.drain(..tail.len().saturating_sub(TAIL_BYTES));
        true
    });
    String::from_utf8_lossy(&tail).trim_end().to_owned()
}

fn spawn_watchdog(script: &str) -> io::Result<Child> {
    let mut watchdog = shell(script);
    watchdog.stdin(Stdio::piped()).stdout(Stdio::null());
    // In a group of its own, it survives the Ctrl-C that ends us.
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut watchdog, 0);
    watchdog.stderr(Stdio::null()).spawn()
}

#[cfg(unix)]
mod platform {
    use std::io::{self, Write};
    use std::os::fd::AsFd;
    use std::os::unix::process::CommandExt;
    use std::process::Command;

    use super::{Supervised, spawn_watchdog};

    const WATCHDOG: &str = "read -r group || exit; read -r line; kill -s KILL -- \"-$group\"";

    pub(crate) fn shell(script: &str) -> Command {
        let mut shell = Command::new("/bin/sh");
        shell.arg("-c").arg(script);
        shell
    }

    /// The program leads a session of its own. It then has no terminal, so not even `/dev/tty`
    /// reaches our screen, and one signal reaches every process that it starts. It gives the
    /// watchdog its group before it runs, so there is no moment at which nobody watches it.
    #[allow(unsafe_code)]
    pub(super) fn spawn(mut command: Command) -> io::Result<Supervised> {
        let mut watchdog = spawn_watchdog(WATCHDOG)?;
        let pipe = watchdog.stdin.as_ref().ok_or(io::ErrorKind::BrokenPipe)?;
        let mut pipe = io::PipeWriter::from(pipe.as_fd().try_clone_to_owned()?);
        let enlist = move || {
            let group = rustix::process::setsid()?;
            writeln!(pipe, "{}", group.as_raw_nonzero())
        };
        // SAFETY: `enlist` makes system calls and formats a number on the stack. It takes no lock
        // and allocates nothing.
        let child = unsafe { command.pre_exec(enlist) }.spawn();
        drop(command);
        match child {
            Ok(child) => Ok(Supervised { child, watchdog }),
            Err(error) => watchdog.wait().and(Err(error)),
        }
    }
}

#[cfg(windows)]
mod platform {
    use std::io;
    use std::os::windows::process::CommandExt;
    use std::process::Command;

    use super::{Supervised, spawn_watchdog};

    pub(crate) fn shell(script: &str) -> Command {
        let mut shell = Command::new("cmd");
        // With /S it strips exactly these outer quotes, and leaves the script's own.
        shell.args(["/S", "/C"]).raw_arg(format!("\"{script}\""));
        shell
    }

    pub(super) fn spawn(mut command: Command) -> io::Result<Supervised> {
        let mut child = command.spawn()?;
        let script = format!("set /p line= & taskkill /F /T /PID {}", child.id());
        match spawn_watchdog(&script) {
            Ok(watchdog) => Ok(Supervised { child, watchdog }),
            Err(error) => child.kill().and(Err(error)),
        }
    }
}
