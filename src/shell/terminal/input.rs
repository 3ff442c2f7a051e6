//! Reads the keyboard and the mouse on a thread of their own.

use std::io;
use std::sync::mpsc::Sender;
use std::thread;
use std::time::Duration;

use crossterm::event::{self, Event as Input, KeyCode, KeyEventKind};

use super::Wakeup;

/// How long an Esc waits for the rest of a sequence before it counts as a key.
const ESCAPE_WAIT: Duration = Duration::from_millis(10);
/// How long after that the rest of a sequence is still told from typing.
const TAIL_WAIT: Duration = Duration::from_millis(250);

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

/// The key that a sequence stands for; one that is no arrow is dropped.
fn finish_tail(
    next: &mut impl FnMut(Option<Duration>) -> io::Result<Option<Input>>,
) -> io::Result<Option<Input>> {
    while let Some(input) = next(Some(TAIL_WAIT))? {
        let key = match code(&input).and_then(|code| code.as_char()) {
            Some('0'..='?') => continue,
            Some('A') => KeyCode::Up,
            Some('B') => KeyCode::Down,
            Some('C') => KeyCode::Right,
            Some('D') => KeyCode::Left,
            Some(_) => break,
            None => return Ok(Some(input)),
        };
        return Ok(Some(Input::Key(key.into())));
    }
    Ok(None)
}

fn code(input: &Input) -> Option<KeyCode> {
    let key = input.as_key_event()?;
    (!key.modifiers.contains(event::KeyModifiers::CONTROL)).then_some(key.code)
}

fn begins_tail(input: &Input) -> bool {
    matches!(code(input), Some(KeyCode::Char('[' | 'O')))
}

#[cfg(test)]
mod tests {
    use super::*;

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
            passed.push(code(&input).unwrap().to_string());
        })
        .is_ok()
        {}
        passed.join(" ")
    }

    #[test]
    fn a_split_arrow_is_mended() {
        assert_eq!(relayed("wE[AEODd"), "w Up Left d");
        assert_eq!(relayed("E_[D"), "Esc Left");
    }

    #[test]
    fn a_split_mouse_report_is_dropped() {
        assert_eq!(relayed("E[<35;10;4Mw"), "w");
    }

    #[test]
    fn typing_is_left_alone() {
        assert_eq!(relayed("[AEEaE__[A"), "[ A Esc Esc a Esc [ A");
    }
}
