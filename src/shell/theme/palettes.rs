//! The palettes.

use ratatui::style::Color;

use super::{Depth, Palette, Theme};

const fn rgb(color: u32) -> Color {
    Color::from_u32(color)
}

const DARK: Theme = Theme {
    background: rgb(0x0D_1018),
    surface: rgb(0x17_1C29),
    raised: rgb(0x23_2A3C),
    line: rgb(0x41_4B66),
    muted: rgb(0x8E_99B4),
    text: rgb(0xE4_E9F5),
    accent: rgb(0x7A_A7FF),
    good: rgb(0x5F_DC8B),
    warning: rgb(0xFF_C24D),
    danger: rgb(0xFF_5D6C),
    red: rgb(0xFF_5C5C),
    green: rgb(0x4C_DB7A),
    cyan: rgb(0x2E_E0FF),
    orange: rgb(0xFF_9A2E),
    gold: rgb(0xFF_D84D),
    violet: rgb(0xC0_8BFF),
    depth: Depth::Full,
    ascii: false,
    has_console_font: false,
    less_motion: false,
};

const LIGHT: Theme = Theme {
    background: rgb(0xFB_FAF6),
    surface: rgb(0xEF_EDE5),
    raised: rgb(0xDF_DCD0),
    line: rgb(0xAA_A89E),
    muted: rgb(0x5F_6470),
    text: rgb(0x1D_2230),
    accent: rgb(0x24_56D0),
    good: rgb(0x15_773B),
    warning: rgb(0x9A_5B00),
    danger: rgb(0xC4_1F35),
    red: rgb(0xCF_2030),
    green: rgb(0x12_803A),
    cyan: rgb(0x00_78A0),
    orange: rgb(0xC2_5400),
    gold: rgb(0x9A_7000),
    violet: rgb(0x7A_3CCF),
    ..DARK
};

const HIGH_CONTRAST: Theme = Theme {
    background: rgb(0x00_0000),
    surface: rgb(0x12_1212),
    raised: rgb(0x30_3030),
    line: rgb(0xB4_B4B4),
    muted: rgb(0xD4_D4D4),
    text: rgb(0xFF_FFFF),
    accent: rgb(0x8C_C4FF),
    good: rgb(0x3C_FF6E),
    warning: rgb(0xFF_E600),
    danger: rgb(0xFF_6E6E),
    red: rgb(0xFF_6464),
    green: rgb(0x28_FF50),
    cyan: rgb(0x00_FFFF),
    orange: rgb(0xFF_A500),
    gold: rgb(0xFF_FF00),
    violet: rgb(0xFF_8CFF),
    ..DARK
};

/// After Okabe and Ito's set: what must differ does so in lightness and from blue to yellow.
const COLOR_BLIND: Theme = Theme {
    muted: rgb(0x9A_A4BC),
    accent: rgb(0x8F_B4FF),
    good: rgb(0x56_B4E9),
    warning: rgb(0xF0_E442),
    danger: rgb(0xFF_7A2E),
    red: rgb(0xF0_453A),
    green: rgb(0x8C_F2B4),
    cyan: rgb(0x56_B4E9),
    orange: rgb(0xE6_9F00),
    gold: rgb(0xF0_E442),
    violet: rgb(0xCC_79A7),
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
