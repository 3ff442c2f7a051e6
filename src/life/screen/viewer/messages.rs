//! Messages from the workers and the dialogs.

use std::sync::Arc;

use super::Viewer;
use super::time::Motion;
use crate::life::catalog::LibraryPattern;
use crate::life::engine::census::Census;
use crate::life::engine::cycle::Cycle;
use crate::life::rules::edit::Edit;
use crate::life::rules::{Object, Rule, Topology};
use crate::life::screen::editor::Mode;
use crate::life::screen::keys::{Action, Board, DRAWING, Tool, WATCHING};
use crate::life::screen::lookahead::{Finding, Lookahead};
use crate::life::screen::simulation::{Command, Report, Response};
use crate::life::screen::start::Start;
use crate::shell::{Context, Flow};

pub(crate) enum Message {
    Simulation(Response),
    Found(Finding),
    Counted(Result<Census, String>),
    Identified(Arc<Object>),
    GoTo(u64),
    Chose(LibraryPattern),
    Topology(Topology),
    Rule(Rule),
    Opened(Start),
    Saved,
    Leave,
}

impl Viewer {
    pub(super) fn receive(&mut self, message: Message, cx: &mut Context<Message>) -> Flow {
        match message {
            Message::Simulation(Response::Report(report)) => self.take_report(report, cx),
            Message::Simulation(Response::Holding(width, height)) => self.hold(width, height),
            Message::Simulation(Response::Copied(rle)) => self.copy(rle, cx),
            Message::Counted(census) => self.take_census(census, cx),
            Message::Identified(object) => {
                if let Some(pointed) = &mut self.pointed {
                    pointed.object = Some(object);
                }
            }
            Message::Simulation(Response::Notice(text)) => cx.notify(text),
            Message::Simulation(Response::Error(text)) => {
                cx.warn(text);
                // The view was set for a new board, which has been refused.
                let topology = self.report.as_ref().map(|report| report.origin.topology());
                if let Some(topology) = topology.filter(|&topology| topology != self.view.topology)
                {
                    self.follow_topology(topology);
                }
            }
            Message::Simulation(Response::NothingLifted) => {
                if let Some(editor) = &mut self.editor {
                    editor.mode = Mode::Free;
                }
            }
            Message::Simulation(Response::Stopped(text)) => {
                self.pause();
                cx.warn(text);
            }
            Message::Simulation(Response::Failed(error)) => {
                cx.warn(format!("{}: {error}", self.start.name));
                return Flow::Close;
            }
            Message::Found(finding) => {
                if let Some(lookahead) = &mut self.lookahead {
                    lookahead.take(finding);
                }
                self.share_cycle();
                self.take_stock(cx);
            }
            Message::GoTo(generation) => self.go_to(generation),
            Message::Chose(entry) => match entry.pattern() {
                Ok(pattern) => self.pause_for(Command::Hold(pattern)),
                Err(error) => cx.warn(error.to_string()),
            },
            Message::Topology(topology) => self.send(Command::Edit(Edit::Topology(topology))),
            Message::Rule(rule) => self.send(Command::Edit(Edit::Rule(rule))),
            Message::Opened(start) => {
                start.warning().inspect(|warning| cx.warn(warning));
                self.show_start(&start);
                self.replace_board(start, cx);
            }
            Message::Saved => {}
            Message::Leave => return Flow::Close,
        }
        Flow::Stay
    }

    /// No terminal says whether it has taken the text, so the notice names the other ways.
    fn copy(&self, rle: String, cx: &mut Context<Message>) {
        if let Err(report) = cx.copy(rle) {
            return cx.warn(format!("Not on the system's clipboard: {report}"));
        }
        let keymap = &cx.settings.keymap;
        let save = [Action::Board(Board::Save)];
        let notice = if self.editor.is_some() {
            let paste = keymap.name(&DRAWING, &[Action::Tool(Tool::Paste)]);
            let save = keymap.name(&DRAWING, &save);
            format!(
                "{paste} takes it up here. Offered to the terminal's clipboard; {save} saves a file"
            )
        } else {
            let save = keymap.name(&WATCHING, &save);
            format!("Offered to the terminal's clipboard; if nothing pastes, {save} saves a file")
        };
        cx.notify(notice);
    }

    fn take_report(&mut self, report: Report, cx: &mut Context<Message>) {
        let (last, topology) = (self.report.take(), report.origin.topology());
        let is_new_topology = last
            .as_ref()
            .is_some_and(|last| last.origin.topology() != topology);
        if is_new_topology && self.view.topology != topology {
            self.follow_topology(topology);
        }
        self.lookahead
            .take_if(|lookahead| !Arc::ptr_eq(&lookahead.origin, &report.origin));
        self.camera.cuts |= report.is_jump;
        self.pacer.note_report(&report, cx.now);
        let has_moved = last.is_none_or(|last| last.generation != report.generation);
        let population = report.population;
        self.report = Some(report);
        if has_moved || self.camera.cuts {
            self.aim(cx.now);
        }
        self.keep_board(false, cx);
        self.take_stock(cx);
        if has_moved && self.pacer.motion == Motion::Forwards {
            self.consider_moving_on(population, cx);
        }
    }

    /// Keeps the searches ahead of the board, and acts on what they have found.
    fn take_stock(&mut self, cx: &mut Context<Message>) {
        let Some(report) = self.report.as_ref().filter(|_| self.tour.is_none()) else {
            return;
        };
        let lookahead = self
            .lookahead
            .get_or_insert_with(|| Lookahead::new(Arc::clone(&report.origin)));
        lookahead.follow(report.generation, cx, Message::Found);
        self.announce_ash(cx);
        self.stop_at_an_end();
    }

    pub(super) fn share_cycle(&mut self) {
        if let Some(lookahead) = &self.lookahead
            && let Some(cycle) = lookahead.cycle
        {
            self.send(Command::SetCycle(Arc::clone(&lookahead.origin), cycle));
        }
    }

    /// The cycle, if the board has come far enough to have shown it.
    pub(super) fn verdict(&self) -> Option<Cycle> {
        let generation = self.report.as_ref()?.generation;
        self.lookahead
            .as_ref()?
            .cycle
            .filter(|cycle| cycle.evident_at() <= generation)
    }

    /// The generation from which nothing new happens on the plane, if the board has come so far.
    pub(super) fn settling(&self) -> Option<u64> {
        let report = self.report.as_ref()?;
        let has_come = |&generation: &u64| {
            (report.origin.generation() < generation) && generation <= report.generation
        };
        self.lookahead.as_ref()?.settling.filter(has_come)
    }
}
