//! Someone else's bot, run as a process and trusted with nothing.
//!
//! A thread serves each of its three streams, so a bot that blocks one of them blocks only that
//! thread. Its standard error is kept from the terminal; the last line may explain an exit.

use std::io::{self, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender, TrySendError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::{Heading, protocol};
use crate::text;

/// More output than this for one move is a flood.
const MOST_BYTES: usize = 256;

/// The time that a bot gets to start up, beyond that for its first move.
const START_UP: Duration = Duration::from_secs(2);

/// How long a wait goes on without a look at whether it is still wanted.
const POLL: Duration = Duration::from_millis(5);

/// How long a bot may take to end by itself.
const GRACE: Duration = Duration::from_millis(100);

/// Why a bot loses without a crash. It reads on from the bot's name.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub(super) enum Fault {
    #[error("could not be started: {0}")]
    NoStart(String),
    #[error("gave no answer in {} ms", .0.as_millis())]
    Silent(Duration),
    #[error("{0}")]
    Gone(String),
    #[error("flooded its output; expected one line for each board")]
    Flood,
    #[error("does not read its input")]
    Deaf,
    #[error("answered {0}; expected 1, 2, 3 or 4")]
    Nonsense(String),
    #[error("turned back into its own trail")]
    Reversed,
}

/// A running bot. Dropping it ends the bot and whatever the bot has started.
pub(super) struct Program {
    child: Child,
    warden: Option<Child>,
    boards: Option<SyncSender<String>>,
    output: Receiver<Vec<u8>>,
    last_words: Option<JoinHandle<String>>,
    is_new: bool,
}

impl Program {
    /// Runs `command` through the system's shell.
    pub(super) fn start(command: &str) -> Result<Self, Fault> {
        Self::spawn(command).map_err(|error| Fault::NoStart(error.to_string()))
    }

    fn spawn(command: &str) -> io::Result<Self> {
        let (bot_input, mut input) = io::pipe()?;
        let (output, bot_output) = io::pipe()?;
        let (errors, bot_errors) = io::pipe()?;
        let (boards, unsent) = mpsc::sync_channel::<String>(2);
        let (received, chunks) = mpsc::sync_channel(4);
        thread::Builder::new().spawn(move || {
            let mut boards = unsent.iter();
            boards.try_for_each(|board| input.write_all(board.as_bytes()))
        })?;
        thread::Builder::new()
            .spawn(move || read_chunks(output, |chunk| received.send(chunk.to_vec()).is_ok()))?;
        let last_words = thread::Builder::new().spawn(move || last_line(errors))?;

        let mut shell = platform::shell(command);
        shell.stdin(bot_input).stdout(bot_output).stderr(bot_errors);
        let mut program = Self {
            child: shell.spawn()?,
            warden: None,
            boards: Some(boards),
            output: chunks,
            last_words: Some(last_words),
            is_new: true,
        };
        let mut warden = platform::warden(program.child.id());
        warden.stdin(Stdio::piped()).stdout(Stdio::null());
        program.warden = Some(warden.stderr(Stdio::null()).spawn()?);
        Ok(program)
    }

    /// Sends a board and waits for the answer, for `patience` at most or until `must_stop`.
    pub(super) fn ask(
        &mut self,
        board: String,
        mut patience: Duration,
        must_stop: &dyn Fn() -> bool,
    ) -> Result<Heading, Fault> {
        let asked = Instant::now();
        if std::mem::take(&mut self.is_new) {
            patience += START_UP;
        } else if self.has_spoken_unasked() {
            return Err(Fault::Flood);
        }
        // A closed input is no fault yet: the output will tell what became of the bot.
        let sent = self.boards.as_ref().map(|boards| boards.try_send(board));
        if let Some(Err(TrySendError::Full(_))) = sent {
            return Err(Fault::Deaf);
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
            if let Some(heading) = understand(&bytes)? {
                return Ok(heading);
            }
            if asked.elapsed() > patience || must_stop() {
                return Err(Fault::Silent(patience));
            }
        }
    }

    fn has_spoken_unasked(&self) -> bool {
        let mut unasked = self.output.try_iter().take(MOST_BYTES).flatten();
        unasked.any(|byte| !byte.is_ascii_whitespace())
    }

    fn explain_exit(&mut self) -> Fault {
        let mut last_words = self.last_words.take();
        wait_a_little(|| self.has_ended() && last_words.iter().all(JoinHandle::is_finished));
        let how = match self.child.try_wait() {
            Ok(Some(status)) => match status.code() {
                Some(code) => format!("exited with status {code}"),
                None => format!("was ended by {status}"),
            },
            _ => "closed its output".to_owned(),
        };
        let finished = last_words.take_if(|reader| reader.is_finished());
        Fault::Gone(match finished.and_then(|reader| reader.join().ok()) {
            Some(line) if !line.is_empty() => format!("{how}: {}", text::printable(&line)),
            _ => how,
        })
    }

    fn has_ended(&mut self) -> bool {
        !matches!(self.child.try_wait(), Ok(None))
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        self.boards = None;
        wait_a_little(|| self.has_ended());
        // Errors here mean that the processes are gone already. Waiting closes the warden's input.
        if let Some(warden) = &mut self.warden {
            let _ = warden.wait();
        }
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// The answer in a bot's output so far, or `None` if its line is not whole yet.
fn understand(bytes: &[u8]) -> Result<Option<Heading>, Fault> {
    if bytes.len() > MOST_BYTES {
        return Err(Fault::Flood);
    }
    let output = String::from_utf8_lossy(bytes);
    let output = output.trim_start_matches('\u{feff}').trim_start();
    let Some((line, rest)) = output.split_once(['\n', '\r']) else {
        return Ok(None);
    };
    match protocol::read_answer(line) {
        None => Err(Fault::Nonsense(text::quote(line))),
        Some(_) if !rest.trim().is_empty() => Err(Fault::Flood),
        heading => Ok(heading),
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
        tail.drain(..tail.len().saturating_sub(MOST_BYTES));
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
    pub(super) fn warden(bot: u32) -> Command {
        shell(&format!("read -r line; kill -s KILL -- -{bot}"))
    }
}

#[cfg(windows)]
mod platform {
    use std::os::windows::process::CommandExt;

    use super::Command;

    pub(super) fn shell(command: &str) -> Command {
        let mut shell = Command::new("cmd");
        shell.arg("/C").raw_arg(command);
        shell
    }

    /// Kills the bot's processes once its own input closes.
    pub(super) fn warden(bot: u32) -> Command {
        shell(&format!("set /p line= & taskkill /F /T /PID {bot}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_answer_is_one_digit_on_a_whole_line() {
        assert_eq!(understand(b"\n 2 \r\n"), Ok(Some(Heading::East)));
        assert_eq!(understand(b"2"), Ok(None));
        assert_eq!(understand(b"2\n2\n"), Err(Fault::Flood));
        assert_eq!(understand(&[b' '; 999]), Err(Fault::Flood));
    }

    #[test]
    fn nonsense_is_quoted_as_harmless_text() {
        let fault = understand(b"\x1b[2J\n").unwrap_err();
        assert!(fault.to_string().starts_with(r"answered `\u{1b}[2J`"));
    }
}
