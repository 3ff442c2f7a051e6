//! Reads the keyboard and the mouse on a thread of their own.

use std::io;
use std::sync::mpsc::Sender;
use std::thread;
use std::time::Duration;

use crossterm::event::{self, Event as Input, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

use super::Wakeup;

/// How long an Esc waits for the rest of a sequence before it counts as a key. Over ssh the
/// parts can come 50 ms apart.
const ESCAPE_WAIT: Duration = Duration::from_millis(75);
/// How long after that the rest of a sequence is still told from typing.
const TAIL_WAIT: Duration = Duration::from_millis(250);

const ALT_GR: KeyModifiers = KeyModifiers::CONTROL.union(KeyModifiers::ALT);

/// The thread is never joined: once the terminal is gone, crossterm may not return.
pub(super) fn start(waker: Sender<Wakeup>) {
    thread::spawn(move || {
        let mut pass = |input: Input| drop(waker.send(Wakeup::Input(input)));
        while relay(&mut next_input, &mut pass).is_ok() {}
        let _ = waker.send(Wakeup::End);
    });
}

/// `None` if nothing comes in time. Releases are left out, since few terminals report them.
fn next_input(timeout: Option<Duration>) -> io::Result<Option<Input>> {
    while timeout.map_or(Ok(true), event::poll)? {
        match event::read()? {
            Input::Key(key) if key.kind == KeyEventKind::Release => {}
            // Windows reports AltGr, which types `ł` or `@`, as Ctrl with Alt.
            Input::Key(key) if cfg!(windows) && key.modifiers.contains(ALT_GR) => {
                return Ok(Some(Input::Key(key.code.into())));
            }
            input => return Ok(Some(input)),
        }
    }
    Ok(None)
}

/// Passes on an input. An arrow split in transit arrives as Esc, `[` and `A`, which would go back
/// and steer the wrong player, so this puts it together again.
fn relay(
    next: &mut impl FnMut(Option<Duration>) -> io::Result<Option<Input>>,
    pass: &mut impl FnMut(Input),
) -> io::Result<()> {
    let mut input = next(None)?;
    while let Some(escape) = input.take_if(|input| code(input) == Some(KeyCode::Esc)) {
        input = next(Some(ESCAPE_WAIT))?;
        if !input.as_ref().is_some_and(begins_tail) {
            pass(escape);
        }
        if input.is_none() {
            input = next(Some(TAIL_WAIT))?;
        }
        if input.as_ref().is_some_and(begins_tail) {
            input = finish_tail(next)?;
        }
    }
    input.into_iter().for_each(pass);
    Ok(())
}

/// The input that a sequence stands for. A mouse report, or one that is unknown, is dropped.
fn finish_tail(
    next: &mut impl FnMut(Option<Duration>) -> io::Result<Option<Input>>,
) -> io::Result<Option<Input>> {
    let mut parameters = String::new();
    while let Some(input) = next(Some(TAIL_WAIT))? {
        match code(&input).and_then(|code| code.as_char()) {
            Some(character @ '0'..='?') => parameters.push(character),
            Some('~') if parameters == "200" => return finish_paste(next).map(Some),
            Some(last) => return Ok(decode(&parameters, last).map(Input::Key)),
            None => return Ok(Some(input)),
        }
    }
    Ok(None)
}

/// The key of an xterm control sequence, such as `1;2` and `A` for Shift-Up.
fn decode(parameters: &str, last: char) -> Option<KeyEvent> {
    let (number, modifiers) = parameters.split_once(';').unwrap_or((parameters, "1"));
    let code = match (number.parse::<u8>().unwrap_or(1), last) {
        (_, 'A') => KeyCode::Up,
        (_, 'B') => KeyCode::Down,
        (_, 'C') => KeyCode::Right,
        (_, 'D') => KeyCode::Left,
        (_, 'Z') => KeyCode::BackTab,
        (_, 'H') | (1 | 7, '~') => KeyCode::Home,
        (_, 'F') | (4 | 8, '~') => KeyCode::End,
        (_, 'P'..='S') => KeyCode::F(last as u8 - b'O'),
        (2, '~') => KeyCode::Insert,
        (3, '~') => KeyCode::Delete,
        (5, '~') => KeyCode::PageUp,
        (6, '~') => KeyCode::PageDown,
        (number @ 11..=15, '~') => KeyCode::F(number - 10),
        (number @ 17..=21, '~') => KeyCode::F(number - 11),
        (number @ 23..=24, '~') => KeyCode::F(number - 12),
        _ => return None,
    };
    let bits = modifiers.parse::<u8>().ok()?.checked_sub(1)?;
    let mut key = KeyEvent::from(code);
    key.modifiers.set(KeyModifiers::SHIFT, bits & 1 != 0);
    key.modifiers.set(KeyModifiers::ALT, bits & 2 != 0);
    key.modifiers.set(KeyModifiers::CONTROL, bits & 4 != 0);
    Some(key)
}

/// Gathers a paste whose opening bracket was split, or its letters would act as keys. Crossterm
/// drops the closing bracket, so the paste ends when the input pauses.
fn finish_paste(
    next: &mut impl FnMut(Option<Duration>) -> io::Result<Option<Input>>,
) -> io::Result<Input> {
    let mut text = String::new();
    while let Some(input) = next(Some(TAIL_WAIT))? {
        text.extend(match code(&input) {
            Some(KeyCode::Tab) => Some('\t'),
            // A line feed arrives as Ctrl-J, which has no code here.
            Some(KeyCode::Enter) | None => input.is_key().then_some('\n'),
            Some(code) => code.as_char(),
        });
    }
    Ok(Input::Paste(text))
}

fn code(input: &Input) -> Option<KeyCode> {
    let key = input.as_key_event()?;
    (!key.modifiers.contains(KeyModifiers::CONTROL)).then_some(key.code)
}

fn begins_tail(input: &Input) -> bool {
    matches!(code(input), Some(KeyCode::Char('[' | 'O')))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::shell::keys::Key;

    /// In `typed`, `E` is Esc and `_` a wait that runs out.
    fn relayed(typed: &str) -> String {
        let mut typed = typed.chars();
        let mut next = |timeout: Option<Duration>| match typed.next() {
            None if timeout.is_none() => Err(io::ErrorKind::UnexpectedEof.into()),
            None | Some('_') => Ok(None),
            Some('E') => Ok(Some(Input::Key(KeyCode::Esc.into()))),
            Some(other) => Ok(Some(Input::Key(KeyCode::Char(other).into()))),
        };
        let mut passed = Vec::new();
        while relay(&mut next, &mut |input| {
            passed.push(match input {
                Input::Key(key) => Key::of(key).unwrap().to_string(),
                other => format!("{other:?}"),
            });
        })
        .is_ok()
        {}
        passed.join(" ")
    }

    #[test]
    fn a_split_arrow_is_mended() {
        assert_eq!(relayed("wE[AEODd"), "w up left d");
        assert_eq!(relayed("E_[D"), "esc left");
    }

    #[test]
    fn other_split_keys_and_a_split_paste_are_mended() {
        assert_eq!(
            relayed("E[1;2AE[6~E[ZEOPE[24;5~"),
            "shift-up pagedown shift-tab f1 ctrl-f12"
        );
        assert_eq!(relayed("E[200~3o!_w"), "Paste(\"3o!\") w");
    }

    #[test]
    fn a_split_mouse_report_is_dropped() {
        assert_eq!(relayed("E[<35;10;4Mw"), "w");
    }

    #[test]
    fn typing_is_left_alone() {
        assert_eq!(relayed("[AEEaE__[A"), "[ a esc esc a esc [ a");
    }
}
