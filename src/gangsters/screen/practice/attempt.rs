//! One task as it is being tried: the board, and the solver that checks each turn and answers it.

use crossterm::event::MouseEvent;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::keys::{Action, MARKED, TRYING};
use crate::gangsters::rules::{Direction, Half, Position, Slide, Turn};
use crate::gangsters::screen::controls::{BoardAction, Controls, Overlay};
use crate::gangsters::screen::marks::Mark;
use crate::gangsters::screen::tasks::{Goal, Task};
use crate::gangsters::screen::time_limit;
use crate::shell::{Context, KeyTable, Session, Worker};

/// An answer from the solver.
pub(crate) enum Finding {
    Checked { passes: bool, answer: Option<Turn> },
    Hint(Turn),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Mode {
    Trying,
    Checking,
    Missed,
    Passed,
    /// Set aside while the solver makes a new puzzle.
    Making,
}

/// Where the learner's present turn began, to come back to after a miss.
#[derive(Clone, Copy)]
struct Checkpoint {
    position: Position,
    goal: Goal,
    last_turn: Option<Turn>,
}

pub(super) struct Attempt {
    pub(super) controls: Controls,
    mode: Mode,
    checkpoint: Checkpoint,
    last_turn: Option<Turn>,
    worker: Option<Worker>,
}

impl Attempt {
    pub(super) fn new(task: &Task) -> Self {
        Self::at(Checkpoint {
            position: task.start,
            goal: task.goal,
            last_turn: None,
        })
    }

    fn at(checkpoint: Checkpoint) -> Self {
        Self {
            controls: Controls::new(checkpoint.position),
            mode: Mode::Trying,
            checkpoint,
            last_turn: checkpoint.last_turn,
            worker: None,
        }
    }

    pub(super) fn mode(&self) -> Mode {
        self.mode
    }

    pub(super) fn keys(&self) -> &'static KeyTable<Action> {
        match self.mode {
            Mode::Trying | Mode::Checking | Mode::Making => &TRYING,
            Mode::Missed | Mode::Passed => &MARKED,
        }
    }

    pub(super) fn position(&self) -> &Position {
        self.controls.position()
    }

    /// What is left to achieve.
    pub(super) fn goal(&self) -> Goal {
        self.checkpoint.goal
    }

    pub(super) fn is_at_checkpoint(&self) -> bool {
        *self.position() == self.checkpoint.position
    }

    pub(super) fn back_to_checkpoint(&mut self) {
        *self = Self::at(self.checkpoint);
    }

    /// Stands still while `maker` makes the next puzzle.
    pub(super) fn wait_for(&mut self, maker: Worker) {
        self.mode = Mode::Making;
        self.worker = Some(maker);
    }

    /// The box's slide of a turn that still needs its car's.
    fn first_half(&self) -> Option<Slide> {
        match self.position().half() {
            Half::Box => None,
            Half::Car => self.last_turn.map(|turn| turn.box_slide),
        }
    }

    pub(super) fn take_action<M: From<Finding> + Send + 'static>(
        &mut self,
        action: BoardAction,
        cx: &mut Context<M>,
    ) {
        if let Some(slide) = self.controls.take_action(action) {
            self.slide(slide, cx);
        }
    }

    pub(super) fn take_mouse<M: From<Finding> + Send + 'static>(
        &mut self,
        mouse: MouseEvent,
        cx: &mut Context<M>,
    ) {
        if self.mode == Mode::Trying
            && let Some(slide) = self.controls.take_mouse(mouse)
        {
            self.slide(slide, cx);
        }
    }

    fn slide<M: From<Finding> + Send + 'static>(&mut self, slide: Slide, cx: &mut Context<M>) {
        let first_half = self.first_half();
        let turn = Turn::ending_with(first_half, slide);
        self.last_turn = Some(turn);
        self.controls.slide(slide, cx);
        self.worker = None;
        let Checkpoint { position, goal, .. } = self.checkpoint;
        if first_half.is_some() || self.position().outcome().is_some() {
            self.mode = Mode::Checking;
            self.worker = Some(cx.spawn(move |job| {
                let (passes, answer) =
                    goal.check(&position, turn, &time_limit(job, goal.check_time()));
                job.send(Finding::Checked { passes, answer }.into());
            }));
        }
    }

    pub(super) fn start_hint<M: From<Finding> + Send + 'static>(&mut self, cx: &mut Context<M>) {
        let Checkpoint { position, goal, .. } = self.checkpoint;
        let first_half = self.first_half();
        self.worker = Some(cx.spawn(move |job| {
            if let Some(turn) = goal.solution(&position, first_half, &|| job.is_cancelled()) {
                job.send(Finding::Hint(turn).into());
            }
        }));
    }

    pub(super) fn receive(&mut self, finding: &Finding, session: &mut Session) {
        match *finding {
            Finding::Checked { passes, answer } => self.show_result(passes, answer, session),
            Finding::Hint(turn) => self.show_hint(turn, session),
        }
    }

    pub(super) fn render_board(&mut self, area: Rect, buf: &mut Buffer, session: &Session) {
        let position = *self.position();
        let key = |direction| session.key(&TRYING, Action::Board(BoardAction::Slide(direction)));
        let overlay = Overlay {
            keys: (self.mode == Mode::Trying).then(|| Direction::ALL.map(key)),
            last_turn: self.last_turn,
            mark_of: &|slide| Mark::of_ending(&position, slide),
            threat: None,
        };
        self.controls.render(area, buf, &overlay, session);
    }

    /// Takes back a first slide that the hinted turn does not begin with.
    fn show_hint(&mut self, turn: Turn, session: &mut Session) {
        if self
            .first_half()
            .is_some_and(|slide| slide != turn.box_slide)
        {
            self.back_to_checkpoint();
            session.notify("The hint slides the box another way");
        }
        self.controls.suggest(turn);
    }

    fn show_result(&mut self, passes: bool, answer: Option<Turn>, session: &Session) {
        if let Some(turn) = answer {
            self.controls.watch(turn, session);
            self.last_turn = answer;
        }
        let position = *self.position();
        if !passes {
            self.mode = Mode::Missed;
        } else if answer.is_some() && position.outcome().is_none() {
            self.checkpoint = Checkpoint {
                position,
                goal: self.goal().later(),
                last_turn: answer,
            };
            self.mode = Mode::Trying;
        } else {
            self.mode = Mode::Passed;
        }
    }
}
