//! What is remembered from run to run: scores, the last set-ups, and small facts of the games'.

use std::collections::BTreeMap;
use std::path::PathBuf;

use color_eyre::Result;
use serde::{Deserialize, Serialize};

use super::stored;
use crate::store::Store;
use crate::text::InputError;

/// The games that two players have finished against each other.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Score {
    pub(crate) game: String,
    pub(crate) players: [String; 2],
    pub(crate) wins: [u32; 2],
    pub(crate) draws: u32,
}

/// The file is changed by these rather than written over, so that running copies lose nothing.
pub(super) enum Change {
    Remember {
        section: String,
        facts: Vec<(String, String)>,
    },
    Result {
        game: String,
        players: [String; 2],
        winner: Option<usize>,
    },
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Memory {
    version: i64,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    scores: Vec<Score>,
    facts: BTreeMap<String, BTreeMap<String, String>>,
}

impl Memory {
    fn path(store: &Store) -> PathBuf {
        store.data_path("memory.toml")
    }

    pub(super) fn load(store: &Store) -> Result<Self> {
        stored::load(&Self::path(store), stored::from_toml)
    }

    pub(super) fn change_file(store: &Store, change: &Change) -> Result<()> {
        stored::update(&Self::path(store), |text| {
            let mut memory: Self = stored::from_toml(text)?;
            memory.version = stored::VERSION;
            memory.apply(change);
            toml::to_string(&memory).map_err(InputError::new)
        })
    }

    pub(super) fn recall(&self, section: &str, key: &str) -> Option<&str> {
        Some(self.facts.get(section)?.get(key)?)
    }

    pub(super) fn recall_all(&self, section: &str) -> impl Iterator<Item = (&str, &str)> {
        let facts = self.facts.get(section).into_iter().flatten();
        facts.map(|(key, value)| (key.as_str(), value.as_str()))
    }

    pub(super) fn scores(&self) -> &[Score] {
        &self.scores
    }

    pub(super) fn apply(&mut self, change: &Change) {
        match change {
            Change::Remember { section, facts } => {
                let known = self.facts.entry(section.clone()).or_default();
                known.extend(facts.iter().cloned());
            }
            Change::Result {
                game,
                players,
                winner,
            } => self.count(game, players, *winner),
        }
    }

    /// Two players have one score, whichever seats they take.
    fn count(&mut self, game: &str, players: &[String; 2], winner: Option<usize>) {
        let swapped = [players[1].clone(), players[0].clone()];
        let is_theirs = |score: &Score| {
            score.game == game && (score.players == *players || score.players == swapped)
        };
        let index = self.scores.iter().position(is_theirs).unwrap_or_else(|| {
            self.scores.push(Score {
                game: game.to_owned(),
                players: players.clone(),
                wins: [0, 0],
                draws: 0,
            });
            self.scores.len() - 1
        });
        let score = &mut self.scores[index];
        let count = match winner {
            Some(seat) => &mut score.wins[usize::from((seat == 0) != (score.players == *players))],
            None => &mut score.draws,
        };
        *count = count.saturating_add(1);
    }
}
