//! The set-up page: a board, two players, and the ways to everything else.

use std::path::Path;
use std::time::Duration;

use color_eyre::Report;
use ratatui::layout::Rect;

use super::board::Scene;
use super::editor::Editor;
use super::illustrations::Still;
use super::play::Play;
use super::practice::Practice;
use super::{GAME, panel, read_record};
use crate::gangsters::catalog::boards::{self, Board, OwnBoard};
use crate::gangsters::formats::save::SavedGame;
use crate::gangsters::players::{DEFAULT_THINK, Players};
use crate::gangsters::rules::{Game, Position, SIDES, Side};
use crate::shell::drafts::{self, Kept};
use crate::shell::pages::{Item, Picker, Setup, continue_page, open_file};
use crate::shell::{self, Canvas, Context, Flow, Worker, widgets};
use crate::text::file_name;
use crate::versus::{BySide, Level, Seat};

const THINK_TIMES: [Duration; 4] = [
    Duration::from_millis(200),
    DEFAULT_THINK,
    Duration::from_secs(3),
    Duration::from_secs(10),
];

pub(super) enum Message {
    Picked(usize),
    Opened(String, Box<Game>),
    /// The user's boards, among which the one to edit may have its draft.
    Edit((Vec<Kept<OwnBoard>>, Option<Report>)),
}

#[derive(Clone, Copy)]
pub(super) enum Change {
    Board(usize),
    Columns(usize),
    Rows(usize),
    Red(Seat),
    Green(Seat),
    Think(Duration),
}

#[derive(Clone, Copy)]
pub(super) enum Button {
    Lesson,
    Puzzles,
    Boards,
    Edit,
    Open,
    Unfinished,
}

type Field = widgets::Field<Change, Button>;

pub(super) struct Choices {
    /// Counts through the built-in boards, then the open one, then the user's own.
    board: usize,
    open_size: (usize, usize),
    /// What was opened or edited, and its name. A record has turns too.
    own: Option<(String, Game)>,
    pub(super) players: Players,
    loader: Option<Worker>,
}

impl Default for Choices {
    fn default() -> Self {
        Self {
            board: 0,
            open_size: (7, 7),
            own: None,
            players: Players {
                seats: BySide::default(),
                think: DEFAULT_THINK,
                seed: 0,
            },
            loader: None,
        }
    }
}

impl Choices {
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
        (self.own, self.board) = (Some((name, game)), boards::all().len() + 1);
    }

    fn edit(&self, kept: &[Kept<OwnBoard>], cx: &mut Context<Message>) -> Flow {
        let layout = *self.chosen().1.start().layout();
        let is_its_draft =
            |kept: &&Kept<OwnBoard>| kept.work.is_from_editor && kept.work.layout == layout;
        let draft = kept.iter().find(is_its_draft).map(Kept::draft);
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
        let names = boards::all().iter().map(|board| board.name);
        let names = names
            .chain(["open"])
            .chain(self.own.as_ref().map(|_| "your own"));
        let (name, game) = self.chosen();
        let size = panel::dimensions(game.start());
        let hint = match boards::all().get(self.board) {
            Some(board) => format!("{size}. {}", board.description),
            None if self.is_open() => "No posts, in any size.".to_owned(),
            None if game.turns().is_empty() => format!("{size}. {name}"),
            None => format!("{size}. {name}, after {}", panel::turns(game.turns().len())),
        };
        Field::choice("board", "Board", names.zip(0..), &self.board, Change::Board).hint(hint)
    }

    /// The usual times, and the one that the command line asked for.
    fn think_times(&self) -> Vec<Duration> {
        let mut times = [&THINK_TIMES[..], &[self.players.think]].concat();
        times.sort();
        times.dedup();
        times
    }

    fn pick_board(&self, cx: &mut Context<Message>) -> Flow {
        let item = |board: &Board| Item {
            name: board.name.to_owned(),
            tag: panel::dimensions(&board.start),
            about: board.description.to_owned(),
        };
        let items = boards::all().iter().map(item).collect();
        let preview = |index: usize| Still::boxed(boards::all()[index].start.layout());
        let picker = Picker::new("Boards", items, preview, cx.reply(Message::Picked));
        Flow::open(picker.starting_at(self.board.min(boards::all().len() - 1)))
    }
}

fn seat_field(
    id: &'static str,
    label: &'static str,
    seat: Seat,
    change: fn(Seat) -> Change,
) -> Field {
    let options = Seat::BUILT_IN.map(|seat| (seat.name(), seat));
    Field::choice(id, label, options, &seat, change).hint(match seat {
        Seat::Bot(_) => "An outside program.",
        Seat::Human => "A person at this keyboard. Change it to play the computer.",
        Seat::Computer(Level::Easy) => "The computer. It overlooks things, as beginners do.",
        Seat::Computer(Level::Medium) => "The computer. It sees your threats, but not your plans.",
        Seat::Computer(Level::Hard) => "The computer. It looks four turns ahead.",
        Seat::Computer(Level::Expert) => {
            "The computer. It misses no win that it can prove in its time."
        }
    })
}

impl Setup for Choices {
    type Message = Message;
    type Change = Change;
    type Button = Button;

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
        let (BySide([red, green]), think) = (self.players.seats, self.players.think);
        fields.push(seat_field("red", "Red", red, Change::Red));
        fields.push(seat_field("green", "Green", green, Change::Green));
        if [red, green].contains(&Seat::Computer(Level::Expert)) {
            let times = self.think_times().into_iter();
            let options = times.map(|time| (format!("{} s", time.as_secs_f32()), time));
            let field = Field::choice("think", "Thinks", options, &think, Change::Think);
            fields.push(field.hint("The most time that the computer takes for a turn."));
        }
        fields.extend([
            Field::button("Learn to play", Button::Lesson)
                .hint("Six steps on the board, in two minutes."),
            Field::button("Puzzles", Button::Puzzles)
                .hint("Find the fastest win, from easy to hard."),
            Field::button("Browse the boards…", Button::Boards),
            Field::button("Edit this board…", Button::Edit)
                .hint("Change its size, its posts and the box."),
            Field::button("Open a file…", Button::Open)
                .hint("A board's drawing, or a game's record."),
            Field::button("Unfinished games…", Button::Unfinished)
                .hint("Every game is saved as you play."),
        ]);
        fields
    }

    fn choose(&mut self, change: Change) {
        match change {
            Change::Board(board) => self.board = board,
            Change::Columns(width) => self.open_size.0 = width,
            Change::Rows(height) => self.open_size.1 = height,
            Change::Red(seat) => self.players.seats[Side::Red] = seat,
            Change::Green(seat) => self.players.seats[Side::Green] = seat,
            Change::Think(time) => self.players.think = time,
        }
    }

    fn preview(&mut self, canvas: &mut Canvas, area: Rect) {
        Scene::of(self.chosen().1.position().layout()).draw(canvas, area);
    }

    fn start(&mut self, cx: &mut Context<Message>) -> Flow {
        let (name, game) = self.chosen();
        let players = self.players.reseeded(&mut cx.rng);
        Flow::open(Play::new(game, &name, players, cx))
    }

    fn press(&mut self, button: Button, cx: &mut Context<Message>) -> Flow {
        match button {
            Button::Lesson => Flow::open(Practice::lesson()),
            Button::Puzzles => Flow::open(Practice::puzzles(cx)),
            Button::Boards => self.pick_board(cx),
            Button::Edit => {
                let load = drafts::loader::<OwnBoard>(cx);
                self.loader = Some(cx.spawn(|job| job.send(Message::Edit(load()))));
                Flow::Stay
            }
            Button::Open => {
                let read = |path: &Path| Ok((file_name(path), Box::new(read_record(path)?)));
                let reply = cx.reply(|(name, game)| Message::Opened(name, game));
                open_file("Open a board or a record", read, reply)
            }
            Button::Unfinished => Flow::Open(continue_page::<SavedGame>()),
        }
    }

    fn receive(&mut self, message: Message, cx: &mut Context<Message>) -> Flow {
        match message {
            Message::Picked(board) => self.board = board,
            Message::Opened(name, game) => self.use_own(name, *game),
            Message::Edit((kept, _)) => return self.edit(&kept, cx),
        }
        Flow::Stay
    }
}
