//! Keeps a game's save up to date, through the session's write queue.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use color_eyre::eyre::{OptionExt, Result, WrapErr};

use super::saves::{self, SaveFile};
use crate::gangsters::formats::save::SavedGame;
use crate::shell::{Context, Session, Worker};

pub(super) struct Autosave {
    writer: Arc<Writer>,
    has_game: bool,
}

/// The part that other threads share.
#[derive(Default)]
struct Writer {
    folder: Option<PathBuf>,
    /// The latest change that the disk has not seen.
    pending: Mutex<Option<Change>>,
    file: Mutex<Option<SaveFile>>,
    is_failing: AtomicBool,
}

enum Change {
    Write(Box<SavedGame>),
    Remove,
}

impl Autosave {
    /// Without a `file`, the game gets one with its first turn.
    pub(super) fn new(file: Option<SaveFile>, session: &Session) -> Self {
        Self {
            has_game: file.is_some(),
            writer: Arc::new(Writer {
                folder: saves::folder(session),
                file: file.into(),
                ..Writer::default()
            }),
        }
    }

    /// Saves the game, or with `None` removes its save.
    pub(super) fn set(&mut self, saved: Option<SavedGame>, session: &mut Session) {
        self.has_game = saved.is_some();
        let change = saved.map(Box::new).map_or(Change::Remove, Change::Write);
        *lock(&self.writer.pending) = Some(change);
        let writer = Arc::clone(&self.writer);
        session.queue_write(move || writer.flush());
    }

    /// Sends `done` once the save is written and unlocked, so that the page below can offer it.
    pub(super) fn close<M: Send + 'static>(&self, done: M, cx: &mut Context<M>) -> Worker {
        let writer = Arc::clone(&self.writer);
        cx.spawn(move |job| {
            writer.flush().unwrap_or_else(|report| job.warn(&report));
            *lock(&writer.file) = None;
            job.send(done);
        })
    }

    /// Whether the game would outlast its screen. `None` if there is nothing to keep.
    pub(super) fn is_safe(&self) -> Option<bool> {
        (self.has_game).then(|| !self.writer.is_failing.load(Ordering::Relaxed))
    }
}

impl Writer {
    /// Reports only the first of a run of failures, so that play is not interrupted each turn.
    fn flush(&self) -> Result<()> {
        let mut file = lock(&self.file);
        let change = lock(&self.pending).take();
        let done = match change {
            None => return Ok(()),
            Some(Change::Write(saved)) => (self.write(&saved, &mut file))
                .wrap_err("The game is not being saved, but you can play on"),
            Some(Change::Remove) => (file.take().map_or(Ok(()), SaveFile::remove))
                .wrap_err("The game's save cannot be removed"),
        };
        let was_failing = self.is_failing.swap(done.is_err(), Ordering::Relaxed);
        if was_failing { Ok(()) } else { done }
    }

    fn write(&self, saved: &SavedGame, file: &mut Option<SaveFile>) -> Result<()> {
        let folder = self.folder.as_ref().ok_or_eyre("there is no home folder")?;
        let open = file.take().map_or_else(|| SaveFile::create(folder), Ok)?;
        Ok(file.insert(open).write(saved)?)
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
