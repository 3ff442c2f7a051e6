//! The set-up page: a board, two players, and the terms of their match.

use std::path::Path;
use std::time::Duration;

use color_eyre::{Report, Result};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::widgets::Widget;

use super::board::Scene;
use super::editor::Editor;
use super::illustrations::Still;
use super::last_setup::{LastSetup, clock_of};
use super::play::{Play, Terms};
use super::{GAME, RECORDS, panel, read_record};
use crate::gangsters::catalog::boards::{self, Board, OwnBoard};

use crate::gangsters::players::DEFAULT_THINK;
use crate::gangsters::rules::{BoardLayout, Game, Position, SIDES, Side};
use crate::shell::drafts::{self, Kept, Work};
use crate::shell::pages::{Item, Picker, ReadFile, Setup, open_file};
use crate::shell::{self, Context, Flow, Session, Worker, widgets};
use crate::text::file_name;
use crate::versus::{BySide, Level, Participant, Seat, Seating, Series};

const OPEN_BOARD: &str = "open";
const MATCH_LENGTHS: [u32; 4] = [1, 2, 3, 5];
const CLOCK_MINUTES: [u16; 5] = [0, 1, 3, 5, 10];
const THINK_TIMES: [Duration; 4] = [
    Duration::from_millis(200),
    DEFAULT_THINK,
    Duration::from_secs(3),
    Duration::from_secs(10),
];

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
    Hints(bool),
    FirstTo(u32),
    Clock(u16),
}

#[derive(Clone, Copy)]
pub(super) enum Button {
    Boards,
    Edit,
    Open,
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
    /// The play screen reads these two from where the page stores them.
    shows_marks: bool,
    allows_hints: bool,
    first_to: u32,
    clock_minutes: u16,
    own_boards: Vec<Kept<OwnBoard>>,
    loader: Option<Worker>,
}

impl Choices {
    pub(super) fn new(session: &Session) -> Self {
        let usual = LastSetup::default();
        Self {
            board: 0,
            open_size: (usual.columns, usual.rows),
            own: None,
            seating: Seating::new(session),
            think: DEFAULT_THINK,
            timeout: None,
            shows_marks: usual.shows_marks,
            allows_hints: usual.allows_hints,
            first_to: usual.first_to,
            clock_minutes: usual.clock,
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
        let lengths = MATCH_LENGTHS
            .map(|wins| (format!("first-to-{wins}"), format!("first to {wins}"), wins));
        let field = Field::choice("match", "Match", lengths, &self.first_to, Change::FirstTo);
        fields.push(field.hint("How many games win the match. You take turns to begin."));
        if seats.contains(&Seat::Human) {
            let times = CLOCK_MINUTES.map(|minutes| match minutes {
                0 => ("off".to_owned(), "off".to_owned(), minutes),
                _ => (format!("{minutes}-min"), format!("{minutes} min"), minutes),
            });
            let field = Field::choice("clock", "Clock", times, &self.clock_minutes, Change::Clock);
            fields.push(field.hint("Each person's time for a whole game. Running out loses it."));
        }
        if seats == [Seat::Human; 2] {
            let options = [("on", true), ("off", false)];
            let field = Field::choice("marks", "Marks", options, &self.shows_marks, Change::Marks);
            fields.push(field.hint("Whether a slide that wins or loses at once says so."));
            let field = Field::choice("hints", "Hints", options, &self.allows_hints, Change::Hints);
            fields.push(field.hint("Whether you can ask the computer for hints and analysis."));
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
        ]);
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
        self.shows_marks = last.shows_marks;
        self.allows_hints = last.allows_hints;
        if MATCH_LENGTHS.contains(&last.first_to) {
            self.first_to = last.first_to;
        }
        if CLOCK_MINUTES.contains(&last.clock) {
            self.clock_minutes = last.clock;
        }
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
        last.shows_marks = self.shows_marks;
        last.allows_hints = self.allows_hints;
        last.first_to = self.first_to;
        last.clock = self.clock_minutes;
        if THINK_TIMES.contains(&self.think) {
            last.think = self.think.as_millis() as u64;
        }
    }

    fn shown(&mut self, _: &Session) {
        self.seating.hold_names();
    }

    fn choose(&mut self, change: Change) {
        match change {
            Change::Board(board) => self.board = board,
            Change::Columns(width) => self.open_size.0 = width,
            Change::Rows(height) => self.open_size.1 = height,
            Change::Seat(side, participant) => self.seating.seat(side, participant),
            Change::Think(time) => self.think = time,
            Change::Marks(is_on) => self.shows_marks = is_on,
            Change::Hints(is_on) => self.allows_hints = is_on,
            Change::FirstTo(wins) => self.first_to = wins,
            Change::Clock(minutes) => self.clock_minutes = minutes,
        }
    }

    fn render_preview(&mut self, area: Rect, buf: &mut Buffer, session: &Session) {
        let (_, game) = self.chosen();
        Scene::new(game.position().layout(), &session.theme).render(area, buf);
    }

    fn start(&mut self, cx: &mut Context<Message>) -> Flow {
        let (name, game) = self.chosen();
        let series = Series::new(&RECORDS, self.seating.start(cx));
        let terms = Terms {
            first_to: self.first_to,
            clock: clock_of(self.clock_minutes),
            think: self.think,
            timeout: self.timeout,
        };
        Flow::open(Play::new(game, &name, series, terms, cx))
    }

    fn press(&mut self, button: Button, cx: &mut Context<Message>) -> Flow {
        match button {
            Button::Boards | Button::Edit => {
                let load = drafts::loader::<OwnBoard>(cx);
                self.loader = Some(cx.spawn(move |job| job.send(Message::Loaded(button, load()))));
                Flow::Stay
            }
            Button::Open => {
                let reply = cx.reply(|message| message);
                open_file("Open a board or a record", read_board_or_record, reply)
            }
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
