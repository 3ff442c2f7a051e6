//! From a terminal's bytes, and the pauses between them, to events.
//!
//! Nothing is bound to Alt. tmux sends an Esc and the key after it as that key with Alt, so we take
//! every such key for those two.

use std::time::Duration;

use crossterm::event::{Event as Input, KeyCode, KeyEvent, KeyModifiers};

use super::sequence::{self, ESC, Token};
use super::{keys, mouse};
use crate::terminal::graphics::Answer;

/// How long an Esc waits for the rest of a sequence before it counts as a key. Over ssh the
/// parts can come 50 ms apart.
const ESCAPE_WAIT: Duration = Duration::from_millis(75);
/// How long the rest of a sequence is still told from typing.
const TAIL_WAIT: Duration = Duration::from_millis(250);
/// A paste that pauses for this long has lost its closing bracket.
const PASTE_WAIT: Duration = Duration::from_secs(3);

const PASTE_END: &[u8] = b"\x1b[201~";
const CTRL_C: u8 = 0x03;

#[derive(Debug, PartialEq)]
pub(super) enum Decoded {
    Input(Input),
    Answer(Answer),
}

#[derive(Default)]
pub(super) struct Decoder {
    /// The start of a sequence, or a paste so far.
    pending: Vec<u8>,
    /// Whether `pending` starts with an Esc that has already counted as a key.
    is_escape_spent: bool,
    /// In a paste, how much of it has been searched for its end.
    paste_searched: Option<usize>,
    decoded: Vec<Decoded>,
}

impl Decoder {
    pub(super) fn push(&mut self, bytes: &[u8]) -> Vec<Decoded> {
        self.pending.extend_from_slice(bytes);
        self.decode(false)
    }

    /// How long to wait for more bytes before calling [`Decoder::time_out`], if any are awaited.
    pub(super) fn timeout(&self) -> Option<Duration> {
        match self.pending[..] {
            [.., CTRL_C] => Some(TAIL_WAIT),
            _ if self.paste_searched.is_some() => Some(PASTE_WAIT),
            [] => None,
            [ESC] if !self.is_escape_spent => Some(ESCAPE_WAIT),
            _ => Some(TAIL_WAIT),
        }
    }

    pub(super) fn time_out(&mut self) -> Vec<Decoded> {
        if self.paste_searched.take().is_some() {
            let text = std::mem::take(&mut self.pending);
            // Ctrl-C must quit even out of a paste that never ends.
            if text.contains(&CTRL_C) {
                self.add_key(keys::of_character(CTRL_C.into()));
            } else {
                self.add_paste(&text);
            }
        } else if self.pending == [ESC] && !self.is_escape_spent {
            // It stays pending: a very late `[A` must not steer as `A`.
            self.add_key(KeyCode::Esc.into());
            self.is_escape_spent = true;
            return std::mem::take(&mut self.decoded);
        }
        self.decode(true)
    }

    fn decode(&mut self, is_timed_out: bool) -> Vec<Decoded> {
        let mut bytes = std::mem::take(&mut self.pending);
        let mut start = 0;
        while start < bytes.len() {
            let rest = &bytes[start..];
            let length = match self.paste_searched {
                Some(searched) => self.take_paste(rest, searched),
                None => self.take_token(rest, is_timed_out),
            };
            let Some(length) = length else { break };
            start += length;
        }
        bytes.drain(..start);
        if bytes.is_empty() {
            // A paste may have made it very large.
            bytes.shrink_to_fit();
        }
        self.pending = bytes;
        std::mem::take(&mut self.decoded)
    }

    /// Gives the length of the paste with its closing bracket, once that has come.
    fn take_paste(&mut self, bytes: &[u8], searched: usize) -> Option<usize> {
        self.paste_searched = Some(bytes.len().saturating_sub(PASTE_END.len()));
        let end = searched + memchr::memmem::find(&bytes[searched..], PASTE_END)?;
        self.paste_searched = None;
        self.add_paste(&bytes[..end]);
        Some(end + PASTE_END.len())
    }

    /// Gives the length of the first token, if it is complete.
    fn take_token(&mut self, bytes: &[u8], is_timed_out: bool) -> Option<usize> {
        let (token, length) = match sequence::split(bytes) {
            Some(found) => found,
            None if is_timed_out => sequence::split_incomplete(bytes),
            None => return None,
        };
        let is_escape_spent = std::mem::take(&mut self.is_escape_spent);
        let input: Option<Input> = match token {
            Token::Ignored => None,
            Token::Escape if is_escape_spent => None,
            Token::Escape => Some(Input::Key(KeyCode::Esc.into())),
            Token::Character(character) => Some(Input::Key(keys::of_character(character))),
            Token::Ss3(last) => keys::of_ss3(last).map(Input::Key),
            Token::ConsoleFunctionKey(letter) => {
                Some(Input::Key(KeyCode::F(letter - b'A' + 1).into()))
            }
            Token::X10Mouse(report) => mouse::of_x10(report).map(Input::Mouse),
            Token::Csi("200", b'~') => {
                self.paste_searched = Some(0);
                None
            }
            Token::ControlString(text) => {
                self.decoded
                    .extend(Answer::of_control_string(text).map(Decoded::Answer));
                None
            }
            Token::Csi("", b'I') => Some(Input::FocusGained),
            Token::Csi("", b'O') => Some(Input::FocusLost),
            Token::Csi(parameters, last @ (b'M' | b'm')) => {
                mouse::of_csi(parameters, last).map(Input::Mouse)
            }
            Token::Csi(parameters, last) => match Answer::of_csi(parameters, last) {
                Some(answer) => {
                    self.decoded.push(Decoded::Answer(answer));
                    None
                }
                None => keys::of_csi(parameters, last).map(Input::Key),
            },
        };
        match input {
            Some(Input::Key(key)) => self.add_key(key),
            other => self.decoded.extend(other.map(Decoded::Input)),
        }
        Some(length)
    }

    fn add_key(&mut self, mut key: KeyEvent) {
        if key.modifiers.contains(KeyModifiers::ALT) {
            key.modifiers.remove(KeyModifiers::ALT);
            self.add_key(KeyCode::Esc.into());
        }
        self.decoded.push(Decoded::Input(Input::Key(key)));
    }

    fn add_paste(&mut self, text: &[u8]) {
        let text = String::from_utf8_lossy(text).into_owned();
        self.decoded.push(Decoded::Input(Input::Paste(text)));
    }
}
