//! Cells, rules and edits.

pub(super) mod bits;
mod board;
pub(super) mod edit;
mod error;
pub(super) mod grid;
mod neighbourhood;
mod object;
mod patch;
mod plane;
pub(super) mod quadtree;
mod region;
mod rule;
mod size;
mod soup;
mod states;
mod torus;

pub use board::{Board, Topology};
pub use error::BoardError;
pub(super) use neighbourhood::{NEIGHBOURS, Neighbourhood, Neighbourhoods};
pub(super) use object::{Behaviour, Object};
pub(super) use patch::Patch;
pub use plane::Plane;
pub(super) use region::DotArea;
pub use region::Region;
pub use rule::Rule;
pub use size::Size;
pub(super) use soup::Symmetry;
pub(super) use states::{MAX_LAYERS, States};
pub use torus::Torus;
