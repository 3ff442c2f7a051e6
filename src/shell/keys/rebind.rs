//! Changes to an action's keys that leave no key with two meanings.

use super::{AnyKeyTable, Key, Keymap};

/// A row of a table and its new keys. `None` is its defaults.
type Rebinding = (usize, Option<Vec<Key>>);

/// Makes `key` a row's first key. An action whose first key that was gets the old one in exchange.
pub(crate) fn assign(keymap: &Keymap, table: &AnyKeyTable, row: usize, key: Key) -> Vec<Rebinding> {
    let keys = keymap.resolve(table);
    let old = keys[row].first().copied();
    let with_first = |row: usize, first: Option<Key>| {
        let rest = keys[row]
            .iter()
            .skip(1)
            .copied()
            .filter(|&other| other != key);
        (row, Some(first.into_iter().chain(rest).collect()))
    };
    let mut changes = vec![with_first(row, Some(key))];
    if let Some(other) = (0..keys.len()).find(|&other| other != row && keys[other].contains(&key)) {
        let first = keys[other][0];
        changes.push(with_first(
            other,
            if first == key { old } else { Some(first) },
        ));
    }
    changes
}

/// Gives a row its defaults again, and so too each row that has taken a key which is then needed.
pub(crate) fn reset(keymap: &Keymap, table: &AnyKeyTable, row: usize) -> Vec<Rebinding> {
    let defaults = keymap.keyboard.lay_out(table);
    let mut rows = vec![row];
    while let Some(next) = (0..defaults.len()).find(|other| {
        let is_needed = |key: &Key| rows.iter().any(|&row| defaults[row].contains(key));
        let taken = keymap.changed(table, *other);
        !rows.contains(other) && taken.is_some_and(|keys| keys.iter().any(is_needed))
    }) {
        rows.push(next);
    }
    rows.into_iter().map(|row| (row, None)).collect()
}
