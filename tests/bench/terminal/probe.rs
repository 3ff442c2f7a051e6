//! The real binary in a pseudo-terminal, with the time at which each frame arrives.

use std::io::{Read, Write};
use std::num::NonZeroU16;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant};

use color_eyre::eyre::{OptionExt, Result, WrapErr, eyre};
use portable_pty::{Child, CommandBuilder, PtySize, native_pty_system};
use tempfile::TempDir;

const TEXT_SIZE: PtySize = PtySize {
    rows: 50,
    cols: 200,
    pixel_width: 0,
    pixel_height: 0,
};
const SMALL_SIZE: PtySize = PtySize {
    rows: 24,
    cols: 80,
    pixel_width: 720,
    pixel_height: 456,
};
const PIXEL_SIZE: PtySize = PtySize {
    rows: 45,
    cols: 160,
    pixel_width: 1280,
    pixel_height: 720,
};
const FRAME_END: &[u8] = b"\x1b[?2026l";
const PATIENCE: Duration = Duration::from_secs(20);

pub(crate) struct Frame {
    pub(crate) arrived: Instant,
    pub(crate) bytes: Vec<u8>,
}

impl Frame {
    /// All but its picture, which comes last and would keep the emulator busy.
    fn text(&self) -> &[u8] {
        let starts =
            [&b"\x1b_Ga=T"[..], b"\x1bP0;1q"].map(|start| memchr::memmem::find(&self.bytes, start));
        &self.bytes[..starts
            .into_iter()
            .flatten()
            .min()
            .unwrap_or(self.bytes.len())]
    }

    pub(crate) fn has_picture(&self) -> bool {
        self.text().len() < self.bytes.len()
    }
}

pub(crate) struct Probe {
    pub(crate) started: Instant,
    keyboard: Box<dyn Write + Send>,
    frames: Receiver<Frame>,
    emulator: vt100::Parser,
    child: Box<dyn Child + Send + Sync>,
    _home: TempDir,
}

impl Probe {
    /// Starts `trojka` in 24-bit colour at 200×50, or with `--graphics` at 1280×720 pixels. A slow
    /// terminal reads so many bytes a second.
    pub(crate) fn start(arguments: &str, settings: &str, slowness: Option<u32>) -> Result<Self> {
        Self::with_file(arguments, "settings.toml", settings, slowness)
    }

    /// As [`Probe::start`], with this one file in the home folder.
    pub(crate) fn with_file(
        arguments: &str,
        name: &str,
        text: &str,
        slowness: Option<u32>,
    ) -> Result<Self> {
        let size = if arguments.contains("--graphics") {
            PIXEL_SIZE
        } else {
            TEXT_SIZE
        };
        Self::of_size(size, arguments, name, text, slowness)
    }

    /// At 80×24.
    pub(crate) fn small(arguments: &str) -> Result<Self> {
        Self::of_size(SMALL_SIZE, arguments, "settings.toml", "", None)
    }

    fn of_size(
        size: PtySize,
        arguments: &str,
        name: &str,
        text: &str,
        slowness: Option<u32>,
    ) -> Result<Self> {
        let home: TempDir = tempfile::tempdir()?;
        let path = home.path().join(name);
        path.parent().map(std::fs::create_dir_all).transpose()?;
        std::fs::write(path, text)?;
        let mut command = CommandBuilder::new(env!("CARGO_BIN_EXE_trojka"));
        command.args(arguments.split_whitespace());
        command.env("TROJKA_HOME", home.path());
        command.env("COLORTERM", "truecolor");
        command.env_remove("NO_COLOR");

        let pair = native_pty_system()
            .openpty(size)
            .map_err(|error| eyre!(error))?;
        let reader = pair
            .master
            .try_clone_reader()
            .map_err(|error| eyre!(error))?;
        let (sender, frames) = mpsc::channel::<Frame>();
        thread::spawn(move || read_frames(reader, &sender, slowness));
        let nonzero =
            |cells: u16| NonZeroU16::new(cells).ok_or_eyre("a terminal has no empty side");
        Ok(Self {
            keyboard: pair.master.take_writer().map_err(|error| eyre!(error))?,
            emulator: vt100::Parser::new(nonzero(size.rows)?, nonzero(size.cols)?, 0),
            started: Instant::now(),
            child: pair
                .slave
                .spawn_command(command)
                .map_err(|error| eyre!(error))?,
            frames,
            _home: home,
        })
    }

    /// The processor time that all its threads have used, from Linux's `/proc`.
    pub(crate) fn cpu_time(&self) -> Result<Duration> {
        let id = self.child.process_id().ok_or_eyre("it has ended")?;
        let status = std::fs::read_to_string(format!("/proc/{id}/stat"))?;
        // User and system time, in hundredths of a second.
        let times = status.split(' ').skip(13).take(2).map(str::parse::<u64>);
        Ok(Duration::from_millis(10 * times.sum::<Result<u64, _>>()?))
    }

    /// Types, and says when.
    pub(crate) fn send(&mut self, keys: &str) -> Result<Instant> {
        let sent = Instant::now();
        self.keyboard.write_all(keys.as_bytes())?;
        Ok(sent)
    }

    pub(crate) fn next_frame(&mut self) -> Result<Frame> {
        let frame = self.frames.recv_timeout(PATIENCE);
        let frame = frame.wrap_err_with(|| format!("no frame after\n{}", self.screen()))?;
        self.emulator.process(frame.text());
        Ok(frame)
    }

    /// Takes the frames that arrive in this time.
    pub(crate) fn watch(&mut self, time: Duration) -> Vec<Frame> {
        let end = Instant::now() + time;
        let mut frames: Vec<Frame> = Vec::new();
        while let Some(Ok(frame)) = end
            .checked_duration_since(Instant::now())
            .map(|left| self.frames.recv_timeout(left))
        {
            self.emulator.process(frame.text());
            frames.push(frame);
        }
        frames
    }

    /// When the next frame that shows `text` arrives.
    pub(crate) fn wait_for(&mut self, text: &str) -> Result<Instant> {
        let give_up = Instant::now() + PATIENCE;
        while Instant::now() < give_up {
            let frame = self.next_frame()?;
            if self.screen().contains(text) {
                return Ok(frame.arrived);
            }
        }
        Err(eyre!("no {text:?} on\n{}", self.screen()))
    }

    pub(crate) fn screen(&self) -> String {
        self.emulator.screen().contents()
    }

    pub(crate) fn word_after(&self, label: &str) -> Option<String> {
        Some(
            self.screen()
                .split_once(label)?
                .1
                .split_whitespace()
                .next()?
                .to_owned(),
        )
    }

    /// The number that follows `label` on the screen.
    pub(crate) fn number_after(&self, label: &str) -> Option<u32> {
        self.word_after(label)?
            .replace(',', "")
            .trim_end_matches(|c: char| !c.is_ascii_digit())
            .parse()
            .ok()
    }
}

impl Drop for Probe {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn read_frames(mut reader: Box<dyn Read + Send>, frames: &Sender<Frame>, slowness: Option<u32>) {
    let mut chunk: Vec<u8> = vec![0; if slowness.is_some() { 1024 } else { 65536 }];
    let mut pending: Vec<u8> = Vec::new();
    while let Ok(length @ 1..) = reader.read(&mut chunk) {
        if let Some(bytes_a_second) = slowness {
            thread::sleep(Duration::from_secs(length as u64) / bytes_a_second);
        }
        let arrived = Instant::now();
        let mut searched = pending.len().saturating_sub(FRAME_END.len());
        pending.extend_from_slice(&chunk[..length]);
        while let Some(end) = memchr::memmem::find(&pending[searched..], FRAME_END) {
            let bytes: Vec<u8> = pending.drain(..searched + end + FRAME_END.len()).collect();
            searched = 0;
            let _ = frames.send(Frame { arrived, bytes });
        }
    }
}
