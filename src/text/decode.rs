//! Turns text as people save it into UTF-8 with LF line ends.

use std::io::{self, BufRead, Read};

/// The most source bytes that are held at once.
const CHUNK: usize = 64 * 1024;
const NO_BREAK_SPACE: [u8; 2] = [0xC2, 0xA0];

#[derive(Debug, Clone, Copy)]
enum Encoding {
    Utf8,
    Utf16(fn([u8; 2]) -> u16),
}

const BYTE_ORDER_MARKS: [(&[u8], Encoding); 3] = [
    (b"\xEF\xBB\xBF", Encoding::Utf8),
    (b"\xFF\xFE", Encoding::Utf16(u16::from_le_bytes)),
    (b"\xFE\xFF", Encoding::Utf16(u16::from_be_bytes)),
];

/// A stream without its byte order mark, in which UTF-16 has become UTF-8, CR and CRLF have
/// become LF, and a no-break space a space. Bytes that are not UTF-8 pass through.
///
/// It never waits for a byte that it does not need, as decoders that peek at the first three do:
/// in a dialogue the first line may be shorter, and the next comes only after our answer.
pub(crate) struct Decoder<R> {
    source: R,
    source_ended: bool,
    encoding: Option<Encoding>,
    /// Source bytes whose meaning depends on those still to come.
    undecided: Vec<u8>,
    after_carriage_return: bool,
    text: Vec<u8>,
    taken: usize,
}

impl<R: BufRead> Decoder<R> {
    pub(crate) fn new(source: R) -> Self {
        Self {
            source,
            source_ended: false,
            encoding: None,
            undecided: Vec::new(),
            after_carriage_return: false,
            text: Vec::new(),
            taken: 0,
        }
    }

    fn decode_next_chunk(&mut self) -> io::Result<()> {
        let available = self.source.fill_buf()?;
        let length = available.len().min(CHUNK);
        self.undecided.extend_from_slice(&available[..length]);
        self.source.consume(length);
        self.source_ended = length == 0;

        self.text.clear();
        self.taken = 0;
        self.encoding = self.encoding.or_else(|| self.take_byte_order_mark());
        match self.encoding {
            None => {}
            Some(Encoding::Utf8) => self.decode_utf8(),
            Some(Encoding::Utf16(unit)) => self.decode_utf16(unit),
        }
        self.normalise();
        Ok(())
    }

    /// `None` while the bytes so far may yet grow into a mark.
    fn take_byte_order_mark(&mut self) -> Option<Encoding> {
        for (mark, encoding) in BYTE_ORDER_MARKS {
            if self.undecided.starts_with(mark) {
                self.undecided.drain(..mark.len());
                return Some(encoding);
            }
            if mark.starts_with(&self.undecided) && !self.source_ended {
                return None;
            }
        }
        Some(Encoding::Utf8)
    }

    fn decode_utf8(&mut self) {
        std::mem::swap(&mut self.text, &mut self.undecided);
        if !self.source_ended && self.text.last() == Some(&NO_BREAK_SPACE[0]) {
            self.undecided.extend(self.text.pop());
        }
    }

    fn decode_utf16(&mut self, unit: fn([u8; 2]) -> u16) {
        let (pairs, _) = self.undecided.as_chunks::<2>();
        let mut units: Vec<u16> = pairs.iter().copied().map(unit).collect();
        if !self.source_ended && matches!(units.last(), Some(0xD800..0xDC00)) {
            units.pop();
        }
        self.undecided.drain(..2 * units.len());
        let mut text = String::from_utf16_lossy(&units);
        if self.source_ended && !self.undecided.is_empty() {
            text.push(char::REPLACEMENT_CHARACTER);
        }
        self.text = text.into_bytes();
    }

    fn normalise(&mut self) {
        let is_plain = memchr::memchr2(b'\r', NO_BREAK_SPACE[0], &self.text).is_none();
        if is_plain && !self.after_carriage_return {
            return;
        }
        let (mut read, mut written) = (0, 0);
        while let Some(&byte) = self.text.get(read) {
            let is_no_break_space = self.text[read..].starts_with(&NO_BREAK_SPACE);
            read += 1 + usize::from(is_no_break_space);
            let follows_return = std::mem::replace(&mut self.after_carriage_return, byte == b'\r');
            self.text[written] = match byte {
                b'\n' if follows_return => continue,
                b'\r' => b'\n',
                _ if is_no_break_space => b' ',
                _ => byte,
            };
            written += 1;
        }
        self.text.truncate(written);
    }
}

impl<R: BufRead> BufRead for Decoder<R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        while self.taken == self.text.len() && !self.source_ended {
            self.decode_next_chunk()?;
        }
        Ok(&self.text[self.taken..])
    }

    fn consume(&mut self, amount: usize) {
        self.taken += amount;
    }
}

impl<R: BufRead> Read for Decoder<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.fill_buf()?.read(buffer)?;
        self.consume(length);
        Ok(length)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::io::BufReader;

    fn decoded(bytes: &[u8], at_once: usize) -> Vec<u8> {
        let mut text = Vec::new();
        let mut decoder = Decoder::new(BufReader::with_capacity(at_once, bytes));
        decoder.read_to_end(&mut text).unwrap();
        text
    }

    #[test]
    fn every_encoding_reads_alike_however_it_is_split() {
        let saved = "\u{feff}ż\u{a0}£\r\n\r\r😀\n\rend";
        let little: Vec<u8> = saved.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = saved.encode_utf16().flat_map(u16::to_be_bytes).collect();
        for bytes in [saved.as_bytes(), &saved.as_bytes()[3..], &little, &big] {
            for at_once in 1..40 {
                assert_eq!(decoded(bytes, at_once), "ż £\n\n\n😀\n\nend".as_bytes());
            }
        }
    }

    #[test]
    fn stray_bytes_are_never_dropped() {
        assert_eq!(decoded(b"\xEF\xBB", 1), b"\xEF\xBB");
        assert_eq!(decoded(b"a\xB3\xC2", 1), b"a\xB3\xC2");
        assert_eq!(decoded(b"\xFF\xFEa\0b", 1), "a\u{fffd}".as_bytes());
    }

    #[test]
    fn a_line_is_given_without_waiting_for_the_next_byte() {
        let mut source = BufReader::with_capacity(1, &b"\rlater"[..]);
        assert_eq!(Decoder::new(&mut source).fill_buf().unwrap(), b"\n");
        assert_eq!(source.into_inner(), b"later");
    }
}
