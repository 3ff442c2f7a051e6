//! Where a board's cells are on the terminal.
//!
//! Heights here are in pixels, two to a row of text, so a cell can be a row and a half tall.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position as Place, Rect, Size};
use ratatui::style::Color;
use ratatui::widgets::Widget;

use crate::gangsters::rules::{BoardLayout, Cell};
use crate::shell::widgets::Pixels;
use crate::shell::{Theme, centered};

/// The columns left of a board that hold its row numbers.
pub(super) const MARGIN: u16 = 3;

/// From large to small. An odd width gives a cell a middle, and leaves it about square.
#[rustfmt::skip]
const CELL_SIZES: [(u16, u16); 9] = [
    (13, 12), (11, 10), (9, 8), (7, 6), (5, 4), (4, 4), (4, 3), (3, 2), (2, 2),
];

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Grid {
    cells: Rect,
    rows: u16,
    /// In columns and pixels.
    pub(super) cell: Size,
}

impl Grid {
    /// The largest cells that fit, in the middle of `room`. `None` if not even the smallest do.
    pub(super) fn fit(layout: &BoardLayout, room: Rect, theme: &Theme) -> Option<Self> {
        let columns = layout.width() as u16;
        let rows = layout.height() as u16;
        // Cells four wide have only pixel sprites, which need shades.
        let has_pixels = theme.has_shades() && !theme.ascii;
        let mut sizes = CELL_SIZES.into_iter();
        sizes.find_map(|(width, height)| {
            let cells = Size::new(columns * width, (rows * height).div_ceil(2));
            let fits = MARGIN + cells.width <= room.width && cells.height < room.height;
            let area = centered(room, MARGIN + cells.width, cells.height + 1);
            (fits && (width != 4 || has_pixels)).then(|| Self {
                cells: Rect::new(area.x + MARGIN, area.y, cells.width, cells.height),
                rows,
                cell: Size::new(width, height),
            })
        })
    }

    /// As [`Self::fit`], but leaves no room for coordinates.
    pub(super) fn fit_bare(layout: &BoardLayout, room: Rect, theme: &Theme) -> Option<Self> {
        let larger = Rect::new(0, 0, room.width + MARGIN, room.height + 1);
        let grid = Self::fit(layout, larger, theme)?;
        Some(Self {
            cells: centered(room, grid.cells.width, grid.cells.height),
            ..grid
        })
    }

    /// The size of the board with its coordinates.
    pub(super) fn size(self) -> Size {
        Size::new(MARGIN + self.cells.width, self.cells.height + 1)
    }

    /// The row of the columns' letters.
    pub(super) fn bottom(self) -> u16 {
        self.cells.bottom()
    }

    /// Whether a cell has only one whole row of text.
    pub(super) fn is_flat(self) -> bool {
        self.cell.height < 4
    }

    /// The cell that the mouse is on.
    pub(super) fn cell_at(self, place: Place) -> Option<Cell> {
        self.cells.contains(place).then(|| {
            let column = (place.x - self.cells.x) / self.cell.width;
            let from_top = 2 * (place.y - self.cells.y) / self.cell.height;
            Cell::at(column.into(), (self.rows - 1 - from_top).into())
        })
    }

    /// A cell's place in columns and pixels.
    pub(super) fn pixels(self, cell: Cell) -> Rect {
        let x = self.cells.x + cell.column() as u16 * self.cell.width;
        let y = 2 * self.cells.y + (self.rows - 1 - cell.row() as u16) * self.cell.height;
        Rect::new(x, y, self.cell.width, self.cell.height)
    }

    /// The rows of text that lie wholly in a cell.
    pub(super) fn area(self, cell: Cell) -> Rect {
        whole_rows(self.pixels(cell))
    }

    /// The row of a cell that carries its mark.
    pub(super) fn middle(self, cell: Cell) -> Rect {
        centered(self.area(cell), self.cell.width, 1)
    }
}

/// The rows of text in an area of pixels.
pub(super) fn whole_rows(pixels: Rect) -> Rect {
    Rect::new(
        pixels.x,
        pixels.y.div_ceil(2),
        pixels.width,
        pixels.height / 2,
    )
}

/// Renders [`Pixels`] in an area that is given in pixels, and so may begin halfway down a row.
pub(super) fn render_pixels(
    area: Rect,
    buf: &mut Buffer,
    pixel: impl Fn(u16, u16) -> Option<Color>,
) {
    let skipped = area.y % 2;
    let rows = Rect::new(
        area.x,
        area.y / 2,
        area.width,
        (skipped + area.height).div_ceil(2),
    );
    let shifted = |x: u16, y: u16| pixel(x, y.checked_sub(skipped).filter(|&y| y < area.height)?);
    Pixels::half_blocks(shifted).render(rows, buf);
}
