//! Plays a line of turns out on a board: each is shown as arrows, and then made.

use std::time::{Duration, Instant};

use crate::gangsters::rules::{Position, Turn};
use crate::gangsters::screen::animation::AnimatedBoard;
use crate::gangsters::screen::board::{Arrow, Scene};
use crate::shell::Session;

/// How long a turn's arrows stand before it is made.
const PAUSE: Duration = Duration::from_millis(1100);

/// How long the start stands before it plays by itself, and the end before it goes back to the start.
const LONG_PAUSE: Duration = Duration::from_millis(2500);

pub(super) struct Playback {
    start: Position,
    line: Vec<Turn>,
    board: AnimatedBoard,
    played: usize,
    /// When the next turn is made, or the start comes back. `None` while it is paused.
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
    pub(super) fn start_soon(&mut self, now: Instant) {
        self.due = Some(now + LONG_PAUSE);
    }

    pub(super) fn toggle(&mut self, now: Instant) {
        self.due = self.due.is_none().then_some(now);
    }

    pub(super) fn deadline(&self) -> Option<Instant> {
        self.board.deadline().into_iter().chain(self.due).min()
    }

    pub(super) fn tick(&mut self, session: &Session) {
        if self.due.is_some_and(|due| due <= session.now) {
            self.advance(session);
        }
        self.board.tick(session.now);
    }

    fn advance(&mut self, session: &Session) {
        let Some(&turn) = self.line.get(self.played) else {
            *self = Self::paused(self.start, std::mem::take(&mut self.line));
            return;
        };
        self.board.watch(turn, session);
        self.played += 1;
        let pause = if self.played < self.line.len() {
            PAUSE
        } else {
            LONG_PAUSE
        };
        self.due = Some(self.board.still_from(session.now) + pause);
    }

    /// `mark_start` draws on the board while no turn is made.
    pub(super) fn scene<'a>(
        &'a self,
        session: &'a Session,
        mark_start: impl FnOnce(&mut Scene),
    ) -> Scene<'a> {
        self.board
            .scene(session, |scene| match self.line.get(self.played) {
                _ if self.played == 0 => mark_start(scene),
                Some(&turn) => scene.arrows = Arrow::of_turn(turn, session.theme.accent),
                None => scene.last_turn = self.line.last().copied(),
            })
    }
}
