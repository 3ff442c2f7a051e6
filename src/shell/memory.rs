//! What is remembered from run to run: names, the last set-ups, and small facts of the games'.

use std::collections::BTreeMap;
use std::path::PathBuf;

use color_eyre::Result;
use serde::{Deserialize, Serialize};

use super::stored;
use crate::store::Store;
use crate::text::InputError;

/// The games that two players finished against each other before a history was kept.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Score {
    pub(crate) game: String,
    pub(crate) players: [String; 2],
    pub(crate) wins: [u32; 2],
    pub(crate) draws: u32,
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

    /// Adds to what the file holds now, so that running copies keep each other's facts.
    pub(super) fn add_to_file(
        store: &Store,
        section: &str,
        facts: &[(String, String)],
    ) -> Result<()> {
        stored::update(&Self::path(store), |text| {
            let mut memory: Self = stored::from_toml(text)?;
            memory.version = stored::VERSION;
            memory.add(section, facts);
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

    pub(super) fn add(&mut self, section: &str, facts: &[(String, String)]) {
        let known = self.facts.entry(section.to_owned()).or_default();
        known.extend(facts.iter().cloned());
    }
}
