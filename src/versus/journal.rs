//! A contest's folder of records, and the journal by which it goes on after an interruption.
//!
//! The journal is JSON Lines: a header, then a line for each game, added once its record is
//! written. It holds no command, only a checksum that tells the same contest from another.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use color_eyre::eyre::{Result, WrapErr, bail, ensure, eyre};
use serde::{Deserialize, Serialize};

use crate::text::Decoder;
use crate::{console, rng, store};

/// Hidden, so that a shell's `*` gives only records.
const FILE_NAME: &str = ".journal.jsonl";
const VERSION: u32 = 1;
const ELSEWHERE: &str = "name another folder for the records";

/// What one side did in a finished game.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Conduct {
    /// The time of each move, that of a forfeit included.
    pub(super) micros: Vec<u64>,
    pub(super) has_moved: bool,
    pub(super) forfeit: Option<String>,
}

/// All that a report needs of a game.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct GameResult {
    /// Its number, from 1.
    pub(super) game: u32,
    /// The index of a side.
    pub(super) winner: Option<usize>,
    /// Equal for games with the same start and the same moves.
    pub(super) moves_hash: u64,
    pub(super) sides: [Conduct; 2],
}

#[derive(Serialize, Deserialize)]
struct Header {
    version: u32,
    /// The checksum of the contest's terms.
    terms: u64,
    seed: u64,
}

pub(super) struct Journal {
    folder: PathBuf,
    header: Header,
    /// The games of earlier runs that have not been taken yet, by their numbers.
    earlier: BTreeMap<u32, GameResult>,
    is_on_disk: bool,
}

/// FNV-1a. Unlike the standard library's hashes, it is the same in every release.
pub(super) fn checksum(text: &str) -> u64 {
    text.bytes().fold(0xcbf2_9ce4_8422_2325, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    })
}

impl Journal {
    /// Makes the folder, and refuses one with the records of other `terms` or of another `seed`.
    pub(super) fn open(folder: &Path, terms: &str, seed: Option<u64>) -> Result<Self> {
        let shown = folder.display();
        fs::create_dir_all(folder).wrap_err_with(|| format!("cannot make {shown}"))?;
        let recorded = record_numbers(folder).wrap_err_with(|| format!("cannot read {shown}"))?;
        let mut journal = Self {
            folder: folder.to_owned(),
            header: Header {
                version: VERSION,
                terms: checksum(terms),
                seed: seed.unwrap_or_else(rng::fresh_seed),
            },
            earlier: BTreeMap::new(),
            is_on_disk: false,
        };
        if recorded.is_empty() {
            return Ok(journal);
        }

        let path = folder.join(FILE_NAME);
        let text = match fs::read(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                bail!("{shown}: a record of an earlier match is there already; {ELSEWHERE}")
            }
            bytes => bytes.and_then(|bytes| io::read_to_string(Decoder::new(&bytes[..]))),
        };
        let text = text.wrap_err_with(|| format!("cannot read {}", path.display()))?;
        let header = read_header(&text).wrap_err_with(|| path.display().to_string())?;
        ensure!(
            header.terms == journal.header.terms && seed.is_none_or(|seed| seed == header.seed),
            "{shown}: a contest with other players or flags is there already; {ELSEWHERE}"
        );
        journal.header = header;
        journal.is_on_disk = true;
        // A game whose line is cut short, or whose record has been deleted, is played again.
        for line in text.lines() {
            if let Ok(result) = serde_json::from_str::<GameResult>(line)
                && result.winner.is_none_or(|side| side < 2)
                && recorded.contains(&result.game)
            {
                journal.earlier.insert(result.game, result);
            }
        }
        Ok(journal)
    }

    pub(super) fn seed(&self) -> u64 {
        self.header.seed
    }

    /// Says how many of `total` games are kept. If all are, a report would pass for a new one.
    pub(super) fn announce(&self, total: u64) -> Result<()> {
        let folder = self.folder.display();
        let numbers = self.earlier.keys().map(|&number| u64::from(number));
        let kept = numbers
            .filter(|number| (1..=total).contains(number))
            .count() as u64;
        ensure!(
            kept < total,
            "{folder}: every game is there already; {ELSEWHERE}, or give more --games"
        );
        if kept > 0 {
            console::tell(&format!(
                "going on from the {kept} of {total} games in {folder}"
            ));
        }
        Ok(())
    }

    pub(super) fn take(&mut self, number: u32) -> Option<GameResult> {
        self.earlier.remove(&number)
    }

    /// The header goes first and the result last, so that a kill between them loses only this game.
    pub(super) fn add(&mut self, result: &GameResult, label: &str, record: &str) -> Result<()> {
        let journal = self.folder.join(FILE_NAME);
        if !self.is_on_disk {
            write(&journal, &serde_json::to_string(&self.header)?)?;
            self.is_on_disk = true;
        }
        let name = format!("game-{:04}{label}.txt", result.game);
        write(&self.folder.join(name), record)?;
        // The line end comes first, in case the last line was cut short.
        let line = format!("\n{}", serde_json::to_string(result)?);
        let file = File::options().append(true).open(&journal);
        file.and_then(|mut file| file.write_all(line.as_bytes()))
            .wrap_err_with(|| format!("cannot write {}", journal.display()))
    }
}

fn write(path: &Path, text: &str) -> Result<()> {
    store::write_file(path, |file| file.write_all(text.as_bytes()))
        .wrap_err_with(|| format!("cannot write {}", path.display()))
}

fn read_header(text: &str) -> Result<Header> {
    let line = text.trim_start().lines().next().unwrap_or_default();
    let header: Header = serde_json::from_str(line)
        .map_err(|error| eyre!("its header is damaged: {error}; {ELSEWHERE}"))?;
    let version = header.version;
    ensure!(
        version == VERSION,
        "it is of version {version}, and this trojka reads {VERSION}"
    );
    Ok(header)
}

/// The numbers of the folder's `game-0001.txt`, `game-0002-ala-olek.txt` and so on.
fn record_numbers(folder: &Path) -> io::Result<BTreeSet<u32>> {
    let number = |name: &str| -> Option<u32> {
        let rest = name.strip_prefix("game-")?.strip_suffix(".txt")?;
        rest.split('-')
            .next()
            .filter(|digits| digits.len() >= 4)?
            .parse()
            .ok()
    };
    let mut numbers: BTreeSet<u32> = BTreeSet::new();
    for entry in fs::read_dir(folder)? {
        numbers.extend(number(&entry?.file_name().to_string_lossy()));
    }
    Ok(numbers)
}
