//! Finds when a pattern first comes round its torus and meets itself.
//!
//! Until then it runs exactly as it would with more room. So it is run beside a copy on a torus of
//! twice the size, until their populations differ.

use std::ops::ControlFlow;

use super::{PASS_GENERATIONS, Stepper};
use crate::life::Size;
use crate::life::rules::edit::Edit;
use crate::life::rules::{Board, Topology};

/// On a larger torus the comparison would cost too much.
const MAX_SIDE: usize = 4096;

/// The first generation that the torus changes. `throttle` is as for `Cycle::find`. It gives up at
/// once where there is nothing to find: on the plane, and on a torus that is full from the start.
pub(crate) fn first_meeting(
    origin: &Board,
    mut throttle: impl FnMut(u64) -> ControlFlow<()>,
) -> ControlFlow<(), u64> {
    let Some(roomy) = with_more_room(origin) else {
        return ControlFlow::Break(());
    };
    let mut agreed = 0;
    for stride in [PASS_GENERATIONS, 1] {
        let mut pair = [origin, &roomy].map(|board| Stepper::new(board.clone()));
        let mut goal = agreed;
        loop {
            for stepper in &mut pair {
                while let left @ 1.. = goal - (stepper.generation() - origin.generation()) {
                    throttle(goal)?;
                    if stepper.generation() == u64::MAX || stepper.advance_slice(left).is_err() {
                        return ControlFlow::Break(());
                    }
                }
            }
            if pair[0].board().population() != pair[1].board().population() {
                break;
            }
            (agreed, goal) = (goal, goal + stride);
        }
    }
    ControlFlow::Continue(origin.generation() + agreed + 1)
}

fn with_more_room(origin: &Board) -> Option<Board> {
    let (size, bounds) = (origin.topology().size()?, origin.bounds()?);
    let is_apart =
        bounds.width + 2 < size.width() as u64 && bounds.height + 2 < size.height() as u64;
    if !is_apart || origin.rule().has_b0() || size.width().max(size.height()) > MAX_SIDE {
        return None;
    }
    let doubled = Size::nearest(2 * size.width(), 2 * size.height());
    origin.edited(Edit::Topology(Topology::Torus(doubled))).ok()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::Pattern;

    fn meeting(rle: &str, size: &str) -> Option<u64> {
        let board = rle
            .parse::<Pattern>()
            .unwrap()
            .board(size.parse().unwrap(), None)
            .unwrap();
        let throttle = |age| {
            if age > 500 {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        };
        first_meeting(&board, throttle).continue_value()
    }

    #[test]
    fn the_meeting_is_where_the_torus_and_the_plane_part() {
        let r_pentomino: Pattern = "b2o$2o$bo!".parse().unwrap();
        let mut pair = ["30x30", "infinite"]
            .map(|board| Stepper::new(r_pentomino.board(board.parse().unwrap(), None).unwrap()));
        while pair[0].board().population() == pair[1].board().population() {
            for stepper in &mut pair {
                stepper.advance(1).unwrap();
            }
        }
        assert_eq!(meeting("b2o$2o$bo!", "30x30"), Some(pair[0].generation()));
    }

    #[test]
    fn a_lone_ship_and_a_full_board_meet_nothing() {
        assert_eq!(meeting("bo$2bo$3o!", "10x10"), None);
        assert_eq!(meeting("5o$o$o$2o$o!", "5x5"), None);
    }
}
