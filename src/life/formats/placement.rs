//! Lays a pattern's cells out on a board.

use super::Pattern;
use crate::life::rules::edit::Edit;
use crate::life::rules::grid::Grid;
use crate::life::rules::quadtree::{Builder, Quadtree};
use crate::life::rules::{
    Board, BoardError, Patch, Plane, Region, Rule, Size, States, Topology, Torus,
};
use crate::text::InputError;

/// Where a pattern's top-left cell goes.
#[derive(Debug, Clone, Copy, Default)]
pub(super) enum Placement {
    /// As in Golly: the pattern is centred on a torus, and starts at the origin of the plane.
    #[default]
    Unsaid,
    /// In Golly's coordinates, which count from a torus's centre.
    At(i64, i64),
    /// A batch board starts at the top-left cell of a torus.
    TopLeft,
}

impl Pattern {
    /// The pattern on a board of `topology`, under `rule`.
    pub(crate) fn lay_out(&self, topology: Topology, rule: Rule) -> Result<Board, BoardError> {
        let Topology::Torus(size) = topology else {
            let has_literal_states = self.is_literal && self.rule().is_some_and(|own| own.has_b0());
            if let (true, Some(size)) = (has_literal_states, self.size()) {
                // A background can be taken away only on the board that it fills.
                return self
                    .lay_out(Topology::Torus(size), rule)?
                    .edited(Edit::Topology(topology));
            }
            let plane = Plane::new(self.trees()?, self.rule_as_read(rule), self.generation);
            return Ok(plane.with_rule(rule)?.into());
        };
        self.check_room(size)?;
        Ok(self.lay_on_torus(size, rule).into())
    }

    /// The same on a torus that is known to have room for it.
    pub(crate) fn lay_on_torus(&self, size: Size, rule: Rule) -> Torus {
        let Region { x, y, .. } = self.region(Topology::Torus(size));
        let mut torus = Torus::new(size, self.rule_as_read(rule));
        torus.generation = self.generation;
        self.overlay(x, y, torus.layers_mut());
        if self.is_literal {
            torus.exchange_background();
        }
        torus.with_rule(rule)
    }

    /// A rule under which the layers mean what they were read as.
    fn rule_as_read(&self, wanted: Rule) -> Rule {
        let has_only_live_cells = self.layers.len().max(self.trees.len()) <= 1;
        match self.rule() {
            Some(own) => own,
            None if has_only_live_cells => wanted,
            None => Rule {
                states: self.states(),
                ..wanted
            },
        }
    }

    /// Only the cells count: a header may overstate their size.
    pub(crate) fn check_room(&self, size: Size) -> Result<(), BoardError> {
        size.check_room(self.needed.0, self.needed.1)
    }

    /// Without its coordinates, which mean nothing on a torus that we choose.
    pub(crate) fn centred(self) -> Self {
        Self {
            placement: Placement::Unsaid,
            ..self
        }
    }

    /// The cells that the pattern covers on a board.
    pub(crate) fn region(&self, topology: Topology) -> Region {
        let (width, height) = self.extent();
        let at = |(x, y): (i64, i64)| Region::new(x, y, width as u64, height as u64);
        let Topology::Torus(size) = topology else {
            return at(match (self.placement, self.size()) {
                (Placement::At(x, y), _) => (x, y),
                (Placement::TopLeft, Some(size)) => {
                    (-(size.width() as i64) / 2, -(size.height() as i64) / 2)
                }
                _ => (0, 0),
            });
        };
        let centre = size.region().centre();
        let (x, y) = match self.placement {
            Placement::At(x, y) => {
                let (x, y) = size.wrap(x, y);
                (x as i64 + centre.0, y as i64 + centre.1)
            }
            Placement::Unsaid if size.check_room(width, height).is_ok() => {
                (centre.0 - width as i64 / 2, centre.1 - height as i64 / 2)
            }
            Placement::Unsaid | Placement::TopLeft => (0, 0),
        };
        let (x, y) = size.wrap(x, y);
        let width = width.min(size.width());
        let height = height.min(size.height());
        Region::new(x as i64, y as i64, width as u64, height as u64)
    }

    /// Adds each layer to one of `grids`, which have room for it.
    fn overlay<'a>(&self, x: i64, y: i64, grids: impl Iterator<Item = &'a mut Grid>) {
        let bounds = self.trees.first().and_then(Quadtree::bounds);
        for (layer, grid) in grids.enumerate() {
            if let Some((tree, bounds)) = self.trees.get(layer).zip(bounds) {
                grid.overlay(x, y, tree.copy(bounds).rows());
            } else if let Some(rows) = self.layers.get(layer) {
                grid.overlay(x, y, rows.near());
            }
        }
    }

    /// The layers, on the plane.
    fn trees(&self) -> Result<Vec<Quadtree>, BoardError> {
        let Region { x, y, .. } = self.region(Topology::Plane);
        let mut trees = self.trees.clone();
        for rows in &self.layers {
            let mut builder = Builder::default();
            builder.add_rows(x, y, rows.near())?;
            builder.add_moved(rows.far(), x, y)?;
            trees.push(builder.build()?);
        }
        Ok(trees)
    }

    /// The cells alone, unless they are too far apart for a patch.
    pub(crate) fn to_patch(&self) -> Result<Patch, InputError> {
        let (width, height) = self.needed;
        Patch::check_sides(width as u64, height as u64)?;
        let states: States = self.own_rule()?.states;
        let mut cells = Grid::new(width, height);
        let mut dying: Vec<Grid> = vec![cells.clone(); states.countdown_bits()];
        self.overlay(0, 0, std::iter::once(&mut cells).chain(&mut dying));
        Ok(Patch {
            cells,
            dying,
            states,
        })
    }
}
