//! The colours of the board.

use ratatui::style::Color;

use super::raster::{Dot, OLD_AGE, TRAIL_LENGTH};
use crate::shell::Theme;
use crate::shell::theme::mix;

/// Worked out once a frame, so that a dot's colour is a look-up.
pub(super) struct BoardColors {
    pub(super) board: Color,
    /// The copies of the torus round it. `None` without colours, where they would look like it.
    pub(super) echo: Option<Color>,
    /// What is not lit up. `None` without colours.
    pub(super) dimmed: Option<Color>,
    pub(super) held: Color,
    pub(super) selected: Color,
    ages: [Color; OLD_AGE as usize + 1],
    densities: [Color; 32],
    dying: [Color; 32],
    clouds: [Color; 32],
    trails: Option<[Color; TRAIL_LENGTH as usize + 1]>,
}

impl BoardColors {
    pub(super) fn new(theme: &Theme, shows_ages: bool) -> Self {
        let shade = |amount: f32| if theme.has_shades() { amount } else { 0.0 };
        let newborn = mix(theme.green, theme.text, shade(0.55));
        let by_age = [
            (0, newborn),
            (2, theme.green),
            (7, theme.cyan),
            (20, theme.accent),
            (usize::from(OLD_AGE), theme.violet),
        ];
        let sparse = theme.fade(theme.accent, shade(0.35));
        let by_density = [
            (0, sparse),
            (3, theme.cyan),
            (8, theme.green),
            (31, newborn),
        ];
        let by_decay = [
            (0, theme.orange),
            (14, theme.fade(theme.red, shade(0.25))),
            (31, theme.fade(theme.violet, shade(0.6))),
        ];
        let by_cloud = [
            (0, theme.surface),
            (10, mix(theme.surface, theme.violet, 0.22)),
            (18, mix(theme.surface, theme.accent, 0.6)),
            (24, theme.cyan),
            (31, newborn),
        ];
        let plain = (!shows_ages || !theme.has_colors()).then_some(theme.green);
        // Without shades a trail could not be told from a cell.
        let has_trails = shows_ages && theme.has_shades() && !theme.ascii && !theme.less_motion;
        let trail = |left: usize| {
            let strength = (left as f32 / f32::from(TRAIL_LENGTH)).powf(1.5);
            mix(theme.surface, theme.accent, 0.2 * strength)
        };
        Self {
            board: theme.surface,
            echo: theme.has_colors().then_some(theme.line),
            dimmed: theme
                .has_colors()
                .then(|| theme.fade(theme.muted, shade(0.3))),
            held: theme.gold,
            selected: mix(theme.surface, theme.accent, 0.18),
            ages: std::array::from_fn(|age| plain.unwrap_or_else(|| along(&by_age, age))),
            densities: std::array::from_fn(|share| {
                plain.unwrap_or_else(|| along(&by_density, share))
            }),
            dying: std::array::from_fn(|decay| along(&by_decay, decay)),
            clouds: std::array::from_fn(|level| along(&by_cloud, level)),
            trails: has_trails.then(|| std::array::from_fn(trail)),
        }
    }

    /// The shade of a crowded place, for a density from 0 to 1.
    pub(super) fn cloud(&self, density: f32) -> Color {
        self.clouds[(density.min(1.0) * 31.0).round() as usize]
    }

    /// `None` where the board shows through.
    pub(super) fn of(&self, dot: Dot) -> Option<Color> {
        match dot {
            Dot::Empty | Dot::Thin(_) => None,
            // Without colours a dying cell would pass for a live one.
            Dot::Dying(decay) => self.echo.and(Some(self.dying[usize::from(decay / 8)])),
            Dot::Alive(age) => Some(self.ages[usize::from(age)]),
            Dot::Density(share) => Some(self.densities[usize::from(share / 8)]),
            Dot::Trail(left) => Some(self.trails?[usize::from(left)]),
        }
    }
}

/// The colour at `place` on a gradient through `stops`.
fn along(stops: &[(usize, Color)], place: usize) -> Color {
    let next = stops.partition_point(|&(at, _)| at < place).max(1);
    let ((start, from), (end, to)) = (stops[next - 1], stops[next]);
    mix(from, to, (place - start) as f32 / (end - start) as f32)
}
