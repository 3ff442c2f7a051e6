//! A screen's key table: the one source of its keys, its footer and its help.

use super::Key;

/// The keys of one screen, or of one mode of it. No key may stand in it twice, and Esc, `?`, F1,
/// Ctrl-C, Ctrl-L and Ctrl-Z not at all.
pub(crate) struct KeyTable<Action: 'static> {
    name: &'static str,
    bindings: &'static [Binding<Action>],
    is_for_typing: bool,
}

impl<Action: Copy> KeyTable<Action> {
    /// `name` is its heading in the settings file, and must never change.
    pub(crate) const fn new(name: &'static str, bindings: &'static [Binding<Action>]) -> Self {
        Self {
            name,
            bindings,
            is_for_typing: false,
        }
    }

    /// For a screen with a text field, which gets every key that the table does not name.
    pub(crate) const fn typing(mut self) -> Self {
        self.is_for_typing = true;
        self
    }

    pub(crate) fn action(&self, row: usize) -> Option<Action> {
        self.bindings.get(row).map(|binding| binding.action)
    }

    pub(crate) fn table(&self) -> AnyKeyTable {
        AnyKeyTable {
            name: self.name,
            rows: self.bindings.iter().map(|binding| &binding.row).collect(),
            is_for_typing: self.is_for_typing,
        }
    }
}

/// A key table without its actions.
#[derive(Debug, Clone)]
pub(crate) struct AnyKeyTable {
    pub(crate) name: &'static str,
    pub(crate) rows: Vec<&'static KeyRow>,
    pub(crate) is_for_typing: bool,
}

impl AnyKeyTable {
    pub(crate) fn row(&self, action: &str) -> Option<usize> {
        self.rows.iter().position(|row| row.name == action)
    }

    /// Why a row can never have this key, if it cannot.
    pub(crate) fn refusal(&self, row: usize, key: Key) -> Option<String> {
        let why = if key.is_reserved() {
            "it means the same on every screen".to_owned()
        } else if self.is_for_typing && key.typed().is_some() {
            format!("in `{}` it is for typing", self.name)
        } else {
            return None;
        };
        Some(format!(
            "`{key}` cannot be `{}`: {why}",
            self.rows[row].name
        ))
    }
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct KeyRow {
    pub(crate) name: &'static str,
    pub(crate) help: &'static str,
    pub(crate) footer: Option<&'static str>,
    pub(crate) keys: &'static str,
    pub(crate) vi_keys: &'static str,
    pub(super) is_by_position: bool,
}

pub(crate) struct Binding<Action> {
    action: Action,
    row: KeyRow,
}

/// Binds `keys`, such as `"space ctrl-s"`, to an action that the settings file calls `name`.
/// Neighbours with the same `help`, up to 44 characters, share a line of it.
pub(crate) const fn bind<Action>(
    action: Action,
    name: &'static str,
    keys: &'static str,
    help: &'static str,
) -> Binding<Action> {
    let row = KeyRow {
        name,
        help,
        footer: None,
        keys,
        vi_keys: "",
        is_by_position: false,
    };
    Binding { action, row }
}

impl<Action> Binding<Action> {
    /// Shows it in the footer, while there is room. Neighbours with the same label share it.
    pub(crate) const fn footer(mut self, label: &'static str) -> Self {
        self.row.footer = Some(label);
        self
    }

    /// Its keys were chosen for their place on a QWERTY keyboard, as WASD are, and keep that place.
    pub(crate) const fn by_position(mut self) -> Self {
        self.row.is_by_position = true;
        self
    }

    /// More letters for it under the vi preset. The arrows get those of `hjkl` that no row claims.
    pub(crate) const fn vi(mut self, keys: &'static str) -> Self {
        self.row.vi_keys = keys;
        self
    }
}
