//! Finds puzzles in random playouts.

use rand::seq::IndexedRandom;

use crate::gangsters::engine::{Value, analyse, prove};
use crate::gangsters::rules::{Position, Side, Turn};
use crate::rng::Rng;

/// Plays random turns that do not lose at once, until red has many turns, of which only one or two
/// win in exactly `length`. `None` if this playout meets no such position.
pub(crate) fn find_puzzle(start: Position, length: u8, rng: &mut Rng) -> Option<Position> {
    // Merely parking the box is no puzzle.
    let is_hard = |wins: &[Turn]| wins.len() <= 2 && wins.iter().all(|win| win.car_slide.is_some());
    let mut position = start;
    for played in 0..16 {
        if played >= 4
            && position.mover() == Side::Red
            && position.turns().len() >= 25
            && prove(&position, length, &|| false).value == Value::Win(length)
            && is_hard(&turns_valued(&position, length, Value::Win(length)))
        {
            return Some(position);
        }
        let undecided = turns_valued(&position, length.min(2), Value::Unknown);
        position = position.after(*undecided.choose(rng)?);
    }
    None
}

fn turns_valued(position: &Position, depth: u8, value: Value) -> Vec<Turn> {
    let mut turns = analyse(position, depth, &|| false, &mut |_| {}).turns;
    turns.retain(|turn| turn.1 == value);
    turns.into_iter().map(|turn| turn.0).collect()
}
