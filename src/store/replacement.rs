//! A file that is written beside its path, and then takes that path in one step.

use std::fs::{File, OpenOptions};
use std::io;
use std::path::{Path, PathBuf};

use tempfile::{Builder, TempPath};

/// Temporary names do not grow with the file's own, which may be as long as a name can be.
const PREFIX: &str = ".trojka-";

/// Dropping it leaves nothing behind.
pub(super) struct Replacement {
    pub(super) file: File,
    /// `None` while it has no name, so that not even a kill can leave it behind.
    name: Option<TempPath>,
    path: PathBuf,
}

impl Replacement {
    /// For a path where there is no file yet.
    pub(super) fn new(path: &Path) -> io::Result<Self> {
        Self::open(path, &File::options())
    }

    /// For the file `old` at `path`. It fails unless only the content would change.
    #[cfg(unix)]
    pub(super) fn of(path: &Path, old: &File) -> io::Result<Self> {
        use std::os::unix::fs::OpenOptionsExt;

        // Nobody else may open it before it has the old file's permissions.
        let new = Self::open(path, File::options().mode(0o600))?;
        super::identity::copy(old, &new.file)?;
        Ok(new)
    }

    #[cfg(not(unix))]
    pub(super) fn of(path: &Path, _old: &File) -> io::Result<Self> {
        Self::new(path)
    }

    fn open(path: &Path, options: &OpenOptions) -> io::Result<Self> {
        let mut options = options.clone();
        options.read(true).write(true);
        let path = path.to_owned();
        #[cfg(target_os = "linux")]
        if let Some(file) = unnamed::open(folder_of(&path), options.clone()) {
            let name = None;
            return Ok(Self { file, name, path });
        }
        options.create_new(true);
        let named =
            (Builder::new().prefix(PREFIX)).make_in(folder_of(&path), |name| options.open(name))?;
        let (file, name) = named.into_parts();
        let name = Some(name);
        Ok(Self { file, name, path })
    }

    /// If this fails, the content can still be read from `file`.
    pub(super) fn rename(&mut self) -> io::Result<()> {
        let folder = folder_of(&self.path);
        #[cfg(target_os = "linux")]
        if self.name.is_none() {
            let link = |name: &Path| unnamed::link(&self.file, name);
            let named = Builder::new().prefix(PREFIX).make_in(folder, link)?;
            self.name = Some(named.into_temp_path());
        }
        if let Some(name) = self.name.take() {
            name.persist(&self.path)?;
        }
        // This makes the new name outlast a power cut, where a folder can be opened at all.
        let _ = File::open(folder).and_then(|folder| folder.sync_all());
        Ok(())
    }
}

fn folder_of(path: &Path) -> &Path {
    let folder = path.parent().filter(|&folder| folder != Path::new(""));
    folder.unwrap_or(Path::new("."))
}

#[cfg(target_os = "linux")]
mod unnamed {
    use std::fs::{File, OpenOptions};
    use std::io;
    use std::os::fd::AsRawFd;
    use std::os::unix::fs::OpenOptionsExt;
    use std::path::{Path, PathBuf};

    use rustix::fs::{AtFlags, CWD, linkat};

    /// `None` if the file system has no such files, or there is no `/proc` to name one through.
    pub(super) fn open(folder: &Path, mut options: OpenOptions) -> Option<File> {
        let file = options.custom_flags(libc::O_TMPFILE).open(folder).ok()?;
        in_proc(&file).exists().then_some(file)
    }

    pub(super) fn link(file: &File, name: &Path) -> io::Result<()> {
        Ok(linkat(
            CWD,
            in_proc(file),
            CWD,
            name,
            AtFlags::SYMLINK_FOLLOW,
        )?)
    }

    fn in_proc(file: &File) -> PathBuf {
        format!("/proc/self/fd/{}", file.as_raw_fd()).into()
    }
}
