//! Unfinished work: Gangsters' saves 1 and 2, Tron's round 1, and Life's boards in plain RLE.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use color_eyre::eyre::{OptionExt, Result, WrapErr, bail};
use flate2::{Compression, GzBuilder};

use super::memory::UsualNames;
use crate::life::{Notation, Pattern};
use crate::shell::drafts::is_open;
use crate::store::Store;
use crate::text::{Decoder, printable};

const SAVE_HEADING: &str = "# trojka gangsters save: ";
const LIFE_DIVIDER: &str = "#C The same board, later\n";

#[derive(Clone, Copy)]
enum Format {
    GangstersSave1,
    GangstersSave2,
    TronRound1,
    LifeBoard1,
}

pub(super) struct OldDraft {
    format: Format,
    path: PathBuf,
    new_path: PathBuf,
}

/// One that a running copy of 0.1 has open is left for a later start.
pub(super) fn outdated(store: &Store) -> Vec<OldDraft> {
    let mut drafts: Vec<OldDraft> = Vec::new();
    let mut add = |format: Format, path: PathBuf, new_path: PathBuf| {
        if path.is_file() && !is_open(&path) {
            drafts.push(OldDraft {
                format,
                path,
                new_path,
            });
        }
    };
    for path in files(store, "gangsters", "txt") {
        match first_line(&path).strip_prefix(SAVE_HEADING) {
            Some("1") => add(Format::GangstersSave1, path.clone(), path),
            Some("2") => add(Format::GangstersSave2, path.clone(), path),
            _ => {}
        }
    }
    for path in files(store, "tron", "toml") {
        if first_line(&path) == "version = 1" {
            add(Format::TronRound1, path.clone(), path);
        }
    }
    for path in files(store, "life", "rle") {
        let packed = path.with_extension("rle.gz");
        add(Format::LifeBoard1, path, packed);
    }
    add(
        Format::LifeBoard1,
        store.data_path("life-board-v1.rle"),
        store.data_path("life/draft-last-board.rle.gz"),
    );
    drafts
}

fn files(store: &Store, folder: &str, extension: &str) -> Vec<PathBuf> {
    let listing = fs::read_dir(store.data_path(folder)).into_iter().flatten();
    let paths = listing.flatten().map(|entry| entry.path());
    paths
        .filter(|path| path.extension() == Some(extension.as_ref()) && path.is_file())
        .collect()
}

/// Empty if the file cannot be read, which "Continue" reports.
fn first_line(path: &Path) -> String {
    let mut start: Vec<u8> = Vec::new();
    let _ = File::open(path).and_then(|file| file.take(200).read_to_end(&mut start));
    let text = decode(&start).unwrap_or_default();
    text.lines().next().unwrap_or_default().trim().to_owned()
}

fn decode(bytes: &[u8]) -> Result<String> {
    let text = std::io::read_to_string(Decoder::new(bytes))?;
    Ok(text.replace("\r\n", "\n"))
}

impl OldDraft {
    pub(super) fn convert(&self, names: &UsualNames) -> Result<()> {
        let attempt = || -> Result<()> {
            let modified = fs::metadata(&self.path)?.modified()?;
            let text = decode(&fs::read(&self.path)?)?;
            let content = match self.format {
                Format::GangstersSave1 => gangsters_save(&text, Some(names))?.into_bytes(),
                Format::GangstersSave2 => gangsters_save(&text, None)?.into_bytes(),
                Format::TronRound1 => tron_round(&text)?.into_bytes(),
                Format::LifeBoard1 => life_board(&text)?,
            };
            super::write(&self.new_path, &content)?;
            // "Continue" sorts by age.
            let written = File::options().write(true).open(&self.new_path);
            let _ = written.and_then(|file| file.set_modified(modified));
            if self.new_path != self.path {
                fs::remove_file(&self.path)?;
            }
            Ok(())
        };
        attempt().wrap_err_with(|| self.path.display().to_string())
    }
}

/// Version 1 had no names, which are then given.
fn gangsters_save(text: &str, names: Option<&UsualNames>) -> Result<String> {
    let mut lines: Vec<String> = text.lines().map(str::to_owned).collect();
    let think = lines.iter().position(|line| line.starts_with("# think:"));
    let think = think.ok_or_eyre("it has no line `# think:`")?;
    let mut added: Vec<String> = Vec::new();
    if let Some(names) = names {
        let is_human = |side: &str| lines.contains(&format!("# {side}: human"));
        let [red, green] = if is_human("red") && is_human("green") {
            names.pair.each_ref()
        } else {
            [&names.solo; 2]
        };
        for (side, person) in [("red", red), ("green", green)] {
            let prefix = format!("# {side}: ");
            let name = match lines.iter().find_map(|line| line.strip_prefix(&prefix)) {
                Some("human") | None => printable(person),
                Some(level) => format!("Computer ({level})"),
            };
            added.push(format!("# {side} name: {name}"));
        }
        added.push("# helped: false".to_owned());
    }
    added.push("# variation: false".to_owned());
    added.push("# replaces: nothing".to_owned());
    added.push("# match: nothing".to_owned());
    added.push("# first to: 1".to_owned());
    added.push("# clock: off".to_owned());
    added.push("# earlier games: 0".to_owned());
    lines.splice(think..think, added);
    lines[0] = format!("{SAVE_HEADING}3");
    Ok(lines.join("\n") + "\n")
}

/// Version 1 held one round that was played turn by turn.
fn tron_round(text: &str) -> Result<String> {
    let (_, fields) = text.split_once('\n').ok_or_eyre("it has only one line")?;
    Ok(format!(
        "version = 2\nnext_arena = \"same\"\nreal_time = false\nspeed = \"normal\"\nrounds = []\n{fields}"
    ))
}

/// The board as it was last edited, and perhaps a later one, become a gzip member each.
fn life_board(text: &str) -> Result<Vec<u8>> {
    let name = text
        .lines()
        .next()
        .and_then(|line| line.strip_prefix("#N "));
    let mut builder = GzBuilder::new().comment(printable(name.unwrap_or("Last board")));
    let mut packed: Vec<u8> = Vec::new();
    for rle in text.splitn(2, LIFE_DIVIDER) {
        let mut member = builder.write(&mut packed, Compression::fast());
        match without_background(rle)? {
            Some(converted) => member.write_all(&converted)?,
            None => member.write_all(rle.as_bytes())?,
        }
        member.finish()?;
        builder = GzBuilder::new();
    }
    Ok(packed)
}

/// Under B0, 0.1 wrote literal states, and not the cells that differ from the background. `None`
/// if that makes no difference, or if the board is damaged, which "Continue" reports.
fn without_background(text: &str) -> Result<Option<Vec<u8>>> {
    let Ok(pattern) = Pattern::read(text.as_bytes()) else {
        return Ok(None);
    };
    let rule = pattern.rule().unwrap_or_default();
    if rule.background(pattern.generation()) == 0 {
        return Ok(None);
    }
    let Some(mut torus) = pattern.place(None, None)?.torus().cloned() else {
        bail!("its rule has B0, and it names no torus");
    };
    torus.exchange_background();
    let mut converted: Vec<u8> = Vec::new();
    crate::life::Board::from(torus).write_with(
        pattern.comments(),
        Notation::Rle,
        &mut converted,
    )?;
    Ok(Some(converted))
}
