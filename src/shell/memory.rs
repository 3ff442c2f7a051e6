//! What is remembered from run to run. Each part of the program has its own struct in one file.

use std::path::PathBuf;

use color_eyre::Result;
use serde::Serialize;
use serde::de::DeserializeOwned;
use toml::{Table, Value};

use super::stored;
use crate::store::Store;
use crate::text::InputError;

const VERSION: i64 = 2;

/// A struct that is kept in `memory.toml`. It holds ids, and never the words that a screen shows.
pub(crate) trait Remembered: Default + Serialize + DeserializeOwned + 'static {
    /// The keys that lead to its table, which must never change.
    const PATH: &[&str];
}

#[derive(Debug, Default)]
pub(super) struct Memory(Table);

impl Memory {
    fn path(store: &Store) -> PathBuf {
        store.data_path("memory.toml")
    }

    fn parse(text: &str) -> Result<Self, InputError> {
        stored::from_toml(text, VERSION).map(Self)
    }

    pub(super) fn load(store: &Store) -> Result<Self> {
        stored::load(&Self::path(store), Self::parse)
    }

    /// Changes what the file holds now, so that running copies keep each other's changes.
    pub(super) fn change_file<T: Remembered>(
        store: &Store,
        change: impl FnOnce(&mut T),
    ) -> Result<()> {
        stored::update(&Self::path(store), |text| {
            let mut memory = Self::parse(text)?;
            let mut part: T = memory.get()?;
            change(&mut part);
            memory.set(&part)?;
            memory.0.insert("version".to_owned(), VERSION.into());
            toml::to_string(&memory.0).map_err(InputError::new)
        })
    }

    pub(super) fn get<T: Remembered>(&self) -> Result<T, InputError> {
        let mut table = &self.0;
        for &key in T::PATH {
            match table.get(key) {
                Some(Value::Table(inner)) => table = inner,
                Some(_) => return Err(not_a_table(key)),
                None => return Ok(T::default()),
            }
        }
        table.clone().try_into().map_err(|error| {
            let cause = error.to_string().trim().replace('\n', " ");
            InputError::new(format!("in [{}]: {cause}", T::PATH.join(".")))
        })
    }

    pub(super) fn set<T: Remembered>(&mut self, part: &T) -> Result<(), InputError> {
        let mut table = &mut self.0;
        for &key in T::PATH {
            let inner = table.entry(key).or_insert_with(|| Table::new().into());
            table = inner.as_table_mut().ok_or_else(|| not_a_table(key))?;
        }
        *table = Table::try_from(part).map_err(InputError::new)?;
        Ok(())
    }
}

fn not_a_table(key: &str) -> InputError {
    InputError::new(format!("`{key}` should be a table"))
}
