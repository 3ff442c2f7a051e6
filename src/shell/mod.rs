//! The framework for screens, on the Elm architecture. It knows no game.
//!
//! A [`Screen`] is a value that takes an [`Event`], changes, and draws itself. The shell stacks
//! screens, turns keys into their actions, and owns the terminal, the clock and the threads.

mod app;
mod chrome;
mod clipboard;
pub(crate) mod drafts;
mod dropped;
mod event_loop;
mod game;
pub(crate) mod keys;
#[cfg(test)]
mod lockstep;
mod memory;
mod page;
pub(crate) mod pages;
mod schedule;
mod screen;
mod session;
pub(crate) mod settings;
pub(crate) mod stored;
#[cfg(test)]
mod test_driver;
#[cfg(test)]
mod tests;
pub(crate) mod theme;
mod undo;
mod unkept;
pub(crate) mod widgets;
mod work;

pub(crate) use dropped::dropped_path;
pub(crate) use event_loop::run;
pub(crate) use game::{Game, Launch, MenuEntry, Preview};
pub(crate) use keys::{KeyTable, bind};
pub(crate) use memory::Remembered;
pub(crate) use page::Page;
pub(crate) use schedule::{recv, try_recv};
pub(crate) use screen::{Chrome, Event, FRAME_TIME, Flow, Screen};
pub(crate) use session::{Context, Session};
#[cfg(test)]
pub(crate) use test_driver::{TestDriver, copy_folder};
pub(crate) use theme::Theme;
pub(crate) use undo::UndoStack;
pub(crate) use widgets::centered;
pub(crate) use work::{Job, Reply, Worker};
