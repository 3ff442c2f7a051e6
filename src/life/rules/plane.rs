//! The board without edges.

use super::quadtree::{Builder, Quadtree};
use super::{BoardError, DotArea, Patch, Region, Rule};

/// The infinite plane at some generation. [`Board`](super::Board) has its methods.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Plane {
    /// The cells that are not empty.
    pub(crate) cells: Quadtree,
    /// Under a Generations rule, a layer for each bit of the dying cells' countdowns.
    pub(crate) dying: Vec<Quadtree>,
    pub(crate) rule: Rule,
    pub(crate) generation: u64,
}

impl Plane {
    /// From the first of its layers. Those that are missing are empty.
    pub(crate) fn new(mut layers: Vec<Quadtree>, rule: Rule, generation: u64) -> Self {
        layers.resize_with(rule.states.layers(), Quadtree::default);
        Self {
            cells: layers.remove(0),
            dying: layers,
            rule,
            generation,
        }
    }

    /// With these live `cells`.
    pub(crate) fn of_cells(
        cells: &[(i64, i64)],
        rule: Rule,
        generation: u64,
    ) -> Result<Self, BoardError> {
        let mut builder = Builder::default();
        for &(x, y) in cells {
            builder.add_word(x, y, 1)?;
        }
        Ok(Self::new(vec![builder.build()?], rule, generation))
    }

    pub(crate) fn layers(&self) -> impl Iterator<Item = &Quadtree> + Clone {
        std::iter::once(&self.cells).chain(&self.dying)
    }

    pub(super) fn state(&self, x: i64, y: i64) -> u8 {
        let layers = self.layers().enumerate();
        let bits = layers.map(|(bit, layer)| u16::from(layer.get(x, y)) << bit);
        self.rule.states.decode(bits.sum())
    }

    /// See [`Board::sample`](super::Board::sample).
    pub(super) fn sample(&self, area: DotArea) -> Vec<u8> {
        if area.scale > 1 {
            return self.cells.shares(area);
        }
        let mut dots: Vec<u16> = vec![0; area.columns * area.rows];
        for (bit, layer) in self.layers().enumerate() {
            for (dot, share) in dots.iter_mut().zip(layer.shares(area)) {
                *dot |= u16::from(share > 0) << bit;
            }
        }
        let states = self.rule.states;
        dots.into_iter().map(|bits| states.decode(bits)).collect()
    }

    pub(super) fn copy(&self, region: Region) -> Result<Patch, BoardError> {
        Patch::check_sides(region.width, region.height)?;
        Ok(Patch {
            cells: self.cells.copy(region),
            dying: self.dying.iter().map(|layer| layer.copy(region)).collect(),
            states: self.rule.states,
        })
    }

    /// With `change` made to every layer.
    pub(super) fn changed(
        &self,
        change: impl Fn(&Quadtree) -> Result<Quadtree, BoardError>,
    ) -> Result<Self, BoardError> {
        let layers = self.layers().map(change).collect::<Result<_, _>>()?;
        Ok(Self::new(layers, self.rule, self.generation))
    }

    /// With the cells that are not empty in `layers` laid over its own.
    pub(super) fn overlaid(&self, layers: &[Quadtree]) -> Result<Self, BoardError> {
        let Some((cells, dying)) = layers.split_first() else {
            return Ok(self.clone());
        };
        let mut plane = self.clone();
        plane.cells = plane.cells.union(cells)?;
        for (bit, layer) in plane.dying.iter_mut().enumerate() {
            // What lies underneath must go, or the two would mix into a third state.
            *layer = layer.difference(cells)?;
            if let Some(added) = dying.get(bit) {
                *layer = layer.union(added)?;
            }
        }
        Ok(plane)
    }

    /// With the cells of `patch` put down from `x`, `y` on.
    pub(super) fn stamped(&self, x: i64, y: i64, patch: &Patch) -> Result<Self, BoardError> {
        let patch = patch.clone().with_states(self.rule.states);
        let layers = patch
            .layers()
            .map(|layer| Quadtree::from_rows(x, y, layer.rows()));
        self.overlaid(&layers.collect::<Result<Vec<Quadtree>, BoardError>>()?)
    }

    /// The same cells under another rule. A dying cell keeps its state if the rule has that many.
    pub(crate) fn with_rule(&self, rule: Rule) -> Result<Self, BoardError> {
        let mut layers: Vec<Quadtree> = self.layers().cloned().collect();
        if rule.states != self.rule.states && !self.dying.is_empty() {
            let recode = |bits: u16| rule.states.encode(self.rule.states.decode(bits));
            layers = Quadtree::map_cells(&layers, recode)?;
        }
        Ok(Self::new(layers, rule, self.generation))
    }
}
