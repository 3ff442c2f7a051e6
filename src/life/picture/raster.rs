//! The dots of a view, taken from the board. It is all that drawing needs, whatever the board's size.

use super::dimension::Dimension;
use super::view::{Point, View};
use crate::life::rules::{Board, DotArea, Topology};

/// The shades in which a density or a decay is told.
pub(super) const LEVELS: u8 = 32;
/// How many rasters a trail takes to fade.
pub(crate) const TRAIL_LENGTH: u8 = 8;
/// Ages are not told apart beyond this.
pub(crate) const OLD_AGE: u8 = 48;
/// The age of a cell that was not seen being born.
const UNKNOWN_AGE: u8 = 2;
/// After more generations than this, a trail would only be a ghost of the last raster.
const LONGEST_TRAILED_STEP: u64 = 4;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Dot {
    Empty,
    /// A live cell, with the generations that it has been seen for.
    Alive(u8),
    /// A dying cell of a Generations rule, with how far it has gone in 255ths.
    Dying(u8),
    /// A cell that died lately, with what is left of its trail.
    Trail(u8),
    /// A square of cells of which some live, with their share in 255ths.
    Density(u8),
    /// The same, but thinner than the mean and with lit dots all round. Leaving these dark keeps
    /// a distant soup from lighting every dot.
    Thin(u8),
}

impl Dot {
    pub(crate) fn is_lit(self) -> bool {
        matches!(self, Self::Alive(_) | Self::Density(_) | Self::Thin(_))
    }

    /// Every dot there is, in the order of [`Dot::index`].
    pub(super) fn all() -> impl Iterator<Item = Self> {
        let kinds: [fn(u8) -> Self; 6] = [
            |_| Self::Empty,
            Self::Alive,
            Self::Dying,
            Self::Trail,
            Self::Density,
            Self::Thin,
        ];
        kinds.into_iter().flat_map(|kind| (0..=u8::MAX).map(kind))
    }

    /// Its place in a table of all dots. A look-up is quicker than a branch on a busy board.
    pub(super) fn index(self) -> usize {
        let (kind, value): (usize, u8) = match self {
            Self::Empty => (0, 0),
            Self::Alive(age) => (1, age),
            Self::Dying(decay) => (2, decay),
            Self::Trail(left) => (3, left),
            Self::Density(share) => (4, share),
            Self::Thin(share) => (5, share),
        };
        kind << 8 | usize::from(value)
    }

    /// What a cell looks like `steps` generations after it looked like this.
    fn later(self, is_alive: bool, steps: u64) -> Self {
        let older = steps.min(4) as u8;
        let fainter = steps.min(1) as u8;
        match (self, is_alive) {
            (Self::Alive(age), true) => Self::Alive((age + older).min(OLD_AGE)),
            (_, true) => Self::Alive(0),
            _ if steps > LONGEST_TRAILED_STEP => Self::Empty,
            (Self::Alive(_), false) if steps > 0 => Self::Trail(TRAIL_LENGTH),
            (Self::Trail(left), false) if left > fainter => Self::Trail(left - fainter),
            _ => Self::Empty,
        }
    }
}

/// The dots that a raster has in one direction: those in view and some more, to pan into.
#[derive(Debug, Clone, Copy)]
pub(crate) struct DotRange {
    axis: Dimension,
    first: i64,
    count: usize,
}

impl DotRange {
    fn new(axis: Dimension) -> Self {
        let spare = axis.count / 16 + 2;
        let lap = axis.lap.map_or(usize::MAX, |lap| lap.dots as usize);
        Self {
            axis,
            first: axis.first - spare as i64,
            count: lap.min(axis.count + 2 * spare),
        }
    }

    /// The first cell of each dot.
    fn cells(self) -> impl Iterator<Item = i64> {
        (self.first..)
            .take(self.count)
            .map(move |dot| self.axis.cell(dot))
    }

    /// Which of the dots holds `cell`.
    pub(crate) fn index(self, cell: i64) -> Option<usize> {
        let index = cell.div_euclid(self.axis.scale).checked_sub(self.first)?;
        let index = self
            .axis
            .lap
            .map_or(index, |lap| index.rem_euclid(lap.dots));
        usize::try_from(index)
            .ok()
            .filter(|&index| index < self.count)
    }
}

#[derive(Debug)]
pub(crate) struct Raster {
    pub(crate) columns: DotRange,
    pub(crate) rows: DotRange,
    dots: Vec<Dot>,
    /// Where dots are squares of cells, the share that counts as the densest.
    pub(crate) densest: f32,
    /// Whether those dots are too crowded to be told apart.
    pub(crate) is_crowded: bool,
    /// How much of the view is lit, from 0 to 1.
    pub(crate) brightness: f32,
    topology: Topology,
    generation: u64,
}

impl Raster {
    /// Ages and trails go on from the raster `before`.
    pub(crate) fn take(board: &Board, view: &View, before: Option<&Self>) -> Self {
        let mut view = *view;
        view.topology = board.topology();
        let columns = DotRange::new(view.across());
        let rows = DotRange::new(view.down());
        let area = DotArea {
            first: (columns.first, rows.first),
            columns: columns.count,
            rows: rows.count,
            scale: view.zoom.scale,
        };
        let samples = board.sample(area);
        let mut raster = Self {
            columns,
            rows,
            dots: Vec::with_capacity(samples.len()),
            densest: 0.0,
            is_crowded: false,
            brightness: 0.0,
            topology: view.topology,
            generation: board.generation(),
        };
        let before = before.filter(|before| before.has_scale_of(&raster));
        if area.scale == 1 {
            raster.take_states(&samples, board.rule().states(), before);
        } else {
            raster.take_shares(&samples, before);
            raster.take_dying(&samples, &board.sample_dying(area));
        }
        raster.brightness = raster.mean_light();
        raster
    }

    /// Whether the dots of both stand for the same cells.
    pub(crate) fn has_scale_of(&self, other: &Self) -> bool {
        self.topology == other.topology && self.rows.axis.scale == other.rows.axis.scale
    }

    pub(crate) fn dot(&self, column: Option<usize>, row: Option<usize>) -> Option<Dot> {
        Some(self.dots[row? * self.columns.count + column?])
    }

    pub(crate) fn is_lit(&self, cell: Point) -> bool {
        self.at(cell).is_lit()
    }

    pub(crate) fn at(&self, (x, y): Point) -> Dot {
        self.dot(self.columns.index(x), self.rows.index(y))
            .unwrap_or(Dot::Empty)
    }

    /// Whether the dot of `cell`, or one beside it, is lit.
    pub(crate) fn is_lit_near(&self, (x, y): Point) -> bool {
        (-1..=1).any(|down| (-1..=1).any(|across| self.at((x + across, y + down)).is_lit()))
    }

    /// How dense a share is for this board, from 0 to just under [`LEVELS`].
    pub(super) fn level(&self, share: f32) -> u8 {
        ((share / self.densest).min(1.0) * f32::from(LEVELS - 1) + 0.5) as u8
    }

    fn mean_light(&self) -> f32 {
        let lit = |dot: Dot| -> u32 {
            match dot {
                Dot::Empty | Dot::Trail(_) => 0,
                Dot::Alive(_) => 255,
                Dot::Dying(decay) => u32::from(255 - decay) * 2 / 3,
                // A dot with any cell in it is lit, and more cells make it brighter.
                Dot::Density(share) | Dot::Thin(share) => 85 + u32::from(share) * 2 / 3,
            }
        };
        let lights: Vec<u32> = Dot::all().map(lit).collect();
        let total: u64 = self
            .dots
            .iter()
            .map(|dot| u64::from(lights[dot.index()]))
            .sum();
        total as f32 / (255 * self.dots.len().max(1)) as f32
    }

    fn take_states(&mut self, samples: &[u8], states: u16, before: Option<&Self>) {
        let steps = before.map_or(0, |before| self.generation.abs_diff(before.generation));
        let is_going_back = before.is_some_and(|before| before.generation > self.generation);
        let columns = self.columns.cells().map(|x| before?.columns.index(x));
        let columns: Vec<Option<usize>> = columns.collect();
        for (y, row) in self.rows.cells().zip(samples.chunks(columns.len())) {
            let row_before = before.and_then(|before| before.rows.index(y));
            self.dots
                .extend(row.iter().zip(&columns).map(|(&state, &column)| {
                    match (
                        state,
                        before.and_then(|before| before.dot(column, row_before)),
                    ) {
                        (2.., _) => Dot::Dying((u16::from(state - 2) * 255 / (states - 2)) as u8),
                        (_, Some(dot)) if !is_going_back => dot.later(state == 1, steps),
                        (0, _) => Dot::Empty,
                        (1, Some(Dot::Alive(OLD_AGE))) => Dot::Alive(OLD_AGE),
                        (1, Some(Dot::Alive(age))) => {
                            Dot::Alive(age.saturating_sub(steps.min(4) as u8))
                        }
                        (1, _) => Dot::Alive(UNKNOWN_AGE),
                    }
                }));
        }
    }

    fn take_shares(&mut self, shares: &[u8], before: Option<&Self>) {
        let width = self.columns.count as isize;
        let lit = shares.iter().filter(|&&share| share > 0).count();
        let total: usize = shares.iter().copied().map(usize::from).sum();
        let mut surrounded = 0;
        for (index, &share) in shares.iter().enumerate() {
            let is_lit = |by: isize| shares.get(index.wrapping_add_signed(by)) != Some(&0);
            let is_surrounded =
                (share > 0) & is_lit(-width) & is_lit(-1) & is_lit(1) & is_lit(width);
            surrounded += usize::from(is_surrounded);
            self.dots.push(match share {
                0 => Dot::Empty,
                _ if is_surrounded && usize::from(share) * lit < total => Dot::Thin(share),
                _ => Dot::Density(share),
            });
        }
        // The threshold has hysteresis and the densest share is smoothed, so that nothing flickers.
        let was_crowded = before.is_some_and(|before| before.is_crowded);
        let threshold = if was_crowded { 0.15 } else { 0.25 };
        self.is_crowded = lit > shares.len() / 20 && surrounded as f32 > threshold * lit as f32;
        let densest = (2.2 * total as f32 / lit.max(1) as f32).max(1.0);
        self.densest = before.map_or(densest, |before| 0.8 * before.densest + 0.2 * densest);
    }

    /// A dot most of whose cells are dying takes their colours: the darker, the fewer that live.
    fn take_dying(&mut self, shares: &[u8], dying: &[u8]) {
        for ((dot, &share), &dying) in self.dots.iter_mut().zip(shares).zip(dying) {
            let fraction = f32::from(dying) / f32::from(share.max(1));
            if fraction > 0.5 {
                *dot = Dot::Dying(((fraction - 0.5).min(0.5) * 300.0) as u8);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::picture::{Window, Zoom};
    use crate::life::{Pattern, Rule, Size, Torus};

    fn window() -> Window {
        Window::of_glyphs((56, 23).into())
    }

    #[test]
    fn one_cell_lights_one_dot_however_far_out() {
        let mut torus = Torus::new(Size::new(5001, 3001).unwrap(), Rule::LIFE);
        torus.set(5000, 2999, true);
        let plane = "#CXRLE Pos=5000,2999\no!"
            .parse::<Pattern>()
            .unwrap()
            .place(None, None);
        let far_out = View::new(
            Topology::Plane,
            window(),
            Zoom {
                dot_side: 1,
                scale: 3 << 40,
            },
        );
        for (view, board) in [
            (View::of_whole(torus.size(), window()), torus.into()),
            (far_out, plane.unwrap()),
        ] {
            let raster = Raster::take(&board, &view, None);
            assert!(raster.at((5000, 2999)).is_lit());
            assert_eq!(raster.dots.iter().filter(|dot| dot.is_lit()).count(), 1);
        }
    }

    #[test]
    fn cells_age_and_leave_trails_that_fade() {
        let mut torus = Torus::new(Size::CLASSIC, Rule::LIFE);
        for (x, y) in [(4, 5), (5, 5), (6, 5), (15, 15)] {
            torus.set(x, y, true);
        }
        let mut view = View::of_whole(torus.size(), window());
        let mut raster = Raster::take(&torus.clone().into(), &view, None);
        for _ in 0..3 {
            torus.advance(1);
            view.pan_by(7, -2);
            raster = Raster::take(&torus.clone().into(), &view, Some(&raster));
        }
        assert_eq!(
            [raster.at((5, 5)), raster.at((5, 4))],
            [UNKNOWN_AGE + 3, 0].map(Dot::Alive)
        );
        assert_eq!(
            [raster.at((4, 5)), raster.at((15, 15))],
            [TRAIL_LENGTH, TRAIL_LENGTH - 2].map(Dot::Trail)
        );
    }

    #[test]
    fn dying_states_are_told_apart() {
        let pattern = Pattern::read(&b"x = 3, y = 1, rule = 345/2/4:T3,3\nABC!"[..]).unwrap();
        let board = pattern.place(None, None).unwrap();
        let raster = Raster::take(
            &board,
            &View::new(board.topology(), window(), Zoom::BLOCKS),
            None,
        );
        assert_eq!([1, 2].map(|x| raster.at((x, 1))), [0, 127].map(Dot::Dying));
    }

    #[test]
    fn dying_cells_keep_their_colours_from_far_out() {
        for board in [":T40,40", ""] {
            let file = format!("#CXRLE Pos=0,0\nx = 9, y = 2, rule = 345/2/4{board}\n2A6.B$2A6.B!");
            let board = Pattern::read(file.as_bytes())
                .unwrap()
                .place(None, None)
                .unwrap();
            let (x, y) = if board.torus().is_some() {
                (20, 20)
            } else {
                (0, 0)
            };
            let view = View::new(
                board.topology(),
                window(),
                Zoom {
                    dot_side: 1,
                    scale: 4,
                },
            );
            let raster = Raster::take(&board, &view, None);
            assert!(matches!(
                [raster.at((x, y)), raster.at((x + 8, y))],
                [Dot::Density(_), Dot::Dying(_)]
            ));
        }
    }
}
