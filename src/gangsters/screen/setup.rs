//! The set-up page: a board, two players, and the ways to everything else.

use std::path::Path;
use std::time::Duration;

use color_eyre::{Report, Result};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::widgets::Widget;
use serde::{Deserialize, Serialize};

use super::board::Scene;
use super::editor::Editor;
use super::illustrations::Still;
use super::play::Play;
use super::practice::Practice;
use super::{GAME, panel, read_record};
use crate::gangsters::catalog::boards::{self, Board, OwnBoard};
use crate::gangsters::formats::save::SavedGame;
use crate::gangsters::players::DEFAULT_THINK;
use crate::gangsters::rules::{BoardLayout, Game, Position, SIDES, Side};
use crate::shell::drafts::{self, Kept, Work};
use crate::shell::pages::{Item, Picker, ReadFile, Setup, continue_page, open_file};
use crate::shell::{self, Context, Flow, Remembered, Session, Worker, widgets};
use crate::text::file_name;
use crate::versus::{BySide, Level, Participant, Seat, Seating};

const OPEN_BOARD: &str = "open";
const THINK_TIMES: [Duration; 4] = [
    Duration::from_millis(200),
    DEFAULT_THINK,
    Duration::from_secs(3),
    Duration::from_secs(10),
];

/// The choices that a game last started with.
#[derive(Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct LastSetup {
    /// The name of a built-in board, or [`OPEN_BOARD`].
    board: Option<String>,
    columns: usize,
    rows: usize,
    red: Seat,
    green: Seat,
    /// Whether, between two people, a slide that ends the game says so.
    #[serde(rename = "marks")]
    pub(super) shows_marks: bool,
    /// In milliseconds.
    think: u64,
}

impl Default for LastSetup {
    fn default() -> Self {
        Self {
            board: None,
            columns: 7,
            rows: 7,
            red: Seat::Human,
            green: Seat::Human,
            shows_marks: true,
            think: DEFAULT_THINK.as_millis() as u64,
        }
    }
}

impl Remembered for LastSetup {
    const PATH: &[&str] = &["gangsters-setup"];
}

pub(super) enum Message {
    /// The user's boards have been read, for what this button does.
    Loaded(Button, (Vec<Kept<OwnBoard>>, Option<Report>)),
    /// An index of the built-in boards followed by the user's.
    Picked(usize),
    Opened(String, Box<Game>),
}

#[derive(Clone)]
pub(super) enum Change {
    Board(usize),
    Columns(usize),
    Rows(usize),
    Seat(Side, Participant),
    Think(Duration),
    Marks(bool),
}

#[derive(Clone, Copy)]
pub(super) enum Button {
    Continue,
    Boards,
    Edit,
    Open,
    Lesson,
    Puzzles,
}

type Field = widgets::Field<Change, Button>;

pub(super) struct Choices {
    /// Counts through the built-in boards, then the open one, then the user's own.
    board: usize,
    open_size: (usize, usize),
    /// What was picked, opened or edited, and its name. A record has turns too.
    own: Option<(String, Game)>,
    pub(super) seating: Seating,
    pub(super) think: Duration,
    pub(super) timeout: Option<Duration>,
    /// The play screen reads this choice from where the page stores it.
    has_marks: bool,
    has_unfinished: bool,
    own_boards: Vec<Kept<OwnBoard>>,
    loader: Option<Worker>,
}

impl Choices {
    pub(super) fn new(session: &Session) -> Self {
        Self {
            board: 0,
            open_size: (7, 7),
            own: None,
            seating: Seating::new(session),
            think: DEFAULT_THINK,
            timeout: None,
            has_marks: true,
            has_unfinished: false,
            own_boards: Vec::new(),
            loader: None,
        }
    }

    fn is_open(&self) -> bool {
        self.board == boards::all().len()
    }

    /// The name of the chosen board, and the game to go on from.
    fn chosen(&self) -> (String, Game) {
        match (boards::all().get(self.board), &self.own) {
            (Some(board), _) => (board.name.to_owned(), Game::new(board.start)),
            (None, Some(own)) if !self.is_open() => own.clone(),
            (None, _) => {
                let (width, height) = self.open_size;
                let start = Position::open(width, height).unwrap_or_else(|_| Position::classic());
                (format!("open {width}×{height}"), Game::new(start))
            }
        }
    }

    pub(super) fn use_own(&mut self, name: String, game: Game) {
        self.own = Some((name, game));
        self.board = boards::all().len() + 1;
    }

    fn edit(&self, layout: BoardLayout, cx: &mut Context<Message>) -> Flow {
        let is_its_draft =
            |kept: &&Kept<OwnBoard>| kept.work.is_from_editor && kept.work.layout == layout;
        let draft = self.own_boards.iter().find(is_its_draft).map(Kept::draft);
        let reply = cx.reply(|start: Position| {
            Message::Opened(
                OwnBoard::name_for(start.layout()),
                Box::new(Game::new(start)),
            )
        });
        Flow::open(Editor::new(layout, draft, move |start, _| {
            reply.send(start);
            Flow::Close
        }))
    }

    fn board_field(&self) -> Field {
        let own = self
            .own
            .as_ref()
            .map(|(name, _)| ("your-own", name.as_str()));
        let options = board_ids().map(|id| (id, id)).chain(own).zip(0..);
        let options = options.map(|((id, label), index)| (id, label, index));
        let (name, game) = self.chosen();
        let size = panel::dimensions(game.start().layout());
        let hint = match boards::all().get(self.board) {
            Some(board) if self.seating.seats().0 == [Seat::Human; 2] && !board.is_even() => {
                let even = boards::all().iter().filter(|other| other.is_even());
                let area = |board: &Board| board.start.width() * board.start.height();
                let nearest = even.min_by_key(|other| area(other).abs_diff(area(board)));
                let balance = board.balance();
                let other = nearest.unwrap_or(board).name;
                format!(
                    "{size}. {} It {balance}; {other} is even.",
                    board.description
                )
            }
            Some(board) => format!("{size}. {}", board.description),
            None if self.is_open() => "No posts, in any size.".to_owned(),
            None if game.turns().is_empty() => format!("{size}. A board of your own."),
            None => format!("{size}. {name}, after {}", panel::turns(game.turns().len())),
        };
        Field::choice("board", "Board", options, &self.board, Change::Board).hint(hint)
    }

    /// The usual times, and the one that the command line asked for.
    fn think_times(&self) -> Vec<Duration> {
        let mut times = [&THINK_TIMES[..], &[self.think]].concat();
        times.sort();
        times.dedup();
        times
    }

    fn seat_field(&self, side: Side, id: &'static str, label: &'static str) -> Field {
        let hint = match self.seating.seats()[side] {
            Seat::Human => "Type a name, or change it to a friend or the computer.",
            Seat::Bot(_) => "An outside program.",
            Seat::Computer(Level::Easy) => "It overlooks things, and its threats are pointed out.",
            Seat::Computer(Level::Medium) => "It sees your threats, but not your plans.",
            Seat::Computer(Level::Hard) => "It looks four turns ahead.",
            Seat::Computer(Level::Expert) => "It misses no win that it can prove in its time.",
        };
        self.seating.field(side, id, label, Change::Seat).hint(hint)
    }

    fn browse(&self, cx: &mut Context<Message>) -> Flow {
        let built_in = |board: &Board| {
            let item = Item {
                name: board.name.to_owned(),
                tag: format!(
                    "{} {:>5}",
                    board.balance(),
                    panel::dimensions(board.start.layout())
                ),
                about: format!(
                    "{} {} Between equals, red takes {}% of the points.",
                    board.description, board.known, board.red_share
                ),
            };
            (item, *board.start.layout())
        };
        let own = (self.own_boards.iter()).map(|kept| (kept.work.item(), kept.work.layout));
        let (items, layouts): (Vec<Item>, Vec<BoardLayout>) =
            boards::all().iter().map(built_in).chain(own).unzip();
        let chosen = *self.chosen().1.start().layout();
        let selected = layouts.iter().position(|&layout| layout == chosen);
        let preview = move |index: usize| Still::boxed(&layouts[index]);
        let picker = Picker::new("Boards", items, preview, cx.reply(Message::Picked));
        Flow::open(picker.starting_at(selected.unwrap_or(0)))
    }

    /// A board that is not finished opens in the editor.
    fn pick(&mut self, index: usize, cx: &mut Context<Message>) -> Flow {
        let Some(own) = index.checked_sub(boards::all().len()) else {
            self.board = index;
            return Flow::Stay;
        };
        let OwnBoard { name, layout, .. } = &self.own_boards[own].work;
        match Position::new(*layout, Side::Red) {
            Ok(start) => self.use_own(name.clone(), Game::new(start)),
            Err(_) => return self.edit(*layout, cx),
        }
        Flow::Stay
    }
}

/// In the order of [`Choices::board`].
fn board_ids<'a>() -> impl Iterator<Item = &'a str> {
    let built_in = boards::all().iter().map(|board| board.name);
    built_in.chain([OPEN_BOARD])
}

fn read_board_or_record(path: &Path) -> Result<Message> {
    let game = read_record(path)?;
    Ok(Message::Opened(file_name(path), Box::new(game)))
}

impl Setup for Choices {
    type Message = Message;
    type Change = Change;
    type Button = Button;
    type Stored = LastSetup;

    const READ_DROPPED: Option<ReadFile<Message>> = Some(read_board_or_record);

    fn game(&self) -> &'static shell::Game {
        &GAME
    }

    fn fields(&self) -> Vec<Field> {
        let mut fields = vec![self.board_field()];
        if self.is_open() {
            let (width, height) = self.open_size;
            let sides = || SIDES.zip(SIDES);
            fields.extend([
                Field::choice("columns", "Columns", sides(), &width, Change::Columns),
                Field::choice("rows", "Rows", sides(), &height, Change::Rows),
            ]);
        }
        fields.push(self.seat_field(Side::Red, "red", "Red"));
        fields.push(self.seat_field(Side::Green, "green", "Green"));
        let seats = self.seating.seats().0;
        if seats == [Seat::Human; 2] {
            let options = [("on", true), ("off", false)];
            let field = Field::choice("marks", "Marks", options, &self.has_marks, Change::Marks);
            fields.push(field.hint("Whether a slide that wins or loses at once says so."));
        }
        if seats.contains(&Seat::Computer(Level::Expert)) {
            let times = self.think_times().into_iter();
            let options = times.map(|time| {
                let seconds = time.as_secs_f32();
                (format!("{seconds}-s"), format!("{seconds} s"), time)
            });
            let field = Field::choice("think", "Thinks", options, &self.think, Change::Think);
            fields.push(field.hint("The most time that the computer takes for a turn."));
        }
        fields.extend([
            Field::button("All boards…", Button::Boards).hint("The built-in ones, and your own."),
            Field::button("Edit this board…", Button::Edit)
                .hint("Change its size, its posts and the box."),
            Field::button("Open a file…", Button::Open)
                .hint("A board's drawing, or a game's record."),
            Field::button("Learn to play", Button::Lesson)
                .hint("Six steps on the board, in two minutes."),
            Field::button("Puzzles", Button::Puzzles)
                .hint("Find the fastest win, from easy to hard."),
        ]);
        if self.has_unfinished {
            let field = Field::button("Continue a game", Button::Continue);
            fields.push(field.hint("Every game is saved as you play."));
        }
        fields
    }

    fn restore(&mut self, last: LastSetup) {
        if let Some(index) = board_ids().position(|id| Some(id) == last.board.as_deref()) {
            self.board = index;
        }
        if SIDES.contains(&last.columns) && SIDES.contains(&last.rows) {
            self.open_size = (last.columns, last.rows);
        }
        self.seating.set_seats(BySide([last.red, last.green]));
        self.has_marks = last.shows_marks;
        let think = Duration::from_millis(last.think);
        if THINK_TIMES.contains(&think) {
            self.think = think;
        }
    }

    fn store(&self, last: &mut LastSetup) {
        if let Some(id) = board_ids().nth(self.board) {
            last.board = Some(id.to_owned());
        }
        last.columns = self.open_size.0;
        last.rows = self.open_size.1;
        last.red = self.seating.seats()[Side::Red];
        last.green = self.seating.seats()[Side::Green];
        last.shows_marks = self.has_marks;
        if THINK_TIMES.contains(&self.think) {
            last.think = self.think.as_millis() as u64;
        }
    }

    fn shown(&mut self, session: &Session) {
        self.seating.hold_names();
        self.has_unfinished = drafts::any::<SavedGame>(session);
    }

    fn choose(&mut self, change: Change) {
        match change {
            Change::Board(board) => self.board = board,
            Change::Columns(width) => self.open_size.0 = width,
            Change::Rows(height) => self.open_size.1 = height,
            Change::Seat(side, participant) => self.seating.seat(side, participant),
            Change::Think(time) => self.think = time,
            Change::Marks(has_marks) => self.has_marks = has_marks,
        }
    }

    fn render_preview(&mut self, area: Rect, buf: &mut Buffer, session: &Session) {
        let (_, game) = self.chosen();
        Scene::new(game.position().layout(), &session.theme).render(area, buf);
    }

    fn start(&mut self, cx: &mut Context<Message>) -> Flow {
        let (name, game) = self.chosen();
        let participants = self.seating.start(cx);
        let play = Play::new(game, &name, participants, self.think, cx);
        Flow::open(play.with_timeout(self.timeout))
    }

    fn press(&mut self, button: Button, cx: &mut Context<Message>) -> Flow {
        match button {
            Button::Lesson => Flow::open(Practice::lesson()),
            Button::Puzzles => Flow::open(Practice::puzzles(cx)),
            Button::Boards | Button::Edit => {
                let load = drafts::loader::<OwnBoard>(cx);
                self.loader = Some(cx.spawn(move |job| job.send(Message::Loaded(button, load()))));
                Flow::Stay
            }
            Button::Open => {
                let reply = cx.reply(|message| message);
                open_file("Open a board or a record", read_board_or_record, reply)
            }
            Button::Continue => Flow::Open(continue_page::<SavedGame>()),
        }
    }

    fn receive(&mut self, message: Message, cx: &mut Context<Message>) -> Flow {
        match message {
            Message::Loaded(button, (own_boards, failure)) => {
                self.own_boards = own_boards;
                if let Button::Edit = button {
                    return self.edit(*self.chosen().1.start().layout(), cx);
                }
                if let Some(report) = failure {
                    cx.warn(format!("{report:#}"));
                }
                self.browse(cx)
            }
            Message::Picked(index) => self.pick(index, cx),
            Message::Opened(name, game) => {
                self.use_own(name, *game);
                Flow::Stay
            }
        }
    }
}
