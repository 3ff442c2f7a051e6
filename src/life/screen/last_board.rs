//! The board that was last on screen, kept so that no way of leaving loses it.

use std::fs;
use std::path::PathBuf;

use color_eyre::eyre::{Result, WrapErr};

use crate::life::{Notation, Torus};
use crate::shell::Session;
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
        .and_then(|()| store::write_file(&path, |file| board.write(Notation::Rle, file)))
        .wrap_err_with(|| format!("cannot keep the board in {}", path.display()))
}

pub(super) fn path(session: &Session) -> Option<PathBuf> {
    Some(session.store.as_ref()?.data_path(FILE_NAME)).filter(|path| path.is_file())
}
