//! Keeps a playing board from alternating between a dark screen and a bright one.
//!
//! Some rules fill and empty the board in turn, and such flashing can harm people. One sudden change
//! of brightness is shown. After it, frames that would change it again are left out, so a board of
//! period 2 is seen in every second generation.

use super::raster::Raster;

/// A change in the lit share of the view that counts as sudden.
const SUDDEN_CHANGE: f32 = 0.2;

/// For so many frames after one such change, another is left out.
const WARY_FRAMES: u32 = 64;

/// A change that lasts for so many frames is no flash, and is shown. At the greatest frame rate that
/// allows under three flashes a second, the limit in WCAG 2.
const MAX_LEFT_OUT: u32 = 12;

#[derive(Debug, Default)]
pub(crate) struct FlickerGuard {
    wary_frames: u32,
    left_out: u32,
}

impl FlickerGuard {
    /// Whether `next` may take the place of the raster that is `shown`.
    pub(crate) fn admits(&mut self, shown: &Raster, next: &Raster) -> bool {
        let is_sudden = (next.brightness - shown.brightness).abs() > SUDDEN_CHANGE;
        let is_left_out = is_sudden && self.wary_frames > 0 && self.left_out < MAX_LEFT_OUT;
        self.left_out = if is_left_out { self.left_out + 1 } else { 0 };
        self.wary_frames = if is_sudden {
            WARY_FRAMES
        } else {
            self.wary_frames.saturating_sub(1)
        };
        !is_left_out
    }
}
