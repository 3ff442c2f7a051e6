//! Edits to the settings file that keep its comments and layout.

use toml_edit::{DocumentMut, Item, Value};

use super::{Settings, VERSION};
use crate::text::InputError;

impl Settings {
    pub(crate) fn changed(&self, change: impl Fn(&mut DocumentMut)) -> Result<Self, InputError> {
        let mut document: DocumentMut = self.text.parse().map_err(InputError::new)?;
        set(&mut document, &["version"], Some(VERSION.into()));
        change(&mut document);
        Self::parse(&document.to_string())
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
