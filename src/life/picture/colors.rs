//! The colours of the board.

use ratatui::style::Color;

use super::raster::{LEVELS, OLD_AGE, TRAIL_LENGTH};
use crate::shell::Theme;
use crate::shell::theme::{Depth, mix, rgb};
use crate::terminal::graphics::Rgb;

/// What a pixel shows, whatever the theme.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Ink {
    Board,
    /// Round the torus.
    Outside,
    /// A seam, or a landmark on the plane.
    Line,
    /// Between the editor's cells.
    Grid,
    Selected,
    /// A cell of the copies of the torus round it.
    Echo,
    /// A cell that is not lit up, while others are.
    Dimmed,
    /// A cell that is held, selected or lit up.
    Marked,
    Age(u8),
    Trail(u8),
    Dying(u8),
    /// A square of cells that stands by itself.
    Density(u8),
    /// The same in a crowd, where the thinnest are dark.
    Cloud(u8),
}

impl Ink {
    const PLAIN: [Self; 8] = [
        Self::Board,
        Self::Outside,
        Self::Line,
        Self::Grid,
        Self::Selected,
        Self::Echo,
        Self::Dimmed,
        Self::Marked,
    ];

    /// In the order of [`Ink::index`].
    fn all() -> impl Iterator<Item = Self> {
        (Self::PLAIN.into_iter())
            .chain((0..=OLD_AGE).map(Self::Age))
            .chain((0..=TRAIL_LENGTH).map(Self::Trail))
            .chain((0..LEVELS).map(Self::Dying))
            .chain((0..LEVELS).map(Self::Density))
            .chain((0..LEVELS).map(Self::Cloud))
    }

    /// Its place in [`BoardColors::palette`].
    pub(super) fn index(self) -> u8 {
        const AGES: u8 = Ink::PLAIN.len() as u8;
        const TRAILS: u8 = AGES + OLD_AGE + 1;
        const DYING: u8 = TRAILS + TRAIL_LENGTH + 1;
        match self {
            Self::Board => 0,
            Self::Outside => 1,
            Self::Line => 2,
            Self::Grid => 3,
            Self::Selected => 4,
            Self::Echo => 5,
            Self::Dimmed => 6,
            Self::Marked => 7,
            Self::Age(age) => AGES + age,
            Self::Trail(left) => TRAILS + left,
            Self::Dying(level) => DYING + level,
            Self::Density(level) => DYING + LEVELS + level,
            Self::Cloud(level) => DYING + 2 * LEVELS + level,
        }
    }
}

/// Worked out once a frame, so that a pixel's colour is a look-up.
#[derive(Debug, Clone)]
pub(crate) struct BoardColors {
    colors: Vec<Option<Color>>,
    pub(super) theme: Theme,
}

impl BoardColors {
    pub(crate) fn new(theme: &Theme, shows_ages: bool) -> Self {
        Self {
            colors: Ink::all()
                .map(|ink| color(ink, theme, shows_ages))
                .collect(),
            theme: theme.clone(),
        }
    }

    /// For real pixels, which have all colours whatever the terminal's text has.
    pub(crate) fn in_full(theme: &Theme, shows_ages: bool) -> Self {
        let theme = Theme {
            depth: Depth::Full,
            ascii: false,
            ..theme.clone()
        };
        Self::new(&theme, shows_ages)
    }

    /// `None` where the board shows through, since the terminal could not tell the ink from a cell.
    pub(crate) fn of(&self, ink: Ink) -> Option<Color> {
        self.colors[usize::from(ink.index())]
    }

    pub(super) fn palette(&self) -> Vec<Rgb> {
        let shown = |color: &Option<Color>| rgb(color.unwrap_or(self.theme.surface));
        self.colors.iter().map(shown).collect()
    }
}

fn color(ink: Ink, theme: &Theme, shows_ages: bool) -> Option<Color> {
    let shade = |amount: f32| if theme.has_shades() { amount } else { 0.0 };
    let newborn = mix(theme.green, theme.text, shade(0.55));
    let is_plain = !shows_ages || !theme.has_colors();
    let has_trails = shows_ages && theme.has_shades() && !theme.ascii && !theme.less_motion;
    Some(match ink {
        Ink::Echo | Ink::Dimmed | Ink::Dying(_) if !theme.has_colors() => return None,
        Ink::Trail(_) if !has_trails => return None,
        Ink::Board => theme.surface,
        Ink::Outside => theme.background,
        Ink::Line | Ink::Echo => theme.line,
        Ink::Grid => mix(theme.surface, theme.line, 0.45),
        Ink::Selected => mix(theme.surface, theme.accent, 0.18),
        Ink::Dimmed => theme.fade(theme.muted, shade(0.3)),
        Ink::Marked => theme.gold,
        Ink::Age(_) | Ink::Density(_) if is_plain => theme.green,
        Ink::Age(age) => {
            let stops = [
                (0, newborn),
                (2, theme.green),
                (7, theme.cyan),
                (20, theme.accent),
                (OLD_AGE, theme.violet),
            ];
            along(&stops, age)
        }
        Ink::Trail(left) => {
            let strength = (f32::from(left) / f32::from(TRAIL_LENGTH)).powf(1.5);
            mix(theme.surface, theme.accent, 0.2 * strength)
        }
        Ink::Dying(level) => {
            let stops = [
                (0, theme.orange),
                (14, theme.fade(theme.red, shade(0.25))),
                (31, theme.fade(theme.violet, shade(0.6))),
            ];
            along(&stops, level)
        }
        Ink::Density(level) => along(
            &[
                (0, theme.accent),
                (7, theme.cyan),
                (15, theme.green),
                (31, newborn),
            ],
            level,
        ),
        Ink::Cloud(level) => {
            let stops = [
                (0, theme.surface),
                (10, mix(theme.surface, theme.violet, 0.35)),
                (17, mix(theme.surface, theme.accent, 0.75)),
                (24, theme.cyan),
                (31, newborn),
            ];
            along(&stops, level)
        }
    })
}

/// The colour at `place` on a gradient through `stops`.
fn along(stops: &[(u8, Color)], place: u8) -> Color {
    let next = stops.partition_point(|&(at, _)| at < place).max(1);
    let (start, from) = stops[next - 1];
    let (end, to) = stops[next];
    mix(from, to, f32::from(place - start) / f32::from(end - start))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_ink_has_its_own_place_in_the_palette() {
        assert!(Ink::all().map(Ink::index).eq(0..162));
    }
}
