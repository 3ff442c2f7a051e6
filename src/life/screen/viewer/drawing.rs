//! The viewer while its editor is open.

use super::{Message, Viewer};
use crate::life::catalog::soups;
use crate::life::rules::Region;
use crate::life::screen::editor::{Editor, Mode};
use crate::life::screen::keys::Tool;
use crate::life::screen::view::{self, Zoom};
use crate::shell::Context;

impl Viewer {
    /// Opens the editor close enough to see single cells.
    pub(super) fn start_drawing(&mut self) {
        self.pause();
        self.open_editor();
        if Zoom::BLOCKS.is_closer_than(self.view.zoom) {
            self.view.zoom = Zoom::BLOCKS;
        }
    }

    fn open_editor(&mut self) -> &mut Editor {
        (self.ash, self.notes_page) = (None, None);
        self.view_before_drawing.get_or_insert(self.view);
        self.view.zoom = self.view.zoom.for_drawing();
        self.editor.get_or_insert_with(|| Editor::new(&self.view))
    }

    /// Puts what the simulation holds on the cursor, and shows all of it.
    pub(super) fn hold(&mut self, width: u64, height: u64) {
        self.pause();
        self.has_copied = true;
        let editor = self.open_editor();
        editor.mode = Mode::Holding;
        let (cell, fitting) = (
            editor.cell(),
            Zoom::fitting(width + 2, height + 2, self.view.area),
        );
        self.view.zoom = self.view.zoom.at_most(fitting.for_drawing());
        self.view.centre_on(cell);
    }

    /// A torus, or the live cells of the plane; but only what is in view, if it is to be filled.
    fn everything(&self, tool: Tool) -> Region {
        let (width, height) = self.view.zoom.cells_in(self.view.area);
        let in_view = Region::around(self.view.centre(), width, height);
        match (
            self.view.topology.size(),
            self.report
                .as_ref()
                .and_then(|report| report.present.as_ref()),
        ) {
            (Some(size), _) => view::whole(size),
            (_, Some(plane)) if matches!(tool, Tool::Clear | Tool::SelectAll) => {
                plane.bounds().unwrap_or(in_view)
            }
            _ => in_view,
        }
    }

    pub(super) fn let_go(&mut self) {
        self.drag = None;
        let commands = self.editor.as_mut().map(Editor::let_go);
        self.send_all(commands.unwrap_or_default());
    }

    pub(super) fn apply_tool(&mut self, tool: Tool, cx: &mut Context<Message>) {
        let all = self.everything(tool);
        let Some(editor) = &mut self.editor else {
            return;
        };
        let (scale, percent) = (
            self.view.zoom.scale as i64,
            self.start
                .sowing()
                .unwrap_or(soups::recipe_for(self.start.rule))
                .percent,
        );
        let commands = editor.apply(tool, all, scale, percent, &mut cx.rng);
        self.send_all(commands);
    }

    /// A tool's key, which unlike the mouse may take the cursor out of view.
    pub(super) fn use_tool(&mut self, tool: Tool, cx: &mut Context<Message>) {
        self.apply_tool(tool, cx);
        if let Some(editor) = &self.editor {
            self.view.reveal(editor.cell());
        }
    }
}
