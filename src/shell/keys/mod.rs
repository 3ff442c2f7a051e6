//! Keys: their names, the screens' tables, and the user's changes to those.

mod key;
mod keymap;
mod layouts;
pub(crate) mod rebind;
mod table;

pub(crate) use key::Key;
pub(crate) use keymap::{KeyTarget, Keyboard, Keymap, SettingError, UserKeys};
pub(crate) use table::{AnyKeyTable, KeyTable, bind};
