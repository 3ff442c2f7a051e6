//! Draws a board, as large as its room allows, with the marks that screens put on it.

use ratatui::layout::{Position as Place, Rect, Size};
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::{Line, Span};

use super::sprites::{self, MAX_CELL_HEIGHT, side_color};
use crate::gangsters::formats::notation::column_letter;
use crate::gangsters::rules::{Cell, Layout, Piece, Slide, Turn};
use crate::shell::theme::mix;
use crate::shell::{Canvas, centered};

/// The columns left of a board that hold its row numbers.
const MARGIN: u16 = 3;

/// A slide that is offered or shown: dots along its way, and a label where it ends.
pub(super) struct Arrow {
    pub(super) slide: Slide,
    pub(super) color: Color,
    /// The key that makes it, or its place in a turn.
    pub(super) label: String,
    /// What it leads to, in up to five characters, and in up to three for the smallest cells.
    pub(super) note: Option<[String; 2]>,
    pub(super) is_chosen: bool,
}

impl Arrow {
    pub(super) fn plain(slide: Slide, color: Color) -> Self {
        Self {
            slide,
            color,
            label: String::new(),
            note: None,
            is_chosen: false,
        }
    }

    /// Both halves of a turn, numbered.
    pub(super) fn of_turn(turn: Turn, color: Color) -> Vec<Self> {
        let numbered = |(slide, number): (Slide, &str)| Self {
            label: number.to_owned(),
            is_chosen: true,
            ..Self::plain(slide, color)
        };
        turn.slides().zip(["1", "2"]).map(numbered).collect()
    }
}

/// Where a board's cells are on the terminal.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Grid {
    cells: Rect,
    cell: Size,
}

impl Grid {
    /// The size of the board and its coordinates, in the largest cells that fit `room`.
    pub(super) fn size(layout: &Layout, room: Size) -> Size {
        Self::size_with(layout, Self::cell_size(layout, room))
    }

    fn size_with(layout: &Layout, cell: Size) -> Size {
        let (columns, rows) = (layout.width() as u16, layout.height() as u16);
        Size::new(MARGIN + columns * cell.width, rows * cell.height + 1)
    }

    /// An odd width gives a cell a middle, and leaves it about square.
    fn cell_size(layout: &Layout, room: Size) -> Size {
        let fits = |cell: &Size| {
            let needed = Self::size_with(layout, *cell);
            needed.width <= room.width && needed.height <= room.height
        };
        let mut sizes = (1..=MAX_CELL_HEIGHT)
            .rev()
            .map(|rows| Size::new(2 * rows + 1, rows));
        sizes.find(fits).unwrap_or(Size::new(2, 1))
    }

    /// The cell that the mouse is on.
    pub(super) fn cell_at(self, place: Place) -> Option<Cell> {
        self.cells.contains(place).then(|| {
            let column = (place.x - self.cells.x) / self.cell.width;
            let row = (self.cells.bottom() - 1 - place.y) / self.cell.height;
            Cell::at(column.into(), row.into())
        })
    }

    fn area(self, cell: Cell) -> Rect {
        let x = self.cells.x + cell.column() as u16 * self.cell.width;
        let y = self.cells.bottom() - (cell.row() as u16 + 1) * self.cell.height;
        Rect::new(x, y, self.cell.width, self.cell.height)
    }

    /// The row of a cell that carries its mark.
    fn middle(self, cell: Cell) -> Rect {
        centered(self.area(cell), self.cell.width, 1)
    }
}

/// A board and all that is marked on it.
pub(super) struct Scene<'a> {
    layout: &'a Layout,
    pub(super) selected: Option<Cell>,
    pub(super) last_turn: Option<Turn>,
    pub(super) arrows: Vec<Arrow>,
    /// A few characters on a piece, where cells have room.
    pub(super) tags: Vec<(Cell, Span<'static>)>,
    /// A piece on its way, and how much of the way it has come.
    pub(super) animation: Option<(Slide, f32)>,
}

impl<'a> Scene<'a> {
    pub(super) fn of(layout: &'a Layout) -> Self {
        Self {
            layout,
            selected: None,
            last_turn: None,
            arrows: Vec::new(),
            tags: Vec::new(),
            animation: None,
        }
    }

    /// Draws in the middle of `room`.
    pub(super) fn draw(&self, canvas: &mut Canvas, room: Rect) -> Grid {
        let cell = Grid::cell_size(self.layout, room.as_size());
        let size = Grid::size_with(self.layout, cell);
        if size.width > room.width || size.height > room.height {
            self.draw_thumbnail(canvas, room);
            return Grid::default();
        }
        let area = centered(room, size.width, size.height);
        let (width, height) = (area.width - MARGIN, area.height - 1);
        let cells = Rect::new(area.x + MARGIN, area.y, width, height);
        let grid = Grid { cells, cell };
        self.draw_ground(canvas, grid);
        self.draw_last_turn(canvas, grid);
        for arrow in &self.arrows {
            self.draw_path(canvas, grid, arrow);
        }
        self.draw_pieces(canvas, grid);
        for arrow in &self.arrows {
            draw_arrowhead(canvas, grid, arrow);
        }
        for (cell, tag) in self.tags.iter().filter(|_| cell.height > 1) {
            let area = grid.area(*cell);
            let tag = tag.clone().bg(canvas.theme.background).bold();
            canvas.render(Line::from(tag).centered(), Rect { height: 1, ..area });
        }
        grid
    }

    /// A pixel to a cell, for where not even the smallest cells fit.
    fn draw_thumbnail(&self, canvas: &mut Canvas, room: Rect) {
        let (theme, layout) = (canvas.theme, self.layout);
        let rows = layout.height().div_ceil(2);
        let area = centered(room, layout.width() as u16, rows as u16);
        canvas.pixels(area, |x, y| {
            let row = layout.height().checked_sub(usize::from(y) + 1)?;
            let piece = layout.piece(Cell::at(x.into(), row));
            Some(piece.map_or(theme.raised, |piece| sprites::color(theme, piece)))
        });
    }

    fn ground_color(&self, canvas: &Canvas, cell: Cell) -> Color {
        let theme = canvas.theme;
        let asphalt = [theme.surface, theme.raised][(cell.column() + cell.row()) % 2];
        match self.layout.owner(cell) {
            _ if !theme.has_shades() => theme.background,
            Some(side) => mix(asphalt, side_color(theme, side), 0.17),
            None => asphalt,
        }
    }

    fn draw_ground(&self, canvas: &mut Canvas, grid: Grid) {
        let theme = canvas.theme;
        for cell in self.layout.cells() {
            canvas.fill(grid.area(cell), self.ground_color(canvas, cell));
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
                let (y, letter) = (grid.cells.bottom(), column_letter(cell).to_string());
                mark(canvas, Rect { y, ..middle }, letter.fg(theme.muted));
            }
        }
    }

    fn is_vacant(&self, cell: Cell) -> bool {
        self.layout.piece(cell).is_none()
            || self.animation.is_some_and(|(slide, _)| slide.from == cell)
    }

    fn tint(&self, canvas: &mut Canvas, grid: Grid, cell: Cell, color: Color, amount: f32) {
        if canvas.theme.has_shades() {
            let tinted = mix(self.ground_color(canvas, cell), color, amount);
            canvas
                .buffer
                .set_style(grid.area(cell), Style::new().bg(tinted));
        }
    }

    fn last_slides(&self) -> impl Iterator<Item = Slide> {
        self.last_turn.into_iter().flat_map(Turn::slides)
    }

    /// Tints both ends of each slide, and leaves the outline of the piece where it started.
    fn draw_last_turn(&self, canvas: &mut Canvas, grid: Grid) {
        let theme = canvas.theme;
        for slide in self.last_slides() {
            for cell in [slide.from, slide.to] {
                self.tint(canvas, grid, cell, theme.violet, 0.2);
            }
            if self.is_vacant(slide.from) {
                let outline = match self.layout.piece(slide.to) {
                    Some(Piece::Box) => "◇",
                    _ => "○",
                };
                mark(canvas, grid.middle(slide.from), outline.fg(theme.violet));
            }
        }
    }

    fn draw_path(&self, canvas: &mut Canvas, grid: Grid, arrow: &Arrow) {
        let dot = if arrow.is_chosen {
            "•"
        } else if canvas.theme.has_shades() {
            "·"
        } else {
            "+"
        };
        let was_left = |cell: Cell| self.last_slides().any(|slide| slide.from == cell);
        for cell in arrow.slide.path() {
            if self.is_vacant(cell) && !was_left(cell) {
                mark(canvas, grid.middle(cell), dot.fg(arrow.color).bold());
            }
        }
        let strength = if arrow.is_chosen { 0.45 } else { 0.16 };
        self.tint(canvas, grid, arrow.slide.to, arrow.color, strength);
    }

    fn draw_pieces(&self, canvas: &mut Canvas, grid: Grid) {
        let theme = canvas.theme;
        if let Some(cell) = self.selected {
            self.tint(canvas, grid, cell, theme.accent, 0.45);
        }
        for cell in self.layout.cells().filter(|&cell| !self.is_vacant(cell)) {
            if let Some(piece) = self.layout.piece(cell) {
                sprites::draw(canvas, piece, grid.area(cell));
            }
        }
        let needs_brackets = !theme.has_shades() || grid.cell.height == 1;
        if let Some(cell) = self.selected.filter(|_| needs_brackets) {
            let middle = grid.middle(cell);
            let style = if theme.has_shades() {
                Style::new().fg(theme.text).bold()
            } else {
                Style::new().fg(theme.accent).reversed()
            };
            canvas.put(middle.x, middle.y, "[", style);
            canvas.put(middle.right() - 1, middle.y, "]", style);
        }
        if let Some((slide, progress)) = self.animation
            && let Some(piece) = self.layout.piece(slide.from)
        {
            let (from, to) = (grid.area(slide.from), grid.area(slide.to));
            let between = |from: u16, to: u16| {
                (f32::from(from) + (f32::from(to) - f32::from(from)) * progress).round() as u16
            };
            let (x, y) = (between(from.x, to.x), between(from.y, to.y));
            sprites::draw(canvas, piece, Rect { x, y, ..from });
        }
    }
}

fn draw_arrowhead(canvas: &mut Canvas, grid: Grid, arrow: &Arrow) {
    let theme = canvas.theme;
    let Some(direction) = arrow.slide.direction() else {
        return;
    };
    let head = ["↑", "↗", "→", "↘", "↓", "↙", "←", "↖"][direction as usize];
    let style = match (arrow.is_chosen, theme.has_shades()) {
        (true, true) => Style::new().fg(theme.text).bold(),
        (true, false) => Style::new().fg(arrow.color).reversed().bold(),
        (false, _) => Style::new().fg(arrow.color).bold(),
    };
    let middle = grid.middle(arrow.slide.to);
    let text = match &arrow.note {
        Some([_, short]) if grid.cell.height == 1 => format!("{short:^3}"),
        None if grid.cell.height == 1 => format!("{head}{:2}", arrow.label),
        _ if arrow.label.is_empty() => head.to_owned(),
        _ => format!("{head} {}", arrow.label),
    };
    mark(canvas, middle, Span::styled(text, style));
    if let Some([long, _]) = arrow.note.as_ref().filter(|_| grid.cell.height > 1) {
        let y = middle.y + 1;
        mark(canvas, Rect { y, ..middle }, Span::styled(long, style));
    }
}

fn mark(canvas: &mut Canvas, row: Rect, text: Span) {
    canvas.render(Line::from(text).centered(), row);
}
