//! The files of unfinished games.
//!
//! Each game has its own, and beside it a lock file that the process playing it holds. So two
//! processes never write the same save, and a killed one leaves no stale lock.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use color_eyre::eyre::{Result, WrapErr, ensure};

use crate::console::Source;
use crate::gangsters::formats::save::{self, SavedGame};
use crate::shell::Session;
use crate::store::write_file;

pub(super) fn folder(session: &Session) -> Option<PathBuf> {
    Some(session.store.as_ref()?.data_path("gangsters"))
}

/// The saves that no process is playing, the newest first.
pub(super) fn waiting(folder: Option<PathBuf>) -> impl Iterator<Item = PathBuf> {
    let listing = folder.and_then(|folder| fs::read_dir(folder).ok());
    let mut saves: Vec<_> = (listing.into_iter().flatten())
        .filter_map(|entry| {
            let path = entry.ok()?.path();
            let facts = fs::metadata(&path).ok()?;
            (facts.is_file() && path.extension()? == "txt").then(|| (facts.modified().ok(), path))
        })
        .collect();
    saves.sort();
    let is_free = |path: &PathBuf| !File::open(lock_path(path)).is_ok_and(|lock| is_taken(&lock));
    saves.into_iter().rev().map(|save| save.1).filter(is_free)
}

pub(super) fn load(path: &Path) -> Result<SavedGame> {
    let saved = Source::File(path.to_owned()).read(save::read);
    saved.wrap_err("A saved game cannot be read, and is left as it is")
}

fn lock_path(save: &Path) -> PathBuf {
    save.with_extension("lock")
}

/// Takes a lock, or says that another has it. A file system without locks lets everyone in.
fn is_taken(lock: &File) -> bool {
    matches!(lock.try_lock(), Err(TryLockError::WouldBlock))
}

/// A save whose lock this process holds.
pub(super) struct SaveFile {
    path: PathBuf,
    _lock: Option<File>,
}

impl SaveFile {
    pub(super) fn create(folder: &Path) -> io::Result<Self> {
        fs::create_dir_all(folder)?;
        let mut builder = tempfile::Builder::new();
        let named = builder.prefix("game-").suffix(".lock").rand_bytes(10);
        let (lock, path) = named.tempfile_in(folder)?.keep()?;
        // Nobody else knows the name yet.
        let _ = lock.try_lock();
        Ok(Self {
            path: path.with_extension("txt"),
            _lock: Some(lock),
        })
    }

    /// Takes over a save. One that cannot be read is not taken, and so never overwritten.
    pub(super) fn open(path: PathBuf) -> Result<(SavedGame, Self)> {
        let lock = File::open(lock_path(&path)).or_else(|_| File::create(lock_path(&path)));
        let is_played = lock.as_ref().is_ok_and(is_taken);
        ensure!(!is_played, "another trojka is playing that game");
        Ok((
            load(&path)?,
            Self {
                path,
                _lock: lock.ok(),
            },
        ))
    }

    pub(super) fn write(&self, saved: &SavedGame) -> io::Result<()> {
        write_file(&self.path, |file| write!(file, "{saved}"))
    }

    pub(super) fn remove(self) -> io::Result<()> {
        for path in [&self.path, &lock_path(&self.path)] {
            match fs::remove_file(path) {
                Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
                _ => {}
            }
        }
        Ok(())
    }
}
