//! The program's own folders, and how any file is written.

#[cfg(unix)]
mod identity;
mod replacement;
mod write;

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;

pub(crate) use write::write_file;

/// Where settings and saved games live. Nothing is created until something is written.
#[derive(Debug, Clone)]
pub(crate) struct Store {
    config: PathBuf,
    data: PathBuf,
}

impl Store {
    /// The platform's usual folders, or `TROJKA_HOME` for both. `None` for a user with no home.
    pub(crate) fn locate() -> Option<Self> {
        if let Some(home) = std::env::var_os("TROJKA_HOME").filter(|home| !home.is_empty()) {
            return Some(Self::within(Path::new(&home)));
        }
        let folders = etcetera::choose_base_strategy().ok()?;
        Some(Self {
            config: folders.config_dir().join("trojka"),
            data: folders.data_dir().join("trojka"),
        })
    }

    pub(crate) fn within(folder: &Path) -> Self {
        Self {
            config: folder.to_owned(),
            data: folder.to_owned(),
        }
    }

    pub(crate) fn config_path(&self, name: &str) -> PathBuf {
        self.config.join(name)
    }

    pub(crate) fn data_path(&self, name: &str) -> PathBuf {
        self.data.join(name)
    }
}

/// Waits for the turn to change a folder's files, which lasts until the result is dropped. The files
/// themselves are replaced, so the lock is on one that stays.
pub(crate) fn lock_folder(folder: &Path) -> io::Result<File> {
    fs::create_dir_all(folder)?;
    let turn = File::create(folder.join(".lock"))?;
    // Where the file system has no locks, two copies may race, but one can still save.
    let _ = turn.lock();
    Ok(turn)
}

/// Adds to a log in one write. The line end comes first, to close a line that was cut short.
pub(crate) fn append_line(path: &Path, line: &str) -> io::Result<()> {
    path.parent().map(fs::create_dir_all).transpose()?;
    let mut log = File::options().create(true).append(true).open(path)?;
    log.write_all(format!("\n{line}").as_bytes())?;
    log.sync_data()
}
