//! A run of new puzzles that get harder, until the first miss.

use std::time::Instant;

use rand::RngExt;
use rand::seq::IteratorRandom;
use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::widgets::Widget;

use super::attempt::{Attempt, Finding, Mode};
use super::keys::Action;
use super::sidebar::Sidebar;
use crate::gangsters::catalog::puzzles::{self, Puzzle};
use crate::gangsters::rules::Position;
use crate::gangsters::screen::progress::Achievements;
use crate::gangsters::screen::tasks::Task;
use crate::gangsters::screen::{GAME, panel};
use crate::rng;
use crate::shell::{self, Context, Event, Flow, KeyTable, Screen, Session, Worker};

/// The length of each puzzle's win, in turns of both sides. The last goes on for ever.
const LENGTHS: [u8; 15] = [1, 1, 2, 3, 3, 3, 5, 5, 5, 5, 7, 7, 7, 7, 9];

pub(crate) enum Message {
    Found(Finding),
    Made(Box<Puzzle>),
}

impl From<Finding> for Message {
    fn from(finding: Finding) -> Self {
        Self::Found(finding)
    }
}

/// The puzzle after the one on the board. It is made while that one is being solved.
enum Next {
    Due,
    Making(Worker),
    Ready(Box<Puzzle>),
    /// The player is waiting for it.
    Awaited,
    /// The run has ended with a miss.
    Never,
}

pub(crate) struct PuzzleRun {
    task: Task,
    attempt: Attempt,
    next: Next,
    solved: usize,
    /// The best run before this one.
    best: usize,
}

impl PuzzleRun {
    pub(crate) fn new(session: &mut Session) -> Self {
        Self::avoiding(None, session)
    }

    /// The first puzzle is one of the easiest built-in ones, so that it is there at once.
    fn avoiding(just_seen: Option<Position>, session: &mut Session) -> Self {
        let all = puzzles::all();
        let easiest = all
            .iter()
            .filter(|puzzle| puzzle.length == LENGTHS[0] && Some(puzzle.start) != just_seen);
        let task = Task::from(easiest.choose(&mut session.rng).unwrap_or(&all[0]));
        Self {
            attempt: Attempt::new(&task),
            task,
            next: Next::Due,
            solved: 0,
            best: Achievements::recall(session).best_run,
        }
    }

    fn is_over(&self) -> bool {
        matches!(self.next, Next::Never)
    }

    fn open(&mut self, puzzle: &Puzzle) {
        self.task = puzzle.into();
        self.attempt = Attempt::new(&self.task);
        self.next = Next::Due;
    }

    fn start_making(&mut self, cx: &mut Context<Message>) {
        let length = LENGTHS[(self.solved + 1).min(LENGTHS.len() - 1)];
        let mut rng = rng::seeded(cx.rng.random());
        self.next = Next::Making(cx.spawn(move |job| {
            if let Some(puzzle) = puzzles::make(length, &mut rng, &|| job.is_cancelled()) {
                job.send(Message::Made(Box::new(puzzle)));
            }
        }));
    }

    fn go_on(&mut self, session: &mut Session) {
        match std::mem::replace(&mut self.next, Next::Awaited) {
            Next::Ready(puzzle) => self.open(&puzzle),
            Next::Making(maker) => self.attempt.wait_for(maker),
            Next::Never => *self = Self::avoiding(Some(self.task.start), session),
            Next::Due | Next::Awaited => {}
        }
    }

    fn receive(&mut self, finding: &Finding, session: &mut Session) {
        self.attempt.receive(finding, session);
        match self.attempt.mode() {
            Mode::Missed => self.next = Next::Never,
            Mode::Passed if !self.is_over() => {
                self.solved += 1;
                let solved = self.solved;
                Achievements::record(session, move |own| own.best_run = own.best_run.max(solved));
            }
            _ => {}
        }
    }

    fn what_is_next(&self) -> &'static str {
        if self.is_over() { "new run" } else { "go on" }
    }

    fn note(&self) -> String {
        let solved = self.solved;
        match (self.is_over(), solved > self.best) {
            (true, true) => format!("The run ends at *{solved}*: a new best!"),
            (true, false) => format!("The run ends at *{solved}*."),
            (false, _) if solved == 0 => {
                "They get harder, and the first miss ends the run.".to_owned()
            }
            (false, _) => String::new(),
        }
    }
}

impl Screen for PuzzleRun {
    type Action = Action;
    type Message = Message;

    fn title(&self) -> String {
        "Puzzle run".to_owned()
    }

    fn keys(&self) -> &'static KeyTable<Action> {
        self.attempt.keys()
    }

    /// While the run lasts, only half a turn can be taken back, and there are no hints.
    fn offers(&self, action: Action) -> bool {
        let is_trying = self.attempt.mode() == Mode::Trying;
        match action {
            Action::Board(_) => is_trying,
            Action::Hint => is_trying && self.is_over(),
            Action::Retry => (is_trying || self.is_over()) && !self.attempt.is_at_checkpoint(),
            Action::GoOn => true,
            Action::Next | Action::Previous | Action::Browse | Action::NewPuzzle => false,
        }
    }

    fn footer(&self, action: Action) -> Option<&'static str> {
        match action {
            Action::Board(action) => self.attempt.controls.footer(action),
            Action::GoOn => Some(self.what_is_next()),
            _ => None,
        }
    }

    fn update(&mut self, event: Event<Action, Message>, cx: &mut Context<Message>) -> Flow {
        match event {
            Event::Action(Action::Board(action)) => self.attempt.take_action(action, cx),
            Event::Mouse(mouse) => self.attempt.take_mouse(mouse, cx),
            Event::Action(Action::Hint) => self.attempt.start_hint(cx),
            Event::Action(Action::Retry) => self.attempt.back_to_checkpoint(),
            Event::Action(Action::GoOn) => self.go_on(cx),
            Event::Message(Message::Found(finding)) => self.receive(&finding, cx),
            Event::Message(Message::Made(puzzle)) => match self.next {
                Next::Awaited => self.open(&puzzle),
                _ => self.next = Next::Ready(puzzle),
            },
            _ => self.attempt.controls.board.tick(cx.now),
        }
        if matches!(self.next, Next::Due) {
            self.start_making(cx);
        }
        Flow::Stay
    }

    fn render(&mut self, area: Rect, buf: &mut Buffer, session: &Session) {
        let (board, beside) = panel::split(area, self.attempt.position().layout(), &session.theme);
        self.attempt.render_board(board, buf, session);
        let sidebar = Sidebar {
            task: &self.task,
            tag: "",
            attempt: &self.attempt,
            subtitle: format!(
                "{} in a row, best {}",
                self.solved,
                self.best.max(self.solved)
            ),
            next: self.what_is_next(),
            note: self.note(),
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gangsters::rules::{Cell, Slide, Turn};
    use crate::gangsters::screen::tasks::Goal;
    use crate::shell::{Page, TestDriver};

    /// The keys that make a turn: the box's direction, then the car's place and its direction.
    fn keys_of(position: &Position, turn: Turn) -> String {
        let key = |slide: Slide| {
            ["w", "e", "d", "c", "x", "z", "a", "q"][slide.direction().unwrap() as usize]
        };
        let Some(car) = turn.car_slide else {
            return key(turn.box_slide).to_owned();
        };
        let midway = position.after_slide(turn.box_slide);
        let mut cars: Vec<Cell> = midway.slides().map(|slide| slide.from).collect();
        cars.sort();
        cars.dedup();
        let distance = |&index: &usize| cars[index].column().abs_diff(turn.box_slide.to.column());
        let selected = (0..cars.len()).min_by_key(distance).unwrap();
        let wanted = cars.binary_search(&car.from).unwrap();
        let steps = "right ".repeat((wanted + cars.len() - selected) % cars.len());
        format!("{} {steps}{}", key(turn.box_slide), key(car))
    }

    /// A run on its first puzzle, with the keys of a turn that solves it and of one that does not.
    fn run(driver: Option<TestDriver>) -> (TestDriver, String, String) {
        let mut task: Option<(Position, Goal)> = None;
        let open = |session: &mut Session| {
            let run = PuzzleRun::new(session);
            task = Some((run.task.start, run.task.goal));
            Page::new(run)
        };
        let driver = match driver {
            Some(driver) => driver.restart(open),
            None => TestDriver::new(open),
        };
        let (start, goal) = task.unwrap();
        let keys = |passes: bool| {
            let mut turns = start.turns().into_iter();
            keys_of(
                &start,
                turns
                    .find(|&turn| goal.check(&start, turn, &|| false).0 == passes)
                    .unwrap(),
            )
        };
        (driver, keys(true), keys(false))
    }

    #[test]
    fn a_new_run_never_opens_on_the_puzzle_that_ended_the_last() {
        TestDriver::new(|session| {
            let mut run = PuzzleRun::new(session);
            for _ in 0..50 {
                let missed = run.task.start;
                run.next = Next::Never;
                run.go_on(session);
                assert_ne!(run.task.start, missed);
            }
            Page::new(run)
        });
    }

    #[test]
    fn a_run_ends_at_the_first_miss_and_its_best_is_kept() {
        let (mut driver, right, _) = run(None);
        driver
            .lacks("hint")
            .press(&right)
            .wait_for("1 in a row, best 1");
        driver
            .press("enter")
            .wait_for("Red to move")
            .sees("1 in a row");

        let (mut driver, right, wrong) = run(Some(driver));
        driver
            .sees("0 in a row, best 1")
            .press(&wrong)
            .wait_for("The run ends at 0");
        driver
            .press("u")
            .press(&right)
            .wait_for("Solved")
            .sees("0 in a row, best 1");
        driver
            .press("enter")
            .lacks("The run ends at")
            .sees("Red to move");
    }
}
