//! One run of an outside program: a whole input in, its whole output out.

use std::io::{self, Write};
use std::process::{Command, ExitStatus};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use super::{Supervised, interrupt, read_chunks, read_errors};

/// How often a program whose output is still open is checked for having ended.
const POLL: Duration = Duration::from_millis(5);

/// The same once its output has closed, when its end is usually microseconds away.
const SHORTEST_POLL: Duration = Duration::from_micros(50);

/// How long the pipes may stay open after the program's group is killed. Only a process that has
/// left the group holds them that long.
const DRAIN_TIME: Duration = Duration::from_secs(1);

/// Every system's pipe takes this much without a reader.
const PIPE_BYTES: usize = 4096;

#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct RunOptions {
    pub(crate) timeout: Duration,
    /// More bytes than this are a flood.
    pub(crate) max_output: usize,
    /// The input does not end after its last byte, as a person's does not.
    pub(crate) keeps_input_open: bool,
    /// Its standard error counts as output.
    pub(crate) merges_errors: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum RunEnd {
    Exited(ExitStatus),
    TimedOut,
    Flooded,
}

/// What a program did with one input.
#[derive(Debug, Clone)]
pub(crate) struct Run {
    pub(crate) end: RunEnd,
    pub(crate) output: Vec<u8>,
    /// What [`read_errors`] keeps of its standard error.
    pub(crate) errors: String,
    pub(crate) has_read_input: bool,
    pub(crate) time: Duration,
    /// At most so many bytes, where the system tells and the program ended by itself.
    pub(crate) peak_memory: Option<u64>,
}

impl Run {
    /// Runs `command` until it ends, times out or floods its output. A Ctrl-C that is
    /// [caught](interrupt::catch) is an error.
    pub(crate) fn of(mut command: Command, input: &[u8], options: RunOptions) -> io::Result<Self> {
        let max_output = options.max_output;
        let (its_input, mut feed) = io::pipe()?;
        let (output_pipe, its_output) = io::pipe()?;
        let (errors, mut its_errors) = io::pipe()?;
        if options.merges_errors {
            its_errors = its_output.try_clone()?;
        }
        // What is left in the pipe afterwards shows whether the program read any of it.
        let mut leftover = its_input.try_clone()?;
        command
            .stdin(its_input)
            .stdout(its_output)
            .stderr(its_errors);
        let mut program = Supervised::spawn(command)?;
        let began = Instant::now();

        let held_open = options.keeps_input_open.then(|| feed.try_clone());
        if input.len() <= PIPE_BYTES {
            feed.write_all(input)?;
            drop(feed);
        } else {
            let unsent = input.to_vec();
            thread::Builder::new().spawn(move || feed.write_all(&unsent))?;
        }
        let errors = in_background(move || read_errors(errors))?;
        let (sender, chunks) = mpsc::sync_channel::<Vec<u8>>(4);
        thread::Builder::new()
            .spawn(move || read_chunks(output_pipe, |chunk| sender.send(chunk.to_vec()).is_ok()))?;

        let mut output: Vec<u8> = Vec::new();
        let mut pause = SHORTEST_POLL;
        let end = loop {
            match chunks.recv_timeout(POLL) {
                Ok(chunk) => output.extend(chunk),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => {
                    thread::sleep(pause);
                    pause = POLL.min(pause * 2);
                }
            }
            match program.status() {
                _ if interrupt::is_requested() => return Err(io::ErrorKind::Interrupted.into()),
                _ if output.len() > max_output => break RunEnd::Flooded,
                Some(status) => break RunEnd::Exited(status),
                None if began.elapsed() > options.timeout => break RunEnd::TimedOut,
                None => {}
            }
        };
        let time = began.elapsed();
        let peak_memory = program.peak_memory();
        drop(program);
        drop(held_open);

        let deadline = Instant::now() + DRAIN_TIME;
        let time_left = || deadline.saturating_duration_since(Instant::now());
        while output.len() <= max_output
            && let Ok(chunk) = chunks.recv_timeout(time_left())
        {
            output.extend(chunk);
        }
        let unread = io::copy(&mut leftover, &mut io::sink())?;
        Ok(Self {
            end: if output.len() > max_output {
                RunEnd::Flooded
            } else {
                end
            },
            output,
            errors: errors.recv_timeout(time_left()).unwrap_or_default(),
            has_read_input: input.is_empty() || unread < input.len() as u64,
            time,
            peak_memory,
        })
    }

    /// `None` if it had to be stopped.
    pub(crate) fn status(&self) -> Option<ExitStatus> {
        match self.end {
            RunEnd::Exited(status) => Some(status),
            RunEnd::TimedOut | RunEnd::Flooded => None,
        }
    }

    /// Whether it ended by itself, and not by a signal.
    pub(crate) fn has_finished(&self) -> bool {
        self.status().is_some_and(|status| status.code().is_some())
    }
}

/// Unlike a thread's handle, the receiver can be waited on with a time limit.
fn in_background(work: impl FnOnce() -> String + Send + 'static) -> io::Result<Receiver<String>> {
    let (sender, receiver) = mpsc::channel();
    thread::Builder::new().spawn(move || sender.send(work()))?;
    Ok(receiver)
}
