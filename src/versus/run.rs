//! One run of an outside program: a whole input in, its whole output out.

use std::io::{self, Write};
use std::process::{Command, ExitStatus};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use super::supervisor::{Supervised, read_chunks, read_tail};

/// How often a program whose output is still open is checked for having ended.
const POLL: Duration = Duration::from_millis(5);

/// The same once its output has closed, when its end is usually microseconds away.
const SHORTEST_POLL: Duration = Duration::from_micros(50);

/// How long the pipes may stay open after the program's group is killed. Only a process that has
/// left the group holds them that long.
const DRAIN_TIME: Duration = Duration::from_secs(1);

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
    /// The end of its standard error.
    pub(crate) errors: String,
    pub(crate) has_read_input: bool,
    pub(crate) time: Duration,
}

impl Run {
    /// Runs `command` until it ends, `timeout` passes or it has printed over `max_output` bytes.
    pub(crate) fn of(
        mut command: Command,
        input: &[u8],
        timeout: Duration,
        max_output: usize,
    ) -> io::Result<Self> {
        let (its_input, mut feed) = io::pipe()?;
        let (output_pipe, its_output) = io::pipe()?;
        let (errors, its_errors) = io::pipe()?;
        // What is left in the pipe afterwards shows whether the program read any of it.
        let mut leftover = its_input.try_clone()?;
        command
            .stdin(its_input)
            .stdout(its_output)
            .stderr(its_errors);
        let mut program = Supervised::spawn(command)?;
        let began = Instant::now();

        let unsent = input.to_vec();
        thread::Builder::new().spawn(move || feed.write_all(&unsent))?;
        let errors = in_background(move || read_tail(errors))?;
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
                _ if output.len() > max_output => break RunEnd::Flooded,
                Some(status) => break RunEnd::Exited(status),
                None if began.elapsed() > timeout => break RunEnd::TimedOut,
                None => {}
            }
        };
        let time = began.elapsed();
        drop(program);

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
        })
    }
}

/// Unlike a thread's handle, the receiver can be waited on with a time limit.
fn in_background(work: impl FnOnce() -> String + Send + 'static) -> io::Result<Receiver<String>> {
    let (sender, receiver) = mpsc::channel();
    thread::Builder::new().spawn(move || sender.send(work()))?;
    Ok(receiver)
}
