//! The screen on which a board is watched and drawn in.

mod autosave;
mod dialogs;
mod messages;
mod mouse;
mod panel;
#[cfg(test)]
mod tests;
mod time;

use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Instant;

use rand::Rng as _;
use ratatui::layout::Rect;

use super::GAME;
use super::cycle_search::CycleSearch;
use super::editor::{Editor, Mode};
use super::graph::Graph;
use super::keys::{Action, Board, DRAWING, Tool, ViewAction, WATCHING};
use super::scene::Scene;
use super::simulation::{Command, Report, Simulation};
use super::start::Start;
use super::view::{View, Zoom};
use crate::life::Rule;
use crate::shell::{Canvas, Context, Event, Flow, Frame, Game, KeyTable, Screen, Session, Worker};
use autosave::Autosave;
pub(super) use autosave::KeptBoard;
use messages::Message;
use mouse::Drag;
use time::Pacer;

#[expect(clippy::struct_excessive_bools, reason = "they are independent")]
pub(super) struct Viewer {
    /// What the board was begun from.
    start: Start,
    commands: Sender<Command>,
    /// The other end of `commands`, until the simulation is started with it.
    unread_commands: Option<Receiver<Command>>,
    simulation: Option<Worker>,
    report: Option<Report>,
    search: Option<CycleSearch>,
    graph: Graph,
    pacer: Pacer,
    view: View,
    /// The view that the simulation takes its rasters for.
    sent_view: View,
    editor: Option<Editor>,
    drag: Option<Drag>,
    shows_ages: bool,
    shows_panel: bool,
    /// Whether there is something to paste.
    has_copied: bool,
    /// Whether an edit has been sent that `autosave` does not know of.
    is_edited: bool,
    autosave: Autosave,
}

/// Where the board is drawn on this terminal, beside the panel.
pub(super) fn board_area(session: &Session) -> Rect {
    panel::split(Frame::Bare.area(session.terminal), true).0
}

impl Viewer {
    pub(super) fn new(start: Start, session: &Session) -> Self {
        let (commands, unread_commands) = mpsc::channel();
        let view = start.first_view(board_area(session));
        let mut live = Self {
            commands,
            unread_commands: Some(unread_commands),
            simulation: None,
            report: None,
            search: None,
            graph: Graph::default(),
            pacer: Pacer::new(!start.is_empty() && !session.theme.less_motion),
            view,
            sent_view: view,
            editor: None,
            drag: None,
            shows_ages: true,
            shows_panel: true,
            has_copied: false,
            is_edited: false,
            autosave: Autosave::new(),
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
        let (start, view) = (self.start.clone(), self.view);
        self.send(Command::Report);
        self.start.warning().inspect(|&warning| cx.warn(warning));
        self.simulation = Some(cx.spawn(move |job| {
            let respond = |response| job.send(Message::Simulation(response));
            Simulation::new(&start, view, respond).serve(&commands);
        }));
    }

    fn send(&mut self, command: Command) {
        match command {
            Command::Edit(_) | Command::EditFurther(_) | Command::Stamp(..) => {
                self.is_edited = true;
            }
            Command::Copy(_) => self.has_copied = true,
            _ => {}
        }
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
            .map_or(self.start.rule, |report| report.origin.rule)
    }

    fn act(&mut self, action: Action, cx: &mut Context<Message>) -> Flow {
        match action {
            Action::GoTo => return self.ask_generation(cx),
            Action::Time(time) => self.control_time(time, cx),
            Action::View(action) => self.look(action),
            Action::Board(board) => return self.change_board(board, cx),
            Action::Tool(tool) => self.use_tool(tool, cx),
            Action::Draw => self.start_drawing(),
        }
        Flow::Stay
    }

    fn look(&mut self, action: ViewAction) {
        match action {
            ViewAction::Pan(across, down) => self.view.scroll(across, down),
            ViewAction::ZoomIn => self.view.zoom_in(),
            ViewAction::ZoomOut => self.view.zoom_out(),
            ViewAction::FitPattern => self.send(Command::FindPattern),
            ViewAction::FitTorus => self.view = View::of_whole(self.view.torus, self.view.area),
            ViewAction::Colors => self.shows_ages = !self.shows_ages,
            ViewAction::Panel => self.shows_panel = !self.shows_panel,
        }
        if let Some(editor) = &self.editor {
            self.view.reveal(editor.cell());
        }
    }

    fn change_board(&mut self, action: Board, cx: &mut Context<Message>) -> Flow {
        let was_moving = self.mode() == Some(Mode::Moving);
        self.let_go();
        match action {
            Board::Library => return Self::ask_pattern(cx),
            Board::Size => return self.ask_size(cx),
            Board::Rule => return self.ask_rule(cx),
            Board::Open => return self.ask_file(cx),
            Board::Save => return self.ask_where_to_save(cx),
            // Letting go has undone the move already.
            Board::Undo | Board::Redo if was_moving => {}
            Board::Undo => self.pause_for(Command::Undo),
            Board::Redo => self.pause_for(Command::Redo),
            Board::NewSoup => {
                let (percent, seed) = (self.start.soup_percent(), cx.rng.next_u64());
                self.replace_board(Start::soup(percent, seed, self.view.torus, self.rule()), cx);
                self.play(!cx.theme.less_motion, cx.now);
            }
        }
        Flow::Stay
    }

    fn replace_board(&mut self, start: Start, session: &mut Session) {
        self.keep_board(true, session);
        self.autosave.begin_anew();
        self.pause_for(Command::Replace(start.clone()));
        self.start = start;
    }

    /// Opens the editor close enough to see single cells.
    fn start_drawing(&mut self) {
        self.pause();
        self.editor = Some(Editor::new(&self.view));
        if Zoom::BLOCKS.is_closer_than(self.view.zoom) {
            self.view.zoom = Zoom::BLOCKS;
        }
    }

    /// Puts what the simulation holds on the cursor.
    fn hold(&mut self) {
        self.pause();
        self.has_copied = true;
        self.editor
            .get_or_insert_with(|| Editor::new(&self.view))
            .mode = Mode::Holding;
    }

    fn let_go(&mut self) {
        self.drag = None;
        let commands = self.editor.as_mut().map(Editor::let_go);
        self.send_all(commands.unwrap_or_default());
    }

    fn apply_tool(&mut self, tool: Tool, cx: &mut Context<Message>) {
        let Some(editor) = &mut self.editor else {
            return;
        };
        let (scale, percent) = (self.view.zoom.scale as i64, self.start.soup_percent());
        let commands = editor.apply(tool, scale, percent, &mut cx.rng);
        self.send_all(commands);
    }

    /// A tool's key, which unlike the mouse may take the cursor out of view.
    fn use_tool(&mut self, tool: Tool, cx: &mut Context<Message>) {
        self.apply_tool(tool, cx);
        if let Some(editor) = &self.editor {
            self.view.reveal(editor.cell());
        }
        if matches!(tool, Tool::Copy | Tool::Cut) {
            let paste = [Action::Tool(Tool::Paste)];
            let key = cx.settings.keymap.name(&DRAWING, &paste);
            cx.notify(format!("Copied: {key} takes it up"));
        }
    }

    /// Fits the view to the terminal, and has the simulation follow it.
    fn settle_view(&mut self, area: Rect) {
        let (board, _) = panel::split(area, self.shows_panel);
        if board != self.view.area && self.view == View::of_whole(self.view.torus, self.view.area) {
            self.view = View::of_whole(self.view.torus, board);
        }
        self.view.area = board;
        if self.view != self.sent_view {
            self.sent_view = self.view;
            self.send(Command::View(self.view));
        }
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
        if self.editor.is_some() {
            &DRAWING
        } else {
            &WATCHING
        }
    }

    fn offers(&self, action: Action) -> bool {
        match (action, &self.editor) {
            (Action::Tool(Tool::Paste), _) if !self.has_copied => false,
            (Action::Tool(tool), Some(editor)) => editor.offers(tool),
            _ => true,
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
            Event::Mouse(mouse) => self.follow_mouse(mouse, cx),
            Event::Paste(text) => {
                self.let_go();
                self.send(Command::HoldText(text));
            }
            Event::Tick => self.tick(cx.now),
            Event::Message(message) => flow = self.receive(message, cx),
            Event::Resized | Event::Typed(_) => {}
        }
        self.settle_view(cx.area());
        flow
    }

    fn back(&mut self, cx: &mut Context<Message>) -> Flow {
        match self.mode() {
            Some(Mode::Free) => self.editor = None,
            Some(_) => self.let_go(),
            None if self.seek_target().is_some() => self.pause(),
            None => return self.leave(cx),
        }
        Flow::Stay
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect) {
        if let Some(report) = &self.report {
            let held = report.held.as_deref();
            let marks = self.editor.as_ref().map(|editor| editor.marks(held));
            let scene = Scene {
                view: &self.view,
                raster: &report.raster,
                marks: marks.unwrap_or_default(),
                shows_ages: self.shows_ages,
            };
            scene.draw(canvas);
        }
        let (_, beside) = panel::split(area, self.shows_panel);
        if self.shows_panel {
            self.draw_panel(canvas, beside);
        } else {
            self.draw_status_line(canvas, beside);
        }
    }

    fn deadline(&self) -> Option<Instant> {
        self.pacer.deadline()
    }

    fn frame(&self) -> Frame {
        Frame::Bare
    }

    fn game(&self) -> Option<&'static Game> {
        Some(&GAME)
    }
}
