//! Keeps the pattern in view: a dead zone with exponential easing for the position, and hysteresis
//! for the zoom.

use std::time::Duration;

use super::dimension::Dimension;
use super::view::View;
use crate::life::rules::Region;

/// The time constant with which the view catches up.
const EASING_SECONDS: f64 = 0.5;
const LONGEST_STEP: Duration = Duration::from_millis(250);
/// A pattern must stay small for this long before the view closes in.
const CLOSING_DELAY: Duration = Duration::from_secs(3);

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Follow {
    #[default]
    Off,
    /// The user has chosen the zoom.
    Position,
    PositionAndZoom,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Camera {
    pub(crate) follow: Follow,
    /// Whether the next move is made at once.
    pub(crate) cuts: bool,
    /// For each axis that is under way, the fraction of a cell that it is owed.
    panning: [Option<f64>; 2],
    /// For how long the pattern has been small enough to close in on.
    small_for: Duration,
}

impl Camera {
    pub(crate) fn new(follow: Follow) -> Self {
        Self {
            follow,
            ..Self::default()
        }
    }

    /// One that starts by fitting the pattern.
    pub(crate) fn cutting() -> Self {
        Self {
            cuts: true,
            ..Self::new(Follow::PositionAndZoom)
        }
    }

    pub(crate) fn track(&mut self, view: &mut View, focus: Region, elapsed: Duration) {
        match (self.follow, std::mem::take(&mut self.cuts)) {
            (Follow::Off, _) => return,
            (Follow::Position, true) => return view.centre_on(focus.centre()),
            (Follow::PositionAndZoom, true) => return view.fit(focus),
            (Follow::Position, false) => {}
            (Follow::PositionAndZoom, false) => self.zoom(view, focus, elapsed),
        }
        let share = 1.0 - (-elapsed.min(LONGEST_STEP).as_secs_f64() / EASING_SECONDS).exp();
        let from = view.centre();
        let to = focus.centre();
        let [across, down] = &mut self.panning;
        view.pan_by(
            pan(across, view.across(), from.0, to.0, focus.width, share),
            pan(down, view.down(), from.1, to.1, focus.height, share),
        );
    }

    fn zoom(&mut self, view: &mut View, focus: Region, elapsed: Duration) {
        // A torus that is nearly all in view is not worth smaller cells.
        let most = view.topology.size().map_or([u64::MAX; 2], |size| {
            [size.width(), size.height()].map(|side| side as u64 * 5 / 6)
        });
        let needed = Region::new(0, 0, focus.width.min(most[0]), focus.height.min(most[1]));
        view.zoom = view.zoom.at_most(view.zoom_for(needed, 0.0));
        let roomy = view.zoom_for(focus, 0.4);
        if !roomy.is_closer_than(view.zoom) {
            self.small_for = Duration::ZERO;
            return;
        }
        self.small_for += elapsed;
        if self.small_for >= CLOSING_DELAY {
            view.zoom = roomy;
        }
    }
}

/// How far to move the centre `from` towards the middle `to` of something `length` cells long.
fn pan(
    owed: &mut Option<f64>,
    axis: Dimension,
    from: i64,
    to: i64,
    length: u64,
    share: f64,
) -> i64 {
    // With a whole lap in view, the seams belong at its edges.
    if let Some(lap) = axis.lap
        && axis.shows_all()
    {
        return lap.cells / 2 - from;
    }
    let gap = axis.gap(from, to) as f64;
    let dot = axis.scale as f64;
    let visible = axis.count as f64 * dot;
    // The pattern stays whole in view while the gap is within this.
    let slack = ((visible - length as f64) / 2.0).max(0.0);
    if gap.abs() > (slack / 3.0).max(1.5 * dot) {
        owed.get_or_insert(0.0);
    } else if gap.abs() <= dot {
        *owed = None;
    }
    let Some(owed) = owed else {
        return 0;
    };
    let least = if slack > 0.0 { gap.abs() - slack } else { 0.0 };
    *owed += (gap.abs() * share).max(least).copysign(gap);
    let cells = owed.trunc();
    *owed -= cells;
    cells as i64
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::picture::view::wrap;
    use crate::life::picture::{Window, Zoom};

    /// The view after each of 300 frames.
    fn film(board: &str, focus: impl Fn(i64) -> Region) -> Vec<View> {
        let mut view = View::new(
            board.parse().unwrap(),
            Window::of_glyphs((56, 23).into()),
            Zoom::BLOCKS,
        );
        let mut camera = Camera::cutting();
        let shoot = |frame: i64| {
            camera.track(&mut view, focus(frame), Duration::from_millis(60));
            view
        };
        (0..300).map(shoot).collect()
    }

    #[test]
    fn a_ship_stays_in_view_even_across_a_seam() {
        for (board, speed) in [("infinite", 1), ("infinite", -1000), ("100x100", 1)] {
            for (frame, view) in (0..).zip(film(board, |frame| Region::new(speed * frame, 5, 3, 3)))
            {
                let middle = wrap(view.topology, (speed * frame + 1, 6));
                assert!(view.place_of(middle).is_some(), "{board}, frame {frame}");
            }
        }
    }

    #[test]
    fn a_torus_that_is_all_in_view_is_centred() {
        let views = film("100x80", |frame| {
            Region::new(frame, 7, 5 + frame as u64, 70)
        });
        assert_eq!(views[299].whole(), Some(views[299]));
    }

    #[test]
    fn an_oscillator_does_not_shake_the_view() {
        let views = film("infinite", |frame| {
            Region::new(frame % 3 - 1, 0, 12 - frame as u64 % 3, 9)
        });
        assert!(views.iter().all(|view| *view == views[0]));
    }

    #[test]
    fn the_view_draws_back_at_once_and_closes_in_later() {
        let side = |frame: i64| if frame == 10 { 500 } else { 5 };
        let views = film("infinite", |frame| {
            Region::around((0, 0), side(frame), side(frame))
        });
        assert_eq!(
            [9, 10, 50, 70].map(|frame| views[frame].zoom.scale),
            [1, 6, 6, 1]
        );
    }
}
