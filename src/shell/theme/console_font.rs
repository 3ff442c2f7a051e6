//! Fallbacks for the Linux console, whose font has the glyphs of code page 437 and few more.

use super::ascii;

const PRESENT: &str = "█▀▄▌▐░▒▓■─│┌┐└┘├┤┬┴┼═║╔╗╚╝╠╣╦╩╬↑↓←→▲▼►◄♦•○·°±≈≡≤≥«»½∞";

const FALLBACKS: [(&str, char); 19] = [
    ("━╌╍┄┅┈┉╴╶╸╺", '─'),
    ("┃╎╏┆┇┊┋╵╷╹╻", '│'),
    ("╭┏", '┌'),
    ("╮┓", '┐'),
    ("╰┗", '└'),
    ("╯┛", '┘'),
    ("▘▝▔", '▀'),
    ("▖▗▃▅", '▄'),
    ("▙▛▜▟▆▇▉▊▋", '█'),
    ("▏▎▍", '▌'),
    ("▕", '▐'),
    ("◼▪▣", '■'),
    ("●◉", '•'),
    ("◆◈", '♦'),
    ("◦◯◇", '○'),
    ("▶▷▸", '►'),
    ("◀◁◂", '◄'),
    ("△▴", '▲'),
    ("▽▾", '▼'),
];

/// The dots of a braille character's two upper rows.
const UPPER_DOTS: u8 = 0b0001_1011;

pub(super) fn fallback(glyph: char) -> char {
    // Whoever types a letter has loaded a font with it.
    if glyph.is_alphabetic() || PRESENT.contains(glyph) {
        return glyph;
    }
    if ('\u{2800}'..='\u{28ff}').contains(&glyph) {
        return braille_as_block(glyph as u8);
    }
    let similar = FALLBACKS.iter().find(|(glyphs, _)| glyphs.contains(glyph));
    similar.map_or_else(|| ascii::fallback(glyph), |&(_, similar)| similar)
}

/// A shade as dense as the dots, but a half block where they fill one half alone.
fn braille_as_block(dots: u8) -> char {
    match dots.count_ones() {
        0 => ' ',
        3.. if dots & !UPPER_DOTS == 0 => '▀',
        3.. if dots & UPPER_DOTS == 0 => '▄',
        1..=2 => '░',
        3..=4 => '▒',
        5..=6 => '▓',
        _ => '█',
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_symbol_becomes_one_that_the_font_has() {
        for glyph in ('\u{2010}'..='\u{28ff}').filter(|glyph| !glyph.is_alphabetic()) {
            let shown = fallback(glyph);
            assert!(shown.is_ascii() || PRESENT.contains(shown), "{glyph}");
        }
        let shown: String = "⠁⠛⣤⡇⣿╭━═Żółw".chars().map(fallback).collect();
        assert_eq!(shown, "░▀▄▒█┌─═Żółw");
    }
}
