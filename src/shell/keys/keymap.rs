//! The keys in force: a table's defaults, then the keyboard preset, then the user's bindings.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use crossterm::event::KeyCode;
use toml::Spanned;

use super::key::names_together;
use super::layouts::{self, AZERTY, DVORAK};
use super::table::KeyRow;
use super::{AnyKeyTable, Key, KeyTable};
use crate::text::quote;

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
        layouts::from_qwerty(key.typed()?, labels).map(Key::character)
    }

    /// Each row's keys. A row that loses its last key to the preset gets a free letter.
    pub(super) fn lay_out(self, table: &AnyKeyTable) -> Vec<Vec<Key>> {
        let wanted: Vec<Vec<(Key, bool)>> =
            table.rows.iter().map(|row| self.keys(row, table)).collect();
        let is_placed = |key: Key| wanted.iter().flatten().any(|&want| want == (key, true));
        let keeps = |&(key, placed): &(Key, bool)| (placed || !is_placed(key)).then_some(key);
        let mut keys: Vec<Vec<Key>> = wanted
            .iter()
            .map(|row| row.iter().filter_map(keeps).collect())
            .collect();
        for row in 0..keys.len() {
            give_spare_if_keyless(table, &mut keys, row);
        }
        keys
    }
}

/// The spare is a free letter, from the action's name if it can be.
fn give_spare_if_keyless(table: &AnyKeyTable, keys: &mut [Vec<Key>], row: usize) {
    if keys[row].is_empty() && !table.is_for_typing {
        let letters = table.rows[row]
            .name
            .chars()
            .filter(char::is_ascii_lowercase);
        let mut spares = letters
            .chain('a'..='z')
            .chain('0'..='9')
            .map(Key::character);
        let spare = spares.find(|spare| !keys.iter().flatten().any(|key| key == spare));
        keys[row].extend(spare);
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
        let offset = name.span().start;
        let name = quote(name.get_ref());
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
    /// Whether the last letter pressed was Greek.
    is_greek: Cell<bool>,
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
        let mut cache = self.cache.borrow_mut();
        Rc::clone(
            cache
                .entry(table.name)
                .or_insert_with(|| self.apply_changes(table).into()),
        )
    }

    /// The keys that the user has given a row, if any.
    pub(super) fn changed(&self, table: &AnyKeyTable, row: usize) -> Option<&Vec<Key>> {
        self.changes.get(table.name)?.get(table.rows[row].name)
    }

    /// The user's binding wins over another action's default.
    fn apply_changes(&self, table: &AnyKeyTable) -> Vec<Vec<Key>> {
        let mut keys = self.keyboard.lay_out(table);
        let rows = 0..keys.len();
        let taken: Vec<&Key> = rows
            .clone()
            .filter_map(|row| self.changed(table, row))
            .flatten()
            .collect();
        for (row, keys) in keys.iter_mut().enumerate() {
            match self.changed(table, row) {
                Some(changed) => keys.clone_from(changed),
                None => keys.retain(|key| !taken.contains(&key)),
            }
        }
        for row in rows.filter(|&row| self.changed(table, row).is_none()) {
            give_spare_if_keyless(table, &mut keys, row);
        }
        keys
    }

    /// What a key does. A Cyrillic or Greek letter that is not bound counts as the key in its place.
    pub(crate) fn target(&self, table: &AnyKeyTable, key: Key) -> Option<KeyTarget> {
        if table.is_for_typing && key.typed().is_some() {
            None
        } else if key == Key::BACK {
            Some(KeyTarget::Back)
        } else if Key::HELP.contains(&key) {
            Some(KeyTarget::Help)
        } else {
            let keys = self.resolve(table);
            let row = |key: Key| keys.iter().position(|keys| keys.contains(&key));
            let in_its_place = self.in_place_of(key);
            row(key).or_else(|| row(in_its_place?)).map(KeyTarget::Row)
        }
    }

    /// The preset's key in the place of a non-Latin layout's.
    fn in_place_of(&self, key: Key) -> Option<Key> {
        if let Some(letter) = key.typed().filter(|letter| letter.is_alphabetic()) {
            self.is_greek.set(layouts::is_greek(letter));
        }
        let qwerty = match key.typed() {
            Some(';') if self.is_greek.get() => Key::character('q'),
            _ if key.by_position() == key => return None,
            _ => key.by_position(),
        };
        Some(self.keyboard.moved(qwerty).unwrap_or(qwerty))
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

    /// Refuses names that mean nothing, and a key that the user has given to two actions.
    pub(crate) fn check(&self, tables: &[AnyKeyTable]) -> Result<(), SettingError> {
        for (name, changes) in &self.changes {
            let table = tables.iter().find(|table| table.name == name.get_ref());
            let names = tables.iter().map(|table| table.name);
            let table = table.ok_or_else(|| SettingError::unknown("screen", name, names))?;
            let has = |row: usize, key: &Key| {
                let keys = self.changed(table, row);
                keys.is_some_and(|keys| keys.contains(key))
            };
            for (action, keys) in changes {
                let names = table.rows.iter().map(|row| row.name);
                let row = table.row(action.get_ref());
                let row = row.ok_or_else(|| SettingError::unknown("action", action, names))?;
                let fault = |key: &Key| {
                    table.refusal(row, *key).or_else(|| {
                        let other =
                            (0..table.rows.len()).find(|&other| other != row && has(other, key))?;
                        let both = format!("both `{action}` and `{}`", table.rows[other].name);
                        Some(format!("in `{name}`, the key `{key}` is {both}"))
                    })
                };
                if let Some(cause) = keys.iter().find_map(fault) {
                    let offset = action.span().start;
                    return Err(SettingError { offset, cause });
                }
            }
        }
        Ok(())
    }

    /// The first of the user's keys that no terminal can send.
    pub(crate) fn dead_key(&self) -> Option<SettingError> {
        self.changes.values().flatten().find_map(|(action, keys)| {
            let key = keys.iter().find(|key| !key.can_arrive())?;
            let cause =
                format!("a terminal cannot send `{key}`; choose another key for `{action}`");
            let offset = action.span().start;
            Some(SettingError { offset, cause })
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
    fn cyrillic_and_greek_letters_count_by_their_place() {
        let keymap = Keymap::default();
        let rows = |keys: &str| -> Vec<Option<KeyTarget>> {
            let target = |key: &str| keymap.target(&KEYS.table(), key.parse().unwrap());
            keys.split(' ').map(target).collect()
        };
        assert_eq!(rows("ц Ф й р"), rows("w a q h"));
        assert_eq!(rows("ς Α ; η"), rows("w a q h"));
        assert_eq!(rows("z ; space"), [None; 3]);
        let by_position = |key: &str| key.parse::<Key>().unwrap().by_position().to_string();
        assert_eq!(
            ["ctrl-с", "ю", "і", "ї", "ў", "μ"].map(by_position),
            ["ctrl-c", ".", "s", "]", "o", "m"]
        );
    }

    #[test]
    fn presets_keep_positions_and_rebind_the_actions_they_displace() {
        assert_eq!(keys_on(Keyboard::Qwerty), "wa←qh");
        assert_eq!(keys_on(Keyboard::Azerty), "zq←uh");
        assert_eq!(keys_on(Keyboard::Dvorak), ",a←qh");
        assert_eq!(keys_on(Keyboard::Vi), "wahqi");
    }
}
