//! The file in which a board is kept.
//!
//! It is gzip. The first member is the board as it was last edited, with its comments, and has the
//! title as its own comment. If the board has run since, a second member is the board on screen.

use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Write};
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

pub(crate) struct KeptBoard {
    pub(super) name: String,
    pub(super) origin: Arc<Pattern>,
    /// It can be made again from the origin, so damage to it loses nothing.
    pub(super) present: Option<Result<Arc<Pattern>, InputError>>,
}

impl KeptBoard {
    pub(super) fn load(path: &Path) -> Result<Self> {
        let mut file = BufReader::new(File::open(path)?);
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
