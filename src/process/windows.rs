//! Supervision on Windows: `taskkill` ends the program's tree once its watchdog's input closes.

use std::io;
use std::process::{Child, Command, ExitStatus, Stdio};

use super::shell;

/// A running program. Dropping it kills the program and whatever that has started.
pub(crate) struct Supervised {
    child: Child,
    watchdog: Child,
}

impl Supervised {
    /// Takes `command` by value, so that its ends of the program's pipes are closed on return.
    pub(crate) fn spawn(mut command: Command) -> io::Result<Self> {
        let mut child = command.spawn()?;
        let script = format!("set /p line= & taskkill /F /T /PID {}", child.id());
        let watchdog = shell::command(&script)
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn();
        match watchdog {
            Ok(watchdog) => Ok(Self { child, watchdog }),
            Err(error) => child.kill().and(Err(error)),
        }
    }

    /// `None` while it runs.
    pub(crate) fn status(&mut self) -> Option<ExitStatus> {
        self.child.try_wait().ok().flatten()
    }

    /// The standard library does not give it on Windows.
    #[expect(clippy::unused_self, reason = "it has the signature that Unix needs")]
    pub(crate) fn peak_memory(&self) -> Option<u64> {
        None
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
