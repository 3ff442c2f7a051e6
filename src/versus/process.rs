//! A dialogue with a bot, apart from any protocol.
//!
//! A thread serves each of its three streams, so a bot that blocks one of them blocks only that
//! thread. Its standard error is kept from the terminal; the last line may explain an exit.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender, TrySendError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use crate::process::{Supervised, describe_exit, read_chunks, read_errors, shell};
use crate::text;

/// How many pieces of unasked output are looked at.
const UNASKED_CHUNKS: usize = 256;

/// How much of a line that a bot has printed is told.
const TOLD_CHARS: usize = 256;

/// The time that a bot gets to start up, beyond that for its first move.
const START_UP: Duration = Duration::from_secs(2);

/// How long a wait goes on without a look at whether it is still wanted.
const POLL: Duration = Duration::from_millis(5);

/// How long a bot may take to end by itself.
const GRACE: Duration = Duration::from_millis(100);

/// How long the status of a bot that has closed its output is waited for.
const EXIT_TIME: Duration = Duration::from_secs(1);

/// Why a bot loses without the rules saying so. It reads on from the bot's name.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Fault {
    #[error("could not be started: {0}")]
    NoStart(String),
    /// With its time, and what else is known of the missing answer.
    #[error("gave no answer in {} ms{}; does it flush its output?", .0.as_millis(), .1)]
    Silent(Duration, String),
    #[error("{0}")]
    Gone(String),
    #[error("does not read its input")]
    Deaf,
    /// It broke the protocol or the rules.
    #[error("{0}")]
    BadAnswer(String),
}

/// A fault, and the last line that the bot printed before it.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{fault}")]
pub(crate) struct Forfeit {
    pub(crate) fault: Fault,
    last_answer: Option<String>,
}

impl Forfeit {
    /// The comment lines that explain it in a record.
    pub(crate) fn comments(&self, loser: impl Display) -> String {
        let answer = self.last_answer.as_deref();
        let answer = answer.map_or_else(|| "none".to_owned(), |line| format!("`{line}`"));
        format!("# {loser} forfeits: its bot {self}\n# the bot's last answer: {answer}\n")
    }
}

/// A running bot. Dropping it ends the bot and whatever the bot has started.
pub(crate) struct Process {
    bot: Supervised,
    requests: Option<SyncSender<String>>,
    output: Receiver<Vec<u8>>,
    errors: Option<JoinHandle<String>>,
    is_new: bool,
    last_answer: Option<String>,
}

impl Process {
    /// Runs `command` through the system's shell.
    pub(crate) fn start(command: &str) -> Result<Self, Forfeit> {
        Self::spawn(command).map_err(|error| Forfeit {
            fault: Fault::NoStart(error.to_string()),
            last_answer: None,
        })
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
        let errors = thread::Builder::new().spawn(move || read_errors(errors))?;

        let mut shell = shell::command(command);
        shell.stdin(bot_input).stdout(bot_output).stderr(bot_errors);
        Ok(Self {
            bot: Supervised::spawn(shell)?,
            requests: Some(requests),
            output: chunks,
            errors: Some(errors),
            is_new: true,
            last_answer: None,
        })
    }

    pub(crate) fn forfeit(&self, fault: Fault) -> Forfeit {
        Forfeit {
            fault,
            last_answer: self.last_answer.clone(),
        }
    }

    /// Gives the next answer the extra time that the first one gets.
    pub(crate) fn allow_start_up(&mut self) {
        self.is_new = true;
    }

    /// Sends a request that has no answer.
    pub(crate) fn tell(&self, request: String) -> Result<(), Forfeit> {
        let requests = self.requests.as_ref();
        match requests.map(|requests| requests.try_send(request)) {
            Some(Err(TrySendError::Full(_))) => Err(self.forfeit(Fault::Deaf)),
            // A closed input is no fault yet: the output will tell what became of the bot.
            _ => Ok(()),
        }
    }

    /// Sends `request`, and gives `understand` all the output since, until it finds an answer there,
    /// which may begin with a `keyword`. It must refuse a flood. The wait ends after `timeout`, or
    /// when `should_stop` says so.
    pub(crate) fn ask<T>(
        &mut self,
        request: String,
        keyword: Option<&str>,
        mut timeout: Duration,
        should_stop: &dyn Fn() -> bool,
        understand: impl Fn(&[u8]) -> Result<Option<T>, String>,
    ) -> Result<T, Forfeit> {
        let asked = Instant::now();
        if std::mem::take(&mut self.is_new) {
            timeout += START_UP;
        }
        self.tell(request)?;
        let mut bytes: Vec<u8> = Vec::new();
        let answer = loop {
            match self.output.recv_timeout(POLL) {
                Ok(chunk) => bytes.extend(chunk),
                Err(RecvTimeoutError::Disconnected) if bytes.ends_with(b"\n") => {
                    break Err(self.explain_exit());
                }
                // Its last line may lack an end.
                Err(RecvTimeoutError::Disconnected) => bytes.push(b'\n'),
                Err(RecvTimeoutError::Timeout) => {}
            }
            if let Some(answer) = understand(&bytes).transpose() {
                break answer.map_err(Fault::BadAnswer);
            }
            if asked.elapsed() > timeout || should_stop() {
                let expected = keyword.map(|keyword| format!("; expected `{keyword}`"));
                let written = last_line(&bytes).map(|line| format!("; it last wrote `{line}`"));
                let details = expected.into_iter().chain(written).collect();
                break Err(Fault::Silent(timeout, details));
            }
        };
        if let Some(line) = last_line(&bytes) {
            self.last_answer = Some(line);
        }
        answer.map_err(|fault| self.forfeit(fault))
    }

    /// Whether it has printed anything but blanks since its last answer.
    pub(crate) fn has_spoken_unasked(&self) -> bool {
        let mut unasked = self.output.try_iter().take(UNASKED_CHUNKS).flatten();
        !self.is_new && unasked.any(|byte| !byte.is_ascii_whitespace())
    }

    fn explain_exit(&mut self) -> Fault {
        let mut errors = self.errors.take();
        wait_until(EXIT_TIME, || {
            self.bot.status().is_some() && errors.iter().all(JoinHandle::is_finished)
        });
        let status = self.bot.status();
        let how = status.map_or_else(|| "closed its output".to_owned(), describe_exit);
        let finished = errors.take_if(|reader| reader.is_finished());
        let tail = finished.and_then(|reader| reader.join().ok());
        let reason = match last_line(tail.unwrap_or_default().as_bytes()) {
            Some(line) => format!("{how}: {line}"),
            None => how,
        };
        if self.last_answer.is_none() && status.is_some_and(shell::could_not_start) {
            Fault::NoStart(reason)
        } else {
            Fault::Gone(reason)
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.requests = None;
        wait_until(GRACE, || self.bot.status().is_some());
    }
}

fn wait_until(limit: Duration, mut is_done: impl FnMut() -> bool) {
    let began = Instant::now();
    while !is_done() && began.elapsed() < limit {
        thread::sleep(Duration::from_millis(1));
    }
}

/// The last line that is not blank, fit to show.
fn last_line(output: &[u8]) -> Option<String> {
    let line = output.trim_ascii().rsplit(|&byte| byte == b'\n').next()?;
    let line = String::from_utf8_lossy(line);
    let line: String = line.trim().chars().take(TOLD_CHARS).collect();
    (!line.is_empty()).then(|| text::printable(&line))
}
