//! A pseudo-terminal with an emulator behind it. Tests wait for what it shows, never for time.

use std::io::{Read, Write};
use std::num::NonZeroU16;
use std::path::Path;
use std::process::{Child, ExitStatus};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use portable_pty::{CommandBuilder, MasterPty, PtyPair, PtySize, native_pty_system};
use tempfile::TempDir;

use super::TROJKA;

/// Only a test that fails waits this long.
const PATIENCE: Duration = Duration::from_secs(60);
const FRAME_START: &[u8] = b"\x1b[?2026h";
const FRAME_END: &[u8] = b"\x1b[?2026l";

pub(crate) struct Terminal {
    master: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    emulator: vt100::Parser,
    received: Vec<u8>,
    child: Child,
    first_modes: String,
    home: Arc<TempDir>,
}

impl Terminal {
    /// Runs `trojka` with these arguments at 80×24, in an empty folder that is its home too.
    pub(crate) fn trojka(arguments: &str) -> Self {
        Self::shell(&format!("exec \"$TROJKA\" {arguments}"))
    }

    /// Runs a script, which finds the binary in `$TROJKA`.
    pub(crate) fn shell(script: &str) -> Self {
        Self::start(script, Arc::new(tempfile::tempdir().unwrap()))
    }

    /// Runs `trojka` with a copy of a folder of `tests/samples` as its home.
    pub(crate) fn in_sample(sample: &str, arguments: &str) -> Self {
        let sample = format!("{}/tests/samples/{sample}", env!("CARGO_MANIFEST_DIR"));
        Self::shell(&format!(
            "cp -R '{sample}/.' . && exec \"$TROJKA\" {arguments}"
        ))
    }

    /// Runs `trojka` in a second terminal with the same home folder.
    pub(crate) fn another(&self, arguments: &str) -> Self {
        Self::start(
            &format!("exec \"$TROJKA\" {arguments}"),
            Arc::clone(&self.home),
        )
    }

    fn start(script: &str, home: Arc<TempDir>) -> Self {
        let pair = native_pty_system().openpty(size(80, 24)).unwrap();
        let mut command = CommandBuilder::new("/bin/sh");
        command.args(["-c", script]);
        command.cwd(home.path());
        command.env("TROJKA", TROJKA);
        command.env("TROJKA_HOME", home.path());
        command.env("TERM", "xterm-256color");
        for name in [
            "NO_COLOR",
            "COLORTERM",
            "COLORFGBG",
            "ENV",
            "LC_ALL",
            "LC_CTYPE",
            "LANG",
        ] {
            command.env_remove(name);
        }
        let first_modes = modes(pair.master.as_ref());
        let child = spawn(&pair, command);
        let mut reader = pair.master.try_clone_reader().unwrap();
        let (sender, output) = mpsc::channel();
        thread::spawn(move || {
            let mut bytes = [0; 4096];
            // Linux can report the end just ahead of the program's last bytes, so read past it once.
            for _ in 0..2 {
                while let Ok(length @ 1..) = reader.read(&mut bytes) {
                    let _ = sender.send(bytes[..length].to_vec());
                }
            }
        });
        Self {
            keyboard: pair.master.take_writer().unwrap(),
            master: pair.master,
            output,
            emulator: vt100::Parser::new(side(24), side(80), 0),
            received: Vec::new(),
            child,
            first_modes,
            home,
        }
    }

    pub(crate) fn home(&self) -> &Path {
        self.home.path()
    }

    /// Types bytes: `"\r"` is Enter and `"\x1b[A"` up. After a lone Esc, wait for its effect.
    pub(crate) fn send(&mut self, keys: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    pub(crate) fn resize(&mut self, width: u16, height: u16) -> &mut Self {
        self.emulator
            .screen_mut()
            .set_size(side(height), side(width));
        self.master.resize(size(width, height)).unwrap();
        self
    }

    pub(crate) fn signal(&mut self, signal: rustix::process::Signal) -> &mut Self {
        let id = self.child.id() as i32;
        rustix::process::kill_process(rustix::process::Pid::from_raw(id).unwrap(), signal).unwrap();
        self
    }

    pub(crate) fn screen(&self) -> String {
        self.emulator
            .screen()
            .rows(0, u16::MAX)
            .map(|row| row + "\n")
            .collect()
    }

    /// Every byte that has been looked at so far.
    pub(crate) fn received(&self) -> String {
        String::from_utf8_lossy(&self.received).into_owned()
    }

    /// Waits for a whole frame that shows `text`.
    #[track_caller]
    pub(crate) fn wait_for(&mut self, text: &str) -> &mut Self {
        let give_up = Instant::now() + PATIENCE;
        while self.is_mid_frame() || !self.screen().contains(text) {
            assert!(self.receive(give_up), "no {text:?} on\n{}", self.screen());
        }
        self
    }

    /// Waits until the program has sent `bytes`, which need not show.
    #[track_caller]
    pub(crate) fn wait_for_bytes(&mut self, bytes: &str) -> &mut Self {
        let give_up = Instant::now() + PATIENCE;
        while !self.received().contains(bytes) {
            assert!(self.receive(give_up), "no {bytes:?} was sent");
        }
        self
    }

    /// Waits for the program's end.
    #[track_caller]
    pub(crate) fn wait(&mut self) -> ExitStatus {
        let give_up = Instant::now() + PATIENCE;
        while self.receive(give_up) {}
        wait_for_exit(&mut self.child)
    }

    /// Presses Ctrl-C, and checks that the program ends well and gives the terminal back.
    #[track_caller]
    pub(crate) fn quit(&mut self) {
        let status = self.send("\x03").wait();
        assert!(status.success(), "{status} with\n{}", self.screen());
        self.assert_restored();
    }

    #[track_caller]
    pub(crate) fn assert_restored(&self) {
        let screen = self.emulator.screen();
        assert!(!screen.alternate_screen(), "still on the alternate screen");
        assert!(!screen.hide_cursor(), "the cursor is still hidden");
        assert!(!screen.bracketed_paste(), "pastes are still bracketed");
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        let last = |mark: &str| self.received().rfind(mark);
        assert!(
            last("\x1b[?1004h") <= last("\x1b[?1004l"),
            "the focus is still reported"
        );
        assert_eq!(screen.bgcolor(), vt100::Color::Default);
        assert_eq!(modes(self.master.as_ref()), self.first_modes);
    }

    fn is_mid_frame(&self) -> bool {
        let last = |mark: &[u8]| memchr::memmem::rfind(&self.received, mark);
        last(FRAME_START) > last(FRAME_END)
    }

    /// Gives `false` once the program has closed the terminal.
    #[track_caller]
    fn receive(&mut self, give_up: Instant) -> bool {
        let outcome = self
            .output
            .recv_timeout(give_up.saturating_duration_since(Instant::now()));
        let is_late = outcome == Err(RecvTimeoutError::Timeout) || Instant::now() > give_up;
        assert!(!is_late, "waited in vain on\n{}", self.screen());
        let Ok(bytes) = outcome else {
            return false;
        };
        self.emulator.process(&bytes);
        self.received.extend(bytes);
        true
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            let _ = self.child.kill();
            let _ = self.child.wait();
        }
    }
}

/// Gives the standard library's child, whose status tells a signal from an exit code.
pub(crate) fn spawn(pair: &PtyPair, command: CommandBuilder) -> Child {
    let child: Box<dyn portable_pty::Child> = pair.slave.spawn_command(command).unwrap();
    *child.downcast::<Child>().unwrap()
}

#[track_caller]
pub(crate) fn wait_for_exit(child: &mut Child) -> ExitStatus {
    let give_up = Instant::now() + PATIENCE;
    while Instant::now() < give_up {
        if let Some(status) = child.try_wait().unwrap() {
            return status;
        }
        thread::sleep(Duration::from_millis(2));
    }
    let _ = child.kill();
    panic!("the program did not end");
}

fn side(cells: u16) -> NonZeroU16 {
    NonZeroU16::new(cells).unwrap()
}

fn size(cols: u16, rows: u16) -> PtySize {
    PtySize {
        rows,
        cols,
        ..PtySize::default()
    }
}

fn modes(master: &dyn MasterPty) -> String {
    let modes = master.get_termios().unwrap();
    format!(
        "{:?}",
        (modes.input_flags, modes.output_flags, modes.local_flags)
    )
}
