//! Runs programs, and measures their time and memory.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use color_eyre::eyre::{OptionExt, Result, ensure};
use wait4::Wait4;

/// A command whose output is thrown away.
pub(crate) struct Job {
    command: Command,
    input: Option<PathBuf>,
    is_wall_time: bool,
}

impl Job {
    pub(crate) fn new(mut command: Command) -> Self {
        command.stdout(Stdio::null()).stderr(Stdio::null());
        Self {
            command,
            input: None,
            is_wall_time: false,
        }
    }

    pub(crate) fn reading(mut self, input: &Path) -> Self {
        self.input = Some(input.to_owned());
        self
    }

    /// What several threads gain shows only in wall time.
    pub(crate) fn by_wall_time(mut self) -> Self {
        self.is_wall_time = true;
        self
    }

    fn seconds(&mut self) -> Result<f64> {
        if let Some(input) = &self.input {
            self.command.stdin(File::open(input)?);
        }
        let start = Instant::now();
        let ended = self.command.spawn()?.wait4()?;
        ensure!(ended.status.success(), "{:?} failed", self.command);
        let time = if self.is_wall_time {
            start.elapsed()
        } else {
            ended.rusage.utime + ended.rusage.stime
        };
        Ok(time.as_secs_f64())
    }
}

/// Each job's least CPU time in seconds. They take turns, so that they meet the same disturbances.
pub(crate) fn best_of<const N: usize>(rounds: usize, mut jobs: [Job; N]) -> Result<[f64; N]> {
    let mut best = [f64::INFINITY; N];
    for _ in 0..rounds {
        for (job, best) in jobs.iter_mut().zip(&mut best) {
            *best = best.min(job.seconds()?);
        }
    }
    Ok(best)
}

pub(crate) fn printed(command: &mut Command) -> Result<String> {
    Ok(String::from_utf8(command.output()?.stdout)?)
}

/// The most memory that the command has held by the time it has written `written` bytes. It must
/// have a pipeful more to write, so that it is still there. Only Linux tells.
pub(crate) fn peak_bytes(command: &mut Command, written: u64) -> Result<Option<f64>> {
    let mut child = command.stdout(Stdio::piped()).spawn()?;
    let mut output = child.stdout.take().ok_or_eyre("no pipe")?;
    io::copy(&mut (&mut output).take(written), &mut io::sink())?;
    let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
    drop(output);
    child.wait()?;
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
    let kilobytes = peak.and_then(|peak| peak.split_whitespace().next()?.parse::<f64>().ok());
    Ok(kilobytes.map(|kilobytes| kilobytes * 1024.0))
}
