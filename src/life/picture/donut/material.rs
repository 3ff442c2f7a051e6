//! The colours of the donut's empty surface.

use ratatui::style::Color;

use crate::shell::Theme;
use crate::shell::theme::{mix, rgb};

pub(crate) struct Material {
    pub(crate) background: Color,
    pub(crate) shadow: Color,
    pub(crate) lit: Color,
    pub(crate) gloss: Color,
    pub(crate) seam: Color,
}

impl Material {
    pub(crate) fn new(theme: &Theme) -> Self {
        let is_light = rgb(theme.background)[1] > 127;
        let body = mix(theme.surface, mix(theme.accent, theme.violet, 0.2), 0.3);
        let [shadow, lit, gloss] = if is_light {
            [
                mix(theme.line, theme.accent, 0.15),
                theme.surface,
                theme.background,
            ]
        } else {
            [
                mix(theme.background, theme.surface, 0.7),
                body,
                mix(body, theme.accent, 0.85),
            ]
        };
        Self {
            background: theme.background,
            shadow,
            lit,
            gloss,
            seam: mix(lit, theme.gold, 0.55),
        }
    }
}
