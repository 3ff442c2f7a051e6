//! Stepping, cycle detection and time travel.

mod activity;
pub(super) mod cycle;
mod kernel;
mod stepper;
#[cfg(test)]
mod tests;
mod tile;
pub(super) mod timeline;

pub(super) use kernel::Kernel;
pub(super) use stepper::{PASS_GENERATIONS, Stepper, processors, threads};
