//! Every finished game: its record in a file of its own, and its result in an append-only index.
//!
//! An entry is one line of JSON, appended in one write. So two copies need no lock, and a write
//! that is cut short spoils only its own line. Removing a game appends a tombstone.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::{fs, io};

use color_eyre::eyre::{OptionExt, WrapErr};
use serde::{Deserialize, Serialize};

use super::Identity;
use super::party::Party;
use super::result::{GameResult, Id, Match, record_path};
use crate::shell::Session;
use crate::store::{Store, append_line, write_file};

/// The format's version is in the name.
const INDEX: &str = "history/index-2.jsonl";

/// A line of the index.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(untagged)]
enum Entry {
    Result(GameResult),
    /// As it stands now, in place of any earlier line of it.
    Party {
        party: Party,
    },
    Removal {
        removed: Id,
    },
    /// It applies to the lines before it.
    Renaming {
        renamed: String,
        to: String,
    },
}

#[derive(Debug, Default)]
pub(crate) struct History {
    /// The newest first, once loaded.
    pub(crate) results: Vec<GameResult>,
    /// Likewise.
    pub(crate) parties: Vec<Party>,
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
            Entry::Party { party } => {
                self.parties.retain(|other| other.id != party.id);
                self.parties.push(party);
            }
            Entry::Renaming { renamed, to } => {
                let old = Identity::Person(renamed);
                let players = self.results.iter_mut().flat_map(|it| it.players.iter_mut());
                let guests = self.parties.iter_mut().flat_map(|it| &mut it.guests);
                for who in players.chain(guests.map(|guest| &mut guest.who)) {
                    if *who == old {
                        *who = Identity::Person(to.clone());
                    }
                }
            }
            Entry::Removal { removed } => {
                self.parties.retain(|party| party.id != removed);
                self.results.retain(|result| result.id != removed);
                self.seen.insert(removed);
            }
        }
    }

    fn parse<'a>(lines: impl Iterator<Item = &'a str>) -> Self {
        let mut history = Self::default();
        let is_sound = |entry: &Entry| match entry {
            Entry::Result(result) => result.is_sound(),
            Entry::Party { party } => party.is_sound(),
            Entry::Removal { .. } | Entry::Renaming { .. } => true,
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
        history.parties.reverse();
        for party in &mut history.parties {
            while party.take_result(&history.results) {}
        }
        history
    }

    /// The one that was played last comes first.
    pub(crate) fn matches(&self) -> Vec<Match> {
        let mut matches: Vec<Match> = Vec::new();
        let mut places: HashMap<&Id, usize> = HashMap::new();
        for result in &self.results {
            let place = *places.entry(&result.match_id).or_insert(matches.len());
            match matches.get_mut(place) {
                Some(found) => found.earlier.insert(0, result.clone()),
                None => matches.push(Match {
                    earlier: Vec::new(),
                    last: result.clone(),
                }),
            }
        }
        matches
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
            let path = record_path(store, &result.game, &result.id);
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

pub(crate) fn remove_match(found: &Match, session: &mut Session) {
    for round in found.rounds().cloned() {
        let tombstone = note_removal(&round.id, session);
        queue(session, "The match cannot be removed", move |store| {
            erase(store, &tombstone, &round.game, &round.id)
        });
    }
}

pub(crate) fn keep_party(party: &Party, session: &mut Session) {
    let party = party.clone();
    append(Entry::Party { party }, "The party cannot be kept", session);
}

/// Counts the party's next match, if it has ended in this run.
pub(crate) fn catch_up(party: &mut Party, session: &mut Session) {
    if party.take_result(results_of_this_run(session)) {
        keep_party(party, session);
    }
}

/// Its matches stay.
pub(crate) fn remove_party(party: &Party, session: &mut Session) {
    let removed = party.id.clone();
    append(
        Entry::Removal { removed },
        "The party cannot be removed",
        session,
    );
}

pub(crate) fn rename(old: &str, new: &str, session: &mut Session) {
    if exists(session) {
        let entry = Entry::Renaming {
            renamed: old.to_owned(),
            to: new.to_owned(),
        };
        append(entry, "The name cannot be changed in the history", session);
    }
}

fn append(entry: Entry, failure: &'static str, session: &mut Session) {
    let line = note(entry, session);
    queue(session, failure, move |store| {
        append_line(&store.data_path(INDEX), &line)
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

/// Whether anything has been kept, without reading it.
pub(crate) fn exists(session: &Session) -> bool {
    let has_index = |store: &Store| store.data_path(INDEX).is_file();
    let run = session.shared::<ThisRun>();
    run.is_some_and(|run| !run.lines.is_empty()) || session.store.as_ref().is_some_and(has_index)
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
