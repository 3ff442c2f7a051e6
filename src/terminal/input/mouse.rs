//! Mouse reports, in the three encodings that terminals have for them.

use crossterm::event::{KeyModifiers, MouseButton, MouseEvent, MouseEventKind};

/// The older encodings add this to keep their bytes printable.
const OFFSET: u16 = 32;
const BUTTON_BITS: u16 = 0b11;
const SHIFT_BIT: u16 = 4;
const ALT_BIT: u16 = 8;
const CONTROL_BIT: u16 = 16;
const MOTION_BIT: u16 = 32;
const WHEEL_BIT: u16 = 64;
/// Codes from here on are the buttons at a mouse's side.
const EXTRA_BUTTONS: u16 = 128;

/// xterm's `<code;column;row`, which ends in `m` for a release, or rxvt's without the `<`.
pub(super) fn of_csi(parameters: &str, last: u8) -> Option<MouseEvent> {
    let (numbers, offset) = match parameters.strip_prefix('<') {
        Some(numbers) => (numbers, 0),
        None => (parameters, OFFSET),
    };
    let mut numbers = numbers.split(';').map(|text| text.parse::<u16>().ok());
    let code = numbers.next()??.checked_sub(offset)?;
    let mut event = event(code, numbers.next()??, numbers.next()??)?;
    if let (MouseEventKind::Down(button), b'm') = (event.kind, last) {
        event.kind = MouseEventKind::Up(button);
    }
    Some(event)
}

pub(super) fn of_x10(report: [u8; 3]) -> Option<MouseEvent> {
    let [code, column, row] = report.map(|byte| u16::from(byte).checked_sub(OFFSET));
    event(code?, column?, row?)
}

/// Terminals count columns and rows from 1.
fn event(code: u16, column: u16, row: u16) -> Option<MouseEvent> {
    use MouseEventKind::{ScrollDown, ScrollLeft, ScrollRight, ScrollUp};

    let number = usize::from(code & BUTTON_BITS);
    let buttons = [MouseButton::Left, MouseButton::Middle, MouseButton::Right];
    let is_motion = code & MOTION_BIT != 0;
    let kind = match buttons.get(number) {
        _ if code >= EXTRA_BUTTONS => return None,
        _ if code & WHEEL_BIT != 0 && is_motion => MouseEventKind::Moved,
        _ if code & WHEEL_BIT != 0 => [ScrollUp, ScrollDown, ScrollLeft, ScrollRight][number],
        Some(&button) if is_motion => MouseEventKind::Drag(button),
        Some(&button) => MouseEventKind::Down(button),
        None if is_motion => MouseEventKind::Moved,
        // The older encodings do not say which button was released.
        None => MouseEventKind::Up(MouseButton::Left),
    };
    let mut modifiers = KeyModifiers::NONE;
    modifiers.set(KeyModifiers::SHIFT, code & SHIFT_BIT != 0);
    modifiers.set(KeyModifiers::ALT, code & ALT_BIT != 0);
    modifiers.set(KeyModifiers::CONTROL, code & CONTROL_BIT != 0);
    Some(MouseEvent {
        kind,
        column: column.saturating_sub(1),
        row: row.saturating_sub(1),
        modifiers,
    })
}
