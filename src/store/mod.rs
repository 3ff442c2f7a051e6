//! The program's own folders, and how any file is written.

#[cfg(unix)]
mod identity;
mod replacement;
mod write;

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
