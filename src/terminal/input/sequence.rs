//! Splits a terminal's bytes into characters and control sequences, after ECMA-48.

pub(super) const ESC: u8 = 0x1b;
const BEL: u8 = 0x07;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Token<'a> {
    Character(char),
    /// An Esc that begins no sequence.
    Escape,
    /// `ESC [`, parameters and a final byte.
    Csi(&'a str, u8),
    /// `ESC O` and a final byte.
    Ss3(u8),
    /// The Linux console's `ESC [ [` and a letter.
    ConsoleFunctionKey(u8),
    /// The oldest kind of mouse report: the button, the column and the row, each plus 32.
    X10Mouse([u8; 3]),
    /// What stands between the Esc of an OSC, DCS or APC and its terminator.
    ControlString(&'a [u8]),
    /// What means nothing to us, or is broken off.
    Ignored,
}

/// The first token of `bytes` and its length, or `None` if more bytes may yet complete it.
/// A control character is never part of a broken sequence, so it always keeps its meaning.
pub(super) fn split(bytes: &[u8]) -> Option<(Token<'_>, usize)> {
    match bytes {
        [] | [ESC] | [ESC, b'O'] => None,
        [ESC, b'[', ..] => control_sequence(bytes),
        [ESC, b'O', last @ b'@'..=b'~', ..] => Some((Token::Ss3(*last), 3)),
        // Some terminals put the modifiers of F1 to F4 here.
        [ESC, b'O', b'0'..=b'9', ..] => parameters_and_final(bytes),
        [ESC, b']' | b'P' | b'_', ..] => control_string(bytes),
        [ESC, ..] => Some((Token::Escape, 1)),
        _ => character(bytes),
    }
}

/// What [`split`] left incomplete, now that no more is coming.
pub(super) fn split_incomplete(bytes: &[u8]) -> (Token<'_>, usize) {
    match bytes {
        [ESC] | [ESC, b'O'] | [ESC, b']' | b'P' | b'_', ..] => (Token::Escape, 1),
        _ => (Token::Ignored, bytes.len()),
    }
}

fn control_sequence(bytes: &[u8]) -> Option<(Token<'_>, usize)> {
    match &bytes[2..] {
        [b'['] => None,
        [b'[', letter @ b'A'..=b'E', ..] => Some((Token::ConsoleFunctionKey(*letter), 4)),
        [b'M', report @ ..] => {
            // A place too far out to be told is sent as NUL.
            let is_control = |&byte: &u8| (1..b' ').contains(&byte);
            match report.iter().take(3).position(is_control) {
                Some(length) => Some((Token::Ignored, 3 + length)),
                None => Some((Token::X10Mouse(*report.first_chunk()?), 6)),
            }
        }
        _ => parameters_and_final(bytes),
    }
}

fn parameters_and_final(bytes: &[u8]) -> Option<(Token<'_>, usize)> {
    for (index, &byte) in bytes.iter().enumerate().skip(2) {
        let parameters = &bytes[2..index];
        let is_final = match byte {
            b'@'..=b'~' => true,
            // rxvt ends its shifted keys so, though the standard has more follow a `$`.
            b'$' => parameters.iter().all(u8::is_ascii_digit),
            b' '..=b'?' => false,
            _ => return Some((Token::Ignored, index)),
        };
        if is_final {
            let parameters = str::from_utf8(parameters).unwrap_or_default();
            return Some((Token::Csi(parameters, byte), index + 1));
        }
    }
    None
}

/// A terminal's answer, or without its terminator an Esc and typing.
fn control_string(bytes: &[u8]) -> Option<(Token<'_>, usize)> {
    let end = 2 + bytes[2..].iter().position(u8::is_ascii_control)?;
    match bytes[end..] {
        [BEL, ..] => Some((Token::ControlString(&bytes[1..end]), end + 1)),
        [ESC, b'\\', ..] => Some((Token::ControlString(&bytes[1..end]), end + 2)),
        [ESC] => None,
        _ => Some((Token::Escape, 1)),
    }
}

fn character(bytes: &[u8]) -> Option<(Token<'_>, usize)> {
    let head = &bytes[..bytes.len().min(4)];
    if let Some(character) = head.utf8_chunks().next()?.valid().chars().next() {
        return Some((Token::Character(character), character.len_utf8()));
    }
    let invalid_length = str::from_utf8(head).err()?.error_len()?;
    Some((Token::Ignored, invalid_length))
}
