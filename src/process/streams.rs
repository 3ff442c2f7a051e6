//! Reading a program's streams in bounded memory.

use std::io::{self, BufRead, BufReader, Read};

/// How much of the end of a program's standard error is kept.
const TAIL_BYTES: usize = 1024;

/// How many of a sanitizer's lines are kept from before that.
const SANITIZER_LINES: usize = 4;

/// Hands `stream` to `take` until it ends or `take` refuses.
pub(crate) fn read_chunks(mut stream: impl Read, mut take: impl FnMut(&[u8]) -> bool) {
    let mut buffer = [0; 8192];
    loop {
        match stream.read(&mut buffer) {
            Ok(length @ 1..) if take(&buffer[..length]) => {}
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            _ => return,
        }
    }
}

/// Whether a line is one in which a sanitizer of GCC or Clang names a fault.
pub(crate) fn is_from_sanitizer(line: &str) -> bool {
    line.contains("Sanitizer: ") || line.contains(": runtime error: ")
}

/// Reads a standard error to its end, and gives the last of it. A sanitizer names the fault first
/// and then prints pages of detail, so its earlier lines are kept too.
pub(crate) fn read_errors(stream: impl Read) -> String {
    let mut stream = BufReader::new(stream);
    let mut findings: Vec<String> = Vec::new();
    let mut tail: Vec<u8> = Vec::new();
    let mut line: Vec<u8> = Vec::new();
    while let Ok(1..) = (stream.by_ref().take(TAIL_BYTES as u64)).read_until(b'\n', &mut line) {
        let text = String::from_utf8_lossy(&line);
        if findings.len() < SANITIZER_LINES && is_from_sanitizer(&text) {
            findings.push(text.trim_end().to_owned());
        }
        tail.append(&mut line);
        tail.drain(..tail.len().saturating_sub(TAIL_BYTES));
    }
    let tail = String::from_utf8_lossy(&tail).trim_end().to_owned();
    findings.retain(|finding| !tail.contains(finding));
    findings.push(tail);
    findings.join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sanitizers_finding_survives_what_follows_it() {
        let finding = "a.c:3:5: runtime error: index -1 out of bounds";
        let noise = "noise\n".repeat(999);
        let kept = read_errors(format!("{noise}{finding}\n{noise}last\n").as_bytes());
        assert!(kept.starts_with(finding) && kept.ends_with("noise\nlast"));
        assert!(kept.len() <= finding.len() + TAIL_BYTES);
        assert_eq!(read_errors(finding.as_bytes()), finding);
    }
}
