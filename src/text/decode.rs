//! Turns text as people save it into UTF-8 with LF line ends.

use std::io::{self, BufRead, Read};

/// The most bytes of text that are held at once.
const CHUNK: usize = 64 * 1024;

/// A stream without its byte order mark, in which UTF-16 has become UTF-8, CR and CRLF have
/// become LF, and a no-break space a space. Malformed bytes become U+FFFD.
///
/// It never waits for a byte that it does not need: in a dialogue the next line comes only after
/// our answer to this one.
pub(crate) struct Decoder<R> {
    source: R,
    utf: encoding_rs::Decoder,
    has_ended: bool,
    had_errors: bool,
    after_carriage_return: bool,
    text: String,
    taken: usize,
}

impl<R: BufRead> Decoder<R> {
    pub(crate) fn new(source: R) -> Self {
        Self {
            source,
            utf: encoding_rs::UTF_8.new_decoder(),
            has_ended: false,
            had_errors: false,
            after_carriage_return: false,
            text: String::new(),
            taken: 0,
        }
    }

    /// Whether any bytes so far were malformed.
    pub(crate) fn had_errors(&self) -> bool {
        self.had_errors
    }

    fn decode_next_chunk(&mut self) -> io::Result<()> {
        let bytes = self.source.fill_buf()?;
        self.has_ended = bytes.is_empty();
        self.taken = 0;
        self.text.clear();
        // The decoder fills what room there is, and needs some for bytes that it has held back.
        self.text.reserve(bytes.len().min(CHUNK) + 16);
        let (_, read, had_errors) =
            self.utf
                .decode_to_string(bytes, &mut self.text, self.has_ended);
        self.source.consume(read);
        self.had_errors |= had_errors;

        let Some(last) = self.text.chars().next_back() else {
            return Ok(());
        };
        let follows_return = std::mem::replace(&mut self.after_carriage_return, last == '\r');
        self.taken = usize::from(follows_return && self.text.starts_with('\n'));
        // 0xC2 is the first byte of a no-break space.
        if memchr::memchr2(b'\r', 0xC2, self.text.as_bytes()).is_some() {
            self.text = self
                .text
                .replace("\r\n", "\n")
                .replace('\r', "\n")
                .replace('\u{a0}', " ");
        }
        Ok(())
    }
}

impl<R: BufRead> BufRead for Decoder<R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        while self.taken == self.text.len() && !self.has_ended {
            self.decode_next_chunk()?;
        }
        Ok(&self.text.as_bytes()[self.taken..])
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
        assert_eq!(decoded(b"\xEF\xBB", 1), "\u{fffd}".as_bytes());
        assert_eq!(decoded(b"a\xB3\xC2", 1), "a\u{fffd}\u{fffd}".as_bytes());
        assert_eq!(decoded(b"\xFF\xFEa\0b", 1), "a\u{fffd}".as_bytes());
    }

    #[test]
    fn a_line_is_given_without_waiting_for_the_next_byte() {
        let mut source = BufReader::with_capacity(1, &b"\rlater"[..]);
        assert_eq!(Decoder::new(&mut source).fill_buf().unwrap(), b"\n");
        assert_eq!(source.into_inner(), b"later");
    }
}
