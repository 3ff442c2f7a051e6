//! The screen on which a board is watched and drawn in.

mod answers;
mod dialogs;
mod mouse;
mod panel;
#[cfg(test)]
mod tests;
mod time;

use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Instant;

use rand::Rng as _;
use ratatui::layout::Rect;

use super::editor::{Editor, Grip, Soup};
use super::graph::Graph;
use super::keys::{Action, Board, DRAWING, Sight, Tool, WATCHING};
use super::lab::{Lab, Order, Report};
use super::plan::Plan;
use super::scene::Scene;
use super::scout::Scout;
use super::view::{View, Zoom};
use super::{GAME, last_board};
use crate::life::Rule;
use crate::shell::{Canvas, Context, Event, Flow, Frame, Game, KeyTable, Screen, Session, Worker};
use answers::Message;
use mouse::Drag;
use time::Clock;

/// What can be switched off.
struct Shows {
    ages: bool,
    panel: bool,
}

pub(super) struct Live {
    /// What the board was begun from.
    plan: Plan,
    orders: Sender<Order>,
    /// The other end of `orders`, until the lab is started with it.
    unread_orders: Option<Receiver<Order>>,
    lab: Option<Worker>,
    report: Option<Report>,
    scout: Option<Scout>,
    graph: Graph,
    clock: Clock,
    view: View,
    /// The view that the lab takes its pictures for.
    sent_view: View,
    editor: Option<Editor>,
    drag: Option<Drag>,
    shows: Shows,
    /// Whether there is something to paste.
    has_copied: bool,
    has_unsaved_edits: bool,
}

/// Where the board is drawn on this terminal, beside the panel.
pub(super) fn board_area(session: &Session) -> Rect {
    panel::split(Frame::Bare.area(session.terminal), true).0
}

impl Live {
    pub(super) fn new(plan: Plan, session: &Session) -> Self {
        let (orders, unread_orders) = mpsc::channel();
        let view = plan.first_view(board_area(session));
        let mut live = Self {
            orders,
            unread_orders: Some(unread_orders),
            lab: None,
            report: None,
            scout: None,
            graph: Graph::default(),
            clock: Clock::new(!plan.is_empty() && !session.theme.less_motion),
            view,
            sent_view: view,
            editor: None,
            drag: None,
            shows: Shows {
                ages: true,
                panel: true,
            },
            has_copied: false,
            has_unsaved_edits: false,
            plan,
        };
        if live.plan.is_empty() {
            live.start_drawing();
        }
        live
    }

    /// Opens on a still board.
    pub(super) fn paused(mut self) -> Self {
        self.clock = Clock::new(false);
        self
    }

    fn start_lab(&mut self, cx: &mut Context<Message>) {
        let Some(orders) = self.unread_orders.take() else {
            return;
        };
        let (plan, view, store) = (self.plan.clone(), self.view, cx.store.clone());
        self.order(Order::Look);
        self.lab = Some(cx.spawn(move |job| {
            let lab = Lab::new(plan.build(), view, |answer| job.send(Message::Lab(answer)));
            let board = lab.serve(&orders);
            if let Err(report) = last_board::keep(store.as_ref(), &board) {
                job.warn(&report);
            }
        }));
    }

    fn order(&mut self, order: Order) {
        match order {
            Order::Edit(_) | Order::EditFurther(_) | Order::Stamp { .. } => {
                self.has_unsaved_edits = true;
            }
            Order::Copy(_) => self.has_copied = true,
            _ => {}
        }
        // The lab listens for as long as this screen lives.
        let _ = self.orders.send(order);
    }

    fn order_all(&mut self, orders: Vec<Order>) {
        for order in orders {
            self.order(order);
        }
    }

    fn rule(&self) -> Rule {
        self.report
            .as_ref()
            .map_or(self.plan.rule, |report| report.origin.rule)
    }

    fn act(&mut self, action: Action, cx: &mut Context<Message>) -> Flow {
        match action {
            Action::GoTo => return self.ask_generation(cx),
            Action::Time(time) => self.control_time(time, cx),
            Action::Sight(sight) => self.look(sight),
            Action::Board(board) => return self.change_board(board, cx),
            Action::Tool(tool) => self.use_tool(tool, cx),
            Action::Draw => self.start_drawing(),
        }
        Flow::Stay
    }

    fn look(&mut self, sight: Sight) {
        match sight {
            Sight::Pan(across, down) => self.view.scroll(across, down),
            Sight::ZoomIn => self.view.zoom_in(),
            Sight::ZoomOut => self.view.zoom_out(),
            Sight::FitPattern => self.order(Order::FindPattern),
            Sight::FitTorus => self.view = View::of_whole(self.view.torus, self.view.area),
            Sight::Colors => self.shows.ages = !self.shows.ages,
            Sight::Panel => self.shows.panel = !self.shows.panel,
        }
        if let Some(editor) = &self.editor {
            self.view.reveal(editor.cell());
        }
    }

    fn change_board(&mut self, action: Board, cx: &mut Context<Message>) -> Flow {
        let was_moving = self
            .editor
            .as_ref()
            .is_some_and(|editor| editor.grip == Grip::Moving);
        self.let_go();
        match action {
            Board::Library => return Self::ask_pattern(cx),
            Board::Size => return self.ask_size(cx),
            Board::Rule => return self.ask_rule(cx),
            Board::Open => return self.ask_file(cx),
            Board::Save => return self.ask_where_to_save(cx),
            // Letting go has undone the move already.
            Board::Undo | Board::Redo if was_moving => {}
            Board::Undo | Board::Redo => {
                self.pause();
                self.order(if action == Board::Undo {
                    Order::Undo
                } else {
                    Order::Redo
                });
            }
            Board::NewSoup => {
                let (percent, seed) = (self.plan.soup_percent(), cx.rng.next_u64());
                self.replace_board(Plan::soup(percent, seed, self.view.torus, self.rule()));
                self.play(!cx.theme.less_motion, cx.now);
            }
        }
        Flow::Stay
    }

    fn replace_board(&mut self, plan: Plan) {
        self.pause();
        self.order(Order::Replace(plan.clone()));
        self.plan = plan;
    }

    /// Opens the editor close enough to see single cells.
    fn start_drawing(&mut self) {
        self.pause();
        self.editor = Some(Editor::new(&self.view));
        if Zoom::BLOCKS.is_closer_than(self.view.zoom) {
            self.view.zoom = Zoom::BLOCKS;
        }
    }

    /// Puts what the lab holds on the cursor.
    fn take_up(&mut self) {
        self.pause();
        self.has_copied = true;
        self.editor
            .get_or_insert_with(|| Editor::new(&self.view))
            .grip = Grip::Holding;
    }

    fn let_go(&mut self) {
        self.drag = None;
        let orders = self.editor.as_mut().map(Editor::let_go);
        self.order_all(orders.unwrap_or_default());
    }

    fn apply_tool(&mut self, tool: Tool, cx: &mut Context<Message>) {
        let Some(editor) = &mut self.editor else {
            return;
        };
        let orders = editor.apply(tool, self.view.zoom.scale, || Soup {
            percent: self.plan.soup_percent(),
            seed: cx.rng.next_u64(),
        });
        self.order_all(orders);
    }

    /// A tool's key, which unlike the mouse may take the cursor out of view.
    fn use_tool(&mut self, tool: Tool, cx: &mut Context<Message>) {
        self.apply_tool(tool, cx);
        if let Some(editor) = &self.editor {
            self.view.reveal(editor.cell());
        }
        if matches!(tool, Tool::Copy | Tool::Cut) {
            let key = cx
                .settings
                .keymap
                .name(&DRAWING, &[Action::Tool(Tool::Paste)]);
            cx.notify(format!("Copied: {key} takes it up"));
        }
    }

    /// Fits the view to the terminal, and has the lab follow it.
    fn settle_view(&mut self, area: Rect) {
        let (board, _) = panel::split(area, self.shows.panel);
        if board != self.view.area && self.view == View::of_whole(self.view.torus, self.view.area) {
            self.view = View::of_whole(self.view.torus, board);
        }
        self.view.area = board;
        if self.view != self.sent_view {
            self.sent_view = self.view;
            self.order(Order::View(self.view));
        }
    }
}

impl Drop for Live {
    /// The board is kept when the screen goes, and must not be missing what was being moved.
    fn drop(&mut self) {
        self.let_go();
    }
}

impl Screen for Live {
    type Action = Action;
    type Message = Message;

    const HOVERS: bool = true;

    fn title(&self) -> String {
        self.plan.name.clone()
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
                self.start_lab(cx);
                self.resume(cx.now);
            }
            Event::Hidden => self.suspend(),
            Event::Action(action) => flow = self.act(action, cx),
            Event::Mouse(mouse) => self.follow_mouse(mouse, cx),
            Event::Paste(text) => {
                self.let_go();
                self.order(Order::HoldText(text));
            }
            Event::Tick => self.tick(cx.now),
            Event::Message(message) => flow = self.receive(message, cx),
            Event::Resized | Event::Typed(_) => {}
        }
        self.settle_view(cx.area());
        flow
    }

    fn back(&mut self, cx: &mut Context<Message>) -> Flow {
        match &self.editor {
            Some(editor) if editor.grip == Grip::Free => self.editor = None,
            Some(_) => self.let_go(),
            None if self.journey().is_some() => self.pause(),
            None => return self.leave(cx),
        }
        Flow::Stay
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect) {
        if let Some(report) = &self.report {
            let marks = self
                .editor
                .as_ref()
                .map(|editor| editor.marks(report.held.as_deref()));
            let scene = Scene {
                view: &self.view,
                picture: &report.picture,
                marks: marks.unwrap_or_default(),
                shows_ages: self.shows.ages,
            };
            scene.draw(canvas);
        }
        let (_, beside) = panel::split(area, self.shows.panel);
        if self.shows.panel {
            self.draw_panel(canvas, beside);
        } else {
            self.draw_status_line(canvas, beside);
        }
    }

    fn deadline(&self) -> Option<Instant> {
        self.clock.deadline()
    }

    fn frame(&self) -> Frame {
        Frame::Bare
    }

    fn game(&self) -> Option<&'static Game> {
        Some(&GAME)
    }
}
