//! Stepping, cycle detection and time travel.

mod activity;
pub(super) mod census;
pub(super) mod cycle;
mod field;
pub(super) mod focus;
mod hashlife;
mod kernel;
mod memory;
mod plane;
mod stepper;
#[cfg(test)]
mod tests;
mod tile;
pub(super) mod timeline;
mod torus;

pub(super) use activity::PASS_GENERATIONS;
pub(super) use kernel::Kernel;
pub(super) use memory::Budget;
pub use stepper::Limit;
pub(super) use stepper::{Stepper, Stop};
pub(super) use torus::{TorusStepper, processors};
