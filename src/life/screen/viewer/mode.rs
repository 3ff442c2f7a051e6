//! What the viewer is doing, which decides its keys and what is laid over the board.

use super::notes::Notes;
use super::object_list::ObjectList;
use crate::life::picture::Marks;
use crate::life::screen::editor::{CursorMode, Editor};
use crate::life::screen::keys::{Action, DRAWING, OBJECTS, TOURING, WATCHING};
use crate::life::screen::simulation::{Change, Report};
use crate::life::screen::tour::Tour;
use crate::shell::KeyTable;

pub(super) enum Mode {
    Watch,
    /// Watching, with the pattern's notes open.
    Notes(Notes),
    Edit(Editor),
    Census(ObjectList),
    Tour(Box<Tour>),
}

impl Mode {
    pub(super) fn keys(&self) -> &'static KeyTable<Action> {
        match self {
            Self::Watch | Self::Notes(_) => &WATCHING,
            Self::Edit(_) => &DRAWING,
            Self::Census(_) => &OBJECTS,
            Self::Tour(_) => &TOURING,
        }
    }

    pub(super) fn editor(&self) -> Option<&Editor> {
        match self {
            Self::Edit(editor) => Some(editor),
            _ => None,
        }
    }

    pub(super) fn is_drawing(&self) -> bool {
        matches!(self, Self::Edit(_))
    }

    pub(super) fn is_touring(&self) -> bool {
        matches!(self, Self::Tour(_))
    }

    /// Whether some cells are off the board for the moment.
    pub(super) fn is_moving_cells(&self) -> bool {
        self.editor()
            .is_some_and(|editor| editor.mode == CursorMode::Moving)
    }

    /// Ends whatever the editor's cursor is doing.
    pub(super) fn let_go(&mut self) -> Vec<Change> {
        match self {
            Self::Edit(editor) => editor.let_go(),
            _ => Vec::new(),
        }
    }

    /// For a view whose dots are `scale` cells wide.
    pub(super) fn marks<'a>(&'a mut self, report: &'a Report, scale: u64) -> Marks<'a> {
        match self {
            Self::Watch | Self::Notes(_) => Marks::default(),
            Self::Edit(editor) => editor.marks(report.held.as_ref().map(|held| &held.cells)),
            Self::Census(list) => list.marks(scale),
            Self::Tour(tour) => tour.marks(),
        }
    }
}
