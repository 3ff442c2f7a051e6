//! Late move reductions, razoring, and the null windows of principal variation search.

use super::eval::Score;

/// A score outside it is only a bound.
#[derive(Debug, Clone, Copy)]
pub(super) struct Window {
    pub(super) alpha: Score,
    pub(super) beta: Score,
}

impl Window {
    pub(super) fn new(alpha: Score, beta: Score) -> Self {
        Self { alpha, beta }
    }

    /// Tests only whether a score is above `alpha`.
    pub(super) fn null(alpha: Score) -> Self {
        Self::new(alpha, alpha + 1)
    }

    pub(super) fn is_null(self) -> bool {
        self.beta - self.alpha == 1
    }
}

/// How much one side's moves are reduced.
#[derive(Clone, Copy)]
pub(super) struct Reductions {
    /// A move after the first is reduced by one for each of these depths that its node reaches.
    pub(super) late_move_depths: &'static [i32],
    /// A node is reduced by one for each such margin by which its static evaluation falls short.
    pub(super) razor_margin: Score,
    pub(super) max_razoring: i32,
}

impl Reductions {
    /// Ours, then the rival's. Missing a move of ours may cost a win; missing theirs costs the game.
    pub(super) const BOTH: [Self; 2] = [
        Self {
            late_move_depths: &[2, 5],
            razor_margin: 30,
            max_razoring: 3,
        },
        Self {
            late_move_depths: &[3],
            razor_margin: 60,
            max_razoring: 1,
        },
    ];

    pub(super) fn razoring(self, deficit: Score) -> i32 {
        (deficit / self.razor_margin).clamp(0, self.max_razoring)
    }

    /// The depths and windows with which to search the move at `index`: reduced, null-window, full.
    /// Each is run only if the move still looks best after the one before.
    pub(super) fn searches(
        self,
        index: usize,
        depth: i32,
        null: Window,
        full: Window,
    ) -> impl Iterator<Item = (i32, Window)> {
        let reduction = self.late_move_depths.partition_point(|&from| from <= depth) as i32;
        let reduced = (index > 0 && reduction > 0).then_some((depth - reduction, null));
        let scout = (index > 0 && depth > 1 && !full.is_null()).then_some((depth, null));
        [reduced, scout, Some((depth, full))].into_iter().flatten()
    }
}
