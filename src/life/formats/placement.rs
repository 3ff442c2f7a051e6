//! Puts a pattern on a board.

use super::Pattern;
use crate::life::rules::grid::{Area, Grid};
use crate::life::rules::quadtree::{Builder, Quadtree};
use crate::life::rules::{
    Automaton, Board, Patch, Plane, Region, Rule, Size, Topology, Torus, check_patch,
};
use crate::text::InputError;

/// The empty cells on every side of a pattern that has no torus of its own.
const MARGIN: usize = 100;

/// Where a pattern's top-left cell goes.
#[derive(Debug, Clone, Copy, Default)]
pub(super) enum Placement {
    #[default]
    Centred,
    /// In Golly's coordinates, which count from a torus's centre.
    At(i64, i64),
    /// On the torus of this size, unless another is asked for.
    TopLeft(Size),
}

impl Pattern {
    /// Puts the pattern on a torus as Golly would. A `size` or a `rule` overrides the file's own.
    /// With no size from either, the pattern is centred, with 100 empty cells on every side.
    ///
    /// # Errors
    /// If the pattern is larger than the torus, or the torus larger than memory.
    pub fn place(&self, size: Option<Size>, rule: Option<Rule>) -> Result<Torus, InputError> {
        self.torus(size.or(self.size()), rule.map(Automaton::from))
    }

    /// Puts the pattern on a board of `topology`, under `rule` or else the file's own.
    pub(crate) fn board(
        &self,
        topology: Topology,
        rule: Option<Automaton>,
    ) -> Result<Board, InputError> {
        let Topology::Torus(size) = topology else {
            let rule = rule.or(self.automaton()).unwrap_or_default();
            rule.check_plane()?;
            return Plane::new(self.tree()?, rule, self.generation).map(Board::Plane);
        };
        self.torus(Some(size), rule).map(Board::Torus)
    }

    /// With no `size`, the pattern is centred, with 100 empty cells on every side.
    pub(crate) fn torus(
        &self,
        size: Option<Size>,
        rule: Option<Automaton>,
    ) -> Result<Torus, InputError> {
        let placement = size.map_or(Placement::Centred, |_| self.placement);
        let (width, height) = self.extent();
        let size = size.unwrap_or(Size::nearest(width + 2 * MARGIN, height + 2 * MARGIN));
        let own_rule = self.automaton().unwrap_or_default();
        self.check_room(size)?;
        for rule in [Some(own_rule), rule].into_iter().flatten() {
            Topology::Torus(size).check(rule)?;
        }
        Ok(self.place_as(placement, size, rule.unwrap_or(own_rule)))
    }

    /// Only the cells count: a header may overstate their size.
    pub(crate) fn check_room(&self, size: Size) -> Result<(), InputError> {
        Torus::check_room(self.needed.0, self.needed.1, size)
    }

    /// Without its coordinates, which mean nothing on a torus that we choose.
    pub(crate) fn centred(self) -> Self {
        Self {
            placement: Placement::Centred,
            ..self
        }
    }

    /// Places the pattern on a torus that is known to have room for it.
    pub(crate) fn place_unchecked(&self, size: Size, rule: Automaton) -> Torus {
        self.place_as(self.placement, size, rule)
    }

    fn place_as(&self, placement: Placement, size: Size, rule: Automaton) -> Torus {
        let Area { x, y, .. } = self.area_as(placement, size);
        let mut torus = Torus::empty(size, self.automaton().unwrap_or_default());
        torus.generation = self.generation;
        self.overlay(x, y, torus.layers_mut());
        torus.with_rule(rule)
    }

    /// Adds each layer to one of `grids`, which have room for it.
    fn overlay<'a>(&self, x: usize, y: usize, grids: impl Iterator<Item = &'a mut Grid>) {
        let bounds = self
            .trees
            .iter()
            .filter_map(Quadtree::bounds)
            .reduce(Region::union);
        for (layer, grid) in grids.enumerate() {
            if let Some((tree, bounds)) = self.trees.get(layer).zip(bounds) {
                grid.overlay(x, y, tree.copy(bounds).rows());
            } else if let Some(rows) = self.layers.get(layer) {
                grid.overlay(x, y, rows.near());
            }
        }
    }

    /// The cells that the pattern covers on a torus of `size`.
    pub(crate) fn area_on(&self, size: Size) -> Area {
        self.area_as(self.placement, size)
    }

    fn area_as(&self, placement: Placement, size: Size) -> Area {
        let (width, height) = self.extent();
        let is_overstated = width > size.width() || height > size.height();
        let centre = Area::from(size).centre(size);
        let (x, y) = match placement {
            // As in Golly.
            Placement::Centred if is_overstated => (0, 0),
            Placement::Centred => return Area::around(centre, width, height, size),
            Placement::At(x, y) => {
                let (x, y) = size.wrap(x, y);
                size.wrap((x + centre.0) as i64, (y + centre.1) as i64)
            }
            Placement::TopLeft(_) => (0, 0),
        };
        Area::new(x, y, width, height).within(size)
    }

    /// The cells that the pattern covers on the plane.
    pub(crate) fn region(&self) -> Region {
        let (width, height) = (self.extent().0 as u64, self.extent().1 as u64);
        let (x, y) = match self.placement {
            Placement::Centred => return Region::around((0, 0), width, height),
            Placement::At(x, y) => (x, y),
            Placement::TopLeft(size) => (-(size.width() as i64) / 2, -(size.height() as i64) / 2),
        };
        Region::new(x, y, width, height)
    }

    /// The live cells, on the plane.
    fn tree(&self) -> Result<Quadtree, InputError> {
        if let Some(tree) = self.trees.first() {
            return Ok(tree.clone());
        }
        let (Region { x, y, .. }, mut builder) = (self.region(), Builder::default());
        if let Some(rows) = self.layers.first() {
            builder.add_rows(x, y, rows.near())?;
            builder.add_moved(rows.far(), x, y)?;
        }
        Ok(builder.build()?)
    }

    /// The cells alone, unless they are too far apart for a patch.
    pub(crate) fn to_patch(&self) -> Result<Patch, InputError> {
        let ((width, height), rule) = (self.needed, self.automaton().unwrap_or_default());
        check_patch(width as u64, height as u64)?;
        Topology::Torus(Size::nearest(width, height)).check(rule)?;
        let mut cells = Grid::new(width, height);
        let mut dying = (0..rule.countdown_bits())
            .map(|_| cells.clone())
            .collect::<Vec<Grid>>();
        self.overlay(0, 0, std::iter::once(&mut cells).chain(&mut dying));
        let states = rule.states();
        Ok(Patch {
            cells,
            dying,
            states,
        })
    }
}
