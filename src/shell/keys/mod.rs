//! Keys: their names, the screens' tables, and the user's changes to those.

mod key;
mod keymap;
mod table;

pub(crate) use key::Key;
pub(crate) use keymap::{Changes, Keyboard, Keymap, Meaning};
pub(crate) use table::{KeyTable, Table, bind};
