//! ASCII fallbacks for the glyphs that screens draw with.

const FALLBACKS: [(&str, char); 25] = [
    ("─━╌╍┄┅┈┉╴╶╸╺–—−", '-'),
    ("═≡", '='),
    ("│┃║╎╏┆┇┊┋╵╷╹╻▏▕▌▐▎▍", '|'),
    ("█▉▊▋▓■◼▪▇▆▙▛▜▟▣", '#'),
    ("▒▚▞▦▩", '%'),
    ("░⋮", ':'),
    ("▀▘▝▔“”", '"'),
    ("▄▖▗▃▅", 'o'),
    ("▁▂", '_'),
    ("·∙⋅…", '.'),
    ("•★✦✱✶✹✸✷✳", '*'),
    ("●◉", '@'),
    ("○◦◯□▫◻◇°", 'o'),
    ("◆◈♦", '$'),
    ("↑▲△▴⇧", '^'),
    ("↓▼▽▾", 'v'),
    ("←◀◄◁◂‹«≤", '<'),
    ("→▶►▷▸›»≥", '>'),
    ("↗↙╱◢◤", '/'),
    ("↖↘╲◣◥", '\\'),
    ("×✕✖✗✘╳", 'x'),
    ("✓✔±", '+'),
    ("‘’", '\''),
    ("≈∞", '~'),
    ("½", '='),
];

const ACCENTED: &str = "ąćęłńóśźżĄĆĘŁŃÓŚŹŻáàâäéèêëíîïöôúùûüçñ";
const UNACCENTED: &str = "acelnoszzACELNOSZZaaaaeeeeiiioouuuucn";

pub(super) fn fallback(glyph: char) -> char {
    if let Some((_, plain)) = FALLBACKS.iter().find(|(glyphs, _)| glyphs.contains(glyph)) {
        return *plain;
    }
    match glyph {
        _ if glyph.is_ascii() => glyph,
        // The corners and crossings of boxes.
        '\u{2500}'..='\u{257f}' => '+',
        // Braille, by the number of its dots.
        '\u{2800}'..='\u{28ff}' => b" .::**###"[(glyph as u8).count_ones() as usize].into(),
        _ => {
            let mut letters = ACCENTED.chars().zip(UNACCENTED.chars());
            letters
                .find(|&(accented, _)| accented == glyph)
                .map_or('?', |(_, plain)| plain)
        }
    }
}
