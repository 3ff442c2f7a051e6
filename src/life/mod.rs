//! Life.

mod command;

pub(crate) use command::Command;
