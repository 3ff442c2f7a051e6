//! The board editor: the size, the posts and the box, with the solver looking on.

use std::time::Duration;

use crossterm::event::{MouseButton, MouseEvent, MouseEventKind};
use ratatui::buffer::Buffer;
use ratatui::layout::{Position as Place, Rect, Size};
use ratatui::style::{Color, Stylize};
use ratatui::widgets::{StatefulWidget, Widget};

use super::board::Scene;
use super::grid::Grid;
use super::panel::{self, Panel};
use super::{GAME, read_record, time_limit};
use crate::gangsters::catalog::boards::OwnBoard;
use crate::gangsters::engine::{self, Solution};
use crate::gangsters::rules::{
    BoardError, BoardLayout, Cell, Direction, Game, Piece, Position, Side,
};
use crate::shell::drafts::Draft;
use crate::shell::pages::{Question, open_file, save_file};
use crate::shell::{
    self, Context, Event, Flow, KeyTable, Screen, Session, Theme, UndoStack, Worker, bind,
};

/// A forced win this short spoils a board.
const QUICK_WIN: u8 = 9;
const CHECK_TIME: Duration = Duration::from_secs(20);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Action {
    Move(Direction),
    Post,
    Box,
    Resize(isize, isize),
    Clear,
    Undo,
    Redo,
    Use,
    Save,
    Open,
}

#[rustfmt::skip]
pub(super) const KEYS: KeyTable<Action> = KeyTable::new("gangsters-editor", &[
    bind(Action::Move(Direction::West), "left", "left", "Move the cursor").footer("move"),
    bind(Action::Move(Direction::North), "up", "up", "Move the cursor").footer("move"),
    bind(Action::Move(Direction::South), "down", "down", "Move the cursor").footer("move"),
    bind(Action::Move(Direction::East), "right", "right", "Move the cursor").footer("move"),
    bind(Action::Post, "post", "space", "Put or remove a post (or click)"),
    bind(Action::Box, "box", "b", "Put the box here (or right-click)"),
    bind(Action::Resize(-1, 0), "narrower", "a", "Remove or add a column").by_position(),
    bind(Action::Resize(1, 0), "wider", "d", "Remove or add a column").by_position(),
    bind(Action::Resize(0, -1), "lower", "s", "Remove or add a row").by_position(),
    bind(Action::Resize(0, 1), "taller", "w", "Remove or add a row").by_position(),
    bind(Action::Clear, "clear", "delete c", "Remove every post"),
    bind(Action::Use, "use", "enter", "Take this board to the set-up page").footer("done"),
    bind(Action::Undo, "undo", "u", "Undo").footer("undo"),
    bind(Action::Redo, "redo", "y ctrl-y", "Redo").footer("redo"),
    bind(Action::Save, "save", "ctrl-s", "Save the board to a file").footer("save"),
    bind(Action::Open, "open", "ctrl-o", "Open a board from a file").footer("open"),
]);

pub(super) enum Message {
    Checked(Solution),
    Opened(Box<Position>),
    Saved,
    Discard,
}

/// The solver's search for a quick forced win on the board as it stands.
enum Check {
    Due,
    Invalid(BoardError),
    Running { _worker: Worker },
    Done(Solution),
}

type OnUse = Box<dyn Fn(Position, &mut Session) -> Flow>;

pub(super) struct Editor {
    /// Its cars are always on their parking rows, wherever nothing else has been put.
    layout: BoardLayout,
    draft: Draft,
    /// The layout that the draft began with, if that is kept elsewhere and so needs no draft.
    original: Option<BoardLayout>,
    /// Undo and redo swap the current layout with a step.
    history: UndoStack<BoardLayout>,
    cursor: Cell,
    grid: Grid,
    check: Check,
    on_use: OnUse,
}

impl Editor {
    /// Goes on with `draft`, or with none makes one at the first change. `on_use` takes the
    /// board for a game.
    pub(super) fn new(
        start: BoardLayout,
        draft: Option<Draft>,
        on_use: impl Fn(Position, &mut Session) -> Flow + 'static,
    ) -> Self {
        let layout = with_cars_parked(start);
        Self {
            layout,
            original: draft.is_none().then_some(layout),
            draft: draft.unwrap_or_else(Draft::new::<OwnBoard>),
            history: UndoStack::default(),
            cursor: layout.cells_of(Piece::Box).next().unwrap_or(Cell::at(0, 1)),
            grid: Grid::default(),
            check: Check::Due,
            on_use: Box::new(on_use),
        }
    }

    fn keep(&mut self, session: &mut Session) {
        let layout = self.layout;
        if self.original == Some(layout) {
            self.draft.discard(session);
        } else {
            (self.draft).save(session, move |file| write!(file, "{layout}"));
        }
    }

    fn position(&self) -> Result<Position, BoardError> {
        Position::new(self.layout, Side::Red)
    }

    fn edit(&mut self, mut changed: BoardLayout) {
        changed.park_cars();
        if changed != self.layout {
            self.history
                .push(std::mem::replace(&mut self.layout, changed));
        }
    }

    fn toggle_post(&mut self) {
        let mut layout = self.layout;
        let has_post = layout.piece(self.cursor) == Some(Piece::Post);
        layout.put(self.cursor, (!has_post).then_some(Piece::Post));
        self.edit(layout);
    }

    fn put_box(&mut self) {
        let mut layout = without(self.layout, Piece::Box);
        layout.put(self.cursor, Some(Piece::Box));
        self.edit(layout);
    }

    /// Posts that no longer fit go, and the box moves in.
    fn resize(&mut self, columns: isize, rows: isize) -> Result<(), BoardError> {
        let width = self.layout.width().saturating_add_signed(columns);
        let height = self.layout.height().saturating_add_signed(rows);
        let mut resized = BoardLayout::empty(width, height)?;
        for post in self.layout.cells_of(Piece::Post) {
            if resized.contains(post) && resized.owner(post).is_none() {
                resized.put(post, Some(Piece::Post));
            }
        }
        for cell in self.layout.cells_of(Piece::Box) {
            let row = cell.row().clamp(1, height - 2);
            resized.put(
                Cell::at(cell.column().min(width - 1), row),
                Some(Piece::Box),
            );
        }
        self.edit(resized);
        Ok(())
    }

    fn take_mouse(&mut self, mouse: MouseEvent) {
        if let MouseEventKind::Down(button) = mouse.kind
            && let Some(cell) = self.grid.cell_at(Place::new(mouse.column, mouse.row))
            && self.layout.contains(cell)
        {
            self.cursor = cell;
            if button == MouseButton::Left {
                self.toggle_post();
            } else {
                self.put_box();
            }
        }
    }

    fn act(&mut self, action: Action, cx: &mut Context<Message>) -> Flow {
        match action {
            Action::Move(direction) => {
                self.cursor = self.cursor.step(direction).unwrap_or(self.cursor);
            }
            Action::Post => self.toggle_post(),
            Action::Box => self.put_box(),
            Action::Clear => self.edit(without(self.layout, Piece::Post)),
            Action::Resize(columns, rows) => {
                if let Err(error) = self.resize(columns, rows) {
                    cx.notify(sentence(error));
                }
            }
            Action::Undo | Action::Redo => {
                let step = match action {
                    Action::Undo => self.history.undo(),
                    _ => self.history.redo(),
                };
                if let Some(other) = step {
                    std::mem::swap(other, &mut self.layout);
                }
            }
            Action::Use => {
                if let Ok(position) = self.position() {
                    return (self.on_use)(position, cx);
                }
            }
            Action::Save => {
                let layout = self.layout;
                let reply = cx.reply(|_| Message::Saved);
                return save_file(
                    "Save the board",
                    "board.txt",
                    move |_, file| write!(file, "{layout}"),
                    reply,
                );
            }
            Action::Open => {
                let reply = cx.reply(|game: Game| Message::Opened(Box::new(*game.start())));
                return open_file("Open a board", read_record, reply);
            }
        }
        Flow::Stay
    }

    fn start_check(&mut self, cx: &mut Context<Message>) {
        let position = match self.position() {
            Ok(position) => position,
            Err(error) => {
                self.check = Check::Invalid(error);
                return;
            }
        };
        let worker = cx.spawn(move |job| {
            let should_stop = time_limit(job, CHECK_TIME);
            let solution = engine::prove(&position, QUICK_WIN, &should_stop);
            job.send(Message::Checked(solution));
        });
        self.check = Check::Running { _worker: worker };
    }

    fn add_verdict(&self, panel: &mut Panel, theme: &Theme) {
        let mut say = |headline: &str, color: Color, text: &str| {
            panel.banner(headline, color);
            panel.say_in(4, text);
        };
        let solution = match self.check {
            Check::Invalid(error) => {
                return say("× Not a board yet", theme.danger, &sentence(error));
            }
            Check::Due | Check::Running { .. } => {
                let text = "The solver is looking for a quick forced win.";
                return say("Checking…", theme.muted, text);
            }
            Check::Done(solution) => solution,
        };
        match solution.value.winner(Side::Red) {
            Some((_, 0)) => {
                let text = "The box is shut in, so red cannot begin.";
                say("! Over at once", theme.warning, text);
            }
            Some((side, turns @ ..=QUICK_WIN)) => {
                let side = &panel::color_names()[side];
                let turns = panel::turns(turns);
                let text = format!("{side} can force a win in {turns}.");
                say("! A quick forced win", theme.warning, &text);
            }
            _ => {
                let depth = panel::turns(solution.undecided_depth());
                let text = format!("Neither side can force a win within {depth}.");
                say("✓ Worth playing", theme.good, &text);
            }
        }
    }
}

fn with_cars_parked(layout: BoardLayout) -> BoardLayout {
    let cars = Side::BOTH.map(Piece::Car);
    let mut layout = cars.into_iter().fold(layout, without);
    layout.park_cars();
    layout
}

fn without(mut layout: BoardLayout, piece: Piece) -> BoardLayout {
    for cell in layout.cells() {
        layout.put(cell, layout.piece(cell).filter(|&found| found != piece));
    }
    layout
}

fn sentence(error: BoardError) -> String {
    let mut text = format!("{error}.");
    text[..1].make_ascii_uppercase();
    text
}

impl Screen for Editor {
    type Action = Action;
    type Message = Message;

    fn title(&self) -> String {
        "Editor".to_owned()
    }

    fn keys(&self) -> &'static KeyTable<Action> {
        &KEYS
    }

    fn offers(&self, action: Action) -> bool {
        match action {
            Action::Use | Action::Save => self.position().is_ok(),
            Action::Undo => !self.history.done().is_empty(),
            Action::Redo => !self.history.undone().is_empty(),
            _ => true,
        }
    }

    fn update(&mut self, event: Event<Action, Message>, cx: &mut Context<Message>) -> Flow {
        let before = self.layout;
        let mut flow = Flow::Stay;
        match event {
            Event::Action(action) => flow = self.act(action, cx),
            Event::Mouse(mouse) => self.take_mouse(mouse),
            Event::Message(Message::Checked(solution)) => self.check = Check::Done(solution),
            Event::Message(Message::Opened(start)) => {
                // The board that was in the editor keeps its own draft.
                self.edit(with_cars_parked(*start.layout()));
                self.draft = Draft::new::<OwnBoard>();
                self.original = Some(self.layout);
            }
            Event::Message(Message::Discard) => flow = Flow::Close,
            _ => {}
        }
        let column = self.cursor.column().min(self.layout.width() - 1);
        self.cursor = Cell::at(column, self.cursor.row().min(self.layout.height() - 1));
        if self.layout != before {
            self.keep(cx);
            self.check = Check::Due;
        }
        if matches!(self.check, Check::Due) {
            self.start_check(cx);
        }
        flow
    }

    fn back(&mut self, cx: &mut Context<Message>) -> Flow {
        match self.draft.is_safe() {
            None => return Flow::Close,
            Some(true) => {
                cx.notify("The board is kept with your own boards");
                return Flow::Close;
            }
            Some(false) => {}
        }
        let reply = cx.reply(|()| Message::Discard);
        let text = "The board could not be kept, so it will be lost.";
        Flow::open(Question::confirm(
            "Leave the editor?",
            text,
            ["Stay", "Leave"],
            reply,
        ))
    }

    fn render(&mut self, area: Rect, buf: &mut Buffer, session: &Session) {
        let theme = &session.theme;
        let (board, beside) = panel::split(area, &self.layout, theme);
        let mut scene = Scene::new(&self.layout, theme);
        scene.selected = Some(self.cursor);
        StatefulWidget::render(scene, board, buf, &mut self.grid);

        let size = panel::dimensions(&self.layout);
        let place = format!(", cursor on {}", self.cursor).fg(theme.muted);
        let mut panel = Panel::new(beside.width, theme);
        panel.line(size.bold() + place);
        panel.gap();
        self.add_verdict(&mut panel, theme);
        panel.gap();
        let resize = |x: isize, y: isize| [Action::Resize(-x, -y), Action::Resize(x, y)];
        for (actions, label) in [
            (&[Action::Post][..], "post on or off"),
            (&[Action::Box], "box here"),
            (&resize(1, 0), "fewer, more columns"),
            (&resize(0, 1), "fewer, more rows"),
            (&[Action::Clear], "remove every post"),
        ] {
            panel.line(session.hint(&KEYS, actions, label));
        }
        panel.render(beside, buf);
    }

    fn min_size(&self) -> Size {
        panel::MIN_SIZE
    }

    fn game(&self) -> Option<&'static shell::Game> {
        Some(&GAME)
    }
}
