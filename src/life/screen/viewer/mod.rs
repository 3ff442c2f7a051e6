//! The screen on which a board is watched and drawn in.

mod autosave;
mod board;
mod board_view;
mod dialogs;
mod inspector;
mod messages;
mod mode;
mod notes;
mod object_list;
mod panel;
mod playback;
mod reseeding;
#[cfg(test)]
mod tests;

use std::sync::Arc;
use std::time::Instant;

use color_eyre::Result;
use crossterm::event::MouseEvent;
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::widgets::{StatefulWidget, Widget};

use super::GAME;
use super::editor::{CursorMode, Editor, Scope};
use super::keys::{Action, BoardAction, ListAction, Time, Tool, ViewAction};
use super::simulation::{Change, Command, Report, Response};
use super::start::{Seed, Start};
use super::tour::{Caption, Cue, Tour};
use crate::life::picture::Window;
use crate::life::rules::Topology;
use crate::life::rules::edit::Edit;
use crate::shell::{Chrome, Context, Event, Flow, Game, KeyTable, Screen, Session, dropped_path};
use crate::terminal::graphics::Picture;
use autosave::Autosave;
use board::{BoardCache, BoardWidget};
use board_view::BoardView;
use inspector::Inspector;
use messages::Message;
use mode::Mode;
use notes::Notes;
use object_list::{ObjectList, ObjectPanel};
use panel::{Panel, StatusLine};
use playback::Playback;
use reseeding::Reseeding;

pub(super) struct Viewer {
    /// What the board was begun from.
    start: Start,
    playback: Playback,
    view: BoardView,
    mode: Mode,
    inspector: Inspector,
    reseeding: Reseeding,
    autosave: Autosave,
    cache: BoardCache,
}

/// What the board is drawn in on this terminal, beside the panel.
pub(super) fn board_window(session: &Session) -> Window {
    board_view::place(true, session).1
}

impl Viewer {
    pub(super) fn new(start: Start, session: &Session) -> Self {
        let mut viewer = Self {
            playback: Playback::new(&start, !start.is_empty() && !session.theme.less_motion),
            view: BoardView::new(&start, session),
            mode: Mode::Watch,
            inspector: Inspector::default(),
            reseeding: Reseeding::of(&start),
            autosave: Autosave::default(),
            cache: BoardCache::default(),
            start,
        };
        if viewer.start.is_empty() {
            viewer.start_drawing();
        }
        viewer
    }

    /// Opens on a still board.
    pub(super) fn paused(mut self) -> Self {
        self.playback.pause();
        self
    }

    pub(super) fn on_donut(mut self, is_donut: bool) -> Self {
        self.view.set_donut(is_donut && !self.mode.is_drawing());
        self
    }

    pub(super) fn touring(session: &mut Session) -> Result<Self> {
        let tour = Tour::new(board_view::place(false, session).1, session)?;
        let mut viewer = Self::new(tour.scene.start.clone(), session);
        viewer.view.set_panel(false, session);
        viewer.playback.play(session.now);
        viewer.mode = Mode::Tour(Box::new(tour));
        Ok(viewer)
    }

    fn act(&mut self, action: Action, cx: &mut Context<Message>) -> Flow {
        self.reseeding.note_action(action);
        match action {
            Action::GoTo => return dialogs::ask_generation(&self.playback, cx),
            Action::Time(time) => self.control_time(time, cx),
            Action::View(action) => {
                self.view
                    .act(action, self.playback.report(), self.mode.editor(), cx);
            }
            Action::Board(action) => return self.change_board(action, cx),
            Action::Tool(tool) => self.use_tool(tool, cx),
            Action::Draw => self.start_drawing(),
            Action::Notes => self.turn_notes(cx),
            Action::List(action) => self.use_list(action, cx),
            Action::NextScene => self.next_scene(cx),
            Action::TakeOver { keeps_playing } => {
                self.mode = Mode::Watch;
                self.reseeding = Reseeding::default();
                self.view.set_panel(true, cx);
                self.playback.take_over(keeps_playing, cx.now);
            }
        }
        Flow::Stay
    }

    fn control_time(&mut self, action: Time, cx: &mut Context<Message>) {
        match (action, self.mode.editor()) {
            (Time::Step(by), Some(editor)) if editor.is_holding() => {
                return self.playback.change([Change::StepHeld(by)]);
            }
            (Time::Play, Some(_)) => {
                self.playback.change(self.mode.let_go());
                self.mode = Mode::Watch;
                self.playback.play(cx.now);
            }
            _ => {
                self.playback.change(self.mode.let_go());
                self.playback.control(action, cx);
            }
        }
        if self.playback.is_playing() {
            self.view.draw_back();
        }
    }

    fn change_board(&mut self, action: BoardAction, cx: &mut Context<Message>) -> Flow {
        let was_moving = self.mode.is_moving_cells();
        self.playback.change(self.mode.let_go());
        match action {
            BoardAction::Library => return dialogs::ask_pattern(cx),
            BoardAction::Size => return dialogs::ask_size(self.view.topology(), cx),
            BoardAction::Rule => return dialogs::ask_rule(self.playback.rule(), cx),
            BoardAction::Open => return dialogs::ask_file(self.view.window(), cx),
            BoardAction::Save => return dialogs::ask_where_to_save(&self.playback, &self.view, cx),
            BoardAction::Plane => self.playback.change([Change::SwitchTopology]),
            // Letting go has undone the move already.
            BoardAction::Undo | BoardAction::Redo if was_moving => {}
            BoardAction::Undo => self.playback.pause_for(Change::Undo),
            BoardAction::Redo => self.playback.pause_for(Change::Redo),
            BoardAction::NewSoup => self.new_soup(cx),
            BoardAction::Copy => self.playback.change([Change::CopyAll]),
            BoardAction::Reseed => {
                if self.reseeding.switch(cx) {
                    self.playback.play(cx.now);
                    self.view.draw_back();
                }
            }
        }
        Flow::Stay
    }

    fn start_drawing(&mut self) {
        self.open_editor();
        self.view.close_in();
    }

    fn open_editor(&mut self) {
        self.playback.pause();
        self.playback.stop_looping();
        self.view.prepare_for_drawing();
        if !self.mode.is_drawing() {
            self.mode = Mode::Edit(Editor::new(self.view.view()));
        }
    }

    fn use_tool(&mut self, tool: Tool, cx: &mut Context<Message>) {
        if let Mode::Edit(editor) = &mut self.mode {
            let board = self
                .playback
                .report()
                .and_then(|report| report.present.as_deref());
            let scope = Scope::new(tool, self.view.view(), board, self.start.percent());
            self.playback.change(editor.apply(tool, scope, &mut cx.rng));
            self.view.reveal(editor.cell());
        }
    }

    /// Opens the notes, turns their page, and after the last closes them.
    fn turn_notes(&mut self, session: &mut Session) {
        if let Mode::Notes(notes) = &mut self.mode {
            if !notes.turn_page(self.view.area) {
                self.mode = Mode::Watch;
            }
        } else if let Some(notes) = Notes::of(&self.start, self.playback.report()) {
            self.mode = Mode::Notes(notes);
        } else {
            session.notify("This pattern has no notes");
        }
    }

    fn use_list(&mut self, action: ListAction, cx: &mut Context<Message>) {
        let Mode::Census(list) = &mut self.mode else {
            self.playback.pause();
            self.inspector.call_off_summary();
            self.view.set_donut(false);
            self.view.set_panel(true, cx);
            self.mode = Mode::Census(ObjectList::counting(&self.playback, cx));
            return;
        };
        match action {
            ListAction::Toggle => self.mode = Mode::Watch,
            ListAction::Select(by) => list.select(by),
            ListAction::Visit => list
                .next_place()
                .into_iter()
                .for_each(|cell| self.view.visit(cell)),
            ListAction::Copy => self
                .playback
                .change(list.selected_cells().map(Change::CopyCells)),
        }
    }

    fn follow_mouse(&mut self, mouse: MouseEvent) {
        let pointed = self.view.cell_at(Position::new(mouse.column, mouse.row));
        let is_taken = match &mut self.mode {
            Mode::Tour(_) => true,
            Mode::Census(list) => list.follow_mouse(mouse),
            Mode::Edit(editor) => {
                let raster = self.playback.report().map(|report| &*report.raster);
                let changes = editor.follow_mouse(mouse.kind, pointed, self.view.view(), raster);
                changes
                    .map(|changes| self.playback.change(changes))
                    .is_some()
            }
            Mode::Watch | Mode::Notes(_) => false,
        };
        if !is_taken {
            self.inspector.hovered = pointed;
            self.view.follow_mouse(mouse, self.mode.is_drawing());
        }
    }

    fn new_soup(&mut self, cx: &mut Context<Message>) {
        let seed = Seed::long_lived(&mut cx.rng);
        match Start::soup(
            self.start.recipe(),
            seed,
            self.view.topology(),
            self.playback.rule(),
        ) {
            Ok(start) => {
                self.replace_board(start, cx);
                if self.reseeding.is_asked_for() || !cx.theme.less_motion {
                    self.playback.play(cx.now);
                    self.view.draw_back();
                }
            }
            Err(error) => {
                self.reseeding = Reseeding::default();
                cx.warn(error.to_string());
            }
        }
    }

    fn replace_board(&mut self, start: Start, session: &mut Session) {
        self.keep_board(true, session);
        self.autosave.warn_if_failing(session);
        if matches!(self.mode, Mode::Notes(_)) {
            self.mode = Mode::Watch;
        }
        self.reseeding.start_over(&start);
        self.playback.replace(&start);
        self.start = start;
    }

    fn next_scene(&mut self, cx: &mut Context<Message>) {
        let Mode::Tour(tour) = &mut self.mode else {
            return;
        };
        if let Err(error) = tour.next_scene(self.view.window(), cx) {
            return cx.warn(error.to_string());
        }
        self.start = tour.scene.start.clone();
        self.view.show(&self.start);
        self.view.set_donut(tour.scene.is_donut);
        self.playback.show(&self.start, tour.speed(cx.now), cx.now);
    }

    fn keep_board(&mut self, is_left: bool, session: &mut Session) {
        let is_moving = self.mode.is_moving_cells();
        if let Some(report) = self.playback.report()
            && !self.mode.is_touring()
        {
            self.autosave.keep(report, is_left, is_moving, session);
        }
    }

    fn receive(&mut self, message: Message, cx: &mut Context<Message>) -> Flow {
        match message {
            Message::Simulation(response) => return self.take_response(response, cx),
            Message::Found(finding) => {
                self.playback.take_finding(finding);
                self.act_on_findings(cx);
            }
            Message::Counted(Ok(census)) => match &mut self.mode {
                Mode::Census(list) => list.census = Some(census),
                _ => inspector::sum_up(&census, cx),
            },
            Message::Counted(Err(error)) => {
                if matches!(self.mode, Mode::Census(_)) {
                    self.mode = Mode::Watch;
                    cx.warn(format!("The objects cannot be listed: {error}"));
                }
            }
            Message::Identified(object) => self.inspector.take_object(object),
            Message::GoTo(generation) => self.playback.go_to(generation),
            Message::Chose(entry) => match entry.pattern() {
                Ok(pattern) => self.playback.pause_for(Change::Hold(Arc::new(pattern))),
                Err(error) => cx.warn(error.to_string()),
            },
            Message::Hold(pattern) => self.playback.pause_for(Change::Hold(pattern)),
            Message::Topology(topology) => self
                .playback
                .change([Change::Edit(Edit::Topology(topology))]),
            Message::Rule(rule) => self.playback.change([Change::Edit(Edit::Rule(rule))]),
            Message::Opened(Ok(start)) => {
                start.warning().inspect(|warning| cx.warn(warning));
                self.view.show(&start);
                self.mode = Mode::Watch;
                self.replace_board(start, cx);
            }
            Message::Opened(Err(error)) => cx.warn(error.to_string()),
            Message::Saved => {}
            Message::Leave => return Flow::Close,
        }
        Flow::Stay
    }

    fn take_response(&mut self, response: Response, cx: &mut Context<Message>) -> Flow {
        match response {
            Response::Report(report) => self.take_report(*report, cx),
            Response::Holding { width, height } => {
                self.open_editor();
                if let Mode::Edit(editor) = &mut self.mode {
                    editor.mode = CursorMode::Holding;
                    self.view.frame_held(editor.cell(), width, height);
                }
            }
            Response::NothingLifted => {
                if let Mode::Edit(editor) = &mut self.mode {
                    editor.mode = CursorMode::Free;
                }
            }
            Response::OtherRule(pattern, rule) => {
                return dialogs::ask_which_rule(pattern, rule, cx);
            }
            Response::Copied(rle) => {
                dialogs::offer_to_clipboard(rle, self.mode.is_drawing(), cx);
            }
            Response::Notice(text) => cx.notify(text),
            Response::Error(text) => {
                cx.warn(text);
                // The view may have been set for a new board, which has been refused.
                if let Some(report) = self.playback.report() {
                    self.follow_topology(report.origin.topology());
                }
            }
            Response::Stopped(text) => {
                self.playback.pause();
                cx.warn(text);
            }
            Response::Failed(error) => {
                cx.warn(format!("{}: {error}", self.start.name));
                return Flow::Close;
            }
        }
        Flow::Stay
    }

    fn take_report(&mut self, report: Report, cx: &mut Context<Message>) {
        let last = self.playback.report();
        let has_moved = last.is_none_or(|last| last.generation != report.generation);
        if last.is_some_and(|last| last.origin.topology() != report.origin.topology()) {
            self.follow_topology(report.origin.topology());
        }
        if !self.mode.is_drawing() {
            self.view.follow(&report, has_moved, cx.now);
        }
        self.playback.take_report(report, cx.now);
        self.keep_board(false, cx);
        self.act_on_findings(cx);
        if has_moved && self.playback.is_playing_forwards() {
            self.move_on_if_due(cx);
        }
    }

    /// The tour and reseeding go on to another board once this one has had its time.
    fn move_on_if_due(&mut self, cx: &mut Context<Message>) {
        let Some(report) = self.playback.report() else {
            return;
        };
        if let Mode::Tour(tour) = &mut self.mode {
            let cue = tour.observe(report, cx.now);
            self.playback.speed = tour.speed(cx.now);
            match cue {
                Some(Cue::Frame(region)) => self.view.frame(region),
                Some(Cue::NextScene) => self.next_scene(cx),
                None => {}
            }
        } else if self.reseeding.is_due(report.population, cx.now) {
            self.new_soup(cx);
        }
    }

    fn follow_topology(&mut self, topology: Topology) {
        if topology == self.view.topology() {
            return;
        }
        self.view.set_topology(topology);
        if let Mode::Edit(editor) = &mut self.mode {
            self.view.prepare_for_drawing();
            editor.move_to_board(self.view.view());
        }
    }

    /// Keeps the searches ahead of the board, and acts on what they have found.
    fn act_on_findings(&mut self, cx: &mut Context<Message>) {
        if self.mode.is_touring() {
            return;
        }
        self.playback.look_ahead(cx);
        let is_quiet = self.reseeding.is_asked_for() || matches!(self.mode, Mode::Census(_));
        self.inspector
            .watch_for_settling(&self.playback, is_quiet, cx);
        self.playback.stop_at_an_end(!self.reseeding.is_on());
    }

    /// Every event may have moved the view or the cursor, which the workers follow.
    fn publish(&mut self, cx: &mut Context<Message>) {
        self.view.animate(self.mode.is_touring(), cx);
        self.playback
            .set_view(self.view.request(!self.mode.is_drawing()));
        let pointed = match &self.mode {
            Mode::Edit(editor) if !editor.is_holding() => Some(editor.cell()),
            Mode::Watch | Mode::Notes(_)
                if !self.playback.is_playing() && self.view.donut().is_none() =>
            {
                self.inspector.hovered
            }
            _ => None,
        };
        self.inspector.point_at(pointed, &self.playback, cx);
    }
}

impl Screen for Viewer {
    type Action = Action;
    type Message = Message;

    const HOVERS: bool = true;

    fn title(&self) -> String {
        let version = self.playback.report().map(|report| &report.version);
        version
            .map_or(&self.start.name, |version| &version.name)
            .clone()
    }

    fn keys(&self) -> &'static KeyTable<Action> {
        self.mode.keys()
    }

    fn offers(&self, action: Action) -> bool {
        match (action, &self.mode) {
            (Action::Tool(Tool::Paste), _) if !self.playback.has_copied() => false,
            (Action::Tool(tool), Mode::Edit(editor)) => editor.offers(tool),
            (Action::View(ViewAction::Donut), _) => self.view.topology() != Topology::Plane,
            _ => true,
        }
    }

    fn footer(&self, action: Action) -> Option<&'static str> {
        match action {
            Action::Time(Time::Play) if self.playback.is_playing() => Some("pause"),
            Action::Time(Time::Play) => Some("play"),
            Action::View(ViewAction::Donut) if self.view.donut().is_some() => Some("flat"),
            _ => None,
        }
    }

    fn update(&mut self, event: Event<Action, Message>, cx: &mut Context<Message>) -> Flow {
        let mut flow = Flow::Stay;
        match event {
            Event::Shown => {
                self.view.fit_terminal(cx);
                let request = self.view.request(!self.mode.is_drawing());
                self.playback
                    .start_once(&self.start, request, &self.autosave, cx);
                self.playback.resume(cx.now);
            }
            Event::Hidden => {
                self.playback.suspend();
                self.keep_board(true, cx);
            }
            Event::Resized => self.view.fit_terminal(cx),
            Event::Action(action) => flow = self.act(action, cx),
            Event::Mouse(mouse) => self.follow_mouse(mouse),
            Event::Paste(_) if self.mode.is_touring() => {}
            Event::Paste(text) if dropped_path(&text).is_some() => {
                flow = Flow::Open(super::paste(text));
            }
            Event::Paste(text) => {
                self.playback.change(self.mode.let_go());
                self.reseeding.note_touch();
                self.playback.send(Command::Paste(text));
            }
            Event::Tick => self.playback.tick(cx.now),
            Event::Message(message) => flow = self.receive(message, cx),
            Event::Typed(_) => {}
        }
        self.publish(cx);
        flow
    }

    fn back(&mut self, cx: &mut Context<Message>) -> Flow {
        match &self.mode {
            Mode::Edit(editor) if editor.mode != CursorMode::Free => {
                self.playback.change(self.mode.let_go());
            }
            Mode::Edit(_) | Mode::Census(_) | Mode::Notes(_) => self.mode = Mode::Watch,
            Mode::Tour(_) => return Flow::Close,
            Mode::Watch if self.playback.seek_target().is_some() => self.playback.pause(),
            Mode::Watch => {
                self.keep_board(true, cx);
                return dialogs::leave(&self.autosave, cx);
            }
        }
        self.publish(cx);
        Flow::Stay
    }

    fn render(&mut self, area: Rect, buf: &mut Buffer, session: &Session) {
        let theme = &session.theme;
        let title = self.title();
        if let Some(report) = self.playback.report() {
            let marks = self.mode.marks(report, self.view.shown().zoom.scale);
            BoardWidget {
                view: &self.view,
                raster: &report.raster,
                marks,
                theme,
            }
            .render(self.view.area, buf, &mut self.cache);
        }
        let (_, beside) = panel::split(area, self.view.shows_panel());
        let playback = &self.playback;
        match &mut self.mode {
            Mode::Census(list) => {
                let whole = playback.identity();
                return ObjectPanel { whole, theme }.render(beside, buf, list);
            }
            Mode::Tour(tour) => return Caption { tour, session }.render(area, buf),
            Mode::Notes(notes) => notes.page(session).render(self.view.area, buf),
            Mode::Watch | Mode::Edit(_) => {}
        }
        let editor = self.mode.editor();
        if self.view.shows_panel() {
            let pointed = self.inspector.object();
            Panel {
                title: &title,
                playback,
                view: self.view.view(),
                editor,
                pointed,
                session,
            }
            .render(beside, buf);
        } else if !playback.is_playing() && editor.is_none() {
            StatusLine { playback, theme }.render(beside, buf);
        }
    }

    fn picture(&self) -> Option<Picture> {
        self.cache.picture()
    }

    fn deadline(&self) -> Option<Instant> {
        self.playback
            .deadline()
            .into_iter()
            .chain(self.view.deadline())
            .min()
    }

    fn chrome(&self) -> Chrome {
        board_view::chrome(self.view.shows_panel())
    }

    fn game(&self) -> Option<&'static Game> {
        Some(&GAME)
    }
}
