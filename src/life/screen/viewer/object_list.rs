//! The list of the objects on the board, which lights up the kind that is selected.

use std::collections::HashSet;

use crossterm::event::MouseEvent;
use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Position, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Text};
use ratatui::widgets::{StatefulWidget, Widget};

use super::panel::{first_that_fits, shortened};
use super::{Message, Playback};
use crate::life::catalog::object_name;
use crate::life::engine::census::{Census, Group};
use crate::life::formats::apgcode;
use crate::life::picture::{Marks, Point};
use crate::life::rules::Patch;
use crate::life::screen::graph::brief;
use crate::life::screen::objects::{self, Identity, Thumbnail};
use crate::shell::widgets::{click, cycled, panel, scroll};
use crate::shell::{Context, Theme, Worker};
use crate::text::grouped;

/// A kind has a row each for its name, its behaviour and its apgcode.
const ENTRY_HEIGHT: u16 = 3;
const THUMBNAIL_WIDTH: u16 = 4;

/// Takes a census of the board on screen.
pub(super) fn count(playback: &Playback, cx: &mut Context<Message>) -> Worker {
    playback.examine(cx, |board, job| {
        let census = Census::take(board, || !job.is_cancelled());
        job.send(Message::Counted(census.map_err(|error| error.to_string())));
    })
}

pub(super) struct ObjectList {
    _counter: Worker,
    pub(super) census: Option<Census>,
    selected: usize,
    /// How many copies of the selected kind have been gone to.
    visits: usize,
    lit: Option<LitDots>,
    /// Where the entries were last drawn, and the first of them.
    area: Rect,
    first_shown: usize,
}

/// The dots of one kind at one scale.
struct LitDots {
    kind: usize,
    scale: u64,
    dots: HashSet<Point>,
}

impl ObjectList {
    pub(super) fn counting(playback: &Playback, cx: &mut Context<Message>) -> Self {
        Self {
            _counter: count(playback, cx),
            census: None,
            selected: 0,
            visits: 0,
            lit: None,
            area: Rect::ZERO,
            first_shown: 0,
        }
    }

    fn groups(&self) -> &[Group] {
        self.census.as_ref().map_or(&[], |census| &census.groups)
    }

    pub(super) fn select(&mut self, by: isize) {
        self.selected = cycled(self.selected, by, self.groups().len());
        self.visits = 0;
    }

    /// A cell of each copy of the selected kind in turn.
    pub(super) fn next_place(&mut self) -> Option<Point> {
        let places = &self.groups().get(self.selected)?.places;
        let cells = &places[self.visits % places.len()];
        let cell = cells[cells.len() / 2];
        self.visits += 1;
        Some(cell)
    }

    pub(super) fn selected_cells(&self) -> Option<Patch> {
        Some(
            self.groups()
                .get(self.selected)?
                .object
                .cells
                .clone()
                .into(),
        )
    }

    /// Says whether the list has taken the event.
    pub(super) fn follow_mouse(&mut self, mouse: MouseEvent) -> bool {
        if !self.area.contains(Position::new(mouse.column, mouse.row)) {
            return false;
        }
        let wanted = match (click(mouse), scroll(mouse)) {
            (Some(place), _) => {
                self.first_shown + usize::from((place.y - self.area.y) / ENTRY_HEIGHT)
            }
            (None, 0) => return false,
            (None, by) => self.selected.saturating_add_signed(by),
        };
        self.selected = wanted.min(self.groups().len().saturating_sub(1));
        true
    }

    /// Lights up the selected kind, in a view whose dots are `scale` cells wide.
    pub(super) fn marks(&mut self, scale: u64) -> Marks<'_> {
        let kind = self.selected;
        self.lit
            .take_if(|lit| lit.kind != kind || lit.scale != scale);
        if let (None, Some(group)) = (&self.lit, self.groups().get(kind)) {
            let first = |cell: i64| cell - cell.rem_euclid(scale as i64);
            let dots = group
                .places
                .iter()
                .flatten()
                .map(|&(x, y)| (first(x), first(y)))
                .collect();
            self.lit = Some(LitDots { kind, scale, dots });
        }
        Marks {
            lit: self.lit.as_ref().map(|lit| &lit.dots),
            ..Marks::default()
        }
    }
}

pub(super) struct ObjectPanel<'a> {
    /// What the whole pattern is. It explains the cells of a gun or a puffer, which are no object.
    pub(super) whole: Option<Identity>,
    pub(super) theme: &'a Theme,
}

impl StatefulWidget for ObjectPanel<'_> {
    type State = ObjectList;

    fn render(self, area: Rect, buf: &mut Buffer, list: &mut ObjectList) {
        let theme = self.theme;
        let block = panel("Objects", theme);
        let inside = block.inner(area);
        block.render(area, buf);
        let Some(census) = &list.census else {
            return "Counting…"
                .fg(theme.muted)
                .render(inside.inner(Margin::new(1, 0)), buf);
        };
        let capacity = usize::from(inside.height.saturating_sub(1) / ENTRY_HEIGHT).max(1);
        list.area = inside;
        list.first_shown = list
            .first_shown
            .clamp((list.selected + 1).saturating_sub(capacity), list.selected);
        let shown = census
            .groups
            .iter()
            .enumerate()
            .skip(list.first_shown)
            .take(capacity);
        for ((index, group), y) in shown.zip((inside.y..).step_by(ENTRY_HEIGHT.into())) {
            let is_selected = index == list.selected;
            Entry {
                group,
                is_selected,
                theme,
            }
            .render(
                Rect {
                    y,
                    height: ENTRY_HEIGHT,
                    ..inside
                },
                buf,
            );
        }
        let below = census
            .groups
            .len()
            .saturating_sub(list.first_shown + capacity);
        let foot = match (below, census.unsettled, self.whole) {
            (1.., _, _) => format!("↓ {below} more"),
            (_, 0, _) if census.groups.is_empty() => "Nothing".to_owned(),
            (_, 0, _) => String::new(),
            (_, _, Some(Identity { name, behaviour })) => {
                let full = format!("{name}, {behaviour}");
                let short = full.replace("period ", "p");
                first_that_fits(vec![full, short], inside.width.saturating_sub(1).into())
            }
            (_, cells, None) => format!("{} cells unsettled", brief(cells as f64)),
        };
        format!(" {foot}")
            .fg(theme.muted)
            .render(inside.rows().next_back().unwrap_or_default(), buf);
    }
}

struct Entry<'a> {
    group: &'a Group,
    is_selected: bool,
    theme: &'a Theme,
}

impl Widget for Entry<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let Self {
            group,
            is_selected,
            theme,
        } = self;
        let object = &group.object;
        let width = area.width.saturating_sub(THUMBNAIL_WIDTH + 3);
        let count = format!(" {}", grouped(group.places.len() as u64));
        let room = width.saturating_sub(count.len() as u16);
        let name = object_name(object).map_or_else(
            || format!("{} cells", object.cells.population()),
            str::to_owned,
        );
        let name = format!("{:1$}", shortened(&name, room), usize::from(room));
        let mut behaviour = objects::behaviour(object);
        if behaviour.len() > usize::from(width) {
            behaviour = behaviour.replace("period ", "p");
        }
        let words = Text::from(vec![
            Line::from(vec![name.into(), count.bold()]),
            behaviour.fg(theme.muted).into(),
            shortened(&apgcode::write(object), width + 1)
                .fg(theme.muted)
                .into(),
        ]);
        words.render(
            Rect {
                x: area.x + THUMBNAIL_WIDTH + 2,
                width: width + 1,
                ..area
            },
            buf,
        );
        if is_selected {
            buf.set_style(area, theme.selected());
            // In reverse video the picture would be its own negative.
            buf.set_style(
                Rect {
                    width: THUMBNAIL_WIDTH + 1,
                    ..area
                },
                Style::new().not_reversed(),
            );
        }
        let color = if is_selected { theme.gold } else { theme.green };
        Thumbnail { object, color }.render(Rect::new(area.x + 1, area.y, THUMBNAIL_WIDTH, 2), buf);
    }
}
