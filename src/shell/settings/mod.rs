//! The schema of `settings.toml`.

mod edit;
mod environment;
mod flags;

use std::collections::BTreeMap;
use std::fmt::{self, Display};
use std::path::PathBuf;

use clap::ValueEnum;
use serde::Deserialize;
use toml::Spanned;
use unicode_width::UnicodeWidthStr;

use super::keys::{AnyKeyTable, Keyboard, Keymap, SettingError, UserKeys};
use super::stored;
use super::theme::{Depth, Palette};
use crate::store::Store;
use crate::terminal::graphics::GraphicsMode;
use crate::text::{InputError, is_unprintable, quote};

pub(crate) use edit::set;
pub(crate) use environment::Environment;
pub(crate) use flags::DisplayFlags;

const VERSION: i64 = 1;
const MAX_NAME_WIDTH: usize = 16;

/// The settings file as it is written.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
struct File {
    #[serde(rename = "version")]
    _version: i64,
    #[serde(deserialize_with = "one_of")]
    theme: Palette,
    #[serde(deserialize_with = "one_of")]
    colors: Depth,
    #[serde(deserialize_with = "one_of")]
    graphics: GraphicsMode,
    ascii: Option<bool>,
    less_motion: bool,
    #[serde(deserialize_with = "one_of")]
    keyboard: Keyboard,
    names: Names,
    defaults: Defaults,
    keys: UserKeys,
}

/// What each game's set-up page opens with, by game and field.
type Defaults = BTreeMap<Spanned<String>, BTreeMap<Spanned<String>, String>>;

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Names {
    #[serde(deserialize_with = "player_name")]
    pub(crate) first: String,
    #[serde(deserialize_with = "player_name")]
    pub(crate) second: String,
}

/// Reads an option by its name in any case. `256` needs no quotes.
fn one_of<'de, D: serde::Deserializer<'de>, T: ValueEnum>(source: D) -> Result<T, D::Error> {
    let value = toml::Value::deserialize(source)?;
    let word = value
        .as_str()
        .map_or_else(|| value.to_string(), str::to_owned);
    T::from_str(word.trim(), true).map_err(|_| {
        let names: Vec<String> = T::value_variants().iter().map(option_name).collect();
        let found = quote(&word);
        let options = names.join(", ");
        serde::de::Error::custom(format!("found {found}, expected one of {options}"))
    })
}

/// What the file and the settings page call an option.
pub(crate) fn option_name(option: &impl ValueEnum) -> String {
    let value = option.to_possible_value().unwrap_or_default();
    value.get_name().to_owned()
}

fn player_name<'de, D: serde::Deserializer<'de>>(source: D) -> Result<String, D::Error> {
    check_name(&String::deserialize(source)?).map_err(serde::de::Error::custom)
}

/// A name must fit a score line, and stay one line wherever it is shown or saved.
pub(crate) fn check_name(name: &str) -> Result<String, String> {
    if name.contains(is_unprintable) {
        let name = quote(name);
        return Err(format!("the name {name} has a control character in it"));
    }
    if name.chars().count().max(name.width()) > MAX_NAME_WIDTH {
        return Err(format!(
            "a name is at most {MAX_NAME_WIDTH} characters wide"
        ));
    }
    Ok(name.trim().to_owned())
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Settings {
    pub(crate) palette: Palette,
    pub(crate) depth: Depth,
    pub(crate) graphics: GraphicsMode,
    /// `None` leaves it to the terminal.
    pub(crate) ascii: Option<bool>,
    pub(crate) less_motion: bool,
    pub(crate) keymap: Keymap,
    pub(crate) names: Names,
    pub(crate) defaults: Defaults,
    /// The text that all this was read from, so that a change keeps its comments.
    text: String,
}

impl Settings {
    pub(crate) fn path(store: &Store) -> PathBuf {
        store.config_path("settings.toml")
    }

    pub(crate) fn load(store: &Store) -> color_eyre::Result<Self> {
        stored::load(&Self::path(store), Self::parse)
    }

    pub(crate) fn parse(text: &str) -> Result<Self, InputError> {
        let file: File = stored::from_toml(text, VERSION)?;
        Ok(Self {
            palette: file.theme,
            depth: file.colors,
            graphics: file.graphics,
            ascii: file.ascii,
            less_motion: file.less_motion,
            keymap: Keymap::new(file.keyboard, file.keys),
            names: file.names,
            defaults: file.defaults,
            text: text.to_owned(),
        })
    }

    /// Refuses keys that clash, and screens, actions or games that do not exist.
    pub(crate) fn check(&self, tables: &[AnyKeyTable], games: &[&str]) -> Result<(), InputError> {
        let mut named = self.defaults.keys();
        let checked = match named.find(|id| !games.contains(&id.get_ref().as_str())) {
            Some(game) => Err(SettingError::unknown("game", game, games.iter().copied())),
            None => self.keymap.check(tables),
        };
        checked.map_err(|error| self.error_at(error.offset, &error.cause))
    }

    /// What is amiss but does no harm, so that the file still opens.
    pub(crate) fn warning(&self) -> Option<InputError> {
        let error = self.keymap.dead_key()?;
        Some(self.error_at(error.offset, &error.cause))
    }

    pub(super) fn error_at(&self, offset: usize, cause: &str) -> InputError {
        stored::error_at(&self.text, offset, cause)
    }
}

impl Display for Settings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
