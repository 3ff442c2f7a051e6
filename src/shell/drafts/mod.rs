//! Autosave: a person's work is written as it changes, and offered again.
//!
//! A [`Draft`] writes only to a file of its own. Continuing older work makes a new file, and removes
//! the old one once that is written, so no copy of the program ever overwrites another's. A lock
//! beside the file hides work that is open elsewhere; without locks it is merely offered twice.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

use color_eyre::eyre::{OptionExt, Report, Result, WrapErr};

use super::pages::Item;
use super::{Game, Page, Preview, Session};
use crate::rng;
use crate::store::{Store, write_file};

/// One game's kind of work, as it is read back.
pub(crate) trait Work: Sized + Send + 'static {
    const LOCATION: Location;

    fn game() -> &'static Game;
    /// Runs on a worker.
    fn read(path: &Path) -> Result<Self>;
    /// Its name and description in a list. The tag is replaced by its age.
    fn item(&self) -> Item;
    fn preview(&self) -> Box<dyn Preview>;
    /// The page that goes on with it, and saves to `draft`.
    fn open(self, draft: Draft, session: &mut Session) -> Result<Page>;
}

/// Where one kind of work is kept, under the data folder.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Location {
    pub(crate) folder: &'static str,
    pub(crate) extension: &'static str,
}

/// Starts the name of something that a person has made, which stays until they discard it.
const MADE: &str = "draft-";
/// Starts the name of something that was only watched, which the next such thing replaces.
const WATCHED: &str = "last-";

pub(crate) type Content = Box<dyn FnOnce(&mut dyn Write) -> io::Result<()> + Send>;

/// The file of one piece of work.
pub(crate) struct Draft {
    shared: Arc<Shared>,
    has_content: bool,
}

/// What the screen shares with the write queue.
struct Shared {
    location: Location,
    prefix: &'static str,
    name: String,
    /// The file that this one continues.
    parent: Option<PathBuf>,
    /// The newest content that the disk has not seen.
    pending: Mutex<Option<Content>>,
    lock: Mutex<Option<Lock>>,
    is_failing: AtomicBool,
    /// Whether the last call saved it rather than discarded it.
    is_wanted: AtomicBool,
}

impl Draft {
    /// For something that a person makes. It has no file until it is first saved.
    pub(crate) fn new<W: Work>() -> Self {
        Self::with(W::LOCATION, MADE, None)
    }

    /// For something that is only watched: the latest is kept, and it pushes out nobody's work.
    pub(crate) fn watched<W: Work>() -> Self {
        Self::with(W::LOCATION, WATCHED, None)
    }

    fn with(location: Location, prefix: &'static str, parent: Option<PathBuf>) -> Self {
        let name = format!(
            "{}{:016x}.{}",
            prefix,
            rng::fresh_seed(),
            location.extension
        );
        let shared = Shared {
            location,
            prefix,
            name,
            parent,
            pending: Mutex::default(),
            lock: Mutex::default(),
            is_failing: AtomicBool::default(),
            is_wanted: AtomicBool::default(),
        };
        Self {
            has_content: shared.parent.is_some(),
            shared: Arc::new(shared),
        }
    }

    /// Whether it is kept as something only watched.
    pub(crate) fn is_watched(&self) -> bool {
        self.shared.prefix == WATCHED
    }

    /// Has the work written at once, off the loop's thread. Call it after every change: content
    /// that is outdated before its turn is skipped. Only the first of a run of failures is told.
    pub(crate) fn save(
        &mut self,
        session: &mut Session,
        content: impl FnOnce(&mut dyn Write) -> io::Result<()> + Send + 'static,
    ) {
        self.note(true, session);
        *locked(&self.shared.pending) = Some(Box::new(content));
        let shared = Arc::clone(&self.shared);
        let store = session.store.clone();
        let unkept = session.unkept.clone();
        session.queue_write(move || {
            let Some(content) = locked(&shared.pending).take() else {
                return Ok(());
            };
            let written = shared.write(store.as_ref(), content);
            if shared.prefix == MADE {
                unkept.note(&shared.name, &written);
            }
            let was_failing = shared.is_failing.swap(written.is_err(), Ordering::Relaxed);
            let written = written.wrap_err("This is not being kept, but you can go on");
            if was_failing { Ok(()) } else { written }
        });
    }

    /// A way to write the work on another thread, for a worker whose screen has closed.
    pub(crate) fn into_writer(self, session: &Session) -> impl FnOnce(Content) + Send + use<> {
        let store = session.store.clone();
        let unkept = session.unkept.clone();
        move |content| {
            unkept.note(
                &self.shared.name,
                &self.shared.write(store.as_ref(), content),
            );
        }
    }

    /// Removes the work, which is finished or empty. It can be saved again.
    pub(crate) fn discard(&mut self, session: &mut Session) {
        let Some(store) = session.store.clone() else {
            return;
        };
        if !self.has_content {
            return;
        }
        self.note(false, session);
        *locked(&self.shared.pending) = None;
        let shared = Arc::clone(&self.shared);
        let unkept = session.unkept.clone();
        session.queue_write(move || {
            // Content that was saved after this call may have been written before its turn.
            if !shared.is_wanted.load(Ordering::Relaxed) {
                unkept.note(&shared.name, &Ok(()));
                remove(&shared.path(&store))?;
            }
            shared.parent.as_deref().map_or(Ok(()), remove)
        });
    }

    /// Whether the work would outlast its screen. `None` if there is nothing to keep.
    pub(crate) fn is_safe(&self) -> Option<bool> {
        self.has_content
            .then(|| !self.shared.is_failing.load(Ordering::Relaxed))
    }

    /// Tells the session now what the disk will hold once the write queue has caught up.
    fn note(&mut self, has_content: bool, session: &mut Session) {
        self.has_content = has_content;
        self.shared.is_wanted.store(has_content, Ordering::Relaxed);
        if let Some(store) = &session.store {
            let parent = self.shared.parent.clone().map(|parent| (parent, false));
            let own = (self.shared.path(store), has_content);
            session
                .queued_drafts
                .extend(parent.into_iter().chain([own]));
        }
    }
}

impl Shared {
    fn path(&self, store: &Store) -> PathBuf {
        store.data_path(self.location.folder).join(&self.name)
    }

    fn write(&self, store: Option<&Store>, content: Content) -> Result<()> {
        let store = store.ok_or_eyre("there is no home folder")?;
        let path = self.path(store);
        fs::create_dir_all(store.data_path(self.location.folder))?;
        let is_first = !path.exists();
        let mut lock = locked(&self.lock);
        if lock.is_none() {
            *lock = Some(Lock::take(&path)?);
        }
        write_file(&path, content)?;
        if is_first {
            self.parent.as_deref().map_or(Ok(()), remove)?;
        }
        if is_first && self.prefix == WATCHED {
            let others = self.location.files(store).into_iter().map(|(_, path)| path);
            let mut others = others.filter(|other| has_prefix(other, WATCHED) && *other != path);
            others.try_for_each(|other| remove(&other))?;
        }
        Ok(())
    }
}

impl Location {
    fn has_extension(self, path: &Path) -> bool {
        crate::text::file_name(path).ends_with(&format!(".{}", self.extension))
    }

    /// The files that no running copy has open, the newest first.
    fn files(self, store: &Store) -> Vec<(SystemTime, PathBuf)> {
        let listing = fs::read_dir(store.data_path(self.folder))
            .into_iter()
            .flatten();
        let mut files: Vec<(SystemTime, PathBuf)> = (listing.flatten().map(|entry| entry.path()))
            .filter(|path| self.has_extension(path))
            .filter(|path| path.is_file() && !Lock::is_taken(path))
            .filter_map(|path| Some((fs::metadata(&path).ok()?.modified().ok()?, path)))
            .collect();
        files.sort_by(|one, other| other.cmp(one));
        files
    }
}

/// Whether there is work of this kind to go on with.
pub(crate) fn any<W: Work>(session: &Session) -> bool {
    let Some(store) = &session.store else {
        return false;
    };
    let queued = &session.queued_drafts;
    let folder = store.data_path(W::LOCATION.folder);
    let is_ours = |path: &Path| path.parent() == Some(&folder);
    let mut files = W::LOCATION.files(store).into_iter();
    queued
        .iter()
        .any(|(path, &is_kept)| is_kept && is_ours(path))
        || files.any(|(_, path)| !queued.contains_key(&path))
}

/// A piece of work that has been read back.
pub(crate) struct Kept<W> {
    pub(crate) work: W,
    pub(crate) modified: SystemTime,
    path: PathBuf,
}

impl<W: Work> Kept<W> {
    /// The draft that goes on from this file, and takes its place at the first save.
    pub(crate) fn draft(&self) -> Draft {
        let prefix = if has_prefix(&self.path, WATCHED) {
            WATCHED
        } else {
            MADE
        };
        Draft::with(W::LOCATION, prefix, Some(self.path.clone()))
    }
}

/// A job for a worker: reads all the work of a kind, the newest first, once the writes that are
/// queued now are done. A file that cannot be read is left as it is, and the first is reported.
pub(crate) fn loader<W: Work>(
    session: &mut Session,
) -> impl FnOnce() -> (Vec<Kept<W>>, Option<Report>) + Send + use<W> {
    let store = session.store.clone();
    let wait = session.write_barrier();
    move || {
        wait();
        let mut failure: Option<Report> = None;
        let read = |(modified, path): (SystemTime, PathBuf)| match W::read(&path) {
            Ok(work) => Some(Kept {
                work,
                modified,
                path,
            }),
            Err(report) => {
                failure
                    .get_or_insert(report.wrap_err("A file cannot be read, and is left as it is"));
                None
            }
        };
        let files = store
            .map(|store| W::LOCATION.files(&store))
            .unwrap_or_default();
        (files.into_iter().filter_map(read).collect(), failure)
    }
}

/// Whether a running copy of the program is working on the draft in this file.
pub(crate) fn is_open(path: &Path) -> bool {
    Lock::is_taken(path)
}

fn has_prefix(path: &Path, prefix: &str) -> bool {
    crate::text::file_name(path).starts_with(prefix)
}

/// Removes a draft, and the lock that a killed copy has left beside it.
fn remove(path: &Path) -> Result<()> {
    if !Lock::is_taken(path) {
        let _ = fs::remove_file(Lock::path(path));
    }
    match fs::remove_file(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        removed => removed.wrap_err_with(|| format!("cannot remove {}", path.display())),
    }
}

/// Marks a draft as open. The system releases it however the program ends.
struct Lock {
    path: PathBuf,
    _file: File,
}

impl Lock {
    fn path(draft: &Path) -> PathBuf {
        draft.with_extension("lock")
    }

    fn take(draft: &Path) -> io::Result<Self> {
        let path = Self::path(draft);
        let file = File::create(&path)?;
        // Nobody else knows the name yet, so this fails only where there are no locks.
        let _ = file.try_lock();
        Ok(Self { path, _file: file })
    }

    fn is_taken(draft: &Path) -> bool {
        // NFS locks only a file that is open for writing.
        let file = File::options().write(true).open(Self::path(draft));
        file.is_ok_and(|file| matches!(file.try_lock(), Err(TryLockError::WouldBlock)))
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests;
