//! Supervision of an outside program, apart from any protocol.
//!
//! A thread serves each of its three streams, so a bot that blocks one of them blocks only that
//! thread. Its standard error is kept from the terminal; the last line may explain an exit.

use std::io::{self, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender, TrySendError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use crate::text;

/// How much of its standard error is kept, and of its unasked output looked at.
const TAIL_BYTES: usize = 256;

/// The time that a bot gets to start up, beyond that for its first move.
const START_UP: Duration = Duration::from_secs(2);

/// How long a wait goes on without a look at whether it is still wanted.
const POLL: Duration = Duration::from_millis(5);

/// How long a bot may take to end by itself.
const GRACE: Duration = Duration::from_millis(100);

/// Why a bot loses without the rules saying so. It reads on from the bot's name.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Forfeit {
    #[error("could not be started: {0}")]
    NoStart(String),
    #[error("gave no answer in {} ms", .0.as_millis())]
    Silent(Duration),
    #[error("{0}")]
    Gone(String),
    #[error("does not read its input")]
    Deaf,
    /// It broke the protocol or the rules.
    #[error("{0}")]
    BadAnswer(String),
}

/// A running bot. Dropping it ends the bot and whatever the bot has started.
pub(crate) struct Process {
    child: Child,
    watchdog: Option<Child>,
    requests: Option<SyncSender<String>>,
    output: Receiver<Vec<u8>>,
    last_error_line: Option<JoinHandle<String>>,
    is_new: bool,
}

impl Process {
    /// Runs `command` through the system's shell.
    pub(crate) fn start(command: &str) -> Result<Self, Forfeit> {
        Self::spawn(command).map_err(|error| Forfeit::NoStart(error.to_string()))
    }

    fn spawn(command: &str) -> io::Result<Self> {
        let (bot_input, mut input) = io::pipe()?;
        let (output, bot_output) = io::pipe()?;
        let (errors, bot_errors) = io::pipe()?;
        let (requests, unsent) = mpsc::sync_channel::<String>(2);
        let (received, chunks) = mpsc::sync_channel(4);
        thread::Builder::new().spawn(move || {
            let mut requests = unsent.iter();
            requests.try_for_each(|request| input.write_all(request.as_bytes()))
        })?;
        thread::Builder::new()
            .spawn(move || read_chunks(output, |chunk| received.send(chunk.to_vec()).is_ok()))?;
        let last_error_line = thread::Builder::new().spawn(move || last_line(errors))?;

        let mut shell = platform::shell(command);
        shell.stdin(bot_input).stdout(bot_output).stderr(bot_errors);
        let mut process = Self {
            child: shell.spawn()?,
            watchdog: None,
            requests: Some(requests),
            output: chunks,
            last_error_line: Some(last_error_line),
            is_new: true,
        };
        let mut watchdog = platform::watchdog(process.child.id());
        watchdog.stdin(Stdio::piped()).stdout(Stdio::null());
        process.watchdog = Some(watchdog.stderr(Stdio::null()).spawn()?);
        Ok(process)
    }

    /// Sends `request`, and gives `understand` all the output since, until it finds an answer there.
    /// It must refuse a flood. The wait ends after `timeout`, or when `should_stop` says so.
    pub(crate) fn ask<T>(
        &mut self,
        request: String,
        mut timeout: Duration,
        should_stop: &dyn Fn() -> bool,
        mut understand: impl FnMut(&[u8]) -> Result<Option<T>, Forfeit>,
    ) -> Result<T, Forfeit> {
        let asked = Instant::now();
        if std::mem::take(&mut self.is_new) {
            timeout += START_UP;
        }
        // A closed input is no fault yet: the output will tell what became of the bot.
        let sent = self
            .requests
            .as_ref()
            .map(|requests| requests.try_send(request));
        if let Some(Err(TrySendError::Full(_))) = sent {
            return Err(Forfeit::Deaf);
        }
        let mut bytes: Vec<u8> = Vec::new();
        loop {
            match self.output.recv_timeout(POLL) {
                Ok(chunk) => bytes.extend(chunk),
                Err(RecvTimeoutError::Disconnected) if bytes.trim_ascii().is_empty() => {
                    return Err(self.explain_exit());
                }
                Err(RecvTimeoutError::Disconnected) => bytes.push(b'\n'),
                Err(RecvTimeoutError::Timeout) => {}
            }
            if let Some(answer) = understand(&bytes)? {
                return Ok(answer);
            }
            if asked.elapsed() > timeout || should_stop() {
                return Err(Forfeit::Silent(timeout));
            }
        }
    }

    /// Whether it has printed anything but blanks since its last answer.
    pub(crate) fn has_spoken_unasked(&self) -> bool {
        let mut unasked = self.output.try_iter().take(TAIL_BYTES).flatten();
        !self.is_new && unasked.any(|byte| !byte.is_ascii_whitespace())
    }

    fn explain_exit(&mut self) -> Forfeit {
        let mut last_error_line = self.last_error_line.take();
        wait_a_little(|| self.has_ended() && last_error_line.iter().all(JoinHandle::is_finished));
        let how = match self.child.try_wait() {
            Ok(Some(status)) => match status.code() {
                Some(code) => format!("exited with status {code}"),
                None => format!("was ended by {status}"),
            },
            _ => "closed its output".to_owned(),
        };
        let finished = last_error_line.take_if(|reader| reader.is_finished());
        Forfeit::Gone(match finished.and_then(|reader| reader.join().ok()) {
            Some(line) if !line.is_empty() => format!("{how}: {}", text::printable(&line)),
            _ => how,
        })
    }

    fn has_ended(&mut self) -> bool {
        !matches!(self.child.try_wait(), Ok(None))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.requests = None;
        wait_a_little(|| self.has_ended());
        // Errors here mean that the processes are gone already. Waiting closes the watchdog's input.
        if let Some(watchdog) = &mut self.watchdog {
            let _ = watchdog.wait();
        }
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// Hands `stream` to `take` until it ends or `take` refuses.
fn read_chunks(mut stream: impl Read, mut take: impl FnMut(&[u8]) -> bool) {
    let mut buffer = [0; 4096];
    loop {
        match stream.read(&mut buffer) {
            Ok(length @ 1..) if take(&buffer[..length]) => {}
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            _ => return,
        }
    }
}

fn last_line(stream: impl Read) -> String {
    let mut tail: Vec<u8> = Vec::new();
    read_chunks(stream, |chunk| {
        tail.extend(chunk);
        tail.drain(..tail.len().saturating_sub(TAIL_BYTES));
        true
    });
    let tail = String::from_utf8_lossy(&tail);
    let line = tail.trim_end().lines().next_back();
    line.unwrap_or_default().trim().to_owned()
}

fn wait_a_little(mut is_done: impl FnMut() -> bool) {
    let began = Instant::now();
    while !is_done() && began.elapsed() < GRACE {
        thread::sleep(Duration::from_millis(1));
    }
}

#[cfg(unix)]
mod platform {
    use std::os::unix::process::CommandExt;

    use super::Command;

    /// The bot leads a session of its own. It then has no terminal, so not even `/dev/tty` reaches
    /// our screen, and one signal reaches every process that it starts.
    #[allow(unsafe_code)]
    pub(super) fn shell(command: &str) -> Command {
        let mut shell = Command::new("/bin/sh");
        shell.arg("-c").arg(command);
        // SAFETY: `setsid` is one system call. It takes no lock and allocates nothing.
        unsafe { shell.pre_exec(|| Ok(rustix::process::setsid().map(drop)?)) };
        shell
    }

    /// Kills the bot's processes once its own input closes. The system closes that for us however
    /// we end, so no bot outlives even a `kill -9`.
    pub(super) fn watchdog(bot: u32) -> Command {
        shell(&format!("read -r line; kill -s KILL -- -{bot}"))
    }
}

#[cfg(windows)]
mod platform {
    use std::os::windows::process::CommandExt;

    use super::Command;

    pub(super) fn shell(command: &str) -> Command {
        let mut shell = Command::new("cmd");
        // With /S it strips exactly these outer quotes, and leaves the command's own.
        shell.args(["/S", "/C"]).raw_arg(format!("\"{command}\""));
        shell
    }

    /// Kills the bot's processes once its own input closes.
    pub(super) fn watchdog(bot: u32) -> Command {
        shell(&format!("set /p line= & taskkill /F /T /PID {bot}"))
    }
}
