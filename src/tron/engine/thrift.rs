//! Where the search spares itself work: narrow windows, and less depth for what looks bad.

use super::judge::Score;

/// Scores outside it need not be exact.
#[derive(Debug, Clone, Copy)]
pub(super) struct Window {
    pub(super) alpha: Score,
    pub(super) beta: Score,
}

impl Window {
    /// Asks only whether a score is above `score`.
    pub(super) fn above(score: Score) -> Self {
        Self {
            alpha: score,
            beta: score + 1,
        }
    }

    pub(super) fn is_narrow(self) -> bool {
        self.beta - self.alpha == 1
    }
}

/// How readily one side's moves are passed over.
pub(super) struct Thrift {
    /// For each of these depths that is reached, a move that is not the first is tried a step less
    /// deeply before it is believed.
    later_moves_from: &'static [i32],
    /// A position is searched a step less deeply for each such margin by which it looks bad.
    margin: Score,
    most_margins: i32,
}

impl Thrift {
    /// To overlook a good move of ours may cost a win. To overlook the rival's costs the game.
    pub(super) const OURS: Self = Self {
        later_moves_from: &[2, 5],
        margin: 30,
        most_margins: 3,
    };
    pub(super) const RIVALS: Self = Self {
        later_moves_from: &[3],
        margin: 60,
        most_margins: 1,
    };

    pub(super) fn steps_spared(&self, deficit: Score) -> i32 {
        (deficit / self.margin).clamp(0, self.most_margins)
    }

    /// The searches that the move at `index` must pass, cheapest first, to become the best. Most
    /// later moves fail a shallow one with the `narrow` window, and cost no more than that.
    pub(super) fn trials(
        &self,
        index: usize,
        depth: i32,
        narrow: Window,
        full: Window,
    ) -> impl Iterator<Item = (i32, Window)> + use<> {
        let spared = self.later_moves_from.partition_point(|&from| from <= depth) as i32;
        let shallow = (index > 0 && spared > 0).then_some((depth - spared, narrow));
        let probe = (index > 0 && depth > 1 && !full.is_narrow()).then_some((depth, narrow));
        [shallow, probe, Some((depth, full))].into_iter().flatten()
    }
}
