//! Every finished game: its record in a file of its own, and its result in an append-only index.
//!
//! An entry is one line of JSON, appended in one write. So two copies need no lock, and a write
//! that is cut short spoils only its own line. Removing a game appends a tombstone.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::fmt::{self, Display};
use std::path::PathBuf;
use std::str::FromStr;
use std::{fs, io};

use color_eyre::eyre::{OptionExt, Result, WrapErr};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::{AnySide, BySide, Identity};
use crate::shell::Session;
use crate::store::{Store, append_line, write_file};

/// The format's version is in the name.
const INDEX: &str = "history/index-2.jsonl";
const PARTY_PREFIX: &str = "party-";

/// Names a result or a match. It may become part of a path that is removed, so it is a plain word.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct Id(String);

impl Id {
    pub(crate) fn new(session: &Session) -> Self {
        let time = session.time().timestamp().strftime("%Y%m%d-%H%M%S");
        // Not the session's generator, whose seed two runs may share.
        Self(format!("{time}-{:08x}", crate::rng::fresh_seed() as u32))
    }

    pub(super) fn is_of_party(&self) -> bool {
        self.0.starts_with(PARTY_PREFIX)
    }

    /// Without its last part.
    pub(super) fn parent(&self) -> Option<Self> {
        let (parent, _) = self.0.rsplit_once('-')?;
        Some(Self(parent.to_owned()))
    }
}

fn is_plain_word(text: &str) -> bool {
    !text.is_empty() && text.chars().all(|c| c.is_ascii_alphanumeric() || c == '-')
}

impl TryFrom<String> for Id {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        if is_plain_word(&text) {
            Ok(Self(text))
        } else {
            Err("an id has only letters, digits and `-`")
        }
    }
}

impl FromStr for Id {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.to_owned().try_into()
    }
}

impl Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

/// How one game or round ended.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct GameResult {
    /// The stem of its record's file.
    pub(crate) id: Id,
    /// The game's own id.
    pub(crate) game: String,
    /// A result without a time has no record either.
    pub(crate) time: Option<Timestamp>,
    pub(crate) players: BySide<Identity>,
    /// `None` for a draw.
    pub(crate) winner: Option<AnySide>,
    /// The arena or the board.
    #[serde(default)]
    pub(crate) place: String,
    /// A person won against a computer with hints or undo.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) helped: bool,
    #[serde(rename = "match")]
    pub(crate) match_id: Id,
    /// The rounds won in its match, this one included.
    #[serde(default)]
    pub(crate) score: BySide<u32>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) ends_match: bool,
}

impl GameResult {
    pub(crate) fn record_path(&self, store: &Store) -> PathBuf {
        record_path(store, &self.game, &self.id)
    }

    pub(crate) fn names(&self) -> BySide<String> {
        Identity::participants(&self.players).map(|who| who.name)
    }
}

fn record_path(store: &Store, game: &str, id: &Id) -> PathBuf {
    store.data_path(&format!("history/{game}/{id}.txt"))
}

/// A line of the index.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(untagged)]
enum Entry {
    Result(GameResult),
    Removal { removed: Id },
}

#[derive(Debug, Default)]
pub(crate) struct History {
    /// The newest first, once loaded.
    pub(crate) results: Vec<GameResult>,
    /// What could not be read, for a warning.
    pub(crate) problem: Option<String>,
    seen: HashSet<Id>,
}

impl History {
    fn apply(&mut self, entry: Entry) {
        match entry {
            Entry::Result(result) => {
                if self.seen.insert(result.id.clone()) {
                    self.results.push(result);
                }
            }
            Entry::Removal { removed } => {
                self.results.retain(|result| result.id != removed);
                self.seen.insert(removed);
            }
        }
    }

    fn parse<'a>(lines: impl Iterator<Item = &'a str>) -> Self {
        let mut history = Self::default();
        let is_sound = |entry: &Entry| match entry {
            Entry::Result(result) => is_plain_word(&result.game),
            Entry::Removal { .. } => true,
        };
        for (number, line) in (1..).zip(lines) {
            if let Some(entry) = serde_json::from_str(line).ok().filter(is_sound) {
                history.apply(entry);
            } else if !line.trim().is_empty() && history.problem.is_none() {
                history.problem = Some(format!("Line {number} is damaged, and left out"));
            }
        }
        history.results.reverse();
        history.results.sort_by_key(|result| Reverse(result.time));
        history
    }
}

/// What has been added since the program started. The disk may not have it yet, or ever.
#[derive(Default)]
struct ThisRun {
    lines: Vec<String>,
    history: History,
}

/// Adds an entry to this run's history, and gives its line for the index.
fn note(entry: Entry, session: &mut Session) -> String {
    let line = serde_json::to_string(&entry).unwrap_or_default();
    let run: &mut ThisRun = session.shared_mut();
    run.lines.push(line.clone());
    run.history.apply(entry);
    line
}

/// The results since the program started.
pub(super) fn results_of_this_run(session: &Session) -> &[GameResult] {
    let run = session.shared::<ThisRun>();
    run.map_or(&[], |run| &run.history.results)
}

/// Keeps a game. The result is tried even if the record fails, being so much smaller.
/// The result with the id `replaced` is removed only once the new one is whole.
pub(super) fn add(session: &mut Session, result: GameResult, record: String, replaced: Option<Id>) {
    let line = note(Entry::Result(result.clone()), session);
    let removal = replaced.map(|id| (note_removal(&id, session), id));
    queue(
        session,
        "The game cannot be kept in the history",
        move |store| {
            let path = result.record_path(store);
            path.parent().map(fs::create_dir_all).transpose()?;
            let written = write_file(&path, |file| file.write_all(record.as_bytes()));
            append_line(&store.data_path(INDEX), &line)?;
            written?;
            match removal {
                Some((tombstone, id)) => erase(store, &tombstone, &result.game, &id),
                None => Ok(()),
            }
        },
    );
}

pub(crate) fn remove(session: &mut Session, result: &GameResult) {
    let tombstone = note_removal(&result.id, session);
    let result = result.clone();
    queue(session, "The game cannot be removed", move |store| {
        erase(store, &tombstone, &result.game, &result.id)
    });
}

fn note_removal(id: &Id, session: &mut Session) -> String {
    let removed = id.clone();
    note(Entry::Removal { removed }, session)
}

fn erase(store: &Store, tombstone: &str, game: &str, id: &Id) -> io::Result<()> {
    append_line(&store.data_path(INDEX), tombstone)?;
    let _ = fs::remove_file(record_path(store, game, id));
    Ok(())
}

fn queue(
    session: &mut Session,
    failure: &'static str,
    write: impl FnOnce(&Store) -> io::Result<()> + Send + 'static,
) {
    let store = session.store.clone();
    session.queue_write(move || {
        let store = store.ok_or_eyre("there is no home folder");
        let written = store.and_then(|store| Ok(write(&store)?));
        written.wrap_err(failure)
    });
}

/// Whether any game has been finished, without reading any.
pub(crate) fn exists(session: &Session) -> bool {
    let has_index = |store: &Store| store.data_path(INDEX).is_file();
    !results_of_this_run(session).is_empty() || session.store.as_ref().is_some_and(has_index)
}

/// A job for a worker: reads the index once the writes that are queued now are done.
pub(crate) fn loader(session: &mut Session) -> impl FnOnce() -> History + Send + use<> {
    let path = session.store.as_ref().map(|store| store.data_path(INDEX));
    let run_lines = session.shared_mut::<ThisRun>().lines.clone();
    let wait = session.write_barrier();
    move || {
        wait();
        let (bytes, failure) = match path.as_ref().map(fs::read) {
            Some(Ok(bytes)) => (bytes, None),
            Some(Err(error)) if error.kind() != io::ErrorKind::NotFound => {
                (Vec::new(), Some(error.to_string()))
            }
            _ => (Vec::new(), None),
        };
        let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
        let written: HashSet<&str> = text.lines().collect();
        let unwritten = (run_lines.iter().map(String::as_str)).filter(|it| !written.contains(it));
        let mut history = History::parse(text.lines().chain(unwritten));
        if let (Some(problem), Some(path)) = (failure.or(history.problem.take()), path) {
            history.problem = Some(format!("{problem}: {}", path.display()));
        }
        history
    }
}
