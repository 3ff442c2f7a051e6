//! `history/index-1.jsonl`, which had display names for seats and did not group rounds into
//! matches; and the scores that came before it.

use std::collections::HashSet;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use color_eyre::eyre::{Result, WrapErr};
use jiff::Timestamp;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::store::{Store, append_line};

/// The totals of a pair, from the release that kept no records.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Score {
    pub(super) game: String,
    pub(super) players: [String; 2],
    pub(super) wins: [u16; 2],
    pub(super) draws: u16,
}

/// From the weakest.
pub(super) const LEVELS: [&str; 4] = ["easy", "medium", "hard", "expert"];

/// A round that follows a longer pause is taken for the start of another match.
const LONGEST_PAUSE_SECONDS: i64 = 3600;

#[derive(Deserialize)]
struct OldResult {
    id: String,
    game: String,
    time: Timestamp,
    players: [String; 2],
    winner: Option<usize>,
    place: String,
    #[serde(default)]
    helped: bool,
    #[serde(default)]
    ends_match: bool,
}

#[derive(Deserialize)]
struct Tombstone {
    removed: String,
}

#[derive(Default)]
pub(super) struct OldHistory {
    /// The oldest first.
    results: Vec<OldResult>,
    /// They are carried over, so that they can still be repaired.
    damaged_lines: Vec<String>,
}

impl OldHistory {
    fn path(store: &Store) -> PathBuf {
        store.data_path("history/index-1.jsonl")
    }

    pub(super) fn is_in(store: &Store) -> bool {
        Self::path(store).is_file()
    }

    pub(super) fn load(store: &Store) -> Result<Self> {
        let mut history = Self::default();
        let mut seen: HashSet<String> = HashSet::new();
        let text = read_if_there(&Self::path(store))?;
        for line in text.lines().filter(|line| !line.trim().is_empty()) {
            let result = serde_json::from_str::<OldResult>(line).ok();
            if let Some(mut result) = result.filter(|it| it.winner.is_none_or(|side| side < 2)) {
                // Only Tron had matches of several rounds.
                result.ends_match |= result.game != "tron";
                history.results.push(result);
            } else if let Ok(Tombstone { removed }) = serde_json::from_str(line) {
                seen.insert(removed);
            } else {
                history.damaged_lines.push(line.to_owned());
            }
        }
        (history.results).retain(|result| seen.insert(result.id.clone()));
        Ok(history)
    }

    /// The person, the game and the level of each win that earned a star.
    pub(super) fn levels_beaten(&self) -> impl Iterator<Item = (&str, &str, usize)> {
        let counted = (self.results.iter()).filter(|result| result.ends_match && !result.helped);
        counted.filter_map(|result| {
            let winner = &result.players[result.winner?];
            let level = level_named(&result.players[1 - result.winner?])?;
            let is_person = seat(winner).get("person").is_some();
            is_person.then_some((winner.as_str(), result.game.as_str(), level))
        })
    }

    /// Adds to the new index whatever it does not have yet.
    pub(super) fn write(&self, scores: &[Score], store: &Store) -> Result<()> {
        let mut lines: Vec<String> = Vec::new();
        for (number, score) in scores.iter().enumerate() {
            lines.extend(results_of_score(number, score));
        }
        for rounds in self.matches() {
            lines.extend(results_of_match(rounds));
        }
        lines.extend(self.damaged_lines.iter().cloned());

        let path = store.data_path("history/index-2.jsonl");
        let present = read_if_there(&path)?;
        let present: HashSet<&str> = present.lines().collect();
        lines.retain(|line| !present.contains(line.as_str()));
        if lines.is_empty() {
            Ok(())
        } else if path.exists() {
            append_line(&path, &lines.join("\n")).wrap_err_with(|| path.display().to_string())
        } else {
            super::write(&path, lines.join("\n").as_bytes())
        }
    }

    pub(super) fn remove(store: &Store) -> Result<()> {
        let path = Self::path(store);
        if path.is_file() {
            fs::remove_file(&path).wrap_err_with(|| format!("cannot remove {}", path.display()))?;
        }
        Ok(())
    }

    /// The index did not say where a match began, so that is inferred.
    fn matches(&self) -> Vec<&[OldResult]> {
        let is_continued = |earlier: &OldResult, later: &OldResult| {
            !earlier.ends_match
                && earlier.game == later.game
                && earlier.players == later.players
                && later.time.as_second() - earlier.time.as_second() <= LONGEST_PAUSE_SECONDS
        };
        let mut matches: Vec<&[OldResult]> = Vec::new();
        for rounds in self.results.chunk_by(is_continued) {
            // Rounds that would put the loser level belong to a match that was abandoned.
            let start = (0..rounds.len()).find(|&start| is_possible_match(&rounds[start..]));
            let (abandoned, last) = rounds.split_at(start.unwrap_or(0));
            matches.extend([abandoned, last]);
        }
        matches
    }
}

fn is_possible_match(rounds: &[OldResult]) -> bool {
    let wins = |side: usize| rounds.iter().filter(|it| it.winner == Some(side)).count();
    match rounds.last() {
        Some(&OldResult {
            ends_match: true,
            winner: Some(winner),
            ..
        }) => wins(winner) > wins(1 - winner),
        _ => true,
    }
}

fn results_of_match(rounds: &[OldResult]) -> Vec<String> {
    let mut score: [u32; 2] = [0, 0];
    let mut lines: Vec<String> = Vec::new();
    for round in rounds {
        if let Some(winner) = round.winner {
            score[winner] += 1;
        }
        let line = json!({
            "id": round.id,
            "game": round.game,
            "time": round.time,
            "players": round.players.each_ref().map(|name| seat(name)),
            "winner": round.winner,
            "place": round.place,
            "helped": round.helped,
            "match": rounds[0].id,
            "score": score,
            "ends_match": round.ends_match,
        });
        lines.push(line.to_string());
    }
    lines
}

/// Each game that a score counts becomes a result with no time and no record.
fn results_of_score(number: usize, score: &Score) -> impl Iterator<Item = String> {
    let repeated = |winner: Option<usize>, count: u16| std::iter::repeat_n(winner, count.into());
    let winners = repeated(Some(0), score.wins[0])
        .chain(repeated(Some(1), score.wins[1]))
        .chain(repeated(None, score.draws));
    winners.enumerate().map(move |(index, winner)| {
        let id = format!("score-{number}-{index}");
        let line = json!({
            "id": id,
            "game": score.game,
            "players": score.players.each_ref().map(|name| seat(name)),
            "winner": winner,
            "match": id,
            "ends_match": true,
        });
        line.to_string()
    })
}

/// The seat that a display name stood for.
fn seat(name: &str) -> Value {
    // The second of two equal names had this suffix.
    let first_name = name.strip_suffix(" 2").unwrap_or(name);
    match level_named(name) {
        Some(level) => json!({ "computer": LEVELS[level] }),
        None if first_name.eq_ignore_ascii_case("your bot") => json!("bot"),
        None => json!({ "person": name }),
    }
}

/// Reads `hard`, `Computer (hard)` or `Computer (hard) 2` as an index of [`LEVELS`].
pub(super) fn level_named(name: &str) -> Option<usize> {
    LEVELS.iter().position(|&level| {
        let computer = format!("Computer ({level})");
        name == level || name.strip_suffix(" 2").unwrap_or(name) == computer
    })
}

fn read_if_there(path: &Path) -> Result<String> {
    match fs::read(path) {
        Ok(bytes) => Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned()),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(String::new()),
        Err(error) => Err(error).wrap_err_with(|| path.display().to_string()),
    }
}
