//! One key, as tables and settings name it.

use std::fmt::{self, Display};
use std::str::FromStr;

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use super::layouts;
use crate::text::{is_unprintable, quote};

/// Each key's name in a file, and its shorter form on screen.
const NAMES: [(KeyCode, &str, &str); 15] = [
    (KeyCode::Up, "up", "↑"),
    (KeyCode::Down, "down", "↓"),
    (KeyCode::Left, "left", "←"),
    (KeyCode::Right, "right", "→"),
    (KeyCode::Enter, "enter", "enter"),
    (KeyCode::Char(' '), "space", "space"),
    (KeyCode::Tab, "tab", "tab"),
    (KeyCode::Backspace, "backspace", "bksp"),
    (KeyCode::Delete, "delete", "del"),
    (KeyCode::Insert, "insert", "ins"),
    (KeyCode::Home, "home", "home"),
    (KeyCode::End, "end", "end"),
    (KeyCode::PageUp, "pageup", "pgup"),
    (KeyCode::PageDown, "pagedown", "pgdn"),
    (KeyCode::Esc, "esc", "esc"),
];

/// A key with its modifiers. Letters have no case, so Caps Lock changes nothing.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct Key {
    code: KeyCode,
    ctrl: bool,
    shift: bool,
}

impl Key {
    pub(crate) const BACK: Self = Self::plain(KeyCode::Esc);
    pub(crate) const HELP: [Self; 2] = [Self::character('?'), Self::plain(KeyCode::F(1))];
    pub(crate) const QUIT: Self = Self::control('c');
    pub(crate) const SUSPEND: Self = Self::control('z');
    pub(crate) const REDRAW: Self = Self::control('l');
    pub(crate) const CTRL_H: Self = Self::control('h');

    pub(super) const fn plain(code: KeyCode) -> Self {
        Self {
            code,
            ctrl: false,
            shift: false,
        }
    }

    pub(super) const fn character(character: char) -> Self {
        Self::plain(KeyCode::Char(character))
    }

    const fn control(letter: char) -> Self {
        Self {
            ctrl: true,
            ..Self::character(letter)
        }
    }

    /// `None` for a key that no table can name.
    pub(crate) fn of(event: KeyEvent) -> Option<Self> {
        let ctrl = event.modifiers.contains(KeyModifiers::CONTROL);
        let shift = event.modifiers.contains(KeyModifiers::SHIFT);
        let (code, shift) = match event.code {
            _ if event.modifiers.contains(KeyModifiers::ALT) => return None,
            KeyCode::Char(character) if is_unprintable(character) => return None,
            KeyCode::Char(character) => (KeyCode::Char(character.to_lowercase().next()?), false),
            KeyCode::BackTab => (KeyCode::Tab, true),
            code @ KeyCode::F(1..=12) => (code, shift),
            code => (NAMES.iter().find(|name| name.0 == code)?.0, shift),
        };
        Some(Self { code, ctrl, shift })
    }

    /// The character that it types, if it types one.
    pub(crate) fn typed(self) -> Option<char> {
        if self.ctrl { None } else { self.code.as_char() }
    }

    /// For a Cyrillic or Greek letter, the QWERTY key in its place. Any other key stays.
    pub(crate) fn by_position(self) -> Self {
        let latin = self.code.as_char().and_then(layouts::to_qwerty);
        let code = latin.map_or(self.code, KeyCode::Char);
        Self { code, ..self }
    }

    /// Whether a terminal sends it as itself. Ctrl-M and Shift-Enter, for example, come as Enter.
    pub(crate) fn can_arrive(self) -> bool {
        match self.code {
            _ if cfg!(windows) => true,
            KeyCode::Char('i' | 'm') | KeyCode::Tab => !self.ctrl,
            KeyCode::Char(character) => {
                !self.ctrl || matches!(character, 'a'..='z' | '4'..='7' | ' ')
            }
            KeyCode::Enter | KeyCode::Backspace | KeyCode::Esc => !self.ctrl && !self.shift,
            _ => true,
        }
    }

    fn is_arrow(self) -> bool {
        matches!(
            self.code,
            KeyCode::Up | KeyCode::Down | KeyCode::Left | KeyCode::Right
        )
    }

    /// Whether it means the same on every screen.
    pub(super) fn is_reserved(self) -> bool {
        [Self::BACK, Self::QUIT, Self::SUSPEND, Self::REDRAW].contains(&self)
            || Self::HELP.contains(&self)
    }

    /// Its short name, for the footer and the help.
    fn label(self) -> String {
        let ctrl = if self.ctrl { "^" } else { "" };
        let shift = if self.shift { "shift-" } else { "" };
        format!("{ctrl}{shift}{}", self.names().1)
    }

    fn names(self) -> (String, String) {
        if let Some((_, long, short)) = NAMES.iter().find(|name| name.0 == self.code) {
            return ((*long).to_owned(), (*short).to_owned());
        }
        let name = self.code.to_string().to_lowercase();
        (name.clone(), name)
    }

    #[cfg(test)]
    pub(crate) fn event(self) -> KeyEvent {
        let mut modifiers = KeyModifiers::NONE;
        modifiers.set(KeyModifiers::CONTROL, self.ctrl);
        modifiers.set(KeyModifiers::SHIFT, self.shift);
        KeyEvent::new(self.code, modifiers)
    }
}

impl Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ctrl = if self.ctrl { "ctrl-" } else { "" };
        let shift = if self.shift { "shift-" } else { "" };
        write!(f, "{ctrl}{shift}{}", self.names().0)
    }
}

impl FromStr for Key {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let lowered = text.to_lowercase();
        let mut rest = lowered.as_str();
        let mut modifiers = KeyModifiers::NONE;
        for (word, modifier) in [
            ("ctrl", KeyModifiers::CONTROL),
            ("shift", KeyModifiers::SHIFT),
        ] {
            if let Some(after) = rest
                .strip_prefix(word)
                .and_then(|r| r.strip_prefix(['-', '+']))
            {
                rest = after;
                modifiers |= modifier;
            }
        }
        let named = NAMES.iter().find(|name| name.1 == rest).map(|name| name.0);
        let code = named
            .or_else(|| rest.parse().ok().map(KeyCode::Char))
            .or_else(|| rest.strip_prefix('f')?.parse().ok().map(KeyCode::F));
        if matches!(code, Some(KeyCode::Char(_))) && modifiers.contains(KeyModifiers::SHIFT) {
            return Err(format!(
                "{}: shift does not count with a character",
                quote(text)
            ));
        }
        code.and_then(|code| Self::of(KeyEvent::new(code, modifiers))).ok_or_else(|| {
            format!(
                "{} is not a key; expected a character, or a name such as `space`, `up`, `f2` or `ctrl-s`",
                quote(text)
            )
        })
    }
}

impl TryFrom<String> for Key {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

/// The keys of related actions as one word: `wasd`, `shift-↑↓`, `pgup/pgdn`. In ASCII the arrows
/// are spelled out, since `^v` would read as Ctrl-V.
pub(super) fn names_together(keys: impl IntoIterator<Item = Key>, is_ascii: bool) -> String {
    let keys: Vec<Key> = keys.into_iter().collect();
    if is_ascii && keys.iter().any(|key| key.is_arrow()) {
        return match keys[..] {
            [first, _, _, _] if keys.iter().all(|key| key.is_arrow()) => {
                first.to_string().replace(&first.names().0, "arrows")
            }
            _ => keys
                .iter()
                .map(Key::to_string)
                .collect::<Vec<_>>()
                .join("/"),
        };
    }
    let labels: Vec<String> = keys.into_iter().map(Key::label).collect();
    for prefix in ["", "shift-", "^"] {
        let letters: Option<String> = (labels.iter())
            .map(|label| label.strip_prefix(prefix)?.parse::<char>().ok())
            .collect();
        // Two letters side by side would read as a word.
        let is_clear = |letters: &String| labels.len() != 2 || !letters.is_ascii();
        if let Some(letters) = letters.filter(is_clear) {
            return format!("{prefix}{letters}");
        }
    }
    labels.join("/")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_read_back() {
        for name in "a ż - + f f12 space ctrl-s shift-tab ctrl-shift-up".split(' ') {
            assert_eq!(name.parse::<Key>().unwrap().to_string(), name);
        }
        for name in ["", "f13", "ctrl-", "shift-a", "alt-x", "\x1b", "sideways"] {
            assert!(name.parse::<Key>().is_err(), "{name}");
        }
    }

    #[test]
    fn caps_lock_changes_nothing() {
        let capital = KeyEvent::new(KeyCode::Char('W'), KeyModifiers::SHIFT);
        assert_eq!(Key::of(capital), "w".parse().ok());
    }

    #[test]
    fn related_keys_make_one_word() {
        let keys = |keys: &str| {
            keys.split(' ')
                .map(|key| key.parse().unwrap())
                .collect::<Vec<_>>()
        };
        let together = |names: &str| names_together(keys(names), false);
        assert_eq!(names_together(keys("up down"), true), "up/down");
        assert_eq!(names_together(keys("up left down right"), true), "arrows");
        assert_eq!(together("w a s d"), "wasd");
        assert_eq!(together("a d"), "a/d");
        assert_eq!(together("shift-up shift-down"), "shift-↑↓");
        assert_eq!(together("pageup pagedown"), "pgup/pgdn");
    }
}
