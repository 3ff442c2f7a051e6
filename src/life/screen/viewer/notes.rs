//! A pattern's notes, over the foot of the board while it plays.

use ratatui::layout::{Margin, Rect};
use ratatui::text::{Line, Text};

use super::{Message, Viewer};
use crate::life::screen::keys::{Action, ViewAction, WATCHING};
use crate::shell::widgets::wrap;
use crate::shell::{Canvas, Context};

impl Viewer {
    /// The notes in pages, each up to half as high as the board.
    fn note_pages(&self) -> Vec<Vec<Line<'static>>> {
        let area = self.view.area;
        let notes: Text = self
            .start
            .notes(self.rule())
            .into_iter()
            .map(Line::from)
            .collect();
        let lines = wrap(notes, area.width.min(84).saturating_sub(4));
        lines
            .chunks(usize::from(area.height / 2).max(3) - 2)
            .map(<[Line]>::to_vec)
            .collect()
    }

    /// Opens the notes, turns their page, and after the last closes them.
    pub(super) fn turn_notes(&mut self, cx: &mut Context<Message>) {
        let (next, pages) = (
            self.notes_page.map_or(0, |page| page + 1),
            self.note_pages().len(),
        );
        self.notes_page = (next < pages).then_some(next);
        if pages == 0 {
            cx.notify("This pattern has no notes");
        }
    }

    pub(super) fn draw_notes(&self, canvas: &mut Canvas) {
        let (Some(page), area) = (self.notes_page, self.view.area) else {
            return;
        };
        let pages = self.note_pages();
        let Some(lines) = pages.get(page) else {
            return;
        };
        let height = lines.len() as u16 + 2;
        let place = Rect::new(
            area.x,
            area.bottom().saturating_sub(height),
            area.width.min(84),
            height,
        );
        let key = canvas.key(&WATCHING, Action::View(ViewAction::Notes));
        let title = match pages.len() {
            1 => "Notes".to_owned(),
            count => format!("Notes, {} of {count}: {key} goes on", page + 1),
        };
        canvas.fill(place, canvas.theme.background);
        let inside = canvas.panel(place, &title).inner(Margin::new(1, 0));
        canvas.text(lines.clone(), inside);
    }
}
