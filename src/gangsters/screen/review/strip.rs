//! The graph of who stood better after each turn: green's lead upwards, red's downwards.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position as Place, Rect};
use ratatui::widgets::{StatefulWidget, Widget};

use crate::gangsters::engine::{Comparison, Value};
use crate::gangsters::rules::{Game, Piece, Side};

use crate::gangsters::screen::sprites::{side_color, symbol_of};
use crate::shell::Theme;
use crate::shell::widgets::{Fill, Pixels, put};

/// The pixels of a proved win. A lead that is only estimated is shorter and fainter.
const FULL_BAR: u16 = 4;
/// The bars of both sides, and a row for the cursor.
pub(super) const HEIGHT: u16 = FULL_BAR + 1;

pub(super) struct Strip<'a> {
    pub(super) game: &'a Game,
    pub(super) comparisons: &'a [Option<Comparison>],
    pub(super) selected: usize,
    pub(super) theme: &'a Theme,
}

/// Where the strip was last drawn.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct StripState {
    area: Rect,
    turns: usize,
}

impl StatefulWidget for Strip<'_> {
    type State = StripState;

    fn render(self, room: Rect, buf: &mut Buffer, state: &mut StripState) {
        let Self {
            game,
            comparisons,
            selected,
            theme,
        } = self;
        if room.height < HEIGHT {
            *state = StripState::default();
            return;
        }
        let area = Rect::new(
            room.x + 2,
            room.y,
            room.width.saturating_sub(2),
            room.height,
        );
        *state = StripState {
            area,
            turns: comparisons.len(),
        };
        for (side, y) in [(Side::Green, room.y), (Side::Red, room.y + FULL_BAR - 1)] {
            symbol_of(theme, Piece::Car(side)).render(Rect::new(room.x, y, 1, 1), buf);
        }
        let bars = Rect {
            height: FULL_BAR,
            ..area
        };
        Fill::new(theme.surface, theme).render(bars, buf);
        Pixels::half_blocks(|x: u16, y: u16| {
            let index = state.turn_in_column(x);
            let (leader, height) = lead(&comparisons[index]?, game.mover_of(index));
            let from_middle = match leader {
                Side::Green => (FULL_BAR - 1).checked_sub(y)?,
                Side::Red => y.checked_sub(FULL_BAR)?,
            };
            let faded = if height == FULL_BAR { 0.0 } else { 0.35 };
            (from_middle < height).then(|| theme.fade(side_color(theme, leader), faded))
        })
        .render(bars, buf);
        let column_of = |index: usize| {
            area.x + ((2 * index + 1) * usize::from(area.width) / (2 * state.turns)) as u16
        };
        for (index, comparison) in comparisons.iter().enumerate() {
            if comparison.is_some_and(|comparison| comparison.mistake().is_some()) {
                put(buf, column_of(index), bars.bottom(), "?", theme.warning);
            }
        }
        put(buf, column_of(selected), bars.bottom(), "▲", theme.accent);
    }
}

impl StripState {
    /// The turn that the mouse is on.
    pub(super) fn turn_at(self, place: Place) -> Option<usize> {
        (self.area.contains(place)).then(|| self.turn_in_column(place.x - self.area.x))
    }

    /// The turn in the middle of the column.
    fn turn_in_column(self, x: u16) -> usize {
        (2 * usize::from(x) + 1) * self.turns / (2 * usize::from(self.area.width))
    }
}

/// Who stands better after a turn by `mover`, and the height of their bar.
fn lead(comparison: &Comparison, mover: Side) -> (Side, u16) {
    if comparison.played == Value::Draw {
        return (mover, 0);
    }
    if let Some((winner, _)) = comparison.played.winner(mover) {
        return (winner, FULL_BAR);
    }
    let leader = if comparison.score < 0.0 {
        !mover
    } else {
        mover
    };
    // From log-odds to the expected result, 0 for an even game and 1 for a won one.
    let lead = (comparison.score.abs() / 2.0).tanh();
    (leader, 1 + (lead * f32::from(FULL_BAR - 2)).round() as u16)
}
