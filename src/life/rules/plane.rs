//! The board without edges.

use super::Automaton;
use super::quadtree::Quadtree;
use crate::text::InputError;

/// The infinite plane at some generation. A clone shares its cells.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Plane {
    pub(crate) cells: Quadtree,
    /// It has two states, and no B0.
    rule: Automaton,
    pub(crate) generation: u64,
}

impl Plane {
    /// Refuses a rule that the plane does not take.
    pub(crate) fn new(
        cells: Quadtree,
        rule: Automaton,
        generation: u64,
    ) -> Result<Self, InputError> {
        rule.check_plane()?;
        Ok(Self {
            cells,
            rule,
            generation,
        })
    }

    pub(crate) fn rule(&self) -> Automaton {
        self.rule
    }
}
