//! Every finished game: its record in a file of its own, and its result in an append-only index.
//!
//! A result is one line of JSON, appended in one write. So two copies need no lock, and a write
//! that is cut short spoils only its own line. Removing a game appends a tombstone.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::PathBuf;

use color_eyre::eyre::{OptionExt, Result, WrapErr};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::{AnySide, BySide};
use crate::shell::Session;
use crate::store::{Store, write_file};

/// The format's version is in the name.
const INDEX: &str = "history/index-1.jsonl";

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct GameResult {
    /// The stem of its record's file.
    pub(crate) id: String,
    /// The game's own id.
    pub(crate) game: String,
    pub(crate) time: Timestamp,
    pub(crate) players: BySide<String>,
    /// `None` for a draw.
    pub(crate) winner: Option<AnySide>,
    /// The arena or the board.
    pub(crate) place: String,
    /// A person won against a computer with hints or undo.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) helped: bool,
    /// It was the round that won a match.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) ends_match: bool,
}

#[derive(Serialize, Deserialize)]
struct Tombstone {
    removed: String,
}

impl GameResult {
    pub(crate) fn new_id(time: Timestamp) -> String {
        format!(
            "{}-{:08x}",
            time.strftime("%Y%m%d-%H%M%S"),
            crate::rng::fresh_seed() as u32
        )
    }

    pub(crate) fn record_path(&self, store: &Store) -> PathBuf {
        record_path(store, &self.game, &self.id)
    }

    fn is_sound(&self) -> bool {
        is_id(&self.id) && is_id(&self.game)
    }
}

/// An id becomes a path that may be removed, so it must be a plain word.
pub(crate) fn is_id(text: &str) -> bool {
    text.chars().all(|c| c.is_ascii_alphanumeric() || c == '-')
}

fn record_path(store: &Store, game: &str, id: &str) -> PathBuf {
    store.data_path(&format!("history/{game}/{id}.txt"))
}

/// Keeps a game. The result is tried even if the record fails, being so much smaller.
/// The result with the id `replaced` is removed only once the new one is whole.
pub(crate) fn add(
    session: &mut Session,
    result: GameResult,
    record: String,
    replaced: Option<String>,
) {
    let store = session.store.clone();
    session.has_new_history = true;
    session.queue_write(move || {
        let write = || -> Result<()> {
            let store = store.ok_or_eyre("there is no home folder")?;
            let path = result.record_path(&store);
            path.parent().map(fs::create_dir_all).transpose()?;
            let written = write_file(&path, |file| file.write_all(record.as_bytes()));
            append(&store, &result)?;
            written?;
            if let Some(id) = replaced {
                erase(&store, &result.game, id)?;
            }
            Ok(())
        };
        write().wrap_err("The game cannot be kept in the history")
    });
}

pub(crate) fn remove(session: &mut Session, result: &GameResult) {
    let Some(store) = session.store.clone() else {
        return;
    };
    let result = result.clone();
    session.queue_write(move || {
        erase(&store, &result.game, result.id).wrap_err("The game cannot be removed")
    });
}

fn erase(store: &Store, game: &str, id: String) -> io::Result<()> {
    let path = record_path(store, game, &id);
    append(store, &Tombstone { removed: id })?;
    let _ = fs::remove_file(path);
    Ok(())
}

fn append(store: &Store, entry: &impl Serialize) -> io::Result<()> {
    let mut index = File::options()
        .create(true)
        .append(true)
        .open(store.data_path(INDEX))?;
    // The line end comes first, to close a line that was cut short.
    index.write_all(format!("\n{}", serde_json::to_string(entry)?).as_bytes())?;
    index.sync_data()
}

/// Whether any game has been finished, without reading any.
pub(crate) fn exists(session: &Session) -> bool {
    let has_index = |store: &Store| store.data_path(INDEX).is_file();
    session.has_new_history
        || !session.scores().is_empty()
        || session.store.as_ref().is_some_and(has_index)
}

#[derive(Debug, Default)]
pub(crate) struct History {
    /// The newest first.
    pub(crate) results: Vec<GameResult>,
    /// What could not be read, for a warning.
    pub(crate) problem: Option<String>,
}

/// A job for a worker: reads the index once the writes that are queued now are done.
pub(crate) fn loader(session: &mut Session) -> impl FnOnce() -> History + Send + use<> {
    let (store, wait) = (session.store.clone(), session.write_barrier());
    move || {
        wait();
        let Some(path) = store.map(|store| store.data_path(INDEX)) else {
            return History::default();
        };
        let mut history = match fs::read(&path) {
            Ok(bytes) => parse(&encoding_rs::UTF_8.decode(&bytes).0),
            Err(error) if error.kind() == io::ErrorKind::NotFound => History::default(),
            Err(error) => History {
                results: Vec::new(),
                problem: Some(error.to_string()),
            },
        };
        history.problem = history
            .problem
            .map(|problem| format!("{problem}: {}", path.display()));
        history
    }
}

fn parse(index: &str) -> History {
    let (mut history, mut seen) = (History::default(), HashSet::<String>::new());
    for (number, line) in (1..)
        .zip(index.lines())
        .filter(|(_, line)| !line.trim().is_empty())
    {
        if let Some(result) = serde_json::from_str(line).ok().filter(GameResult::is_sound) {
            history.results.push(result);
        } else if let Ok(Tombstone { removed }) = serde_json::from_str(line) {
            seen.insert(removed);
        } else {
            history
                .problem
                .get_or_insert(format!("Line {number} is damaged, and left out"));
        }
    }
    history
        .results
        .retain(|result| seen.insert(result.id.clone()));
    history.results.reverse();
    history
        .results
        .sort_by_key(|result| std::cmp::Reverse(result.time));
    history
}
