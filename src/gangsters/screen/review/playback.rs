//! Plays a line of turns out on a board: each is shown as arrows, and then made.

use std::time::{Duration, Instant};

use ratatui::style::Color;

use crate::gangsters::rules::{Position, Turn};
use crate::gangsters::screen::animation::AnimatedBoard;
use crate::gangsters::screen::board::{Arrow, Scene};
use crate::shell::Session;

/// How long a turn's arrows stand before it is made.
const PAUSE: Duration = Duration::from_millis(1100);

pub(super) struct Playback {
    start: Position,
    line: Vec<Turn>,
    board: AnimatedBoard,
    played: usize,
    /// When the next turn is made. `None` while it is paused, and at the end.
    due: Option<Instant>,
}

impl Playback {
    pub(super) fn paused(start: Position, line: Vec<Turn>) -> Self {
        Self {
            start,
            line,
            board: AnimatedBoard::new(start),
            played: 0,
            due: None,
        }
    }

    pub(super) fn start(&self) -> &Position {
        &self.start
    }

    pub(super) fn line(&self) -> &[Turn] {
        &self.line
    }

    pub(super) fn played(&self) -> usize {
        self.played
    }

    pub(super) fn is_running(&self) -> bool {
        self.due.is_some()
    }

    /// Starts after a pause, in which the first turn can be taken in.
    pub(super) fn schedule(&mut self, now: Instant) {
        self.due = (self.played < self.line.len()).then(|| self.board.still_from(now) + PAUSE);
    }

    /// Pauses, goes on, or from the end starts again.
    pub(super) fn toggle(&mut self, now: Instant) {
        if self.played == self.line.len() {
            self.board = AnimatedBoard::new(self.start);
            self.played = 0;
            self.schedule(now);
        } else {
            self.due = self.due.is_none().then_some(now);
        }
    }

    pub(super) fn deadline(&self) -> Option<Instant> {
        self.board.deadline().into_iter().chain(self.due).min()
    }

    pub(super) fn tick(&mut self, session: &Session) {
        if self.due.is_some_and(|due| due <= session.now) {
            self.board.watch(self.line[self.played], session);
            self.played += 1;
            self.schedule(session.now);
        }
        self.board.tick(session.now);
    }

    /// The first turn's arrows are in `color`.
    pub(super) fn scene<'a>(&'a self, color: Color, session: &'a Session) -> Scene<'a> {
        let color = if self.played == 0 {
            color
        } else {
            session.theme.accent
        };
        self.board
            .scene(session, |scene| match self.line.get(self.played) {
                Some(&turn) => scene.arrows = Arrow::of_turn(turn, color),
                None => scene.last_turn = self.line.last().copied(),
            })
    }
}
