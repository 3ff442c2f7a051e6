//! Sizes of torus that suit a window.

use crate::life::picture::{Window, Zoom};
use crate::life::{Pattern, Rule, Size};

/// A pattern with a longer side is taken to spread, without a trial.
const LONGEST_TRIED: usize = 200;
const TRIAL_GENERATIONS: u64 = 240;

/// The torus that looks best as a donut in `window`.
pub(in crate::life::screen) fn donut_size(window: Window) -> Size {
    let side = window.height.min(window.width);
    let height = if window.is_glyphs {
        (side / 4).saturating_sub(3).clamp(16, 60)
    } else {
        (side / 8).clamp(30, 100)
    };
    Size::nearest(height * 12 / 5, height)
}

/// The torus that fills `window` with cells as large as glyphs have at `zoom`.
pub(in crate::life::screen) fn filling(window: Window, zoom: Zoom) -> Size {
    let (width, height) = window.cells(window.scaled(zoom));
    Size::nearest(width as usize, height as usize)
}

/// A torus of at least this size that fills `window` with cells as large as possible.
pub(in crate::life::screen) fn snug(width: usize, height: usize, window: Window) -> Size {
    let zoom = window
        .fitting(width as u64, height as u64)
        .at_most(window.scaled(Zoom::BLOCKS));
    let (across, down) = window.cells(zoom);
    Size::nearest(width.max(across as usize), height.max(down as usize))
}

/// How large the pattern gets in a short trial, if it stays near its first size.
pub(in crate::life::screen) fn greatest_extent(
    pattern: &Pattern,
    rule: Rule,
) -> Option<(usize, usize)> {
    const SLACK: usize = 24;
    let (width, height) = pattern.extent();
    if width.max(height) > LONGEST_TRIED {
        return None;
    }
    let size = Size::nearest(width + 3 * SLACK, height + 3 * SLACK);
    let mut torus = pattern.lay_on_torus(size, rule);
    let mut greatest = (width, height);
    // 11 is coprime to most periods, so the samples cover most of an oscillator's phases.
    for _ in (0..TRIAL_GENERATIONS).step_by(11) {
        torus.advance(11);
        if let Some(bounds) = torus.cells.tightest_bounds() {
            greatest = (
                greatest.0.max(bounds.width as usize),
                greatest.1.max(bounds.height as usize),
            );
        }
        if greatest.0 > width + SLACK || greatest.1 > height + SLACK {
            return None;
        }
    }
    Some(greatest)
}
