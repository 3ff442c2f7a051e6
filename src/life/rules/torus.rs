//! The board whose opposite edges are joined.

use super::grid::Grid;
use super::region::share;
use super::{DotArea, Patch, Region, Rule, Size, bits};

/// The rows of a large dot from which its density is judged.
const SAMPLED_ROWS: usize = 4;

/// A board whose opposite edges are joined, at some generation.
///
/// Columns and rows count from 0 at the top left, and go on round the edges.
///
/// ```
/// use trojka::life::{Rule, Size, Torus};
///
/// // A blinker that lies across the seam stands up.
/// let mut torus = Torus::new(Size::CLASSIC, Rule::LIFE);
/// for x in [-1, 0, 1] {
///     torus.set(x, 5, true);
/// }
/// torus.advance(1);
/// assert!(torus.is_alive(0, 4) && torus.is_alive(0, 6) && !torus.is_alive(22, 5));
/// assert_eq!((torus.generation(), torus.population()), (1, 3));
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Torus {
    /// The cells that are not empty.
    pub(crate) cells: Grid,
    /// Under a Generations rule, a layer for each bit of the dying cells' countdowns.
    pub(crate) dying: Vec<Grid>,
    pub(crate) rule: Rule,
    pub(crate) generation: u64,
}

impl Torus {
    /// An empty board at generation 0.
    pub fn new(size: Size, rule: Rule) -> Self {
        let layer = || Grid::new(size.width(), size.height());
        Self {
            cells: layer(),
            dying: (0..rule.states.countdown_bits()).map(|_| layer()).collect(),
            rule,
            generation: 0,
        }
    }

    /// A board on which about `percent` of the cells live.
    pub(crate) fn soup(size: Size, rule: Rule, percent: f64, seed: u64) -> Self {
        let mut rng = crate::rng::seeded(seed);
        Self {
            cells: Grid::soup(size.width(), size.height(), percent / 100.0, &mut rng),
            ..Self::new(size, rule)
        }
    }

    /// How large the board is.
    pub fn size(&self) -> Size {
        Size::nearest(self.cells.width(), self.cells.height())
    }

    /// The rule that the board runs by.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// How many steps the board has made.
    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// How many cells are not empty. As in Golly, dying ones count.
    pub fn population(&self) -> u64 {
        self.cells.population()
    }

    /// Whether the cell in column `x` and row `y` is alive.
    pub fn is_alive(&self, x: i64, y: i64) -> bool {
        let (x, y) = self.size().wrap(x, y);
        self.state(x, y) == 1
    }

    /// Brings the cell in column `x` and row `y` to life, or empties it.
    pub fn set(&mut self, x: i64, y: i64, is_alive: bool) {
        let (x, y) = self.size().wrap(x, y);
        self.set_state(x, y, is_alive.into());
    }

    /// The cells that are not empty, and then the bits of the countdowns.
    pub(crate) fn layers(&self) -> impl Iterator<Item = &Grid> {
        std::iter::once(&self.cells).chain(&self.dying)
    }

    pub(crate) fn layers_mut(&mut self) -> impl Iterator<Item = &mut Grid> {
        std::iter::once(&mut self.cells).chain(&mut self.dying)
    }

    /// 0 is empty, 1 alive, and more dying.
    pub(crate) fn state(&self, x: usize, y: usize) -> u8 {
        let bits = (0..)
            .zip(self.layers())
            .map(|(bit, layer)| u16::from(layer.get(x, y)) << bit);
        self.rule.states.decode(bits.sum())
    }

    /// A state past the rule's last is empty.
    pub(crate) fn set_state(&mut self, x: usize, y: usize, state: u8) {
        let bits = self.rule.states.encode(state);
        for (bit, layer) in self.layers_mut().enumerate() {
            layer.set(x, y, bits >> bit & 1 == 1);
        }
    }

    /// The first layer and the countdowns, as words.
    pub(crate) fn words_mut(&mut self) -> (&mut [u64], Vec<&mut [u64]>) {
        let countdowns = self.dying.iter_mut().map(Grid::words_mut);
        (self.cells.words_mut(), countdowns.collect())
    }

    /// Under B0, turns the cells that differ from the background into literal states, or back.
    pub(crate) fn exchange_background(&mut self) {
        let rule = self.rule;
        let background = rule.background(self.generation);
        if background != 0 {
            let (cells, mut countdowns) = self.words_mut();
            rule.states.exchange(background, cells, &mut countdowns);
            self.layers_mut().for_each(Grid::clear_padding);
        }
    }

    /// The same cells under another rule. A dying cell keeps its state if the rule has that many.
    pub(crate) fn with_rule(self, rule: Rule) -> Self {
        let whole = Patch {
            cells: self.cells,
            dying: self.dying,
            states: self.rule.states,
        };
        let Patch { cells, dying, .. } = whole.with_states(rule.states);
        Self {
            cells,
            dying,
            rule,
            generation: self.generation,
        }
    }

    pub(crate) fn copy(&self, region: Region) -> Patch {
        Patch {
            cells: self.cells.copy(region),
            dying: self.dying.iter().map(|layer| layer.copy(region)).collect(),
            states: self.rule.states,
        }
    }

    /// Puts the occupied cells of `patch` down from `x`, `y` on. It is no larger than the torus.
    pub(crate) fn stamp(&mut self, x: i64, y: i64, patch: &Patch) {
        if patch.states != self.rule.states {
            return self.stamp(x, y, &patch.clone().with_states(self.rule.states));
        }
        if !self.dying.is_empty() {
            // What lies under an occupied cell must go, or the two would mix into a third state.
            let (left, top) = self.size().wrap(x, y);
            for (down, row) in patch.cells.rows().enumerate() {
                for across in bits::runs(row).flatten() {
                    self.set((left + across) as i64, (top + down) as i64, false);
                }
            }
        }
        for (layer, source) in self.layers_mut().zip(patch.layers()) {
            layer.overlay(x, y, source.rows());
        }
    }

    /// See [`Board::sample`](super::Board::sample). From far out it counts the cells of `grid`, one of the layers.
    pub(super) fn sample(&self, grid: &Grid, area: DotArea) -> Vec<u8> {
        let scale = area.scale.clamp(1, Size::MAX_SIDE as u64) as usize;
        let spans = |first: i64, count: usize, side: usize| {
            let lap = side.div_ceil(scale);
            let dots = (first.rem_euclid(lap as i64) as usize..).take(count);
            dots.map(move |dot| dot % lap * scale..side.min((dot % lap + 1) * scale))
        };
        let columns: Vec<_> = spans(area.first.0, area.columns, grid.width()).collect();
        let mut dots: Vec<u8> = Vec::with_capacity(area.columns * area.rows);
        let mut merged: Vec<u64> = vec![0; grid.row_words()];
        for rows in spans(area.first.1, area.rows, grid.height()) {
            if scale == 1 {
                dots.extend(
                    columns
                        .iter()
                        .map(|cells| self.state(cells.start, rows.start)),
                );
                continue;
            }
            // Every row counts for whether a dot is lit, and a few for how brightly.
            merged.fill(0);
            for y in rows.clone() {
                merged
                    .iter_mut()
                    .zip(grid.row(y))
                    .for_each(|(all, word)| *all |= word);
            }
            let sampled = rows.step_by(scale.div_ceil(SAMPLED_ROWS));
            let sampled: Vec<&[u64]> = sampled.map(|y| grid.row(y)).collect();
            dots.extend(columns.iter().map(|cells| {
                let count = |row: &[u64]| match cells.len() {
                    length @ ..64 => {
                        (bits::word_at(row, cells.start) & ((1 << length) - 1)).count_ones()
                    }
                    _ => bits::count(row, cells.clone()),
                };
                if count(&merged) == 0 {
                    return 0;
                }
                let alive: u32 = sampled.iter().map(|row| count(row)).sum();
                share(alive.into(), (sampled.len() * cells.len()) as f64).max(1)
            }));
        }
        dots
    }
}
