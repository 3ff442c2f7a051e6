//! Keyboard layouts: the same physical keys, as each one labels them.

const QWERTY: &str = "qwertyuiopasdfghjkl;zxcvbnm,./[]'";
pub(super) const AZERTY: &str = "azertyuiopqsdfghjklmwxcvbn,;:!";
pub(super) const DVORAK: &str = "',.pyfgcrlaoeuidhtns;qjkxbmwvz";

/// Russian; the letters in which Ukrainian and Belarusian differ from it; and Greek, whose Q key
/// has no letter. A space is a key to pass over.
const NON_LATIN: [&str; 3] = [
    "йцукенгшщзфывапролджячсмитьбю хъэ",
    "        ў  і                   їє",
    " ςερτυθιοπασδφγηξκλ ζχψωβνμ",
];

/// What `layout` has on the key that is `character` on QWERTY.
pub(super) fn from_qwerty(character: char, layout: &str) -> Option<char> {
    layout.chars().nth(QWERTY.find(character)?)
}

/// What QWERTY has on the key of a Cyrillic or Greek letter.
pub(super) fn to_qwerty(letter: char) -> Option<char> {
    let mut keys = NON_LATIN
        .iter()
        .flat_map(|layout| layout.chars().zip(QWERTY.chars()));
    let (_, latin) = keys.find(|&(own, _)| own == letter && own != ' ')?;
    Some(latin)
}

pub(super) fn is_greek(letter: char) -> bool {
    ('α'..='ω').contains(&letter)
}
