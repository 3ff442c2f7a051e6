//! Messages from the workers and the dialogs.

use std::sync::Arc;

use super::Viewer;
use crate::life::catalog::LibraryPattern;
use crate::life::engine::cycle::Cycle;
use crate::life::rules::edit::Edit;
use crate::life::screen::cycle_search::CycleSearch;
use crate::life::screen::editor::{Editor, Mode};
use crate::life::screen::graph::Graph;
use crate::life::screen::simulation::{Command, Report, Response};
use crate::life::screen::start::Start;
use crate::life::screen::view::View;
use crate::life::{Rule, Size};
use crate::shell::{Context, Flow};

pub(crate) enum Message {
    Simulation(Response),
    Cycle(Cycle),
    GoTo(u64),
    Chose(LibraryPattern),
    Resize(Size),
    Rule(Rule),
    /// The rule is not among those with a name.
    TypeRule,
    Opened(Start),
    Saved,
    Leave,
}

impl Viewer {
    pub(super) fn receive(&mut self, message: Message, cx: &mut Context<Message>) -> Flow {
        match message {
            Message::Simulation(Response::Report(report)) => self.take_report(report, cx),
            Message::Simulation(Response::Found(Some(area))) => self.view.fit(area),
            Message::Simulation(Response::Found(None)) => cx.notify("The board is empty"),
            Message::Simulation(Response::Holding) => self.hold(),
            Message::Simulation(Response::Notice(text)) => cx.notify(text),
            Message::Simulation(Response::Error(text)) => cx.warn(text),
            Message::Cycle(cycle) => self.take_cycle(cycle),
            Message::GoTo(generation) => self.go_to(generation),
            Message::Chose(entry) => match entry.pattern() {
                Ok(pattern) => {
                    self.hold();
                    self.send(Command::Hold(pattern));
                }
                Err(error) => cx.warn(error.to_string()),
            },
            Message::Resize(size) => self.send(Command::Edit(Edit::Resize(size))),
            Message::Rule(rule) => self.send(Command::Edit(Edit::Rule(rule))),
            Message::TypeRule => return self.ask_rule_in_words(cx),
            Message::Opened(start) => {
                start.warning().inspect(|&warning| cx.warn(warning));
                (self.view, self.editor) = (start.first_view(self.view.area), None);
                self.graph = Graph::default();
                self.replace_board(start, cx);
            }
            Message::Saved => {}
            Message::Leave => return Flow::Close,
        }
        Flow::Stay
    }

    fn take_report(&mut self, report: Report, cx: &mut Context<Message>) {
        let last = self.report.as_ref();
        let size = report.origin.size();
        if last.is_some_and(|last| last.origin.size() != size) && self.view.torus != size {
            self.follow_size(size);
        }
        let is_same_timeline = |search: &CycleSearch| Arc::ptr_eq(&search.origin, &report.origin);
        let search = self.search.take().filter(is_same_timeline);
        let search = self
            .search
            .insert(search.unwrap_or_else(|| CycleSearch::new(Arc::clone(&report.origin))));
        search.follow(&report, cx, Message::Cycle);
        self.graph.record(report.generation, report.population);
        self.pacer.note_report(&report, cx.now);
        self.report = Some(report);
        self.keep_board(false, cx);
        self.stop_at_an_end();
    }

    fn follow_size(&mut self, size: Size) {
        let whole = View::of_whole(size, self.view.area);
        let was_whole = View::of_whole(self.view.torus, self.view.area).zoom == self.view.zoom;
        let keeps_zoom = !was_whole && self.view.zoom.is_closer_than(whole.zoom);
        self.view = if keeps_zoom {
            View::new(size, whole.area, self.view.zoom)
        } else {
            whole
        };
        if let Some(editor) = &mut self.editor {
            let held = Some(editor.mode).filter(|_| editor.is_holding());
            *editor = Editor::new(&self.view);
            editor.mode = held.unwrap_or(Mode::Free);
        }
    }

    fn take_cycle(&mut self, cycle: Cycle) {
        if let Some(search) = &mut self.search {
            search.cycle = Some(cycle);
        }
        self.share_cycle();
        self.stop_at_an_end();
    }

    pub(super) fn share_cycle(&mut self) {
        if let Some(search) = &self.search
            && let Some(cycle) = search.cycle
        {
            self.send(Command::SetCycle(Arc::clone(&search.origin), cycle));
        }
    }

    pub(super) fn verdict(&self) -> Option<Cycle> {
        self.search
            .as_ref()?
            .verdict(self.report.as_ref()?.generation)
    }
}
