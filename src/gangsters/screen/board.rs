//! Draws a board, as large as its room allows, with the marks that screens put on it.

use ratatui::layout::Rect;
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::{Line, Span};

use super::grid::{Grid, MARGIN, paint};
use super::sprites::{self, side_color};
use crate::gangsters::formats::notation::column_letter;
use crate::gangsters::rules::{BoardLayout, Cell, Piece, Slide, Turn};
use crate::shell::theme::mix;
use crate::shell::{Canvas, Theme, centered};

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

/// A board and all that is marked on it.
pub(super) struct Scene<'a> {
    layout: &'a BoardLayout,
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
    pub(super) fn of(layout: &'a BoardLayout) -> Self {
        Self {
            layout,
            selected: None,
            blocker: None,
            last_turn: None,
            arrows: Vec::new(),
            tags: Vec::new(),
            animation: None,
        }
    }

    /// Draws in the middle of `room`.
    pub(super) fn draw(&self, canvas: &mut Canvas, room: Rect) -> Grid {
        let theme = canvas.theme;
        let Some(grid) = Grid::fit(self.layout, room, theme) else {
            self.draw_thumbnail(canvas, room);
            return Grid::default();
        };
        self.draw_ground(canvas, grid);
        self.draw_trails(canvas, grid);
        self.draw_pieces(canvas, grid);
        for arrow in &self.arrows {
            draw_label(canvas, grid, arrow);
        }
        for (cell, tag) in self.tags.iter().filter(|_| !grid.is_flat()) {
            let tag = tag.clone().bg(theme.background).bold();
            let area = grid.area(*cell);
            mark(canvas, Rect { height: 1, ..area }, tag);
        }
        if let Some(cell) = self.blocker {
            let cross = " × ".fg(theme.background).bg(theme.warning).bold();
            mark(canvas, grid.middle(cell), cross);
        }
        grid
    }

    /// A pixel to a cell, for where not even the smallest cells fit.
    fn draw_thumbnail(&self, canvas: &mut Canvas, room: Rect) {
        let theme = canvas.theme;
        let layout = self.layout;
        let rows = layout.height().div_ceil(2);
        let area = centered(room, layout.width() as u16, rows as u16);
        canvas.pixels(area, |x, y| {
            let row = layout.height().checked_sub(usize::from(y) + 1)?;
            let piece = layout.piece(Cell::at(x.into(), row));
            Some(piece.map_or(theme.raised, |piece| sprites::color(theme, piece)))
        });
    }

    fn ground_color(&self, theme: &Theme, cell: Cell) -> Color {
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

    fn draw_ground(&self, canvas: &mut Canvas, grid: Grid) {
        let theme = canvas.theme;
        for cell in self.layout.cells() {
            grid.fill(canvas, cell, self.ground_color(theme, cell));
            let middle = grid.middle(cell);
            let owner = self.layout.owner(cell).map(|side| side_color(theme, side));
            if self.is_vacant(cell) {
                match owner {
                    Some(color) => mark(canvas, middle, "P".fg(theme.fade(color, 0.3))),
                    None if !theme.has_shades() => mark(canvas, middle, "·".fg(theme.line)),
                    None => {}
                }
            }
            if cell.column() == 0 {
                let number = format!("{:>2}", cell.row() + 1);
                let color = owner.unwrap_or(theme.muted);
                canvas.put(middle.x - MARGIN, middle.y, &number, color);
            }
            if cell.row() == 0 {
                let y = grid.bottom();
                let letter = column_letter(cell).to_string();
                mark(canvas, Rect { y, ..middle }, letter.fg(theme.muted));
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
    fn draw_trails(&self, canvas: &mut Canvas, grid: Grid) {
        let theme = canvas.theme;
        for arrow in &self.arrows {
            let is_faint = theme.has_shades() || arrow.is_chosen;
            let dot = if is_faint { "•" } else { "+" };
            for cell in arrow.slide.path().filter(|&cell| self.is_vacant(cell)) {
                mark(canvas, grid.middle(cell), dot.fg(arrow.color).bold());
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
            mark(canvas, grid.middle(slide.from), outline.fg(theme.violet));
        }
    }

    fn draw_pieces(&self, canvas: &mut Canvas, grid: Grid) {
        for cell in self.layout.cells().filter(|&cell| !self.is_vacant(cell)) {
            if let Some(piece) = self.layout.piece(cell) {
                sprites::draw(canvas, piece, grid.pixels(cell));
            }
        }
        if let Some(cell) = self.selected {
            draw_selection(canvas, grid, cell);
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
            sprites::draw(canvas, piece, Rect { x, y, ..from });
        }
    }
}

/// A frame where the sprite leaves room for one, and otherwise a bracket on either side.
fn draw_selection(canvas: &mut Canvas, grid: Grid, cell: Cell) {
    let theme = canvas.theme;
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
        let has_lid = |y: u16| pixels.height >= 8 && (y == frame.y || y + 1 == frame.bottom());
        for place in frame.positions() {
            if place.x == frame.x || place.x + 1 == frame.right() || has_lid(place.y) {
                paint(canvas, place.x, place.y, theme.text);
            }
        }
        return;
    }
    let style = if theme.has_shades() {
        Style::new().fg(theme.text).bold()
    } else {
        Style::new().fg(theme.accent).reversed()
    };
    for row in grid.area(cell).rows() {
        canvas.put(row.x, row.y, "[", style);
        canvas.put(row.right() - 1, row.y, "]", style);
    }
}

fn draw_label(canvas: &mut Canvas, grid: Grid, arrow: &Arrow) {
    let theme = canvas.theme;
    let middle = grid.middle(arrow.slide.to);
    let is_lit = arrow.is_chosen && theme.has_shades();
    let color = if is_lit { theme.text } else { arrow.color };
    match &arrow.label {
        Label::Head(text) => {
            let heads = ["↑", "↗", "→", "↘", "↓", "↙", "←", "↖"];
            let head = (arrow.slide.direction()).map_or("", |direction| heads[direction as usize]);
            mark(canvas, middle, format!("{head}{text}").fg(color).bold());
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
            mark(canvas, middle, cap.bold());
            if let Some([long, _]) = note.as_ref().filter(|_| !grid.is_flat()) {
                let y = middle.y + 1;
                mark(canvas, Rect { y, ..middle }, long.as_str().fg(color).bold());
            }
        }
    }
}

/// Centres text on a cell's row. A cell four wide lends a longer word one more column.
fn mark(canvas: &mut Canvas, row: Rect, text: Span) {
    let width = row.width.max((text.width() as u16).min(row.width | 1));
    let x = row.x + (width - (text.width() as u16).min(width)) / 2;
    let room = Rect::new(x, row.y, row.x + width - x, 1);
    canvas.render(Line::from(text), room);
}
