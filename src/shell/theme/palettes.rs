//! The palettes.

use ratatui::style::Color;

use super::{Depth, Palette, Theme};

const fn rgb(color: u32) -> Color {
    Color::from_u32(color)
}

const DARK: Theme = Theme {
    background: rgb(0x000D_1018),
    surface: rgb(0x0017_1C29),
    raised: rgb(0x0023_2A3C),
    line: rgb(0x0041_4B66),
    muted: rgb(0x008E_99B4),
    text: rgb(0x00E4_E9F5),
    accent: rgb(0x007A_A7FF),
    good: rgb(0x005F_DC8B),
    warning: rgb(0x00FF_C24D),
    danger: rgb(0x00FF_5D6C),
    red: rgb(0x00FF_5C5C),
    green: rgb(0x004C_DB7A),
    cyan: rgb(0x002E_E0FF),
    orange: rgb(0x00FF_9A2E),
    gold: rgb(0x00FF_D84D),
    violet: rgb(0x00C0_8BFF),
    depth: Depth::Full,
    ascii: false,
    less_motion: false,
};

const LIGHT: Theme = Theme {
    background: rgb(0x00FB_FAF6),
    surface: rgb(0x00EF_EDE5),
    raised: rgb(0x00DF_DCD0),
    line: rgb(0x00AA_A89E),
    muted: rgb(0x005F_6470),
    text: rgb(0x001D_2230),
    accent: rgb(0x0024_56D0),
    good: rgb(0x0015_773B),
    warning: rgb(0x009A_5B00),
    danger: rgb(0x00C4_1F35),
    red: rgb(0x00CF_2030),
    green: rgb(0x0012_803A),
    cyan: rgb(0x0000_78A0),
    orange: rgb(0x00C2_5400),
    gold: rgb(0x009A_7000),
    violet: rgb(0x007A_3CCF),
    ..DARK
};

const HIGH_CONTRAST: Theme = Theme {
    background: rgb(0x0000_0000),
    surface: rgb(0x0012_1212),
    raised: rgb(0x0030_3030),
    line: rgb(0x00B4_B4B4),
    muted: rgb(0x00D4_D4D4),
    text: rgb(0x00FF_FFFF),
    accent: rgb(0x008C_C4FF),
    good: rgb(0x003C_FF6E),
    warning: rgb(0x00FF_E600),
    danger: rgb(0x00FF_6E6E),
    red: rgb(0x00FF_6464),
    green: rgb(0x0028_FF50),
    cyan: rgb(0x0000_FFFF),
    orange: rgb(0x00FF_A500),
    gold: rgb(0x00FF_FF00),
    violet: rgb(0x00FF_8CFF),
    ..DARK
};

/// After Okabe and Ito's set: what must differ does so in lightness and from blue to yellow.
const COLOR_BLIND: Theme = Theme {
    muted: rgb(0x009A_A4BC),
    accent: rgb(0x008F_B4FF),
    good: rgb(0x0056_B4E9),
    warning: rgb(0x00F0_E442),
    danger: rgb(0x00FF_7A2E),
    red: rgb(0x00F0_6A10),
    green: rgb(0x006E_E6E6),
    cyan: rgb(0x0056_B4E9),
    orange: rgb(0x00E6_9F00),
    gold: rgb(0x00F0_E442),
    violet: rgb(0x00CC_79A7),
    ..DARK
};

impl From<Palette> for Theme {
    fn from(palette: Palette) -> Self {
        match palette {
            Palette::Auto | Palette::Dark => DARK,
            Palette::Light => LIGHT,
            Palette::HighContrast => HIGH_CONTRAST,
            Palette::ColorBlind => COLOR_BLIND,
        }
    }
}
