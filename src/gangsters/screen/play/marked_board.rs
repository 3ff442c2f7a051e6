//! A game's board, with the keys of the slides and the marks that say where they lead.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::widgets::StatefulWidget;

use super::keys::{Action, PLAYING};
use crate::gangsters::engine::TurnValues;
use crate::gangsters::rules::{Direction, Slide};
use crate::gangsters::screen::controls::{BoardAction, Controls, Overlay};
use crate::gangsters::screen::game_session::GameSession;
use crate::gangsters::screen::marks::{self, Mark};
use crate::shell::Session;

pub(super) struct MarkedBoard<'a> {
    pub(super) state: &'a GameSession,
    /// It takes the place of all other marks.
    pub(super) analysis: Option<&'a TurnValues>,
    pub(super) shows_endings: bool,
    pub(super) session: &'a Session,
}

impl MarkedBoard<'_> {
    fn mark_of(&self, slide: Slide) -> Option<Mark> {
        if let Some(values) = self.analysis {
            return Mark::of_analysis(values, self.state.first_half(), slide);
        }
        let position = self.state.position();
        match Mark::of_ending(&position, slide) {
            Some(mark) if self.shows_endings => Some(mark),
            _ if self.state.players.has_easy() => Mark::of_threat(&position, slide),
            _ => None,
        }
    }
}

impl StatefulWidget for MarkedBoard<'_> {
    type State = Controls;

    fn render(self, area: Rect, buf: &mut Buffer, controls: &mut Controls) {
        let key = |direction| {
            self.session
                .key(&PLAYING, Action::Board(BoardAction::Slide(direction)))
        };
        let mut overlay = Overlay {
            keys: self.state.awaits_human().then(|| Direction::ALL.map(key)),
            last_turn: self.state.last_turn(),
            mark_of: &|slide| self.mark_of(slide),
            threat: None,
        };
        if self.state.players.has_easy() {
            overlay.threat = marks::threat(controls.position());
        }
        controls.render(area, buf, &overlay, self.session);
    }
}
