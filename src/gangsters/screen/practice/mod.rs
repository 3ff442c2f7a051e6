//! The screen of the lesson and of the puzzles: a task on the board, and the solver to check it.

pub(super) mod tasks;
mod view;

use std::time::Instant;

use rand::RngExt;
use ratatui::layout::{Rect, Size};

use self::tasks::{Goal, Task};
use super::GAME;
use super::controls::{BoardAction, Controls, sliding_keys};
use super::illustrations::Still;
use super::panel;
use super::play::Play;
use super::progress::Progress;
use crate::gangsters::catalog::boards;
use crate::gangsters::catalog::puzzles::{self, Puzzle};
use crate::gangsters::players::{DEFAULT_THINK, Players};
use crate::gangsters::rules::{Game, Half, Position, Slide, Turn};
use crate::rng;
use crate::shell::pages::{Item, Picker};
use crate::shell::widgets::cycled;
use crate::shell::{self, Canvas, Context, Event, Flow, KeyTable, Screen, Session, Worker, bind};
use crate::versus::{BySide, Level, Seat};

const FIRST_GAME_BOARD: &str = "yard";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Action {
    Board(BoardAction),
    Retry,
    Hint,
    Next,
    Previous,
    Browse,
    NewPuzzle,
    GoOn,
}

#[rustfmt::skip]
pub(super) const KEYS: KeyTable<Action> = sliding_keys!("gangsters-practice", Action::Board, [
    bind(Action::Retry, "undo", "u backspace", "Take back the slide, or start again").footer("undo"),
    bind(Action::Hint, "hint", "h", "Show the turn to make").footer("hint"),
    bind(Action::Next, "next", "n pagedown", "Go to the next one").footer("next"),
    bind(Action::Previous, "previous", "p pageup", "Go to the previous one"),
    bind(Action::NewPuzzle, "new", "g", "Make a new puzzle as hard as this").footer("new puzzle"),
    bind(Action::Browse, "list", "o", "Choose from the list").footer("list"),
]);

#[rustfmt::skip]
pub(super) const RESULT_KEYS: KeyTable<Action> = KeyTable::new("gangsters-marked", &[
    bind(Action::GoOn, "go-on", "enter space", "Go on, or after a miss try again").footer("go on"),
    bind(Action::Retry, "undo", "u backspace", "Try it again").footer("again"),
    bind(Action::Next, "next", "n pagedown", "Go to the next one").footer("next"),
    bind(Action::Previous, "previous", "p pageup", "Go to the previous one"),
    bind(Action::NewPuzzle, "new", "g", "Make a new puzzle as hard as this").footer("new puzzle"),
    bind(Action::Browse, "list", "o", "Choose from the list").footer("list"),
]);

pub(super) enum Message {
    Checked { passes: bool, answer: Option<Turn> },
    Hint(Turn),
    Chosen(usize),
    Made(Box<Puzzle>),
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
    /// The solver is making a new puzzle.
    Making,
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
    progress: Vec<Progress>,
    /// The tasks on which a hint or a second try has been used since this screen opened.
    helped: Vec<usize>,
    index: usize,
    checkpoint: Checkpoint,
    stage: Stage,
    controls: Controls,
    last_turn: Option<Turn>,
    worker: Option<Worker>,
}

impl Practice {
    pub(super) fn lesson() -> Self {
        Self::new(Course::Lesson, tasks::lesson(), |_| Progress::Unsolved)
    }

    /// Opens on the first puzzle that is not yet solved.
    pub(super) fn puzzles(session: &Session) -> Self {
        let tasks = puzzles::all().iter().map(Task::from).collect();
        Self::new(Course::Puzzles, tasks, |index| {
            Progress::of_puzzle(index, session)
        })
    }

    fn new(course: Course, tasks: Vec<Task>, progress: impl Fn(usize) -> Progress) -> Self {
        let progress: Vec<Progress> = (0..tasks.len()).map(progress).collect();
        let index = progress.iter().position(|it| !it.is_solved()).unwrap_or(0);
        let checkpoint = Checkpoint::start_of(&tasks[index]);
        Self {
            course,
            tasks,
            progress,
            helped: Vec::new(),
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

    fn is_last(&self) -> bool {
        self.index + 1 == self.tasks.len()
    }

    /// The box's slide of a turn that still needs its car's.
    fn first_half(&self) -> Option<Slide> {
        let is_begun = self.controls.position().half() == Half::Car;
        self.last_turn
            .filter(|_| is_begun)
            .map(|turn| turn.box_slide)
    }

    fn act(&mut self, action: Action, cx: &mut Context<Message>) -> Flow {
        let is_at_checkpoint = *self.controls.position() == self.checkpoint.position;
        match (action, self.stage) {
            (Action::Board(action), _) => {
                if let Some(slide) = self.controls.take_action(action) {
                    self.slide(slide, cx);
                }
            }
            (Action::GoOn, Stage::Passed) if self.is_last() => match self.course {
                Course::Lesson => return first_game(cx),
                Course::Puzzles => self.make_puzzle(cx),
            },
            (Action::NewPuzzle, _) => self.make_puzzle(cx),
            (Action::GoOn, Stage::Passed) | (Action::Next, _) => self.open(self.index + 1),
            (Action::Previous, _) => self.open(cycled(self.index, -1, self.tasks.len())),
            (Action::Retry, stage) if stage == Stage::Passed || is_at_checkpoint => {
                self.open(self.index);
            }
            (Action::Retry | Action::GoOn, _) => self.back_to_checkpoint(),
            (Action::Hint, _) => {
                let Checkpoint { position, goal, .. } = self.checkpoint;
                let first_half = self.first_half();
                self.worker = Some(cx.spawn(move |job| {
                    if let Some(turn) = goal.solution(&position, first_half, &|| job.is_cancelled())
                    {
                        job.send(Message::Hint(turn));
                    }
                }));
            }
            (Action::Browse, _) => return self.browse(cx),
        }
        Flow::Stay
    }

    fn make_puzzle(&mut self, cx: &mut Context<Message>) {
        let (length, mut rng) = (self.tasks[self.index].length, rng::seeded(cx.rng.random()));
        self.stage = Stage::Making;
        self.worker = Some(cx.spawn(move |job| {
            let made =
                length.and_then(|length| puzzles::make(length, &mut rng, &|| job.is_cancelled()));
            if let Some(puzzle) = made {
                job.send(Message::Made(Box::new(puzzle)));
            }
        }));
    }

    /// A first slide is taken back only if no car's slide can make up for it.
    fn show_hint(&mut self, turn: Turn, session: &mut Session) {
        if self
            .first_half()
            .is_some_and(|slide| slide != turn.box_slide)
        {
            self.back_to_checkpoint();
            session.notify("The box has to go another way");
        }
        self.helped.push(self.index);
        self.controls.suggest(turn);
    }

    fn slide(&mut self, slide: Slide, cx: &mut Context<Message>) {
        let first_half = self.first_half();
        self.last_turn = Some(Turn {
            box_slide: first_half.unwrap_or(slide),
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
        if self.stage == Stage::Missed {
            self.helped.push(self.index);
        } else if self.stage == Stage::Passed {
            let is_puzzle = self.course == Course::Puzzles;
            let earned = if is_puzzle && self.helped.contains(&self.index) {
                Progress::SolvedWithHelp
            } else {
                Progress::Solved
            };
            let progress = &mut self.progress[self.index];
            *progress = earned.max(*progress);
            if is_puzzle {
                progress.remember(self.index, session);
            }
        }
    }

    fn browse(&self, cx: &mut Context<Message>) -> Flow {
        let item = |(index, task): (usize, &Task)| Item {
            name: format!("{:>2}. {}", index + 1, task.title),
            tag: self.progress[index].tag().to_owned(),
            about: task.instructions[0].replace('*', ""),
        };
        let items = self.tasks.iter().enumerate().map(item).collect();
        let starts: Vec<Position> = self.tasks.iter().map(|task| task.start).collect();
        let preview = move |index: usize| Still::boxed(starts[index].layout());
        let picker = Picker::new("List", items, preview, cx.reply(Message::Chosen));
        Flow::open(picker.starting_at(self.index))
    }

    fn what_is_next(&self) -> &'static str {
        match (self.stage, self.course) {
            (Stage::Missed, _) => "try again",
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
        match self.stage {
            Stage::Trying | Stage::Checking | Stage::Making => &KEYS,
            Stage::Missed | Stage::Passed => &RESULT_KEYS,
        }
    }

    fn offers(&self, action: Action) -> bool {
        let is_untouched = *self.controls.position() == self.tasks[self.index].start;
        match action {
            Action::Board(_) | Action::Hint => self.stage == Stage::Trying,
            Action::Retry => !is_untouched || self.stage == Stage::Making,
            Action::NewPuzzle => self.course == Course::Puzzles && self.stage != Stage::Making,
            _ => true,
        }
    }

    fn footer(&self, action: Action) -> Option<&'static str> {
        match action {
            Action::Board(action) => self.controls.footer(action),
            Action::GoOn => Some(self.what_is_next()),
            Action::Retry if self.stage == Stage::Making => Some("cancel"),
            _ => None,
        }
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
                self.show_result(passes, answer, cx);
            }
            Event::Message(Message::Hint(turn)) => self.show_hint(turn, cx),
            Event::Message(Message::Made(puzzle)) => {
                self.tasks.push(Task::from(&*puzzle));
                self.progress.push(Progress::Unsolved);
                self.open(self.tasks.len() - 1);
            }
            Event::Message(Message::Chosen(index)) => self.open(index),
            _ => self.controls.board.tick(cx.now),
        }
        Flow::Stay
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect) {
        self.draw_all(canvas, area);
    }

    fn deadline(&self) -> Option<Instant> {
        self.controls.board.deadline()
    }

    fn min_size(&self) -> Size {
        panel::MIN_SIZE
    }

    fn game(&self) -> Option<&'static shell::Game> {
        Some(&GAME)
    }
}
