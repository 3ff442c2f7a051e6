//! Brings a home folder of version 0.1 up to date. No other code knows the older formats.
//!
//! Each step writes the new file whole before it removes the old one, and gives the same result
//! when it is repeated. So after a kill the next start finishes the work. Copies of the program
//! take turns under the folder's lock.
//!
//! The new formats are written out here as text, so that this code need not change with the
//! types that read them.

mod drafts;
mod history;
mod memory;
#[cfg(test)]
mod tests;

use std::fs;
use std::path::Path;

use color_eyre::eyre::{Result, WrapErr};

use self::history::OldHistory;
use self::memory::OldMemory;
use crate::store::{Store, lock_folder, write_file};

/// Does nothing, and writes nothing, in a folder that is up to date. A file that cannot be
/// converted stays as it is; the others are converted, and the first failure is returned.
pub(crate) fn run(store: &Store) -> Result<()> {
    let is_outdated =
        OldMemory::is_in(store) || OldHistory::is_in(store) || !drafts::outdated(store).is_empty();
    if !is_outdated {
        return Ok(());
    }
    convert(store).wrap_err("Not all that the last version stored could be converted")
}

fn convert(store: &Store) -> Result<()> {
    let _turn = lock_folder(&store.data_path(""))?;
    let old_memory = OldMemory::load(store);
    let readable = old_memory.as_ref().ok().and_then(Option::as_ref);
    let names = memory::usual_names(readable, store);

    // The memory is replaced last, because the other steps read it.
    let mut outcome = Ok(());
    for draft in drafts::outdated(store) {
        outcome = outcome.and(draft.convert(&names));
    }
    let old_history = OldHistory::load(store)?;
    old_history.write(readable.map_or(&[], OldMemory::scores), store)?;
    if let Some(old_memory) = old_memory? {
        old_memory.replace(&old_history, &names, store)?;
    }
    OldHistory::remove(store)?;
    outcome
}

/// Writes a file, and its folder if that is missing.
fn write(path: &Path, content: &[u8]) -> Result<()> {
    let attempt = || {
        path.parent().map(fs::create_dir_all).transpose()?;
        write_file(path, |file| file.write_all(content))
    };
    attempt().wrap_err_with(|| format!("cannot write {}", path.display()))
}
