//! The dialogs that open arenas and records, and save records.

use std::path::{Path, PathBuf};

use color_eyre::Result;

use crate::console::Source;
use crate::shell::{Flow, Reply, pages};

use crate::tron::formats::{drawing, record};
use crate::tron::{Arena, Game};

/// Replies with the file's path and its arena.
pub(super) fn open_arena(reply: Reply<(PathBuf, Arena)>) -> Flow {
    let read = |path: &Path| {
        let file = Source::File(path.to_owned()).open()?;
        Ok((path.to_owned(), drawing::read_file(file)?))
    };
    pages::open_file("Open an arena", read, reply)
}

pub(super) fn open_record(reply: Reply<Game>) -> Flow {
    pages::open_file("Open a record", read_record, reply)
}

pub(super) fn read_record(path: &Path) -> Result<Game> {
    Source::File(path.to_owned()).read(record::read_file)
}

pub(super) fn save_record(game: &Game, reply: Reply<PathBuf>) -> Flow {
    let record = game.to_record();
    pages::save_file(
        "Save the round",
        "tron-round.txt",
        move |_, file| file.write_all(record.as_bytes()),
        reply,
    )
}
