//! Draws a board, as large as its room allows, with the marks that screens put on it.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::Span;
use ratatui::widgets::{StatefulWidget, Widget};

use super::grid::{Grid, MARGIN, render_pixels};
use super::sprites::{self, Sprite, side_color};
use crate::gangsters::formats::notation::column_letter;
use crate::gangsters::rules::{BoardLayout, Cell, Piece, Slide, Turn};
use crate::shell::theme::mix;
use crate::shell::widgets::{Fill, Pixels, put};
use crate::shell::{Theme, centered};

/// A slide that is offered or shown: dots along its path, and a label where it ends.
pub(super) struct Arrow {
    pub(super) slide: Slide,
    pub(super) color: Color,
    pub(super) label: Label,
    pub(super) is_chosen: bool,
}

pub(super) enum Label {
    /// An arrowhead, and this text after it.
    Head(&'static str),
    /// The key that makes the slide. It has no arrowhead, which would read as an arrow key.
    Key {
        key: String,
        /// What the slide leads to, in up to five characters, and in up to three for flat cells.
        note: Option<[String; 2]>,
    },
}

impl Arrow {
    pub(super) fn plain(slide: Slide, color: Color) -> Self {
        Self {
            slide,
            color,
            label: Label::Head(""),
            is_chosen: false,
        }
    }

    /// Both halves of a turn, numbered.
    pub(super) fn of_turn(turn: Turn, color: Color) -> Vec<Self> {
        let numbered = |(slide, number): (Slide, &'static str)| Self {
            label: Label::Head(number),
            is_chosen: true,
            ..Self::plain(slide, color)
        };
        turn.slides().zip(["1", "2"]).map(numbered).collect()
    }
}

/// A board and all that is marked on it. As a stateful widget it reports where its cells are.
pub(super) struct Scene<'a> {
    layout: &'a BoardLayout,
    theme: &'a Theme,
    pub(super) has_coordinates: bool,
    pub(super) selected: Option<Cell>,
    /// The piece that has just refused a slide by standing in its way.
    pub(super) blocker: Option<Cell>,
    pub(super) last_turn: Option<Turn>,
    pub(super) arrows: Vec<Arrow>,
    /// A few characters on a piece, where cells have room.
    pub(super) tags: Vec<(Cell, Span<'static>)>,
    /// A piece in motion, and how much of its slide it has made.
    pub(super) animation: Option<(Slide, f32)>,
}

impl<'a> Scene<'a> {
    pub(super) fn new(layout: &'a BoardLayout, theme: &'a Theme) -> Self {
        Self {
            layout,
            theme,
            has_coordinates: true,
            selected: None,
            blocker: None,
            last_turn: None,
            arrows: Vec::new(),
            tags: Vec::new(),
            animation: None,
        }
    }

    fn render_tags(&self, grid: Grid, buf: &mut Buffer) {
        let theme = self.theme;
        if !grid.is_flat() {
            for (cell, tag) in &self.tags {
                let top = Rect {
                    height: 1,
                    ..grid.area(*cell)
                };
                mark(buf, top, tag.clone().bg(theme.background).bold());
            }
        }
        if let Some(cell) = self.blocker {
            let cross = " × ".fg(theme.background).bg(theme.warning).bold();
            mark(buf, grid.middle(cell), cross);
        }
    }

    /// A pixel to a cell, for where not even the smallest cells fit.
    fn render_thumbnail(&self, room: Rect, buf: &mut Buffer) {
        let theme = self.theme;
        let layout = self.layout;
        let rows = layout.height().div_ceil(2);
        let area = centered(room, layout.width() as u16, rows as u16);
        Pixels::half_blocks(|x: u16, y: u16| {
            let row = layout.height().checked_sub(usize::from(y) + 1)?;
            let piece = layout.piece(Cell::at(x.into(), row));
            Some(piece.map_or(theme.raised, |piece| sprites::color(theme, piece)))
        })
        .render(area, buf);
    }

    fn ground_color(&self, cell: Cell) -> Color {
        let theme = self.theme;
        if !theme.has_shades() {
            return theme.background;
        }
        let asphalt = match self.layout.piece(cell) {
            Some(Piece::Post) => theme.background,
            _ => [theme.surface, theme.raised][(cell.column() + cell.row()) % 2],
        };
        let owner = self.layout.owner(cell);
        let ground = owner.map_or(asphalt, |side| mix(asphalt, side_color(theme, side), 0.17));
        let was_moved = |slide: Slide| slide.from == cell || slide.to == cell;
        match self.arrows.iter().rfind(|arrow| arrow.slide.to == cell) {
            _ if self.selected == Some(cell) => mix(ground, theme.accent, 0.5),
            Some(arrow) => mix(
                ground,
                arrow.color,
                if arrow.is_chosen { 0.45 } else { 0.16 },
            ),
            None if self.last_slides().any(was_moved) => mix(ground, theme.violet, 0.2),
            None => ground,
        }
    }

    fn render_ground(&self, grid: Grid, buf: &mut Buffer) {
        let theme = self.theme;
        for cell in self.layout.cells() {
            let ground = self.ground_color(cell);
            // Pixels for the half rows that a cell may have, and a plain background for the rest.
            render_pixels(grid.pixels(cell), buf, |_, _| Some(ground));
            Fill::new(ground, theme).render(grid.area(cell), buf);
            let middle = grid.middle(cell);
            let owner = self.layout.owner(cell).map(|side| side_color(theme, side));
            if self.is_vacant(cell) {
                match owner {
                    Some(color) => mark(buf, middle, "P".fg(theme.fade(color, 0.3))),
                    None if !theme.has_shades() => mark(buf, middle, "·".fg(theme.line)),
                    None => {}
                }
            }
            if self.has_coordinates && cell.column() == 0 {
                let number = format!("{:>2}", cell.row() + 1);
                let color = owner.unwrap_or(theme.muted);
                put(buf, middle.x - MARGIN, middle.y, &number, color);
            }
            if self.has_coordinates && cell.row() == 0 {
                let y = grid.bottom();
                let letter = column_letter(cell).to_string();
                mark(buf, Rect { y, ..middle }, letter.fg(theme.muted));
            }
        }
    }

    fn is_vacant(&self, cell: Cell) -> bool {
        self.layout.piece(cell).is_none()
            || self.animation.is_some_and(|(slide, _)| slide.from == cell)
    }

    fn last_slides(&self) -> impl Iterator<Item = Slide> {
        self.last_turn.into_iter().flat_map(Turn::slides)
    }

    /// The arrows' dots, and over them the outlines of the last turn's pieces where they started.
    fn render_trails(&self, grid: Grid, buf: &mut Buffer) {
        let theme = self.theme;
        for arrow in &self.arrows {
            let is_faint = theme.has_shades() || arrow.is_chosen;
            let dot = if is_faint { "•" } else { "+" };
            for cell in arrow.slide.path().filter(|&cell| self.is_vacant(cell)) {
                mark(buf, grid.middle(cell), dot.fg(arrow.color).bold());
            }
        }
        for slide in self
            .last_slides()
            .filter(|slide| self.is_vacant(slide.from))
        {
            let outline = match self.layout.piece(slide.to) {
                Some(Piece::Box) => "◇",
                _ => "○",
            };
            mark(buf, grid.middle(slide.from), outline.fg(theme.violet));
        }
    }

    fn render_pieces(&self, grid: Grid, buf: &mut Buffer) {
        let theme = self.theme;
        for cell in self.layout.cells().filter(|&cell| !self.is_vacant(cell)) {
            if let Some(piece) = self.layout.piece(cell) {
                Sprite { piece, theme }.render(grid.pixels(cell), buf);
            }
        }
        if let Some(cell) = self.selected {
            render_selection(grid, cell, buf, theme);
        }
        if let Some((slide, progress)) = self.animation
            && let Some(piece) = self.layout.piece(slide.from)
        {
            let from = grid.pixels(slide.from);
            let to = grid.pixels(slide.to);
            let between = |from: u16, to: u16| {
                (f32::from(from) + (f32::from(to) - f32::from(from)) * progress).round() as u16
            };
            let x = between(from.x, to.x);
            let y = between(from.y, to.y);
            Sprite { piece, theme }.render(Rect { x, y, ..from }, buf);
        }
    }
}

impl StatefulWidget for Scene<'_> {
    type State = Grid;

    /// Draws in the middle of `area`.
    fn render(self, area: Rect, buf: &mut Buffer, state: &mut Grid) {
        let fit = if self.has_coordinates {
            Grid::fit
        } else {
            Grid::fit_bare
        };
        let Some(grid) = fit(self.layout, area, self.theme) else {
            *state = Grid::default();
            return self.render_thumbnail(area, buf);
        };
        *state = grid;
        self.render_ground(grid, buf);
        self.render_trails(grid, buf);
        self.render_pieces(grid, buf);
        for arrow in &self.arrows {
            render_label(grid, arrow, buf, self.theme);
        }
        self.render_tags(grid, buf);
    }
}

impl Widget for Scene<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        StatefulWidget::render(self, area, buf, &mut Grid::default());
    }
}

/// A frame where the sprite leaves room for one, and otherwise a bracket on either side.
fn render_selection(grid: Grid, cell: Cell, buf: &mut Buffer, theme: &Theme) {
    let pixels = grid.pixels(cell);
    let is_shaded = theme.has_shades() && !theme.ascii;
    if is_shaded && pixels.width != 3 {
        // Small sprites fill their cell, so the frame is drawn just outside it.
        let frame = match pixels.height {
            8.. => pixels,
            _ => Rect::new(
                pixels.x - 1,
                pixels.y,
                pixels.width + 1 + pixels.width % 2,
                pixels.height,
            ),
        };
        let has_top_and_bottom = pixels.height >= 8;
        return render_pixels(frame, buf, |x, y| {
            let is_side = x == 0 || x + 1 == frame.width;
            let is_end = y == 0 || y + 1 == frame.height;
            (is_side || (is_end && has_top_and_bottom)).then_some(theme.text)
        });
    }
    let style = if theme.has_shades() {
        Style::new().fg(theme.text).bold()
    } else {
        Style::new().fg(theme.accent).reversed()
    };
    for row in grid.area(cell).rows() {
        put(buf, row.x, row.y, "[", style);
        put(buf, row.right() - 1, row.y, "]", style);
    }
}

fn render_label(grid: Grid, arrow: &Arrow, buf: &mut Buffer, theme: &Theme) {
    let middle = grid.middle(arrow.slide.to);
    let is_lit = arrow.is_chosen && theme.has_shades();
    let color = if is_lit { theme.text } else { arrow.color };
    match &arrow.label {
        Label::Head(text) => {
            let heads = ["↑", "↗", "→", "↘", "↓", "↙", "←", "↖"];
            let head = (arrow.slide.direction()).map_or("", |direction| heads[direction as usize]);
            mark(buf, middle, format!("{head}{text}").fg(color).bold());
        }
        Label::Key { key, note } => {
            let text = match note {
                Some([_, short]) if grid.is_flat() => short,
                _ => key,
            };
            // Without shades, only the aimed slide can be told by its background.
            let cap = match format!("{text:^3}") {
                cap if theme.has_shades() => cap.fg(theme.background).bg(color),
                cap if arrow.is_chosen => cap.fg(color).reversed(),
                _ if text.chars().count() == 1 => format!("[{text}]").fg(color),
                cap => cap.fg(color),
            };
            mark(buf, middle, cap.bold());
            if let Some([long, _]) = note
                && !grid.is_flat()
            {
                let y = middle.y + 1;
                mark(buf, Rect { y, ..middle }, long.as_str().fg(color).bold());
            }
        }
    }
}

/// Centres text on a cell's row. A cell four wide lends a longer word one more column.
fn mark(buf: &mut Buffer, row: Rect, text: Span) {
    let width = row.width.max((text.width() as u16).min(row.width | 1));
    let x = row.x + (width - (text.width() as u16).min(width)) / 2;
    let room = Rect::new(x, row.y, row.x + width - x, 1);
    text.render(room, buf);
}
