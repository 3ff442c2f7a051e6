//! What the lesson and the puzzles show.

use ratatui::layout::Rect;
use ratatui::style::Stylize;

use super::{Action, Course, KEYS, Practice, RESULT_KEYS, Stage};
use crate::gangsters::rules::Direction;
use crate::gangsters::screen::controls::{BoardAction, Overlay};
use crate::gangsters::screen::marks::Mark;
use crate::gangsters::screen::panel::{self, Panel};
use crate::shell::Canvas;

impl Practice {
    pub(super) fn draw_all(&mut self, canvas: &mut Canvas, area: Rect) {
        let position = *self.controls.position();
        let (board, beside) = panel::split(canvas, area, position.layout());
        let key =
            |direction: Direction| canvas.key(&KEYS, Action::Board(BoardAction::Slide(direction)));
        let overlay = Overlay {
            keys: (self.stage == Stage::Trying).then(|| Direction::ALL.map(key)),
            last_turn: self.last_turn,
            mark_of: &|slide| Mark::of_ending(&position, slide),
            threat: None,
        };
        self.controls.draw(canvas, board, &overlay);
        self.draw_panel(&mut Panel::new(canvas, beside));
    }

    fn draw_panel(&self, panel: &mut Panel) {
        let (theme, task) = (panel.canvas.theme, &self.tasks[self.index]);
        let position = self.controls.position();
        let count = format!("{} of {}", self.index + 1, self.tasks.len());
        let (tick, names) = (
            format!("  {}", self.progress[self.index].tag()),
            panel::color_names(),
        );
        panel.line(task.title.as_str().bold() + tick.fg(theme.good));
        panel.line(match self.course {
            Course::Lesson => format!("Step {count}").fg(theme.muted),
            Course::Puzzles => {
                let solved = self.progress.iter().filter(|it| it.is_solved()).count();
                format!("Puzzle {count}, {solved} solved").fg(theme.muted)
            }
        });
        panel.gap();
        match (position.outcome(), self.stage) {
            (_, Stage::Making) => panel.banner("Making a new puzzle…", theme.muted),
            (Some(outcome), _) => panel.ending(outcome, &names),
            (None, Stage::Passed) => panel.banner("✓ Well done", theme.good),
            (None, Stage::Missed) => panel.banner("× Not that way", theme.warning),
            (None, _) => panel.turn_to_move(position, &names),
        }
        panel.gap();
        let text = match (self.stage, self.checkpoint.goal) {
            (Stage::Checking | Stage::Making, _) => return,
            (Stage::Passed, _) => format!("*Solved.* {}", task.praise),
            (Stage::Missed, _) if position.outcome().is_some() => "That loses.".to_owned(),
            (Stage::Missed, goal) => format!(
                "Green holds out: no win with {} of yours now.",
                panel::turns(goal.own_turns())
            ),
            (Stage::Trying, goal) if goal != task.goal => {
                format!(
                    "Right. Now win with *{}* more.",
                    panel::turns(goal.own_turns())
                )
            }
            (Stage::Trying, _) => task.instructions[position.half() as usize].clone(),
        };
        panel.say(&self.controls.refusal().unwrap_or(text));
        panel.gap();
        let (table, action, label) = match self.stage {
            Stage::Missed | Stage::Passed => (&RESULT_KEYS, Action::GoOn, self.what_is_next()),
            _ if self.controls.has_suggestion() => (
                &KEYS,
                Action::Board(BoardAction::Confirm),
                "follow the hint",
            ),
            _ => return,
        };
        panel.line(panel.canvas.hint(table, &[action], label));
    }
}
