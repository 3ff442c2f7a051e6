//! Finds puzzles in random playouts.

use rand::seq::IndexedRandom;

use super::{Value, analyse, prove};
use crate::gangsters::rules::{Position, Side, Turn};
use crate::rng::Rng;

/// Plays random turns that do not lose at once, until red has many turns, of which only one or two
/// win in exactly `length`. `None` if this playout meets no such position.
pub(crate) fn find_puzzle(
    start: Position,
    length: u8,
    rng: &mut Rng,
    should_stop: &dyn Fn() -> bool,
) -> Option<Position> {
    // Merely parking the box is no puzzle.
    let is_hard = |wins: &[Turn]| wins.len() <= 2 && wins.iter().all(|win| win.car_slide.is_some());
    let turns_valued = |position: &Position, depth: u8, value: Value| -> Vec<Turn> {
        let turns = analyse(position, depth, should_stop, &mut |_| {})
            .turns
            .into_iter();
        turns
            .filter_map(|(turn, found)| (found == value).then_some(turn))
            .collect()
    };
    let mut position = start;
    for played in 0..16 {
        if played >= 4
            && position.mover() == Side::Red
            && position.turns().len() >= 25
            && prove(&position, length, should_stop).value == Value::Win(length)
            && is_hard(&turns_valued(&position, length, Value::Win(length)))
        {
            return (!should_stop()).then_some(position);
        }
        let undecided = turns_valued(&position, length.min(2), Value::Unknown);
        position = position.after(*undecided.choose(rng)?);
    }
    None
}
