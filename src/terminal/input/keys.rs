//! The keys that characters and sequences stand for, in xterm, rxvt and the Linux console.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

const SHIFT: KeyModifiers = KeyModifiers::SHIFT;
const CONTROL: KeyModifiers = KeyModifiers::CONTROL;

pub(super) fn of_character(character: char) -> KeyEvent {
    let control = |typed: u8| KeyEvent::new(KeyCode::Char(typed.into()), CONTROL);
    match character {
        '\r' => KeyCode::Enter.into(),
        '\t' => KeyCode::Tab.into(),
        '\x1b' => KeyCode::Esc.into(),
        '\x7f' => KeyCode::Backspace.into(),
        '\0' => control(b' '),
        '\x01'..='\x1a' => control(character as u8 - 0x01 + b'a'),
        '\x1c'..='\x1f' => control(character as u8 - 0x1c + b'4'),
        _ if character.is_uppercase() => KeyEvent::new(KeyCode::Char(character), SHIFT),
        _ => KeyCode::Char(character).into(),
    }
}

pub(super) fn of_ss3(last: u8) -> Option<KeyEvent> {
    match last {
        b'M' => Some(KeyCode::Enter.into()),
        b'a'..=b'd' => Some(KeyEvent::new(lettered(last.to_ascii_uppercase())?, CONTROL)),
        _ => lettered(last).map(KeyEvent::from),
    }
}

/// The key of a control sequence, such as `1;2` and `A` for Shift-Up.
pub(super) fn of_csi(parameters: &str, last: u8) -> Option<KeyEvent> {
    let number = |text: &str| match text {
        "" => Some(1),
        _ => text.parse::<u32>().ok(),
    };
    let numbers: Vec<u32> = parameters.split(';').map(number).collect::<Option<_>>()?;
    let mut key: KeyEvent = match (&numbers[..], last) {
        // Two ways to send any key with its modifiers, which an earlier program may have left on.
        ([code, ..], b'u') | ([27, _, code], b'~') => of_character(char::from_u32(*code)?),
        ([number, ..], b'~') => numbered(*number)?.into(),
        ([number], b'$') => KeyEvent::new(numbered(*number)?, SHIFT),
        ([number], b'^') => KeyEvent::new(numbered(*number)?, CONTROL),
        ([number], b'@') => KeyEvent::new(numbered(*number)?, CONTROL | SHIFT),
        ([1], b'a'..=b'd') => KeyEvent::new(lettered(last.to_ascii_uppercase())?, SHIFT),
        ([1, ..], b'Z') => KeyEvent::new(KeyCode::BackTab, SHIFT),
        ([1, ..], _) => lettered(last)?.into(),
        _ => return None,
    };
    let bits = numbers.get(1).map_or(0, |number| number.saturating_sub(1));
    for (bit, modifier) in [(1, SHIFT), (2, KeyModifiers::ALT), (4, CONTROL)] {
        if bits & bit != 0 {
            key.modifiers |= modifier;
        }
    }
    Some(key)
}

fn lettered(letter: u8) -> Option<KeyCode> {
    Some(match letter {
        b'A' => KeyCode::Up,
        b'B' => KeyCode::Down,
        b'C' => KeyCode::Right,
        b'D' => KeyCode::Left,
        b'F' => KeyCode::End,
        b'H' => KeyCode::Home,
        b'P'..=b'S' => KeyCode::F(letter - b'P' + 1),
        _ => return None,
    })
}

fn numbered(number: u32) -> Option<KeyCode> {
    Some(match u8::try_from(number).ok()? {
        1 | 7 => KeyCode::Home,
        2 => KeyCode::Insert,
        3 => KeyCode::Delete,
        4 | 8 => KeyCode::End,
        5 => KeyCode::PageUp,
        6 => KeyCode::PageDown,
        number @ 11..=15 => KeyCode::F(number - 10),
        number @ 17..=21 => KeyCode::F(number - 11),
        number @ 23..=24 => KeyCode::F(number - 12),
        _ => return None,
    })
}
