//! What two-player games share: sides, seats, search budgets, outside programs and matches.

mod budget;
pub(crate) mod flags;
mod level;
pub(crate) mod matches;
mod process;
mod report;
mod seat;
mod side;

pub(crate) use budget::{Budget, Stopped, within};
pub(crate) use level::Level;
pub(crate) use process::{Forfeit, Process};
pub(crate) use seat::{Limits, Seat};
pub(crate) use side::{BySide, Side};
