//! Names what is on the board unasked: the object that is pointed at, and a settled board's ash.

use std::sync::Arc;

use super::{Message, Playback, object_list};
use crate::life::engine::census::{Census, Group, identify};
use crate::life::picture::Point;
use crate::life::rules::{Board, Object};
use crate::life::screen::keys::{Action, ListAction, WATCHING};
use crate::life::screen::objects;
use crate::life::screen::simulation::Report;
use crate::shell::{Context, Session, Worker};
use crate::text::grouped;

/// How many kinds of object the notice of a settled board names.
const SUMMED_UP: usize = 3;

#[derive(Default)]
pub(super) struct Inspector {
    /// The cell that the mouse was last over.
    pub(super) hovered: Option<Point>,
    pointed: Option<Pointed>,
    has_settled: bool,
    /// The worker that counts the objects for the notice that the board has settled.
    counter: Option<Worker>,
}

struct Pointed {
    cell: Point,
    origin: Arc<Board>,
    generation: u64,
    object: Option<Arc<Object>>,
    _identifier: Worker,
}

impl Inspector {
    pub(super) fn object(&self) -> Option<&Object> {
        self.pointed.as_ref()?.object.as_deref()
    }

    pub(super) fn take_object(&mut self, object: Arc<Object>) {
        if let Some(pointed) = &mut self.pointed {
            pointed.object = Some(object);
        }
    }

    /// Has the object at `cell` identified, unless that is under way or done.
    pub(super) fn point_at(
        &mut self,
        cell: Option<Point>,
        playback: &Playback,
        cx: &mut Context<Message>,
    ) {
        let target = cell.zip(playback.report());
        let Some((cell, report)) = target.filter(|&(cell, report)| is_worth_a_look(cell, report))
        else {
            self.pointed = None;
            return;
        };
        let is_same = |pointed: &Pointed| {
            pointed.cell == cell
                && Arc::ptr_eq(&pointed.origin, &report.origin)
                && pointed.generation == report.generation
        };
        if self.pointed.as_ref().is_some_and(is_same) {
            return;
        }
        let identifier = playback.examine(cx, move |board, job| {
            if let Ok(Some(group)) = identify(board, cell.0, cell.1, || !job.is_cancelled()) {
                job.send(Message::Identified(group.object));
            }
        });
        self.pointed = Some(Pointed {
            cell,
            origin: Arc::clone(&report.origin),
            generation: report.generation,
            object: None,
            _identifier: identifier,
        });
    }

    /// Has the objects counted when the board is first seen to have settled, unless `is_quiet`.
    pub(super) fn watch_for_settling(
        &mut self,
        playback: &Playback,
        is_quiet: bool,
        cx: &mut Context<Message>,
    ) {
        let origin = playback.report().map(|report| report.origin.generation());
        let cycle = playback.cycle().filter(|cycle| !cycle.is_extinction);
        let has_settled = cycle.map(|cycle| cycle.start).or(playback.settled_at()) > origin;
        if has_settled != self.has_settled {
            self.has_settled = has_settled;
            self.counter = (has_settled && !is_quiet).then(|| object_list::count(playback, cx));
        }
    }

    pub(super) fn call_off_summary(&mut self) {
        self.counter = None;
    }
}

/// A large torus is not copied for every move of the cursor.
fn is_worth_a_look(cell: Point, report: &Report) -> bool {
    let is_at_hand = report.present.is_some() || report.generation == report.origin.generation();
    is_at_hand && report.goal.is_none() && report.raster.is_lit_near(cell)
}

/// Gives the notice that the board has settled.
pub(super) fn sum_up(census: &Census, session: &mut Session) {
    if census.groups.is_empty() {
        return;
    }
    let kind = |group: &Group| {
        format!(
            "{} ×{}",
            objects::name(&group.object),
            grouped(group.places.len() as u64)
        )
    };
    let kinds: Vec<String> = census.groups.iter().take(SUMMED_UP).map(kind).collect();
    let key = session.key(&WATCHING, Action::List(ListAction::Toggle));
    session.notify(format!(
        "Settled: {}. {key} lists everything",
        kinds.join(", ")
    ));
}
