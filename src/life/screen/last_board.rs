//! The board that was last on screen, kept so that no way of leaving loses it.

use std::fs;
use std::path::PathBuf;
use std::sync::Arc;

use color_eyre::eyre::{OptionExt, Result, WrapErr};

use super::live::{Live, board_area};
use super::plan::Plan;
use crate::console::Source;
use crate::life::{Notation, Torus, start};
use crate::shell::{MenuEntry, Page, Session};
use crate::store::{self, Store};

/// Plain RLE, which Golly opens too. So the format's version is in the name.
const FILE_NAME: &str = "life-board-v1.rle";

/// Writing or reading more cells than this would be a noticeable wait.
const MAX_POPULATION: u64 = 500_000;

pub(super) fn can_keep(session: &Session, population: u64) -> bool {
    session.store.is_some() && population <= MAX_POPULATION
}

/// An empty board does not replace one that has something on it.
pub(super) fn keep(store: Option<&Store>, board: &Torus) -> Result<()> {
    let Some(store) = store.filter(|_| (1..=MAX_POPULATION).contains(&board.population())) else {
        return Ok(());
    };
    let path = store.data_path(FILE_NAME);
    let folder = path.parent().map_or(Ok(()), fs::create_dir_all);
    folder
        .and_then(|()| store::write_atomically(&path, |file| board.write(Notation::Rle, file)))
        .wrap_err_with(|| format!("cannot keep the board in {}", path.display()))
}

pub(super) fn entries(session: &Session) -> Vec<MenuEntry> {
    let entry = path(session).map(|_| MenuEntry {
        label: "Continue".to_owned(),
        open,
    });
    entry.into_iter().collect()
}

fn path(session: &Session) -> Option<PathBuf> {
    Some(session.store.as_ref()?.data_path(FILE_NAME)).filter(|path| path.is_file())
}

fn open(session: &mut Session) -> Result<Page> {
    let source = Source::File(path(session).ok_or_eyre("the last board is gone")?);
    let pattern = Arc::new(start::read(&source)?);
    let plan = Plan::pattern("Last board", pattern, None, None, board_area(session))?;
    Ok(Page::new(Live::new(plan, session).paused()))
}
