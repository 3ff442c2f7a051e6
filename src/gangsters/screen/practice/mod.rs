//! The screen of the lesson and of the puzzles: a list of tasks, and an attempt at one of them.

mod attempt;
pub(super) mod keys;
mod sidebar;

use std::time::Instant;

use rand::RngExt;
use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::widgets::Widget;

use self::attempt::{Attempt, Finding, Mode};
use self::keys::Action;
use self::sidebar::Sidebar;
use super::controls::{BoardAction, Overlay};
use super::illustrations::Still;
use super::marks::Mark;
use super::play::Play;
use super::progress::Progress;
use super::tasks::{self, Task};
use super::{GAME, panel};
use crate::gangsters::catalog::boards;
use crate::gangsters::catalog::puzzles::{self, Puzzle};
use crate::gangsters::players::{DEFAULT_THINK, Players};
use crate::gangsters::rules::{Direction, Game, Position};
use crate::rng;
use crate::shell::pages::{Item, Picker};
use crate::shell::widgets::cycled;
use crate::shell::{self, Context, Event, Flow, KeyTable, Screen, Session};
use crate::versus::{BySide, Level, Seat};

const FIRST_GAME_BOARD: &str = "yard";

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

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Course {
    Lesson,
    Puzzles,
}

struct Exercise {
    task: Task,
    progress: Progress,
    /// Whether a hint or a second try has been used since this screen opened.
    was_helped: bool,
}

impl Exercise {
    fn new(task: Task, progress: Progress) -> Self {
        Self {
            task,
            progress,
            was_helped: false,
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
    pub(super) fn lesson() -> Self {
        let step = |task: Task| Exercise::new(task, Progress::Unsolved);
        Self::new(
            Course::Lesson,
            tasks::lesson().into_iter().map(step).collect(),
        )
    }

    pub(super) fn puzzles(session: &Session) -> Self {
        let achievements = super::progress::Achievements::recall(session);
        let exercise = |(index, puzzle): (usize, &Puzzle)| {
            Exercise::new(puzzle.into(), achievements.puzzle(index))
        };
        Self::new(
            Course::Puzzles,
            puzzles::all().iter().enumerate().map(exercise).collect(),
        )
    }

    /// Opens on the first exercise that is not yet solved.
    fn new(course: Course, exercises: Vec<Exercise>) -> Self {
        let index = exercises
            .iter()
            .position(|it| !it.progress.is_solved())
            .unwrap_or(0);
        Self {
            course,
            attempt: Attempt::new(&exercises[index].task),
            exercises,
            index,
        }
    }

    fn task(&self) -> &Task {
        &self.exercises[self.index].task
    }

    fn open(&mut self, index: usize) {
        self.index = index % self.exercises.len();
        self.attempt = Attempt::new(self.task());
    }

    fn is_last(&self) -> bool {
        self.index + 1 == self.exercises.len()
    }

    fn act(&mut self, action: Action, cx: &mut Context<Message>) -> Flow {
        match (action, self.attempt.mode()) {
            (Action::Board(action), _) => {
                if let Some(slide) = self.attempt.controls.take_action(action) {
                    self.attempt.slide(slide, cx);
                }
            }
            (Action::GoOn, Mode::Passed) if self.is_last() => match self.course {
                Course::Lesson => return first_game(cx),
                Course::Puzzles => self.make_puzzle(cx),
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
            Course::Lesson => exercise.progress = Progress::Solved,
            Course::Puzzles => {
                let earned = if exercise.was_helped {
                    Progress::SolvedWithHelp
                } else {
                    Progress::Solved
                };
                exercise.progress = exercise.progress.max(earned);
                exercise.progress.remember(self.index, session);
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
            Course::Lesson => format!("Step {count}"),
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
            (_, Course::Lesson) => "play a game",
            (_, Course::Puzzles) => "make another",
        }
    }
}

/// The game that the lesson ends in.
fn first_game(session: &mut Session) -> Flow {
    let board = boards::named(FIRST_GAME_BOARD).unwrap_or(&boards::all()[0]);
    let players = Players {
        seats: BySide([Seat::Human, Seat::Computer(Level::Easy)]),
        think: DEFAULT_THINK,
        seed: session.rng.random(),
    };
    Flow::replace(Play::seated(
        Game::new(board.start),
        board.name,
        players,
        session,
    ))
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
        match self.attempt.mode() {
            Mode::Trying | Mode::Checking | Mode::Making => &keys::TRYING,
            Mode::Missed | Mode::Passed => &keys::MARKED,
        }
    }

    fn offers(&self, action: Action) -> bool {
        let is_untouched = *self.attempt.controls.position() == self.task().start;
        match action {
            Action::Board(_) | Action::Hint => self.attempt.mode() == Mode::Trying,
            Action::Retry => !is_untouched || self.attempt.mode() == Mode::Making,
            Action::NewPuzzle => {
                self.course == Course::Puzzles && self.attempt.mode() != Mode::Making
            }
            _ => true,
        }
    }

    fn footer(&self, action: Action) -> Option<&'static str> {
        match action {
            Action::Board(action) => self.attempt.controls.footer(action),
            Action::GoOn => Some(self.what_is_next()),
            Action::Retry if self.attempt.mode() == Mode::Making => Some("cancel"),
            _ => None,
        }
    }

    fn update(&mut self, event: Event<Action, Message>, cx: &mut Context<Message>) -> Flow {
        match event {
            Event::Action(action) => return self.act(action, cx),
            Event::Mouse(mouse) if self.attempt.mode() == Mode::Trying => {
                if let Some(slide) = self.attempt.controls.take_mouse(mouse) {
                    self.attempt.slide(slide, cx);
                }
            }
            Event::Message(Message::Found(finding)) => self.receive(&finding, cx),
            Event::Message(Message::Made(puzzle)) => {
                self.exercises
                    .push(Exercise::new(Task::from(&*puzzle), Progress::Unsolved));
                self.open(self.exercises.len() - 1);
            }
            Event::Message(Message::Chosen(index)) => self.open(index),
            _ => self.attempt.controls.board.tick(cx.now),
        }
        Flow::Stay
    }

    fn render(&mut self, area: Rect, buf: &mut Buffer, session: &Session) {
        let position = *self.attempt.position();
        let (board, beside) = panel::split(area, position.layout(), &session.theme);
        let key =
            |direction| session.key(&keys::TRYING, Action::Board(BoardAction::Slide(direction)));
        let overlay = Overlay {
            keys: (self.attempt.mode() == Mode::Trying).then(|| Direction::ALL.map(key)),
            last_turn: self.attempt.last_turn(),
            mark_of: &|slide| Mark::of_ending(&position, slide),
            threat: None,
        };
        self.attempt.controls.render(board, buf, &overlay, session);
        let sidebar = Sidebar {
            task: self.task(),
            progress: self.exercises[self.index].progress,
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
