//! The review in words.

use crate::gangsters::engine::{Comparison, Mistake, Value};
use crate::gangsters::rules::{Outcome, Position, Side, Turn};
use crate::gangsters::screen::panel::{self, literal};
use crate::versus::BySide;

/// What was wrong with a turn, if anything was.
pub(super) fn verdict(comparison: &Comparison, is_decisive: bool) -> &'static str {
    match comparison.mistake() {
        _ if is_decisive => "This threw the game away. ",
        Some(Mistake::Losing) => "A blunder. ",
        Some(Mistake::MissedWin) => "A missed win. ",
        Some(Mistake::Hasty) => "Lost already, but this hastens it. ",
        None => "",
    }
}

pub(super) fn outlook(value: Value) -> String {
    match value {
        Value::Win(1) => "wins at once".to_owned(),
        Value::Loss(1) => "loses at once".to_owned(),
        Value::Win(turns) => format!("wins in {turns} turns"),
        Value::Loss(turns) => format!("loses in {turns} turns"),
        Value::Draw => "draws".to_owned(),
        Value::Unknown => "keeps the game open".to_owned(),
    }
}

/// How `line`, played from `start`, ends the game. `None` if it does not.
pub(super) fn explain(start: &Position, line: &[Turn], names: &BySide<String>) -> Option<String> {
    let end = line
        .iter()
        .fold(*start, |position, &turn| position.after(turn));
    let name = |side: Side| literal(&names[side]);

    // A turn that parks the box has no second half, so its side is still the mover.
    let ending = match end.outcome()? {
        Outcome::Parked(owner) if owner == end.mover() => {
            format!("{} parks the box", name(owner))
        }
        Outcome::Parked(owner) if line.len() == 1 => {
            format!("the box lands on {}'s row", name(owner))
        }
        Outcome::Parked(_) => format!("{} has to deliver the box", name(end.mover())),
        Outcome::CarsStuck(loser) => format!("{} cannot move a car", name(loser)),
        _ => "the box is shut in".to_owned(),
    };
    Some(match line.len() {
        ..=1 => format!("With this, {ending}."),
        2 => format!("In reply, {ending}."),
        length => format!("{} later, {ending}.", panel::turns(length - 1)),
    })
}

/// A turn whose car is framed on the board.
pub(super) fn framed(turn: Turn) -> String {
    let box_way = panel::way(turn.box_slide);
    match turn.car_slide {
        Some(car) => format!(
            "the box *{box_way}*, then the framed car *{}*",
            panel::way(car)
        ),
        None => format!("the box *{box_way}*"),
    }
}
