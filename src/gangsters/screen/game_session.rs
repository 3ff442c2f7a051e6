//! A game as people play it at a screen: half a turn at a time, with undo and redo.

use crate::gangsters::players::Players;
use crate::gangsters::rules::{Game, Outcome, Position, Side, Slide, Turn};
use crate::shell::UndoStack;
use crate::versus::Seat;

pub(super) struct GameSession {
    pub(super) players: Players,
    game: Game,
    /// The box's slide of a turn that still needs its car's.
    first_half: Option<Slide>,
    slides: UndoStack<Slide>,
}

impl GameSession {
    pub(super) fn new(game: Game, players: Players) -> Self {
        let slides: Vec<Slide> = game.turns().iter().flat_map(|turn| turn.slides()).collect();
        Self {
            players,
            game,
            first_half: None,
            slides: slides.into(),
        }
    }

    /// The whole turns so far.
    pub(super) fn game(&self) -> &Game {
        &self.game
    }

    pub(super) fn first_half(&self) -> Option<Slide> {
        self.first_half
    }

    /// The last turn, or the half of one that is begun.
    pub(super) fn last_turn(&self) -> Option<Turn> {
        match self.first_half {
            Some(slide) => Some(Turn::ending_with(None, slide)),
            None => self.game.turns().last().copied(),
        }
    }

    /// What is on the board, which may be the middle of a turn.
    pub(super) fn position(&self) -> Position {
        let position = self.game.position();
        self.first_half
            .map_or(*position, |slide| position.after_slide(slide))
    }

    pub(super) fn is_over(&self) -> bool {
        self.game.outcome().is_some()
    }

    pub(super) fn awaits_human(&self) -> bool {
        !self.is_over() && self.players.is_human(self.game.position().mover())
    }

    pub(super) fn has_human(&self) -> bool {
        self.players.seats.contains(&Seat::Human)
    }

    /// The person who would resign now: the mover, or else the one who waits for the computer.
    pub(super) fn person(&self) -> Side {
        let mover = self.game.position().mover();
        if self.players.is_human(mover) {
            mover
        } else {
            !mover
        }
    }

    /// Makes a legal slide.
    pub(super) fn slide(&mut self, slide: Slide) {
        self.slides.push(slide);
        self.apply(slide);
    }

    fn apply(&mut self, slide: Slide) {
        let turn = Turn::ending_with(self.first_half, slide);
        // A legal slide is refused as a turn only for lack of its second half.
        let is_whole = self.players.play(&mut self.game, turn).is_ok();
        self.first_half = (!is_whole).then_some(slide);
    }

    /// Drops a half-made turn, and lets `declare` end the game by resignation, time or agreement.
    pub(super) fn end(&mut self, declare: impl FnOnce(&mut Game)) {
        self.rewind(self.game.turns().len());
        declare(&mut self.game);
    }

    pub(super) fn can_undo(&self) -> bool {
        if matches!(self.game.outcome(), Some(Outcome::OutOfTime(_))) {
            return false;
        }
        let turns = self.game.turns().len();
        // The computer's opening turn alone is not the person's to take back.
        let opening =
            usize::from(self.has_human() && !self.players.is_human(self.game.start().mover()));
        self.first_half.is_some() || self.is_declared() || turns > opening
    }

    /// Takes back half a turn, a resignation or an agreed draw if there is one, and otherwise
    /// whole turns until it is a person's move.
    pub(super) fn undo(&mut self) {
        let turns = self.game.turns().len();
        if self.first_half.is_some() || self.is_declared() {
            return self.rewind(turns);
        }
        self.rewind(turns.saturating_sub(1));
        if self.has_human() && !self.awaits_human() {
            self.rewind(turns.saturating_sub(2));
        }
    }

    pub(super) fn can_redo(&self) -> bool {
        !self.is_over() && !self.slides.undone().is_empty()
    }

    /// Plays again what one [`Self::undo`] took back.
    pub(super) fn redo(&mut self) {
        while !self.is_over()
            && let Some(&mut slide) = self.slides.redo()
        {
            self.apply(slide);
            if self.first_half.is_none() && (self.awaits_human() || !self.has_human()) {
                break;
            }
        }
    }

    /// Goes back to where `turns` whole turns have been played. The rest can be redone.
    pub(super) fn rewind(&mut self, turns: usize) {
        self.first_half = None;
        self.game.reopen();
        while self.game.turns().len() > turns {
            self.game.undo();
        }
        let slides = self.game.turns().iter().flat_map(|turn| turn.slides());
        self.slides.seek(slides.count());
    }

    fn is_declared(&self) -> bool {
        let outcome = self.game.outcome();
        matches!(outcome, Some(Outcome::Resigned(_) | Outcome::Agreed))
    }
}
