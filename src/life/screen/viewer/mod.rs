//! The screen on which a board is watched and drawn in.

mod ash;
mod autosave;
mod dialogs;
mod drawing;
mod looking;
mod messages;
mod mouse;
mod notes;
mod panel;
mod rolled;
#[cfg(test)]
mod tests;
mod time;
mod touring;

use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Instant;

use ratatui::layout::Rect;

use super::GAME;
use super::camera::Camera;
use super::editor::{Editor, Mode};
use super::keys::{ASH, Action, Board, DRAWING, TOURING, Time, Tool, ViewAction, WATCHING};
use super::lookahead::Lookahead;
use super::scene::{Marks, Scene};
use super::simulation::{self, Command, Report};
use super::start::Start;
use super::tour::{Staleness, Tour};
use super::view::{Point, View};
use crate::life::rules::Rule;
use crate::shell::{
    Canvas, Chrome, Context, Event, Flow, Game, KeyTable, Screen, Session, Worker, dropped_path,
};
use ash::{AshList, Pointed};
use autosave::Autosave;
use messages::Message;
use mouse::Drag;
use rolled::Rolled;
use time::{Motion, Pacer};

#[expect(clippy::struct_excessive_bools, reason = "they are independent")]
pub(super) struct Viewer {
    /// What the board was begun from.
    start: Start,
    commands: Sender<Command>,
    /// The other end of `commands`, until the simulation is started with it.
    unread_commands: Option<Receiver<Command>>,
    simulation: Option<Worker>,
    report: Option<Report>,
    lookahead: Option<Lookahead>,
    pacer: Pacer,
    view: View,
    /// The view that the simulation takes its rasters for.
    sent_view: (View, bool),
    camera: Camera,
    /// The view from before the editor closed in, for when play goes on.
    view_before_drawing: Option<View>,
    editor: Option<Editor>,
    rolled: Option<Rolled>,
    ash: Option<AshList>,
    /// The cell under the cursor, and the object that it belongs to.
    pointed: Option<Pointed>,
    /// The cell that the mouse was last over.
    hovered: Option<Point>,
    has_settled: bool,
    /// The worker that counts the objects for the notice that the board has settled.
    summing_up: Option<Worker>,
    notes_page: Option<usize>,
    tour: Option<Tour>,
    reseeds: bool,
    staleness: Staleness,
    drag: Option<Drag>,
    shows_ages: bool,
    shows_panel: bool,
    /// Whether there is something to paste.
    has_copied: bool,
    autosave: Autosave,
}

/// Where the board is drawn on this terminal, beside the panel.
pub(super) fn board_area(session: &Session) -> Rect {
    panel::split(Chrome::Bare.area(session.terminal), true).0
}

impl Viewer {
    pub(super) fn new(start: Start, session: &Session) -> Self {
        let (commands, unread_commands) = mpsc::channel();
        let (view, follows) = start.first_view(board_area(session));
        let mut live = Self {
            commands,
            unread_commands: Some(unread_commands),
            simulation: None,
            report: None,
            lookahead: None,
            pacer: Pacer::new(!start.is_empty() && !session.theme.less_motion),
            view,
            sent_view: (view, follows),
            camera: Camera::new(follows),
            view_before_drawing: None,
            editor: None,
            rolled: None,
            ash: None,
            pointed: None,
            notes_page: None,
            hovered: None,
            summing_up: None,
            has_settled: false,
            tour: None,
            reseeds: false,
            staleness: Staleness::default(),
            drag: None,
            shows_ages: true,
            shows_panel: true,
            has_copied: false,
            autosave: Autosave::default(),
            start,
        };
        if live.start.is_empty() {
            live.start_drawing();
        }
        live
    }

    /// Opens on a still board.
    pub(super) fn paused(mut self) -> Self {
        self.pacer = Pacer::new(false);
        self
    }

    fn start_simulation(&mut self, cx: &mut Context<Message>) {
        let Some(commands) = self.unread_commands.take() else {
            return;
        };
        let (start, view) = (self.start.clone(), self.sent_view);
        self.send(Command::Report);
        self.start.warning().inspect(|warning| cx.warn(warning));
        let rescue = self.autosave.rescuer(cx);
        self.simulation = Some(cx.spawn(move |job| {
            let respond = |response| job.send(Message::Simulation(response));
            simulation::run(&start, view, &commands, respond, rescue);
        }));
    }

    fn send(&mut self, command: Command) {
        self.has_copied |= matches!(
            command,
            Command::Copy(_) | Command::Cut(_) | Command::Lift(_)
        );
        // The simulation listens for as long as this screen lives.
        let _ = self.commands.send(command);
    }

    fn send_all(&mut self, commands: Vec<Command>) {
        for command in commands {
            self.send(command);
        }
    }

    fn pause_for(&mut self, command: Command) {
        self.pause();
        self.send(command);
    }

    fn mode(&self) -> Option<Mode> {
        Some(self.editor.as_ref()?.mode)
    }

    fn rule(&self) -> Rule {
        self.report
            .as_ref()
            .map_or(self.start.rule, |report| report.origin.rule())
    }

    fn act(&mut self, action: Action, cx: &mut Context<Message>) -> Flow {
        match action {
            Action::GoTo => return self.ask_generation(cx),
            Action::Time(time) => self.control_time(time, cx),
            Action::View(action) => self.look(action, cx),
            Action::Board(board) => return self.change_board(board, cx),
            Action::Tool(tool) => self.use_tool(tool, cx),
            Action::Draw => self.start_drawing(),
            Action::Ash(action) => self.use_ash_list(action, cx),
            Action::NextScene => self.next_scene(cx),
            Action::TakeOver(is_playing) => self.take_tour_over(is_playing, cx),
        }
        Flow::Stay
    }

    fn change_board(&mut self, action: Board, cx: &mut Context<Message>) -> Flow {
        let was_moving = self.mode() == Some(Mode::Moving);
        self.let_go();
        match action {
            Board::Library => return Self::ask_pattern(cx),
            Board::Size => return self.ask_size(cx),
            Board::Plane => self.send(Command::SwitchTopology),
            Board::Rule => return self.ask_rule(cx),
            Board::Open => return self.ask_file(cx),
            Board::Save => return self.ask_where_to_save(cx),
            // Letting go has undone the move already.
            Board::Undo | Board::Redo if was_moving => {}
            Board::Undo => self.pause_for(Command::Undo),
            Board::Redo => self.pause_for(Command::Redo),
            Board::NewSoup => self.new_soup(cx),
            Board::Copy => self.send(Command::CopyAll),
            Board::Reseed => {
                self.reseeds = !self.reseeds;
                cx.notify(if self.reseeds {
                    "A new soup will start whenever the board settles"
                } else {
                    "The board will stay as it settles"
                });
                if self.reseeds {
                    self.play(true, cx.now);
                }
            }
        }
        Flow::Stay
    }

    fn keep_board(&mut self, is_left: bool, session: &mut Session) {
        let is_moving = self.mode() == Some(Mode::Moving);
        if let (Some(report), None) = (&self.report, &self.tour) {
            self.autosave.keep(report, is_left, is_moving, session);
        }
    }

    fn replace_board(&mut self, start: Start, session: &mut Session) {
        self.keep_board(true, session);
        if self.autosave.is_failing() {
            let undo = session
                .settings
                .keymap
                .name(&WATCHING, &[Action::Board(Board::Undo)]);
            session.warn(format!(
                "What you drew could not be kept; {undo} brings it back to be saved"
            ));
        }
        (self.staleness, self.notes_page) = (Staleness::default(), None);
        self.pause_for(Command::Replace(start.clone()));
        self.start = start;
    }
}

impl Screen for Viewer {
    type Action = Action;
    type Message = Message;

    const HOVERS: bool = true;

    fn title(&self) -> String {
        self.start.name.clone()
    }

    fn keys(&self) -> &'static KeyTable<Action> {
        match self {
            Self { tour: Some(_), .. } => &TOURING,
            Self { ash: Some(_), .. } => &ASH,
            Self {
                editor: Some(_), ..
            } => &DRAWING,
            _ => &WATCHING,
        }
    }

    fn offers(&self, action: Action) -> bool {
        match (action, &self.editor) {
            (Action::Tool(Tool::Paste), _) if !self.has_copied => false,
            (Action::Tool(tool), Some(editor)) => editor.offers(tool),
            _ => true,
        }
    }

    fn footer(&self, action: Action) -> Option<&'static str> {
        match action {
            Action::Time(Time::Play) if self.editor.is_none() => {
                Some(if self.pacer.motion == Motion::Paused {
                    "play"
                } else {
                    "pause"
                })
            }
            Action::View(ViewAction::Donut) if self.rolled.is_some() => Some("flat"),
            _ => None,
        }
    }

    fn update(&mut self, event: Event<Action, Message>, cx: &mut Context<Message>) -> Flow {
        let mut flow = Flow::Stay;
        match event {
            Event::Shown => {
                self.start_simulation(cx);
                self.resume(cx.now);
            }
            Event::Hidden => {
                self.suspend();
                self.keep_board(true, cx);
            }
            Event::Action(action) => flow = self.act(action, cx),
            Event::Mouse(_) | Event::Paste(_) if self.tour.is_some() => {}
            Event::Mouse(mouse) => self.follow_mouse(mouse, cx),
            Event::Paste(text) if dropped_path(&text).is_some() => {
                flow = Flow::Open(super::paste(text));
            }
            Event::Paste(text) => {
                self.let_go();
                self.send(Command::HoldText(text));
            }
            Event::Tick if self.pacer.deadline().is_some_and(|due| due <= cx.now) => {
                self.tick(cx.now);
            }
            Event::Message(message) => flow = self.receive(message, cx),
            Event::Tick | Event::Resized | Event::Typed(_) => {}
        }
        self.settle_donut(cx);
        self.settle_pointed(cx);
        self.light_ash();
        self.settle_view(self.chrome().area(cx.terminal));
        flow
    }

    fn back(&mut self, cx: &mut Context<Message>) -> Flow {
        match self.mode() {
            Some(Mode::Free) => self.editor = None,
            Some(_) => self.let_go(),
            None if self.tour.is_some() => return Flow::Close,
            None if self.ash.take().is_some() || self.notes_page.take().is_some() => {}
            None if self.seek_target().is_some() => self.pause(),
            None => return self.leave(cx),
        }
        self.settle_view(self.chrome().area(cx.terminal));
        Flow::Stay
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect) {
        if self.rolled.is_some() {
            self.draw_donut(canvas);
        } else if let Some(report) = &self.report {
            let held = report.held.as_ref().map(|held| &held.cells);
            let marks = self.editor.as_ref().map(|editor| editor.marks(held));
            let scene = Scene {
                view: &self.view,
                raster: &report.raster,
                marks: Marks {
                    lit: self.ash.as_ref().and_then(AshList::lit),
                    ..marks.unwrap_or_default()
                },
                shows_ages: self.shows_ages,
            };
            scene.draw(canvas);
        }
        let (_, beside) = panel::split(area, self.shows_panel);
        self.draw_notes(canvas);
        self.draw_caption(canvas, area);
        if self.ash.is_some() {
            self.draw_ash_list(canvas, beside);
        } else if self.shows_panel {
            self.draw_panel(canvas, beside);
        } else if self.pacer.motion == Motion::Paused && self.editor.is_none() {
            self.draw_status_line(canvas, beside);
        }
    }

    fn deadline(&self) -> Option<Instant> {
        let next_frame = self.rolled.as_ref().and_then(|rolled| rolled.next_frame);
        self.pacer.deadline().into_iter().chain(next_frame).min()
    }

    fn chrome(&self) -> Chrome {
        if self.shows_panel {
            Chrome::Bare
        } else {
            Chrome::Full
        }
    }

    fn game(&self) -> Option<&'static Game> {
        Some(&GAME)
    }
}
