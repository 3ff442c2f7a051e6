//! The user's settings, and what the terminal and the command line add to them.

use std::collections::BTreeMap;
use std::fmt::{self, Display};
use std::path::PathBuf;

use clap::ValueEnum;
use serde::Deserialize;
use toml::Spanned;
use toml_edit::{DocumentMut, Item, Value};

use super::keys::{Changes, Keyboard, Keymap, Table};
use super::theme::{Depth, Palette};
use super::{Theme, stored};
use crate::store::Store;
use crate::text::{InputError, is_unprintable, quote};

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
    ascii: bool,
    less_motion: bool,
    #[serde(deserialize_with = "one_of")]
    keyboard: Keyboard,
    names: Names,
    defaults: Defaults,
    keys: Changes,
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
        let (found, options) = (quote(&word), names.join(", "));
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
        Err(format!(
            "the name {} has a control character in it",
            quote(name)
        ))
    } else if name
        .chars()
        .count()
        .max(unicode_width::UnicodeWidthStr::width(name))
        > MAX_NAME_WIDTH
    {
        Err(format!(
            "a name is at most {MAX_NAME_WIDTH} characters wide"
        ))
    } else {
        Ok(name.trim().to_owned())
    }
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Settings {
    pub(crate) palette: Palette,
    pub(crate) depth: Depth,
    pub(crate) ascii: bool,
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

    pub(super) fn load(store: &Store) -> color_eyre::Result<Self> {
        stored::load(&Self::path(store), Self::parse)
    }

    pub(crate) fn parse(text: &str) -> Result<Self, InputError> {
        let file: File = stored::from_toml(text)?;
        Ok(Self {
            palette: file.theme,
            depth: file.colors,
            ascii: file.ascii,
            less_motion: file.less_motion,
            keymap: Keymap {
                keyboard: file.keyboard,
                changes: file.keys,
                is_ascii: file.ascii,
            },
            names: file.names,
            defaults: file.defaults,
            text: text.to_owned(),
        })
    }

    /// Refuses keys that clash, and screens, actions or games that do not exist.
    pub(crate) fn check(&self, tables: &[Table], games: &[&str]) -> Result<(), InputError> {
        if let Some(game) = self
            .defaults
            .keys()
            .find(|id| !games.contains(&id.get_ref().as_str()))
        {
            let (name, known) = (quote(game.get_ref()), games.join(", "));
            let cause = format!("there is no game {name}; expected one of {known}");
            return Err(self.error_at(game.span().start, &cause));
        }
        let checked = self.keymap.check(tables);
        checked.map_err(|fault| self.error_at(fault.offset, &fault.cause))
    }

    pub(super) fn error_at(&self, offset: usize, cause: &str) -> InputError {
        stored::error_at(&self.text, offset, cause)
    }

    pub(crate) fn changed(&self, change: impl Fn(&mut DocumentMut)) -> Result<Self, InputError> {
        let mut document: DocumentMut = self.text.parse().map_err(InputError::new)?;
        set(&mut document, &["version"], Some(stored::VERSION.into()));
        change(&mut document);
        Self::parse(&document.to_string())
    }
}

impl Display for Settings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

/// Sets or removes the value at `path`, keeping the comment beside it.
pub(crate) fn set(document: &mut DocumentMut, path: &[&str], value: Option<Value>) {
    let Some((key, headings)) = path.split_last() else {
        return;
    };
    let mut table: &mut dyn toml_edit::TableLike = document.as_table_mut();
    for heading in headings {
        let mut empty = toml_edit::Table::new();
        empty.set_implicit(true);
        match table
            .entry(heading)
            .or_insert(Item::Table(empty))
            .as_table_like_mut()
        {
            Some(inner) => table = inner,
            None => return,
        }
    }
    match (table.get_mut(key).and_then(Item::as_value_mut), value) {
        (Some(old), Some(mut new)) => {
            new.decor_mut().clone_from(old.decor());
            *old = new;
        }
        (None, Some(new)) => drop(table.insert(key, new.into())),
        (_, None) => drop(table.remove(key)),
    }
}

/// Flags that outrank the settings for one run.
#[derive(Debug, Clone, Default, clap::Args)]
#[command(next_help_heading = "On screen")]
pub(crate) struct Looks {
    /// The colours to draw in: auto, dark, light, high-contrast or color-blind
    #[arg(long, global = true, ignore_case = true, hide_possible_values = true)]
    pub(crate) theme: Option<Palette>,
    /// Draw with ASCII only, for fonts without blocks or braille
    #[arg(long, global = true)]
    pub(crate) ascii: bool,
    /// Leave out animations that the games do not need
    #[arg(long, global = true)]
    pub(crate) less_motion: bool,
}

/// What the command line and the environment say of the terminal.
#[derive(Debug, Clone, Default)]
pub(crate) struct Surroundings {
    pub(crate) flags: Looks,
    pub(crate) depth: Depth,
    pub(crate) is_light: bool,
}

impl Surroundings {
    pub(super) fn detect(flags: Looks, variable: impl Fn(&str) -> Option<String>) -> Self {
        let variable = |name: &str| variable(name).unwrap_or_default();
        let term = variable("TERM");
        let depth = if !variable("NO_COLOR").is_empty() || term == "dumb" || term.starts_with("vt")
        {
            Depth::None
        } else if matches!(variable("COLORTERM").as_str(), "truecolor" | "24bit")
            || term.ends_with("-direct")
            || cfg!(windows)
        {
            Depth::Full
        } else if ["256", "kitty", "alacritty", "foot", "ghostty", "wezterm"]
            .iter()
            .any(|sign| term.contains(sign))
        {
            Depth::Indexed
        } else {
            Depth::Basic
        };
        let is_light = matches!(variable("COLORFGBG").rsplit(';').next(), Some("7" | "15"));
        Self {
            flags,
            depth,
            is_light,
        }
    }

    pub(super) fn theme(&self, settings: &Settings) -> Theme {
        let palette = match self.flags.theme.unwrap_or(settings.palette) {
            Palette::Auto if self.is_light => Palette::Light,
            palette => palette,
        };
        Theme {
            depth: if settings.depth == Depth::Auto {
                self.depth
            } else {
                settings.depth
            },
            ascii: self.flags.ascii || settings.ascii,
            less_motion: self.flags.less_motion || settings.less_motion,
            ..palette.into()
        }
    }
}
