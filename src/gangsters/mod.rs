//! Gangsters.

mod command;

pub(crate) use command::Command;
