//! The pixels that a board is drawn in, and the zooms that they allow.

use ratatui::layout::Size;

/// What a board is drawn in: real pixels, or a terminal's braille dots.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Window {
    pub(crate) width: usize,
    pub(crate) height: usize,
    /// The pixels of one character, across and down.
    pub(crate) character: (usize, usize),
    /// Whether it is drawn in glyphs, so that only some sizes of cell look right.
    pub(crate) is_glyphs: bool,
}

impl Window {
    /// Two braille dots wide and four high, which makes those dots square.
    const BRAILLE_CHARACTER: Size = Size::new(2, 4);
    /// A file is drawn as a terminal with this font would draw it.
    const FILE_CHARACTER: (usize, usize) = (8, 16);

    pub(crate) fn of_glyphs(area: Size) -> Self {
        Self {
            is_glyphs: true,
            ..Self::of_terminal(area, Self::BRAILLE_CHARACTER)
        }
    }

    pub(crate) fn of_terminal(area: Size, character: Size) -> Self {
        let character = (usize::from(character.width), usize::from(character.height));
        Self {
            width: usize::from(area.width) * character.0,
            height: usize::from(area.height) * character.1,
            character,
            is_glyphs: false,
        }
    }

    pub(crate) fn of_file(width: usize, height: usize) -> Self {
        Self {
            width,
            height,
            character: Self::FILE_CHARACTER,
            is_glyphs: false,
        }
    }

    /// A window of the same shape in real pixels, at most about `width` wide.
    pub(crate) fn for_file(self, width: usize) -> Self {
        let columns = (self.width / self.character.0).max(1);
        let character_width = (width / columns).max(2);
        let character = Size::new(character_width as u16, 2 * character_width as u16);
        Self::of_terminal(Size::new(columns as u16, self.rows() as u16), character)
    }

    /// How many rows of text would fit.
    pub(crate) fn rows(self) -> usize {
        self.height / self.character.1
    }

    /// The zoom at which cells are as large here as they are in glyphs at `zoom`.
    pub(crate) fn scaled(self, zoom: Zoom) -> Zoom {
        let dot_side =
            zoom.dot_side * self.character.1 / usize::from(Self::BRAILLE_CHARACTER.height);
        Zoom {
            dot_side: dot_side.max(1),
            ..zoom
        }
    }

    /// From the closest to one at which the whole plane fits a small terminal.
    pub(super) fn zooms(self) -> Vec<Zoom> {
        if self.is_glyphs {
            let near = [16, 12, 10, 8, 6, 4, 2, 1].map(Zoom::cells);
            return near.into_iter().chain(far_zooms(&[2, 3], 56)).collect();
        }
        let near = (1..=self.scaled(Zoom::cells(16)).dot_side)
            .rev()
            .map(Zoom::cells);
        let far = far_zooms(&[2, 3], 1).chain(far_zooms(&[4, 5, 6, 7], 52));
        near.chain(far).collect()
    }

    /// Those that the keys go through. A large cell is whole characters, as a cursor of glyphs needs.
    pub(super) fn zoom_steps(self) -> Vec<Zoom> {
        let near = [16, 12, 8, 4, 2, 1].map(|side| self.scaled(Zoom::cells(side)));
        let mut steps: Vec<Zoom> = near.into();
        steps.extend(
            [2, 1]
                .map(Zoom::cells)
                .into_iter()
                .filter(|zoom| near[5].is_closer_than(*zoom)),
        );
        steps.extend(far_zooms(&[2, 3], if self.is_glyphs { 56 } else { 53 }));
        steps
    }

    /// The closest zoom at which so many cells fit.
    pub(crate) fn fitting(self, width: u64, height: u64) -> Zoom {
        let fits = |zoom: &Zoom| {
            let (across, down) = self.cells(*zoom);
            width <= across && height <= down
        };
        let zooms = self.zooms();
        zooms
            .iter()
            .copied()
            .find(fits)
            .unwrap_or(zooms[zooms.len() - 1])
    }

    /// The closest zoom that is no closer than `zoom`, and suits the editor's cursor.
    pub(crate) fn for_drawing(self, zoom: Zoom) -> Zoom {
        if !self.is_glyphs {
            return zoom;
        }
        let mut steps = self.zoom_steps().into_iter();
        steps
            .find(|step| !step.is_closer_than(zoom))
            .unwrap_or(zoom)
    }

    /// How many whole cells it shows, across and down.
    pub(crate) fn cells(self, zoom: Zoom) -> (u64, u64) {
        let cells = |pixels: usize| zoom.scale.saturating_mul((pixels / zoom.dot_side) as u64);
        (cells(self.width), cells(self.height))
    }
}

/// Each of `scales` times each of so many powers of two.
fn far_zooms(scales: &[u64], powers: u32) -> impl Iterator<Item = Zoom> {
    let scales = (0..powers).flat_map(move |power| scales.iter().map(move |scale| scale << power));
    scales.map(|scale| Zoom { dot_side: 1, scale })
}

/// The board is shown in *dots*. A dot is one cell or, far out, a square of cells.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Zoom {
    /// A dot's side, in pixels.
    pub(crate) dot_side: usize,
    /// A dot's side, in cells.
    pub(crate) scale: u64,
}

/// The named zooms are those of glyphs; see [`Window::scaled`].
impl Zoom {
    /// A cell is two characters: the smallest that the mouse can pick out.
    pub(crate) const BLOCKS: Self = Self::cells(4);
    pub(crate) const HALF_BLOCKS: Self = Self::cells(2);
    pub(crate) const BRAILLE: Self = Self::cells(1);

    pub(crate) const fn cells(dot_side: usize) -> Self {
        Self { dot_side, scale: 1 }
    }

    pub(super) fn pixels_a_cell(self) -> f64 {
        self.dot_side as f64 / self.scale as f64
    }

    pub(crate) fn is_closer_than(self, other: Self) -> bool {
        self.dot_side > other.dot_side || self.scale < other.scale
    }

    /// This zoom, or `limit` if this one is closer.
    pub(crate) fn at_most(self, limit: Self) -> Self {
        if self.is_closer_than(limit) {
            limit
        } else {
            self
        }
    }
}
