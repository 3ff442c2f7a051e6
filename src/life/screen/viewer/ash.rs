//! What is on the board, by name: the list of its objects, and the one under the cursor.

use std::collections::HashSet;
use std::sync::{Arc, mpsc};

use crossterm::event::{MouseEvent, MouseEventKind};
use ratatui::layout::{Margin, Position, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::Line;

use super::time::Motion;
use super::{Message, Viewer, panel};
use crate::life::catalog::object_name;
use crate::life::engine::census::{Census, Group, identify};
use crate::life::rules::{Board, Object};
use crate::life::screen::graph::brief;
use crate::life::screen::keys::{Action, Ash, WATCHING};
use crate::life::screen::objects::{self, PICTURE};
use crate::life::screen::simulation::{Command, Report};
use crate::life::screen::view::{Point, Zoom};
use crate::shell::{self, Canvas, Context, Job, Worker};
use crate::text::grouped;

/// How many kinds of object the notice of a settled board names.
const SUMMED_UP: usize = 3;

pub(super) struct AshList {
    _counter: Worker,
    census: Option<Census>,
    selected: usize,
    visits: usize,
    /// The dots of the selected kind, and the selection and scale that they are for.
    lit: (HashSet<Point>, Option<(usize, u64)>),
    /// Where the rows were last drawn, and the first of them.
    shown: (Rect, usize),
}

impl AshList {
    fn groups(&self) -> &[Group] {
        self.census.as_ref().map_or(&[], |census| &census.groups)
    }

    pub(super) fn lit(&self) -> Option<&HashSet<Point>> {
        self.lit.1.map(|_| &self.lit.0)
    }
}

pub(super) struct Pointed {
    /// The cell, and the timeline and generation that it was pointed at in.
    place: (Point, Arc<Board>, u64),
    pub(super) object: Option<Arc<Object>>,
    _identifier: Worker,
}

impl Viewer {
    /// Runs `work` on a worker, with the board on screen.
    fn examine(
        &mut self,
        cx: &mut Context<Message>,
        work: impl FnOnce(&Board, &Job<Message>) + Send + 'static,
    ) -> Worker {
        let (sender, receiver) = mpsc::channel();
        self.send(Command::Snapshot(sender));
        cx.spawn(move |job| {
            if let Ok((board, _)) = shell::recv(&receiver) {
                work(&board, job);
            }
        })
    }

    fn count(&mut self, cx: &mut Context<Message>) -> Worker {
        self.examine(cx, |board, job| {
            let census = Census::take(board, || !job.is_cancelled());
            job.send(Message::Counted(census.map_err(|error| error.to_string())));
        })
    }

    pub(super) fn use_ash_list(&mut self, action: Ash, cx: &mut Context<Message>) {
        let Some(list) = &mut self.ash else {
            self.pause();
            self.summing_up = None;
            self.shows_panel = true;
            self.ash = Some(AshList {
                _counter: self.count(cx),
                census: None,
                selected: 0,
                visits: 0,
                lit: (HashSet::new(), None),
                shown: (Rect::ZERO, 0),
            });
            return;
        };
        match action {
            Ash::List => self.ash = None,
            Ash::Select(by) => {
                let count = list.groups().len().max(1) as isize;
                (list.selected, list.visits) =
                    ((list.selected as isize + by).rem_euclid(count) as usize, 0);
            }
            Ash::Visit => {
                let Some(group) = list.groups().get(list.selected) else {
                    return;
                };
                let cells = &group.places[list.visits % group.places.len()];
                self.view.centre_on(cells[cells.len() / 2]);
                if Zoom::HALF_BLOCKS.is_closer_than(self.view.zoom) {
                    self.view.zoom = Zoom::HALF_BLOCKS;
                }
                list.visits += 1;
                self.take_over();
            }
        }
    }

    /// Whether the list has taken the event.
    pub(super) fn follow_ash_mouse(&mut self, mouse: MouseEvent) -> bool {
        let place = Position::new(mouse.column, mouse.row);
        let Some(list) = self
            .ash
            .as_mut()
            .filter(|list| list.shown.0.contains(place))
        else {
            return false;
        };
        let wanted = match mouse.kind {
            MouseEventKind::Down(_) => {
                list.shown.1 + usize::from(place.y - list.shown.0.y) / PICTURE.1
            }
            MouseEventKind::ScrollUp => list.selected.saturating_sub(1),
            MouseEventKind::ScrollDown => list.selected + 1,
            _ => return false,
        };
        list.selected = wanted.min(list.groups().len().saturating_sub(1));
        true
    }

    /// Has the objects counted when the board is first seen to have settled.
    pub(super) fn announce_ash(&mut self, cx: &mut Context<Message>) {
        let origin = self
            .report
            .as_ref()
            .map(|report| report.origin.generation());
        let since = self
            .verdict()
            .filter(|cycle| !cycle.is_extinction)
            .map(|cycle| cycle.start)
            .or(self.settling());
        let has_settled = since > origin && !self.reseeds;
        if has_settled != std::mem::replace(&mut self.has_settled, has_settled) {
            self.summing_up = (has_settled && self.ash.is_none()).then(|| self.count(cx));
        }
    }

    pub(super) fn take_census(
        &mut self,
        census: Result<Census, String>,
        cx: &mut Context<Message>,
    ) {
        match (&mut self.ash, census) {
            (Some(list), Ok(census)) => list.census = Some(census),
            (Some(_), Err(error)) => {
                self.ash = None;
                cx.warn(format!("The objects cannot be listed: {error}"));
            }
            (None, Ok(census)) if !census.groups.is_empty() => {
                let kind = |group: &Group| {
                    format!(
                        "{} ×{}",
                        objects::name(&group.object),
                        grouped(group.places.len() as u64)
                    )
                };
                let kinds: Vec<String> = census.groups.iter().take(SUMMED_UP).map(kind).collect();
                let key = cx
                    .settings
                    .keymap
                    .name(&WATCHING, &[Action::Ash(Ash::List)]);
                cx.notify(format!(
                    "Settled: {}. {key} lists everything",
                    kinds.join(", ")
                ));
            }
            (None, _) => {}
        }
    }

    /// Has the object under the cursor identified, or that under the mouse while the board is still.
    pub(super) fn settle_pointed(&mut self, cx: &mut Context<Message>) {
        let is_still =
            self.pacer.motion == Motion::Paused && self.rolled.is_none() && self.ash.is_none();
        let cell = match &self.editor {
            Some(editor) => Some(editor.cell()).filter(|_| !editor.is_holding()),
            None => self.hovered.filter(|_| is_still),
        };
        // A large torus is not copied for every move of the cursor.
        let is_at_hand = |report: &&Report| {
            report.present.is_some() || report.generation == report.origin.generation()
        };
        let report = self
            .report
            .as_ref()
            .filter(is_at_hand)
            .filter(|report| report.goal.is_none());
        let Some((cell, report)) = cell
            .zip(report)
            .filter(|(cell, report)| report.raster.is_lit_near(*cell))
        else {
            self.pointed = None;
            return;
        };
        let is_same = |(own, origin, generation): &(Point, Arc<Board>, u64)| {
            *own == cell && Arc::ptr_eq(origin, &report.origin) && *generation == report.generation
        };
        if self
            .pointed
            .as_ref()
            .is_some_and(|pointed| is_same(&pointed.place))
        {
            return;
        }
        let place = (cell, Arc::clone(&report.origin), report.generation);
        let identifier = self.examine(cx, move |board, job| {
            if let Ok(Some(group)) = identify(board, cell.0, cell.1, || !job.is_cancelled()) {
                job.send(Message::Identified(group.object));
            }
        });
        self.pointed = Some(Pointed {
            place,
            object: None,
            _identifier: identifier,
        });
    }

    /// Keeps the lit dots in step with the selection and the zoom.
    pub(super) fn light_ash(&mut self) {
        let (Some(list), scale) = (&mut self.ash, self.view.zoom.scale) else {
            return;
        };
        if let Some(group) = list
            .groups()
            .get(list.selected)
            .filter(|_| list.lit.1 != Some((list.selected, scale)))
        {
            let first = |cell: i64| cell - cell.rem_euclid(scale as i64);
            let dots = group
                .places
                .iter()
                .flatten()
                .map(|&(x, y)| (first(x), first(y)));
            list.lit = (dots.collect(), Some((list.selected, scale)));
        }
    }

    pub(super) fn draw_ash_list(&mut self, canvas: &mut Canvas, area: Rect) {
        let (Some(list), theme) = (&mut self.ash, canvas.theme) else {
            return;
        };
        let inside = canvas.panel(area, "Objects");
        let Some(census) = &list.census else {
            return canvas.text("Counting…".fg(theme.muted), inside.inner(Margin::new(1, 0)));
        };
        let capacity = (usize::from(inside.height.saturating_sub(1)) / PICTURE.1).max(1);
        let first = list
            .shown
            .1
            .clamp((list.selected + 1).saturating_sub(capacity), list.selected);
        list.shown = (inside, first);
        let width = inside.width.saturating_sub(PICTURE.0 as u16 + 3);
        for (index, group) in census.groups.iter().enumerate().skip(first).take(capacity) {
            let (object, is_selected) = (&group.object, index == list.selected);
            let place = Rect::new(
                inside.x,
                inside.y + ((index - first) * PICTURE.1) as u16,
                inside.width,
                PICTURE.1 as u16,
            );
            let count = format!(" {}", grouped(group.places.len() as u64));
            let room = width.saturating_sub(count.len() as u16);
            let name = object_name(object).map_or_else(
                || format!("{} cells", object.cells.population()),
                str::to_owned,
            );
            let name = format!("{:1$}", panel::shortened(&name, room), usize::from(room));
            let behaviour = objects::behaviour(object);
            let behaviour = if behaviour.len() > usize::from(width) {
                behaviour.replace("period ", "p")
            } else {
                behaviour
            };
            let words = [
                Line::from(vec![name.into(), count.bold()]),
                behaviour.fg(theme.muted).into(),
            ];
            for (row, (words, place)) in words.into_iter().zip(place.rows()).enumerate() {
                let color = if is_selected { theme.gold } else { theme.green };
                let mut line =
                    Line::from(format!(" {} ", objects::picture_row(object, row)).fg(color));
                line.extend(words);
                canvas.text(line, place);
                if is_selected {
                    canvas.buffer.set_style(place, theme.selected());
                    // In reverse video the picture would be its own negative.
                    let style = Style::from(theme.gold).not_reversed();
                    let width = PICTURE.0 as u16 + 1;
                    canvas.buffer.set_style(Rect { width, ..place }, style);
                }
            }
        }
        let below = census.groups.len().saturating_sub(first + capacity);
        let foot = match (below, census.unsettled) {
            (1.., _) => format!("↓ {below} more"),
            (_, 0) if census.groups.is_empty() => "Nothing".to_owned(),
            (_, 0) => String::new(),
            (_, cells) => format!("{} cells unsettled", brief(cells as f64)),
        };
        canvas.text(
            format!(" {foot}").fg(theme.muted),
            inside.rows().next_back().unwrap_or_default(),
        );
    }
}
