//! Windows' console reports presses and releases, which crossterm reads.

use crossterm::event::{Event as Input, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

const ALT_GR: KeyModifiers = KeyModifiers::CONTROL.union(KeyModifiers::ALT);
/// A dead key has no press either, and its release may carry its accent.
const ACCENTS: &str = "`´¨^~¸ˇ˘˙˛˝°";

#[cfg(windows)]
pub(in crate::terminal) fn start(waker: std::sync::mpsc::Sender<crate::terminal::Wakeup>) {
    use crate::terminal::Wakeup;

    std::thread::spawn(move || {
        let mut keyboard = Keyboard::default();
        while let Ok(input) = crossterm::event::read() {
            if let Some(input) = keyboard.translate(input) {
                let _ = waker.send(Wakeup::Input(input));
            }
        }
        let _ = waker.send(Wakeup::End);
    });
}

#[derive(Default)]
struct Keyboard {
    /// The character keys that are down, the oldest first.
    held: Vec<char>,
}

impl Keyboard {
    /// Leaves out releases, since few terminals report them.
    fn translate(&mut self, input: Input) -> Option<Input> {
        match input {
            Input::Key(key) if key.kind == KeyEventKind::Release => self.release(key),
            Input::Key(key) => Some(self.press(key)),
            Input::FocusLost => {
                self.held.clear();
                Some(input)
            }
            _ => Some(input),
        }
    }

    fn press(&mut self, key: KeyEvent) -> Input {
        let character = key.code.as_char();
        self.held
            .extend(character.filter(|typed| !self.held.contains(typed)));
        // Windows reports AltGr, which types `ł` or `@`, as Ctrl with Alt.
        if key.modifiers.contains(ALT_GR) {
            Input::Key(key.code.into())
        } else {
            Input::Key(key)
        }
    }

    /// A character that is typed by its Alt code comes as a release with no press before it.
    fn release(&mut self, key: KeyEvent) -> Option<Input> {
        let character = key.code.as_char()?;
        if !self.held.is_empty() {
            // A key is released as another character if Shift went up first.
            let index = self.held.iter().position(|&held| held == character);
            self.held.remove(index.unwrap_or(0));
            return None;
        }
        // These were most likely pressed in another window, or before we started.
        let is_plain = character.is_ascii_alphanumeric() || character == ' ';
        let is_alt_code = !is_plain && !ACCENTS.contains(character);
        is_alt_code.then(|| Input::Key(KeyCode::Char(character).into()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// In `events`, `+a` is a press and `-a` a release.
    fn typed(events: &str) -> String {
        let mut keyboard = Keyboard::default();
        let translate = |event: &str| {
            let mut key = KeyEvent::from(KeyCode::Char(event.chars().nth(1)?));
            if event.starts_with('-') {
                key.kind = KeyEventKind::Release;
            }
            let input = keyboard.translate(Input::Key(key))?;
            input.as_key_press_event()?.code.as_char()
        };
        events.split(' ').filter_map(translate).collect()
    }

    #[test]
    fn an_alt_code_types_and_no_other_release_does() {
        assert_eq!(typed("+a -a -é -{"), "aé{");
        assert_eq!(typed("-a +ż +ż +ł -ż -ł"), "żżł");
        assert_eq!(typed("+Ż -ż -´ +é -e -ß"), "Żéß");
    }
}
