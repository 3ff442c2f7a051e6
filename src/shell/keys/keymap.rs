//! The keys in force: a table's defaults, then the keyboard preset, then the user's bindings.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use crossterm::event::KeyCode;
use toml::Spanned;

use super::key::names_together;
use super::table::KeyRow;
use super::{AnyKeyTable, Key, KeyTable};
use crate::text::quote;

/// The same physical keys, as each keyboard labels them.
const QWERTY: &str = "qwertyuiopasdfghjkl;zxcvbnm,./";
const AZERTY: &str = "azertyuiopqsdfghjklmwxcvbn,;:!";
const DVORAK: &str = "',.pyfgcrlaoeuidhtns;qjkxbmwvz";

const VI_ARROWS: [(KeyCode, char); 4] = [
    (KeyCode::Left, 'h'),
    (KeyCode::Down, 'j'),
    (KeyCode::Up, 'k'),
    (KeyCode::Right, 'l'),
];

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Keyboard {
    #[default]
    Qwerty,
    Azerty,
    Dvorak,
    Vi,
}

impl Keyboard {
    /// A row's keys on this keyboard. Those that the preset has placed come first, marked `true`.
    fn keys(self, row: &KeyRow, table: &AnyKeyTable) -> Vec<(Key, bool)> {
        let parse = |keys: &'static str| keys.split(' ').filter_map(|key| key.parse::<Key>().ok());
        let own = parse(row.keys).map(|key| match self.moved(key) {
            Some(moved) if row.is_by_position => (moved, true),
            _ => (key, false),
        });
        if self != Self::Vi || table.is_for_typing {
            return own.collect();
        }
        let letters = parse(row.keys).filter_map(|key| {
            let (_, letter) = VI_ARROWS.iter().find(|arrow| Key::plain(arrow.0) == key)?;
            let is_claimed = table.rows.iter().any(|row| row.vi_keys.contains(*letter));
            (!is_claimed).then_some(Key::character(*letter))
        });
        letters
            .chain(parse(row.vi_keys))
            .map(|key| (key, true))
            .chain(own)
            .collect()
    }

    fn moved(self, key: Key) -> Option<Key> {
        let labels = match self {
            Self::Azerty => AZERTY,
            Self::Dvorak => DVORAK,
            Self::Qwerty | Self::Vi => return None,
        };
        labels
            .chars()
            .nth(QWERTY.find(key.typed()?)?)
            .map(Key::character)
    }

    /// Each row's keys. A row that loses its last key to the preset gets a free letter.
    fn lay_out(self, table: &AnyKeyTable) -> Vec<Vec<Key>> {
        let wanted: Vec<Vec<(Key, bool)>> =
            table.rows.iter().map(|row| self.keys(row, table)).collect();
        let is_placed = |key: Key| wanted.iter().flatten().any(|&want| want == (key, true));
        let keeps = |&(key, placed): &(Key, bool)| (placed || !is_placed(key)).then_some(key);
        let mut keys: Vec<Vec<Key>> = wanted
            .iter()
            .map(|row| row.iter().filter_map(keeps).collect())
            .collect();
        for (index, row) in table.rows.iter().enumerate() {
            if keys[index].is_empty() {
                let letters = row.name.chars().filter(char::is_ascii_lowercase);
                let mut spares = letters
                    .chain('a'..='z')
                    .chain('0'..='9')
                    .map(Key::character);
                let spare = spares.find(|spare| !keys.iter().flatten().any(|key| key == spare));
                keys[index].extend(spare);
            }
        }
        keys
    }
}

/// What a key does on some screen.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum KeyTarget {
    Row(usize),
    Back,
    Help,
}

/// The user's keys by table and action, with their places in the settings file.
pub(crate) type UserKeys = BTreeMap<Spanned<String>, BTreeMap<Spanned<String>, Vec<Key>>>;

/// A bad name or key in the settings file, and its byte offset.
#[derive(Debug)]
pub(crate) struct SettingError {
    pub(crate) offset: usize,
    pub(crate) cause: String,
}

impl SettingError {
    pub(crate) fn unknown<'a>(
        kind: &str,
        name: &Spanned<String>,
        known: impl Iterator<Item = &'a str>,
    ) -> Self {
        let (offset, name) = (name.span().start, quote(name.get_ref()));
        let known = known.collect::<Vec<_>>().join(", ");
        let cause = format!("there is no {kind} {name}; expected one of {known}");
        Self { offset, cause }
    }
}

/// The keys of each row of a table.
type Resolved = Rc<[Vec<Key>]>;

#[derive(Debug, Clone, Default)]
pub(crate) struct Keymap {
    pub(crate) keyboard: Keyboard,
    pub(crate) changes: UserKeys,
    /// Whether keys must be named in ASCII.
    pub(crate) is_ascii: bool,
    /// By table, so that each is parsed once.
    cache: RefCell<BTreeMap<&'static str, Resolved>>,
}

impl Keymap {
    pub(crate) fn new(keyboard: Keyboard, changes: UserKeys) -> Self {
        Self {
            keyboard,
            changes,
            ..Self::default()
        }
    }

    pub(crate) fn resolve(&self, table: &AnyKeyTable) -> Resolved {
        let resolve = || {
            let changes = self.changes.get(table.name);
            let rows = table.rows.iter().zip(self.keyboard.lay_out(table));
            let changed = |row: &KeyRow| changes?.get(row.name).cloned();
            rows.map(|(row, keys)| changed(row).unwrap_or(keys))
                .collect()
        };
        let mut cache = self.cache.borrow_mut();
        Rc::clone(cache.entry(table.name).or_insert_with(resolve))
    }

    pub(crate) fn target(&self, table: &AnyKeyTable, key: Key) -> Option<KeyTarget> {
        if table.is_for_typing && key.typed().is_some() {
            None
        } else if key == Key::BACK {
            Some(KeyTarget::Back)
        } else if Key::HELP.contains(&key) {
            Some(KeyTarget::Help)
        } else {
            self.resolve(table)
                .iter()
                .position(|keys| keys.contains(&key))
                .map(KeyTarget::Row)
        }
    }

    /// The first key of each of these actions, as one word: `space`, `wasd`.
    pub(crate) fn name<A: Copy + PartialEq>(&self, table: &KeyTable<A>, actions: &[A]) -> String {
        let keys = self.resolve(&table.table());
        self.together(actions.iter().filter_map(|&action| {
            let row = (0..keys.len()).find(|&row| table.action(row) == Some(action))?;
            keys[row].first().copied()
        }))
    }

    /// These keys as one word.
    pub(crate) fn together(&self, keys: impl IntoIterator<Item = Key>) -> String {
        names_together(keys, self.is_ascii)
    }

    /// Refuses names that mean nothing, and keys that would mean two things.
    pub(crate) fn check(&self, tables: &[AnyKeyTable]) -> Result<(), SettingError> {
        for (name, changes) in &self.changes {
            let table = tables.iter().find(|table| table.name == name.get_ref());
            let names = tables.iter().map(|table| table.name);
            let table = table.ok_or_else(|| SettingError::unknown("screen", name, names))?;
            for action in changes.keys() {
                let names = table.rows.iter().map(|row| row.name);
                let row = names.clone().position(|name| name == action.get_ref());
                let row = row.ok_or_else(|| SettingError::unknown("action", action, names))?;
                if let Some(cause) = self.clash(table, row, &self.resolve(table)[row]) {
                    let offset = action.span().start;
                    return Err(SettingError { offset, cause });
                }
            }
        }
        Ok(())
    }

    /// Why a row cannot have the keys `wanted`, if it cannot.
    pub(crate) fn clash(&self, table: &AnyKeyTable, row: usize, wanted: &[Key]) -> Option<String> {
        let keys = self.resolve(table);
        let (screen, action) = (table.name, table.rows[row].name);
        wanted.iter().find_map(|key| {
            let refusal = |why: &str| Some(format!("`{key}` cannot be `{action}`: {why}"));
            if key.is_reserved() {
                return refusal("it means the same on every screen");
            }
            if table.is_for_typing && key.typed().is_some() {
                return refusal(&format!("in `{screen}` it is for typing"));
            }
            let other = (0..keys.len()).find(|&other| other != row && keys[other].contains(key))?;
            let both = format!("both `{action}` and `{}`", table.rows[other].name);
            Some(format!("in `{screen}`, the key `{key}` is {both}"))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::shell::bind;

    const KEYS: KeyTable<u8> = KeyTable::new(
        "game",
        &[
            bind(0, "north", "w", "Steer").by_position(),
            bind(1, "west", "a", "Steer").by_position(),
            bind(2, "left", "left", "Move"),
            bind(3, "quit", "q", "Quit"),
            bind(4, "hint", "h", "Hint"),
        ],
    );

    fn keys_on(keyboard: Keyboard) -> String {
        Keymap::new(keyboard, UserKeys::new()).name(&KEYS, &[0, 1, 2, 3, 4])
    }

    #[test]
    fn presets_keep_positions_and_rebind_the_actions_they_displace() {
        assert_eq!(keys_on(Keyboard::Qwerty), "wa←qh");
        assert_eq!(keys_on(Keyboard::Azerty), "zq←uh");
        assert_eq!(keys_on(Keyboard::Dvorak), ",a←qh");
        assert_eq!(keys_on(Keyboard::Vi), "wahqi");
    }
}
