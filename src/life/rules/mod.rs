//! Cells, rules and edits.

mod automaton;
pub(super) mod bits;
mod board;
pub(super) mod edit;
pub(super) mod grid;
mod object;
mod patch;
mod plane;
pub(super) mod quadtree;
mod region;
mod rule;
mod size;
mod soup;
mod torus;

pub(super) use automaton::{Automaton, NEIGHBOURS, Neighbourhood, Neighbourhoods};
pub(super) use board::{Board, Topology, check_patch};
pub(super) use object::Object;
pub(super) use patch::Patch;
pub(super) use plane::Plane;
pub(super) use region::{Region, Viewport};
pub use rule::Rule;
pub use size::Size;
pub(super) use soup::Symmetry;
pub use torus::Torus;
