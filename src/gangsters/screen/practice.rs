//! The screen of the lesson and of the puzzles: a task on the board, and the solver to check it.

use std::time::Instant;

use ratatui::layout::{Rect, Size};
use ratatui::style::Stylize;

use super::GAME;
use super::controls::{BoardAction, Controls, Overlay, sliding_keys};
use super::illustrations::Still;
use super::panel::{self, Panel};
use super::tasks::{self, Goal, Task};
use crate::gangsters::rules::{Direction, Half, Position, Slide, Turn};
use crate::shell::pages::{Item, Picker};
use crate::shell::widgets::{cycled, stressed};
use crate::shell::{self, Canvas, Context, Event, Flow, KeyTable, Screen, Session, Worker, bind};

const MEMORY: &str = "gangsters-puzzles";
const SOLVED: &str = "solved";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Action {
    Board(BoardAction),
    Retry,
    Hint,
    Next,
    Previous,
    Browse,
    GoOn,
}

#[rustfmt::skip]
pub(super) const KEYS: KeyTable<Action> = sliding_keys!("gangsters-practice", Action::Board, [
    bind(Action::Retry, "undo", "u backspace", "Take back the slide, or start again").footer("undo"),
    bind(Action::Hint, "hint", "h", "Show the turn to make").footer("hint"),
    bind(Action::Next, "next", "n pagedown", "Go to the next one").footer("next"),
    bind(Action::Previous, "previous", "p pageup", "Go to the previous one").footer("previous"),
    bind(Action::Browse, "list", "o", "Choose from the list").footer("list"),
]);

#[rustfmt::skip]
pub(super) const RESULT_KEYS: KeyTable<Action> = KeyTable::new("gangsters-marked", &[
    bind(Action::GoOn, "go-on", "enter space", "Go on, or after a miss try again").footer("go on"),
    bind(Action::Retry, "undo", "u backspace", "Try it again").footer("again"),
    bind(Action::Next, "next", "n pagedown", "Go to the next one").footer("next"),
    bind(Action::Previous, "previous", "p pageup", "Go to the previous one").footer("previous"),
    bind(Action::Browse, "list", "o", "Choose from the list").footer("list"),
]);

pub(super) enum Message {
    Checked { passes: bool, answer: Option<Turn> },
    Hint(Turn),
    Chosen(usize),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Course {
    Lesson,
    Puzzles,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Stage {
    Trying,
    Checking,
    Missed,
    Passed,
}

/// Where red's present turn began, to come back to after a miss.
#[derive(Clone, Copy)]
struct Checkpoint {
    position: Position,
    goal: Goal,
    last_turn: Option<Turn>,
}

impl Checkpoint {
    fn start_of(task: &Task) -> Self {
        Self {
            position: task.start,
            goal: task.goal,
            last_turn: None,
        }
    }
}

pub(super) struct Practice {
    course: Course,
    tasks: Vec<Task>,
    passed: Vec<bool>,
    index: usize,
    checkpoint: Checkpoint,
    stage: Stage,
    controls: Controls,
    last_turn: Option<Turn>,
    worker: Option<Worker>,
}

impl Practice {
    pub(super) fn lesson() -> Self {
        Self::new(Course::Lesson, tasks::lesson(), |_| false)
    }

    /// Opens on the first puzzle that is not yet solved.
    pub(super) fn puzzles(session: &Session) -> Self {
        let is_solved =
            |index: usize| session.recall(MEMORY, &(index + 1).to_string()) == Some(SOLVED);
        Self::new(Course::Puzzles, tasks::puzzles(), is_solved)
    }

    fn new(course: Course, tasks: Vec<Task>, is_passed: impl Fn(usize) -> bool) -> Self {
        let passed: Vec<bool> = (0..tasks.len()).map(is_passed).collect();
        let index = passed.iter().position(|&is_passed| !is_passed).unwrap_or(0);
        let checkpoint = Checkpoint::start_of(&tasks[index]);
        Self {
            course,
            tasks,
            passed,
            index,
            checkpoint,
            stage: Stage::Trying,
            controls: Controls::new(checkpoint.position),
            last_turn: None,
            worker: None,
        }
    }

    fn open(&mut self, index: usize) {
        self.index = index % self.tasks.len();
        self.checkpoint = Checkpoint::start_of(&self.tasks[self.index]);
        self.back_to_checkpoint();
    }

    fn back_to_checkpoint(&mut self) {
        self.controls = Controls::new(self.checkpoint.position);
        (self.stage, self.last_turn, self.worker) =
            (Stage::Trying, self.checkpoint.last_turn, None);
    }

    fn act(&mut self, action: Action, cx: &mut Context<Message>) -> Flow {
        let is_last = self.index + 1 == self.tasks.len();
        let is_at_checkpoint = *self.controls.position() == self.checkpoint.position;
        match (action, self.stage) {
            (Action::Board(action), _) => {
                if let Some(slide) = self.controls.take_action(action) {
                    self.slide(slide, cx);
                }
            }
            (Action::GoOn, Stage::Passed) if is_last => return Flow::Close,
            (Action::GoOn, Stage::Passed) | (Action::Next, _) => self.open(self.index + 1),
            (Action::Previous, _) => self.open(cycled(self.index, -1, self.tasks.len())),
            (Action::Retry, stage) if stage == Stage::Passed || is_at_checkpoint => {
                self.open(self.index);
            }
            (Action::Retry | Action::GoOn, _) => self.back_to_checkpoint(),
            (Action::Hint, _) => {
                let Checkpoint { position, goal, .. } = self.checkpoint;
                self.back_to_checkpoint();
                self.worker = Some(cx.spawn(move |job| {
                    if let Some(turn) = goal.solution(&position, &|| job.is_cancelled()) {
                        job.send(Message::Hint(turn));
                    }
                }));
            }
            (Action::Browse, _) => return self.browse(cx),
        }
        Flow::Stay
    }

    fn slide(&mut self, slide: Slide, cx: &mut Context<Message>) {
        let first_half = self
            .last_turn
            .filter(|_| self.controls.position().half() == Half::Car);
        self.last_turn = Some(Turn {
            box_slide: first_half.map_or(slide, |turn| turn.box_slide),
            car_slide: first_half.map(|_| slide),
        });
        self.controls.slide(slide, cx);
        self.worker = None;
        let (next, goal) = (*self.controls.position(), self.checkpoint.goal);
        if first_half.is_some() || next.outcome().is_some() {
            self.stage = Stage::Checking;
            self.worker = Some(cx.spawn(move |job| {
                let (passes, answer) = goal.check(&next, &|| job.is_cancelled());
                job.send(Message::Checked { passes, answer });
            }));
        }
    }

    fn show_result(&mut self, passes: bool, answer: Option<Turn>, session: &mut Session) {
        if let Some(turn) = answer {
            self.controls.watch(turn, session);
            self.last_turn = answer;
        }
        let position = *self.controls.position();
        self.stage = match answer {
            _ if !passes => Stage::Missed,
            Some(_) if position.outcome().is_none() => {
                self.checkpoint = Checkpoint {
                    position,
                    goal: self.checkpoint.goal.later(),
                    last_turn: answer,
                };
                Stage::Trying
            }
            _ => Stage::Passed,
        };
        if self.stage == Stage::Passed {
            self.passed[self.index] = true;
            if self.course == Course::Puzzles {
                session.remember(MEMORY, &(self.index + 1).to_string(), SOLVED);
            }
        }
    }

    fn browse(&self, cx: &mut Context<Message>) -> Flow {
        let item = |(index, task): (usize, &Task)| Item {
            name: format!("{:>2}. {}", index + 1, task.title),
            tag: if self.passed[index] { "✓ solved" } else { "" }.to_owned(),
            about: task.instructions[0].replace('*', ""),
        };
        let items = self.tasks.iter().enumerate().map(item).collect();
        let starts: Vec<Position> = self.tasks.iter().map(|task| task.start).collect();
        let preview = move |index: usize| Still::boxed(starts[index].layout());
        let picker = Picker::new("List", items, preview, cx.reply(Message::Chosen));
        Flow::open(picker.starting_at(self.index))
    }

    fn draw_panel(&self, panel: &mut Panel) {
        let (theme, task) = (panel.canvas.theme, &self.tasks[self.index]);
        let position = self.controls.position();
        let count = format!("{} of {}", self.index + 1, self.tasks.len());
        let tick = if self.passed[self.index] { " ✓" } else { "" };
        panel.line(task.title.as_str().bold() + tick.fg(theme.good));
        panel.line(match self.course {
            Course::Lesson => format!("Step {count}").fg(theme.muted),
            Course::Puzzles => {
                let solved = self.passed.iter().filter(|&&is_passed| is_passed).count();
                format!("Puzzle {count}, {solved} solved").fg(theme.muted)
            }
        });
        panel.gap();
        match (position.outcome(), self.stage) {
            (Some(outcome), _) => panel.ending(outcome),
            (None, Stage::Passed) => panel.banner("✓ Well done", theme.good),
            (None, Stage::Missed) => panel.banner("× Not that way", theme.warning),
            (None, _) => panel.turn_to_move(position),
        }
        panel.gap();
        let text = match (self.stage, self.checkpoint.goal) {
            (Stage::Checking, _) => return,
            (Stage::Passed, _) => format!("*Solved.* {}", task.praise),
            (Stage::Missed, _) if position.outcome().is_some() => "That loses.".to_owned(),
            (Stage::Missed, goal) => format!(
                "Green holds out: no win in {} now.",
                panel::turns(goal.depth())
            ),
            (Stage::Trying, goal) if goal != task.goal => {
                format!("Right. Now win in *{}*.", panel::turns(goal.depth()))
            }
            (Stage::Trying, _) => task.instructions[position.half() as usize].clone(),
        };
        panel.prose(stressed(&text, theme.accent));
        panel.gap();
        let (table, action, label) = match self.stage {
            Stage::Missed => (&RESULT_KEYS, Action::GoOn, "try again"),
            Stage::Passed => (&RESULT_KEYS, Action::GoOn, "go on"),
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

impl Screen for Practice {
    type Action = Action;
    type Message = Message;

    fn title(&self) -> String {
        match self.course {
            Course::Lesson => "Lesson".to_owned(),
            Course::Puzzles => "Puzzles".to_owned(),
        }
    }

    fn keys(&self) -> &'static KeyTable<Action> {
        match self.stage {
            Stage::Trying | Stage::Checking => &KEYS,
            Stage::Missed | Stage::Passed => &RESULT_KEYS,
        }
    }

    fn offers(&self, action: Action) -> bool {
        !matches!(action, Action::Board(_) | Action::Hint) || self.stage == Stage::Trying
    }

    fn update(&mut self, event: Event<Action, Message>, cx: &mut Context<Message>) -> Flow {
        match event {
            Event::Action(action) => return self.act(action, cx),
            Event::Mouse(mouse) if self.stage == Stage::Trying => {
                if let Some(slide) = self.controls.take_mouse(mouse) {
                    self.slide(slide, cx);
                }
            }
            Event::Message(Message::Checked { passes, answer }) => {
                self.show_result(passes, answer, cx)
            }
            Event::Message(Message::Hint(turn)) => self.controls.suggest(turn),
            Event::Message(Message::Chosen(index)) => self.open(index),
            _ => self.controls.tick(cx.now),
        }
        Flow::Stay
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect) {
        let (board, beside) = panel::split(area, self.controls.position().layout());
        let key =
            |direction: Direction| canvas.key(&KEYS, Action::Board(BoardAction::Slide(direction)));
        let overlay = Overlay {
            keys: (self.stage == Stage::Trying).then(|| Direction::ALL.map(key)),
            last_turn: self.last_turn,
            value_of: &|_| None,
        };
        self.controls.draw(canvas, board, &overlay);
        self.draw_panel(&mut Panel::new(canvas, beside));
    }

    fn deadline(&self) -> Option<Instant> {
        self.controls.deadline()
    }

    fn min_size(&self) -> Size {
        panel::MIN_SIZE
    }

    fn game(&self) -> Option<&'static shell::Game> {
        Some(&GAME)
    }
}
