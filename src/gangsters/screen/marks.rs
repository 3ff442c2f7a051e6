//! What a slide is marked with, to say where it leads.

use ratatui::style::Color;

use crate::gangsters::engine::{TurnValues, Value};
use crate::gangsters::rules::{Half, Position, Slide, Turn};
use crate::shell::Theme;

/// Better marks are greater, among those that are shown together.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Mark {
    Loses,
    /// The opponent could park the box on their next turn.
    Risky,
    /// It stops the opponent from doing so.
    Saves,
    Wins,
    /// What the analysis has found. The rest matters only where the value is unknown.
    Analysed {
        value: Value,
        is_best: bool,
        percent: u8,
    },
}

impl Mark {
    /// For a slide of the box that ends the game. Finding a car's slide that does is left to the player.
    pub(super) fn of_ending(position: &Position, slide: Slide) -> Option<Self> {
        match position.after_slide(slide).winner()? {
            winner if winner != position.mover() => Some(Self::Loses),
            _ => (position.half() == Half::Box).then_some(Self::Wins),
        }
    }

    /// For a slide that answers a threat, or leaves one that cannot be answered.
    pub(super) fn of_threat(position: &Position, slide: Slide) -> Option<Self> {
        match (is_safe(position, slide), threat(position)) {
            (true, Some(_)) => Some(Self::Saves),
            (false, None) => Some(Self::Risky),
            (true, None) | (false, Some(_)) => None,
        }
    }

    /// The value of the best turn that has `slide`, after the box's slide `first_half` if that is made.
    pub(super) fn of_analysis(
        values: &TurnValues,
        first_half: Option<Slide>,
        slide: Slide,
    ) -> Option<Self> {
        let has_slide = |turn: Turn| match first_half {
            Some(_) => turn == Turn::ending_with(first_half, slide),
            None => turn.box_slide == slide,
        };
        let rated = values.best_among(has_slide)?;
        let best =
            values.best_among(|turn| first_half.is_none_or(|half| turn.box_slide == half))?;
        Some(Self::Analysed {
            value: rated.value,
            is_best: rated.turn == best.turn,
            percent: rated.percent(),
        })
    }

    /// Its word, its form with `key` for the smallest cells, and a colour that is neither side's.
    pub(super) fn look(self, key: &str, theme: &Theme) -> ([String; 2], Color) {
        let (word, sign, color) = match self {
            Self::Loses => ("loses", '!', theme.warning),
            Self::Risky => ("risky", '?', theme.warning),
            Self::Saves => ("saves", '✓', theme.cyan),
            Self::Wins => ("wins", '★', theme.cyan),
            Self::Analysed {
                value,
                is_best,
                percent,
            } => {
                let (text, color) = match value {
                    Value::Win(turns) => (format!("W{turns}"), theme.cyan),
                    Value::Loss(turns) => (format!("L{turns}"), theme.warning),
                    Value::Draw => return (["draw", "="].map(str::to_owned), theme.text),
                    Value::Unknown if is_best => {
                        return ([format!("★{percent}%"), format!("★{percent}")], theme.cyan);
                    }
                    Value::Unknown => (format!("{percent}%"), theme.muted),
                };
                return ([text.clone(), text], color);
            }
        };
        ([word.to_owned(), format!("{sign}{key}")], color)
    }
}

/// In the middle of a turn, the slide with which the opponent would park the box as things stand.
pub(super) fn threat(position: &Position) -> Option<Slide> {
    if position.half() != Half::Car {
        return None;
    }
    let opponent = Some(!position.mover());
    position
        .slides_from(position.box_cell())
        .find(|slide| position.layout().owner(slide.to) == opponent)
}

/// Whether the turn can be finished after `slide` so that the opponent cannot park the box.
pub(super) fn is_safe(position: &Position, slide: Slide) -> bool {
    let next = position.after_slide(slide);
    match (next.winner(), next.half()) {
        (Some(winner), _) => winner == position.mover(),
        (None, Half::Car) => next.slides().any(|car| is_safe(&next, car)),
        (None, Half::Box) => {
            let mut replies = next.slides();
            replies.all(|reply| next.layout().owner(reply.to) != Some(next.mover()))
        }
    }
}
