//! What the play screen shows.

use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};

use super::keys::{Action, OVER, PLAYING};
use super::{Analysis, Hint, Play};
use crate::gangsters::engine::Value;
use crate::gangsters::rules::{Direction, Piece, Side, Slide, Turn};
use crate::gangsters::screen::controls::{BoardAction, Overlay};
use crate::gangsters::screen::panel::{self, Panel, symbol_of};
use crate::shell::Canvas;
use crate::shell::widgets::stressed;

impl Play {
    pub(super) fn draw_all(&mut self, canvas: &mut Canvas, area: Rect) {
        let (board, beside) = panel::split(area, self.controls.position().layout());
        let first_half = self.session.first_half();
        let values = self.analysis.as_ref().and_then(|on| on.values.as_ref());
        let value_of = |slide: Slide| {
            values?.best_among(|turn| match first_half {
                Some(box_slide) => turn.box_slide == box_slide && turn.car_slide == Some(slide),
                None => turn.box_slide == slide,
            })
        };
        let key = |direction: Direction| {
            canvas.key(&PLAYING, Action::Board(BoardAction::Slide(direction)))
        };
        let half_turn = first_half.map(|box_slide| Turn {
            box_slide,
            car_slide: None,
        });
        let overlay = Overlay {
            keys: self.session.awaits_human().then(|| Direction::ALL.map(key)),
            last_turn: half_turn.or(self.session.game().turns().last().copied()),
            value_of: &value_of,
        };
        self.controls.draw(canvas, board, &overlay);
        self.draw_panel(&mut Panel::new(canvas, beside));
    }

    fn draw_panel(&mut self, panel: &mut Panel) {
        let theme = panel.canvas.theme;
        let game = self.session.game();
        if let Some(outcome) = game.outcome() {
            panel.ending(outcome);
            panel.gap();
            if !game.turns().is_empty() {
                let review = panel
                    .canvas
                    .hint(&OVER, &[Action::Review], "review the game");
                panel.line(review);
            }
            panel.line(panel.canvas.hint(&OVER, &[Action::Again], "play another"));
        } else {
            panel.turn_to_move(self.controls.position());
            panel.gap();
            self.draw_advice(panel);
        }
        panel.gap();
        for (side, row) in [(Side::Green, "top"), (Side::Red, "bottom")] {
            let name = format!(" {}", self.names[side as usize]);
            panel.line(symbol_of(theme, Piece::Car(side)) + name.bold());
            panel.line(format!("  parks in the {row} row").fg(theme.muted));
        }
        panel.gap();
        self.list.selected = game.turns().len();
        panel.turn_list(&mut self.list, game, |_| Span::default());
    }

    /// Four rows, so that what is below them stands still.
    fn draw_advice(&self, panel: &mut Panel) {
        let theme = panel.canvas.theme;
        let position = self.controls.position();
        let losing: Vec<Action> = (position.slides())
            .filter(|&slide| position.after_slide(slide).winner() == Some(position.mover().other()))
            .filter_map(|slide| Some(Action::Board(BoardAction::Slide(slide.direction()?))))
            .collect();
        let text = match (&self.hint, &self.analysis) {
            _ if self.is_paused => "Paused.".to_owned(),
            _ if !self.session.awaits_human() => "The computer is thinking…".to_owned(),
            (Hint::Searching { .. }, _) => "Looking for a hint…".to_owned(),
            (Hint::Found(solution), _) => {
                let best = solution.best.map(|turn| turn.to_string()).unwrap_or_default();
                let confirm = panel.canvas.key(&PLAYING, Action::Board(BoardAction::Confirm));
                let worth = match solution.value {
                    Value::Win(turns) => format!("wins in {turns}"),
                    Value::Loss(turns) => format!("holds out longest, but loses in {turns}"),
                    Value::Unknown => "looks best".to_owned(),
                };
                format!("Hint: *{best}* {worth}. Press *{confirm}* for each slide.")
            }
            (Hint::Unasked, Some(analysis)) => legend(analysis),
            (Hint::Unasked, None) if self.session.first_half().is_some() => {
                let select = [-1, 1].map(|by| Action::Board(BoardAction::Select(by)));
                let keys = panel.canvas.keymap.name(&PLAYING, &select);
                format!("Select a car with *{keys}*, then press the key where it should land.")
            }
            (Hint::Unasked, None) if !losing.is_empty() => {
let keys = panel.canvas.keymap.name(&PLAYING, &losing);
format!("Careful: sliding the box with *{keys}* would lose at once.")
}
(Hint::Unasked, None) => {
                "Get the box onto your own parking row. Press the key where it should land, or click.".to_owned()
            }
        };
        let line: Line = stressed(&text, theme.accent);
        panel.prose_in(4, line.fg(theme.muted));
    }
}

fn legend(analysis: &Analysis) -> String {
    let depth = analysis.values.as_ref().map_or(0, |values| values.depth);
    let progress = if analysis.worker.is_some() {
        ", and looking further…"
    } else {
        "."
    };
    format!(
        "*W3* wins in 3 turns, *L4* loses in 4. *?* is open after {}{progress}",
        panel::turns(depth)
    )
}
