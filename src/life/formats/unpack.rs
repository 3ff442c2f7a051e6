//! A pattern file's bytes: out of gzip if need be, and never more than the limit.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use flate2::bufread::GzDecoder;

use crate::text::InputError;

const MAX_BYTES: u64 = 512 << 20;
const BUFFER_BYTES: usize = 64 * 1024;
const GZIP_MAGIC: [u8; 2] = [0x1F, 0x8B];

/// Refuses a file of more bytes than the limit.
pub(crate) fn check_length(bytes: u64) -> Result<(), InputError> {
    if bytes > MAX_BYTES {
        let cause = "the pattern is larger than the limit of 512 MiB, unpacked";
        return Err(super::over_limit(cause));
    }
    Ok(())
}

/// Recovers the limit's own error from an `io::Error`.
pub(super) fn read_error(error: io::Error) -> InputError {
    error
        .downcast()
        .unwrap_or_else(|error| InputError::io(&error))
}

/// The members of a gzip file, one after another. Blanks after the last, which an editor or a
/// download may add, are passed over.
struct Members<R>(Option<GzDecoder<R>>);

impl<R: BufRead> Read for Members<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = &mut self.0 {
            let length = member.read(buffer)?;
            if length > 0 || buffer.is_empty() {
                return Ok(length);
            }
            match member.get_mut().fill_buf()?.first() {
                None => self.0 = None,
                Some(0 | b'\t' | b'\n' | b'\r' | b' ') => member.get_mut().consume(1),
                Some(_) => {
                    self.0 = self
                        .0
                        .take()
                        .map(|ended| GzDecoder::new(ended.into_inner()));
                }
            }
        }
        Ok(0)
    }
}

pub(super) struct Unpacked<'a> {
    bytes: Box<dyn BufRead + 'a>,
    is_gzip: bool,
    taken: u64,
}

impl<'a> Unpacked<'a> {
    pub(super) fn open(mut source: impl BufRead + 'a) -> Result<Self, InputError> {
        let mut magic: Vec<u8> = Vec::new();
        let read = (&mut source).take(2).read_to_end(&mut magic);
        read.map_err(|error| InputError::io(&error))?;
        let is_gzip = magic == GZIP_MAGIC;
        let source = Cursor::new(magic).chain(source);
        Ok(Self {
            bytes: if is_gzip {
                Box::new(BufReader::with_capacity(
                    BUFFER_BYTES,
                    Members(Some(GzDecoder::new(source))),
                ))
            } else {
                Box::new(source)
            },
            is_gzip,
            taken: 0,
        })
    }

    /// A gzip stream's checksum is at its end, which a pattern may not have reached.
    pub(super) fn finish(mut self) -> Result<(), InputError> {
        if self.is_gzip {
            io::copy(&mut self, &mut io::sink()).map_err(read_error)?;
        }
        Ok(())
    }
}

impl BufRead for Unpacked<'_> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        check_length(self.taken).map_err(io::Error::other)?;
        self.bytes.fill_buf().map_err(|error| {
            if self.is_gzip {
                let cause = format!("the gzip data is damaged or cut short ({error})");
                io::Error::new(error.kind(), cause)
            } else {
                error
            }
        })
    }

    fn consume(&mut self, amount: usize) {
        self.taken += amount as u64;
        self.bytes.consume(amount);
    }
}

impl Read for Unpacked<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.fill_buf()?.read(buffer)?;
        self.consume(length);
        Ok(length)
    }
}
