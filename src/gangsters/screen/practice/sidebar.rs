//! What stands beside a task's board: its title, its state, and what to do.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::widgets::Widget;

use super::attempt::{Attempt, Mode};
use super::keys::{Action, MARKED, TRYING};
use crate::gangsters::screen::controls::BoardAction;
use crate::gangsters::screen::panel::{self, Panel};

use crate::gangsters::screen::tasks::{Goal, Task};
use crate::shell::Session;

pub(super) struct Sidebar<'a> {
    pub(super) task: &'a Task,
    /// Stands after the title.
    pub(super) tag: &'static str,
    pub(super) attempt: &'a Attempt,
    /// The task's place in its course.
    pub(super) subtitle: String,
    /// What going on from a marked task does.
    pub(super) next: &'static str,
    /// A last paragraph, which may be empty.
    pub(super) note: String,
    pub(super) session: &'a Session,
}

impl Widget for Sidebar<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let theme = &self.session.theme;
        let position = self.attempt.position();
        let mode = self.attempt.mode();
        let names = panel::color_names();
        let mut panel = Panel::new(area.width, theme);
        let tag = format!("  {}", self.tag);
        panel.line(self.task.title.as_str().bold() + tag.fg(theme.good));
        panel.line(self.subtitle.as_str().fg(theme.muted));
        panel.gap();
        match (position.outcome(), mode) {
            (_, Mode::Making) => panel.banner("Making a new puzzle…", theme.muted),
            (Some(outcome), _) => panel.ending(outcome, &names),
            (None, Mode::Passed) => panel.banner("✓ Well done", theme.good),
            (None, Mode::Missed) => panel.banner("× Not that way", theme.warning),
            (None, _) => panel.turn_to_move(position, &names),
        }
        panel.gap();
        panel.say(&self.text());
        panel.gap();
        if !self.note.is_empty() {
            panel.say(&self.note);
            panel.gap();
        }
        match mode {
            Mode::Missed | Mode::Passed => {
                panel.line(self.session.hint(&MARKED, &[Action::GoOn], self.next));
            }
            Mode::Trying if self.attempt.controls.has_suggestion() => {
                let confirm = Action::Board(BoardAction::Confirm);
                panel.line(self.session.hint(&TRYING, &[confirm], "follow the hint"));
            }
            Mode::Trying | Mode::Checking | Mode::Making => {}
        }
        panel.render(area, buf);
    }
}

impl Sidebar<'_> {
    fn text(&self) -> String {
        let position = self.attempt.position();
        let goal = self.attempt.goal();
        let turns = panel::turns(goal.own_turns());
        match self.attempt.mode() {
            Mode::Checking if matches!(goal, Goal::Improve { .. }) => "Checking…".to_owned(),
            Mode::Checking | Mode::Making => String::new(),
            Mode::Passed => format!("*Solved.* {}", self.task.praise),
            Mode::Missed if position.outcome().is_some() => "That loses.".to_owned(),
            Mode::Missed if matches!(goal, Goal::Improve { .. }) => {
                format!(
                    "That loses: after this answer, {} can force a win.",
                    !self.task.start.mover()
                )
            }
            Mode::Missed => format!("Green holds out: no win with {turns} of yours now."),
            Mode::Trying => match self.attempt.controls.refusal() {
                Some(refusal) => refusal,
                None if goal != self.task.goal => format!("Right. Now win with *{turns}* more."),
                None => self.task.instructions[position.half() as usize].clone(),
            },
        }
    }
}
