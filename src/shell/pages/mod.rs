//! Pages and dialogs that any game may open.

mod files;
mod help;
mod leave;
mod loading;
mod picker;
mod prompt;
mod question;
mod resume;
mod setup;
mod setup_layout;

pub(crate) use files::{open_file, save_file, save_file_noting};
pub(crate) use help::Help;
pub(crate) use leave::{Leave, ask_to_leave};
pub(crate) use loading::loading;
pub(crate) use picker::{Item, Picker};
pub(crate) use prompt::{Prompt, prompt_keys};
pub(crate) use question::Question;
pub(crate) use resume::{CONTINUE, continue_entry, continue_page};
pub(crate) use setup::{ReadFile, Setup, SetupPage};
pub(crate) use setup_layout::SetupLayout;

use super::keys::AnyKeyTable;

pub(crate) fn key_tables() -> Vec<AnyKeyTable> {
    vec![
        setup::KEYS.table(),
        help::KEYS.table(),
        question::KEYS.table(),
        prompt::KEYS.table(),
        picker::KEYS.table(),
        files::KEYS.table(),
    ]
}
