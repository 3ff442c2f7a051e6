//! The flat board in glyphs: large cells and half blocks, braille, or shades from far out.

use ratatui::buffer::Buffer;
use ratatui::layout::{Offset, Position, Rect};
use ratatui::style::Style;
use ratatui::widgets::Widget;

use crate::life::picture::{BoardColors, Ink, OLD_AGE, Point, Scanline, Scene, Zoom};
use crate::shell::Theme;
use crate::shell::widgets::{Fill, Pixel, Pixels, put};

/// Its view's window is of glyphs, and as large as the area that it is drawn in.
pub(super) struct FlatBoard<'a> {
    scene: Scene<'a>,
    columns: Vec<Scanline>,
    rows: Vec<Scanline>,
    colors: BoardColors,
    theme: &'a Theme,
}

impl<'a> FlatBoard<'a> {
    pub(super) fn new(scene: Scene<'a>, shows_ages: bool, theme: &'a Theme) -> Self {
        Self {
            columns: scene.columns(),
            rows: scene.rows(),
            colors: BoardColors::new(theme, shows_ages),
            scene,
            theme,
        }
    }

    /// A braille character takes the colour of its youngest or densest dot, and shows no trails.
    fn braille_pixel(&self, x: u16, y: u16) -> Option<Pixel> {
        let ink = self
            .scene
            .ink(&self.columns[usize::from(x)], &self.rows[usize::from(y)])?;
        let rank = match ink {
            Ink::Trail(_) => return None,
            Ink::Marked => u8::MAX,
            Ink::Age(age) => 1 + OLD_AGE - age,
            Ink::Density(level) => 1 + level,
            _ => 0,
        };
        Some(Pixel {
            color: self.colors.of(ink)?,
            rank,
        })
    }

    /// The empty board: its lap, its seams and the marked area, each with a glyph of its own for
    /// terminals that show no shades.
    fn render_ground(&self, area: Rect, buf: &mut Buffer) {
        let theme = self.theme;
        let view = self.scene.view;
        let (width, height) = view.window.character;
        let has_grid = self.scene.marks.cursor.is_some() && !Zoom::BLOCKS.is_closer_than(view.zoom);
        let has_landmarks = theme.has_shades() && !theme.ascii && !has_grid;
        let selected = self.colors.of(Ink::Selected).unwrap_or(theme.surface);
        let side = view.zoom.dot_side;
        let columns = by_character(&self.columns, width);
        let rows = by_character(&self.rows, height);
        let borders_lap = |scanlines: &[Scanline], index: usize| {
            let nearby = &scanlines[index.saturating_sub(1)..scanlines.len().min(index + 2)];
            nearby.iter().any(|scanline| scanline.is_in_lap)
        };
        for place in area.intersection(buf.area).positions() {
            let x = usize::from(place.x - area.x);
            let y = usize::from(place.y - area.y);
            let column = columns[x];
            let row = rows[y];
            if !(column.is_in_lap && row.is_in_lap) {
                if !theme.has_shades() && borders_lap(&columns, x) && borders_lap(&rows, y) {
                    let edge = match (column.is_in_lap, row.is_in_lap) {
                        (true, _) => '─',
                        (_, true) => '│',
                        _ => '+',
                    };
                    buf[place].set_char(edge).set_fg(theme.line);
                }
                continue;
            }
            if column.in_marks.is_some() && row.in_marks.is_some() {
                let glyph = if theme.has_shades() { ' ' } else { '░' };
                buf[place]
                    .set_char(glyph)
                    .set_fg(theme.accent)
                    .set_bg(selected);
                continue;
            }
            let starts_cell = (x * width).is_multiple_of(side) && (y * height).is_multiple_of(side);
            let glyph = if column.is_seam {
                '┊'
            } else if row.is_seam {
                '┈'
            } else if has_grid && starts_cell
                || has_landmarks && column.is_landmark && row.is_landmark
            {
                '·'
            } else {
                ' '
            };
            buf[place]
                .set_char(glyph)
                .set_fg(theme.line)
                .set_bg(theme.surface);
        }
    }

    /// Brackets: on the cell where it has the room, else on either side of it.
    fn render_cursor(&self, cursor: Point, area: Rect, buf: &mut Buffer) {
        let theme = self.theme;
        let view = self.scene.view;
        let Some(dots) = view.place_of(cursor) else {
            return;
        };
        let place = Rect::new(
            dots.x / 2,
            dots.y / 4,
            dots.width.div_ceil(2),
            dots.height.div_ceil(4),
        )
        .offset(Offset::new(area.x.into(), area.y.into()));
        let is_alive = self.scene.raster.is_lit(cursor);
        let style = Style::new().fg(theme.gold).bold();
        if place.width >= 2 {
            let selected = self.colors.of(Ink::Selected).unwrap_or(theme.surface);
            Fill::new(if is_alive { theme.gold } else { selected }, theme).render(place, buf);
            let style = if is_alive {
                style.fg(theme.background)
            } else {
                style
            };
            for row in place.rows() {
                put(buf, row.left(), row.y, "[", style);
                put(buf, row.right() - 1, row.y, "]", style);
            }
            return;
        }
        if view.zoom == Zoom::HALF_BLOCKS {
            let half = dots.y / 2 % 2;
            let color = if is_alive { theme.gold } else { theme.muted };
            Fill::new(theme.surface, theme).render(place, buf);
            Pixels::half_blocks(|_, y| (y == half).then_some(color)).render(place, buf);
        }
        for (x, bracket) in [(place.x.wrapping_sub(1), "["), (place.right(), "]")] {
            if area.contains(Position::new(x, place.y)) {
                Fill::new(theme.surface, theme).render(Rect { x, ..place }, buf);
                put(buf, x, place.y, bracket, style);
            }
        }
    }
}

impl Widget for FlatBoard<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let Self {
            scene,
            columns,
            rows,
            colors,
            theme,
        } = &self;
        self.render_ground(area, buf);
        // A half block is two braille dots each way.
        let first = |half_block: u16| 2 * usize::from(half_block);
        if scene.is_cloudy() && theme.has_shades() && !theme.ascii {
            let cloud =
                |x, y| colors.of(scene.blurred_cloud(columns, rows, (first(x), first(y)))?);
            Pixels::half_blocks(cloud).render(area, buf);
        } else if scene.view.zoom.is_closer_than(Zoom::BRAILLE) {
            Pixels::half_blocks(|x, y| colors.of(scene.ink(&columns[first(x)], &rows[first(y)])?))
                .render(area, buf);
        } else {
            Pixels::braille(|x, y| self.braille_pixel(x, y)).render(area, buf);
        }
        if let (Some(cursor), None) = (scene.marks.cursor, scene.marks.held) {
            self.render_cursor(cursor, area, buf);
        }
    }
}

/// Merges the scanlines of each character into one.
fn by_character(scanlines: &[Scanline], each: usize) -> Vec<Scanline> {
    let characters = scanlines.chunks(each);
    characters
        .filter_map(|scanlines| scanlines.iter().copied().reduce(Scanline::merged))
        .collect()
}
