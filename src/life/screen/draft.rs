//! The file in which a board is kept.
//!
//! It is gzip. The first member is the board as it was last edited, with its comments, and has the
//! title as its own comment. If the board has run since, a second member is the board on screen.
//!
//! Version 1 was plain RLE, with a comment between the two boards, and had literal states under B0.

use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};
use std::path::Path;
use std::sync::Arc;

use color_eyre::eyre::Result;
use flate2::bufread::GzDecoder;
use flate2::{Compression, GzBuilder};

use crate::life::formats::{self, Comments};
use crate::life::rules::Board;
use crate::life::{Notation, Pattern};
use crate::text::{InputError, printable};

/// With more cells, the plane is kept as macrocell.
const MAX_RLE_POPULATION: u64 = 500_000;

const VERSION_1_DIVIDER: &[u8] = b"#C The same board, later\n";

pub(crate) struct KeptBoard {
    pub(super) name: String,
    pub(super) origin: Arc<Pattern>,
    /// It can be made again from the origin, so damage to it loses nothing.
    pub(super) present: Option<Result<Arc<Pattern>, InputError>>,
}

impl KeptBoard {
    pub(super) fn load(path: &Path) -> Result<Self> {
        let mut file = BufReader::new(File::open(path)?);
        if path.extension().is_none_or(|ending| ending != "gz") {
            return Self::read_version_1(file);
        }
        let mut first = GzDecoder::new(&mut file);
        let name = first.header().and_then(|header| header.comment());
        let name = printable(&String::from_utf8_lossy(name.unwrap_or_default()));
        let origin = Pattern::read(BufReader::new(&mut first))?;
        let has_present = !file.fill_buf()?.is_empty();
        Ok(Self {
            name,
            origin: Arc::new(origin),
            present: has_present.then(|| Pattern::read(file).map(Arc::new)),
        })
    }

    fn read_version_1(mut file: impl Read) -> Result<Self> {
        let mut bytes: Vec<u8> = Vec::new();
        file.read_to_end(&mut bytes)?;
        let divider = memchr::memmem::find(&bytes, VERSION_1_DIVIDER);
        let (first, second) = bytes.split_at(divider.unwrap_or(bytes.len()));
        let read =
            |text: &[u8]| Pattern::read(text).map(|pattern| Arc::new(pattern.into_literal()));
        let origin = read(first)?;
        Ok(Self {
            name: printable(origin.comments().name().unwrap_or("Last board")),
            origin,
            present: divider.map(|_| read(second)),
        })
    }

    /// The later board, if there is one that can be read, or else the first.
    pub(super) fn shown(&self) -> &Arc<Pattern> {
        match &self.present {
            Some(Ok(present)) => present,
            _ => &self.origin,
        }
    }
}

pub(super) fn write(
    name: &str,
    comments: &Comments,
    origin: &Board,
    present: Option<&Board>,
    file: &mut dyn Write,
) -> io::Result<()> {
    write_member(
        GzBuilder::new().comment(printable(name)),
        origin,
        comments,
        file,
    )?;
    present.map_or(Ok(()), |present| {
        write_member(GzBuilder::new(), present, &Comments::default(), file)
    })
}

fn write_member(
    builder: GzBuilder,
    board: &Board,
    comments: &Comments,
    file: &mut dyn Write,
) -> io::Result<()> {
    let is_vast = board.torus().is_none() && board.population() > MAX_RLE_POPULATION;
    let notation = if is_vast {
        Notation::Macrocell
    } else {
        Notation::Rle
    };
    let mut text = BufWriter::new(Readable {
        output: builder.write(file, Compression::fast()),
        bytes: 0,
    });
    board.write_with(comments, notation, &mut text)?;
    text.into_inner()?.output.try_finish()
}

/// Fails once it has been given more than could be read back.
struct Readable<W> {
    output: W,
    bytes: u64,
}

impl<W: Write> Write for Readable<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.output.write(bytes)?;
        self.bytes += written as u64;
        formats::check_length(self.bytes).map_err(io::Error::other)?;
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.output.flush()
    }
}
