//! What the screen does when the lab, the scout or a dialog answers.

use std::sync::Arc;

use super::Live;
use crate::life::cycle::Cycle;
use crate::life::edit::Edit;
use crate::life::library::Entry;
use crate::life::screen::editor::{Editor, Grip};
use crate::life::screen::graph::Graph;
use crate::life::screen::lab::{Answer, Order, Report};
use crate::life::screen::plan::Plan;
use crate::life::screen::scout::Scout;
use crate::life::screen::view::View;
use crate::life::{Rule, Size};
use crate::shell::{Context, Flow};

pub(crate) enum Message {
    Lab(Answer),
    Cycle(Cycle),
    GoTo(u64),
    Chose(Entry),
    Resize(Size),
    Rule(Rule),
    /// The rule is not among those with a name.
    TypeRule,
    Opened(Plan),
    Saved,
    Leave,
}

impl Live {
    pub(super) fn receive(&mut self, message: Message, cx: &mut Context<Message>) -> Flow {
        match message {
            Message::Lab(Answer::Report(report)) => self.take_report(report, cx),
            Message::Lab(Answer::Found(Some(area))) => self.view.fit(area),
            Message::Lab(Answer::Found(None)) => cx.notify("The board is empty"),
            Message::Lab(Answer::Holding) => self.take_up(),
            Message::Lab(Answer::Notice(text)) => cx.notify(text),
            Message::Lab(Answer::Refusal(text)) => cx.warn(text),
            Message::Cycle(cycle) => self.take_cycle(cycle),
            Message::GoTo(generation) => self.go_to(generation),
            Message::Chose(entry) => match entry.pattern() {
                Ok(pattern) => {
                    self.take_up();
                    self.order(Order::Hold(pattern));
                }
                Err(error) => cx.warn(error.to_string()),
            },
            Message::Resize(size) => self.order(Order::Edit(Edit::Resize(size))),
            Message::Rule(rule) => self.order(Order::Edit(Edit::Rule(rule))),
            Message::TypeRule => return self.ask_rule_in_words(cx),
            Message::Opened(plan) => {
                (self.view, self.editor) = (plan.first_view(self.view.area), None);
                (self.graph, self.has_unsaved_edits) = (Graph::default(), false);
                self.replace_board(plan);
            }
            Message::Saved => self.has_unsaved_edits = false,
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
        let is_same_timeline = |scout: &Scout| Arc::ptr_eq(&scout.origin, &report.origin);
        let scout = self.scout.take().filter(is_same_timeline);
        let scout = self
            .scout
            .insert(scout.unwrap_or_else(|| Scout::new(Arc::clone(&report.origin))));
        scout.follow(&report, cx, Message::Cycle);
        self.graph.record(report.generation, report.population);
        self.clock.hear(&report, cx.now);
        self.report = Some(report);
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
            let grip = if editor.is_holding() {
                editor.grip
            } else {
                Grip::Free
            };
            *editor = Editor {
                grip,
                ..Editor::new(&self.view)
            };
        }
    }

    fn take_cycle(&mut self, cycle: Cycle) {
        if let Some(scout) = &mut self.scout {
            scout.cycle = Some(cycle);
        }
        self.share_cycle();
        self.stop_at_an_end();
    }

    pub(super) fn share_cycle(&mut self) {
        if let Some(Scout {
            origin,
            cycle: Some(cycle),
            ..
        }) = &self.scout
        {
            self.order(Order::Learn(Arc::clone(origin), *cycle));
        }
    }

    pub(super) fn verdict(&self) -> Option<Cycle> {
        self.scout
            .as_ref()?
            .verdict(self.report.as_ref()?.generation)
    }
}
