//! Unfinished games, kept on disk after every turn.
//!
//! Each game has a file of its own, and beside it a lock file that the copy of the program which
//! plays it holds. So two copies never write the same file, and a killed one leaves no stale lock.

use std::fmt::{self, Display};
use std::fs::{self, File, TryLockError};
use std::io::{self, BufRead};
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use color_eyre::eyre::{Report, Result, WrapErr, bail, ensure};

use crate::console::Source;
use crate::gangsters::formats::record;
use crate::gangsters::players::Players;
use crate::gangsters::rules::Game;
use crate::shell::Session;
use crate::store::write_atomically;
use crate::text::{InputError, Lines, printable, quote};

const FOLDER: &str = "gangsters";
const VERSION: u32 = 1;

/// A record, under comments that say who plays it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Saved {
    pub(super) board_name: String,
    pub(super) players: Players,
    pub(super) game: Game,
}

impl Display for Saved {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "# trojka gangsters save: {VERSION}")?;
        writeln!(f, "# board: {}", printable(&self.board_name))?;
        writeln!(f, "# red: {}", self.players.red)?;
        writeln!(f, "# green: {}", self.players.green)?;
        writeln!(f, "# think: {}", self.players.think.as_millis())?;
        writeln!(f, "# seed: {}", self.players.seed)?;
        writeln!(f, "# turns: {}", self.game.turns().len())?;
        self.game.fmt(f)
    }
}

impl Saved {
    pub(super) fn load(path: &Path) -> Result<Self> {
        let saved = Source::File(path.to_owned()).read(Self::read);
        saved.wrap_err("A saved game cannot be read, and is left as it is")
    }

    fn read(input: impl BufRead) -> Result<Self> {
        let lines = &mut Lines::new(input);
        let version: u32 = field(lines, "trojka gangsters save")?;
        ensure!(
            version == VERSION,
            "it has version {version}, and this trojka reads {VERSION}"
        );
        let board_name = field(lines, "board")?;
        let players = Players {
            red: field(lines, "red")?,
            green: field(lines, "green")?,
            think: Duration::from_millis(field(lines, "think")?),
            seed: field(lines, "seed")?,
        };
        let expected: usize = field(lines, "turns")?;
        let game = record::read(lines)?;
        // Cut short at the end of a line, a record would still be a record.
        let found = game.turns().len();
        ensure!(
            found == expected,
            "it should have {expected} turns, and has {found}"
        );
        Ok(Self {
            board_name,
            players,
            game,
        })
    }
}

/// Reads the line `# name: value`.
fn field<T: FromStr>(lines: &mut Lines<impl BufRead>, name: &str) -> Result<T, InputError> {
    let number = lines.count() + 1;
    let text = lines.read()?.map(|line| line.text).unwrap_or_default();
    let value = text.strip_prefix(&format!("# {name}:"));
    value
        .and_then(|value| value.trim().parse().ok())
        .ok_or_else(|| {
            let cause = format!("found {}, expected `# {name}:` and its value", quote(&text));
            InputError::new(cause).at_line(number)
        })
}

/// The saves that no running copy is playing, the newest first.
pub(super) fn waiting(session: &Session) -> impl Iterator<Item = PathBuf> + use<> {
    let listing = folder(session).and_then(|folder| fs::read_dir(folder).ok());
    let mut saves: Vec<_> = (listing.into_iter().flatten())
        .filter_map(|entry| {
            let path = entry.ok()?.path();
            let facts = fs::metadata(&path).ok()?;
            (facts.is_file() && path.extension()? == "txt").then(|| (facts.modified().ok(), path))
        })
        .collect();
    saves.sort();
    let is_free = |path: &PathBuf| !File::open(lock_path(path)).is_ok_and(|lock| is_taken(&lock));
    saves
        .into_iter()
        .rev()
        .map(|(_, path)| path)
        .filter(is_free)
}

fn folder(session: &Session) -> Option<PathBuf> {
    Some(session.store.as_ref()?.data_path(FOLDER))
}

fn lock_path(save: &Path) -> PathBuf {
    save.with_extension("lock")
}

/// Takes a lock, or says that another has it. A file system without locks lets everyone in.
fn is_taken(lock: &File) -> bool {
    matches!(lock.try_lock(), Err(TryLockError::WouldBlock))
}

/// The file of a game that this copy plays.
struct Claim {
    path: PathBuf,
    _lock: Option<File>,
}

impl Claim {
    fn create(folder: &Path) -> io::Result<Self> {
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
}

/// What the screen shares with the thread that writes.
#[derive(Default)]
struct Slot {
    folder: Option<PathBuf>,
    /// The latest wish that the disk has not seen.
    wish: Mutex<Option<Wish>>,
    claim: Mutex<Option<Claim>>,
    is_failing: AtomicBool,
    /// A failure that the user has not been told of.
    trouble: Mutex<Option<Report>>,
}

enum Wish {
    Keep(Box<Saved>),
    Remove,
}

impl Slot {
    /// Only the first of a run of failures is trouble, so that play is not interrupted each turn.
    fn flush(&self) {
        let mut claim = locked(&self.claim);
        let Some(wish) = locked(&self.wish).take() else {
            return;
        };
        let done = self.grant(&wish, &mut claim);
        let was_failing = self.is_failing.swap(done.is_err(), Ordering::Relaxed);
        if let (Err(report), false) = (done, was_failing) {
            *locked(&self.trouble) = Some(report.wrap_err(match wish {
                Wish::Keep(_) => "The game is not being saved, but you can play on",
                Wish::Remove => "The game's save cannot be removed",
            }));
        }
    }

    fn grant(&self, wish: &Wish, claim: &mut Option<Claim>) -> Result<()> {
        match (wish, claim.as_ref(), &self.folder) {
            (Wish::Keep(_), _, None) => bail!("there is no home folder"),
            (Wish::Keep(saved), _, Some(folder)) => {
                let claim = match claim {
                    Some(claim) => claim,
                    None => claim.insert(Claim::create(folder)?),
                };
                write_atomically(&claim.path, |file| write!(file, "{saved}"))?;
            }
            (Wish::Remove, Some(Claim { path, .. }), _) => {
                for path in [path.clone(), lock_path(path)] {
                    match fs::remove_file(path) {
                        Err(error) if error.kind() != io::ErrorKind::NotFound => bail!(error),
                        _ => {}
                    }
                }
                *claim = None;
            }
            (Wish::Remove, None, _) => {}
        }
        Ok(())
    }
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Keeps one game's file up to date, off the screen's thread.
pub(super) struct Autosave {
    slot: Arc<Slot>,
    has_game: bool,
}

impl Autosave {
    /// For a new game, which gets its file with its first turn.
    pub(super) fn new(session: &Session) -> Self {
        let slot = Slot {
            folder: folder(session),
            ..Slot::default()
        };
        Self {
            slot: Arc::new(slot),
            has_game: false,
        }
    }

    /// Takes over a save. One that cannot be read is never claimed, and so never overwritten.
    pub(super) fn resume(path: &Path, session: &Session) -> Result<(Saved, Self)> {
        let lock = File::open(lock_path(path)).or_else(|_| File::create(lock_path(path)));
        let lock = lock.ok();
        ensure!(
            !lock.as_ref().is_some_and(is_taken),
            "another trojka is playing that game"
        );
        let saved = Saved::load(path)?;
        let mut autosave = Self::new(session);
        autosave.has_game = true;
        *locked(&autosave.slot.claim) = Some(Claim {
            path: path.to_owned(),
            _lock: lock,
        });
        Ok((saved, autosave))
    }

    /// Saves the game, or with `None` removes its save.
    pub(super) fn keep(&mut self, saved: Option<Saved>, session: &mut Session) {
        self.has_game = saved.is_some();
        *locked(&self.slot.wish) = Some(saved.map(Box::new).map_or(Wish::Remove, Wish::Keep));
        let slot = Arc::clone(&self.slot);
        session.queue_write(move || {
            slot.flush();
            locked(&slot.trouble).take().map_or(Ok(()), Err)
        });
    }

    /// Whether the game would outlast its screen. `None` if there is nothing to keep.
    pub(super) fn is_safe(&self) -> Option<bool> {
        self.has_game
            .then(|| !self.slot.is_failing.load(Ordering::Relaxed))
    }
}

/// The page below looks for waiting games at once, so the last write and the unlocking cannot wait.
impl Drop for Autosave {
    fn drop(&mut self) {
        self.slot.flush();
        *locked(&self.slot.claim) = None;
    }
}
