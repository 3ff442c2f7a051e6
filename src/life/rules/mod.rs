//! Cells, rules and edits.

pub(super) mod bits;
pub(super) mod edit;
pub(super) mod grid;
mod rule;
mod size;
mod torus;

pub use rule::Rule;
pub use size::Size;
pub use torus::Torus;
