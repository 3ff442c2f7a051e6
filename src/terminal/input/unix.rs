//! The thread that reads the terminal.

use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::os::fd::AsRawFd;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Duration;

use filedescriptor::{POLLIN, poll, pollfd};

use super::decoder::{Decoded, Decoder};
use crate::console;
use crate::terminal::Wakeup;
use crate::terminal::graphics::Answer;

/// Asks the terminal what it is. Any terminal since the VT100 answers, and in its turn.
const DEVICE_ATTRIBUTES: &[u8] = b"\x1b[c";
/// The longest that an answer is waited for. On a slow link it queues behind the last frames.
const ANSWER_WAIT: Duration = Duration::from_secs(2);
/// What a terminal that has never answered gets for its last reports.
const SILENT_WAIT: Duration = Duration::from_millis(100);

pub(in crate::terminal) struct Reader {
    answers: Receiver<()>,
    has_answered: bool,
}

impl Reader {
    /// The terminal must be raw. `on_hangup` is called once it is gone.
    pub(in crate::terminal) fn start(
        waker: Sender<Wakeup>,
        on_hangup: impl FnOnce() + Send + 'static,
    ) -> io::Result<Self> {
        let terminal = if io::stdin().is_terminal() {
            console::unbuffered(io::stdin())?
        } else {
            File::open("/dev/tty")?
        };
        let (attributes_sender, answers) = mpsc::channel::<()>();
        thread::spawn(move || {
            let mut decoder = Decoder::default();
            while let Ok(events) = next_events(&terminal, &mut decoder) {
                for event in events {
                    match event {
                        Decoded::Input(input) => _ = waker.send(Wakeup::Input(input)),
                        Decoded::Answer(answer) => {
                            if matches!(answer, Answer::Attributes { .. }) {
                                let _ = attributes_sender.send(());
                            }
                            let _ = waker.send(Wakeup::Answer(answer));
                        }
                    }
                }
            }
            drop(attributes_sender);
            on_hangup();
        });
        ask()?;
        Ok(Self {
            answers,
            has_answered: false,
        })
    }

    /// Waits until all that the terminal has sent so far is read, so that none of it reaches the
    /// shell. An answer to a question that is asked now comes after the last of it.
    pub(in crate::terminal) fn catch_up(&mut self) {
        self.has_answered |= self.answers.try_iter().count() > 0;
        if !self.has_answered {
            self.has_answered = self.answers.recv_timeout(SILENT_WAIT).is_ok();
        }
        if self.has_answered && ask().is_ok() {
            let _ = self.answers.recv_timeout(ANSWER_WAIT);
        }
    }
}

fn ask() -> io::Result<()> {
    io::stdout().write_all(DEVICE_ATTRIBUTES)?;
    io::stdout().flush()
}

/// Fails once the terminal is gone.
fn next_events(mut terminal: &File, decoder: &mut Decoder) -> io::Result<Vec<Decoded>> {
    let mut bytes = [0; 4096];
    // Reading at once would stop a job that has been put in the background.
    let outcome = match is_readable(terminal, decoder.timeout()) {
        Ok(true) => terminal.read(&mut bytes),
        Ok(false) => return Ok(decoder.time_out()),
        Err(error) => Err(error),
    };
    match outcome {
        Ok(0) => Err(io::ErrorKind::UnexpectedEof.into()),
        Ok(length) => Ok(decoder.push(&bytes[..length])),
        Err(error) => match error.kind() {
            io::ErrorKind::Interrupted | io::ErrorKind::WouldBlock => Ok(Vec::new()),
            _ => Err(error),
        },
    }
}

/// macOS's own `poll` cannot watch a terminal, so there this one uses `select`.
fn is_readable(terminal: &File, timeout: Option<Duration>) -> io::Result<bool> {
    let mut watched = [pollfd {
        fd: terminal.as_raw_fd(),
        events: POLLIN,
        revents: 0,
    }];
    match poll(&mut watched, timeout) {
        Ok(ready) => Ok(ready > 0),
        Err(filedescriptor::Error::Poll(error) | filedescriptor::Error::Io(error)) => Err(error),
        Err(other) => Err(io::Error::other(other)),
    }
}
