//! The screen of the lesson and of the puzzles: a list of tasks, and an attempt at one of them.

mod attempt;
pub(super) mod keys;
mod run;
mod sidebar;

use std::time::Instant;

use rand::RngExt;
use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::widgets::Widget;

use self::attempt::{Attempt, Finding, Mode};
use self::keys::Action;
pub(super) use self::run::PuzzleRun;
use self::sidebar::Sidebar;

use super::illustrations::Still;

use super::progress::{Achievements, Progress};
use super::tasks::{self, Task};
use super::{GAME, panel};

use crate::gangsters::catalog::puzzles::{self, Blunder, Puzzle};

use crate::gangsters::rules::Position;
use crate::rng;
use crate::shell::pages::{Item, Picker};
use crate::shell::widgets::cycled;
use crate::shell::{self, Context, Event, Flow, KeyTable, Screen, Session};

pub(super) enum Message {
    Found(Finding),
    Chosen(usize),
    Made(Box<Puzzle>),
}

impl From<Finding> for Message {
    fn from(finding: Finding) -> Self {
        Self::Found(finding)
    }
}

#[derive(Debug, Clone, Copy)]
enum Course {
    /// It ends in the game that this opens.
    Lesson(fn(&mut Session) -> Flow),
    Puzzles,
    /// The turn that lost a game, before its review.
    Retry,
}

struct Exercise {
    task: Task,
    progress: Progress,
    /// Whether a hint or a second try has been used since this screen opened.
    was_helped: bool,
    /// Where it comes from, if from a game of the learner's.
    blunder: Option<Blunder>,
}

impl Exercise {
    fn new(task: Task, progress: Progress) -> Self {
        Self {
            task,
            progress,
            was_helped: false,
            blunder: None,
        }
    }

    fn of_blunder(blunder: &Blunder) -> Self {
        Self {
            blunder: Some(*blunder),
            ..Self::new(blunder.into(), Progress::Unsolved)
        }
    }
}

pub(super) struct Practice {
    course: Course,
    exercises: Vec<Exercise>,
    index: usize,
    attempt: Attempt,
}

impl Practice {
    /// Opens at the step that the learner has come to.
    pub(super) fn lesson(first_game: fn(&mut Session) -> Flow, session: &Session) -> Self {
        let step = |task: Task| Exercise::new(task, Progress::Unsolved);
        let steps = tasks::lesson().into_iter().map(step).collect();
        let mut practice = Self::new(Course::Lesson(first_game), steps);
        practice.open(Achievements::recall(session).lesson_step);
        practice
    }

    /// The learner's own mistakes follow the built-in puzzles, and it opens on them if there are any.
    pub(super) fn puzzles(session: &Session) -> Self {
        let achievements = Achievements::recall(session);
        let exercise = |(index, puzzle): (usize, &Puzzle)| {
            Exercise::new(puzzle.into(), achievements.puzzle(index))
        };
        let blunders = &achievements.blunders;
        let built_in = puzzles::all().iter().enumerate().map(exercise);
        let exercises = built_in
            .chain(blunders.iter().map(Exercise::of_blunder))
            .collect();
        let mut practice = Self::new(Course::Puzzles, exercises);
        if !blunders.is_empty() {
            practice.open(puzzles::all().len());
        }
        practice
    }

    pub(super) fn retry(blunder: &Blunder) -> Self {
        Self::new(Course::Retry, vec![Exercise::of_blunder(blunder)])
    }

    /// Opens on the first exercise that is not yet solved.
    fn new(course: Course, exercises: Vec<Exercise>) -> Self {
        let mut practice = Self {
            course,
            attempt: Attempt::new(&exercises[0].task),
            exercises,
            index: 0,
        };
        practice.open(practice.first_unsolved());
        practice
    }

    fn task(&self) -> &Task {
        &self.exercises[self.index].task
    }

    fn open(&mut self, index: usize) {
        self.index = index % self.exercises.len();
        self.attempt = Attempt::new(self.task());
    }

    fn first_unsolved(&self) -> usize {
        self.exercises
            .iter()
            .position(|it| !it.progress.is_solved())
            .unwrap_or(0)
    }

    /// Where the lesson would go on: at the step on the board, or at the next once that is passed.
    fn step_to_resume(&self) -> usize {
        (self.index + usize::from(self.attempt.mode() == Mode::Passed)) % self.exercises.len()
    }

    fn is_last(&self) -> bool {
        self.index + 1 == self.exercises.len()
    }

    fn act(&mut self, action: Action, cx: &mut Context<Message>) -> Flow {
        match (action, self.attempt.mode()) {
            (Action::Board(action), _) => self.attempt.take_action(action, cx),
            (Action::GoOn, Mode::Passed) if self.is_last() => match self.course {
                Course::Lesson(first_game) => return first_game(cx),
                Course::Puzzles if self.task().length.is_some() => self.make_puzzle(cx),
                Course::Puzzles => self.open(self.first_unsolved()),
                Course::Retry => return Flow::Close,
            },
            (Action::NewPuzzle, _) => self.make_puzzle(cx),
            (Action::GoOn, Mode::Passed) | (Action::Next, _) => self.open(self.index + 1),
            (Action::Previous, _) => self.open(cycled(self.index, -1, self.exercises.len())),
            (Action::Retry, mode) if mode == Mode::Passed || self.attempt.is_at_checkpoint() => {
                self.open(self.index);
            }
            (Action::Retry | Action::GoOn, _) => self.attempt.back_to_checkpoint(),
            (Action::Hint, _) => self.attempt.start_hint(cx),
            (Action::Browse, _) => return self.browse(cx),
        }
        Flow::Stay
    }

    fn make_puzzle(&mut self, cx: &mut Context<Message>) {
        let Some(length) = self.task().length else {
            return;
        };
        let mut rng = rng::seeded(cx.rng.random());
        self.attempt.wait_for(cx.spawn(move |job| {
            if let Some(puzzle) = puzzles::make(length, &mut rng, &|| job.is_cancelled()) {
                job.send(Message::Made(Box::new(puzzle)));
            }
        }));
    }

    fn receive(&mut self, finding: &Finding, session: &mut Session) {
        self.attempt.receive(finding, session);
        let exercise = &mut self.exercises[self.index];
        exercise.was_helped |=
            matches!(finding, Finding::Hint(_)) || self.attempt.mode() == Mode::Missed;
        if self.attempt.mode() != Mode::Passed {
            return;
        }
        match self.course {
            Course::Retry => {}
            Course::Lesson(_) => exercise.progress = Progress::Solved,
            Course::Puzzles => {
                let earned = if exercise.was_helped {
                    Progress::SolvedWithHelp
                } else {
                    Progress::Solved
                };
                exercise.progress = exercise.progress.max(earned);
                match &exercise.blunder {
                    &Some(blunder) if !exercise.was_helped => {
                        Achievements::record(session, move |own| {
                            own.blunders.retain(|&it| it != blunder);
                        });
                    }
                    Some(_) => {}
                    None => exercise.progress.remember(self.index, session),
                }
            }
        }
    }

    fn browse(&self, cx: &mut Context<Message>) -> Flow {
        let item = |(index, exercise): (usize, &Exercise)| Item {
            name: format!("{:>2}. {}", index + 1, exercise.task.title),
            tag: exercise.progress.tag().to_owned(),
            about: exercise.task.instructions[0].replace('*', ""),
        };
        let items = self.exercises.iter().enumerate().map(item).collect();
        let starts: Vec<Position> = self.exercises.iter().map(|it| it.task.start).collect();
        let preview = move |index: usize| Still::boxed(starts[index].layout());
        let picker = Picker::new("List", items, preview, cx.reply(Message::Chosen));
        Flow::open(picker.starting_at(self.index))
    }

    fn subtitle(&self) -> String {
        let count = format!("{} of {}", self.index + 1, self.exercises.len());
        match self.course {
            Course::Lesson(_) => format!("Step {count}"),
            Course::Retry => "The turn that lost it".to_owned(),
            Course::Puzzles => {
                let solved = self
                    .exercises
                    .iter()
                    .filter(|it| it.progress.is_solved())
                    .count();
                format!("Puzzle {count}, {solved} solved")
            }
        }
    }

    fn what_is_next(&self) -> &'static str {
        match (self.attempt.mode(), self.course) {
            (Mode::Missed, _) => "try again",
            _ if !self.is_last() => "go on",
            (_, Course::Lesson(_)) => "play a game",
            (_, Course::Puzzles) if self.task().length.is_some() => "make another",
            (_, Course::Puzzles) => "go on",
            (_, Course::Retry) => "see the review",
        }
    }
}

impl Screen for Practice {
    type Action = Action;
    type Message = Message;

    fn title(&self) -> String {
        match self.course {
            Course::Lesson(_) => "Lesson".to_owned(),
            Course::Retry => "Try again".to_owned(),
            Course::Puzzles => "Puzzles".to_owned(),
        }
    }

    fn keys(&self) -> &'static KeyTable<Action> {
        self.attempt.keys()
    }

    fn offers(&self, action: Action) -> bool {
        let is_untouched = *self.attempt.controls.position() == self.task().start;
        match action {
            Action::Board(_) | Action::Hint => self.attempt.mode() == Mode::Trying,
            Action::Retry => !is_untouched || self.attempt.mode() == Mode::Making,
            Action::NewPuzzle => {
                self.task().length.is_some() && self.attempt.mode() != Mode::Making
            }
            Action::Next | Action::Previous | Action::Browse => {
                !matches!(self.course, Course::Retry)
            }
            Action::GoOn => true,
        }
    }

    fn footer(&self, action: Action) -> Option<&'static str> {
        match action {
            Action::Board(action) => self.attempt.controls.footer(action),
            Action::GoOn => Some(self.what_is_next()),
            Action::Retry if self.attempt.mode() == Mode::Making => Some("cancel"),
            Action::Retry if self.attempt.mode() == Mode::Missed => Some("undo"),
            _ => None,
        }
    }

    fn update(&mut self, event: Event<Action, Message>, cx: &mut Context<Message>) -> Flow {
        let step_before = self.step_to_resume();
        let mut flow = Flow::Stay;
        match event {
            Event::Action(action) => flow = self.act(action, cx),
            Event::Mouse(mouse) => self.attempt.take_mouse(mouse, cx),
            Event::Message(Message::Found(finding)) => self.receive(&finding, cx),
            Event::Message(Message::Made(puzzle)) => {
                self.exercises
                    .push(Exercise::new(Task::from(&*puzzle), Progress::Unsolved));
                self.open(self.exercises.len() - 1);
            }
            Event::Message(Message::Chosen(index)) => self.open(index),
            _ => self.attempt.controls.board.tick(cx.now),
        }
        let step = self.step_to_resume();
        if matches!(self.course, Course::Lesson(_)) && step != step_before {
            Achievements::record(cx, move |own| own.lesson_step = step);
        }
        flow
    }

    fn render(&mut self, area: Rect, buf: &mut Buffer, session: &Session) {
        let (board, beside) = panel::split(area, self.attempt.position().layout(), &session.theme);
        self.attempt.render_board(board, buf, session);
        let note = match self.course {
            Course::Retry if self.attempt.mode() != Mode::Passed => {
                "*esc* skips to the review.".to_owned()
            }
            _ => String::new(),
        };
        let sidebar = Sidebar {
            task: self.task(),
            tag: self.exercises[self.index].progress.tag(),
            note,
            attempt: &self.attempt,
            subtitle: self.subtitle(),
            next: self.what_is_next(),
            session,
        };
        sidebar.render(beside, buf);
    }

    fn deadline(&self) -> Option<Instant> {
        self.attempt.controls.board.deadline()
    }

    fn min_size(&self) -> Size {
        panel::MIN_SIZE
    }

    fn game(&self) -> Option<&'static shell::Game> {
        Some(&GAME)
    }
}
