//! The front page, and the pages that belong to no one game.

mod buttons;
mod front;
mod games;
mod history;
mod keys;
#[cfg(test)]
mod monkey;
mod names;
mod party;
mod paste;
mod sample;
#[cfg(test)]
mod series_tests;
mod settings;
#[cfg(test)]
mod tests;
mod title;

use color_eyre::eyre::{Result, WrapErr};
use toml_edit::{DocumentMut, Value};

use self::games::{GAMES, RECORDS};
use crate::shell::keys::AnyKeyTable;
use crate::shell::settings::{Settings, set};
use crate::shell::{Page, Session, pages};
use crate::versus::match_page;

/// The page that all others are stacked on. It fails if the settings name what does not exist.
pub(crate) fn front_page(session: &mut Session) -> Result<Page> {
    if let Some(store) = &session.store {
        check(&session.settings).wrap_err_with(|| Settings::path(store).display().to_string())?;
    }
    if let Some(warning) = session.settings.warning() {
        session.warn(format!("settings.toml: {warning}"));
    }
    Ok(Page::new(front::FrontPage::new(session)))
}

/// Where a setting stands in the file, and its new value. `None` removes it.
type Edit = (Vec<&'static str>, Option<Value>);

/// Makes all the edits, or warns and gives `false` if the file would be refused when next read.
fn set_settings(session: &mut Session, edits: Vec<Edit>) -> bool {
    let edit = move |document: &mut DocumentMut| {
        for (path, value) in &edits {
            set(document, path, value.clone());
        }
    };
    let changed = session.settings.changed(&edit);
    let outcome = match changed.and_then(|changed| check(&changed)) {
        Ok(()) => session
            .change_settings(edit)
            .map_err(|report| format!("{report:#}")),
        Err(error) => Err(error.cause().to_owned()),
    };
    outcome.map_err(|cause| session.warn(cause)).is_ok()
}

fn check(settings: &Settings) -> Result<(), crate::InputError> {
    let games: Vec<&str> = GAMES.iter().map(|game| game.id).collect();
    settings.check(&key_tables(), &games)
}

/// Every key table of the program.
fn key_tables() -> Vec<AnyKeyTable> {
    let mut tables: Vec<AnyKeyTable> = GAMES.iter().flat_map(|game| (game.key_tables)()).collect();
    tables.extend([
        front::KEYS.table(),
        settings::KEYS.table(),
        keys::KEYS.table(),
        history::KEYS.table(),
        match_page::KEYS.table(),
        match_page::PAST_KEYS.table(),
        names::KEYS.table(),
        party::setup::KEYS.table(),
        party::page::KEYS.table(),
        party::page::OVER.table(),
        keys::WAITING.table(),
    ]);
    tables.extend(pages::key_tables());
    tables
}
