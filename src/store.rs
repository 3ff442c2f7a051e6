//! The program's own folders, and writes that happen whole or not at all.

use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;
use tempfile::NamedTempFile;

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

/// Writes a file so that a reader, or a crash, finds the old content or the new and never a part.
/// A link is followed and the old file's permissions are kept.
pub(crate) fn write_atomically(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let old = fs::metadata(&path).ok();
    match &old {
        // A device or a pipe cannot be replaced, only written to.
        Some(old) if !old.is_file() => return write_buffered(&fs::File::create(&path)?, write),
        Some(old) if old.permissions().readonly() => {
            return Err(io::Error::new(
                io::ErrorKind::PermissionDenied,
                "the file is read-only",
            ));
        }
        _ => {}
    }
    let draft = draft_beside(&path)?;
    if let Some(old) = old {
        draft.as_file().set_permissions(old.permissions())?;
    }
    write_buffered(draft.as_file(), write)?;
    draft.as_file().sync_all()?;
    draft.persist(path)?;
    Ok(())
}

fn write_buffered(
    file: &fs::File,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let mut writer = BufWriter::new(file);
    write(&mut writer)?;
    writer.flush()
}

/// A temporary file on the same file system as `path`, with a new file's usual permissions.
fn draft_beside(path: &Path) -> io::Result<NamedTempFile> {
    let folder = path.parent().filter(|folder| *folder != Path::new(""));
    tempfile::Builder::new()
        .prefix(".trojka-")
        .make_in(folder.unwrap_or(Path::new(".")), |name| {
            fs::File::create_new(name)
        })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_write_leaves_the_old_file_and_no_litter() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game.txt");
        write_atomically(&path, |file| file.write_all(b"old")).unwrap();
        let failed = write_atomically(&path, |file| {
            file.write_all(b"new")?;
            Err(io::ErrorKind::StorageFull.into())
        });
        assert!(failed.is_err());
        assert_eq!(fs::read(&path).unwrap(), b"old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[cfg(unix)]
    #[test]
    fn a_link_stays_a_link() {
        let folder = tempfile::tempdir().unwrap();
        let (target, link) = (folder.path().join("target"), folder.path().join("link"));
        fs::write(&target, "old").unwrap();
        std::os::unix::fs::symlink(&target, &link).unwrap();
        write_atomically(&link, |file| file.write_all(b"new")).unwrap();
        assert!(link.is_symlink());
        assert_eq!(fs::read(&target).unwrap(), b"new");
    }
}
